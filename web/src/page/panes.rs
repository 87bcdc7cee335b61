//! The three panes: the source, the passes with their IR, and the output.

use crate::code_view::{ListingView, SourceEditor};
use crate::model::{Focus, Model};
use leptos::prelude::*;
use warpglass::playground::Stage;
use warpglass::{Diagnostic, Input, Language, Listing, Target};

const TARGETS: [(Target, &str, &str); 4] = [
    (Target::Ptx, "PTX", "sm_80"),
    (Target::Amdgcn, "AMDGCN", "gfx90a"),
    (Target::Spirv, "SPIR-V", "Vulkan 1.1"),
    (Target::Wgsl, "WGSL", "WebGPU"),
];
const FIRST_CUSTOM_PASSES: &str = "mem2reg,inline,instcombine,simplifycfg";
const ASSEMBLY_HINT: &str = "Assembly has no passes to go through. Run takes it to the simulator.";
/// How many remarks are listed for one stage.
const REMARKS: usize = 50;

/// Leads to a line of the source. Line 0 is no line.
#[component]
pub fn LineLink(model: Model, line: u32) -> impl IntoView {
    (line > 0).then(|| view! { <button class="link" on:click=move |_| model.focus.set(Focus { line, pane: "" })>"Line " {line}</button> })
}

#[component]
fn StaleBadge(#[prop(into)] when: Signal<bool>) -> impl IntoView {
    move || when.get().then(|| view! { <span class="badge" title="From before the error">"stale"</span> })
}

#[component]
pub fn SourcePane(model: Model) -> impl IntoView {
    let problem = move |problem: Diagnostic| {
        let line = if problem.input == Input::Source { problem.location.line } else { 0 };
        let fix_button = problem.fix.map(|fix| {
            let apply = move |_| {
                model.apply(&fix);
                crate::saving::note_edit(model);
            };
            view! { <button class="fix" on:click=apply>"Fix"</button> }
        });
        let labels = problem
            .labels
            .into_iter()
            .map(|it| view! { <small><LineLink model line=it.location.line />{it.message}</small> });
        view! {
            <li class=problem.severity>
                <LineLink model line />
                {problem.message}
                {labels.collect_view()}
                {problem.help.map(|help| view! { <small>{help}{fix_button}</small> })}
            </li>
        }
    };
    let heading = move || match model.language.get() {
        Language::Ptx => ("PTX", ASSEMBLY_HINT),
        Language::Amdgcn => ("AMDGCN", ASSEMBLY_HINT),
        Language::C => ("C", "With OpenMP, on the host and on the device"),
        Language::Cuda => ("CUDA", "Or HIP: a kernel, or a whole program"),
        _ => ("LLVM IR", "Or paste CUDA, HIP, OpenMP C, PTX or AMDGCN"),
    };
    view! {
        <section class="pane source" aria-label="Source pane">
            <div class="bar"><h2>{move || heading().0}</h2><span class="hint">{move || heading().1}</span></div>
            <SourceEditor model />
            <ul class="messages problems" aria-label="Errors" aria-live="polite">
                {move || model.diagnostics.get().into_iter().map(problem).collect_view()}
            </ul>
        </section>
    }
}

#[component]
fn PipelineChoice(model: Model) -> impl IntoView {
    let level = Memo::new(move |_| match model.passes.get().as_deref() {
        None => "O2",
        Some("O0") => "O0",
        Some(_) => "custom",
    });
    let set_passes = move |passes: Option<String>| {
        model.passes.set(passes);
        model.stage.set(None);
    };
    let choose = move |event| match event_target_value(&event).as_str() {
        "O2" => set_passes(None),
        "O0" => set_passes(Some("O0".into())),
        _ => set_passes(Some(FIRST_CUSTOM_PASSES.into())),
    };
    view! {
        <select aria-label="Pipeline" on:change=choose prop:value=level>
            <option value="O2">"-O2"</option>
            <option value="O0">"-O0"</option>
            <option value="custom">"Custom"</option>
        </select>
        <input
            class="passes"
            aria-label="Passes, with commas between"
            title=move || model.known_passes.get().join(", ")
            spellcheck="false"
            hidden=move || level.get() != "custom"
            prop:value=move || model.passes.get().unwrap_or_default()
            on:change=move |event| set_passes(Some(event_target_value(&event)))
        />
    }
}

/// Its name, and what it is.
fn first_stage(model: Model) -> (&'static str, &'static str) {
    if model.is_c() { ("front-end", "The IR that the source gives") } else { ("input", "The IR as it was read") }
}

