//! Splits PTX into tokens.

use super::invalid;
use warpglass_ir::{Result, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// A name or an opcode, with all of its dots: `ld.global.u32`, `%tid.x`.
    Word,
    /// A dot and one word: `.reg`.
    Directive,
    Number,
    /// Punctuation, or a string.
    Other,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub span: Span,
    pub starts_line: bool,
}

/// The last token is an [`Class::End`].
pub fn tokens(text: &str) -> Result<Vec<Token<'_>>> {
    let (mut tokens, mut at, mut starts_line) = (Vec::new(), 0, true);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let unclosed = || invalid(Span::new(at..at + 1), "this is never closed");
        let (class, length) = match first {
            _ if first.is_whitespace() || first == '\u{feff}' => (None, first.len_utf8()),
            '/' if rest.starts_with("//") => (None, rest.find(['\n', '\r']).unwrap_or(rest.len())),
            '/' if rest.starts_with("/*") => (None, rest[2..].find("*/").ok_or_else(unclosed)? + 4),
            '"' => (Some(Class::Other), rest[1..].find('"').ok_or_else(unclosed)? + 2),
            '.' => (Some(Class::Directive), word_length(rest.as_bytes(), false)),
            '0'..='9' => (Some(Class::Number), number_length(rest.as_bytes())),
            'a'..='z' | 'A'..='Z' | '_' | '$' | '%' => (Some(Class::Word), word_length(rest.as_bytes(), true)),
            _ => (Some(Class::Other), first.len_utf8()),
        };
        let (text, span) = (&rest[..length], Span::new(at..at + length));
        match class {
            Some(class) => tokens.push(Token { class, text, span, starts_line: std::mem::take(&mut starts_line) }),
            None => starts_line |= text.contains(['\n', '\r']),
        }
        at += length;
    }
    let span = tokens.last().map_or(Span::NONE, |token| token.span);
    tokens.push(Token { class: Class::End, text: "", span, starts_line: true });
    Ok(tokens)
}

fn word_length(bytes: &[u8], with_dots: bool) -> usize {
    let mut length = 1;
    loop {
        length += match bytes[length..] {
            [b':', b':', ..] => 2,
            [b'.', ..] if with_dots => 1,
            [byte, ..] if byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$' => 1,
            _ => return length,
        };
    }
}

fn number_length(bytes: &[u8]) -> usize {
    let length = word_length(bytes, true);
    let ends_in_exponent = matches!(bytes[length - 1], b'e' | b'E')
        && bytes[..length - 1].iter().all(|&byte| byte.is_ascii_digit() || byte == b'.');
    match bytes.get(length) {
        Some(b'+' | b'-') if ends_in_exponent => length + word_length(&bytes[length..], false),
        _ => length,
    }
}
