//! What happens before what: program order, barriers, and releases that are met by acquires.

use super::{Atomic, Clock, Scope, Stamp, Time};
use crate::engine::{lanes, ones};
use rustc_hash::FxHashMap;

/// Clocks at further locations are flattened, and at still further ones go into one for all.
const EXACT_LOCATIONS: usize = 1 << 12;
const MOST_LOCATIONS: usize = 1 << 20;
/// Later blocks are not named in findings.
const NAMED_BLOCKS: usize = 1 << 22;

/// The arrays have a clock for each scope.
#[derive(Clone, Default)]
struct Thread {
    known: Clock,
    /// What its last release fence hands to later atomic writes.
    fenced: [Clock; 2],
    /// What its atomic reads have met, and an acquire fence would make known.
    met: [Clock; 2],
}

#[derive(Default)]
struct Location {
    /// For each scope. What was released to a block counts only in the one that started at `block_start`.
    released: [Clock; 2],
    block_start: Time,
}

pub struct Order {
    now: Time,
    block_start: Time,
    /// The time of the last barrier of the whole block, or of its start.
    barrier: Time,
    /// How many threads go in lockstep, and so count as one.
    lockstep: u32,
    /// What all threads of the block know about other blocks.
    known: Clock,
    threads: Vec<Thread>,
    /// Whether any thread of this block has more than program order and the block's barriers.
    has_edges: bool,
    locations: FxHashMap<u64, Location>,
    block_starts: Vec<Time>,
}

/// The scopes that one includes.
fn within(scope: Scope) -> std::ops::RangeInclusive<usize> {
    Scope::Block as usize..=scope as usize
}

impl Order {
    pub fn new(threads: u32, lockstep: u32) -> Order {
        let (now, block_start, barrier, known, has_edges, locations, block_starts) = Default::default();
        let threads = vec![Thread::default(); threads as usize];
        Order { now, block_start, barrier, lockstep, known, threads, has_edges, locations, block_starts }
    }

    #[inline]
    pub fn now(&self) -> Time {
        self.now
    }

    #[inline]
    pub fn is_lockstep(&self) -> bool {
        self.lockstep > 1
    }

    fn tick(&mut self) -> Time {
        self.now = self.now.saturating_add(1);
        self.now
    }

    /// In lockstep each store has a time of its own, since only lanes of one instruction can race.
    #[inline]
    pub fn begin_store(&mut self) -> Time {
        if self.is_lockstep() { self.tick() } else { self.now }
    }

    #[inline]
    pub fn end_store(&mut self) {
        self.begin_store();
    }

    pub fn start_block(&mut self) {
        self.block_start = self.tick();
        (self.barrier, self.known) = (self.now, Clock::default());
        if std::mem::take(&mut self.has_edges) {
            self.threads.fill(Thread::default());
        }
        self.block_starts.extend((self.block_starts.len() <= NAMED_BLOCKS).then_some(self.now));
    }

    /// The position in the grid of the block that made an access.
    pub fn block_of(&self, stamp: Stamp) -> Option<u64> {
        let position = self.block_starts.partition_point(|&start| start <= stamp.time()) - 1;
        (position < NAMED_BLOCKS).then_some(position as u64)
    }

    #[inline]
    fn leader(&self, thread: u32) -> usize {
        (thread & !(self.lockstep - 1)) as usize
    }

    #[inline]
    pub(super) fn is_in_block(&self, stamp: Stamp) -> bool {
        stamp.time() >= self.block_start
    }

    /// Whether an access of another lane is part of the store that is being made.
    #[inline]
    pub(super) fn is_same_store(&self, earlier: Stamp, own: Stamp) -> bool {
        self.is_lockstep() && earlier.time() == own.time()
    }

    /// Each block has shared memory of its own, so there the accesses of earlier blocks do not count.
    #[inline]
    pub(super) fn precedes(&self, earlier: Stamp, thread: u32, is_shared: bool) -> bool {
        let is_plainly_ordered = match self.is_in_block(earlier) {
            true => earlier.time() < self.barrier || (earlier.thread() ^ thread) < self.lockstep,
            false => earlier.time() == 0 || is_shared,
        };
        is_plainly_ordered || self.has_edges && self.is_known(earlier, thread)
    }

    fn is_known(&self, earlier: Stamp, thread: u32) -> bool {
        self.threads[self.leader(thread)].known.covers(earlier) || self.known.covers(earlier)
    }

