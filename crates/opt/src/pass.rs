//! What a pass is, and how one is run.

use crate::dce::Swept;
use crate::{RemarkKind, Remarks};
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
    /// Runs on each function that has a body, perhaps in a [`Fork`]: it may neither look into other bodies nor edit a global.
    Function(OnFunction),
}

impl Pass {
    /// Takes a valid module and leaves one. Debug builds, and so all tests, check that.
    pub fn apply(&self, module: &mut Module, remarks: &mut Remarks) -> Result<bool> {
        self.apply_as(module, remarks, |module, remarks| self.run_on(&module.definitions(), module, remarks))
    }

    pub(crate) fn run_on(&self, functions: &[GlobalId], module: &mut Module, remarks: &mut Remarks) -> Result<bool> {
        match self.run {
            Run::Module(run) => {
                let changed = run(module, remarks)?;
                // It may have changed what a callee can do, and so which calls are dead.
                let bodies = module.globals().iter().filter(|_| changed).filter_map(|&id| module[id].body());
                bodies.for_each(Body::forget::<Swept>);
                Ok(changed)
            }
            Run::Function(run) => {
                let edits_before = module.global_edits;
                let on_one = |changed, &id| apply_to(module, id, run, remarks).map(|now| changed | now);
                let changed = functions.iter().try_fold(false, on_one);
                assert_eq!(module.global_edits, edits_before, "a pass on functions edits no global");
                changed
            }
        }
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
        self.check(|| verify(module)).map(|()| changed)
    }

    /// In a debug build, blames the pass for the first error.
    pub(crate) fn check(&self, verify: impl FnOnce() -> Vec<Diagnostic>) -> Result<()> {
        let faults = cfg!(debug_assertions).then(verify).unwrap_or_default();
        match faults.into_iter().find(|it| it.severity == Severity::Error) {
            Some(fault) => Err(Diagnostic::bug(fault.span, format!("after {}, {}", self.name, fault.message))),
            None => Ok(()),
        }
    }
}

/// A pass that makes no remark of its own on a function that it shrinks gets one that says by how much.
fn apply_to(module: &mut Module, id: GlobalId, run: OnFunction, remarks: &mut Remarks) -> Result<bool> {
    let (before, earlier_remarks) = (remarks.are_wanted().then(|| module.size_of(id)), remarks.count());
    let changed = module.edit_body(id, |module, body| {
        let outcome = run(module, id, body, remarks);
        if matches!(outcome, Ok(true)) {
            body.compact();
        }
        outcome
    })?;
    let sizes =
        before.filter(|_| changed && remarks.count() == earlier_remarks).map(|before| (before, module.size_of(id)));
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
