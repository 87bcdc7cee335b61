//! 32-bit integer division for targets that have no divider.

use crate::rewrite_each;
use warpglass_ir::BinaryOp::*;
use warpglass_ir::*;
use warpglass_opt::{Pass, Run};

pub static EXPAND_DIVISION: Pass = Pass {
    name: "expand-division",
    summary: "Divides by multiplying with a reciprocal",
    run: Run::Function(|module, _, body, _| expand_division(module, body)),
};

fn expand_division(module: &mut Module, body: &mut Body) -> Result<bool> {
    let wanted = |_: &Module, _: &Body, data: &InstData| {
        matches!(data.op, Op::Binary(op) if op.is_int_division()) && data.ty == Type::I32
    };
    rewrite_each(module, body, wanted, |builder, _, data| {
        Ok(by_magnitudes(builder, data, |builder, dividend, divisor| match builder.module.as_int(divisor) {
            Some(constant @ 1..) => by_constant(builder, dividend, constant),
            _ => by_reciprocal(builder, dividend, divisor),
        }))
    })
}

/// Any of the four divisions, given a way to find the quotient of unsigned numbers.
pub(crate) fn by_magnitudes(
    builder: &mut Builder<'_>,
    data: &InstData,
    quotient: impl FnOnce(&mut Builder<'_>, Value, Value) -> Value,
) -> Option<Value> {
    let (Op::Binary(op), &[dividend, divisor]) = (data.op, &data.operands[..]) else { return None };
    let result = if matches!(op, UDiv | URem) {
        quotient(builder, dividend, divisor)
    } else {
        let [(dividend, first_sign), (divisor, second_sign)] =
            [dividend, divisor].map(|it| magnitude_and_sign(builder, it));
        let (magnitude, sign) = (quotient(builder, dividend, divisor), builder.xor(first_sign, second_sign));
        with_sign(builder, magnitude, sign)
    };
    if matches!(op, UDiv | SDiv) {
        return Some(result);
    }
    let multiple = builder.mul(result, divisor);
    Some(builder.sub(dividend, multiple))
}

/// The sign is 0 or all ones.
pub(crate) fn magnitude_and_sign(builder: &mut Builder<'_>, value: Value) -> (Value, Value) {
    if let Some(constant) = builder.module.as_signed(value) {
        return (builder.like(value, constant.unsigned_abs()), builder.like(value, (constant >> 63) as u64));
    }
    let sign = builder.binary_imm(AShr, value, u64::from(builder.bits_of(value)) - 1);
    (with_sign(builder, value, sign), sign)
}

pub(crate) fn with_sign(builder: &mut Builder<'_>, value: Value, sign: Value) -> Value {
    let flipped = builder.xor(value, sign);
    builder.sub(flipped, sign)
}

fn mul_high(builder: &mut Builder<'_>, left: Value, right: Value) -> Value {
    builder.intrinsic(Intrinsic::MulHigh, Type::I32, &[left, right])
}

/// Granlund and Montgomery, "Division by Invariant Integers using Multiplication" (1994), theorem 4.2 and figure 4.1.
fn by_constant(builder: &mut Builder<'_>, dividend: Value, divisor: u64) -> Value {
    let shift = u64::from(divisor.ilog2());
    if divisor.is_power_of_two() {
        return builder.binary_imm(LShr, dividend, shift);
    }
    let scale = 1u128 << (32 + shift);
    let factor = scale.div_ceil(divisor.into());
    if factor * u128::from(divisor) - scale <= 1 << shift {
        let factor = builder.i32(factor as u32);
        let high = mul_high(builder, dividend, factor);
        return builder.binary_imm(LShr, high, shift);
    }
    // The factor needs 33 bits. Its top one is added afterwards, by halves so that the sum fits.
    let factor = builder.i32((2 * scale).div_ceil(divisor.into()) as u32);
    let high = mul_high(builder, dividend, factor);
    let gap = builder.sub(dividend, high);
    let half_gap = builder.binary_imm(LShr, gap, 1);
    let mean = builder.add(half_gap, high);
    builder.binary_imm(LShr, mean, shift)
}

/// Rodeheffer, "Software Integer Division" (2008): an estimate of 2^32 / divisor from below, one Newton step, and two
/// corrections. The reciprocal may be off by one unit in the last place.
fn by_reciprocal(builder: &mut Builder<'_>, dividend: Value, divisor: Value) -> Value {
    const JUST_UNDER_TWO_TO_32: u64 = 0x4f7f_fffe;
    let (float, one) =
        (builder.cast(CastOp::UiToFp, divisor, Type::F32), builder.module.number(Type::F32, 1f32.to_bits().into()));
    let reciprocal = builder.flagged(Op::Binary(FDiv), Flags::AFN, Type::F32, &[one, float]);
    let scaled = builder.binary_imm(FMul, reciprocal, JUST_UNDER_TWO_TO_32);
    let (estimate, negated) = (builder.cast(CastOp::FpToUi, scaled, Type::I32), builder.negate(divisor));
    let error = builder.mul(negated, estimate);
    let step = mul_high(builder, estimate, error);
    let inverse = builder.add(estimate, step);

    let mut quotient = mul_high(builder, dividend, inverse);
    let multiple = builder.mul(quotient, divisor);
    let mut remainder = builder.sub(dividend, multiple);
    for _ in 0..2 {
        let is_short = builder.icmp(IntPredicate::Uge, remainder, divisor);
        let (more, less) = (builder.binary_imm(Add, quotient, 1), builder.sub(remainder, divisor));
        (quotient, remainder) = (builder.select(is_short, more, quotient), builder.select(is_short, less, remainder));
    }
    quotient
}
