//! Doubly linked lists threaded through a side table, for the order of instructions and of blocks.

use crate::{EntityRef, SecondaryMap};

const NIL: u32 = u32::MAX;

#[inline]
fn unpack<K: EntityRef>(index: u32) -> Option<K> {
    (index != NIL).then(|| K::new(index as usize))
}

/// The two ends of a list, or the two neighbours of a member.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ends {
    first: u32,
    last: u32,
}

impl Default for Ends {
    fn default() -> Self {
        Ends { first: NIL, last: NIL }
    }
}

impl Ends {
    #[inline]
    pub fn first<K: EntityRef>(self) -> Option<K> {
        unpack(self.first)
    }

    #[inline]
    pub fn last<K: EntityRef>(self) -> Option<K> {
        unpack(self.last)
    }
}

#[derive(Clone)]
pub(crate) struct Links<K: EntityRef>(SecondaryMap<K, Ends>);

impl<K: EntityRef> Default for Links<K> {
    fn default() -> Self {
        Links(SecondaryMap::new())
    }
}

impl<K: EntityRef> Links<K> {
    #[inline]
    pub fn previous(&self, member: K) -> Option<K> {
        self.0[member].first()
    }

    #[inline]
    pub fn next(&self, member: K) -> Option<K> {
        self.0[member].last()
    }

    /// Inserts ahead of `before`, or at the end.
    pub fn insert(&mut self, list: &mut Ends, member: K, before: Option<K>) {
        let previous = before.map_or(list.last, |before| self.0[before].first);
        self.join(list, previous, member.index() as u32);
        self.join(list, member.index() as u32, before.map_or(NIL, |before| before.index() as u32));
    }

    pub fn remove(&mut self, list: &mut Ends, member: K) {
        let Ends { first: previous, last: next } = self.0[member];
        self.join(list, previous, next);
    }

    fn join(&mut self, list: &mut Ends, previous: u32, next: u32) {
        *unpack(previous).map_or(&mut list.first, |previous| &mut self.0[previous].last) = next;
        *unpack(next).map_or(&mut list.last, |next| &mut self.0[next].first) = previous;
    }
}
