//! What the project's own page and benchmark ask for. Unlike the rest of this crate, it may change in any release.

pub use crate::analyses::{AccessFacts, BlockFacts, FunctionFacts, InductionFacts, LoopFacts, ValueFacts, analyze};
pub use crate::check_passes::{CheckedRun, check_passes};
pub use crate::language::language_of;
pub use crate::run::{Progress, Run, WarpState};
pub use crate::signature::{KernelInfo, ParameterInfo};
pub use crate::suggestion::{Suggestion, suggest_launch};
pub use crate::webgpu::{GpuJob, StorageBinding, prepare_gpu_job};
pub use warpglass_sim::Register;

use crate::launch::Launch;
use crate::pipeline::{Pipeline, check_arch, chosen_passes, lowering, named_passes, o2};
use crate::{Failure, Language, Listing, Remark, Request, Target, assembly, signature};
use serde::{Deserialize, Serialize};
use warpglass_c::Step;
use warpglass_ir::text::Strictness;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub name: String,
    pub summary: String,
    /// Whether the back end runs it, and not the request.
    pub is_lowering: bool,
    /// Whether it works on machine IR, which is then what [`Exploration::ir`] shows.
    pub is_machine: bool,
    /// `None` if an error came first.
    pub changed: Option<bool>,
}

/// One look at a valid source. A back end's refusal still leaves the stages before it to look at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exploration {
    pub kernels: Vec<KernelInfo>,
    pub stages: Vec<Stage>,
    /// The IR after the stage that was asked for, or after the last that succeeded.
    pub ir: Listing,
    pub shown_stage: usize,
    pub output: Result<Listing, Failure>,
    /// Each with the number of passes that had run when it was made.
    pub remarks: Vec<(usize, Remark)>,
    pub warnings: Vec<crate::Diagnostic>,
    pub known_passes: Vec<String>,
}

/// The passes that a request can name, each with its summary.
pub fn passes() -> impl Iterator<Item = (&'static str, &'static str)> {
    named_passes().map(|pass| (pass.name, pass.summary))
}

/// Compiles, and keeps the IR after `stage` passes; without one, after those of the request. `finished` hears of each
/// step as it ends.
///
/// Assembly is only read. A launch that does not fit is ignored, since only SPIR-V has a use for it.
pub fn explore(
    request: &Request,
    target: Target,
    stage: Option<usize>,
    finished: &mut dyn FnMut(&str),
) -> Result<Exploration, Failure> {
    let known_passes = self::passes().map(|pass| pass.0.to_owned()).collect();
    if request.language.is_assembly() {
        let (kernels, output, (stages, ir, shown_stage, remarks, warnings)) =
            (assembly::check(request)?, Ok(Listing::default()), Default::default());
        return Ok(Exploration { kernels, stages, ir, shown_stage, output, remarks, warnings, known_passes });
    }
    check_arch(request, Some(target))?;
    let pipeline = Pipeline::unverified(request, Strictness::Lenient)?;
    finished("parse");
    // OpenMP's steps are part of reading C, which can also stop short of each.
    let steps = [&[Step::None], &pipeline.steps[..]].concat();
    let (ahead, earlier) = (steps.len() - 1, stage.filter(|&stage| stage + 1 < steps.len()));
    let mut exploration = explore_passes(pipeline, target, stage.map(|stage| stage.saturating_sub(ahead)), finished)?;
    let describe = |step: &Step| {
        let (name, summary) = step.describe();
        Stage {
            name: name.to_owned(),
            summary: summary.to_owned(),
            is_lowering: false,
            is_machine: false,
            changed: Some(true),
        }
    };
    exploration.stages.splice(..0, steps[1..].iter().map(describe));
    exploration.remarks.iter_mut().for_each(|remark| remark.0 += ahead);
    exploration.shown_stage = earlier.unwrap_or(exploration.shown_stage + ahead);
    if let Some(stage) = earlier {
        exploration.ir = Pipeline::read(request, Strictness::Lenient, steps[stage])?.print();
    }
    Ok(Exploration { known_passes, ..exploration })
}

