//! The parallel regions that a generic kernel's main thread may start.

use super::pointers::Site;
use super::scope::{closure, is_known, known_callee};
use crate::device::calls::{Entry, assumes, body_of, fork, function_behind};
use warpglass_analysis::effects::Behaviour;
use warpglass_ir::text::describe_global;
use warpglass_ir::*;

#[derive(Default)]
pub struct Regions {
    pub forks: Vec<Site>,
    /// The calls that may start others.
    pub hiding: Vec<Site>,
}

impl Regions {
    pub fn of(module: &Module, kernel: GlobalId) -> Regions {
        let mut regions = Regions::default();
        closure(kernel, |id| {
            let (body, mut callees) = (body_of(module, id), Vec::new());
            for inst in body.all_insts() {
                let data = &body[inst];
                let is_promised = ["omp_no_openmp", "omp_no_parallelism"].iter().any(|it| assumes(module, data, it));
                match (Entry::of(module, data), known_callee(module, data)) {
                    (Some(Entry::Fork), _) if has_plain_wrapper(module, data) => regions.forks.push((id, inst)),
                    (Some(Entry::Fork | Entry::TaskAlloc), _) => regions.hiding.push((id, inst)),
                    (_, Some(callee)) => callees.push(callee),
                    (None, _) if !is_promised && is_unknown_call(module, data) => regions.hiding.push((id, inst)),
                    _ => {}
                }
            }
            callees
        });
        regions
    }

    pub fn is_empty(&self) -> bool {
        self.forks.is_empty() && self.hiding.is_empty()
    }
}

/// A region without a wrapper is run by the main thread alone.
fn has_plain_wrapper(module: &Module, call: &InstData) -> bool {
    let fits = |id: GlobalId| {
        let signature = module.types.signature(module[id].value_type);
        is_known(module, id)
            && signature.is_some_and(|it| it.result == Type::VOID && *it.params == [Type::I16, Type::I32])
    };
    let wrapper = call.operands[fork::WRAPPER];
    module.const_kind(wrapper) == Some(&ConstKind::Zero) || function_behind(module, wrapper).is_some_and(fits)
}

/// A call to code that we cannot see, and that may write.
pub fn is_unknown_call(module: &Module, data: &InstData) -> bool {
    let is_built_in = module.callee(data).is_some_and(|id| module.name(id).starts_with("llvm."));
    data.op.call().is_some() && !is_built_in && module.intrinsic(data).is_none() && Behaviour::of(module, data).writes
}

/// Words for a call, and for why we cannot see what it does.
pub fn describe_call(module: &Module, data: &InstData) -> String {
    let Some(callee) = module.callee(data) else { return "a call through a pointer".into() };
    let why = match () {
        _ if Entry::of(module, data).is_some() || module.name(callee).starts_with("llvm.") => "",
        _ if module[callee].is_declaration() => ", which is not defined here",
        _ if module[callee].linkage.is_interposable() => ", which is weak and so may be replaced",
        _ => "",
    };
    format!("the call to `{}`{why}", describe_global(module, callee))
}
