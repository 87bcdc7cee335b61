//! Natural loops. A loop is known by its header.

use crate::*;

#[derive(Default)]
pub struct Loops {
    places: SecondaryMap<Block, Place>,
    /// The blocks in loops, where each loop's stand together, and every edge but a back edge goes forward.
    nested: Vec<Block>,
    headers: Vec<Block>,
    /// A block whose branch closes a cycle that has more than one way in, if there is such a cycle.
    pub irreducible_edge: Option<Block>,
}

#[derive(Clone, Copy, Default)]
struct Place {
    innermost: Option<Block>,
    /// For a header, the loop around its own.
    parent: Option<Block>,
    depth: u32,
    /// The block's position in `nested`, and how many stand there for it: one, or for a header its whole loop.
    start: u32,
    size: u32,
}

impl Loops {
    pub(crate) fn new(flow: &Flow) -> Loops {
        let (cfg, mut loops, mut work) = (&flow.cfg, Loops::default(), Vec::new());
        if !flow.has_cycle() {
            return loops;
        }
        loops.places = SecondaryMap::with_capacity(cfg.block_count());
        // For a header, some loop around it, so that the outermost is found in few steps.
        let mut shortcuts = vec![None; cfg.block_count()];
        // Inner loops are found first. Walking back from a latch hops over each that it meets.
        for &header in cfg.order().iter().rev() {
            for &from in cfg.predecessors(header).iter().filter(|&&from| flow.retreats(from, header)) {
                if flow.dominates(header, from) {
                    loops.places[header].innermost = Some(header);
                    work.push(from);
                } else {
                    loops.irreducible_edge = Some(from);
                }
            }
            loops.headers.extend(loops.innermost(header));
            while let Some(block) = work.pop() {
                let mut outermost = loops.innermost(block).unwrap_or(block);
                while let Some(outer) = shortcuts[outermost.index()] {
                    shortcuts[outermost.index()] = Some(header);
                    outermost = outer;
                }
                match loops.innermost(block) {
                    None => loops.places[block].innermost = Some(header),
                    Some(_) if outermost == header => continue,
                    Some(_) => {
                        (loops.places[outermost].parent, shortcuts[outermost.index()]) = (Some(header), Some(header))
                    }
                }
                work.extend(cfg.predecessors(outermost).iter().filter(|&&from| cfg.is_reachable(from)));
            }
        }
        loops.arrange(cfg, work);
        loops
    }

    fn arrange(&mut self, cfg: &Cfg, mut in_loops: Vec<Block>) {
        in_loops.reserve(cfg.order().len());
        in_loops.extend(cfg.order().iter().filter(|&&block| self.innermost(block).is_some()));
        for &block in in_loops.iter().rev() {
            self.places[block].size += 1;
            self.around(block).into_iter().for_each(|outer| self.places[outer].size += self.places[block].size);
        }
        // While a loop is being filled, its size is that of the part that has been.
        let mut outside = Place::default();
        self.nested = in_loops.clone();
        for block in in_loops {
            let (own, is_header) = (self.places[block], self.is_header(block));
            let outer = self.around(block).map_or(&mut outside, |outer| &mut self.places[outer]);
            let (start, depth) = (outer.start + outer.size, outer.depth + u32::from(is_header));
            outer.size += own.size;
            (self.places[block], self.nested[start as usize]) = (Place { depth, start, size: 1, ..own }, block);
        }
    }

    /// The innermost loop around a block, not counting its own.
    fn around(&self, block: Block) -> Option<Block> {
        if self.is_header(block) { self.parent(block) } else { self.innermost(block) }
    }

    /// Inner loops come before those around them.
    pub fn headers(&self) -> &[Block] {
        &self.headers
    }

    /// A loop's blocks, from its header on, those of inner loops included. Only back edges lead to earlier ones.
    pub fn blocks(&self, header: Block) -> &[Block] {
        let Place { start, size, .. } = self.places[header];
        &self.nested[start as usize..(start + size) as usize]
    }

    pub fn innermost(&self, block: Block) -> Option<Block> {
        self.places[block].innermost
    }

    pub fn parent(&self, header: Block) -> Option<Block> {
        self.places[header].parent
    }

    pub fn is_header(&self, block: Block) -> bool {
        self.innermost(block) == Some(block)
    }

    /// The loops around a block, from the inside out.
    pub fn enclosing(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        std::iter::successors(self.innermost(block), |&header| self.parent(header))
    }

    pub fn contains(&self, header: Block, block: Block) -> bool {
        let (header, block) = (self.places[header], self.places[block]);
        block.size != 0 && block.start.wrapping_sub(header.start) < header.size
    }

    pub fn depth(&self, block: Block) -> u32 {
        self.places[block].depth
    }
}
