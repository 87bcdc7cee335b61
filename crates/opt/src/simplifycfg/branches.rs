//! Branches whose outcome is known, and blocks that only pass control on.

use super::Graph;
use crate::edges::append_block;
use crate::fold::target_for;
use warpglass_ir::*;

impl Graph<'_> {
    fn is_dead_end(&self, block: Block) -> bool {
        self.ending(block) == Op::Unreachable && self.work_in(block).next().is_none()
    }

    pub(super) fn fold_terminator(&mut self, block: Block) -> bool {
        if !matches!(self.ending(block), Op::CondBr | Op::Switch) {
            return false;
        }
        let branch = self.terminator(block);
        let mut possible = branch.successors().filter(|&target| !self.is_dead_end(target));
        let only = possible.next().filter(|&first| possible.all(|other| other == first));
        drop(possible);
        if let Some(target) = target_for(self.module, &branch, branch.operands[0]).or(only) {
            self.remarks.applied("branch-folded", branch.span, || "this branch can go only one way".into());
            self.branch_only_to(block, target);
            return true;
        }
        match (branch.op, &branch.operands[..]) {
            (Op::Switch, &[selector, default, case, target]) => {
                let end = self.body.terminator(block);
                let condition = Builder::before(self.module, self.body, end).icmp(IntPredicate::Eq, selector, case);
                self.set_terminator(block, Op::CondBr, &[condition, target, default]);
            }
            // The last case takes the place of a default that cannot happen.
            (Op::Switch, &[selector, default, ref cases @ .., _, last]) => {
                let Some(default) = default.as_block().filter(|&default| self.is_dead_end(default)) else {
                    return false;
                };
                self.drop_edge(block, default);
                self.set_terminator(block, Op::Switch, &[&[selector, last], cases].concat());
            }
            (Op::CondBr, &[condition, then, otherwise]) => {
                let negation = self.body.definition(condition).filter(|data| data.op == Op::Binary(BinaryOp::Xor));
                let Some(negation) = negation.filter(|data| self.module.as_int(data.operands[1]) == Some(1)) else {
                    return false;
                };
                // Only in dead code can negations go round in a circle.
                let inner = self.body.resolve(negation.operands[0]);
                if self.body.definition(inner).is_some_and(|data| data.op == Op::Binary(BinaryOp::Xor)) {
                    return false;
                }
                self.set_terminator(block, Op::CondBr, &[inner, otherwise, then]);
            }
            _ => return false,
        }
        true
    }

    /// Appends the block's only successor to it, if nothing else leads there.
    pub(super) fn absorb_successor(&mut self, block: Block) -> bool {
        let is_private = |&next: &Block| next != block && self.predecessors[next].len() == 1;
        let Some(next) = self.jump_target(block).filter(is_private) else { return false };
        append_block(self.module, self.body, block, next);
        self.inherit_edges(block, next);
        true
    }

    /// Lets the predecessors of a block that only branches go straight to its target.
    pub(super) fn bypass_empty(&mut self, block: Block) -> bool {
        let Some(target) = self.jump_target(block).filter(|&target| target != block) else { return false };
        // The way into a loop and the way round it are left as blocks of their own, with their metadata.
        let is_needed = block == self.body.entry() || self.is_loop_header[target] || self.has_phis(block);
        if is_needed || self.work_in(block).next().is_some() || self.is_crowded(target) || self.is_crowded(block) {
            return false;
        }
        let sources = self.predecessors[block].clone();
        if !sources.iter().all(|&from| self.can_add_edge_like(from, target, block)) {
            return false;
        }
        sources.into_iter().for_each(|from| self.skip_over(from, block, target));
        self.discard(block);
        true
    }
}
