//! All that follows from a body's edges alone, each part worked out when it is first wanted.

use crate::{Block, Cfg, Dominators, Lists, Loops, PostDominators};
use std::cell::OnceCell;

pub struct Flow {
    pub cfg: Cfg,
    dominators: OnceCell<Dominators>,
    frontiers: OnceCell<Lists<Block, Block>>,
    post_dominators: OnceCell<PostDominators>,
    loops: OnceCell<Loops>,
}

impl Flow {
    pub(crate) fn new(cfg: Cfg) -> Flow {
        let (dominators, frontiers, post_dominators, loops) = Default::default();
        Flow { cfg, dominators, frontiers, post_dominators, loops }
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
}
