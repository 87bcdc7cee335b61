//! Branches, and the copies that stand for phis.

use super::Selector;
use crate::code::{Label, Operand, Role};
use rustc_hash::FxHashMap;
use warpglass_ir::*;

/// A phi with more entries than this is not searched for each of them.
const ENTRIES: usize = 16;

pub(super) fn crowded_phis(body: &Body) -> FxHashMap<(Inst, Block), Value> {
    let phis = body.blocks().flat_map(|block| body.phis(block)).filter(|&phi| body[phi].operands.len() > 2 * ENTRIES);
    phis.flat_map(|phi| body[phi].incoming().map(move |(value, from)| ((phi, from), value))).collect()
}

impl Selector<'_> {
    pub(super) fn label(&mut self, label: Label) {
        self.emit(&[], &[Operand::Label(label)]);
    }

    pub(super) fn terminator(&mut self, inst: Inst, next: Option<Block>) -> Option<()> {
        let (data, block) = (&self.body[inst], self.body.block_of(inst));
        match (data.op, &data.successors().collect::<smallvec::SmallVec<[_; 2]>>()[..]) {
            (Op::Ret, _) => {
                data.operands.iter().for_each(|&value| self.give_result(value));
                self.emit(&["ret"], &[]);
            }
            (Op::Unreachable, _) => _ = self.emit(&["exit"], &[]),
            (Op::Br, &[target]) => self.edge(block, target, next),
            (Op::CondBr, &[then, otherwise]) => {
                let condition = self.register(data.operands[0]);
                // The guarded branch takes an edge that needs no copies, and that cannot fall through.
                let cost = |target: Block| (self.body.phis(target).next().is_some(), Some(target) == next);
                let (taken, other, when) =
                    if cost(then) <= cost(otherwise) { (then, otherwise, true) } else { (otherwise, then, false) };
                let has_copies = cost(taken).0;
                let label = if has_copies { Label::Edge(block) } else { Label::Block(taken) };
                self.emit(&["bra"], &[Operand::Label(label)]).guard = Some((condition, when));
                self.edge(block, other, next.filter(|_| !has_copies));
                if has_copies {
                    self.label(label);
                    self.edge(block, taken, next);
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn edge(&mut self, from: Block, to: Block, next: Option<Block>) {
        let (body, mut copies) = (self.body, smallvec::SmallVec::<[_; 4]>::new());
        for phi in body.phis(to) {
            let value = self.crowded.get(&(phi, from)).copied().or_else(|| body[phi].incoming_from(from));
            let Some(value) = value.filter(|&value| !self.module.is_undefined(value)) else {
                continue;
            };
            let (class, mut source) = (self.class(value), self.operand(value));
            let target = Operand::Register(phi.index(), class);
            // The phis of a block take their values all at once, so one that feeds another is saved first.
            let is_sibling = |inst: Inst| body[inst].op == Op::Phi && body.block_of(inst) == to;
            if source != target && self.original(value).as_inst().is_some_and(is_sibling) {
                source = self.compute(class, &["mov", class.bits()], &[source]);
            }
            copies.push((class, target, source, body[phi].span));
        }
        for (class, target, source, span) in copies.into_iter().filter(|copy| copy.1 != copy.2) {
            let copy = self.emit(&["mov", class.bits()], &[target, source]);
            (copy.span, copy.role) = (span, Role::PhiCopy);
        }
        if Some(to) != next {
            self.emit(&["bra"], &[Operand::Label(Label::Block(to))]);
        }
    }
}
