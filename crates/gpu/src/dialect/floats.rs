//! Float functions, by the names that C, OpenCL and the vendors' libraries share.

use super::call::Call;
use super::meaning::{Meaning, means, operator, same};
use warpglass_ir::BinaryOp::{FAdd, FDiv, FMul, FRem, FSub};
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

/// Names lack the suffix of their type.
pub(super) fn c_library(name: &str) -> Option<Meaning> {
    let classes = |classes: u32| {
        means("n=f", move |call| {
            let (ty, classes) = (call.shaped(call.arguments[0], Type::I1), call.builder.i32(classes));
            let holds = call.builder.intrinsic(IsFpClass, ty, &[call.arguments[0], classes]);
            Some(truth(call, holds))
        })
    };
    match name {
        "fabs" => same("f=f", FAbs),
        "copysign" => same("f=ff", CopySign),
        "sqrt" => same("f=f", Sqrt),
        "fma" => same("f=fff", Fma),
        "fmin" => same("f=ff", MinNum),
        "fmax" => same("f=ff", MaxNum),
        "floor" => same("f=f", Floor),
        "ceil" => same("f=f", Ceil),
        "trunc" => same("f=f", FTrunc),
        "rint" | "nearbyint" => same("f=f", RoundEven),
        "ldexp" | "scalbn" => same("f=fn", Ldexp),
        "fmod" => operator("f=ff", FRem),
        "isnan" => classes(0x003),
        "isinf" => classes(0x204),
        "isfinite" | "finite" => classes(0x1f8),
        "isnormal" => classes(0x108),
        "signbit" => means("n=f", |call| {
            let bits = as_integer(call, call.arguments[0]);
            let is_negative = call.builder.icmp_imm(IntPredicate::Slt, bits, 0);
            Some(truth(call, is_negative))
        }),
        "lrint" | "llrint" => to_integer(true, Some(RoundEven)),
        "lround" | "llround" => to_integer(true, MathFunction::from_stem("round").map(Math)),
        "sincos" | "sincospi" => {
            let pair = if name == "sincos" { sine_and_cosine } else { sine_and_cosine_of_half_turns };
            means("v=fpp", move |call| {
                let (values, [_, first, second]) = (pair(call)?, call.take());
                call.builder.store(values[0], first, Access::default());
                call.builder.store(values[1], second, Access::default());
                Some(values[0])
            })
        }
        "frexp" => with_pointer(fraction_and_exponent),
        "modf" => with_pointer(fraction_and_whole),
        _ => {
            let function = MathFunction::from_stem(name)?;
            same(if function.arity() == 1 { "f=f" } else { "f=ff" }, Math(function))
        }
    }
}

/// What the GPU libraries have beside those.
pub(super) fn gpu_library(name: &str) -> Option<Meaning> {
    match name {
        "mad" | "fmuladd" => same("f=fff", FMulAdd),
        "add" => operator("f=ff", FAdd),
        "sub" => operator("f=ff", FSub),
        "mul" => operator("f=ff", FMul),
        "div" | "divide" | "fdivide" => operator("f=ff", FDiv),
        "rcp" | "recip" => means("f=f", |call| {
            let one = call.float(call.arguments[0], 1.0);
            Some(call.builder.binary(FDiv, one, call.arguments[0]))
        }),
        "powr" => c_library("pow"),
        "pown" | "powi" => means("f=fn", |call| {
            // In double precision, so that a large exponent stays odd or even.
            let double = call.shaped(call.arguments[0], Type::F64);
            let (base, exponent) = (convert(call, call.arguments[0], double), call.arguments[1]);
            let exponent = call.builder.cast(CastOp::SiToFp, exponent, double);
            let power = call.math("pow", &[base, exponent])?;
            Some(convert(call, power, call.ty))
        }),
        "saturate" => means("f=f", |call| Some(saturate(call, call.arguments[0]))),
        _ => c_library(name),
    }
}

/// LLVM's intrinsics that are not [`Intrinsic`]s of their own.
pub(super) fn llvm(name: &str) -> Option<Meaning> {
    let as_struct = |pair: Pair| {
        means("*=f", move |call| {
            let members = pair(call)?;
            let ty = members.map(|member| call.builder.type_of(member));
            let ty = call.builder.module.types.tuple(&ty);
            Some(call.builder.aggregate(ty, &members))
        })
    };
    match name {
        "powi" | "lrint" | "llrint" | "lround" | "llround" => gpu_library(name),
        "canonicalize" => means("f=f", |call| Some(call.arguments[0])),
        "frexp" => as_struct(fraction_and_exponent),
        "modf" => as_struct(fraction_and_whole),
        "sincos" => as_struct(sine_and_cosine),
        "sincospi" => as_struct(sine_and_cosine_of_half_turns),
        "debugtrap" => same("v=", Trap),
        _ => None,
    }
}

