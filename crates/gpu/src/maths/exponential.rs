//! Exponentials, powers and hyperbolic functions. All find `2^n * (1 + q)`, with `q = e^r - 1` for `|r| <= ln 2 / 2`.

use super::pair::{self, Long, Pair};
use super::{Library, factorial};
use crate::formula::Term;
use std::f64::consts::*;
use warpglass_ir::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Base {
    E,
    Two,
    Ten,
}

#[derive(Clone, Copy)]
pub(super) struct Power<'a> {
    pub exponent: Term<'a>,
    pub excess: Term<'a>,
}

impl Library<'_> {
    /// Beyond this power of two, every result is zero or infinite.
    fn exponent_limit(self) -> f64 {
        f64::from(self.format.bias() + 3 * self.format.fraction as i32)
    }

    /// The nearest multiple of `step`, and what is left. NaN becomes a number.
    fn reduce(self, x: Term<'_>, step: Long) -> (Term<'_>, Pair<'_>) {
        let limit = self.exponent_limit() * step.0;
        let (x, (head, tail)) = (x.max(-limit).min(limit), step.split(self.by_precision(16, 42)));
        let count = (x * (1.0 / step.0)).rint();
        (count.to_int(), Pair { high: self.mad(count, -head, x), low: count * -tail.0 })
    }

    fn excess(self, rest: Pair<'_>) -> Term<'_> {
        let r = rest.rounded();
        let curve = self.series(r, 0.347, 0.17, |power| 1.0 / factorial(power + 2));
        rest.high + self.mad(r * r, curve, rest.low)
    }

    fn natural_power(self, x: Term<'_>) -> Power<'_> {
        let (exponent, rest) = self.reduce(x, pair::LN_2);
        Power { exponent, excess: self.excess(rest) }
    }

    pub(super) fn long_power(self, x: Pair<'_>) -> Power<'_> {
        let (exponent, rest) = self.reduce(x.high, pair::LN_2);
        let low = x.low.unless(!x.high.abs().lt(self.exponent_limit()), 0.0);
        Power { exponent, excess: self.excess(Pair { high: rest.high, low: rest.low + low }) }
    }

    /// The power times `factor`.
    pub(super) fn scaled<'a>(self, power: Power<'a>, factor: Term<'a>) -> Term<'a> {
        self.scale(self.mad(power.excess, factor, factor), power.exponent)
    }

    fn value(self, power: Power<'_>) -> Term<'_> {
        self.scale(power.excess + 1.0, power.exponent)
    }

    pub(super) fn exp(self, x: Term<'_>, base: Base) -> Term<'_> {
        if let Some(exp2) = self.hardware("exp2", Flags::empty()).filter(|_| self.is_fused()) {
            let (head, tail) = Long(if base == Base::E { LOG2_E } else { LOG2_10 }, 0.0).split(24);
            let limit = f64::from(self.format.bias() - 1);
            let count = (x * head).max(-limit).min(limit).rint();
            let rest = self.mad(x, tail.0, self.mad(x, head, -count));
            return if base == Base::Two { exp2(x) } else { exp2(rest) * self.two_to(count.to_int()) };
        }
        let (step, to_natural) = match base {
            Base::E => return self.value(self.natural_power(x)).unless(x.is_nan(), x),
            Base::Two => (Long(1.0, 0.0), LN_2),
            Base::Ten => (pair::LOG10_2, LN_10),
        };
        let (exponent, rest) = self.reduce(x, step);
        let excess = self.excess(Pair { high: rest.high * to_natural, low: rest.low * to_natural });
        self.value(Power { exponent, excess }).unless(x.is_nan(), x)
    }

    /// Half of the power less one, which does not overflow as soon.
    fn half_less_one(self, power: Power<'_>) -> Term<'_> {
        let half = self.two_to((power.exponent - 1).signed_max(-64).signed_min(self.format.bias()));
        self.mad(half, power.excess, half - 0.5)
    }

    pub(super) fn expm1(self, x: Term<'_>) -> Term<'_> {
        let power = self.natural_power(x.min(f64::from(self.format.bias()) * LN_2 + 0.9));
        (self.half_less_one(power) * 2.0).unless(power.exponent.eq(0), power.excess).unless(!x.abs().gt(0.0), x)
    }

    pub(super) fn sinh(self, x: Term<'_>) -> Term<'_> {
        let power = self.natural_power(x.abs());
        let (half, large) = (self.half_less_one(power), self.value(Power { exponent: power.exponent - 1, ..power }));
        let small = half + half / self.mad(half, 2.0, 1.0);
        small.unless(x.abs().gt(20.0), large).with_sign_of(x).unless(!x.abs().gt(1e-9), x)
    }

    pub(super) fn cosh(self, x: Term<'_>) -> Term<'_> {
        let power = self.natural_power(x.abs());
        let half = self.value(Power { exponent: power.exponent - 1, ..power });
        (half + 0.25 / half).unless(x.is_nan(), x)
    }

    pub(super) fn tanh(self, x: Term<'_>) -> Term<'_> {
        let half = self.half_less_one(self.natural_power(x.abs().min(20.0) * 2.0));
        (half / (half + 1.0)).with_sign_of(x).unless(!x.abs().gt(1e-9), x)
    }

    pub(super) fn pow<'a>(self, x: Term<'a>, y: Term<'a>) -> Term<'a> {
        if y.value == y.like(2.0).value {
            return x * x;
        }
        let (logarithm, size) = (self.long_log(x.abs()), x.abs());
        let high = logarithm.high.unless(size.eq(0.0), f64::NEG_INFINITY).unless(size.eq(f64::INFINITY), size);
        let magnitude = self.value(self.long_power(self.times(Pair { high, ..logarithm }, Pair::of(y))));
        self.finish_power(magnitude.unless(x.is_nan() | y.is_nan(), f64::NAN), x, y)
    }

    /// `x^y` from `|x|^y`.
    pub(super) fn finish_power<'a>(self, magnitude: Term<'a>, x: Term<'a>, y: Term<'a>) -> Term<'a> {
        let (is_whole, half) = (y.rint().eq(y), y * 0.5);
        let signed = magnitude.unless(x.abs().eq(1.0), 1.0).negated_if(x.has_sign() & is_whole & half.rint().ne(half));
        signed.unless(x.lt(0.0) & x.is_finite() & !is_whole, f64::NAN).unless(y.eq(0.0), 1.0)
    }
}
