//! The graph on the page: overlays, panning and zooming.

use crate::graph_svg::{bounds, draw};
use crate::model::{Focus, Model};
use leptos::ev::{KeyboardEvent, PointerEvent, WheelEvent};
use leptos::html::Div;
use leptos::prelude::*;
use warpglass::playground::Overlay;
use wasm_bindgen::JsCast;

/// Each with its name, and what to read from it.
const OVERLAYS: [(Overlay, &str, &str); 5] = [
    (Overlay::None, "No overlay", ""),
    (Overlay::Dominators, "Dominators", "Bold lines are the dominator tree, dotted where no edge joins the two."),
    (Overlay::Loops, "Loops", "Darker blocks lie in more loops. Bold edges go back to a header."),
    (Overlay::Divergence, "Divergence", "A warp's threads may part at dashed edges. Point at a block for its values."),
    (Overlay::Liveness, "Live values", "Darker blocks keep more values live. Point at a block for their names."),
];
const PAN_STEP: i32 = 40;

#[component]
pub fn GraphControls(model: Model) -> impl IntoView {
    let overlay = model.viewing(|view| view.overlay);
    let choose = move |event| {
        let chosen = OVERLAYS.iter().find(|entry| entry.1 == event_target_value(&event));
        model.view.update(|view| view.overlay = chosen.map_or(Overlay::None, |entry| entry.0));
    };
    view! {
        <select class="slim" aria-label="Overlay" on:change=choose>
            {OVERLAYS.map(|(value, name, _)| view! { <option selected=move || overlay.get() == value>{name}</option> }).collect_view()}
        </select>
    }
}

#[component]
pub fn GraphView(model: Model) -> impl IntoView {
    let (frame, overlay, chosen) =
        (NodeRef::<Div>::new(), model.viewing(|view| view.overlay), model.viewing(|view| view.camera));
    let extent = Memo::new(move |_| model.graph.with(|graph| graph.as_ref().map(bounds)));
    let subject = Memo::new(move |_| {
        (model.graph.with(|graph| graph.as_ref().map(|it| it.function.clone())), model.layouts.get())
    });
    // Until the user moves it, the graph stays where it first fitted, so that scrubbing moves nothing.
    let (fitted, wants_fit) = (RwSignal::new([0, 0, 100]), StoredValue::new(true));
    let fit = move || {
        let Some((frame, [left, top, width, height])) = frame.get_untracked().zip(extent.get_untracked()) else {
            return;
        };
        let scale =
            (100 * frame.client_width() / width).min((100 * frame.client_height() / height).max(80)).clamp(20, 100);
        fitted.set([-(left + width / 2) * scale / 100, -top * scale / 100, scale]);
    };
    Effect::new(move |before: Option<_>| {
        let now = (subject.get(), extent.get(), frame.get().is_some());
        if before.is_none_or(|(old, _, was_there): (_, _, bool)| old != now.0 || !was_there) || wants_fit.get_value() {
            fit();
        }
        wants_fit.set_value(false);
        now
    });
    let camera = move || {
        chosen.get().map_or(fitted.get(), |[x, y, scale]| {
            [x.clamp(-1 << 20, 1 << 20), y.clamp(-1 << 20, 1 << 20), scale.clamp(10, 300)]
        })
    };
    let pan = move |dx: i32, dy: i32| {
        let [x, y, scale] = untrack(camera);
        model.view.update(|view| view.camera = Some([x + dx, y + dy, scale]));
    };
    let zoom = move |factor: f64| {
        let ([x, y, scale], Some(frame)) = (untrack(camera), frame.get_untracked()) else { return };
        let next = (f64::from(scale) * factor).round().clamp(10.0, 300.0) as i32;
        let about = |offset: i32, middle: i32| middle + (offset - middle) * next / scale;
        model.view.update(|view| view.camera = Some([about(x, 0), about(y, frame.client_height() / 2), next]));
    };
    let show_line = move |target: Option<web_sys::EventTarget>| {
        let block = target.and_then(|it| it.dyn_into::<web_sys::Element>().ok()?.closest("[data-line]").ok()?);
        block
            .and_then(|it| it.get_attribute("data-line")?.parse().ok())
            .into_iter()
            .for_each(|line| model.focus.set(Focus { line, pane: "" }));
    };
    let dragged = StoredValue::new((0, 0));
    let place = |event: &PointerEvent| (event.client_x() as i32, event.client_y() as i32);
    let press = move |event: PointerEvent| {
        show_line(event.target());
        dragged.set_value(place(&event));
        frame.get_untracked().into_iter().for_each(|frame| _ = frame.set_pointer_capture(event.pointer_id()));
    };
    let drag = move |event: PointerEvent| {
        if frame.get_untracked().is_some_and(|frame| frame.has_pointer_capture(event.pointer_id())) {
            let (now, before) = (place(&event), dragged.get_value());
            pan(now.0 - before.0, now.1 - before.1);
            dragged.set_value(now);
        }
    };
    let wheel = move |event: WheelEvent| {
        event.prevent_default();
        if event.ctrl_key() {
            zoom(if event.delta_y() < 0.0 { 1.1 } else { 0.9 })
        } else {
            pan(-event.delta_x() as i32, -event.delta_y() as i32)
        }
    };
    let key = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "ArrowLeft" => pan(PAN_STEP, 0),
            "ArrowRight" => pan(-PAN_STEP, 0),
            "ArrowUp" => pan(0, PAN_STEP),
            "ArrowDown" => pan(0, -PAN_STEP),
            "+" | "=" => zoom(1.25),
            "-" => zoom(0.8),
            "Enter" | " " => show_line(event.target()),
            _ => return,
        }
        event.prevent_default();
    };
    let tidy = move |_| {
        model.view.update(|view| view.camera = None);
        model.layouts.update(|count| *count += 1);
        request_animation_frame(move || wants_fit.set_value(true));
    };
    let svg = move |is_file| {
        model.graph.with(|graph| graph.as_ref().map(|graph| draw(graph, overlay.get(), is_file))).unwrap_or_default()
    };
    let transform = move || {
        let ([x, y, scale], [left, top, ..]) = (camera(), extent.get().unwrap_or_default());
        format!("translate({x}px, {y}px) scale({scale}%) translate({left}px, {top}px)")
    };
    let note = move || match model.graph.with(|graph| graph.as_ref().map(|it| it.nodes.is_empty())) {
        Some(true) => "This function has too many blocks to draw.",
        _ => OVERLAYS.iter().find(|entry| entry.0 == overlay.get()).map_or("", |entry| entry.2),
    };
    view! {
        <div class="graph">
            <div class="frame" node_ref=frame role="group" aria-label="Control-flow graph" tabindex="0" on:pointerdown=press on:pointermove=drag on:wheel=wheel on:keydown=key>
                <div style:transform=transform inner_html=move || svg(false)></div>
            </div>
            <div class="tools">
                <button aria-label="Zoom in" on:click=move |_| zoom(1.25)>"+"</button>
                <button aria-label="Zoom out" on:click=move |_| zoom(0.8)>"−"</button>
                <button title="Lays this stage out afresh" on:click=tidy>"Tidy"</button>
                <button aria-label="Download as SVG" on:click=move |_| crate::files::save("graph.svg", untrack(|| svg(true)).as_bytes())>"SVG"</button>
            </div>
            <p class="hint" hidden=move || note().is_empty()>{note}</p>
        </div>
    }
}
