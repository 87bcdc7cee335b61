//! Integer division, for which there is no instruction. Both forms are exact with a reciprocal that is off by a unit.

use super::Preparer;
use crate::native::Native;
use warpglass_analysis::Known;
use warpglass_gpu::mul_high_by_halves;
use warpglass_ir::BinaryOp::*;
use warpglass_ir::*;

/// An estimate is off by at most 1.5 · 2⁻²³ of itself, and a quotient that is no integer lies 1 / dividend of itself
/// below the next. So up to here the estimate cannot overshoot. LLVM goes on to 24 bits, and errs on 16777214 / 3.
const FLOAT_BITS: u32 = 22;

impl Preparer<'_> {
    pub(super) fn divide_integers(&mut self, op: BinaryOp, data: &InstData) -> Option<Value> {
        let ty = self.lane_type(data.ty).filter(|_| op.is_int_division())?;
        let (is_signed, operands) = (matches!(op, SDiv | SRem), [data.operands[0], data.operands[1]]);
        let known = [self.known(operands[0])?, self.known(operands[1])?];
        if self.has_cheaper_form(operands[1], known[1]) {
            return None;
        }
        let fit = |bits: u32| known.iter().all(|it| it.fits(bits, is_signed));
        // The quotient of -2³¹ and -1 needs 33 bits.
        let overflows = op == SDiv && known[0].width > 32 && known[0].min == i32::MIN.into() && known[1].min < 0;
        let is_small = fit(FLOAT_BITS + u32::from(is_signed));
        match known[0].width {
            _ if is_small => self.remark("divrem24", "a float holds both operands, so one reciprocal divides them"),
            ..=32 => self.remark("divrem32", "there is no divider, so this refines a reciprocal and multiplies"),
            _ if fit(32) && !overflows => self.remark("shrunk", "both operands fit in 32 bits, and are divided so"),
            _ => {
                let message = || "the operands may need more than 32 bits, which takes a longer sequence".to_owned();
                self.remarks.missed("wide-division", data.span, message);
                return None;
            }
        }
        let signs = known.map(|it| (!is_signed || it.min >= 0).then_some(0).or((it.max < 0).then_some(u64::MAX)));
        Some(self.by_lanes(data.ty, operands, |Preparer { builder, .. }, operands| {
            let words = operands.map(|operand| builder.resize(operand, Type::I32, is_signed));
            let result =
                if is_small { divide_small(builder, op, words) } else { divide_words(builder, op, words, signs) };
            builder.resize(result, ty, is_signed)
        }))
    }

    /// A constant takes a multiply, and a power of two a shift.
    fn has_cheaper_form(&self, divisor: Value, known: Known) -> bool {
        let is_power = |value: Value| self.builder.module.as_int(value).is_some_and(u64::is_power_of_two);
        match self.builder.body.definition(divisor) {
            Some(data) => data.op == Op::Binary(Shl) && is_power(data.operands[0]),
            None => divisor.as_const().is_some() && (known.width <= 32 || is_power(divisor)),
        }
    }
}

/// The truncated estimate is right or one short, and the residue tells which.
fn divide_small(builder: &mut Builder<'_>, op: BinaryOp, [dividend, divisor]: [Value; 2]) -> Value {
    let is_signed = matches!(op, SDiv | SRem);
    let (to_float, to_integer) =
        if is_signed { (CastOp::SiToFp, CastOp::FpToSi) } else { (CastOp::UiToFp, CastOp::FpToUi) };
    let [numerator, denominator] = [dividend, divisor].map(|operand| builder.cast(to_float, operand, Type::F32));
    let reciprocal = Native::Rcp.apply(builder, denominator);
    let estimate = builder.binary(FMul, numerator, reciprocal);
    let whole = builder.intrinsic(Intrinsic::FTrunc, Type::F32, &[estimate]);
    let negated = builder.value(Op::FNeg, Type::F32, &[whole]);
    let residue = builder.intrinsic(Intrinsic::Fma, Type::F32, &[negated, denominator, numerator]);
    let sizes = [residue, denominator].map(|it| builder.intrinsic(Intrinsic::FAbs, Type::F32, &[it]));
    let is_short = builder.value(Op::FCmp(FloatPredicate::Oge), Type::I1, &sizes);
    let (mut step, zero) = (builder.i32(1), builder.i32(0));
    if is_signed {
        let differing = builder.xor(dividend, divisor);
        let sign = builder.binary_imm(AShr, differing, 31);
        step = builder.or(sign, step);
    }
    let (quotient, correction) = (builder.cast(to_integer, whole, Type::I32), builder.select(is_short, step, zero));
    let quotient = builder.add(quotient, correction);
    if matches!(op, UDiv | SDiv) {
        return quotient;
    }
    let multiple = builder.mul(quotient, divisor);
    builder.sub(dividend, multiple)
}

