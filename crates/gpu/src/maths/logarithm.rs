//! Logarithms and inverse hyperbolic functions. For `m` from √½ to √2, `ln m = 2 atanh s` with `s = (m - 1) / (m + 1)`.

use super::pair::{self, Long, Pair};
use super::{Library, power_of_two};
use crate::formula::Term;
use std::f64::consts::*;
use warpglass_ir::*;

/// The most that `s²` can be.
const REACH: f64 = 0.0295;

/// `result`, but for the arguments that have no finite logarithm.
fn with_edges<'a>(result: Term<'a>, x: Term<'a>) -> Term<'a> {
    result.unless(!x.lt(f64::INFINITY), x).unless(x.eq(0.0), f64::NEG_INFINITY).unless(x.lt(0.0), f64::NAN)
}

impl Library<'_> {
    /// `m - 1`, and the exponent as a float.
    fn near_one(self, x: Term<'_>) -> (Term<'_>, Term<'_>) {
        let start = self.by_precision((FRAC_1_SQRT_2 as f32).to_bits().into(), FRAC_1_SQRT_2.to_bits());
        let (fraction, exponent) = self.decompose_from(x, start);
        (fraction - 1.0, exponent.cast(CastOp::SiToFp, x.ty()))
    }

    /// `ln (1 + f) - f`
    fn log_shortfall(self, f: Term<'_>) -> Term<'_> {
        let s = f / (f + 2.0);
        let square = s * s;
        let tail = self.series(square, REACH, REACH / 2.0, |power| 2.0 / f64::from(2 * power + 3));
        // Since 2s = f - sf, the largest term is the exact f.
        s * self.mad(square, tail, -f)
    }

    /// `ln x + small`
    fn log_plus<'a>(self, x: Term<'a>, small: Option<Term<'a>>) -> Term<'a> {
        let ((f, exponent), (head, tail)) = (self.near_one(x), pair::LN_2.split(self.by_precision(16, 42)));
        let rest = self.mad(exponent, tail.0, self.log_shortfall(f));
        with_edges(self.mad(exponent, head, f + small.map_or(rest, |small| rest + small)), x)
    }

    pub(super) fn log(self, x: Term<'_>) -> Term<'_> {
        self.log_plus(x, None)
    }

    pub(super) fn log2(self, x: Term<'_>) -> Term<'_> {
        let (f, exponent) = self.near_one(x);
        let rest = self.mad(f, self.parts(pair::LOG2_E).1, self.log_shortfall(f) * LOG2_E);
        with_edges(self.mad(f, LOG2_E, rest) + exponent, x)
    }

    /// The longer way, so that powers of ten give whole numbers.
    pub(super) fn log10(self, x: Term<'_>) -> Term<'_> {
        with_edges(self.times(self.long_log(x), self.long(x, pair::LOG10_E)).rounded(), x)
    }

    pub(super) fn log1p(self, x: Term<'_>) -> Term<'_> {
        let sum = Pair::sum(x.like(1.0), x);
        self.log_plus(sum.high, Some(sum.low / sum.high)).unless(x.eq(0.0), x)
    }

    /// With about twelve more bits, for a positive and finite `x`.
    pub(super) fn long_log(self, x: Term<'_>) -> Pair<'_> {
        let (f, exponent) = self.near_one(x);
        let inverse = 1.0 / (f + 2.0);
        let high = f * inverse;
        let taken = self.product(high, f);
        let s = Pair { high, low: (self.mad(high, -2.0, f) - taken.high - taken.low) * inverse };
        let (square, two_thirds) = (self.times(s, s), self.long(x, Long(2.0 / 3.0, 3.700743415417188e-17)));
        let tail = square.high * self.series(square.high, REACH, 1.0, |power| 2.0 / f64::from(2 * power + 5));
        let factor = Pair::ordered_sum(two_thirds.high, tail + two_thirds.low);
        let cubic = self.times(self.times(square, s), factor);
        let (head, rest) = pair::LN_2.split(self.by_precision(16, 42));
        let of_exponent = Pair { high: exponent * head, low: exponent * rest.0 };
        of_exponent.plus(Pair { high: s.high * 2.0, low: s.low * 2.0 }).plus(cubic)
    }

    /// `ln (1 + moderate)`, or `ln 2x` where one is lost beside `x`.
    fn log1p_or_doubled<'a>(self, moderate: Term<'a>, x: Term<'a>) -> Term<'a> {
        let is_huge = x.gt(power_of_two(self.format.fraction as i32));
        self.log1p(moderate.unless(is_huge, x)) + x.like(0.0).unless(is_huge, LN_2)
    }

    pub(super) fn asinh(self, x: Term<'_>) -> Term<'_> {
        let (size, square) = (x.abs(), x * x);
        self.log1p_or_doubled(size + square / ((square + 1.0).sqrt() + 1.0), size).with_sign_of(x)
    }

    pub(super) fn acosh(self, x: Term<'_>) -> Term<'_> {
        let excess = x - 1.0;
        self.log1p_or_doubled(excess + (excess * (x + 1.0)).sqrt(), x).unless(x.lt(1.0), f64::NAN)
    }

    pub(super) fn atanh(self, x: Term<'_>) -> Term<'_> {
        let size = x.abs();
        (self.log1p(size * 2.0 / (1.0 - size)) * 0.5).with_sign_of(x).unless(size.gt(1.0), f64::NAN)
    }
}
