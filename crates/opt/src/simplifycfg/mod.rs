//! Simplifies control flow. No rule duplicates an instruction or moves one that has an effect, so barriers keep the
//! threads that reach them.

mod branches;
mod edges;
mod speculate;
mod threading;

use crate::edges::CROWDED;
use crate::{Pass, Remarks, Run, remove_unreachable_blocks};
use smallvec::SmallVec;
use warpglass_ir::*;

pub static SIMPLIFYCFG: Pass = Pass {
    name: "simplifycfg",
    summary: "Removes dead blocks, merges straight lines, and turns small branches into selects",
    run: Run::Function(|module, _, body, remarks| Ok(run(module, body, remarks))),
};

/// Bounds the sweeps over a function.
const ROUNDS: usize = 12;

/// A body whose predecessor lists are kept up to date while it is edited.
struct Graph<'a> {
    module: &'a mut Module,
    body: &'a mut Body,
    predecessors: PrimaryMap<Block, SmallVec<[Block; 4]>>,
    is_loop_header: SecondaryMap<Block, bool>,
    /// While lines are merged, crowded blocks are not told of each change to their edges, but of all at the end.
    is_deferred: SecondaryMap<Block, bool>,
    /// For a block that has absorbed others, the one whose terminator it has now.
    origins: SecondaryMap<Block, Option<Block>>,
    remarks: &'a mut Remarks,
}

fn run(module: &mut Module, body: &mut Body, remarks: &mut Remarks) -> bool {
    if body.flow().cfg.edges().is_empty() && body.block_count() == 1 || !body.has_plain_control_flow() {
        return false;
    }
    let mut changed = false;
    for round in 0..=ROUNDS {
        changed |= remove_unreachable_blocks(module, body);
        if round == ROUNDS {
            break;
        } else if !threading::thread_known_edges(module, body, remarks) {
            let (flow, count) = (body.flow(), body.block_capacity());
            let (predecessors, is_loop_header) =
                (std::iter::repeat_with(SmallVec::new).take(count).collect(), SecondaryMap::with_capacity(count));
            let (is_deferred, origins) = Default::default();
            if !(Graph { module, body, predecessors, is_loop_header, is_deferred, origins, remarks }).sweep(&flow.cfg) {
                break;
            }
        }
        changed = true;
    }
    changed
}

impl Graph<'_> {
    fn sweep(&mut self, cfg: &Cfg) -> bool {
        for &block in cfg.order() {
            for &from in cfg.predecessors(block).iter().filter(|&&from| cfg.is_reachable(from)) {
                self.predecessors[block].push(from);
                self.is_loop_header[block] |= cfg.rank(from) >= cfg.rank(block);
            }
        }
        let crowded: Vec<_> = cfg.order().iter().copied().filter(|&block| self.is_crowded(block)).collect();
        crowded.iter().for_each(|&block| self.is_deferred[block] = true);
        let mut changed = false;
        for &block in cfg.order() {
            while self.is_live(block) && (self.fold_terminator(block) || self.absorb_successor(block)) {
                changed = true;
            }
        }
        self.settle(crowded);
        // Inner branches first, since flattening one can make the one around it small.
        for &block in cfg.order().iter().rev() {
            while self.is_live(block) && (self.flatten(block) || self.join_conditions(block)) {
                // Going backwards, a long block would be moved again for each branch before it.
                let is_cheap = |next: Block| {
                    self.body.insts(next).nth(CROWDED).is_none()
                        && !self.body.successors(next).any(|it| self.is_crowded(it))
                };
                if self.ending(block) == Op::Br && self.body.successors(block).all(is_cheap) {
                    self.absorb_successor(block);
                }
                changed = true;
            }
            changed |= self.is_live(block) && self.bypass_empty(block);
        }
        self.body.commit_replacements();
        changed
    }

    fn is_crowded(&self, block: Block) -> bool {
        self.predecessors[block].len() > CROWDED
    }

    fn is_live(&self, block: Block) -> bool {
        self.body.contains_block(block) && (block == self.body.entry() || !self.predecessors[block].is_empty())
    }

    fn ending(&self, block: Block) -> Op {
        self.body[self.body.terminator(block)].op
    }

    /// Where the block goes, if it ends in a plain branch.
    #[inline]
    fn jump_target(&self, block: Block) -> Option<Block> {
        let end = &self.body[self.body.terminator(block)];
        (end.op == Op::Br).then(|| end.operands[0].as_block())?
    }

    /// A block's terminator, with its operands up to date.
    fn terminator(&mut self, block: Block) -> InstData {
        let inst = self.body.terminator(block);
        self.body.resolve_operands(inst);
        self.body[inst].clone()
    }

    /// The instructions between a block's phis and its terminator, without debug records.
    fn work_in(&self, block: Block) -> impl Iterator<Item = Inst> + '_ {
        self.body.insts(block).filter(|&inst| {
            let op = self.body[inst].op;
            op != Op::Phi && !op.is_debug() && !op.is_terminator()
        })
    }

    fn has_phis(&self, block: Block) -> bool {
        self.body.phis(block).next().is_some()
    }
}