fn explore_passes(
    pipeline: Pipeline<'_>,
    target: Target,
    stage: Option<usize>,
    finished: &mut dyn FnMut(&str),
) -> Result<Exploration, Failure> {
    let request = pipeline.request;
    let again = |stage, finished: &mut dyn FnMut(&str)| {
        explore_passes(Pipeline::unverified(request, Strictness::Lenient)?, target, Some(stage), finished)
    };
    let chosen = chosen_passes(request, &o2())?;
    let passes = [chosen.clone(), lowering(request, target)].concat();
    let mut pipeline = pipeline.verified()?;
    finished("verify");
    let kernels = warpglass_gpu::kernels(&pipeline.module).unwrap_or_default();
    let kernels = kernels.into_iter().map(|id| signature::describe(&pipeline.module, id)).collect();
    let launch = Launch::of_kernel(request).ok().flatten();
    if let Some((launch, kernel)) = launch.as_ref().zip(pipeline.kernel(launch.as_ref()).ok()) {
        launch.size_local_parameters(&mut pipeline.module, kernel);
    }
    let describe = |(index, (name, summary)): (usize, (&str, &str))| Stage {
        name: name.to_owned(),
        summary: summary.to_owned(),
        is_lowering: index >= chosen.len(),
        is_machine: index >= passes.len(),
        changed: None,
    };
    let machine_stages = if target == Target::Amdgcn { warpglass_amdgcn::STAGES } else { &[] };
    let all =
        passes.iter().map(|it| (it.name, it.summary)).chain(machine_stages.iter().map(|it| (it.name, it.summary)));
    let mut stages: Vec<_> = all.enumerate().map(describe).collect();
    let (shown_stage, mut ir, mut outcome) = (stage.unwrap_or(chosen.len()).min(stages.len()), None, Ok(()));
    let (launch, mut remarks) = (Launch::of_kernel(request).ok().flatten(), Vec::new());
    for (done, step) in passes.iter().zip(&mut stages).map(Some).chain([None]).enumerate() {
        if done == shown_stage {
            ir = Some(pipeline.print());
            finished("print");
        }
        let Some((pass, stage)) = step else { break };
        if done == chosen.len() {
            pipeline.merge_aliases(target, launch.as_ref());
        }
        outcome = pipeline.apply(pass).map(|changed| stage.changed = Some(changed));
        remarks.extend(pipeline.take_remarks().into_iter().map(|remark| (done + 1, remark)));
        finished(pass.name);
        if outcome.is_err() && ir.is_none() {
            // The failed pass may have left the module half done.
            return again(done, finished);
        } else if outcome.is_err() {
            break;
        }
    }
    let emitted = match outcome {
        Ok(()) if target == Target::Amdgcn => pipeline.emit_amdgcn(|machine, made, locator| {
            for (step, done) in machine_stages.chunks(1).zip(passes.len() + 1..) {
                stages[done - 1].changed = Some(machine.apply(step, made)?);
                remarks.extend(made.take().into_iter().map(|remark| (done, locator.remark(remark))));
                finished(step[0].name);
                if done == shown_stage {
                    ir = Some(locator.listing(request, machine.listing()));
                    finished("print");
                }
            }
            Ok(())
        }),
        _ => outcome.and_then(|()| pipeline.emit(target, launch.as_ref())),
    };
    if ir.is_none() {
        return again(stages.iter().take_while(|it| it.changed.is_some()).count(), finished);
    }
    let output = emitted.and_then(|emitted| pipeline.text(target, emitted)).map(|listing| pipeline.listing(listing));
    let is_program = request.language == Language::C || pipeline.module.find_global("main").is_some();
    let output = output.or_else(|failure| match &failure.diagnostics[..] {
        [only] if only.rule == "no-kernel" && is_program => {
            let comment = if matches!(target, Target::Ptx | Target::Wgsl) { "//" } else { ";" };
            Ok(Listing {
                text: format!("{comment} This program has no kernel. Run takes it to the simulator's host.\n"),
                origins: Vec::new(),
            })
        }
        _ => Err(failure),
    });
    remarks.extend(pipeline.take_remarks().into_iter().map(|remark| (stages.len(), remark)));
    remarks.sort_by_key(|(stage, remark)| (*stage, remark.line));
    finished("emit");
    Ok(Exploration {
        kernels,
        stages,
        ir: ir.unwrap_or_default(),
        shown_stage,
        output,
        remarks,
        warnings: pipeline.warnings,
        known_passes: Vec::new(),
    })
}
