//! All that follows from a body's edges alone, each part worked out when it is first wanted.

use crate::{Block, Body, Cfg, Dominators, Lists, Loops, PostDominators};
use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

pub struct Flow {
    pub cfg: Cfg,
    dominators: OnceLock<Dominators>,
    frontiers: OnceLock<Lists<Block, Block>>,
    post_dominators: OnceLock<PostDominators>,
    loops: OnceLock<Loops>,
}

impl Flow {
    pub(crate) fn of(body: &Body) -> Arc<Flow> {
        thread_local! {
            /// Most functions are one block, and all of those have the same flow.
            static STRAIGHT: OnceCell<Arc<Flow>> = const { OnceCell::new() };
        }
        let new = || {
            let (dominators, frontiers, post_dominators, loops) = Default::default();
            Arc::new(Flow { cfg: Cfg::new(body), dominators, frontiers, post_dominators, loops })
        };
        let is_straight = body.block_capacity() == 1 && body.successors(body.entry()).next().is_none();
        if is_straight { STRAIGHT.with(|flow| flow.get_or_init(new).clone()) } else { new() }
    }

    pub fn dominators(&self) -> &Dominators {
        self.dominators.get_or_init(|| Dominators::new(&self.cfg))
    }

    pub fn dominates(&self, above: Block, below: Block) -> bool {
        self.dominators().dominates(above, below)
    }

    /// The joins where the block's dominance ends.
    pub fn frontier(&self, block: Block) -> &[Block] {
        &self.frontiers.get_or_init(|| self.dominators().frontiers(&self.cfg))[block]
    }

    pub fn post_dominators(&self) -> &PostDominators {
        self.post_dominators.get_or_init(|| PostDominators::new(&self.cfg))
    }

    pub fn loops(&self) -> &Loops {
        self.loops.get_or_init(|| Loops::new(self))
    }

    /// Whether the edge goes against [`Cfg::order`], as some edge of every cycle does.
    pub fn retreats(&self, from: Block, to: Block) -> bool {
        self.cfg.is_reachable(from) && self.cfg.rank(from) >= self.cfg.rank(to)
    }

    pub fn has_cycle(&self) -> bool {
        self.cfg.edges().iter().any(|&(from, to)| self.retreats(from, to))
    }
}
