//! Register allocation: copies are coalesced where live ranges allow, and then each register takes the lowest aligned
//! place that is free throughout its life.

mod liveness;

use crate::mir::*;
use liveness::{Ranges, add, overlap};
use warpglass_ir::{SecondaryMap, Span};

/// How many registers of each bank a kernel uses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub scalar: u16,
    pub vector: u16,
}

/// Where a bank ran out.
pub struct Shortage {
    pub bank: Bank,
    pub span: Span,
}

struct Allocator<'a> {
    code: &'a mut Code,
    units: Units,
    ranges: Vec<Ranges>,
    /// For a register that has become part of another: that one, and the offset within it.
    merged: SecondaryMap<Reg, Option<(Reg, u8)>>,
}

pub fn allocate(code: &mut Code) -> Result<Usage, Shortage> {
    let units = Units::new(&code.registers);
    let ranges = liveness::live_ranges(code, &units);
    let mut allocator = Allocator { code, units, ranges, merged: SecondaryMap::new() };
    allocator.coalesce();
    let usage = allocator.assign()?;
    allocator.rewrite();
    Ok(usage)
}

impl Allocator<'_> {
    /// The same units, in the register that now holds them.
    fn resolve(&self, mut slice: Slice) -> Slice {
        while let Some((reg, offset)) = self.merged[slice.reg] {
            slice = Slice { reg, first: slice.first + offset, ..slice };
        }
        slice
    }

    fn coalesce(&mut self) {
        let instructions = self.code.blocks.iter().flat_map(|block| &block.instructions);
        let copies = instructions
            .filter(|it| it.unit == Unit::Copy)
            .filter_map(|it| it.operands[0].slice().zip(it.operands[1].slice()));
        // Later copies first: those are the ones at the ends of loops.
        for (to, from) in copies.filter(|copy| copy.0.bank == copy.1.bank).rev().collect::<Vec<_>>() {
            let (to, from) = (self.resolve(to), self.resolve(from));
            let life = |slice: Slice| self.ranges[self.units.of_register(slice.reg).start].len();
            // The shorter list of ranges is the one that moves.
            let (small, large) = if life(to) < life(from) { (to, from) } else { (from, to) };
            if to.reg != from.reg && !self.try_merge(small, large) {
                self.try_merge(large, small);
            }
        }
    }

    /// Makes `inner`'s register part of `outer`'s, so that the two slices coincide.
    fn try_merge(&mut self, inner: Slice, outer: Slice) -> bool {
        let (data, outer_width) = (self.code.registers[inner.reg], self.code.registers[outer.reg].width);
        let fits = |offset: &u8| {
            offset.is_multiple_of(data.width) && offset + data.width <= outer_width && data.place.is_none()
        };
        let Some(offset) = outer.first.checked_sub(inner.first).filter(fits) else { return false };
        let pairs = self.units.of_register(inner.reg).zip(self.units.of_register(outer.reg).skip(offset.into()));
        if pairs.clone().any(|(inner, outer)| overlap(&self.ranges[inner], &self.ranges[outer])) {
            return false;
        }
        for (inner, outer) in pairs {
            let moved = std::mem::take(&mut self.ranges[inner]);
            add(&mut self.ranges[outer], &moved);
        }
        self.merged[inner.reg] = Some((outer.reg, offset));
        true
    }

    fn assign(&mut self) -> Result<Usage, Shortage> {
        let start = |reg: Reg| self.units.of_register(reg).filter_map(|unit| Some(self.ranges[unit].first()?.0)).min();
        let registers =
            self.code.registers.iter().filter_map(|(reg, data)| Some((data.place.is_none(), start(reg)?, reg)));
        let mut registers: Vec<_> = registers.collect();
        registers.sort_unstable();
        // When each physical register is busy.
        let mut banks: [Vec<Ranges>; 2] = Default::default();
        for (_, _, reg) in registers {
            let RegData { bank, width, place } = self.code.registers[reg];
            let (busy, lives, width) =
                (&mut banks[bank as usize], &self.ranges[self.units.of_register(reg)], usize::from(width));
            let is_free = |&first: &usize| busy.iter().skip(first).zip(lives).all(|(busy, life)| !overlap(busy, life));
            let first =
                place.map(usize::from).or_else(|| (0..=bank.size() - width).step_by(width.min(4)).find(is_free));
            let first = first.ok_or_else(|| self.shortage(reg))?;
            busy.resize(busy.len().max(first + width), Ranges::new());
            for (busy, life) in busy[first..].iter_mut().zip(lives) {
                add(busy, life);
            }
            self.code.registers[reg].place = Some(first as u16);
        }
        Ok(Usage { scalar: banks[0].len() as u16, vector: banks[1].len() as u16 })
    }

    fn shortage(&self, reg: Reg) -> Shortage {
        let mut instructions = self.code.blocks.iter().flat_map(|block| &block.instructions);
        let writer = instructions
            .find(|it| it.results().iter().filter_map(|it| it.slice()).any(|it| self.resolve(it).reg == reg));
        Shortage { bank: self.code.registers[reg].bank, span: writer.map_or(Span::NONE, |writer| writer.span) }
    }

    fn rewrite(&mut self) {
        let mut blocks = std::mem::take(&mut self.code.blocks);
        for block in &mut blocks {
            block.instructions.retain_mut(|instruction| {
                for operand in &mut instruction.operands {
                    *operand = operand.slice().map_or(*operand, |slice| Operand::Reg(self.resolve(slice)));
                }
                if instruction.unit != Unit::Copy {
                    return instruction.unit != Unit::Undefined;
                }
                instruction.unit = if instruction.operands[0].is_vector() { Unit::Vector } else { Unit::Scalar };
                !self.code.places(instruction.results()).eq(self.code.places(instruction.inputs()))
            });
        }
        self.code.blocks = blocks;
    }
}
