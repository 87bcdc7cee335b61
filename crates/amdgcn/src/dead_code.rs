//! Removes instructions whose results nothing reads: unused halves, and values that their users folded in.

use crate::mir::{Code, Units};

pub fn remove(code: &mut Code) {
    let units = Units::new(&code.registers);
    let mut readers = vec![0u32; units.count()];
    for instruction in code.blocks.iter().flat_map(|block| &block.instructions) {
        units.of(instruction.inputs()).for_each(|unit| readers[unit] += 1);
    }
    for block in code.blocks.iter_mut().rev() {
        let mut next_is_live = false;
        block.instructions.reverse();
        block.instructions.retain(|instruction| {
            let is_read = units.of(instruction.results()).any(|unit| readers[unit] > 0);
            next_is_live = !instruction.is_pure || is_read || (instruction.feeds_next && next_is_live);
            if !next_is_live {
                units.of(instruction.inputs()).for_each(|unit| readers[unit] -= 1);
            }
            next_is_live
        });
        block.instructions.reverse();
    }
}
