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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// The walk has passed it, and nothing needed it then.
    Passed,
    Live,
}

/// Users mostly come after what they use, so one walk backwards settles nearly everything.
pub fn remove_dead_code_except(module: &mut Module, body: &mut Body, is_kept: impl Fn(Op) -> bool) -> bool {
    body.commit_replacements();
    // The last mark is for all operands that are not instructions, which saves a branch that cannot be predicted.
    let (others, marks) = (body.inst_capacity(), &mut vec![Mark::Unseen; body.inst_capacity() + 1][..]);
    let (mut passed, mut revived, mut records) =
        (Vec::with_capacity(64), smallvec::SmallVec::<[_; 16]>::new(), Vec::new());
    for (inst, mut data) in body.unordered().rev() {
        // Nothing uses a record, so none is marked.
        if std::mem::replace(&mut marks[inst.index()], Mark::Live) != Mark::Live {
            if data.op.is_debug() {
                records.push(inst);
                continue;
            } else if !is_kept(data.op) && is_removable(module, data) {
                marks[inst.index()] = Mark::Passed;
                passed.push(inst);
                continue;
            }
        }
        loop {
            for operand in &data.operands {
                if std::mem::replace(&mut marks[operand.inst_index().min(others)], Mark::Live) == Mark::Passed {
                    revived.push(Inst::new(operand.inst_index()));
                }
            }
            let Some(next) = revived.pop() else { break };
            data = &body[next];
        }
    }
    let is_dead = |inst: &Inst| marks[inst.index()] != Mark::Live;
    for record in records {
        for index in 0..body[record].operands.len() {
            if let Some(dead) = body[record].operands[index].as_inst().filter(is_dead) {
                body[record].operands[index] = module.poison(body[dead].ty);
            }
        }
    }
    passed.retain(is_dead);
    passed.iter().for_each(|&inst| body.remove(inst));
    !passed.is_empty()
}
