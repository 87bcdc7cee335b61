//! Both sides of a call, by the convention of [`crate::abi`].

use super::{Pair, Selector};
use crate::abi::{CONTEXT_WIDTH, RETURN_ADDRESS, words_of};
use crate::isa::*;
use crate::mir::{Area, Bank, Operand, ZERO};
use warpglass_ir::{GlobalId, GridQuery, Type, Value};

fn vectors(first: u8, width: u8) -> Option<Operand> {
    (width > 0).then_some(Operand::physical(Bank::Vector, first, width))
}

impl Selector<'_> {
    /// Where a word of the arguments goes.
    fn argument_place(&self, index: usize, area: Area) -> Operand {
        match index.checked_sub(self.convention.argument_registers().into()) {
            Some(word) => Operand::Frame(area, word as u32),
            None => Operand::physical(Bank::Vector, index as u8, 1),
        }
    }

    /// Copies a value out of the places from `first` on.
    fn receive(&mut self, ty: Type, first: usize) -> Pair {
        let mut pair = [ZERO; 2];
        for (word, index) in pair.iter_mut().zip(first..).take(words_of(self.module, ty).into()) {
            *word = self.code.new_register(Bank::Vector, 1);
            self.copy(*word, self.argument_place(index, Area::Incoming));
        }
        pair
    }

    pub(super) fn receive_arguments(&mut self) {
        self.inputs.return_address = Some(self.arrival(Bank::Scalar, RETURN_ADDRESS, 2));
        self.inputs.dynamic_shared =
            self.abi.needs.dynamic_shared.then(|| self.arrival(Bank::Scalar, CONTEXT_WIDTH - 1, 1));
        let mut next = 0;
        for param in &self.body.params {
            self.span = param.span;
            let pair = self.receive(param.ty, next);
            self.inputs.arguments.push(pair);
            next += usize::from(words_of(self.module, param.ty));
        }
    }

    /// Gives the registers that the values are in. Those for the frame go first, while registers are still free.
    fn send(&mut self, values: &[Value]) -> Option<Operand> {
        let mut words = Vec::new();
        for &value in values {
            words.extend(self.pair(value).into_iter().take(words_of(self.module, self.type_of(value)).into()));
        }
        for (index, &word) in words.iter().enumerate().rev() {
            let place = self.argument_place(index, Area::Outgoing);
            let word = if place.is_vector() { word } else { self.in_bank(Bank::Vector, word) };
            self.emit(COPY, &[place], &[word]);
        }
        vectors(0, words.len().min(self.convention.argument_registers().into()) as u8)
    }

    pub(super) fn call(&mut self, callee: GlobalId, arguments: &[Value], ty: Type) -> Pair {
        let (needs, sent) = (self.convention.needs, self.send(arguments));
        let hidden = self.inputs.hidden.filter(|_| needs.shape).map_or([None; 2], |pair| pair.map(Some));
        let block_ids =
            [0, 1, 2].map(|axis| self.inputs.grid[GridQuery::BlockId as usize][axis].filter(|_| needs.block_ids[axis]));
        let words =
            hidden.into_iter().chain(block_ids).chain([self.inputs.dynamic_shared.filter(|_| needs.dynamic_shared)]);
        let context = Operand::physical(Bank::Scalar, 0, CONTEXT_WIDTH);
        for (word, at) in words.zip(0..) {
            self.emit(if word.is_some() { COPY } else { UNDEFINED }, &[context.part(at, 1)], word.as_slice());
        }
        let ids = self.inputs.thread_ids.filter(|_| needs.thread_axes > 0).and_then(|packed| {
            vectors(self.convention.argument_registers(), 1).inspect(|&register| self.copy(register, packed))
        });
        let inputs: Vec<_> = [Some(Operand::Symbol(callee)), Some(context), sent, ids].into_iter().flatten().collect();
        self.emit(CALL, vectors(0, words_of(self.module, ty)).as_slice(), &inputs);
        // A register that lives across a call has to be saved, which costs more than a copy.
        self.forget_copies();
        self.receive(ty, 0)
    }

    pub(super) fn epilogue(&mut self, result: Option<Value>) {
        let Some(return_address) = self.inputs.return_address else {
            self.emit(S_ENDPGM, &[], &[]);
            return;
        };
        let (sent, target) = (self.send(result.as_slice()), Operand::physical(Bank::Scalar, RETURN_ADDRESS, 2));
        self.copy(target, return_address);
        self.emit(RETURN, &[], &[&[target], sent.as_slice()].concat());
    }
}
