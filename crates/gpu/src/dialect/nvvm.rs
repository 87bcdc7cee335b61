//! NVVM's intrinsics, most of which are another spelling of a PTX instruction, and libdevice.

use super::call::Call;
use super::rounding::Rounding;
use super::warps::{Lanes, update_named};
use super::{floats, integers, ptx};
use crate::formula::Term;
use warpglass_ir::*;

/// PTX's name for a type, by NVVM's and by libdevice's.
const TYPES: [[&str; 3]; 9] = [
    ["f32", "f", "float"],
    ["f64", "d", "double"],
    ["f16", "h", "half"],
    ["s32", "i", "int"],
    ["u32", "ui", "uint"],
    ["s64", "ll", "ll"],
    ["u64", "ull", "ull"],
    ["s16", "s", "short"],
    ["u16", "us", "ushort"],
];

/// Other parts of a name that PTX spells otherwise.
const RESPELLED: [[&str; 2]; 11] = [
    ["f32", "ff"],
    ["f16x2", "v2f16"],
    ["bf16x2", "v2bf16"],
    ["NaN", "nan"],
    ["min", "fmin"],
    ["max", "fmax"],
    ["abs", "fabs"],
    ["mul.hi", "mulhi"],
    ["mul24.lo", "mul24"],
    ["rm", "rd"],
    ["rp", "ru"],
];

fn in_ptx(part: &str) -> &str {
    let by_type = TYPES.iter().find(|names| names[1..].contains(&part)).map(|names| names[0]);
    by_type.or_else(|| RESPELLED.iter().find(|names| names[1] == part).map(|names| names[0])).unwrap_or(part)
}

/// Names lack their `llvm.nvvm.`.
pub(super) fn intrinsic<'a>(name: &str, call: &Call<'a>) -> Option<Term<'a>> {
    let parts: Vec<&str> = name.split('.').collect();
    let instruction = |text: &str| -> Option<Term<'a>> { ptx::instruction(text, call) };
    let flag = |position: usize| Some(call.arguments.get(position)?.as_constant()? != 0);
    match parts[..] {
        ["read", "ptx", "sreg", "warpsize"] => call.take::<0>("w=").map(|_| call.word(32)),
        ["read", "ptx", "sreg", _, ..] => {
            ptx::special_register(call.code, &format!("%{}", &name[14..])).filter(|_| call.arguments.is_empty())
        }
        ["reflect"] => reflect(call),
        ["ldg" | "ldu", "global", ..] => {
            let [pointer, align] = call.take("*=pw")?;
            let align = align.as_constant().filter(|&bytes| bytes > 0).map(Align::dividing);
            call.code.with(|builder| builder.module.types.layout(call.ty).map(drop))?;
            Some(pointer.read(call.ty, Access { align, ..Access::default() }))
        }
        ["atomic", "load", operation, ..] => atomic(operation, "device", call),
        ["atomic", operation, "gen", _, scope, ..] => {
            atomic(operation, if scope == "cta" { "block" } else { "device" }, call)
        }
        ["cp", "async", "ca" | "cg", "shared", "global", bytes, ref sized @ ..] => {
            instruction(&format!("cp.async.ca.shared.global [$0], [$1], {bytes}{}", ", $2".repeat(sized.len())))
        }
        ["cp", "async", "commit" | "wait", _] | ["prefetch" | "prefetchu" | "applypriority", ..] => call.ignore(),
        ["move", _] => call.take::<1>("*=*").map(|[value]| value),
        ["exit"] | ["membar" | "nanosleep" | "isspacep", ..] | ["bar", "warp", "sync"] => instruction(name),
        ["bar" | "barrier" | "barrier0", ..] => barrier(&parts, call),
        ["activemask"] => instruction("activemask.b32"),
        ["elect", "sync"] => instruction("elect.sync $0|$1, $2"),
        ["vote", mode, "sync"] => instruction(&format!("vote.sync.{mode}.b32 $0, $2, $1")),
        ["vote", _] => instruction(&format!("{name}.b32")),
        ["match", mode, "sync", ty] => {
            let operands = if mode == "all" { "$0|$1, $3, $2" } else { "$0, $2, $1" };
            instruction(&format!("match.{mode}.sync.b{} {operands}", ty.get(1..3)?))
        }
        ["redux", "sync", operation] => instruction(&match operation.strip_prefix('u') {
            Some(operation) => format!("redux.sync.{operation}.u32"),
            None => format!("{name}.s32"),
        }),
        ["shfl", ..] => shuffle(&parts, call),
        ["prmt", ref mode @ ..] => instruction(&match mode {
            ["rc8" | "rc16" | "ecl" | "ecr"] => format!("{name}.b32 $0, $1, 0, $2"),
            _ => format!("{name}.b32"),
        }),
        ["fns"] | ["bmsk", _] => instruction(&format!("{name}.b32")),
        [kind @ ("sext" | "zext"), rule] => {
            instruction(&format!("szext.{rule}.{}32", if kind == "sext" { 's' } else { 'u' }))
        }
        [shift @ ("fshl" | "fshr"), "clamp", ..] => {
            instruction(&format!("shf.{}.clamp.b32 $0, $2, $1, $3", &shift[3..]))
        }
        ["flo", sign, ty] => {
            instruction(&format!("bfind{}.{sign}{} $0, $1", if flag(1)? { ".shiftamt" } else { "" }, ty.get(1..)?))
        }
        ["idp4a", a, b] => instruction(&format!("dp4a.{a}32.{b}32")),
        ["idp2a", a, b] => {
            instruction(&format!("dp2a.{}.{a}32.{b}32 $0, $1, $2, $4", if flag(2)? { "hi" } else { "lo" }))
        }
        ["div", "full", ..] => instruction(&format!("{name}.f32")),
        ["brev32" | "brev64"] => integers::library("brev", false, call),
        ["d2i", "lo"] => instruction("mov.b64 {$0, _}, $1"),
        ["d2i", "hi"] => instruction("mov.b64 {_, $0}, $1"),
        ["lohi", "i2d"] => instruction("mov.b64 $0, {$1, $2}"),
        ["bitcast", _] => reinterpreted(call),
        ["saturate", .., ty] => {
            instruction(&format!("cvt.sat{}.{1}.{1}", if name.contains("ftz") { ".ftz" } else { "" }, in_ptx(ty)))
        }
        [stem @ ("round" | "trunc" | "floor" | "ceil"), ref modifiers @ .., ty] => {
            let mode =
                ["rni", "rzi", "rmi", "rpi"][["round", "trunc", "floor", "ceil"].iter().position(|&it| it == stem)?];
            instruction(&[&["cvt", mode], modifiers, &[in_ptx(ty); 2]].concat().join("."))
        }
        [stem, ref modifiers @ ..] if stem.contains('2') && !matches!(stem, "ex2" | "lg2" | "mul24") => {
            conversion(stem, modifiers, call)
        }
        _ => instruction(&parts.into_iter().map(in_ptx).collect::<Vec<_>>().join(".")),
    }
}