    /// A barrier of the whole block. Threads that have exited count as having come.
    pub fn meet_block(&mut self) {
        self.barrier = self.tick();
        if self.has_edges {
            let mut last = Clock::default();
            for known in self.threads.iter_mut().map(|thread| std::mem::take(&mut thread.known)) {
                if !known.is_same(&last) {
                    (self.known, last) = (self.known.join(&known), known);
                }
            }
        }
    }

    /// All that some lanes of a warp have done or know of.
    pub fn knowledge(&mut self, first_thread: u32, mask: u64) -> Clock {
        let (first_thread, mask) = match self.lockstep {
            1 => (first_thread, mask),
            width => (self.leader(first_thread) as u32, ones(width)),
        };
        let own = Clock::of_lanes(self.block_start, self.tick(), first_thread, mask);
        let mut all = own.join(&Clock::of_block(self.block_start, self.barrier)).join(&self.known);
        let mut last = &Clock::default();
        for known in lanes(mask).map(|lane| &self.threads[first_thread as usize + lane].known) {
            if !known.is_same(last) {
                (all, last) = (all.join(known), known);
            }
        }
        all
    }

    pub fn learn(&mut self, first_thread: u32, mask: u64, news: &Clock) {
        // Lanes mostly know the same, and then go on sharing one clock.
        let mut last: Option<(Clock, Clock)> = None;
        for lane in lanes(mask).filter(|_| !news.is_empty()) {
            let leader = self.leader(first_thread + lane as u32);
            let known = &mut self.threads[leader].known;
            let (before, after) =
                last.filter(|it| it.0.is_same(known)).unwrap_or_else(|| (known.clone(), known.join(news)));
            (*known, last, self.has_edges) = (after.clone(), Some((before, after)), true);
        }
    }

    /// A barrier among lanes of one warp.
    pub fn meet_lanes(&mut self, first_thread: u32, mask: u64) {
        let all = self.knowledge(first_thread, mask);
        lanes(mask).for_each(|lane| self.threads[first_thread as usize + lane].known = all.clone());
        self.has_edges = true;
    }

    pub fn fence(&mut self, thread: u32, fence: Atomic) {
        self.has_edges = true;
        if fence.acquires {
            let met = self.threads[thread as usize].met.clone();
            within(fence.scope).for_each(|scope| self.learn(thread, 1, &met[scope]));
        }
        if fence.releases {
            let all = self.knowledge(thread, 1);
            within(fence.scope).for_each(|scope| self.threads[thread as usize].fenced[scope] = all.clone());
        }
    }

    /// Orders a store that was found to be atomic, and whatever came before it, ahead of what a thread does next.
    pub(super) fn acquire_store(&mut self, thread: u32, store: Stamp) {
        self.learn(thread, 1, &Clock::all_before(store.time() + 1));
    }

    fn key(&self, location: u64) -> u64 {
        if self.locations.len() < MOST_LOCATIONS || self.locations.contains_key(&location) {
            location
        } else {
            u64::MAX
        }
    }

    /// An atomic read of `location`, which may also be a name that a runtime has for an edge of its own.
    pub fn acquire_at(&mut self, thread: u32, location: u64, atomic: Atomic) {
        let Some(Location { released, block_start }) = self.locations.get(&self.key(location)) else { return };
        let (released, is_from_this_block) = (released.clone(), *block_start == self.block_start);
        for scope in within(atomic.scope).filter(|&scope| scope == Scope::Device as usize || is_from_this_block) {
            if atomic.acquires {
                self.learn(thread, 1, &released[scope]);
            } else {
                let met = &mut self.threads[thread as usize].met[scope];
                (*met, self.has_edges) = (met.join(&released[scope]), true);
            }
        }
    }

    /// An atomic write of `location`.
    pub fn release_at(&mut self, thread: u32, location: u64, atomic: Atomic) {
        let news = match atomic.releases {
            true => {
                let all = self.knowledge(thread, 1);
                [all.clone(), all]
            }
            false if self.threads[thread as usize].fenced[0].is_empty() => return,
            false => self.threads[thread as usize].fenced.clone(),
        };
        let (is_exact, block_start) = (self.locations.len() < EXACT_LOCATIONS, self.block_start);
        let location = self.locations.entry(self.key(location)).or_default();
        if std::mem::replace(&mut location.block_start, block_start) != block_start {
            location.released[Scope::Block as usize] = Clock::default();
        }
        for scope in within(atomic.scope) {
            let joined = location.released[scope].join(&news[scope]);
            location.released[scope] = if is_exact { joined } else { joined.flattened() };
        }
    }
}
