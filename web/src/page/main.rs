//! The playground's page. It holds state and shows it; the work is done by workers.

mod api;
mod client;
mod code_view;
mod compiling;
mod counters;
mod examples;
mod exports;
mod files;
mod graph_svg;
mod graph_view;
mod header;
mod launch_form;
mod model;
mod output_pane;
mod nests;
mod panes;
mod passes_pane;
mod pipeline_editor;
mod results;
mod runner;
mod saving;
mod source_pane;
mod timeline;
mod webgpu;

use leptos::prelude::*;
use model::Model;
use runner::Runner;

fn main() {
    api::install();
    leptos::mount::mount_to_body(App);
}

#[component]
fn App() -> impl IntoView {
    let model = Model::new();
    let runner = Runner::new(model);
    saving::start(model);
    window_event_listener(leptos::ev::keydown, move |event| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            runner.run();
        }
    });
    view! {
        <header::Header model runner />
        <header::NoticeBar model />
        <panes::Panes model />
        <Show when=move || model.shows_run.get()>
            <section class="run-panel" aria-label="Launch and results">
                <launch_form::LaunchForm model runner />
                <results::Results model runner />
            </section>
        </Show>
    }
}
