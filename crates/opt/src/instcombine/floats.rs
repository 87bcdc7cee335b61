//! Float arithmetic. A rule holds for every input, signed zeros, infinities and NaN included, unless it asks for the
//! fast-math flag that excuses the exception.

use super::Rewrite::Same;
use super::{Combiner, Rewrite, becomes_flagged};
use warpglass_ir::BinaryOp::{FAdd, FDiv, FMul, FSub};
use warpglass_ir::arith::Scalar;
use warpglass_ir::*;

impl Combiner<'_> {
    pub(super) fn float_binary(&mut self, op: BinaryOp, flags: Flags, left: Value, right: Value) -> Option<Rewrite> {
        let ty = self.type_of(left);
        let scalar = Scalar::of(&self.module.types, ty)?;
        let Some(constant) = self.module.as_bits(right).map(|bits| scalar.decode(bits)) else {
            return match op {
                FSub if self.module.as_bits(left) == Some(scalar.sign_bit()) => {
                    becomes_flagged(Op::FNeg, flags, &[right])
                }
                FSub if left == right && flags.contains(Flags::NNAN) => self.constant(ty, 0),
                FAdd | FSub => {
                    let [negated] = self.operands_of(right, Op::FNeg)?;
                    becomes_flagged(Op::Binary(if op == FAdd { FSub } else { FAdd }), flags, &[left, negated])
                }
                _ => None,
            };
        };
        match op {
            FMul | FDiv if constant == 1.0 => Some(Same(left)),
            // -0 + 0 is 0, so only adding -0 changes nothing.
            FAdd | FSub
                if constant == 0.0 && (constant.is_sign_negative() == (op == FAdd) || flags.contains(Flags::NSZ)) =>
            {
                Some(Same(left))
            }
            FMul if constant == 0.0 && flags.contains(Flags::NNAN | Flags::NSZ) => self.constant(ty, 0),
            FDiv => {
                // Within this range the reciprocal is a normal number in every float type.
                let is_moderate = (2f64.powi(-14)..=2f64.powi(14)).contains(&constant.abs());
                let is_power_of_two = constant.to_bits() << 12 == 0;
                let reciprocal = scalar.encode(1.0 / constant);
                let is_allowed = is_moderate && (is_power_of_two || flags.contains(Flags::ARCP));
                self.becomes_with_constant(FMul, flags, left, reciprocal).filter(|_| is_allowed)
            }
            _ => None,
        }
    }
}
