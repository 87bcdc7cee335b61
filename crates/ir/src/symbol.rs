//! Interned names and strings.
//!
//! LLVM's strings are bytes. We keep each in one canonical spelling, with `\XX` for quotes, backslashes, control
//! characters and bytes that are not UTF-8, so a symbol is always one harmless line of text.

use crate::EntityRef;
use rustc_hash::FxBuildHasher;
use std::{fmt::Write, num::NonZeroU32, ops::Index};
use string_interner::{StringInterner, backend::StringBackend};

/// It counts from one, so that the optional names in an instruction take no more room than a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(NonZeroU32);

impl EntityRef for Symbol {
    #[inline]
    fn new(index: usize) -> Self {
        Symbol(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl string_interner::Symbol for Symbol {
    #[inline]
    fn try_from_usize(index: usize) -> Option<Self> {
        Some(Symbol::new(index))
    }

    #[inline]
    fn to_usize(self) -> usize {
        self.index()
    }
}

/// All their text is in one string, which is quick to copy.
#[derive(Clone)]
pub struct Symbols(StringInterner<StringBackend<Symbol>, FxBuildHasher>);

impl Default for Symbols {
    fn default() -> Self {
        Symbols(StringInterner::new())
    }
}

impl Symbols {
    /// `text` must be in canonical spelling already.
    pub fn intern(&mut self, text: &str) -> Symbol {
        self.0.get_or_intern(text)
    }

    pub fn intern_bytes(&mut self, bytes: &[u8]) -> Symbol {
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            for character in chunk.valid().chars() {
                if character.is_control() || matches!(character, '"' | '\\' | '\u{2028}' | '\u{2029}') {
                    escape(character.encode_utf8(&mut [0; 4]).as_bytes(), &mut text);
                } else {
                    text.push(character);
                }
            }
            escape(chunk.invalid(), &mut text);
        }
        self.intern(&text)
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.0.get(text)
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }
}

pub(crate) fn escape(bytes: &[u8], text: &mut String) {
    for byte in bytes {
        let _ = write!(text, "\\{byte:02X}");
    }
}

impl Index<Symbol> for Symbols {
    type Output = str;

    #[inline]
    fn index(&self, symbol: Symbol) -> &str {
        self.0.resolve(symbol).expect("the symbol is one of these")
    }
}
