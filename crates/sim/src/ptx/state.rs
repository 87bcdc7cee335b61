//! A warp's registers and private memory, and the steps that only change data.

use super::program::*;
use super::types::Type;
use crate::{Fault, Finding, FindingKind, Memory, Place, Space, lanes};
use smallvec::SmallVec;
use warpglass_ir::Span;

pub struct State<'a> {
    program: &'a Program,
    pub place: Place,
    pub rows: Vec<Row>,
    /// Each lane's private memory, one after another.
    private: Vec<u8>,
}

fn read(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

fn write(bytes: &mut [u8], bits: u64) {
    bytes.iter_mut().zip(bits.to_le_bytes()).for_each(|(byte, new)| *byte = new);
}

impl<'a> State<'a> {
    pub fn new(program: &'a Program, place: Place) -> Self {
        let mut rows: Vec<Row> = program.initial.iter().map(|&bits| [bits; WIDTH]).collect();
        for (slot, special) in &program.specials {
            rows[*slot] = std::array::from_fn(|lane| special(&place, lane).into());
        }
        State { program, place, rows, private: vec![JUNK as u8; program.private.size() * WIDTH] }
    }

    #[inline]
    pub fn set(&mut self, output: Output, lane: usize, bits: u64) {
        self.rows[output.slot][lane] = bits & output.mask;
    }

    #[inline]
    pub fn lanes_where(&self, condition: Condition, mask: u64) -> u64 {
        let set = self.rows[condition.slot].iter().rev().fold(0, |set, &bits| set << 1 | u64::from(bits != 0));
        mask & if condition.is_negated { !set } else { set }
    }

    pub fn check_divisor(&self, slot: Slot, mask: u64, span: Span) -> Result<(), Finding> {
        match lanes(self.lanes_where(Condition { slot, is_negated: true }, mask)).next() {
            Some(lane) => Err(self.place.finding(FindingKind::DivisionByZero, span, lane, "divides by zero")),
            None => Ok(()),
        }
    }

    #[inline]
    pub fn compute(&mut self, [a, b, c, d]: [Slot; 4], results: &[(Output, Operation)], mask: u64) {
        let inputs = [&self.rows[a], &self.rows[b], &self.rows[c], &self.rows[d]];
        if let [(output, operation)] = results {
            let row = operation(inputs, mask);
            return self.set_row(*output, &row, mask);
        }
        let rows: Vec<Row> = results.iter().map(|(_, operation)| operation(inputs, mask)).collect();
        results.iter().zip(&rows).for_each(|((output, _), row)| self.set_row(*output, row, mask));
    }

    #[inline]
    pub fn set_row(&mut self, output: Output, values: &Row, mask: u64) {
        let row = &mut self.rows[output.slot];
        if mask == u32::MAX.into() {
            row.iter_mut().zip(values).for_each(|(bits, value)| *bits = value & output.mask);
        } else {
            lanes(mask).for_each(|lane| row[lane] = values[lane] & output.mask);
        }
    }

    /// An access must be aligned to its whole size.
    #[inline]
    fn bytes<'m>(
        &'m mut self,
        memory: &'m mut Memory,
        address: &Address,
        lane: usize,
        size: u64,
    ) -> Result<(Space, &'m mut [u8]), Fault> {
        let pointer = self.rows[address.base][lane].wrapping_add(address.offset) & address.mask;
        let (space, pointer) = match address.target {
            Target::Space(space) => (space, pointer),
            Target::Generic => Space::of_generic(pointer),
            Target::Parameter => (if pointer >> 32 == 0 { Space::Private } else { Space::Global }, pointer),
        };
        let layout = &self.program.private;
        let bytes = match space {
            Space::Global => memory.global(pointer, size, size),
            Space::Shared => memory.shared(pointer, size, size),
            Space::Private => layout.access(&mut self.private[lane * layout.size()..], pointer, size, size),
        };
        Ok((space, bytes?))
    }

    pub fn load(
        &mut self,
        memory: &mut Memory,
        address: &Address,
        ty: Type,
        outputs: &[Output],
        lane: usize,
    ) -> Result<(), Fault> {
        let (_, bytes) = self.bytes(memory, address, lane, ty.bytes() * outputs.len() as u64)?;
        let values: SmallVec<[u64; 4]> = bytes.chunks(ty.bytes() as usize).map(read).collect();
        outputs.iter().zip(values).for_each(|(&output, bits)| self.set(output, lane, ty.value(bits) as u64));
        Ok(())
    }

    pub fn store(
        &mut self,
        memory: &mut Memory,
        address: &Address,
        ty: Type,
        slots: &[Slot],
        lane: usize,
    ) -> Result<(), Fault> {
        let values: SmallVec<[u64; 4]> = slots.iter().map(|&slot| self.rows[slot][lane]).collect();
        let (_, bytes) = self.bytes(memory, address, lane, ty.bytes() * slots.len() as u64)?;
        bytes.chunks_mut(ty.bytes() as usize).zip(values).for_each(|(bytes, bits)| write(bytes, bits));
        Ok(())
    }

    /// Gives what memory held before.
    pub fn update(
        &mut self,
        memory: &mut Memory,
        address: &Address,
        ty: Type,
        lane: usize,
        update: impl Fn(u64, Space) -> u64,
    ) -> Result<u64, Fault> {
        let (space, bytes) = self.bytes(memory, address, lane, ty.bytes())?;
        let old = read(bytes);
        write(bytes, update(old, space));
        Ok(old)
    }

    /// Copies arguments or results between locations of the same sizes.
    pub fn pass(&mut self, sources: &[Location], destinations: &[Location], lane: usize) {
        let private = &mut self.private[lane * self.program.private.size()..];
        for (&Location { home, size }, destination) in sources.iter().zip(destinations) {
            match (home, destination.home) {
                (Home::Slot(from), Home::Slot(to)) => self.rows[to][lane] = self.rows[from][lane],
                (Home::Slot(from), Home::Private(to)) => write(&mut private[to..to + size], self.rows[from][lane]),
                (Home::Private(from), Home::Slot(to)) => self.rows[to][lane] = read(&private[from..from + size]),
                (Home::Private(from), Home::Private(to)) => private.copy_within(from..from + size, to),
            }
        }
    }
}
