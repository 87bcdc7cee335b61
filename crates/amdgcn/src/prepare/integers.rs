//! Folding into selects, promotion of uniform narrow operations, and 24-bit multiplies.

use super::Preparer;
use crate::native::Native;
use warpglass_ir::BinaryOp::*;
use warpglass_ir::arith::Scalar;
use warpglass_ir::*;

impl Preparer<'_> {
    /// `op(select(c, K1, K2), K)` is `select(c, op(K1, K), op(K2, K))`, with one cast allowed in between.
    pub(super) fn fold_into_select(&mut self, op: BinaryOp, data: &InstData) -> Option<Value> {
        let (module, body) = (&*self.builder.module, &*self.builder.body);
        let side = usize::from(data.operands[0].as_const().is_some());
        let (other, ty) = (module.as_bits(data.operands[1 - side])?, Scalar::of(&module.types, data.ty)?);
        let only_used_here = |value: Value| body.definition(value).filter(|_| self.has_one_use(value));
        let operand = only_used_here(data.operands[side])?;
        let (cast, select) = match operand.op {
            Op::Cast(cast) => (cast, only_used_here(operand.operands[0])?),
            _ => (CastOp::Bitcast, operand),
        };
        let (Op::Select, &[condition, if_true, if_false]) = (select.op, &select.operands[..]) else { return None };
        let fold = |arm: Value| {
            let arm = arith::cast(cast, Scalar::of(&module.types, select.ty)?, ty, module.as_bits(arm)?);
            if side == 0 { arith::binary(op, ty, arm, other) } else { arith::binary(op, ty, other, arm) }
        };
        let [if_true, if_false] =
            [fold(if_true)?, fold(if_false)?].map(|bits| self.builder.module.number(data.ty, bits));
        self.remark("select-folded", "every operand is a constant, so the operation moves into the select's arms");
        Some(self.builder.flagged(Op::Select, data.flags & Flags::FAST, data.ty, &[condition, if_true, if_false]))
    }

    /// Vectors are left alone, since both processors have packed 16-bit arithmetic.
    pub(super) fn promote(&mut self, inst: Inst, data: &InstData) -> Option<Value> {
        let (is_uniform, builder) = (self.is_uniform(inst)?, &mut self.builder);
        let subject = data.operands[1];
        let width = builder.module.types.int_bits(builder.type_of(subject)).filter(|bits| (2..=16).contains(bits))?;
        if !is_uniform || matches!(data.op, Op::Binary(op) if op.is_int_division()) {
            return None;
        }
        let is_signed_test = |op: Op| matches!(op, Op::ICmp(predicate) if predicate.is_signed());
        let is_signed = match data.op {
            Op::Select => builder.body.definition(data.operands[0]).is_some_and(|test| is_signed_test(test.op)),
            op => op == Op::Binary(AShr) || is_signed_test(op),
        };
        let mut widened = |index: usize| builder.resize(data.operands[index], Type::I32, is_signed);
        let wide = match data.op {
            Op::Binary(op) => {
                let operands = [widened(0), widened(1)];
                builder.flagged(data.op, promoted_flags(op, data.flags), Type::I32, &operands)
            }
            Op::ICmp(predicate) => {
                let (left, right) = (widened(0), widened(1));
                builder.icmp(predicate, left, right)
            }
            Op::Select => {
                let (if_true, if_false) = (widened(1), widened(2));
                builder.select(data.operands[0], if_true, if_false)
            }
            _ => {
                let argument = widened(1);
                let reversed = builder.intrinsic(Intrinsic::BitReverse, Type::I32, &[argument]);
                builder.binary_imm(LShr, reversed, (32 - width).into())
            }
        };
        let result = builder.resize(wide, data.ty, false);
        self.remark("promoted", "this is uniform, and the scalar unit has no narrow arithmetic, so it takes 32 bits");
        Some(result)
    }

    /// The vector unit multiplies 24 bits at full rate. The scalar unit has no such instruction, and needs none.
    pub(super) fn multiply_24(&mut self, inst: Inst, data: &InstData) -> Option<Value> {
        if data.op != Op::Binary(Mul) || self.is_uniform(inst)? {
            return None;
        }
        let ty = self.lane_type(data.ty)?;
        let width = self.builder.module.types.int_bits(ty).filter(|&bits| bits > 16)?;
        let factors = [self.known(data.operands[0])?, self.known(data.operands[1])?];
        let is_signed = [false, true].into_iter().find(|&signed| factors.iter().all(|it| it.fits(24, signed)))?;
        self.remark("mul24", "both factors fit in 24 bits, which the vector unit multiplies faster");
        Some(self.by_lanes(data.ty, [data.operands[0], data.operands[1]], |Preparer { builder, .. }, factors| {
            let factors = factors.map(|factor| builder.resize(factor, Type::I32, is_signed));
            let native = if is_signed { Native::MulI24 } else { Native::MulU24 };
            let product = native.call(builder, if width > 32 { Type::I64 } else { Type::I32 }, &factors);
            builder.resize(product, ty, is_signed)
        }))
    }
}

/// What is sure to hold in 32 bits for operands of at most 16.
fn promoted_flags(op: BinaryOp, narrow: Flags) -> Flags {
    match op {
        Add | Shl => Flags::NUW | Flags::NSW,
        Sub => Flags::NSW | narrow & Flags::NUW,
        Mul if narrow.contains(Flags::NUW) => Flags::NUW | Flags::NSW,
        Mul => Flags::NUW,
        _ => narrow & Flags::EXACT,
    }
}
