//! The relatives of `erf` that are made from it, for `float` and `double`.

use crate::formula::Term;
use std::f64::consts::{FRAC_2_SQRT_PI, PI};
use warpglass_ir::*;

pub(super) fn erfcinv(y: Term<'_>) -> Term<'_> {
    erfinv(1.0 - y, y.min(2.0 - y))
}

/// Newton's method, on `erf` near zero and on the logarithm of `erfc` further out, where `tail`, which is `1 - |y|`,
/// has the digits. There it starts from Winitzki's approximation.
pub(super) fn erfinv<'a>(y: Term<'a>, tail: Term<'a>) -> Term<'a> {
    let (code, is_central, size) = (y.code, tail.gt(0.5), y.abs());
    let logarithm = (tail * (2.0 - tail)).math("log", &[]);
    let middle = logarithm * 0.5 + 2.0 / (PI * 0.147);
    let far = ((middle * middle - logarithm / 0.147).sqrt() - middle).sqrt();
    let near = size / FRAC_2_SQRT_PI * (size * size * (PI / 12.0) + 1.0);
    let start = [is_central.select(near, far), code.constant(Type::I32, if y.width() == 32 { 2 } else { 4 })];
    let [x, _] = code.repeat("newton", start, |[x, left]| {
        let (root_of_growth, rest) = ((x * x * 0.5).math("exp", &[]), x.math("erfc", &[]));
        let gap = is_central.select(size - x.math("erf", &[]), ((rest - tail) / tail).math("log1p", &[]));
        let step = gap * (rest * root_of_growth).unless(is_central, root_of_growth) * root_of_growth / FRAC_2_SQRT_PI;
        ([x.unless(step.is_finite(), x + step), left - 1], left.ne(1))
    });
    x.unless(tail.eq(0.0), f64::INFINITY).copy_sign(y)
}

/// `exp(x²) * erfc(x)`, by its asymptotic series where `erfc` would underflow.
pub(super) fn erfcx(x: Term<'_>) -> Term<'_> {
    let square = x * x;
    let lost = x.call(Intrinsic::Fma, &[x, -square]);
    let near = square.math("exp", &[]) * (x.math("erfc", &[]) * (lost.unless(!lost.is_finite(), 0.0) + 1.0));
    let ratio = -0.5 / square;
    let series = (0..7).rev().fold(x.like(1.0), |sum, index| sum * ratio * f64::from(2 * index + 1) + 1.0);
    near.unless(x.gt(if x.width() == 32 { 9.0 } else { 26.0 }), series * (FRAC_2_SQRT_PI / 2.0) / x)
}
