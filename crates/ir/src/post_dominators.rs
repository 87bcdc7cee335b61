//! Post-dominators, which are the dominators of the reversed graph, and the control dependences that they give.

use crate::{Block, Cfg, Dominators, EntityRef, Lists};
use std::sync::OnceLock;

pub struct PostDominators {
    reversed: Cfg,
    tree: Dominators,
    controllers: OnceLock<Lists<Block, Block>>,
}

impl PostDominators {
    pub(crate) fn new(cfg: &Cfg) -> PostDominators {
        let mut goes_on = vec![false; cfg.block_count()];
        cfg.edges().iter().for_each(|edge| goes_on[edge.0.index()] = true);
        // An endless loop counts as ending at its last block.
        let (mut ends, mut is_found, mut work) = (Vec::new(), vec![false; cfg.block_count()], Vec::with_capacity(16));
        let true_ends = cfg.order().iter().filter(|block| !goes_on[block.index()]);
        for &end in true_ends.chain(cfg.order().iter().rev()) {
            if is_found[end.index()] {
                continue;
            }
            ends.push(end);
            work.push(end);
            while let Some(block) = work.pop() {
                if !std::mem::replace(&mut is_found[block.index()], true) {
                    work.extend(cfg.predecessors(block));
                }
            }
        }
        let reversed = cfg.reversed(&ends);
        PostDominators { tree: Dominators::new(&reversed), reversed, controllers: OnceLock::new() }
    }

    /// The first block that all paths from `block` go through, unless they meet only by leaving the function.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.tree.parent(block).filter(|&parent| parent != self.reversed.order()[0])
    }

    /// The blocks whose branches decide whether `block` runs.
    pub fn controllers(&self, block: Block) -> &[Block] {
        &self.controllers.get_or_init(|| self.tree.frontiers(&self.reversed))[block]
    }

    /// Every block but an end has a successor for which this is smaller.
    pub fn remoteness(&self, block: Block) -> u32 {
        self.reversed.rank(block)
    }
}
