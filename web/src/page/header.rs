//! The top of the page: examples, Share, Run, and notices.

use crate::examples::EXAMPLES;
use crate::model::{Model, Notice};
use crate::runner::{Runner, Status};
use crate::saving::{self, EARLIER, LATEST};
use leptos::prelude::*;

#[component]
fn ExampleMenu(model: Model) -> impl IntoView {
    let current = move || model.source.with(|source| EXAMPLES.iter().position(|example| example.source == source));
    let choose = move |event| match event_target_value(&event).as_str() {
        slot @ (LATEST | EARLIER) => saving::restore(model, slot),
        index => {
            let example = index.parse().ok().and_then(|index: usize| EXAMPLES.get(index));
            example
                .into_iter()
                .for_each(|example| saving::replace(model, example.state(untrack(|| model.state())), "The example"));
        }
    };
    // Another tab may have saved since the menu was last opened.
    let filled_slots = RwSignal::new(Vec::new());
    let look_in_storage = move |_| {
        let slots = [(LATEST, "Your latest text"), (EARLIER, "Your earlier text")];
        filled_slots.set(slots.into_iter().filter(|slot| saving::saved(slot.0).is_some()).collect());
    };
    view! {
        <select
            aria-label="Examples"
            on:change=choose
            on:focus=look_in_storage
            prop:value=move || current().map(|index| index.to_string()).unwrap_or_default()
        >
            <option value="" disabled hidden>"Examples"</option>
            {EXAMPLES.iter().enumerate().map(|(index, it)| view! { <option value=index selected=index == 0>{it.title}</option> }).collect_view()}
            <For each=move || filled_slots.get() key=|slot| slot.0 let((key, title))>
                <option value=key>{title}</option>
            </For>
        </select>
    }
}

#[component]
pub fn Header(model: Model, runner: Runner) -> impl IntoView {
    let share = move |_| {
        let mut state = untrack(|| model.state());
        let shown = runner.suggestion.get_untracked().filter(|_| state.shows_run && !model.is_stale.get_untracked());
        state.launch = shown.map(|suggestion| suggestion.launch).or(state.launch);
        leptos::task::spawn_local(saving::share(model, state));
    };
    view! {
        <header>
            <h1><img src="icon.svg" alt="" width="26" height="26" />"Warpglass"</h1>
            <p class="tagline">"A GPU compiler in your browser"</p>
            <ExampleMenu model />
            <div class="actions">
                <button on:click=share>"Share"</button>
                <button aria-pressed=move || model.shows_run.get().to_string() on:click=move |_| model.shows_run.update(|it| *it = !*it)>
                    "Launch"
                </button>
                <button
                    class="primary"
                    title="Ctrl+Enter"
                    disabled=move || runner.status.with(|status| *status == Status::Running)
                    on:click=move |_| runner.run()
                >
                    "Run"
                </button>
            </div>
        </header>
    }
}

/// Messages are written to follow `error:`, and here they stand alone.
pub fn sentence(message: &str) -> String {
    let mut characters = message.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).chain(['.']).collect()
}

#[component]
pub fn NoticeBar(model: Model) -> impl IntoView {
    let content = move |notice: Notice| {
        match notice {
        Notice::Problem(message) => view! { <span>{sentence(&message)}</span> }.into_any(),
        Notice::Fault(message) => view! {
            <span>{sentence(&message)}</span>
            <button on:click=move |_| leptos::task::spawn_local(saving::share(model, untrack(|| model.state())))>"Make a link for a bug report"</button>
        }
        .into_any(),
        Notice::SetAside(message) => view! {
            <span>{message}</span>
            <button on:click=move |_| saving::restore(model, LATEST)>"Back to my text"</button>
        }
        .into_any(),
        Notice::Shared { url, is_copied } => view! {
            <span>{if is_copied { "Link copied." } else { "Copy this link." }}" It holds everything; nothing was uploaded."</span>
            <input readonly aria-label="Link" prop:value=url on:focus:target=|event| event.target().select() />
        }
        .into_any(),
    }
    };
    move || {
        model.notice.get().map(|notice| {
            let is_problem = matches!(notice, Notice::Problem(_) | Notice::Fault(_));
            view! {
                <div class="notice" class:problem=is_problem role=if is_problem { "alert" } else { "status" }>
                    {content(notice)}
                    <button class="quiet" aria-label="Dismiss" on:click=move |_| model.notice.set(None)>"×"</button>
                </div>
            }
        })
    }
}
