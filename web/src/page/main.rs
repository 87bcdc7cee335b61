//! The playground's page. It holds state and shows it; the work is done by workers.

mod api;
mod client;
mod code_view;
mod counters;
mod examples;
mod header;
mod launch_form;
mod model;
mod panes;
mod results;
mod runner;
mod saving;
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
        <main class:assembly=move || model.is_assembly()>
            <panes::SourcePane model />
            <panes::PassesPane model />
            <panes::OutputPane model />
        </main>
        <Show when=move || model.shows_run.get()>
            <section class="run-panel" aria-label="Launch and results">
                <launch_form::LaunchForm model runner />
                <results::Results model runner />
            </section>
        </Show>
    }
}
