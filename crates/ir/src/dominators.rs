//! The dominator tree, by the Semi-NCA algorithm (Georgiadis, "Linear-Time Algorithms for Dominators and Related
//! Problems", 2005), without recursion.

use crate::{Block, Cfg, EntityRef, Lists};

pub struct Dominators {
    places: Vec<Place>,
    preorder: Vec<Block>,
}

#[derive(Clone, Copy, Default)]
struct Place {
    parent: Option<Block>,
    /// The stretch of `preorder` that the block dominates; empty for an unreachable block.
    start: u32,
    size: u32,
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
        let mut places = vec![Place::default(); cfg.block_count()];
        for (&(block, _), node) in cfg.preorder.iter().zip(immediate_dominators(cfg, cfg.block_count())).rev() {
            let parent = Some(cfg.preorder[node.dominator].0).filter(|&parent| parent != block);
            let size = places[block.index()].size + 1;
            places[block.index()] = Place { parent, start: 0, size };
            parent.into_iter().for_each(|parent| places[parent.index()].size += size);
        }
        // While a block's children are being placed, its size is that of the part that has been filled.
        let mut preorder = cfg.order().to_vec();
        for &block in cfg.order() {
            let Place { parent, size, .. } = places[block.index()];
            let start = parent.map(|parent| &mut places[parent.index()]).map_or(0, |parent| {
                parent.size += size;
                parent.start + parent.size - size
            });
            (places[block.index()], preorder[start as usize]) = (Place { parent, start, size: 1 }, block);
        }
        Dominators { places, preorder }
    }

    /// The immediate dominator; `None` for the entry and for unreachable blocks.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.places[block.index()].parent
    }

    /// In reverse postorder.
    pub fn children(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        let Place { start, size, .. } = self.places[block.index()];
        let mut rest = self.preorder.get(start as usize + 1..(start + size) as usize).unwrap_or_default();
        std::iter::from_fn(move || {
            let child = *rest.first()?;
            rest = &rest[self.places[child.index()].size as usize..];
            Some(child)
        })
    }

    /// The reachable blocks, each directly followed by all that it dominates.
    pub fn preorder(&self) -> &[Block] {
        &self.preorder
    }

    /// A reachable block's position in [`Dominators::preorder`].
    pub fn position(&self, block: Block) -> u32 {
        self.places[block.index()].start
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
        let (above, below) = (self.places[above.index()], self.places[below.index()]);
        below.size != 0 && below.start.wrapping_sub(above.start) < above.size
    }
}