/// `stem` is such as `f2ui` or `float2uint`. Float to integer is PTX's `rni` and its kin.
fn conversion<'a>(stem: &str, modifiers: &[&str], call: &Call<'a>) -> Option<Term<'a>> {
    let (from, to) = stem.split_once('2').map(|(from, to)| (in_ptx(from), in_ptx(to)))?;
    let whole = if to.starts_with(['s', 'u']) { "i" } else { "" };
    let spelled =
        |&part: &&str| format!(".{}{}", in_ptx(part), if Rounding::named(part).is_some() { whole } else { "" });
    ptx::instruction(&format!("cvt{}.{to}.{from}", modifiers.iter().map(spelled).collect::<String>()), call)
}

fn reinterpreted<'a>(call: &Call<'a>) -> Option<Term<'a>> {
    ptx::instruction(&format!("mov.b{}", call.arguments.first()?.width()), call)
}

/// Answers libdevice's questions about the target as LLVM does.
pub(super) fn reflect<'a>(call: &Call<'a>) -> Option<Term<'a>> {
    let [mut text] = call.take("w=p")?;
    for _ in 0..4 {
        text = text.definition().filter(|it| matches!(it.0, Op::Cast(_) | Op::Gep { .. })).map_or(text, |it| it.1[0]);
    }
    let answer = call.code.with(|Builder { module, .. }| {
        let contents = module[module.as_global(text.value)?].variable()?.initializer?;
        let ConstKind::Bytes(question) = module.const_kind(contents.into())? else { return None };
        let flag = |key: &str| {
            module.named_metadata("llvm.module.flags").find_map(|flag| match flag.fields[..] {
                [_, MdField { value: MdOperand::String(name), .. }, MdField { value: MdOperand::Const(value), .. }] => {
                    module.as_int(value.into()).filter(|_| &module.symbols[name] == key)
                }
                _ => None,
            })
        };
        Some(match &question[..] {
            b"__CUDA_FTZ\0" => flag("nvvm-reflect-ftz").unwrap_or(0),
            b"__CUDA_PREC_SQRT\0" => flag("nvvm-reflect-prec-sqrt").unwrap_or(0),
            b"__CUDA_ARCH\0" => 800,
            _ => 0,
        })
    })?;
    Some(call.word(answer as u32))
}

fn atomic<'a>(operation: &str, scope: &str, call: &Call<'a>) -> Option<Term<'a>> {
    let access = call.code.atomic_access(Ordering::Monotonic, scope);
    if operation == "cas" {
        return call.take("e=pii").map(|[pointer, expected, new]| pointer.compare_exchange(expected, new, access));
    }
    let [pointer, value] = call.take("e=pt").filter(|[_, value]| value.lane_count().is_none())?;
    let op = match (operation, call.code.is_float_type(call.ty)) {
        ("exch", _) => RmwOp::Xchg,
        ("add", true) => RmwOp::FAdd,
        (_, true) => return None,
        ("inc", _) => RmwOp::UIncWrap,
        ("dec", _) => RmwOp::UDecWrap,
        _ => update_named(operation, true)?,
    };
    Some(pointer.update(op, value, access))
}

