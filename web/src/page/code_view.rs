//! CodeMirror as components. The other side is in `web/editor`.

use crate::model::{Focus, Model};
use crate::saving;
use leptos::html::Div;
use leptos::prelude::*;
use warpglass::{Input, Listing};
use warpglass_web::to_message;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = WarpglassEditor)]
extern "C" {
    #[derive(Clone)]
    type CodeView;

    #[wasm_bindgen(constructor)]
    fn new(parent: &web_sys::Element, label: &str, on_line: JsValue, on_edit: JsValue) -> CodeView;
    #[wasm_bindgen(method)]
    fn show(this: &CodeView, text: &str, language: &str);
    #[wasm_bindgen(method)]
    fn underline(this: &CodeView, problems: JsValue, findings: JsValue);
    #[wasm_bindgen(method)]
    fn mark(this: &CodeView, lines: &[u32], reveal: bool);
}

/// An element with a view in it, which exists once the element does.
fn mount(
    label: &'static str,
    on_line: impl Fn(u32) + 'static,
    on_edit: JsValue,
) -> (impl IntoView, RwSignal<Option<CodeView>, LocalStorage>) {
    let (parent, code) = (NodeRef::<Div>::new(), RwSignal::new_local(None));
    parent.on_load(move |element| {
        code.set(Some(CodeView::new(&element, label, Closure::<dyn Fn(u32)>::new(on_line).into_js_value(), on_edit)));
    });
    (view! { <div class="code" node_ref=parent></div> }, code)
}

const SOURCE: &str = "Source";

#[component]
pub fn SourceEditor(model: Model) -> impl IntoView {
    let on_edit = Closure::<dyn Fn(String)>::new(move |text| {
        model.source.set(text);
        saving::note_edit(model);
    });
    let (element, code) =
        mount(SOURCE, move |line| model.focus.set(Focus { line, pane: SOURCE }), on_edit.into_js_value());
    Effect::new(move || {
        code.get()
            .into_iter()
            .for_each(|code| model.source.with(|text| code.show(text, &model.language.get().to_string())))
    });
    Effect::new(move || {
        let problems: Vec<_> =
            model.diagnostics.get().into_iter().filter(|problem| problem.input == Input::Source).collect();
        let (mut findings, ran) = model.findings.get();
        if !findings.is_empty() && model.source.with(|source| *source != ran) {
            findings.clear();
        }
        code.get().into_iter().for_each(|code| code.underline(to_message(&problems), to_message(&findings)));
    });
    Effect::new(move || {
        let Focus { line, pane } = model.focus.get();
        code.get().into_iter().for_each(|code| code.mark(&[line], pane != SOURCE));
    });
    element
}

/// A listing whose lines are linked to the source's.
#[component]
pub fn ListingView(model: Model, label: &'static str, listing: Signal<(String, Listing)>) -> impl IntoView {
    let on_line = move |line: u32| {
        let origin = listing.with_untracked(|listing| listing.1.origins.get(line as usize - 1).copied());
        model.focus.set(Focus { line: origin.unwrap_or(0), pane: label });
    };
    let (element, code) = mount(label, on_line, JsValue::UNDEFINED);
    Effect::new(move |last_focus: Option<Option<Focus>>| {
        let (focus, code, (language, listing)) = (model.focus.get(), code.get()?, listing.get());
        let linked = (1..).zip(&listing.origins).filter(|&(_, &origin)| origin != 0 && origin == focus.line);
        code.show(&listing.text, &language);
        code.mark(
            &linked.map(|(line, _)| line).collect::<Vec<_>>(),
            focus.pane != label && last_focus != Some(Some(focus)),
        );
        Some(focus)
    });
    element
}
