//! The error function and its relatives.

use super::{Library, alternating, factorial};
use crate::formula::Term;
use std::f64::consts::*;

/// `(1 + 2x) exp(x²) erfc x` in powers of `(x - 2) / (x + 2)`, interpolated at Chebyshev's points for `x` up to 10.1.
/// The change of variable is Shepherd and Laframboise's (1981).
#[rustfmt::skip]
const SINGLE_FIT: [f64; 11] = [
    1.276978391, -0.09276391693, -0.1660312975, 0.1640536474, -0.0542057217, -0.008047965959, 0.008639491471,
    0.001282442498, -0.001251374807, -0.0003730590675, 2.166778932e-5,
];

/// The same in powers of `(x - 4) / (x + 4)`, for `x` up to 27.3.
#[rustfmt::skip]
const DOUBLE_FIT: [f64; 24] = [
    1.2329951186255526, -0.13962111684056253, 0.015379652102619584, 0.06809705425469356, -0.10103906603629606,
    0.09373283499831789, -0.0663303658123792, 0.037167515537983954, -0.016197734056285586, 0.005031969973698179,
    -0.0007577732960297468, -0.00019925667239225933, 0.0001506216953068026, -2.439928758861139e-5,
    -1.1222056567542861e-5, 5.70988261845246e-6, 2.9383252186026087e-7, -8.256003068577494e-7, 7.460780257001613e-8,
    1.1014538107239169e-7, -1.7887124945071396e-8, -1.4098981967735139e-8, 1.8232502650683418e-9, 1.2495096223529886e-9,
];

impl Library<'_> {
    /// `erfc (|x| * sqrt(share))`
    fn tail(self, x: Term<'_>, share: f64) -> Term<'_> {
        let (centre, limit, fit) = self.by_precision((2.0, 10.2, &SINGLE_FIT[..]), (4.0, 27.4, &DOUBLE_FIT[..]));
        let size = x.abs().min(limit / share.sqrt());
        let (square, scaled) = (self.product(size, size * -share), size * share.sqrt());
        let factor = self.polynomial((scaled - centre) / (scaled + centre), fit) / self.mad(scaled, 2.0, 1.0);
        self.scaled(self.long_power(square), factor)
    }

    pub(super) fn erf(self, x: Term<'_>) -> Term<'_> {
        let small = || {
            let term = |power: i32| FRAC_2_SQRT_PI * alternating(power) / factorial(power) / f64::from(2 * power + 1);
            [self.mad(x, self.series(x * x, 1.0, 1.0, |power| term(power) - f64::from(power == 0)), x)]
        };
        x.code.branch(x.abs().gt(1.0), || [(1.0 - self.tail(x, 1.0)).with_sign_of(x)], small)[0]
    }

    pub(super) fn erfc(self, x: Term<'_>) -> Term<'_> {
        let tail = self.tail(x, 1.0);
        tail.unless(x.lt(0.0), 2.0 - tail).unless(x.eq(0.0), 1.0).unless(x.is_nan(), x)
    }

    pub(super) fn normcdf(self, x: Term<'_>) -> Term<'_> {
        let tail = self.tail(x, 0.5) * 0.5;
        tail.unless(x.gt(0.0), 1.0 - tail).unless(x.eq(0.0), 0.5).unless(x.is_nan(), x)
    }
}
