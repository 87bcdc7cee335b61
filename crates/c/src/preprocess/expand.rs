//! Macros. What a macro's body gives has the span of the use; arguments keep their own.

use super::{Preprocessor, spell, syntax};
use crate::lexer::{Name, Token, TokenKind, lex};
use crate::{NESTING, too_deep};
use warpglass_ir::{Diagnostic, Result, Span};

pub struct Macro {
    /// The last of a variadic macro's is `__VA_ARGS__`.
    params: Option<Vec<Name>>,
    is_variadic: bool,
    body: Vec<Token>,
}

impl Macro {
    pub fn read(tokens: &[Token]) -> Option<(Name, Macro)> {
        let (name, rest) = tokens.split_first().filter(|it| it.0.kind == TokenKind::Word)?;
        if !rest.first().is_some_and(|open| open.is("(") && !open.follows_space) {
            return Some((name.text.clone(), Macro { params: None, is_variadic: false, body: rest.to_vec() }));
        }
        let close = rest.iter().position(|token| token.is(")"))?;
        let param = |tokens: &[Token]| match tokens {
            [dots] if dots.is("...") => Some("__VA_ARGS__".into()),
            [name] | [name, _] if name.kind == TokenKind::Word => Some(name.text.clone()),
            _ => None,
        };
        let params =
            rest[1..close].split(|token| token.is(",")).filter(|_| close > 1).map(param).collect::<Option<_>>()?;
        let definition =
            Macro { params: Some(params), is_variadic: rest[close - 1].is("..."), body: rest[close + 1..].to_vec() };
        Some((name.text.clone(), definition))
    }
}

/// The tokens that are left, last first. `None` is where the innermost active macro ends.
type Pending = Vec<Option<Token>>;

fn next(pending: &mut Pending, active: &mut Vec<Name>) -> Option<Token> {
    loop {
        match pending.pop()? {
            Some(mut token) => {
                token.is_painted |= token.kind == TokenKind::Word && active.contains(&token.text);
                return Some(token);
            }
            None => _ = active.pop(),
        }
    }
}

/// After the opening bracket. Gives the span of the closing one too.
fn arguments(
    pending: &mut Pending,
    active: &mut Vec<Name>,
    definition: &Macro,
    name: &Token,
) -> Result<(Vec<Vec<Token>>, Span)> {
    let (count, mut arguments, mut depth) = (definition.params.as_ref().map_or(0, Vec::len), vec![Vec::new()], 0);
    let close = loop {
        let token = next(pending, active).ok_or_else(|| syntax(name.span, "this macro's arguments do not end"))?;
        match &*token.text {
            ")" if depth == 0 => break token.span,
            "," if depth == 0 && !(definition.is_variadic && arguments.len() == count) => arguments.push(Vec::new()),
            text => {
                depth += i32::from(text == "(") - i32::from(text == ")");
                arguments.last_mut().into_iter().for_each(|last| last.push(token.clone()));
            }
        }
    };
    arguments.extend((definition.is_variadic && arguments.len() + 1 == count).then(Vec::new));
    if arguments.len() != count && !(count == 0 && arguments.len() == 1 && arguments[0].is_empty()) {
        return Err(syntax(name.span, format!("`{}` takes {count} arguments, not {}", name.text, arguments.len())));
    }
    Ok((arguments, close))
}

impl Preprocessor<'_> {
    pub(super) fn expand(&mut self, tokens: Vec<Token>, active: &mut Vec<Name>, depth: usize) -> Result<Vec<Token>> {
        let (mut out, mut pending): (_, Pending) =
            (Vec::with_capacity(tokens.len()), tokens.into_iter().rev().map(Some).collect());
        while let Some(token) = next(&mut pending, active) {
            let is_called = || pending.iter().rev().flatten().next().is_some_and(|open| open.is("("));
            let definition =
                self.macros.get(&token.text).filter(|it| !token.is_painted && (it.params.is_none() || is_called()));
            let Some(definition) = definition.cloned() else {
                out.push(token);
                continue;
            };
            if token.is("__LINE__") {
                let line = (i64::from(self.lines.line(token.span.start)) + self.line_shift).max(0);
                out.push(Token::new(TokenKind::Number, &line.to_string(), token.span));
                continue;
            } else if depth + active.len() >= NESTING {
                return Err(too_deep(token.span));
            }
            let (mut given, mut span) = (Vec::new(), token.span);
            if definition.params.is_some() {
                next(&mut pending, active);
                let close;
                (given, close) = arguments(&mut pending, active, &definition, &token)?;
                span = if close.end > span.end { span.to(close) } else { span };
            }
            let mut body = self.substitute(&definition, &given, span, active, depth)?;
            body.iter_mut().take(1).for_each(|first| first.follows_space = token.follows_space);
            active.push(token.text);
            pending.extend([None].into_iter().chain(body.into_iter().rev().map(Some)));
        }
        Ok(out)
    }

    fn substitute(
        &mut self,
        definition: &Macro,
        given: &[Vec<Token>],
        span: Span,
        active: &mut Vec<Name>,
        depth: usize,
    ) -> Result<Vec<Token>> {
        let argument =
            |token: &Token| Some(&given[definition.params.as_ref()?.iter().position(|it| *it == token.text)?]);
        let (mut out, mut body) = (Vec::<Token>::new(), definition.body.iter().peekable());
        // Whether `##` came last, and whether there is anything on its left.
        let (mut pastes, mut has_left) = (false, false);
        while let Some(token) = body.next() {
            if token.is("##") {
                pastes = true;
                continue;
            }
            let quoted = body.peek().filter(|_| token.is("#")).and_then(|next| argument(next));
            let mut part = match (quoted, argument(token)) {
                (Some(tokens), _) => {
                    body.next();
                    let text = spell(tokens).replace('\\', "\\\\").replace('"', "\\\"");
                    vec![Token::new(TokenKind::String, &format!("\"{text}\""), span)]
                }
                (_, Some(tokens)) if pastes || body.peek().is_some_and(|next| next.is("##")) => tokens.clone(),
                (_, Some(tokens)) => self.expand(tokens.clone(), active, depth + 1)?,
                _ => vec![Token { span, ..token.clone() }],
            };
            part.iter_mut().take(1).for_each(|first| first.follows_space = token.follows_space);
            let is_filled = !part.is_empty() || pastes && has_left;
            match out.pop_if(|_| pastes && has_left) {
                // `, ## __VA_ARGS__` drops the comma if nothing follows.
                Some(comma) if comma.is(",") => out.extend((!part.is_empty()).then_some(comma)),
                Some(left) if !part.is_empty() => {
                    let joined = lex(&format!("{}{}", left.text, part.remove(0).text), false);
                    out.extend(joined.into_iter().map(|it| Token { span, follows_space: left.follows_space, ..it }));
                }
                left => out.extend(left),
            }
            let cost = out.last().into_iter().chain(&part).map(|it| 1 + it.text.len() / 16).sum::<usize>();
            let spent = || Diagnostic::too_large(span, "macros have made over a million tokens");
            self.budget = self.budget.checked_sub(cost).ok_or_else(spent)?;
            out.append(&mut part);
            (pastes, has_left) = (false, is_filled);
        }
        Ok(out)
    }
}
