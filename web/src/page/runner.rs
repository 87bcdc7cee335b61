//! Running the kernel, for the Run button and for `window.warpglass` alike.

use crate::client::{Client, Lost};
use crate::comparing::{self, Comparison};
use crate::model::{LastRun, Model, set_if_changed};
use crate::webgpu;
use futures_util::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use warpglass::playground::{Progress, Suggestion};
use warpglass::{Buffer, Engine, Language, Request, RunResult};
use warpglass_web::{Call, GpuStep, Prepared, Ran, Suggested};

/// Comparing more bytes than this with what they were would hold the page up.
const COMPARED_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Machine {
    WebGpu,
    Simulator(Engine),
}

impl Machine {
    /// Each with its name for scripts, and for people.
    pub const ALL: [(Machine, &'static str, &'static str); 4] = [
        (Machine::WebGpu, "webgpu", "WebGPU"),
        (Machine::Simulator(Engine::Ir), "ir", "Simulator: IR"),
        (Machine::Simulator(Engine::Ptx), "ptx", "Simulator: PTX"),
        (Machine::Simulator(Engine::Amdgcn), "amdgcn", "Simulator: AMDGCN"),
    ];

    pub fn named(name: &str) -> Option<Machine> {
        Machine::ALL.into_iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    pub fn title(self) -> &'static str {
        Machine::ALL.into_iter().find(|entry| entry.0 == self).map_or("", |entry| entry.2)
    }
}

/// Both of a call's ways to fail, as text.
pub fn flatten<T>(answer: Result<Result<T, warpglass::Failure>, Lost>) -> Result<T, String> {
    answer.map_err(|lost| lost.to_string())?.map_err(|failure| failure.to_string())
}

pub async fn execute(client: &Client, request: Request, machine: Machine) -> Result<RunResult, String> {
    if let Machine::Simulator(engine) = machine {
        return flatten(client.call::<Ran>(Call::Run(request, engine)).await);
    }
    let mut step = flatten(client.call::<Prepared>(Call::PrepareGpu(request)).await)?;
    let mut gpu = None;
    loop {
        let (job, program) = match step {
            GpuStep::Launch(job, program) => (job, program),
            GpuStep::Done(result) => return Ok(result),
        };
        let outcome = webgpu::run(&mut gpu, job).await;
        let Some(program) = program else { return outcome };
        let (result, error) = outcome.map_or_else(|error| (None, Some(error)), |result| (Some(result), None));
        let next = client.call::<Option<Prepared>>(Call::ResumeGpu(program, result)).await;
        step = error.map_or_else(|| flatten(next.and_then(|next| next.ok_or(Lost::Stopped))), Err)?;
    }
}

#[derive(Clone, Default, PartialEq)]
pub enum Status {
    #[default]
    NotRun,
    Running,
    Failed(String),
    Done {
        result: RunResult,
        machine: Machine,
        /// Whether the simulator stood in for a WebGPU that is not there.
        is_stand_in: bool,
        /// What was run, to tell when the result is out of date.
        request: Request,
        /// The launch's text, and its buffers from before the run, unless they are too large to compare.
        launch: String,
        before: Vec<Buffer>,
    },
    Compared(Comparison, Request),
}

#[derive(Clone, Copy)]
pub struct Runner {
    model: Model,
    client: StoredValue<Client, LocalStorage>,
    /// Ends the wait for a run. Only so can one on WebGPU be stopped.
    abort: StoredValue<Option<AbortHandle>>,
    pub chosen_machine: RwSignal<Machine>,
    pub status: RwSignal<Status>,
    /// Of a run that is taking a while.
    pub progress: RwSignal<Option<Progress>>,
    /// The launch that Run would use.
    pub suggestion: RwSignal<Option<Suggestion>>,
}

impl Runner {
    pub fn new(model: Model) -> Runner {
        let (progress, chosen_machine) = (RwSignal::new(None), RwSignal::new(Machine::WebGpu));
        let client = StoredValue::new_local(Client::with_progress(move |report| progress.set(Some(report))));
        let runner = Runner {
            model,
            client,
            abort: StoredValue::default(),
            chosen_machine,
            status: RwSignal::default(),
            progress,
            suggestion: RwSignal::default(),
        };
        Effect::new(move || {
            model.kernels.track();
            model.launch.track();
            if model.shows_run.get() {
                spawn_local(async move { _ = runner.request_with_launch(None).await });
            }
        });
        model.on_open.update_value(|all| all.push(Box::new(move || runner.clear())));
        runner
    }

