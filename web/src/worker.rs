//! The worker, where all compiling and simulating happens.

use crate::{Call, Explored, GpuStep, Packed, Prepared, QrCode, Ran, Report, ScriptOutput, to_message};
use gloo::events::EventListener;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use warpglass::playground::{self, Debugger, GpuJob, Probe, Run, Scene};
use warpglass::{Engine, Failure, Output, Request, RunResult};
use wasm_bindgen::prelude::*;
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
            let _ = page.post_message(&to_message(&Report { progress: run.progress() }));
        }
    }
}

fn run(request: &Request, engine: Engine, page: &DedicatedWorkerGlobalScope) -> Ran {
    let mut run = Run::new(request, engine)?;
    advance(&mut run, page);
    run.finish()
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

self_cell::self_cell!(
    struct Debugged {
        owner: (Request, Engine),
        #[not_covariant]
        dependent: Debugger,
    }
);

fn debug(kept: &mut Option<Debugged>, subject: (Request, Engine), probe: &Probe) -> Result<Scene, Failure> {
    kept.take_if(|it| *it.borrow_owner() != subject);
    let debugged = kept.get_or_insert_with(|| Debugged::new(subject, |subject| Debugger::new(&subject.0, subject.1)));
    debugged.with_dependent_mut(|_, debugger| debugger.look(probe))
}

/// `None` if the text does not fit in one.
fn qr_code(text: &str) -> Option<QrCode> {
    let code = qrcodegen::QrCode::encode_binary(text.as_bytes(), qrcodegen::QrCodeEcc::Low).ok()?;
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let path = modules.filter(|&(x, y)| code.get_module(x, y)).map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect();
    Some(QrCode { size: code.size(), path })
}

#[wasm_bindgen]
extern "C" {
    /// `web_sys` has this only for a text in our own memory.
    type TextEncoder;
    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;
    #[wasm_bindgen(method)]
    fn encode(this: &TextEncoder, text: &JsValue) -> Vec<u8>;
}

/// `as_string` copies a character at a time.
fn long_text(text: &JsValue) -> String {
    String::from_utf8(TextEncoder::new().encode(text)).expect("the browser writes UTF-8")
}

/// A large module has thousands of remarks, which travel far quicker as one text than as objects.
fn for_script(Output { listing, diagnostics, remarks, layout, .. }: Output) -> ScriptOutput {
    let [diagnostics, remarks] =
        [serde_json::to_string(&diagnostics), serde_json::to_string(&remarks)].map(Result::unwrap_or_default);
    let layout = layout.as_deref().unwrap_or("null");
    let rest = format!(r#"{{"diagnostics":{diagnostics},"remarks":{remarks},"layout":{layout}}}"#);
    ScriptOutput { text: listing.text.into(), rest: rest.into() }
}

/// Times the stages if the page is to show that.
fn explore(request: &Request, question: &playground::Question, page: &DedicatedWorkerGlobalScope) -> Explored {
    let clock = page.performance().filter(|_| question.counts);
    let (mut last, mut times) = (0.0, Vec::new());
    let mut answer = playground::answer(request, question, &mut |_, stage| {
        let Some(now) = clock.as_ref().map(web_sys::Performance::now) else { return };
        times.extend(stage.map(|stage| (stage, now - last)));
        last = now;
    });
    if let Ok(exploration) = &mut answer {
        times.into_iter().for_each(|(stage, taken)| exploration.stages[stage].milliseconds = Some(taken));
    }
    Packed(answer)
}

fn serve(mut answer: impl FnMut(Call, &DedicatedWorkerGlobalScope) -> JsValue + 'static) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let page = scope.clone();
    EventListener::new(&scope, "message", move |event| {
        let call = serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data());
        let _ = page.post_message(&call.map_or(JsValue::NULL, |call| answer(call, &page)));
    })
    .forget();
    let _ = scope.post_message(&JsValue::from_str("ready"));
}

pub fn start() {
    let (mut programs, mut debugged) = (Programs::default(), None);
    serve(move |call, page| match call {
        Call::Explore(request, question) => to_message(&explore(&request, &question, page)),
        Call::Inspect(request, line, column) => to_message(&playground::symbol_at(&request, line, column)),
        Call::Suggest(request) => to_message(&playground::suggest_launch(&request)),
        Call::Compile(request, target) => to_message(&warpglass::compile(&request, target)),
        Call::CompileForScript(source, mut request, target) => {
            request.source = long_text(&source);
            to_message(&warpglass::compile(&request, target).map(for_script))
        }
        Call::Run(request, engine) => to_message(&run(&request, engine, page)),
        Call::InitialBuffers(request) => to_message(&playground::initial_buffers(&request)),
        Call::CheckPasses(request, engine) => to_message(&playground::check_passes(&request, engine)),
        Call::Debug(request, engine, probe) => to_message(&debug(&mut debugged, (request, engine), &probe)),
        Call::ReadLesson(text) => to_message(&playground::read_lesson(&text)),
        Call::Judge(lesson, answer) => to_message(&playground::judge(&lesson, &answer)),
        Call::QrCode(text) => to_message(&qr_code(&text)),
        Call::PrepareGpu(request) => to_message(&programs.start(request, page.clone())),
        Call::ResumeGpu(number, result) => to_message(&programs.resume(number, result)),
    });
}
