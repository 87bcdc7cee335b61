//! Output text that remembers where each line came from.

use crate::Span;
use std::fmt::{self, Write};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub text: String,
    /// For each line of `text`, the input that it was made from.
    pub origins: Vec<Span>,
}

impl Listing {
    /// With room for about so many lines of assembly, since growing a large text holds it twice for a while.
    pub fn for_lines(lines: usize) -> Listing {
        Listing { text: String::with_capacity(32 * lines), origins: Vec::with_capacity(lines) }
    }

    /// Adds to the line that is being written.
    #[inline]
    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Most of an assembly text is register numbers, and `write!` is slow for them.
    pub fn push_number(&mut self, number: u64) {
        let digit = |value: u64| char::from(b'0' + (value % 10) as u8);
        if number >= 1000 {
            self.push_number(number / 1000);
        }
        if number >= 100 {
            self.text.push(digit(number / 100));
        }
        if number >= 10 {
            self.text.push(digit(number / 10));
        }
        self.text.push(digit(number));
    }

    /// Makes `write!` work without a `Result`: a `String` takes anything.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        let _ = self.text.write_fmt(arguments);
    }

    pub fn end_line(&mut self, origin: Span) {
        self.text.push('\n');
        self.origins.push(origin);
    }

    pub fn line(&mut self, origin: Span, text: impl fmt::Display) {
        write!(self, "{text}");
        self.end_line(origin);
    }

    pub fn blank_line(&mut self) {
        self.end_line(Span::NONE);
    }

    pub fn followed_by(mut self, other: Listing) -> Listing {
        self.append(&other);
        self
    }

    pub fn append(&mut self, other: &Listing) {
        self.text.push_str(&other.text);
        self.origins.extend_from_slice(&other.origins);
    }
}
