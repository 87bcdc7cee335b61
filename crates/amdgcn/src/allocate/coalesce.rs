//! Gives both sides of a copy one register, wherever they never hold different values at once.
//!
//! The narrower register becomes part of the wider, which is how the halves of a pair come to be computed in place.

use super::ranges::{ANY_VALUE, Ranges, Segment};
use crate::arch::Arch;
use crate::mir::{Code, Operand, Reg, Slice};
use smallvec::SmallVec;
use std::borrow::Cow;
use warpglass_ir::EntityRef;

struct Classes<'a> {
    ranges: &'a Ranges,
    /// For each register, the one that it is part of and its offset there.
    parents: Vec<(Reg, u8)>,
    /// For each unit of a register that is no part of another, the segments of all that share it.
    segments: Vec<Runs<'a>>,
}

/// Sorted lists, each under half as long as the one before. With a single list, joining the many inputs of one phi
/// would take quadratic time.
type Runs<'a> = SmallVec<[Cow<'a, [Segment]>; 1]>;

pub fn coalesce(code: &mut Code, arch: Arch) {
    let (mut copies, mut is_copied) = (Vec::new(), vec![false; code.registers.len()]);
    for block in &code.blocks {
        for (to, from) in block.instructions.iter().filter_map(|it| it.as_copy()) {
            let Some((to, from)) =
                to.slice().zip(from.slice()).filter(|(to, from)| !to.is_physical() && !from.is_physical())
            else {
                continue;
            };
            // A copy from the other bank still tells which registers hold the same value.
            (is_copied[to.reg.index()], is_copied[from.reg.index()]) = (true, true);
            if to.bank == from.bank {
                copies.push((block.loop_depth, (to, from)));
            }
        }
    }
    if copies.is_empty() {
        return;
    }
    copies.sort_by_key(|copy| std::cmp::Reverse(copy.0));
    let ranges = &Ranges::among(code, &is_copied);
    let parents = code.registers.keys().map(|reg| (reg, 0)).collect();
    let runs = |unit: usize| match ranges.of_unit(unit) {
        [] => Runs::new(),
        segments => Runs::from_buf([segments.into()]),
    };
    let segments = (0..ranges.units.count()).map(runs).collect();
    let mut classes = Classes { ranges, parents, segments };
    copies.into_iter().for_each(|(_, (to, from))| classes.try_joining(to, from, arch));
    for block in &mut code.blocks {
        block.instructions.retain_mut(|instruction| {
            for operand in instruction.operands_mut() {
                if let Operand::Reg(slice) = operand
                    && is_copied[slice.reg.index()]
                {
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

/// Segments that overlap hold the same value, and become one.
fn merged(mut first: &[Segment], second: &[Segment]) -> Vec<Segment> {
    let mut all: Vec<Segment> = Vec::with_capacity(first.len() + second.len());
    let mut add = |segment: &Segment| match all.last_mut() {
        Some(last) if last.end > segment.start => last.end = last.end.max(segment.end),
        _ => all.push(*segment),
    };
    for segment in second {
        let earlier;
        (earlier, first) = first.split_at(first.iter().take_while(|it| it.start < segment.start).count());
        earlier.iter().chain([segment]).for_each(&mut add);
    }
    first.iter().for_each(add);
    all
}

fn add_run<'a>(runs: &mut Runs<'a>, mut run: Cow<'a, [Segment]>) {
    const SHORT: usize = 16;
    while runs.last().is_some_and(|last| last.len() <= SHORT.max(2 * run.len())) {
        run = merged(&runs.pop().unwrap_or_default(), &run).into();
    }
    runs.push(run);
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
        let clash = |(a, b): (usize, usize)| {
            self.segments[a].iter().any(|first| self.segments[b].iter().any(|second| interfere(first, second)))
        };
        if !is_aligned || !fits || pairs.clone().any(clash) {
            return;
        }
        self.parents[part.reg.index()] = (whole.reg, offset);
        for (absorbed, kept) in pairs {
            let length = |unit: usize| self.segments[unit].first().map_or(0, |run| run.len());
            if length(absorbed) > length(kept) {
                self.segments.swap(absorbed, kept);
            }
            std::mem::take(&mut self.segments[absorbed])
                .into_iter()
                .for_each(|run| add_run(&mut self.segments[kept], run));
        }
    }
}
