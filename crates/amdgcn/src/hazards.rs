//! Wait states that gfx90a leaves to the compiler. Of those in its ISA manual, our instructions can meet these:
//!
//! - Five between a vector instruction's write to a scalar register and a memory instruction that reads it.
//! - Four between a vector instruction's write to `vcc` and `v_div_fmas_f32`.
//! - With XNACK a run of memory instructions may be replayed, so none of them may overwrite what one of them reads.

use crate::mir::{Code, Instruction, Operand, PLACES, Unit, VCC};

const SCALAR_TO_MEMORY: usize = 5;
const VCC_TO_DIVISION: usize = 4;

/// The memory instructions that have followed each other directly.
#[derive(Default)]
struct Clause {
    is_scalar: bool,
    reads: Vec<usize>,
    writes: Vec<usize>,
}

pub fn insert(code: &mut Code) {
    let is_vector_memory = |unit: Unit| matches!(unit, Unit::VectorMemory | Unit::Flat);
    // Time counts instructions. Each entry is the time at which a register is safe again.
    let (mut now, mut safe_at, mut vcc_safe_at) = (0, [0usize; PLACES], 0);
    let mut clause = Clause::default();
    let mut read_by_memory = [false; PLACES];
    for instruction in code.blocks.iter().flat_map(|block| &block.instructions).filter(|it| is_vector_memory(it.unit)) {
        code.places(instruction.inputs()).for_each(|place| read_by_memory[place] = true);
    }
    for position in 0..code.blocks.len() {
        let mut output = Vec::new();
        for instruction in std::mem::take(&mut code.blocks[position].instructions) {
            let ready_at = match instruction.unit {
                unit if is_vector_memory(unit) => code.places(instruction.inputs()).map(|place| safe_at[place]).max(),
                // What lies beyond a branch is not known here, so it waits for any register that memory ever reads.
                _ if instruction.target().is_some() => {
                    (0..256).filter(|&place| read_by_memory[place]).map(|place| safe_at[place].saturating_sub(1)).max()
                }
                _ => (instruction.opcode == "v_div_fmas_f32").then_some(vcc_safe_at),
            };
            let mut states = ready_at.unwrap_or(0).saturating_sub(now);
            if clause.must_end_before(code, &instruction, states > 0) {
                states = 1;
            }
            if states > 0 {
                output.push(Instruction::new(
                    Unit::Control,
                    "s_nop",
                    &[],
                    &[Operand::Imm(states as i32 - 1)],
                    instruction.span,
                ));
            }
            now += states + 1;
            if instruction.unit == Unit::Vector {
                code.places(instruction.results())
                    .filter(|&place| place < 256)
                    .for_each(|place| safe_at[place] = now + SCALAR_TO_MEMORY);
                vcc_safe_at = if instruction.results().contains(&VCC) { now + VCC_TO_DIVISION } else { vcc_safe_at };
            }
            output.push(instruction);
        }
        code.blocks[position].instructions = output;
    }
}

impl Clause {
    /// Takes in the next instruction, and says whether it needs a `s_nop` before it beyond any that it `has_gap` from.
    fn must_end_before(&mut self, code: &Code, instruction: &Instruction, has_gap: bool) -> bool {
        let is_scalar = instruction.unit == Unit::ScalarMemory;
        if !is_scalar && !matches!(instruction.unit, Unit::VectorMemory | Unit::Flat) {
            self.reads.clear();
            self.writes.clear();
            return false;
        }
        let continues = !has_gap && !self.reads.is_empty() && self.is_scalar == is_scalar;
        let (old_reads, old_writes) = (self.reads.len(), self.writes.len());
        self.reads.extend(code.places(instruction.inputs()));
        self.writes.extend(code.places(instruction.results()));
        // A store might overwrite what a replayed load reads.
        let is_late_store = instruction.results().is_empty() && old_writes > 0;
        let must_end = continues && (is_late_store || self.writes.iter().any(|place| self.reads.contains(place)));
        if must_end || !continues {
            self.reads.drain(..old_reads);
            self.writes.drain(..old_writes);
        }
        self.is_scalar = is_scalar;
        must_end
    }
}
