//! Wait counts. A load's register is filled some time after the load issues, so an `s_waitcnt` must come before the
//! next instruction that touches it.
//!
//! Vector memory and LDS each answer in order, so a wait lets later operations stay outstanding. Scalar and flat
//! operations may overtake others, so while one is outstanding only a count of zero is safe. No load is left
//! outstanding at the end of a block, which lets each block be handled alone.

use crate::mir::{Code, Instruction, PLACES, Unit};

/// The largest value of `vmcnt` and of `lgkmcnt`.
const LARGEST: [u32; 2] = [63, 15];

/// Operations are numbered from 1 as they issue.
#[derive(Clone)]
struct Counter {
    issued: u32,
    /// All up to this one have finished.
    finished: u32,
    last_unordered: u32,
    last_load: u32,
    /// For each physical register, the last operation that writes it.
    writers: [u32; PLACES],
}

impl Counter {
    /// The count to wait for, if any, so that this operation has finished.
    fn count_for(&self, operation: u32, largest: u32) -> Option<u8> {
        let count = if self.last_unordered > self.finished { 0 } else { (self.issued - operation).min(largest - 1) };
        (operation > self.finished).then_some(count as u8)
    }

    fn wait(&mut self, count: Option<u8>) {
        self.finished = count.map_or(self.finished, |count| self.finished.max(self.issued - u32::from(count)));
    }
}

/// Whether an instruction counts in `vmcnt` and in `lgkmcnt`, and whether it may finish out of order.
fn counted(unit: Unit) -> ([bool; 2], bool) {
    match unit {
        Unit::VectorMemory => ([true, false], false),
        Unit::Lds => ([false, true], false),
        Unit::ScalarMemory => ([false, true], true),
        Unit::Flat => ([true, true], true),
        _ => ([false, false], false),
    }
}

pub fn insert(code: &mut Code) {
    let fresh = Counter { issued: 0, finished: 0, last_unordered: 0, last_load: 0, writers: [0; PLACES] };
    let mut counters = [fresh.clone(), fresh];
    // A flat store from an earlier block may still be on its way, wherever control came from.
    let has_flat = code.blocks.iter().flat_map(|block| &block.instructions).any(|it| it.unit == Unit::Flat);
    for position in 0..code.blocks.len() {
        let (mut output, mut span) = (Vec::new(), Default::default());
        for counter in &mut counters {
            counter.issued += 1;
            counter.last_unordered = if has_flat { counter.issued } else { 0 };
        }
        for instruction in std::mem::take(&mut code.blocks[position].instructions) {
            span = instruction.span;
            let needed = |counter: &Counter| match instruction.target() {
                Some(_) => counter.last_load,
                None => code.places(&instruction.operands).map(|place| counter.writers[place]).max().unwrap_or(0),
            };
            wait_for(&mut counters, needed, span, &mut output);
            let (counts_in, is_unordered) = counted(instruction.unit);
            for (index, counter) in counters.iter_mut().enumerate() {
                counter.wait(instruction.modifiers.counts[index]);
                if counts_in[index] {
                    counter.issued += 1;
                    counter.last_unordered = if is_unordered { counter.issued } else { counter.last_unordered };
                    for place in code.places(instruction.results()) {
                        (counter.writers[place], counter.last_load) = (counter.issued, counter.issued);
                    }
                }
            }
            output.push(instruction);
        }
        if position + 1 < code.blocks.len() {
            wait_for(&mut counters, |counter| counter.last_load, span, &mut output);
        }
        code.blocks[position].instructions = output;
    }
}

fn wait_for(
    counters: &mut [Counter; 2],
    operation: impl Fn(&Counter) -> u32,
    span: warpglass_ir::Span,
    output: &mut Vec<Instruction>,
) {
    let counts = [0, 1].map(|index| counters[index].count_for(operation(&counters[index]), LARGEST[index]));
    if counts != [None; 2] {
        counters.iter_mut().zip(counts).for_each(|(counter, count)| counter.wait(count));
        output.push(Instruction::wait(counts, span));
    }
}