/// Two results from the first argument.
type Pair = fn(&mut Call<'_, '_>) -> Option<[Value; 2]>;

/// Returns the first, and stores the second.
pub(super) fn with_pointer(pair: Pair) -> Option<Meaning> {
    means("f=fp", move |call| {
        let [returned, stored] = pair(call)?;
        call.builder.store(stored, call.arguments[1], Access::default());
        Some(returned)
    })
}

pub(super) fn sine_and_cosine(call: &mut Call<'_, '_>) -> Option<[Value; 2]> {
    Some([call.math("sin", &call.take::<1>())?, call.math("cos", &call.take::<1>())?])
}

pub(super) fn sine_and_cosine_of_half_turns(call: &mut Call<'_, '_>) -> Option<[Value; 2]> {
    Some([call.math("sinpi", &call.take::<1>())?, call.math("cospi", &call.take::<1>())?])
}

pub(super) fn fraction_and_exponent(call: &mut Call<'_, '_>) -> Option<[Value; 2]> {
    let (exponent, ty) = (call.math("frexp.exponent", &call.take::<1>())?, call.shaped(call.arguments[0], Type::I32));
    Some([call.math("frexp.fraction", &call.take::<1>())?, call.builder.cast(CastOp::FpToSi, exponent, ty)])
}

fn fraction_and_whole(call: &mut Call<'_, '_>) -> Option<[Value; 2]> {
    let [value] = call.take();
    let (whole, zero) = (call.apply(FTrunc, &[value]), call.float(value, 0.0));
    // Infinity has no fraction either.
    let (is_whole, rest) = (call.compare(FloatPredicate::Oeq, value, whole), call.builder.binary(FSub, value, whole));
    let fraction = call.builder.select(is_whole, zero, rest);
    Some([call.apply(CopySign, &[fraction, value]), whole])
}

/// What is not in range saturates, and NaN gives zero.
pub(super) fn to_integer(signed: bool, rounding: Option<Intrinsic>) -> Option<Meaning> {
    means("n=f", move |call| {
        let rounded = rounding.map_or(call.arguments[0], |rounding| call.apply(rounding, &call.take::<1>()));
        let has_same_lanes = call.shaped(rounded, call.builder.module.types.scalar(call.ty)) == call.ty;
        has_same_lanes.then(|| call.builder.intrinsic(SaturatingToInt { signed }, call.ty, &[rounded]))
    })
}

/// Between floats of different sizes.
pub(super) fn convert(call: &mut Call<'_, '_>, value: Value, to: Type) -> Value {
    match call.lane_bits(call.builder.type_of(value)).cmp(&call.lane_bits(to)) {
        std::cmp::Ordering::Equal => value,
        order => call.builder.cast(if order.is_lt() { CastOp::FpExt } else { CastOp::FpTrunc }, value, to),
    }
}

pub(super) fn as_integer(call: &mut Call<'_, '_>, value: Value) -> Value {
    let bits = call.lane_bits(call.builder.type_of(value));
    let lane = call.builder.module.types.int(bits);
    let ty = call.shaped(value, lane);
    if ty == call.builder.type_of(value) { value } else { call.builder.cast(CastOp::Bitcast, value, ty) }
}

/// 1 for true, but all ones in a vector, as OpenCL has it.
fn truth(call: &mut Call<'_, '_>, holds: Value) -> Value {
    let ty = call.shaped(holds, call.builder.module.types.scalar(call.ty));
    call.resize(holds, ty, call.builder.module.types.shape(ty).is_some())
}

pub(super) fn saturate(call: &mut Call<'_, '_>, value: Value) -> Value {
    let (zero, one) = (call.float(value, 0.0), call.float(value, 1.0));
    let positive = call.apply(MaxNum, &[value, zero]);
    call.apply(MinNum, &[positive, one])
}

/// Makes zero of a subnormal `float`, and leaves other types alone.
pub(super) fn flush(call: &mut Call<'_, '_>, value: Value) -> Value {
    if call.builder.type_of(value) != Type::F32 {
        return value;
    }
    let (magnitude, smallest) = (call.apply(FAbs, &[value]), call.float(value, f32::MIN_POSITIVE.into()));
    let (is_tiny, zero) = (call.compare(FloatPredicate::Olt, magnitude, smallest), call.float(value, 0.0));
    let zero = call.apply(CopySign, &[zero, value]);
    call.builder.select(is_tiny, zero, value)
}

