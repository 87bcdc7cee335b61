//! CodeMirror as components. The other side is in `web/editor`.

use crate::client::Client;
use crate::counters::heat_marks;
use crate::debugger::toggle_breakpoint;
use crate::model::{Focus, LastRun, Model};
use crate::saving;
use crate::source_pane::REMARK_KINDS;
use leptos::html::Div;
use leptos::prelude::*;
use warpglass::playground::{Symbol, help, vocabulary};
use warpglass::{Input, Listing, Remark};
use warpglass_web::{Call, to_message};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = WarpglassEditor)]
extern "C" {
    #[derive(Clone)]
    type CodeView;

    #[wasm_bindgen(constructor)]
    fn new(parent: &web_sys::Element, label: &str, on_line: JsValue, help: JsValue, editing: JsValue) -> CodeView;
    #[wasm_bindgen(method)]
    fn show(this: &CodeView, text: &str, language: &str);
    #[wasm_bindgen(method)]
    fn underline(this: &CodeView, problems: JsValue, findings: JsValue);
    #[wasm_bindgen(method)]
    fn mark(this: &CodeView, lines: &[u32], reveal: bool);
    #[wasm_bindgen(method)]
    fn annotate(this: &CodeView, marks: JsValue);
    #[wasm_bindgen(method, js_name = onBreakpoint)]
    fn on_breakpoint(this: &CodeView, toggle: JsValue);
    #[wasm_bindgen(method)]
    fn destroy(this: &CodeView);
}

/// Something in the margin beside a line.
#[derive(Clone, serde::Serialize)]
pub struct Mark {
    pub line: u32,
    pub text: String,
    pub kind: &'static str,
    pub title: String,
    /// How long a bar behind the text is, in percent.
    pub share: Option<u32>,
}

impl Mark {
    pub fn new(line: u32, text: &str, kind: &'static str) -> Mark {
        Mark { line, text: text.to_owned(), kind, title: String::new(), share: None }
    }
}

/// An element with a view in it, which exists once the element does.
fn mount(
    label: &'static str,
    on_line: impl Fn(u32) + 'static,
    editing: JsValue,
) -> (impl IntoView, RwSignal<Option<CodeView>, LocalStorage>) {
    let (parent, code) = (NodeRef::<Div>::new(), RwSignal::new_local(None));
    parent.on_load(move |element| {
        let explain = Closure::<dyn Fn(String, String) -> Option<String>>::new(|language: String, word: String| {
            help(&language, &word)
        });
        code.set(Some(CodeView::new(
            &element,
            label,
            Closure::<dyn Fn(u32)>::new(on_line).into_js_value(),
            explain.into_js_value(),
            editing,
        )));
    });
    on_cleanup(move || code.try_get_untracked().flatten().iter().for_each(CodeView::destroy));
    (view! { <div class="code" node_ref=parent></div> }, code)
}

const SOURCE: &str = "Source";

/// What the editor has and a listing has not, as `Editing` in `web/editor` describes it.
fn editing(model: Model) -> JsValue {
    let on_edit = Closure::<dyn Fn(String)>::new(move |text| {
        model.source.set(text);
        saving::note_edit(model);
    });
    let client = Client::default();
    let symbol = Closure::<dyn Fn(u32, u32) -> js_sys::Promise>::new(move |line, column| {
        let (client, call) = (client.clone(), Call::Inspect(untrack(|| model.request()), line, column));
        wasm_bindgen_futures::future_to_promise(async move {
            Ok(to_message(&client.call::<Option<Symbol>>(call).await.ok().flatten()))
        })
    });
    let words = Closure::<dyn Fn() -> JsValue>::new(move || to_message(&vocabulary(model.language.get_untracked())));
    let hooks = js_sys::Object::new();
    for (name, hook) in [
        ("onEdit", on_edit.into_js_value()),
        ("symbolAt", symbol.into_js_value()),
        ("vocabulary", words.into_js_value()),
    ] {
        _ = js_sys::Reflect::set(&hooks, &name.into(), &hook);
    }
    hooks.into()
}

/// One for each line and kind.
fn remark_marks(remarks: &[(usize, Remark)], kinds: &[String]) -> Vec<Mark> {
    let mut wanted: Vec<_> =
        remarks.iter().map(|entry| &entry.1).filter(|remark| kinds.contains(&remark.kind)).collect();
    wanted.sort_by_key(|remark| (remark.line, &remark.kind));
    let mark = |alike: &[&Remark]| {
        let (kind, sign) = REMARK_KINDS.into_iter().find(|kind| kind.0 == alike[0].kind)?;
        let texts: Vec<_> = alike.iter().take(8).map(|remark| format!("{}: {}", remark.pass, remark.message)).collect();
        Some(Mark { title: texts.join("\n"), ..Mark::new(alike[0].line, sign, kind) })
    };
    wanted.chunk_by(|a, b| (a.line, &a.kind) == (b.line, &b.kind)).filter_map(mark).collect()
}

