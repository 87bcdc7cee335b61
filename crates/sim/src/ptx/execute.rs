//! Runs a warp, one step for all of its active lanes at a time.
//!
//! Each live lane is ready, at a block's barrier, or gathering with other lanes for a collective instruction.

use super::collective::Collective;
use super::program::*;
use super::state::State;
use crate::{Context, Fault, Finding, FindingKind, Memory, Pause, Place, Warp, lanes};
use std::cell::Cell;
use warpglass_ir::Span;

/// Lanes that are at the same step.
#[derive(Clone, Copy)]
struct Group {
    step: usize,
    mask: u64,
}

#[derive(Clone, Copy, Default)]
struct Arrivals {
    id: Option<u64>,
    threads: u32,
    votes: u32,
}

/// What a block's warps bring to its barriers. A warp may reach the next barrier before another has left the last.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    completed: u64,
    last: Arrivals,
    current: Arrivals,
}

#[derive(Clone, Copy)]
struct Frame<'a> {
    call: &'a Call,
    callee: &'a Callee,
    return_step: usize,
}

pub struct PtxWarp<'a> {
    program: &'a Program,
    state: State<'a>,
    live: u64,
    /// With the lowest rank last.
    ready: Vec<Group>,
    at_barrier: Vec<Group>,
    tally: &'a Cell<Tally>,
    /// How many barriers had completed when this warp last arrived at one.
    arrived_after: u64,
    gathering: u64,
    /// For each gathering lane, its step and that step's instruction.
    gathering_at: [Option<(usize, &'a Collective)>; WIDTH],
    stacks: [Vec<Frame<'a>>; WIDTH],
    /// Whether this turn has read memory as a thread does that waits for another.
    has_polled: bool,
    /// Every other turn of a polling warp runs the highest rank first, so that a lane that holds a lock gets to free it.
    is_reversed: bool,
}

impl Warp for PtxWarp<'_> {
    fn run(&mut self, context: &mut Context<'_>, until: u64) -> Result<Pause, Finding> {
        if self.ready.is_empty() {
            self.leave_barrier();
        }
        self.is_reversed = std::mem::take(&mut self.has_polled) && !self.is_reversed;
        while !self.ready.is_empty() {
            if context.instructions >= until {
                return Ok(Pause::Yield);
            }
            let group = self.ready.remove(if self.is_reversed { 0 } else { self.ready.len() - 1 });
            self.run_group(group, context)?;
        }
        if let Some((lane, (step, _))) = lanes(self.gathering).find_map(|lane| Some((lane, self.gathering_at[lane]?))) {
            return Err(self.trap(step, lane, "waits for lanes of its member mask that never come"));
        }
        Ok(if self.at_barrier.is_empty() { Pause::Done } else { Pause::Barrier { vote: false } })
    }

    fn span(&self) -> Span {
        self.ready.last().or(self.at_barrier.last()).map_or(Span::NONE, |group| self.program.steps[group.step].span)
    }
}

impl<'a> PtxWarp<'a> {
    pub fn new(program: &'a Program, tally: &'a Cell<Tally>, place: Place) -> Self {
        // A run that ended in a finding may have left a barrier half full.
        tally.take();
        PtxWarp {
            program,
            state: State::new(program, place),
            live: place.mask,
            ready: vec![Group { step: 0, mask: place.mask }],
            at_barrier: Vec::new(),
            tally,
            arrived_after: 0,
            gathering: 0,
            gathering_at: [None; WIDTH],
            stacks: Default::default(),
            has_polled: false,
            is_reversed: false,
        }
    }

    fn trap(&self, step: usize, lane: usize, action: &str) -> Finding {
        self.state.place.finding(FindingKind::Trap, self.program.steps[step].span, lane, action)
    }

    fn schedule(&mut self, step: usize, mask: u64) {
        if mask == 0 {
            return;
        }
        let steps = &self.program.steps;
        match self.ready.binary_search_by(|group| steps[step].rank.cmp(&steps[group.step].rank)) {
            Ok(position) => self.ready[position].mask |= mask,
            Err(position) => self.ready.insert(position, Group { step, mask }),
        }
    }

    /// Runs on until control flow, or until other lanes should go first.
    fn run_group(&mut self, Group { step: mut at, mask }: Group, context: &mut Context<'_>) -> Result<(), Finding> {
        let steps = &self.program.steps;
        let waiting_rank = self.ready.last().map_or(usize::MAX, |group| steps[group.step].rank);
        loop {
            let step = &steps[at];
            context.instructions += 1;
            let active = step.guard.map_or(mask, |guard| self.state.lanes_where(guard, mask));
            if active != 0 && !self.change_data(step, active, context.memory)? {
                self.schedule(at + 1, mask & !active);
                return self.transfer_control(at, active);
            }
            at += 1;
            if steps[at].rank >= waiting_rank {
                self.schedule(at, mask);
                return Ok(());
            }
        }
    }

    /// Does a step, unless it is control flow.
    fn change_data(&mut self, step: &Step, mask: u64, memory: &mut Memory) -> Result<bool, Finding> {
        let (place, state) = (self.state.place, &mut self.state);
        let each_lane = |verb, access: &mut dyn FnMut(usize) -> Result<(), Fault>| {
            lanes(mask).try_for_each(|lane| access(lane).map_err(|it| place.bad_access(it, step.span, lane, verb)))
        };
        match &step.action {
            Action::Nothing => {}
            Action::Compute { inputs, results, divisor } => {
                divisor.map_or(Ok(()), |slot| state.check_divisor(slot, mask, step.span))?;
                state.compute(*inputs, results, mask);
            }
            Action::Load { address, ty, outputs, polls } => {
                self.has_polled |= polls;
                each_lane("reads", &mut |lane| state.load(memory, address, *ty, outputs, lane))?;
            }
            Action::Store { address, ty, values } => {
                each_lane("writes", &mut |lane| state.store(memory, address, *ty, values, lane))?;
            }
            Action::Atomic { address, ty, inputs, output, update } => {
                self.has_polled = true;
                each_lane("updates", &mut |lane| {
                    let inputs = inputs.map(|slot| state.rows[slot][lane]);
                    let old = state.update(memory, address, *ty, lane, |old, space| update(old, inputs, space))?;
                    state.set(*output, lane, old);
                    Ok(())
                })?;
            }
            Action::ActiveMask(output) => state.set_row(*output, &[mask; WIDTH], mask),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn transfer_control(&mut self, at: usize, mask: u64) -> Result<(), Finding> {
        match &self.program.steps[at].action {
            Action::Branch(target) => self.schedule(*target, mask),
            Action::Switch { index, targets } => {
                for lane in lanes(mask) {
                    let target = targets.get(self.state.rows[*index][lane] as usize);
                    let target = target.ok_or_else(|| self.trap(at, lane, "branches past the end of its table"))?;
                    self.schedule(*target, 1 << lane);
                }
            }
            Action::Call(call) => lanes(mask).try_for_each(|lane| self.call(at, call, lane))?,
            Action::Return => {
                for lane in lanes(mask) {
                    if let Some(Frame { call, callee, return_step }) = self.stacks[lane].pop() {
                        self.state.pass(&callee.results, &call.results, lane);
                        self.schedule(return_step, 1 << lane);
                    }
                }
            }
            Action::Barrier { id, reduction } => self.arrive(at, mask, *id, reduction.map(|it| it.1))?,
            Action::Collective(collective) => {
                for lane in lanes(mask) {
                    if self.state.rows[collective.members][lane] >> lane & 1 == 0 {
                        return Err(self.trap(at, lane, "is not in its own member mask"));
                    }
                    self.gathering_at[lane] = Some((at, collective));
                }
                self.gathering |= mask;
                self.release_gathered();
            }
            Action::Exit => {
                self.live &= !mask;
                self.release_gathered();
            }
            _ => return Err(self.trap(at, mask.trailing_zeros() as usize, "traps")),
        }
        Ok(())
    }

    fn call(&mut self, at: usize, call: &'a Call, lane: usize) -> Result<(), Finding> {
        let position = usize::try_from(self.state.rows[call.callee][lane].wrapping_sub(FIRST_FUNCTION)).ok();
        // The kernel is the function at step 0, and cannot be called.
        let callee = position.and_then(|it| self.program.functions.get(it)?.as_ref()).filter(|it| it.steps.start > 0);
        let fits = |a: &[Location], b: &[Location]| a.iter().map(|it| it.size).eq(b.iter().map(|it| it.size));
        let callee = callee
            .filter(|callee| fits(&call.arguments, &callee.parameters) && fits(&call.results, &callee.results))
            .ok_or_else(|| self.trap(at, lane, "calls an address that is no function of this signature"))?;
        if self.stacks[lane].iter().any(|frame| std::ptr::eq(frame.callee, callee)) {
            return Err(self.trap(at, lane, "recurses, which the simulator does not support"));
        }
        self.state.pass(&call.arguments, &callee.parameters, lane);
        self.stacks[lane].push(Frame { call, callee, return_step: at + 1 });
        self.schedule(callee.steps.start, 1 << lane);
        Ok(())
    }

    fn arrive(&mut self, at: usize, mask: u64, id: Slot, vote: Option<Condition>) -> Result<(), Finding> {
        let (mut tally, lane) = (self.tally.get(), mask.trailing_zeros() as usize);
        let id = self.state.rows[id][lane];
        if *tally.current.id.get_or_insert(id) != id {
            return Err(self.trap(at, lane, &format!("waits at barrier {id}, while other threads wait at another")));
        }
        tally.current.threads += mask.count_ones();
        tally.current.votes += vote.map_or(0, |vote| self.state.lanes_where(vote, mask).count_ones());
        self.tally.set(tally);
        self.arrived_after = tally.completed;
        self.at_barrier.push(Group { step: at, mask });
        Ok(())
    }

    fn leave_barrier(&mut self) {
        let tally = self.tally.get();
        if tally.completed == self.arrived_after {
            self.tally.set(Tally { completed: tally.completed + 1, last: tally.current, current: Arrivals::default() });
        }
        let Arrivals { threads, votes, .. } = self.tally.get().last;
        while let Some(Group { step, mask }) = self.at_barrier.pop() {
            if let Action::Barrier { reduction: Some((reduction, _, output)), .. } = self.program.steps[step].action {
                let result = match reduction {
                    Reduction::Count => votes.into(),
                    Reduction::All => (votes == threads).into(),
                    Reduction::Any => (votes > 0).into(),
                };
                self.state.set_row(output, &[result; WIDTH], mask);
            }
            self.schedule(step + 1, mask);
        }
    }

    /// Does each collective instruction whose members have all come or exited.
    fn release_gathered(&mut self) {
        let mut undecided = self.gathering;
        while let Some(lane) = lanes(undecided).next() {
            let meeting = |lane: usize| {
                self.gathering_at[lane].map(|(_, it)| (it.exchange, self.state.rows[it.members][lane] & self.live))
            };
            let members = meeting(lane).map_or(0, |(_, members)| members);
            let present = lanes(members).filter(|&it| meeting(it) == meeting(lane)).fold(0, |mask, it| mask | 1 << it);
            undecided &= !(present | 1 << lane);
            if present == members {
                self.exchange(members);
            }
        }
    }

    fn exchange(&mut self, members: u64) {
        let values = std::array::from_fn(|lane| {
            self.gathering_at[lane].map_or(0, |(_, it)| self.state.rows[it.value][lane] ^ u64::from(it.is_negated))
        });
        for lane in lanes(members) {
            let Some((step, collective)) = self.gathering_at[lane].take() else { continue };
            let controls = collective.controls.map(|slot| self.state.rows[slot][lane]);
            let results = collective.exchange.results(&values, members, lane, controls);
            collective.outputs.into_iter().zip(results).for_each(|(output, bits)| self.state.set(output, lane, bits));
            self.schedule(step + 1, 1 << lane);
        }
        self.gathering &= !members;
    }
}
