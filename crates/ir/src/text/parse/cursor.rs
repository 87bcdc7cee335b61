//! Moving through the tokens.

use super::{Name, Parser};
use crate::text::lexer::{Lexer, Token, unescape};
use crate::*;
use std::ops::Range;
use std::str::FromStr;

/// The most characters of the input that a message repeats.
const QUOTE_LENGTH: usize = 60;

impl<'a> Parser<'a> {
    /// Moves on, and gives the span of the token that it leaves.
    #[inline(never)]
    pub(super) fn advance(&mut self) -> Span {
        // Copying the span whole would wait for the two stores that have just made it.
        let left = Span { start: self.span.start, end: self.lexer.offset() as u32 };
        let (token, range) = self.lexer.next();
        (self.previous, self.token, self.span) = (left, token, Span::new(range));
        left
    }

    /// Goes on at another place.
    pub(super) fn restart(&mut self, lexer: Lexer<'a>) {
        let left = self.span;
        self.lexer = lexer;
        self.advance();
        self.previous = left;
    }

    pub(super) fn peek(&self) -> (Token, &'a str) {
        let (token, range) = self.lexer.clone().next();
        (token, self.text.get(range).unwrap_or_default())
    }

    #[inline]
    pub(super) fn slice(&self) -> &'a str {
        self.text.get(self.span.range()).unwrap_or_default()
    }

    /// Quicker than [`Parser::slice`], for comparing.
    #[inline]
    pub(super) fn spelling(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.span.range()).unwrap_or_default()
    }

    #[inline]
    pub(super) fn is_word(&self, word: &str) -> bool {
        self.token == Token::Word && self.spelling() == word.as_bytes()
    }

    /// The current keyword; empty for any other token.
    #[inline]
    pub(super) fn word(&self) -> &'a str {
        if self.token == Token::Word { self.slice() } else { "" }
    }

    /// A piece of the input, made fit for a message.
    pub(super) fn quote(&self, span: Span) -> String {
        let text = self.text.get(span.start as usize..self.text.ceil_char_boundary(span.end as usize));
        text.unwrap_or_default().chars().take_while(|character| !character.is_control()).take(QUOTE_LENGTH).collect()
    }

    #[cold]
    pub(super) fn expected(&self, what: &str) -> Box<Diagnostic> {
        self.expected_by("syntax", what)
    }

    pub(super) fn expected_by(&self, rule: &'static str, what: &str) -> Box<Diagnostic> {
        if let Some(error) = self.pasting_accident() {
            return error;
        }
        let (span, found) = match self.token {
            Token::End => (self.previous, "the end of the input".to_owned()),
            Token::Invalid if self.slice().contains('"') => (self.span, "a string that is never closed".to_owned()),
            _ if self.quote(self.span).is_empty() => (self.span, "a control character".to_owned()),
            _ => (self.span, format!("`{}`", self.quote(self.span))),
        };
        Diagnostic::error(rule, span, format!("expected {what}, found {found}"))
    }

    #[inline]
    pub(super) fn eat(&mut self, token: Token) -> bool {
        (self.token == token).then(|| self.advance()).is_some()
    }

    #[inline]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.is_word(word).then(|| self.advance()).is_some()
    }

    /// Takes the current word if it is one of `words`.
    pub(super) fn eat_any(&mut self, words: &[&str]) -> Option<Symbol> {
        words.iter().any(|word| self.is_word(word)).then(|| self.take_symbol())
    }

    /// The token's text from this offset on.
    #[inline]
    pub(super) fn intern_from(&mut self, start: usize) -> Symbol {
        self.recent.intern(self.text, start..self.span.end as usize, &mut self.module.symbols)
    }

    pub(super) fn take_symbol(&mut self) -> Symbol {
        let symbol = self.intern_from(self.span.start as usize);
        self.advance();
        symbol
    }

    pub(super) fn eat_keyword<T: FromStr>(&mut self) -> Option<T> {
        self.word().parse().ok().inspect(|_| _ = self.advance())
    }

    pub(super) fn keyword<T: FromStr>(&mut self, what: &str) -> Result<T> {
        self.eat_keyword().ok_or_else(|| self.expected(what))
    }

    #[inline]
    pub(super) fn expect(&mut self, token: Token) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected_token(token)) }
    }

    #[cold]
    fn expected_token(&self, token: Token) -> Box<Diagnostic> {
        self.expected(match token {
            Token::Equals => "`=`",
            Token::Comma => "`,`",
            Token::OpenParen => "`(`",
            Token::CloseParen => "`)`",
            Token::OpenBracket => "`[`",
            Token::CloseBracket => "`]`",
            Token::OpenBrace => "`{`",
            Token::CloseBrace => "`}`",
            Token::CloseAngle => "`>`",
            _ => "something else",
        })
    }

    pub(super) fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    /// Takes a comma, unless it is the one that leads to an instruction's metadata.
    pub(super) fn eat_comma_before_more(&mut self) -> bool {
        if self.token != Token::Comma {
            return false;
        }
        let before = (self.lexer.clone(), self.previous, self.token, self.span);
        self.advance();
        if self.token == Token::MetadataName {
            (self.lexer, self.previous, self.token, self.span) = before;
            return false;
        }
        true
    }

    pub(super) fn unsigned<T: FromStr>(&mut self, what: &str) -> Result<T> {
        let value = self.slice().parse().ok().filter(|_| self.token == Token::Number);
        value.ok_or_else(|| self.expected(what)).inspect(|_| _ = self.advance())
    }

    pub(super) fn intern_quoted(&mut self, quoted: &str) -> Symbol {
        let inside = &quoted[1..quoted.len() - 1];
        if inside.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'\\') {
            return self.module.symbols.intern(inside);
        }
        self.module.symbols.intern_bytes(&unescape(inside))
    }

    pub(super) fn string(&mut self) -> Result<Symbol> {
        if self.token != Token::String {
            return Err(self.expected("a string"));
        }
        let symbol = self.intern_quoted(self.slice());
        self.advance();
        Ok(symbol)
    }

    /// Takes a token that has a sigil before it, or a label's colon after.
    #[inline]
    pub(super) fn name(&mut self) -> Result<Name> {
        let Some(name) = self.plain_local() else { return self.any_name() };
        self.advance();
        Ok(name)
    }

    /// The token's name, if it is a local without quotes.
    #[inline]
    pub(super) fn plain_local(&mut self) -> Option<Name> {
        let (start, symbols) = (self.span.start as usize, &mut self.module.symbols);
        (self.token == Token::Local).then(|| self.recent.local(self.text, start, symbols))?.map(|(name, _)| name)
    }

    fn any_name(&mut self) -> Result<Name> {
        let Range { start, end } = self.span.range();
        let range = if self.token == Token::Label { start..end - 1 } else { start + 1..end };
        let text = &self.text[range.clone()];
        let name = if text.starts_with('"') {
            let symbol = self.intern_quoted(text);
            if self.module.symbols[symbol].contains("\\00") {
                return Err(self.expected("a name without a zero byte"));
            }
            Name::Text(symbol)
        } else if text.ends_with('"') {
            return Err(self.expected("a name"));
        } else if text.bytes().all(|byte| byte.is_ascii_digit()) {
            Name::Number(text.parse().ok().filter(|&n| n < u32::MAX).ok_or_else(|| self.expected("a smaller number"))?)
        } else {
            Name::Text(self.recent.intern(self.text, range, &mut self.module.symbols))
        };
        self.advance();
        Ok(name)
    }

    /// Items with commas between them, up to and including `close`.
    pub(super) fn list<T>(&mut self, close: Token, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(Token::Comma) {
                return self.expect(close).map(|()| items);
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(super) fn parenthesised<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(Token::OpenParen)?;
        let value = inside(self)?;
        self.expect(Token::CloseParen).map(|()| value)
    }

    /// What stands between a pair of brackets, as text with tidy spacing.
    pub(super) fn bracketed_text(&mut self) -> Result<String> {
        self.expect(Token::OpenParen)?;
        let (mut text, mut depth) = (String::new(), 0usize);
        while depth > 0 || !self.eat(Token::CloseParen) {
            match self.token {
                Token::OpenParen => depth += 1,
                Token::CloseParen => depth -= 1,
                Token::Word
                | Token::Number
                | Token::Label
                | Token::Comma
                | Token::String
                | Token::Summary
                | Token::Bar => {}
                _ => return Err(self.expected("`)`")),
            }
            if !matches!(self.token, Token::Comma | Token::CloseParen) && !text.is_empty() && !text.ends_with('(') {
                text.push(' ');
            }
            text.extend(self.slice().chars().filter(|character| !character.is_control()));
            self.advance();
        }
        Ok(text)
    }

    /// Guards every step of recursion.
    #[inline]
    pub(super) fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == limits::NESTING {
            return Err(Diagnostic::too_large(self.span, format!("this nests more than {} deep", limits::NESTING)));
        }
        self.depth += 1;
        let result = inside(self);
        self.depth -= 1;
        result
    }
}
