//! LLVM's target-independent intrinsics that are not [`Intrinsic`]s of their own.

use super::call::Call;
use super::rounding::Rounding;
use super::terms::vector;
use super::{floats, integers};
use crate::formula::Term;
use warpglass_ir::*;

/// Names lack their `llvm.`.
pub(super) fn intrinsic<'a>(name: &str, call: &Call<'a>) -> Option<Term<'a>> {
    let (parts, code): (Vec<&str>, _) = (name.split('.').collect(), call.code);
    match parts[..] {
        [name @ ("powi" | "lrint" | "llrint" | "lround" | "llround"), ..] => floats::gpu_library(name, call),
        [name @ ("frexp" | "modf" | "sincos" | "sincospi"), ..] => {
            code.structure(call.ty, &floats::two_results(name, call, &call.take::<1>("*=f")?)?)
        }
        ["fptrunc", "round", ..] => {
            let [_, mode] = call.take("x=x*")?;
            let rounding = code.with(|builder| match builder.module.const_kind(mode.value)? {
                &ConstKind::Metadata(MdOperand::String(name)) => Rounding::named(&builder.module.symbols[name]),
                _ => None,
            })?;
            call.each("x=x*", |[value]| rounding.convert(value, call.lane_type()))
        }
        ["convert", "to", "fp16", ..] => call.each("n=x", |[value]| value.convert(Type::F16).bits()),
        ["convert", "from", "fp16", ..] => call.each("x=n", |[bits]| bits.recast(Type::F16).convert(call.lane_type())),
        [name @ ("sshl" | "ushl"), "sat", ..] => call.each("i=ii", |[value, amount]| {
            let (shifted, is_signed, top) = (value << amount, name == "sshl", value.width() - 1);
            let limit = if is_signed { value.signed_shr(top) ^ !(1u64 << top) } else { value.like(u64::MAX) };
            shifted.unless(integers::shift_right(shifted, amount, is_signed).ne(value), limit)
        }),
        // As an offset, so that the pointer can still be traced.
        ["ptrmask", ..] => {
            call.each("p=pn", |[pointer, mask]| pointer.plus_bytes(-(pointer.recast(mask.ty()) & !mask)))
        }
        ["vector", "reduce", name @ ("fminimum" | "fmaximum"), ..] => {
            call.take::<1>("e=f")?[0].lanes().into_iter().reduce(|a, b| a.math(&name[1..], &[b]))
        }
        ["vector", "reverse", ..] => {
            Some(vector(&call.take::<1>("t=t")?[0].lanes().into_iter().rev().collect::<Vec<_>>()))
        }
        ["vector", "insert", ..] => {
            let [whole, part, first] = call.take("*=**q")?;
            let (mut lanes, inserted) = (whole.lanes(), part.lanes());
            let replaced = lanes.get_mut(usize::try_from(first.as_constant()?).ok()?..)?.get_mut(..inserted.len())?;
            (replaced.first()?.ty() == inserted[0].ty()).then(|| replaced.copy_from_slice(&inserted))?;
            Some(vector(&lanes))
        }
        ["masked", name @ ("load" | "store" | "gather" | "scatter"), ..] => masked(name, call),
        [name @ ("memcpy" | "memset"), "inline", ..] => {
            let (form, intrinsic) =
                if name == "memcpy" { ("v=ppnb", Intrinsic::MemCpy) } else { ("v=pnnb", Intrinsic::MemSet) };
            Some(code.call(intrinsic, Type::VOID, &call.take::<4>(form)?))
        }
        ["debugtrap" | "ubsantrap"] => call.ignore().map(|_| code.call(Intrinsic::Trap, Type::VOID, &[])),
        ["is", "constant", ..] => {
            Some(code.constant(Type::I1, u32::from(call.take::<1>("b=*")?[0].as_constant().is_some())))
        }
        // The size is unknown, which is zero for a lower bound.
        ["objectsize", ..] => Some(code.constant(call.ty, call.take::<2>("n=pbbb")?[1].as_constant()?.wrapping_sub(1))),
        ["invariant", "start", ..] => call.take::<0>("p=qp").map(|_| code.undefined(call.ty)),
        ["prefetch" | "sideeffect" | "pseudoprobe", ..] | ["var", "annotation", ..] => call.ignore(),
        ["invariant", "end", ..] | ["fake", "use"] => call.ignore(),
        ["canonicalize" | "annotation" | "ssa" | "arithmetic" | "launder" | "strip", ..]
        | ["ptr", "annotation", ..]
        | ["expect", "with", ..] => call.arguments.first().copied(),
        _ => None,
    }
}

/// Before LLVM 22 these have their alignment as an argument after the address. We assume a lane's own at most.
fn masked<'a>(name: &str, call: &Call<'a>) -> Option<Term<'a>> {
    let (loads, mut arguments) = (matches!(name, "load" | "gather"), call.arguments.clone());
    let (at, code) = (usize::from(!loads), call.code);
    let stated = if arguments.len() == 4 { arguments.remove(at + 1).as_constant() } else { call.stated_align(at) };
    let [data, address, mask] = match arguments[..] {
        [address, mask, otherwise] if loads => [otherwise, address, mask],
        [value, address, mask] => [value, address, mask],
        _ => return None,
    };
    let count = data.lane_count().filter(|&count| mask.lane_count() == Some(count))?;
    call.take::<0>(&"*=****"[..2 + call.arguments.len()])?;
    let lane = |index: u32| {
        let (value, mut pointer) = (data.lane(index), address.lane(index));
        let bytes = u64::from(value.width() / 8);
        (mask.lane(index).ty() == Type::I1 && pointer.space().is_some() && bytes.is_power_of_two()).then_some(())?;
        if address.lane_count().is_none() {
            pointer = pointer.plus_bytes(u64::from(index) * bytes);
        }
        let access = Access::aligned(Align::dividing(bytes | stated.unwrap_or(1)));
        let reach = || {
            (!loads).then(|| pointer.store(value, access));
            [if loads { pointer.read(value.ty(), access) } else { value }]
        };
        Some(code.branch(mask.lane(index), reach, || [value])[0])
    };
    Some(vector(&(0..count).map(lane).collect::<Option<Vec<_>>>()?))
}
