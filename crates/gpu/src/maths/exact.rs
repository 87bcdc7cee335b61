//! The functions that have exact results, and the scaling by powers of two that the others use.

use super::{Library, power_of_two};
use crate::formula::Term;
use warpglass_ir::*;

/// NaN gives zero.
pub(super) fn saturate(x: Term<'_>, ty: Type, signed: bool) -> Term<'_> {
    let converted = x.cast(if signed { CastOp::FpToSi } else { CastOp::FpToUi }, ty);
    let digits = converted.width() - u32::from(signed);
    let (limit, largest) = (power_of_two(digits as i32), ((1u128 << digits) - 1) as u64);
    let capped = converted.unless(x.ge(limit), largest);
    if signed { capped.unless(x.le(-limit), !largest).unless(x.is_nan(), 0) } else { capped.unless(!x.gt(0.0), 0) }
}

impl Library<'_> {
    pub(super) fn exact<'a>(self, name: &str, x: Term<'a>, y: Term<'a>) -> Option<Term<'a>> {
        Some(match name {
            "round" => {
                let under_half = x.like(0.5 - power_of_two(-(self.format.fraction as i32) - 2));
                (x + under_half.with_sign_of(x)).apply(Intrinsic::FTrunc, &[])
            }
            "minimumnum" => extremum(x, y, true),
            "maximumnum" => extremum(x, y, false),
            "minimum" | "maximum" => extremum(x, y, name == "minimum").unless(x.is_nan() | y.is_nan(), f64::NAN),
            "fdim" => (x - y).unless(x.le(y), 0.0),
            "logb" => {
                let exponent = self.decompose(x).1.cast(CastOp::SiToFp, x.ty());
                exponent.unless(!x.is_finite(), x.abs()).unless(x.eq(0.0), f64::NEG_INFINITY)
            }
            "frexp.fraction" => (self.decompose(x).0 * 0.5).with_sign_of(x).unless(is_special(x), x),
            "frexp.exponent" => (self.decompose(x).1 + 1).unless(is_special(x), 0).cast(CastOp::SiToFp, x.ty()),
            _ => return None,
        })
    }

    /// `|x|` as a number from 1 to 2, and an exponent. It must be finite and not zero.
    pub(super) fn decompose(self, x: Term<'_>) -> (Term<'_>, Term<'_>) {
        self.decompose_from(x.abs(), self.format.one())
    }

    /// The same for a positive `x` and the range that starts at the number with the bits `start`.
    pub(super) fn decompose_from(self, x: Term<'_>, start: u64) -> (Term<'_>, Term<'_>) {
        let (fraction, is_tiny) = (self.format.fraction, x.lt(power_of_two(1 - self.format.bias())));
        let distance = x.unless(is_tiny, x * power_of_two(fraction as i32)).bits() - start;
        let exponent = distance.signed_shr(fraction).resize(Type::I32);
        (
            ((distance & (self.format.unit() - 1)) + start).reinterpret(x.ty()),
            exponent.unless(is_tiny, exponent - fraction),
        )
    }

    /// For the exponent of a normal number.
    pub(super) fn two_to(self, exponent: Term<'_>) -> Term<'_> {
        ((exponent + self.format.bias()).resize(self.format.integer()) << self.format.fraction).reinterpret(self.ty())
    }

    /// `x * 2^exponent` with one rounding, for a moderate `x` and up to twice the exponent of a normal number.
    pub(super) fn scale<'a>(self, x: Term<'a>, exponent: Term<'a>) -> Term<'a> {
        let half = exponent.signed_shr(1);
        x * self.two_to(half) * self.two_to(exponent - half)
    }

    pub(super) fn ldexp<'a>(self, x: Term<'a>, exponent: Term<'a>) -> Term<'a> {
        let clamp = |value: Term<'a>, limit: i32| value.signed_max(-limit).signed_min(limit);
        let exponent = if exponent.width() < 32 { exponent.sign_extend(Type::I32) } else { exponent };
        let (fraction, own) = self.decompose(x);
        let total = clamp(clamp(exponent, 1 << 16).resize(Type::I32) + own, 2 * self.format.bias() - 4);
        self.scale(fraction.with_sign_of(x), total).unless(is_special(x), x)
    }

    /// What is left of `x` after a whole multiple of `y`: the one towards zero, or the nearest. Long division.
    pub(super) fn remainder<'a>(self, x: Term<'a>, y: Term<'a>, to_nearest: bool) -> Term<'a> {
        let (format, is_invalid) = (self.format, !x.is_finite() | !y.abs().gt(0.0));
        let long_division = || {
            let [(dividend, high), (divisor, low)] = [x, y].map(|it| self.decompose(it));
            let [dividend, divisor] = [dividend, divisor].map(|it| it.bits() & (format.unit() - 1) | format.unit());
            let start = [dividend, high - low, is_invalid];
            let [doubled, _, is_odd] = x.code.repeat("remainder", start, |[rest, steps, _]| {
                let fits = rest.ge(divisor);
                ([rest.unless(fits, rest - divisor) << 1, steps - 1, fits], steps.signed_gt(0))
            });
            let rest = (doubled >> 1).cast(CastOp::UiToFp, x.ty()) * power_of_two(-(format.fraction as i32));
            [self.scale(rest, low), is_odd]
        };
        let [rest, is_odd] =
            x.code.branch(x.abs().ge(y.abs()) & !is_invalid, long_division, || [x.abs(), is_invalid.like(0)]);
        let other = y.abs() - rest;
        let rest = if to_nearest { rest.unless(other.lt(rest) | other.eq(rest) & is_odd, -other) } else { rest };
        rest.negated_if(x.has_sign()).unless(is_invalid, f64::NAN)
    }
}

/// Zero, infinite or NaN.
pub(super) fn is_special(x: Term<'_>) -> Term<'_> {
    x.eq(0.0) | !x.is_finite()
}

/// Takes -0 for less than 0.
fn extremum<'a>(x: Term<'a>, y: Term<'a>, is_minimum: bool) -> Term<'a> {
    let (chosen, of_equals) =
        if is_minimum { (x.min(y), x.bits() | y.bits()) } else { (x.max(y), x.bits() & y.bits()) };
    chosen.unless(x.eq(y), of_equals.reinterpret(x.ty()))
}
