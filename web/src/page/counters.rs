//! What the simulator counted, in all and for each line.

use crate::code_view::Mark;
use crate::model::Model;
use crate::panes::LineLink;
use leptos::prelude::*;
use warpglass::playground::Heat;
use warpglass::{LineStats, Stats};

/// Each with what it means, and whether the source's margin can show it.
const COLUMNS: [(&str, &str, Option<Heat>); 7] = [
    ("Issued", "Instructions, once for each warp", Some(Heat::Issued)),
    ("Active lanes", "On average", None),
    ("Divergent", "Branches that split a warp", Some(Heat::Divergent)),
    ("Sectors", "32-byte sectors of global memory that were touched", Some(Heat::Sectors)),
    ("Needed", "The sectors that the same bytes would take if they lay together", None),
    ("Conflicts", "Extra passes over the banks of shared memory", Some(Heat::Conflicts)),
    ("Barriers", "Arrivals of a warp", Some(Heat::Barriers)),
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
    let shown = model.viewing(|view| view.heat);
    let heading = move |(name, meaning, heat): (&'static str, &'static str, Option<Heat>)| {
        let Some(heat) = heat else { return view! { <th scope="col" title=meaning>{name}</th> }.into_any() };
        let choose = move |_| model.view.update(|view| view.heat = if view.heat == heat { Heat::None } else { heat });
        view! {
            <th scope="col">
                <button class="quiet" title=format!("{meaning}. Press to show it beside the source.") aria-pressed=move || (shown.get() == heat).to_string() on:click=choose>{name}</button>
            </th>
        }
        .into_any()
    };
    view! {
        <table class="counters" aria-label="Counters">
            <thead>
                <tr>
                    <th>
                        <button class="link" aria-expanded=move || shows_lines.get().to_string() on:click=move |_| shows_lines.update(|it| *it = !*it)>
                            {label}
                        </button>
                    </th>
                    {COLUMNS.map(heading)}
                </tr>
            </thead>
            <tbody>
                <tr><th scope="row">"In all"</th>{cells!(stats)}</tr>
                {move || lines.iter().filter(|_| shows_lines.get()).map(row).collect_view()}
            </tbody>
        </table>
    }
}

/// One counter, for the source's margin.
pub fn heat_marks(lines: &[LineStats], heat: Heat) -> Vec<Mark> {
    let count = |it: &LineStats| match heat {
        Heat::Issued => it.instructions,
        Heat::Divergent => it.divergent_branches,
        Heat::Sectors => it.sectors_touched,
        Heat::Conflicts => it.bank_conflicts,
        Heat::Barriers => it.barriers,
        Heat::None => 0,
    };
    let (most, name) = (lines.iter().map(count).max().unwrap_or(0), COLUMNS.iter().find(|it| it.2 == Some(heat)));
    let mark = |it: &LineStats| {
        let text = match count(it) {
            count @ ..10_000 => count.to_string(),
            count @ ..10_000_000 => format!("{}k", count / 1000),
            count => format!("{}M", count / 1_000_000),
        };
        let title = format!("{}: {}", name.map_or("", |column| column.1), count(it));
        Mark { title, share: Some((100 * count(it) / most) as u32), ..Mark::new(it.line, &text, "heat") }
    };
    lines.iter().filter(|it| count(it) > 0).map(mark).collect()
}
