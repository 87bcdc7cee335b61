//! Function bodies, and the names in them.

use super::recovery::Level;
use super::scope::Scope;
use super::{Name, Parser, Pending, in_order};
use crate::text::lexer::Token;
use crate::*;

#[derive(Default)]
pub(super) struct Locals {
    pub body: Body,
    pub by_name: Scope,
    pending: Pending<Value>,
    next_number: u32,
}

impl Locals {
    /// The local of this name. If it is new, it is taken to have type `expected`.
    #[inline]
    pub fn value_named(&mut self, name: Name, expected: Type, span: Span) -> Value {
        self.by_name.get(name).unwrap_or_else(|| self.stand_in(name, expected, span))
    }

    fn stand_in(&mut self, name: Name, ty: Type, span: Span) -> Value {
        let value = match ty {
            Type::LABEL => self.body.create_block(None, span).into(),
            _ => self.body.create(InstData::new(Op::Unreachable, ty, &[], span)).into(),
        };
        self.pending.insert(value, span);
        self.by_name.insert(name, value);
        value
    }
}

#[cold]
fn out_of_order(number: u32, next: u32, span: Span) -> Box<Diagnostic> {
    Diagnostic::error("numbering", span, format!("`%{number}` is out of order: the next free number is {next}"))
        .with_help("unnamed parameters, blocks and results each take a number, the entry block too")
}

/// A guess, which saves most of the copying while a body grows: its lines, less two for each colon, since a label comes
/// with a blank line. Lines too short for an instruction do not count.
fn instructions_in_body(text: &[u8]) -> usize {
    let count = |chunk: &[u8], wanted: u8| chunk.iter().fold(0u8, |count, &byte| count + u8::from(byte == wanted));
    let inside = text.chunks(128).take(1024).take_while(|chunk| count(chunk, b'}') == 0);
    let (lines, labels) = inside.fold((0usize, 0), |(lines, labels), chunk| {
        (lines + usize::from(count(chunk, b'\n').min(10)), labels + usize::from(count(chunk, b':')))
    });
    lines.saturating_sub(2 * labels) + 6
}

