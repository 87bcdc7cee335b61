//! Reading everything in an assembly file but its instructions.

mod descriptor;
mod expression;
mod listing;
mod metadata;

pub use descriptor::{Descriptor, InitialValue};
pub use expression::{Addresses, Expression, Symbol, Symbols, integer};
pub use listing::{KernelBlock, Listing, Variable};
pub use metadata::{Hidden, Signature};

use warpglass_ir::{Diagnostic, Span};

/// A piece of the input that knows where it is.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    pub text: &'a str,
    start: usize,
}

impl<'a> Text<'a> {
    pub fn span(self) -> Span {
        Span::new(self.start..self.start + self.text.len())
    }

    pub fn error(self, message: impl Into<String>) -> Box<Diagnostic> {
        Diagnostic::error("syntax", self.span(), message)
    }

    pub fn expected(self, what: &str) -> Box<Diagnostic> {
        self.error(format!("expected {what}, found `{}`", self.text))
    }

    pub fn unsupported(self, what: &str) -> Box<Diagnostic> {
        Diagnostic::unsupported(self.span(), format_args!("{what} `{}`", self.text))
    }

    fn before(self, end: usize) -> Self {
        Text { text: &self.text[..end], start: self.start }
    }

    fn after(self, start: usize) -> Self {
        Text { text: &self.text[start..], start: self.start + start }
    }

    fn trim(self) -> Self {
        let rest = self.after(self.text.len() - self.text.trim_start().len());
        rest.before(rest.text.trim_end().len())
    }

    fn unquoted(self) -> Self {
        self.between("\"", "\"").or(self.between("'", "'")).unwrap_or(self)
    }

    pub fn between(self, prefix: &str, suffix: &str) -> Option<Self> {
        let inside = self.text.strip_prefix(prefix)?.strip_suffix(suffix)?;
        Some(self.after(prefix.len()).before(inside.len()))
    }

    pub fn split_once(self, separator: char) -> Option<(Self, Self)> {
        let at = self.text.find(separator)?;
        Some((self.before(at).trim(), self.after(at + separator.len_utf8()).trim()))
    }

    /// The first word, and the rest.
    pub fn first_word(self) -> (Self, Self) {
        let end = self.text.find(char::is_whitespace).unwrap_or(self.text.len());
        (self.before(end), self.after(end).trim())
    }

    /// The characters outside strings, with their positions.
    fn unquoted_characters(self) -> impl Iterator<Item = (usize, char)> + 'a {
        let (mut is_quoted, mut is_escaped) = (false, false);
        self.text.char_indices().filter(move |&(_, character)| {
            is_quoted ^= character == '"' && !is_escaped;
            is_escaped = is_quoted && !is_escaped && character == '\\';
            !is_quoted
        })
    }

    /// The pieces, none of them empty, between the separators that lie outside brackets and strings.
    pub fn split(self, is_separator: fn(char) -> bool) -> Vec<Self> {
        let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0i64);
        for (at, character) in self.unquoted_characters() {
            depth += i64::from("([".contains(character)) - i64::from(")]".contains(character));
            if depth == 0 && is_separator(character) {
                pieces.push(self.before(at).after(start).trim());
                start = at + character.len_utf8();
            }
        }
        pieces.push(self.after(start).trim());
        pieces.retain(|piece| !piece.text.is_empty());
        pieces
    }

    pub fn list(self) -> Vec<Self> {
        self.split(|character| character == ',')
    }
}
