//! C's `printf` formats.

/// A greater width, or a number's greater precision, is cut to the first. After the second, fields stay as they were written.
const LONGEST_FIELD: usize = 4096;
const LONGEST_TEXT: usize = 1 << 20;

/// Each method gives `None` when there are no more.
pub trait Arguments {
    fn number(&mut self, size: u64) -> Option<u64>;
    fn string(&mut self, most: u64) -> Option<Vec<u8>>;
}

#[derive(Default)]
struct Field {
    flags: Vec<u8>,
    width: usize,
    precision: Option<usize>,
    /// OpenCL prints vectors.
    lanes: usize,
    bits: u32,
    letter: u8,
}

/// A field that cannot be done appears as it was written.
pub fn format(mut pattern: &[u8], arguments: &mut dyn Arguments) -> Vec<u8> {
    let mut text = Vec::new();
    while let Some(start) = pattern.iter().position(|&byte| byte == b'%').filter(|_| text.len() < LONGEST_TEXT) {
        text.extend(&pattern[..start]);
        let mut rest = &pattern[start + 1..];
        let done = Field::read(&mut rest, arguments).and_then(|field| {
            let lanes: Option<Vec<_>> = (0..field.lanes).map(|_| field.render(arguments)).collect();
            Some(lanes?.join(&b','))
        });
        text.extend(done.as_deref().unwrap_or(&pattern[start..pattern.len() - rest.len()]));
        pattern = rest;
    }
    text.extend(pattern);
    text
}

fn take_while<'a>(rest: &mut &'a [u8], holds: impl Fn(&u8) -> bool) -> &'a [u8] {
    let taken;
    (taken, *rest) = rest.split_at(rest.iter().take_while(|byte| holds(byte)).count());
    taken
}

fn eat(rest: &mut &[u8], byte: u8) -> bool {
    rest.first() == Some(&byte) && rest.split_off_first().is_some()
}

fn amount(rest: &mut &[u8], arguments: &mut dyn Arguments) -> Option<i64> {
    let add = |sum: i64, digit: &u8| (10 * sum + i64::from(digit - b'0')).min(i32::MAX.into());
    match eat(rest, b'*') {
        true => Some(i64::from(arguments.number(4)? as i32)),
        false => Some(take_while(rest, u8::is_ascii_digit).iter().fold(0, add)),
    }
}

impl Field {
    fn read(rest: &mut &[u8], arguments: &mut dyn Arguments) -> Option<Field> {
        let mut flags = take_while(rest, |byte| b"-+ #0'".contains(byte)).to_vec();
        let width = amount(rest, arguments)?;
        flags.extend((width < 0).then_some(b'-'));
        let precision: Option<usize> = if eat(rest, b'.') { amount(rest, arguments)?.try_into().ok() } else { None };
        let lanes = if eat(rest, b'v') { amount(rest, arguments)?.clamp(1, 16) as usize } else { 1 };
        let bits = match take_while(rest, |byte| b"hlLzjt".contains(byte)) {
            b"hh" => 8,
            b"h" => 16,
            b"" | b"hl" => 32,
            _ => 64,
        };
        let (letter, width) = (*rest.split_off_first()?, LONGEST_FIELD.min(width.unsigned_abs() as usize));
        let precision = precision.map(|it| if letter.eq_ignore_ascii_case(&b's') { it } else { it.min(LONGEST_FIELD) });
        Some(Field { flags, width, precision, lanes, bits, letter })
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        [(is_negative, "-"), (self.has(b'+'), "+"), (self.has(b' '), " ")]
            .into_iter()
            .find(|it| it.0)
            .map_or("", |it| it.1)
    }

