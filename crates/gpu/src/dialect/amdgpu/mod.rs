//! AMDGPU's intrinsics, and its device libraries.

mod buffers;
mod waves;

pub(super) use buffers::remove_unused_resources;

use super::call::Call;
use super::integers::{self, distance, extract_field, low_24, masked, packed_dot, unpack};
use super::rounding::Rounding;
use super::terms::{pack, vector};
use super::{floats, opencl};
use crate::formula::Term;
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

/// Names lack their `llvm.amdgcn.`.
pub(super) fn intrinsic<'a>(name: &str, call: &Call<'a>) -> Option<Term<'a>> {
    let (parts, code): (Vec<&str>, _) = (name.split('.').collect(), call.code);
    let grid = |query, letter| {
        call.take::<0>("w=")
            .and(Axis::ALL.into_iter().find(|axis| axis.letter() == letter))
            .map(|axis| code.grid(query, axis))
    };
    match parts[..] {
        ["workitem", "id", axis] => grid(GridQuery::ThreadId, axis),
        ["workgroup", "id", axis] => grid(GridQuery::BlockId, axis),
        ["s", "barrier"] => call.take::<0>("v=").map(|_| code.barrier()),
        ["s", "sleep" | "setprio" | "nop" | "waitcnt" | "wait" | "prefetch", ..] | ["sched" | "iglp", ..] => {
            call.ignore()
        }
        ["is", space @ ("shared" | "private")] => {
            let wanted = if space == "shared" { AddressSpace::SHARED } else { AddressSpace::PRIVATE };
            let known = call.take::<1>("b=p")?[0].traced_space(call.place.is_kernel)?;
            Some(code.constant(Type::I1, u32::from(known == wanted)))
        }
        ["addrspacecast", "nonnull", ..] => {
            let [pointer] = call.take("p=p").filter(|[pointer]| pointer.ty() != call.ty)?;
            Some(pointer.cast(CastOp::AddrSpaceCast, call.ty))
        }
        ["raw", "ptr", "buffer", ref access @ ..] => buffers::access(access, call),
        _ => waves::intrinsic(&parts, call)
            .or_else(|| integer_instruction(&parts, call))
            .or_else(|| float_instruction(&parts, call)),
    }
}

