//! The control-flow graph of a body, as it was when this was made.

use crate::{Block, Body, EntityRef};
use std::{marker::PhantomData, ops::Index};

/// A list for each key, all in one allocation.
pub struct Lists<K, V> {
    starts: Vec<u32>,
    items: Vec<V>,
    key: PhantomData<K>,
}

impl<K, V> Default for Lists<K, V> {
    fn default() -> Self {
        Lists { starts: Vec::new(), items: Vec::new(), key: PhantomData }
    }
}

impl<K: EntityRef, V: Copy> Lists<K, V> {
    /// Groups `pairs` by key, and keeps their order within each group.
    pub fn new(key_count: usize, pairs: &[(K, V)]) -> Self {
        Lists::by(key_count, pairs, |pair| pair)
    }

    /// The same for the key and the item that `split` makes of each entry.
    #[inline]
    fn by<T: Copy>(key_count: usize, entries: &[T], split: impl Fn(T) -> (K, V)) -> Self {
        let (mut starts, mut total) = (vec![0u32; key_count + 2], 0);
        entries.iter().for_each(|&entry| starts[split(entry).0.index() + 2] += 1);
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut items: Vec<V> = entries.iter().map(|&entry| split(entry).1).collect();
        for (key, item) in entries.iter().map(|&entry| split(entry)) {
            let next = &mut starts[key.index() + 1];
            items[*next as usize] = item;
            *next += 1;
        }
        Lists { starts, items, key: PhantomData }
    }
}

impl<K: EntityRef, V> Index<K> for Lists<K, V> {
    type Output = [V];

    /// Keys that were made later have empty lists.
    #[inline]
    fn index(&self, key: K) -> &[V] {
        match self.starts.get(key.index()..key.index() + 2) {
            Some(&[start, end]) => &self.items[start as usize..end as usize],
            _ => &[],
        }
    }
}

const UNREACHABLE: u32 = u32::MAX;

pub struct Cfg {
    /// Each from its source to its target, in the order of the body.
    edges: Vec<(Block, Block)>,
    predecessors: Lists<Block, Block>,
    order: Vec<Block>,
    ranks: Vec<u32>,
    /// Reachable blocks in the order that a depth-first search meets them, each with its parent's position here.
    pub(crate) preorder: Vec<(Block, u32)>,
}

impl Cfg {
    pub fn new(body: &Body) -> Cfg {
        let mut edges = Vec::with_capacity(body.block_capacity() * 3 / 2);
        for from in body.blocks() {
            body.successors(from).for_each(|to| edges.push((from, to)));
        }
        Cfg::search(body.block_capacity(), body.entry(), edges)
    }

    /// The reachable part with every edge turned round. Its entry is an extra block, which leads to each of `ends`.
    pub(crate) fn reversed(&self, ends: &[Block]) -> Cfg {
        let (exit, mut edges) = (Block::new(self.block_count()), Vec::with_capacity(self.edges.len() + ends.len()));
        edges.extend(ends.iter().map(|&end| (exit, end)));
        for &to in &self.order {
            edges.extend(self.predecessors(to).iter().filter(|&&from| self.is_reachable(from)).map(|&from| (to, from)));
        }
        Cfg::search(self.block_count() + 1, exit, edges)
    }

    /// The edges from one block stand together.
    fn search(count: usize, entry: Block, edges: Vec<(Block, Block)>) -> Cfg {
        // For each block, the position after the last of its edges that has not been followed.
        let mut ends = vec![0u32; count];
        edges.iter().zip(1..).for_each(|(edge, end)| ends[edge.0.index()] = end);
        let mut ranks = vec![UNREACHABLE; count];
        let (mut order, mut preorder) = (Vec::with_capacity(count), Vec::with_capacity(count));
        preorder.push((entry, 0));
        ranks[entry.index()] = 0;
        // Visiting the last successor first makes the order follow the source: `then` before `else`.
        let mut position = 0;
        while order.last() != Some(&entry) {
            let (block, parent) = preorder[position as usize];
            let end = &mut ends[block.index()];
            *end = end.wrapping_sub(1);
            match edges.get(*end as usize).filter(|edge| edge.0 == block) {
                Some(&(_, next)) if ranks[next.index()] == UNREACHABLE => {
                    ranks[next.index()] = 0;
                    preorder.push((next, position));
                    position = preorder.len() as u32 - 1;
                }
                Some(_) => {}
                None => {
                    order.push(block);
                    position = parent;
                }
            }
        }
        order.reverse();
        order.iter().zip(0..).for_each(|(block, rank)| ranks[block.index()] = rank);
        Cfg { predecessors: Lists::by(count, &edges, |(from, to)| (to, from)), edges, order, ranks, preorder }
    }

    /// Whether making it anew would give the same.
    pub(crate) fn describes(&self, body: &Body) -> bool {
        let mut known = self.edges.iter();
        self.block_count() == body.block_capacity()
            && self.order[0] == body.entry()
            && body.blocks().all(|from| body.successors(from).all(|to| known.next() == Some(&(from, to))))
            && known.next().is_none()
    }

    pub(crate) fn block_count(&self) -> usize {
        self.ranks.len()
    }

    pub fn edges(&self) -> &[(Block, Block)] {
        &self.edges
    }

    /// Once for each edge, unreachable blocks included.
    #[inline]
    pub fn predecessors(&self, block: Block) -> &[Block] {
        &self.predecessors[block]
    }

    /// The reachable blocks in reverse postorder: every edge but a back edge goes forward.
    pub fn order(&self) -> &[Block] {
        &self.order
    }

    /// The block's position in [`Cfg::order`].
    #[inline]
    pub fn rank(&self, block: Block) -> u32 {
        self.ranks[block.index()]
    }

    #[inline]
    pub fn is_reachable(&self, block: Block) -> bool {
        self.ranks.get(block.index()).is_some_and(|&rank| rank != UNREACHABLE)
    }
}
