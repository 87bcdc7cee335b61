//! OpenCL's built-ins, which come with mangled names. IR types have no sign, so that is read from the name.

use super::call::Call;
use super::meaning::{Meaning, means};
use super::{floats, integers};
use crate::mangling::component;
use warpglass_ir::GridQuery::{BlockDim, BlockId, GridDim, ThreadId};
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

/// Whether the first parameter's numbers are signed, behind any pointer, qualifiers and vector.
fn is_signed(mut parameters: &str) -> bool {
    loop {
        parameters = match parameters.split_at_checked(1) {
            Some(("P" | "V" | "K" | "r", rest)) => rest,
            Some(("U", rest)) => component(rest).map_or("", |parts| parts.1),
            Some(("D", rest)) if rest.starts_with('v') => rest.split_once('_').map_or("", |parts| parts.1),
            _ => return !parameters.starts_with(['h', 't', 'j', 'm', 'y']),
        };
    }
}

/// `mangled` lacks its `_Z`.
pub(super) fn built_in(mangled: &str, takes_floats: bool) -> Option<Meaning> {
    let (name, parameters) = component(mangled)?;
    let is_signed = is_signed(parameters);
    match name.split_once('_').unwrap_or((name, "")) {
        ("get", _) => work_item(name),
        ("barrier", "") | ("work", "group_barrier") => {
            let form = if parameters == "j" { "v=w" } else { "v=ww" };
            means(form, |call| Some(call.builder.intrinsic(Barrier, Type::VOID, &[])))
        }
        ("mem", "fence") | ("read" | "write", "mem_fence") => means("v=w", |call| Some(call.fence(Some("device")))),
        ("atomic", "work_item_fence") => means("v=www", |call| Some(call.fence(Some("device")))),
        ("atomic" | "atom", operation) => atomic(operation, is_signed, parameters.ends_with("memory_scope")),
        ("convert", to) => conversion(to, takes_floats, is_signed),
        ("native" | "half" | "fast", stem) => floats::shading(stem).or_else(|| floats::gpu_library(stem)),
        ("sincos", "") => floats::with_pointer(floats::sine_and_cosine),
        ("select", "") => means("t=ttn", |call| {
            let is_vector = call.builder.module.types.shape(call.ty).is_some();
            let [if_false, if_true, mask] = call.take();
            let chosen = call.builder.icmp_imm(if is_vector { IntPredicate::Slt } else { IntPredicate::Ne }, mask, 0);
            Some(call.builder.select(chosen, if_true, if_false))
        }),
        ("any" | "all", "") => {
            let op = if name == "any" { BinaryOp::Or } else { BinaryOp::And };
            means("w=i", move |call| {
                let merged = call.lanes(call.arguments[0]).into_iter().reduce(|a, b| call.builder.binary(op, a, b))?;
                let holds = call.builder.icmp_imm(IntPredicate::Slt, merged, 0);
                Some(call.builder.resize(holds, Type::I32, false))
            })
        }
        _ if name.starts_with("vload") || name.starts_with("vstore") => vector_access(name),
        _ if takes_floats => floats::shading(name).or_else(|| floats::gpu_library(name)),
        _ => integers::library(name, is_signed),
    }
}

