//! MLIR and Triton make every atomic update `acq_rel`, which WebGPU lacks. But an update orders nothing unless some
//! thread looks at what the updates left, and in a plain reduction or histogram none does.

use crate::resources::root_and_index;
use rustc_hash::FxHashSet;
use warpglass_analysis::Uses;
use warpglass_ir::*;
use warpglass_opt::{Pass, Remarks, Run};

/// Pointers must be logical.
pub static RELAX_ATOMICS: Pass = Pass {
    name: "relax-atomics",
    summary: "Drops the ordering of atomic updates to arrays that the kernel never reads",
    run: Run::Function(|_, _, body, remarks| Ok(run(body, remarks))),
};

fn run(body: &mut Body, remarks: &mut Remarks) -> bool {
    // After an exchange the host could tell which thread came last.
    let is_ordered = |&inst: &Inst| matches!(body[inst].op, Op::AtomicRmw(op, access) if op != RmwOp::Xchg && access.ordering > Some(Ordering::Monotonic));
    let mut updates: Vec<_> = body.all_insts().filter(is_ordered).collect();
    if updates.is_empty() {
        return false;
    }
    let array_of =
        |inst: Inst| body[inst].op.memory_access().map(|it| root_and_index(body, body[inst].operands[it.0]).0);
    let uses = Uses::of(body);
    let read: FxHashSet<_> = body.all_insts().filter(|&inst| !uses.users(inst).is_empty()).map(array_of).collect();
    updates.retain(|&update| !read.contains(&array_of(update)));
    for &update in &updates {
        remarks.applied("relaxed-atomic", body[update].span, || {
            "no thread reads what this updates, so it orders nothing and can be `monotonic`".into()
        });
        if let Op::AtomicRmw(_, access) = &mut body[update].op {
            access.ordering = Some(Ordering::Monotonic);
        }
    }
    !updates.is_empty()
}
