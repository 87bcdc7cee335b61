//! C's hexadecimal floats, as literals and `strtod` have them.

/// The number that `text` starts with after its `0x`, rounded once to a float of 32 or 64 bits, and its length in bytes.
pub fn hexadecimal_float(text: &[u8], bits: u32) -> Option<(f64, usize)> {
    let digits = |from: usize| text.iter().skip(from).map_while(|&byte| char::from(byte).to_digit(16));
    let whole = digits(0).count();
    let point = usize::from(text.get(whole) == Some(&b'.'));
    let (mut significand, mut power, mut length) = (0u64, 4 * whole as i64, point);
    for digit in digits(0).chain(digits(whole + point)).map(u64::from) {
        match significand >> 58 {
            0 => (significand, power) = (significand << 4 | digit, power - 4),
            // Rounding asks of the digits beyond only whether any is set.
            _ => significand |= u64::from(digit != 0),
        }
        length += 1;
    }
    let (exponent, exponent_length) = exponent(&text[length..]).unwrap_or_default();
    (length > point).then(|| (rounded(significand, power + exponent, bits), length + exponent_length))
}

fn exponent(text: &[u8]) -> Option<(i64, usize)> {
    let (sign, rest) = match text {
        [b'p' | b'P', b'-', rest @ ..] => (-1, rest),
        [b'p' | b'P', b'+', rest @ ..] | [b'p' | b'P', rest @ ..] => (1, rest),
        _ => return None,
    };
    let digits = &rest[..rest.iter().take_while(|byte| byte.is_ascii_digit()).count()];
    let size = digits.iter().fold(0, |sum: i64, digit| (10 * sum + i64::from(digit - b'0')).min(1 << 40));
    (!digits.is_empty()).then(|| (sign * size, text.len() - rest.len() + digits.len()))
}

/// The float nearest to `significand` × 2^`power`, with ties to even. The significand is below 2^62.
fn rounded(significand: u64, power: i64, bits: u32) -> f64 {
    let (precision, least_power) = if bits == 32 { (24, -149) } else { (53, -1074) };
    let dropped = (i64::from(64 - significand.leading_zeros()) - precision).max(least_power - power).clamp(0, 63);
    let (kept, rest) = (significand >> dropped, significand & ((1 << dropped) - 1));
    let rounds_up = 2 * rest + (kept & 1) > 1 << dropped;
    let value = libm::ldexp((kept + u64::from(rounds_up)) as f64, (power + dropped).clamp(-2000, 2000) as i32);
    if bits == 32 { f64::from(value as f32) } else { value }
}
