//! `uselistorder` and `uselistorder_bb`.

use super::{Name, Parser};
use crate::text::lexer::Token;
use crate::use_order::{UseCounts, UseOrder};
use crate::*;

/// A directive as it was written.
pub(super) struct Directive {
    order: UseOrder,
    span: Span,
    /// For `uselistorder_bb`, whose block is looked up last.
    label: Option<Name>,
}

impl Parser<'_> {
    /// `uselistorder i32 %x, { 1, 0 }`, in the body of `function` or outside any.
    pub(super) fn use_order(&mut self, function: Option<GlobalId>) -> Result<()> {
        let start = self.advance();
        let value = if function.is_some() { self.typed_value()? } else { self.typed_constant()?.into() };
        let function = function.filter(|_| value.as_const().is_none());
        let order = UseOrder { function, value, positions: self.positions()?, is_outside: function.is_none() };
        self.use_orders.push(Directive { order, span: start.to(self.previous), label: None });
        Ok(())
    }

    /// `uselistorder_bb @function, %label, { 1, 0 }`
    pub(super) fn block_use_order(&mut self) -> Result<()> {
        let start = self.advance();
        let (function, label) = self.function_and_label()?;
        if label.text().is_none() {
            return Err(Diagnostic::error("use-list-order", self.previous, "this block needs a name, not a number"));
        }
        let (value, positions) = (self.module.bool(false), self.positions()?);
        let order = UseOrder { function: Some(function), value, positions, is_outside: true };
        self.use_orders.push(Directive { order, span: start.to(self.previous), label: Some(label) });
        Ok(())
    }

    fn positions(&mut self) -> Result<Vec<u32>> {
        self.expect(Token::Comma)?;
        let start = self.span;
        self.expect(Token::OpenBrace)?;
        let positions = self.list(Token::CloseBrace, |parser| parser.unsigned::<u32>("a position"))?;
        let mut sorted = positions.clone();
        sorted.sort_unstable();
        if sorted != positions && sorted.into_iter().eq(0..positions.len() as u32) {
            return Ok(positions);
        }
        let message = "these must be the numbers from 0 up, each once, in a changed order";
        Err(Diagnostic::error("use-list-order", start.to(self.previous), message))
    }

    /// Needs a module without errors, since a lost line takes its uses with it.
    pub(super) fn finish_use_orders(&mut self) {
        if self.use_orders.is_empty() {
            return;
        }
        let counts = UseCounts::new(&self.module);
        let last_definition = self.module.globals().iter().map(|&id| self.item_end(id)).max().unwrap_or(0);
        for Directive { mut order, span, label } in std::mem::take(&mut self.use_orders) {
            if let Some((function, label)) = order.function.zip(label) {
                let Some(block) = self.block_named(function, label) else {
                    self.report(Diagnostic::error("undefined-name", span, "this function has no such block"));
                    continue;
                };
                order.value = block.into();
            }
            let given = order.positions.len() as u32;
            let Some(count) = counts.of(&self.module, &order) else {
                self.module.use_orders.push(order);
                continue;
            };
            // LLVM counts the uses that it has read so far, and puts later ones in front. We print the directive last.
            let may_grow = order.value.as_const().is_some() && span.start < last_definition;
            if may_grow && given < count.printed {
                let later = count.printed - given;
                order.positions = (0..later).chain(order.positions.iter().map(|position| position + later)).collect();
            } else if !count.possible.contains(&given) {
                let message = format!("there are {given} positions here, but the number of uses is {}", count.printed);
                self.report(Diagnostic::error("use-list-order", span, message));
            }
            self.module.use_orders.push(order);
        }
    }
}
