//! Calls and returns. Each lane has a stack of its own.

use super::control::Ready;
use super::data::Work;
use super::program::*;
use crate::definedness::Shadow;
use crate::engine::{MOST_LANES, take_alike};
use crate::memory::{SEGMENT_BYTES, Verb};
use crate::{Finding, FindingKind, Space, lanes};

/// How many values a lane's recursive calls may have saved.
const SAVED_VALUES: usize = 1 << 14;

struct Frame {
    call_step: usize,
    callee: usize,
    /// How often the callee was active already, and in that case what its slots held.
    level: u64,
    saved: Vec<(u64, Shadow)>,
    /// Over this frame and those below it: the values saved, and a hash of the calls.
    saved_in_all: usize,
    path: u64,
}

/// By lane, from the first call on.
#[derive(Default)]
pub struct Stacks(Vec<Vec<Frame>>);

impl Work<'_> {
    /// Moves values from their locations to the first spare slots, or else back.
    pub fn pass(&mut self, locations: &[Location], verb: Verb, mask: u64) {
        for (index, &Location { home, size }) in locations.iter().enumerate() {
            let spare = self.rows.spare(index);
            match (home, verb) {
                (Home::Slot(slot), Verb::Read) => self.rows.copy(spare, slot, mask),
                (Home::Slot(slot), _) => self.rows.copy(slot, spare, mask),
                (Home::Private(base, offset), _) => {
                    let address =
                        Address { target: Target::Space(Space::Private), base, offset, mask: u32::MAX.into() };
                    let pieces = vec![Piece { value: Output::whole(spare), offset: 0, size, is_signed: false }];
                    self.transfer(
                        &Transfer { address, size, align: 1, atomic: None, pieces },
                        verb,
                        mask,
                        &mut [0; MOST_LANES],
                    );
                }
            }
        }
    }
}

impl Stacks {
    pub fn path(&self, lane: usize) -> u64 {
        self.0.get(lane).and_then(|stack| stack.last()).map_or(0, |frame| frame.path)
    }

    pub fn call(
        &mut self,
        work: &mut Work<'_>,
        program: &Program,
        call: &Call,
        mut mask: u64,
        ready: &mut Ready,
    ) -> Result<(), Finding> {
        self.0.resize_with(program.width, Vec::new);
        work.require_defined(call.callee, mask, "calls");
        work.pass(&call.arguments, Verb::Read, mask);
        let all = mask;
        while let Some((address, group)) = take_alike(&mut mask, |lane| work.rows.get(call.callee, lane)) {
            let position = function_position(address);
            let fits = |a: &[Location], b: &[Location]| a.iter().map(|it| it.size).eq(b.iter().map(|it| it.size));
            let callee = (program.functions.get(position).and_then(Option::as_ref)).filter(|it| {
                !it.is_kernel && fits(&call.arguments, &it.parameters) && fits(&call.results, &it.results)
            });
            let Some(callee) = callee else {
                let action = "calls an address that is no function of this signature";
                return Err(work.context.finding(
                    FindingKind::Trap,
                    work.site,
                    group.trailing_zeros() as usize,
                    action,
                ));
            };
            lanes(group).try_for_each(|lane| self.enter(work, position, callee, lane))?;
            work.pass(&callee.parameters, Verb::Write, group);
            ready.add(program, callee.steps.start, group);
            work.context.counts[work.site as usize].divergent_branches += u64::from(mask == 0 && group != all);
        }
        Ok(())
    }

    fn enter(&mut self, work: &mut Work<'_>, position: usize, callee: &Function, lane: usize) -> Result<(), Finding> {
        let stack = &mut self.0[lane];
        let level = stack.iter().rfind(|frame| frame.callee == position).map_or(0, |frame| frame.level + 1);
        let saved: Vec<_> =
            callee.slots.clone().filter(|_| level > 0).map(|slot| work.rows.with_shadow(slot, lane)).collect();
        let (below, path) = stack.last().map_or((0, 0), |frame| (frame.saved_in_all, frame.path));
        if below + saved.len() > SAVED_VALUES || level >= work.context.memory.recursion_limit() {
            let action = format!("overflows its stack, {} calls deep", stack.len());
            return Err(work.context.finding(FindingKind::Trap, work.site, lane, &action));
        }
        for &slot in callee.addresses.iter().filter(|_| level > 0) {
            work.rows.set(Output::whole(slot), lane, (work.rows.get(slot, lane) + SEGMENT_BYTES, Shadow::DEFINED));
        }
        let start = level * SEGMENT_BYTES;
        if !callee.frame.is_empty() {
            work.context.memory.open_frame(
                work.context.place.warp,
                lane,
                start + callee.frame.start..start + callee.frame.end,
            );
        }
        work.context.steps += (saved.len() as u64 + (callee.frame.end - callee.frame.start) / 64) / 64;
        let path = (path ^ u64::from(work.site + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23);
        stack.push(Frame {
            call_step: work.site as usize,
            callee: position,
            level,
            saved_in_all: below + saved.len(),
            saved,
            path,
        });
        Ok(())
    }

    pub fn leave(&mut self, work: &mut Work<'_>, program: &Program, mut mask: u64, ready: &mut Ready) {
        let top =
            |stacks: &Stacks, lane: usize| stacks.0.get(lane)?.last().map(|frame| (frame.call_step, frame.callee));
        while let Some((Some((call_step, callee)), group)) = take_alike(&mut mask, |lane| top(self, lane)) {
            let (Action::Call(call), Some(callee)) = (&program.steps[call_step].action, &program.functions[callee])
            else {
                continue;
            };
            work.pass(&callee.results, Verb::Read, group);
            for lane in lanes(group) {
                let saved = self.0[lane].pop().into_iter().flat_map(|frame| frame.saved);
                callee
                    .slots
                    .clone()
                    .zip(saved)
                    .for_each(|(slot, value)| work.rows.set(Output::whole(slot), lane, value));
            }
            work.pass(&call.results, Verb::Write, group);
            ready.add(program, call_step + 1, group);
        }
    }
}