    fn render(&self, arguments: &mut dyn Arguments) -> Option<Vec<u8>> {
        let (prefix, digits, takes_zeros) = match self.letter.to_ascii_lowercase() {
            b'%' => return Some(b"%".to_vec()),
            b'c' => return Some(self.pad(vec![arguments.number(4)? as u8])),
            b's' => {
                let most = self.precision.unwrap_or(usize::MAX);
                return Some(self.pad(arguments.string(most as u64)?.into_iter().take(most).collect()));
            }
            b'p' => match arguments.number(8)? {
                0 => return Some(self.pad(b"(nil)".to_vec())),
                address => ("0x".to_owned(), format!("{address:x}"), false),
            },
            b'd' | b'i' | b'u' | b'x' | b'o' => {
                let (prefix, digits) = self.integer(arguments.number(u64::from(self.bits.max(32) / 8))?);
                (prefix.to_owned(), digits, self.precision.is_none())
            }
            b'f' | b'e' | b'g' | b'a' => {
                let value = f64::from_bits(arguments.number(8)?);
                let radix = if value.is_finite() && self.letter.eq_ignore_ascii_case(&b'a') { "0x" } else { "" };
                (self.sign(value.is_sign_negative()).to_owned() + radix, self.float(value.abs()), value.is_finite())
            }
            _ => return None,
        };
        let zeros =
            self.width.saturating_sub(prefix.len()) * usize::from(takes_zeros && self.has(b'0') && !self.has(b'-'));
        let text = format!("{prefix}{digits:0>zeros$}");
        Some(self.pad(if self.letter.is_ascii_uppercase() { text.to_ascii_uppercase() } else { text }.into_bytes()))
    }

    fn pad(&self, text: Vec<u8>) -> Vec<u8> {
        let spaces = vec![b' '; self.width.saturating_sub(text.len())];
        if self.has(b'-') { [text, spaces].concat() } else { [spaces, text].concat() }
    }

    fn integer(&self, bits: u64) -> (&'static str, String) {
        let spare = 64 - self.bits;
        let (unsigned, signed) = (bits << spare >> spare, (bits << spare) as i64 >> spare);
        let (prefix, digits) = match self.letter {
            b'd' | b'i' => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
            b'x' | b'X' => (if self.has(b'#') && unsigned != 0 { "0x" } else { "" }, format!("{unsigned:x}")),
            b'o' => ("", format!("{unsigned:o}")),
            _ => ("", unsigned.to_string()),
        };
        let digits = digits.trim_start_matches('0');
        let octal_zero = usize::from(self.letter == b'o' && self.has(b'#'));
        (prefix, format!("{digits:0>0$}", self.precision.unwrap_or(1).max(digits.len() + octal_zero)))
    }

    /// Of a value without its sign.
    fn float(&self, value: f64) -> String {
        let (precision, letter) = (self.precision.unwrap_or(6), self.letter.to_ascii_lowercase());
        let scientific = |decimals: usize| {
            let text = format!("{value:.decimals$e}");
            text.split_once('e')
                .map_or((String::new(), 0), |(digits, power)| (digits.to_owned(), power.parse().unwrap_or(0)))
        };
        let with_power = |(digits, power): (String, i64)| (digits, format!("e{power:+03}"));
        let (mut digits, suffix) = match letter {
            _ if !value.is_finite() => return if value.is_nan() { "nan" } else { "inf" }.to_owned(),
            b'f' => (format!("{value:.precision$}"), String::new()),
            b'e' => with_power(scientific(precision)),
            b'a' => self.hexadecimal(value),
            _ => match (precision.max(1) - 1, scientific(precision.max(1) - 1)) {
                (decimals, (_, power)) if (-4..=decimals as i64).contains(&power) => {
                    (format!("{value:.0$}", (decimals as i64 - power) as usize), String::new())
                }
                (_, parts) => with_power(parts),
            },
        };
        let is_trimmed = letter == b'g' && !self.has(b'#') || letter == b'a' && self.precision.is_none();
        if is_trimmed && digits.contains('.') {
            digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
        }
        let point = if self.has(b'#') && !digits.contains('.') { "." } else { "" };
        digits + point + &suffix
    }

    fn hexadecimal(&self, value: f64) -> (String, String) {
        let (exponent, fraction) = ((value.to_bits() >> 52) as i64, value.to_bits() & ((1 << 52) - 1));
        let (wanted, whole) = (self.precision.unwrap_or(13), fraction | u64::from(exponent != 0) << 52);
        let kept = wanted.min(13);
        let rounded = (whole as f64 / (1u64 << (4 * (13 - kept))) as f64).round_ties_even() as u64;
        let digits = format!("{rounded:0>0$x}", kept + 1);
        let (first, rest) = digits.split_at(1);
        let power = if value == 0.0 { 0 } else { exponent.max(1) - 1023 };
        (if wanted == 0 { digits.clone() } else { format!("{first}.{rest:0<wanted$}") }, format!("p{power:+}"))
    }
}
