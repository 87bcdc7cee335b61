//! Casts of casts, and arithmetic that was only widened to be narrowed again.

use super::Rewrite::Same;
use super::{Combiner, Rewrite, becomes};
use warpglass_ir::BinaryOp::{Add, And, Mul, Or, Sub, Xor};
use warpglass_ir::CastOp::*;
use warpglass_ir::*;

impl Combiner<'_> {
    pub(super) fn cast(&mut self, op: CastOp, value: Value, to: Type) -> Option<Rewrite> {
        if op == Bitcast && self.type_of(value) == to {
            return Some(Same(value));
        }
        let data = self.body.definition(value)?;
        let first = match (data.op, op) {
            (Op::Cast(first), _) => first,
            (Op::Binary(Add | Sub | Mul | And | Or | Xor), Trunc) if self.may_use_any_form => {
                let wide = data.clone();
                return self.without_upper_bits(&wide, to).or_else(|| self.narrowed(wide, to));
            }
            _ => return None,
        };
        let (inner, from) = (data.operands[0], self.type_of(data.operands[0]));
        let bits = |ty: Type| self.module.types.scalar_bits(self.module.types.scalar(ty));
        let loses_nothing =
            || self.known(inner).zip(bits(data.ty)).is_some_and(|(known, width)| known.fits(width, op == SExt));
        match (first, op) {
            (Bitcast, Bitcast) | (ZExt | SExt, Trunc) | (FpExt, FpTrunc) if from == to => Some(Same(inner)),
            // Only the generic space can hold every other space's pointers.
            (AddrSpaceCast, AddrSpaceCast) if from == to && data.ty == Type::PTR => Some(Same(inner)),
            (PtrToInt, IntToPtr) if from == to && bits(data.ty) >= bits(to) => Some(Same(inner)),
            (IntToPtr, PtrToInt) if from == to && bits(data.ty) == bits(to) => Some(Same(inner)),
            (ZExt, ZExt | SExt) | (SExt, SExt) | (Trunc, Trunc) | (Bitcast, Bitcast) => {
                becomes(Op::Cast(first), &[inner])
            }
            (ZExt | SExt, Trunc) => becomes(Op::Cast(if bits(from) < bits(to) { first } else { Trunc }), &[inner]),
            (Trunc, ZExt | SExt) if from == to && loses_nothing() => Some(Same(inner)),
            // zext(trunc(x)) = x & mask
            (Trunc, ZExt) if from == to && self.width(to).is_some() => {
                self.becomes_with_constant(And, Flags::empty(), inner, arith::truncate(u64::MAX, self.width(data.ty)?))
            }
            _ => None,
        }
    }

    /// trunc(a op b) = trunc(a), if b changes none of the bits that stay
    fn without_upper_bits(&self, wide: &InstData, to: Type) -> Option<Rewrite> {
        let kept = arith::truncate(u64::MAX, self.width(to)?);
        let is_neutral = |value: Value| match (wide.op, self.known(value)) {
            (Op::Binary(And), Some(known)) => known.ones & kept == kept,
            (Op::Binary(Or | Xor | Add), Some(known)) => known.zeros & kept == kept,
            _ => false,
        };
        let [left, right] = wide.operands[..].try_into().ok()?;
        let rest = [(left, right), (right, left)].into_iter().find(|pair| is_neutral(pair.1))?;
        becomes(Op::Cast(Trunc), &[rest.0])
    }

    /// trunc(ext(a) op ext(b)) = a op b
    fn narrowed(&mut self, wide: InstData, to: Type) -> Option<Rewrite> {
        let mut narrow = |value: Value| match self.body.definition(value) {
            Some(data) if matches!(data.op, Op::Cast(ZExt | SExt)) => {
                Some(data.operands[0]).filter(|&it| self.type_of(it) == to)
            }
            _ => self.module.as_int(value).map(|bits| self.module.number(to, bits)),
        };
        becomes(wide.op, &[narrow(wide.operands[0])?, narrow(wide.operands[1])?])
    }
}
