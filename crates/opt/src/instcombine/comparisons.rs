//! Integer comparisons. A constant operand is already on the right.

use super::Rewrite::Same;
use super::{Combiner, Rewrite, becomes};
use warpglass_analysis::Known;
use warpglass_ir::IntPredicate::*;
use warpglass_ir::*;

impl Combiner<'_> {
    pub(super) fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Option<Rewrite> {
        if left == right {
            return self.constant(Type::I1, predicate.accepts_equal().into());
        }
        if let Some(verdict) = Known::compare(predicate, self.known(left)?, self.known(right)?) {
            return self.constant(Type::I1, verdict.into());
        }
        self.narrowed_comparison(predicate, left, right)
            .or_else(|| self.equality(predicate, left, self.module.as_int(right)?))
    }

    /// Extended values compare as the narrow ones do.
    fn narrowed_comparison(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Option<Rewrite> {
        let op = self
            .body
            .definition(left)
            .map(|data| data.op)
            .filter(|op| matches!(op, Op::Cast(CastOp::ZExt | CastOp::SExt)))?;
        let ([narrow], signed) = (self.operands_of(left, op)?, op == Op::Cast(CastOp::SExt));
        let ty = self.type_of(narrow);
        let is_flag_test = ty == Type::I1 && predicate.is_equality() && right.as_const().is_some();
        if !self.may_use_any_form && !is_flag_test {
            return None;
        }
        let other = match self.module.as_int(right) {
            Some(bits) if self.known(right)?.fits(self.width(ty)?, signed) => self.module.number(ty, bits),
            _ => self.operands_of(right, op).map(|[other]| other).filter(|&other| self.type_of(other) == ty)?,
        };
        becomes(Op::ICmp(if signed { predicate } else { predicate.unsigned() }), &[narrow, other])
    }

    fn equality(&mut self, predicate: IntPredicate, left: Value, constant: u64) -> Option<Rewrite> {
        let ty = self.type_of(left);
        match (predicate, constant) {
            (Ne, 0) | (Eq, 1) if ty == Type::I1 => return Some(Same(left)),
            (Eq, 0) | (Ne, 1) if ty == Type::I1 => {
                return self.becomes_with_constant(BinaryOp::Xor, Flags::empty(), left, 1);
            }
            (Eq | Ne, _) => {}
            _ => return None,
        }
        let data = self.body.definition(left)?;
        match (data.op, &data.operands[..]) {
            (Op::Binary(BinaryOp::Sub | BinaryOp::Xor), &[a, b]) if constant == 0 => {
                becomes(Op::ICmp(predicate), &[a, b])
            }
            // (c ? A : B) == A is c, and so on.
            (Op::Select, &[condition, if_true, if_false]) => {
                let [a, b] = [self.module.as_int(if_true)?, self.module.as_int(if_false)?]
                    .map(|it| (it == constant) == (predicate == Eq));
                becomes(Op::Select, &[condition, self.module.bool(a), self.module.bool(b)])
            }
            _ => None,
        }
    }

    /// `x >= 0 && x < n` is one unsigned comparison, where `n` is a constant that is not negative.
    pub(super) fn range_check(&self, first: Value, second: Value) -> Option<Rewrite> {
        [(first, second), (second, first)].into_iter().find_map(|(lower, upper)| {
            let ([x, floor], upper) =
                (self.body.definition(lower)?.operands[..].try_into().ok()?, self.body.definition(upper)?);
            let is_not_negative = matches!(
                (self.body.definition(lower)?.op, self.module.as_signed(floor)?),
                (Op::ICmp(Sge), 0) | (Op::ICmp(Sgt), -1)
            );
            let Op::ICmp(predicate @ (Slt | Sle)) = upper.op else { return None };
            let fits = is_not_negative && upper.operands[0] == x && self.module.as_signed(upper.operands[1])? >= 0;
            becomes(Op::ICmp(predicate.unsigned()), &upper.operands).filter(|_| fits)
        })
    }
}
