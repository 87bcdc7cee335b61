//! Comparison and selection.

use super::float::Format;
use super::instruction::Instruction;
use super::types::{Kind, Type};
use crate::simt::{Action, Condition, SINK, ZERO, lanewise};
use std::cmp::Ordering;
use warpglass_ir::Result;

// A comparison is the set of outcomes for which it holds.
const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const UNORDERED: u8 = 8;

fn outcomes(name: &str, ty: Type) -> Option<u8> {
    let (is_float, is_unsigned) = (ty.format().is_some(), ty.kind == Kind::Unsigned);
    let (name, unordered) = name.strip_suffix('u').filter(|_| is_float).map_or((name, 0), |name| (name, UNORDERED));
    let ordered = match (name, is_unsigned) {
        ("eq", _) => EQUAL,
        ("ne", _) => LESS | GREATER,
        _ if ty.kind == Kind::Bits => return None,
        ("lt", _) | ("lo", true) => LESS,
        ("le", _) | ("ls", true) => LESS | EQUAL,
        ("gt", _) | ("hi", true) => GREATER,
        ("ge", _) | ("hs", true) => GREATER | EQUAL,
        ("num", _) if is_float => LESS | EQUAL | GREATER,
        ("nan", _) if is_float => UNORDERED,
        _ => return None,
    };
    Some(ordered | unordered)
}

#[inline]
fn outcome(ty: Type, flushes: bool, a: u64, b: u64) -> u8 {
    let ordering = match ty.format() {
        Some(format) if flushes => format.decode(format.flush(a)).partial_cmp(&format.decode(format.flush(b))),
        Some(format) => format.decode(a).partial_cmp(&format.decode(b)),
        None => Some(ty.value(a).cmp(&ty.value(b))),
    };
    match ordering {
        Some(Ordering::Less) => LESS,
        Some(Ordering::Equal) => EQUAL,
        Some(Ordering::Greater) => GREATER,
        None => UNORDERED,
    }
}

/// Truth tables, with the bit for `(p, q)` at `2p + q`.
const COMBINATIONS: [(&str, u64); 3] = [("and", 0b1000), ("or", 0b1110), ("xor", 0b0110)];
const FIRST_ONLY: u64 = 0b1100;

pub fn compare(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let result = if it.name == "set" { it.ty(|ty| ty.bits >= 16)? } else { Type::PRED };
    let ty = it.ty(|ty| ty.bits >= 16)?;
    let wanted = it.take(|name| outcomes(name, ty)).ok_or_else(|| it.unknown())?;
    let flushes = ty.format().is_some_and(|format| format != Format::Double) && it.flag("ftz");
    let (destination, a, b, table, other) = match (it.all_operands(), it.choice(&COMBINATIONS)) {
        ([destination, a, b], None) => (destination, a, b, FIRST_ONLY, Condition { slot: ZERO, is_negated: false }),
        ([destination, a, b, c], Some(table)) => (destination, a, b, table, it.condition(c)?),
        _ => return Err(it.bad_operands()),
    };
    let inputs = [it.source(a, ty)?, it.source(b, ty)?, other.slot, ZERO];
    let test = move |[a, b, c, _]: [u64; 4], shift: u32, wanted: u8| {
        let holds = outcome(ty, flushes, a >> shift, b >> shift) & wanted != 0;
        table >> (u64::from(holds) * 2 + u64::from((c != 0) != other.is_negated)) & 1
    };
    if it.name == "set" {
        let truth = result.format().map_or(if ty.is_packed() { 0xffff } else { u64::MAX }, Format::one);
        let operation = lanewise(move |inputs| {
            let upper = if ty.is_packed() { test(inputs, 16, wanted) << 16 } else { 0 };
            (upper | test(inputs, 0, wanted)) * truth
        });
        return Ok(Action::compute(inputs, vec![(it.output(destination, result)?, operation)]));
    }
    let [first, second] = it.output_pair(destination, result)?;
    let mut results = vec![(first, lanewise(move |inputs| test(inputs, 0, wanted)))];
    if second.slot != SINK {
        // The second result is for the upper halves, or else the opposite comparison.
        let (shift, wanted) = if ty.is_packed() { (16, wanted) } else { (0, !wanted) };
        results.push((second, lanewise(move |inputs| test(inputs, shift, wanted))));
    }
    Ok(Action::compute(inputs, results))
}

pub fn select(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let ty = it.ty(|ty| ty.bits >= 16)?;
    if it.name == "selp" {
        let [destination, a, b, c] = it.operands()?;
        let condition = it.condition(c)?;
        let inputs = [it.source(a, ty)?, it.source(b, ty)?, condition.slot, ZERO];
        let operation = lanewise(move |[a, b, c, _]| if (c != 0) != condition.is_negated { a } else { b });
        return Ok(Action::compute(inputs, vec![(it.output(destination, ty)?, operation)]));
    }
    let tested = it.ty(|ty| ty == Type::S32 || ty == Type::F32)?;
    let flushes = tested == Type::F32 && it.flag("ftz");
    it.compute(
        ty,
        &[ty, ty, tested],
        move |[a, b, c, _]| {
            if outcome(tested, flushes, c, 0) & (GREATER | EQUAL) != 0 { a } else { b }
        },
    )
}

pub fn classify(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let ty = it.ty(|ty| ty.bits >= 32 && !ty.is_packed())?;
    let format = ty.format().ok_or_else(|| it.unknown())?;
    let test: fn(f64, bool) -> bool =
        match it.require(&["finite", "infinite", "number", "notanumber", "normal", "subnormal"])? {
            "finite" => |value, _| value.is_finite(),
            "infinite" => |value, _| value.is_infinite(),
            "number" => |value, _| !value.is_nan(),
            "notanumber" => |value, _| value.is_nan(),
            // PTX counts the zeros as normal.
            "normal" => |value, is_subnormal| value.is_finite() && !is_subnormal,
            _ => |_, is_subnormal| is_subnormal,
        };
    it.compute(Type::PRED, &[ty], move |[a, ..]| test(format.decode(a), format.flush(a) != a).into())
}
