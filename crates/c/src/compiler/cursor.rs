//! Moving through the tokens.

use super::*;
use crate::{NESTING, too_deep};

impl Compiler {
    /// Adds tokens that end with [`TokenKind::End`], pairs their brackets, and says where they start.
    pub(super) fn append(&mut self, tokens: Vec<Token>) -> Result<usize> {
        let (start, mut open) = (self.tokens.len(), Vec::<usize>::new());
        for token in tokens {
            let at = self.tokens.len();
            // Some editors' formatters write `<< <` and `>> >`.
            if let Some(last) = self.tokens[start..].last_mut().filter(|last| last.text.len() == 2)
                && (last.is("<<") && token.is("<") || last.is(">>") && token.is(">"))
            {
                (last.text, last.span) = (token.text.repeat(3).into(), last.span.to(token.span));
                continue;
            }
            match &*token.text {
                "(" | "[" | "{" => open.push(at),
                ")" | "]" | "}" | "" => match open.pop() {
                    Some(opener) if token.is(closer(&self.tokens[opener])) => self.partners[opener] = at as u32,
                    Some(opener) => return Err(self.unpaired(opener, &open, &token)),
                    None if token.kind == TokenKind::End => {}
                    None => return Err(syntax(token.span, format!("this `{}` closes nothing", token.text))),
                },
                _ => {}
            }
            self.tokens.push(token);
            self.partners.push(at as u32);
        }
        Ok(start)
    }

    fn unpaired(&self, opener: usize, outer: &[usize], found: &Token) -> Box<Diagnostic> {
        let is_stray = found.kind != TokenKind::End && !outer.iter().any(|&at| found.is(closer(&self.tokens[at])));
        // A quotation that does not end has swallowed the rest of its line.
        match self.tokens[opener..].iter().find(|token| token.kind == TokenKind::Broken) {
            Some(broken) => broken_token(broken),
            None if is_stray => syntax(found.span, format!("this `{}` closes nothing", found.text)),
            None => syntax(self.tokens[opener].span, format!("this has no `{}`", closer(&self.tokens[opener]))),
        }
    }

    pub(super) fn token(&self) -> &Token {
        &self.tokens[self.at]
    }

    pub(super) fn text_at(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &token.text)
    }

    /// Whether the word at `at` names a struct's member.
    pub(super) fn is_member_at(&self, at: usize) -> bool {
        matches!(self.text_at(at - 1), "." | "->")
    }

    pub(super) fn text(&self) -> &str {
        &self.token().text
    }

    pub(super) fn is(&self, text: &str) -> bool {
        self.token().is(text)
    }

    pub(super) fn is_word(&self) -> bool {
        self.token().kind == TokenKind::Word
    }

    pub(super) fn span(&self) -> Span {
        self.token().span.or(self.site)
    }

    pub(super) fn last_span(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span.or(self.site)
    }

    /// From `start` to the last token that was read.
    pub(super) fn since(&self, start: Span) -> Span {
        let last = self.last_span();
        if last.end > start.end { start.to(last) } else { start }
    }

    pub(super) fn next(&mut self) -> Token {
        let token = Token { span: self.span(), ..self.token().clone() };
        self.at += usize::from(token.kind != TokenKind::End);
        self.budget -= 1;
        token
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_there = self.is(text);
        self.at += usize::from(is_there);
        self.budget -= isize::from(is_there);
        is_there
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            Ok(())
        } else if text == ";" && self.token().kind != TokenKind::Broken && (self.token().starts_line || self.is("}")) {
            let last = self.last_span();
            let end = Span { start: last.end, ..last };
            Err(syntax(last, "a `;` is missing after this").with_fix(end, ";".to_owned(), "add the `;`"))
        } else {
            Err(self.expected(&format!("`{text}`")))
        }
    }

    pub(super) fn expected(&self, what: &str) -> Box<Diagnostic> {
        match self.token().kind {
            TokenKind::Broken => broken_token(self.token()),
            TokenKind::End => syntax(self.span(), format!("expected {what} after this")),
            _ if self.is_cpp() && specifiers::is_other_cpp(self.text()) => {
                self.beyond(self.span(), format!("`{}`", self.text()))
            }
            _ => syntax(self.span(), format!("expected {what}, not `{}`", self.text())),
        }
    }

    pub(super) fn word(&mut self) -> Result<Token> {
        if self.is_name() { Ok(self.next()) } else { Err(self.expected("a name")) }
    }

    pub(super) fn is_name(&self) -> bool {
        self.is_word() && !specifiers::is_keyword(self.text(), self.is_cpp())
    }

    /// Past the token at `at`, and all that it encloses.
    pub(super) fn after(&self, at: usize) -> usize {
        self.partners[at] as usize + usize::from(self.tokens[at].kind != TokenKind::End)
    }

    pub(super) fn skip(&mut self) {
        self.at = self.after(self.at);
    }

    /// The first of `ends` from `at` on that is in no bracket, or else where the enclosing bracket closes.
    pub(super) fn find(&self, mut at: usize, ends: &[&str]) -> usize {
        while !matches!(self.text_at(at), ")" | "]" | "}" | "") && !ends.contains(&self.text_at(at)) {
            at = self.after(at);
        }
        at
    }

    /// Reads elsewhere, and comes back.
    pub(super) fn visit<T>(&mut self, at: usize, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let saved = (std::mem::replace(&mut self.at, at), std::mem::take(&mut self.in_angles));
        let outcome = self.nested(read);
        (self.at, self.in_angles) = saved;
        outcome
    }

    pub(super) fn bracketed<T>(&mut self, open: &str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(open)?;
        let (close, in_angles) = (closer(&self.tokens[self.at - 1]), std::mem::take(&mut self.in_angles));
        let outcome = read(self);
        self.in_angles = in_angles;
        outcome.and_then(|value| self.expect(close).map(|()| value))
    }

    /// Items with commas between them, up to `end`, which is left unread.
    pub(super) fn list<T>(&mut self, end: &str, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !(self.is(end) && (items.is_empty() || end == "}")) {
            items.push(read(self)?);
            if !self.eat(",") {
                break;
            }
        }
        Ok(items)
    }

    /// Every recursion goes through here.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= NESTING {
            return Err(too_deep(self.span()));
        } else if self.budget < 0 {
            return Err(Diagnostic::too_large(self.span(), "templates and constant functions make too much code here"));
        }
        self.depth += 1;
        let outcome = read(self);
        self.depth -= 1;
        outcome
    }
}

fn closer(opener: &Token) -> &'static str {
    match &*opener.text {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

fn broken_token(token: &Token) -> Box<Diagnostic> {
    let plain = match token.text.chars().next() {
        Some('"' | '\'') => return syntax(token.span, "this quotation does not end"),
        Some('R') => return Diagnostic::unsupported(token.span, "a raw string"),
        Some('“' | '”') => "\"",
        Some('‘' | '’') => "'",
        Some('−' | '–' | '—') => "-",
        Some('∗' | '×') => "*",
        _ => return syntax(token.span, format!("`{}` has no meaning in C", token.text.escape_debug())),
    };
    syntax(token.span, format!("`{}` is a typographic character, as slides and PDFs have them", token.text))
        .with_replacement(plain.to_owned())
}
