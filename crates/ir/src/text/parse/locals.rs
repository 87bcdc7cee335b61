//! Function bodies, and the names in them.

use super::{Name, Parser, Pending};
use crate::text::lexer::Token;
use crate::*;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Locals {
    pub body: Body,
    pub by_name: FxHashMap<Name, Value>,
    pending: Pending<Value>,
    next_number: u32,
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
        let value = self.local(ty)?;
        match self.type_of(value) {
            found if found == ty => Ok(value),
            found => {
                let note = if self.locals.pending.contains_key(&value) { "first used here" } else { "defined here" };
                Err(self.wrong_type(self.previous, found, ty).with_label(self.span_of(value), note))
            }
        }
    }

    /// The local of this name. If it is new, it is taken to have type `expected`.
    pub(super) fn local(&mut self, expected: Type) -> Result<Value> {
        let (name, span) = (self.name()?, self.previous);
        let Locals { body, by_name, pending, .. } = &mut self.locals;
        Ok(*by_name.entry(name).or_insert_with(|| {
            let value = match expected {
                Type::LABEL => body.create_block(None, span).into(),
                ty => body.create(InstData::new(Op::Unreachable, ty, &[], span)).into(),
            };
            pending.insert(value, span);
            value
        }))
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
    fn claim(&mut self, written: Option<Name>, ty: Type, span: Span) -> Result<(Name, Option<Value>)> {
        let next = self.locals.next_number;
        let name = written.unwrap_or(Name::Number(next));
        if let Name::Number(number) = name {
            if number < next {
                let message = format!("`%{number}` is out of order: the next free number is {next}");
                return Err(Diagnostic::error("numbering", span, message)
                    .with_help("unnamed parameters, blocks and results each take a number, the entry block too"));
            }
            self.locals.next_number = number.saturating_add(1);
        }
        let Some(&earlier) = self.locals.by_name.get(&name) else { return Ok((name, None)) };
        let used_at =
            self.locals.pending.swap_remove(&earlier).ok_or_else(|| self.redefined(span, self.span_of(earlier)))?;
        match self.type_of(earlier) {
            used_as if used_as == ty => Ok((name, Some(earlier))),
            used_as => Err(self.wrong_type(used_at, ty, used_as).with_label(span, "defined here")),
        }
    }

    /// `{ … }`
    pub(super) fn body(&mut self, params: Vec<(Param, Option<Name>)>) -> Result<Body> {
        self.locals.by_name.clear();
        self.locals.next_number = 0;
        for (index, (param, written)) in params.into_iter().enumerate() {
            let (name, _) = self.claim(written, param.ty, param.span)?;
            self.locals.by_name.insert(name, Value::param(index));
            self.locals.body.params.push(Param { name: name.text(), ..param });
        }
        self.expect(Token::OpenBrace)?;
        self.block()?;
        while !self.eat(Token::CloseBrace) {
            self.block()?;
        }
        if let Some((value, &span)) = self.locals.pending.iter().min_by_key(|entry| entry.1.start) {
            return Err(self.undefined(if value.as_block().is_some() { "label" } else { "value" }, span));
        }
        Ok(std::mem::take(&mut self.locals.body))
    }

    fn block(&mut self) -> Result<()> {
        let span = self.span;
        let written = if self.token == Token::Label { Some(self.name()?) } else { None };
        let (name, earlier) = self.claim(written, Type::LABEL, span)?;
        let body = &mut self.locals.body;
        let block = earlier.and_then(Value::as_block).unwrap_or_else(|| body.create_block(None, span));
        (body[block].name, body[block].span) = (name.text(), span);
        body.place_block(block, None);
        self.locals.by_name.insert(name, block.into());
        loop {
            if matches!(self.token, Token::Label | Token::CloseBrace) {
                let last = self.locals.body.last_inst(block).map_or(span, |inst| self.locals.body[inst].span);
                return Err(Diagnostic::error(
                    "block-terminator",
                    self.span,
                    "the block before this has no terminator",
                )
                .with_label(last, "it ends here")
                .with_help("end every block with `br`, `ret`, `switch` or `unreachable`"));
            }
            if self.statement(block)?.is_terminator() {
                return Ok(());
            }
        }
    }

    fn statement(&mut self, block: Block) -> Result<Op> {
        let start = self.span;
        let written = if self.token == Token::Local { Some(self.name()?) } else { None };
        if written.is_some() {
            self.expect(Token::Equals)?;
        }
        let mut data = if self.token == Token::DebugRecord { self.debug_record()? } else { self.instruction()? };
        data.metadata = self.attachments(|parser| parser.eat(Token::Comma))?;
        data.span = start.to(self.previous);
        let op = data.op;
        let inst = if data.ty != Type::VOID {
            let (name, earlier) = self.claim(written, data.ty, start)?;
            data.name = name.text();
            let body = &mut self.locals.body;
            let inst = match earlier.and_then(Value::as_inst) {
                Some(stand_in) => {
                    body[stand_in] = data;
                    stand_in
                }
                None => body.create(data),
            };
            self.locals.by_name.insert(name, inst.into());
            inst
        } else if written.is_some() {
            let message = format!("this `{}` gives no value, so it cannot have a name", op.mnemonic());
            return Err(Diagnostic::error("void-unnamed", start, message));
        } else {
            self.locals.body.create(data)
        };
        self.locals.body.place(inst, block, None);
        Ok(op)
    }
}

impl Name {
    pub(super) fn text(self) -> Option<Symbol> {
        if let Name::Text(symbol) = self { Some(symbol) } else { None }
    }
}
