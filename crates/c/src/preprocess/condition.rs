//! The expressions of `#if`.

use super::{Preprocessor, is_built_in, spell, syntax};
use crate::NESTING;
use crate::compiler::precedence;
use crate::lexer::{Token, TokenKind};
use crate::literals::{self, Number};
use warpglass_ir::{Result, Span};

impl Preprocessor<'_> {
    pub(super) fn holds(&mut self, directive: &str, tokens: &[Token], span: Span) -> Result<bool> {
        let malformed = || syntax(span, "this condition is malformed");
        if directive != "if" {
            return Ok(self.macros.contains_key(&tokens.first().ok_or_else(malformed)?.text) == (directive == "ifdef"));
        }
        let (mut rest, mut answered) = (tokens, Vec::new());
        while let Some((first, after)) = rest.split_first() {
            if !first.is("defined") && !first.text.starts_with("__has_") {
                answered.push(first.clone());
                rest = after;
                continue;
            }
            let is_bracketed = after.first().ok_or_else(malformed)?.is("(");
            let end = if is_bracketed { after.iter().position(|it| it.is(")")).ok_or_else(malformed)? } else { 0 };
            let subject = spell(if is_bracketed { &after[1..end] } else { &after[..1] });
            let answer = first.is("defined") && self.macros.contains_key(&*subject)
                || first.is("__has_include") && is_built_in(&subject);
            answered.push(Token::new(TokenKind::Number, if answer { "1" } else { "0" }, span));
            rest = &after[end + 1..];
        }
        let expanded = self.expand(answered, &mut Vec::new(), 0)?;
        let mut reader = Reader { rest: &expanded, depth: 0 };
        reader.choice().filter(|_| reader.rest.is_empty()).map(|value| value.bits != 0).ok_or_else(malformed)
    }
}

#[derive(Clone, Copy)]
struct Integer {
    bits: i64,
    is_unsigned: bool,
}

fn signed(bits: impl Into<i64>) -> Integer {
    Integer { bits: bits.into(), is_unsigned: false }
}

struct Reader<'a> {
    rest: &'a [Token],
    depth: usize,
}

impl Reader<'_> {
    fn eat(&mut self, text: &str) -> Option<()> {
        self.rest = self.rest.split_first().filter(|it| it.0.is(text))?.1;
        Some(())
    }

    fn nested(&mut self, read: fn(&mut Self) -> Option<Integer>) -> Option<Integer> {
        self.depth += 1;
        let value = (self.depth < NESTING).then(|| read(self))?;
        self.depth -= 1;
        value
    }

    fn choice(&mut self) -> Option<Integer> {
        let condition = self.binary(1)?;
        if self.eat("?").is_none() {
            return Some(condition);
        }
        let (first, (), second) = (self.nested(Self::choice)?, self.eat(":")?, self.nested(Self::choice)?);
        Some(Integer {
            is_unsigned: first.is_unsigned | second.is_unsigned,
            ..if condition.bits != 0 { first } else { second }
        })
    }

    fn binary(&mut self, least: u8) -> Option<Integer> {
        let mut left = self.unary()?;
        while let Some((operator, rest)) = self.rest.split_first().filter(|it| precedence(&it.0.text) >= least) {
            self.rest = rest;
            let right = self.binary(precedence(&operator.text) + 1)?;
            let is_unsigned = left.is_unsigned || right.is_unsigned && !matches!(&*operator.text, "<<" | ">>");
            let [a, b] = [left, right].map(|it| if is_unsigned { i128::from(it.bits as u64) } else { it.bits.into() });
            let number = |value: i128| Integer { bits: value as i64, is_unsigned };
            left = match &*operator.text {
                "*" => number(a.wrapping_mul(b)),
                "/" => number(a.checked_div(b).unwrap_or(0)),
                "%" => number(a.checked_rem(b).unwrap_or(0)),
                "+" => number(a + b),
                "-" => number(a - b),
                "<<" => number(a << (b & 63)),
                ">>" => number(a >> (b & 63)),
                "&" => number(a & b),
                "^" => number(a ^ b),
                "|" => number(a | b),
                "&&" => signed(a != 0 && b != 0),
                "||" => signed(a != 0 || b != 0),
                "!=" => signed(a != b),
                order => signed(order.contains(["<", "=", ">"][(a.cmp(&b) as i8 + 1) as usize])),
            };
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Integer> {
        let token = self.rest.split_off_first()?;
        Some(match (token.kind, &*token.text) {
            (TokenKind::Number, text) => match literals::number(text)? {
                Number::Integer(bits, _) => {
                    Integer { bits: bits as i64, is_unsigned: text.contains(['u', 'U']) || bits >> 63 == 1 }
                }
                Number::Float(..) => return None,
            },
            (TokenKind::Character, text) => signed(literals::character(text)?),
            (TokenKind::Word, text) => signed(text == "true"),
            (_, "(") => (self.nested(Self::choice)?, self.eat(")")?).0,
            (_, "!") => signed(self.nested(Self::unary)?.bits == 0),
            (_, "+") => self.nested(Self::unary)?,
            (_, "-") => self.nested(Self::unary).map(|it| Integer { bits: it.bits.wrapping_neg(), ..it })?,
            (_, "~") => self.nested(Self::unary).map(|it| Integer { bits: !it.bits, ..it })?,
            _ => return None,
        })
    }
}
