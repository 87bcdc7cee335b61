//! Integer arithmetic, comparisons and casts. A constant operand is already on the right.

use super::Rewrite::Same;
use super::{Combiner, Rewrite, becomes};
use warpglass_ir::BinaryOp::*;
use warpglass_ir::arith::{self, Scalar};
use warpglass_ir::*;

/// How many definitions [`Combiner::possible_bits`] looks through.
const DEPTH: u32 = 3;

impl Combiner<'_> {
    pub(super) fn binary(&mut self, op: BinaryOp, ty: Type, left: Value, right: Value) -> Option<Rewrite> {
        let width = self.width(ty)?;
        if let Some(constant) = self.module.as_int(right) {
            return self.binary_with_constant(op, ty, width, left, constant);
        }
        match op {
            And | Or if left == right => Some(Same(left)),
            Sub | Xor if left == right => self.constant(ty, 0),
            Shl | LShr | AShr if self.module.as_int(left) == Some(0) => Some(Same(left)),
            // (a + b) - b = a
            Sub => match self.operands_of(left, Op::Binary(Add))? {
                [kept, cancelled] | [cancelled, kept] if cancelled == right => Some(Same(kept)),
                _ => None,
            },
            _ => None,
        }
    }

    fn binary_with_constant(&mut self, op: BinaryOp, ty: Type, width: u32, x: Value, c: u64) -> Option<Rewrite> {
        let ones = arith::truncate(u64::MAX, width);
        let log = c.trailing_zeros().into();
        match op {
            Add | Sub | Or | Xor | Shl | LShr | AShr if c == 0 => return Some(Same(x)),
            Mul | UDiv | SDiv if c == 1 => return Some(Same(x)),
            Mul if c == 0 => return self.constant(ty, 0),
            URem | SRem if c == 1 => return self.constant(ty, 0),
            Or if c == ones => return self.constant(ty, ones),
            Shl | LShr | AShr if c >= width.into() => return Some(Same(self.module.poison(ty))),
            And if self.possible_bits(x, DEPTH) & c == 0 => return self.constant(ty, 0),
            And if self.possible_bits(x, DEPTH) & !c == 0 => return Some(Same(x)),
            LShr if self.possible_bits(x, DEPTH) >> c == 0 => return self.constant(ty, 0),
            Sub => return self.becomes_with_constant(Add, x, c.wrapping_neg()),
            Mul if c.is_power_of_two() => return self.becomes_with_constant(Shl, x, log),
            UDiv if c.is_power_of_two() => return self.becomes_with_constant(LShr, x, log),
            URem if c.is_power_of_two() => return self.becomes_with_constant(And, x, c - 1),
            _ => {}
        }
        match (op, self.body.definition(x)?.op) {
            // (x op C1) op C2 = x op (C1 op C2)
            (Add | Mul | And | Or | Xor, Op::Binary(inner)) if inner == op => {
                let (inner, first) = self.with_constant(x, op)?;
                self.becomes_with_constant(op, inner, arith::binary(op, Scalar::Int(width), first, c)?)
            }
            // (x << C1) << C2 = x << (C1 + C2)
            (Shl | LShr | AShr, Op::Binary(inner)) if inner == op => {
                let (inner, first) = self.with_constant(x, op).filter(|it| it.1.saturating_add(c) < width.into())?;
                self.becomes_with_constant(op, inner, first + c)
            }
            // !(a < b) = a >= b
            (Xor, Op::ICmp(predicate)) if c == ones => {
                becomes(Op::ICmp(predicate.inverse()), &self.body.definition(x)?.operands)
            }
            (Xor, Op::FCmp(predicate)) if c == ones => {
                becomes(Op::FCmp(predicate.inverse()), &self.body.definition(x)?.operands)
            }
            _ => None,
        }
    }

    /// The bits of an integer that may be set.
    fn possible_bits(&self, value: Value, depth: u32) -> u64 {
        let width = self.width(self.type_of(value)).unwrap_or(64);
        let all = arith::truncate(u64::MAX, width);
        let Some(data) = self.body.definition(value).filter(|_| depth > 0) else {
            return self.module.as_int(value).unwrap_or(all);
        };
        let operand = |index: usize| self.possible_bits(data.operands[index], depth - 1);
        let amount = || self.module.as_int(data.operands[1]).filter(|&amount| amount < width.into());
        all & match data.op {
            Op::Cast(CastOp::ZExt) => operand(0),
            Op::Binary(And) => operand(0) & operand(1),
            Op::Binary(Or | Xor) => operand(0) | operand(1),
            Op::Binary(Shl) => amount().map_or(all, |amount| operand(0) << amount),
            Op::Binary(LShr) => amount().map_or(all, |amount| operand(0) >> amount),
            Op::Select => operand(1) | operand(2),
            _ => all,
        }
    }

    pub(super) fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Option<Rewrite> {
        use IntPredicate::*;
        if left == right {
            return self.constant(Type::I1, arith::icmp(predicate, 1, 0, 0).into());
        }
        let constant = self.module.as_int(right)?;
        let largest = self.possible_bits(left, DEPTH);
        let is_decided = match predicate {
            Eq | Ne => constant & !largest != 0,
            Ult | Uge => constant == 0 || constant > largest,
            Ugt | Ule => constant >= largest,
            _ => false,
        };
        if is_decided {
            return self.constant(Type::I1, arith::icmp(predicate, 64, 0, constant).into());
        }
        // zext(b) != 0 is b
        let flag = self.operands_of(left, Op::Cast(CastOp::ZExt)).map_or(left, |[inner]| inner);
        match (predicate, constant) {
            _ if self.type_of(flag) != Type::I1 => None,
            (Ne, 0) | (Eq, 1) => Some(Same(flag)),
            (Eq, 0) | (Ne, 1) => self.becomes_with_constant(Xor, flag, 1),
            _ => None,
        }
    }

    pub(super) fn cast(&mut self, op: CastOp, value: Value, to: Type) -> Option<Rewrite> {
        use CastOp::*;
        if op == Bitcast && self.type_of(value) == to {
            return Some(Same(value));
        }
        let data = self.body.definition(value)?;
        let Op::Cast(first) = data.op else { return None };
        let (inner, from) = (data.operands[0], self.type_of(data.operands[0]));
        let bits = |ty: Type| self.module.types.scalar_bits(self.module.types.scalar(ty));
        match (first, op) {
            (Bitcast, Bitcast) | (ZExt | SExt, Trunc) if from == to => Some(Same(inner)),
            // Only the generic space can hold every other space's pointers.
            (AddrSpaceCast, AddrSpaceCast) if from == to && data.ty == Type::PTR => Some(Same(inner)),
            (PtrToInt, IntToPtr) if from == to && bits(data.ty) >= bits(to) => Some(Same(inner)),
            (ZExt, ZExt | SExt) | (SExt, SExt) | (Trunc, Trunc) | (Bitcast, Bitcast) => {
                becomes(Op::Cast(first), &[inner])
            }
            (ZExt | SExt, Trunc) => becomes(Op::Cast(if bits(from) < bits(to) { first } else { Trunc }), &[inner]),
            // zext(trunc(x)) = x & mask
            (Trunc, ZExt) if from == to && self.width(to).is_some() => {
                self.becomes_with_constant(And, inner, arith::truncate(u64::MAX, self.width(data.ty)?))
            }
            _ => None,
        }
    }
}
