//! The debugger's pane: its controls, the code that runs, and the warp's state.

use super::access::Accesses;
use super::lanes::Lanes;
use super::tables::{Memory, Registers};
use super::{Debugger, edit};
use crate::code_view::SteppedCode;
use crate::header::sentence;
use crate::runner::Machine;
use leptos::prelude::*;
use warpglass::Engine;
use warpglass::playground::{Move, Spot};

const ENGINES: [(Engine, &str); 3] = [(Engine::Ir, "IR"), (Engine::Ptx, "PTX"), (Engine::Amdgcn, "AMDGCN")];
const MOVES: [(Move, &str, &str); 7] = [
    (Move::LastBreakpoint, "Reverse", "Back to the last breakpoint"),
    (Move::Back, "Back", "One instruction back (←)"),
    (Move::Step, "Step", "One instruction on (→)"),
    (Move::NextLine, "Line", "To the next line of the source"),
    (Move::NextAccess, "Access", "To the next access to global or shared memory"),
    (Move::NextBarrier, "Barrier", "To the next barrier"),
    (Move::NextBreakpoint, "Continue", "To the next breakpoint. Click a line's number, or press F9, to set one."),
];

/// `first` is the number that the first one has for people.
#[component]
fn Picker(
    debugger: Debugger,
    label: &'static str,
    field: fn(&mut Spot) -> &mut u32,
    first: u32,
    #[prop(optional)] count: Option<Memo<u64>>,
) -> impl IntoView {
    let spot = debugger.part(|scene| scene.spot);
    let pick = move |event| {
        let number = event_target_value(&event).parse::<u32>().unwrap_or(0).saturating_sub(first);
        debugger.jump(|spot| *field(spot) = number);
    };
    let shown = move || {
        // A number that was refused is put back.
        debugger.is_busy.track();
        *field(&mut spot.get()) + first
    };
    view! {
        <label>
            {label}
            <input type="number" aria-label=label min=first max=move || count.map(|count| count.get().saturating_sub(1)) prop:value=shown on:change=pick />
            {count.map(|count| view! { <span class="hint">"of " {count}</span> })}
        </label>
    }
}

#[component]
fn Moves(debugger: Debugger) -> impl IntoView {
    let (spot, steps) = (debugger.part(|scene| scene.spot), debugger.part(|scene| scene.steps));
    let button = move |(movement, name, title): (Move, &'static str, &'static str)| {
        view! { <button title=title class:main=name == "Step" on:click=move |_| debugger.go(movement.clone())>{name}</button> }
    };
    let on_key = move |event: web_sys::KeyboardEvent| match event.key().as_str() {
        "ArrowRight" => debugger.go(Move::Step),
        "ArrowLeft" => debugger.go(Move::Back),
        _ => {}
    };
    view! {
        <div class="moves">
            <div role="group" aria-label="Moves" on:keydown=on_key>{MOVES.map(button).collect_view()}</div>
            <input
                type="range"
                aria-label="Step"
                min="0"
                max=move || steps.get().saturating_sub(1)
                prop:value=move || (steps.get(), spot.get().step).1
                on:input=move |event| debugger.jump(|spot| spot.step = event_target_value(&event).parse().unwrap_or(0))
            />
            <span class="hint">{move || format!("Step {} of {}", spot.get().step + 1, steps.get())}</span>
        </div>
    }
}

#[component]
fn State(debugger: Debugger) -> impl IntoView {
    let model = debugger.model;
    let (code, code_line) = (debugger.part(|scene| scene.code.clone()), debugger.part(|scene| scene.code_line));
    let (findings, note) = (debugger.part(|scene| scene.findings.clone()), debugger.part(|scene| scene.note.clone()));
    let language = Signal::derive(move || code.with(|text| warpglass::playground::language_of(text).to_string()));
    let instruction =
        move || code.with(|text| text.lines().nth(code_line.get().max(1) as usize - 1).map(|it| it.trim().to_owned()));
    view! {
        <Moves debugger />
        <div class="beside">
            <SteppedCode model text=code language line=code_line />
            <div class="state" tabindex="0" role="group" aria-label="The warp's state">
                <p role="status"><span class="hint">"Just ran "</span><code>{instruction}</code>" "<b>{note}</b></p>
                <ul class="messages errors" aria-label="Findings of this step">
                    {move || findings.get().into_iter().map(|text| view! { <li>{text}</li> }).collect_view()}
                </ul>
                <Lanes debugger />
                <Accesses debugger />
                <Registers debugger />
                <Memory debugger />
            </div>
        </div>
    }
}

#[component]
pub fn DebuggerPane(debugger: Debugger) -> impl IntoView {
    let model = debugger.model;
    let chosen = model.viewing(|view| view.debug.as_ref().map(|debug| debug.engine).unwrap_or_default());
    let engine = move || match debugger.runner.machine() {
        Machine::Simulator(engine) if model.is_assembly() => engine,
        _ => chosen.get(),
    };
    let choose = move |event| {
        let engine = event_target_value(&event).parse().unwrap_or_default();
        edit(model, |debug| (debug.engine, debug.breakpoints[1]) = (engine, Vec::new()));
        debugger.object.set(None);
        debugger.jump(|spot| spot.step = 0);
    };
    let option = move |(it, name): (Engine, &'static str)| view! { <option value=it.to_string() prop:selected=move || engine() == it>{name}</option> };
    let has_scene = Memo::new(move |_| debugger.scene.with(Option::is_some));
    let is_stale = Memo::new(move |_| {
        has_scene.get() && debugger.subject.with(|it| it.as_ref().is_some_and(|it| it.0 != model.request()))
    });
    let has_launches = Memo::new(move |_| {
        let launch = debugger.subject.with(|it| it.as_ref().and_then(|it| it.1.launch.clone()));
        launch.is_some_and(|text| text.contains("\"function\""))
    });
    let pane = NodeRef::<leptos::html::Section>::new();
    Effect::new(move || pane.get().into_iter().for_each(|pane| crate::site::reveal(&pane)));
    let waiting = move || {
        match debugger.is_busy.get() {
        true => view! { <p class="hint empty">"Running…"</p> }.into_any(),
        false => view! { <p class="empty"><button class="primary" on:click=move |_| debugger.go(Move::Stay)>"Start the debugger"</button></p> }.into_any(),
    }
    };
    view! {
        <section class="pane debugger" node_ref=pane class:stale=is_stale aria-label="Debugger pane" aria-busy=move || debugger.is_busy.get().to_string()>
            <div class="bar wrapping">
                <h2>"Debugger"</h2>
                <select aria-label="Engine" disabled=move || model.is_assembly() on:change=choose>{ENGINES.map(option)}</select>
                <Show when=move || has_launches.get()><Picker debugger label="Launch" field=|spot| &mut spot.launch first=1 /></Show>
                <Show when=move || has_scene.get()>
                    <Picker debugger label="Block" field=|spot| &mut spot.block first=0 count=debugger.part(|scene| scene.blocks) />
                    <Picker debugger label="Warp" field=|spot| &mut spot.warp first=0 count=debugger.part(|scene| scene.warps.into()) />
                </Show>
                <span class="hint"></span>
                {move || is_stale.get().then(|| view! { <span class="badge" title="The next move runs what you have changed">"stale"</span> })}
                <button class="quiet" aria-label="Close the debugger" on:click=move |_| debugger.close()>"×"</button>
            </div>
            {move || debugger.problem.get().map(|text| view! { <p class="messages errors" role="alert">{sentence(&text)}</p> })}
            <Show when=move || has_scene.get() fallback=waiting><State debugger /></Show>
        </section>
    }
}