#[component]
fn StageList(model: Model) -> impl IntoView {
    let item = move |done: usize, name: String, summary: String, changed: Option<bool>| {
        let outcome = match changed {
            Some(true) => "",
            Some(false) => " (changed nothing here)",
            None => " (not reached)",
        };
        view! {
            <li>
                <button
                    title=summary + outcome
                    class:changed=changed == Some(true)
                    disabled=changed.is_none()
                    aria-current=move || (model.shown_stage.get() == done).to_string()
                    on:click=move |_| model.stage.set(Some(done))
                >
                    {name}
                </button>
            </li>
        }
    };
    let group = move |is_lowering: bool| {
        let stages = model
            .stages
            .get()
            .into_iter()
            .zip(1..)
            .filter(move |entry: &(Stage, usize)| entry.0.is_lowering == is_lowering);
        stages.map(|(stage, done)| item(done, stage.name, stage.summary, stage.changed)).collect_view()
    };
    view! {
        <nav class="stages" aria-label="Passes">
            <ol>{move || item(0, first_stage(model).0.into(), first_stage(model).1.into(), Some(true))} {move || group(false)}</ol>
            <h3>"Lowering"</h3>
            <ol>{move || group(true)}</ol>
        </nav>
    }
}

#[component]
pub fn PassesPane(model: Model) -> impl IntoView {
    let stage =
        Memo::new(move |_| model.stages.with(|stages| stages.get(model.shown_stage.get().checked_sub(1)?).cloned()));
    let remarks = move || {
        let remarks = model.remarks.get().into_iter().filter(|it| it.0 == model.shown_stage.get()).take(REMARKS);
        remarks.map(|(_, remark)| view! { <li><LineLink model line=remark.line />{remark.message}</li> }).collect_view()
    };
    let is_editable =
        move || !model.is_stale.get() && !model.is_assembly() && stage.get().is_none_or(|stage| !stage.is_machine);
    let edit = move |_| {
        let mut state = untrack(|| model.state());
        (state.source, state.stage) = (model.ir.get_untracked().text, Some(0));
        crate::saving::replace(model, state, "The IR");
    };
    view! {
        <section class="pane passes" class:stale=model.is_stale aria-label="Passes pane">
            <div class="bar">
                <h2>"Passes"</h2>
                <PipelineChoice model />
                <span class="hint">{move || stage.get().map_or(first_stage(model).1.to_owned(), |stage| stage.summary)}</span>
                <StaleBadge when=model.is_stale />
                <button class="quiet last" title="Makes this IR the source" disabled=move || !is_editable() on:click=edit>"Edit this IR"</button>
            </div>
            <div class="beside">
                <StageList model />
                <ListingView model label="IR after the pass" listing=Signal::derive(move || ("ll".to_owned(), model.ir.get())) />
            </div>
            <ul class="messages" aria-label="Remarks">{remarks}</ul>
        </section>
    }
}

#[component]
pub fn OutputPane(model: Model) -> impl IntoView {
    let has_errors = Memo::new(move |_| {
        model.is_stale.get() || model.diagnostics.with(|all| all.iter().any(|it| it.severity == "error"))
    });
    let is_for_this_tab = move || model.output.with(|output| output.0 == model.target.get());
    let listing = Signal::derive(move || {
        let (target, listing) = model.output.get();
        (target.to_string(), if has_errors.get() && !is_for_this_tab() { Listing::default() } else { listing })
    });
    let tab = move |(target, name, _): (Target, &'static str, _)| {
        view! {
            <button role="tab" aria-selected=move || (model.target.get() == target).to_string() on:click=move |_| model.target.set(target)>
                {name}
            </button>
        }
    };
    let hint = move || {
        let machine = TARGETS.iter().find(|entry| entry.0 == model.target.get()).map_or("", |entry| entry.2);
        match model.milliseconds.get() {
            _ if model.is_stale.get() => String::new(),
            _ if has_errors.get() => "Refused".to_owned(),
            None if model.is_loaded.get() => machine.to_owned(),
            None => "Loading…".to_owned(),
            Some(milliseconds) => format!("{machine} · {milliseconds} ms"),
        }
    };
    view! {
        <section class="pane output" class:stale=has_errors aria-label="Output pane">
            <div class="bar">
                <div role="tablist" aria-label="Target">{TARGETS.map(tab).collect_view()}</div>
                <span class="hint">{hint}</span>
                <StaleBadge when=Signal::derive(move || has_errors.get() && is_for_this_tab()) />
            </div>
            <ListingView model label="Output" listing />
        </section>
    }
}
