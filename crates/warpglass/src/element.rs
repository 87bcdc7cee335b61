//! The numbers that launches and results are made of.

use serde::{Deserialize, Serialize};
use std::fmt;
use warpglass_ir::FloatKind;
use warpglass_ir::arith::{self, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum ElementType {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Element {
    Integer(i128),
    /// The shortest decimal that gives back the element's bits; for `f16`, its exact value.
    Float(f64),
}

impl ElementType {
    pub(crate) fn scalar(self) -> Scalar {
        match self {
            ElementType::F16 => Scalar::Float(FloatKind::Half),
            ElementType::F32 => Scalar::Float(FloatKind::Float),
            ElementType::F64 => Scalar::Float(FloatKind::Double),
            integer => Scalar::Int(8 << (integer as u32 / 2)),
        }
    }

    /// In bytes.
    pub fn size(self) -> usize {
        self.scalar().bits() as usize / 8
    }

    pub(crate) fn is_float(self) -> bool {
        matches!(self.scalar(), Scalar::Float(_))
    }

    /// Of the element that the bytes start with.
    pub(crate) fn approximate(self, bytes: &[u8]) -> f64 {
        let bits = bytes[..self.size()].iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        match self {
            _ if self.is_float() => self.scalar().decode(bits),
            ElementType::U8 | ElementType::U16 | ElementType::U32 | ElementType::U64 => bits as f64,
            _ => arith::sign_extend(bits, self.scalar().bits()) as f64,
        }
    }

    pub(crate) fn decode(self, bytes: &[u8]) -> Element {
        let (bits, scalar) = (bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)), self.scalar());
        match self {
            ElementType::F32 => Element::Float(f32::from_bits(bits as u32).to_string().parse().unwrap_or(f64::NAN)),
            _ if self.is_float() => Element::Float(scalar.decode(bits)),
            ElementType::I8 | ElementType::I16 | ElementType::I32 | ElementType::I64 => {
                Element::Integer(arith::sign_extend(bits, scalar.bits()).into())
            }
            _ => Element::Integer(bits.into()),
        }
    }

    /// A float is rounded to the type. An integer has to be a value of it.
    pub(crate) fn encode(self, element: Element) -> Option<u64> {
        let integer = match (element, self.is_float()) {
            (Element::Float(value), true) => return Some(self.scalar().encode(value)),
            (Element::Integer(value), true) => return Some(self.scalar().encode(value as f64)),
            // Beyond this a double may not be the integer that was written.
            (Element::Float(value), false) => {
                Some(value as i128).filter(|_| value.fract() == 0.0 && value.abs() < 2f64.powi(53))?
            }
            (Element::Integer(value), false) => value,
        };
        let bytes = integer.to_le_bytes();
        (self.decode(&bytes[..self.size()]) == Element::Integer(integer)).then_some(integer as u64)
    }
}

/// As in JSON, but without the quotes around `nan`, `inf` and `-inf`.
impl fmt::Display for Element {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Element::Integer(value) => write!(formatter, "{value}"),
            Element::Float(value) if value.is_nan() => formatter.write_str("nan"),
            Element::Float(value) => write!(formatter, "{value:?}"),
        }
    }
}

impl std::str::FromStr for Element {
    type Err = std::num::ParseFloatError;

    fn from_str(text: &str) -> Result<Element, Self::Err> {
        let integer = text.parse().ok().filter(|&value| value != 0 || !text.starts_with('-'));
        integer.map_or_else(|| text.parse().map(Element::Float), |value| Ok(Element::Integer(value)))
    }
}

impl Serialize for Element {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Element::Integer(value) => serializer.serialize_i128(value),
            Element::Float(value) if value.is_finite() => serializer.serialize_f64(value),
            Element::Float(_) => serializer.collect_str(self),
        }
    }
}
