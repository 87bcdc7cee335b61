//! Conversions, and the loads and stores that may convert on the way.

use crate::dialect::call::Call;
use crate::dialect::integers::saturate;
use crate::dialect::rounding::Rounding;
use crate::dialect::terms::lanewise;
use crate::formula::Term;
use warpglass_ir::*;

/// `to` is such as `uchar4_sat_rte`.
pub(super) fn convert<'a>(to: &str, is_signed: bool, call: &Call<'a>) -> Option<Term<'a>> {
    let ((to, rounding), ty) = (Rounding::split(to), call.lane_type());
    let (gives_signed, to_float) = (!to.starts_with('u'), rounding.unwrap_or(Rounding::Nearest));
    match (call.code.is_float_type(call.arguments.first()?.ty()), call.code.is_float_type(ty)) {
        (true, true) => call.each("x=x", |[x]| to_float.convert(x, ty)),
        (true, false) => call.each("n=x", |[x]| rounding.map_or(x, |it| it.to_whole(x)).saturated_to(ty, gives_signed)),
        (false, true) => call.each("x=n", |[n]| to_float.convert_integer(n, is_signed, ty)),
        _ if to.ends_with("_sat") => call.each("n=n", |[n]| saturate(n, is_signed, ty, gives_signed)),
        _ => call.each("n=n", |[n]| n.extend(ty, is_signed)),
    }
}

/// `vloadN`, `vstoreN` and their `_half` forms need only the alignment of one element. In `vloada_halfN` and
/// `vstorea_halfN` the whole vector is aligned, and three lanes take the room of four.
pub(super) fn vector_access<'a>(name: &str, call: &Call<'a>) -> Option<Term<'a>> {
    let (code, (name, rounding)) = (call.code, Rounding::split(name));
    let (loads, is_aligned, is_half) = (name.starts_with("vload"), name.contains("a_half"), name.contains("_half"));
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end_matches("_half").trim_end_matches('a');
    let form = [["v=tqp", "v=fqp"], ["t=qp", "f=qp"]][usize::from(loads)][usize::from(is_half)];
    call.take::<0>(form).filter(|_| matches!(stem, "vload" | "vstore"))?;
    let (inputs, &[index, base]) = call.arguments.split_last_chunk()?;
    let model = inputs.first().copied().unwrap_or(code.undefined(call.ty));
    let lane = if is_half { Type::F16 } else { model.lane(0).ty() };
    let stored = model.lane_count().map_or(lane, |count| code.vector_type(lane, count));
    let stride = if is_aligned { code.bytes_of(stored).next_power_of_two() } else { code.bytes_of(stored) };
    let access = Access::aligned(Align::dividing(if is_aligned { stride } else { code.bytes_of(lane) }));
    let pointer = base.plus_bytes(index * stride);
    let converted = |value: Term<'a>, to: Type| match is_half {
        true => lanewise(&[value], &|lanes| rounding.unwrap_or(Rounding::Nearest).convert(lanes[0], to)),
        false => Some(value),
    };
    if loads {
        return converted(pointer.read(stored, access), call.lane_type());
    }
    pointer.store(converted(model, lane)?, access);
    call.ignore()
}
