//! Writes intrinsics in terms of the few that every target has an instruction for. Those that stay are, on `i32`:
//! `smin`, `smax`, `umin`, `umax`, `ctpop`, `ctlz`, `bitreverse` and `gpu.mul.high`; and on floats: `fabs`, `sqrt`,
//! `fma`, `minnum`, `maxnum`, `floor`, `ceil`, `trunc` and `roundeven`.

use crate::formula::{Format, Term, write};
use crate::wide::{halves, join_halves, mul_high_by_halves};
use crate::{Abilities, rewrite_calls};
use warpglass_ir::BinaryOp::{AShr, Add, And, LShr, Mul, Shl, Sub, URem};
use warpglass_ir::IntPredicate::{Eq, Ne, Sgt, Slt, Ugt, Ult};
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;
use warpglass_opt::Remarks;

pub(crate) fn expand(module: &mut Module, body: &mut Body, remarks: &mut Remarks, target: &Abilities) -> Result<bool> {
    // This comes first, since the `fma` that `fmuladd` becomes may well round twice.
    let must_fuse = |module: &Module, _: &Body, data: &InstData| {
        !target.exact_floats
            && data.ty == Type::F32
            && module.intrinsic(data) == Some(Fma)
            && !data.flags.contains(Flags::AFN)
    };
    let has_fused = rewrite_calls(module, body, must_fuse, |builder, _, data| {
        remarks.applied("emulated", data.span, || {
            format!(
                "{} may round an `fma` twice, so this is computed in `double`; `a * b + c` is far quicker",
                target.name
            )
        });
        let inputs = [0, 1, 2].map(|index| builder.module.arguments(data)[index]);
        Ok(Some(write(builder, |code| fuse_in_double(inputs.map(|input| code.term(input))).value)))
    })?;
    let wanted = |module: &Module, body: &Body, data: &InstData| match module.intrinsic(data) {
        Some(it) => !is_native(it, data.ty) && !it.is_convergent() && !target.keeps(module, body, it, data),
        None => false,
    };
    rewrite_calls(module, body, wanted, |builder, inst, data| {
        match builder.module.intrinsic(data) {
            Some(HappensBefore | HappensAfter) => {}
            found => return Ok(found.map(|it| build(builder, it, data.ty, builder.module.arguments(data)))),
        }
        builder.body.remove(inst);
        Ok(None)
    })
    .map(|changed| changed | has_fused)
}