fn integer_instruction<'a>(parts: &[&str], call: &Call<'a>) -> Option<Term<'a>> {
    let distances = |count: u32, skips_zeros: bool, a: Term<'a>, b: Term<'a>| {
        let [left, right] = [a, b].map(|word| unpack(word, count, false, Type::I32));
        let one = |a: Term<'a>, b: Term<'a>| {
            let gap = distance(a, b, false);
            if skips_zeros { gap.unless(b.eq(0), 0) } else { gap }
        };
        left.into_iter().zip(right).fold(call.word(0), |sum, (a, b)| sum + one(a, b))
    };
    match *parts {
        ["mul", ty @ ("u24" | "i24"), ..] => call.each("n=ww", |factors: [_; 2]| {
            let [a, b] = factors.map(|factor| low_24(factor, ty == "i24").extend(call.lane_type(), ty == "i24"));
            a * b
        }),
        ["mulhi", ty @ ("u24" | "i24")] => call.each("w=ww", |[a, b]| {
            integers::multiply_high(low_24(a, ty == "i24"), low_24(b, ty == "i24"), ty == "i24")
        }),
        [name @ ("ubfe" | "sbfe"), "i32"] => call.each("w=www", |[value, start, length]| {
            extract_field(value, masked(start, 31), masked(length, 31), name == "sbfe")
        }),
        ["sffbh", ..] => call.each("w=w", |[value]| {
            let differing = value ^ value.signed_shr(31);
            differing.call(Ctlz, &[]).unless(differing.eq(0), -1)
        }),
        ["alignbit"] => call.same("w=www", FunnelRight),
        ["alignbyte"] => call.each("w=www", |[high, low, by]| high.call(FunnelRight, &[low, by << 3])),
        ["bitop3", ..] => {
            let [a, b, c, table] = call.take("i=iiiw").filter(|_| !call.gives_vector())?;
            Some(integers::look_up(table.as_constant()?, &[a, b, c], a))
        }
        // Beyond the eight bytes, selectors pick the signs of the odd ones, then zero, and then all ones.
        ["perm"] => call.each("w=www", |[high, low, selectors]| {
            let byte = |selector: Term<'a>| {
                let sign = integers::pick_byte(low, high, selector << 1 | 1).signed_shr(7);
                let picked = integers::pick_byte(low, high, selector).unless(selector.ge(8), sign);
                picked.unless(selector.eq(12), 0).unless(selector.gt(12), 0xff)
            };
            pack(&unpack(selectors, 4, false, Type::I32).into_iter().map(byte).collect::<Vec<_>>())
        }),
        ["sad", "u8"] => call.each("w=www", |[a, b, c]| distances(4, false, a, b) + c),
        ["sad", "u16"] => call.each("w=www", |[a, b, c]| distances(2, false, a, b) + c),
        ["sad", "hi", "u8"] => call.each("w=www", |[a, b, c]| (distances(4, false, a, b) << 16) + c),
        ["msad", "u8"] => call.each("w=www", |[a, b, c]| distances(4, true, a, b) + c),
        ["lerp"] => call.each("w=www", |inputs: [_; 3]| {
            let [a, b, c] = inputs.map(|word| unpack(word, 4, false, Type::I32));
            pack(&[0, 1, 2, 3].map(|at| ((a[at] + b[at] + (c[at] & 1)) >> 1).resize(Type::I8)))
        }),
        ["cvt", "pk", ty @ ("i16" | "u16")] => {
            Some(vector(&call.take::<2>("n=ww")?.map(|it| integers::saturate(it, ty == "i16", Type::I16, ty == "i16"))))
        }
        [name @ ("sdot2" | "udot2" | "sdot4" | "udot4" | "sdot8" | "udot8")] => {
            let [a, b, c, clamps] = call.take("w=nnwb")?;
            let words = [a, b, c].map(|it| it.recast(Type::I32));
            Some(packed_dot(words, name[4..].parse().ok()?, [name.starts_with('s'); 2], clamps.as_constant()? == 1))
        }
        [name @ ("sudot4" | "sudot8")] => {
            let [a_is_signed, a, b_is_signed, b, c, clamps] = call.take("w=bwbwwb")?;
            let [signs @ .., clamps] =
                [a_is_signed.as_constant()?, b_is_signed.as_constant()?, clamps.as_constant()?].map(|it| it == 1);
            let sum = packed_dot([a, b, call.word(0)], name[5..].parse().ok()?, signs, false);
            Some(if clamps { sum.call(SAddSat, &[c]) } else { sum + c })
        }
        _ => None,
    }
}

