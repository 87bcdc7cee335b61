//! A shortcut to the symbols of short names, which a text repeats all the time.

use crate::{Symbol, Symbols};
use std::ops::Range;

const PLACE_BITS: u32 = 9;

/// Each name is padded with zeros, which no name has in it.
pub(super) struct Recent(Vec<Option<(u128, Symbol)>>);

impl Default for Recent {
    fn default() -> Self {
        Recent(vec![None; 1 << PLACE_BITS])
    }
}

impl Recent {
    #[inline]
    pub fn intern(&mut self, text: &str, name: Range<usize>, symbols: &mut Symbols) -> Symbol {
        let Some(&window) = text.as_bytes()[name.start..].first_chunk::<16>().filter(|_| name.len() < 16) else {
            return symbols.intern(&text[name]);
        };
        let key = u128::from_le_bytes(window) & ((1 << (8 * name.len())) - 1);
        let hash = (key as u64 ^ (key >> 61) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        match &mut self.0[(hash >> (64 - PLACE_BITS)) as usize] {
            &mut Some((known, symbol)) if known == key => symbol,
            entry => entry.insert((key, symbols.intern(&text[name]))).1,
        }
    }
}
