//! Linear expressions with a constant.

use smallvec::SmallVec;
use std::ops::{Add, Mul, Neg, Sub};

/// An integer unknown. A [`Space`](super::Space) says what it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub(super) u32);

/// The operators do not check for overflow: what comes from a program has passed [`Affine::is_modest`].
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Affine {
    /// In order, and without zeros.
    terms: SmallVec<[(Var, i64); 4]>,
    pub constant: i64,
}

pub fn gcd(a: i64, b: i64) -> i64 {
    let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    i64::try_from(a).unwrap_or(1 << 62)
}

/// The two constraints that make the sides equal.
pub fn equal(left: impl Into<Affine>, right: impl Into<Affine>) -> [Affine; 2] {
    let difference = left.into() - right.into();
    [-difference.clone(), difference]
}

impl Affine {
    pub fn new(terms: impl IntoIterator<Item = (Var, i64)>, constant: i64) -> Affine {
        terms.into_iter().fold(constant.into(), |sum: Affine, (var, factor)| sum + Affine::from(var) * factor)
    }

    pub fn terms(&self) -> &[(Var, i64)] {
        &self.terms
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> + '_ {
        self.terms.iter().map(|term| term.0)
    }

    pub fn coefficient(&self, var: Var) -> i64 {
        self.terms.iter().find(|term| term.0 == var).map_or(0, |term| term.1)
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// Whether one such expression can be substituted into another without overflow.
    pub fn is_modest(&self) -> bool {
        self.terms.iter().map(|term| term.1).chain([self.constant]).all(|number| number.unsigned_abs() <= 1 << 28)
    }

    pub fn without(&self, var: Var) -> Affine {
        Affine { terms: self.terms.iter().copied().filter(|term| term.0 != var).collect(), constant: self.constant }
    }

    pub fn substituted(&self, var: Var, value: &Affine) -> Affine {
        self.without(var) + value.clone() * self.coefficient(var)
    }

    pub fn renamed(&self, rename: impl Fn(Var) -> Var) -> Affine {
        let mut terms: SmallVec<[_; 4]> = self.terms.iter().map(|&(var, factor)| (rename(var), factor)).collect();
        terms.sort_unstable();
        Affine { terms, constant: self.constant }
    }

    /// The constraint that holds exactly where this one does not.
    pub fn negated(&self) -> Affine {
        -self.clone() - 1
    }

    /// The same constraint on integers, with the smallest coefficients.
    pub fn tightened(mut self) -> Affine {
        let divisor = self.terms.iter().fold(0, |divisor, term| gcd(divisor, term.1)).max(1);
        self.terms.iter_mut().for_each(|term| term.1 /= divisor);
        self.constant = self.constant.div_euclid(divisor);
        self
    }

    /// `self * scale + other * other_scale`, unless a number gets near overflow.
    pub fn combined(&self, scale: i64, other: &Affine, other_scale: i64) -> Option<Affine> {
        let mix = |mine: i64, theirs: i64| {
            mine.checked_mul(scale)?
                .checked_add(theirs.checked_mul(other_scale)?)
                .filter(|sum| sum.unsigned_abs() < 1 << 62)
        };
        let mut vars: SmallVec<[Var; 8]> = self.vars().chain(other.vars()).collect();
        vars.sort_unstable();
        vars.dedup();
        let mut terms = SmallVec::new();
        for var in vars {
            terms.extend(Some((var, mix(self.coefficient(var), other.coefficient(var))?)).filter(|term| term.1 != 0));
        }
        Some(Affine { terms, constant: mix(self.constant, other.constant)? })
    }

    pub fn evaluate(&self, value_of: &dyn Fn(Var) -> i64) -> i64 {
        self.terms
            .iter()
            .fold(self.constant, |sum, &(var, factor)| sum.saturating_add(factor.saturating_mul(value_of(var))))
    }
}

impl From<i64> for Affine {
    fn from(constant: i64) -> Affine {
        Affine { terms: SmallVec::new(), constant }
    }
}

impl From<Var> for Affine {
    fn from(var: Var) -> Affine {
        Affine { terms: smallvec::smallvec![(var, 1)], constant: 0 }
    }
}

impl From<&Affine> for Affine {
    fn from(other: &Affine) -> Affine {
        other.clone()
    }
}

impl<T: Into<Affine>> Add<T> for Affine {
    type Output = Affine;

    fn add(mut self, other: T) -> Affine {
        let other = other.into();
        for (var, factor) in other.terms {
            match self.terms.binary_search_by_key(&var, |term| term.0) {
                Ok(at) => self.terms[at].1 += factor,
                Err(at) => self.terms.insert(at, (var, factor)),
            }
        }
        self.terms.retain(|term| term.1 != 0);
        self.constant += other.constant;
        self
    }
}

impl<T: Into<Affine>> Sub<T> for Affine {
    type Output = Affine;

    fn sub(self, other: T) -> Affine {
        self.add(other.into().neg())
    }
}

impl Mul<i64> for Affine {
    type Output = Affine;

    fn mul(mut self, factor: i64) -> Affine {
        self.terms.iter_mut().for_each(|term| term.1 *= factor);
        self.terms.retain(|term| term.1 != 0);
        self.constant *= factor;
        self
    }
}

impl Neg for Affine {
    type Output = Affine;

    fn neg(self) -> Affine {
        self * -1
    }
}
