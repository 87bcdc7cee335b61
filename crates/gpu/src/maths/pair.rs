//! Numbers of twice the precision, as the sum of two floats (Dekker, 1971).

use super::Library;
use crate::formula::Term;
use std::f64::consts;

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub high: Term<'a>,
    pub low: Term<'a>,
}

/// A constant as the sum of two doubles.
#[derive(Clone, Copy)]
pub(super) struct Long(pub f64, pub f64);

pub(super) const LN_2: Long = Long(consts::LN_2, 2.3190468138462996e-17);
pub(super) const LOG2_E: Long = Long(consts::LOG2_E, 2.0355273740931033e-17);
pub(super) const LOG10_E: Long = Long(consts::LOG10_E, 1.098319650216765e-17);
pub(super) const LOG10_2: Long = Long(consts::LOG10_2, -2.8037281277851704e-18);
pub(super) const HALF_PI: Long = Long(consts::FRAC_PI_2, 6.123233995736766e-17);

impl Long {
    /// Its first `bits` bits, and the rest.
    pub fn split(self, bits: u32) -> (f64, Long) {
        let head = f64::from_bits(self.0.to_bits() & u64::MAX << (53 - bits));
        let rest = self.0 - head + self.1;
        (head, Long(rest, self.0 - head - rest + self.1))
    }
}

impl<'a> Pair<'a> {
    pub fn of(high: Term<'a>) -> Self {
        Pair { high, low: high.like(0.0) }
    }

    /// The exact sum, where `larger` is the larger in magnitude, or zero.
    pub fn ordered_sum(larger: Term<'a>, smaller: Term<'a>) -> Self {
        let high = larger + smaller;
        Pair { high, low: smaller - (high - larger) }
    }

    pub fn sum(first: Term<'a>, second: Term<'a>) -> Self {
        let high = first + second;
        let taken = high - first;
        Pair { high, low: (first - (high - taken)) + (second - taken) }
    }

    pub fn plus(self, other: Pair<'a>) -> Self {
        let sum = Pair::sum(self.high, other.high);
        Pair::ordered_sum(sum.high, sum.low + (self.low + other.low))
    }

    pub fn negated_if(self, condition: Term<'a>) -> Self {
        Pair { high: self.high.negated_if(condition), low: self.low.negated_if(condition) }
    }

    pub fn rounded(self) -> Term<'a> {
        self.high + self.low
    }
}

impl Library<'_> {
    /// The constant as two numbers of the type.
    pub(super) fn parts(self, constant: Long) -> (f64, f64) {
        let high = self.round(constant.0);
        (high, constant.0 - high + constant.1)
    }

    pub(super) fn long<'a>(self, model: Term<'a>, constant: Long) -> Pair<'a> {
        let (high, low) = self.parts(constant);
        Pair { high: model.like(high), low: model.like(low) }
    }

    /// The exact product.
    pub(super) fn product<'a>(self, a: Term<'a>, b: Term<'a>) -> Pair<'a> {
        let high = a * b;
        if self.is_fused() {
            return Pair { high, low: self.mad(a, b, -high) };
        }
        // Halves of twelve bits have exact products.
        let [(a_high, a_low), (b_high, b_low)] = [a, b].map(|factor| {
            let upper = (factor.bits() & !0xfff).reinterpret(factor.ty());
            (upper, factor - upper)
        });
        Pair { high, low: a_high * b_high - high + a_high * b_low + a_low * b_high + a_low * b_low }
    }

    pub(super) fn times<'a>(self, a: Pair<'a>, b: Pair<'a>) -> Pair<'a> {
        let Pair { high, low } = self.product(a.high, b.high);
        Pair { high, low: self.mad(a.high, b.low, self.mad(a.low, b.high, low)) }
    }
}
