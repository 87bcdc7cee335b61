//! What scalar operations compute, on raw bits. The constant folder and the IR engine both use these.
//!
//! Integers are zero-extended to 64 bits; floats are in their own format. Every NaN that arithmetic makes is the
//! canonical one, so that results are the same natively and in wasm.

use crate::{BinaryOp, CastOp, Combiner, FloatKind, FloatPredicate, IntPredicate, Intrinsic, RmwOp};
use crate::{Type, TypeData, Types};
use half::{bf16, f16};

#[inline]
pub fn truncate(bits: u64, width: u32) -> u64 {
    bits & (u64::MAX >> (64 - width.min(64)))
}

#[inline]
pub fn sign_extend(bits: u64, width: u32) -> i64 {
    let unused = 64 - width.min(64);
    ((bits << unused) as i64) >> unused
}

/// A type whose values fit in 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Int(u32),
    Float(FloatKind),
}

impl Scalar {
    /// A pointer counts as an integer of its width.
    pub fn of(types: &Types, ty: Type) -> Option<Scalar> {
        let bits = types.scalar_bits(ty).filter(|&bits| bits <= 64)?;
        Some(if let TypeData::Float(kind) = types[ty] { Scalar::Float(kind) } else { Scalar::Int(bits) })
    }

    #[inline]
    pub fn bits(self) -> u32 {
        match self {
            Scalar::Int(bits) => bits,
            Scalar::Float(kind) => kind.bits(),
        }
    }

    #[inline]
    pub fn sign_bit(self) -> u64 {
        1 << (self.bits() - 1)
    }

    /// The value of a float, exactly.
    #[inline]
    pub fn decode(self, bits: u64) -> f64 {
        match self {
            Scalar::Float(FloatKind::Float) => f32::from_bits(bits as u32).into(),
            Scalar::Float(FloatKind::Half) => f16::from_bits(bits as u16).to_f64(),
            Scalar::Float(FloatKind::BFloat) => bf16::from_bits(bits as u16).to_f64(),
            _ => f64::from_bits(bits),
        }
    }

    /// The nearest float, ties to even.
    #[inline]
    pub fn encode(self, value: f64) -> u64 {
        let value = if value.is_nan() { f64::from_bits(0x7ff8 << 48) } else { value };
        match self {
            Scalar::Float(FloatKind::Float) => (value as f32).to_bits().into(),
            Scalar::Float(FloatKind::Half) => f16::from_f32(round_to_odd(value)).to_bits().into(),
            Scalar::Float(FloatKind::BFloat) => bf16::from_f32(round_to_odd(value)).to_bits().into(),
            _ => value.to_bits(),
        }
    }
}

/// Narrows so that a second, coarser rounding gives what one rounding would have.
fn round_to_odd(value: f64) -> f32 {
    let nearest = value as f32;
    if f64::from(nearest) == value || value.is_nan() {
        return nearest;
    }
    let towards_zero = nearest.to_bits() - u32::from(f64::from(nearest).abs() > value.abs());
    f32::from_bits(towards_zero | 1)
}

/// Adds with the same aim.
fn sum_to_odd(left: f64, right: f64) -> f64 {
    let (sum, [large, small]) = (left + right, if left.abs() >= right.abs() { [left, right] } else { [right, left] });
    match small - (sum - large) {
        lost if lost.abs() > 0.0 => f64::from_bits((sum.to_bits() - u64::from((lost < 0.0) != (sum < 0.0))) | 1),
        _ => sum,
    }
}

