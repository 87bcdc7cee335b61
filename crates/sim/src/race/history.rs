//! The latest accesses to each word of a region, or to each byte where words are accessed in parts.

use super::{Order, Stamp, Time};
use crate::memory::{Access, Verb};

const PAGE_BITS: u32 = 12;
const BUDGET_BYTES: usize = 1 << 30;

/// What all histories together have taken.
#[derive(Default)]
pub struct HistoryBudget {
    used: usize,
    pub is_spent: bool,
}

impl HistoryBudget {
    /// Makes `cells` have `count`, each old one repeated, if that can be afforded.
    #[cold]
    fn grow<T: Copy + Default>(&mut self, cells: &mut Vec<T>, count: usize) {
        self.used += (count - cells.len()) * size_of::<T>();
        self.is_spent |= self.used > BUDGET_BYTES;
        *cells = match cells.len() {
            _ if self.is_spent => Vec::new(),
            0 => vec![T::default(); count],
            old => cells.iter().flat_map(|&cell| std::iter::repeat_n(cell, count / old)).collect(),
        };
        self.used = self.used.min(BUDGET_BYTES);
    }
}

/// The thread that makes an access.
pub struct Visitor {
    stamp: Stamp,
    verb: Verb,
    is_shared: bool,
}

impl Visitor {
    pub fn new(access: &Access, time: Time) -> Visitor {
        Visitor { stamp: Stamp::new(time, access.site, access.atomic), verb: access.verb, is_shared: false }
    }

    #[inline]
    pub fn become_thread(&mut self, thread: u32, is_shared: bool) {
        (self.stamp.0, self.is_shared) = (self.stamp.0 & !Stamp::THREAD | u64::from(thread), is_shared);
    }

    #[inline]
    pub fn thread(&self) -> u32 {
        self.stamp.thread()
    }

    #[inline]
    fn follows(&self, earlier: Stamp, order: &Order) -> bool {
        order.precedes(earlier, self.thread(), self.is_shared)
    }

    /// Atomic accesses agree with each other, if the scope of each takes in the other.
    fn is_atomic_with(&self, earlier: Stamp, order: &Order) -> bool {
        let is_narrow = earlier.has(Stamp::BLOCK_SCOPE) || self.stamp.has(Stamp::BLOCK_SCOPE);
        earlier.has(Stamp::ATOMIC) && self.stamp.has(Stamp::ATOMIC) && (!is_narrow || order.is_in_block(earlier))
    }
}

/// The earlier access of a race.
pub struct Conflict {
    pub stamp: Stamp,
    pub verb: Verb,
}

/// The last plain store.
#[derive(Clone, Copy, Default)]
struct Store {
    stamp: Stamp,
    /// Among the 64 threads around it, those that stored the same value; zero if others did too.
    peers: u64,
}

impl Store {
    fn is_by(&self, thread: u32, order: &Order) -> bool {
        let is_near = order.is_in_block(self.stamp) && (self.stamp.thread() ^ thread) < 64;
        self.peers == 0 || is_near && self.peers >> (thread % 64) & 1 == 1
    }
}

/// Each list is empty until there is such an access.
#[derive(Default)]
struct Page {
    is_by_byte: bool,
    stores: Vec<Store>,
    atomic_writes: Vec<Stamp>,
    /// The first is kept while nothing orders it, and the second is the latest of the others.
    reads: Vec<[Stamp; 2]>,
}

#[derive(Default)]
pub struct History {
    pages: Vec<Page>,
}

impl Page {
    #[inline]
    fn shift(&self) -> u32 {
        if self.is_by_byte { 0 } else { 2 }
    }

    #[cold]
    fn split_words(&mut self, budget: &mut HistoryBudget) {
        fn split<T: Copy + Default>(cells: &mut Vec<T>, budget: &mut HistoryBudget) {
            budget.grow(cells, cells.len() * 4);
        }
        self.is_by_byte = true;
        (!self.stores.is_empty()).then(|| split(&mut self.stores, budget));
        (!self.atomic_writes.is_empty()).then(|| split(&mut self.atomic_writes, budget));
        (!self.reads.is_empty()).then(|| split(&mut self.reads, budget));
    }

    #[inline]
    fn read(
        &mut self,
        at: usize,
        visitor: &Visitor,
        order: &mut Order,
        budget: &mut HistoryBudget,
    ) -> Option<Conflict> {
        let (own, count, mut conflict) = (visitor.stamp, 1 << (PAGE_BITS - self.shift()), None);
        let unordered = self.stores.get(at).filter(|store| !visitor.follows(store.stamp, order));
        if let Some(store) = unordered.filter(|store| !store.is_by(own.thread(), order)) {
            match own.has(Stamp::PAIRS_WITH_STORES) {
                true => order.acquire_store(own.thread(), store.stamp),
                false => conflict = Some(Conflict { stamp: store.stamp, verb: Verb::Write }),
            }
        }
        // The write of an update follows, and stands for both.
        if visitor.verb == Verb::Update {
            return None;
        }
        if let Some(&stamp) = self.atomic_writes.get(at).filter(|&&stamp| !visitor.follows(stamp, order))
            && !stamp.has(Stamp::COMPARES)
            && !visitor.is_atomic_with(stamp, order)
        {
            conflict = Some(Conflict { stamp, verb: Verb::Update });
        }
        if let Some(reads) = cell(&mut self.reads, at, count, budget) {
            reads[usize::from(!visitor.follows(reads[0], order))] = own;
        }
        conflict
    }

