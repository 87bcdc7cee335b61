//! The functions that a kernel is known to run, and which of them are its sequential code.

use crate::device::calls::{Entry, assumes, body_of, calls_to, fork, function_behind};
use crate::device::copies::{Copies, Edges, constant_operands, references};
use crate::device::edit::tidy;
use rustc_hash::{FxHashMap, FxHashSet};
use warpglass_analysis::Uses;
use warpglass_ir::*;
use warpglass_opt::{SROA, remove_unreachable_blocks};

pub struct Scope {
    pub kernel: GlobalId,
    /// Everything that it calls or forks, itself first. Those that call the runtime are the kernel's own.
    pub functions: Vec<GlobalId>,
    /// In a generic kernel, those that the main thread runs, the kernel first. Nothing else calls them.
    pub sequential: Vec<GlobalId>,
}

/// The callee of a call, if its body is the one that will run.
pub fn known_callee(module: &Module, data: &InstData) -> Option<GlobalId> {
    module.callee(data).filter(|&id| matches!(data.op, Op::Call(_)) && is_known(module, id))
}

pub fn is_known(module: &Module, id: GlobalId) -> bool {
    let is_plain = module[id].body().is_some_and(Body::has_plain_control_flow)
        && module.types.signature(module[id].value_type).is_some_and(|it| !it.variadic);
    is_plain && !module[id].linkage.is_interposable() && !module.is_kernel(id)
}

pub fn is_amenable(module: &Module, data: &InstData) -> bool {
    assumes(module, data, "ompx_spmd_amenable")
}

const CALLS_AND_FORKS: Edges = |module, body| {
    constant_operands(body, |data, index| match index {
        0 => known_callee(module, data).is_some(),
        fork::OUTLINED | fork::WRAPPER => {
            Entry::of(module, data) == Some(Entry::Fork) && function_behind(module, data.operands[index]).is_some()
        }
        _ => false,
    })
};

/// The calls by which sequential code goes on.
const SEQUENTIAL_CALLS: Edges = |module, body| {
    let goes_on = |data: &InstData| known_callee(module, data).is_some() && !is_amenable(module, data);
    let insts = body.snapshot(common_blocks(module, body)).into_iter();
    insts.filter(|&inst| goes_on(&body[inst])).map(|inst| (inst, 0)).collect()
};

/// The block that only the winner of a reduction across teams enters.
pub fn winner_block(module: &Module, body: &Body, reduction: Inst) -> Option<Block> {
    let uses = Uses::of(body);
    let &[test] = uses.users(reduction) else { return None };
    let (&[branch], Op::ICmp(IntPredicate::Eq)) = (uses.users(test), body[test].op) else { return None };
    let (_, [winner, _]) = body[branch].fork().filter(|_| module.as_int(body[test].operands[1]) == Some(1))?;
    (body.flow().cfg.predecessors(winner).len() == 1).then_some(winner)
}

/// The blocks that all threads would run in SPMD mode, in an order that has definitions first.
pub fn common_blocks(module: &Module, body: &Body) -> Vec<Block> {
    let (flow, reductions) = (body.flow(), calls_to(module, body, Entry::GridReduce));
    let winners: Vec<_> = reductions.into_iter().filter_map(|call| winner_block(module, body, call)).collect();
    flow.cfg.order().iter().copied().filter(|&block| !winners.iter().any(|&it| flow.dominates(it, block))).collect()
}

pub fn closure(root: GlobalId, mut next: impl FnMut(GlobalId) -> Vec<GlobalId>) -> Vec<GlobalId> {
    let (mut found, mut seen, mut done) = (vec![root], FxHashSet::from_iter([root]), 0);
    while let Some(&id) = found.get(done) {
        found.extend(next(id).into_iter().filter(|&it| seen.insert(it)));
        done += 1;
    }
    found
}

fn known_by(module: &Module, id: GlobalId, edges: Edges) -> Vec<GlobalId> {
    references(module, id, edges).into_iter().filter(|&it| is_known(module, it)).collect()
}

fn all_functions(module: &Module, kernel: GlobalId) -> Vec<GlobalId> {
    closure(kernel, |id| known_by(module, id, CALLS_AND_FORKS))
}

fn sequential_functions(module: &Module, kernel: GlobalId) -> Vec<GlobalId> {
    closure(kernel, |id| known_by(module, id, SEQUENTIAL_CALLS))
}

/// Takes clang's variables out of memory in all that the kernels run. That can show where a function pointer leads.
pub fn prepare(module: &mut Module, kernels: &[GlobalId]) -> Result<()> {
    let (mut work, mut seen) = (kernels.to_vec(), FxHashSet::default());
    while let Some(id) = work.pop() {
        if seen.insert(id) {
            module.edit_body(id, remove_unreachable_blocks);
            tidy(module, id, &[&SROA])?;
            work.extend(known_by(module, id, CALLS_AND_FORKS));
        }
    }
    Ok(())
}

impl Scope {
    /// Copies what has to be the kernel's own.
    pub fn claim(module: &mut Module, kernel: GlobalId, is_generic: bool, copies: &mut Copies) -> Scope {
        let functions = all_functions(module, kernel);
        let mut callers = FxHashMap::<GlobalId, Vec<GlobalId>>::default();
        for &id in &functions {
            references(module, id, CALLS_AND_FORKS).into_iter().for_each(|it| callers.entry(it).or_default().push(id));
        }
        let uses_runtime = |id: &GlobalId| {
            let body = body_of(module, *id);
            body.all_insts().any(|inst| Entry::of(module, &body[inst]).is_some())
        };
        callers.insert(kernel, functions.iter().copied().filter(uses_runtime).collect());
        let members = closure(kernel, |id| callers.remove(&id).unwrap_or_default());
        copies.separate(module, kernel, &members[1..], CALLS_AND_FORKS);
        if is_generic {
            let members = sequential_functions(module, kernel);
            copies.separate(module, kernel, &members[1..], SEQUENTIAL_CALLS);
        }
        let sequential = if is_generic { sequential_functions(module, kernel) } else { Vec::new() };
        Scope { kernel, functions: all_functions(module, kernel), sequential }
    }

    /// The sequential functions of which only one call can be under way at a time.
    pub fn without_recursion(&self, module: &Module) -> FxHashSet<GlobalId> {
        if self.sequential.is_empty() {
            return FxHashSet::default();
        }
        let mut waiting = FxHashMap::<GlobalId, usize>::default();
        let calls = self.sequential.iter().flat_map(|&id| known_by(module, id, SEQUENTIAL_CALLS));
        calls.for_each(|callee| *waiting.entry(callee).or_default() += 1);
        let ready = closure(self.kernel, |id| {
            let callees = known_by(module, id, SEQUENTIAL_CALLS).into_iter();
            let is_last = |callee: &GlobalId| *waiting.entry(*callee).and_modify(|left| *left -= 1).or_default() == 0;
            callees.filter(is_last).collect()
        });
        ready.into_iter().collect()
    }
}
