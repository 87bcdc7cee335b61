//! Loop unrolling: [`plan`] chooses what to do with each loop, and [`copy`] does it. Both work on loops that do not
//! contain each other, in rounds, since unrolling one changes what is known of those around it and in it.

mod copy;
mod plan;

use super::{close_loops, span_of, with_loops};
use crate::{Pass, Remarks, Run, remove_dead_code, remove_unreachable_blocks};
use plan::Planner;
use rustc_hash::FxHashSet;
use warpglass_analysis::{Aliasing, Loop};
use warpglass_ir::*;

pub static LOOP_UNROLL: Pass = Pass {
    name: "loop-unroll",
    summary: "Unrolls loops, fully or in part, as their size or `#pragma unroll` says",
    run: Run::Function(|module, id, body, remarks| Ok(run(module, id, body, true, remarks))),
};

pub static LOOP_UNROLL_FULL: Pass = Pass {
    name: "loop-unroll-full",
    summary: "Replaces short loops with a constant count by copies of their body",
    run: Run::Function(|module, id, body, remarks| Ok(run(module, id, body, false, remarks))),
};

const ROUNDS: usize = 8;

fn run(module: &mut Module, function: GlobalId, body: &mut Body, allows_partial: bool, remarks: &mut Remarks) -> bool {
    let ceiling = module.unroll_ceiling.unwrap_or(limits::UNROLLED_INSTS);
    let (mut budget, mut unrolled, mut changed) = (ceiling - module.unrolled_insts, FxHashSet::default(), false);
    for _ in 0..ROUNDS {
        let mut is_worth_another = false;
        changed |= with_loops(module, body, remarks, |module, body, loops, remarks| {
            let aliasing = &Aliasing::of(function, body);
            let planner = Planner { module, body, aliasing, allows_partial };
            let plans = choose(&planner, loops, &mut budget, &mut unrolled, remarks);
            let is_nested = |of: &Loop<'_>| of.flow.loops().depth(of.header) > 1 || !of.is_innermost();
            is_worth_another = plans.iter().any(|(of, plan)| is_nested(of) && matches!(plan, plan::Plan::Full(_)));
            unroll_all(module, body, &plans)
        });
        if !is_worth_another {
            break;
        }
    }
    module.unrolled_insts = ceiling - budget;
    changed
}

/// `unrolled` has the places of the loops that were unrolled already, whose remains need no remark.
fn choose<'a>(
    planner: &Planner<'_>,
    loops: &[Loop<'a>],
    budget: &mut u64,
    unrolled: &mut FxHashSet<Span>,
    remarks: &mut Remarks,
) -> Vec<(Loop<'a>, plan::Plan)> {
    let (mut plans, mut has_to_wait) = (Vec::new(), SecondaryMap::<Block, bool>::new());
    for of in loops {
        let span = span_of(planner.body, of);
        match (!has_to_wait[of.header]).then(|| planner.plan(of, budget, remarks)) {
            Some(Ok(plan)) => {
                remarks.applied("unrolled", span, || plan.to_string());
                of.flow.loops().enclosing(of.header).for_each(|outer| has_to_wait[outer] = true);
                unrolled.insert(span);
                plans.push((*of, plan));
            }
            Some(Err(Some(reason))) if !unrolled.contains(&span) => {
                remarks.missed("not-unrolled", span, || format!("not unrolled: {reason}"))
            }
            _ => {}
        }
    }
    plans
}

fn unroll_all(module: &mut Module, body: &mut Body, plans: &[(Loop<'_>, plan::Plan)]) -> bool {
    if plans.is_empty() {
        return false;
    }
    let mut is_chosen = SecondaryMap::<Block, bool>::new();
    plans.iter().for_each(|(of, _)| is_chosen[of.header] = true);
    close_loops(module, body, |header| is_chosen[header], &mut Remarks::default());
    let added = |(of, plan): &(Loop<'_>, plan::Plan)| {
        plan.copies() as usize * of.blocks().iter().map(|&block| body.insts(block).count()).sum::<usize>()
    };
    body.reserve(plans.iter().map(added).sum::<usize>().min(limits::UNROLLED_INSTS as usize));
    let mut copies = copy::Copies::default();
    plans.iter().for_each(|(of, plan)| copy::unroll(module, body, of, *plan, &mut copies));
    remove_unreachable_blocks(module, body);
    remove_dead_code(module, body);
    true
}
