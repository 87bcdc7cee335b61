//! Which registers still wait for a load.
//!
//! `s_waitcnt vmcnt(2)` holds a wave until at most two of its vector memory instructions are outstanding. Those return
//! in order, so all but the last two are then done; LDS instructions do the same under `lgkmcnt`. Scalar loads, and before
//! RDNA flat instructions, overtake others and are overtaken, so only a count of zero tells that they are done, and they
//! do not count as having come after anything. RDNA counts stores apart from `vmcnt`.

use super::access::Served;
use crate::amdgcn::instruction::*;

/// The instructions of one kind, numbered from 1 as they issue.
#[derive(Clone, Copy, Default)]
struct Queue {
    issued: u64,
    done: u64,
}

const VECTOR_MEMORY: usize = 0;
const LDS: usize = 1;
const UNORDERED_VECTOR_MEMORY: usize = 2;
const UNORDERED_LDS_AND_SCALAR: usize = 3;

pub struct Counters {
    queues: [Queue; 4],
    /// For each register, the last instruction of each queue that loads it.
    loads: Vec<[u64; 4]>,
    is_rdna: bool,
}

/// The queue of an instruction whose results arrive in order.
fn ordered_queue(action: &Action) -> Option<usize> {
    match action {
        Action::Exchange { .. } => Some(LDS),
        Action::Access(access) if access.route == Route::Shared => Some(LDS),
        Action::Access(access) if access.route != Route::Flat => Some(VECTOR_MEMORY),
        _ => None,
    }
}

impl Counters {
    pub fn new(registers: usize, is_rdna: bool) -> Self {
        Counters { queues: Default::default(), loads: vec![[0; 4]; registers], is_rdna }
    }

    /// Says what is wrong, if the instruction touches a register too early.
    pub fn check(&self, instruction: &Instruction) -> Result<(), String> {
        if self.queues.iter().all(|queue| queue.done == queue.issued) {
            return Ok(());
        }
        // A load may follow another of its own queue into a register, since it will land later.
        let own_queue = ordered_queue(&instruction.action);
        for (verb, registers, harmless) in
            [("reads", &instruction.reads, None), ("writes", &instruction.writes, own_queue)]
        {
            for &register in registers {
                let loads = self.loads[usize::from(register)];
                if let Some(queue) = (0..4).find(|&at| loads[at] > self.queues[at].done && Some(at) != harmless) {
                    let counter =
                        if queue == VECTOR_MEMORY || queue == UNORDERED_VECTOR_MEMORY { "vmcnt" } else { "lgkmcnt" };
                    let count = if queue <= LDS { self.queues[queue].issued - loads[queue] } else { 0 };
                    let name = register_name(register);
                    return Err(format!(
                        "{verb} {name} while it is being loaded; `s_waitcnt {counter}({count})` is missing"
                    ));
                }
            }
        }
        Ok(())
    }

    /// Counts a memory instruction.
    pub fn issue(&mut self, instruction: &Instruction, served: Served) {
        // Each with whether the result comes by it.
        let queues = match (ordered_queue(&instruction.action), &instruction.action) {
            (Some(queue), _) => [Some((queue, true)), None],
            (None, Action::ScalarLoad { .. }) => [Some((UNORDERED_LDS_AND_SCALAR, true)), None],
            _ if self.is_rdna => [Some((LDS, served.by_lds)), Some((VECTOR_MEMORY, served.by_vector_memory))],
            _ => [
                Some((UNORDERED_LDS_AND_SCALAR, served.by_lds)),
                Some((UNORDERED_VECTOR_MEMORY, served.by_vector_memory)),
            ],
        };
        for (queue, brings_result) in queues.into_iter().flatten() {
            self.queues[queue].issued +=
                u64::from(queue != VECTOR_MEMORY || !self.is_rdna || !instruction.writes.is_empty());
            for &register in instruction.writes.iter().filter(|_| brings_result) {
                self.loads[usize::from(register)][queue] = self.queues[queue].issued;
            }
        }
    }

    pub fn wait(&mut self, vector_memory: Option<u32>, lds_and_scalar: Option<u32>) {
        let waits =
            [(vector_memory, VECTOR_MEMORY, UNORDERED_VECTOR_MEMORY), (lds_and_scalar, LDS, UNORDERED_LDS_AND_SCALAR)];
        for (count, ordered, unordered) in waits {
            let Some(count) = count else { continue };
            let queue = &mut self.queues[ordered];
            queue.done = queue.done.max(queue.issued.saturating_sub(count.into()));
            if count == 0 {
                self.queues[unordered].done = self.queues[unordered].issued;
            }
        }
    }
}
