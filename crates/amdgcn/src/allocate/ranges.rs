//! Live ranges, for each unit of each register.
//!
//! Instruction `n` reads at position `2n` and writes at `2n + 1`. From each use, a search goes back along the edges of
//! the unit's bank until it meets a write, so the work is in proportion to what is live.

use crate::mir::{Bank, Code, Units};
use std::ops::Range;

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

#[derive(Clone, Copy, Default)]
struct Event {
    block: u32,
    position: u32,
    /// For a write, its value.
    written: Option<u32>,
}

/// Items grouped by a small key.
struct Groups<T> {
    firsts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Groups<T> {
    fn new(keys: usize, pairs: &[(u32, T)]) -> Groups<T> {
        let (mut firsts, mut items) = (vec![0u32; keys + 2], vec![T::default(); pairs.len()]);
        pairs.iter().for_each(|pair| firsts[pair.0 as usize + 2] += 1);
        (2..firsts.len()).for_each(|key| firsts[key] += firsts[key - 1]);
        for &(key, item) in pairs {
            let next = &mut firsts[key as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        }
        Groups { firsts, items }
    }

    fn get(&self, key: usize) -> &[T] {
        &self.items[self.firsts[key] as usize..self.firsts[key + 1] as usize]
    }
}

/// Each unit's reads and writes in order; and its value, if it is written only once.
fn events(code: &Code, units: &Units) -> (Groups<Event>, Vec<u32>) {
    let (mut writes, mut values) = (vec![0u8; units.count()], vec![ANY_VALUE; units.count()]);
    for instruction in code.instructions() {
        units.of(instruction.results()).for_each(|unit| writes[unit] = writes[unit].saturating_add(1));
    }
    let (mut pairs, mut position) = (Vec::with_capacity(4 * units.count()), 0);
    for (data, block) in code.blocks.iter().zip(0..) {
        for instruction in &data.instructions {
            let read = Event { block, position, written: None };
            units.of(instruction.inputs()).for_each(|unit| pairs.push((unit as u32, read)));
            let source = instruction.as_copy().and_then(|copy| copy.1.slice());
            let mut sources = source.filter(|it| !it.is_physical()).map_or(0..0, |it| units.of_slice(it));
            units.of(instruction.results()).for_each(|unit| {
                let copied = sources.next().map(|source| values[source]).filter(|&value| value != ANY_VALUE);
                let value = copied.unwrap_or(pairs.len() as u32);
                values[unit] = if writes[unit] == 1 { value } else { ANY_VALUE };
                let position = position + u32::from(!instruction.clobbers_early);
                pairs.push((unit as u32, Event { block, position, written: Some(value) }));
            });
            position += 2;
        }
    }
    (Groups::new(units.count(), &pairs), values)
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
    fn spread(&mut self, unit: usize, events: &[Event], predecessors: &Groups<u32>) {
        self.blocks.clear();
        for group in events.chunk_by(|a, b| a.block == b.block) {
            let block = group[0].block;
            self.blocks.push(block);
            if group.iter().any(|event| event.written.is_some()) {
                self.is_written[block as usize] = unit;
            }
            if group[0].written.is_none() {
                self.is_live_in[block as usize] = unit;
                self.work.push(block);
            }
        }
        while let Some(block) = self.work.pop() {
            for &earlier in predecessors.get(block as usize) {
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

    fn collect(&self, unit: usize, mut events: &[Event], value: u32, segments: &mut Vec<Segment>) {
        let first = segments.len();
        let mut add = |segment: Segment| match segments[first..].last_mut() {
            Some(last) if last.end >= segment.start && last.value == segment.value => last.end = segment.end,
            _ => segments.extend((segment.start < segment.end).then_some(segment)),
        };
        for &block in &self.blocks {
            let start = self.block_starts[block as usize];
            let mut open = Segment { start, end: start, value };
            while let Some((event, rest)) = events.split_first().filter(|split| split.0.block == block) {
                if let Some(value) = event.written {
                    add(open);
                    open = Segment { start: event.position, end: (event.position | 1) + 1, value };
                } else {
                    open.end = event.position + 1;
                }
                events = rest;
            }
            if self.is_live_out[block as usize] == unit {
                open.end = self.block_starts[block as usize + 1];
            }
            add(open);
        }
    }
}

impl Ranges {
    pub fn new(code: &Code) -> Ranges {
        let (units, count) = (Units::new(&code.registers), code.blocks.len());
        let (events, values) = events(code, &units);
        let predecessors = Bank::ALL.map(|bank| {
            let edges = (0..count).flat_map(|from| code.successors(from, bank).map(move |to| (to as u32, from as u32)));
            Groups::new(count, &edges.collect::<Vec<_>>())
        });
        let mut block_starts = vec![0];
        for (block, data) in code.blocks.iter().enumerate() {
            block_starts.push(block_starts[block] + 2 * data.instructions.len() as u32);
        }
        let [is_written, is_live_in, is_live_out] = [(); 3].map(|()| vec![usize::MAX; count]);
        let mut search =
            Search { block_starts, is_written, is_live_in, is_live_out, work: Vec::new(), blocks: Vec::new() };
        let (mut firsts, mut segments) = (Vec::with_capacity(units.count() + 1), Vec::with_capacity(units.count()));
        for (reg, data) in code.registers.iter() {
            for unit in units.of_register(reg) {
                firsts.push(segments.len() as u32);
                if !events.get(unit).is_empty() {
                    search.spread(unit, events.get(unit), &predecessors[data.bank as usize]);
                    search.collect(unit, events.get(unit), values[unit], &mut segments);
                }
            }
        }
        firsts.push(segments.len() as u32);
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
