//! What the simulator counted, in all and for each line.

use crate::model::Model;
use crate::panes::LineLink;
use leptos::prelude::*;
use warpglass::{LineStats, Stats};

/// Each with what it means.
const COLUMNS: [(&str, &str); 7] = [
    ("Issued", "Instructions, once for each warp"),
    ("Active lanes", "On average"),
    ("Divergent", "Branches that split a warp"),
    ("Sectors", "32-byte sectors of global memory that were touched"),
    ("Needed", "The sectors that the same bytes would take if they lay together"),
    ("Conflicts", "Extra passes over the banks of shared memory"),
    ("Barriers", "Arrivals of a warp"),
];
/// Of more lines than this, the busiest are listed.
const LINES: usize = 200;

macro_rules! cells {
    ($counts:expr) => {{
        let counts = $counts;
        let lanes = format!("{:.1}", counts.active_lanes as f64 / counts.instructions.max(1) as f64);
        let rest = [
            counts.divergent_branches,
            counts.sectors_touched,
            counts.sectors_needed,
            counts.bank_conflicts,
            counts.barriers,
        ];
        let texts = [counts.instructions.to_string(), lanes].into_iter().chain(rest.map(|count| count.to_string()));
        texts.map(|text| view! { <td class:zero=text == "0">{text.clone()}</td> }).collect_view()
    }};
}

#[component]
pub fn Counters(model: Model, stats: Stats, lines: Vec<LineStats>) -> impl IntoView {
    let (shows_lines, mut lines) = (RwSignal::new(false), lines);
    let label = if lines.len() > LINES { "Busiest lines" } else { "By line" };
    lines.sort_by_key(|it| std::cmp::Reverse(it.instructions));
    lines.truncate(LINES);
    lines.sort_by_key(|it| it.line);
    let row = move |it: &LineStats| view! { <tr><th scope="row"><LineLink model line=it.line /></th>{cells!(it)}</tr> };
    view! {
        <table class="counters" aria-label="Counters">
            <thead>
                <tr>
                    <th>
                        <button class="link" aria-expanded=move || shows_lines.get().to_string() on:click=move |_| shows_lines.update(|it| *it = !*it)>
                            {label}
                        </button>
                    </th>
                    {COLUMNS.map(|(name, meaning)| view! { <th scope="col" title=meaning>{name}</th> })}
                </tr>
            </thead>
            <tbody>
                <tr><th scope="row">"In all"</th>{cells!(stats)}</tr>
                {move || lines.iter().filter(|_| shows_lines.get()).map(row).collect_view()}
            </tbody>
        </table>
    }
}