/// `None` where LLVM defines no result: division by zero or with overflow, or a shift by the width or more.
#[inline]
pub fn binary(op: BinaryOp, ty: Scalar, left: u64, right: u64) -> Option<u64> {
    let width = ty.bits();
    let signed = |bits: u64| sign_extend(bits, width);
    // A double has over twice the precision of the narrower types, so rounding twice does no harm here.
    let float = |compute: fn(f64, f64) -> f64| ty.encode(compute(ty.decode(left), ty.decode(right)));
    let result = match op {
        BinaryOp::SDiv | BinaryOp::SRem if left == ty.sign_bit() && signed(right) == -1 => return None,
        BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr if right >= width.into() => return None,
        BinaryOp::Add => left.wrapping_add(right),
        BinaryOp::Sub => left.wrapping_sub(right),
        BinaryOp::Mul => left.wrapping_mul(right),
        BinaryOp::UDiv => left.checked_div(right)?,
        BinaryOp::URem => left.checked_rem(right)?,
        BinaryOp::SDiv => signed(left).checked_div(signed(right))? as u64,
        BinaryOp::SRem => signed(left).checked_rem(signed(right))? as u64,
        BinaryOp::Shl => left << right,
        BinaryOp::LShr => left >> right,
        BinaryOp::AShr => (signed(left) >> right) as u64,
        BinaryOp::And => left & right,
        BinaryOp::Or => left | right,
        BinaryOp::Xor => left ^ right,
        BinaryOp::FAdd => float(|left, right| left + right),
        BinaryOp::FSub => float(|left, right| left - right),
        BinaryOp::FMul => float(|left, right| left * right),
        BinaryOp::FDiv => float(|left, right| left / right),
        BinaryOp::FRem => float(libm::fmod),
    };
    Some(truncate(result, width))
}

#[inline]
pub fn icmp(predicate: IntPredicate, width: u32, left: u64, right: u64) -> bool {
    let order = match predicate.is_signed() {
        true => sign_extend(left, width).cmp(&sign_extend(right, width)),
        false => left.cmp(&right),
    };
    match predicate.unsigned() {
        IntPredicate::Eq => order.is_eq(),
        IntPredicate::Ne => order.is_ne(),
        IntPredicate::Ugt => order.is_gt(),
        IntPredicate::Uge => order.is_ge(),
        IntPredicate::Ult => order.is_lt(),
        _ => order.is_le(),
    }
}

#[inline]
pub fn fcmp(predicate: FloatPredicate, ty: Scalar, left: u64, right: u64) -> bool {
    let outcome = match ty.decode(left).partial_cmp(&ty.decode(right)) {
        Some(std::cmp::Ordering::Equal) => 1,
        Some(std::cmp::Ordering::Greater) => 2,
        Some(std::cmp::Ordering::Less) => 4,
        None => 8,
    };
    predicate as u8 & outcome != 0
}

/// A float that is out of an integer's range, which LLVM leaves undefined, saturates as it does on GPUs.
#[inline]
pub fn cast(op: CastOp, from: Scalar, to: Scalar, bits: u64) -> u64 {
    let result = match op {
        CastOp::SExt => sign_extend(bits, from.bits()) as u64,
        CastOp::FpTrunc | CastOp::FpExt => to.encode(from.decode(bits)),
        CastOp::FpToUi => (from.decode(bits) as u64).min(truncate(u64::MAX, to.bits())),
        CastOp::FpToSi => {
            let largest = (to.sign_bit() - 1) as i64;
            (from.decode(bits) as i64).clamp(-largest - 1, largest) as u64
        }
        CastOp::UiToFp => integer_to_float(bits, to),
        CastOp::SiToFp => {
            let value = sign_extend(bits, from.bits());
            integer_to_float(value.unsigned_abs(), to) | if value < 0 { to.sign_bit() } else { 0 }
        }
        _ => bits,
    };
    truncate(result, to.bits())
}

fn integer_to_float(value: u64, to: Scalar) -> u64 {
    // Bits that a double would round away are folded into one, so that a narrower type rounds only once.
    let is_narrowed = to.bits() < 64 && value >> 53 != 0;
    let sticky = if is_narrowed { value & !0x7ff | u64::from(value & 0x7ff != 0) << 11 } else { value };
    to.encode(sticky as f64)
}

