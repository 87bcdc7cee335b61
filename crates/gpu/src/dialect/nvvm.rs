//! NVVM's intrinsics, and libdevice. Roundings other than to nearest have a meaning only in conversions to integers.

use super::call::Call;
use super::meaning::{Meaning, means, same};
use super::{floats, integers};
use warpglass_ir::BinaryOp::{Add, And, LShr, Shl};
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

/// Names lack their `llvm.nvvm.`.
pub(super) fn intrinsic(name: &str) -> Option<Meaning> {
    let parts: Vec<&str> = name.split('.').collect();
    match parts[..] {
        ["read", "ptx", "sreg", ref register @ ..] => special_register(register),
        ["membar", "cta"] => means("v=", |call| Some(call.fence(Some("block")))),
        ["membar", "gl"] => means("v=", |call| Some(call.fence(Some("device")))),
        ["membar", "sys"] => means("v=", |call| Some(call.fence(None))),
        ["ldg" | "ldu", "global", ..] => means("*=pw", |call| {
            let align = call.constant(1).filter(|&bytes| bytes > 0).map(Align::dividing);
            call.builder.module.types.layout(call.ty)?;
            Some(call.builder.load(call.ty, call.arguments[0], Access { align, ..Access::default() }))
        }),
        ["atomic", "load", operation, ..] => atomic(operation, "device"),
        ["atomic", operation, "gen", _, "cta", ..] => atomic(operation, "block"),
        ["atomic", operation, "gen", _, "sys", ..] => atomic(operation, "device"),
        ["nanosleep"] => means("v=w", |call| Some(call.arguments[0])),
        ["shfl" | "vote" | "match" | "redux" | "activemask", ..] | ["bar", "warp", "sync"] => warp(&parts),
        ["bar" | "barrier" | "barrier0", ..] => barrier(&parts),
        _ => arithmetic(&parts),
    }
}

fn special_register(parts: &[&str]) -> Option<Meaning> {
    let lane_mask = |base: u64, inverts: bool| {
        means("w=", move |call| {
            let (builder, lane) = (&mut *call.builder, LaneId);
            let (base, lane) = (builder.i32(base as u32), builder.intrinsic(lane, Type::I32, &[]));
            let mask = builder.binary(Shl, base, lane);
            Some(if inverts { builder.not(mask) } else { mask })
        })
    };
    let query = match parts {
        ["laneid"] => return same("w=", LaneId),
        ["warpsize"] => return means("w=", |call| Some(call.builder.i32(32))),
        ["lanemask", "eq"] => return lane_mask(1, false),
        ["lanemask", relation @ ("ge" | "lt")] => return lane_mask(u64::MAX, *relation == "lt"),
        ["lanemask", relation @ ("gt" | "le")] => return lane_mask(!1, *relation == "le"),
        ["tid", _] => GridQuery::ThreadId,
        ["ctaid", _] => GridQuery::BlockId,
        ["ntid", _] => GridQuery::BlockDim,
        ["nctaid", _] => GridQuery::GridDim,
        _ => return None,
    };
    same("w=", Grid(query, Axis::ALL.into_iter().find(|axis| axis.letter() == parts[1])?))
}

fn atomic(operation: &str, scope: &'static str) -> Option<Meaning> {
    if operation == "cas" {
        return means("i=pii", move |call| super::opencl::compare_exchange(call, scope));
    }
    let op = match operation {
        "exch" => RmwOp::Xchg,
        "inc" => RmwOp::UIncWrap,
        "dec" => RmwOp::UDecWrap,
        "add" | "and" | "or" | "xor" | "min" | "max" => operation.parse().ok()?,
        _ => return None,
    };
    means("t=pt", move |call| super::opencl::update(call, op, Ordering::Monotonic, scope))
}

