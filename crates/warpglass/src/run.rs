//! Running a launch in the simulator.

use crate::launch::Launch;
use crate::pipeline::{Pipeline, check_arch, chosen_passes, lowering};
use crate::report::Locator;
use crate::{Engine, Failure, Finding, Input, Language, LineStats, Request, RunResult, Target, assembly};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use warpglass_ir::{self as ir, LineIndex, Span};
use warpglass_sim::{self as sim, Limits, Register, Simulation};

/// Runs the request's launch. Assembly runs on its own engine, whatever `engine` says.
///
/// A fault of the kernel is no failure: the result has findings, and the buffers as the run left them.
pub fn run(request: &Request, engine: Engine) -> Result<RunResult, Failure> {
    run_within(request, engine, Limits::default())
}

pub(crate) fn run_within(request: &Request, engine: Engine, limits: Limits) -> Result<RunResult, Failure> {
    let mut run = Run::within(request, engine, limits)?;
    run.advance(u64::MAX);
    Ok(run.finish())
}

/// A launch that goes a few instructions at a time. Where it is paused makes no difference to what it does.
pub struct Run<'a> {
    simulation: Simulation,
    result: RunResult,
    locator: Locator<'a>,
    origins: Origins,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub blocks_done: u64,
    pub blocks: u64,
    pub instructions: u64,
}

impl std::fmt::Display for Progress {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (block, millions) = (self.blocks_done + 1, self.instructions as f64 / 1e6);
        write!(formatter, "block {block} of {}, {millions:.1} million instructions", self.blocks)
    }
}

/// A warp of the block that is running.
#[derive(Clone, Debug, PartialEq)]
pub struct WarpState {
    pub block_id: [u32; 3],
    pub first_thread: u32,
    /// Whether it issues the next instruction.
    pub is_next: bool,
    pub is_waiting: bool,
    /// The source line that it is at, and the lanes that are there.
    pub line: u32,
    pub active_lanes: u64,
    pub registers: Vec<Register>,
}

/// Leads from the text that runs back to the source: where each of its lines starts, and what it was made from.
#[derive(Default)]
struct Origins(Vec<(u32, Span)>);

impl Origins {
    fn new(listing: &ir::Listing) -> Origins {
        let lines = LineIndex::new(&listing.text);
        Origins((1..).zip(&listing.origins).map(|(line, &origin)| (lines.offset(line, 1) as u32, origin)).collect())
    }

    fn of(&self, span: Span) -> Span {
        self.0[..self.0.partition_point(|line| line.0 <= span.start)].last().map_or(span, |line| line.1)
    }

    fn moved(&self, error: ir::Diagnostic) -> Box<ir::Diagnostic> {
        let labels = if self.0.is_empty() { error.labels } else { Vec::new() };
        Box::new(ir::Diagnostic { span: self.of(error.span), labels, ..error })
    }
}

/// Where the source has atomic or volatile accesses.
fn atomic_places(module: &ir::Module, kernel: ir::GlobalId) -> BTreeSet<u32> {
    let all = module[kernel].body().into_iter().flat_map(|body| body.all_insts().map(move |inst| &body[inst]));
    all.filter(|data| data.op.memory_access().is_some_and(|it| !it.1.is_plain())).map(|data| data.span.start).collect()
}

