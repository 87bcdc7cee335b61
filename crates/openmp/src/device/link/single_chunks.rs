//! On a device, clang deals out a loop's iterations one at a time, and still has a loop over each chunk. Here that loop's
//! test is told that there is no second iteration, and the general passes do the rest.

use crate::device::calls::{Entry, calls_to, start};
use warpglass_ir::*;

pub fn shorten(module: &mut Module, body: &mut Body) {
    let starts = calls_to(module, body, Entry::StaticInit).into_iter().map(|call| &body[call]);
    let bounds: Vec<_> =
        starts.filter(|call| start::is_cyclic(module, call)).map(|it| it.operands[start::UPPER]).collect();
    if bounds.is_empty() {
        return;
    }
    let flow = body.flow();
    for &header in flow.loops().headers() {
        let branch = body.terminator(header);
        let Some((test, [stay, leave])) = body[branch].fork() else { continue };
        let Some(slot) = bound_of(module, body, test).filter(|slot| bounds.contains(slot)) else { continue };
        let advances = |header: Block| {
            let mut insts = flow.loops().blocks(header).iter().flat_map(|&block| body.insts(block));
            insts.any(|inst| matches!(body[inst].op, Op::Store(_)) && body[inst].operands[1] == slot)
        };
        let is_inside = |block: Block| flow.loops().contains(header, block);
        if !is_inside(stay)
            || is_inside(leave)
            || advances(header)
            || !flow.loops().parent(header).is_some_and(advances)
        {
            continue;
        }
        let mut builder = Builder::before(module, body, branch);
        let is_first = builder.phi(header, Type::I1);
        for &from in flow.cfg.predecessors(header) {
            let value = builder.module.bool(!is_inside(from));
            builder.body[is_first].add_incoming(value, from);
        }
        builder.body[branch].operands[0] = builder.and(test, is_first.into());
    }
}

/// The `slot` of `counter <= *slot`, or of `counter < *slot + 1`.
fn bound_of(module: &Module, body: &Body, test: Value) -> Option<Value> {
    let test = body.definition(test)?;
    let bound = match test.op {
        Op::ICmp(IntPredicate::Sle | IntPredicate::Ule) => test.operands[1],
        Op::ICmp(IntPredicate::Slt | IntPredicate::Ult) => {
            let is_next =
                |sum: &&InstData| sum.op == Op::Binary(BinaryOp::Add) && module.as_int(sum.operands[1]) == Some(1);
            body.definition(test.operands[1]).filter(is_next)?.operands[0]
        }
        _ => return None,
    };
    body.definition(bound).filter(|load| matches!(load.op, Op::Load(_))).map(|load| load.operands[0])
}
