//! Reading numbers from text, and division with a remainder.

use crate::FindingKind;
use crate::host::calls::{Routine, Served, value};
use crate::host::machine::{Halting, Machine};
use warpglass_ir::text::hexadecimal_float;

/// No more of a string is looked at.
const LONGEST: u64 = 1024;

/// Reads a number with `parse`, which says how many bytes it took, and stores where it ends unless `end` is null.
fn read(machine: &mut Machine, [start, end]: [u64; 2], parse: impl FnOnce(&[u8]) -> Option<(u64, usize)>) -> Served {
    let text = machine.string(start, LONGEST)?;
    let spaces = text.iter().take_while(|byte| matches!(byte, b' ' | 9..=13)).count();
    let (bits, taken) = parse(&text[spaces..]).map_or((0, 0), |(bits, taken)| (bits, spaces + taken));
    let stored: Halting<()> = if end == 0 { Ok(()) } else { machine.store(end, 8, start + taken as u64) };
    stored.and(value(bits))
}

fn unsigned(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"-").or(text.strip_prefix(b"+")).unwrap_or(text)
}

fn integer(text: &[u8], base: i32, is_signed: bool) -> Option<(u64, usize)> {
    let rest = unsigned(text);
    let (base, rest) = match (base, rest) {
        (0 | 16, [b'0', b'x' | b'X', digit, ..]) if digit.is_ascii_hexdigit() => (16, &rest[2..]),
        (0, [b'0', ..]) => (8, rest),
        (0, _) => (10, rest),
        (2..=36, _) => (base as u32, rest),
        _ => return None,
    };
    let digits = rest.iter().map_while(|&byte| char::from(byte).to_digit(base));
    let magnitude =
        digits.clone().fold(0, |sum: i128, digit| (sum * i128::from(base) + i128::from(digit)).min(1 << 64));
    let exact = if text.starts_with(b"-") { -magnitude } else { magnitude };
    let bits = match is_signed {
        true => exact.clamp(i64::MIN.into(), i64::MAX.into()) as u64,
        false => u64::try_from(magnitude).map_or(u64::MAX, |_| exact as u64),
    };
    Some(digits.count()).filter(|&count| count > 0).map(|count| (bits, text.len() - rest.len() + count))
}

/// The longest start of the text that is a number, an infinity or a NaN, as a float of 32 or 64 bits.
fn float(text: &[u8], bits: u32) -> Option<(u64, usize)> {
    let (value, length) = hexadecimal(text, bits).or_else(|| decimal(text, bits))?;
    Some((if bits == 32 { (value as f32).to_bits().into() } else { value.to_bits() }, length))
}

fn hexadecimal(text: &[u8], bits: u32) -> Option<(f64, usize)> {
    let [b'0', b'x' | b'X', digits @ ..] = unsigned(text) else { return None };
    let (size, length) = hexadecimal_float(digits, bits)?;
    Some((if text.starts_with(b"-") { -size } else { size }, text.len() - digits.len() + length))
}

fn decimal(text: &[u8], bits: u32) -> Option<(f64, usize)> {
    let parse = |text: &str| if bits == 32 { text.parse::<f32>().map(f64::from) } else { text.parse() };
    let longest = text.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
    (1..=longest).rev().find_map(|length| Some((parse(str::from_utf8(&text[..length]).ok()?).ok()?, length)))
}

pub fn routine(name: &str) -> Option<Routine> {
    Some(match name.trim_start_matches("__isoc23_") {
        "atoi" | "atol" | "atoll" => |it, a| read(it, [a[0], 0], |text| integer(text, 10, true)),
        "strtol" | "strtoll" => |it, a| read(it, [a[0], a[1]], |text| integer(text, a.int(2), true)),
        "strtoul" | "strtoull" => |it, a| read(it, [a[0], a[1]], |text| integer(text, a.int(2), false)),
        "atof" => |it, a| read(it, [a[0], 0], |text| float(text, 64)),
        "strtod" => |it, a| read(it, [a[0], a[1]], |text| float(text, 64)),
        "strtof" => |it, a| read(it, [a[0], a[1]], |text| float(text, 32)),
        "div" => |it, a| match (a.int(0).checked_div(a.int(1)), a.int(0).checked_rem(a.int(1))) {
            (Some(quotient), Some(rest)) => value(u64::from(rest as u32) << 32 | u64::from(quotient as u32)),
            _ => Err(it.fault(FindingKind::DivisionByZero, "divides by zero")),
        },
        _ => return None,
    })
}
