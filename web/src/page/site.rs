//! The site around the page: its files, its updates, and being embedded in another. The other side is `web/editor/site.ts`.

use crate::model::{Model, Notice};
use leptos::prelude::*;
use warpglass::playground::Pane;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = WarpglassEditor)]
extern "C" {
    /// The address of one of this version's files.
    pub fn asset(name: &str) -> String;
    #[wasm_bindgen(js_name = fetchAsset)]
    async fn fetch_asset(name: &str) -> JsValue;
    #[wasm_bindgen(js_name = keepOffline)]
    fn keep_offline(on_update: JsValue);
    /// Scrolls to an element that is out of sight, unless the page is embedded.
    pub fn reveal(element: &web_sys::Element);
}

pub const PANES: [(Pane, &str, &str); 3] =
    [(Pane::Source, "source", "Source"), (Pane::Passes, "passes", "Passes"), (Pane::Output, "output", "Output")];

pub async fn fetch(name: &str) -> Result<String, String> {
    fetch_asset(name)
        .await
        .as_string()
        .ok_or(format!("the file {name} could not be loaded; reload the page when you are online"))
}

/// The panes that `?embed` asks for. It alone stands for the source and the output.
pub fn embedded_panes() -> Option<Vec<Pane>> {
    let query = window().location().search().ok()?;
    let names = query.trim_start_matches('?').split('&').find(|part| part.split('=').next() == Some("embed"))?;
    let panes: Vec<_> = PANES.into_iter().filter(|pane| names.contains(pane.1)).map(|pane| pane.0).collect();
    Some(if panes.is_empty() { vec![Pane::Source, Pane::Output] } else { panes })
}

/// Without a query or a fragment.
pub fn address() -> String {
    window().location().href().unwrap_or_default().split(['?', '#']).next().unwrap_or_default().to_owned()
}

/// The rest of the site is stored once there is something to look at.
pub fn go_offline_when_loaded(model: Model) {
    let has_answer = Memo::new(move |had| had == Some(&true) || model.is_loaded.get() || model.is_stale.get());
    Effect::new(move || {
        if has_answer.get() && embedded_panes().is_none() {
            keep_offline(Closure::<dyn Fn()>::new(move || model.notice.set(Some(Notice::Update))).into_js_value());
        }
    });
}
