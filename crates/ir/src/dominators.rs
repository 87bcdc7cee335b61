//! The dominator tree, by the Semi-NCA algorithm (Georgiadis, "Linear-Time Algorithms for Dominators and Related
//! Problems", 2005), without recursion.

use crate::{Block, Cfg, EntityRef, Lists};

pub struct Dominators {
    parents: Vec<Option<Block>>,
    children: Lists<Block, Block>,
    /// The stretch of `preorder` that each block dominates; empty for an unreachable block.
    intervals: Vec<(u32, u32)>,
    preorder: Vec<Block>,
}

/// Immediate dominators, with blocks known by their position in the depth-first search.
fn immediate_dominators(cfg: &Cfg, block_count: usize) -> Vec<usize> {
    let mut numbers = vec![0; block_count];
    cfg.preorder.iter().enumerate().for_each(|(number, (block, _))| numbers[block.index()] = number);
    let mut dominators: Vec<usize> = cfg.preorder.iter().map(|entry| entry.1 as usize).collect();
    let mut ancestors = dominators.clone();
    let mut semis: Vec<usize> = (0..dominators.len()).collect();
    let mut lowest = semis.clone();
    let mut path = Vec::new();
    for node in (1..dominators.len()).rev() {
        for predecessor in cfg.predecessors(cfg.preorder[node].0).iter().filter(|&&block| cfg.is_reachable(block)) {
            let start = numbers[predecessor.index()];
            let mut top = start;
            while top > node && ancestors[top] > node {
                path.push(top);
                top = ancestors[top];
            }
            while let Some(below) = path.pop() {
                lowest[below] = lowest[below].min(lowest[top]);
                ancestors[below] = ancestors[top];
                top = below;
            }
            semis[node] = semis[node].min(lowest[start]);
        }
        lowest[node] = semis[node];
    }
    for node in 1..dominators.len() {
        while dominators[node] > semis[node] {
            dominators[node] = dominators[dominators[node]];
        }
    }
    dominators
}

impl Dominators {
    pub fn new(cfg: &Cfg) -> Dominators {
        let count = cfg.block_count();
        let mut parents = vec![None; count];
        for (node, dominator) in immediate_dominators(cfg, count).into_iter().enumerate().skip(1) {
            parents[cfg.preorder[node].0.index()] = Some(cfg.preorder[dominator].0);
        }
        let edge = |&block: &Block| (parents[block.index()].unwrap_or(block), block);
        let edges: Vec<_> = cfg.order()[1..].iter().map(edge).collect();
        let children = Lists::new(count, &edges);

        let (mut preorder, mut stack) = (Vec::with_capacity(cfg.order().len()), vec![cfg.order()[0]]);
        let mut intervals = vec![(0, 0); count];
        while let Some(block) = stack.pop() {
            intervals[block.index()] = (preorder.len() as u32, preorder.len() as u32 + 1);
            preorder.push(block);
            stack.extend(children[block].iter().rev());
        }
        for block in preorder.iter().rev() {
            if let Some(parent) = parents[block.index()] {
                intervals[parent.index()].1 = intervals[parent.index()].1.max(intervals[block.index()].1);
            }
        }
        Dominators { parents, children, intervals, preorder }
    }

    /// The immediate dominator; `None` for the entry and for unreachable blocks.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.parents[block.index()]
    }

    /// In reverse postorder.
    pub fn children(&self, block: Block) -> &[Block] {
        &self.children[block]
    }

    /// The reachable blocks, each directly followed by all that it dominates.
    pub fn preorder(&self) -> &[Block] {
        &self.preorder
    }

    /// A reachable block's position in [`Dominators::preorder`].
    pub fn position(&self, block: Block) -> u32 {
        self.intervals[block.index()].0
    }

    /// For each block, the joins where its dominance ends (Cooper, Harvey and Kennedy, 2001).
    pub(crate) fn frontiers(&self, cfg: &Cfg) -> Lists<Block, Block> {
        let (mut pairs, mut last_join) = (Vec::new(), vec![None; cfg.block_count()]);
        for &join in cfg.order().iter().filter(|&&block| cfg.predecessors(block).len() > 1) {
            for &from in cfg.predecessors(join).iter().filter(|&&from| cfg.is_reachable(from)) {
                let mut runner = Some(from);
                while let Some(block) =
                    runner.filter(|it| runner != self.parent(join) && last_join[it.index()] != Some(join))
                {
                    pairs.push((block, join));
                    last_join[block.index()] = Some(join);
                    runner = self.parent(block);
                }
            }
        }
        Lists::new(cfg.block_count(), &pairs)
    }

    /// A reachable block dominates itself. An unreachable one neither dominates nor is dominated.
    #[inline]
    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let ((start, end), (position, below_end)) = (self.intervals[above.index()], self.intervals[below.index()]);
        below_end != 0 && (start..end).contains(&position)
    }
}
