//! Tokens. Keywords are plain words here: which of them are reserved depends on the place.
//!
//! Unlike LLVM, we take letters beyond ASCII in a name without quotes.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// `%name`, `%0` or `%"name"`
    Local,
    /// The same with `@`.
    Global,
    /// `$name` or `$"name"`
    Comdat,
    /// `!name`
    MetadataName,
    /// `!0`
    MetadataNumber,
    /// `#0`
    AttributeGroup,
    /// `^0`
    Summary,
    /// `#dbg_value`
    DebugRecord,
    /// A block's label, or a field's name, with its colon.
    Label,
    String,
    /// `c"…"`
    Bytes,
    Word,
    Number,
    Bang,
    Equals,
    Comma,
    Star,
    Bar,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    OpenAngle,
    CloseAngle,
    Invalid,
    End,
}

// The classes of a byte, as bits. A token is mostly a run of bytes from some of them.
const SPACE: u8 = 1;
const DIGIT: u8 = 1 << 1;
/// With `-`, `.` and `_`.
const LETTER: u8 = 1 << 2;
const DOLLAR: u8 = 1 << 3;
const PLUS: u8 = 1 << 4;
const BACKSLASH: u8 = 1 << 5;
const NAME: u8 = LETTER | DIGIT | DOLLAR;

static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b' ' | b'\t' | b'\r' | b'\n' | 0x0c => SPACE,
            b'0'..=b'9' => DIGIT,
            b'a'..=b'z' | b'A'..=b'Z' | b'-' | b'.' | b'_' => LETTER,
            b'$' => DOLLAR,
            b'+' => PLUS,
            b'\\' => BACKSLASH,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

