//! What both kinds of worker do.

use crate::{Call, Explored};
use gloo::events::EventListener;
use warpglass::{Request, playground};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// Times the stages if the page is to show that.
pub fn explore(request: &Request, question: &playground::Question, page: &DedicatedWorkerGlobalScope) -> Explored {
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

pub fn serve(mut answer: impl FnMut(Call, &DedicatedWorkerGlobalScope) -> JsValue + 'static) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let page = scope.clone();
    EventListener::new(&scope, "message", move |event| {
        let call = serde_wasm_bindgen::from_value(event.unchecked_ref::<MessageEvent>().data());
        let _ = page.post_message(&call.map_or(JsValue::NULL, |call| answer(call, &page)));
    })
    .forget();
    let _ = scope.post_message(&JsValue::from_str("ready"));
}
