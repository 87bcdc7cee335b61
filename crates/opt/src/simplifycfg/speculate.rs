//! Running a few harmless instructions on both paths, to save a branch.

use super::Graph;
use warpglass_analysis::effects::{forget_promises, is_speculatable};
use warpglass_ir::*;

/// The most instructions that one block may give up to be run regardless.
const BUDGET: usize = 3;

impl Graph<'_> {
    /// Whether `block` hangs off `head` alone, and does little enough to be done in `head`.
    fn can_hoist(&self, block: Block, head: Block) -> bool {
        let is_cheap = |inst: Inst| {
            let is_slow = match self.body[inst].op {
                Op::Binary(op) => op.is_int_division() || op >= BinaryOp::FDiv,
                Op::Call(_) => matches!(self.module.intrinsic(&self.body[inst]), None | Some(Intrinsic::Math(_))),
                _ => false,
            };
            !is_slow && is_speculatable(self.module, &self.body[inst])
        };
        block != head
            && self.predecessors[block][..] == [head]
            && !self.has_phis(block)
            && self.work_in(block).enumerate().all(|(count, inst)| count < BUDGET && is_cheap(inst))
    }

    fn hoist(&mut self, block: Block, head: Block) {
        for inst in self.work_in(block).collect::<Vec<_>>() {
            forget_promises(self.module, &mut self.body[inst]);
            self.body.place_before(inst, self.body.terminator(head));
        }
    }

    fn fork(&mut self, block: Block) -> Option<(Value, [Block; 2])> {
        let branch = (self.ending(block) == Op::CondBr).then(|| self.body.terminator(block))?;
        self.body.resolve_operands(branch);
        self.body[branch].fork()
    }

    /// `if (c) x = a; else x = b;` becomes `x = c ? a : b`.
    pub(super) fn flatten(&mut self, head: Block) -> bool {
        let Some((condition, targets)) = self.fork(head) else { return false };
        // For each side, the block that reaches the join, and the join.
        let [(then, join), (otherwise, other_join)] = targets.map(|target| {
            let next = self.jump_target(target).filter(|_| self.can_hoist(target, head));
            next.map_or((head, target), |next| (target, next))
        });
        if join != other_join || self.is_crowded(join) || self.is_loop_header[join] {
            return false;
        }
        let phis: Vec<_> = self.body.phis(join).collect();
        // A choice of pointers is better left as a branch, where each side may know its address space.
        if phis.iter().any(|&phi| self.module.types.address_space(self.body[phi].ty).is_some()) {
            return false;
        }
        let arms = [then, otherwise].into_iter().filter(|&arm| arm != head);
        arms.clone().for_each(|arm| self.hoist(arm, head));
        let end = self.body.terminator(head);
        self.remarks.applied("flattened", self.body[end].span, || "both sides of this branch now always run".into());
        for phi in phis {
            let [Some(if_true), Some(if_false)] = [then, otherwise].map(|from| self.body[phi].incoming_from(from))
            else {
                continue;
            };
            let mut builder = Builder::before(self.module, self.body, end);
            let value = if if_true == if_false { if_true } else { builder.select(condition, if_true, if_false) };
            self.body[phi].retain_incoming(|from| from != head);
            self.body[phi].add_incoming(value, head);
        }
        self.predecessors[join].retain(|from| *from != head);
        self.predecessors[join].push(head);
        self.set_terminator(head, Op::Br, &[join.into()]);
        arms.for_each(|arm| self.discard(arm));
        true
    }

    /// `if (a) if (b) goto X; goto Y;` becomes `if (a && b) goto X; goto Y;`, in each of its mirror forms.
    pub(super) fn join_conditions(&mut self, head: Block) -> bool {
        let Some((first, outer)) = self.fork(head) else { return false };
        for side in 0..2 {
            let (second_test, shared) = (outer[side], outer[1 - side]);
            let Some((second, inner)) = self.fork(second_test).filter(|_| self.can_hoist(second_test, head)) else {
                continue;
            };
            let Some(shared_side) = inner.iter().position(|&target| target == shared) else { continue };
            if inner.iter().any(|&target| self.is_loop_header[target] || self.is_crowded(target))
                || !self.can_add_edge_like(head, shared, second_test)
            {
                continue;
            }
            self.hoist(second_test, head);
            let end = self.body.terminator(head);
            self.remarks.applied("joined", self.body[end].span, || "this branch and the next became one".into());
            let mut builder = Builder::before(self.module, self.body, end);
            // A select, unlike `and`, is not poisoned by a second condition that would not have been evaluated.
            let mut arms = [second; 2];
            arms[1 - side] = builder.module.bool(shared_side == 0);
            let condition = builder.select(first, arms[0], arms[1]);
            self.add_edge_like(head, inner[1 - shared_side], second_test);
            self.set_terminator(head, Op::CondBr, &[condition, inner[0].into(), inner[1].into()]);
            self.discard(second_test);
            return true;
        }
        false
    }
}
