//! Removes instructions whose results nothing reads: unused halves, and values that their users folded in.

use crate::isa::{READS_SCC, WRITES_SCC};
use crate::mir::{Code, Units, slices};

pub fn remove(code: &mut Code) {
    let units = Units::new(&code.registers);
    let mut readers = vec![0u32; units.count()];
    code.instructions().for_each(|instruction| units.of(instruction.inputs()).for_each(|unit| readers[unit] += 1));
    let mut is_kept = Vec::new();
    for block in code.blocks.iter_mut().rev() {
        let mut is_scc_live = false;
        for instruction in block.instructions.iter().rev() {
            let is_needed = !instruction.is_pure
                || is_scc_live && instruction.op.is(WRITES_SCC)
                || slices(instruction.results())
                    .any(|slice| readers[units.of_slice(slice)].iter().any(|&count| count > 0));
            if is_needed {
                is_scc_live = instruction.op.is(READS_SCC) || is_scc_live && !instruction.op.is(WRITES_SCC);
            } else {
                units.of(instruction.inputs()).for_each(|unit| readers[unit] -= 1);
            }
            is_kept.push(is_needed);
        }
        block.instructions.retain(|_| is_kept.pop() == Some(true));
    }
}