fn barrier(parts: &[&str]) -> Option<Meaning> {
    let named = |form, waits: bool, is_aligned: bool| {
        means(form, move |call| {
            let count = call.arguments.get(1).copied();
            if is_aligned && count.is_none() && call.constant(0) == Some(0) {
                return Some(call.builder.intrinsic(Barrier, Type::VOID, &[]));
            }
            let count = count.unwrap_or(call.builder.i32(0));
            Some(call.builder.intrinsic(NamedBarrier { waits }, Type::VOID, &[call.arguments[0], count]))
        })
    };
    match *parts {
        ["barrier0"] => same("v=", Barrier),
        ["barrier0", reduction] => vote_at_barrier("w=w", reduction),
        ["barrier", "cta", "red", reduction @ "popc", .., "all"] => vote_at_barrier("w=wb", reduction),
        ["barrier", "cta", "red", reduction, .., "all"] => vote_at_barrier("b=wb", reduction),
        ["bar", "sync"] | ["barrier", "n"] | ["barrier", "cta", "sync", "aligned", "all"] => named("v=w", true, true),
        ["barrier", "sync"] | ["barrier", "cta", "sync", "all"] => named("v=w", true, false),
        ["barrier"] | ["barrier", "sync", "cnt"] | ["barrier", "cta", "sync", .., "count"] => {
            named("v=ww", true, false)
        }
        ["barrier", "cta", "arrive", .., "count"] => named("v=ww", false, false),
        _ => None,
    }
}

/// The vote is the last argument, which may follow the barrier's number.
fn vote_at_barrier(form: &'static str, reduction: &str) -> Option<Meaning> {
    let (counted, verdict) = match reduction {
        "popc" => (IntPredicate::Ne, None),
        "or" => (IntPredicate::Ne, Some(IntPredicate::Ne)),
        "and" => (IntPredicate::Eq, Some(IntPredicate::Eq)),
        _ => return None,
    };
    means(form, move |call| {
        let vote =
            call.arguments.last().copied().filter(|_| call.arguments.len() == 1 || call.constant(0) == Some(0))?;
        let vote = call.builder.icmp_imm(counted, vote, 0);
        let count = call.builder.intrinsic(BarrierCount, Type::I32, &[vote]);
        let result = verdict.map_or(count, |verdict| call.builder.icmp_imm(verdict, count, 0));
        Some(call.builder.resize(result, call.ty, false))
    })
}

/// A warp operation on the lanes of the first argument.
fn among_members(call: &mut Call<'_, '_>, op: WarpOp, ty: Type, value: Option<Value>) -> Value {
    let members = call.builder.resize(call.arguments[0], Type::I64, false);
    call.builder.intrinsic(Warp(op), ty, &std::iter::once(members).chain(value).collect::<Vec<_>>())
}

/// Whether any of the members brings `wanted`.
fn is_brought(call: &mut Call<'_, '_>, condition: Value, wanted: bool) -> Value {
    let vote = if wanted { condition } else { call.builder.not(condition) };
    let lanes = among_members(call, WarpOp::Ballot, Type::I64, Some(vote));
    call.builder.icmp_imm(IntPredicate::Ne, lanes, 0)
}

fn matching(call: &mut Call<'_, '_>) -> Value {
    let value = call.builder.resize(call.arguments[1], Type::I64, false);
    let lanes = among_members(call, WarpOp::Match, Type::I64, Some(value));
    call.builder.resize(lanes, Type::I32, false)
}

fn warp(parts: &[&str]) -> Option<Meaning> {
    match *parts {
        ["bar", ..] => means("v=w", |call| Some(among_members(call, WarpOp::Sync, Type::VOID, None))),
        ["activemask"] => means("w=", |call| {
            let lanes = call.builder.intrinsic(ActiveLanes, Type::I64, &[]);
            Some(call.builder.resize(lanes, Type::I32, false))
        }),
        ["vote", "ballot", "sync"] => means("w=wb", |call| {
            let lanes = among_members(call, WarpOp::Ballot, Type::I64, Some(call.arguments[1]));
            Some(call.builder.resize(lanes, Type::I32, false))
        }),
        ["vote", "any", "sync"] => means("b=wb", |call| Some(is_brought(call, call.arguments[1], true))),
        ["vote", "all", "sync"] => {
            means("b=wb", |call| Some(is_brought(call, call.arguments[1], false)).map(|it| call.builder.not(it)))
        }
        ["vote", "uni", "sync"] => means("b=wb", |call| {
            let [yes, no] = [true, false].map(|wanted| is_brought(call, call.arguments[1], wanted));
            Some(call.builder.xor(yes, no))
        }),
        ["match", "any", "sync", _] => means("w=wn", |call| Some(matching(call))),
        ["match", "all", "sync", _] => means("*=wn", |call| {
            let (alike, yes, none) = (matching(call), call.builder.module.bool(true), call.builder.i32(0));
            let present = among_members(call, WarpOp::Ballot, Type::I64, Some(yes));
            let present = call.builder.resize(present, Type::I32, false);
            let is_all = call.builder.icmp(IntPredicate::Eq, alike, present);
            Some(call.builder.select(is_all, alike, none)).map(|lanes| with_flag(call, lanes, is_all))
        }),
        ["redux", "sync", operation @ ("add" | "and" | "or" | "xor" | "min" | "max" | "umin" | "umax")] => {
            let op = WarpOp::Reduce(operation.parse().ok()?);
            means("w=ww", move |call| {
                call.arguments.reverse();
                Some(among_members(call, op, Type::I32, Some(call.arguments[1])))
            })
        }
        ["shfl", "sync", mode, ty] => {
            let mode = ["idx", "bfly", "down", "up"].iter().position(|&name| name == mode)? as u64;
            means(if ty.ends_with('p') { "*=wtww" } else { "t=wtww" }, move |call| shuffle(call, mode))
        }
        // libNVVM's own form, whose second argument is the mode.
        ["shfl", "sync", _] => means("*=wwtww", |call| {
            let mode = [0, 3, 2, 1].get(call.constant(1)? as usize)?;
            call.arguments.remove(1);
            shuffle(call, *mode)
        }),
        _ => None,
    }
}

