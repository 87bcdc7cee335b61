//! Drawings of a loop nest's iterations and dependences, as written and as scheduled.

use crate::model::Model;
use crate::panes::LineLink;
use leptos::prelude::*;
use std::fmt::Write;
use warpglass::playground::NestPicture;

/// The distance between neighbouring points, and what an arrow leaves free around its ends.
const PITCH: f64 = 22.0;
const CLEARANCE: f64 = 5.0;
const COLOURS: usize = 4;

fn centre(cell: [u32; 2]) -> [f64; 2] {
    cell.map(|at| (f64::from(at) + 0.5) * PITCH)
}

/// An arrow that skips a point bends around it.
fn arrow(path: &mut String, [from, to]: [[f64; 2]; 2]) {
    let length = (to[0] - from[0]).hypot(to[1] - from[1]).max(1.0);
    let [x, y] = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
    let bend = if length > 1.5 * PITCH { PITCH / 2.0 } else { 0.0 };
    let point = |at: [f64; 2], along: f64, aside: f64| {
        format!("{:.1} {:.1}", at[0] + x * along + y * aside, at[1] + y * along - x * aside)
    };
    let (start, middle, tip) =
        (point(from, CLEARANCE, 0.0), point(from, length / 2.0, bend), point(to, -CLEARANCE, 0.0));
    let [left, right] = [2.5, -2.5].map(|aside| point(to, -CLEARANCE - 4.0, aside));
    let _ = write!(path, "M{start}Q{middle} {tip}M{left}L{tip}L{right}");
}

fn drawing(nest: &NestPicture, cells: &[[u32; 2]], launches: &[u32], caption: &'static str) -> AnyView {
    let [width, height] =
        [0, 1].map(|axis| f64::from(cells.iter().map(|cell| cell[axis] + 1).max().unwrap_or(0)) * PITCH);
    let mut arrows = String::new();
    nest.arrows.iter().for_each(|ends| arrow(&mut arrows, ends.map(|end| centre(cells[end]))));
    let rules: String = launches.iter().skip(1).map(|&row| format!("M0 {}h{width}", f64::from(row) * PITCH)).collect();
    let point = |(&cell, (statement, counters)): (&[u32; 2], &(usize, String))| {
        let ([x, y], title) = (centre(cell), format!("{}: {counters}", nest.statements[*statement]));
        view! { <circle cx=x cy=y r="3.5" data-colour=statement % COLOURS><title>{title}</title></circle> }
    };
    view! {
        <figure>
            <figcaption>{caption}</figcaption>
            <svg role="img" aria-label=caption width=width height=height>
                <path class="launches" d=rules />
                <path class="arrows" d=arrows />
                {cells.iter().zip(&nest.points).map(point).collect_view()}
            </svg>
        </figure>
    }
    .into_any()
}

#[component]
pub fn Nests(model: Model) -> impl IntoView {
    let nest = move |nest: NestPicture| {
        let key =
            |(index, target): (usize, &String)| view! { <code data-colour=index % COLOURS>{target.clone()}</code> };
        let after = "Scheduled: threads across, time down, launches ruled";
        view! {
            <li>
                <LineLink model line=nest.line />
                {nest.caption.clone()}
                {nest.statements.iter().enumerate().map(key).collect_view()}
                <div>
                    {drawing(&nest, &nest.before, &[], "As written, in reading order")}
                    {(!nest.after.is_empty()).then(|| drawing(&nest, &nest.after, &nest.launches, after))}
                </div>
            </li>
        }
    };
    view! {
        <ul class="messages nests" aria-label="Iteration spaces" tabindex="0">
            {move || model.nests.get().into_iter().map(nest).collect_view()}
        </ul>
    }
}
