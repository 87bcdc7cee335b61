//! IEEE 754 arithmetic in every format and rounding direction.
//!
//! An `f64` holds any operand exactly. A result is worked out in wide integers and rounded once; where bits are lost on
//! the way, the lowest bit is set, far below the place of rounding.

use super::types::low_bits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Half,
    Brain,
    Single,
    Double,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Nearest,
    Zero,
    Down,
    Up,
}

pub const ROUNDINGS: [(&str, Rounding); 4] =
    [("rn", Rounding::Nearest), ("rz", Rounding::Zero), ("rm", Rounding::Down), ("rp", Rounding::Up)];

/// `significand` times two to the `exponent`.
#[derive(Clone, Copy)]
struct Exact {
    is_negative: bool,
    significand: u128,
    exponent: i32,
}

impl Exact {
    /// `value` is finite.
    fn of(value: f64) -> Exact {
        let (field, fraction) = ((value.to_bits() >> 52 & 0x7ff) as i32, value.to_bits() & low_bits(52));
        let significand = (fraction | u64::from(field != 0) << 52).into();
        Exact { is_negative: value.is_sign_negative(), significand, exponent: field.max(1) - 1075 }
    }

    /// The same number with its highest bit at `position`, which is no lower than it is now.
    fn with_top_at(self, position: u32) -> Exact {
        let shift = position - self.significand.ilog2();
        Exact { significand: self.significand << shift, exponent: self.exponent - shift as i32, ..self }
    }

    /// Neither is zero.
    fn plus(self, other: Exact) -> Exact {
        let mut terms = [self, other].map(|term| term.with_top_at(125));
        terms.sort_by_key(|term| (term.exponent, term.significand));
        let [small, large] = terms;
        let distance = (large.exponent - small.exponent).min(127);
        let shifted = small.significand >> distance;
        let aligned = shifted | u128::from(shifted << distance != small.significand);
        let is_sum = small.is_negative == large.is_negative;
        Exact { significand: if is_sum { large.significand + aligned } else { large.significand - aligned }, ..large }
    }
}

fn is_ordinary(value: f64) -> bool {
    value.is_finite() && value != 0.0
}

impl Format {
    /// The widths of the exponent and of the fraction.
    fn fields(self) -> (u32, u32) {
        match self {
            Format::Half => (5, 10),
            Format::Brain => (8, 7),
            Format::Single => (8, 23),
            Format::Double => (11, 52),
        }
    }

    pub fn sign(self) -> u64 {
        1 << (self.fields().0 + self.fields().1)
    }

    pub fn nan(self) -> u64 {
        self.sign() - 1
    }

    fn infinity(self) -> u64 {
        low_bits(self.fields().0) << self.fields().1
    }

    pub fn one(self) -> u64 {
        low_bits(self.fields().0 - 1) << self.fields().1
    }

    /// A subnormal number becomes a zero of its sign.
    pub fn flush(self, bits: u64) -> u64 {
        if bits & self.infinity() == 0 { bits & self.sign() } else { bits }
    }

    /// Clamps to the range from +0 to 1. NaN gives +0.
    pub fn saturate(self, bits: u64) -> u64 {
        if self.decode(bits) > 0.0 { bits.min(self.one()) } else { 0 }
    }

    #[inline]
    pub fn decode(self, bits: u64) -> f64 {
        match self {
            Format::Double => f64::from_bits(bits),
            Format::Single => f32::from_bits(bits as u32).into(),
            Format::Brain => f32::from_bits((bits as u32) << 16).into(),
            Format::Half => {
                let magnitude = match (bits >> 10 & 31, bits & 1023) {
                    (31, 0) => f64::INFINITY,
                    (31, _) => f64::NAN,
                    (0, fraction) => fraction as f64 / f64::from(1 << 24),
                    (field, fraction) => ((fraction | 1024) << field) as f64 / f64::from(1 << 25),
                };
                if bits & self.sign() == 0 { magnitude } else { -magnitude }
            }
        }
    }

    #[inline]
    pub fn encode(self, value: f64, rounding: Rounding) -> u64 {
        match self {
            _ if value.is_nan() => self.nan(),
            Format::Double => value.to_bits(),
            Format::Single if rounding == Rounding::Nearest => (value as f32).to_bits().into(),
            _ if value.is_infinite() => self.infinity() | if value < 0.0 { self.sign() } else { 0 },
            _ => self.round(Exact::of(value), rounding),
        }
    }

    pub fn encode_integer(self, value: i128, rounding: Rounding) -> u64 {
        self.round(Exact { is_negative: value < 0, significand: value.unsigned_abs(), exponent: 0 }, rounding)
    }

