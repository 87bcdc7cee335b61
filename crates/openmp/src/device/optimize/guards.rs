//! Leaves the writes of sequential code to thread 0.
//!
//! ```text
//! barrier                      only if others may still be reading
//! if (tid == 0) { writes; shared = result }
//! barrier
//! result = shared; barrier     only if a result is used
//! ```
//!
//! LLVM has no barrier in front, so that a slow thread can read what was written too early and take another branch.

use super::spmd::Role;
use crate::device::edit::{add_shared, runtime_call};
use rustc_hash::{FxHashMap, FxHashSet};
use warpglass_analysis::Uses;
use warpglass_ir::*;

/// Gives the number of guards.
pub fn insert(
    module: &mut Module,
    body: &mut Body,
    roles: &SecondaryMap<Inst, Role>,
    is_kernel: bool,
) -> Result<usize> {
    let blocks: Vec<_> = body.blocks().collect();
    let runs: Vec<_> = blocks.into_iter().flat_map(|block| gather_runs(body, block, roles)).collect();
    let run_of: FxHashMap<_, _> =
        runs.iter().enumerate().flat_map(|(index, run)| run.iter().map(move |&inst| (inst, index))).collect();
    let (exposed, uses) = (after_reads(body, roles, &run_of, is_kernel), Uses::of(body));
    let (originals, mut heirs) = (body.snapshot(body.blocks()), FxHashMap::default());
    for &inst in originals.iter().filter(|&&inst| roles[inst] == Role::Unguarded && exposed.contains(&inst)) {
        barrier(&mut Builder::before(module, body, inst))?;
    }
    // Last run first, so that splitting blocks moves nothing twice.
    for (index, run) in runs.iter().enumerate().rev() {
        let is_wanted = |&inst: &Inst| uses.users(inst).iter().any(|user| run_of.get(user) != Some(&index));
        let results: Vec<_> = run.iter().copied().filter(is_wanted).collect();
        heirs.extend(guard(Builder::before(module, body, run[0]), run, &results, exposed.contains(&run[0]))?);
    }
    for user in originals {
        for index in 0..body[user].operands.len() {
            let is_hidden = |inst: &Inst| run_of.get(inst).is_some_and(|run| run_of.get(&user) != Some(run));
            match body[user].operands[index].as_inst().filter(is_hidden).map(|inst| heirs.get(&inst)) {
                Some(Some(&heir)) => body[user].operands[index] = heir,
                Some(None) => body.remove(user),
                None => {}
            }
        }
    }
    Ok(runs.len())
}

/// Stretches from one guarded instruction to another that a single thread can run. What need not be in one is moved ahead.
fn gather_runs(body: &mut Body, block: Block, roles: &SecondaryMap<Inst, Role>) -> Vec<Vec<Inst>> {
    let (mut runs, mut run, mut between) = (Vec::new(), Vec::<Inst>::new(), Vec::new());
    let mut dependent = FxHashSet::default();
    for inst in body.snapshot([block]) {
        let depends = body[inst].operands.iter().any(|it| it.as_inst().is_some_and(|it| dependent.contains(&it)));
        match roles[inst] {
            Role::Guarded => {
                run.append(&mut between);
                run.push(inst);
                dependent.insert(inst);
            }
            _ if run.is_empty() || body[inst].op.is_debug() => {}
            _ if body[inst].op.is_pure() && !depends => body.place_before(inst, run[0]),
            Role::Value | Role::Load => {
                between.push(inst);
                dependent.insert(inst);
            }
            _ => {
                runs.push(std::mem::take(&mut run));
                between.clear();
                dependent.clear();
            }
        }
    }
    runs
}

/// The instructions that some thread may come to while another still has a read before it.
fn after_reads(
    body: &Body,
    roles: &SecondaryMap<Inst, Role>,
    run_of: &FxHashMap<Inst, usize>,
    is_kernel: bool,
) -> FxHashSet<Inst> {
    let reads = |inst: &Inst| matches!(roles[*inst], Role::Reads | Role::Load) && !run_of.contains_key(inst);
    let mut work: Vec<_> = body.all_insts().filter(reads).collect();
    work.extend(body.first_inst(body.entry()).filter(|_| !is_kernel));
    let mut exposed = FxHashSet::default();
    while let Some(inst) = work.pop() {
        if exposed.insert(inst) && !matches!(roles[inst], Role::Guarded | Role::Fork) {
            work.extend(body.next_inst(inst));
            let targets = body[inst].successors().filter(|_| body[inst].op.is_terminator());
            work.extend(targets.filter_map(|block| body.first_inst(block)));
        }
    }
    exposed
}

fn barrier(builder: &mut Builder<'_>) -> Result<()> {
    let arguments = [builder.module.zero(Type::PTR), builder.i32(0)];
    runtime_call(builder, "__kmpc_barrier_simple_spmd", Type::VOID, &arguments).map(drop)
}

pub fn is_thread_zero(builder: &mut Builder<'_>) -> Result<Value> {
    let tid = runtime_call(builder, "__kmpc_get_hardware_thread_id_in_block", Type::I32, &[])?;
    Ok(builder.icmp_imm(IntPredicate::Eq, tid, 0))
}

/// Gives what all threads then have for each result.
fn guard(mut builder: Builder<'_>, run: &[Inst], results: &[Inst], waits: bool) -> Result<Vec<(Inst, Value)>> {
    let (head, name) = (builder.block(), builder.module.symbols.intern("guard.done"));
    let rest = builder.body.next_inst(run[run.len() - 1]).expect("a terminator is not guarded");
    let tail = builder.body.split_block(rest, Some(name));
    builder.position = Position::End(head);
    let guarded = builder.new_block("guard");
    run.iter().for_each(|&inst| builder.body.place(inst, guarded, None));
    if waits {
        barrier(&mut builder)?;
    }
    let is_chosen = is_thread_zero(&mut builder)?;
    builder.cond_br(is_chosen, guarded, tail);
    builder.position = Position::Before(rest);
    barrier(&mut builder)?;
    let mut heirs = Vec::new();
    for &result in results {
        let InstData { ty, name, span, .. } = builder.body[result];
        let name = format!("{}.broadcast", name.map_or("result", |name| &builder.module.symbols[name]));
        let place = add_shared(builder.module, &name, ty, span);
        let place = builder.module.address_of(place);
        builder.position = Position::End(guarded);
        builder.store(result.into(), place, Access::default());
        builder.position = Position::Before(rest);
        heirs.push((result, builder.load(ty, place, Access::default())));
    }
    if !results.is_empty() {
        barrier(&mut builder)?;
    }
    builder.position = Position::End(guarded);
    builder.br(tail);
    Ok(heirs)
}
