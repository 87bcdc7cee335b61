//! The gamma function and its logarithm: Stirling's series far from zero, and near it the series about 2 with
//! `Γ(x + 1) = x Γ(x)`. Negative arguments are reflected.

use super::Library;
use super::pair::{Long, Pair};
use crate::formula::Term;
use std::f64::consts::PI;

/// Where Stirling's series takes over.
const FAR: f64 = 12.0;

/// `ln Γ(2 + t) / t`: first `1 - γ`, and then `(-1)^k (ζ(k) - 1) / k` from `k = 2`.
#[rustfmt::skip]
const ABOUT_TWO: [f64; 28] = [
    0.42278433509846713, 0.3224670334241132, -0.0673523010531981, 0.020580808427784546, -0.007385551028673986,
    0.0028905103307415234, -0.001192753911703261, 0.0005096695247430425, -0.00022315475845357939, 9.945751278180853e-5,
    -4.492623673813314e-5, 2.050721277567069e-5, -9.439488275268397e-6, 4.374866789907488e-6, -2.039215753801366e-6,
    9.55141213040742e-7, -4.492469198764566e-7, 2.1207184805554665e-7, -1.0043224823968099e-7, 4.7698101693639804e-8,
    -2.2711094608943164e-8, 1.0838659214896955e-8, -5.183475041970047e-9, 2.4836745438024785e-9, -1.1921401405860912e-9,
    5.731367241678862e-10, -2.7595228851242334e-10, 1.330476437424449e-10,
];

/// Bernoulli's numbers, each over `2k (2k - 1)`.
const STIRLING: [f64; 7] =
    [1.0 / 12.0, -1.0 / 360.0, 1.0 / 1260.0, -1.0 / 1680.0, 1.0 / 1188.0, -691.0 / 360360.0, 1.0 / 156.0];

const HALF_LOG_TWO_PI: Long = Long(0.9189385332046728, -3.8782941580672414e-17);

impl Library<'_> {
    /// `ln Γ(x)`, as `(x - ½)(ln x - 1)` and what is left.
    fn stirling(self, x: Term<'_>) -> Pair<'_> {
        let (inverse, less_one) = (1.0 / x, self.long_log(x).plus(Pair::of(x.like(-1.0))));
        let tail = inverse * self.polynomial(inverse * inverse, &STIRLING[..self.by_precision(3, 7)]);
        let constant = self.long(x, HALF_LOG_TWO_PI);
        let rest = Pair { high: constant.high - 0.5, low: constant.low }.plus(Pair::of(tail));
        self.times(Pair::ordered_sum(x, x.like(-0.5)), less_one).plus(rest)
    }

    /// `ln Γ(2 + t)` for the distance `t` from the nearest whole number, and the product of the steps from there to `x`:
    /// upwards from 2.5, and downwards below 1.5.
    fn near(self, x: Term<'_>) -> [Term<'_>; 2] {
        let whole = x.rint();
        let t = x - whole;
        let start = [x.like(1.0), whole.min(2.0), whole.max(2.0)];
        let [product, ..] = x.code.repeat("gamma", start, |[product, step, end]| {
            ([product.unless(step.lt(end), product * (t + step)), step + 1.0, end], (step + 1.0).lt(end))
        });
        let coefficient = |power: i32| ABOUT_TWO.get(power as usize).copied().unwrap_or(0.0);
        [t * self.series(t, 0.5, 4.0, coefficient), product]
    }

    pub(super) fn tgamma(self, x: Term<'_>) -> Term<'_> {
        let near = || {
            let [logarithm, product] = self.near(x);
            let gamma = self.scaled(self.long_power(Pair::of(logarithm)), x.like(1.0));
            [(gamma / product).unless(x.gt(2.0), gamma * product)]
        };
        let far = || {
            let (size, is_negative) = (x.abs().min(200.0), x.lt(0.0));
            let factor = x.like(1.0).unless(is_negative, PI / (size * self.sinpi(x)));
            [self.scaled(self.long_power(self.stirling(size).negated_if(is_negative)), factor)]
        };
        let [gamma] = x.code.branch(x.abs().lt(FAR), near, far);
        gamma.unless(x.eq(0.0), 1.0 / x).unless(x.lt(0.0) & x.rint().eq(x) | x.is_nan(), f64::NAN)
    }

    pub(super) fn lgamma(self, x: Term<'_>) -> Term<'_> {
        let near = || {
            let [logarithm, product] = self.near(x);
            [logarithm, product.abs()]
        };
        let far = || {
            let logarithm = self.stirling(x.abs()).high;
            let reflection = x.like(1.0).unless(x.lt(0.0), (x * self.sinpi(x)).abs() / PI);
            [logarithm.unless(!logarithm.is_finite(), f64::INFINITY).negated_if(x.lt(0.0)), reflection]
        };
        let [logarithm, factor] = x.code.branch(x.abs().lt(FAR), near, far);
        let sum = logarithm + self.log(factor).negated_if(x.lt(2.0));
        sum.unless(x.le(0.0) & x.rint().eq(x), f64::INFINITY).unless(x.is_nan(), x)
    }
}
