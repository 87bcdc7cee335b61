//! Finds each virtual register of a bank the lowest physical ones that are free wherever its units are live.

use super::ranges::Ranges;
use super::timeline::{RegisterSet, Timeline};
use crate::arch::Arch;
use crate::isa::{Form, Kind, TAKES_MASK};
use crate::mir::{Bank, Code, FILE_SIZE, Reg, Slice, VCC, slices};
use warpglass_ir::EntityRef;

/// A mask that lives no longer than this is given `vcc` if that is free, for the sake of the short encodings.
const BRIEF: u32 = 32;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub reg: Reg,
    pub start: u32,
    pub end: u32,
    /// How much memory traffic spilling it would bring.
    cost: f32,
    /// One of its slices, and the slice that this would best share a place with.
    hint: Option<(Slice, Slice)>,
    likes_vcc: bool,
}

pub struct Assigner<'a> {
    code: &'a Code,
    ranges: &'a Ranges,
    arch: Arch,
    bank: Bank,
    pub candidates: Vec<Candidate>,
    /// Where the calls write.
    calls: Vec<u32>,
}

/// The physical registers to choose from.
#[derive(Clone, Copy)]
pub struct Supply {
    pub limit: usize,
    /// Those below this do not survive a call.
    pub first_kept: usize,
    pub reserved: RegisterSet,
}

impl<'a> Assigner<'a> {
    pub fn new(code: &'a Code, ranges: &'a Ranges, arch: Arch, bank: Bank) -> Self {
        let candidate = |reg: Reg| Candidate { reg, start: u32::MAX, end: 0, cost: 0.0, hint: None, likes_vcc: false };
        let (mut all, mut calls): (Vec<_>, _) = (code.registers.keys().map(candidate).collect(), Vec::new());
        let instructions =
            code.blocks.iter().flat_map(|block| block.instructions.iter().map(|it| (it, block.loop_depth)));
        for ((instruction, depth), position) in instructions.zip((1..).step_by(2)) {
            let (op, operands) = (instruction.op, instruction.operands());
            let is_constant = instruction.as_copy().is_some_and(|copy| copy.1.slice().is_none());
            let cost = if is_constant { 0.0 } else { (1 << (3 * depth.min(6))) as f32 };
            slices(operands).for_each(|slice| all[slice.reg.index()].cost += cost);
            let partners = match (op.kind, op.form) {
                (Kind::Copy, _) | (_, Form::Accumulating(_)) => {
                    operands[0].slice().zip(operands[operands.len() - 1].slice())
                }
                _ => None,
            };
            if let Some((to, from)) = partners.filter(|(to, from)| to.bank == from.bank) {
                let (own, other) = if to.is_physical() { (from, to) } else { (to, from) };
                all[own.reg.index()].hint.get_or_insert((own, other));
            }
            if op.kind == Kind::Vector && (op.form != Form::Single || op.is(TAKES_MASK)) {
                let taken = &operands[operands.len() - usize::from(op.is(TAKES_MASK))..];
                let masks = slices(instruction.results()).chain(slices(taken)).filter(|it| it.bank == Bank::Scalar);
                masks.for_each(|mask| all[mask.reg.index()].likes_vcc = true);
            }
            if op.kind == Kind::Call {
                calls.push(position);
            }
        }
        all.retain_mut(|it| {
            if code.registers[it.reg].bank == bank && it.reg != bank.file() {
                for segment in ranges.of_units(ranges.units.of_register(it.reg)) {
                    (it.start, it.end) = (it.start.min(segment.start), it.end.max(segment.end));
                }
            }
            it.start < it.end
        });
        Assigner { code, ranges, arch, bank, candidates: all, calls }
    }

    /// The order that needs the fewest registers: what the hardware has placed, then tuples, then by where lives begin.
    pub fn sort_for_packing(&mut self) {
        let registers = &self.code.registers;
        let is_placed = |it: &Candidate| it.hint.is_some_and(|hint| hint.1.is_physical());
        let rank = |it: &Candidate| 2 * u64::from(!is_placed(it)) + u64::from(registers[it.reg].width == 1);
        self.candidates.sort_by_cached_key(|it| rank(it) << 32 | u64::from(it.start));
    }

    /// The order that leaves without a place what costs least for the room that it frees.
    pub fn sort_for_spilling(&mut self) {
        let registers = &self.code.registers;
        let worth = |it: &Candidate| match registers[it.reg] {
            data if data.is_transient => f32::MAX / 16.0 * f32::from(data.width),
            data => it.cost / (f32::from(data.width) * (it.end - it.start) as f32),
        };
        self.candidates.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    }

    /// Fills in `places`, and gives those that found none. The last `headroom` registers are only for transient ones.
    pub fn assign(&self, supply: Supply, headroom: usize, places: &mut [Option<u8>]) -> Vec<Candidate> {
        let (mut timeline, mut unplaced, ranges) = (Timeline::new(self.ranges.end), Vec::new(), self.ranges);
        let (clobbered, mut taken) = (RegisterSet::of(0..supply.first_kept) | self.vcc(), Vec::new());
        self.calls.iter().for_each(|&position| timeline.take_at(position, clobbered));
        for (unit, number) in ranges.units.of_register(self.bank.file()).zip(0..) {
            if !ranges.of_unit(unit).is_empty() {
                timeline.take(ranges.of_unit(unit), number);
            }
        }
        self.candidates.iter().for_each(|it| places[it.reg.index()] = None);
        for candidate in &self.candidates {
            let units = ranges.units.of_register(candidate.reg);
            taken.clear();
            taken.extend(units.clone().map(|unit| timeline.taken(ranges.of_unit(unit)) | supply.reserved));
            let is_transient = self.code.registers[candidate.reg].is_transient;
            let limit = if is_transient { supply.limit } else { supply.limit.saturating_sub(headroom) };
            let Some(place) = self.choose(candidate, &taken, limit, places) else {
                unplaced.push(*candidate);
                continue;
            };
            places[candidate.reg.index()] = Some(place as u8);
            for (unit, number) in units.zip(place..) {
                timeline.take(ranges.of_unit(unit), number);
            }
        }
        unplaced
    }

    fn vcc(&self) -> RegisterSet {
        let first = usize::from(VCC);
        RegisterSet::of(if self.bank == Bank::Scalar { first..first + 2 } else { 0..0 })
    }

    fn choose(
        &self,
        candidate: &Candidate,
        taken: &[RegisterSet],
        limit: usize,
        places: &[Option<u8>],
    ) -> Option<usize> {
        let (width, vcc) = (taken.len(), usize::from(VCC));
        let step = self.arch.alignment(self.bank, width as u32) as usize;
        let is_free = |&place: &usize| taken.iter().zip(place..FILE_SIZE).all(|(set, number)| !set.contains(number));
        let is_mask = self.bank == Bank::Scalar && width == usize::from(self.arch.mask_width());
        if is_mask && candidate.likes_vcc && candidate.end - candidate.start <= BRIEF && is_free(&vcc) {
            return Some(vcc);
        }
        let hinted = candidate.hint.and_then(|(own, other)| {
            let base = if other.is_physical() { 0 } else { places[other.reg.index()]? };
            (usize::from(base) + usize::from(other.first)).checked_sub(own.first.into())
        });
        let fits = |&place: &usize| place + width <= limit;
        let hinted = hinted.filter(|place| place.is_multiple_of(step) && fits(place) && is_free(place));
        let lowest = taken[0].first_absent().next_multiple_of(step);
        hinted.or_else(|| (lowest..).step_by(step).take_while(fits).find(is_free))
    }
}