    fn write(
        &mut self,
        at: usize,
        is_change: bool,
        visitor: &Visitor,
        order: &Order,
        budget: &mut HistoryBudget,
    ) -> Option<Conflict> {
        let (own, count) = (visitor.stamp, 1 << (PAGE_BITS - self.shift()));
        let (last, bit) = (self.stores.get(at).copied().unwrap_or_default(), 1 << (own.thread() % 64));
        let is_unordered = !visitor.follows(last.stamp, order) || order.is_same_store(last.stamp, own);
        if is_unordered && !is_change && !own.has(Stamp::ATOMIC) {
            let is_near = order.is_in_block(last.stamp) && (last.stamp.thread() ^ own.thread()) < 64;
            let peers = if is_near && last.peers != 0 { last.peers | bit } else { 0 };
            self.stores[at] = Store { stamp: own, peers };
            return None;
        }
        let races = |&stamp: &Stamp| {
            let is_paired = stamp.has(Stamp::PAIRS_WITH_STORES) && !own.has(Stamp::ATOMIC);
            !visitor.follows(stamp, order) && !visitor.is_atomic_with(stamp, order) && !is_paired
        };
        let store = Some(last.stamp).filter(|_| is_unordered && !own.has(Stamp::PAIRS_WITH_STORES));
        let update = self.atomic_writes.get(at).copied().filter(races);
        let reads = self.reads.get(at).filter(|_| !own.has(Stamp::COMPARES));
        let read = reads.and_then(|reads| reads.iter().copied().find(races));
        if own.has(Stamp::ATOMIC) {
            cell(&mut self.atomic_writes, at, count, budget).into_iter().for_each(|cell| *cell = own);
        } else if let Some(cell) = cell(&mut self.stores, at, count, budget) {
            let is_repeat = !is_change && last.stamp.time() != 0 && last.peers != 0 && last.is_by(own.thread(), order);
            *cell = Store { stamp: own, peers: if is_repeat { last.peers } else { bit } };
        }
        let found = [(store, Verb::Write), (update, Verb::Update), (read, Verb::Read)];
        found.into_iter().find_map(|(stamp, verb)| Some(Conflict { stamp: stamp?, verb }))
    }
}

#[inline]
fn cell<'a, T: Copy + Default>(
    cells: &'a mut Vec<T>,
    at: usize,
    count: usize,
    budget: &mut HistoryBudget,
) -> Option<&'a mut T> {
    if cells.is_empty() && !budget.is_spent {
        budget.grow(cells, count);
    }
    cells.get_mut(at)
}

impl History {
    /// The page of a byte, the position of its cell there, and how many bytes that is for.
    #[inline]
    fn find(&mut self, byte: u32, is_partial: bool, budget: &mut HistoryBudget) -> (&mut Page, usize, u32) {
        let position = (byte >> PAGE_BITS) as usize;
        if self.pages.len() <= position {
            self.pages.resize_with(position + 1, Page::default);
        }
        let page = &mut self.pages[position];
        if is_partial && !page.is_by_byte {
            page.split_words(budget);
        }
        let shift = page.shift();
        (page, ((byte & ((1 << PAGE_BITS) - 1)) >> shift) as usize, 1 << shift)
    }

    #[inline]
    pub fn read(
        &mut self,
        offset: u32,
        size: u32,
        visitor: &Visitor,
        order: &mut Order,
        budget: &mut HistoryBudget,
    ) -> Option<Conflict> {
        let (mut byte, mut conflict) = (offset, None);
        while byte < offset + size {
            let (page, at, width) = self.find(byte, !(offset | size).is_multiple_of(4), budget);
            conflict = conflict.or(page.read(at, visitor, order, budget));
            byte += width;
        }
        conflict
    }

    /// `changed` has the bits that the write makes different.
    #[inline]
    pub fn write(
        &mut self,
        (offset, size): (u32, u32),
        changed: u64,
        visitor: &Visitor,
        order: &Order,
        budget: &mut HistoryBudget,
    ) -> Option<Conflict> {
        let (mut byte, mut conflict) = (offset, None);
        while byte < offset + size {
            let (page, at, width) = self.find(byte, !(offset | size).is_multiple_of(4), budget);
            let is_change = changed >> (8 * (byte - offset)) & crate::engine::ones(8 * width) != 0;
            conflict = conflict.or(page.write(at, is_change, visitor, order, budget));
            byte += width;
        }
        conflict
    }
}
