//! Which lanes of a warp go next. Each live lane is ready, at a block's barrier, or gathering with others of its warp.

use super::calls::Stacks;
use super::collectives::Gathering;
use super::data::Work;
use super::program::*;
use super::rows::{Row, Rows};
use super::services::Messages;
use crate::barrier::{Arrival, Tally};
use crate::engine::{MOST_LANES, take_alike};
use crate::{Context, Finding, FindingKind, Pause, Place, Register, Site, Warp, lanes};
use std::rc::Rc;

/// Lanes that are at the same step.
#[derive(Clone, Copy)]
struct Group {
    step: usize,
    mask: u64,
}

/// The groups that can run, with the lowest rank last.
pub struct Ready(Vec<Group>);

impl Ready {
    #[inline]
    pub fn add(&mut self, program: &Program, step: usize, mask: u64) {
        if mask == 0 {
            return;
        }
        let steps = &program.steps;
        match self.0.binary_search_by(|group| steps[step].rank.cmp(&steps[group.step].rank)) {
            Ok(position) => self.0[position].mask |= mask,
            Err(position) => self.0.insert(position, Group { step, mask }),
        }
    }
}

pub struct Threads {
    program: Rc<Program>,
    rows: Rows,
    scratch: Row,
    /// The group that was stopped in the middle of its run.
    current: Option<Group>,
    ready: Ready,
    at_barrier: Vec<Group>,
    gathering: Gathering,
    stacks: Stacks,
    messages: Messages,
    /// Whether this turn has read memory as a thread does that waits for another.
    has_polled: bool,
    /// Every other turn of a polling warp runs the highest rank first, so that a lane that holds a lock gets to free it.
    is_reversed: bool,
}

impl Warp for Threads {
    fn run(&mut self, context: &mut Context, until: u64) -> Result<Pause, Finding> {
        let program = self.program.clone();
        while let Some(group) = self.current.take().or_else(|| self.take_next()) {
            if self.run_group(&program, group, context, until)? {
                break;
            }
        }
        if self.current.is_some() || !self.ready.0.is_empty() {
            return Ok(Pause::Ready);
        } else if let Some((lane, step)) = self.gathering.first() {
            let action = "waits for lanes of its member mask that never come";
            return Err(context.finding(FindingKind::Deadlock, step as Site, lane, action));
        }
        Ok(if self.at_barrier.is_empty() { Pause::Done } else { Pause::Waiting })
    }

    fn begin_turn(&mut self) {
        let is_spinning = std::mem::take(&mut self.has_polled) && self.current.is_some() && self.program.shares_time;
        self.is_reversed = is_spinning && !self.is_reversed;
        if let Some(Group { step, mask }) = self.current.take() {
            self.ready.add(&self.program, step, mask);
        }
    }

    fn leave_barrier(&mut self, lanes: u64, Tally { threads, votes }: Tally) {
        for Group { step, mask } in self.at_barrier.extract_if(.., |group| group.mask & lanes != 0) {
            if let Action::Barrier(barrier) = &self.program.steps[step].action
                && let Some((reduction, _, output)) = barrier.reduction
            {
                let result = match reduction {
                    Reduction::Count => votes.into(),
                    Reduction::All => (votes == threads).into(),
                    Reduction::Any => (votes > 0).into(),
                };
                self.rows.set_row(output, &[result; MOST_LANES], mask);
            }
            self.ready.add(&self.program, step + 1, mask);
        }
    }

    fn position(&self) -> (Site, u64) {
        let next = if self.is_reversed { self.ready.0.first() } else { self.ready.0.last() };
        let group = self.current.as_ref().or(next).or(self.at_barrier.first());
        group.map_or((Site::MAX, 0), |group| (group.step as Site, group.mask))
    }

    fn registers(&self, site: Site) -> Vec<Register> {
        let describe = |Named { slot, register, .. }: &Named| {
            let lane = |lane| (self.rows.shadows.get(*slot, lane).bits == 0).then(|| self.rows.get(*slot, lane));
            Register { lanes: (0..self.rows.width).map(lane).collect(), ..register.clone() }
        };
        let function = self.program.functions.iter().flatten().find(|it| it.steps.contains(&(site as usize)));
        let is_own = |name: &&Named| function.is_none_or(|function| function.steps.contains(&name.step));
        self.program.names.iter().filter(is_own).map(describe).collect()
    }
}

impl Threads {
    pub fn new(program: Rc<Program>, entry: usize, place: Place) -> Threads {
        Threads {
            rows: Rows::new(&program, &place),
            scratch: [0; MOST_LANES],
            current: None,
            ready: Ready(vec![Group { step: entry, mask: place.mask }]),
            at_barrier: Vec::new(),
            gathering: Gathering::new(place.mask),
            stacks: Stacks::default(),
            messages: Messages::default(),
            has_polled: false,
            is_reversed: false,
            program,
        }
    }

    #[inline]
    fn take_next(&mut self) -> Option<Group> {
        let ready = &mut self.ready.0;
        if self.is_reversed && !ready.is_empty() { Some(ready.remove(0)) } else { ready.pop() }
    }

