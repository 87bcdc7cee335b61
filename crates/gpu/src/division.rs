//! Signed division from unsigned.

use warpglass_ir::BinaryOp::*;
use warpglass_ir::*;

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
