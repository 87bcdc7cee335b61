//! Natural loops. A loop is known by its header.

use crate::*;

#[derive(Default)]
pub struct Loops {
    innermost: SecondaryMap<Block, Option<Block>>,
    parents: SecondaryMap<Block, Option<Block>>,
    depths: SecondaryMap<Block, u32>,
    /// The blocks in loops, where each loop's stand together, and every edge but a back edge goes forward.
    nested: Vec<Block>,
    /// A block's position in `nested`, and for a header the position after its loop.
    stretches: SecondaryMap<Block, (u32, u32)>,
    headers: Vec<Block>,
    /// A block whose branch closes a cycle that has more than one way in, if there is such a cycle.
    pub irreducible_edge: Option<Block>,
}

impl Loops {
    pub(crate) fn new(flow: &Flow) -> Loops {
        let (cfg, mut loops, mut work) = (&flow.cfg, Loops::default(), Vec::new());
        // For a header, some loop around it, so that the outermost is found in few steps.
        let mut shortcuts = SecondaryMap::<Block, Option<Block>>::new();
        // Inner loops are found first. Walking back from a latch hops over each that it meets.
        for &header in cfg.order().iter().rev() {
            for &from in cfg.predecessors(header).iter().filter(|&&from| flow.retreats(from, header)) {
                if flow.dominates(header, from) {
                    loops.innermost[header] = Some(header);
                    work.push(from);
                } else {
                    loops.irreducible_edge = Some(from);
                }
            }
            loops.headers.extend(loops.innermost[header]);
            while let Some(block) = work.pop() {
                let mut outermost = loops.innermost[block].unwrap_or(block);
                while let Some(outer) = shortcuts[outermost] {
                    shortcuts[outermost] = Some(header);
                    outermost = outer;
                }
                match loops.innermost[block] {
                    None => loops.innermost[block] = Some(header),
                    Some(_) if outermost == header => continue,
                    Some(_) => (loops.parents[outermost], shortcuts[outermost]) = (Some(header), Some(header)),
                }
                work.extend(cfg.predecessors(outermost).iter().filter(|&&from| cfg.is_reachable(from)));
            }
        }
        loops.arrange(cfg);
        loops
    }

    fn arrange(&mut self, cfg: &Cfg) {
        let in_loops: Vec<_> = cfg.order().iter().copied().filter(|&block| self.innermost[block].is_some()).collect();
        let mut sizes = SecondaryMap::<Block, u32>::new();
        for &block in in_loops.iter().rev() {
            sizes[block] += 1;
            self.around(block).into_iter().for_each(|outer| sizes[outer] += sizes[block]);
        }
        // While a loop is being filled, the end of its stretch is its next free position.
        let mut next_outside = 0;
        self.nested = in_loops.clone();
        for block in in_loops {
            let outer = self.around(block);
            let next = outer.map_or(&mut next_outside, |outer| &mut self.stretches[outer].1);
            let position = std::mem::replace(next, *next + sizes[block]);
            (self.stretches[block], self.nested[position as usize]) = ((position, position + 1), block);
            self.depths[block] = outer.map_or(0, |outer| self.depths[outer]) + u32::from(self.is_header(block));
        }
    }

    /// The innermost loop around a block, not counting its own.
    fn around(&self, block: Block) -> Option<Block> {
        if self.is_header(block) { self.parents[block] } else { self.innermost[block] }
    }

    /// Inner loops come before those around them.
    pub fn headers(&self) -> &[Block] {
        &self.headers
    }

    /// A loop's blocks, from its header on, those of inner loops included. Only back edges lead to earlier ones.
    pub fn blocks(&self, header: Block) -> &[Block] {
        let (start, end) = self.stretches[header];
        &self.nested[start as usize..end as usize]
    }

    pub fn innermost(&self, block: Block) -> Option<Block> {
        self.innermost[block]
    }

    pub fn parent(&self, header: Block) -> Option<Block> {
        self.parents[header]
    }

    pub fn is_header(&self, block: Block) -> bool {
        self.innermost[block] == Some(block)
    }

    /// The loops around a block, from the inside out.
    pub fn enclosing(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        std::iter::successors(self.innermost[block], |&header| self.parents[header])
    }

    pub fn contains(&self, header: Block, block: Block) -> bool {
        let ((start, end), (position, block_end)) = (self.stretches[header], self.stretches[block]);
        block_end != 0 && (start..end).contains(&position)
    }

    pub fn depth(&self, block: Block) -> u32 {
        self.depths[block]
    }
}
