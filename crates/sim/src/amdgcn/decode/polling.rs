//! Finding the loads that wait for another wave.
//!
//! Atomic and volatile loads from the LDS are spelt like any other. But a compiler would have moved a plain load out of a
//! loop that neither stores nor changes its address, so one that is still there is taken to be atomic.

use crate::amdgcn::instruction::*;
use crate::race::Atomic;

/// A loop that waits is short.
const LONGEST_LOOP: usize = 32;

pub fn mark_polling_loads(instructions: &mut [Instruction]) {
    for end in 0..instructions.len() {
        let Action::Branch { target, .. } = instructions[end].action else { continue };
        let Some(body) = instructions.get_mut(target..end).filter(|body| body.len() <= LONGEST_LOOP) else { continue };
        let has_effect = |instruction: &Instruction| match &instruction.action {
            Action::Access(access) => matches!(access.transfer, Transfer::Store { .. }),
            action => matches!(action, Action::Barrier | Action::End | Action::Jump { .. }),
        };
        if !body.iter().any(has_effect) {
            mark_invariant_loads(body);
        }
    }
}

fn mark_invariant_loads(body: &mut [Instruction]) {
    let mut changing: Vec<Register> = body.iter().flat_map(|instruction| instruction.writes.clone()).collect();
    for instruction in body {
        let mut varies = instruction.reads.iter().any(|register| changing.contains(register));
        if let Action::Access(access) = &mut instruction.action {
            if !varies && !instruction.writes.is_empty() {
                let atomic = access.atomic.unwrap_or(Atomic::RELAXED);
                access.atomic = Some(Atomic { acquires: true, pairs_with_stores: true, ..atomic });
            }
            varies = true;
        }
        changing.retain(|register| !instruction.writes.contains(register));
        changing.extend(instruction.writes.iter().filter(|_| varies));
    }
}
