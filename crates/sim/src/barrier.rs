//! A block's barriers. Threads arrive in groups, and a thread that has exited holds none of them up.

use crate::race::Clock;
use crate::{Context, Finding, FindingKind, Site};

#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub site: Site,
    /// Tells the calls apart by which the site was reached.
    pub path: u64,
    pub id: u64,
    /// How many threads take part, counted in whole warps; `None` for all of the block.
    pub expected: Option<u64>,
    pub lanes: u64,
    /// How many of them bring a true.
    pub votes: u32,
    pub waits: bool,
    /// Whether all threads have to come to this very instruction.
    pub is_aligned: bool,
}

/// What the threads brought to a barrier.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub threads: u32,
    pub votes: u32,
}

#[derive(Default)]
struct Barrier {
    /// Each with its warp.
    arrivals: Vec<(usize, Arrival)>,
    tally: Tally,
    /// Kept only for a barrier that is for a part of the block.
    released: Clock,
}

#[derive(Default)]
pub struct Barriers {
    width: u32,
    /// For each warp, the lanes that have not exited.
    live: Vec<u64>,
    live_threads: u32,
    open: Vec<Barrier>,
}

impl Barriers {
    pub fn new(width: u32, live: Vec<u64>) -> Barriers {
        Barriers { width, live_threads: live.iter().map(|mask| mask.count_ones()).sum(), live, open: Vec::new() }
    }

    fn is_complete(&self, barrier: &Barrier) -> bool {
        let lanes_of = |warp: usize| {
            barrier.arrivals.iter().filter(|it| it.0 == warp).fold(0, |lanes, (_, arrival)| lanes | arrival.lanes)
        };
        let Some(expected) = barrier.arrivals[0].1.expected else { return barrier.tally.threads >= self.live_threads };
        let (mut whole_warps, mut is_anyone_missing) = (0, false);
        for (warp, &live) in self.live.iter().enumerate() {
            let arrived = lanes_of(warp);
            is_anyone_missing |= live & !arrived != 0;
            whole_warps += u64::from(arrived != 0 && live & !arrived == 0);
        }
        !is_anyone_missing || whole_warps * u64::from(self.width) >= expected
    }

    fn first_thread(&self, (warp, arrival): (usize, Arrival)) -> u32 {
        warp as u32 * self.width + arrival.lanes.trailing_zeros()
    }
}

impl Context {
    pub fn exit(&mut self, lanes: u64) {
        self.barriers.live[self.place.warp] &= !lanes;
        self.barriers.live_threads -= lanes.count_ones();
    }

    pub fn arrive(&mut self, arrival: Arrival) {
        self.counts[arrival.site as usize].barriers += 1;
        self.arrivals += 1;
        let open = &mut self.barriers.open;
        let position = open.iter().position(|it| it.arrivals[0].1.id == arrival.id).unwrap_or(open.len());
        if position == open.len() {
            open.push(Barrier::default());
        }
        let barrier = &mut open[position];
        barrier.arrivals.push((self.place.warp, arrival));
        barrier.tally.threads += arrival.lanes.count_ones();
        barrier.tally.votes += arrival.votes;
        if arrival.expected.is_some() {
            barrier.released = barrier.released.join(&self.order.knowledge(self.place.first_thread, arrival.lanes));
        }
    }

    /// Completes each barrier that can be, and tells `release` the warps and lanes that waited at it.
    pub fn complete_barriers(&mut self, mut release: impl FnMut(usize, u64, Tally)) {
        while let Some(position) = self.barriers.open.iter().position(|barrier| self.barriers.is_complete(barrier)) {
            let Barrier { arrivals, tally, released } = self.barriers.open.remove(position);
            let is_for_all = arrivals.iter().any(|it| it.1.expected.is_none());
            if is_for_all {
                self.check_alignment(&arrivals);
                self.order.meet_block();
            }
            for (warp, arrival) in arrivals.into_iter().filter(|it| it.1.waits) {
                self.order.learn(
                    warp as u32 * self.barriers.width,
                    if is_for_all { 0 } else { arrival.lanes },
                    &released,
                );
                release(warp, arrival.lanes, tally);
            }
        }
    }

    fn check_alignment(&mut self, arrivals: &[(usize, Arrival)]) {
        let Some(&first) = arrivals.iter().find(|it| it.1.is_aligned) else { return };
        let is_elsewhere = |it: &&(usize, Arrival)| (it.1.site, it.1.path) != (first.1.site, first.1.path);
        if let Some(&other) = arrivals.iter().find(is_elsewhere) {
            let finding = self.standoff(FindingKind::BarrierDivergence, first, other);
            if self.findings.is_new(finding.kind, finding.span, finding.other) {
                self.findings.add(finding);
            }
        }
    }

    fn standoff(&self, kind: FindingKind, here: (usize, Arrival), there: (usize, Arrival)) -> Finding {
        let [one, other] = [here, there].map(|it| self.name_thread(self.barriers.first_thread(it)));
        let message = match (here.1.site == there.1.site, here.1.id == there.1.id) {
            (true, true) => format!("{one} and {other} come by different calls to the barrier"),
            (_, true) => format!("{one} waits at this barrier, but {other} at the one"),
            _ => format!("{one} waits at barrier {}, but {other} at barrier {}", here.1.id, there.1.id),
        };
        Finding { kind, span: self.span(here.1.site), message, other: Some(self.span(there.1.site)), count: 1 }
    }

    /// Why no warp of the block can go on.
    pub fn deadlock(&self) -> Option<Finding> {
        let waiting = |barrier: &Barrier| barrier.arrivals.iter().copied().find(|it| it.1.waits);
        let mut stuck = self.barriers.open.iter().filter_map(waiting);
        let (here, there) = (stuck.next()?, stuck.next());
        let kind = if here.1.expected.is_none() { FindingKind::BarrierDivergence } else { FindingKind::Deadlock };
        Some(there.map_or_else(
            || {
                let thread = self.name_thread(self.barriers.first_thread(here));
                let message = format!("{thread} waits at barrier {} for threads that never come", here.1.id);
                Finding { kind: FindingKind::Deadlock, span: self.span(here.1.site), message, other: None, count: 1 }
            },
            |there| self.standoff(kind, here, there),
        ))
    }
}
