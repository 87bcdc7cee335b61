//! The fields of a float.

use warpglass_ir::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Format {
    pub bits: u32,
    /// The bits of the fraction, without the implied one.
    pub fraction: u32,
}

impl Format {
    pub const HALF: Format = Format { bits: 16, fraction: 10 };
    pub const BFLOAT: Format = Format { bits: 16, fraction: 7 };
    pub const FLOAT: Format = Format { bits: 32, fraction: 23 };
    pub const DOUBLE: Format = Format { bits: 64, fraction: 52 };

    pub fn of(types: &Types, ty: Type) -> Option<Format> {
        Some(match types.float_kind(ty)? {
            FloatKind::Half => Format::HALF,
            FloatKind::BFloat => Format::BFLOAT,
            FloatKind::Float => Format::FLOAT,
            FloatKind::Double => Format::DOUBLE,
            _ => return None,
        })
    }

    pub fn integer(self) -> Type {
        match self.bits {
            16 => Type::I16,
            32 => Type::I32,
            _ => Type::I64,
        }
    }

    pub fn bias(self) -> i32 {
        (1 << (self.bits - self.fraction - 2)) - 1
    }

    pub fn sign(self) -> u64 {
        1 << (self.bits - 1)
    }

    pub fn magnitude(self) -> u64 {
        self.sign() - 1
    }

    /// The implied bit, which is also the smallest normal number.
    pub fn unit(self) -> u64 {
        1 << self.fraction
    }

    pub fn infinity(self) -> u64 {
        self.sign() - self.unit()
    }

    pub fn nan(self) -> u64 {
        self.infinity() | self.unit() >> 1
    }

    pub fn one(self) -> u64 {
        self.bias() as u64 * self.unit()
    }
}
