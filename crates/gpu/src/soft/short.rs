//! `half` and `bfloat` by way of `float`.
//!
//! `float` has over twice their digits, so rounding a sum, product, quotient or root twice gives what rounding once
//! would. Other results are first rounded to odd, which keeps the second rounding right (Boldo and Melquiond, 2008).

use super::formats;
use crate::Abilities;
use crate::formula::{Code, Format, Term};
use warpglass_ir::*;

pub(super) fn is_native(module: &Module, body: &Body, data: &InstData, target: &Abilities) -> bool {
    const HALF: Option<Format> = Some(Format::HALF);
    const FLOAT: Option<Format> = Some(Format::FLOAT);
    let is_there = match (data.op, formats(module, body, data)) {
        (Op::Cast(_), pair) => matches!(pair, [HALF, FLOAT] | [FLOAT, HALF]),
        (Op::Call(_), [HALF, _]) => module.intrinsic(data).is_some_and(|it| target.keeps(module, body, it, data)),
        (op, [HALF, _]) => op != Op::Binary(BinaryOp::FDiv),
        _ => false,
    };
    target.half && is_there
}

pub(super) fn promote<'a>(code: &'a Code<'a>, data: &InstData, target: &Abilities) -> Term<'a> {
    let intrinsic = code.with(|builder| builder.module.intrinsic(data));
    let inputs = &data.operands[usize::from(intrinsic.is_some())..];
    let (first, wide) = (code.term(inputs[0]), |index: usize| widen(code.term(inputs[index]), target));
    let format = code.with(|builder| Format::of(&builder.module.types, data.ty));
    let result = match (data.op, intrinsic) {
        (Op::FNeg, _) => return (first.bits() ^ 0x8000).reinterpret(data.ty),
        (_, Some(Intrinsic::FAbs)) => return (first.bits() & 0x7fff).reinterpret(data.ty),
        (Op::Cast(CastOp::FpExt), _) if data.ty == Type::F32 => return wide(0),
        (Op::Cast(op @ (CastOp::FpExt | CastOp::FpToSi | CastOp::FpToUi)), _) => return wide(0).cast(op, data.ty),
        (Op::FCmp(_), _) => {
            let operands = [wide(0).value, wide(1).value];
            return code.build(|builder| builder.flagged(data.op, data.flags, Type::I1, &operands));
        }
        (Op::Cast(CastOp::FpTrunc), _) if first.ty() == Type::F32 => first,
        (Op::Cast(CastOp::FpTrunc), _) => {
            let near = first.cast(CastOp::FpTrunc, Type::F32);
            let (exact, rounded) = (first.abs(), near.cast(CastOp::FpExt, Type::F64).abs());
            to_odd(near, exact.lt(rounded), exact.gt(rounded))
        }
        // An integer that `float` has to round is too large for `half` anyway.
        (Op::Cast(op), _) if format == Some(Format::HALF) => first.cast(op, Type::F32),
        (Op::Cast(op), _) => from_integer(first, op == CastOp::SiToFp),
        (Op::Binary(BinaryOp::FDiv), _) if !target.exact_floats => {
            let (dividend, divisor) = (wide(0), wide(1));
            refine(dividend / divisor, |head| (dividend - head * divisor) / divisor)
        }
        (_, Some(Intrinsic::Sqrt)) if !target.exact_floats => {
            let (square, root) = (wide(0), wide(0).sqrt());
            refine(root, |head| (square - head * head) / (head + root))
        }
        (Op::Binary(op), _) => wide(0).binary(op, wide(1)),
        (_, Some(Intrinsic::Fma)) => {
            let (product, addend) = (wide(0) * wide(1), wide(2));
            let sum = product + addend;
            let taken = sum - product;
            let error = ((product - (sum - taken)) + (addend - taken)).negated_if(sum.has_sign());
            to_odd(sum, error.lt(0.0), error.gt(0.0))
        }
        (_, intrinsic) => {
            let arguments: Vec<_> = (0..inputs.len()).map(wide).collect();
            intrinsic.map_or(first, |intrinsic| code.call(intrinsic, Type::F32, &arguments))
        }
    };
    shorten(result, data.ty, format, target)
}

