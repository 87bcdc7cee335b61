//! The float types that a target lacks. 16-bit ones compute in `float`, and `double` in integers. What is left of such
//! a type is then only moved about, as an integer of its width.

mod double;
mod parts;
mod routine;
mod short;

use crate::formula::{Format, write};
use crate::{Abilities, keep_only, kernels, rewrite_each};
use warpglass_analysis::has_type;
use warpglass_ir::*;
use warpglass_opt::{Kept, Remarks, inline_everything};

fn is_lacking(module: &Module, ty: Type, target: &Abilities) -> bool {
    match ty {
        Type::F16 => !target.half,
        Type::F64 => !target.double,
        _ => ty > Type::PTR && module.types.float_kind(ty).is_some(),
    }
}

/// The formats of the first input and of the result, unless the instruction only moves bits.
fn formats(module: &Module, body: &Body, data: &InstData) -> [Option<Format>; 2] {
    let input = match data.op {
        Op::Cast(CastOp::Bitcast) => None,
        Op::Binary(_) | Op::FNeg | Op::FCmp(_) | Op::Cast(_) => data.operands.first(),
        _ => module.intrinsic(data).and(data.operands.get(1)),
    };
    input.map_or([None; 2], |&input| [module.type_of(body, input), data.ty].map(|ty| Format::of(&module.types, ty)))
}

pub(crate) fn lower(module: &mut Module, remarks: &mut Remarks, target: &Abilities) -> Result<bool> {
    let (definitions, mut changed) = (module.definitions(), false);
    for &id in &definitions {
        changed |= module.edit_body(id, |module, body| lower_body(module, body, remarks, target))?;
    }
    if changed && !target.routines && module.definitions().len() > definitions.len() {
        let kept = Kept { recursive: target.calls, noinline: &|_| true };
        inline_everything(module, &mut Remarks::default(), kept)?;
        let kernels = kernels(module)?;
        keep_only(module, &kernels);
        crate::scalarize::SCALARIZER.apply(module, &mut Remarks::default())?;
    }
    Ok(changed)
}

fn lower_body(module: &mut Module, body: &mut Body, remarks: &mut Remarks, target: &Abilities) -> Result<bool> {
    let is_unusual = |ty: Type| ty == Type::F16 || ty == Type::F64 && !target.double || is_lacking(module, ty, target);
    if !has_type(module, body, is_unusual) {
        return Ok(false);
    }
    let mut note = |format: Format, span: Span| {
        remarks.applied("emulated", span, || match format {
            Format::DOUBLE => format!("{} has no `double`, so this is computed exactly in integers", target.name),
            _ => format!("{} cannot do this in 16 bits, so it is computed in `float` and rounded", target.name),
        });
    };
    let is_promoted = |module: &Module, body: &Body, data: &InstData| {
        formats(module, body, data).iter().flatten().any(|format| format.bits == 16)
            && !short::is_native(module, body, data, target)
    };
    let mut changed = rewrite_each(module, body, is_promoted, |builder, _, data| {
        note(Format::HALF, data.span);
        Ok(Some(write(builder, |code| short::promote(code, data, target).value)))
    })?;
    let is_soft = |module: &Module, body: &Body, data: &InstData| {
        !target.double && formats(module, body, data).contains(&Some(Format::DOUBLE))
    };
    changed |= rewrite_each(module, body, is_soft, |builder, _, data| {
        note(Format::DOUBLE, data.span);
        let result = write(builder, |code| double::soften(code, data, target).map(|term| term.value));
        result.map(Some).ok_or_else(|| Diagnostic::bug(data.span, "this has no software form"))
    })?;
    Ok(retype(module, body, target) | changed)
}

fn retype(module: &mut Module, body: &mut Body, target: &Abilities) -> bool {
    let integer = |module: &Module, ty: Type| {
        is_lacking(module, ty, target).then(|| Format::of(&module.types, ty)).flatten().map(Format::integer)
    };
    let (insts, first) = (body.snapshot(body.blocks()), body.first_non_phi(body.entry()));
    let (mut params, mut changed) = (vec![None; body.params.len()], false);
    for &inst in &insts {
        for index in 0..body[inst].operands.len() {
            let operand = body[inst].operands[index];
            let Some(ty) = integer(module, module.type_of(body, operand)) else { continue };
            body[inst].operands[index] = match operand.kind() {
                ValueKind::Param(index) => *params[index].get_or_insert_with(|| {
                    let span = body.params[index].span;
                    Builder { span, ..Builder::before(module, body, first) }.cast(CastOp::Bitcast, operand, ty)
                }),
                ValueKind::Const(_) if module.is_undefined(operand) => module.undef(ty),
                ValueKind::Const(_) => module.number(ty, module.as_bits(operand).unwrap_or(0)),
                _ => operand,
            };
            changed = true;
        }
        if let Some(ty) = integer(module, body[inst].ty) {
            (body[inst].ty, body[inst].flags, changed) = (ty, Flags::empty(), true);
        }
    }
    for inst in insts {
        if body[inst].op == Op::Cast(CastOp::Bitcast) && module.type_of(body, body[inst].operands[0]) == body[inst].ty {
            body.replace(inst, body[inst].operands[0]);
        }
    }
    changed
}
