//! The divisions that `prepare` leaves: those by constants and powers of two, and those of a full 64 bits.
//!
//! Constants follow Granlund and Montgomery, "Division by Invariant Integers using Multiplication" (1994).

use crate::prepare::{by_magnitudes, divide_magnitudes, divide_words, upper_half_of_product};
use rustc_hash::FxHashMap;
use warpglass_gpu::{branch_around, rewrite_each};
use warpglass_ir::BinaryOp::*;
use warpglass_ir::*;
use warpglass_opt::{Pass, Run};

pub static EXPAND_DIVISION: Pass = Pass {
    name: "expand-division",
    summary: "Divides by constants with a multiply, and 64 bits by a refined reciprocal",
    run: Run::Function(|module, _, body, _| run(module, body)),
};

fn run(module: &mut Module, body: &mut Body) -> Result<bool> {
    let is_division = |data: &InstData| matches!(data.op, Op::Binary(op) if op.is_int_division());
    let divisions = body.all_insts().filter(|&inst| is_division(&body[inst]));
    let homes: FxHashMap<Inst, Block> = divisions.map(|inst| (inst, body.block_of(inst))).collect();
    // A quotient and a remainder in one block share their work, which branches would hide from later passes.
    let mut quotients = FxHashMap::default();
    let wanted = |_: &Module, _: &Body, data: &InstData| is_division(data);
    rewrite_each(module, body, wanted, |builder, inst, data| {
        let (Op::Binary(op), &[dividend, divisor]) = (data.op, &data.operands[..]) else { return Ok(None) };
        let (is_signed, operands) = (matches!(op, SDiv | SRem), [dividend, divisor]);
        let entry = quotients.entry((homes[&inst], is_signed, operands));
        let quotient = *entry.or_insert_with(|| quotient(builder, operands, is_signed));
        if matches!(op, UDiv | SDiv) {
            return Ok(Some(quotient));
        }
        let multiple = builder.mul(quotient, divisor);
        Ok(Some(builder.sub(dividend, multiple)))
    })
}

fn quotient(builder: &mut Builder<'_>, operands @ [dividend, divisor]: [Value; 2], is_signed: bool) -> Value {
    let shift = builder.body.definition(divisor).filter(|it| it.op == Op::Binary(Shl));
    let shifted = shift.and_then(|it| Some((builder.module.as_int(it.operands[0])?, it.operands[1])));
    let (is_word, signs) = (builder.bits_of(dividend) == 32, [(!is_signed).then_some(0); 2]);
    match (builder.module.as_int(divisor), shifted) {
        (Some(constant @ 1..), _) if !is_signed => by_constant(builder, dividend, constant),
        (Some(constant @ 1..), _) if is_word => by_signed_constant(builder, dividend, constant as i32),
        (Some(constant @ 1..), _) => {
            let (size, sign) = ((constant as i64).unsigned_abs(), (constant as i64 >> 63) as u64);
            by_magnitudes(builder, true, operands, [None, Some(sign)], |builder, [it, _]| {
                by_constant(builder, it, size)
            })
        }
        (_, Some((power, amount))) if power.is_power_of_two() && !is_signed => {
            let amount = builder.binary_imm(Add, amount, power.ilog2().into());
            builder.binary(LShr, dividend, amount)
        }
        _ if is_word => divide_words(builder, SDiv, operands, signs),
        _ => by_magnitudes(builder, true, operands, signs, long_quotient),
    }
}

/// Indices usually fit in 32 bits, so that case is tested for first.
fn long_quotient(builder: &mut Builder<'_>, operands: [Value; 2]) -> Value {
    let both = builder.or(operands[0], operands[1]);
    let upper = builder.binary_imm(LShr, both, 32);
    let are_words = builder.icmp_imm(IntPredicate::Eq, upper, 0);
    let short = |builder: &mut Builder<'_>| {
        let words = operands.map(|operand| builder.cast(CastOp::Trunc, operand, Type::I32));
        let quotient = divide_magnitudes(builder, true, words);
        Some(builder.cast(CastOp::ZExt, quotient, Type::I64))
    };
    let long = |builder: &mut Builder<'_>| Some(divide_magnitudes(builder, true, operands));
    branch_around(builder, are_words, short, long).unwrap_or(both)
}

fn high_product(builder: &mut Builder<'_>, value: Value, factor: u64, is_signed: bool) -> Value {
    let factor = builder.like(value, factor);
    upper_half_of_product(builder, [value, factor], is_signed)
}

/// Theorem 4.2 and figure 4.1.
fn by_constant(builder: &mut Builder<'_>, dividend: Value, divisor: u64) -> Value {
    let shift = u64::from(divisor.ilog2());
    if divisor.is_power_of_two() {
        return builder.binary_imm(LShr, dividend, shift);
    }
    let (scale, divisor) = (1u128 << (u64::from(builder.bits_of(dividend)) + shift), u128::from(divisor));
    let (floor, rest) = (scale / divisor, scale % divisor);
    if divisor - rest <= 1 << shift {
        let high = high_product(builder, dividend, floor as u64 + 1, false);
        return builder.binary_imm(LShr, high, shift);
    }
    // The factor needs one bit more than there are. That one is added afterwards, by halves so that the sum fits.
    let high = high_product(builder, dividend, (2 * floor + (2 * rest).div_ceil(divisor)) as u64, false);
    let gap = builder.sub(dividend, high);
    let half_gap = builder.binary_imm(LShr, gap, 1);
    let mean = builder.add(half_gap, high);
    builder.binary_imm(LShr, mean, shift)
}

/// Theorem 5.1: the product rounds down, and a negative dividend then adds one.
fn by_signed_constant(builder: &mut Builder<'_>, dividend: Value, divisor: i32) -> Value {
    let (magnitude, sign) = (u64::from(divisor.unsigned_abs()), builder.binary_imm(AShr, dividend, 31));
    let shift = u64::from(magnitude.ilog2());
    let quotient = if magnitude.is_power_of_two() {
        let bias = builder.binary_imm(And, sign, magnitude - 1);
        let biased = builder.add(dividend, bias);
        builder.binary_imm(AShr, biased, shift)
    } else {
        let factor = |shift: u64| (1u64 << (32 + shift)).div_ceil(magnitude);
        let shift = shift - u64::from(factor(shift - 1) * magnitude - (1 << (31 + shift)) <= 1 << shift);
        let high = high_product(builder, dividend, factor(shift), true);
        // A factor with its top bit set was taken for 2³² less.
        let high = if factor(shift) >> 31 == 0 { high } else { builder.add(high, dividend) };
        let floor = builder.binary_imm(AShr, high, shift);
        builder.sub(floor, sign)
    };
    if divisor < 0 { builder.negate(quotient) } else { quotient }
}