/// OpenCL's common and geometric functions.
pub(super) fn shading(name: &str) -> Option<Meaning> {
    let scaled = |factor: f64| {
        means("f=f", move |call| {
            let factor = call.float(call.arguments[0], factor);
            Some(call.builder.binary(FMul, call.arguments[0], factor))
        })
    };
    match name {
        "min" => same("f=ff", MinNum),
        "max" => same("f=ff", MaxNum),
        "degrees" => scaled(1f64.to_degrees()),
        "radians" => scaled(1f64.to_radians()),
        "clamp" => means("f=fff", |call| {
            let raised = call.apply(MaxNum, &call.take::<2>());
            Some(call.apply(MinNum, &[raised, call.arguments[2]]))
        }),
        "mix" => means("f=fff", |call| {
            let [from, to, share] = call.take();
            let distance = call.builder.binary(FSub, to, from);
            Some(call.apply(FMulAdd, &[distance, share, from]))
        }),
        "step" => means("f=ff", |call| {
            let is_past = call.compare(FloatPredicate::Uge, call.arguments[1], call.arguments[0]);
            Some(call.builder.cast(CastOp::UiToFp, is_past, call.ty))
        }),
        "smoothstep" => means("f=fff", |call| {
            let [start, end, value] = call.take();
            let [done, whole] = [value, end].map(|point| call.builder.binary(FSub, point, start));
            let share = call.builder.binary(FDiv, done, whole);
            let (share, minus_two, three) = (saturate(call, share), call.float(share, -2.0), call.float(share, 3.0));
            let (square, rest) =
                (call.builder.binary(FMul, share, share), call.apply(FMulAdd, &[share, minus_two, three]));
            Some(call.builder.binary(FMul, square, rest))
        }),
        "sign" => means("f=f", |call| {
            let [value] = call.take();
            let (zero, one) = (call.float(value, 0.0), call.float(value, 1.0));
            let (is_nonzero, is_nan) =
                (call.compare(FloatPredicate::One, value, zero), call.compare(FloatPredicate::Uno, value, zero));
            let (unit, nothing) = (call.apply(CopySign, &[one, value]), call.builder.select(is_nan, zero, value));
            Some(call.builder.select(is_nonzero, unit, nothing))
        }),
        "dot" => means("e=ff", |call| dot(call, call.take())),
        "length" => means("e=f", |call| length(call, call.arguments[0])),
        "distance" => means("e=ff", |call| {
            let difference = call.builder.binary(FSub, call.arguments[0], call.arguments[1]);
            length(call, difference)
        }),
        "normalize" => means("f=f", |call| {
            let (length, lanes) = (length(call, call.arguments[0])?, call.lanes(call.arguments[0]));
            let (zero, one) = (call.float(length, 0.0), call.float(length, 1.0));
            let is_zero = call.compare(FloatPredicate::Oeq, length, zero);
            let divisor = call.builder.select(is_zero, one, length);
            let lanes: Vec<_> = lanes.into_iter().map(|lane| call.builder.binary(FDiv, lane, divisor)).collect();
            Some(call.gather(call.ty, &lanes))
        }),
        "cross" => means("f=ff", |call| {
            let [a, b] = call.take().map(|vector| call.lanes(vector));
            let mut lanes = matches!(a.len(), 3 | 4).then(|| vec![call.float(a[0], 0.0); a.len()])?;
            for (lane, (next, last)) in [(1, 2), (2, 0), (0, 1)].into_iter().enumerate() {
                let [plus, minus] = [(next, last), (last, next)].map(|(i, j)| call.builder.binary(FMul, a[i], b[j]));
                lanes[lane] = call.builder.binary(FSub, plus, minus);
            }
            Some(call.gather(call.ty, &lanes))
        }),
        _ => None,
    }
}

fn dot(call: &mut Call<'_, '_>, [left, right]: [Value; 2]) -> Option<Value> {
    let products = call.builder.binary(FMul, left, right);
    call.lanes(products).into_iter().reduce(|sum, lane| call.builder.binary(FAdd, sum, lane))
}

fn length(call: &mut Call<'_, '_>, vector: Value) -> Option<Value> {
    let lanes = call.lanes(vector);
    let first = call.apply(FAbs, &lanes[..1]);
    lanes[1..].iter().try_fold(first, |length, &lane| call.math("hypot", &[length, lane]))
}
