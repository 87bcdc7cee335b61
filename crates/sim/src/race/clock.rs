//! Sets of past accesses that are known to have happened: vector clocks, with an entry for a group of threads.

use super::{Stamp, Time};
use std::rc::Rc;

/// Beyond this, the older half is folded into the floor.
const MOST_ENTRIES: usize = 64;
const WHOLE_BLOCK: u32 = 0;

/// What some threads of the block that started at `from` did before `until`.
#[derive(Clone, Copy, Debug)]
struct Entry {
    from: Time,
    /// 1 for threads 0 to 63, and so on.
    group: u32,
    threads: u64,
    until: Time,
}

impl Entry {
    fn key(&self) -> (Time, u32, u64) {
        (self.from, self.group, !self.threads)
    }

    fn includes(&self, other: &Entry) -> bool {
        let has_threads = self.group == WHOLE_BLOCK || self.group == other.group && other.threads & !self.threads == 0;
        self.from == other.from && self.until >= other.until && has_threads
    }
}

#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// All that anyone did before this.
    floor: Time,
    /// In the order of their keys.
    entries: Option<Rc<[Entry]>>,
}

impl Clock {
    pub(super) fn all_before(floor: Time) -> Clock {
        Clock { floor, entries: None }
    }

    pub(super) fn of_block(from: Time, until: Time) -> Clock {
        Clock { floor: 0, entries: Some(Rc::new([Entry { from, group: WHOLE_BLOCK, threads: u64::MAX, until }])) }
    }

    pub(super) fn of_lanes(from: Time, until: Time, first_thread: u32, lanes: u64) -> Clock {
        let entry = Entry { from, group: first_thread / 64 + 1, threads: lanes << (first_thread % 64), until };
        Clock { floor: 0, entries: Some(Rc::new([entry])) }
    }

    fn entries(&self) -> &[Entry] {
        self.entries.as_deref().unwrap_or_default()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.floor == 0 && self.entries.is_none()
    }

    pub(super) fn is_same(&self, other: &Clock) -> bool {
        self.floor == other.floor && self.entries.as_ref().map(Rc::as_ptr) == other.entries.as_ref().map(Rc::as_ptr)
    }

    pub(super) fn covers(&self, stamp: Stamp) -> bool {
        let (time, group, bit) = (stamp.time(), stamp.thread() / 64 + 1, 1 << (stamp.thread() % 64));
        let has_thread = |entry: &Entry| entry.group == WHOLE_BLOCK || entry.group == group && entry.threads & bit != 0;
        time < self.floor || self.entries().iter().any(|it| (it.from..it.until).contains(&time) && has_thread(it))
    }

    /// A clock that takes no room, and covers at least as much.
    pub(super) fn flattened(&self) -> Clock {
        Clock::all_before(self.entries().iter().map(|entry| entry.until).fold(self.floor, Time::max))
    }

    pub fn join(&self, other: &Clock) -> Clock {
        if other.is_empty() || self.is_same(other) {
            return self.clone();
        } else if self.is_empty() {
            return other.clone();
        }
        let (mut floor, mut all) = (self.floor.max(other.floor), [self.entries(), other.entries()].concat());
        // Two sorted runs merge in linear time.
        all.sort_by_key(|entry| (entry.key(), !entry.until));
        let (mut kept, mut widest) = (Vec::<Entry>::new(), None::<Entry>);
        for entry in all.into_iter().filter(|entry| entry.until > floor) {
            if !widest.iter().chain(kept.last()).any(|known| known.includes(&entry)) {
                widest = Some(entry).filter(|it| it.group == WHOLE_BLOCK).or(widest);
                kept.push(entry);
            }
        }
        if kept.len() > MOST_ENTRIES {
            let mut ends: Vec<Time> = kept.iter().map(|entry| entry.until).collect();
            floor = *ends.select_nth_unstable(kept.len() - MOST_ENTRIES / 2).1;
            kept.retain(|entry| entry.until > floor);
        }
        Clock { floor, entries: (!kept.is_empty()).then(|| kept.into()) }
    }
}
