//! Emitting instructions within the limits of their encodings.
//!
//! A scalar instruction takes one literal. A vector one reads scalar registers and literals over a bus that carries one
//! value on gfx90a and two on gfx1100; and on gfx90a a literal can only be the first source of a short encoding.

use super::{Pair, Selector};
use crate::isa::*;
use crate::mir::{Bank, Block, INLINE_FLOATS, Instruction, Modifiers, Operand, ZERO};
use smallvec::SmallVec;
use warpglass_ir::{EntityRef, GlobalId};

/// A copy is used again by this many instructions after it. Further on, the register is worth more than the copy.
const MEMORY: usize = 48;
/// How many copies into each bank are made ahead of a loop.
const HOISTED: [usize; 2] = [16, 4];

/// A source of a vector instruction, with the modifiers that floats can have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Source {
    pub operand: Operand,
    pub is_negated: bool,
    pub is_absolute: bool,
    pub is_low_only: bool,
}

impl From<Operand> for Source {
    fn from(operand: Operand) -> Source {
        Source { operand, is_negated: false, is_absolute: false, is_low_only: false }
    }
}

impl std::ops::Neg for Source {
    type Output = Source;

    fn neg(self) -> Source {
        Source { is_negated: !self.is_negated, ..self }
    }
}

/// A constant that is inline in every float format.
pub(super) fn inline(value: f32) -> Operand {
    INLINE_FLOATS.iter().position(|&float| float == value).map_or(ZERO, |index| Operand::Float(index as u8))
}

#[derive(Clone, Copy)]
struct Copied {
    words: [Option<Operand>; 2],
    register: Operand,
    /// How many instructions had been emitted.
    time: usize,
}

struct OpenLoop {
    preheader: usize,
    /// Registers with lower numbers hold their values all through the loop.
    first_register: usize,
    hoisted: Vec<Copied>,
}

/// The copies of constants and scalars that can be used again where selection is.
#[derive(Default)]
pub(super) struct Copies {
    dominating: Vec<Copied>,
    loops: Vec<OpenLoop>,
    time: usize,
}

