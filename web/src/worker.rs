//! The worker, where all compiling and simulating happens.

use gloo::events::EventListener;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use warpglass::playground::{self, GpuJob, Run};
use warpglass::{Engine, Request, RunResult};
use warpglass_web::{Call, GpuStep, Prepared, Ran, to_message};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// A run looks at the clock after so many instructions, and reports after so many milliseconds.
const STRIDE: u64 = 50_000;
const REPORT_INTERVAL: f64 = 100.0;

/// Goes on until the run ends, or waits for WebGPU.
fn advance(run: &mut Run<'_>, page: &DedicatedWorkerGlobalScope) {
    let mut last_report = js_sys::Date::now();
    while run.advance(STRIDE) {
        if js_sys::Date::now() - last_report > REPORT_INTERVAL {
            last_report = js_sys::Date::now();
            let _ = page.post_message(&to_message(&[run.progress()]));
        }
    }
}

fn run(request: &Request, engine: Engine, page: &DedicatedWorkerGlobalScope) -> Ran {
    let mut run = Run::new(request, engine)?;
    advance(&mut run, page);
    run.finish()
}

/// Times the stages if the page is to show that.
fn explore(
    request: &Request,
    question: &playground::Question,
    page: &DedicatedWorkerGlobalScope,
) -> warpglass_web::Explored {
    let clock = page.performance().filter(|_| question.counts);
    let (mut last, mut times) = (0.0, Vec::new());
    let mut exploration = playground::answer(request, question, &mut |_, stage| {
        let Some(now) = clock.as_ref().map(web_sys::Performance::now) else { return };
        times.extend(stage.map(|stage| (stage, now - last)));
        last = now;
    })?;
    times.into_iter().for_each(|(stage, taken)| exploration.stages[stage].milliseconds = Some(taken));
    Ok(exploration)
}

/// A host program whose launches the page serves. A run borrows its request, so a future holds both between messages.
struct Program {
    rest: Pin<Box<dyn Future<Output = Ran>>>,
    mail: Rc<Mail>,
}

#[derive(Default)]
struct Mail {
    job: Cell<Option<GpuJob>>,
    result: Cell<Option<RunResult>>,
}

/// Those that wait for a job's result, by their numbers.
#[derive(Default)]
struct Programs {
    waiting: BTreeMap<u32, Program>,
    started: u32,
}

impl Programs {
    fn start(&mut self, request: Request, page: DedicatedWorkerGlobalScope) -> Prepared {
        if let Some(job) = playground::prepare_gpu_job(&request)? {
            return Ok(GpuStep::Launch(job, None));
        }
        let mail = Rc::<Mail>::default();
        let own = mail.clone();
        let rest = Box::pin(async move {
            let mut run = Run::with_webgpu(&request)?;
            loop {
                advance(&mut run, &page);
                let Some(job) = run.take_job() else { return run.finish() };
                own.job.set(Some(job));
                run.complete(poll_fn(|_| own.result.take().map_or(Poll::Pending, Poll::Ready)).await);
            }
        });
        self.started += 1;
        self.proceed(self.started, Program { rest, mail })
    }

    fn proceed(&mut self, number: u32, mut program: Program) -> Prepared {
        if let Poll::Ready(outcome) = program.rest.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return outcome.map(GpuStep::Done);
        }
        let job = program.mail.job.take().expect("a program waits only for a job");
        self.waiting.insert(number, program);
        Ok(GpuStep::Launch(job, Some(number)))
    }

    fn resume(&mut self, number: u32, result: Option<RunResult>) -> Option<Prepared> {
        let program = self.waiting.remove(&number)?;
        program.mail.result.set(Some(result?));
        Some(self.proceed(number, program))
    }
}

fn answer(call: Call, programs: &mut Programs, page: &DedicatedWorkerGlobalScope) -> JsValue {
    match call {
        Call::Explore(request, question) => to_message(&explore(&request, &question, page)),
        Call::Inspect(request, line, column) => to_message(&playground::symbol_at(&request, line, column)),
        Call::Suggest(request) => to_message(&playground::suggest_launch(&request)),
        Call::Compile(request, target) => to_message(&warpglass::compile(&request, target)),
        Call::Run(request, engine) => to_message(&run(&request, engine, page)),
        Call::PrepareGpu(request) => to_message(&programs.start(request, page.clone())),
        Call::ResumeGpu(number, result) => to_message(&programs.resume(number, result)),
    }
}

fn main() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let (replies, mut programs) = (scope.clone(), Programs::default());
    EventListener::new(&scope, "message", move |event| {
        let call = serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data());
        let _ = replies.post_message(&call.map_or(JsValue::NULL, |call| answer(call, &mut programs, &replies)));
    })
    .forget();
    let _ = scope.post_message(&JsValue::from_str("ready"));
}
