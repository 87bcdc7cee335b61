//! Where each 32-bit unit holds a value that is still needed.
//!
//! Instruction `i` reads at point `2i` and writes at `2i + 1`, so a result may take an input's register.
//!
//! Liveness along the wave's paths is right for vector registers too. A vector instruction writes only the active
//! lanes, and each lane's own way through the kernel is one of those paths, since every divergent region can be skipped.

use crate::mir::{Code, Label, Units};
use smallvec::SmallVec;
use warpglass_ir::{EntityRef, Lists};

/// Half-open stretches of points, in order and apart.
pub type Ranges = SmallVec<[(u32, u32); 2]>;

pub fn overlap(first: &[(u32, u32)], second: &[(u32, u32)]) -> bool {
    let (few, many) = if first.len() < second.len() { (first, second) } else { (second, first) };
    few.iter().any(|&(start, end)| {
        many.get(many.partition_point(|range| range.1 <= start)).is_some_and(|range| range.0 < end)
    })
}

/// Adds stretches that overlap none of those that are there.
pub fn add(ranges: &mut Ranges, more: &[(u32, u32)]) {
    more.iter().for_each(|&range| ranges.insert(ranges.partition_point(|&other| other < range), range));
}

/// Sorts the stretches, and joins those that touch.
fn normalize(ranges: &mut Ranges) {
    ranges.sort_unstable();
    ranges.dedup_by(|next, kept| {
        let touches = next.0 <= kept.1;
        kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
        touches
    });
}

/// By a block's position, the positions of its predecessors.
fn predecessors(code: &Code) -> Lists<Label, usize> {
    let mut positions = vec![0; code.label_count];
    code.blocks.iter().enumerate().for_each(|(position, block)| positions[block.label.index()] = position);
    let mut edges = Vec::new();
    for (position, block) in code.blocks.iter().enumerate() {
        let last = block.instructions.last();
        edges.extend(last.and_then(|it| it.target()).map(|target| (Label::new(positions[target.index()]), position)));
        if last.is_none_or(|it| it.opcode != "s_branch") {
            edges.push((Label::new(position + 1), position));
        }
    }
    Lists::new(code.blocks.len() + 1, &edges)
}

pub fn live_ranges(code: &Code, units: &Units) -> Vec<Ranges> {
    let mut ranges = vec![Ranges::new(); units.count()];
    // For each unit, its last write in each block that has one; and the blocks that read it before writing it.
    let mut writes = vec![SmallVec::<[(usize, u32); 2]>::new(); units.count()];
    let (mut exposed, mut bounds, mut point) = (Vec::new(), Vec::new(), 2);
    for (position, block) in code.blocks.iter().enumerate() {
        let start = if position == 0 { 0 } else { point };
        for instruction in &block.instructions {
            for unit in units.of(instruction.inputs()) {
                match (writes[unit].last().filter(|write| write.0 == position), ranges[unit].last_mut()) {
                    (Some(_), Some(range)) => range.1 = point + 1,
                    _ => {
                        ranges[unit].push((start, point + 1));
                        exposed.push((unit, position));
                    }
                }
            }
            for unit in units.of(instruction.results()) {
                if writes[unit].last().is_some_and(|write| write.0 == position) {
                    writes[unit].pop();
                }
                writes[unit].push((position, point + 1));
                ranges[unit].push((point + 1, point + 2));
            }
            point += 2;
        }
        point += 2;
        bounds.push((start, point));
    }

    let predecessors = predecessors(code);
    let (mut live_out, mut work) = (vec![usize::MAX; code.blocks.len()], Vec::new());
    exposed.sort_unstable();
    for (unit, block) in exposed {
        work.extend_from_slice(&predecessors[Label::new(block)]);
        while let Some(block) = work.pop() {
            if std::mem::replace(&mut live_out[block], unit) != unit {
                let written =
                    writes[unit].binary_search_by_key(&block, |write| write.0).ok().map(|at| writes[unit][at].1);
                ranges[unit].push((written.unwrap_or(bounds[block].0), bounds[block].1));
                work.extend(predecessors[Label::new(block)].iter().filter(|_| written.is_none()));
            }
        }
    }
    ranges.iter_mut().for_each(normalize);
    ranges
}
