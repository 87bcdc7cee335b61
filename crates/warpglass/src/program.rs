//! A host program, with its kernels compiled as it comes to launch them.

use crate::executable::Executable;
use crate::gpu_launches::GpuLaunches;
use crate::launch::Launch;
use crate::pipeline::Pipeline;
use crate::webgpu::GpuJob;
use crate::{Diagnostic, Event, Failure, Finding, RunResult, Target};
use std::collections::BTreeMap;
use warpglass_ir::{GlobalId, Inst, Linkage, Module, Op, Type};
use warpglass_opt::Pass;
use warpglass_sim::host::{Entry, Host, KernelCall};
use warpglass_sim::{Limits, Outcome, Simulation};

/// Its kernels can use a launch's buffers.
fn is_cuda_program(module: &Module) -> bool {
    ["cudaLaunchKernel", "hipLaunchKernel"].iter().any(|name| module.find_global(name).is_some())
}

/// Kernels are compiled one by one, but one may store a function's address for another, so all must agree on those.
fn number_functions(pipeline: &mut Pipeline) -> Result<bool, Failure> {
    let mut kernels = pipeline.module.definitions();
    kernels.retain(|&id| pipeline.module.is_kernel(id));
    warpglass_gpu::keep_only(&mut pipeline.module, &kernels);
    pipeline.apply(&warpglass_gpu::INDIRECT_CALLS)
}

/// Gives each pointer that a call returns the name of the variable that it is stored in, for findings to use once the
/// passes have removed that.
fn name_allocations(module: &mut Module) {
    for id in module.definitions() {
        module.edit_body(id, |_, body| {
            let naming = |store: Inst| {
                let (Op::Store(_), &[value, place]) = (body[store].op, &body[store].operands[..]) else { return None };
                let call = value.as_inst().filter(|&it| body[it].op.call().is_some() && body[it].ty == Type::PTR)?;
                Some((call, body.definition(place).filter(|it| matches!(it.op, Op::Alloca { .. }))?.name?))
            };
            let names: Vec<_> = body.all_insts().filter_map(naming).collect();
            names.into_iter().for_each(|(call, name)| body[call].name = Some(name));
        });
    }
}