fn with_flag(call: &mut Call<'_, '_>, value: Value, flag: Value) -> Value {
    let ty = call.builder.type_of(value);
    let pair = call.builder.module.types.tuple(&[ty, Type::I1]);
    call.builder.aggregate(pair, &[value, flag])
}

/// The modes are by index, butterfly, down and up. The last argument holds a limit, and the lane bits that a segment fixes.
fn shuffle(call: &mut Call<'_, '_>, mode: u64) -> Option<Value> {
    let ([members, value, operand, bounds], builder) = (call.take(), &mut *call.builder);
    builder.module.types.scalar_bits(builder.type_of(value))?;
    let mut five_bits = |value: Value, shift: u64| match builder.module.as_int(value) {
        Some(bits) => builder.i32((bits >> shift & 31) as u32),
        None => Some(builder.binary_imm(LShr, value, shift)).map_or(value, |it| builder.binary_imm(And, it, 31)),
    };
    let (operand, limit, fixed) = (five_bits(operand, 0), five_bits(bounds, 0), five_bits(bounds, 8));
    let lane = builder.intrinsic(LaneId, Type::I32, &[]);
    let mut in_segment = |position: Value| {
        if builder.module.as_int(fixed) == Some(0) {
            return position;
        }
        let differing = builder.xor(lane, position);
        let differing = builder.and(differing, fixed);
        builder.xor(position, differing)
    };
    let limit = in_segment(limit);
    let source = match mode {
        0 => in_segment(operand),
        _ => builder.binary([BinaryOp::Xor, Add, BinaryOp::Sub][mode as usize - 1], lane, operand),
    };
    let is_inside = builder.icmp(if mode == 3 { IntPredicate::Sge } else { IntPredicate::Sle }, source, limit);
    let (source, members) = (builder.select(is_inside, source, lane), builder.resize(members, Type::I64, false));
    let result = call.shuffle(members, value, source);
    Some(if call.ty == call.builder.type_of(result) { result } else { with_flag(call, result, is_inside) })
}

fn rounding(mode: &str) -> Option<Intrinsic> {
    Some(match mode {
        "rn" => RoundEven,
        "rz" => FTrunc,
        "rm" | "rd" => Floor,
        "rp" | "ru" => Ceil,
        _ => return None,
    })
}

fn from_integer(is_signed: bool) -> Option<Meaning> {
    let op = if is_signed { CastOp::SiToFp } else { CastOp::UiToFp };
    means("f=n", move |call| Some(call.builder.cast(op, call.arguments[0], call.ty)))
}

fn reinterpreted() -> Option<Meaning> {
    means("t=*", |call| {
        let bits = call.builder.module.types.scalar_bits(call.ty);
        (bits == Some(call.builder.bits_of(call.arguments[0])))
            .then(|| call.builder.reinterpret(call.arguments[0], call.ty))
    })
}

fn half_of_double(index: usize) -> Option<Meaning> {
    means("w=x", move |call| {
        let bits = (call.builder.type_of(call.arguments[0]) == Type::F64)
            .then(|| floats::as_integer(call, call.arguments[0]))?;
        Some(crate::halves(call.builder, bits)[index])
    })
}

