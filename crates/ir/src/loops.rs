//! Natural loops. A loop is known by its header.

use crate::*;

pub struct Loops {
    innermost: SecondaryMap<Block, Option<Block>>,
    parents: SecondaryMap<Block, Option<Block>>,
    depths: SecondaryMap<Block, u32>,
    /// A block whose branch closes a cycle that has more than one way in, if there is such a cycle.
    pub irreducible_edge: Option<Block>,
}

impl Loops {
    pub fn new(cfg: &Cfg, dominators: &Dominators) -> Loops {
        let (innermost, parents, depths) = Default::default();
        let mut loops = Loops { innermost, parents, depths, irreducible_edge: None };
        // Inner loops are found first. Walking back from a latch hops over each that it meets.
        for &header in cfg.order().iter().rev() {
            let retreats = |&from: &Block| cfg.is_reachable(from) && cfg.rank(from) >= cfg.rank(header);
            let mut work = Vec::new();
            for from in cfg.predecessors(header).iter().copied().filter(retreats) {
                if dominators.dominates(header, from) {
                    loops.innermost[header] = Some(header);
                    work.push(from);
                } else {
                    loops.irreducible_edge = Some(from);
                }
            }
            while let Some(block) = work.pop() {
                let next = match loops.enclosing(block).last() {
                    Some(outermost) if outermost == header => continue,
                    Some(inner) => {
                        loops.parents[inner] = Some(header);
                        inner
                    }
                    None => {
                        loops.innermost[block] = Some(header);
                        block
                    }
                };
                work.extend(cfg.predecessors(next).iter().filter(|&&from| cfg.is_reachable(from)));
            }
        }
        for &block in cfg.order() {
            let outer = if loops.is_header(block) { loops.parents[block] } else { loops.innermost[block] };
            loops.depths[block] = outer.map_or(0, |outer| loops.depths[outer]) + u32::from(loops.is_header(block));
        }
        loops
    }

    pub fn innermost(&self, block: Block) -> Option<Block> {
        self.innermost[block]
    }

    pub fn is_header(&self, block: Block) -> bool {
        self.innermost[block] == Some(block)
    }

    /// The loops around a block, from the inside out.
    pub fn enclosing(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        std::iter::successors(self.innermost[block], |&header| self.parents[header])
    }

    pub fn contains(&self, header: Block, block: Block) -> bool {
        self.enclosing(block).any(|enclosing| enclosing == header)
    }

    pub fn depth(&self, block: Block) -> u32 {
        self.depths[block]
    }
}