/// Lets a view set one list of breakpoints, and gives their marks.
fn breakpoint_marks(
    model: Model,
    code: RwSignal<Option<CodeView>, LocalStorage>,
    list: usize,
) -> impl Fn() -> Vec<Mark> {
    Effect::new(move || {
        let toggle = move |line| toggle_breakpoint(model, list, line);
        code.get().into_iter().for_each(|code| code.on_breakpoint(Closure::<dyn Fn(u32)>::new(toggle).into_js_value()));
    });
    let lines =
        model.viewing(move |view| view.debug.as_ref().map(|it| it.breakpoints[list].clone()).unwrap_or_default());
    move || {
        lines
            .get()
            .into_iter()
            .map(|line| Mark { title: "Breakpoint".to_owned(), ..Mark::new(line, "●", "breakpoint") })
            .collect()
    }
}

#[component]
pub fn SourceEditor(model: Model) -> impl IntoView {
    let (element, code) = mount(
        SOURCE,
        move |line| crate::model::set_if_changed(model.focus, Focus { line, pane: SOURCE }),
        editing(model),
    );
    Effect::new(move || {
        code.get()
            .into_iter()
            .for_each(|code| model.source.with(|text| code.show(text, &model.language.get().to_string())))
    });
    let last_run = Memo::new(move |_| {
        model.last_run.with(|run| {
            if model.source.with(|source| *source == run.source) { run.clone() } else { LastRun::default() }
        })
    });
    Effect::new(move || {
        let problems: Vec<_> =
            model.diagnostics.get().into_iter().filter(|problem| problem.input == Input::Source).collect();
        let findings = last_run.get().findings;
        code.get().into_iter().for_each(|code| code.underline(to_message(&problems), to_message(&findings)));
    });
    let (kinds, heat) = (model.viewing(|view| view.remarks.clone()), model.viewing(|view| view.heat));
    let breakpoints = breakpoint_marks(model, code, 0);
    Effect::new(move || {
        let mut marks =
            model.remarks.with(|all| if model.is_stale.get() { Vec::new() } else { remark_marks(all, &kinds.get()) });
        if model.shows_run.get() {
            marks.extend(last_run.with(|run| heat_marks(&run.lines, heat.get())));
        }
        marks.extend(breakpoints());
        code.get().into_iter().for_each(|code| code.annotate(to_message(&marks)));
    });
    Effect::new(move || {
        let Focus { line, pane } = model.focus.get();
        code.get().into_iter().for_each(|code| code.mark(&[line], pane != SOURCE));
    });
    element
}

/// A listing whose lines are linked to the source's.
#[component]
pub fn ListingView(
    model: Model,
    label: &'static str,
    language: Signal<String>,
    listing: Signal<Listing>,
    marks: Signal<Vec<Mark>>,
) -> impl IntoView {
    // Of the text that is on show. Moving the cursor then costs no copy of that.
    let origins = RwSignal::new(Vec::new());
    let on_line = move |line: u32| {
        let origin = origins.with_untracked(|origins| origins.get(line as usize - 1).copied());
        model.focus.set(Focus { line: origin.unwrap_or(0), pane: label });
    };
    let (element, code) = mount(label, on_line, JsValue::UNDEFINED);
    Effect::new(move || {
        let (Some(code), listing) = (code.get(), listing.get()) else { return };
        code.show(&listing.text, &language.get());
        code.annotate(to_message(&marks.get()));
        origins.set(listing.origins);
    });
    Effect::new(move |last_focus: Option<Option<Focus>>| {
        let (focus, code) = (model.focus.get(), code.get()?);
        let linked: Vec<_> = origins.with(|all| {
            (1..).zip(all).filter(|&(_, &origin)| origin != 0 && origin == focus.line).map(|(line, _)| line).collect()
        });
        code.mark(&linked, focus.pane != label && last_focus != Some(Some(focus)));
        Some(focus)
    });
    element
}

/// The code that the debugger runs, with the line that it is at.
#[component]
pub fn SteppedCode(model: Model, text: Memo<String>, language: Signal<String>, line: Memo<u32>) -> impl IntoView {
    let (element, code) = mount("Code that runs", |_| {}, JsValue::UNDEFINED);
    let breakpoints = breakpoint_marks(model, code, 1);
    Effect::new(move |last_line: Option<Option<u32>>| {
        let code = code.get()?;
        text.with(|text| code.show(text, &language.get()));
        code.annotate(to_message(&breakpoints()));
        code.mark(&[line.get()], last_line != Some(Some(line.get())));
        Some(line.get())
    });
    element
}
