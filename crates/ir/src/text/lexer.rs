//! Tokens. Keywords are plain words here: which of them are reserved depends on the place.
//!
//! Unlike LLVM, we take letters beyond ASCII in a name without quotes.

use logos::Logos;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\f\u{a0}\u{feff}]+")]
#[logos(skip r";[^\r\n]*")]
pub enum Token {
    #[regex(r#"%([-a-zA-Z$._\u{c0}-\u{1fff}\u{3040}-\u{d7ff}][-a-zA-Z$._0-9\u{c0}-\u{1fff}\u{3040}-\u{d7ff}]*|[0-9]+|"[^"]*")"#)]
    Local,
    #[regex(r#"@([-a-zA-Z$._\u{c0}-\u{1fff}\u{3040}-\u{d7ff}][-a-zA-Z$._0-9\u{c0}-\u{1fff}\u{3040}-\u{d7ff}]*|[0-9]+|"[^"]*")"#)]
    Global,
    #[regex(r#"\$([-a-zA-Z$._][-a-zA-Z$._0-9]*|"[^"]*")"#)]
    Comdat,
    #[regex(r"![-a-zA-Z$._\\][-a-zA-Z$._0-9\\]*")]
    MetadataName,
    #[regex(r"![0-9]+")]
    MetadataNumber,
    #[regex(r"#[0-9]+")]
    AttributeGroup,
    #[regex(r"\^[0-9]+")]
    Summary,
    #[regex(r"#dbg_[a-z_]+")]
    DebugRecord,
    /// A block's label, or a field's name, with its colon.
    Label,
    #[regex(r#""[^"]*""#)]
    String,
    #[regex(r#"c"[^"]*""#)]
    Bytes,
    /// A keyword, a number or the front of a label, until [`Lexer`] has looked closer.
    #[regex(r"[-+a-zA-Z._0-9\u{c0}-\u{1fff}\u{3040}-\u{d7ff}][-+a-zA-Z$._0-9\u{c0}-\u{1fff}\u{3040}-\u{d7ff}]*")]
    Word,
    Number,
    #[token("!")]
    Bang,
    #[token("=")]
    Equals,
    #[token(",")]
    Comma,
    #[token("*")]
    Star,
    #[token("|")]
    Bar,
    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("<")]
    OpenAngle,
    #[token(">")]
    CloseAngle,
    /// The start of a `/* … */` comment, which [`Lexer`] skips.
    #[token("/*")]
    Comment,
    Invalid,
    End,
}

#[derive(Clone)]
pub struct Lexer<'a>(logos::Lexer<'a, Token>);

impl<'a> Lexer<'a> {
    pub fn at(text: &'a str, offset: usize) -> Self {
        let mut lexer = Token::lexer(text);
        lexer.bump(offset);
        Lexer(lexer)
    }

    pub fn next(&mut self) -> (Token, std::ops::Range<usize>) {
        loop {
            let token = match self.0.next() {
                None => Token::End,
                Some(Ok(Token::Comment)) if self.skip_comment() => continue,
                Some(Err(()) | Ok(Token::Comment)) => Token::Invalid,
                Some(Ok(Token::Word | Token::String | Token::Comdat)) if self.0.remainder().starts_with(':') => {
                    self.0.bump(1);
                    Token::Label
                }
                Some(Ok(Token::Word)) if is_number(self.0.slice().as_bytes()) => Token::Number,
                Some(Ok(token)) => token,
            };
            return (token, self.0.span());
        }
    }

    fn skip_comment(&mut self) -> bool {
        self.0.remainder().find("*/").map(|length| self.0.bump(length + 2)).is_some()
    }
}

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
