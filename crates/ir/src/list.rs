//! Doubly linked lists threaded through a side table, for the order of instructions and of blocks.

use crate::EntityRef;
use std::marker::PhantomData;

const NIL: u32 = u32::MAX;

#[inline]
fn unpack<K: EntityRef>(index: u32) -> Option<K> {
    (index != NIL).then(|| K::new(index as usize))
}

/// The two ends of a list.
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

/// A member that has been removed still knows the neighbours that it had.
#[derive(Clone, Copy)]
struct Node {
    previous: u32,
    next: u32,
    owner: u32,
}

/// For each `K`, its neighbours and the block whose list holds it. The list of blocks has each block as its own owner.
#[derive(Clone)]
pub(crate) struct Links<K>(Vec<Node>, PhantomData<K>);

impl<K> Default for Links<K> {
    fn default() -> Self {
        Links(Vec::new(), PhantomData)
    }
}

impl<K: EntityRef> Links<K> {
    pub fn reserve(&mut self, more: usize) {
        self.0.reserve_exact(more);
    }

    /// Makes the next key known. It is in no list.
    #[inline]
    pub fn add_key(&mut self) {
        self.0.push(Node { previous: NIL, next: NIL, owner: NIL });
    }

    #[inline]
    pub fn previous(&self, member: K) -> Option<K> {
        unpack(self.0[member.index()].previous)
    }

    #[inline]
    pub fn next(&self, member: K) -> Option<K> {
        unpack(self.0[member.index()].next)
    }

    #[inline]
    pub fn owner(&self, member: K) -> Option<crate::Block> {
        unpack(self.0.get(member.index())?.owner)
    }

    /// Whether a key below `count` is in a list.
    #[inline]
    pub fn membership(&self, count: usize) -> impl Fn(usize) -> bool + '_ {
        let nodes = &self.0[..count];
        |index| nodes[index].owner != NIL
    }

    /// Makes so many more keys known, as one list in their order.
    pub fn add_list(&mut self, owner: crate::Block, count: usize) -> Ends {
        if count == 0 {
            return Ends::default();
        }
        let (first, owner) = (self.0.len() as u32, owner.index() as u32);
        let last = first + count as u32 - 1;
        self.0.extend((first..last + 1).map(|own| Node { previous: own.wrapping_sub(1), next: own + 1, owner }));
        (self.0[first as usize].previous, self.0[last as usize].next) = (NIL, NIL);
        Ends { first, last }
    }

    /// Inserts ahead of `before`, or at the end.
    #[inline]
    pub fn insert(&mut self, list: &mut Ends, owner: crate::Block, member: K, before: Option<K>) {
        let (own, next) = (member.index() as u32, before.map_or(NIL, |before| before.index() as u32));
        let previous = std::mem::replace(self.backward(list, next), own);
        *self.forward(list, previous) = own;
        self.0[member.index()] = Node { previous, next, owner: owner.index() as u32 };
    }

    #[inline]
    pub fn remove(&mut self, list: &mut Ends, member: K) {
        let node = &mut self.0[member.index()];
        let Node { previous, next, .. } = *node;
        node.owner = NIL;
        *self.forward(list, previous) = next;
        *self.backward(list, next) = previous;
    }

    /// The link that leads on from a member, or from the list's start.
    #[inline]
    fn forward<'a>(&'a mut self, list: &'a mut Ends, from: u32) -> &'a mut u32 {
        self.0.get_mut(from as usize).map_or(&mut list.first, |node| &mut node.next)
    }

    #[inline]
    fn backward<'a>(&'a mut self, list: &'a mut Ends, from: u32) -> &'a mut u32 {
        self.0.get_mut(from as usize).map_or(&mut list.last, |node| &mut node.previous)
    }
}
