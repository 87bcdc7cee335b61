//! The control-flow graph of a body, as it was when this was made.

use crate::{Block, Body, EntityRef};
use std::{marker::PhantomData, ops::Index};

/// A list for each key, all in one allocation.
pub struct Lists<K, V> {
    starts: Vec<u32>,
    items: Vec<V>,
    key: PhantomData<K>,
}

impl<K: EntityRef, V: Copy> Lists<K, V> {
    /// Groups `pairs` by key, and keeps their order within each group.
    pub fn new(key_count: usize, pairs: &[(K, V)]) -> Self {
        let (mut starts, mut total) = (vec![0u32; key_count + 2], 0);
        pairs.iter().for_each(|(key, _)| starts[key.index() + 2] += 1);
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut items: Vec<V> = pairs.iter().map(|pair| pair.1).collect();
        for (key, item) in pairs {
            let next = &mut starts[key.index() + 1];
            items[*next as usize] = *item;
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

fn edges_of(body: &Body) -> impl Iterator<Item = (Block, Block)> + '_ {
    body.blocks().flat_map(|from| body.successors(from).map(move |to| (from, to)))
}

impl Cfg {
    pub fn new(body: &Body) -> Cfg {
        let successors = |block: Block| body.successors(block);
        let mut edges = Vec::with_capacity(body.block_capacity() * 3 / 2);
        edges_of(body).for_each(|edge| edges.push(edge));
        Cfg::search(body.block_capacity(), body.entry(), edges, successors)
    }

    /// The reachable part with every edge turned round. Its entry is an extra block, which leads to each of `ends`.
    pub(crate) fn reversed(&self, ends: &[Block]) -> Cfg {
        let (exit, count) = (Block::new(self.block_count()), self.block_count() + 1);
        let turned = self.edges.iter().filter(|edge| self.is_reachable(edge.0)).map(|&(from, to)| (to, from));
        let edges: Vec<_> = ends.iter().map(|&end| (exit, end)).chain(turned).collect();
        let successors = Lists::new(count, &edges);
        Cfg::search(count, exit, edges, |block| successors[block].iter().copied())
    }

    fn search<I: DoubleEndedIterator<Item = Block>>(
        count: usize,
        entry: Block,
        edges: Vec<(Block, Block)>,
        successors: impl Fn(Block) -> I,
    ) -> Cfg {
        let mut ranks = vec![UNREACHABLE; count];
        let (mut order, mut preorder) = (Vec::with_capacity(count), Vec::with_capacity(count));
        preorder.push((entry, 0));
        // Visiting the last successor first makes the order follow the source: `then` before `else`.
        let mut stack = Vec::with_capacity(count.min(64));
        stack.push((entry, 0, successors(entry).rev()));
        ranks[entry.index()] = 0;
        while let Some((block, position, remaining)) = stack.last_mut() {
            if let Some(next) = remaining.find(|next| ranks[next.index()] == UNREACHABLE) {
                ranks[next.index()] = 0;
                preorder.push((next, *position));
                stack.push((next, preorder.len() as u32 - 1, successors(next).rev()));
            } else {
                order.push(*block);
                stack.pop();
            }
        }
        order.reverse();
        order.iter().zip(0..).for_each(|(block, rank)| ranks[block.index()] = rank);
        let arrivals: Vec<_> = edges.iter().map(|&(from, to)| (to, from)).collect();
        Cfg { predecessors: Lists::new(count, &arrivals), edges, order, ranks, preorder }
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
