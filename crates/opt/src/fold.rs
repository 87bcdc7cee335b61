//! Instructions whose operands are all constants.

use warpglass_analysis::evaluate;
use warpglass_ir::*;

/// A division by zero stays, so that running the program reports it.
#[inline(always)]
pub(crate) fn fold(module: &mut Module, body: &Body, data: &InstData) -> Option<Value> {
    data.operands.first()?.as_const()?;
    data.operands.iter().all(|operand| operand.as_const().is_some()).then(|| fold_constants(module, body, data))?
}

#[inline(never)]
fn fold_constants(module: &mut Module, body: &Body, data: &InstData) -> Option<Value> {
    let inputs = if let Op::Call(_) = data.op { module.arguments(data) } else { &data.operands[..] };
    let first = *inputs.first()?;
    let spreads_poison = matches!(data.op, Op::Binary(_) | Op::Cast(_) | Op::ICmp(_) | Op::FCmp(_) | Op::FNeg);
    if spreads_poison && inputs.iter().any(|&input| module.const_kind(input) == Some(&ConstKind::Poison)) {
        return Some(module.poison(data.ty));
    }
    if data.op == Op::Freeze && module.is_undefined(first) {
        return Some(module.zero(data.ty));
    }
    let bits = evaluate(module, body, data, |input| module.as_bits(input))?;
    Some(module.number(data.ty, bits))
}

/// Where a conditional branch or a switch goes when its condition is the constant `value`.
pub(crate) fn target_for(module: &Module, branch: &InstData, value: Value) -> Option<Block> {
    let bits = module.as_int(value)?;
    match branch.op {
        Op::CondBr => branch.operands[2 - bits as usize].as_block(),
        Op::Switch => branch.cases().find(|case| case.0 == value).map(|case| case.1).or(branch.operands[1].as_block()),
        _ => None,
    }
}

/// The part of a constant that a load of `ty` at `offset` reads, if it is one whole member.
pub(crate) fn constant_at(module: &mut Module, mut whole: Value, mut offset: u64, ty: Type) -> Option<Value> {
    loop {
        let (constant, types) = (whole.as_const()?, &module.types);
        let outer = module.constants[constant].ty;
        if outer == ty && offset == 0 {
            return Some(whole);
        }
        let index = match types[outer] {
            TypeData::Array { element, .. } => offset.checked_div(types.size_of(element))?,
            _ => (0..types.struct_body(outer)?.fields.len() as u64)
                .rfind(|&field| types.member_offset(outer, field) <= offset)?,
        };
        offset -= types.member_offset(outer, index);
        whole = module.constant_member(constant, index)?;
    }
}