/// A pure intrinsic on scalars. `ty` is the first argument's type; the caller cuts the result to its own width.
pub fn intrinsic(intrinsic: Intrinsic, ty: Scalar, arguments: &[u64]) -> Option<u64> {
    let [a, b, c] = [0, 1, 2].map(|index| arguments.get(index).copied().unwrap_or(0));
    let width = ty.bits();
    let signed = |bits: u64| i128::from(sign_extend(bits, width));
    let saturate = |value: i128| value.clamp(-i128::from(ty.sign_bit()), i128::from(ty.sign_bit() - 1)) as u64;
    let joined = u128::from(a) << width | u128::from(b);
    let float = |compute: fn(f64) -> f64| ty.encode(compute(ty.decode(a)));
    let pick = |first: bool| if first { a } else { b };
    Some(match intrinsic {
        Intrinsic::Expect => a,
        Intrinsic::Abs => signed(a).unsigned_abs() as u64,
        Intrinsic::SMin => pick(signed(a) < signed(b)),
        Intrinsic::SMax => pick(signed(a) > signed(b)),
        Intrinsic::UMin => a.min(b),
        Intrinsic::UMax => a.max(b),
        Intrinsic::SCmp => signed(a).cmp(&signed(b)) as i64 as u64,
        Intrinsic::UCmp => a.cmp(&b) as i64 as u64,
        Intrinsic::CtPop => a.count_ones().into(),
        Intrinsic::Ctlz => (a.leading_zeros() - (64 - width)).into(),
        Intrinsic::Cttz => a.trailing_zeros().min(width).into(),
        Intrinsic::ByteSwap => a.swap_bytes() >> (64 - width),
        Intrinsic::BitReverse => a.reverse_bits() >> (64 - width),
        Intrinsic::FunnelLeft => (joined << (c % u64::from(width)) >> width) as u64,
        Intrinsic::FunnelRight => (joined >> (c % u64::from(width))) as u64,
        Intrinsic::UAddSat => a.saturating_add(b).min(truncate(u64::MAX, width)),
        Intrinsic::USubSat => a.saturating_sub(b),
        Intrinsic::SAddSat => saturate(signed(a) + signed(b)),
        Intrinsic::SSubSat => saturate(signed(a) - signed(b)),
        Intrinsic::MulHigh => ((u128::from(a) * u128::from(b)) >> width) as u64,
        Intrinsic::FAbs => a & !ty.sign_bit(),
        Intrinsic::CopySign => a & !ty.sign_bit() | b & ty.sign_bit(),
        Intrinsic::IsFpClass => b >> float_class(ty, a) & 1,
        Intrinsic::Sqrt => float(libm::sqrt),
        Intrinsic::Floor => float(libm::floor),
        Intrinsic::Ceil => float(libm::ceil),
        Intrinsic::FTrunc => float(libm::trunc),
        Intrinsic::RoundEven => float(libm::rint),
        Intrinsic::Math(function) => ty.encode(function.evaluate(ty.decode(a), ty.decode(b))),
        Intrinsic::MinNum | Intrinsic::MaxNum => {
            let (left, right) = (ty.decode(a), ty.decode(b));
            let left_wins = left.total_cmp(&right).is_lt() == (intrinsic == Intrinsic::MinNum);
            pick(right.is_nan() || (left_wins && !left.is_nan()))
        }
        Intrinsic::Fma | Intrinsic::FMulAdd => {
            let [a, b, c] = [a, b, c].map(|bits| ty.decode(bits));
            ty.encode(match width {
                16 => sum_to_odd(a * b, c),
                32 => libm::fmaf(a as f32, b as f32, c as f32).into(),
                _ => libm::fma(a, b, c),
            })
        }
        _ => return None,
    })
}

/// The number of a float's class in `llvm.is.fpclass`: the two kinds of NaN, and then from -∞ up to +∞.
fn float_class(ty: Scalar, bits: u64) -> u64 {
    let (magnitude, infinity) = (bits & !ty.sign_bit(), ty.encode(f64::INFINITY));
    let smallest_normal = 1 << infinity.trailing_zeros();
    if magnitude > infinity {
        return u64::from(magnitude & smallest_normal >> 1 != 0);
    }
    let rank = [1, smallest_normal, infinity].into_iter().filter(|&bound| magnitude >= bound).count() as u64;
    if magnitude == bits { 6 + rank } else { 5 - rank }
}

/// What an `atomicrmw` leaves in memory.
pub fn atomic_rmw(op: RmwOp, ty: Scalar, old: u64, operand: u64) -> u64 {
    match (op, op.combiner()) {
        (_, Some(Combiner::Operator(op))) => binary(op, ty, old, operand).unwrap_or(old),
        (_, Some(Combiner::Intrinsic(which))) => intrinsic(which, ty, &[old, operand]).unwrap_or(old),
        (RmwOp::Nand, _) => truncate(!(old & operand), ty.bits()),
        (RmwOp::UIncWrap, _) => old.wrapping_add(1) * u64::from(old < operand),
        (RmwOp::UDecWrap, _) => old.wrapping_sub(1).min(operand),
        (RmwOp::USubCond, _) => old.checked_sub(operand).unwrap_or(old),
        _ => operand,
    }
}
