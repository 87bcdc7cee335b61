//! Matches and reductions from shuffles and ballots, for a target that has only those and runs in lockstep.
//!
//! Each loop's condition is the same for all the lanes that meet, so none of them leaves before the others.

use crate::atomics::combine;
use crate::formula::{Term, write};
use crate::warps::guard_meetings;
use crate::{halves, join_halves, module_warp_width, rewrite_calls};
use warpglass_ir::Intrinsic::{Cttz, LaneId, Warp};
use warpglass_ir::*;
use warpglass_opt::{Pass, Run};

pub static EXPAND_WARP_LOOPS: Pass = Pass {
    name: "expand-warps",
    summary: "Builds matches and reductions from shuffles and ballots",
    run: Run::Function(|module, _, body, _| {
        let wanted = |module: &Module, _: &Body, data: &InstData| {
            matches!(module.intrinsic(data), Some(Warp(WarpOp::Match | WarpOp::Reduce(_))))
        };
        let before = body.inst_count();
        if warpglass_analysis::has_call(module, body, |data| matches!(module.intrinsic(data), Some(Warp(_)))) {
            guard_meetings(module, body);
        }
        let is_guarded = body.inst_count() != before;
        rewrite_calls(module, body, wanted, |builder, _, data| {
            let (intrinsic, width) = (builder.module.intrinsic(data), module_warp_width(builder.module));
            Ok(Some(write(builder, |code| {
                let (members, value) = (code.term(data.operands[1]), code.term(data.operands[2]));
                match intrinsic {
                    Some(Warp(WarpOp::Reduce(op))) => reduce(members, op, value, width).value,
                    _ => lanes_alike(members, value).value,
                }
            })))
        })
        .map(|changed| changed | is_guarded)
    }),
};

fn ballot<'a>(members: Term<'a>, vote: Term<'a>) -> Term<'a> {
    members.code.call(Warp(WarpOp::Ballot), Type::I64, &[members, vote])
}

fn shuffle<'a>(members: Term<'a>, value: Term<'a>, lane: Term<'a>) -> Term<'a> {
    members.code.call(Warp(WarpOp::Shuffle), Type::I32, &[members, value, lane])
}

fn present(members: Term<'_>) -> Term<'_> {
    ballot(members, members.code.constant(Type::I1, 1))
}

fn first_of(lanes: Term<'_>) -> Term<'_> {
    lanes.apply(Cttz, &[]).resize(Type::I32)
}

/// Each round settles the lanes that agree with the first of those that are left.
fn lanes_alike<'a>(members: Term<'a>, value: Term<'a>) -> Term<'a> {
    let code = members.code;
    let words = code.with(|builder| halves(builder, value.value)).map(|word| code.term(word));
    let [_, alike] = code.repeat("match", [present(members), members], |[left, alike]| {
        let leader = first_of(left);
        let [low, high] = words.map(|word| shuffle(members, word, leader).value);
        let agrees = code.build(|builder| join_halves(builder, low, high)).eq(value);
        let group = ballot(members, agrees);
        let left = left & !group;
        ([left, agrees.select(group, alike)], left.ne(0))
    });
    alike
}

/// A whole warp combines in a butterfly. Absent lanes would break that, so part of one goes lane by lane.
fn reduce<'a>(members: Term<'a>, op: RmwOp, value: Term<'a>, width: u32) -> Term<'a> {
    let (code, lanes) = (members.code, present(members));
    let butterfly = || {
        let own = code.call(LaneId, Type::I32, &[]);
        [(0..width.ilog2()).fold(value, |sum, step| combine(op, sum, shuffle(members, sum, own ^ (1u64 << step))))]
    };
    let one_by_one = || {
        let first = shuffle(members, value, first_of(lanes));
        let [_, sum] = code.repeat("reduce", [lanes & (lanes - 1), first], |[left, sum]| {
            let next = shuffle(members, value, first_of(lanes.unless(left.ne(0), left)));
            let rest = left & (left - 1);
            ([rest, sum.unless(left.ne(0), combine(op, sum, next))], rest.ne(0))
        });
        [sum]
    };
    let [result] = code.branch(lanes.eq(u64::MAX >> (64 - width)), butterfly, one_by_one);
    result
}
