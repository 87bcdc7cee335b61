//! What a pass is, and the one place that runs them.

use crate::Remarks;
use warpglass_ir::*;

pub struct Pass {
    /// LLVM's name, where LLVM has the pass.
    pub name: &'static str,
    pub summary: &'static str,
    pub run: Run,
}

/// Each form answers whether it changed anything.
pub enum Run {
    Module(fn(&mut Module, &mut Remarks) -> Result<bool>),
    /// Runs on each function that has a body.
    Function(fn(&mut Module, GlobalId, &mut Body, &mut Remarks) -> Result<bool>),
}

impl Pass {
    /// Takes a valid module and leaves one. Debug builds, and so all tests, check that.
    pub fn apply(&self, module: &mut Module, remarks: &mut Remarks) -> Result<bool> {
        remarks.begin(self.name);
        let changed = match self.run {
            Run::Module(run) => run(module, remarks)?,
            Run::Function(run) => module.definitions().into_iter().try_fold(false, |changed, id| {
                module.edit_body(id, |module, body| run(module, id, body, remarks)).map(|now| changed | now)
            })?,
        };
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
