//! The video instructions, on a whole word or on its halves or bytes, without selectors.

use super::compare::relation;
use super::step::{Kind, Step};
use crate::dialect::integers::{at_most, distance, masked, saturate, unpack};
use crate::dialect::terms::pack;
use crate::formula::Term;
use warpglass_ir::*;

pub(super) fn video<'a>(step: &mut Step<'a, '_>) -> Option<()> {
    let name = step.name.trim_end_matches(['2', '4']);
    let count = step.name[name.len()..].parse().map_or(Some(1), |count| (count <= 4).then_some(count))?;
    let result = if name == "vset" { Kind::WORD } else { step.integer_kind()? };
    let signs = [step.integer_kind()?.is_signed, step.integer_kind()?.is_signed];
    let relation = if name == "vset" { relation(step, Kind { is_signed: true, ..Kind::WORD }) } else { None };
    let rule = if name.starts_with("vsh") { step.choice("clamp wrap") } else { None };
    let (saturates, accumulates) = (step.flag("sat"), step.flag("add"));
    let inputs = step.read_all(1, &[Kind::WORD; 3][..if count == 1 && !accumulates { 2 } else { 3 }])?;
    // Wide enough that nothing overflows, but for a shift, which may not saturate for that reason.
    let (wide, narrow) = (if count == 1 { Type::I64 } else { Type::I32 }, step.code.integer_type(32 / count));
    let [left, right] = [0, 1].map(|side| unpack(inputs[side], count, signs[side], wide));
    let one = |(a, b): (Term<'a>, Term<'a>)| {
        let amount = || rule.map(|rule| if rule == "wrap" { masked(b, 31) } else { at_most(b, 32) });
        let value = match name {
            "vadd" => a + b,
            "vsub" => a - b,
            "vabsdiff" => distance(a, b, true),
            "vmin" => a.signed_min(b),
            "vmax" => a.signed_max(b),
            "vavrg" => (a + b + (a + b).signed_gt(-1).resize(wide)).signed_shr(1),
            "vset" => a.compare(relation?, b).resize(wide),
            "vshl" if count == 1 && !saturates => a << amount()?,
            "vshr" if count == 1 => a.signed_shr(amount()?),
            _ => return None,
        };
        Some(match (saturates, accumulates) {
            (true, _) => saturate(value, true, narrow, result.is_signed),
            _ => value.resize(if accumulates { Type::I32 } else { narrow }),
        })
    };
    let parts = left.into_iter().zip(right).map(one).collect::<Option<Vec<_>>>()?;
    let add = |sum, part: &Term<'a>| sum + part.extend(Type::I32, result.is_signed);
    step.give(if accumulates { parts.iter().fold(inputs[2], add) } else { pack(&parts) })
}
