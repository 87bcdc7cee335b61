//! Running a launch in the simulator.

mod stepping;

use crate::executable::{Executable, Origins};
use crate::launch::Launch;
use crate::pipeline::{Pipeline, check_arch, chosen_passes};
use crate::program::Program;
use crate::report::Locator;
use crate::webgpu::GpuJob;
use crate::{Engine, Failure, Finding, Input, Language, LineStats, Request, RunResult, Target, assembly};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use warpglass_ir::{self as ir, Span};
use warpglass_sim::{self as sim, Limits, Simulation};

/// Runs the request's launch, or without one `main`. Assembly runs on its own engine, whatever `engine` says.
///
/// A fault of the kernel is no failure: the result has findings, and the buffers as the run left them.
pub fn run(request: &Request, engine: Engine) -> Result<RunResult, Failure> {
    run_within(request, engine, Limits::default())
}

pub(crate) fn run_within(request: &Request, engine: Engine, limits: Limits) -> Result<RunResult, Failure> {
    let mut run = Run::within(request, engine, limits, false)?;
    while run.advance(u64::MAX) {}
    run.finish()
}

/// A launch that goes a few instructions at a time. Where it is paused makes no difference to what it does.
pub struct Run<'a> {
    work: Work<'a>,
    result: RunResult,
    locator: Locator<'a>,
}

enum Work<'a> {
    /// With the text that runs, and the way from that to the source.
    Kernel(Box<Simulation>, String, Origins),
    Program(Box<Program<'a>>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub blocks_done: u64,
    /// 0 while host code runs.
    pub blocks: u64,
    pub instructions: u64,
}

impl std::fmt::Display for Progress {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (block, millions) = (self.blocks_done + 1, self.instructions as f64 / 1e6);
        if self.blocks == 0 {
            return write!(formatter, "on the host, {millions:.1} million instructions");
        }
        write!(formatter, "block {block} of {}, {millions:.1} million instructions", self.blocks)
    }
}

