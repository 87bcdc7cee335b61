//! Which lanes took part in the step, and in those before it.

use super::Debugger;
use leptos::prelude::*;

/// A rectangle for each run of active lanes, with a step in each row.
fn outline(masks: &[u64], lanes: usize) -> String {
    let mut path = String::new();
    for (row, mask) in masks.iter().enumerate() {
        let (bits, mut lane) = (Vec::from_iter((0..lanes).map(|lane| mask >> lane & 1 == 1)), 0);
        for run in bits.chunk_by(|a, b| a == b) {
            if run[0] {
                path += &format!("M{lane} {row}h{0}v1h-{0}z", run.len());
            }
            lane += run.len();
        }
    }
    path
}

#[component]
pub fn Lanes(debugger: Debugger) -> impl IntoView {
    let (threads, masks) = (debugger.part(|scene| scene.threads.clone()), debugger.part(|scene| scene.masks.clone()));
    let mask = Memo::new(move |_| masks.with(|all| all.last().copied().unwrap_or(0)));
    let (count, block) = (move || threads.with(Vec::len), debugger.part(|scene| scene.block_id));
    let active = move || (0..count()).filter(move |lane| mask.get() >> lane & 1 == 1);
    let cell = move |(lane, [x, y, z]): (usize, [u32; 3])| {
        view! { <span class:active=move || mask.get() & 1 << lane != 0 title=format!("Thread ({x}, {y}, {z})")>{lane}</span> }
    };
    let summary = move || {
        let [x, y, z] = block.get();
        format!("{} of {} active, in block ({x}, {y}, {z})", active().count(), count())
    };
    let listed =
        move || format!("Active lanes: {}", active().map(|lane| lane.to_string()).collect::<Vec<_>>().join(" "));
    view! {
        <section aria-label="Lanes">
            <h3>"Lanes " <span class="hint">{summary}</span></h3>
            <svg
                class="masks"
                role="img"
                aria-label="The active lanes of the latest steps, with the earliest at the top"
                preserveAspectRatio="none"
                viewBox=move || format!("0 {} {} 48", masks.with(Vec::len) as i32 - 48, count())
            >
                <path d=move || masks.with(|all| outline(all, count())) />
            </svg>
            <div class="lanes" role="img" aria-label=listed>{move || threads.get().into_iter().enumerate().map(cell).collect_view()}</div>
        </section>
    }
}
