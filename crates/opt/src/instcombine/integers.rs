//! Integer arithmetic. A constant operand is already on the right.

use super::Rewrite::Same;
use super::{Combiner, Rewrite, becomes, becomes_flagged, calls};
use warpglass_analysis::Known;
use warpglass_ir::BinaryOp::*;
use warpglass_ir::arith::{self, Scalar};
use warpglass_ir::*;

const NO_FLAGS: Flags = Flags::empty();

impl Combiner<'_> {
    pub(super) fn binary(&mut self, op: BinaryOp, flags: Flags, left: Value, right: Value) -> Option<Rewrite> {
        let width = self.width(self.type_of(left))?;
        let by_form = match self.module.as_int(right) {
            Some(constant) => self.binary_with_constant(op, flags, width, left, constant),
            None => self.binary_of_values(op, flags, width, left, right),
        };
        by_form.or_else(|| self.binary_by_facts(op, flags, left, right))
    }

    fn binary_of_values(
        &mut self,
        op: BinaryOp,
        flags: Flags,
        width: u32,
        left: Value,
        right: Value,
    ) -> Option<Rewrite> {
        let both_ways = [(left, right), (right, left)];
        // The other operand of `pair`, which is an `op` of `one` and it.
        let partner = |pair: Value, op: BinaryOp, one: Value| match self.operands_of(pair, Op::Binary(op))? {
            [other, same] | [same, other] if same == one => Some(other),
            _ => None,
        };
        let difference = |value: Value| self.operands_of::<2>(value, Op::Binary(Sub));
        match op {
            And | Or if left == right => Some(Same(left)),
            Sub | Xor if left == right => self.constant(self.type_of(left), 0),
            Add if left == right && width > 1 => self.becomes_with_constant(Shl, flags, left, 1),
            Shl | LShr | AShr if self.module.as_int(left) == Some(0) => Some(Same(left)),
            Add => both_ways.into_iter().find_map(|(a, b)| match difference(a)? {
                // (x - b) + b = x
                [kept, cancelled] if cancelled == b => Some(Same(kept)),
                // -x + b = b - x
                _ => becomes(Op::Binary(Sub), &[b, self.negative_of(a)?]),
            }),
            // (a + b) - b = a, and a - (a - b) = b
            Sub => {
                (partner(left, Add, right).or(difference(right).filter(|it| it[0] == left).map(|it| it[1])).map(Same))
                    .or_else(|| becomes(Op::Binary(Add), &[left, self.negative_of(right)?]))
                    .or_else(|| self.remainder(left, right))
            }
            // (a ^ b) ^ b = a
            Xor => both_ways.into_iter().find_map(|(a, b)| partner(a, Xor, b)).map(Same),
            // (a | b) & b = b
            And => both_ways.into_iter().find_map(|(a, b)| partner(a, Or, b).map(|_| Same(b))),
            Or => both_ways
                .into_iter()
                .find_map(|(a, b)| partner(a, And, b).map(|_| Same(b)).or_else(|| self.rotation(width, a, b))),
            _ => None,
        }
    }

    /// x - x / y * y = x % y
    fn remainder(&self, x: Value, product: Value) -> Option<Rewrite> {
        let [a, b] = self.operands_of(product, Op::Binary(Mul))?;
        let pairs = [(a, b), (b, a)].into_iter().flat_map(|pair| [(pair, SDiv, SRem), (pair, UDiv, URem)]);
        let mut fitting =
            pairs.filter(|&((quotient, y), divide, _)| self.operands_of(quotient, Op::Binary(divide)) == Some([x, y]));
        fitting.next().and_then(|((_, y), _, remainder)| becomes(Op::Binary(remainder), &[x, y]))
    }

    /// x << n | x >> (width - n) rotates.
    fn rotation(&self, width: u32, high: Value, low: Value) -> Option<Rewrite> {
        let ([x, up], [same, down]) =
            (self.operands_of(high, Op::Binary(Shl))?, self.operands_of(low, Op::Binary(LShr))?);
        // Only the low bits of an amount matter, and these casts keep them.
        let uncast = |amount: Value, op: CastOp| {
            let inner = self.operands_of(amount, Op::Cast(op)).map(|[inner]| inner);
            let is_wide = |it: Value| self.width(self.type_of(it)) >= Some(8);
            inner.filter(|&inner| is_wide(inner) && is_wide(amount)).unwrap_or(amount)
        };
        let core = |amount: Value| uncast(uncast(amount, CastOp::ZExt), CastOp::Trunc);
        // -n & (width - 1) is the way to write it that is defined for 0 too.
        let is_masked_rest = |rest: Value, of: Value| {
            let negated = self.with_constant(core(rest), And).filter(|it| it.1 == u64::from(width - 1));
            negated.and_then(|it| self.negative_of(it.0)).is_some_and(|n| core(n) == core(of))
        };
        let is_rest = |rest: Value, of: Value| match (self.operands_of(rest, Op::Binary(Sub)), self.module.as_int(rest))
        {
            (Some([whole, part]), _) => part == of && self.module.as_int(whole) == Some(width.into()),
            (_, Some(rest)) => self.module.as_int(of).and_then(|of| of.checked_add(rest)) == Some(width.into()),
            _ => is_masked_rest(rest, of),
        };
        match x == same && matches!(width, 8 | 16 | 32 | 64) {
            true if is_rest(down, up) => calls(Intrinsic::FunnelLeft, &[x, x, up]),
            true if is_rest(up, down) => calls(Intrinsic::FunnelRight, &[x, x, down]),
            _ => None,
        }
    }

    fn binary_with_constant(&mut self, op: BinaryOp, flags: Flags, width: u32, x: Value, c: u64) -> Option<Rewrite> {
        let (ty, ones, log) = (self.type_of(x), arith::truncate(u64::MAX, width), c.trailing_zeros().into());
        // The most negative number has no negation, and is no power of two as a signed one.
        let signed_flag = if c == 1 << (width - 1) { NO_FLAGS } else { flags & Flags::NSW };
        match op {
            Add | Sub | Or | Xor | Shl | LShr | AShr if c == 0 => Some(Same(x)),
            Mul | UDiv | SDiv if c == 1 => Some(Same(x)),
            Mul if c == 0 => self.constant(ty, 0),
            URem | SRem if c == 1 => self.constant(ty, 0),
            Or if c == ones => self.constant(ty, ones),
            Shl | LShr | AShr if c >= width.into() => Some(Same(self.module.poison(ty))),
            Sub => self.becomes_with_constant(Add, signed_flag, x, c.wrapping_neg()),
            Mul if c.is_power_of_two() => self.becomes_with_constant(Shl, signed_flag | flags & Flags::NUW, x, log),
            Mul if c == ones => becomes_flagged(Op::Binary(Sub), signed_flag, &[self.module.zero(ty), x]),
            UDiv if c.is_power_of_two() => self.becomes_with_constant(LShr, flags, x, log),
            URem if c.is_power_of_two() => self.becomes_with_constant(And, NO_FLAGS, x, c - 1),
            _ => self.two_constants(op, flags, width, x, c),
        }
    }

    /// `(y first C1) op C2`
    fn two_constants(&mut self, op: BinaryOp, flags: Flags, width: u32, x: Value, second: u64) -> Option<Rewrite> {
        let (data, ones) = (self.body.definition(x)?, arith::truncate(u64::MAX, width));
        let inner = match (op, data.op) {
            // !(a < b) = a >= b
            (Xor, Op::ICmp(predicate)) if second == ones => {
                return becomes(Op::ICmp(predicate.inverse()), &data.operands);
            }
            (Xor, Op::FCmp(predicate)) if second == ones => {
                return becomes(Op::FCmp(predicate.inverse()), &data.operands);
            }
            (_, Op::Binary(inner)) => inner,
            _ => return None,
        };
        let ((y, first), both) = (self.with_constant(x, inner)?, flags & data.flags);
        let combined = |op: BinaryOp, a: u64, b: u64| {
            let safe = Known::safe_flags(op, Known::exactly(width, a), Known::exactly(width, b), Flags::all());
            Some((both & safe, arith::binary(op, Scalar::Int(width), a, b)?))
        };
        let (op, (flags, constant)) = match (inner, op) {
            (Add, Add) | (Mul, Mul) | (And, And) | (Or, Or) | (Xor, Xor) => (op, combined(op, first, second)?),
            (Mul, Shl) => (Mul, combined(Shl, first, second)?),
            (Shl, Mul) => (Mul, combined(Shl, second, first)?),
            (Shl, Shl) | (LShr, LShr) | (AShr, AShr) if first.saturating_add(second) < width.into() => {
                (op, (both, first + second))
            }
            // Shifting out and back in clears bits, unless the flags say that none were set.
            (Shl, LShr) if first == second && data.flags.contains(Flags::NUW) => return Some(Same(y)),
            (Shl, AShr) if first == second && data.flags.contains(Flags::NSW) => return Some(Same(y)),
            (Shl, LShr) if first == second => (And, (NO_FLAGS, ones >> first)),
            (LShr | AShr, Shl) if first == second => (And, (NO_FLAGS, ones << first)),
            _ => return None,
        };
        self.becomes_with_constant(op, flags, y, constant)
    }

    fn binary_by_facts(&mut self, op: BinaryOp, flags: Flags, left: Value, right: Value) -> Option<Rewrite> {
        if matches!(op, Add | Sub | Mul | Xor) {
            return None;
        }
        let (a, b) = (self.known(left)?, self.known(right)?);
        // A division that may be by zero stays, so that running the program reports it.
        let is_safe = !op.is_int_division() || b.min > 0;
        if let Some(bits) = Known::binary(op, flags, a, b).constant().filter(|_| is_safe) {
            return self.constant(self.type_of(left), bits);
        }
        let are_natural = a.is_non_negative() && b.is_non_negative();
        match op {
            And if a.possible() & !b.ones == 0 => Some(Same(left)),
            And if b.possible() & !a.ones == 0 => Some(Same(right)),
            Or if b.possible() & !a.ones == 0 => Some(Same(left)),
            Or if a.possible() & !b.ones == 0 => Some(Same(right)),
            URem if Known::compare(IntPredicate::Ult, a, b) == Some(true) => Some(Same(left)),
            SDiv if are_natural => becomes_flagged(Op::Binary(UDiv), flags, &[left, right]),
            SRem if are_natural => becomes(Op::Binary(URem), &[left, right]),
            AShr if a.is_non_negative() => becomes_flagged(Op::Binary(LShr), flags, &[left, right]),
            _ => None,
        }
    }

    /// Marks arithmetic whose operands are too small for it to wrap.
    pub(super) fn add_safe_flags(&mut self, inst: Inst) -> bool {
        let data = &self.body[inst];
        let Op::Binary(op @ (Add | Sub | Mul | Shl)) = data.op else { return false };
        let known = || self.known(data.operands[0]).zip(self.known(data.operands[1]));
        let operands = (!data.flags.contains(Flags::NSW | Flags::NUW)).then(known).flatten();
        let added = operands.map_or(NO_FLAGS, |(left, right)| Known::safe_flags(op, left, right, !data.flags));
        if !added.is_empty() {
            self.body[inst].flags |= added;
        }
        !added.is_empty()
    }
}
