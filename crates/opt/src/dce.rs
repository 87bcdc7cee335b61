//! Dead code: whatever no side effect needs, cycles of phis included.

use crate::{Pass, Run};
use warpglass_analysis::effects::is_removable;
use warpglass_ir::*;

pub static DCE: Pass = Pass {
    name: "dce",
    summary: "Removes instructions whose results nothing needs",
    run: Run::Function(|module, _, body, _| Ok(remove_dead_code(module, body))),
};

/// Kept with a body that has no dead code, until the next edit of it or of what its callees may do.
pub(crate) struct Swept;

pub fn remove_dead_code(module: &mut Module, body: &mut Body) -> bool {
    body.commit_replacements();
    let changed = !body.has_cached::<Swept>() && remove_dead_code_except(module, body, |_| false);
    body.cached(|| Swept);
    changed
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
    let marks = &mut vec![Mark::Unseen; body.inst_capacity() + 1][..];
    let (mut passed, mut revived, mut records) = (Vec::with_capacity(body.inst_count()), Vec::new(), Vec::new());
    let need = |data: &InstData, marks: &mut [Mark], revived: &mut Vec<Inst>| {
        let Some(others) = marks.len().checked_sub(1) else { return };
        data.operands.for_each_padded(|operand| {
            if std::mem::replace(&mut marks[operand.inst_index().min(others)], Mark::Live) == Mark::Passed {
                revived.push(Inst::new(operand.inst_index()));
            }
        });
    };
    for block in body.blocks_backwards() {
        for inst in body.insts_backwards(block) {
            let data = &body[inst];
            // Nothing uses a record, so none is marked.
            if marks[inst.index()] == Mark::Live
                || !data.op.is_debug() && (is_kept(data.op) || !is_removable(module, data))
            {
                marks[inst.index()] = Mark::Live;
                need(data, marks, &mut revived);
            } else if data.op.is_debug() {
                records.push(inst);
            } else {
                marks[inst.index()] = Mark::Passed;
                passed.push(inst);
            }
        }
    }
    while let Some(inst) = revived.pop() {
        need(&body[inst], marks, &mut revived);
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
