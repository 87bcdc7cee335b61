//! Floats taken apart into integers, and put together again with one rounding.

use crate::formula::{Format, Term};
use warpglass_ir::*;

/// A float of any format, as its bits in an `i64`.
#[derive(Clone, Copy)]
pub(super) struct Packed<'a> {
    pub bits: Term<'a>,
    pub format: Format,
}

/// `significand * 2^(exponent - 63)`. The lowest bit may stand for all that is below it.
#[derive(Clone, Copy)]
pub(super) struct Parts<'a> {
    pub is_negative: Term<'a>,
    pub exponent: Term<'a>,
    pub significand: Term<'a>,
}

impl<'a> Packed<'a> {
    pub fn double(bits: Term<'a>) -> Self {
        Packed { bits, format: Format::DOUBLE }
    }

    pub fn magnitude(self) -> Term<'a> {
        self.bits & self.format.magnitude()
    }

    pub fn is_negative(self) -> Term<'a> {
        self.bits.has_bit(self.format.bits - 1)
    }

    pub fn is_zero(self) -> Term<'a> {
        self.magnitude().eq(0)
    }

    pub fn is_infinite(self) -> Term<'a> {
        self.magnitude().eq(self.format.infinity())
    }

    pub fn is_nan(self) -> Term<'a> {
        self.magnitude().gt(self.format.infinity())
    }

    /// With the implied bit as bit 63.
    pub fn parts(self) -> Parts<'a> {
        let Format { fraction, .. } = self.format;
        let field = (self.magnitude() >> fraction).resize(Type::I32);
        let significand =
            (self.bits & (self.format.unit() - 1)) << (63 - fraction) | field.ne(0).resize(Type::I64) << 63;
        Parts { is_negative: self.is_negative(), exponent: field.max(1) - self.format.bias(), significand }
    }
}

impl<'a> Parts<'a> {
    /// With bit 63 set, unless it is zero.
    pub fn normalised(self) -> Self {
        let spare = self.significand.leading_zeros() & 63;
        Parts { exponent: self.exponent - spare, significand: self.significand << spare, ..self }
    }

    /// To nearest, and ties to even.
    pub fn rounded(self, format: Format) -> Term<'a> {
        let Parts { is_negative, exponent, significand } = self.normalised();
        let field = exponent + format.bias();
        let normal = field.signed_max(1);
        // Two bits below the last say where between two floats the number lies.
        let kept = significand.sticky_shr(normal - field + (61 - format.fraction));
        let fraction = (kept + (kept >> 2 & 1) + 1) >> 2;
        // The implied bit adds one to the field, and so does a carry.
        let bits = ((normal.min(2 * format.bias() + 1) - 1).resize(Type::I64) << format.fraction) + fraction;
        signed(bits.min(format.infinity()).unless(significand.eq(0), 0), is_negative, format)
    }
}

pub(super) fn signed<'a>(magnitude: Term<'a>, is_negative: Term<'a>, format: Format) -> Term<'a> {
    magnitude | is_negative.resize(Type::I64) << (format.bits - 1)
}