    /// Assembly runs on its own engine.
    pub fn machine(self) -> Machine {
        match self.model.language.get() {
            Language::Ptx => Machine::Simulator(Engine::Ptx),
            Language::Amdgcn => Machine::Simulator(Engine::Amdgcn),
            _ => self.chosen_machine.get(),
        }
    }

    /// The page's request, with a launch that fits it. Naming a kernel or function makes a new launch for that one.
    pub async fn request_with_launch(self, kernel: Option<String>) -> Result<Request, String> {
        let mut request = untrack(|| self.model.request());
        let mut question = request.clone();
        question.launch = question.launch.filter(|_| kernel.is_none());
        question.kernel = kernel;
        let suggestion = flatten(self.client.get_value().call::<Suggested>(Call::Suggest(question)).await)?;
        request.launch = Some(suggestion.launch.clone());
        set_if_changed(self.suggestion, Some(suggestion));
        Ok(request)
    }

    pub fn run(self) {
        self.begin(self.attempt());
    }

    pub fn compare_machines(self) {
        self.compare(async |client, request| comparing::across_machines(&client, request).await);
    }

    /// WebGPU leaves this to the IR engine.
    pub fn compare_passes(self) {
        let engine = if let Machine::Simulator(engine) = untrack(|| self.machine()) { engine } else { Engine::Ir };
        self.compare(async move |client, request| comparing::across_passes(&client, request, engine).await);
    }

    fn compare(self, how: impl AsyncFnOnce(Client, Request) -> Result<Comparison, String> + 'static) {
        let request = untrack(|| self.model.request());
        self.begin(async move {
            let launched = self.request_with_launch(None).await?;
            Ok(Status::Compared(how(self.client.get_value(), launched).await?, request))
        });
    }

    fn begin(self, work: impl Future<Output = Result<Status, String>> + 'static) {
        if self.status.with_untracked(|status| *status == Status::Running) {
            return;
        }
        set_if_changed(self.model.shows_run, true);
        self.status.set(Status::Running);
        self.progress.set(None);
        self.model.last_run.set(LastRun::default());
        let (attempt, abort) = abortable(work);
        self.abort.set_value(Some(abort));
        spawn_local(async move {
            attempt.await.into_iter().for_each(|outcome| self.status.set(outcome.unwrap_or_else(Status::Failed)));
        });
    }

    pub fn stop(self) {
        self.client.get_value().stop(Lost::Stopped);
        self.abort.get_value().iter().for_each(AbortHandle::abort);
        self.status.set(Status::Failed(Lost::Stopped.to_string()));
    }

    fn clear(self) {
        if self.status.with_untracked(|status| *status == Status::Running) {
            self.stop();
        }
        self.status.set(Status::NotRun);
    }

    async fn attempt(self) -> Result<Status, String> {
        let (request, wanted) = untrack(|| (self.model.request(), self.machine()));
        let launched = self.request_with_launch(None).await?;
        let is_stand_in = wanted == Machine::WebGpu && webgpu::adapter().await.is_none();
        let machine = if is_stand_in { Machine::Simulator(Engine::Ir) } else { wanted };
        let (client, launch) = (self.client.get_value(), launched.launch.clone().unwrap_or_default());
        let result = execute(&client, launched.clone(), machine).await?;
        let before = match result.buffers.iter().map(|buffer| buffer.bytes.len()).sum() {
            1..=COMPARED_BYTES => client.call(Call::InitialBuffers(launched)).await.unwrap_or_default(),
            _ => Vec::new(),
        };
        let (findings, lines) = (result.findings.clone(), result.lines.clone());
        self.model.last_run.set(LastRun { source: request.source.clone(), findings, lines });
        Ok(Status::Done { result, machine, is_stand_in, request, launch, before })
    }
}
