//! A warp's slots, with their definedness.

use super::program::*;
use crate::definedness::{SAMPLES, Shadow, Shadows};
use crate::engine::{MOST_LANES, ones};
use crate::{Place, lanes};

pub type Row = [u64; MOST_LANES];

pub struct Rows {
    pub width: usize,
    /// A slot's lanes lie together.
    values: Vec<u64>,
    pub shadows: Shadows,
    first_spare: Slot,
}

impl Rows {
    pub fn new(program: &Program, place: &Place) -> Rows {
        let (width, initial) = (program.width, &program.initial);
        let mut values = Vec::with_capacity(initial.len() * width);
        initial.iter().for_each(|&(bits, _)| values.resize(values.len() + width, bits));
        for (slot, special) in &program.specials {
            (0..width).for_each(|lane| values[slot * width + lane] = special(place, lane).into());
        }
        let shadows = Shadows::new(initial.iter().map(|entry| entry.1).collect());
        Rows { width, values, shadows, first_spare: initial.len() }
    }

    /// A slot for a value on its way, which the program does not know of.
    pub fn spare(&mut self, index: usize) -> Slot {
        while self.values.len() <= (self.first_spare + index) * self.width {
            self.values.resize(self.values.len() + self.width, 0);
            self.shadows.add_register();
        }
        self.first_spare + index
    }

    #[inline]
    pub fn row(&self, slot: Slot) -> &[u64] {
        &self.values[slot * self.width..][..self.width]
    }

    #[inline]
    pub fn get(&self, slot: Slot, lane: usize) -> u64 {
        self.values[slot * self.width + lane]
    }

    pub fn with_shadow(&self, slot: Slot, lane: usize) -> (u64, Shadow) {
        (self.get(slot, lane), self.shadows.get(slot, lane))
    }

    pub fn set(&mut self, output: Output, lane: usize, (bits, shadow): (u64, Shadow)) {
        self.values[output.slot * self.width + lane] = bits & output.mask;
        self.shadows.set(output.slot, lane, shadow.with_bits(shadow.bits & output.mask));
    }

    /// The values are defined.
    #[inline]
    pub fn set_row(&mut self, output: Output, values: &[u64], mask: u64) {
        let row = &mut self.values[output.slot * self.width..][..self.width];
        if mask == ones(self.width as u32) {
            row.iter_mut().zip(values).for_each(|(bits, value)| *bits = value & output.mask);
        } else {
            lanes(mask).for_each(|lane| row[lane] = values[lane] & output.mask);
        }
        self.shadows.define(output.slot, mask);
    }

    #[inline]
    pub fn copy(&mut self, to: Slot, from: Slot, mask: u64) {
        let (width, [start, source]) = (self.width, [to, from].map(|slot| slot * self.width));
        if mask == ones(width as u32) {
            self.values.copy_within(source..source + width, start);
        } else {
            lanes(mask).for_each(|lane| self.values[start + lane] = self.values[source + lane]);
        }
        self.shadows.copy(to, from, mask);
    }

    /// All sources are read before any copy is written.
    pub fn copy_at_once(&mut self, copies: &[(Slot, Slot)], mask: u64) {
        let overlap = |(at, copy): (usize, &(Slot, Slot))| copies[..at].iter().any(|earlier| earlier.0 == copy.1);
        if copies.len() <= 8 && !copies.iter().enumerate().any(overlap) {
            return copies.iter().for_each(|&(to, from)| self.copy(to, from, mask));
        }
        let first = self.spare(copies.len()) - copies.len();
        (first..).zip(copies).for_each(|(spare, copy)| self.copy(spare, copy.1, mask));
        (first..).zip(copies).for_each(|(spare, copy)| self.copy(copy.0, spare, mask));
    }

    #[inline]
    pub fn lanes_where(&self, condition: Condition, mask: u64) -> u64 {
        let set = self.row(condition.slot).iter().rev().fold(0, |set, &bits| set << 1 | u64::from(bits != 0));
        mask & if condition.is_negated { !set } else { set }
    }

    /// Says whether any input was undefined.
    #[inline]
    pub fn compute(
        &mut self,
        inputs: [Slot; 4],
        results: &[(Output, Operation)],
        mask: u64,
        scratch: &mut Row,
    ) -> bool {
        let undefined = inputs.iter().fold(0, |lanes, &slot| lanes | self.shadows.undefined_lanes(slot)) & mask;
        if let ([(output, operation)], 0) = (results, undefined) {
            operation(inputs.map(|slot| self.row(slot)), &mut scratch[..self.width], mask);
            self.set_row(*output, scratch, mask);
            return false;
        }
        let first = self.spare(results.len()) - results.len();
        for (slot, (output, operation)) in (first..).zip(results) {
            operation(inputs.map(|slot| self.row(slot)), &mut scratch[..self.width], mask);
            self.set_row(Output { slot, ..*output }, scratch, mask);
            if undefined != 0 {
                self.sample(inputs, operation, Output { slot, ..*output }, undefined);
            }
        }
        (first..).zip(results).for_each(|(slot, result)| self.copy(result.0.slot, slot, mask));
        undefined != 0
    }

    /// Finds the undefined bits of a result that has been computed.
    fn sample(&mut self, inputs: [Slot; 4], operation: &Operation, output: Output, mask: u64) {
        let (mut rows, mut result, mut differing) = ([[0; MOST_LANES]; 4], [0; MOST_LANES], [0; MOST_LANES]);
        rows.iter_mut().zip(inputs).for_each(|(row, slot)| row[..self.width].copy_from_slice(self.row(slot)));
        for sample in 0..SAMPLES {
            for (at, (row, &slot)) in rows.iter_mut().zip(&inputs).enumerate() {
                for lane in lanes(mask & self.shadows.undefined_lanes(slot)) {
                    row[lane] = self.shadows.get(slot, lane).sample(sample, row[lane], self.get(inputs[at ^ 1], lane));
                }
            }
            operation(rows.each_ref().map(|row| &row[..]), &mut result[..self.width], mask);
            lanes(mask).for_each(|lane| differing[lane] |= (result[lane] ^ self.get(output.slot, lane)) & output.mask);
        }
        for lane in lanes(mask) {
            let merged = inputs.iter().fold(Shadow::DEFINED, |merged, &slot| merged.or(self.shadows.get(slot, lane)));
            self.shadows.set(output.slot, lane, merged.with_bits(differing[lane]));
        }
    }
}
