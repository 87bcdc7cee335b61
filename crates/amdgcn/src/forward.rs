//! Inserts instructions by what may have happened on any way to them.

use crate::mir::{Bank, Code, Instruction};

pub trait Tracker: Clone {
    /// Takes in what may hold on another way to the same place, and says whether that adds anything.
    fn merge(&mut self, other: &Self) -> bool;

    /// Appends the instruction, after whatever has to come before it.
    fn step(&mut self, instruction: &Instruction, out: &mut Vec<Instruction>);
}

/// A block is gone through again whenever more may hold at its start. Says whether the code grew.
pub fn rewrite<T: Tracker>(code: &mut Code, start: T) -> bool {
    let size = |code: &Code| code.blocks.iter().map(|block| block.instructions.len()).sum::<usize>();
    let (count, before) = (code.blocks.len(), size(code));
    let (mut entries, mut is_stale) = (vec![None::<T>; count], vec![false; count]);
    let (mut outputs, mut at) = (vec![Vec::new(); count], 0);
    (entries[0], is_stale[0]) = (Some(start), true);
    while at < count {
        let (block, output) = (at, &mut outputs[at]);
        at += 1;
        let Some(mut state) = std::mem::take(&mut is_stale[block]).then(|| entries[block].clone()).flatten() else {
            continue;
        };
        output.clear();
        output.reserve(code.blocks[block].instructions.len() * 5 / 4 + 1);
        code.blocks[block].instructions.iter().for_each(|instruction| state.step(instruction, output));
        for next in code.successors(block, Bank::Scalar) {
            let has_grown = match &mut entries[next] {
                Some(entry) => entry.merge(&state),
                entry => entry.replace(state.clone()).is_none(),
            };
            if has_grown {
                (is_stale[next], at) = (true, at.min(next));
            }
        }
    }
    code.blocks.iter_mut().zip(outputs).for_each(|(block, output)| block.instructions = output);
    size(code) != before
}
