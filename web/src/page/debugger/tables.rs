//! Registers by lane, and a stretch of memory.

use super::Debugger;
use leptos::prelude::*;
use warpglass::playground::{MemoryWindow, Move, Notation, ObjectInfo, RegisterRow, Shown};

const NOTATIONS: [(Notation, &str); 4] = [
    (Notation::ByType, "by type"),
    (Notation::Integer, "integers"),
    (Notation::Float, "floats"),
    (Notation::Hex, "hexadecimal"),
];

fn register_row(RegisterRow { name, reading, mut values }: RegisterRow, (mask, lanes): (u64, usize)) -> impl IntoView {
    values.truncate(lanes);
    let cells = match values.iter().all(|value| value.text == values[0].text) {
        true => {
            let (is_changed, text) = (values.iter().any(|value| value.is_changed), values.swap_remove(0).text);
            view! { <td class="uniform" class:changed=is_changed colspan=lanes>{text}<span class="hint">" in all lanes"</span></td> }.into_any()
        }
        false => {
            let cell = |(lane, it): (usize, Shown)| view! { <td class:changed=it.is_changed class:idle=mask & 1 << lane == 0>{it.text}</td> };
            values.into_iter().enumerate().map(cell).collect_view().into_any()
        }
    };
    view! { <tr><th scope="row">{name}" "<span class="hint">{reading}</span></th>{cells}</tr> }
}

#[component]
pub fn Registers(debugger: Debugger) -> impl IntoView {
    let rows = debugger
        .part(|scene| (scene.registers.clone(), (scene.masks.last().copied().unwrap_or(0), scene.threads.len())));
    let lanes = debugger.part(|scene| scene.threads.len());
    let option = move |(index, (it, name)): (usize, (Notation, &'static str))| view! { <option value=index prop:selected=move || debugger.notation.get() == it>{name}</option> };
    let choose = move |event| {
        debugger.notation.set(NOTATIONS[event_target_value(&event).parse().unwrap_or(0)].0);
        debugger.go(Move::Stay);
    };
    let search = move |event| {
        debugger.filter.set(event_target_value(&event));
        debugger.jump(|_| {});
    };
    view! {
        <section aria-label="Values">
            <div class="row">
                <h3>"Values"</h3>
                <input aria-label="Names of values" placeholder="The latest, or type names" spellcheck="false" prop:value=debugger.filter on:input=search />
                <select aria-label="Notation" on:change=choose>{NOTATIONS.into_iter().enumerate().map(option).collect_view()}</select>
            </div>
            <div class="registers" tabindex="0" role="group" aria-label="Values by lane">
                <table>
                    <thead><tr><th scope="col">"Lane"</th>{move || (0..lanes.get()).map(|lane| view! { <th scope="col">{lane}</th> }).collect_view()}</tr></thead>
                    <tbody>{move || rows.with(|(all, warp)| all.iter().map(|row| register_row(row.clone(), *warp)).collect_view())}</tbody>
                </table>
            </div>
        </section>
    }
}

#[component]
pub fn Memory(debugger: Debugger) -> impl IntoView {
    let window = debugger.part(|scene| scene.memory.clone());
    let pin = move |object: Option<(usize, u64)>| {
        debugger.object.set(object);
        debugger.go(Move::Stay);
    };
    let title =
        |it: &ObjectInfo| format!("{}[{}], {}", it.name, it.len, if it.is_shared { "shared" } else { "global" });
    let options = move || {
        let (pinned, MemoryWindow { objects, object, .. }) = (debugger.object.get().map(|it| it.0), window.get());
        let latest = format!(
            "Follow the accesses{}",
            objects.get(object).filter(|_| pinned.is_none()).map(|it| format!(": {}", title(it))).unwrap_or_default()
        );
        let option = |(index, it): (usize, &ObjectInfo)| view! { <option value=index selected=pinned == Some(index)>{title(it)}</option> };
        view! { <option value="" selected=pinned.is_none()>{latest}</option> {objects.iter().enumerate().map(option).collect_view()} }
    };
    let cell = |(index, (it, is_touched)): (u64, (Shown, bool))| view! { <li data-index=index class:changed=it.is_changed class:touched=is_touched>{it.text}</li> };
    view! {
        <section class="buffer" aria-label="Memory">
            <div class="row">
                <h3>"Memory"</h3>
                <select aria-label="Object" on:change=move |event| pin(event_target_value(&event).parse().ok().map(|object| (object, 0)))>{options}</select>
                <label>
                    "from"
                    <input
                        type="number"
                        aria-label="First element"
                        min="0"
                        step=MemoryWindow::LEN / 2
                        prop:value=move || window.with(|it| it.first.to_string())
                        on:change=move |event| pin(Some((window.with_untracked(|it| it.object), event_target_value(&event).parse().unwrap_or(0))))
                    />
                </label>
                <span class="hint">{move || window.with(|it| it.reading.clone())}</span>
            </div>
            <ol>{move || window.with(|it| (it.first..).zip(it.cells.clone()).map(cell).collect_view())}</ol>
        </section>
    }
}