fn is_foreign_letter(character: char) -> bool {
    matches!(character, '\u{c0}'..='\u{1fff}' | '\u{3040}'..='\u{d7ff}')
}

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn at(text: &'a str, offset: usize) -> Self {
        Lexer { text, at: offset }
    }

    /// Where the last token ends.
    #[inline]
    pub fn offset(&self) -> usize {
        self.at
    }

    /// The commonest tokens take a short way.
    #[inline(always)]
    pub fn next(&mut self) -> (Token, Range<usize>) {
        let start = self.run_of(SPACE, self.at);
        let (token, end) = match self.byte(start) {
            b',' => (Token::Comma, start + 1),
            b'=' => (Token::Equals, start + 1),
            b'(' => (Token::OpenParen, start + 1),
            b')' => (Token::CloseParen, start + 1),
            b'!' if self.is(DIGIT, start + 1) => (Token::MetadataNumber, self.run_of(DIGIT, start + 2)),
            b'%' if self.is(LETTER, start + 1) => (Token::Local, self.run_of(NAME, start + 2)),
            b'%' if self.is(DIGIT, start + 1) => (Token::Local, self.run_of(DIGIT, start + 2)),
            b'0'..=b'9' => (Token::Number, self.run_of(NAME | PLUS, start + 1)),
            b'a'..=b'z' if self.byte(start + 1) != b'0' => (Token::Word, self.run_of(NAME | PLUS, start + 1)),
            _ => return self.any_token(start),
        };
        if matches!(self.byte(end), b':' | b'"' | 0x80..) {
            return self.any_token(start);
        }
        self.at = end;
        (token, start..end)
    }

    #[inline(never)]
    fn any_token(&mut self, mut start: usize) -> (Token, Range<usize>) {
        loop {
            let Some(&first) = self.text.as_bytes().get(start) else {
                self.at = start;
                return (Token::End, start..start);
            };
            let (token, end) = self.token(first, start);
            self.at = end;
            if let Some(token) = token {
                return (token, start..end);
            }
            start = self.run_of(SPACE, end);
        }
    }

    /// The token at `start`, or none for what is skipped; and where it ends.
    #[inline]
    fn token(&self, first: u8, start: usize) -> (Option<Token>, usize) {
        let second = start + 1;
        let (token, end) = match first {
            b'c' if self.byte(second) == b'"'
                && let Some(end) = self.string(second) =>
            {
                (Token::Bytes, end)
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'+' | b'.' | b'_' => self.word(start),
            b'%' => self.name(Token::Local, second),
            b'@' => self.name(Token::Global, second),
            b',' => (Token::Comma, second),
            b'=' => (Token::Equals, second),
            b'(' => (Token::OpenParen, second),
            b')' => (Token::CloseParen, second),
            b'[' => (Token::OpenBracket, second),
            b']' => (Token::CloseBracket, second),
            b'{' => (Token::OpenBrace, second),
            b'}' => (Token::CloseBrace, second),
            b'<' => (Token::OpenAngle, second),
            b'>' => (Token::CloseAngle, second),
            b'*' => (Token::Star, second),
            b'|' => (Token::Bar, second),
            b'!' if self.is(DIGIT, second) => (Token::MetadataNumber, self.run_of(DIGIT, second)),
            b'!' if self.is(NAME | BACKSLASH, second) => (Token::MetadataName, self.run_of(NAME | BACKSLASH, second)),
            b'!' => (Token::Bang, second),
            b'#' if self.is(DIGIT, second) => (Token::AttributeGroup, self.run_of(DIGIT, second)),
            b';' => {
                let length = memchr::memchr2(b'\n', b'\r', &self.text.as_bytes()[second..]);
                return (None, length.map_or(self.text.len(), |length| second + length));
            }
            _ => return self.rare_token(start),
        };
        (Some(token), end)
    }

    #[cold]
    fn rare_token(&self, start: usize) -> (Option<Token>, usize) {
        let (rest, second) = (&self.text[start..], start + 1);
        let first = rest.chars().next().unwrap_or_default();
        let quoted = |token, quote| self.string(quote).map_or(self.unclosed(), |end| self.or_label(token, end));
        let (token, end) = match first {
            '"' => quoted(Token::String, start),
            '$' if self.byte(second) == b'"' => quoted(Token::Comdat, second),
            '$' if self.is(LETTER | DOLLAR, second) => self.or_label(Token::Comdat, self.run_of(NAME, second)),
            '^' if self.is(DIGIT, second) => (Token::Summary, self.run_of(DIGIT, second)),
            '#' if rest.starts_with("#dbg_") && matches!(self.byte(start + 5), b'a'..=b'z' | b'_') => {
                (Token::DebugRecord, self.until(second, |byte| !matches!(byte, b'a'..=b'z' | b'_')))
            }
            '/' if rest.starts_with("/*") => match rest[2..].find("*/") {
                Some(length) => return (None, start + length + 4),
                None => (Token::Invalid, start + 2),
            },
            '\u{a0}' | '\u{feff}' => return (None, start + first.len_utf8()),
            _ if is_foreign_letter(first) => self.word(start),
            _ => (Token::Invalid, start + first.len_utf8()),
        };
        (Some(token), end)
    }

    /// Zero beyond the end.
    #[inline]
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    #[inline]
    fn is(&self, classes: u8, at: usize) -> bool {
        CLASSES[usize::from(self.byte(at))] & classes != 0
    }

    #[inline]
    fn until(&self, mut at: usize, ends: impl Fn(u8) -> bool) -> usize {
        while self.text.as_bytes().get(at).is_some_and(|&byte| !ends(byte)) {
            at += 1;
        }
        at
    }

    #[inline]
    fn run_of(&self, classes: u8, from: usize) -> usize {
        self.until(from, |byte| CLASSES[usize::from(byte)] & classes == 0)
    }

    /// The same, with foreign letters.
    #[inline]
    fn letters(&self, classes: u8, from: usize) -> usize {
        let end = self.run_of(classes, from);
        if self.byte(end).is_ascii() { end } else { self.foreign_letters(classes, end) }
    }

    #[cold]
    fn foreign_letters(&self, classes: u8, mut end: usize) -> usize {
        while let Some(letter) = self.text[end..].chars().next().filter(|&it| is_foreign_letter(it)) {
            end = self.run_of(classes, end + letter.len_utf8());
        }
        end
    }

    /// The end of the string that opens at `quote`.
    fn string(&self, quote: usize) -> Option<usize> {
        self.text[quote + 1..].find('"').map(|length| quote + length + 2)
    }

    fn unclosed(&self) -> (Token, usize) {
        (Token::Invalid, self.text.len())
    }

    #[inline]
    fn or_label(&self, token: Token, end: usize) -> (Token, usize) {
        if self.byte(end) == b':' { (Token::Label, end + 1) } else { (token, end) }
    }

    #[inline]
    fn word(&self, start: usize) -> (Token, usize) {
        let end = self.letters(NAME | PLUS, start);
        self.or_label(if is_number(&self.text.as_bytes()[start..end]) { Token::Number } else { Token::Word }, end)
    }

    /// What follows a sigil.
    #[inline]
    fn name(&self, token: Token, start: usize) -> (Token, usize) {
        let end = match self.byte(start) {
            b'"' => return self.string(start).map_or(self.unclosed(), |end| (token, end)),
            b'0'..=b'9' => self.run_of(DIGIT, start),
            _ => self.letters(NAME, start),
        };
        (if end == start { Token::Invalid } else { token }, end)
    }
}

#[inline]
fn is_number(word: &[u8]) -> bool {
    matches!(word, [b'0'..=b'9' | b'-' | b'+', ..] | [b'u' | b's' | b'f', b'0', b'x', ..])
}

/// The bytes that the inside of a string stands for.
pub fn unescape(text: &str) -> Vec<u8> {
    let hex = |digit: u8| char::from(digit).to_digit(16).map(|value| value as u8);
    let (mut rest, mut bytes) = (text.as_bytes(), Vec::with_capacity(text.len()));
    while let Some(&first) = rest.first() {
        let escaped = match *rest {
            [b'\\', b'\\', ..] => Some((b'\\', 2)),
            [b'\\', high, low, ..] => hex(high).zip(hex(low)).map(|(high, low)| (high << 4 | low, 3)),
            _ => None,
        };
        let (byte, length) = escaped.unwrap_or((first, 1));
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes
}
