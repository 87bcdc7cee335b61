//! 64-bit division and conversions to and from `float`, for targets that have neither.

use crate::control::{branch_around, repeat};
use crate::division::{by_magnitudes, magnitude_and_sign, with_sign};
use crate::expand_intrinsics::build;
use crate::rewrite_each;
use warpglass_ir::BinaryOp::*;
use warpglass_ir::CastOp::*;
use warpglass_ir::*;
use warpglass_opt::{Pass, Run};

pub static EXPAND_WIDE: Pass = Pass {
    name: "expand-i64",
    summary: "Expands 64-bit division, and conversions between 64-bit integers and floats",
    run: Run::Function(|module, _, body, _| {
        rewrite_each(module, body, is_missing, |builder, _, data| Ok(expand(builder, data)))
    }),
};

fn is_missing(module: &Module, body: &Body, data: &InstData) -> bool {
    match data.op {
        Op::Binary(op) => op.is_int_division() && data.ty == Type::I64,
        Op::Cast(FpToUi | FpToSi) => data.ty == Type::I64 && module.type_of(body, data.operands[0]) == Type::F32,
        Op::Cast(UiToFp | SiToFp) => data.ty == Type::F32 && module.type_of(body, data.operands[0]) == Type::I64,
        _ => false,
    }
}

fn expand(builder: &mut Builder<'_>, data: &InstData) -> Option<Value> {
    let value = data.operands[0];
    Some(match data.op {
        Op::Cast(UiToFp) => to_float(builder, value),
        Op::Cast(SiToFp) => {
            let (magnitude, is_negative) =
                (magnitude_and_sign(builder, value).0, builder.icmp_imm(IntPredicate::Slt, value, 0));
            let positive = to_float(builder, magnitude);
            let negative = builder.value(Op::FNeg, Type::F32, &[positive]);
            builder.select(is_negative, negative, positive)
        }
        Op::Cast(_) => from_float(builder, value),
        _ => by_magnitudes(builder, data, quotient)?,
    })
}

/// The low and the high half.
pub fn halves(builder: &mut Builder<'_>, value: Value) -> [Value; 2] {
    [value, builder.binary_imm(LShr, value, 32)].map(|half| builder.cast(Trunc, half, Type::I32))
}

pub fn join_halves(builder: &mut Builder<'_>, low: Value, high: Value) -> Value {
    let [low, high] = [low, high].map(|half| builder.cast(ZExt, half, Type::I64));
    let high = builder.binary_imm(Shl, high, 32);
    builder.or(high, low)
}

/// The upper half of the unsigned product, by long multiplication with digits of half the width.
pub fn mul_high_by_halves(builder: &mut Builder<'_>, left: Value, right: Value) -> Value {
    let digit = u64::from(builder.bits_of(left) / 2);
    let split = |builder: &mut Builder<'_>, value| {
        [builder.binary_imm(And, value, (1 << digit) - 1), builder.binary_imm(LShr, value, digit)]
    };
    let ([a0, a1], [b0, b1]) = (split(builder, left), split(builder, right));
    let multiply_add = |builder: &mut Builder<'_>, a, b, addend| {
        let product = builder.mul(a, b);
        builder.add(product, addend)
    };
    let lowest = builder.mul(a0, b0);
    let carry = builder.binary_imm(LShr, lowest, digit);
    let first = multiply_add(builder, a1, b0, carry);
    let [first_low, first_high] = split(builder, first);
    let second = multiply_add(builder, a0, b1, first_low);
    let (second_high, top) = (builder.binary_imm(LShr, second, digit), multiply_add(builder, a1, b1, first_high));
    builder.add(top, second_high)
}

/// Indices usually fit in 32 bits, so that case is tested for first.
fn quotient(builder: &mut Builder<'_>, dividend: Value, divisor: Value) -> Value {
    if let Some(power) = builder.module.as_int(divisor).filter(|constant| constant.is_power_of_two()) {
        return builder.binary_imm(LShr, dividend, power.ilog2().into());
    }
    let both = builder.or(dividend, divisor);
    let is_small = builder.icmp_imm(IntPredicate::Ult, both, 1 << 32);
    let small = |builder: &mut Builder<'_>| {
        let [dividend, divisor] = [dividend, divisor].map(|value| builder.cast(Trunc, value, Type::I32));
        let quotient = builder.binary(UDiv, dividend, divisor);
        Some(builder.cast(ZExt, quotient, Type::I64))
    };
    branch_around(builder, is_small, small, |builder| Some(long_division(builder, dividend, divisor)))
        .unwrap_or(dividend)
}

/// A bit at a time: the dividend moves up into the remainder, and the quotient follows it in.
fn long_division(builder: &mut Builder<'_>, dividend: Value, divisor: Value) -> Value {
    let start = [dividend, builder.like(dividend, 0), builder.i32(64)];
    let [quotient, ..] = repeat(builder, "divide", start, |builder, [bits, remainder, left]| {
        let (next_bit, doubled) = (builder.binary_imm(LShr, bits, 63), builder.binary_imm(Shl, remainder, 1));
        let remainder = builder.or(doubled, next_bit);
        let (fits, reduced) = (builder.icmp(IntPredicate::Uge, remainder, divisor), builder.sub(remainder, divisor));
        let (digit, bits) = (builder.cast(ZExt, fits, Type::I64), builder.binary_imm(Shl, bits, 1));
        let next =
            [builder.or(bits, digit), builder.select(fits, reduced, remainder), builder.binary_imm(Sub, left, 1)];
        (next, builder.icmp_imm(IntPredicate::Ne, next[2], 0))
    });
    quotient
}

/// Converts the top 32 significant bits, with one more standing for all below, and scales the result.
fn to_float(builder: &mut Builder<'_>, value: Value) -> Value {
    let [_, high] = halves(builder, value);
    let spare = build(builder, Intrinsic::Ctlz, Type::I32, &[high]);
    let amount = builder.cast(ZExt, spare, Type::I64);
    let raised = builder.binary(Shl, value, amount);
    let ([rest, top], one) = (halves(builder, raised), builder.i32(1));
    let sticky = build(builder, Intrinsic::UMin, Type::I32, &[rest, one]);
    let (top, bias) = (builder.or(top, sticky), builder.i32(127 + 32));
    let (rounded, exponent) = (builder.cast(UiToFp, top, Type::F32), builder.sub(bias, spare));
    let scale = builder.binary_imm(Shl, exponent, 23);
    let scale = builder.reinterpret(scale, Type::F32);
    builder.binary(FMul, rounded, scale)
}

/// Splits the magnitude at 2^32. Every step is exact.
fn from_float(builder: &mut Builder<'_>, value: Value) -> Value {
    let power = |exponent: i32| u64::from(((127 + exponent) as u32) << 23);
    let magnitude = builder.intrinsic(Intrinsic::FAbs, Type::F32, &[value]);
    let scaled = builder.binary_imm(FMul, magnitude, power(-32));
    let high = builder.intrinsic(Intrinsic::Floor, Type::F32, &[scaled]);
    let taken = builder.binary_imm(FMul, high, power(32));
    let [low, high] = [builder.binary(FSub, magnitude, taken), high].map(|half| builder.cast(FpToUi, half, Type::I32));
    let (magnitude, bits) = (join_halves(builder, low, high), builder.reinterpret(value, Type::I32));
    let sign = builder.binary_imm(AShr, bits, 31);
    let sign = builder.cast(SExt, sign, Type::I64);
    with_sign(builder, magnitude, sign)
}