fn float_instruction<'a>(parts: &[&str], call: &Call<'a>) -> Option<Term<'a>> {
    let flush = |value: Term<'a>| if value.ty() == Type::F32 { value.flush() } else { value };
    let estimate = |name| {
        let arguments = call.arguments.iter().map(|&argument| flush(argument)).collect();
        floats::gpu_library(name, &Call { arguments, ..call.approximately() }).map(flush)
    };
    // Zero times anything is zero.
    let legacy = |a: Term<'a>, b: Term<'a>| [a, b].map(|factor| factor.unless(a.eq(0.0) | b.eq(0.0), 0.0));
    match *parts {
        [name @ ("rcp" | "sqrt" | "exp2" | "tanh"), ty] if ty != "legacy" => estimate(name),
        ["rsq", ty] if ty != "legacy" => estimate("rsqrt"),
        ["log", _] => estimate("log2"),
        ["fdiv", "fast"] => estimate("div"),
        ["ldexp", ..] => floats::gpu_library("ldexp", call),
        // The angle is in whole turns.
        [name @ ("sin" | "cos"), _] => call.each("f=f", |[turns]| (turns + turns).math(&format!("{name}pi"), &[])),
        ["fract", _] => call.each("f=f", |[x]| floats::fraction(x)),
        ["frexp", "mant", _] => Some(floats::two_results("frexp", call, &call.take::<1>("f=f")?)?[0]),
        ["frexp", "exp", ..] => {
            call.each("n=f", |[x]| x.math("frexp.exponent", &[]).cast(CastOp::FpToSi, call.lane_type()))
        }
        ["fmed3", _] => call.each("f=fff", |[a, b, c]| {
            let has_nan = a.is_nan() | b.is_nan() | c.is_nan();
            a.min(b).max(a.max(b).min(c)).unless(has_nan, a.min(b).min(c))
        }),
        ["fmul", "legacy"] => call.each("f=ff", |[a, b]| {
            let [a, b] = legacy(a, b);
            a * b
        }),
        ["fma", "legacy"] => call.each("f=fff", |[a, b, c]| {
            let [a, b] = legacy(a, b);
            a.call(Fma, &[b, c])
        }),
        ["fmad", "ftz", _] => call.each("f=fff", |[a, b, c]| ((a.flush() * b.flush()).flush() + c.flush()).flush()),
        ["class", _] => call.each("b=xw", |[x, classes]| match classes.as_constant() {
            Some(classes) => x.is_in_classes(classes as u32 & 0x3ff),
            None => (1..10).fold(x.is_in_classes(1) & classes.has_bit(0), |is_in, bit| {
                is_in | x.is_in_classes(1 << bit) & classes.has_bit(bit)
            }),
        }),
        ["cvt", "pkrtz"] => {
            Some(vector(&call.take::<2>("x=ff")?.map(|x| Rounding::Zero.convert(x.lane(0), Type::F16))))
        }
        ["fdot2"] | ["fdot2", "f32", "bf16"] => {
            let [a, b, c, clamps] =
                call.take("f=xxfb").filter(|it| it[0].ty() == it[1].ty() && !call.gives_vector())?;
            let sum = a
                .lanes()
                .into_iter()
                .zip(b.lanes())
                .fold(c, |sum, (a, b)| a.convert(c.ty()).call(Fma, &[b.convert(c.ty()), sum]));
            Some(sum.unless(clamps, sum.saturate()))
        }
        _ => None,
    }
}

/// Names lack their `__ockl_`.
pub(super) fn kernel_library<'a>(name: &str, call: &Call<'a>) -> Option<Term<'a>> {
    if name.starts_with("get_") {
        return opencl::work_item(name, call);
    }
    let Some((stem, ty)) = name.rsplit_once('_') else {
        return name.contains("dot").then(|| intrinsic(name, call))?;
    };
    let is_signed = ty.starts_with('i');
    match stem.split_once('_').unwrap_or((stem, "")) {
        ("wgred", operation) => opencl::group_function(&format!("work_group_reduce_{operation}"), is_signed, call),
        _ => waves::library(stem, is_signed, call).or_else(|| integers::library(stem, is_signed, call)),
    }
}

/// Names lack their `__ocml_`.
pub(super) fn maths_library<'a>(name: &str, call: &Call<'a>) -> Option<Term<'a>> {
    match name.rsplit_once('_')?.0 {
        "ilogb" => floats::exponent(call, i32::MAX),
        stem if stem.starts_with("cvt") => {
            let rounding = Rounding::named(stem.get(3..6)?)?;
            call.each("x=x", |[x]| rounding.convert(x, call.lane_type()))
        }
        stem => match stem.strip_prefix("native_").or(stem.strip_prefix("half_")) {
            Some(stem) => floats::gpu_library(stem, &call.approximately()),
            None => floats::gpu_library(stem, call),
        },
    }
}
