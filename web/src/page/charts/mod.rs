//! A buffer after a run: as a table, a line plot, a heat map or an image, with what the run changed.

mod drawing;

pub use drawing::Grid;

use crate::model::Model;
use drawing::Drawn;
use leptos::html::Canvas;
use leptos::prelude::*;
use std::sync::Arc;
use warpglass::Buffer;
use warpglass::playground::Chart;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = WarpglassEditor)]
extern "C" {
    fn paint(canvas: &web_sys::Element, width: usize, pixels: &[u8]);
}

const CHARTS: [(Chart, &str); 4] =
    [(Chart::Table, "Table"), (Chart::Plot, "Plot"), (Chart::Heat, "Heat map"), (Chart::Image, "Image")];
/// How many elements a table shows at first. Each request for more quadruples that, up to a page.
const FIRST_ELEMENTS: usize = 16;
const PAGE: usize = 1024;

#[component]
fn Table(drawn: Arc<Drawn>) -> impl IntoView {
    let (len, first, shown) = (drawn.len(), RwSignal::new(0), RwSignal::new(FIRST_ELEMENTS));
    let label = format!("First element of {}", drawn.after.name);
    let cells = move || {
        let cell = |index: usize| {
            let was = drawn
                .before
                .as_ref()
                .filter(|_| drawn.is_changed(index))
                .map(|it| format!("Was {}", it.element(index)));
            view! { <li data-index=index class:changed=was.is_some() title=was.clone()>{drawn.after.element(index).to_string()}</li> }
        };
        (first.get()..len).take(shown.get()).map(cell).collect_view()
    };
    view! {
        <ol>{cells}</ol>
        <div class="row paging" hidden=len <= FIRST_ELEMENTS>
            <button class="link" hidden=move || len.min(PAGE) <= shown.get() on:click=move |_| shown.update(|count| *count *= 4)>"Show more"</button>
            <label>
                "from"
                <input type="number" aria-label=label min="0" max=len - 1 step="1" value="0" on:change=move |event| first.set(event_target_value(&event).parse().unwrap_or(0).min(len - 1)) />
            </label>
        </div>
    }
}

#[component]
fn Plot(drawn: Arc<Drawn>) -> impl IntoView {
    let plot = drawn.plot();
    let label = format!("A plot of {}, from {} to {}", drawn.after.name, plot.range[0], plot.range[1]);
    view! {
        <div class="plot">
            <div class="hint"><span>{plot.range[1].clone()}</span><span>{plot.range[0].clone()}</span></div>
            <svg role="img" aria-label=label preserveAspectRatio="none" viewBox=plot.view_box>
                <path class="changes" d=plot.changes />
                <path class="before" d=plot.before />
                <path class="after" d=plot.after />
            </svg>
        </div>
        <p class="hint" hidden=drawn.changed == 0>"The dashed line is from before the run, and the shade marks what changed."</p>
    }
}

#[component]
fn Raster(drawn: Arc<Drawn>, chart: Chart, grid: Grid) -> impl IntoView {
    let (canvas, marks_changes, pointed) =
        (NodeRef::<Canvas>::new(), RwSignal::new(false), RwSignal::new(String::new()));
    let (range, is_partial) = (drawn.range(), drawn.changed > 0 && drawn.changed < drawn.len());
    let label = format!(
        "{} as {}, {} wide",
        drawn.after.name,
        if chart == Chart::Heat { "a heat map" } else { "an image" },
        grid.width
    );
    let (painted, height) = (drawn.clone(), drawn.len().div_ceil(grid.width * grid.channels));
    Effect::new(move || {
        let (width, pixels) = painted.pixels(chart, grid, marks_changes.get());
        canvas.get().into_iter().for_each(|canvas| paint(&canvas, width, &pixels));
    });
    let point = move |event: web_sys::PointerEvent| {
        let Some(canvas) = canvas.get_untracked() else { return };
        let along =
            |offset: f64, size: i32, count: usize| ((offset * count as f64 / f64::from(size)) as usize).min(count - 1);
        let row = along(event.offset_y(), canvas.client_height(), height);
        let index = (row * grid.width + along(event.offset_x(), canvas.client_width(), grid.width)) * grid.channels;
        pointed.set(if index < drawn.len() {
            format!("[{index}] = {}", drawn.after.element(index))
        } else {
            String::new()
        });
    };
    view! {
        <div class="raster">
            <canvas node_ref=canvas role="img" aria-label=label on:pointermove=point></canvas>
            <div class="hint">
                <p class="row" hidden=chart != Chart::Heat>{drawing::number(range.0)}<span class="scale"></span>{drawing::number(range.1)}</p>
                <label hidden=!is_partial><input type="checkbox" on:change=move |_| marks_changes.update(|it| *it ^= true) />"Grey out what did not change"</label>
                <p><code>{pointed}</code></p>
            </div>
        </div>
    }
}

/// `shape` is the launch's, or empty.
#[component]
pub fn BufferView(model: Model, buffer: Buffer, before: Option<Buffer>, shape: Vec<usize>) -> impl IntoView {
    let drawn = Arc::new(Drawn::new(buffer, before));
    let (len, name, grid) = (drawn.len(), StoredValue::new(drawn.after.name.clone()), Grid::of(&shape, drawn.len()));
    let usual = match shape[..] {
        [_, _, 3 | 4] if len > PAGE => Chart::Image,
        [_, _] if len > PAGE => Chart::Heat,
        _ => Chart::Table,
    };
    let chosen = model.viewing(move |view| view.charts.get(&name.get_value()).copied().unwrap_or((usual, None)));
    let width = move || chosen.get().1.map_or(grid.width, |width| (width as usize).clamp(1, len));
    let choose = move |setting: (Chart, Option<u32>)| {
        model.view.update(|view| _ = view.charts.insert(name.get_value(), setting))
    };
    let option = move |(index, (chart, title)): (usize, (Chart, &'static str))| view! { <option value=index prop:selected=move || chosen.get().0 == chart>{title}</option> };
    let changes = drawn
        .before
        .as_ref()
        .map(|_| if drawn.changed == 0 { ", unchanged".to_owned() } else { format!(", {} changed", drawn.changed) });
    let summary = format!("{}[{len}]{}", drawn.after.element_type, changes.unwrap_or_default());
    let body = move || match (chosen.get().0, drawn.clone()) {
        (Chart::Table, drawn) => view! { <Table drawn /> }.into_any(),
        (Chart::Plot, drawn) => view! { <Plot drawn /> }.into_any(),
        (chart, drawn) => view! { <Raster drawn chart grid=Grid { width: width(), ..grid } /> }.into_any(),
    };
    let is_raster = move || matches!(chosen.get().0, Chart::Heat | Chart::Image);
    view! {
        <section class="buffer" class:narrow=is_raster aria-label=format!("Buffer {}", name.get_value())>
            <div class="row">
                <h3><code>{name.get_value()}</code><span class="hint">{summary}</span></h3>
                <label hidden=move || !is_raster()>
                    "width"
                    <input type="number" min="1" aria-label=format!("Width of {}", name.get_value()) prop:value=width on:change=move |event| choose((chosen.get_untracked().0, event_target_value(&event).parse().ok())) />
                </label>
                <select aria-label=format!("View of {}", name.get_value()) on:change=move |event| choose((CHARTS[event_target_value(&event).parse().unwrap_or(0)].0, chosen.get_untracked().1))>
                    {CHARTS.into_iter().enumerate().map(option).collect_view()}
                </select>
            </div>
            {body}
        </section>
    }
}
