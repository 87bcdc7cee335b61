//! The shape of a body. Text cannot break most of these rules, but a faulty pass can.

use crate::*;

pub(super) fn check(function: Span, body: &Body) -> Result<()> {
    if body.blocks().next().is_none() {
        return Err(Diagnostic::error("block-terminator", function, "the function has no block"));
    }
    for block in body.blocks() {
        let Some(last) = body.last_inst(block).filter(|&last| body[last].op.is_terminator()) else {
            return Err(Diagnostic::error("block-terminator", body[block].span, "the block has no terminator"));
        };
        let mut in_phis = true;
        for inst in body.insts(block) {
            let data = &body[inst];
            let fail = |rule: &'static str, message: &str| Err(Diagnostic::error(rule, data.span, message));
            if data.op.is_terminator() && inst != last {
                return fail("terminator-position", "a terminator must come last in its block");
            }
            if data.op == Op::Phi && !in_phis {
                return fail("phi-grouping", "a phi must come before all other instructions of its block");
            }
            in_phis = data.op == Op::Phi;
            if !data.operands.iter().all(|&operand| is_present(body, operand)) {
                return fail("operand-present", "an operand is not part of this function");
            }
            if inst == last && data.successors().any(|target| target == body.entry()) {
                return fail("entry-no-predecessors", "nothing may branch to the entry block");
            }
        }
    }
    Ok(())
}

fn is_present(body: &Body, operand: Value) -> bool {
    match operand.kind() {
        ValueKind::Inst(inst) => body.parent(inst).is_some(),
        ValueKind::Block(block) => body.contains_block(block),
        ValueKind::Param(index) => index < body.params.len(),
        ValueKind::Const(_) => true,
    }
}
