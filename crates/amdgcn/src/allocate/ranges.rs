//! Live ranges, for each unit of each register.
//!
//! Instruction `n` reads at position `2n` and writes at `2n + 1`. From each use, a search goes back along the edges of
//! the unit's bank until it meets a write, so the work is in proportion to what is live.

use crate::mir::{Bank, Code, Units, slices};
use std::ops::Range;
use warpglass_ir::{EntityRef, Lists, id};

/// Where a unit is live within one block. The end is not included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub start: u32,
    pub end: u32,
    /// Two segments with the same number, other than [`ANY_VALUE`], hold the same value.
    pub value: u32,
}

pub const ANY_VALUE: u32 = u32::MAX;

pub struct Ranges {
    pub units: Units,
    /// One more than the last position.
    pub end: u32,
    firsts: Vec<u32>,
    segments: Vec<Segment>,
}

/// From a write, or from the top of a block, to the last read there.
#[derive(Clone, Copy)]
struct Piece {
    segment: Segment,
    block: u32,
    is_written: bool,
    /// The same unit's next.
    next: u32,
}

const NO_PIECE: u32 = u32::MAX;

/// What each block shows of each unit's life by itself.
struct Pieces {
    all: Vec<Piece>,
    /// For each unit, its first piece and its last.
    ends: Vec<[u32; 2]>,
    /// Each unit's value, if it is written only once.
    values: Vec<u32>,
}

impl Pieces {
    fn new(code: &Code, units: &Units, is_wanted: &[bool]) -> Pieces {
        let slices = |operands| slices(operands).filter(|slice| is_wanted[slice.reg.index()]);
        let (ends, values) = (vec![[NO_PIECE; 2]; units.count()], vec![ANY_VALUE; units.count()]);
        let mut pieces = Pieces { all: Vec::with_capacity(units.count()), ends, values };
        let (writes, mut position) = (&mut vec![0u8; units.count()][..], 0);
        code.instructions().for_each(|instruction| {
            for slice in slices(instruction.results()) {
                units.of_slice(slice).for_each(|unit| writes[unit] = writes[unit].saturating_add(1));
            }
        });
        for (data, block) in code.blocks.iter().zip(0..) {
            let top = position;
            for instruction in &data.instructions {
                for slice in slices(instruction.inputs()) {
                    for unit in units.of_slice(slice) {
                        match pieces.all.get_mut(pieces.ends[unit][1] as usize).filter(|last| last.block == block) {
                            Some(last) => last.segment.end = position + 1,
                            None => pieces.add(unit, block, false, Segment { start: top, end: position + 1, value: 0 }),
                        }
                    }
                }
                let source = instruction.as_copy().and_then(|copy| copy.1.slice());
                let mut sources = source.filter(|it| !it.is_physical()).map_or(0..0, |it| units.of_slice(it));
                let start = position + u32::from(!instruction.clobbers_early);
                for slice in slices(instruction.results()) {
                    for unit in units.of_slice(slice) {
                        let copied = sources.next().map(|source| pieces.values[source]).filter(|&it| it != ANY_VALUE);
                        let value = copied.unwrap_or(pieces.all.len() as u32);
                        pieces.values[unit] = if writes[unit] == 1 { value } else { ANY_VALUE };
                        pieces.add(unit, block, true, Segment { start, end: position + 2, value });
                    }
                }
                position += 2;
            }
        }
        pieces
    }

    #[inline]
    fn add(&mut self, unit: usize, block: u32, is_written: bool, segment: Segment) {
        let (number, [first, last]) = (self.all.len() as u32, &mut self.ends[unit]);
        *self.all.get_mut(*last as usize).map_or(first, |last| &mut last.next) = number;
        *last = number;
        self.all.push(Piece { segment, block, is_written, next: NO_PIECE });
    }

    fn of(&self, unit: usize) -> impl Iterator<Item = &Piece> {
        std::iter::successors(self.all.get(self.ends[unit][0] as usize), |piece| self.all.get(piece.next as usize))
    }
}

/// The marks hold the number of the unit that they were last set for, so that nothing has to be cleared.
struct Search {
    block_starts: Vec<u32>,
    is_written: Vec<usize>,
    is_live_in: Vec<usize>,
    is_live_out: Vec<usize>,
    work: Vec<u32>,
    blocks: Vec<u32>,
}

