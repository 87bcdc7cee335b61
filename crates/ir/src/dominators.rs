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

/// Blocks are known here by their position in the depth-first search.
#[derive(Clone, Copy)]
struct Node {
    dominator: usize,
    ancestor: usize,
    semi: usize,
    lowest: usize,
}

fn immediate_dominators(cfg: &Cfg, block_count: usize) -> Vec<Node> {
    let mut numbers = vec![0; block_count];
    let node = |(number, &(block, parent)): (usize, &(Block, u32))| {
        numbers[block.index()] = number;
        Node { dominator: parent as usize, ancestor: parent as usize, semi: number, lowest: number }
    };
    let (mut nodes, mut path) = (cfg.preorder.iter().enumerate().map(node).collect::<Vec<_>>(), Vec::new());
    for node in (1..nodes.len()).rev() {
        for predecessor in cfg.predecessors(cfg.preorder[node].0).iter().filter(|&&block| cfg.is_reachable(block)) {
            let start = numbers[predecessor.index()];
            let mut top = start;
            while top > node && nodes[top].ancestor > node {
                path.push(top);
                top = nodes[top].ancestor;
            }
            while let Some(below) = path.pop() {
                nodes[below].lowest = nodes[below].lowest.min(nodes[top].lowest);
                nodes[below].ancestor = nodes[top].ancestor;
                top = below;
            }
            nodes[node].semi = nodes[node].semi.min(nodes[start].lowest);
        }
        nodes[node].lowest = nodes[node].semi;
    }
    for node in 1..nodes.len() {
        while nodes[node].dominator > nodes[node].semi {
            nodes[node].dominator = nodes[nodes[node].dominator].dominator;
        }
    }
    nodes
}

impl Dominators {
    pub fn new(cfg: &Cfg) -> Dominators {
        let count = cfg.block_count();
        let mut parents = vec![None; count];
        for (node, Node { dominator, .. }) in immediate_dominators(cfg, count).into_iter().enumerate().skip(1) {
            parents[cfg.preorder[node].0.index()] = Some(cfg.preorder[dominator].0);
        }
        let edge = |&block: &Block| (parents[block.index()].unwrap_or(block), block);
        let edges: Vec<_> = cfg.order()[1..].iter().map(edge).collect();
        let children = Lists::new(count, &edges);

        let [mut preorder, mut stack] = [(); 2].map(|()| Vec::with_capacity(cfg.order().len()));
        stack.push(cfg.order()[0]);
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