fn double_of_halves(low: usize) -> Option<Meaning> {
    means("x=ww", move |call| {
        let bits = crate::join_halves(call.builder, call.arguments[low], call.arguments[1 - low]);
        Some(call.builder.reinterpret(bits, Type::F64))
    })
}

fn narrowed() -> Option<Meaning> {
    means("x=x", |call| Some(floats::convert(call, call.arguments[0], call.ty)))
}

fn arithmetic(parts: &[&str]) -> Option<Meaning> {
    const PLAIN: [&str; 12] = ["rn", "approx", "full", "ftz", "f", "d", "f16", "f32", "f64", "v2f16", "f16x2", "bf16"];
    let meaning = match *parts {
        ["mulhi" | "mul24", ty] => integers::library(parts[0], !ty.starts_with('u')),
        ["sad", ty] => integers::library("sad", !ty.starts_with('u')),
        ["prmt"] => integers::library("prmt", false),
        ["popc" | "clz" | "abs" | "min" | "max", ty @ ("i" | "ll" | "ui" | "ull")] => {
            integers::library(parts[0], !ty.starts_with('u'))
        }
        ["brev32" | "brev64"] => integers::library("brev", false),
        ["d2i", "lo"] => half_of_double(0),
        ["d2i", "hi"] => half_of_double(1),
        ["lohi", "i2d"] => double_of_halves(0),
        ["bitcast", _] => reinterpreted(),
        ["d2f", "rn"] => narrowed(),
        ["f2i" | "f2ll" | "d2i" | "d2ll", mode] | ["f2i" | "f2ll", mode, "ftz"] => {
            floats::to_integer(true, Some(rounding(mode)?))
        }
        ["f2ui" | "f2ull" | "d2ui" | "d2ull", mode] | ["f2ui" | "f2ull", mode, "ftz"] => {
            floats::to_integer(false, Some(rounding(mode)?))
        }
        [from @ ("i2f" | "ll2f" | "i2d" | "ll2d" | "ui2f" | "ull2f" | "ui2d" | "ull2d"), "rn"] => {
            from_integer(!from.starts_with('u'))
        }
        [name, ref modifiers @ ..] if modifiers.iter().all(|modifier| PLAIN.contains(modifier)) => {
            let renamed = [("ex2", "exp2"), ("lg2", "log2"), ("round", "rint")].into_iter().find(|pair| pair.0 == name);
            floats::gpu_library(renamed.map_or(name, |pair| pair.1))
        }
        _ => None,
    };
    if parts.contains(&"ftz") { meaning?.wrapped(floats::flush) } else { meaning }
}

/// Names lack their `__nv_`.
pub(super) fn library(name: &str) -> Option<Meaning> {
    let name = name.strip_prefix("fast_").unwrap_or(name);
    let (stem, mode) = name.rsplit_once('_').filter(|parts| rounding(parts.1).is_some()).unwrap_or((name, "rn"));
    match (stem, stem.split_once('2').unwrap_or_default()) {
        ("double2loint", _) => half_of_double(0),
        ("double2hiint", _) => half_of_double(1),
        ("hiloint2double", _) => double_of_halves(1),
        (_, ("float" | "double", to @ ("int" | "ll" | "uint" | "ull"))) => {
            floats::to_integer(!to.starts_with('u'), rounding(mode))
        }
        _ if mode != "rn" => None,
        ("double2float", _) => narrowed(),
        (_, (from @ ("int" | "ll" | "uint" | "ull"), "float" | "double")) => from_integer(!from.starts_with('u')),
        _ if stem.contains("_as_") => reinterpreted(),
        ("fmaf", _) => floats::gpu_library("fma"),
        // `fadd_rn`, `dsqrt_rn` and so on.
        _ if stem != name && stem != "fma" => floats::gpu_library(stem.get(1..)?),
        _ => {
            let plain = ["ull", "ll", "u", ""].into_iter().find_map(|prefix| {
                let rest = stem.strip_prefix(prefix)?;
                integers::library(rest.strip_suffix("ll").unwrap_or(rest), !prefix.starts_with('u'))
            });
            let without_suffix = || floats::gpu_library(stem.strip_suffix(['f', 'd'])?);
            plain.or_else(|| floats::gpu_library(stem)).or_else(without_suffix)
        }
    }
}
