//! The dependences that the hardware leaves to the compiler. Of those in the manuals, our instructions can meet these.
//!
//! | Processor | After | Before | Needs |
//! |---|---|---|---|
//! | gfx90a | A vector instruction writes a scalar register | A vector memory instruction reads it | 5 wait states |
//! | gfx90a | The same | `v_div_fmas` reads it, or it chooses a lane | 4 wait states |
//! | gfx90a | A store of over 64 bits | A vector instruction writes its data | 1 wait state |
//! | gfx90a | A run of memory instructions, which XNACK may replay | One that overwrites what they read | A break |
//! | gfx1100 | A transcendental instruction | One of the next few vector instructions reads its result | `s_waitcnt_depctr` |

use crate::arch::Arch;
use crate::forward::{self, Tracker};
use crate::isa::*;
use crate::mir::{Bank, Code, Instruction, Operand, Slice, slices};
use smallvec::SmallVec;

const SCALAR_TO_MEMORY: u8 = 5;
const SCALAR_TO_LANE: u8 = 4;
/// A transcendental result is in flight while this many vector instructions follow.
const TRANSCENDENTAL_SHADOW: u8 = 6;
const ALL_VECTOR_RESULTS: Operand = Operand::Imm(0xfff);

pub fn insert(code: &mut Code, arch: Arch) -> bool {
    match arch {
        Arch::Gfx90a => forward::rewrite(code, Cdna::default()),
        Arch::Gfx1100 => forward::rewrite(code, Rdna::default()),
    }
}

/// Registers, each with how many more steps it is delicate for.
#[derive(Default)]
struct Recent(SmallVec<[(Slice, u8); 6]>);

/// The derived one goes entry by entry, and is slow even for none.
impl Clone for Recent {
    fn clone(&self) -> Self {
        Recent(if self.0.is_empty() { SmallVec::new() } else { SmallVec::from_slice(&self.0) })
    }
}

impl Recent {
    fn remaining(&self, operands: &[Operand]) -> u8 {
        let touched = self.0.iter().filter(|entry| slices(operands).any(|slice| slice.overlaps(entry.0)));
        touched.map(|entry| entry.1).max().unwrap_or(0)
    }

    #[inline]
    fn pass(&mut self, steps: u8) {
        if self.0.is_empty() {
            return;
        }
        self.0.retain(|entry| {
            entry.1 = entry.1.saturating_sub(steps);
            entry.1 > 0
        });
    }

    fn merge(&mut self, other: &Recent) -> bool {
        if other.0.is_empty() {
            return false;
        }
        let is_news = |entry: &&(Slice, u8)| !self.0.iter().any(|own| own.0 == entry.0 && own.1 >= entry.1);
        let news: SmallVec<[_; 6]> = other.0.iter().filter(is_news).copied().collect();
        self.0.extend_from_slice(&news);
        !news.is_empty()
    }
}

#[derive(Clone, Default)]
struct Rdna(Recent);

impl Tracker for Rdna {
    fn merge(&mut self, other: &Self) -> bool {
        self.0.merge(&other.0)
    }

    fn step(&mut self, instruction: &Instruction, out: &mut Vec<Instruction>) {
        let (kind, recent) = (instruction.op.kind, &mut self.0);
        let must_wait = match kind {
            Kind::Vector => recent.remaining(instruction.inputs()) > 0,
            _ => kind == Kind::Transfer && !recent.0.is_empty(),
        };
        if must_wait {
            out.push(Instruction::new(S_WAITCNT_DEPCTR, &[], &[ALL_VECTOR_RESULTS], instruction.span));
        }
        // Memory instructions wait for the vector unit by themselves.
        if must_wait || matches!(kind, Kind::VectorMemory | Kind::Lds | Kind::Flat) {
            recent.0.clear();
        }
        recent.pass(u8::from(kind == Kind::Vector));
        if instruction.op.is(TRANSCENDENTAL) {
            recent.0.extend(slices(instruction.results()).map(|result| (result, TRANSCENDENTAL_SHADOW)));
        }
        out.push(*instruction);
    }
}

