//! `cvt`.

use super::float::{Format, ROUNDINGS, Rounding};
use super::floating::Finish;
use super::instruction::Instruction;
use super::types::Type;
use crate::simt::{Action, Operation, ZERO, lanewise};
use warpglass_ir::Result;

type ToIntegral = fn(f64) -> f64;

const TO_INTEGRAL: [(&str, ToIntegral); 4] =
    [("rni", f64::round_ties_even), ("rzi", f64::trunc), ("rmi", f64::floor), ("rpi", f64::ceil)];

pub fn convert(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let is_number = |ty: Type| ty.is_integer() || ty.format().is_some();
    let (to, from) = (it.ty(is_number)?, it.ty(|ty| is_number(ty) && !ty.is_packed())?);
    let saturates = it.flag("sat");
    // `.ftz` touches only single-precision numbers.
    let flushes = (to == Type::F32 || from == Type::F32) && it.flag("ftz");
    let finish = |format| Finish { format, flushes: flushes && format == Format::Single, saturates, rectifies: false };
    let operation = match (to.format().map(finish), from.format().map(finish)) {
        (None, None) if saturates => lanewise(move |[a, ..]| to.saturate(from.value(a))),
        (None, None) => lanewise(move |[a, ..]| to.value(from.value(a) as u64) as u64),
        (None, Some(source)) => float_to_integer(it, to, from, source)?,
        (Some(result), None) if !to.is_packed() => {
            let rounding = it.choice(&ROUNDINGS).ok_or_else(|| it.unknown())?;
            lanewise(move |[a, ..]| result.result(result.format.encode_integer(from.value(a), rounding)))
        }
        (Some(result), Some(source)) => float_to_float(it, (to, result), (from, source))?,
        _ => return Err(it.unknown()),
    };
    let (destination, inputs) = match it.all_operands() {
        [destination, a] if !to.is_packed() => (destination, [it.source_from(a, from, true)?, ZERO, ZERO, ZERO]),
        [destination, a, b] if to.is_packed() => (destination, [it.source(a, from)?, it.source(b, from)?, ZERO, ZERO]),
        _ => return Err(it.bad_operands()),
    };
    Ok(Action::compute(inputs, vec![(it.output_to(destination, to, true)?, operation)]))
}

fn float_to_integer(it: &mut Instruction<'_, '_>, to: Type, from: Type, source: Finish) -> Result<Operation> {
    let to_integral = it.choice(&TO_INTEGRAL).ok_or_else(|| it.unknown())?;
    // NaN gives zero, but the top bit alone where either type has 64 bits.
    let for_nan = if to.bits == 64 || from.bits == 64 { to.value(1 << (to.bits - 1)) as u64 } else { 0 };
    Ok(lanewise(move |[a, ..]| match source.format.decode(source.input(a)) {
        value if value.is_nan() => for_nan,
        value => to.saturate(to_integral(value) as i128),
    }))
}

fn float_to_float(
    it: &mut Instruction<'_, '_>,
    (to, result): (Type, Finish),
    (from, source): (Type, Finish),
) -> Result<Operation> {
    let result = Finish { rectifies: it.flag("relu"), ..result };
    let to_integral = if to == from { it.choice(&TO_INTEGRAL) } else { None };
    let rounding = match it.choice(&ROUNDINGS) {
        Some(rounding) => rounding,
        None if to.bits >= from.bits && !to.is_packed() => Rounding::Nearest,
        None => return Err(it.unknown()),
    };
    let one = move |bits| {
        let value = source.format.decode(source.input(bits));
        result.result(result.format.encode(to_integral.map_or(value, |round| round(value)), rounding))
    };
    Ok(if to.is_packed() { lanewise(move |[a, b, ..]| one(a) << 16 | one(b)) } else { lanewise(move |[a, ..]| one(a)) })
}
