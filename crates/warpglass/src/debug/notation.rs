//! Bits as text. Assembly keeps few types, so some readings are guesses, and those say so.

use crate::ElementType;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notation {
    #[default]
    ByType,
    Integer,
    Float,
    Hex,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    /// `?` if it is undefined.
    pub text: String,
    /// By the step.
    pub is_changed: bool,
}

/// How a row of values is read. Without a type they are written in hexadecimal.
pub(super) struct Reading {
    ty: Option<ElementType>,
    width: u32,
    pub name: String,
}

/// Such bits are a huge integer, but an everyday float.
fn look_like_floats(values: &[Option<u64>], width: u32) -> bool {
    let exponent =
        |bits: u64| if width == 32 { (bits >> 23 & 0xff) as i32 - 127 } else { (bits >> 52 & 0x7ff) as i32 - 1023 };
    let mut others = values.iter().flatten().filter(|&&bits| bits != 0).peekable();
    matches!(width, 32 | 64) && others.peek().is_some() && others.all(|&bits| exponent(bits).abs() < 30)
}

impl Reading {
    pub fn of_type(ty: ElementType) -> Reading {
        Reading { ty: Some(ty), width: 8 * ty.size() as u32, name: ty.to_string() }
    }

    pub fn new(notation: Notation, (width, is_float): (u32, Option<bool>), values: &[Option<u64>]) -> Reading {
        use ElementType::*;
        let is_guess = notation == Notation::ByType && is_float.is_none();
        let wants_float = match notation {
            Notation::ByType => is_float.unwrap_or_else(|| look_like_floats(values, width)),
            other => other == Notation::Float,
        };
        let ty = match (width, wants_float) {
            _ if notation == Notation::Hex => None,
            (16, true) => Some(F16),
            (32, true) => Some(F32),
            (64, true) => Some(F64),
            (8, _) => Some(I8),
            (16, _) => Some(I16),
            (32, _) => Some(I32),
            _ => Some(I64),
        };
        let letter = ty.map_or('b', |ty| if ty.is_float() { 'f' } else { 'i' });
        Reading { ty, width, name: format!("{letter}{width}{}", if is_guess { "?" } else { "" }) }
    }

    pub fn text(&self, bits: Option<u64>) -> String {
        match (bits, self.ty) {
            (None, _) => "?".to_owned(),
            (Some(bits), Some(ty)) => ty.decode(&bits.to_le_bytes()[..ty.size()]).to_string(),
            (Some(bits), None) => format!("{bits:00$x}", self.width.div_ceil(4) as usize),
        }
    }
}
