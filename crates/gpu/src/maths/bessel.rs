//! Bessel functions of orders 0 and 1: Miller's backward recurrence with Neumann's series for small arguments, and
//! Hankel's expansions for large ones.

use super::{Library, alternating};
use crate::formula::Term;
use std::f64::consts::*;

const EULER: f64 = 0.5772156649015329;

impl Library<'_> {
    pub(super) fn bessel(self, x: Term<'_>, second_kind: bool, order_one: bool) -> Term<'_> {
        let size = x.abs();
        let [value] = x.code.branch(
            size.lt(self.by_precision(10.0, 20.0)),
            || [self.miller(size, second_kind, order_one)],
            || [self.hankel(size, second_kind, order_one).unless(size.eq(f64::INFINITY), 0.0)],
        );
        match (second_kind, order_one) {
            (true, _) => value.unless(x.eq(0.0), f64::NEG_INFINITY).unless(x.lt(0.0), f64::NAN),
            (false, true) => value.negated_if(x.has_sign()),
            (false, false) => value,
        }
    }

    /// Works with the ratios `J(k) / J(k - 1)`, which cannot overflow, two at a time. The sums are in units of `J0`.
    fn miller(self, x: Term<'_>, second_kind: bool, order_one: bool) -> Term<'_> {
        let zero = x.like(0.0);
        let start = [x.like(self.by_precision(14.0, 28.0)), x.like(1.0), zero, zero, zero];
        let [.., first, evens, neumann] = x.code.repeat("bessel", start, |[k, sign, above, evens, neumann]| {
            let [even, odd] = [0.0, 2.0].map(|less| self.mad(k, 4.0, -less));
            // The addend keeps a ratio finite at a zero of its denominator.
            let even = x / (self.mad(-x, above, even) + 1e-18);
            let odd = x / (self.mad(-x, even, odd) + 1e-18);
            let neumann = match order_one {
                true => odd * self.mad(sign / k, 1.0 - even * above, even * neumann),
                false => odd * even * (sign / k + neumann),
            };
            ([k - 1.0, -sign, odd, odd * even * (evens + 1.0), neumann], k.gt(1.0))
        });
        let (j0, logarithm) = (1.0 / self.mad(evens, 2.0, 1.0), || self.log(x) + (EULER - LN_2));
        match (second_kind, order_one) {
            (false, false) => j0,
            (false, true) => j0 * first,
            (true, false) => j0 * FRAC_2_PI * self.mad(neumann, -2.0, logarithm()),
            (true, true) => j0 * (FRAC_2_PI * self.mad(logarithm(), first, neumann) - FRAC_2_PI / x),
        }
    }

    fn hankel(self, x: Term<'_>, second_kind: bool, order_one: bool) -> Term<'_> {
        let term = |count: i32| {
            let factor = |step: i32| f64::from(4 * i32::from(order_one) - (2 * step - 1).pow(2)) / f64::from(8 * step);
            alternating(count / 2) * (1..=count).map(factor).product::<f64>()
        };
        let inverse = 1.0 / x;
        let [p, q] = [0, 1].map(|first| {
            let coefficients: Vec<_> = (0..self.by_precision(5, 13)).map(|power| term(2 * power + first)).collect();
            self.polynomial(inverse * inverse, &coefficients)
        });
        // Each kind and each order is a further quarter turn behind.
        let ([turns, rest], behind) = (self.reduce_radians(x), u32::from(second_kind) + u32::from(order_one));
        let [sine, cosine] = [4 - behind, 5 - behind].map(|ahead| self.sine([turns, rest], ahead));
        (p * (cosine + sine) - q * inverse * (sine - cosine)) * (FRAC_2_SQRT_PI / 2.0) / x.sqrt()
    }
}
