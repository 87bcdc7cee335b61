//! The debugger's state and its moves. A worker of its own holds the run.

mod access;
mod lanes;
mod pane;
mod tables;

pub use pane::DebuggerPane;

use crate::client::{Client, Lost};
use crate::model::{Focus, Model};
use crate::runner::{Machine, Runner, flatten};
use leptos::prelude::*;
use std::collections::VecDeque;
use warpglass::playground::{Debugging, Move, Notation, Probe, Scene, Spot};
use warpglass::{Engine, Failure, Request};
use warpglass_web::Call;

#[derive(Clone, Copy)]
pub struct Debugger {
    model: Model,
    runner: Runner,
    client: StoredValue<Client, LocalStorage>,
    /// Moves that wait their turn, each with where it starts if not where the last one ended.
    queue: StoredValue<VecDeque<(Option<Spot>, Move)>>,
    /// The page's request that the scene is of, and the same with a launch.
    subject: RwSignal<Option<(Request, Request)>>,
    is_busy: RwSignal<bool>,
    scene: RwSignal<Option<Scene>>,
    problem: RwSignal<Option<String>>,
    filter: RwSignal<String>,
    notation: RwSignal<Notation>,
    object: RwSignal<Option<(usize, u64)>>,
}

/// `list` is 0 for the source, and 1 for the code that runs.
pub fn toggle_breakpoint(model: Model, list: usize, line: u32) {
    if model.view.with_untracked(|view| view.debug.is_some()) {
        edit(model, |debug| match debug.breakpoints[list].iter().position(|&it| it == line) {
            Some(position) => _ = debug.breakpoints[list].remove(position),
            None => debug.breakpoints[list].push(line),
        });
    }
}

fn edit(model: Model, change: impl FnOnce(&mut Debugging)) {
    model.view.update(|view| _ = view.debug.as_mut().map(change));
}

impl Debugger {
    pub fn new(model: Model, runner: Runner) -> Debugger {
        let debugger = Debugger {
            model,
            runner,
            client: StoredValue::new_local(Client::default()),
            queue: StoredValue::default(),
            subject: RwSignal::default(),
            is_busy: RwSignal::default(),
            scene: RwSignal::default(),
            problem: RwSignal::default(),
            filter: RwSignal::default(),
            notation: RwSignal::default(),
            object: RwSignal::default(),
        };
        model.on_open.update_value(|all| all.push(Box::new(move || debugger.forget())));
        debugger
    }

    pub fn is_open(self) -> bool {
        self.model.view.with(|view| view.debug.is_some())
    }

    /// Without an engine, it is the one that the results have, if they have one.
    pub fn open(self, engine: Option<Engine>, movement: Move) {
        let usual =
            if let Machine::Simulator(engine) = untrack(|| self.runner.machine()) { engine } else { Engine::Ir };
        self.model.view.update(|view| {
            let debug = view.debug.get_or_insert_with(|| Debugging { engine: usual, ..Debugging::default() });
            debug.engine = engine.unwrap_or(debug.engine);
        });
        self.object.set(None);
        self.go(movement);
    }

    pub fn close(self) {
        self.model.view.update(|view| view.debug = None);
        self.forget();
    }

    /// Ends the run, which frees its memory.
    fn forget(self) {
        self.queue.update_value(VecDeque::clear);
        self.client.get_value().stop(Lost::Stopped);
        self.scene.set(None);
        self.problem.set(None);
        self.object.set(None);
    }

    pub fn go(self, movement: Move) {
        self.enqueue((None, movement));
    }

    fn jump(self, change: impl FnOnce(&mut Spot)) {
        let mut spot = self.settings().spot;
        change(&mut spot);
        self.queue.update_value(VecDeque::clear);
        self.enqueue((Some(spot), Move::Stay));
    }

    fn settings(self) -> Debugging {
        self.model.view.with_untracked(|view| view.debug.clone().unwrap_or_default())
    }

    fn enqueue(self, wanted: (Option<Spot>, Move)) {
        self.queue.update_value(|queue| queue.push_back(wanted));
        if !self.is_busy.get_untracked() {
            self.is_busy.set(true);
            leptos::task::spawn_local(async move {
                while let Some(wanted) = self.queue.try_update_value(VecDeque::pop_front).flatten() {
                    let outcome = self.look(wanted).await;
                    self.problem.set(outcome.err().filter(|message| *message != Lost::Stopped.to_string()));
                }
                self.is_busy.set(false);
            });
        }
    }

    async fn look(self, (from, movement): (Option<Spot>, Move)) -> Result<(), String> {
        let request = untrack(|| self.model.request());
        let launched = match self.subject.get_untracked().filter(|subject| subject.0 == request) {
            Some((_, launched)) => launched,
            None => self.runner.request_with_launch(None).await?,
        };
        let Debugging { engine, spot, breakpoints } = self.settings();
        let (filter, notation, object) = untrack(|| (self.filter.get(), self.notation.get(), self.object.get()));
        let probe = Probe { from: from.unwrap_or(spot), movement, breakpoints, filter, notation, object };
        let call = Call::Debug(launched.clone(), engine, probe);
        let scene = flatten(self.client.get_value().call::<Result<Scene, Failure>>(call).await)?;
        edit(self.model, |debug| debug.spot = scene.spot);
        self.model.focus.set(Focus { line: scene.line, pane: "" });
        self.subject.set(Some((request, launched)));
        self.scene.set(Some(scene));
        Ok(())
    }

    /// One part of the scene, so that a change to another wakes nobody.
    fn part<T: Default + PartialEq + Send + Sync + 'static>(self, part: fn(&Scene) -> T) -> Memo<T> {
        Memo::new(move |_| self.scene.with(|scene| scene.as_ref().map(part).unwrap_or_default()))
    }
}
