//! The top of the page: examples, Share, Run, and notices.

use crate::debugger::Debugger;
use crate::examples::EXAMPLES;
use crate::lessons::{LessonMenu, Lessons};
use crate::model::{Model, Notice};
use crate::runner::{Runner, Status};
use crate::saving::{self, EARLIER, LATEST};
use crate::sharing::SharedLink;
use crate::{presenting, site};
use leptos::prelude::*;
use warpglass::playground::Move;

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

/// Its address is made only when it is about to be used, since that takes a while.
#[component]
fn FullPageLink(model: Model) -> impl IntoView {
    let link = NodeRef::<leptos::html::A>::new();
    let refresh = move || {
        let fragment = warpglass::permalink::encode(&untrack(|| model.state())).unwrap_or_default();
        link.get_untracked().into_iter().for_each(|link| link.set_href(&format!("{}#{fragment}", site::address())));
    };
    view! { <a node_ref=link href=site::address() target="_blank" rel="noopener" on:pointerdown=move |_| refresh() on:click=move |_| refresh()>"Open in Warpglass"</a> }
}

#[component]
pub fn Header(model: Model, runner: Runner, debugger: Debugger, lessons: Lessons) -> impl IntoView {
    let share = move |_| {
        let mut state = untrack(|| model.state());
        let shown = runner.suggestion.get_untracked().filter(|_| state.shows_run && !model.is_stale.get_untracked());
        state.launch = shown.map(|suggestion| suggestion.launch).or(state.launch);
        leptos::task::spawn_local(saving::share(model, state));
    };
    let (is_embedded, presents) = (site::embedded_panes().is_some(), model.viewing(|view| view.presents));
    let hides = model.viewing(|view| !view.hidden.is_empty() || view.lesson.is_some());
    let debug =
        move |_| if untrack(|| debugger.is_open()) { debugger.close() } else { debugger.open(None, Move::Stay) };
    view! {
        <header>
            <h1><img src="icon.svg" alt="" width="26" height="26" />"Warpglass"</h1>
            <p class="tagline">"A GPU compiler in your browser"</p>
            {(!is_embedded).then(|| view! { <ExampleMenu model /><LessonMenu lessons /> })}
            <Show when=move || (presents.get() || hides.get()) && !is_embedded><presenting::PresentingControls model /></Show>
            <div class="actions">
                {is_embedded.then(|| view! { <FullPageLink model /> })}
                <button class="quiet" hidden=is_embedded title="Large type, few panes; Escape ends it" aria-pressed=move || presents.get().to_string() on:click=move |_| presenting::toggle(model)>"Present"</button>
                <button hidden=is_embedded on:click=share>"Share"</button>
                <button aria-pressed=move || debugger.is_open().to_string() on:click=debug>"Debug"</button>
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
        Notice::Shared { url, is_copied } => view! { <SharedLink url is_copied /> }.into_any(),
        Notice::Update => view! {
            <span>"A newer version of Warpglass is ready. Your work is kept."</span>
            <button on:click=move |_| saving::update_site(model)>"Reload"</button>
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
