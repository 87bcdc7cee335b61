//! The step's accesses, drawn as lanes against sectors or banks.

use super::Debugger;
use leptos::prelude::*;
use warpglass::playground::{AccessPicture, Reach, Slot};

/// In the picture's own units.
const WIDTH: f32 = 512.0;
const SLOTS_TOP: f32 = 56.0;
const WIDEST_SLOT: f32 = 128.0;

fn picture(access: AccessPicture, lanes: usize) -> impl IntoView {
    let rows = access.slots.iter().map(|slot| slot.row + 1).max().unwrap_or(1) as f32;
    let (column, row) = ((WIDTH / access.columns as f32).min(WIDEST_SLOT), (64.0 / rows).clamp(4.0, 14.0));
    let left = (WIDTH - column * access.columns as f32) / 2.0;
    let corner = move |slot: &Slot| (left + slot.column as f32 * column, SLOTS_TOP + slot.row as f32 * row);
    let banks = (0..access.columns).filter(|_| access.is_shared).map(|bank| Slot { column: bank, row: 0 });
    let draw = move |slot: &Slot, class: &'static str| {
        let (x, y) = corner(slot);
        view! { <rect class=class x=x y=y width=column height=row /> }
    };
    let used = access.slots.iter().map(|slot| draw(slot, if slot.row == 0 { "used" } else { "again" }));
    let boxes: Vec<_> = banks.map(|slot| draw(&slot, "unused")).chain(used).collect();
    let line = |reach: &Reach| {
        let from = (reach.lane as f32 + 0.5) * WIDTH / lanes as f32;
        let to = corner(&access.slots[reach.slot]).0 + reach.within * column;
        let path = format!("M{from} 2v6L{to} {SLOTS_TOP}");
        let title = format!("Lane {}: {}", reach.lane, reach.element);
        view! { <path class=if reach.is_good { "good" } else { "bad" } d=path>{leptos::svg::title().child(title)}</path> }
    };
    let ends = access.reaches.first().zip(access.reaches.last());
    let range = ends
        .map(|(first, last)| format!("Lane {}: {} … lane {}: {}", first.lane, first.element, last.lane, last.element));
    let legend = if access.is_shared {
        "The 32 banks. Words that pile up in one take a pass each."
    } else {
        "Sectors of 32 bytes. Each is moved whole."
    };
    view! {
        <figure class="access">
            <figcaption class:wasteful=access.is_wasteful>{access.summary.clone()}</figcaption>
            <code>{range}</code>
            <svg role="img" aria-label="Lanes against addresses" viewBox=format!("-1 0 {} {}", WIDTH + 2.0, SLOTS_TOP + rows * row + 1.0)>
                {boxes}
                {access.reaches.iter().map(line).collect_view()}
            </svg>
            <span class="hint">{legend}</span>
        </figure>
    }
}

#[component]
pub fn Accesses(debugger: Debugger) -> impl IntoView {
    let accesses = debugger.part(|scene| (scene.accesses.clone(), scene.threads.len()));
    move || {
        let (all, lanes) = accesses.get();
        all.into_iter().map(|access| picture(access, lanes)).collect_view()
    }
}