pub(super) fn work_item(name: &str) -> Option<Meaning> {
    fn ask(builder: &mut Builder<'_>, query: GridQuery, axis: Axis) -> Value {
        builder.intrinsic(Grid(query, axis), Type::I32, &[])
    }
    fn threads_in(builder: &mut Builder<'_>, blocks: GridQuery, axis: Axis) -> Value {
        let (blocks, size) = (ask(builder, blocks, axis), ask(builder, BlockDim, axis));
        builder.mul(blocks, size)
    }
    let (beyond, query): (u32, fn(&mut Builder<'_>, Axis) -> Value) = match name {
        "get_local_id" => (0, |builder, axis| ask(builder, ThreadId, axis)),
        "get_group_id" => (0, |builder, axis| ask(builder, BlockId, axis)),
        "get_local_size" | "get_enqueued_local_size" => (1, |builder, axis| ask(builder, BlockDim, axis)),
        "get_num_groups" => (1, |builder, axis| ask(builder, GridDim, axis)),
        "get_global_size" => (1, |builder, axis| threads_in(builder, GridDim, axis)),
        "get_global_offset" => (0, |builder, _| builder.i32(0)),
        "get_global_id" => (0, |builder, axis| {
            let (before, own) = (threads_in(builder, BlockId, axis), ask(builder, ThreadId, axis));
            builder.add(before, own)
        }),
        _ => return None,
    };
    means("n=w", move |call| Some(call.on_axis(beyond, query)))
}

/// An atomic update of the first argument by the second. An integer sum of floats means the float one.
pub(super) fn update(call: &mut Call<'_, '_>, op: RmwOp, ordering: Ordering, scope: &str) -> Option<Value> {
    let bits = call.builder.module.types.scalar_bits(call.ty);
    bits.filter(|bits| bits.is_power_of_two())?;
    let op = match (op, call.builder.module.types.float_kind(call.ty)) {
        (RmwOp::Xchg, _) | (_, None) => op,
        (RmwOp::Add, _) => RmwOp::FAdd,
        _ => return None,
    };
    let access = call.atomic(ordering, scope);
    Some(call.builder.value(Op::AtomicRmw(op, access), call.ty, &call.take::<2>()))
}

/// Gives the old value.
pub(super) fn compare_exchange(call: &mut Call<'_, '_>, scope: &str) -> Option<Value> {
    call.builder.module.types.int_bits(call.ty).filter(|bits| bits.is_power_of_two())?;
    let (access, pair) =
        (call.atomic(Ordering::Monotonic, scope), call.builder.module.types.tuple(&[call.ty, Type::I1]));
    let pair =
        call.builder.value(Op::CmpXchg { access, failure: Ordering::Monotonic, weak: false }, pair, &call.take::<3>());
    Some(call.builder.extract_value(pair, 0))
}

/// OpenCL 1's atomics are relaxed, and OpenCL 2's are as their argument says, or sequentially consistent.
fn atomic(operation: &str, is_signed: bool, has_scope: bool) -> Option<Meaning> {
    let (operation, is_explicit) = operation.strip_suffix("_explicit").map_or((operation, false), |rest| (rest, true));
    let is_new = is_explicit || operation.starts_with("fetch_") || matches!(operation, "exchange" | "load" | "store");
    let form = |forms: [&'static str; 3]| forms[usize::from(is_explicit) + usize::from(has_scope)];
    let ordering = move |call: &Call<'_, '_>, position: usize| match is_explicit.then(|| call.constant(position)) {
        Some(Some(0)) => Ordering::Monotonic,
        Some(Some(2)) => Ordering::Acquire,
        Some(Some(3)) => Ordering::Release,
        _ if is_new => Ordering::SeqCst,
        _ => Ordering::Monotonic,
    };
    let plain = move |call: &mut Call<'_, '_>, ty: Type, ordering: Ordering| {
        let bits = call.builder.module.types.scalar_bits(ty).filter(|bits| bits.is_power_of_two())?;
        Some(Access { align: Some(Align::dividing(u64::from(bits / 8))), ..call.atomic(ordering, "device") })
    };
    let op = match operation.trim_start_matches("fetch_") {
        "cmpxchg" => return means("i=pii", |call| compare_exchange(call, "device")),
        "load" => {
            return means(form(["t=p", "t=pw", "t=pww"]), move |call| {
                let access = plain(call, call.ty, Some(ordering(call, 1)).filter(|&it| it != Ordering::Release)?)?;
                Some(call.builder.load(call.ty, call.arguments[0], access))
            });
        }
        "store" => {
            return means(form(["v=pt", "v=ptw", "v=ptww"]), move |call| {
                let ([pointer, value], ordering) =
                    (call.take(), Some(ordering(call, 2)).filter(|&it| it != Ordering::Acquire)?);
                let access = plain(call, call.builder.type_of(value), ordering)?;
                call.builder.store(value, pointer, access);
                Some(value)
            });
        }
        step @ ("inc" | "dec") => {
            let op = if step == "inc" { RmwOp::Add } else { RmwOp::Sub };
            return means("i=p", move |call| {
                call.arguments.push(call.builder.module.number(call.ty, 1));
                update(call, op, Ordering::Monotonic, "device")
            });
        }
        "xchg" | "exchange" => RmwOp::Xchg,
        "min" if !is_signed => RmwOp::UMin,
        "max" if !is_signed => RmwOp::UMax,
        name @ ("add" | "sub" | "and" | "or" | "xor" | "min" | "max") => name.parse().ok()?,
        _ => return None,
    };
    means(form(["t=pt", "t=ptw", "t=ptww"]), move |call| update(call, op, ordering(call, 2), "device"))
}

/// `to` is such as `uchar4_sat_rte`.
fn conversion(to: &str, takes_floats: bool, is_signed: bool) -> Option<Meaning> {
    let gives_floats = ["float", "double", "half"].iter().any(|name| to.starts_with(name));
    let (gives_signed, saturates) = (!to.starts_with('u'), to.contains("_sat"));
    let mode = [("_rte", RoundEven), ("_rtz", FTrunc), ("_rtn", Floor), ("_rtp", Ceil)];
    let rounding = mode.into_iter().find(|entry| to.ends_with(entry.0)).map(|entry| entry.1);
    match (takes_floats, gives_floats) {
        (true, false) => floats::to_integer(gives_signed, rounding),
        (_, true) if rounding.is_some_and(|rounding| rounding != RoundEven) => None,
        (true, true) => means("f=x", |call| Some(floats::convert(call, call.arguments[0], call.ty))),
        (false, true) => means("f=n", move |call| {
            Some(call.builder.cast(if is_signed { CastOp::SiToFp } else { CastOp::UiToFp }, call.arguments[0], call.ty))
        }),
        (false, false) => means("i=n", move |call| {
            let [mut value] = call.take();
            let largest = |bits: u32, is_signed: bool| u64::MAX >> (64 - bits + u32::from(is_signed));
            let (from, to) = (call.lane_bits(call.builder.type_of(value)), call.lane_bits(call.ty));
            if saturates && is_signed && (!gives_signed || to < from) {
                let floor = call.builder.like(value, if gives_signed { !largest(to, true) } else { 0 });
                value = call.apply(SMax, &[value, floor]);
            }
            if saturates && largest(to, gives_signed) < largest(from, is_signed) {
                let ceiling = call.builder.like(value, largest(to, gives_signed));
                value = call.apply(if is_signed { SMin } else { UMin }, &[value, ceiling]);
            }
            Some(call.resize(value, call.ty, is_signed))
        }),
    }
}

/// `vloadN`, `vstoreN` and their `_half` forms, which need only the alignment of one element.
fn vector_access(name: &str) -> Option<Meaning> {
    let rest = name.strip_prefix("vload").or(name.strip_prefix("vstore"))?;
    let (count, is_half) = rest.strip_prefix("_half").map_or((rest, false), |count| (count, true));
    count.trim_end_matches("_rte").bytes().all(|digit| digit.is_ascii_digit()).then_some(())?;
    // The address, the type in memory and its alignment, for a value's type.
    let locate = move |call: &mut Call<'_, '_>, ty: Type, [index, base]: [Value; 2]| {
        let types = &mut call.builder.module.types;
        let stored = if is_half { types.in_shape_of(ty, Type::F16) } else { ty };
        let (lane_bytes, bytes) = (types.size_of(types.scalar(stored)), types.store_size_of(stored));
        let offset = call.builder.binary_imm(BinaryOp::Mul, index, bytes);
        (call.builder.offset(base, offset), stored, Access::aligned(Align::dividing(lane_bytes)))
    };
    match name.starts_with("vload") {
        true => means(if is_half { "f=qp" } else { "t=qp" }, move |call| {
            let (pointer, stored, access) = locate(call, call.ty, call.take());
            Some(call.builder.load(stored, pointer, access)).map(|value| floats::convert(call, value, call.ty))
        }),
        false => means(if is_half { "v=fqp" } else { "v=tqp" }, move |call| {
            let [value, index, base] = call.take();
            let (pointer, stored, access) = locate(call, call.builder.type_of(value), [index, base]);
            let value = floats::convert(call, value, stored);
            call.builder.store(value, pointer, access);
            Some(value)
        }),
    }
}
