//! Selects, phis, addresses and aggregates.

use super::Rewrite::Same;
use super::{Combiner, Rewrite, becomes};
use warpglass_ir::*;

/// How far back along a chain of insertions an extraction looks.
const CHAIN: usize = 16;

impl Combiner<'_> {
    /// The `x` of a `value` that is `!x`.
    fn negated(&self, value: Value) -> Option<Value> {
        self.with_constant(value, BinaryOp::Xor).filter(|it| it.1 == 1).map(|it| it.0)
    }

    pub(super) fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Option<Rewrite> {
        let is_poison = |value: Value| self.module.const_kind(value) == Some(&ConstKind::Poison);
        if if_true == if_false || is_poison(if_false) || self.module.as_int(condition) == Some(1) {
            return Some(Same(if_true));
        }
        if is_poison(if_true) || self.module.as_int(condition) == Some(0) {
            return Some(Same(if_false));
        }
        match (self.module.as_int(if_true), self.module.as_int(if_false), self.type_of(if_true)) {
            (Some(1), Some(0), Type::I1) => Some(Same(condition)),
            (Some(0), Some(1), Type::I1) => self.becomes_with_constant(BinaryOp::Xor, condition, 1),
            (Some(1), Some(0), _) => becomes(Op::Cast(CastOp::ZExt), &[condition]),
            _ => becomes(Op::Select, &[self.negated(condition)?, if_false, if_true]),
        }
    }

    pub(super) fn phi(&mut self, phi: Inst) -> Option<Rewrite> {
        let (data, block) = (&self.body[phi], self.body.block_of(phi));
        let entries = || data.incoming().filter(|entry| entry.0 != phi.into());
        let mut values = entries().map(|entry| entry.0).filter(|&value| !self.module.is_undefined(value));
        let Some(only) = values.next() else { return Some(Same(self.module.undef(data.ty))) };
        if values.any(|value| value != only) {
            return self.phi_of_branch(phi);
        }
        let Some(definition) = only.as_inst() else { return Some(Same(only)) };
        // Where some entries are undefined or dead, the value need not have been computed on every way here.
        let is_everywhere = entries().all(|entry| entry.0 == only && self.cfg.is_reachable(entry.1));
        let home = self.body.block_of(definition);
        let dominators = || self.dominators.get_or_init(|| Dominators::new(self.body, self.cfg));
        let is_available = home != block && (is_everywhere || dominators().dominates(home, block));
        (is_available && !self.body[definition].op.is_terminator()).then_some(Same(only))
    }

    /// `phi [true, then], [false, else]` is the condition that chose between the two.
    fn phi_of_branch(&self, phi: Inst) -> Option<Rewrite> {
        let (data, block) = (&self.body[phi], self.body.block_of(phi));
        if data.ty != Type::I1 || data.operands.len() != 4 {
            return None;
        }
        let dominators = self.dominators.get_or_init(|| Dominators::new(self.body, self.cfg));
        let head = dominators.parent(block)?;
        let branch = &self.body[self.body.terminator(head)];
        let comes_through = |from: Block, target: Block| match target == block {
            true => from == head,
            false => self.cfg.predecessors(target) == [head] && dominators.dominates(target, from),
        };
        let agrees = |(value, from): (Value, Block)| {
            let target = self.module.as_int(value).and_then(|bit| branch.operands[2 - bit as usize].as_block());
            target.is_some_and(|target| comes_through(from, target))
        };
        let is_fork = branch.op == Op::CondBr && branch.operands[1] != branch.operands[2];
        (is_fork && data.incoming().all(agrees)).then(|| Same(branch.operands[0]))
    }

    pub(super) fn gep(&mut self, inst: Inst, source: Type) -> Option<Rewrite> {
        let data = &self.body[inst];
        let terms = self.module.gep_terms(source, &data.operands[1..]);
        let stays_put = terms.constant == 0 && terms.scaled.is_empty() && self.type_of(data.operands[0]) == data.ty;
        stays_put.then(|| Same(data.operands[0]))
    }

    pub(super) fn extract_value(&mut self, mut aggregate: Value, path: PathId) -> Option<Rewrite> {
        let &[index] = &self.module.paths[path][..] else { return None };
        for _ in 0..CHAIN {
            let Some(data) = self.body.definition(aggregate) else { break };
            match data.op {
                Op::InsertValue(inserted) if inserted == path => return Some(Same(data.operands[1])),
                Op::InsertValue(inserted) if self.module.paths[inserted][0] != index => aggregate = data.operands[0],
                _ => return None,
            }
        }
        self.module.constant_member(aggregate.as_const()?, index.into()).map(Same)
    }

    pub(super) fn extract_element(&mut self, mut vector: Value, index: Value) -> Option<Rewrite> {
        let lane = self.module.as_int(index)?;
        for _ in 0..CHAIN {
            let Some([before, element, at]) = self.operands_of(vector, Op::InsertElement) else { break };
            if self.module.as_int(at)? == lane {
                return Some(Same(element));
            }
            vector = before;
        }
        self.module.constant_member(vector.as_const()?, lane).map(Same)
    }
}
