//! The worker, where all compiling and simulating happens.

use gloo::events::EventListener;
use warpglass::{Engine, Request, playground};
use warpglass_web::{Call, Ran, to_message};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// A run looks at the clock after so many instructions, and reports after so many milliseconds.
const STRIDE: u64 = 50_000;
const REPORT_INTERVAL: f64 = 100.0;

fn run(request: &Request, engine: Engine, page: &DedicatedWorkerGlobalScope) -> Ran {
    let (mut run, mut last_report) = (playground::Run::new(request, engine)?, js_sys::Date::now());
    while run.advance(STRIDE) {
        if js_sys::Date::now() - last_report > REPORT_INTERVAL {
            last_report = js_sys::Date::now();
            let _ = page.post_message(&to_message(&[run.progress()]));
        }
    }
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

fn answer(call: Call, page: &DedicatedWorkerGlobalScope) -> JsValue {
    match call {
        Call::Explore(request, question) => to_message(&explore(&request, &question, page)),
        Call::Inspect(request, line, column) => to_message(&playground::symbol_at(&request, line, column)),
        Call::Suggest(request) => to_message(&playground::suggest_launch(&request)),
        Call::Compile(request, target) => to_message(&warpglass::compile(&request, target)),
        Call::Run(request, engine) => to_message(&run(&request, engine, page)),
        Call::PrepareGpu(request) => to_message(&playground::prepare_gpu_job(&request)),
    }
}

fn main() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let replies = scope.clone();
    EventListener::new(&scope, "message", move |event| {
        let call = serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data());
        let _ = replies.post_message(&call.map_or(JsValue::NULL, |call| answer(call, &replies)));
    })
    .forget();
    let _ = scope.post_message(&JsValue::from_str("ready"));
}
