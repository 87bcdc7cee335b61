//! Float literals. Whatever its type, a literal is written as a double, and must be exact in that type.

use crate::{FloatKind, arith::Scalar};

const DOUBLE_FRACTION_BITS: u32 = 52;

fn fraction_bits(kind: FloatKind) -> u32 {
    match kind {
        FloatKind::Half => 10,
        FloatKind::BFloat => 7,
        FloatKind::Float => 23,
        _ => DOUBLE_FRACTION_BITS,
    }
}

/// The double that stands for a narrower float. Unlike a conversion, this keeps a NaN's payload.
fn widen(kind: FloatKind, bits: u64) -> u64 {
    let value = Scalar::Float(kind).decode(bits);
    if !value.is_nan() {
        return value.to_bits();
    }
    let payload = bits & ((1 << fraction_bits(kind)) - 1);
    (bits >> (kind.bits() - 1)) << 63 | 0x7ff << 52 | payload << (DOUBLE_FRACTION_BITS - fraction_bits(kind))
}

fn narrow(kind: FloatKind, double: u64) -> u64 {
    let (ty, value) = (Scalar::Float(kind), f64::from_bits(double));
    if !value.is_nan() {
        return ty.encode(value);
    }
    let payload = (double & ((1 << DOUBLE_FRACTION_BITS) - 1)) >> (DOUBLE_FRACTION_BITS - fraction_bits(kind));
    (double >> 63) << (kind.bits() - 1) | ty.encode(f64::INFINITY) | payload
}

pub enum LiteralError {
    Malformed,
    Integer,
    /// Holds the nearest value of the type.
    Inexact(u64),
}

/// The bits of a literal, for a type of at most 64 bits.
pub fn parse(kind: FloatKind, text: &str) -> Result<u64, LiteralError> {
    let hex = |digits: &str| u64::from_str_radix(digits, 16).map_err(|_| LiteralError::Malformed);
    let own_prefix = match kind {
        FloatKind::Half => "0xH",
        FloatKind::BFloat => "0xR",
        _ => "f0x",
    };
    if let Some(digits) = text.strip_prefix(own_prefix).or(text.strip_prefix("f0x")) {
        return if digits.len() as u32 * 4 <= kind.bits() { hex(digits) } else { Err(LiteralError::Malformed) };
    }
    let double = match text.strip_prefix("0x") {
        Some(digits) => hex(digits)?,
        None if text.parse::<i128>().is_ok() => return Err(LiteralError::Integer),
        None if text.ends_with("nan") => {
            let payload = if text.ends_with("snan") { 1 << 50 } else { 1 << 51 };
            u64::from(text.starts_with('-')) << 63 | 0x7ff << 52 | payload
        }
        None if text.contains('.') || text.ends_with("inf") => {
            text.parse::<f64>().map_err(|_| LiteralError::Malformed)?.to_bits()
        }
        None => return Err(LiteralError::Malformed),
    };
    let bits = narrow(kind, double);
    if widen(kind, bits) == double { Ok(bits) } else { Err(LiteralError::Inexact(bits)) }
}

/// Decimal where six digits are exact, as LLVM prints it, and otherwise hexadecimal.
pub fn print(kind: FloatKind, bits: u64) -> String {
    let value = f64::from_bits(widen(kind, bits));
    let decimal = format!("{value:.6e}");
    match (kind, decimal.split_once('e')) {
        (FloatKind::Half, _) => format!("0xH{bits:04X}"),
        (FloatKind::BFloat, _) => format!("0xR{bits:04X}"),
        (_, Some((digits, exponent))) if decimal.parse() == Ok(value) => {
            format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap_or(0))
        }
        _ => format!("0x{:016X}", widen(kind, bits)),
    }
}

/// A literal of over 64 bits, as LLVM 22 spells it.
pub fn wide(kind: FloatKind, text: &str) -> Option<String> {
    let prefix = match kind {
        FloatKind::X86Fp80 => "0xK",
        FloatKind::Fp128 => "0xL",
        _ => "0xM",
    };
    let digits = text.strip_prefix(prefix).or(text.strip_prefix("f0x"))?;
    let width = kind.bits() as usize / 4;
    if digits.is_empty() || digits.len() > width || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    if text.starts_with(prefix) {
        return Some(text.to_owned());
    }
    // Of 128 bits, the older spelling has the lower half first.
    let digits = format!("{digits:0>width$}");
    let (high, low) = digits.split_at(if width == 32 { 16 } else { 0 });
    Some(format!("{prefix}{low}{high}"))
}