fn barrier<'a>(parts: &[&str], call: &Call<'a>) -> Option<Term<'a>> {
    let opcode = match *parts {
        ["barrier0"] => return call.take::<0>("v=").map(|_| call.code.barrier()),
        // This is `__syncthreads()`, which is too common to go by way of PTX's text.
        ["barrier", "cta", "sync", "aligned", "all"]
            if call.take::<1>("v=w").is_some_and(|[number]| number.as_constant() == Some(0)) =>
        {
            return Some(call.code.barrier());
        }
        ["barrier0", reduction] => {
            return Some(call.code.vote_at_barrier(reduction, call.take::<1>("w=w")?[0].ne(0))?.resize(Type::I32));
        }
        ["barrier", "cta", "red", .., "all"] => parts[..parts.len() - 1].join(".") + ".u32",
        ["barrier", "cta", .., "all" | "count"] => parts[..parts.len() - 1].join("."),
        ["bar", "sync"] | ["barrier", "n"] => "bar.sync".into(),
        ["barrier"] | ["barrier", "sync", ..] => "barrier.sync".into(),
        _ => return None,
    };
    ptx::instruction(&opcode, call)
}

fn shuffle<'a>(parts: &[&str], call: &Call<'a>) -> Option<Term<'a>> {
    let named = |mask: Term<'a>| Lanes(mask.extend(Type::I64, false));
    let (members, mode, [value, operand, bounds]) = match *parts {
        [_, "sync", mode, _] => call.take("*=wtww").map(|[mask, a, b, c]| (named(mask), mode, [a, b, c]))?,
        // libNVVM's own form, whose second argument is the mode.
        [_, "sync", _] => {
            let [mask, mode, a, b, c] = call.take("*=wwtww")?;
            (named(mask), *["idx", "up", "down", "bfly"].get(mode.as_constant()? as usize)?, [a, b, c])
        }
        [_, mode, _] => (call.code.active_lanes(), mode, call.take("*=tww")?),
        _ => return None,
    };
    let results = ptx::shuffle(members, mode, value, operand, bounds)?;
    if results[0].ty() == call.ty { Some(results[0]) } else { call.code.structure(call.ty, &results) }
}

/// Names lack their `__nv_`.
pub(super) fn library<'a>(name: &str, call: &Call<'a>) -> Option<Term<'a>> {
    if let Some(name) = name.strip_prefix("fast_") {
        return floats::gpu_library(name.strip_suffix('f')?, &call.approximately());
    }
    let (stem, rounding) = Rounding::split(name);
    let suffix = &name[stem.len()..];
    match stem {
        "double2loint" => intrinsic("d2i.lo", call),
        "double2hiint" => intrinsic("d2i.hi", call),
        "hiloint2double" => ptx::instruction("mov.b64 $0, {$2, $1}", call),
        "half2float" => conversion(stem, &[], call),
        "rcp64h" => floats::gpu_library("rcp", call),
        "fma" | "fmaf" | "fmaf_ieee" => floats::gpu_library(&format!("fma{suffix}"), call),
        "norm" | "normf" | "rnorm" | "rnormf" => {
            let [count, pointer] = call.take("f=wp").filter(|_| !call.gives_vector())?;
            let (code, zero) = (call.code, call.code.constant(call.ty, 0.0));
            let add_sides = || {
                code.repeat("side", [call.word(0), zero], |[at, length]| {
                    let side = pointer.plus_bytes(at * code.bytes_of(call.ty)).read(call.ty, Access::default());
                    ([at + 1, length.math("hypot", &[side])], (at + 1).lt(count))
                })
            };
            let [_, length] = code.branch(count.signed_gt(0), add_sides, || [count, zero]);
            Some(if stem.starts_with('r') { 1.0 / length } else { length })
        }
        _ if stem.contains("_as_") => reinterpreted(call),
        _ if rounding.is_some() && stem.contains('2') => conversion(stem, &[&suffix[1..]], call),
        // `fadd_rn`, `dsqrt_rz` and so on.
        _ if rounding.is_some() => floats::gpu_library(name.get(1..)?, call),
        _ => {
            let plain = ["ull", "ll", "u", ""].into_iter().find_map(|prefix| {
                let rest = stem.strip_prefix(prefix)?;
                integers::library(rest.strip_suffix("ll").unwrap_or(rest), !prefix.starts_with('u'), call)
            });
            let without_suffix = || floats::gpu_library(stem.strip_suffix(['f', 'd'])?, call);
            plain.or_else(|| floats::gpu_library(stem, call)).or_else(without_suffix)
        }
    }
}
