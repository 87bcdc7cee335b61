//! The steps of a host thread, up to its next call or return.

use super::access::Reach;
use super::code::{Cell, Code, Step};
use super::machine::{Halting, Machine};
use crate::FindingKind;
use crate::definedness::{Origin, SAMPLES, Shadow};
use crate::memory::Space;
use crate::simt::{Action, Address, Edge, Operation, Slot, Transfer};
use smallvec::SmallVec;

/// What `compute` makes of inputs of which some are undefined.
#[cold]
fn sample<const COUNT: usize>(inputs: [Cell; COUNT], compute: impl Fn([u64; COUNT]) -> u64) -> Cell {
    let shadow = |cell: Cell| {
        let origin = Origin { site: 0, space: Space::Global, address: cell.origin };
        (cell.bits, Shadow { bits: cell.undefined, origin: (cell.origin != 0).then_some(origin) })
    };
    let Shadow { bits: undefined, origin } = Shadow::of(inputs.map(shadow), &compute);
    Cell { bits: compute(inputs.map(|cell| cell.bits)), undefined, origin: origin.map_or(0, |it| it.address) }
}

#[inline]
fn apply(operation: &Operation, [a, b, c, d]: [u64; 4]) -> u64 {
    let mut result = [0];
    operation([&[a], &[b], &[c], &[d]], &mut result, 1);
    result[0]
}

#[inline]
fn masked(cell: Cell, mask: u64) -> Cell {
    Cell { bits: cell.bits & mask, undefined: cell.undefined & mask, origin: cell.origin }
}

impl Machine {
    pub fn execute(&mut self, until: u64) -> Halting<()> {
        let (code, thread) = (self.code.clone(), self.thread());
        let (mut cells, base) = (std::mem::take(&mut thread.cells), thread.frames.last().map_or(0, |frame| frame.base));
        let outcome = self.run_straight(&code, &mut cells[base..], until.min(self.turn_end));
        self.thread().cells = cells;
        if !outcome? {
            return Ok(());
        }
        self.steps += 1;
        match &code.steps[self.at] {
            Step::Call(call) => self.call(call, base),
            Step::Return(slots) => self.leave(slots),
            Step::Refuse(error) => Err(error.clone().into()),
            Step::Common(_) | Step::Allocate(_) => Ok(()),
        }
    }

    /// Says whether it has stopped at a step that needs more than the slots of this call.
    fn run_straight(&mut self, code: &Code, cells: &mut [Cell], until: u64) -> Halting<bool> {
        while self.steps < until {
            let mut next = self.at + 1;
            match &code.steps[self.at] {
                Step::Common(Action::Branch { selector, cases, default }) => {
                    let value = self.defined(cells[*selector], "branches on");
                    let case = cases.binary_search_by_key(&value, |case| case.0).ok().map(|at| &cases[at].1);
                    next = case.or(default.as_ref()).map_or(next, |edge| follow(edge, cells));
                }
                Step::Common(action) => self.change_data(action, cells)?,
                Step::Allocate(it) => {
                    let size = it.size.saturating_mul(self.defined(cells[it.count], "takes a length from"));
                    cells[it.result] = self.push_object(it.name.clone(), size, it.element_size)?.into();
                }
                _ => return Ok(true),
            }
            (self.at, self.steps) = (next, self.steps + 1);
        }
        Ok(false)
    }

    #[inline]
    fn pointer(&mut self, address: Address, cells: &[Cell]) -> u64 {
        self.defined(cells[address.base], "takes an address from").wrapping_add(address.offset)
    }

    #[inline(always)]
    fn change_data(&mut self, action: &Action, cells: &mut [Cell]) -> Halting<()> {
        match action {
            Action::Compute { inputs, results } => self.compute(*inputs, results, cells),
            Action::Load(transfer) => {
                let pointer = self.pointer(transfer.address, cells);
                for piece in &transfer.pieces {
                    let cell = self.load_as(pointer.wrapping_add(piece.offset), piece.size, transfer.atomic)?;
                    cells[piece.value.slot] = masked(cell, piece.value.mask);
                }
            }
            Action::Store(transfer) => {
                let pointer = self.pointer(transfer.address, cells);
                for piece in &transfer.pieces {
                    self.store_as(
                        pointer.wrapping_add(piece.offset),
                        piece.size,
                        cells[piece.value.slot],
                        transfer.atomic,
                    )?;
                }
            }
            _ => self.change_data_rarely(action, cells)?,
        }
        Ok(())
    }

    #[inline(always)]
    fn compute(&mut self, inputs: [Slot; 4], results: &[(crate::simt::Output, Operation)], cells: &mut [Cell]) {
        let [a, b, c, d] = [&cells[inputs[0]], &cells[inputs[1]], &cells[inputs[2]], &cells[inputs[3]]];
        let Some((output, operation)) = results.first() else { return };
        cells[output.slot] = if a.undefined | b.undefined | c.undefined | d.undefined == 0 {
            (apply(operation, [a.bits, b.bits, c.bits, d.bits]) & output.mask).into()
        } else {
            self.steps += SAMPLES as u64;
            sample([*a, *b, *c, *d], |inputs| apply(operation, inputs) & output.mask)
        };
    }

    #[inline(never)]
    fn change_data_rarely(&mut self, action: &Action, cells: &mut [Cell]) -> Halting<()> {
        match action {
            Action::Divide(divisor, division) => {
                if self.defined(cells[*divisor], "divides by") == 0 {
                    return Err(self.fault(FindingKind::DivisionByZero, "divides by zero"));
                }
                self.change_data(division, cells)?;
            }
            Action::Copy(copies) => copies.iter().for_each(|&(to, from)| cells[to] = cells[from]),
            Action::Define(slots) => slots.iter().for_each(|&slot| cells[slot].undefined = 0),
            Action::Update(transfer, operands, update) => {
                let (pointer, &Transfer { size, atomic, .. }) = (self.pointer(transfer.address, cells), &**transfer);
                let (old, output) = (self.load_as(pointer, size, atomic)?, transfer.pieces[0].value);
                let new = sample([old, cells[operands[0]], cells[operands[1]]], |inputs| update(inputs, Space::Global));
                // A compare-and-exchange that fails only reads.
                if !atomic.is_some_and(|it| it.compares) || old.bits == cells[operands[0]].bits {
                    self.store_as(pointer, size, new, atomic)?;
                }
                cells[output.slot] = masked(old, output.mask);
            }
            &Action::Bulk { to, from, length } => {
                let (to, length) = (self.pointer(to, cells), self.defined(cells[length], "takes a length from"));
                match from.map(|from| self.pointer(from, cells)) {
                    Ok(from) => self.copy(to, from, length, Reach::Host)?,
                    Err(byte) => self.set_bytes(to, cells[byte], length, Reach::Host)?,
                }
            }
            Action::Fence(fence) => self.order.fence(self.current, *fence),
            Action::Trap(action) => return Err(self.fault(FindingKind::Trap, action)),
            _ => {}
        }
        Ok(())
    }
}

/// Does an edge's copies, all at once, and gives its step.
#[inline]
fn follow(edge: &Edge, cells: &mut [Cell]) -> usize {
    match edge.copies[..] {
        [] => {}
        [(to, from)] => cells[to] = cells[from],
        [(a, from_a), (b, from_b)] => (cells[a], cells[b]) = (cells[from_a], cells[from_b]),
        _ => {
            let values: SmallVec<[Cell; 8]> = edge.copies.iter().map(|copy| cells[copy.1]).collect();
            edge.copies.iter().zip(values).for_each(|(copy, value)| cells[copy.0] = value);
        }
    }
    edge.step
}
