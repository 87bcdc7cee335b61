//! The values and types of numbers, characters and strings.

use crate::types::{Int, Kind};
use warpglass_ir::text::hexadecimal_float;

pub enum Number {
    Integer(u64, Int),
    /// And the width of its type.
    Float(f64, u32),
}

impl Number {
    pub fn kind(&self) -> Kind {
        match *self {
            Number::Integer(_, int) => Kind::Int(int),
            Number::Float(_, bits) => Kind::Float(bits),
        }
    }
}

pub fn number(text: &str) -> Option<Number> {
    let text = text.replace('\'', "").to_ascii_lowercase();
    let hexadecimal = text.strip_prefix("0x");
    if text.contains(if hexadecimal.is_some() { ['p', '.'] } else { ['e', '.'] }) {
        let (digits, bits) =
            text.strip_suffix('f').map_or((text.strip_suffix('l').unwrap_or(&text), 64), |it| (it, 32));
        let value = match digits.strip_prefix("0x") {
            Some(digits) => {
                hexadecimal_float(digits.as_bytes(), bits).filter(|it| it.1 == digits.len() && digits.contains('p'))?.0
            }
            None if bits == 32 => digits.parse::<f32>().ok()?.into(),
            None => digits.parse().ok()?,
        };
        return Some(Number::Float(value, bits));
    }
    let digits = text.trim_end_matches(['u', 'l']);
    let (is_unsigned, longs) = match &text[digits.len()..] {
        suffix @ ("" | "l" | "ll") => (false, suffix.len()),
        suffix @ ("u" | "ul" | "lu" | "ull" | "llu") => (true, suffix.len() - 1),
        _ => return None,
    };
    let radix = [("0x", 16), ("0b", 2), ("0", 8)].into_iter().find(|it| digits.len() > 1 && digits.starts_with(it.0));
    let value = u64::from_str_radix(&digits[radix.map_or(0, |it| it.0.len())..], radix.map_or(10, |it| it.1)).ok()?;
    let is_allowed = |&(bits, is_signed): &(u32, bool)| {
        (longs == 0 || bits == 64)
            && if is_signed { !is_unsigned } else { is_unsigned || radix.is_some() || bits == 64 }
    };
    let fits = |&(bits, is_signed): &(u32, bool)| u128::from(value) >> (bits - u32::from(is_signed)) == 0;
    let (bits, is_signed) =
        [(32, true), (32, false), (64, true), (64, false)].into_iter().filter(is_allowed).find(fits)?;
    Some(Number::Integer(value, Int { bits, is_signed, is_twin: longs == 2, enumeration: None }))
}

/// The bytes between a literal's quotes.
pub fn unquote(text: &str) -> Option<Vec<u8>> {
    let (mut rest, mut bytes) = (&text[1..text.len() - 1], Vec::new());
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let (digits, radix, most) = escape.strip_prefix('x').map_or((escape, 8, 3), |digits| (digits, 16, usize::MAX));
        let count = digits.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
        if count > 0 {
            bytes.push(u8::from_str_radix(&digits[..count], radix).ok()?);
            rest = &digits[count..];
        } else if escape.starts_with(['u', 'U']) {
            let end = if escape.starts_with('u') { 5 } else { 9 };
            bytes.extend(char::from_u32(u32::from_str_radix(escape.get(1..end)?, 16).ok()?)?.to_string().bytes());
            rest = &escape[end..];
        } else if escape.starts_with(['\r', '\n']) {
            rest = escape.strip_prefix("\r\n").unwrap_or(&escape[1..]);
        } else {
            let position = "abefnrtv\\'\"?%".find(escape.chars().next()?)?;
            bytes.push(b"\x07\x08\x1b\x0c\n\r\t\x0b\\'\"?%"[position]);
            rest = &escape[1..];
        }
    }
    bytes.extend(rest.bytes());
    Some(bytes)
}

pub fn character(text: &str) -> Option<i8> {
    if let [byte] = unquote(text)?[..] { Some(byte as i8) } else { None }
}
