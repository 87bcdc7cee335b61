//! A shortcut from short names, which a text repeats all the time, to what the reader knows them by.

use super::Name;
use crate::text::lexer::{Lexer, Token};
use crate::{Symbol, Symbols};
use std::ops::Range;

/// For each length, the bits that a name has of the sixteen bytes where it starts.
const MASKS: [u128; 16] = {
    let (mut masks, mut length) = ([0; 16], 0);
    while length < 16 {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

/// Each name is padded with zeros, which no name has in it. A local's includes its `%`, and no other starts with one.
pub(super) struct Recent(Vec<([u64; 2], Name)>);

#[inline]
fn window(text: &str, start: usize) -> Option<u128> {
    Some(u128::from_le_bytes(*text.as_bytes().get(start..start + 16)?.first_chunk()?))
}

impl Recent {
    pub fn new(text: &str) -> Recent {
        Recent(vec![([0; 2], Name::Number(0)); (text.len() / 64).clamp(256, 4096).next_power_of_two()])
    }

    #[inline]
    fn entry(&mut self, bits: u128) -> ([u64; 2], &mut ([u64; 2], Name)) {
        let key = [bits as u64, (bits >> 64) as u64];
        let place = ((key[0] ^ key[1] << 3).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 52) as usize & (self.0.len() - 1);
        (key, &mut self.0[place])
    }

    /// A word, or a name without its sigil.
    #[inline]
    pub fn intern(&mut self, text: &str, name: Range<usize>, symbols: &mut Symbols) -> Symbol {
        let Some((window, mask)) = window(text, name.start).zip(MASKS.get(name.len())) else {
            return symbols.intern(&text[name]);
        };
        match self.entry(window & mask) {
            (key, &mut (known, Name::Text(symbol))) if known == key => symbol,
            (key, entry) => {
                let symbol = symbols.intern(&text[name]);
                *entry = (key, Name::Text(symbol));
                symbol
            }
        }
    }

    /// The local whose `%` is at `start`, and where it ends, unless it has quotes or is faulty.
    #[inline]
    pub fn local(&mut self, text: &str, start: usize, symbols: &mut Symbols) -> Option<(Name, usize)> {
        // Spaces, commas and round brackets come before `-` in ASCII, and of what a name can hold only `$` does.
        const ONES: u128 = u128::MAX / 0xff;
        let Some(window) = window(text, start) else { return read_local(text, start, symbols) };
        let stops = (window | 0xff).wrapping_sub(ONES * u128::from(b'-')) & !window & (ONES << 15);
        let length = stops.trailing_zeros() as usize / 8;
        let Some(mask) = MASKS.get(length).filter(|_| text.as_bytes()[start + length] != b'$') else {
            return read_local(text, start, symbols);
        };
        let (key, entry) = self.entry(window & mask);
        if entry.0 == key {
            return Some((entry.1, start + length));
        }
        read_local(text, start, symbols).inspect(|&(name, end)| {
            if end == start + length {
                *entry = (key, name);
            }
        })
    }
}

#[inline(never)]
fn read_local(text: &str, start: usize, symbols: &mut Symbols) -> Option<(Name, usize)> {
    let (Token::Local, Range { end, .. }) = Lexer::at(text, start).next() else { return None };
    let name = match &text[start + 1..end] {
        quoted if quoted.starts_with('"') => return None,
        digits if digits.starts_with(|first: char| first.is_ascii_digit()) => {
            Name::Number(digits.parse().ok().filter(|&number| number < u32::MAX)?)
        }
        word => Name::Text(symbols.intern(word)),
    };
    Some((name, end))
}
