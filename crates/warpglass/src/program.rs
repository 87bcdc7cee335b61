//! A host program, with its kernels compiled as it comes to launch them.

use crate::executable::Executable;
use crate::launch::Launch;
use crate::pipeline::Pipeline;
use crate::{Failure, Target};
use std::collections::BTreeMap;
use warpglass_ir::{GlobalId, Linkage, Module};
use warpglass_opt::Pass;
use warpglass_sim::host::{Entry, Host, HostOutcome};
use warpglass_sim::{Limits, Simulation};

/// Its kernels can use a launch's buffers.
fn is_cuda_program(module: &Module) -> bool {
    ["cudaLaunchKernel", "hipLaunchKernel"].iter().any(|name| module.find_global(name).is_some())
}

pub(crate) struct Program<'a> {
    pub pipeline: Pipeline<'a>,
    /// After the request's passes.
    whole: Module,
    pub host: Host,
    target: Option<Target>,
    kernels: BTreeMap<GlobalId, Executable>,
    /// The launch under way.
    running: Option<(GlobalId, Simulation)>,
    /// Of a kernel that could not be compiled or started.
    failure: Option<Failure>,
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
        pipeline.apply_all(passes)?;
        let (mut whole, arguments) = (std::mem::take(&mut pipeline.module), launch.for_simulator().arguments);
        let host = pipeline.locate(Host::new(whole.clone(), Entry { function, arguments, is_managed }, limits))?;
        host.expose_variables(&mut whole);
        Ok(Program { pipeline, whole, host, target, kernels: BTreeMap::new(), running: None, failure: None })
    }

    /// Gives the pipeline a module of one kernel.
    pub fn focus(&mut self, kernel: GlobalId) {
        self.pipeline.module = self.whole.clone();
        warpglass_gpu::keep_only(&mut self.pipeline.module, &[kernel]);
    }

    fn start(&mut self, kernel: GlobalId) -> Result<(), Failure> {
        if !self.kernels.contains_key(&kernel) {
            self.focus(kernel);
            self.kernels.insert(kernel, Executable::new(&mut self.pipeline, kernel, self.target)?);
        }
        let executable = &self.kernels[&kernel];
        let simulation = executable.load().and_then(|loaded| self.host.simulate(loaded));
        self.running = Some((kernel, self.pipeline.locate(simulation.map_err(|it| executable.origins.moved(*it)))?));
        Ok(())
    }

    fn end_launch(&mut self) {
        if let Some((kernel, simulation)) = self.running.take() {
            self.host.resume(simulation, &|span| self.kernels[&kernel].origins.of(span));
        }
    }

    /// Takes up to so many steps on one side, and says whether the program has more.
    pub fn advance(&mut self, steps: u64) -> bool {
        match (&mut self.running, self.host.pending()) {
            _ if self.failure.is_some() => return false,
            (Some((_, simulation)), _) => {
                if !simulation.advance(steps) {
                    self.end_launch();
                }
            }
            (None, Some(call)) => self.failure = self.start(call.kernel).err(),
            (None, None) => return self.host.advance(steps),
        }
        true
    }

    pub fn running(&self) -> Option<(&Simulation, &Executable)> {
        self.running.as_ref().map(|(kernel, simulation)| (simulation, &self.kernels[kernel]))
    }

    pub fn finish(mut self) -> Result<HostOutcome, Failure> {
        self.end_launch();
        self.failure.map_or_else(|| self.pipeline.locate(self.host.finish()), Err)
    }
}
