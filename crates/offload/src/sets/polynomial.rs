//! Sums of products of variables: what an offset such as `i * n + j` is until its dimensions have been recovered.

use super::{Affine, Var, gcd};
use smallvec::SmallVec;
use std::collections::BTreeMap;

/// Factors, in order.
type Monomial = SmallVec<[Var; 4]>;

const MOST_TERMS: usize = 48;
const MOST_FACTORS: usize = 6;

/// An operation gives `None` if a number or the result grows too large.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Polynomial(BTreeMap<Monomial, i64>);

impl Polynomial {
    fn add_term(&mut self, mut factors: Monomial, scale: i64) -> Option<()> {
        factors.sort_unstable();
        let sum = self.0.remove(&factors).unwrap_or(0).checked_add(scale).filter(|&sum| sum != i64::MIN)?;
        let fits = self.0.len() < MOST_TERMS && factors.len() <= MOST_FACTORS;
        self.0.extend((sum != 0).then_some((factors, sum)));
        fits.then_some(())
    }

    pub fn terms(&self) -> impl Iterator<Item = (&[Var], i64)> + Clone {
        self.0.iter().map(|(factors, &scale)| (&factors[..], scale))
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.terms().try_fold(0, |_, (factors, scale)| factors.is_empty().then_some(scale))
    }

    /// `self + other * scale`.
    pub fn plus(&self, other: &Polynomial, scale: i64) -> Option<Polynomial> {
        let mut sum = self.clone();
        other.terms().try_for_each(|(factors, it)| sum.add_term(factors.into(), it.checked_mul(scale)?))?;
        Some(sum)
    }

    pub fn times(&self, other: &Polynomial) -> Option<Polynomial> {
        let mut product = Polynomial::default();
        for ((left, a), (right, b)) in self.terms().flat_map(|left| other.terms().map(move |right| (left, right))) {
            product.add_term(left.iter().chain(right).copied().collect(), a.checked_mul(b)?)?;
        }
        Some(product)
    }

    /// What divides all coefficients; 0 for zero.
    pub fn content(&self) -> i64 {
        self.terms().fold(0, |divisor, term| gcd(divisor, term.1))
    }

    /// Each coefficient divided, to the nearest.
    pub fn shrunk(&self, divisor: i64) -> Polynomial {
        let nearest = |scale: i64| scale.signum() * (scale.abs().saturating_add((divisor - 1) / 2) / divisor);
        Polynomial(self.0.iter().map(|(factors, &it)| (factors.clone(), nearest(it))).filter(|it| it.1 != 0).collect())
    }

    /// What multiplies `var`.
    pub fn cofactor(&self, var: Var) -> Polynomial {
        let reduced = |(factors, &scale): (&Monomial, &i64)| {
            let mut others = factors.clone();
            others.remove(factors.iter().position(|&it| it == var)?);
            Some((others, scale))
        };
        Polynomial(self.0.iter().filter_map(reduced).collect())
    }

    pub fn vars(&self) -> Vec<Var> {
        let mut vars: Vec<_> = self.0.keys().flatten().copied().collect();
        vars.sort_unstable();
        vars.dedup();
        vars
    }
}

impl<T: Into<Affine>> From<T> for Polynomial {
    fn from(affine: T) -> Polynomial {
        let affine = affine.into();
        let terms = affine.terms().iter().map(|&(var, scale)| (Monomial::from_slice(&[var]), scale));
        Polynomial(terms.chain([(Monomial::new(), affine.constant)]).filter(|term| term.1 != 0).collect())
    }
}
