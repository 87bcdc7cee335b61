//! `while (c) { body }` becomes `if (c) do { body } while (c)`. The header is copied into the preheader as a guard, and
//! moves to the bottom. That saves a branch in each iteration, and the body is now sure to run, which `licm` needs.

use super::{before_loop, close_loops, copy_mapped, move_hints, span_of, with_loops};
use crate::edges::{absorb, set_terminator};
use crate::{Pass, Remarks, Run, remove_dead_code};
use rustc_hash::{FxHashMap, FxHashSet};
use warpglass_analysis::Loop;
use warpglass_analysis::effects::{Behaviour, is_duplicable};
use warpglass_ir::*;

pub static LOOP_ROTATE: Pass = Pass {
    name: "loop-rotate",
    summary: "Moves a loop's test from its top to its bottom",
    run: Run::Function(|module, _, body, remarks| Ok(with_loops(module, body, remarks, run))),
};

/// The most instructions of a header that are worth a second copy.
const HEADER: usize = 16;

fn run(module: &mut Module, body: &mut Body, loops: &[Loop<'_>], remarks: &mut Remarks) -> bool {
    let chosen: Vec<_> = loops.iter().filter(|of| should_rotate(module, body, of, remarks)).collect();
    if chosen.is_empty() {
        return false;
    }
    let headers: FxHashSet<_> = chosen.iter().map(|of| of.header).collect();
    close_loops(module, body, |header| headers.contains(&header), &mut Remarks::default());
    chosen.iter().for_each(|of| rotate(module, body, of));
    for of in chosen {
        move_hints(module, body, of.latch, of.header);
        absorb(module, body, of.latch, of.header);
    }
    remove_dead_code(module, body);
    true
}

fn should_rotate(module: &Module, body: &Body, of: &Loop<'_>, remarks: &mut Remarks) -> bool {
    let leaves = |targets: [Block; 2]| of.contains(targets[0]) != of.contains(targets[1]);
    let tests_first = body[body.terminator(of.header)].fork().is_some_and(|fork| leaves(fork.1));
    if !tests_first || body[body.terminator(of.latch)].op != Op::Br {
        return false;
    }
    // A latch that does nothing, right after another test, leaves the loop tested at its bottom already.
    let is_idle = body.insts(of.latch).all(|inst| body[inst].op.is_debug() || body[inst].op == Op::Br);
    let follows_test = |from: Block| from != of.header && of.exits(body).iter().any(|exit| exit.0 == from);
    if is_idle && matches!(*of.flow.cfg.predecessors(of.latch), [from] if follows_test(from)) {
        return false;
    }
    let work =
        || body.insts(of.header).map(|inst| &body[inst]).filter(|data| data.op != Op::Phi && !data.op.is_debug());
    let refusal = match work().find(|data| Behaviour::of(module, data).is_convergent || !is_duplicable(module, data)) {
        Some(data) => format!("a copy of {} would be reached by only some threads", remarks.cite(module, data)),
        None if work().count() > HEADER => format!("its test has more than {HEADER} instructions"),
        None => {
            remarks.applied("rotated", span_of(body, of), || "this loop is now tested at its bottom".into());
            return true;
        }
    };
    remarks.missed("not-rotated", span_of(body, of), || format!("not rotated: {refusal}"));
    false
}

fn rotate(module: &mut Module, body: &mut Body, of: &Loop<'_>) {
    let (header, branch) = (of.header, body.terminator(of.header));
    let Some((_, targets)) = body[branch].fork() else { return };
    let (top, exit) = if of.contains(targets[0]) { (targets[0], targets[1]) } else { (targets[1], targets[0]) };
    let first_values = copy_header(module, body, of);
    let first = |value: Value| first_values.get(&value).copied().unwrap_or(value);

    // What the header defined now reaches the rest of the loop from two places.
    let mut exits: Vec<_> = of.exits(body).into_iter().map(|exit| exit.1).collect();
    exits.sort_unstable();
    exits.dedup();
    let mut users = body.snapshot(of.blocks()[1..].iter().copied());
    users.extend(exits.into_iter().chain([header]).flat_map(|block| body.phis(block)));
    let mut joined = FxHashMap::<Value, Value>::default();
    let old_phis: Vec<_> = body.phis(top).collect();
    for user in users {
        body.resolve_operands(user);
        for index in 0..body[user].operands.len() {
            let value = body[user].operands[index];
            let Some(inst) = value.as_inst().filter(|&inst| body.parent(inst) == Some(header)) else { continue };
            if body.place_of_use(user, index) == header {
                continue;
            }
            body[user].operands[index] = *joined.entry(value).or_insert_with(|| {
                let InstData { ty, name, span, .. } = body[inst];
                let phi = Builder::at_end(module, body, top, span).phi(top, ty);
                body[phi].operands.extend([first(value), of.entering.into(), value, header.into()]);
                body[phi].name = name;
                phi.into()
            });
        }
    }

    let condition = first(body[branch].operands[0]);
    let always_enters = module.as_int(condition) == Some(u64::from(targets[0] == top));
    for phi in old_phis.into_iter().chain(body.phis(exit).filter(|_| !always_enters).collect::<Vec<_>>()) {
        let value = body[phi].incoming_from(header).map(first);
        value.into_iter().for_each(|value| body[phi].add_incoming(value, of.entering));
    }
    body.edit_phis(header, |phi| phi.retain_incoming(|from| from != of.entering));
    let guard = body.terminator(of.entering);
    body[guard].span = body[branch].span;
    match always_enters {
        true => set_terminator(module, body, of.entering, Op::Br, &[top.into()]),
        false => {
            set_terminator(module, body, of.entering, Op::CondBr, &[condition, targets[0].into(), targets[1].into()])
        }
    }
}

/// Runs the header's first iteration in the preheader, and gives what each of its values is there.
fn copy_header(module: &mut Module, body: &mut Body, of: &Loop<'_>) -> FxHashMap<Value, Value> {
    let (mut builder, mut copies) = (before_loop(module, body, of), FxHashMap::<Value, Value>::default());
    for inst in builder.body.snapshot([of.header]) {
        let data = builder.body[inst].clone();
        let copy = match data.op {
            Op::CondBr => break,
            Op::Phi => data.incoming_from(of.entering).unwrap_or(inst.into()),
            _ => copy_mapped(&mut builder, data, |value| copies.get(&value).copied().unwrap_or(value)),
        };
        copies.insert(inst.into(), copy);
    }
    copies
}
