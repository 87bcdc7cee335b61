//! Links, and the user's own work in the browser's storage.
//!
//! Only edited work is saved, so opening a link or an example overwrites nothing. When that is edited in turn, the
//! work from before moves to a second slot.

use crate::examples::EXAMPLES;
use crate::model::{Model, Notice};
use crate::site;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use warpglass::permalink::{self, State};
use wasm_bindgen::JsValue;

pub const LATEST: &str = "warpglass.latest";
pub const EARLIER: &str = "warpglass.earlier";
const SAVE_DELAY_MILLISECONDS: u32 = 300;

/// An embed leaves the user's own work alone.
fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?.filter(|_| site::embedded_panes().is_none())
}

fn read(key: &str) -> Option<String> {
    storage()?.get_item(key).ok()?
}

pub fn saved(key: &str) -> Option<State> {
    State::from_json(read(key)?.as_bytes()).ok()
}

fn set_fragment(fragment: &str) {
    let location = window().location();
    let url = location.pathname().unwrap_or_default() + &location.search().unwrap_or_default() + fragment;
    let _ = window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&url)));
}

thread_local! {
    /// What this tab last saved or restored, as long as the work on screen descends from it.
    static OWN: std::cell::RefCell<Option<String>> = const { std::cell::RefCell::new(None) };
}

fn save(model: Model) {
    if !model.is_edited.get_untracked() || site::embedded_panes().is_some() {
        return;
    }
    let (json, old) = (untrack(|| model.state()).to_json(), read(LATEST));
    let write = |key: &str, text: &str| storage().and_then(|storage| storage.set_item(key, text).ok());
    let other_work = old.filter(|old| OWN.with_borrow(|own| own.as_ref() != Some(old)));
    match other_work.map_or(Some(()), |old| write(EARLIER, &old)).and_then(|()| write(LATEST, &json)) {
        Some(()) => OWN.set(Some(json)),
        None => model
            .notice
            .set(Some(Notice::Problem("this browser will not store your text; Share keeps it in a link".into()))),
    }
}

/// Opens something in place of the work on screen, which is saved first. `what` is the subject of a sentence.
pub fn open(model: Model, state: State, what: &str) {
    save(model);
    let sets_aside = saved(LATEST)
        .is_some_and(|own| own.source != state.source && model.source.with_untracked(|it| *it == own.source));
    model
        .notice
        .set(sets_aside.then(|| Notice::SetAside(format!("{what} is open, and your own text has been put aside."))));
    OWN.set(None);
    model.open(state);
}

/// Opens what is in one of the two slots.
pub fn restore(model: Model, key: &str) {
    let Some(state) = saved(key) else { return };
    open(model, state, "Your earlier text");
    model.notice.set(None);
    OWN.set(read(key).filter(|_| key == LATEST));
    note_edit(model);
}

/// Opens something that the address bar's link is not for.
pub fn replace(model: Model, state: State, what: &str) {
    set_fragment("");
    open(model, state, what);
}

fn follow_link(model: Model) {
    let fragment = window().location().hash().unwrap_or_default();
    match permalink::decode(&fragment) {
        _ if fragment.is_empty() => {}
        Ok(state) => open(model, state, "The link"),
        Err(error) => model.notice.set(Some(Notice::Problem(format!("{error}. Nothing on the page has been changed")))),
    }
}

pub fn start(model: Model) {
    model.open(EXAMPLES[0].state(State::default()));
    if let Some(state) = saved(LATEST) {
        OWN.set(read(LATEST));
        model.open(state);
    }
    follow_link(model);
    window_event_listener(leptos::ev::hashchange, move |_| follow_link(model));
    window_event_listener(leptos::ev::pagehide, move |_| save(model));
    // Each run drops the last one's timer.
    Effect::new(move |_: Option<Option<Timeout>>| {
        model.state();
        model.is_edited.get().then(|| Timeout::new(SAVE_DELAY_MILLISECONDS, move || save(model)))
    });
}

/// After an edit the address bar's link is out of date, and a reload must not bring it back.
pub fn note_edit(model: Model) {
    model.is_edited.set(true);
    if window().location().hash().is_ok_and(|fragment| !fragment.is_empty()) && site::embedded_panes().is_none() {
        set_fragment("");
    }
}

/// The link carries the work across the reload where storage cannot.
pub fn update_site(model: Model) {
    save(model);
    permalink::encode(&untrack(|| model.state()))
        .into_iter()
        .for_each(|fragment| set_fragment(&format!("#{fragment}")));
    _ = window().location().reload();
}

/// Puts the link in the address bar too.
pub async fn share(model: Model, state: State) {
    permalink::encode(&state).into_iter().for_each(|fragment| set_fragment(&format!("#{fragment}")));
    offer_link(model, state).await;
}

pub async fn offer_link(model: Model, state: State) {
    let url = match permalink::encode(&state) {
        Ok(fragment) => format!("{}#{fragment}", site::address()),
        Err(error) => return model.notice.set(Some(Notice::Problem(error.to_string()))),
    };
    model.notice.set(Some(Notice::Shared { url: url.clone(), is_copied: false }));
    if crate::files::write_clipboard(&url).await {
        model.notice.set(Some(Notice::Shared { url, is_copied: true }));
    }
}
