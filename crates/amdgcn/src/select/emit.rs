//! Emitting instructions within the limits of their encodings.
//!
//! A scalar instruction takes one literal. A vector one takes one scalar register or literal; the 32-bit encoding
//! takes it only as the first source, and the 64-bit encoding takes no literal at all.

use super::{Pair, Selector};
use crate::mir::{Bank, Block, Instruction, Label, Operand, Unit};
use smallvec::SmallVec;
use warpglass_ir::EntityRef;

/// The opcodes of a two-source vector operation.
#[derive(Clone, Copy)]
pub(super) struct Vop2 {
    /// The 32-bit encodings, with the sources in order and exchanged.
    pub short: Option<&'static str>,
    pub exchanged: Option<&'static str>,
    /// The 64-bit encoding, and whether that takes the sources exchanged.
    pub long: (&'static str, bool),
}

/// The forms of a commutative operation.
macro_rules! commutative {
    ($name:literal) => {
        Vop2 {
            short: Some(concat!($name, "_e32")),
            exchanged: Some(concat!($name, "_e32")),
            long: (concat!($name, "_e64"), false),
        }
    };
}
pub(super) use commutative;

impl Selector<'_> {
    pub(super) fn new_label(&mut self) -> Label {
        self.code.label_count += 1;
        Label::new(self.code.label_count - 1)
    }

    pub(super) fn start_block(&mut self, label: Label) {
        self.code.blocks.push(Block { label, instructions: Vec::new() });
    }

    pub(super) fn push(&mut self, instruction: Instruction) -> &mut Instruction {
        self.code.blocks.last_mut().expect("a block has been started").instructions.push_mut(instruction)
    }

    /// Emits an instruction whose operands are known to fit.
    pub(super) fn emit(
        &mut self,
        unit: Unit,
        opcode: &'static str,
        results: &[Operand],
        inputs: &[Operand],
    ) -> &mut Instruction {
        self.push(Instruction::new(unit, opcode, results, inputs, self.span))
    }

    pub(super) fn control(&mut self, opcode: &'static str, inputs: &[Operand]) {
        self.emit(Unit::Control, opcode, &[], inputs);
    }

    /// Copies 32 bits, or a mask. Only a uniform value may go from a vector register to a scalar one.
    pub(super) fn copy(&mut self, to: Operand, from: Operand) {
        let (unit, opcode) = match (to.is_vector(), from.is_vector()) {
            (true, _) => (Unit::Copy, "v_mov_b32_e32"),
            (false, true) => (Unit::Vector, "v_readfirstlane_b32"),
            _ if to.slice().is_some_and(|slice| slice.width == 2) => (Unit::Copy, "s_mov_b64"),
            _ => (Unit::Copy, "s_mov_b32"),
        };
        self.emit(unit, opcode, &[to], &[from]);
    }

    pub(super) fn in_bank(&mut self, bank: Bank, operand: Operand) -> Operand {
        if operand.slice().is_some_and(|slice| slice.bank == bank) {
            return operand;
        }
        let register = self.new_register(bank, 1);
        self.copy(register, operand);
        register
    }

    /// Both halves as one aligned register pair.
    pub(super) fn tuple(&mut self, bank: Bank, pair: Pair) -> Operand {
        let whole = pair[0].part(0, 2);
        if pair[0].slice().is_some_and(|low| low.bank == bank && low.first % 2 == 0) && whole.halves() == pair {
            return whole;
        }
        let register = self.new_register(bank, 2);
        register.halves().into_iter().zip(pair).for_each(|(to, from)| self.copy(to, from));
        register
    }

    /// Both halves as one source operand.
    pub(super) fn wide_source(&mut self, pair: Pair) -> Operand {
        match pair {
            [Operand::Imm(small @ -16..=64), Operand::Imm(high)] if high == small >> 31 => pair[0],
            _ => self.tuple(if pair.iter().any(|half| half.is_vector()) { Bank::Vector } else { Bank::Scalar }, pair),
        }
    }

    pub(super) fn scalar_sources<const N: usize>(&mut self, mut sources: [Operand; N]) -> [Operand; N] {
        if sources.iter().filter(|source| source.is_literal()).count() > 1 {
            sources[0] = self.in_bank(Bank::Scalar, sources[0]);
        }
        sources
    }

    pub(super) fn scalar<const N: usize>(&mut self, opcode: &'static str, width: u8, sources: [Operand; N]) -> Operand {
        let (sources, result) = (self.scalar_sources(sources), self.new_register(Bank::Scalar, width));
        self.emit(Unit::Scalar, opcode, &[result], &sources);
        result
    }

    /// Sources for the 64-bit encoding. `scalar` is the one scalar register that the instruction reads already.
    pub(super) fn long_sources(&mut self, sources: &[Operand], mut scalar: Option<Operand>) -> SmallVec<[Operand; 3]> {
        let mut fit = |source: Operand| match source.slice() {
            _ if source.is_vector() || source.is_inline() => source,
            Some(_) if *scalar.get_or_insert(source) == source => source,
            Some(slice) if slice.width == 2 => self.tuple(Bank::Vector, source.halves()),
            _ => self.in_bank(Bank::Vector, source),
        };
        sources.iter().map(|&source| fit(source)).collect()
    }

    pub(super) fn vop3(&mut self, opcode: &'static str, result: (Bank, u8), sources: &[Operand]) -> Operand {
        let (sources, result) = (self.long_sources(sources, None), self.new_register(result.0, result.1));
        self.emit(Unit::Vector, opcode, &[result], &sources);
        result
    }

    pub(super) fn vop1(&mut self, opcode: &'static str, source: Operand) -> Operand {
        let result = self.new_register(Bank::Vector, 1);
        self.emit(Unit::Vector, opcode, &[result], &[source]);
        result
    }

    pub(super) fn vop2(&mut self, forms: Vop2, left: Operand, right: Operand) -> Operand {
        let (opcode, sources) = match (forms.short, forms.exchanged) {
            (Some(opcode), _) if right.is_vector() => (opcode, [left, right]),
            (_, Some(opcode)) if left.is_vector() => (opcode, [right, left]),
            _ => {
                return self.vop3(
                    forms.long.0,
                    (Bank::Vector, 1),
                    &if forms.long.1 { [right, left] } else { [left, right] },
                );
            }
        };
        let result = self.new_register(Bank::Vector, 1);
        self.emit(Unit::Vector, opcode, &[result], &sources);
        result
    }

    /// For each lane, `mask ? if_true : if_false`.
    pub(super) fn choose(&mut self, mask: Operand, if_true: Operand, if_false: Operand) -> Operand {
        if let Operand::Imm(all_or_none) = mask {
            return if all_or_none == 0 { if_false } else { if_true };
        }
        let (sources, result) =
            (self.long_sources(&[if_false, if_true], Some(mask)), self.new_register(Bank::Vector, 1));
        self.emit(Unit::Vector, "v_cndmask_b32_e64", &[result], &[sources[0], sources[1], mask]);
        result
    }
}
