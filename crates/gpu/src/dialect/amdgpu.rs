//! AMDGPU's intrinsics, and its device libraries. A wave's operations are among the lanes that are active.

use super::call::Call;
use super::meaning::{Meaning, means, same};
use super::{floats, integers, opencl};
use warpglass_ir::BinaryOp::{AShr, And, FMul, FSub, LShr, Shl};
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

fn active(call: &mut Call<'_, '_>) -> Value {
    call.builder.intrinsic(ActiveLanes, Type::I64, &[])
}

fn ballot(call: &mut Call<'_, '_>, vote: Value) -> Value {
    let members = active(call);
    call.builder.intrinsic(Warp(WarpOp::Ballot), Type::I64, &[members, vote])
}

fn read_lane(call: &mut Call<'_, '_>, members: Value, value: Value, lane: Value) -> Option<Value> {
    call.builder.module.types.scalar_bits(call.ty).filter(|_| call.builder.type_of(value) == call.ty)?;
    Some(call.shuffle(members, value, lane))
}

/// Names lack their `llvm.amdgcn.`.
pub(super) fn intrinsic(name: &str) -> Option<Meaning> {
    let parts: Vec<&str> = name.split('.').collect();
    let grid = |query, letter| same("w=", Grid(query, Axis::ALL.into_iter().find(|axis| axis.letter() == letter)?));
    match parts[..] {
        ["workitem", "id", axis] => grid(GridQuery::ThreadId, axis),
        ["workgroup", "id", axis] => grid(GridQuery::BlockId, axis),
        ["wavefrontsize"] => means("w=", |call| Some(call.builder.i32(call.warp_width))),
        ["s", "barrier"] => same("v=", Barrier),
        ["wave", "barrier"] => means("v=", |call| {
            Some(active(call)).map(|it| call.builder.intrinsic(Warp(WarpOp::Sync), Type::VOID, &[it]))
        }),
        ["s", "sleep" | "setprio" | "nop" | "waitcnt"] | ["sched", "barrier"] => {
            means("v=n", |call| Some(call.arguments[0]))
        }
        ["ballot", _] => {
            means("n=b", |call| Some(ballot(call, call.arguments[0])).map(|it| call.resize(it, call.ty, false)))
        }
        ["mbcnt", half @ ("lo" | "hi")] => {
            let shift = if half == "hi" { 32 } else { 0 };
            means("w=ww", move |call| Some(count_lower_lanes(call, shift)))
        }
        ["readlane", ..] => means("*=*w", |call| {
            let lane = call.builder.binary_imm(And, call.arguments[1], (call.warp_width - 1).into());
            Some(active(call)).and_then(|members| read_lane(call, members, call.arguments[0], lane))
        }),
        ["readfirstlane", ..] => means("*=*", |call| {
            let arguments = [active(call), call.builder.module.bool(false)];
            let first = call.apply(Cttz, &arguments);
            let first = call.builder.resize(first, Type::I32, false);
            read_lane(call, arguments[0], call.arguments[0], first)
        }),
        ["ds", "bpermute"] => means("w=ww", |call| {
            let (members, word) = (active(call), call.builder.binary_imm(LShr, call.arguments[0], 2));
            let lane = call.builder.binary_imm(And, word, (call.warp_width - 1).into());
            let (value, zero) = (call.shuffle(members, call.arguments[1], lane), call.builder.i32(0));
            // A lane that is not active supplies zero.
            let position = call.builder.resize(lane, Type::I64, false);
            let bit = call.builder.binary(LShr, members, position);
            let is_active = call.builder.resize(bit, Type::I1, false);
            Some(call.builder.select(is_active, value, zero))
        }),
        ["mul", ty @ ("u24" | "i24"), ..] => integers::library("mul24", ty == "i24"),
        [name @ ("ubfe" | "sbfe"), "i32"] => {
            let shift_right = if name == "sbfe" { AShr } else { LShr };
            means("w=www", move |call| Some(bit_field(call, shift_right)))
        }
        _ => float_instruction(&parts),
    }
}