/// Any division of 32-bit operands. A sign that is known is 0 or all ones, and for an unsigned operand it is 0.
pub(crate) fn divide_words(
    builder: &mut Builder<'_>,
    op: BinaryOp,
    words: [Value; 2],
    signs: [Option<u64>; 2],
) -> Value {
    let is_quotient = matches!(op, UDiv | SDiv);
    by_magnitudes(builder, is_quotient, words, signs, |builder, magnitudes| {
        divide_magnitudes(builder, is_quotient, magnitudes)
    })
}

/// A quotient or a remainder, given a way to find that of unsigned numbers.
pub(crate) fn by_magnitudes(
    builder: &mut Builder<'_>,
    is_quotient: bool,
    operands: [Value; 2],
    signs: [Option<u64>; 2],
    divide: impl FnOnce(&mut Builder<'_>, [Value; 2]) -> Value,
) -> Value {
    if signs == [Some(0); 2] {
        return divide(builder, operands);
    }
    let signs = [0, 1].map(|at| match signs[at] {
        Some(sign) => builder.like(operands[at], sign),
        None => builder.binary_imm(AShr, operands[at], u64::from(builder.bits_of(operands[at])) - 1),
    });
    let with_sign = |builder: &mut Builder<'_>, value: Value, sign: Value| {
        let flipped = builder.xor(value, sign);
        builder.sub(flipped, sign)
    };
    let magnitudes = [0, 1].map(|at| with_sign(builder, operands[at], signs[at]));
    let result = divide(builder, magnitudes);
    let sign = if is_quotient { builder.xor(signs[0], signs[1]) } else { signs[0] };
    with_sign(builder, result, sign)
}

/// Rodeheffer, "Software Integer Division" (2008): an estimate of 2^width / divisor from below, one of Newton's steps
/// for each word, and two corrections.
pub(crate) fn divide_magnitudes(
    builder: &mut Builder<'_>,
    is_quotient: bool,
    [dividend, divisor]: [Value; 2],
) -> Value {
    let (ty, width) = (builder.type_of(dividend), u64::from(builder.bits_of(dividend)));
    let float = builder.cast(CastOp::UiToFp, divisor, Type::F32);
    let reciprocal = Native::Rcp.apply(builder, float);
    // Eight units below the power, which the roundings and the reciprocal's error together cannot make up.
    let scaled = builder.binary_imm(FMul, reciprocal, ((127 + width) << 23) - 8);
    let (mut inverse, negated) = (builder.cast(CastOp::FpToUi, scaled, ty), builder.negate(divisor));
    for _ in 0..width / 32 {
        let error = builder.mul(negated, inverse);
        let step = upper_half_of_product(builder, [inverse, error], false);
        inverse = builder.add(inverse, step);
    }

    let mut quotient = upper_half_of_product(builder, [dividend, inverse], false);
    let multiple = builder.mul(quotient, divisor);
    let mut remainder = builder.sub(dividend, multiple);
    for _ in 0..2 {
        let is_short = builder.icmp(IntPredicate::Uge, remainder, divisor);
        let (more, less) = (builder.binary_imm(Add, quotient, 1), builder.sub(remainder, divisor));
        (quotient, remainder) = (builder.select(is_short, more, quotient), builder.select(is_short, less, remainder));
    }
    if is_quotient { quotient } else { remainder }
}

/// Spelt without `gpu.mul.high`, so that LLVM can compile the pass's output. Only words can be signed.
pub(crate) fn upper_half_of_product(builder: &mut Builder<'_>, factors: [Value; 2], is_signed: bool) -> Value {
    if builder.bits_of(factors[0]) == 64 && !is_signed {
        return mul_high_by_halves(builder, factors[0], factors[1]);
    }
    let [left, right] = factors.map(|factor| builder.resize(factor, Type::I64, is_signed));
    let product = builder.mul(left, right);
    let upper = builder.binary_imm(LShr, product, 32);
    builder.cast(CastOp::Trunc, upper, Type::I32)
}