/// Of the two floats around the true value, the odd one. `near` is one of them.
fn to_odd<'a>(near: Term<'a>, is_too_large: Term<'a>, is_too_small: Term<'a>) -> Term<'a> {
    let inner = near.bits() - is_too_large.resize(Type::I32);
    (inner | (is_too_large | is_too_small).resize(Type::I32)).reinterpret(Type::F32)
}

/// Improves a result that may be a few ULP off. With its first twelve bits, `rest` can compute exactly.
fn refine<'a>(rough: Term<'a>, rest: impl FnOnce(Term<'a>) -> Term<'a>) -> Term<'a> {
    let head = (rough.bits() & !0xfff).reinterpret(Type::F32);
    let better = head + rest(head);
    rough.unless(better.is_finite() & rough.ne(0.0), better)
}

fn from_integer(value: Term<'_>, is_signed: bool) -> Term<'_> {
    let value = if is_signed { value.sign_extend(Type::I64) } else { value.resize(Type::I64) };
    let is_negative = if is_signed { value.signed_lt(0) } else { value.code.constant(Type::I1, 0) };
    let magnitude = value.negated_if(is_negative);
    let spare = magnitude.leading_zeros();
    let excess = (spare.like(40) - spare).signed_max(0);
    (magnitude.sticky_shr(excess) << excess).cast(CastOp::UiToFp, Type::F32).negated_if(is_negative)
}

/// What is added to the exponent field on the way from `half` to `float`.
const REBIAS: u32 = (127 - 15) << 23;

fn widen<'a>(value: Term<'a>, target: &Abilities) -> Term<'a> {
    let bits = || value.bits().resize(Type::I32);
    match value.format() {
        Format::BFLOAT => (bits() << 16).reinterpret(Type::F32),
        _ if target.half => value.cast(CastOp::FpExt, Type::F32),
        _ => {
            let bits = bits();
            let magnitude = bits & 0x7fff;
            let normal = (magnitude << 13) + bits.like(REBIAS).unless(magnitude.ge(0x7c00), 2 * REBIAS);
            let subnormal = (magnitude.cast(CastOp::SiToFp, Type::F32) * (1.0 / f64::from(1 << 24))).bits();
            (normal.unless(magnitude.lt(0x400), subnormal) | (bits & 0x8000) << 16).reinterpret(Type::F32)
        }
    }
}

fn shorten<'a>(value: Term<'a>, ty: Type, format: Option<Format>, target: &Abilities) -> Term<'a> {
    if ty == Type::F16 && target.half {
        return value.cast(CastOp::FpTrunc, ty);
    }
    let (bits, format) = (value.bits(), format.unwrap_or(Format::HALF));
    let magnitude = bits & 0x7fff_ffff;
    let to_even = |digits: Term<'a>, dropped: Term<'a>| {
        (digits + (digits.like(1) << (dropped - 1)) - 1 + (digits >> dropped & 1)) >> dropped
    };
    let rounded = if format == Format::BFLOAT {
        to_even(magnitude, bits.like(16))
    } else {
        let is_subnormal = magnitude.lt(REBIAS + (1 << 23));
        let digits = (magnitude - REBIAS).unless(is_subnormal, magnitude & 0x7f_ffff | 0x80_0000);
        let dropped = bits.like(13).unless(is_subnormal, (bits.like(126) - (magnitude >> 23)).min(25));
        to_even(digits, dropped).min(format.infinity())
    };
    (rounded.unless(magnitude.gt(Format::FLOAT.infinity()), format.nan()) | bits >> 16 & 0x8000)
        .resize(Type::I16)
        .reinterpret(ty)
}
