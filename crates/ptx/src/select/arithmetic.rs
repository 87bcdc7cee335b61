//! Arithmetic, comparisons and conversions.

use super::Selector;
use crate::code::{Class, Operand};
use warpglass_ir::BinaryOp::*;
use warpglass_ir::*;

impl Selector<'_> {
    pub(super) fn arithmetic(&mut self, data: &InstData, result: Operand) -> Option<()> {
        let (class, inputs) = (Class::of(self.module, data.ty), &data.operands[..]);
        match (data.op, inputs) {
            (Op::Binary(op), &[left, right]) => self.binary(op, data, result, left, right),
            (Op::Gep { source: Type::I8 }, [_, _]) => self.apply(&["add", class.signed()], result, inputs),
            (Op::FNeg, _) => self.apply(&["neg", class.signed()], result, inputs),
            (Op::ICmp(predicate), &[left, _]) => {
                let name = [".eq", ".ne", ".gt", ".ge", ".lt", ".le"][predicate.unsigned() as usize];
                let is_unsigned = !predicate.is_signed() && predicate > IntPredicate::Ne;
                let ty = if is_unsigned { self.class(left).unsigned() } else { self.class(left).signed() };
                self.apply(&["setp", name, ty], result, inputs)
            }
            (Op::FCmp(predicate @ (FloatPredicate::False | FloatPredicate::True)), _) => {
                self.emit(&["mov.pred"], &[result, Operand::Integer(predicate.holds_for_nan().into())]);
                Some(())
            }
            (Op::FCmp(predicate), &[left, _]) => {
                const NAMES: [&str; 14] = [
                    ".eq", ".gt", ".ge", ".lt", ".le", ".ne", ".num", ".nan", ".equ", ".gtu", ".geu", ".ltu", ".leu",
                    ".neu",
                ];
                self.apply(&["setp", NAMES[predicate as usize - 1], self.class(left).signed()], result, inputs)
            }
            (Op::Select, &[condition, if_true, if_false]) if class != Class::Predicate => {
                let operands = [result, self.operand(if_true), self.operand(if_false), self.register(condition)];
                self.emit(&["selp", class.bits()], &operands);
                Some(())
            }
            (Op::Cast(op), &[value]) => self.cast(op, data.ty, result, value),
            _ => None,
        }
    }

    fn binary(&mut self, op: BinaryOp, data: &InstData, result: Operand, left: Value, right: Value) -> Option<()> {
        let (class, inputs) = (self.class(left), [left, right]);
        if matches!(op, Mul | Shl) && class == Class::Long && self.wide_multiply(op, result, left, right).is_some() {
            return Some(());
        }
        let product = inputs.iter().enumerate().filter(|_| op == Add).find_map(|(side, &it)| {
            let factors = self.operands_of(it, Op::Binary(Mul))?;
            let is_widening =
                class == Class::Long && self.body.definition(factors[0]).is_some_and(|it| matches!(it.op, Op::Cast(_)));
            (self.sole_users.user(it.as_inst()?).is_some() && !is_widening)
                .then(|| [factors[0], factors[1], inputs[1 - side]])
        });
        if let Some(inputs) = product {
            return self.apply(&["mad.lo", class.signed()], result, &inputs);
        }
        // Without a rounding mode, ptxas may fuse float operations.
        let rounding = if data.flags.contains(Flags::CONTRACT) { "" } else { ".rn" };
        let is_rough = data.flags.contains(Flags::AFN) && class == Class::Float;
        let (accuracy, one) = (
            if is_rough { ".approx" } else { ".rn" },
            if class == Class::Float { 0x3f80_0000 } else { 1f64.to_bits() },
        );
        let parts = match op {
            Xor if self.module.as_signed(right) == Some(-1) => {
                return self.apply(&["not", class.bits()], result, &[left]);
            }
            Sub if self.module.as_int(left) == Some(0) => {
                return self.apply(&["neg", class.signed()], result, &[right]);
            }
            Add | Sub => [op.keyword(), class.signed()],
            Mul => ["mul.lo", class.signed()],
            And | Or | Xor | Shl => [op.keyword(), class.bits()],
            UDiv => ["div", class.unsigned()],
            SDiv => ["div", class.signed()],
            URem => ["rem", class.unsigned()],
            SRem => ["rem", class.signed()],
            LShr => ["shr", class.unsigned()],
            AShr => ["shr", class.signed()],
            FAdd | FSub | FMul => return self.apply(&[&op.keyword()[1..], rounding, class.signed()], result, &inputs),
            FDiv if self.module.as_bits(left) == Some(one) => {
                return self.apply(&["rcp", accuracy, class.signed()], result, &[right]);
            }
            FDiv => return self.apply(&["div", accuracy, class.signed()], result, &inputs),
            FRem => return None,
        };
        if op.is_shift() && class == Class::Long && right.as_const().is_none() {
            let operands = [result, self.operand(left), self.low_word(right)];
            self.emit(&parts, &operands);
            return Some(());
        }
        self.apply(&parts, result, &inputs)
    }

    /// A 64-bit product of 32-bit numbers, as in nearly every address.
    fn wide_multiply(&mut self, op: BinaryOp, result: Operand, left: Value, right: Value) -> Option<()> {
        let constant = self
            .module
            .as_int(right)
            .map(|it| if op == Shl { 1u64.checked_shl(it.try_into().ok()?) } else { Some(it) });
        let constant = constant.flatten().and_then(|factor| i32::try_from(factor).ok());
        let (ty, first, second) =
            [(CastOp::SExt, ".s32"), (CastOp::ZExt, ".u32")].into_iter().find_map(|(cast, ty)| {
                let narrow = |value| {
                    Some(self.operands_of(value, Op::Cast(cast))?[0])
                        .filter(|&it| self.module.type_of(self.body, it) == Type::I32)
                };
                let second = narrow(right).filter(|_| op == Mul);
                (constant.is_some() || second.is_some()).then_some((ty, narrow(left)?, second))
            })?;
        let second = second.map_or(Operand::Integer(constant.unwrap_or(0).into()), |second| self.operand(second));
        let operands = [result, self.operand(first), second];
        self.emit(&["mul.wide", ty], &operands);
        Some(())
    }

    fn cast(&mut self, op: CastOp, ty: Type, result: Operand, value: Value) -> Option<()> {
        use CastOp::*;
        let (from_type, source) = (self.module.type_of(self.body, value), self.register(value));
        let (from, to) = (self.class(value), Class::of(self.module, ty));
        let parts = match op {
            AddrSpaceCast => return self.convert_pointer(from_type, ty, source, result),
            ZExt if from == Class::Predicate => {
                self.emit(&["selp", to.unsigned()], &[result, Operand::Integer(1), Operand::Integer(0), source]);
                return Some(());
            }
            ZExt if matches!(from_type, Type::I8 | Type::I16) => {
                ["cvt", to.unsigned(), super::memory_type(self.module, from_type)]
            }
            ZExt | Trunc | PtrToInt | PtrToAddr | IntToPtr => ["cvt", to.unsigned(), from.unsigned()],
            SExt => ["cvt", to.signed(), from.signed()],
            Bitcast if from == Class::Half => ["cvt", ".u32", ".u16"],
            Bitcast if to == Class::Half => ["cvt", ".u16", ".u32"],
            Bitcast => ["mov", if matches!(to, Class::Long | Class::Double) { ".b64" } else { ".b32" }, ""],
            FpToUi => ["cvt.rzi", to.unsigned(), from.signed()],
            FpToSi => ["cvt.rzi", to.signed(), from.signed()],
            UiToFp => ["cvt.rn", to.signed(), from.unsigned()],
            SiToFp | FpTrunc => ["cvt.rn", to.signed(), from.signed()],
            FpExt => ["cvt", to.signed(), from.signed()],
        };
        self.emit(&parts, &[result, source]);
        Some(())
    }

    fn convert_pointer(&mut self, from: Type, to: Type, mut source: Operand, result: Operand) -> Option<()> {
        let [from_space, to_space] =
            [from, to].map(|ty| self.program.state_space(self.module.types.address_space(ty).unwrap_or_default()));
        if Class::of(self.module, from) == Class::Word {
            source = self.compute(Class::Long, &["cvt.u64.u32"], &[source]);
        }
        let parts = match (from_space, to_space) {
            ("", _) => ["cvta.to", to_space, ".u64"],
            (_, "") => ["cvta", from_space, ".u64"],
            _ if from_space == to_space => ["mov", "", ".b64"],
            _ => return None,
        };
        if Class::of(self.module, to) == Class::Word {
            let wide = self.compute(Class::Long, &parts, &[source]);
            self.emit(&["cvt.u32.u64"], &[result, wide]);
        } else {
            self.emit(&parts, &[result, source]);
        }
        Some(())
    }
}
