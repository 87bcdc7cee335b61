//! Arithmetic written as Rust expressions, which build the instructions that compute it.
//!
//! Integers are unsigned unless a method says otherwise, and all that is built is in the legal form.

mod format;
mod term;

pub(crate) use format::Format;
pub(crate) use term::{Operand, Term};

use crate::control::{Cycle, Fork};
use std::cell::RefCell;
use warpglass_ir::*;

pub(crate) struct Code<'a> {
    builder: RefCell<Builder<'a>>,
}

/// Builds what `formula` says at the builder's position, which must be ahead of an instruction.
pub(crate) fn write<T>(builder: &mut Builder<'_>, formula: impl for<'a> FnOnce(&'a Code<'a>) -> T) -> T {
    let Builder { module, body, position, span } = builder;
    formula(&Code { builder: RefCell::new(Builder { module, body, position: *position, span: *span }) })
}

impl<'a> Code<'a> {
    pub fn term(&'a self, value: Value) -> Term<'a> {
        Term { code: self, value }
    }

    pub fn build(&'a self, make: impl FnOnce(&mut Builder<'a>) -> Value) -> Term<'a> {
        self.term(self.with(make))
    }

    pub fn with<T>(&self, act: impl FnOnce(&mut Builder<'a>) -> T) -> T {
        act(&mut self.builder.borrow_mut())
    }

    pub fn constant(&'a self, ty: Type, value: impl Operand<'a>) -> Term<'a> {
        value.as_term(self, ty)
    }

    /// A call to an intrinsic, left as it is.
    pub fn call(&'a self, intrinsic: Intrinsic, ty: Type, arguments: &[Term<'a>]) -> Term<'a> {
        let arguments: Vec<_> = arguments.iter().map(|argument| argument.value).collect();
        self.build(|builder| builder.intrinsic(intrinsic, ty, &arguments))
    }

    /// `condition ? then() : otherwise()`, where only the chosen side runs.
    pub fn branch<const N: usize>(
        &'a self,
        condition: Term<'a>,
        then: impl FnOnce() -> [Term<'a>; N],
        otherwise: impl FnOnce() -> [Term<'a>; N],
    ) -> [Term<'a>; N] {
        let fork = self.with(|builder| Fork::open(builder, condition.value));
        let if_true = then();
        self.with(|builder| fork.turn(builder));
        let if_false = otherwise();
        self.with(|builder| fork.close(builder));
        std::array::from_fn(|index| {
            self.build(|builder| fork.join(builder, if_true[index].value, if_false[index].value))
        })
    }

    pub fn when(&'a self, condition: Term<'a>, then: impl FnOnce()) {
        let then = || {
            then();
            []
        };
        self.branch(condition, then, || []);
    }

    /// A loop that runs at least once. `step` gives the next state and whether to go again; this gives the last state.
    pub fn repeat<const N: usize>(
        &'a self,
        name: &str,
        start: [Term<'a>; N],
        step: impl FnOnce([Term<'a>; N]) -> ([Term<'a>; N], Term<'a>),
    ) -> [Term<'a>; N] {
        let cycle = self.with(|builder| Cycle::open(builder, name, start.map(|term| term.value)));
        let (next, again) = step(cycle.state().map(|value| self.term(value)));
        self.with(|builder| cycle.close(builder, next.map(|term| term.value), again.value));
        next
    }
}
