//! Editing edges, with phis and predecessor lists kept in step.

use super::Graph;
use crate::edges;
use warpglass_ir::*;

impl Graph<'_> {
    /// Records that one edge from `from` to `to` is gone.
    pub(super) fn drop_edge(&mut self, from: Block, to: Block) {
        self.forget_predecessor(from, to);
        edges::drop_phi_entries(self.body, from, to);
    }

    fn forget_predecessor(&mut self, from: Block, to: Block) {
        if let Some(position) = self.predecessors[to].iter().position(|&block| block == from) {
            self.predecessors[to].swap_remove(position);
        }
    }

    /// Records a new edge from `from` to `to`, which carries the values that the edge from `model` does.
    pub(super) fn add_edge_like(&mut self, from: Block, to: Block, model: Block) {
        self.predecessors[to].push(from);
        self.body.edit_phis(to, |phi| {
            phi.incoming_from(model).into_iter().for_each(|value| phi.add_incoming(value, from));
        });
    }

    /// Whether an edge from `from` to `to` could carry what the edge from `model` does, beside any that exists.
    pub(super) fn can_add_edge_like(&mut self, from: Block, to: Block, model: Block) -> bool {
        let phis: Vec<_> = self.body.phis(to).collect();
        phis.into_iter().all(|phi| {
            self.body.resolve_operands(phi);
            self.body[phi].incoming_from(from).is_none_or(|value| Some(value) == self.body[phi].incoming_from(model))
        })
    }

    /// Sends the edges from `from` to `via` straight on to `to`, a successor of `via`.
    pub(super) fn skip_over(&mut self, from: Block, via: Block, to: Block) {
        let branch = self.body.terminator(from);
        for _ in 0..self.body[branch].successors().filter(|&target| target == via).count() {
            self.add_edge_like(from, to, via);
            self.drop_edge(from, via);
        }
        self.body[branch].replace_operand(via, to);
    }

    /// Removes a block that nothing leads to and that defines nothing in use.
    pub(super) fn discard(&mut self, block: Block) {
        for target in self.terminator(block).successors() {
            self.drop_edge(block, target);
        }
        self.body.remove_block(block);
    }

    /// Makes a block's terminator a plain branch to one of its successors.
    pub(super) fn branch_only_to(&mut self, block: Block, target: Block) {
        let others = edges::branch_only_to(self.module, self.body, block, target);
        others.into_iter().for_each(|other| self.forget_predecessor(block, other));
    }

    pub(super) fn set_terminator(&mut self, block: Block, op: Op, operands: &[Value]) {
        edges::set_terminator(self.module, self.body, block, op, operands);
    }
}
