//! The types of operands.
//!
//! Operations work on *wide* values, so that one definition serves every width: an integer is extended to 64 bits by
//! its sign or by zeros, and a float becomes the bits of the equal `f64`. A sum, product, quotient or root of narrower
//! floats that is rounded first to `f64` and then to its own type is still correctly rounded.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub kind: Kind,
    pub bits: u32,
}

impl Type {
    pub const U32: Type = Type::new(Kind::Unsigned, 32);
    pub const I32: Type = Type::new(Kind::Signed, 32);
    pub const U64: Type = Type::new(Kind::Unsigned, 64);
    pub const F16: Type = Type::new(Kind::Float, 16);
    pub const F32: Type = Type::new(Kind::Float, 32);
    pub const F64: Type = Type::new(Kind::Float, 64);

    pub const fn new(kind: Kind, bits: u32) -> Type {
        Type { kind, bits }
    }

    /// The type that a part of a mnemonic, such as `u32`, names.
    pub fn named(name: &str) -> Option<Type> {
        let (letter, bits) = name.split_at_checked(1)?;
        match (letter, bits.parse().ok()?) {
            ("b" | "u", bits @ (8 | 16 | 24 | 32 | 64)) => Some(Type::new(Kind::Unsigned, bits)),
            ("i", bits @ (8 | 16 | 24 | 32 | 64)) => Some(Type::new(Kind::Signed, bits)),
            ("f", bits @ (16 | 32 | 64)) => Some(Type::new(Kind::Float, bits)),
            _ => None,
        }
    }

    /// How many registers a value takes.
    pub fn words(self) -> u16 {
        self.bits.div_ceil(32) as u16
    }

    #[inline]
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.bits)
    }

    #[inline]
    pub fn sign_bit(self) -> u64 {
        1 << (self.bits - 1)
    }

    #[inline]
    pub fn widen(self, raw: u64) -> u64 {
        match (self.kind, self.bits) {
            (Kind::Float, 16) => half_to_double(raw as u16).to_bits(),
            (Kind::Float, 32) => f64::from(f32::from_bits(raw as u32)).to_bits(),
            (Kind::Signed, bits) => ((raw << (64 - bits)) as i64 >> (64 - bits)) as u64,
            _ => raw & self.mask(),
        }
    }

    #[inline]
    pub fn narrow(self, wide: u64) -> u64 {
        match (self.kind, self.bits) {
            (Kind::Float, 16) => double_to_half(f64::from_bits(wide)).into(),
            (Kind::Float, 32) => (f64::from_bits(wide) as f32).to_bits().into(),
            _ => wide & self.mask(),
        }
    }

    /// The nearest value of a float type.
    pub fn round(self, value: f64) -> f64 {
        f64::from_bits(self.widen(self.narrow(value.to_bits())))
    }

    /// Whether an integer type holds a wide value.
    pub fn holds(self, wide: u64) -> bool {
        self.widen(wide) == wide
    }

    /// What the `clamp` modifier makes of a wide result: floats go to [0, 1], and integers to their type's range.
    pub fn clamp(self, wide: u64) -> u64 {
        let (float, largest) = (f64::from_bits(wide), (self.mask() >> 1) as i64);
        match self.kind {
            Kind::Float => (if float > 0.0 { float.min(1.0) } else { 0.0 }).to_bits(),
            Kind::Signed => (wide as i64).clamp(!largest, largest) as u64,
            Kind::Unsigned => ((wide as i64).max(0) as u64).min(self.mask()),
        }
    }

    pub fn fraction_bits(self) -> u32 {
        match self.bits {
            16 => 10,
            32 => 23,
            _ => 52,
        }
    }

    pub fn exponent_bias(self) -> i32 {
        (1 << (self.bits - self.fraction_bits() - 2)) - 1
    }
}

/// For exponents from -1022 to 1023.
pub fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// Makes zero of the bits of a subnormal `f32`.
#[inline]
pub fn flush(raw: u64) -> u64 {
    if raw & 0x7f80_0000 == 0 { raw & 0x8000_0000 } else { raw }
}

fn half_to_double(half: u16) -> f64 {
    let (exponent, fraction) = (i32::from(half >> 10 & 31), half & 0x3ff);
    let magnitude = match exponent {
        0 => f64::from(fraction) * power_of_two(-24),
        31 => f64::from_bits(f64::INFINITY.to_bits() | u64::from(fraction) << 42),
        _ => f64::from(fraction | 0x400) * power_of_two(exponent - 25),
    };
    if half >> 15 == 1 { -magnitude } else { magnitude }
}

fn double_to_half(value: f64) -> u16 {
    let exponent = ((value.to_bits() >> 52 & 0x7ff) as i32 - 1023).max(-14);
    let magnitude = if value.is_nan() {
        0x7e00 | (value.to_bits() >> 42) as u16 & 0x3ff
    } else if exponent > 15 {
        0x7c00
    } else {
        // The leading one, and a carry out of the rounding, add to the exponent.
        (((exponent + 14) as u16) << 10) + (value.abs() * power_of_two(10 - exponent)).round_ties_even() as u16
    };
    u16::from(value.is_sign_negative()) << 15 | magnitude
}
