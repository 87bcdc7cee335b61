//! Selects, minima and maxima, and phis.

use super::Rewrite::Same;
use super::{Combiner, Rewrite, becomes, calls};
use warpglass_analysis::Known;
use warpglass_ir::*;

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
            (Some(0), Some(1), Type::I1) => self.becomes_with_constant(BinaryOp::Xor, Flags::empty(), condition, 1),
            (Some(1), Some(0), _) => becomes(Op::Cast(CastOp::ZExt), &[condition]),
            (_, Some(0), Type::I1) if let Some(check) = self.range_check(condition, if_true) => Some(check),
            _ => match self.negated(condition) {
                Some(inner) => becomes(Op::Select, &[inner, if_false, if_true]),
                None => self.select_by_comparison(condition, if_true, if_false),
            },
        }
    }

    /// `a < b ? a : b` is a minimum, and `a < 0 ? -a : a` a magnitude.
    fn select_by_comparison(&mut self, condition: Value, if_true: Value, if_false: Value) -> Option<Rewrite> {
        self.width(self.type_of(if_true)).filter(|&width| width > 1)?;
        let data = self.body.definition(condition)?;
        let (Op::ICmp(predicate), &[a, b]) = (data.op, &data.operands[..]) else { return None };
        // With these the right way round, the first is chosen where `a` is the smaller.
        let (if_less, otherwise) = if predicate.accepts_less() { (if_true, if_false) } else { (if_false, if_true) };
        let [minimum, maximum] =
            if predicate.is_signed() { [Intrinsic::SMin, Intrinsic::SMax] } else { [Intrinsic::UMin, Intrinsic::UMax] };
        let is_sign_test = predicate.is_signed() && self.module.as_int(b) == Some(0);
        match (if_less, otherwise) {
            // `a != 0 ? ctlz(a) : width` is what `ctlz` gives when it is told that `a` may be 0.
            _ if let Some(count) = self.count_of_zeros(predicate, [a, b], if_less, otherwise) => {
                calls(count, &[a, self.module.bool(false)])
            }
            pair if predicate.is_equality() => (pair == (a, b) || pair == (b, a)).then_some(Same(if_less)),
            pair if pair == (a, b) => calls(minimum, &[a, b]),
            pair if pair == (b, a) => calls(maximum, &[a, b]),
            _ if is_sign_test && otherwise == a && self.negative_of(if_less) == Some(a) => {
                let never_wraps = self.flags_of(if_less).contains(Flags::NSW);
                calls(Intrinsic::Abs, &[a, self.module.bool(never_wraps)])
            }
            _ => None,
        }
    }

    fn count_of_zeros(
        &self,
        predicate: IntPredicate,
        [a, b]: [Value; 2],
        count: Value,
        if_zero: Value,
    ) -> Option<Intrinsic> {
        let call =
            self.body.definition(count).filter(|_| predicate.is_equality() && self.module.as_int(b) == Some(0))?;
        let fits = self.module.as_int(if_zero) == Some(self.width(call.ty)?.into()) && call.operands.get(1) == Some(&a);
        self.module.intrinsic(call).filter(|it| fits && matches!(it, Intrinsic::Ctlz | Intrinsic::Cttz))
    }

    pub(super) fn extremum(&self, intrinsic: Intrinsic, left: Value, right: Value) -> Option<Rewrite> {
        let left_wins = match intrinsic {
            Intrinsic::SMin => IntPredicate::Sle,
            Intrinsic::SMax => IntPredicate::Sge,
            Intrinsic::UMin => IntPredicate::Ule,
            Intrinsic::UMax => IntPredicate::Uge,
            _ => return None,
        };
        let wins = |a: Value, b: Value| Known::compare(left_wins, self.known(a)?, self.known(b)?);
        [(left, right), (right, left)].into_iter().find(|&(a, b)| wins(a, b) == Some(true)).map(|pair| Same(pair.0))
    }

    pub(super) fn phi(&mut self, phi: Inst) -> Option<Rewrite> {
        let (data, block) = (&self.body[phi], self.body.block_of(phi));
        let entries = || data.incoming().filter(|entry| entry.0 != phi.into());
        let mut values = entries().map(|entry| entry.0).filter(|&value| !self.module.is_undefined(value));
        let Some(only) = values.next() else { return Some(Same(self.module.undef(data.ty))) };
        if values.any(|value| value != only) {
            return self.phi_of_branch(phi);
        }
        if only.as_const().is_some() {
            return Some(Same(only));
        }
        // The value may be poison, which is worse than `undef`. To a back end both are just some bits.
        if self.may_use_any_form && entries().any(|entry| self.module.const_kind(entry.0) == Some(&ConstKind::Undef)) {
            return None;
        }
        let Some(definition) = only.as_inst() else { return Some(Same(only)) };
        // Where some entries are undefined or dead, the value need not have been computed on every way here.
        let is_everywhere = entries().all(|entry| entry.0 == only && self.flow.cfg.is_reachable(entry.1));
        let home = self.body.block_of(definition);
        let is_available = home != block && (is_everywhere || self.flow.dominates(home, block));
        (is_available && !self.body[definition].op.is_terminator()).then_some(Same(only))
    }

    /// `phi [true, then], [false, else]` is the condition that chose between the two.
    fn phi_of_branch(&self, phi: Inst) -> Option<Rewrite> {
        let (data, block) = (&self.body[phi], self.body.block_of(phi));
        if data.ty != Type::I1 || data.operands.len() != 4 {
            return None;
        }
        let dominators = self.flow.dominators();
        let head = dominators.parent(block)?;
        let branch = &self.body[self.body.terminator(head)];
        let comes_through = |from: Block, target: Block| match target == block {
            true => from == head,
            false => self.flow.cfg.predecessors(target) == [head] && dominators.dominates(target, from),
        };
        let agrees = |(value, from): (Value, Block)| {
            let target = self.module.as_int(value).and_then(|bit| branch.operands[2 - bit as usize].as_block());
            target.is_some_and(|target| comes_through(from, target))
        };
        let is_fork = branch.op == Op::CondBr && branch.operands[1] != branch.operands[2];
        (is_fork && data.incoming().all(agrees)).then(|| Same(branch.operands[0]))
    }
}
