//! Presentation mode: large type, chosen panes, and keys that step through the passes or the debugger.

use crate::debugger::Debugger;
use crate::model::Model;
use crate::site::PANES;
use leptos::prelude::*;
use warpglass::playground::{Move, Pane};
use wasm_bindgen::JsCast;

pub fn toggle(model: Model) {
    model.view.update(|view| {
        view.presents ^= true;
        view.hidden = if view.presents { vec![Pane::Output] } else { Vec::new() };
    });
}

/// One pane always stays.
fn toggle_pane(model: Model, pane: Pane) {
    model.view.update(|view| match view.hidden.contains(&pane) {
        true => view.hidden.retain(|&it| it != pane),
        false => view.hidden.extend(Some(pane).filter(|_| view.hidden.len() + 1 < PANES.len())),
    });
}

/// To the nearest stage that changed something.
fn step(model: Model, debugger: Debugger, is_forward: bool) {
    if debugger.is_open() {
        return debugger.go(if is_forward { Move::Step } else { Move::Back });
    }
    let (stages, at) = (model.stages.get(), model.stage.get().unwrap_or(model.shown_stage.get()));
    let mut stops = (0..=stages.len()).filter(|&done| done == 0 || stages[done - 1].changed == Some(true));
    let goal = if is_forward { stops.find(|&done| done > at) } else { stops.rfind(|&done| done < at) };
    goal.into_iter().for_each(|done| model.stage.set(Some(done)));
}

pub fn listen(model: Model, debugger: Debugger) {
    window_event_listener(leptos::ev::keydown, move |event| {
        if !model.view.with_untracked(|view| view.presents) || event.ctrl_key() || event.alt_key() || event.meta_key() {
            return;
        }
        // These have their own use for arrows and digits. A clicker's keys work everywhere.
        let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
        let is_busy = target.is_some_and(|it| {
            it.closest("input, select, textarea, .code, .moves, .frame").is_ok_and(|it| it.is_some())
        });
        match (event.key().as_str(), is_busy) {
            ("PageDown", _) | ("ArrowRight", false) => untrack(|| step(model, debugger, true)),
            ("PageUp", _) | ("ArrowLeft", false) => untrack(|| step(model, debugger, false)),
            (digit @ ("1" | "2" | "3"), false) => toggle_pane(model, PANES[usize::from(digit.as_bytes()[0] - b'1')].0),
            ("Escape", _) if !event.default_prevented() => toggle(model),
            _ => return,
        }
        event.prevent_default();
    });
}

#[component]
pub fn PresentingControls(model: Model) -> impl IntoView {
    let (hidden, presents) = (model.viewing(|view| view.hidden.clone()), model.viewing(|view| view.presents));
    let switch = move |(number, (pane, _, title)): (usize, (Pane, &str, &'static str))| {
        view! { <button class="quiet" title=format!("Key {number}, while presenting") aria-pressed=move || (!hidden.get().contains(&pane)).to_string() on:click=move |_| toggle_pane(model, pane)>{title}</button> }
    };
    view! {
        <div role="group" aria-label="Panes">{(1..).zip(PANES).map(switch).collect_view()}</div>
        <p class="hint" hidden=move || !presents.get()>"← → step"</p>
    }
}