fn float_instruction(parts: &[&str]) -> Option<Meaning> {
    let flushing = |name| floats::gpu_library(name)?.wrapped(floats::flush);
    match *parts {
        [name @ ("rcp" | "sqrt" | "exp2"), _] => flushing(name),
        ["rsq", _] => flushing("rsqrt"),
        ["log", _] => flushing("log2"),
        ["fdiv", "fast"] => flushing("div"),
        ["ldexp", _] => floats::gpu_library("ldexp"),
        // The angle is in whole turns.
        [name @ ("sin" | "cos"), _] => {
            let stem = if name == "sin" { "sinpi" } else { "cospi" };
            means("f=f", move |call| {
                let two = call.float(call.arguments[0], 2.0);
                let angle = call.builder.binary(FMul, call.arguments[0], two);
                call.math(stem, &[angle])
            })
        }
        ["fract", _] => means("f=f", |call| {
            let (floor, one) = (call.apply(Floor, &call.take::<1>()), call.float(call.arguments[0], 1.0));
            let (fraction, bits) =
                (call.builder.binary(FSub, call.arguments[0], floor), call.builder.module.as_bits(one)?);
            let largest = call.builder.like(one, bits - 1);
            call.math("minimum", &[fraction, largest])
        }),
        ["frexp", "mant", _] => means("f=f", |call| Some(floats::fraction_and_exponent(call)?[0])),
        ["frexp", "exp", ..] => means("w=f", |call| Some(floats::fraction_and_exponent(call)?[1])),
        ["fmed3", _] => means("f=fff", |call| {
            let (low, high) = (call.apply(MinNum, &call.take::<2>()), call.apply(MaxNum, &call.take::<2>()));
            let capped = call.apply(MinNum, &[high, call.arguments[2]]);
            Some(call.apply(MaxNum, &[low, capped]))
        }),
        ["class", _] => means("b=xw", |call| {
            let classes = Some(call.constant(1)? as u32 & 0x3ff).map(|classes| call.builder.i32(classes))?;
            Some(call.builder.intrinsic(IsFpClass, Type::I1, &[call.arguments[0], classes]))
        }),
        _ => None,
    }
}

/// The second argument, plus the bits of the first that stand for lanes below this one. Its bit 0 is lane `first`.
fn count_lower_lanes(call: &mut Call<'_, '_>, first: u64) -> Value {
    let ([bits, sum], builder) = (call.take(), &mut *call.builder);
    let (lane, all) = (builder.intrinsic(LaneId, Type::I32, &[]), builder.module.number(Type::I64, u64::MAX));
    let lane = builder.resize(lane, Type::I64, false);
    let from_here = builder.binary(Shl, all, lane);
    let lower = builder.not(from_here);
    let lower = if first == 0 { lower } else { builder.binary_imm(LShr, lower, first) };
    let lower = builder.resize(lower, Type::I32, false);
    let counted = builder.and(lower, bits);
    let count = builder.intrinsic(CtPop, Type::I32, &[counted]);
    builder.add(count, sum)
}

/// In 64 bits, where a field that runs past the word finds its sign, and an empty one needs no shift by the width.
fn bit_field(call: &mut Call<'_, '_>, shift_right: BinaryOp) -> Value {
    let ([value, offset, width], builder) = (call.take(), &mut *call.builder);
    let [offset, width] = [offset, width].map(|amount| builder.binary_imm(And, amount, 31));
    let (field, word) = (builder.binary(shift_right, value, offset), builder.i32(32));
    let spare = builder.sub(word, width);
    let [field, spare, word] = [field, spare, word].map(|it| builder.resize(it, Type::I64, false));
    let raised = builder.binary(Shl, field, spare);
    let raised = builder.binary(Shl, raised, word);
    let lowered = builder.binary(shift_right, raised, word);
    let lowered = builder.binary(shift_right, lowered, spare);
    builder.resize(lowered, Type::I32, false)
}

/// Names lack their `__ockl_`.
pub(super) fn kernel_library(name: &str) -> Option<Meaning> {
    let vote = |wanted: IntPredicate| {
        means("w=w", move |call| {
            let vote = call.builder.icmp_imm(wanted, call.arguments[0], 0);
            let lanes = ballot(call, vote);
            let holds = call.builder.icmp_imm(wanted, lanes, 0);
            Some(call.builder.resize(holds, Type::I32, false))
        })
    };
    match (name, name.rsplit_once('_')?) {
        ("lane_u32", _) => same("w=", LaneId),
        ("wfany_i32", _) => vote(IntPredicate::Ne),
        ("wfall_i32", _) => vote(IntPredicate::Eq),
        (_, (stem, ty)) => opencl::work_item(name).or_else(|| integers::library(stem, ty.starts_with('i'))),
    }
}

/// Names lack their `__ocml_`.
pub(super) fn maths_library(name: &str) -> Option<Meaning> {
    let stem = name.rsplit_once('_')?.0;
    match stem.strip_prefix("native_").or(stem.strip_suffix("_rte")).unwrap_or(stem) {
        "sincos" => floats::with_pointer(floats::sine_and_cosine),
        "sincospi" => floats::with_pointer(floats::sine_and_cosine_of_half_turns),
        "ncdf" => floats::gpu_library("normcdf"),
        stem => floats::gpu_library(stem),
    }
}
