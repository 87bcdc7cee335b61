//! Editing edges, with phis and predecessor lists kept in step.

use super::Graph;
use warpglass_ir::*;

impl Graph<'_> {
    /// Records that one edge from `from` to `to` is gone.
    pub(super) fn drop_edge(&mut self, from: Block, to: Block) {
        if let Some(position) = self.predecessors[to].iter().position(|&block| block == from) {
            self.predecessors[to].swap_remove(position);
        }
        self.body.edit_phis(to, |phi| {
            let position = phi.incoming().position(|entry| entry.1 == from);
            position.map(|position| phi.operands.drain(2 * position..2 * position + 2));
        });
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
        let mut others: Vec<_> = self.body.successors(block).collect();
        others.iter().position(|&other| other == target).map(|kept| others.swap_remove(kept));
        others.into_iter().for_each(|other| self.drop_edge(block, other));
        self.set_terminator(block, Op::Br, &[target.into()]);
    }

    pub(super) fn set_terminator(&mut self, block: Block, op: Op, operands: &[Value]) {
        let (inst, weights) = (self.body.terminator(block), self.module.symbols.find("prof"));
        let data = &mut self.body[inst];
        (data.op, data.operands) = (op, Operands::from_slice(operands));
        data.metadata = self.module.metadata.filter(data.metadata, |kind, _| Some(kind) != weights);
    }
}
