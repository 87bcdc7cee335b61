//! The middle pane: the stages, and the IR at one of them as text, as changes or as a graph.

use crate::code_view::{ListingView, Mark};
use crate::graph_view::{GraphControls, GraphView};
use crate::model::Model;
use crate::nests::Nests;
use crate::panes::{LineLink, Menu, Setting, StaleBadge};
use crate::pipeline_editor::PipelineChoice;
use crate::source_pane::{LISTED_REMARKS, remark_sign};
use crate::timeline::{Scrubber, StageList};
use crate::{exports, saving};
use leptos::prelude::*;
use warpglass::playground::{Change, Mode};

const MODES: [(Mode, &str); 3] = [(Mode::Text, "IR"), (Mode::Changes, "Changes"), (Mode::Graph, "Graph")];

#[component]
fn FunctionChoice(model: Model) -> impl IntoView {
    let chosen = model.viewing(|view| view.function.clone());
    let options = move || {
        let (chosen, mut names) = (chosen.get(), model.functions.get());
        names.truncate(1000);
        let missing = chosen
            .clone()
            .filter(|name| !names.contains(name))
            .map(|name| view! { <option selected disabled>{name}" (gone here)"</option> });
        let option = |name: String| view! { <option value=name.clone() selected=Some(&name) == chosen.as_ref()>{name.clone()}</option> };
        view! { <option value="" selected=chosen.is_none()>"All functions"</option> {missing} {names.into_iter().map(option).collect_view()} }
    };
    view! {
        <select
            class="slim"
            aria-label="Function"
            hidden=move || model.functions.with(Vec::len) < 2 && chosen.with(Option::is_none)
            on:change=move |event| model.view.update(|view| (view.function, view.camera) = (Some(event_target_value(&event)).filter(|it| !it.is_empty()), None))
        >
            {options}
        </select>
    }
}

#[component]
fn BaselineChoice(model: Model) -> impl IntoView {
    let baseline = model.viewing(|view| view.baseline);
    let option = move |done: usize| view! { <option value=done selected=move || baseline.get() == Some(done)>"since " {done} ": " {model.stage_title(done).0}</option> };
    view! {
        <select class="slim" aria-label="Compare with" on:change=move |event| model.view.update(|view| view.baseline = event_target_value(&event).parse().ok())>
            <option value="" selected=move || baseline.get().is_none()>"by this pass"</option>
            {move || (0..=model.stages.with(Vec::len)).map(option).collect_view()}
        </select>
    }
}

#[component]
pub fn PassesPane(model: Model) -> impl IntoView {
    let mode = model.viewing(|view| view.mode);
    let is_machine = Memo::new(move |_| {
        model.stages.with(|all| {
            model.shown_stage.get().checked_sub(1).and_then(|at| all.get(at)).is_some_and(|it| it.is_machine)
        })
    });
    let remarks = move || {
        let item = |remark: &warpglass::Remark| view! { <li>{remark_sign(remark)}<LineLink model line=remark.line />{remark.message.clone()}</li> };
        model.remarks.with(|all| {
            all.iter()
                .filter(|it| it.0 == model.shown_stage.get())
                .take(LISTED_REMARKS)
                .map(|it| item(&it.1))
                .collect_view()
        })
    };
    let edit = move |_| {
        exports::with_whole_ir(model, move |text| {
            let mut state = untrack(|| model.state());
            (state.source, state.stage) = (text, Some(0));
            saving::replace(model, state, "The IR");
        });
    };
    let tab = move |(wanted, name): (Mode, &'static str)| {
        view! { <button role="tab" aria-selected=move || (mode.get() == wanted).to_string() on:click=move |_| model.view.update(|view| view.mode = wanted)>{name}</button> }
    };
    let marks = Signal::derive(move || {
        let mark = |(line, change): (u32, &Change)| match change {
            Change::Kept => None,
            Change::Added => Some(Mark::new(line, "+", "added")),
            Change::Removed => Some(Mark::new(line, "−", "removed")),
        };
        model.ir.with(|ir| (1..).zip(&ir.1).filter_map(mark).collect())
    });
    let language = Signal::derive(move || if is_machine.get() { "amdgcn" } else { "ll" }.to_owned());
    // The last of a level's passes says little about what is on show.
    let title = move || match mode.get() != Mode::Changes
        && model.stage.get().is_none()
        && model.passes.with(|it| it.as_deref().is_none_or(|it| it.ends_with("O2")))
    {
        true => ("-O2".to_owned(), "The IR after all of its passes".to_owned()),
        false => model.stage_title(model.shown_stage.get()),
    };
    let (stage_name, summary) = (move || title().0, move || title().1);
    view! {
        <section class="pane passes" class:stale=model.is_stale aria-label="Passes pane">
            <div class="bar">
                <h2>"Passes"</h2>
                <PipelineChoice model />
                <span class="hint"></span>
                <StaleBadge when=model.is_stale />
                <div role="tablist" aria-label="View">{MODES.map(tab).collect_view()}</div>
                <Menu label="More for the passes">
                    <Setting model label="Hide passes that changed nothing" field=|view| &mut view.hides_unchanged />
                    <Setting model label="Show instructions and time for each pass" field=|view| &mut view.counts />
                    <Setting model label="Fold metadata and attributes away" field=|view| &mut view.folds />
                    <exports::IrExports model is_machine />
                </Menu>
            </div>
            <div class="beside">
                <StageList model />
                <div class="stage">
                    <div class="bar minor">
                        <b class="stage-name">{stage_name}</b>
                        <span class="hint" title=summary>{summary}</span>
                        <FunctionChoice model />
                        {move || match mode.get() {
                            Mode::Text => view! { <button class="quiet" title="Makes this IR the source" disabled=move || model.is_stale.get() || is_machine.get() on:click=edit>"Edit this IR"</button> }.into_any(),
                            Mode::Changes => view! { <BaselineChoice model /> }.into_any(),
                            Mode::Graph => view! { <GraphControls model /> }.into_any(),
                        }}
                    </div>
                    <Show when=move || mode.get() != Mode::Graph fallback=move || view! { <GraphView model /> }>
                        <ListingView model label="IR after the pass" language marks listing=Signal::derive(move || model.ir.with(|ir| ir.0.clone())) />
                    </Show>
                    <Nests model />
                    <ul class="messages" aria-label="Remarks">{remarks}</ul>
                </div>
            </div>
            <Scrubber model />
        </section>
    }
}
