//! Sets of integer points. A set is a list of [`Affine`] expressions, none of which may be negative.

mod affine;
mod omega;
mod polynomial;
mod space;
#[cfg(test)]
mod tests;

pub use affine::{Affine, Var, equal, gcd};
pub use polynomial::Polynomial;
pub use space::{Bounds, Meaning, Space};
