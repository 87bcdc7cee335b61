//! The float operations that take more than a line. Values are `f64`s that their type `ty` can hold.

use crate::amdgcn::number::{Type, flush, power_of_two};

/// Ignores a NaN, and takes -0 to be less than +0.
pub fn min(a: f64, b: f64) -> f64 {
    if b.is_nan() || a < b || (a == b && a.is_sign_negative()) { a } else { b }
}

pub fn max(a: f64, b: f64) -> f64 {
    -min(-a, -b)
}

pub fn median(a: f64, b: f64, c: f64) -> f64 {
    if a.is_nan() || b.is_nan() || c.is_nan() { min(min(a, b), c) } else { max(min(a, b), min(max(a, b), c)) }
}

/// A fused multiply-add of floats narrower than `f64`. An inexact sum is rounded to odd, which keeps the final
/// rounding correct (Boldo and Melquiond, "Emulation of FMA and correctly rounded sums", 2008).
pub fn narrow_fma(a: f64, b: f64, c: f64) -> f64 {
    let product = a * b;
    let sum = product + c;
    let c_part = sum - product;
    let error = (product - (sum - c_part)) + (c - c_part);
    match sum.to_bits() & 1 {
        0 if error > 0.0 => sum.next_up(),
        0 if error < 0.0 => sum.next_down(),
        _ => sum,
    }
}

/// A multiply-add that rounds and flushes the product.
pub fn unfused_f32(a: f64, b: f64, c: f64) -> f64 {
    f64::from_bits(Type::F32.widen(flush(Type::F32.narrow((a * b).to_bits())))) + c
}

/// The fraction in [0.5, 1) and the exponent. Zero, infinity and NaN have exponent 0.
pub fn split(value: f64) -> (f64, i32) {
    if value == 0.0 || !value.is_finite() {
        return (value, 0);
    }
    let boost = if value.is_subnormal() { 64 } else { 0 };
    let bits = (value * power_of_two(boost)).to_bits();
    (f64::from_bits(bits & !(0x7ff << 52) | 1022 << 52), (bits >> 52 & 0x7ff) as i32 - 1022 - boost)
}

/// `value` times two to the `exponent`, rounded once.
pub fn scale(value: f64, exponent: i64) -> f64 {
    let (fraction, own) = split(value);
    let total = (exponent + i64::from(own)).clamp(-2000, 2000) as i32;
    fraction * power_of_two(total / 2) * power_of_two(total - total / 2)
}

/// The part above the floor, which stays below 1 even when rounded.
pub fn fraction(ty: Type, value: f64) -> f64 {
    let (fraction, largest) = (value - value.floor(), 1.0 - power_of_two(-1 - ty.fraction_bits() as i32));
    if fraction > largest { largest } else { fraction }
}

/// The sine of an angle in turns, exact at the quarters.
pub fn sine(turns: f64) -> f64 {
    let reduced = if turns.abs() <= 0.5 { turns } else { turns - turns.round() };
    let mirrored = if reduced.abs() > 0.25 { 0.5f64.copysign(reduced) - reduced } else { reduced };
    libm::sin(mirrored * std::f64::consts::TAU)
}

pub fn half_toward_zero(value: f64) -> u64 {
    let nearest = Type::F16.narrow(value.to_bits());
    nearest - u64::from(Type::F16.round(value).abs() > value.abs())
}

/// The bit of `v_cmp_class`'s mask that stands for the float with these bits.
pub fn class(ty: Type, raw: u64) -> u32 {
    let (magnitude, smallest_normal) = (raw & (ty.sign_bit() - 1), 1 << ty.fraction_bits());
    let infinity = ty.sign_bit() - smallest_normal;
    if magnitude > infinity {
        return u32::from(magnitude & smallest_normal >> 1 != 0);
    }
    let rank = u32::from(magnitude > 0) + u32::from(magnitude >= smallest_normal) + u32::from(magnitude == infinity);
    if raw & ty.sign_bit() == 0 { 6 + rank } else { 5 - rank }
}

fn biased_exponent(ty: Type, value: f64) -> i32 {
    ((ty.narrow(value.to_bits()) & (ty.sign_bit() - 1)) >> ty.fraction_bits()) as i32
}

/// `v_div_scale`: moves `value`, which is one of the other two, to where Newton's iteration meets no subnormal. The
/// flag says that the quotient was scaled by this, so that `v_div_fmas` has to scale it back.
pub fn division_scale(ty: Type, value: f64, denominator: f64, numerator: f64) -> (f64, bool) {
    let (step, far_apart) = if ty == Type::F32 { (64, 96) } else { (128, 768) };
    let (up, down) = (value * power_of_two(step), value * power_of_two(-step));
    let is_tiny = |value: f64| value.abs() < power_of_two(1 - ty.exponent_bias());
    let only = |chosen: f64, scaled: f64| (if value == chosen { scaled } else { value }, true);
    if numerator == 0.0 || denominator == 0.0 {
        return (f64::NAN, false);
    } else if biased_exponent(ty, numerator) - biased_exponent(ty, denominator) >= far_apart {
        return only(denominator, up);
    } else if is_tiny(denominator) {
        return (up, false);
    }
    match (is_tiny(1.0 / denominator), is_tiny(numerator / denominator)) {
        // The manual scales up here, which could only overflow: the denominator is huge.
        (true, true) => only(denominator, down),
        (true, false) => (down, false),
        (false, true) => only(numerator, up),
        _ if biased_exponent(ty, numerator) <= ty.fraction_bits() as i32 + 1 => (up, false),
        _ => (value, false),
    }
}

/// `v_div_fmas`: a fused multiply-add that can undo `v_div_scale` before it rounds. The size of the estimated
/// quotient `c` tells which way.
pub fn division_fma(ty: Type, [a, b, c]: [f64; 3], is_scaled: bool) -> f64 {
    let direction = i32::from(is_scaled) * if c.abs() >= 1.0 { 1 } else { -1 };
    if ty == Type::F32 {
        return narrow_fma(a, b, c) * power_of_two(64 * direction);
    }
    let (sum, factor) = (a.mul_add(b, c), power_of_two(128 * direction));
    let scaled = sum * factor;
    // A subnormal result is rounded a second time, which errs only if the first rounding made a tie.
    let (second_error, first_error) = (sum - scaled / factor, a.mul_add(b, c - sum));
    let is_false_tie = direction < 0 && second_error.abs() == power_of_two(128 - 1075) && first_error != 0.0;
    if is_false_tie && (first_error > 0.0) == (second_error > 0.0) { (sum + second_error) * factor } else { scaled }
}

/// `v_div_fixup`: gives the quotient its sign, and settles the cases that iteration cannot.
pub fn division_fixup(ty: Type, quotient: f64, denominator: f64, numerator: f64) -> f64 {
    let is_special = |value: f64| value == 0.0 || !value.is_finite();
    let underflow = -ty.exponent_bias() - ty.fraction_bits() as i32;
    let magnitude = if numerator.is_nan() || denominator.is_nan() {
        return if numerator.is_nan() { numerator } else { denominator };
    } else if is_special(numerator) && numerator.abs() == denominator.abs() {
        return -f64::NAN;
    } else if is_special(numerator) || is_special(denominator) {
        (numerator / denominator).abs()
    } else if biased_exponent(ty, numerator) - biased_exponent(ty, denominator) < underflow {
        0.0
    } else if quotient.is_finite() {
        quotient.abs()
    } else {
        f64::INFINITY
    };
    if numerator.is_sign_negative() == denominator.is_sign_negative() { magnitude } else { -magnitude }
}