impl<'a> Run<'a> {
    pub fn new(request: &'a Request, engine: Engine) -> Result<Run<'a>, Failure> {
        Run::within(request, engine, Limits::default(), false)
    }

    fn within(request: &'a Request, engine: Engine, limits: Limits, is_legible: bool) -> Result<Run<'a>, Failure> {
        let target = match (request.language, engine) {
            (Language::Ptx, _) => Some(Target::Ptx),
            (Language::Amdgcn, _) | (_, Engine::Amdgcn) => Some(Target::Amdgcn),
            (_, Engine::Ptx) => Some(Target::Ptx),
            (_, Engine::Ir) => None,
        };
        Run::for_target(request, target, limits, is_legible)
    }

    /// Host code whose launches WebGPU serves. When it cannot [`advance`](Self::advance), it may have a job.
    pub fn with_webgpu(request: &'a Request) -> Result<Run<'a>, Failure> {
        match Launch::of_kernel(request)? {
            Some(_) => Err(Failure::in_options("this launch is of a kernel, and needs no host")),
            None => Run::for_target(request, Some(Target::Wgsl), Limits::default(), false),
        }
    }

    /// The result of the job goes to [`complete`](Self::complete), before anything else is done.
    pub fn take_job(&mut self) -> Option<GpuJob> {
        if let Work::Program(program) = &mut self.work { program.job.take() } else { None }
    }

    pub fn complete(&mut self, result: RunResult) {
        if let Work::Program(program) = &mut self.work {
            program.complete(result);
        }
    }

    fn for_target(
        request: &'a Request,
        target: Option<Target>,
        limits: Limits,
        is_legible: bool,
    ) -> Result<Run<'a>, Failure> {
        check_arch(request, target)?;
        let (passes, launch) = (chosen_passes(request, &[])?, Launch::of(request)?);
        let locator = Locator::new(Input::Source, &request.source);
        let start = |kernel: ir::Result<Box<dyn sim::Kernel + '_>>, launch: Launch| {
            Simulation::new(kernel?, launch.for_simulator(), limits).map(Box::new)
        };
        if request.language.is_assembly() {
            let launch = launch.filter(|it| it.function.is_none()).ok_or_else(Launch::missing)?;
            let kernel = assembly::load(request, request.kernel.as_deref().or(launch.kernel.as_deref()));
            let (result, simulation) = (launch.untouched_result(), start(kernel, launch));
            let work = Work::Kernel(
                simulation.map_err(|error| locator.fail(error))?,
                request.source.clone(),
                Origins::default(),
            );
            return Ok(Run { work, result, locator });
        }
        let mut pipeline = Pipeline::new(request)?;
        pipeline.is_legible = is_legible;
        let mut launch = Launch::or_main(launch, &pipeline)?;
        let result = RunResult { warnings: pipeline.warnings.clone(), ..launch.untouched_result() };
        if launch.function.is_some() {
            let work = Work::Program(Box::new(Program::new(pipeline, launch, &passes, target, limits)?));
            return Ok(Run { work, result, locator });
        }
        let kernel = pipeline.focus(Some(&mut launch))?;
        pipeline.apply_all(&passes)?;
        let executable = Executable::new(&mut pipeline, kernel, target)?;
        let simulation =
            start(executable.load(), launch).map_err(|error| locator.fail(executable.origins.moved(*error)))?;
        Ok(Run { work: Work::Kernel(simulation, executable.text().to_owned(), executable.origins), result, locator })
    }

    /// The launch of a kernel that is under way.
    pub(crate) fn simulation(&self) -> Option<(&Simulation, &Origins)> {
        match &self.work {
            Work::Kernel(simulation, _, origins) => Some((simulation, origins)),
            Work::Program(program) => program.running().map(|(simulation, kernel)| (simulation, &kernel.origins)),
        }
    }

    /// Issues up to so many instructions, and says whether the launch has more.
    pub fn advance(&mut self, instructions: u64) -> bool {
        match &mut self.work {
            Work::Kernel(simulation, ..) => simulation.advance(instructions),
            Work::Program(program) => program.advance(instructions),
        }
    }

    pub fn progress(&self) -> Progress {
        let [blocks_done, blocks, instructions] = match (self.simulation(), &self.work) {
            (None, Work::Program(program)) => [0, 0, program.host.steps()],
            (simulation, _) => simulation.map_or([0; 3], |it| it.0.progress()),
        };
        Progress { blocks_done, blocks, instructions }
    }

    /// What the launch has done so far. It fails if host code has come to something that cannot be run.
    pub fn finish(self) -> Result<RunResult, Failure> {
        let mut result = self.result;
        let (outcome, origins) = match self.work {
            Work::Kernel(simulation, _, origins) => (simulation.finish(), origins),
            Work::Program(program) => (program.finish(&mut result)?, Origins::default()),
        };
        let line = |span: Span| self.locator.line(origins.of(span));
        result.buffers.iter_mut().zip(outcome.buffers).for_each(|(buffer, bytes)| buffer.bytes = bytes);
        let mut lines = BTreeMap::new();
        for (span, counts) in outcome.counts {
            result.stats.add(counts);
            lines.entry(line(span)).or_insert(LineStats { line: line(span), ..LineStats::default() }).add(counts);
        }
        (result.lines, result.stdout) = (lines.into_values().collect(), outcome.stdout);
        for finding in outcome.findings.into_iter().map(|finding| locate(finding, line)) {
            // Several instructions can come from one line.
            let key = |it: &Finding| (it.kind.clone(), it.line, it.other_line);
            match result.findings.iter_mut().find(|it| key(it) == key(&finding)) {
                Some(same) => same.count += finding.count,
                None => result.findings.push(finding),
            }
        }
        let warn = |caveat| ir::Diagnostic {
            severity: ir::Severity::Warning,
            ..*ir::Diagnostic::error("simulator-limit", Span::NONE, caveat)
        };
        result.warnings.extend(outcome.caveats.into_iter().map(|caveat| self.locator.diagnostic(warn(caveat))));
        Ok(result)
    }
}

fn locate(sim::Finding { kind, span, message, other, count }: sim::Finding, line: impl Fn(Span) -> u32) -> Finding {
    let other_line = other.map(&line).filter(|&line| line != 0);
    let message = other_line.iter().fold(message, |message, line| format!("{message} on line {line}"));
    Finding { kind: kind.name().to_owned(), line: line(span), message, other_line, count }
}