impl Search {
    /// Leaves in `blocks` those that the unit is live in or named in, in order.
    fn spread(&mut self, unit: usize, pieces: &Pieces, predecessors: &Lists<Number, u32>) {
        self.blocks.clear();
        for piece in pieces.of(unit) {
            if self.blocks.last() != Some(&piece.block) {
                self.blocks.push(piece.block);
            }
            if piece.is_written {
                self.is_written[piece.block as usize] = unit;
            } else {
                self.is_live_in[piece.block as usize] = unit;
                self.work.push(piece.block);
            }
        }
        while let Some(block) = self.work.pop() {
            for &earlier in &predecessors[Number(block)] {
                self.is_live_out[earlier as usize] = unit;
                let is_passed_through = self.is_written[earlier as usize] != unit;
                if is_passed_through && std::mem::replace(&mut self.is_live_in[earlier as usize], unit) != unit {
                    self.work.push(earlier);
                    self.blocks.push(earlier);
                }
            }
        }
        self.blocks.sort_unstable();
    }

    fn collect(&self, unit: usize, pieces: &Pieces, segments: &mut Vec<Segment>) {
        let (first, value, mut pieces) = (segments.len(), pieces.values[unit], pieces.of(unit).peekable());
        let mut add = |segment: Segment| match segments[first..].last_mut() {
            Some(last) if last.end >= segment.start && last.value == segment.value => last.end = segment.end,
            _ if segment.start < segment.end => segments.push(segment),
            _ => {}
        };
        for &block in &self.blocks {
            let start = self.block_starts[block as usize];
            let mut open = Segment { start, end: start, value };
            while let Some(piece) = pieces.next_if(|piece| piece.block == block) {
                if piece.is_written {
                    add(std::mem::replace(&mut open, piece.segment));
                } else {
                    open.end = piece.segment.end;
                }
            }
            if self.is_live_out[block as usize] == unit {
                open.end = self.block_starts[block as usize + 1];
            }
            add(open);
        }
    }
}

id! {
    /// A block's.
    struct Number
}

impl Ranges {
    pub fn new(code: &Code) -> Ranges {
        Ranges::among(code, &vec![true; code.registers.len()])
    }

    /// The registers that are not wanted seem never to be live.
    pub fn among(code: &Code, is_wanted: &[bool]) -> Ranges {
        let (units, count) = (Units::new(&code.registers), code.blocks.len());
        let pieces = Pieces::new(code, &units, is_wanted);
        let predecessors = Bank::ALL.map(|bank| {
            let mut edges = Vec::with_capacity(2 * count);
            for from in 0..count {
                code.successors(from, bank).for_each(|to| edges.push((Number::new(to), from as u32)));
            }
            Lists::new(count, &edges)
        });
        let mut block_starts = vec![0; count + 1];
        for (block, data) in code.blocks.iter().enumerate() {
            block_starts[block + 1] = block_starts[block] + 2 * data.instructions.len() as u32;
        }
        let [is_written, is_live_in, is_live_out] = [(); 3].map(|()| vec![usize::MAX; count]);
        let mut search =
            Search { block_starts, is_written, is_live_in, is_live_out, work: Vec::new(), blocks: Vec::new() };
        let (mut firsts, mut segments) = (vec![0; units.count() + 1], Vec::with_capacity(pieces.all.len()));
        for (reg, data) in code.registers.iter() {
            for unit in units.of_register(reg) {
                match pieces.of(unit).next() {
                    None => {}
                    Some(only) if only.is_written && only.next == NO_PIECE => segments.push(only.segment),
                    Some(_) => {
                        search.spread(unit, &pieces, &predecessors[data.bank as usize]);
                        search.collect(unit, &pieces, &mut segments);
                    }
                }
                firsts[unit + 1] = segments.len() as u32;
            }
        }
        Ranges { units, end: search.block_starts[count], firsts, segments }
    }

    /// In order.
    pub fn of_unit(&self, unit: usize) -> &[Segment] {
        self.of_units(unit..unit + 1)
    }

    pub fn of_units(&self, units: Range<usize>) -> &[Segment] {
        &self.segments[self.firsts[units.start] as usize..self.firsts[units.end] as usize]
    }

    /// For each instruction, how many units of each bank are live just before it or just after it.
    pub fn pressure(&self, code: &Code) -> Vec<[u32; 2]> {
        let mut steps = vec![[0i32; 2]; self.end as usize + 1];
        for (reg, data) in code.registers.iter() {
            for segment in self.of_units(self.units.of_register(reg)) {
                steps[segment.start as usize][data.bank as usize] += 1;
                steps[segment.end as usize][data.bank as usize] -= 1;
            }
        }
        let mut live = [0; 2];
        let peak = |both: &[[i32; 2]]| {
            [0, 1].map(|bank| {
                live[bank] += both[0][bank] + both[1][bank];
                live[bank].max(live[bank] - both[1][bank]) as u32
            })
        };
        steps.chunks_exact(2).map(peak).collect()
    }
}
