//! PTX's fundamental types. A value is held in the low bits of a `u64`, with zeros above.

use super::float::{Format, Rounding};
use super::syntax::Literal;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Predicate,
    Bits,
    Unsigned,
    Signed,
    Float(Format),
    /// Two 16-bit floats.
    Packed(Format),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    pub kind: Kind,
    pub bits: u32,
}

/// The lowest `count` bits, for a count up to 64.
pub fn low_bits(count: u32) -> u64 {
    u64::MAX.checked_shr(64 - count).unwrap_or(0)
}

impl Type {
    pub const PRED: Type = Type { kind: Kind::Predicate, bits: 1 };
    pub const B32: Type = Type { kind: Kind::Bits, bits: 32 };
    pub const B64: Type = Type { kind: Kind::Bits, bits: 64 };
    pub const S32: Type = Type { kind: Kind::Signed, bits: 32 };
    pub const F32: Type = Type { kind: Kind::Float(Format::Single), bits: 32 };

    pub fn named(name: &str) -> Option<Type> {
        let (kind, bits) = match name {
            "pred" => (Kind::Predicate, 1),
            "b8" | "b16" | "b32" | "b64" => (Kind::Bits, name[1..].parse().ok()?),
            "u8" | "u16" | "u32" | "u64" => (Kind::Unsigned, name[1..].parse().ok()?),
            "s8" | "s16" | "s32" | "s64" => (Kind::Signed, name[1..].parse().ok()?),
            "f16" => (Kind::Float(Format::Half), 16),
            "bf16" => (Kind::Float(Format::Brain), 16),
            "f32" => (Kind::Float(Format::Single), 32),
            "f64" => (Kind::Float(Format::Double), 64),
            "f16x2" => (Kind::Packed(Format::Half), 32),
            "bf16x2" => (Kind::Packed(Format::Brain), 32),
            _ => return None,
        };
        Some(Type { kind, bits })
    }

    pub fn bytes(self) -> u64 {
        self.bits.div_ceil(8).into()
    }

    pub fn mask(self) -> u64 {
        low_bits(self.bits)
    }

    pub fn is_signed(self) -> bool {
        self.kind == Kind::Signed
    }

    pub fn is_integer(self) -> bool {
        matches!(self.kind, Kind::Signed | Kind::Unsigned)
    }

    pub fn is_packed(self) -> bool {
        matches!(self.kind, Kind::Packed(_))
    }

    pub fn format(self) -> Option<Format> {
        match self.kind {
            Kind::Float(format) | Kind::Packed(format) => Some(format),
            _ => None,
        }
    }

    /// The integer that the low bits stand for.
    #[inline]
    pub fn value(self, bits: u64) -> i128 {
        let unused = 64 - self.bits;
        if self.is_signed() { ((bits << unused) as i64 >> unused).into() } else { (bits << unused >> unused).into() }
    }

    /// The nearest integer that this type has.
    pub fn saturate(self, value: i128) -> u64 {
        let lowest = if self.is_signed() { -1 << (self.bits - 1) } else { 0 };
        value.clamp(lowest, lowest + i128::from(self.mask())) as u64
    }

    /// The bits of a literal, if it can have this type.
    pub fn encode(self, literal: Literal) -> Option<u64> {
        match (literal, self.kind, self.bits) {
            (Literal::Integer(value), Kind::Predicate, _) => Some((value != 0).into()),
            (Literal::Integer(value), Kind::Bits | Kind::Signed | Kind::Unsigned, _) => Some(value & self.mask()),
            (Literal::Single(bits), Kind::Bits | Kind::Float(_), 32) => Some(bits.into()),
            (Literal::Double(bits), Kind::Bits | Kind::Float(_), 64) => Some(bits),
            (Literal::Single(bits), Kind::Float(_), 64) => Some(f64::from(f32::from_bits(bits)).to_bits()),
            (Literal::Double(bits), Kind::Float(format), 32) => {
                Some(format.encode(f64::from_bits(bits), Rounding::Nearest))
            }
            _ => None,
        }
    }
}
