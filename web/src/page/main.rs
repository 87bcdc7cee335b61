//! The playground's page. It holds state and shows it; the work is done by workers.

mod api;
mod charts;
mod client;
mod code_view;
mod comparing;
mod compiling;
mod counters;
mod debugger;
mod examples;
mod exports;
mod files;
mod graph_svg;
mod graph_view;
mod header;
mod launch_form;
mod lessons;
mod model;
mod nests;
mod output_pane;
mod panes;
mod passes_pane;
mod pipeline_editor;
mod presenting;
mod results;
mod runner;
mod saving;
mod sharing;
mod site;
mod source_pane;
mod timeline;
mod webgpu;

use leptos::prelude::*;
use model::Model;
use runner::Runner;

/// It is smaller than the standard one.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    api::install();
    leptos::mount::mount_to_body(App);
}

#[component]
fn App() -> impl IntoView {
    let model = Model::new();
    let runner = Runner::new(model);
    let debugger = debugger::Debugger::new(model, runner);
    let lessons = lessons::Lessons::new(model, runner, debugger);
    saving::start(model);
    files::accept_drops(model);
    presenting::listen(model, debugger);
    site::go_offline_when_loaded(model);
    window_event_listener(leptos::ev::keydown, move |event| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            runner.run();
        }
    });
    let (is_embedded, presents) = (site::embedded_panes().is_some(), model.viewing(|view| view.presents));
    view! {
        <div class="app" class:embedded=is_embedded class:presenting=presents>
            <header::Header model runner debugger lessons />
            <header::NoticeBar model />
            <div class="workspace">
                <Show when=move || lessons.is_open()><lessons::LessonPane lessons /></Show>
                <div class="desk">
                    <panes::Panes model debugger />
                    <Show when=move || model.shows_run.get()>
                        <section class="run-panel" aria-label="Launch and results">
                            <launch_form::LaunchForm model runner />
                            <results::Results model runner debugger />
                        </section>
                    </Show>
                </div>
            </div>
        </div>
    }
}