    /// Runs on until control flow, or until other lanes should go first. Says whether the core has to hear of it.
    #[inline]
    fn run_group(
        &mut self,
        program: &Program,
        group: Group,
        context: &mut Context,
        until: u64,
    ) -> Result<bool, Finding> {
        let (Group { step: mut at, mask }, steps) = (group, &program.steps);
        let waiting_rank = self.ready.0.last().map_or(usize::MAX, |group| steps[group.step].rank);
        loop {
            let (step, site) = (&steps[at], at as Site);
            if step.counts && context.steps >= until {
                self.current = Some(Group { step: at, mask });
                return Ok(true);
            }
            let mut work = Work { rows: &mut self.rows, context, site };
            let active = step.guard.map_or(mask, |guard| work.rows.lanes_where(guard, mask));
            if let Some(guard) = step.guard.filter(|_| !matches!(step.action, Action::Compute { .. })) {
                work.require_defined(guard.slot, mask, "branches on");
            }
            if step.counts {
                work.context.issue(site, if let Action::Branch { .. } = step.action { mask } else { active });
            }
            if let Action::Load(transfer) | Action::Update(transfer, ..) = &step.action {
                self.has_polled |= transfer.atomic.is_some();
            }
            if active != 0 && !work.change_data(&step.action, active, &mut self.scratch) {
                let is_split =
                    active != mask && matches!(step.action, Action::Branch { .. } | Action::Return | Action::Exit);
                context.counts[at].divergent_branches += u64::from(is_split);
                self.ready.add(program, at + 1, mask & !active);
                return self.transfer_control(program, at, active, context);
            }
            at += 1;
            if steps[at].rank >= waiting_rank {
                self.ready.add(program, at, mask);
                return Ok(false);
            }
        }
    }

    fn transfer_control(
        &mut self,
        program: &Program,
        at: usize,
        mask: u64,
        context: &mut Context,
    ) -> Result<bool, Finding> {
        let (mut work, ready) = (Work { rows: &mut self.rows, context, site: at as Site }, &mut self.ready);
        match &program.steps[at].action {
            Action::Branch { selector, cases, default } => {
                branch(&mut work, program, (*selector, cases, default), mask, ready)?
            }
            Action::Call(call) => self.stacks.call(&mut work, program, call, mask, ready)?,
            Action::Return => self.stacks.leave(&mut work, program, mask, ready),
            Action::Service(service, call) => {
                self.messages.serve(&mut work, *service, call, mask)?;
                ready.add(program, at + 1, mask);
            }
            Action::Collective(collective) => {
                self.gathering.join(&mut work, collective, mask)?;
                self.gathering.release(&mut work, program, ready);
            }
            Action::Barrier(barrier) => {
                self.arrive(barrier, at, mask, context);
                return Ok(true);
            }
            Action::Exit => {
                work.context.exit(mask);
                self.gathering.exit(mask);
                self.gathering.release(&mut work, program, ready);
                return Ok(true);
            }
            action => {
                let (lane, action) =
                    (mask.trailing_zeros() as usize, if let Action::Trap(it) = action { it } else { "traps" });
                let (kind, action) = self.messages.last_words(lane).unwrap_or((FindingKind::Trap, action.to_owned()));
                return Err(context.finding(kind, at as Site, lane, &action));
            }
        }
        Ok(false)
    }

    fn arrive(&mut self, barrier: &Barrier, at: usize, mut mask: u64, context: &mut Context) {
        let (&Barrier { id, count, waits, is_aligned, reduction }, site) = (barrier, at as Site);
        for slot in [id, count].into_iter().chain(reduction.map(|it| it.1.slot)) {
            Work { rows: &mut self.rows, context, site }.require_defined(slot, mask, "brings to a barrier");
        }
        let key = |lane| (self.rows.get(id, lane), self.rows.get(count, lane), self.stacks.path(lane));
        while let Some(((id, count, path), lanes)) = take_alike(&mut mask, key) {
            let votes = reduction.map_or(0, |(_, vote, _)| self.rows.lanes_where(vote, lanes).count_ones());
            let expected = (count != 0).then_some(count);
            context.arrive(Arrival { site, path, id, expected, lanes, votes, waits, is_aligned });
            match waits {
                true => self.at_barrier.push(Group { step: at, mask: lanes }),
                false => self.ready.add(&self.program, at + 1, lanes),
            }
        }
    }
}

#[inline]
fn branch(
    work: &mut Work<'_>,
    program: &Program,
    (selector, cases, default): (Slot, &[(u64, Edge)], &Option<Edge>),
    mask: u64,
    ready: &mut Ready,
) -> Result<(), Finding> {
    work.require_defined(selector, mask, "branches on");
    let mut taken = smallvec::SmallVec::<[(&Edge, u64); 2]>::new();
    let mut rest = mask;
    match cases {
        [] => {}
        [(0, edge)] => taken.push((edge, work.rows.lanes_where(Condition { slot: selector, is_negated: true }, mask))),
        _ => {
            while let Some((value, alike)) = take_alike(&mut rest, |lane| work.rows.get(selector, lane)) {
                taken.extend(cases.binary_search_by_key(&value, |case| case.0).ok().map(|at| (&cases[at].1, alike)));
            }
        }
    }
    let rest = taken.iter().fold(mask, |rest, entry| rest & !entry.1);
    match (default, lanes(rest).next()) {
        (Some(edge), _) => taken.push((edge, rest)),
        (None, Some(lane)) => {
            return Err(work.context.finding(FindingKind::Trap, work.site, lane, "branches past the end of its table"));
        }
        (None, None) => {}
    }
    taken.retain(|entry| entry.1 != 0);
    let is_divergent = taken.iter().any(|entry| entry.0.step != taken[0].0.step);
    work.context.counts[work.site as usize].divergent_branches += u64::from(is_divergent);
    for (edge, lanes) in taken {
        work.rows.copy_at_once(&edge.copies, lanes);
        ready.add(program, edge.step, lanes);
    }
    Ok(())
}