pub(crate) struct Program<'a> {
    pipeline: Pipeline<'a>,
    /// After the request's passes.
    whole: Module,
    pub host: Host,
    target: Option<Target>,
    kernels: BTreeMap<GlobalId, Executable>,
    /// The launch under way.
    running: Option<(GlobalId, Simulation)>,
    pub launches_started: u32,
    /// Of a kernel that could not be compiled or started.
    failure: Option<Failure>,
    /// If WebGPU serves the launches that it can.
    gpu: Option<GpuLaunches>,
    /// The job that the program waits for, until it is taken.
    pub job: Option<GpuJob>,
    /// What the jobs have found, and why some launches were simulated instead.
    gpu_findings: Vec<Finding>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Program<'a> {
    pub fn new(
        mut pipeline: Pipeline<'a>,
        mut launch: Launch,
        passes: &[&Pass],
        target: Option<Target>,
        limits: Limits,
    ) -> Result<Program<'a>, Failure> {
        let function = pipeline.locate(launch.host_function(&pipeline.module))?;
        let (is_managed, blame) = (is_cuda_program(&pipeline.module), pipeline.module[function].span);
        pipeline.module[function].linkage = Linkage::External;
        let filled = launch.fill_globals(&mut pipeline.module, blame);
        pipeline.locate(filled)?;
        name_allocations(&mut pipeline.module);
        pipeline.apply_all(passes)?;
        let entry = Entry { function, arguments: launch.for_simulator().arguments, is_managed };
        let mut host = pipeline.locate(Host::new(pipeline.module.clone(), entry, limits))?;
        if is_managed {
            number_functions(&mut pipeline)?;
        }
        let mut whole = std::mem::take(&mut pipeline.module);
        host.expose_variables(&mut whole);
        let (gpu, target) =
            if target == Some(Target::Wgsl) { (Some(GpuLaunches::default()), None) } else { (None, target) };
        let (kernels, running, failure, job, gpu_findings, warnings) = Default::default();
        Ok(Program {
            pipeline,
            whole,
            host,
            target,
            kernels,
            running,
            launches_started: 0,
            failure,
            gpu,
            job,
            gpu_findings,
            warnings,
        })
    }

    fn gpu_job(&mut self) -> Option<GpuJob> {
        let job = self.gpu.as_mut()?.job((&mut self.pipeline, &self.whole), &self.host, self.host.pending()?);
        let stand_in = |refusal: Diagnostic| Diagnostic {
            severity: "warning".to_owned(),
            rule: "stand-in".to_owned(),
            message: format!(
                "a kernel ran in the simulator because of line {}: {}",
                refusal.location.line, refusal.message
            ),
            ..refusal
        };
        job.unwrap_or_else(|failure| {
            self.warnings.extend(failure.diagnostics.into_iter().take(1).map(stand_in));
            None
        })
    }

    /// Goes on after a job, unless that has trapped.
    pub fn complete(&mut self, result: RunResult) {
        self.gpu.iter_mut().for_each(|gpu| gpu.complete(&mut self.host, &result));
        self.host.end_launch(!result.findings.is_empty());
        self.gpu_findings.extend(result.findings);
    }

    fn start(&mut self, kernel: GlobalId) -> Result<(), Failure> {
        if !self.kernels.contains_key(&kernel) {
            self.pipeline.module = self.whole.clone();
            warpglass_gpu::keep_only(&mut self.pipeline.module, &[kernel]);
            self.kernels.insert(kernel, Executable::new(&mut self.pipeline, kernel, self.target)?);
        }
        let executable = &self.kernels[&kernel];
        let simulation = executable.load().and_then(|loaded| self.host.simulate(loaded));
        self.running = Some((kernel, self.pipeline.locate(simulation.map_err(|it| executable.origins.moved(*it)))?));
        self.launches_started += 1;
        Ok(())
    }

    fn end_launch(&mut self) {
        if let Some((kernel, simulation)) = self.running.take() {
            self.host.resume(simulation, &|span| self.kernels[&kernel].origins.of(span));
        }
    }

    /// Takes up to so many steps on one side, and says whether the program can go on.
    pub fn advance(&mut self, steps: u64) -> bool {
        match (&mut self.running, self.host.pending()) {
            _ if self.failure.is_some() || self.job.is_some() => return false,
            (Some((_, simulation)), _) => {
                if !simulation.advance(steps) {
                    self.end_launch();
                }
            }
            (None, Some(&KernelCall { kernel, .. })) => match self.gpu_job() {
                None => self.failure = self.start(kernel).err(),
                job => self.job = job,
            },
            (None, None) => return self.host.advance(steps),
        }
        true
    }

    pub fn running(&self) -> Option<(&Simulation, &Executable)> {
        self.running.as_ref().map(|(kernel, simulation)| (simulation, &self.kernels[kernel]))
    }

    pub fn running_mut(&mut self) -> Option<(&mut Simulation, &Executable)> {
        self.running.as_mut().map(|(kernel, simulation)| (simulation, &self.kernels[kernel]))
    }

    /// Puts in `result` what only a host program has, and gives the rest.
    pub fn finish(mut self, result: &mut RunResult) -> Result<Outcome, Failure> {
        self.end_launch();
        let host = self.failure.map_or_else(|| self.pipeline.locate(self.host.finish()), Err)?;
        (result.launches, result.stats.threads) = (host.launches, host.threads);
        (result.stderr, result.exit_status) = (host.stderr, host.exit_status);
        let locate = |event: warpglass_sim::host::Event| Event {
            kind: if event.is_launch { "launch" } else { "copy" }.to_owned(),
            line: self.pipeline.locator.line(event.span),
            message: event.description,
        };
        result.events = host.events.into_iter().map(locate).collect();
        (result.findings, result.gpu_milliseconds) = (self.gpu_findings, self.gpu.and_then(|gpu| gpu.milliseconds));
        result.warnings.extend(self.warnings);
        Ok(host.outcome)
    }
}
