//! What a run gave.

use crate::counters::Counters;
use crate::header::sentence;
use crate::model::Model;
use crate::panes::LineLink;
use crate::runner::{Machine, Runner, Status};
use leptos::prelude::*;
use warpglass::{Buffer, Event, Finding, RunResult};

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

/// A host program's copies and launches, in order.
#[component]
fn Timeline(model: Model, events: Vec<Event>) -> impl IntoView {
    let row = move |it: Event| {
        view! { <li class=it.kind.clone()><LineLink model line=it.line /><b>{it.kind.clone()}</b>" "{it.message}</li> }
    };
    view! { <ol class="printed timeline" aria-label="Copies and launches" tabindex="0">{events.into_iter().map(row).collect_view()}</ol> }
}

#[component]
fn Outcome(model: Model, result: RunResult, machine: Machine, is_stand_in: bool) -> impl IntoView {
    let threads = match result.launches {
        1 => format!("{} threads", result.stats.threads),
        launches => format!("{launches} launches of up to {} threads", result.stats.threads),
    };
    let summary = match machine {
        _ if result.launches == 0 => "The host code ran in the simulator, and launched no kernel.".to_owned(),
        Machine::WebGpu => {
            let time = match result.gpu_milliseconds {
                None => String::new(),
                Some(0.0) => " in less time than its clock can tell".to_owned(),
                Some(milliseconds) => format!(" in {milliseconds:.3} ms"),
            };
            format!("Ran {threads} on WebGPU{time}. Only the simulator finds stray accesses and races.")
        }
        _ => format!("{} ran {threads}. These are counts, not times.", machine.title()),
    };
    let finding = move |it: Finding| {
        let other = it.other_line.and_then(|line| Some((it.message.strip_suffix(&format!("line {line}"))?, line)));
        let (message, other) = other.map_or((it.message.clone(), 0), |(message, line)| (message.to_owned(), line));
        let times = (it.count > 1).then(|| format!("({} times)", it.count));
        view! { <li><LineLink model line=it.line /><b>{it.kind}</b>": "{message}<LineLink model line=other />" "{times}</li> }
    };
    let limits =
        result.warnings.into_iter().filter(|warning| ["simulator-limit", "stand-in"].contains(&&warning.rule[..]));
    let printed = |text: String, label: &'static str| {
        (!text.is_empty()).then(|| view! { <pre class="printed" role="log" aria-label=label tabindex="0">{text}</pre> })
    };
    let (has_counters, status) = (machine != Machine::WebGpu && result.launches > 0, result.exit_status);
    let output = if result.events.is_empty() && result.launches > 0 {
        "What the kernel printed"
    } else {
        "What the program printed"
    };
    view! {
        {(is_stand_in && result.launches > 0).then(|| view! { <p class="notice">"This browser has no WebGPU, so the kernel ran in the simulator."</p> })}
        <ul class="messages errors" aria-label="Findings">{result.findings.into_iter().map(finding).collect_view()}</ul>
        {limits.map(|limit| view! { <p class="notice">{sentence(&limit.message)}</p> }).collect_view()}
        {printed(result.stdout, output)}
        {printed(result.stderr, "Standard error")}
        {(status != 0).then(|| view! { <p class="notice">{format!("The program exited with status {status}.")}</p> })}
        <p class="hint" role="status">{summary}</p>
        {(!result.events.is_empty()).then(|| view! { <Timeline model events=result.events /> })}
        {has_counters.then(|| view! { <Counters model stats=result.stats lines=result.lines /> })}
        {result.buffers.into_iter().filter(|buffer| !buffer.bytes.is_empty()).map(|buffer| view! { <BufferView buffer /> }).collect_view()}
    }
}

#[component]
fn Running(runner: Runner) -> impl IntoView {
    // A single block gives no measure of how far it is.
    let share =
        move || runner.progress.get().filter(|it| it.blocks > 1).map(|it| it.blocks_done as f64 / it.blocks as f64);
    view! {
        <p class="hint row">
            <button on:click=move |_| runner.stop()>"Stop"</button>
            <progress aria-label="Progress" value=share></progress>
            {move || runner.progress.get().map_or("Running…".to_owned(), |progress| format!("Running {progress}"))}
        </p>
    }
}

#[component]
pub fn Results(model: Model, runner: Runner) -> impl IntoView {
    let is_stale = Memo::new(move |_| {
        runner.status.with(|status| matches!(status, Status::Done { request, .. } if *request != model.request()))
    });
    let body = move || match runner.status.get() {
        Status::NotRun => view! { <p class="hint">"Press Run, or Ctrl+Enter."</p> }.into_any(),
        Status::Running => view! { <Running runner /> }.into_any(),
        Status::Failed(message) => {
            view! { <p class="messages errors" role="alert">{sentence(&message)}</p> }.into_any()
        }
        Status::Done { result, machine, is_stand_in, .. } => {
            view! { <Outcome model result machine is_stand_in /> }.into_any()
        }
    };
    let option = move |(machine, name, title): (Machine, &'static str, &'static str)| {
        view! { <option value=name prop:selected=move || runner.machine() == machine>{title}</option> }
    };
    view! {
        <div class="results" class:stale=is_stale>
            <div class="bar">
                <h2>"Results"</h2>
                <select aria-label="Run on" disabled=move || model.is_assembly() on:change=move |event| runner.chosen_machine.set(Machine::named(&event_target_value(&event)).unwrap_or(Machine::WebGpu))>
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
