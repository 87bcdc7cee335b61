//! What a run gave.

use crate::header::sentence;
use crate::model::Model;
use crate::panes::LineLink;
use crate::runner::{Machine, Runner, Status};
use leptos::prelude::*;
use warpglass::{Buffer, RunResult};

/// How many elements of a buffer show at first. Each request for more quadruples that.
const FIRST_ELEMENTS: usize = 16;

#[component]
fn BufferView(buffer: Buffer) -> impl IntoView {
    let (len, shown) = (buffer.elements().len(), RwSignal::new(FIRST_ELEMENTS));
    let (name, ty) = (buffer.name.clone(), format!("{}[{len}]", buffer.element_type));
    let cells = move || {
        let elements = buffer.elements().take(shown.get()).enumerate();
        elements.map(|(index, element)| view! { <li data-index=index>{element.to_string()}</li> }).collect_view()
    };
    view! {
        <section class="buffer" aria-label=format!("Buffer {name}")>
            <h3>
                <code>{name.clone()}</code>
                <span class="hint">{ty}</span>
                <button class="link" hidden=move || len <= shown.get() on:click=move |_| shown.update(|count| *count *= 4)>"Show more"</button>
            </h3>
            <ol>{cells}</ol>
        </section>
    }
}

#[component]
fn Outcome(model: Model, result: RunResult, machine: Machine, is_stand_in: bool) -> impl IntoView {
    let summary = match machine {
        Machine::WebGpu => format!(
            "Ran {} threads on WebGPU, which checks nothing: the simulator finds stray accesses.",
            result.stats.threads
        ),
        _ => format!(
            "{} ran {} threads, and issued {} instructions.",
            machine.title(),
            result.stats.threads,
            result.stats.instructions
        ),
    };
    let findings = result
        .findings
        .into_iter()
        .map(|it| view! { <li><LineLink model line=it.line /><b>{it.kind}</b>": "{it.message}</li> });
    view! {
        {is_stand_in.then(|| view! { <p class="notice">"This browser has no WebGPU, so the kernel ran in the simulator."</p> })}
        <ul class="messages errors" aria-label="Findings">{findings.collect_view()}</ul>
        <p class="hint" role="status">{summary}</p>
        {result.buffers.into_iter().map(|buffer| view! { <BufferView buffer /> }).collect_view()}
    }
}

#[component]
pub fn Results(model: Model, runner: Runner) -> impl IntoView {
    let is_stale = Memo::new(move |_| {
        runner.status.with(|status| matches!(status, Status::Done { request, .. } if *request != model.request()))
    });
    let body = move || match runner.status.get() {
        Status::NotRun => view! { <p class="hint">"Press Run, or Ctrl+Enter."</p> }.into_any(),
        Status::Running => {
            view! { <p class="hint">"Running… " <button on:click=move |_| runner.stop()>"Stop"</button></p> }.into_any()
        }
        Status::Failed(message) => {
            view! { <p class="messages errors" role="alert">{sentence(&message)}</p> }.into_any()
        }
        Status::Done { result, machine, is_stand_in, .. } => {
            view! { <Outcome model result machine is_stand_in /> }.into_any()
        }
    };
    let option = move |(machine, name, title): (Machine, &'static str, &'static str)| {
        view! { <option value=name prop:selected=move || runner.machine.get() == machine>{title}</option> }
    };
    view! {
        <div class="results" class:stale=is_stale>
            <div class="bar">
                <h2>"Results"</h2>
                <select aria-label="Run on" on:change=move |event| runner.machine.set(Machine::named(&event_target_value(&event)).unwrap_or(Machine::WebGpu))>
                    {Machine::ALL.map(option)}
                </select>
                <span class="hint"></span>
                {move || is_stale.get().then(|| view! { <span class="badge" title="From before the last change">"stale"</span> })}
                <button class="quiet" aria-label="Close the launch and results" on:click=move |_| model.shows_run.set(false)>"×"</button>
            </div>
            <div class="fields">{body}</div>
        </div>
    }
}
