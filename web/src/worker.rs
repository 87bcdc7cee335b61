//! The worker, where all compiling and simulating happens.

use gloo::events::EventListener;
use warpglass::playground;
use warpglass_web::{Call, to_message};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

fn answer(call: Call) -> JsValue {
    match call {
        Call::Explore(request, target, stage) => to_message(&playground::explore(&request, target, stage, &mut |_| {})),
        Call::Suggest(request) => to_message(&playground::suggest_launch(&request)),
        Call::Compile(request, target) => to_message(&warpglass::compile(&request, target)),
        Call::Run(request, engine) => to_message(&warpglass::run(&request, engine)),
        Call::PrepareGpu(request) => to_message(&playground::prepare_gpu_job(&request)),
    }
}

fn main() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let replies = scope.clone();
    EventListener::new(&scope, "message", move |event| {
        let call = serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data());
        let _ = replies.post_message(&call.map_or(JsValue::NULL, answer));
    })
    .forget();
    let _ = scope.post_message(&JsValue::from_str("ready"));
}
