//! What a run gave.

use crate::charts::BufferView;
use crate::comparing::ComparisonView;
use crate::counters::Counters;
use crate::debugger::Debugger;
use crate::header::sentence;
use crate::model::Model;
use crate::panes::LineLink;
use crate::runner::{Machine, Runner, Status};
use leptos::prelude::*;
use warpglass::playground::Move;
use warpglass::{Buffer, Event, Finding, RunResult};

/// A host program's copies and launches, in order.
#[component]
fn Timeline(model: Model, events: Vec<Event>) -> impl IntoView {
    let row = move |it: Event| {
        view! { <li class:copy=it.kind == "copy"><LineLink model line=it.line /><b>{it.kind.clone()}</b>" "{it.message}</li> }
    };
    view! { <ol class="printed timeline" aria-label="Copies and launches" tabindex="0">{events.into_iter().map(row).collect_view()}</ol> }
}

#[component]
fn Outcome(model: Model, debugger: Debugger, result: RunResult, machine: Machine, is_stand_in: bool) -> impl IntoView {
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
    let has_launched = result.launches > 0;
    let finding = move |it: Finding| {
        let other = it.other_line.and_then(|line| Some((it.message.strip_suffix(&format!("line {line}"))?, line)));
        let (message, other) = other.map_or((it.message.clone(), 0), |(message, line)| (message.to_owned(), line));
        let times = (it.count > 1).then(|| format!("({} times)", it.count));
        let visit = Move::Finding(it.kind.clone(), it.line);
        let moment = match machine {
            Machine::Simulator(engine) if has_launched => Some(
                view! { <button class="fix" on:click=move |_| debugger.open(Some(engine), visit.clone())>"Go to that moment"</button> },
            ),
            _ => None,
        };
        view! { <li><LineLink model line=it.line /><b>{it.kind}</b>": "{message}<LineLink model line=other />" "{times}{moment}</li> }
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
    }
}

#[component]
fn Buffers(model: Model, after: Vec<Buffer>, before: Vec<Buffer>, launch: String) -> impl IntoView {
    let (launch, mut before) =
        (serde_json::from_str::<serde_json::Value>(&launch).unwrap_or_default(), before.into_iter());
    let show = |buffer: Buffer| {
        let mut arguments = launch["args"].as_array().into_iter().flatten();
        let sizes = arguments.find(|it| it["name"] == buffer.name).and_then(|it| it["shape"].as_array());
        let shape = sizes.into_iter().flatten().filter_map(|size| Some(size.as_u64()? as usize)).collect();
        let before = before.next();
        (!buffer.bytes.is_empty()).then(|| view! { <BufferView model buffer before shape /> })
    };
    view! { <div class="buffers">{after.into_iter().map(show).collect_view()}</div> }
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
pub fn Results(model: Model, runner: Runner, debugger: Debugger) -> impl IntoView {
    let is_stale = Memo::new(move |_| {
        runner.status.with(|status| matches!(status, Status::Done { request, .. } | Status::Compared(_, request) if *request != model.request()))
    });
    let body = move || match runner.status.get() {
        Status::NotRun => view! { <p class="hint">"Press Run, or Ctrl+Enter."</p> }.into_any(),
        Status::Running => view! { <Running runner /> }.into_any(),
        Status::Failed(message) => {
            view! { <p class="messages errors" role="alert">{sentence(&message)}</p> }.into_any()
        }
        Status::Done { mut result, machine, is_stand_in, launch, before, .. } => {
            let after = std::mem::take(&mut result.buffers);
            view! { <Outcome model debugger result machine is_stand_in /><Buffers model after before launch /> }
                .into_any()
        }
        Status::Compared(comparison, _) => view! { <ComparisonView comparison /> }.into_any(),
    };
    // On a small screen the results are far below the button.
    let (pane, is_running) =
        (NodeRef::<leptos::html::Div>::new(), Memo::new(move |_| runner.status.with(|it| *it == Status::Running)));
    Effect::new(move || {
        is_running.track();
        pane.get().into_iter().for_each(|pane| crate::site::reveal(&pane));
    });
    let is_barred = move || model.is_assembly() || runner.status.with(|status| *status == Status::Running);
    let option = move |(machine, name, title): (Machine, &'static str, &'static str)| {
        view! { <option value=name prop:selected=move || runner.machine() == machine>{title}</option> }
    };
    view! {
        <div class="results" node_ref=pane class:stale=is_stale>
            <div class="bar wrapping">
                <h2>"Results"</h2>
                <select aria-label="Run on" disabled=move || model.is_assembly() on:change=move |event| runner.chosen_machine.set(Machine::named(&event_target_value(&event)).unwrap_or(Machine::WebGpu))>
                    {Machine::ALL.map(option)}
                </select>
                <button class="quiet" title="Runs IR, PTX, AMDGCN and WebGPU" disabled=is_barred on:click=move |_| runner.compare_machines()>"Compare machines"</button>
                <button class="quiet" title="Runs after every pass, to find one that changes the result" disabled=is_barred on:click=move |_| runner.compare_passes()>"Check passes"</button>
                <span class="hint"></span>
                {move || is_stale.get().then(|| view! { <span class="badge" title="From before the last change">"stale"</span> })}
                <button class="quiet" aria-label="Close the launch and results" on:click=move |_| model.shows_run.set(false)>"×"</button>
            </div>
            <div class="fields" tabindex="0" role="group" aria-label="Results">{body}</div>
        </div>
    }
}