/// The product is exact. A sum that is not is rounded to odd, which keeps the second rounding right.
fn fuse_in_double(inputs: [Term<'_>; 3]) -> Term<'_> {
    let [a, b, addend] = inputs.map(|input| input.cast(CastOp::FpExt, Type::F64));
    let product = a * b;
    let sum = product + addend;
    let taken = sum - product;
    let error = ((product - (sum - taken)) + (addend - taken)).negated_if(sum.has_sign());
    let inner = sum.bits() - error.lt(0.0).resize(Type::I64);
    (inner | (error.lt(0.0) | error.gt(0.0)).resize(Type::I64)).reinterpret(Type::F64).cast(CastOp::FpTrunc, Type::F32)
}

fn is_native(intrinsic: Intrinsic, ty: Type) -> bool {
    match intrinsic {
        SMin | SMax | UMin | UMax | CtPop | Ctlz | BitReverse | MulHigh => ty == Type::I32,
        FAbs | Sqrt | Fma | MinNum | MaxNum | Floor | Ceil | FTrunc | RoundEven | Grid(..) | LaneId | Trap => true,
        PrintBuffer => true,
        _ => false,
    }
}

/// A call to `intrinsic`, or what does the same with native ones.
pub(crate) fn build(builder: &mut Builder<'_>, intrinsic: Intrinsic, ty: Type, arguments: &[Value]) -> Value {
    let (a, b) = (arguments[0], arguments[arguments.len().min(2) - 1]);
    let width = u64::from(builder.bits_of(a));
    match intrinsic {
        Ctlz if ty == Type::I32 => {
            let zero_is_poison = builder.module.bool(false);
            builder.intrinsic(Ctlz, ty, &[a, zero_is_poison])
        }
        _ if is_native(intrinsic, ty) => builder.intrinsic(intrinsic, ty, arguments),
        FMulAdd => builder.intrinsic(Fma, ty, arguments),
        SMin | SMax | UMin | UMax => {
            let predicate =
                [(SMin, Slt), (SMax, Sgt), (UMin, Ult)].into_iter().find(|it| it.0 == intrinsic).map_or(Ugt, |it| it.1);
            let first_wins = builder.icmp(predicate, a, b);
            builder.select(first_wins, a, b)
        }
        Abs => {
            let negated = builder.negate(a);
            build(builder, SMax, ty, &[a, negated])
        }
        SCmp | UCmp => {
            let [greater, less] = (if intrinsic == SCmp { [Sgt, Slt] } else { [Ugt, Ult] }).map(|predicate| {
                let holds = builder.icmp(predicate, a, b);
                builder.resize(holds, ty, false)
            });
            builder.sub(greater, less)
        }
        CtPop | Ctlz | BitReverse => count_or_reverse(builder, intrinsic, a),
        Cttz => {
            let reversed = build(builder, BitReverse, ty, &[a]);
            build(builder, Ctlz, ty, &[reversed])
        }
        ByteSwap => (0..width).step_by(8).fold(builder.like(a, 0), |swapped, at| {
            let byte = builder.binary_imm(LShr, a, at);
            let byte = builder.binary_imm(And, byte, 0xff);
            let byte = builder.binary_imm(Shl, byte, width - 8 - at);
            builder.or(swapped, byte)
        }),
        FunnelLeft | FunnelRight => funnel_shift(builder, intrinsic == FunnelLeft, a, b, arguments[2]),
        UAddSat | USubSat | SAddSat | SSubSat => saturating(builder, intrinsic, a, b),
        CopySign => write(builder, |code| {
            let (a, b) = (code.term(a), code.term(b));
            (a.bits() & a.format().magnitude() | b.bits() & a.format().sign()).reinterpret(ty).value
        }),
        IsFpClass => {
            let classes = builder.module.as_int(b).unwrap_or(0);
            write(builder, |code| is_in_classes(code.term(a), classes).value)
        }
        Expect => a,
        other => unreachable!("an earlier pass has dealt with {other:?}"),
    }
}

fn count_or_reverse(builder: &mut Builder<'_>, intrinsic: Intrinsic, value: Value) -> Value {
    let (ty, width) = (builder.type_of(value), builder.bits_of(value));
    if width != 64 {
        let container = if width < 32 { Type::I32 } else { Type::I64 };
        let widened = builder.resize(value, container, false);
        let (result, padding) =
            (build(builder, intrinsic, container, &[widened]), u64::from(builder.bits_of(widened) - width));
        let result = if intrinsic == CtPop {
            result
        } else {
            builder.binary_imm(if intrinsic == Ctlz { Sub } else { LShr }, result, padding)
        };
        return builder.resize(result, ty, false);
    }
    let parts = halves(builder, value);
    let [low, high] = parts.map(|half| build(builder, intrinsic, Type::I32, &[half]));
    if intrinsic == BitReverse {
        return join_halves(builder, high, low);
    }
    let mut count = builder.add(low, high);
    if intrinsic == Ctlz {
        let high_is_zero = builder.icmp_imm(Eq, parts[1], 0);
        count = builder.select(high_is_zero, count, high);
    }
    builder.resize(count, ty, false)
}

fn funnel_shift(builder: &mut Builder<'_>, left: bool, high: Value, low: Value, amount: Value) -> Value {
    let width = u64::from(builder.bits_of(high));
    let (kept, other, toward, away) = if left { (high, low, Shl, LShr) } else { (low, high, LShr, Shl) };
    if width == 1 {
        return kept;
    }
    // The other side moves in two steps, so that neither is by the whole width.
    let (amount, most) = (builder.binary_imm(URem, amount, width), builder.like(amount, width - 1));
    let (rest, other) = (builder.sub(most, amount), builder.binary_imm(away, other, 1));
    let (kept, other) = (builder.binary(toward, kept, amount), builder.binary(away, other, rest));
    builder.or(kept, other)
}

fn saturating(builder: &mut Builder<'_>, intrinsic: Intrinsic, a: Value, b: Value) -> Value {
    let (op, signed) =
        (if matches!(intrinsic, UAddSat | SAddSat) { Add } else { Sub }, matches!(intrinsic, SAddSat | SSubSat));
    let [wrapped, overflowed] = with_overflow(builder, op, signed, a, b);
    let width = u64::from(builder.bits_of(a));
    let limit = if signed {
        // The wrapped result has the wrong sign.
        let sign = builder.binary_imm(AShr, wrapped, width - 1);
        builder.binary_imm(BinaryOp::Xor, sign, 1 << (width - 1))
    } else {
        builder.like(a, if op == Add { u64::MAX } else { 0 })
    };
    builder.select(overflowed, limit, wrapped)
}

/// The wrapped result, and whether it differs from the true one.
pub(crate) fn with_overflow(builder: &mut Builder<'_>, op: BinaryOp, signed: bool, a: Value, b: Value) -> [Value; 2] {
    let result = builder.binary(op, a, b);
    let overflowed = match (op, signed) {
        (Mul, _) => product_overflows(builder, signed, a, b, result),
        (Add, false) => builder.icmp(Ult, result, a),
        (_, false) => builder.icmp(Ult, a, b),
        (_, true) => {
            let fell = builder.icmp(Slt, result, a);
            let should_fall = builder.icmp_imm(if op == Add { Slt } else { Sgt }, b, 0);
            builder.xor(fell, should_fall)
        }
    };
    [result, overflowed]
}

/// Compares the 128-bit product with the extended result.
fn product_overflows(builder: &mut Builder<'_>, signed: bool, a: Value, b: Value, result: Value) -> Value {
    let [a, b, result] = [a, b, result].map(|value| builder.resize(value, Type::I64, signed));
    let (low, mut high) = (builder.mul(a, b), mul_high_by_halves(builder, a, b));
    let mut extension = builder.like(high, 0);
    if signed {
        for (negative, other) in [(a, b), (b, a)] {
            let sign = builder.binary_imm(AShr, negative, 63);
            let excess = builder.and(sign, other);
            high = builder.sub(high, excess);
        }
        extension = builder.binary_imm(AShr, result, 63);
    }
    let (low_differs, high_differs) = (builder.icmp(Ne, low, result), builder.icmp(Ne, high, extension));
    builder.or(low_differs, high_differs)
}

/// Each class is a range of bit patterns: first the two kinds of NaN, of either sign, then from -∞ up to +∞.
fn is_in_classes(value: Term<'_>, classes: u64) -> Term<'_> {
    let (format, bits): (Format, _) = (value.format(), value.bits());
    let (unit, infinity, magnitude) = (format.unit(), format.infinity(), bits & format.magnitude());
    let ranges = [(0, 1), (1, unit - 1), (unit, infinity - unit), (infinity, 1)];
    (0..10).filter(|class| classes >> class & 1 == 1).fold(value.code.constant(Type::I1, 0), |so_far, class: usize| {
        let (subject, (start, count)) = match class {
            0 => (magnitude, (infinity + 1, unit / 2 - 1)),
            1 => (magnitude, (format.nan(), unit / 2)),
            2..6 => (bits, (ranges[5 - class].0 | format.sign(), ranges[5 - class].1)),
            _ => (bits, ranges[class - 6]),
        };
        so_far | (subject - start).lt(count)
    })
}
