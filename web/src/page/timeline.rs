//! The stages, as a list and as a slider.

use crate::model::Model;
use leptos::html::Nav;
use leptos::prelude::*;
use warpglass::playground::{Stage, Tally};
use wasm_bindgen::JsCast;

#[derive(Clone, PartialEq)]
struct Entry {
    done: usize,
    stage: Stage,
    /// Before it and after it.
    tallies: Option<[Tally; 2]>,
}

/// Those that the search and the settings leave.
fn entries(model: Model, search: &str, hides_unchanged: bool) -> Vec<Entry> {
    let ((name, summary), tallies) = (model.stage_title(0), model.tallies.get());
    let all =
        std::iter::once(Stage { name, summary, changed: Some(true), ..Stage::default() }).chain(model.stages.get());
    let entry = |(done, stage): (usize, Stage)| Entry {
        done,
        stage,
        tallies: tallies.get(done).map(|&after| [tallies[done.saturating_sub(1)], after]),
    };
    let is_found = |entry: &Entry| {
        entry.stage.name.contains(search)
            || entry.tallies.is_some_and(|[before, after]| before.matches != after.matches || entry.done == 0)
    };
    all.enumerate()
        .map(entry)
        .filter(is_found)
        .filter(|entry| !hides_unchanged || entry.stage.changed == Some(true))
        .collect()
}

#[component]
fn Item(model: Model, entry: Entry, is_searching: bool, counts: bool) -> impl IntoView {
    let Entry { done, stage, tallies } = entry;
    let outcome = match stage.changed {
        Some(true) => "",
        Some(false) => " (changed nothing here)",
        None => " (not reached)",
    };
    let time =
        |milliseconds: f64| if milliseconds < 0.1 { "<0.1 ms".to_owned() } else { format!("{milliseconds:.1} ms") };
    let figures = tallies.map(|[_, after]| match is_searching {
        true => view! { <small title="Matches">{after.matches}"×"</small> }.into_any(),
        false => view! { <small title="Instructions">{after.instructions}</small><small class="time">{stage.milliseconds.map(time)}</small> }.into_any(),
    });
    view! {
        <li>
            <button
                title=stage.summary + outcome
                aria-label=stage.name.clone()
                class:changed=stage.changed == Some(true)
                disabled=stage.changed.is_none()
                aria-current=move || (model.shown_stage.get() == done).to_string()
                tabindex=move || if model.shown_stage.get() == done { 0 } else { -1 }
                on:click=move |_| model.stage.set(Some(done))
            >
                <span>{stage.name.clone()}</span>
                {figures.filter(|_| is_searching || counts)}
            </button>
        </li>
    }
}

#[component]
pub fn StageList(model: Model) -> impl IntoView {
    let settings = model.viewing(|view| (view.search.clone(), view.hides_unchanged, view.counts));
    let (list, shown) = (NodeRef::<Nav>::new(), Memo::new(move |_| settings.with(|it| entries(model, &it.0, it.1))));
    let group = move |is_lowering: bool| {
        let ((search, _, counts), entries) = (settings.get(), shown.get().into_iter());
        let is_searching = !search.is_empty();
        entries
            .filter(|entry| entry.stage.is_lowering == is_lowering)
            .map(|entry| view! { <Item model entry is_searching counts /> })
            .collect_view()
    };
    let step = move |event: leptos::ev::KeyboardEvent| {
        let (now, all) =
            (model.stage.get_untracked().unwrap_or(model.shown_stage.get_untracked()), shown.get_untracked());
        let mut reached = all.iter().filter(|entry| entry.stage.changed.is_some()).map(|entry| entry.done);
        let next = match event.key().as_str() {
            "ArrowDown" => reached.find(|&done| done > now),
            "ArrowUp" => reached.rfind(|&done| done < now),
            _ => return,
        };
        event.prevent_default();
        next.into_iter().for_each(|done| model.stage.set(Some(done)));
    };
    // The list keeps the current stage in sight. Its buttons are made anew, so the list itself holds the focus.
    Effect::new(move || {
        model.shown_stage.track();
        shown.track();
        request_animation_frame(move || {
            let Some(list) = list.get_untracked() else { return };
            let current = list
                .query_selector("[aria-current=true]")
                .ok()
                .flatten()
                .and_then(|it| it.dyn_into::<web_sys::HtmlElement>().ok());
            current.into_iter().for_each(|it| {
                list.set_scroll_top(
                    list.scroll_top()
                        .min(f64::from(it.offset_top() - 30))
                        .max(f64::from(it.offset_top() + 54 - list.client_height())),
                )
            });
        });
    });
    view! {
        <div class="stages" class:counted=move || settings.get().2>
            <input
                type="search"
                aria-label="Search the passes"
                placeholder="Search"
                title="Finds passes by name, and those that add or remove this text"
                spellcheck="false"
                prop:value=move || settings.get().0
                on:input=move |event| model.view.update(|view| view.search = event_target_value(&event))
            />
            <nav node_ref=list aria-label="Passes" tabindex="0" on:keydown=step on:click=move |_| _ = list.get_untracked().map(|list| list.focus())>
                <ol>{move || group(false)}</ol>
                <h3 hidden=move || !shown.with(|all| all.iter().any(|entry| entry.stage.is_lowering))>"Lowering"</h3>
                <ol>{move || group(true)}</ol>
            </nav>
        </div>
    }
}

#[component]
pub fn Scrubber(model: Model) -> impl IntoView {
    let last = Memo::new(move |_| {
        model.stages.with(|stages| stages.iter().take_while(|stage| stage.changed.is_some()).count())
    });
    // While a compile is under way, the thumb is where the user has put it.
    let position = move || model.stage.get().unwrap_or(model.shown_stage.get()).min(last.get());
    view! {
        <div class="foot">
            <span class="hint">"Source"</span>
            <input
                type="range"
                aria-label="Stage"
                aria-valuetext=move || model.stage_title(position()).0
                max=last
                prop:value=position
                on:input=move |event| model.stage.set(event_target_value(&event).parse().ok())
            />
            <span class="hint">"Assembly"</span>
        </div>
    }
}
