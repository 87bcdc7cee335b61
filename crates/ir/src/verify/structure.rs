//! The shape of a body, and what it may refer to. Text cannot break most of these rules, but a faulty pass can.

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

/// Nothing but metadata refers to a global that has been dropped.
pub(super) fn check_references(module: &Module) -> Result<()> {
    fn is_inside(module: &Module, constant: Const, members: &SecondaryMap<GlobalId, bool>) -> bool {
        match &module.constants[constant].kind {
            &ConstKind::Global(id) => members[id],
            ConstKind::Metadata(_) => true,
            other => other.operands().iter().all(|&operand| is_inside(module, operand, members)),
        }
    }
    if module.globals().len() == module.globals.len() {
        return Ok(());
    }
    let mut members = SecondaryMap::new();
    module.globals().iter().for_each(|&id| members[id] = true);
    let check = |constant: Const, span: Span| {
        let message = "this refers to a global that is not part of the module";
        super::require(is_inside(module, constant, &members), "cross-module-ref", span, message)
    };
    for global in module.globals().iter().map(|&id| &module[id]) {
        global.operands().into_iter().try_for_each(|constant| check(constant, global.span))?;
        let insts = global.body().into_iter().flat_map(|body| body.all_insts().map(move |inst| &body[inst]));
        for data in insts.filter(|data| !data.op.is_debug()) {
            data.operands.iter().filter_map(|operand| operand.as_const()).try_for_each(|it| check(it, data.span))?;
        }
    }
    Ok(())
}
