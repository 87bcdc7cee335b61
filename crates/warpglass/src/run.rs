//! Running a launch in the simulator.

use crate::launch::Launch;
use crate::pipeline::{Pipeline, check_arch, choose_kernel, chosen_passes, lowering};
use crate::report::Locator;
use crate::{Engine, Failure, Finding, Input, Language, Request, RunResult, Target};
use warpglass_ir::{self as ir, LineIndex, Span};
use warpglass_sim::{self as sim, Limits};

/// Runs the request's launch. Assembly runs on its own engine, whatever `engine` says.
///
/// A fault of the kernel is no failure: the result has a finding, and the buffers as they were at that point.
pub fn run(request: &Request, engine: Engine) -> Result<RunResult, Failure> {
    run_within(request, engine, Limits::default())
}

pub(crate) fn run_within(request: &Request, engine: Engine, limits: Limits) -> Result<RunResult, Failure> {
    let target = match (request.language, engine) {
        (Language::Ptx, _) | (Language::Ll, Engine::Ptx) => Some(Target::Ptx),
        (Language::Amdgcn, _) | (Language::Ll, Engine::Amdgcn) => Some(Target::Amdgcn),
        (Language::Ll, Engine::Ir) => None,
    };
    check_arch(request, target)?;
    let (passes, mut launch) = (chosen_passes(request, &[])?, Launch::required(request)?);
    let locator = Locator::new(Input::Source, &request.source);
    if let Some(target) = target.filter(|_| request.language != Language::Ll) {
        let wanted = request.kernel.clone().or(launch.kernel.clone());
        let mut kernel = load(target, &request.source, wanted.as_deref()).map_err(|error| locator.fail(error))?;
        return simulate(&mut *kernel, launch, limits, &locator, |span| span);
    }
    let mut pipeline = Pipeline::new(request)?;
    let kernel = pipeline.focus(Some(&mut launch))?;
    pipeline.apply_all(&passes)?;
    let warnings = std::mem::take(&mut pipeline.warnings);
    let with_warnings = |result: RunResult| RunResult { warnings, ..result };
    let Some(target) = target else {
        pipeline.apply(&warpglass_gpu::GPU_DIALECT)?;
        return simulate(&mut *sim::ir::load(&pipeline.module, kernel), launch, limits, &locator, |span| span)
            .map(with_warnings);
    };
    pipeline.apply_all(&lowering(target))?;
    let emitted = pipeline.emit(target, None)?;
    let listing = pipeline.text(target, emitted)?;
    let lines = LineIndex::new(&listing.text);
    let origin = |span: Span| listing.origins.get(lines.line(span.start) as usize - 1).copied().unwrap_or_default();
    let mut kernel = load(target, &listing.text, None).map_err(|error| locator.fail(moved(*error, origin)))?;
    simulate(&mut *kernel, launch, limits, &locator, origin).map(with_warnings)
}

fn load(target: Target, text: &str, wanted: Option<&str>) -> ir::Result<Box<dyn sim::Kernel>> {
    let choose = |names: &[&str]| choose_kernel(names, wanted, Span::NONE);
    if target == Target::Ptx { sim::ptx::load(text, &choose) } else { sim::amdgcn::load(text, &choose) }
}

fn moved(error: ir::Diagnostic, origin: impl Fn(Span) -> Span) -> Box<ir::Diagnostic> {
    Box::new(ir::Diagnostic { span: origin(error.span), labels: Vec::new(), ..error })
}

/// `origin` leads from the text that runs back to the source.
fn simulate(
    kernel: &mut dyn sim::Kernel,
    launch: Launch,
    limits: Limits,
    locator: &Locator<'_>,
    origin: impl Fn(Span) -> Span,
) -> Result<RunResult, Failure> {
    let mut result = launch.untouched_result();
    let outcome =
        sim::run(kernel, launch.for_simulator(), limits).map_err(|error| locator.fail(moved(*error, &origin)))?;
    result.buffers.iter_mut().zip(outcome.buffers).for_each(|(buffer, bytes)| buffer.bytes = bytes);
    result.stats.instructions = outcome.instructions;
    let describe = |it: sim::Finding| Finding {
        kind: it.kind.name().to_owned(),
        line: locator.line(origin(it.span)),
        message: it.message,
    };
    result.findings = outcome.findings.into_iter().map(describe).collect();
    Ok(result)
}
