//! Gives both sides of a copy one register, wherever they never hold different values at once.
//!
//! The narrower register becomes part of the wider, which is how the halves of a pair come to be computed in place.

use super::ranges::{ANY_VALUE, Ranges, Segment};
use crate::arch::Arch;
use crate::mir::{Code, Operand, Reg, Slice};
use std::borrow::Cow;
use warpglass_ir::EntityRef;

struct Classes<'a> {
    ranges: &'a Ranges,
    /// For each register, the one that it is part of and its offset there.
    parents: Vec<(Reg, u8)>,
    /// For each unit of a register that is no part of another, the segments of all that share it.
    segments: Vec<Cow<'a, [Segment]>>,
}

pub fn coalesce(code: &mut Code, ranges: &Ranges, arch: Arch) {
    let mut copies = Vec::new();
    for block in &code.blocks {
        let pairs = block
            .instructions
            .iter()
            .filter_map(|it| it.as_copy())
            .filter_map(|(to, from)| to.slice().zip(from.slice()));
        let is_candidate =
            |(to, from): &(Slice, Slice)| to.bank == from.bank && !to.is_physical() && !from.is_physical();
        copies.extend(pairs.filter(is_candidate).map(|pair| (block.loop_depth, pair)));
    }
    if copies.is_empty() {
        return;
    }
    copies.sort_by_key(|copy| std::cmp::Reverse(copy.0));
    let parents = code.registers.keys().map(|reg| (reg, 0)).collect();
    let segments = (0..ranges.units.count()).map(|unit| ranges.of_unit(unit).into()).collect();
    let mut classes = Classes { ranges, parents, segments };
    copies.into_iter().for_each(|(_, (to, from))| classes.try_joining(to, from, arch));
    for block in &mut code.blocks {
        block.instructions.retain_mut(|instruction| {
            for operand in instruction.operands_mut() {
                if let Operand::Reg(slice) = operand {
                    *slice = classes.find(*slice);
                }
            }
            instruction.as_copy().is_none_or(|(to, from)| to != from)
        });
    }
}

/// Those of `all` that overlap `segment`.
fn overlapping(all: &[Segment], segment: Segment) -> std::ops::Range<usize> {
    let first = all.partition_point(|other| other.end <= segment.start);
    first..first + all[first..].iter().take_while(|other| other.start < segment.end).count()
}

fn interfere(first: &[Segment], second: &[Segment]) -> bool {
    let (few, many) = if first.len() < second.len() { (first, second) } else { (second, first) };
    let differ = |a: Segment, b: Segment| a.value != b.value || a.value == ANY_VALUE;
    few.iter().any(|&segment| many[overlapping(many, segment)].iter().any(|&other| differ(segment, other)))
}

impl Classes<'_> {
    fn find(&mut self, mut slice: Slice) -> Slice {
        loop {
            let (parent, offset) = self.parents[slice.reg.index()];
            if parent == slice.reg {
                return slice;
            }
            // Each step halves the way for the next search.
            let (grandparent, further) = self.parents[parent.index()];
            self.parents[slice.reg.index()] = (grandparent, offset + further);
            slice = Slice { reg: grandparent, first: slice.first + offset + further, ..slice };
        }
    }

    fn try_joining(&mut self, to: Slice, from: Slice, arch: Arch) {
        let mut sides = [to, from].map(|slice| self.find(slice)).map(|it| (it, self.ranges.units.of_register(it.reg)));
        sides.sort_by_key(|side| side.1.len());
        let [(part, part_units), (whole, whole_units)] = sides;
        let Some(offset) = whole.first.checked_sub(part.first).filter(|_| part.reg != whole.reg) else { return };
        let is_aligned = u32::from(offset).is_multiple_of(arch.alignment(part.bank, part_units.len() as u32));
        let fits = usize::from(offset) + part_units.len() <= whole_units.len();
        let pairs = part_units.zip(whole_units.skip(offset.into()));
        if !is_aligned || !fits || pairs.clone().any(|(a, b)| interfere(&self.segments[a], &self.segments[b])) {
            return;
        }
        self.parents[part.reg.index()] = (whole.reg, offset);
        for (absorbed, kept) in pairs {
            if self.segments[absorbed].len() > self.segments[kept].len() {
                self.segments.swap(absorbed, kept);
            }
            for &segment in std::mem::take(&mut self.segments[absorbed]).iter() {
                let all = self.segments[kept].to_mut();
                let same = overlapping(all, segment);
                let cover = |so_far: Segment, other: &Segment| Segment {
                    start: so_far.start.min(other.start),
                    end: so_far.end.max(other.end),
                    ..so_far
                };
                let covering = all[same.clone()].iter().fold(segment, cover);
                all.splice(same, [covering]);
            }
        }
    }
}
