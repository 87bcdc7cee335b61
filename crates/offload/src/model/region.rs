//! A stretch of a function with one way in and one way out.

use rustc_hash::FxHashSet;
use warpglass_analysis::effects::is_speculatable;
use warpglass_ir::*;

const MOST_INSTRUCTIONS: usize = 4000;

/// It begins with the branch of `start`, and ends with the phis of `end`.
#[derive(Clone)]
pub struct Region {
    pub start: Block,
    pub end: Block,
    /// Those in between. Each loop's stand together, and only back edges lead to earlier ones.
    pub blocks: Vec<Block>,
    members: FxHashSet<Block>,
    /// What can be computed before the region, in order. The run-time check covers the loads among these.
    pub hoisted: Vec<Inst>,
    invariants: FxHashSet<Inst>,
}

impl Region {
    /// The next block of the same loop that all ways from `start` pass.
    pub fn next_stop(flow: &Flow, start: Block) -> Option<Block> {
        let (loops, later) = (flow.loops(), |&block: &Block| flow.post_dominators().parent(block));
        let mut stops = std::iter::successors(later(&start), later);
        let stop = stops.find(|&block| loops.depth(block) <= loops.depth(start))?;
        (loops.innermost(stop) == loops.innermost(start) && !flow.retreats(start, stop)).then_some(stop)
    }

    /// `end` has to be one of the stops after `start`.
    pub fn new(module: &Module, body: &Body, start: Block, end: Block) -> Option<Region> {
        let flow = body.flow();
        let (loops, mut members, mut work) =
            (flow.loops(), FxHashSet::default(), Vec::from_iter(body.successors(start)));
        let mut size = 0;
        while let Some(block) = work.pop() {
            if block != end && members.insert(block) {
                size += body.insts(block).count();
                let is_inside = loops.innermost(start).is_none_or(|around| loops.contains(around, block));
                if block == start || !is_inside || !flow.dominates(start, block) || size > MOST_INSTRUCTIONS {
                    return None;
                }
                work.extend(body.successors(block));
            }
        }
        let has_way_in =
            |&block: &Block| flow.cfg.predecessors(block).iter().any(|it| *it != start && !members.contains(it));
        if members.iter().any(has_way_in) {
            return None;
        }
        let is_outermost =
            |&block: &Block| loops.depth(block) - u32::from(loops.is_header(block)) == loops.depth(start);
        let mut outermost: Vec<_> = members.iter().copied().filter(is_outermost).collect();
        outermost.sort_by_key(|&block| flow.cfg.rank(block));
        let whole = |block| if loops.is_header(block) { loops.blocks(block).to_vec() } else { vec![block] };
        let (blocks, (hoisted, invariants)) = (outermost.into_iter().flat_map(whole).collect(), Default::default());
        let mut region = Region { start, end, blocks, members, hoisted, invariants };
        region.find_invariants(module, body, |inst| matches!(body[inst].op, Op::Load(access) if access.is_plain()));
        let (steady, needed) = (std::mem::take(&mut region.invariants), region.control_inputs(body, loops));
        region.find_invariants(module, body, |inst| steady.contains(&inst) && needed.contains(&inst));
        Some(region)
    }

    fn find_invariants(&mut self, module: &Module, body: &Body, may_load: impl Fn(Inst) -> bool) {
        self.hoisted.clear();
        for inst in body.snapshot(self.blocks.iter().copied()) {
            let data = &body[inst];
            let may_move = if matches!(data.op, Op::Load(_)) { may_load(inst) } else { is_speculatable(module, data) };
            if may_move && data.ty != Type::VOID && data.operands.iter().all(|&it| self.is_invariant(body, it)) {
                self.invariants.insert(inst);
                self.hoisted.push(inst);
            }
        }
    }

    /// All that addresses and the loops' tests are computed from.
    fn control_inputs(&self, body: &Body, loops: &Loops) -> FxHashSet<Inst> {
        let (mut needed, mut work) = (FxHashSet::default(), Vec::new());
        for &block in &self.blocks {
            let leaves = |target| loops.innermost(block).is_some_and(|header| !loops.contains(header, target));
            work.extend(body.successors(block).any(leaves).then(|| body[body.terminator(block)].operands[0]));
            work.extend(body.insts(block).filter_map(|it| Some(body[it].operands[body[it].op.memory_access()?.0])));
        }
        while let Some(value) = work.pop() {
            if let Some(inst) =
                value.as_inst().filter(|&inst| self.contains(body.block_of(inst)) && needed.insert(inst))
            {
                work.extend(&body[inst].operands);
            }
        }
        needed
    }

    pub fn contains(&self, block: Block) -> bool {
        self.members.contains(&block)
    }

    /// Whether the edges from this block are the region's.
    pub fn has_branch_of(&self, block: Block) -> bool {
        block == self.start || self.contains(block)
    }

    pub fn is_invariant(&self, body: &Body, value: Value) -> bool {
        value.as_inst().is_none_or(|inst| !self.contains(body.block_of(inst)) || self.invariants.contains(&inst))
    }
}
