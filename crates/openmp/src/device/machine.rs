//! Answers the linked runtime's questions about the target.

use super::calls::runtime_name;
use super::edit::tidy;
use super::link::MODE;
use warpglass_analysis::reached_globals;
use warpglass_gpu::module_warp_width;
use warpglass_ir::text::describe_global;
use warpglass_ir::*;
use warpglass_opt::{LATE_INSTCOMBINE, Pass, Remarks, Run, SIMPLIFYCFG, SROA};

/// What runs a kernel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Machine {
    /// The simulator's IR engine.
    Ir,
    Ptx,
    /// AMDGCN with waves of 32 lanes, and of 64.
    Wave32,
    Wave64,
    WebGpu,
}

/// The attribute in which `openmp-opt` leaves what kept a kernel generic.
pub const OBSTACLE: &str = "omp-generic-because";

/// As many lanes as a block can have.
const BLOCK: u64 = 1024;

macro_rules! pass_for {
    ($machine:ident) => {
        &Pass {
            name: "openmp-machine",
            summary: "Fits the OpenMP device runtime to the target's warps and barriers",
            run: Run::Module(|module, remarks| Machine::$machine.fit(module, remarks)),
        }
    };
}

impl Machine {
    /// It comes after [`OPENMP_RUNTIME`](super::OPENMP_RUNTIME).
    pub fn pass(self) -> &'static Pass {
        match self {
            Machine::Ir => pass_for!(Ir),
            Machine::Ptx => pass_for!(Ptx),
            Machine::Wave32 => pass_for!(Wave32),
            Machine::Wave64 => pass_for!(Wave64),
            Machine::WebGpu => pass_for!(WebGpu),
        }
    }

    fn has_warps(self, module: &Module) -> bool {
        match self {
            Machine::Ir | Machine::Wave64 => true,
            Machine::Ptx | Machine::Wave32 => module_warp_width(module) == 32,
            Machine::WebGpu => false,
        }
    }

    fn fit(self, module: &mut Module, remarks: &mut Remarks) -> Result<bool> {
        let mut kernels = module.definitions();
        kernels.retain(|&id| module.string_attribute(id, MODE).is_some());
        let (has_warps, mut changed) = (kernels.is_empty() || self.has_warps(module), false);
        for kernel in kernels {
            let mut functions = reached_globals(module, [kernel]);
            functions.retain(|&id| module[id].body().is_some());
            // A back end keeps the whole block in step to emulate a warp operation.
            let emulates_warps = !has_warps && functions.iter().any(|&id| has_vendor_warp_operation(module, id));
            let lanes = match self {
                _ if emulates_warps => BLOCK,
                Machine::Ir | Machine::Ptx => 1,
                Machine::Wave32 => 32,
                Machine::Wave64 => 64,
                Machine::WebGpu => BLOCK,
            };
            if lanes == BLOCK && module.string_attribute(kernel, MODE) == Some("generic") {
                remarks.missed("one-thread-teams", module[kernel].span, || explain(module, kernel));
            }
            let answers = [
                ("barrier_lanes", lanes),
                ("has_warps", has_warps.into()),
                ("has_fences", (self != Machine::WebGpu).into()),
            ];
            for id in functions {
                let has_asked = module.edit_body(id, |module, body| answer(module, body, &answers));
                // The IR engine runs the user's code as it stands, so that it can find its faults.
                if has_asked && self != Machine::Ir {
                    let fold = [&LATE_INSTCOMBINE, &SIMPLIFYCFG];
                    tidy(module, id, &[&fold[..], &[&SROA], &fold, &fold].concat())?;
                }
                changed |= has_asked;
            }
        }
        Ok(changed)
    }
}

fn answer(module: &mut Module, body: &mut Body, answers: &[(&str, u64)]) -> bool {
    let question = |inst: Inst| {
        let name = runtime_name(module, &body[inst])?.strip_prefix("omp.machine.")?;
        module.types.int_bits(body[inst].ty)?;
        answers.iter().find(|it| it.0 == name).map(|it| (inst, it.1))
    };
    let asked: Vec<_> = body.all_insts().filter_map(question).collect();
    asked.iter().for_each(|&(inst, value)| body.replace(inst, module.number(body[inst].ty, value)));
    !asked.is_empty()
}

/// AMDGPU's calls that are neither pure nor a barrier work across the wave.
fn has_vendor_warp_operation(module: &Module, id: GlobalId) -> bool {
    let is_across = |data: &InstData| {
        let name = runtime_name(module, data).unwrap_or_default();
        let is_convergent = module.callee(data).is_some_and(|it| module.function_attribute(it, "convergent").is_some());
        (name.starts_with("llvm.amdgcn.") || name.starts_with("__ockl_")) && is_convergent && !name.contains("barrier")
    };
    module[id].body().is_some_and(|body| body.all_insts().any(|inst| is_across(&body[inst])))
}

fn explain(module: &Module, kernel: GlobalId) -> String {
    let why = match module.string_attribute(kernel, OBSTACLE) {
        Some(obstacle) => format!("it stays generic because of {obstacle}"),
        None => "`openmp-opt`, which is part of -O2, may make it SPMD".to_owned(),
    };
    let name = describe_global(module, kernel);
    format!("`{name}` is generic, and here workers cannot wait for a main thread, so each team has one thread; {why}")
}
