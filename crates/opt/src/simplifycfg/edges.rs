//! Editing edges, with phis and predecessor lists kept in step.

use super::Graph;
use crate::edges;
use warpglass_ir::*;

impl Graph<'_> {
    /// Records that one edge from `from` to `to` is gone.
    pub(super) fn drop_edge(&mut self, from: Block, to: Block) {
        if self.is_deferred[to] {
            return;
        }
        edges::drop_phi_entries(self.body, from, to);
        if let Some(position) = self.predecessors[to].iter().position(|&block| block == from) {
            self.predecessors[to].swap_remove(position);
        }
    }

    /// Records that the edges which came from `old` now come from `block`.
    pub(super) fn inherit_edges(&mut self, block: Block, old: Block) {
        self.origins[block] = self.origins[old].or(Some(old));
        let branch = self.body.terminator(block);
        for index in 0..self.body[branch].operands.len() {
            let target = self.body[branch].operands[index].as_block();
            let Some(target) = target.filter(|&target| !self.is_deferred[target]) else { continue };
            self.body.edit_phis(target, |phi| phi.replace_operand(old, block));
            self.predecessors[target].iter_mut().find(|from| **from == old).into_iter().for_each(|from| *from = block);
        }
    }

    /// Tells the crowded blocks what has become of their edges.
    pub(super) fn settle(&mut self, crowded: Vec<Block>) {
        for &block in &crowded {
            self.predecessors[block] = self.body.flow().cfg.predecessors(block).into();
            self.is_deferred[block] = false;
        }
        edges::settle_phis(self.body, crowded, |from| self.origins[from].unwrap_or(from));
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
        others.into_iter().for_each(|other| self.drop_edge(block, other));
    }

    pub(super) fn set_terminator(&mut self, block: Block, op: Op, operands: &[Value]) {
        edges::set_terminator(self.module, self.body, block, op, operands);
    }
}
