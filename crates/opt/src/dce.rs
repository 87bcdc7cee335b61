//! Dead code: whatever no side effect needs, cycles of phis included.

use crate::{Pass, Run};
use warpglass_analysis::effects::is_removable;
use warpglass_ir::*;

pub static DCE: Pass = Pass {
    name: "dce",
    summary: "Removes instructions whose results nothing needs",
    run: Run::Function(|module, _, body, _| Ok(remove_dead_code(module, body))),
};

pub fn remove_dead_code(module: &mut Module, body: &mut Body) -> bool {
    remove_dead_code_except(module, body, |_| false)
}

pub fn remove_dead_code_except(module: &mut Module, body: &mut Body, is_kept: impl Fn(Op) -> bool) -> bool {
    body.commit_replacements();
    let all = body.snapshot(body.blocks());
    let mut live = vec![false; body.inst_capacity()];
    let (mut work, mut records) = (Vec::new(), Vec::new());
    for &inst in all.iter().rev() {
        if body[inst].op.is_debug() {
            live[inst.index()] = true;
            records.push(inst);
        } else if !live[inst.index()] && (is_kept(body[inst].op) || !is_removable(module, &body[inst])) {
            work.push(inst);
        }
        while let Some(needed) = work.pop() {
            if !std::mem::replace(&mut live[needed.index()], true) {
                work.extend(body[needed].operands.iter().filter_map(|operand| operand.as_inst()));
            }
        }
    }
    for record in records {
        for index in 0..body[record].operands.len() {
            if let Some(dead) = body[record].operands[index].as_inst().filter(|inst| !live[inst.index()]) {
                body[record].operands[index] = module.poison(body[dead].ty);
            }
        }
    }
    all.into_iter().filter(|inst| !live[inst.index()]).map(|inst| body.remove(inst)).count() > 0
}
