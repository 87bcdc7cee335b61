//! What the panes have in common: small controls, and the handles between them.

use crate::debugger::{Debugger, DebuggerPane};
use crate::model::{Focus, Model};
use leptos::html::{Details, Main};
use leptos::prelude::*;
use warpglass::playground::{Pane, View};
use wasm_bindgen::JsCast;

/// In thousandths of the page's width.
const NARROWEST: u32 = 100;
const KEY_STEP: i32 = 20;
/// From this many pixels, the other panes make room for two outputs side by side.
const WIDE: f64 = 1400.0;

/// Leads to a line of the source. Line 0 is no line.
#[component]
pub fn LineLink(model: Model, line: u32) -> impl IntoView {
    (line > 0).then(|| view! { <button class="link" on:click=move |_| model.focus.set(Focus { line, pane: "" })>"Line " {line}</button> })
}

#[component]
pub fn StaleBadge(#[prop(into)] when: Signal<bool>) -> impl IntoView {
    move || when.get().then(|| view! { <span class="badge" title="From before the error">"stale"</span> })
}

/// Closes on Escape, and on a press anywhere else.
#[component]
pub fn Menu(label: &'static str, #[prop(default = "⋯")] face: &'static str, children: Children) -> impl IntoView {
    let menu = NodeRef::<Details>::new();
    let close = move || menu.get_untracked().into_iter().for_each(|menu| _ = menu.remove_attribute("open"));
    let listener = window_event_listener(leptos::ev::pointerdown, move |event| {
        let target = event.target().and_then(|target| target.dyn_into::<web_sys::Node>().ok());
        if menu.get_untracked().is_some_and(|menu| !menu.contains(target.as_ref())) {
            close();
        }
    });
    on_cleanup(move || listener.remove());
    view! {
        <details class="menu" node_ref=menu on:keydown=move |event| if event.key() == "Escape" { close() }>
            <summary aria-label=label title=label>{face}</summary>
            <div>{children()}</div>
        </details>
    }
}

#[component]
pub fn Setting(model: Model, label: &'static str, field: fn(&mut View) -> &mut bool) -> impl IntoView {
    let is_on = model.viewing(move |view| *field(&mut view.clone()));
    view! {
        <label>
            <input type="checkbox" prop:checked=is_on on:change=move |_| model.view.update(|view| *field(view) ^= true) />
            {label}
        </label>
    }
}

/// Where the source's pane ends, and where the passes' does.
fn edges(view: &View) -> [u32; 2] {
    let is_wide = window().inner_width().ok().and_then(|width| width.as_f64()).is_some_and(|width| width >= WIDE);
    let [source, passes] =
        view.widths.unwrap_or(if view.second.is_some() && is_wide { [220, 320] } else { [280, 420] });
    let first = source.clamp(NARROWEST, 1000 - 2 * NARROWEST);
    [first, first.saturating_add(passes).clamp(first + NARROWEST, 1000 - NARROWEST)]
}

#[component]
pub fn Panes(model: Model, debugger: Debugger) -> impl IntoView {
    let (all, places) = (NodeRef::<Main>::new(), model.viewing(edges));
    let handle = move |which: usize, label: &'static str| {
        let move_to = move |place: i32| {
            let mut places = places.get_untracked();
            let range =
                if which == 0 { (NARROWEST, places[1] - NARROWEST) } else { (places[0] + NARROWEST, 1000 - NARROWEST) };
            places[which] = place.clamp(range.0 as i32, range.1 as i32) as u32;
            model.view.update(|view| view.widths = Some([places[0], places[1] - places[0]]));
        };
        view! {
            <div
                class="handle"
                role="separator"
                aria-orientation="vertical"
                aria-label=label
                aria-valuenow=move || places.get()[which] / 10
                tabindex="0"
                on:pointerdown:target=|event| _ = event.target().set_pointer_capture(event.pointer_id())
                on:pointermove:target=move |event| {
                    if let Some(all) = all.get_untracked().filter(|_| event.target().has_pointer_capture(event.pointer_id())) {
                        move_to((1000.0 * (event.client_x() - f64::from(all.offset_left())) / f64::from(all.offset_width())) as i32);
                    }
                }
                on:keydown=move |event| match event.key().as_str() {
                    "ArrowLeft" => move_to(places.get_untracked()[which] as i32 - KEY_STEP),
                    "ArrowRight" => move_to(places.get_untracked()[which] as i32 + KEY_STEP),
                    _ => {}
                }
                on:dblclick=move |_| model.view.update(|view| view.widths = None)
            ></div>
        }
    };
    let columns = move || {
        let [first, second] = places.get();
        format!("minmax(0, {first}fr) 8px minmax(0, {}fr) 8px minmax(0, {}fr)", second - first, 1000 - second)
    };
    let (has_second, debugs) =
        (model.viewing(|view| view.second.is_some()), model.viewing(|view| view.debug.is_some()));
    let shows = |pane: Pane| {
        let embedded = crate::site::embedded_panes();
        model.viewing(move |view| embedded.as_ref().map_or(!view.hidden.contains(&pane), |panes| panes.contains(&pane)))
    };
    let [source, passes, output] = [Pane::Source, Pane::Passes, Pane::Output].map(shows);
    let compiles = Memo::new(move |_| !debugs.get() && !model.is_assembly());
    let is_whole = Memo::new(move |_| compiles.get() && source.get() && passes.get() && output.get());
    view! {
        <main node_ref=all class:whole=is_whole style=("--columns", columns)>
            <Show when=move || source.get() || model.is_assembly()><crate::source_pane::SourcePane model /></Show>
            {handle(0, "Width of the source pane")}
            <Show when=move || compiles.get() && passes.get()><crate::passes_pane::PassesPane model /></Show>
            {handle(1, "Width of the passes pane")}
            <Show when=move || compiles.get() && output.get()>
                <div class="outputs">
                    <crate::output_pane::OutputPane model pane=0 />
                    <Show when=move || has_second.get()><crate::output_pane::OutputPane model pane=1 /></Show>
                </div>
            </Show>
            <Show when=move || debugs.get()><DebuggerPane debugger /></Show>
        </main>
    }
}
