//! A back end's output, and what each kernel takes. A second such pane may have another target or other passes.

use crate::code_view::{ListingView, Mark};
use crate::compiling::architectures;
use crate::exports::OutputExports;
use crate::model::Model;
use crate::panes::{Menu, Setting, StaleBadge};
use leptos::prelude::*;
use warpglass::playground::{Second, Usage, View};
use warpglass::{Listing, Target};

const TARGETS: [(Target, &str); 4] =
    [(Target::Ptx, "PTX"), (Target::Amdgcn, "AMDGCN"), (Target::Spirv, "SPIR-V"), (Target::Wgsl, "WGSL")];
/// How many kernels' resources are listed.
const LISTED_KERNELS: usize = 50;

fn edit_second(model: Model, edit: impl FnOnce(&mut Second)) {
    model.view.update(|view| _ = view.second.as_mut().map(edit));
}

#[component]
fn SecondPasses(model: Model) -> impl IntoView {
    let passes =
        model.viewing(|view| view.second.as_ref().and_then(|second| second.passes.clone()).unwrap_or_default());
    view! {
        <input
            class="passes"
            aria-label="Second output's passes"
            placeholder="Same passes"
            title="O0, O2, or names with commas between"
            list="levels"
            spellcheck="false"
            prop:value=passes
            on:change=move |event| edit_second(model, |second| second.passes = Some(event_target_value(&event)).filter(|it| !it.is_empty()))
        />
        <datalist id="levels"><option value="O0"></option><option value="O2"></option></datalist>
    }
}

fn resources(usage: Usage) -> impl IntoView {
    let rows = usage.rows.into_iter().map(|(what, amount)| view! { <dt>{what}</dt><dd>{amount}</dd> });
    view! { <li><h3><code>{usage.kernel}</code></h3><dl>{rows.collect_view()}</dl></li> }
}

#[component]
pub fn OutputPane(model: Model, pane: usize) -> impl IntoView {
    let ((output, error), is_first) = (model.outputs[pane], pane == 0);
    let second = move |view: &View| view.second.clone().filter(|_| !is_first);
    let (other_target, has_second) =
        (model.viewing(move |view| second(view).map(|it| it.target)), model.viewing(|view| view.second.is_some()));
    let target = Memo::new(move |_| other_target.get().unwrap_or(model.target.get()));
    let is_newer = model.viewing(move |view| second(view).map_or(view.newer_arch, |it| it.newer_arch));
    let has_errors = Memo::new(move |_| model.is_stale.get() || error.with(Option::is_some));
    let is_shown = Memo::new(move |_| !has_errors.get() || output.with(|output| output.target == target.get()));
    let listing =
        Signal::derive(move || if is_shown.get() { output.with(|it| it.listing.clone()) } else { Listing::default() });
    let marks = Signal::derive(move || {
        let pressure = output.with(|it| if is_shown.get() { it.pressure.clone() } else { Vec::new() });
        let most = pressure.iter().copied().max().unwrap_or(1);
        let mark = |(line, live): (u32, u32)| Mark {
            title: format!("Up to {live} vector registers are live"),
            share: Some(100 * live / most),
            ..Mark::new(line, &live.to_string(), "pressure")
        };
        (1..).zip(pressure).filter(|entry| entry.1 > 0).map(mark).collect()
    });
    let tab = move |(wanted, name): (Target, &'static str)| {
        let choose = move |_| {
            if is_first { model.target.set(wanted) } else { edit_second(model, |second| second.target = wanted) }
        };
        view! { <button role="tab" aria-selected=move || (target.get() == wanted).to_string() on:click=choose>{name}</button> }
    };
    let choose_arch = move |event| {
        let is_newer = event_target_value(&event) == "1";
        if is_first {
            model.view.update(|view| view.newer_arch = is_newer)
        } else {
            edit_second(model, |second| second.newer_arch = is_newer)
        }
    };
    let machine = move || match architectures(target.get()) {
        [only, same] if only == same => view! { <span class="hint plain">{only}</span> }.into_any(),
        both => {
            let option = move |index: usize| view! { <option value=index selected=move || usize::from(is_newer.get()) == index>{both[index]}</option> };
            view! { <select class="slim" aria-label="Architecture" on:change=choose_arch>{option(0)}{option(1)}</select> }.into_any()
        }
    };
    let hint = move || match model.milliseconds.get() {
        _ if model.is_stale.get() => String::new(),
        _ if has_errors.get() => "Refused".to_owned(),
        _ if !model.is_loaded.get() => "Loading…".to_owned(),
        milliseconds => milliseconds.filter(|_| is_first).map_or(String::new(), |it| format!("{it} ms")),
    };
    let compare = move |_| {
        let other = if target.get_untracked() == Target::Amdgcn { Target::Ptx } else { Target::Amdgcn };
        model.view.update(|view| {
            (view.second, view.widths) =
                (view.second.is_none().then(|| Second { target: other, ..Second::default() }), None)
        });
    };
    let (label, region) = if is_first { ("Output", "Output pane") } else { ("Second output", "Second pane") };
    let shows_resources = model.viewing(|view| view.resources);
    view! {
        <section class="pane output" class:stale=has_errors aria-label=region>
            <div class="bar">
                <div role="tablist" aria-label="Target">{TARGETS.map(tab).collect_view()}</div>
                <span class="hint"></span>
                <Menu label=if is_first { "More for the output" } else { "More for the second output" }>
                    <Setting model label="Fold directives and metadata away" field=|view| &mut view.folds />
                    <OutputExports model pane target />
                </Menu>
            </div>
            <div class="bar minor">
                {machine}
                {(!is_first).then(|| view! { <SecondPasses model /> })}
                <span class="hint">{hint}</span>
                <StaleBadge when=Signal::derive(move || has_errors.get() && is_shown.get()) />
                {is_first.then(|| view! {
                    <button class="quiet" aria-pressed=move || shows_resources.get().to_string() on:click=move |_| model.view.update(|view| view.resources ^= true)>"Resources"</button>
                })}
                <button class="quiet" hidden=move || is_first && has_second.get() title="Another target or pipeline, side by side" on:click=compare>
                    {if is_first { "Compare" } else { "Close" }}
                </button>
            </div>
            <ListingView model label listing marks language=Signal::derive(move || output.with(|it| it.target.to_string())) />
            {move || error.get().filter(|_| !is_first && !model.is_stale.get()).map(|text| view! { <p class="messages errors">{text}</p> })}
            <ul class="messages resources" aria-label="Resources" tabindex="0">
                {move || output.with(|it| it.usage.iter().take(if is_shown.get() { LISTED_KERNELS } else { 0 }).cloned().map(resources).collect_view())}
            </ul>
        </section>
    }
}