impl Parser<'_> {
    pub(super) fn typed_value(&mut self) -> Result<Value> {
        let ty = self.ty()?;
        self.value(ty)
    }

    pub(super) fn value(&mut self, ty: Type) -> Result<Value> {
        if ty == Type::METADATA {
            return self.metadata_value();
        }
        if self.token != Token::Local {
            return self.constant(ty).map(Value::from);
        }
        let name = self.name()?;
        self.repeats.note_use(self.previous);
        let value = self.locals.value_named(name, ty, self.previous);
        match self.type_of(value) {
            found if found == ty => Ok(value),
            found => {
                let note = if self.locals.pending.contains_key(&value) { "first used here" } else { "defined here" };
                Err(self.wrong_type(self.previous, found, ty).with_label(self.span_of(value), note))
            }
        }
    }

    /// `label %name`
    pub(super) fn label(&mut self) -> Result<Value> {
        self.expect_word("label")?;
        self.value(Type::LABEL)
    }

    pub(super) fn type_of(&self, value: Value) -> Type {
        self.module.type_of(&self.locals.body, value)
    }

    fn span_of(&self, value: Value) -> Span {
        let body = &self.locals.body;
        match value.kind() {
            ValueKind::Inst(inst) => body[inst].span,
            ValueKind::Param(index) => body.params[index].span,
            ValueKind::Block(block) => body[block].span,
            ValueKind::Const(_) => Span::NONE,
        }
    }

    /// Settles the name of a new definition, and finds the stand-in that earlier uses of it got.
    #[inline(always)]
    fn claim(&mut self, written: Option<Name>, ty: Type, span: Span) -> Result<(Name, Option<Value>)> {
        let next = self.locals.next_number;
        let name = written.unwrap_or(Name::Number(next));
        if let Name::Number(number) = name {
            if number < next {
                return Err(out_of_order(number, next, span));
            }
            self.locals.next_number = number.saturating_add(1);
        }
        let Some(earlier) = self.locals.by_name.get(name) else { return Ok((name, None)) };
        self.check_stand_in(earlier, ty, span).map(|()| (name, Some(earlier)))
    }

    fn check_stand_in(&mut self, earlier: Value, ty: Type, span: Span) -> Result<()> {
        let used_at =
            self.locals.pending.swap_remove(&earlier).ok_or_else(|| self.redefined(span, self.span_of(earlier)))?;
        match self.type_of(earlier) {
            used_as if used_as == ty => Ok(()),
            used_as => Err(self.wrong_type(used_at, ty, used_as).with_label(span, "defined here")),
        }
    }

    /// Starts a function's names anew.
    pub(super) fn name_parameters(&mut self, params: Vec<(Param, Option<Name>)>) -> Result<()> {
        self.locals.by_name.clear();
        self.locals.pending.clear();
        (self.locals.body, self.locals.next_number) = (Body::default(), 0);
        for (index, (param, written)) in params.into_iter().enumerate() {
            let (name, _) = self.claim(written, param.ty, param.span)?;
            self.locals.by_name.insert(name, Value::param(index));
            self.locals.body.params.push(Param { name: name.text(), ..param });
        }
        Ok(())
    }

    /// `{ … }`
    pub(super) fn body(&mut self, function: GlobalId) -> Result<Body> {
        self.expect(Token::OpenBrace)?;
        self.locals.body.reserve(instructions_in_body(&self.text.as_bytes()[self.span.start as usize..]));
        let mut ends_in_doubt = self.block();
        while !self.eat(Token::CloseBrace) {
            if self.is_at_item() {
                (!ends_in_doubt).then(|| self.report(self.expected("`}`")));
                break;
            }
            let span = self.span;
            ends_in_doubt = match self.word() {
                "uselistorder" => {
                    self.use_order(Some(function)).map_err(|error| self.recover(error, span, Level::Function)).is_err()
                }
                _ => self.block(),
            };
        }
        for (value, span) in in_order(&self.locals.pending) {
            let is_label = value.as_block().is_some();
            self.report_undefined(if is_label { "label" } else { "value" }, span, |parser, error| {
                let is_alike = |other: &Value| {
                    other.as_block().is_some() == is_label && !parser.locals.pending.contains_key(other)
                };
                parser.suggest_name(
                    error,
                    parser.locals.by_name.iter().filter(|entry| is_alike(&entry.1)).filter_map(|entry| entry.0.text()),
                )
            });
        }
        self.recovery.excused_locals.clear();
        self.recovery.nameless = 0;
        Ok(std::mem::take(&mut self.locals.body))
    }

    fn block_label(&mut self) -> Result<Block> {
        let span = self.span;
        let written = if self.token == Token::Label { Some(self.name()?) } else { None };
        let (name, earlier) = self.claim(written, Type::LABEL, span)?;
        let body = &mut self.locals.body;
        let block = earlier.and_then(Value::as_block).unwrap_or_else(|| body.create_block(None, span));
        (body[block].name, body[block].span) = (name.text(), span);
        body.place_block(block, None);
        self.locals.by_name.insert(name, block.into());
        Ok(block)
    }

    /// Says whether the block ended with an error, after which it is not known what else is missing.
    fn block(&mut self) -> bool {
        let span = self.span;
        let number_before = self.locals.next_number;
        let block = self.block_label().unwrap_or_else(|error| {
            self.recover(error, span, Level::Function);
            self.locals.body.add_block(None, span, None)
        });
        let mut follows_error = false;
        while self.token == Token::Local
            || !matches!(self.token, Token::Label | Token::CloseBrace) && !self.is_at_item()
        {
            let start = self.span;
            match self.statement(block) {
                Ok(op) if op.is_terminator() => return false,
                Ok(_) => follows_error = false,
                Err(error) => {
                    self.recover(error, start, Level::Function);
                    // The line may be a damaged label, in which case the block takes no number.
                    if start == span && !self.text[start.range()].starts_with('%') {
                        self.recovery.excused_locals.insert(format!("%{number_before}"));
                        self.locals.next_number = number_before;
                        self.locals.by_name.remove(Name::Number(number_before));
                    }
                    follows_error = true;
                }
            }
        }
        if !follows_error {
            let last = self.locals.body.last_inst(block).map_or(span, |inst| self.locals.body[inst].span);
            let place = if self.token == Token::End { self.previous } else { self.span };
            let error = Diagnostic::error("block-terminator", place, "the block before this has no terminator");
            self.report(
                error
                    .with_label(last, "it ends here")
                    .with_help("end every block with `br`, `ret`, `switch` or `unreachable`"),
            );
        }
        true
    }

    /// An instruction, and the name before it.
    #[inline]
    fn named_instruction(&mut self) -> Result<(Option<Name>, InstData)> {
        let (span, is_named) = (self.span, self.token == Token::Local);
        let name = self.plain_local();
        let start = match name {
            Some(_) => self.text.as_bytes()[span.end as usize..].starts_with(b" = ").then_some(span.end + 3),
            None => (!is_named).then_some(span.start),
        };
        if let Some(mut data) = start.and_then(|start| self.repeated_instruction(start as usize)) {
            if self.token == Token::Comma {
                data.metadata = self.attachments(|parser| parser.eat(Token::Comma))?;
            }
            return Ok((name, data));
        }
        let name = if is_named { Some(self.name()?) } else { None };
        if is_named {
            self.expect(Token::Equals)?;
        }
        Ok((name, self.new_instruction()?))
    }

    fn statement(&mut self, block: Block) -> Result<Op> {
        let start = self.span;
        let (written, mut data) = self.named_instruction()?;
        data.span = start.to(self.previous);
        let op = data.op;
        if self.lacks_location(&data) {
            return Ok(op);
        }
        if data.ty != Type::VOID {
            let (name, earlier) = self.claim(written, data.ty, start)?;
            data.name = name.text();
            let body = &mut self.locals.body;
            match earlier.and_then(Value::as_inst) {
                Some(stand_in) => {
                    body[stand_in] = data;
                    body.place(stand_in, block, None);
                }
                None => self.locals.by_name.insert(name, body.insert(data, block, None).into()),
            }
        } else if written.is_some() {
            let message = format!("this `{}` gives no value, so it cannot have a name", op.mnemonic());
            return Err(Diagnostic::error("void-unnamed", start, message));
        } else {
            self.locals.body.insert(data, block, None);
        }
        Ok(op)
    }
}