impl Selector<'_> {
    /// Gives its number.
    pub(super) fn start_block(&mut self) -> usize {
        self.code.blocks.push(Block { loop_depth: self.copies.loops.len() as u32, ..Block::default() });
        self.scc = None;
        self.code.blocks.len() - 1
    }

    /// Selects code that may not run, so that what follows cannot use its copies.
    pub(super) fn scoped<T>(&mut self, select: impl FnOnce(&mut Self) -> T) -> T {
        let (count, result) = (self.copies.dominating.len(), select(self));
        self.copies.dominating.truncate(count);
        result
    }

    /// Selects a loop, whose preheader is the current block.
    pub(super) fn in_loop<T>(&mut self, select: impl FnOnce(&mut Self) -> T) -> T {
        let (preheader, first_register) = (self.code.blocks.len() - 1, self.code.registers.len());
        self.copies.loops.push(OpenLoop { preheader, first_register, hoisted: Vec::new() });
        let result = self.scoped(select);
        self.copies.loops.pop();
        result
    }

    pub(super) fn is_in_loop(&self) -> bool {
        !self.copies.loops.is_empty()
    }

    pub(super) fn forget_copies(&mut self) {
        self.copies.time += MEMORY;
    }

    /// Whether the innermost loop does not change it.
    pub(super) fn is_invariant(&self, operand: Operand) -> bool {
        let first = self.copies.loops.last().map_or(0, |open| open.first_register);
        operand.slice().is_none_or(|slice| slice.reg.index() < first)
    }

    /// Appends to the block before the innermost loop.
    pub(super) fn emit_ahead(&mut self, op: Op, result: Operand, inputs: &[Operand]) {
        let block = self.copies.loops.last().map_or(self.code.blocks.len() - 1, |open| open.preheader);
        self.code.blocks[block].instructions.push(Instruction::new(op, &[result], inputs, self.span));
    }

    /// Emits an instruction whose operands are known to fit.
    pub(super) fn emit(&mut self, op: Op, results: &[Operand], inputs: &[Operand]) -> &mut Instruction {
        if op.kind != Kind::Scalar || op.is(WRITES_SCC) {
            self.scc = None;
        }
        self.copies.time += 1;
        let last = self.code.blocks.len() - 1;
        self.code.blocks[last].instructions.push_mut(Instruction::new(op, results, inputs, self.span))
    }

    pub(super) fn new_mask(&mut self) -> Operand {
        self.code.new_register(Bank::Scalar, self.arch.mask_width())
    }

    fn new_result(&mut self, op: Op, bank: Bank) -> Operand {
        if op.width == 0 { self.new_mask() } else { self.code.new_register(bank, op.width) }
    }

    /// Copies 32 bits, or scalar pairs. Only a uniform value may go from a vector register to a scalar one.
    pub(super) fn copy(&mut self, to: Operand, from: Operand) {
        self.emit(if from.is_vector() && !to.is_vector() { V_READFIRSTLANE } else { COPY }, &[to], &[from]);
    }

    pub(super) fn in_bank(&mut self, bank: Bank, operand: Operand) -> Operand {
        self.tuple(bank, &[operand])
    }

    /// The words in consecutive, aligned registers.
    pub(super) fn tuple(&mut self, bank: Bank, words: &[Operand]) -> Operand {
        let whole = words[0].part(0, words.len() as u8);
        let alignment = self.arch.alignment(bank, words.len() as u32) as u8;
        let is_in_place = whole.slice().is_some_and(|slice| slice.bank == bank && slice.first % alignment == 0);
        if is_in_place && words.iter().zip(0..).all(|(&word, at)| word == whole.part(at, 1)) {
            return whole;
        }
        let is_reusable = words.len() <= 2 && !words.iter().any(|word| word.is_vector());
        let (key, time) = ([words.first().copied(), words.get(1).copied()], self.copies.time);
        if let Some(register) = is_reusable.then(|| self.earlier_copy(bank, key)).flatten() {
            return register;
        }
        let register = self.code.new_register(bank, words.len() as u8);
        let (copied, is_invariant) =
            (Copied { words: key, register, time }, words.iter().all(|&it| self.is_invariant(it)));
        let has_room = |open: &&mut OpenLoop| {
            open.hoisted.iter().filter(|it| it.register.bank() == Some(bank)).count() < HOISTED[bank as usize]
        };
        if let Some(open) = self.copies.loops.last_mut().filter(|open| is_reusable && is_invariant && has_room(open)) {
            open.hoisted.push(copied);
            words.iter().zip(0..).for_each(|(&word, at)| self.emit_ahead(COPY, register.part(at, 1), &[word]));
        } else {
            self.copies.dominating.extend(is_reusable.then_some(copied));
            words.iter().zip(0..).for_each(|(&word, at)| self.copy(register.part(at, 1), word));
        }
        register
    }

    fn earlier_copy(&self, bank: Bank, words: [Option<Operand>; 2]) -> Option<Operand> {
        let Copies { dominating, loops, time } = &self.copies;
        let recent = dominating.iter().rev().take_while(|copied| time - copied.time <= MEMORY);
        let mut all = recent.chain(loops.iter().rev().take(2).flat_map(|open| &open.hoisted));
        all.find(|copied| copied.words == words && copied.register.bank() == Some(bank)).map(|copied| copied.register)
    }

    pub(super) fn address_of(&mut self, variable: GlobalId) -> Operand {
        let (symbol, time) = (Operand::Symbol(variable), self.copies.time);
        let words = [Some(symbol), None];
        self.earlier_copy(Bank::Scalar, words).unwrap_or_else(|| {
            let register = self.code.new_register(Bank::Scalar, 2);
            let made = self.copies.loops.last_mut().map_or(&mut self.copies.dominating, |open| &mut open.hoisted);
            made.push(Copied { words, register, time });
            self.emit_ahead(ADDRESS, register, &[symbol]);
            self.scc = None;
            register
        })
    }

    /// Both halves as one source operand.
    pub(super) fn wide_source(&mut self, pair: Pair) -> Operand {
        match pair {
            [Operand::Imm(small @ -16..=64), Operand::Imm(high)] if high == small >> 31 => pair[0],
            _ => self.tuple(if are_scalar(&pair) { Bank::Scalar } else { Bank::Vector }, &pair),
        }
    }

    pub(super) fn scalar_sources<const N: usize>(&mut self, mut sources: [Operand; N]) -> [Operand; N] {
        if sources.iter().filter(|source| source.is_literal()).count() > 1 {
            sources[0] = self.in_bank(Bank::Scalar, sources[0]);
        }
        sources
    }

    pub(super) fn salu<const N: usize>(&mut self, op: Op, sources: [Operand; N]) -> Operand {
        let (sources, result) = (self.scalar_sources(sources), self.new_result(op, Bank::Scalar));
        self.emit(op, &[result], &sources);
        result
    }

    pub(super) fn valu<const N: usize>(&mut self, op: Op, sources: [impl Into<Source>; N]) -> Operand {
        let result = self.new_result(op, Bank::Vector);
        self.valu_into(op, &[result], &mut sources.map(Into::into));
        result
    }

    pub(super) fn valu_into(&mut self, mut op: Op, results: &[Operand], sources: &mut [Source]) -> &mut Instruction {
        let has_short_form = op.form == Form::Short || op.form == Form::ShortOnCdna && !self.arch.is_rdna();
        if let [first, second, ..] = sources
            && has_short_form
        {
            let rank = |it: &Source| 2 * u8::from(it.operand.is_vector()) + u8::from(it.operand.slice().is_some());
            if rank(first) > rank(second) && (op.is(COMMUTES) || op.reversed.is_some()) {
                std::mem::swap(first, second);
                op = op.reversed.unwrap_or(op);
            }
        }
        let is_plain = sources.iter().all(|it| !it.is_negated && !it.is_absolute);
        // The other short encodings depend on whether allocation finds `vcc` free.
        let is_surely_short = has_short_form && is_plain && op.width > 0 && results.len() == 1 && !op.is(TAKES_MASK);
        if let [first, second] = sources
            && is_surely_short
            && !self.arch.is_rdna()
            && first.operand.is_literal()
            && !second.operand.is_inline()
        {
            second.operand = self.in_bank(Bank::Vector, second.operand);
        }
        let takes_literal = is_surely_short && sources[1..].iter().all(|it| it.operand.is_vector());
        self.fit_on_bus(op, sources, takes_literal || self.arch.is_rdna());
        let bits = |has: fn(&Source) -> bool| sources.iter().rfold(0, |bits, source| bits << 1 | u8::from(has(source)));
        let (negated, absolute, low_only) =
            (bits(|it| it.is_negated), bits(|it| it.is_absolute), bits(|it| it.is_low_only));
        let operands: SmallVec<[Operand; 4]> = sources.iter().map(|source| source.operand).collect();
        let instruction = self.emit(op, results, &operands);
        instruction.modifiers = Modifiers { negated, absolute, low_only, ..Modifiers::default() };
        instruction
    }

    /// A mask has the first claim on the bus, then what is in scalar registers already, and last the literals.
    fn fit_on_bus(&mut self, op: Op, sources: &mut [Source], takes_literal: bool) {
        let room = if op.is(NARROW_BUS) { 1 } else { self.arch.pick(1, 2) };
        let mut carried = SmallVec::<[Operand; 2]>::new();
        carried.extend(sources.last().filter(|_| op.is(TAKES_MASK)).map(|mask| mask.operand));
        for is_literal in [false, true] {
            for Source { operand, .. } in sources.iter_mut() {
                let is_waiting = if is_literal { operand.is_literal() } else { operand.bank() == Some(Bank::Scalar) };
                if !is_waiting || carried.contains(operand) {
                    continue;
                }
                if carried.len() == room {
                    let words = operand.halves();
                    *operand = self.tuple(Bank::Vector, &words[..operand.width().into()]);
                    continue;
                }
                if is_literal && (!takes_literal || carried.iter().any(|other| other.is_literal())) {
                    *operand = self.in_bank(Bank::Scalar, *operand);
                }
                carried.push(*operand);
            }
        }
    }
}

/// Whether the scalar unit can work on these.
pub(super) fn are_scalar(operands: &[Operand]) -> bool {
    !operands.iter().any(|operand| operand.is_vector())
}
