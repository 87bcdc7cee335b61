//! Arithmetic on integers of 65 to 128 bits, which have a slot for each half.

use super::decode::Decoder;
use super::values::{Slots, step};
use crate::simt::{Action, Slot, ZERO, lanewise};
use warpglass_ir::arith::{self, Scalar};
use warpglass_ir::*;

fn signed(bits: u128, width: u32) -> i128 {
    (bits << (128 - width)) as i128 >> (128 - width)
}

/// What LLVM leaves undefined gives zero.
fn binary(op: BinaryOp, width: u32, a: u128, b: u128) -> u128 {
    match op {
        BinaryOp::Add => a.wrapping_add(b),
        BinaryOp::Sub => a.wrapping_sub(b),
        BinaryOp::Mul => a.wrapping_mul(b),
        BinaryOp::UDiv => a.checked_div(b).unwrap_or(0),
        BinaryOp::URem => a.checked_rem(b).unwrap_or(0),
        BinaryOp::SDiv => signed(a, width).checked_div(signed(b, width)).unwrap_or(0) as u128,
        BinaryOp::SRem => signed(a, width).checked_rem(signed(b, width)).unwrap_or(0) as u128,
        BinaryOp::And => a & b,
        BinaryOp::Or => a | b,
        BinaryOp::Xor => a ^ b,
        _ if b >= width.into() => 0,
        BinaryOp::Shl => a << b,
        BinaryOp::LShr => a >> b,
        _ => (signed(a, width) >> b) as u128,
    }
}

fn to_float(magnitude: u128, to: Scalar) -> u64 {
    // Bits that a double would round away are folded into one, so that a narrower type rounds only once.
    let dropped = (128 - magnitude.leading_zeros()).saturating_sub(if to.bits() < 64 { 52 } else { 128 });
    let sticky = magnitude >> dropped | u128::from(magnitude.trailing_zeros() < dropped);
    to.encode((sticky << dropped) as f64)
}

fn cast(op: CastOp, (from, width): (Scalar, u32), to: Scalar, bits: u128) -> u128 {
    match op {
        CastOp::SExt => signed(bits, width) as u128,
        CastOp::FpToUi => from.decode(bits as u64) as u128,
        CastOp::FpToSi => from.decode(bits as u64) as i128 as u128,
        CastOp::UiToFp => to_float(bits, to).into(),
        CastOp::SiToFp => {
            let value = signed(bits, width);
            (to_float(value.unsigned_abs(), to) | if value < 0 { to.sign_bit() } else { 0 }).into()
        }
        _ => bits,
    }
}

impl Decoder<'_> {
    pub fn is_wide(&self, ty: Type) -> bool {
        self.module.types.int_bits(ty) > Some(64)
    }

    /// Decodes a binary operator, a comparison, a cast, or a minimum, maximum or magnitude.
    pub fn wide(&mut self, data: &InstData, outputs: &[Slot], inputs: &[Slots]) -> Result<()> {
        let (op, intrinsic, results) = (data.op, self.module.intrinsic(data), self.leaves(data.ty)?);
        let source = if intrinsic.is_some() { data.ty } else { self.type_of(data.operands[0]) };
        let (from, to) =
            ((self.leaves(source)?[0].0, self.module.types.scalar_bits(source).unwrap_or(64)), results[0].0);
        let compute = move |[a, high_a, b, high_b]: [u64; 4]| {
            let [a, b] = [(a, high_a), (b, high_b)].map(|(low, high)| u128::from(high) << 64 | u128::from(low));
            match op {
                Op::Binary(op) => binary(op, from.1, a, b),
                Op::ICmp(predicate) => {
                    let order =
                        if predicate.is_signed() { signed(a, from.1).cmp(&signed(b, from.1)) } else { a.cmp(&b) };
                    arith::icmp(predicate, 8, (order as i8 + 1) as u64, 1).into()
                }
                Op::Cast(op) => cast(op, from, to, a),
                _ => match intrinsic {
                    Some(Intrinsic::UMin) => a.min(b),
                    Some(Intrinsic::UMax) => a.max(b),
                    Some(Intrinsic::SMin) => signed(a, from.1).min(signed(b, from.1)) as u128,
                    Some(Intrinsic::SMax) => signed(a, from.1).max(signed(b, from.1)) as u128,
                    _ => signed(a, from.1).unsigned_abs(),
                },
            }
        };
        let halves: [Slot; 4] =
            std::array::from_fn(|at| inputs.get(at / 2).and_then(|it| it.get(at % 2).copied()).unwrap_or(ZERO));
        if matches!(op, Op::Binary(op) if op.is_int_division()) {
            let divisor = self.compute(lanewise(|[low, high, ..]| low | high), 64, &halves[2..]);
            self.emit(Action::Divide(divisor, Box::new(Action::Nothing)));
        }
        for ((&output, (scalar, _)), shift) in outputs.iter().zip(results).zip([0, 64]) {
            self.emit(step(output, lanewise(move |inputs| (compute(inputs) >> shift) as u64), scalar.bits(), &halves));
        }
        Ok(())
    }
}
