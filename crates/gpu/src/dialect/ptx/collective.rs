//! Barriers, and the instructions in which a warp's lanes exchange values.

use super::step::{Kind, Step};
use crate::dialect::integers::masked;
use crate::dialect::warps::{Lanes, update_named};
use crate::formula::Term;
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

pub(super) fn trap(step: &mut Step<'_, '_>) -> Option<()> {
    step.read_from(0, []).map(|[]| _ = step.code.call(Trap, Type::VOID, &[]))
}

pub(super) fn barrier(step: &mut Step<'_, '_>) -> Option<()> {
    let (code, word) = (step.code, Kind::WORD);
    if step.flag("warp") && step.flag("sync") {
        return step.read_from(0, [word]).map(|[members]| _ = Lanes(members.extend(Type::I64, false)).sync());
    }
    let (_, is_aligned) = (step.flag("cta"), step.flag("aligned") || step.name == "bar");
    let action = step.choice("sync arrive red")?;
    if action == "red" {
        let (reduction, _, [number, vote]) =
            (step.choice("popc and or")?, step.kind()?, step.sources([word, Kind::PREDICATE])?);
        return step.give(code.vote_at_barrier(reduction, Some(vote).filter(|_| number.as_constant() == Some(0))?)?);
    }
    let waits = action == "sync";
    match step.read_all(0, &[word; 2][..step.operands.len().min(2)])?[..] {
        [number] if waits && is_aligned && number.as_constant() == Some(0) => code.barrier(),
        [number] if waits => code.call(NamedBarrier { waits }, Type::VOID, &[number, step.word(0)]),
        [number, count] => code.call(NamedBarrier { waits }, Type::VOID, &[number, count]),
        _ => return None,
    };
    Some(())
}

pub(super) fn exchange(step: &mut Step<'_, '_>) -> Option<()> {
    let (code, word, yes) = (step.code, Kind::WORD, step.code.constant(Type::I1, 1));
    // The old forms, which have no mask, are among the active lanes.
    let members = match step.flag("sync") {
        true => {
            let (mask, others) = step.operands.split_last()?;
            step.operands = others;
            Lanes(step.read(mask, word)?.extend(Type::I64, false))
        }
        false => code.active_lanes(),
    };
    let kind =
        if step.name == "elect" { word } else { step.kind().filter(|kind| !kind.is_float && !kind.is_packed)? };
    let value =
        match (step.name, step.choice("idx bfly down up all any uni ballot add and or xor min max").unwrap_or("")) {
            ("activemask", "") => step.sources([]).map(|[]| members.0.resize(Type::I32))?,
            ("elect", "") => {
                let leader = step.sources([]).map(|[]| Lanes(members.ballot(yes)).first())?;
                return step.give_pair(leader, leader.eq(code.lane_id()));
            }
            ("shfl", mode) => {
                let [value, operand, bounds] = step.sources([word; 3])?;
                let [value, is_inside] = shuffle(members, mode, value, operand, bounds)?;
                return step.give_pair(value, is_inside);
            }
            ("vote", mode) => match (mode, step.sources([Kind::PREDICATE])?) {
                ("ballot", [vote]) => members.ballot(vote).resize(Type::I32),
                ("any", [vote]) => members.any(vote),
                ("all", [vote]) => members.all(vote),
                ("uni", [vote]) => members.any(vote) ^ members.any(!vote),
                _ => return None,
            },
            ("match", mode @ ("any" | "all")) => {
                let alike = members.exchange(WarpOp::Match, Type::I64, &[step.sources([kind])?[0].resize(Type::I64)]);
                if mode == "all" {
                    let is_all = alike.eq(members.ballot(yes));
                    return step.give_pair(is_all.select(alike.resize(Type::I32), step.word(0)), is_all);
                }
                alike.resize(Type::I32)
            }
            ("redux", name) => {
                members.exchange(WarpOp::Reduce(update_named(name, kind.is_signed)?), Type::I32, &step.sources([word])?)
            }
            _ => return None,
        };
    step.give(value)
}

/// Gives the value, and whether its lane was in range. `bounds` holds a limit, and the lane bits that a segment fixes.
pub(in crate::dialect) fn shuffle<'a>(
    members: Lanes<'a>,
    mode: &str,
    value: Term<'a>,
    operand: Term<'a>,
    bounds: Term<'a>,
) -> Option<[Term<'a>; 2]> {
    let (lane, operand) = (value.code.lane_id(), masked(operand, 31));
    let fixed = bounds.as_constant().map_or_else(|| bounds >> 8, |it| bounds.like(it >> 8));
    let in_segment = |position: Term<'a>| match masked(fixed, 31) {
        fixed if fixed.as_constant() == Some(0) => position,
        fixed => position ^ (lane ^ position) & fixed,
    };
    let limit = in_segment(masked(bounds, 31));
    let source = match mode {
        "idx" => in_segment(operand),
        "bfly" => lane ^ operand,
        "down" => lane + operand,
        "up" => lane - operand,
        _ => return None,
    };
    let is_inside = source.compare(Op::ICmp(if mode == "up" { IntPredicate::Sge } else { IntPredicate::Sle }), limit);
    Some([members.shuffle(value, is_inside.select(source, lane)), is_inside])
}
