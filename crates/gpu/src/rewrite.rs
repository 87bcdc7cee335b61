//! The loop that most lowering passes are made of.

use warpglass_analysis::has_call;
use warpglass_ir::*;

/// Offers each instruction to `rewrite`, definitions before their uses, with a builder just ahead of it. A value
/// that comes back takes the instruction's place; `rewrite` may also remove or edit the instruction itself.
pub fn rewrite_each(
    module: &mut Module,
    body: &mut Body,
    wanted: impl Fn(&Module, &Body, &InstData) -> bool,
    rewrite: impl FnMut(&mut Builder<'_>, Inst, &InstData) -> Result<Option<Value>>,
) -> Result<bool> {
    Ok(body.has_any(|data| wanted(module, body, data)) && walk(module, body, wanted, rewrite)?)
}

/// The same for when only calls are wanted, which are quicker to find.
pub(crate) fn rewrite_calls(
    module: &mut Module,
    body: &mut Body,
    wanted: impl Fn(&Module, &Body, &InstData) -> bool,
    rewrite: impl FnMut(&mut Builder<'_>, Inst, &InstData) -> Result<Option<Value>>,
) -> Result<bool> {
    Ok(has_call(module, body, |data| wanted(module, body, data)) && walk(module, body, wanted, rewrite)?)
}

fn walk(
    module: &mut Module,
    body: &mut Body,
    wanted: impl Fn(&Module, &Body, &InstData) -> bool,
    mut rewrite: impl FnMut(&mut Builder<'_>, Inst, &InstData) -> Result<Option<Value>>,
) -> Result<bool> {
    let mut changed = false;
    for inst in body.snapshot(body.flow().cfg.order().iter().copied()) {
        body.resolve_operands(inst);
        if body.parent(inst).is_none() || !wanted(module, body, &body[inst]) {
            continue;
        }
        let data = body[inst].clone();
        let mut builder = Builder::before(module, body, inst);
        if let Some(value) = rewrite(&mut builder, inst, &data)? {
            builder.replace(inst, value);
        }
        changed |= body.parent(inst).is_none()
            || body[inst].op != data.op
            || body[inst].operands != data.operands
            || (body[inst].flags, body[inst].metadata) != (data.flags, data.metadata);
    }
    body.commit_replacements();
    Ok(changed)
}
