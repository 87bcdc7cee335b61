//! `minnum(x - floor(x), P)`, with P just below one, is the `fract` instruction wherever x is finite.
//!
//! Elsewhere the pattern gives P and the instruction NaN. LLVM minds that for a NaN only; we do for an infinity too.

use super::Preparer;
use super::classes::Class;
use crate::native::Native;
use warpglass_ir::arith::Scalar;
use warpglass_ir::*;

impl Preparer<'_> {
    /// The pattern's x, and the bits of its P.
    fn fract_pattern(&self, minimum: &InstData) -> Option<(Value, u64)> {
        let Builder { module, body, .. } = &self.builder;
        let ty = self.lane_type(minimum.ty).filter(|ty| matches!(*ty, Type::F16 | Type::F32 | Type::F64))?;
        let limit = Scalar::of(&module.types, ty)?.encode(1.0) - 1;
        let (Some(Intrinsic::MinNum), &[difference, bound]) = (module.intrinsic(minimum), module.arguments(minimum))
        else {
            return None;
        };
        let difference = body.definition(difference).filter(|it| it.op == Op::Binary(BinaryOp::FSub))?;
        let floor =
            body.definition(difference.operands[1]).filter(|it| module.intrinsic(it) == Some(Intrinsic::Floor))?;
        let subject = floor.operands[1];
        (difference.operands[0] == subject && self.splat_bits(bound) == Some(limit)).then_some((subject, limit))
    }

    pub(super) fn bare_fract(&mut self, data: &InstData) -> Option<Value> {
        let ((subject, limit), is_promised) = (self.fract_pattern(data)?, data.flags.contains(Flags::NNAN));
        let is_finite = is_promised || self.is_never(Class::Infinite, subject);
        (is_promised || self.is_never(Class::Nan, subject))
            .then(|| self.fract(subject, is_finite, |builder, subject| builder.like(subject, limit)))
    }

    /// The pattern under a select that passes a NaN through.
    pub(super) fn guarded_fract(&mut self, select: Inst, data: &InstData) -> Option<Value> {
        let Builder { module, body, .. } = &self.builder;
        let test = body.definition(data.operands[0])?;
        let (if_nan, otherwise) = match test.op {
            Op::FCmp(FloatPredicate::Uno) => (data.operands[1], data.operands[2]),
            Op::FCmp(FloatPredicate::Ord) => (data.operands[2], data.operands[1]),
            _ => return None,
        };
        let (subject, limit) = self.fract_pattern(body.definition(otherwise)?)?;
        let ty = Scalar::of(&module.types, module.types.scalar(data.ty))?;
        let is_number = self.splat_bits(test.operands[1]).is_some_and(|bits| !ty.decode(bits).is_nan());
        if if_nan != subject || test.operands[0] != subject || !(is_number || test.operands[1] == subject) {
            return None;
        }
        let is_finite = self.is_never(Class::Infinite, subject) || self.is_unused_for_infinity(select, subject, ty);
        // This bound is P for an infinity, NaN for a NaN, and otherwise too large to matter.
        Some(self.fract(subject, is_finite, |builder, subject| {
            let inverse = Native::Rcp.apply(builder, subject);
            let excess = builder.intrinsic(Intrinsic::FAbs, builder.type_of(subject), &[inverse]);
            builder.binary_imm(BinaryOp::FAdd, excess, limit)
        }))
    }

    /// Libraries go on with `fabs(x) == ∞ ? 0 : result`.
    fn is_unused_for_infinity(&self, result: Inst, subject: Value, ty: Scalar) -> bool {
        let Builder { module, body, .. } = &self.builder;
        let is_magnitude = |it: &InstData| module.intrinsic(it) == Some(Intrinsic::FAbs) && it.operands[1] == subject;
        self.uses.users(result).iter().map(|&user| &body[user]).all(|user| {
            let test = (user.op == Op::Select).then(|| body.definition(user.operands[0])).flatten();
            let Some((Op::FCmp(predicate), &[left, right])) = test.map(|it| (it.op, &it.operands[..])) else {
                return false;
            };
            let infinity = ty.encode(f64::INFINITY);
            let chosen = user.operands[if arith::fcmp(predicate, ty, infinity, infinity) { 1 } else { 2 }];
            body.definition(left).is_some_and(is_magnitude)
                && self.splat_bits(right) == Some(infinity)
                && chosen != result.into()
        })
    }

    fn fract(&mut self, subject: Value, is_finite: bool, bound: impl Fn(&mut Builder<'_>, Value) -> Value) -> Value {
        self.remark("fract", "this is what the `fract` instruction computes");
        self.by_lanes(self.builder.type_of(subject), [subject], |Preparer { builder, .. }, [subject]| {
            let fraction = Native::Fract.apply(builder, subject);
            if is_finite {
                return fraction;
            }
            let bound = bound(builder, subject);
            builder.intrinsic(Intrinsic::MinNum, builder.type_of(subject), &[fraction, bound])
        })
    }
}
