//! Races among host threads, by happens-before with a vector clock for each thread (FastTrack; Flanagan and Freund, 2009).
//!
//! As for kernels, a word remembers its last write and two of its reads, which can only hide a race.

use crate::memory::Verb;
use crate::race::Atomic;
use rustc_hash::FxHashMap;

pub const MOST_THREADS: usize = 1 << 10;
const BUDGET_BYTES: usize = 1 << 30;
/// Further locations share one clock.
const MOST_LOCATIONS: usize = 1 << 14;

/// For each thread, the time up to which its accesses are known to have happened.
#[derive(Clone, Debug, Default)]
pub struct Clock(Vec<u32>);

impl Clock {
    pub fn join(&mut self, other: &Clock) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own = other.max(*own));
    }

    #[inline]
    fn covers(&self, stamp: Stamp) -> bool {
        stamp.time() <= self.0.get(stamp.thread()).copied().unwrap_or(0)
    }
}

/// One access: its time, its step, whether it is atomic, and its thread. Zero is none.
#[derive(Clone, Copy, Default)]
pub struct Stamp(u64);

impl Stamp {
    const ATOMIC: u64 = MOST_THREADS as u64;
    const LAST_STEP: usize = (1 << 21) - 1;

    fn time(self) -> u32 {
        (self.0 >> 32) as u32
    }

    pub fn thread(self) -> usize {
        self.0 as usize % MOST_THREADS
    }

    pub fn step(self) -> Option<usize> {
        Some(self.0 as u32 as usize >> 11).filter(|&step| step < Stamp::LAST_STEP)
    }
}

#[derive(Clone, Copy, Default)]
struct Accesses {
    write: Stamp,
    /// The first is kept while nothing orders it, and the second is the latest of the others.
    reads: [Stamp; 2],
}

/// For each word of a block, or each byte once words are accessed in parts.
#[derive(Default)]
pub struct History {
    is_by_byte: bool,
    cells: Vec<Accesses>,
}

impl History {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.cells[..])
    }
}

#[derive(Default)]
struct Thread {
    known: Clock,
    /// What its last release fence hands to later atomic writes, and what its atomic reads keep for an acquire fence.
    fenced: Clock,
    met: Clock,
}

#[derive(Default)]
pub struct Order {
    threads: Vec<Thread>,
    locations: FxHashMap<u64, Clock>,
    pub history_bytes: usize,
    pub is_spent: bool,
}

/// The earlier access of a race, what it did, and the offset at which the two meet.
pub type Conflict = (Stamp, Verb, u64);

impl Order {
    /// A thread may take the place of one that has ended, whose time it goes on with.
    pub fn start(&mut self, thread: usize, known: &Clock) {
        self.threads.resize_with(self.threads.len().max(thread + 1), Thread::default);
        self.acquire(thread, known);
        self.release(thread);
    }

    /// All that a thread has done or knows of.
    pub fn release(&mut self, thread: usize) -> Clock {
        let known = &mut self.threads[thread].known;
        known.0.resize(known.0.len().max(thread + 1), 0);
        let before = known.clone();
        known.0[thread] = known.0[thread].saturating_add(1);
        before
    }

    pub fn acquire(&mut self, thread: usize, news: &Clock) {
        self.threads[thread].known.join(news);
    }

    fn key(&self, location: u64) -> u64 {
        if self.locations.len() < MOST_LOCATIONS || self.locations.contains_key(&location) { location } else { 0 }
    }

    pub fn fence(&mut self, thread: usize, fence: Atomic) {
        if fence.acquires {
            let Thread { known, met, .. } = &mut self.threads[thread];
            known.join(met);
        }
        if fence.releases {
            self.threads[thread].fenced = self.release(thread);
        }
    }

    /// An atomic read of `location`, or the taking of a lock there.
    pub fn acquire_at(&mut self, thread: usize, location: u64, atomic: Atomic) {
        if let Some(released) = self.locations.get(&self.key(location)) {
            let Thread { known, met, .. } = &mut self.threads[thread];
            if atomic.acquires { known } else { met }.join(released);
        }
    }

    pub fn release_at(&mut self, thread: usize, location: u64, atomic: Atomic) {
        let (released, key) = (atomic.releases.then(|| self.release(thread)), self.key(location));
        let news = released.as_ref().unwrap_or(&self.threads[thread].fenced);
        if !news.0.is_empty() {
            self.locations.entry(key).or_default().join(news);
        }
    }

    #[cold]
    fn prepare(&mut self, history: &mut History, block_size: u64, is_by_byte: bool) {
        let count = if is_by_byte { block_size } else { block_size.div_ceil(4) } as usize;
        let bytes = (self.history_bytes - history.bytes()).saturating_add(count.saturating_mul(size_of::<Accesses>()));
        self.is_spent |= bytes > BUDGET_BYTES;
        if bytes <= BUDGET_BYTES {
            let old = |at: usize| history.cells.get(at / 4).copied().unwrap_or_default();
            (*history, self.history_bytes) = (History { is_by_byte, cells: (0..count).map(old).collect() }, bytes);
        }
    }

    /// Records an access of one byte or more, by a thread at a step.
    #[inline]
    pub fn access(
        &mut self,
        (history, block_size): (&mut History, u64),
        (offset, size): (u64, u64),
        (thread, step): (usize, usize),
        (verb, is_atomic): (Verb, bool),
    ) -> Option<Conflict> {
        let is_partial = !(offset | size).is_multiple_of(4);
        if history.cells.is_empty() || is_partial && !history.is_by_byte {
            self.prepare(history, block_size, is_partial);
            (!history.cells.is_empty() && is_partial == history.is_by_byte).then_some(())?;
        }
        let (known, shift) = (&self.threads[thread].known, if history.is_by_byte { 0 } else { 2 });
        let atomic = Stamp::ATOMIC * u64::from(is_atomic);
        let own = u64::from(known.0[thread]) << 32 | (step.min(Stamp::LAST_STEP) << 11 | thread) as u64 | atomic;
        let (races, mut conflict) = (|earlier: Stamp| !known.covers(earlier) && earlier.0 & atomic == 0, None);
        for at in offset >> shift..(offset + size) >> shift {
            let cell = &mut history.cells[at as usize];
            let mut found = races(cell.write).then_some((cell.write, Verb::Write));
            if verb == Verb::Read {
                cell.reads[usize::from(!known.covers(cell.reads[0]))] = Stamp(own);
            } else {
                found = found.or_else(|| cell.reads.into_iter().find(|&it| races(it)).map(|it| (it, Verb::Read)));
                cell.write = Stamp(own);
            }
            conflict = conflict.or(found.map(|(stamp, verb)| (stamp, verb, at << shift)));
        }
        conflict
    }
}