    fn round(self, exact: Exact, rounding: Rounding) -> u64 {
        let sign = if exact.is_negative { self.sign() } else { 0 };
        if exact.significand == 0 {
            return sign;
        }
        let (Exact { significand, exponent, .. }, (exponent_bits, fraction_bits)) =
            (exact.with_top_at(126), self.fields());
        // The exponents of the last place: of the subnormal numbers, and of the result.
        let least = 2 - (1 << (exponent_bits - 1)) - fraction_bits as i32;
        let last = least.max(exponent + 126 - fraction_bits as i32);
        let (kept, lost) = match last - exponent {
            dropped @ ..128 => (significand >> dropped, significand << (128 - dropped)),
            _ => (0, 1),
        };
        let is_outwards = rounding == if exact.is_negative { Rounding::Down } else { Rounding::Up };
        let goes_up = match rounding {
            Rounding::Nearest => lost > 1 << 127 || (lost == 1 << 127 && kept & 1 == 1),
            _ => is_outwards && lost != 0,
        };
        // The leading bit of a normal number adds one to the exponent's field.
        let magnitude = (((last - least) as u128) << fraction_bits) + kept + u128::from(goes_up);
        let largest = self.infinity() - u64::from(!is_outwards && rounding != Rounding::Nearest);
        sign | magnitude.min(largest.into()) as u64
    }

    /// Whether an operation on two operands may be done in `f64` and rounded again. For the narrower formats it may,
    /// since `f64` has more than twice their precision (Figueroa, "When is double rounding innocuous?", 1995).
    fn host_can_round(rounding: Rounding) -> bool {
        rounding == Rounding::Nearest
    }

    #[inline]
    pub fn add(self, a: f64, b: f64, rounding: Rounding) -> u64 {
        if Self::host_can_round(rounding) { self.encode(a + b, rounding) } else { self.fma(a, 1.0, b, rounding) }
    }

    #[inline]
    pub fn mul(self, a: f64, b: f64, rounding: Rounding) -> u64 {
        if Self::host_can_round(rounding) || !is_ordinary(a) || !is_ordinary(b) {
            return self.encode(a * b, rounding);
        }
        self.fma(a, b, 0.0, rounding)
    }

    #[inline]
    pub fn fma(self, a: f64, b: f64, c: f64, rounding: Rounding) -> u64 {
        match (self, rounding) {
            (Format::Single, Rounding::Nearest) => self.encode((a as f32).mul_add(b as f32, c as f32).into(), rounding),
            (Format::Double, Rounding::Nearest) => self.encode(a.mul_add(b, c), rounding),
            _ => self.exact_fma(a, b, c, rounding),
        }
    }

    fn exact_fma(self, a: f64, b: f64, c: f64, rounding: Rounding) -> u64 {
        if !is_ordinary(a) || !is_ordinary(b) || !c.is_finite() {
            // Zeros of unlike sign add up to -0 when rounding down.
            let sum = if rounding == Rounding::Down { -(-a).mul_add(b, -c) } else { a.mul_add(b, c) };
            return self.encode(sum, rounding);
        }
        let (a, b) = (Exact::of(a), Exact::of(b));
        let product = Exact {
            is_negative: a.is_negative != b.is_negative,
            significand: a.significand * b.significand,
            exponent: a.exponent + b.exponent,
        };
        let mut sum = if c == 0.0 { product } else { product.plus(Exact::of(c)) };
        if sum.significand == 0 {
            sum.is_negative = rounding == Rounding::Down;
        }
        self.round(sum, rounding)
    }

    pub fn div(self, a: f64, b: f64, rounding: Rounding) -> u64 {
        if Self::host_can_round(rounding) || !is_ordinary(a) || !is_ordinary(b) {
            return self.encode(a / b, rounding);
        }
        let (a, b) = (Exact::of(a).with_top_at(126), Exact::of(b).with_top_at(52));
        let significand = (a.significand / b.significand) | u128::from(a.significand % b.significand != 0);
        let is_negative = a.is_negative != b.is_negative;
        self.round(Exact { is_negative, significand, exponent: a.exponent - b.exponent }, rounding)
    }

    pub fn sqrt(self, a: f64, rounding: Rounding) -> u64 {
        if Self::host_can_round(rounding) || !is_ordinary(a) || a < 0.0 {
            return self.encode(a.sqrt(), rounding);
        }
        let a = Exact::of(a).with_top_at(124);
        let square = a.significand << (a.exponent & 1);
        let root = square.isqrt();
        let significand = root | u128::from(root * root != square);
        self.round(Exact { is_negative: false, significand, exponent: a.exponent >> 1 }, rounding)
    }
}