#[derive(Clone, Default)]
struct Cdna {
    scalars_written: Recent,
    being_stored: Recent,
    /// What the run of memory instructions that has just been issued reads and writes.
    run_reads: Recent,
    run_writes: Recent,
}

impl Cdna {
    fn states_needed(&self, instruction: &Instruction) -> u8 {
        let (op, inputs) = (instruction.op, instruction.inputs());
        match op.kind {
            Kind::VectorMemory | Kind::Flat => {
                self.scalars_written.remaining(inputs).max(self.breaks_run(instruction).into())
            }
            Kind::ScalarMemory => self.breaks_run(instruction).into(),
            Kind::Vector => {
                let delicate = if op.is(HIDES_VCC | SELECTS_LANE) { &inputs[inputs.len() - 1..] } else { &[] };
                let for_scalar =
                    self.scalars_written.remaining(delicate).saturating_sub(SCALAR_TO_MEMORY - SCALAR_TO_LANE);
                for_scalar.max(self.being_stored.remaining(instruction.results()))
            }
            // The jump itself is one.
            Kind::Transfer => self.scalars_written.0.iter().map(|entry| entry.1 - 1).max().unwrap_or(0),
            _ => 0,
        }
    }

    /// Scalar and vector loads form separate runs, and the bank of what they write tells them apart.
    fn breaks_run(&self, instruction: &Instruction) -> bool {
        let is_scalar = instruction.op.kind == Kind::ScalarMemory;
        let Some(&(first, _)) = self.run_writes.0.first() else {
            return !is_scalar && self.run_reads.remaining(instruction.results()) > 0;
        };
        let (results, inputs) = (instruction.results(), instruction.inputs());
        let overwrites_itself = slices(results).any(|result| slices(inputs).any(|input| input.overlaps(result)));
        // A store might overwrite what a replayed load reads.
        (first.bank == Bank::Scalar) == is_scalar
            && (results.is_empty()
                || overwrites_itself
                || self.run_is_spoilt()
                || self.run_reads.remaining(results) > 0)
    }

    fn run_is_spoilt(&self) -> bool {
        self.run_writes.0.iter().any(|written| self.run_reads.remaining(&[Operand::Reg(written.0)]) > 0)
    }
}

impl Tracker for Cdna {
    fn merge(&mut self, other: &Self) -> bool {
        self.scalars_written.merge(&other.scalars_written)
            | self.being_stored.merge(&other.being_stored)
            | self.run_reads.merge(&other.run_reads)
            | self.run_writes.merge(&other.run_writes)
    }

    fn step(&mut self, instruction: &Instruction, out: &mut Vec<Instruction>) {
        let (states, kind) = (self.states_needed(instruction), instruction.op.kind);
        if states > 0 {
            out.push(Instruction::new(S_NOP, &[], &[Operand::Imm(i32::from(states) - 1)], instruction.span));
        }
        out.push(*instruction);
        self.scalars_written.pass(states + 1);
        self.being_stored.pass(1);
        let is_memory = matches!(kind, Kind::ScalarMemory | Kind::VectorMemory | Kind::Flat);
        let is_other_run =
            self.run_writes.0.first().is_some_and(|it| it.0.bank == Bank::Scalar) != (kind == Kind::ScalarMemory);
        if states > 0 || !is_memory || is_other_run {
            self.run_reads.0.clear();
            self.run_writes.0.clear();
        }
        if kind == Kind::Vector {
            let written = slices(instruction.results()).filter(|slice| slice.bank == Bank::Scalar);
            written.for_each(|slice| self.scalars_written.0.push((slice, SCALAR_TO_MEMORY)));
        } else if is_memory {
            self.being_stored
                .0
                .extend(slices(instruction.inputs()).filter(|data| data.width > 2).map(|data| (data, 1)));
            for (run, operands) in
                [(&mut self.run_reads, instruction.inputs()), (&mut self.run_writes, instruction.results())]
            {
                run.merge(&Recent(slices(operands).map(|slice| (slice, 1)).collect()));
            }
        }
    }
}