impl<'a> Run<'a> {
    pub fn new(request: &'a Request, engine: Engine) -> Result<Run<'a>, Failure> {
        Run::within(request, engine, Limits::default())
    }

    fn within(request: &'a Request, engine: Engine, limits: Limits) -> Result<Run<'a>, Failure> {
        let target = match (request.language, engine) {
            (Language::Ptx, _) | (Language::Ll, Engine::Ptx) => Some(Target::Ptx),
            (Language::Amdgcn, _) | (Language::Ll, Engine::Amdgcn) => Some(Target::Amdgcn),
            (Language::Ll, Engine::Ir) => None,
        };
        check_arch(request, target)?;
        let (passes, mut launch) = (chosen_passes(request, &[])?, Launch::required(request)?);
        let start = |kernel: ir::Result<Box<dyn sim::Kernel + '_>>, launch: Launch, origins: Origins, warnings| {
            let (locator, result) = (Locator::new(Input::Source, &request.source), launch.untouched_result());
            match kernel.and_then(|kernel| Simulation::new(kernel, launch.for_simulator(), limits)) {
                Ok(simulation) => Ok(Run { simulation, result: RunResult { warnings, ..result }, locator, origins }),
                Err(error) => Err(locator.fail(origins.moved(*error))),
            }
        };
        if request.language != Language::Ll {
            let kernel = assembly::load(request, request.kernel.as_deref().or(launch.kernel.as_deref()));
            return start(kernel, launch, Origins::default(), Vec::new());
        }
        let mut pipeline = Pipeline::new(request)?;
        let kernel = pipeline.focus(Some(&mut launch))?;
        pipeline.apply_all(&passes)?;
        let warnings = std::mem::take(&mut pipeline.warnings);
        let Some(target) = target else {
            pipeline.apply(&warpglass_gpu::GPU_DIALECT)?;
            return start(Ok(sim::ir::load(&pipeline.module, kernel)), launch, Origins::default(), warnings);
        };
        pipeline.apply_all(&lowering(request, target))?;
        let (atomics, emitted) = (atomic_places(&pipeline.module, kernel), pipeline.emit(target, None)?);
        let listing = pipeline.text(target, emitted)?;
        let origins = Origins::new(&listing);
        let kernel = match target {
            Target::Ptx => sim::ptx::load(&listing.text, &|_| Ok(0)),
            _ => sim::amdgcn::load(&listing.text, &|_| Ok(0), Some(&|span| atomics.contains(&origins.of(span).start))),
        };
        start(kernel, launch, origins, warnings)
    }

    /// Issues up to so many instructions, and says whether the launch has more.
    pub fn advance(&mut self, instructions: u64) -> bool {
        self.simulation.advance(instructions)
    }

    pub fn progress(&self) -> Progress {
        let [blocks_done, blocks, instructions] = self.simulation.progress();
        Progress { blocks_done, blocks, instructions }
    }

    pub fn warps(&self) -> Vec<WarpState> {
        let locate = |view: sim::WarpView| {
            let sim::WarpView { block_id, first_thread, is_next, is_waiting, span, active_lanes, registers } = view;
            let line = self.locator.line(self.origins.of(span));
            WarpState { block_id, first_thread, is_next, is_waiting, line, active_lanes, registers }
        };
        self.simulation.warps().into_iter().map(locate).collect()
    }

    /// The bytes of a buffer, or of a global or shared variable, with `None` for those that are undefined.
    pub fn memory(&self, name: &str) -> Option<Vec<Option<u8>>> {
        self.simulation.memory(name)
    }

    /// What the launch has done so far.
    pub fn finish(self) -> RunResult {
        let (outcome, mut result) = (self.simulation.finish(), self.result);
        let line = |span: Span| self.locator.line(self.origins.of(span));
        result.buffers.iter_mut().zip(outcome.buffers).for_each(|(buffer, bytes)| buffer.bytes = bytes);
        let mut lines = BTreeMap::new();
        for (span, counts) in outcome.counts {
            result.stats.add(counts);
            lines.entry(line(span)).or_insert(LineStats { line: line(span), ..LineStats::default() }).add(counts);
        }
        (result.lines, result.stdout) = (lines.into_values().collect(), outcome.stdout);
        for sim::Finding { kind, span, message, other, count } in outcome.findings {
            let (kind, other_line) = (kind.name().to_owned(), other.map(line).filter(|&line| line != 0));
            let message = other_line.iter().fold(message, |message, line| format!("{message} on line {line}"));
            // Several instructions can come from one line.
            let is_same = |it: &&mut Finding| (&it.kind, it.line, it.other_line) == (&kind, line(span), other_line);
            match result.findings.iter_mut().find(is_same) {
                Some(same) => same.count += count,
                None => result.findings.push(Finding { kind, line: line(span), message, other_line, count }),
            }
        }
        let warn = |caveat| ir::Diagnostic {
            severity: ir::Severity::Warning,
            ..*ir::Diagnostic::error("simulator-limit", Span::NONE, caveat)
        };
        result.warnings.extend(outcome.caveats.into_iter().map(|caveat| self.locator.diagnostic(warn(caveat))));
        result
    }
}
