//! Operations on rows, made of the IR's own arithmetic. The common ones are compiled for their types.

use crate::Space;
use crate::simt::{Operation, lanewise};
use warpglass_ir::arith::{self, Scalar};
use warpglass_ir::{BinaryOp, CastOp, FloatKind, FloatPredicate, IntPredicate, Intrinsic};

const SINGLE: Scalar = Scalar::Float(FloatKind::Float);

/// What LLVM leaves undefined gives zero.
pub fn binary(op: BinaryOp, scalar: Scalar) -> Operation {
    macro_rules! for_each_of {
        ($($op:ident in $scalar:expr),*) => {
            match op {
                $(BinaryOp::$op if scalar == $scalar => {
                    lanewise(move |[a, b, ..]| arith::binary(BinaryOp::$op, $scalar, a, b).unwrap_or(0))
                })*
                _ => lanewise(move |[a, b, ..]| arith::binary(op, scalar, a, b).unwrap_or(0)),
            }
        };
    }
    for_each_of!(
        Add in scalar, Sub in scalar, Mul in scalar, And in scalar, Or in scalar, Xor in scalar, Shl in scalar,
        LShr in scalar, AShr in scalar, FAdd in SINGLE, FSub in SINGLE, FMul in SINGLE
    )
}

pub fn compare_integers(predicate: IntPredicate, width: u32) -> Operation {
    // With the sign bit flipped, signed numbers compare as unsigned ones do.
    let flip = u64::from(predicate.is_signed()) << (width - 1);
    let [less, equal, greater] = [(0, 1), (0, 0), (1, 0)].map(|(a, b)| arith::icmp(predicate, 8, a, b));
    lanewise(move |[a, b, ..]| {
        (less & (a ^ flip < b ^ flip) | equal & (a == b) | greater & (a ^ flip > b ^ flip)).into()
    })
}

pub fn compare_floats(predicate: FloatPredicate, scalar: Scalar) -> Operation {
    lanewise(move |[a, b, ..]| arith::fcmp(predicate, scalar, a, b).into())
}

pub fn cast(op: CastOp, from: Scalar, to: Scalar) -> Operation {
    match op {
        CastOp::SExt => lanewise(move |[a, ..]| arith::sign_extend(a, from.bits()) as u64),
        CastOp::Trunc | CastOp::ZExt | CastOp::Bitcast => lanewise(|[a, ..]| a),
        _ => lanewise(move |[a, ..]| arith::cast(op, from, to, a)),
    }
}

pub fn select() -> Operation {
    lanewise(|[condition, if_true, if_false, _]| if condition != 0 { if_true } else { if_false })
}

/// The first input, plus the second sign-extended and scaled, plus a constant.
pub fn index(index_width: u32, scale: u64, constant: u64) -> Operation {
    lanewise(move |[base, index, ..]| {
        base.wrapping_add((arith::sign_extend(index, index_width) as u64).wrapping_mul(scale)).wrapping_add(constant)
    })
}

/// Null stays null.
pub fn convert_pointer(address: u64, from: Option<Space>, to: Option<Space>) -> u64 {
    let window = |space: Option<Space>| space.map_or(0, Space::window);
    if address == 0 { 0 } else { address.wrapping_add(window(from)).wrapping_sub(window(to)) }
}

pub fn pointer_conversion(from: Option<Space>, to: Option<Space>) -> Operation {
    lanewise(move |[address, ..]| convert_pointer(address, from, to))
}

/// `types` are those of the first two arguments, and `to` the result's.
pub fn intrinsic(intrinsic: Intrinsic, [from, second]: [Scalar; 2], to: Scalar) -> Operation {
    match intrinsic {
        Intrinsic::SaturatingToInt { signed } => cast(if signed { CastOp::FpToSi } else { CastOp::FpToUi }, from, to),
        Intrinsic::Ldexp => lanewise(move |[value, exponent, ..]| {
            let exponent = arith::sign_extend(exponent, second.bits()).clamp(-5000, 5000);
            from.encode(libm::ldexp(from.decode(value), exponent as i32))
        }),
        Intrinsic::Fma | Intrinsic::FMulAdd if from == SINGLE => {
            lanewise(|inputs| arith::intrinsic(Intrinsic::Fma, SINGLE, &inputs).unwrap_or(0))
        }
        _ => lanewise(move |inputs| arith::intrinsic(intrinsic, from, &inputs).unwrap_or(0)),
    }
}

pub fn overflows(op: BinaryOp, signed: bool, width: u32) -> Operation {
    let extend = move |bits: u64| if signed { i128::from(arith::sign_extend(bits, width)) } else { i128::from(bits) };
    lanewise(move |[left, right, ..]| {
        let exact = match op {
            BinaryOp::Add => extend(left).checked_add(extend(right)),
            BinaryOp::Sub => extend(left).checked_sub(extend(right)),
            _ => extend(left).checked_mul(extend(right)),
        };
        exact.is_none_or(|exact| exact != extend(arith::truncate(exact as u64, width))).into()
    })
}
