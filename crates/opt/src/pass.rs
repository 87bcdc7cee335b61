//! What a pass is, and the one place that runs them.

use crate::dce::Swept;
use crate::{RemarkKind, Remarks};
use warpglass_analysis::set_aside;
use warpglass_ir::text::describe_global;
use warpglass_ir::*;

pub struct Pass {
    /// LLVM's name, where LLVM has the pass.
    pub name: &'static str,
    pub summary: &'static str,
    pub run: Run,
}

type OnFunction = fn(&mut Module, GlobalId, &mut Body, &mut Remarks) -> Result<bool>;

/// Each form answers whether it changed anything.
pub enum Run {
    Module(fn(&mut Module, &mut Remarks) -> Result<bool>),
    /// Runs on each function that has a body.
    Function(OnFunction),
}

impl Pass {
    /// Takes a valid module and leaves one. Debug builds, and so all tests, check that.
    pub fn apply(&self, module: &mut Module, remarks: &mut Remarks) -> Result<bool> {
        self.apply_within(&module.definitions(), module, remarks)
    }

    fn apply_within(&self, functions: &[GlobalId], module: &mut Module, remarks: &mut Remarks) -> Result<bool> {
        self.apply_as(module, remarks, |module, remarks| match self.run {
            Run::Module(run) => {
                let changed = run(module, remarks)?;
                // It may have changed what a callee can do, and so which calls are dead.
                let bodies = module.globals().iter().filter(|_| changed).filter_map(|&id| module[id].body());
                bodies.for_each(Body::forget::<Swept>);
                Ok(changed)
            }
            Run::Function(run) => {
                let on_one = |changed, &id| apply_to(module, id, run, remarks).map(|now| changed | now);
                functions.iter().try_fold(false, on_one)
            }
        })
    }

    /// The same with `run` in the place of its own, for a pass that has options.
    pub fn apply_as(
        &self,
        module: &mut Module,
        remarks: &mut Remarks,
        run: impl FnOnce(&mut Module, &mut Remarks) -> Result<bool>,
    ) -> Result<bool> {
        if remarks.begin(self.name) && remarks.are_wanted() {
            note_optnone(module, remarks);
        }
        let changed = run(module, remarks)?;
        if changed {
            module.forget_use_orders();
        }
        match cfg!(debug_assertions)
            .then(|| verify(module))
            .and_then(|faults| faults.into_iter().find(|it| it.severity == Severity::Error))
        {
            Some(fault) => Err(Diagnostic::bug(fault.span, format!("after {}, {}", self.name, fault.message))),
            None => Ok(changed),
        }
    }
}

/// About as many instructions as stay in a processor's own cache, with their analyses.
const BATCH: usize = 4096;

/// Applies each of the passes. In a large module, those that work on one function at a time take a few functions all
/// the way before the next few, which saves fetching every body from memory for every pass. Remarks come pass by pass,
/// so that is not done when they are wanted.
pub fn apply_all(passes: &[&Pass], module: &mut Module, remarks: &mut Remarks) -> Result<()> {
    let is_local = |pass: &Pass| matches!(pass.run, Run::Function(_));
    for group in passes.chunk_by(|first, second| is_local(first) && is_local(second)) {
        if !is_local(group[0]) || remarks.are_wanted() {
            group.iter().try_for_each(|pass| pass.apply(module, remarks).map(drop))?;
            continue;
        }
        let mut rest = &module.definitions()[..];
        while !rest.is_empty() {
            // A debug build verifies the whole module after each step, so it takes few steps.
            let mut room = if cfg!(debug_assertions) { BATCH.max(module.inst_count() / 2) } else { BATCH };
            let is_full = |&id: &GlobalId| {
                room = room.saturating_sub(inst_count(module, id));
                room == 0
            };
            let batch;
            (batch, rest) = rest.split_at(rest.iter().position(is_full).map_or(rest.len(), |last| last + 1));
            group.iter().try_for_each(|pass| pass.apply_within(batch, module, remarks).map(drop))?;
            batch.iter().filter_map(|&id| module[id].body()).for_each(|body| set_aside(module, body));
        }
    }
    Ok(())
}

fn inst_count(module: &Module, id: GlobalId) -> usize {
    module[id].body().map_or(0, Body::inst_count)
}

/// A pass that makes no remark of its own on a function that it shrinks gets one that says by how much.
fn apply_to(module: &mut Module, id: GlobalId, run: OnFunction, remarks: &mut Remarks) -> Result<bool> {
    let (before, earlier_remarks) = (remarks.are_wanted().then(|| inst_count(module, id)), remarks.count());
    let changed = module.edit_body(id, |module, body| {
        let outcome = run(module, id, body, remarks);
        if matches!(outcome, Ok(true)) {
            body.compact();
        }
        outcome
    })?;
    let sizes =
        before.filter(|_| changed && remarks.count() == earlier_remarks).map(|before| (before, inst_count(module, id)));
    if let Some((before, after)) = sizes.filter(|(before, after)| after < before) {
        remarks.applied("smaller", module[id].span, || {
            format!("`{}` went from {before} instructions to {after}", describe_global(module, id))
        });
    }
    Ok(changed)
}

fn note_optnone(module: &Module, remarks: &mut Remarks) {
    for id in module.definitions().into_iter().filter(|&id| module.function_attribute(id, "optnone").is_some()) {
        remarks.add(RemarkKind::Analysis, "optnone-ignored", module[id].span, || {
            let name = describe_global(module, id);
            format!("`optnone` and `noinline` on `{name}` are ignored, since `clang -O0` adds both to every function")
        });
    }
}
