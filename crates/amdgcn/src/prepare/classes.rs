//! The kinds of value that a float cannot be.

use super::Preparer;
use warpglass_ir::arith::Scalar;
use warpglass_ir::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Nan,
    Infinite,
    Subnormal,
}

/// How many definitions a question looks through.
const DEPTH: u32 = 4;

impl Preparer<'_> {
    pub(super) fn is_never(&self, class: Class, value: Value) -> bool {
        self.excludes(class, value, DEPTH)
    }

    fn excludes(&self, class: Class, value: Value, depth: u32) -> bool {
        let Builder { module, body, .. } = &self.builder;
        let (word, bits, flag) = match class {
            Class::Nan => ("nan", 0x003, Flags::NNAN),
            Class::Infinite => ("inf", 0x204, Flags::NINF),
            Class::Subnormal => ("sub", 0x090, Flags::empty()),
        };
        let lane_type = |value: Value| module.types.scalar(module.type_of(body, value));
        let data = match value.kind() {
            ValueKind::Inst(inst) if depth > 0 => &body[inst],
            ValueKind::Param(index) => {
                return matches!(module.param_attribute(self.function, index, "nofpclass"),
                    Some(AttrValue::Arguments(text)) if module.symbols[text].split(' ').any(|it| it == word));
            }
            _ => {
                let constant = Scalar::of(&module.types, lane_type(value)).zip(module.as_bits(value));
                return constant.and_then(|(ty, it)| arith::intrinsic(Intrinsic::IsFpClass, ty, &[it, bits]))
                    == Some(0);
            }
        };
        let operand = |index: usize| self.excludes(class, data.operands[index], depth - 1);
        match (data.op, module.intrinsic(data)) {
            _ if data.flags.intersects(flag) => true,
            (Op::Cast(CastOp::UiToFp | CastOp::SiToFp), _) => {
                let is_short = module.types.int_bits(lane_type(data.operands[0])) <= Some(64);
                class != Class::Infinite || is_short && lane_type(value) != Type::F16
            }
            (Op::Cast(CastOp::FpExt), _) if class == Class::Subnormal => lane_type(data.operands[0]) == Type::F16,
            (Op::FNeg | Op::Cast(CastOp::FpExt), _) => operand(0),
            (_, Some(Intrinsic::Sqrt)) => class == Class::Subnormal,
            (_, Some(Intrinsic::FAbs | Intrinsic::CopySign)) => operand(1),
            (Op::Select, _) | (_, Some(Intrinsic::MinNum | Intrinsic::MaxNum)) => operand(1) && operand(2),
            (_, Some(Intrinsic::Floor | Intrinsic::Ceil | Intrinsic::FTrunc | Intrinsic::RoundEven)) => {
                class == Class::Subnormal || operand(1)
            }
            _ => false,
        }
    }
}
