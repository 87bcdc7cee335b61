//! `s_waitcnt`, as late and as loose as it can be.
//!
//! Vector loads come back in order, and so do LDS loads. So one that has `n` of its kind behind it is done once the
//! counter is down to `n`. Scalar and flat loads overtake others, and only zero tells that they are done.

use crate::arch::Arch;
use crate::forward::{self, Tracker};
use crate::isa::{Kind, S_WAITCNT, S_WAITCNT_VSCNT};
use crate::mir::{Bank, Code, Counter, Instruction, Operand, Slice, Special, ZERO, slices};
use smallvec::SmallVec;

/// A load that may not have arrived.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Pending {
    registers: Slice,
    counter: Counter,
    /// How many that arrive after it have been issued, at the least. `None` if it keeps no order.
    followers: Option<u8>,
}

#[derive(Clone)]
struct Scoreboard {
    arch: Arch,
    pending: SmallVec<[Pending; 8]>,
    /// For each counter, whether it may be above zero.
    is_busy: [bool; 3],
}

pub fn insert(code: &mut Code, arch: Arch) -> bool {
    forward::rewrite(code, Scoreboard { arch, pending: SmallVec::new(), is_busy: [false; 3] })
}

/// The counter under which results of this kind arrive in order.
fn ordered_counter(kind: Kind) -> Option<Counter> {
    match kind {
        Kind::VectorMemory => Some(Counter::VectorMemory),
        Kind::Lds => Some(Counter::LdsAndScalar),
        _ => None,
    }
}

impl Scoreboard {
    fn needed(&self, instruction: &Instruction) -> [Option<u8>; 3] {
        let mut counts = [None; 3];
        match instruction.op.kind {
            // Neither side of a call knows what the other has under way.
            Kind::Transfer => counts = self.is_busy.map(|is_busy| is_busy.then_some(0)),
            Kind::Drain => {
                for &operand in instruction.inputs() {
                    let Operand::Count(counter, _) = operand else { continue };
                    counts[counter as usize] = self.is_busy[counter as usize].then_some(0);
                }
            }
            kind => {
                // A store could overtake a scalar load from the same place. A load's only vector source is its address.
                let sends_data = || slices(instruction.inputs()).filter(|it| it.bank == Bank::Vector).count() > 1;
                let may_overwrite = matches!(kind, Kind::VectorMemory | Kind::Flat) && sends_data();
                for load in &self.pending {
                    let touches = |operands| slices(operands).any(|slice| slice.overlaps(load.registers));
                    let lands_later = load.followers.is_some() && ordered_counter(kind) == Some(load.counter);
                    let is_in_the_way = may_overwrite && load.registers.bank == Bank::Scalar;
                    if is_in_the_way || touches(instruction.inputs()) || !lands_later && touches(instruction.results())
                    {
                        let (count, allowed) = (&mut counts[load.counter as usize], load.followers.unwrap_or(0));
                        *count = Some(count.map_or(allowed, |count: u8| count.min(allowed)));
                    }
                }
            }
        }
        counts
    }

    fn wait(&mut self, counts: [Option<u8>; 3], instruction: &Instruction, out: &mut Vec<Instruction>) {
        self.pending
            .retain(|load| counts[load.counter as usize].is_none_or(|count| count > load.followers.unwrap_or(0)));
        self.is_busy.iter_mut().zip(counts).for_each(|(is_busy, count)| *is_busy &= count != Some(0));
        let field = |counter: Counter| counts[counter as usize].map(|count| Operand::Count(counter, count));
        let mut fields = [Counter::VectorMemory, Counter::LdsAndScalar].map(field);
        if fields != [None; 2] {
            // The earlier of two waits in a row becomes part of the later.
            if let Some(earlier) = out.pop_if(|last| matches!(last.inputs().first(), Some(Operand::Count(..)))) {
                for &operand in earlier.inputs() {
                    let Operand::Count(counter, _) = operand else { continue };
                    fields[counter as usize].get_or_insert(operand);
                }
            }
            let fields: SmallVec<[Operand; 2]> = fields.into_iter().flatten().collect();
            out.push(Instruction::new(S_WAITCNT, &[], &fields, instruction.span));
        }
        if counts[Counter::Stores as usize].is_some() {
            out.push(Instruction::new(
                S_WAITCNT_VSCNT,
                &[],
                &[Operand::Special(Special::Null), ZERO],
                instruction.span,
            ));
        }
    }

    fn issue(&mut self, instruction: &Instruction) {
        let (kind, result) = (instruction.op.kind, slices(instruction.results()).next());
        let memory = if self.arch.is_rdna() && result.is_none() { Counter::Stores } else { Counter::VectorMemory };
        let counters = match kind {
            Kind::VectorMemory => [Some(memory), None],
            Kind::Lds | Kind::ScalarMemory => [None, Some(Counter::LdsAndScalar)],
            Kind::Flat => [Some(memory), Some(Counter::LdsAndScalar)],
            // Writing a cache back counts as a store.
            Kind::Control if instruction.op.names[0].starts_with("buffer_") && !self.arch.is_rdna() => {
                return self.is_busy[Counter::VectorMemory as usize] = true;
            }
            _ => return,
        };
        for counter in counters.into_iter().flatten() {
            self.is_busy[counter as usize] = true;
            let is_ordered = ordered_counter(kind).is_some();
            // A field's largest value waits for nothing.
            let most = if counter == Counter::LdsAndScalar { self.arch.pick(14, 62) } else { 62 };
            for load in self.pending.iter_mut().filter(|load| is_ordered && load.counter == counter) {
                load.followers = load.followers.map(|count| most.min(count + 1));
            }
            self.pending.retain(|load| (Some(load.registers), load.counter) != (result, counter));
            self.pending.extend(result.map(|registers| Pending {
                registers,
                counter,
                followers: is_ordered.then_some(0),
            }));
        }
    }
}

impl Tracker for Scoreboard {
    fn merge(&mut self, other: &Self) -> bool {
        let mut has_grown = (0..3).any(|counter| other.is_busy[counter] && !self.is_busy[counter]);
        self.is_busy.iter_mut().zip(other.is_busy).for_each(|(own, others)| *own |= others);
        for &load in &other.pending {
            match self.pending.iter_mut().find(|own| (own.registers, own.counter) == (load.registers, load.counter)) {
                Some(own) if own.followers <= load.followers => continue,
                Some(own) => *own = load,
                None => self.pending.push(load),
            }
            has_grown = true;
        }
        has_grown
    }

    fn step(&mut self, instruction: &Instruction, out: &mut Vec<Instruction>) {
        let counts = self.needed(instruction);
        if counts != [None; 3] {
            self.wait(counts, instruction, out);
        }
        self.issue(instruction);
        out.extend((instruction.op.kind != Kind::Drain).then_some(instruction));
    }
}
