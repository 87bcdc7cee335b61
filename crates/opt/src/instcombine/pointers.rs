//! Constant offsets, and loads of what never changes.

use super::Rewrite::Same;
use super::{Combiner, Rewrite, becomes_flagged};
use crate::fold::constant_at;
use warpglass_ir::*;

/// How many offsets and casts a constant address is followed through.
const STEPS: usize = 4;

impl Combiner<'_> {
    /// The base, the bytes and the flags of a `getelementptr` whose indices are all constant.
    fn constant_offset(&self, pointer: Value) -> Option<(Value, i64, Flags)> {
        let of_expression: Operands;
        let (op, flags, operands) = match (self.body.definition(pointer), self.module.const_kind(pointer)) {
            (Some(data), _) => (data.op, data.flags, &data.operands),
            (_, Some(ConstKind::Expr(expr))) => {
                of_expression = expr.operands.iter().map(|&it| it.into()).collect();
                (expr.op, expr.flags, &of_expression)
            }
            _ => return None,
        };
        let Op::Gep { source } = op else { return None };
        operands[1..].iter().try_for_each(|index| index.as_const().map(drop))?;
        let terms = self.module.gep_terms(source, &operands[1..]);
        let is_plain = self.type_of(operands[0]) == self.type_of(pointer) && !self.module.types.is_scalable(source);
        (is_plain && terms.scaled.is_empty()).then_some((operands[0], terms.constant, flags))
    }

    pub(super) fn gep(&mut self, inst: Inst) -> Option<Rewrite> {
        let ((mut base, mut bytes, mut flags), ty) = (self.constant_offset(inst.into())?, self.body[inst].ty);
        if bytes == 0 {
            return Some(Same(base));
        }
        self.module.types.address_space(ty)?;
        match self.constant_offset(base) {
            Some((inner, first, first_flags)) => {
                // Without `inbounds`, two steps that each do not wrap may wrap as one.
                let both = flags & first_flags;
                (base, bytes, flags) = (
                    inner,
                    bytes.checked_add(first)?,
                    if both.contains(Flags::INBOUNDS) { both } else { Flags::empty() },
                );
            }
            None if base.as_const().is_none() || !self.may_use_any_form || self.module.is_undefined(base) => {
                return None;
            }
            None => {}
        }
        let (op, amount) = (Op::Gep { source: Type::I8 }, self.module.number(Type::I64, bytes as u64));
        let Some(operands) = base.as_const().zip(amount.as_const()).filter(|_| bytes != 0 && self.may_use_any_form)
        else {
            return becomes_flagged(op, flags, &[base, amount]);
        };
        let expr = ConstExpr { op, flags, operands: [operands.0, operands.1].into(), in_range: None };
        Some(Same(self.module.constant(ty, ConstKind::Expr(Box::new(expr))).into()))
    }

    pub(super) fn load(&mut self, mut pointer: Value, ty: Type) -> Option<Rewrite> {
        let mut offset = 0i64;
        pointer.as_const()?;
        for _ in 0..STEPS {
            match (self.constant_offset(pointer), self.module.const_kind(pointer)?) {
                (Some((base, bytes, _)), _) => (pointer, offset) = (base, offset.checked_add(bytes)?),
                (_, ConstKind::Expr(expr)) if expr.op == Op::Cast(CastOp::AddrSpaceCast) => {
                    pointer = expr.operands[0].into()
                }
                _ => break,
            }
        }
        let global = &self.module[self.module.as_global(pointer)?];
        let is_final = |variable: &&Variable| {
            variable.constant && !variable.externally_initialized && !global.linkage.is_interposable()
        };
        let contents = global.variable().filter(is_final)?.initializer?;
        constant_at(self.module, contents.into(), offset.try_into().ok()?, ty).map(Same)
    }
}
