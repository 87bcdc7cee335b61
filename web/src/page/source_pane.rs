//! The source, with its problems and the remarks on it.

use crate::code_view::SourceEditor;
use crate::model::Model;
use crate::panes::LineLink;
use leptos::prelude::*;
use warpglass::{Diagnostic, Input, Language, Remark};

const ASSEMBLY_HINT: &str = "Assembly has no passes to go through. Run takes it to the simulator.";
/// Each kind of remark, with its sign, so that colour is not all that tells them apart.
pub const REMARK_KINDS: [(&str, &str); 3] = [("applied", "✓"), ("missed", "✕"), ("analysis", "i")];
/// How many remarks are listed at once.
pub const LISTED_REMARKS: usize = 50;

pub fn remark_sign(remark: &Remark) -> impl IntoView + use<> {
    let (kind, sign) = REMARK_KINDS.into_iter().find(|kind| kind.0 == remark.kind).unwrap_or_default();
    view! { <span class=format!("sign {kind}") role="img" aria-label=kind>{sign}</span> }
}

#[component]
fn Problems(model: Model) -> impl IntoView {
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
    view! {
        <ul class="messages problems" aria-label="Errors" aria-live="polite">
            {move || model.diagnostics.get().into_iter().map(problem).collect_view()}
        </ul>
    }
}

/// The switches for the margin, and the remarks that it has at the cursor's line.
#[component]
fn Remarks(model: Model) -> impl IntoView {
    let kinds = model.viewing(|view| view.remarks.clone());
    let switch = move |(kind, sign): (&'static str, &'static str)| {
        let is_on = move || kinds.with(|kinds| kinds.iter().any(|it| it == kind));
        let toggle = move |_| {
            let was_on = untrack(is_on);
            model.view.update(|view| {
                if was_on { view.remarks.retain(|it| it != kind) } else { view.remarks.push(kind.to_owned()) }
            });
        };
        view! {
            <button class="quiet" aria-pressed=move || is_on().to_string() on:click=toggle>
                <span class=format!("sign {kind}") aria-hidden="true">{sign}</span>
                {move || model.remarks.with(|all| all.iter().filter(|it| it.1.kind == kind && it.1.line > 0).count())} " " {kind}
            </button>
        }
    };
    let at_cursor = move || {
        let (line, kinds) = (model.focus.get().line, kinds.get());
        let item = |&(stage, ref remark): &(usize, Remark)| {
            view! { <li>{remark_sign(remark)}<button class="link" on:click=move |_| model.stage.set(Some(stage))>{remark.pass.clone()}</button>{remark.message.clone()}</li> }
        };
        model.remarks.with(|all| {
            // A pass that runs twice says the same twice.
            let mut said = std::collections::BTreeSet::new();
            all.iter()
                .filter(|it| line > 0 && it.1.line == line && kinds.contains(&it.1.kind) && said.insert(&it.1.message))
                .take(LISTED_REMARKS)
                .map(item)
                .collect_view()
        })
    };
    view! {
        <ul class="messages" aria-label="Remarks on this line">{at_cursor}</ul>
        <div class="foot" role="group" aria-label="Remarks in the margin" hidden=move || model.is_assembly()>
            <span class="hint">"Remarks"</span>
            {REMARK_KINDS.map(switch).collect_view()}
        </div>
    }
}

#[component]
pub fn SourcePane(model: Model) -> impl IntoView {
    let heading = move || match model.language.get() {
        Language::Ptx => ("PTX", ASSEMBLY_HINT),
        Language::Amdgcn => ("AMDGCN", ASSEMBLY_HINT),
        Language::C => ("C", "With OpenMP, on the host and the device"),
        Language::Cuda => ("CUDA", "Or HIP: a kernel, or a whole program"),
        _ => ("LLVM IR", "Or CUDA, C, PTX, AMDGCN"),
    };
    view! {
        <section class="pane source" aria-label="Source pane">
            <div class="bar">
                <h2>{move || heading().0}</h2>
                <span class="hint">{move || heading().1}</span>
                <button class="quiet" title="Or drop a file on the page" on:click=move |_| crate::files::pick(model)>"Open…"</button>
            </div>
            <SourceEditor model />
            <Problems model />
            <Remarks model />
        </section>
    }
}
