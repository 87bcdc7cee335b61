//! Comparison and selection.

use super::step::{Kind, Step};
use crate::dialect::terms::pack;
use crate::formula::Term;
use warpglass_ir::*;

/// Takes the name of a comparison.
pub(super) fn relation(step: &mut Step<'_, '_>, kind: Kind) -> Option<Op> {
    let name = step.choice("eq ne lt le gt ge lo ls hi hs equ neu ltu leu gtu geu num nan")?;
    let unsigned = [("lo", "ult"), ("ls", "ule"), ("hi", "ugt"), ("hs", "uge")].into_iter().find(|it| it.0 == name);
    match (kind.is_float, name) {
        (true, "num") => "ord".parse().map(Op::FCmp),
        (true, "nan") => "uno".parse().map(Op::FCmp),
        (true, _) => format!("{}{}", if name.len() == 3 { 'u' } else { 'o' }, &name[..2]).parse().map(Op::FCmp),
        (_, "eq" | "ne") => name.parse().map(Op::ICmp),
        _ if unsigned.is_some() => unsigned?.1.parse().map(Op::ICmp),
        _ => format!("{}{name}", if kind.is_signed { 's' } else { 'u' }).parse().map(Op::ICmp),
    }
    .ok()
}

pub(super) fn compare<'a>(step: &mut Step<'a, '_>) -> Option<()> {
    let result = if step.name == "set" { step.kind().filter(|it| it.bits >= 16)? } else { Kind::PREDICATE };
    let kind = step.kind().filter(|kind| kind.bits >= 16)?;
    let (relation, flushes) = (relation(step, kind)?, kind.is_float && step.flag("ftz"));
    let combination: Option<BinaryOp> = step.choice("and or xor").and_then(|name| name.parse().ok());
    let inputs = step.read_all(1, &[kind, kind, Kind::PREDICATE][..2 + usize::from(combination.is_some())])?;
    let combined = |holds: Term<'a>| combination.map_or(holds, |op| holds.binary(op, inputs[2]));
    let test = |half: u32| {
        let [a, b] = [0, 1].map(|at| inputs[at].part(kind.ty, half)).map(|it| if flushes { it.flush() } else { it });
        a.compare(relation, b)
    };
    let first = test(0);
    // The second result is for the upper halves, or else the opposite comparison.
    let results = [first, if kind.is_packed { test(1) } else { !first }].map(combined);
    let truth = |holds: Term<'a>| match result.is_float {
        true => holds.select(step.code.constant(result.ty, 1.0), step.code.constant(result.ty, 0.0)),
        false => holds.sign_extend(if kind.is_packed { Type::I16 } else { result.ty }),
    };
    match step.name {
        "setp" => step.give_pair(results[0], results[1]),
        _ => step.give(if kind.is_packed { pack(&results.map(truth)) } else { truth(results[0]) }),
    }
}

pub(super) fn select(step: &mut Step<'_, '_>) -> Option<()> {
    let kind = step.kind()?;
    let tested = if step.name == "selp" { Kind::PREDICATE } else { step.kind().filter(|it| !it.is_packed)? };
    let [a, b, condition] = step.sources([kind, kind, tested])?;
    let holds = match tested.is_float {
        true => if step.flag("ftz") { condition.flush() } else { condition }.ge(0.0),
        false if tested.bits == 1 => condition,
        false => condition.signed_gt(-1),
    };
    step.give(holds.select(a, b))
}

pub(super) fn classify(step: &mut Step<'_, '_>) -> Option<()> {
    let kind = step.kind().filter(|kind| kind.is_float && !kind.is_packed)?;
    // PTX counts the zeros as normal.
    let classes = [
        ("finite", 0x1f8),
        ("infinite", 0x204),
        ("number", 0x3fc),
        ("notanumber", 3),
        ("normal", 0x168),
        ("subnormal", 0x90),
    ];
    let classes = classes.into_iter().find(|class| step.flag(class.0))?.1;
    step.give(step.sources([kind])?[0].is_in_classes(classes))
}
