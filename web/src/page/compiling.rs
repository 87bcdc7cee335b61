//! The loop that keeps the compiler's view of the page's state fresh.

use crate::client::{Client, Lost};
use crate::model::{Compiled, Model, Notice, set_if_changed};
use gloo::timers::callback::Interval;
use leptos::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use warpglass::playground::{self, Exploration, Form, Mode, Question, View, enabled_passes};
use warpglass::{Failure, Request, Target};
use warpglass_web::{Call, Explored, Packed};

/// In milliseconds: how often a compile is looked in on, when it is abandoned if a newer one is wanted, and when at all.
const TICK: u32 = 250;
const PATIENCE: u32 = 2000;
const LIMIT: u32 = 30_000;

pub fn architectures(target: Target) -> [&'static str; 2] {
    match target {
        Target::Ptx => ["sm_80", "sm_90"],
        Target::Amdgcn => ["gfx90a", "gfx1100"],
        Target::Spirv => ["Vulkan 1.1"; 2],
        _ => ["WebGPU"; 2],
    }
}

/// What the first or the second output pane shows.
pub fn output_request(model: Model, view: &View, pane: usize) -> (Request, Target) {
    let (mut request, second) = (model.request(), view.second.as_ref().filter(|_| pane == 1));
    let (target, is_newer) = second.map_or((model.target.get(), view.newer_arch), |it| (it.target, it.newer_arch));
    request.arch =
        matches!(target, Target::Ptx | Target::Amdgcn).then(|| architectures(target)[usize::from(is_newer)].to_owned());
    request.passes =
        second.and_then(|it| it.passes.as_deref()).map(|passes| enabled_passes(Some(passes))).or(request.passes);
    (request, target)
}

/// One for each output pane.
fn questions(model: Model, view: &View) -> Vec<(Request, Question)> {
    let ask = |pane: usize| {
        let (mut request, target) = output_request(model, view, pane);
        (request.origins, request.remarks) = (true, pane == 0);
        let plain =
            Question { target, stage: Some(0), folds: view.folds, resources: view.resources, ..Question::default() };
        let form = match view.mode {
            Mode::Text => Form::Text,
            Mode::Changes => Form::Changes(view.baseline),
            Mode::Graph => Form::Graph(Vec::new()),
        };
        let (stage, function, counts, search) =
            (model.stage.get(), view.function.clone(), view.counts, view.search.clone());
        (request, if pane == 0 { Question { stage, function, form, counts, search, ..plain } } else { plain })
    };
    (0..=usize::from(view.second.is_some())).map(ask).collect()
}

/// What a graph is of: the request, the function, and how often it has been laid out afresh.
type Subject = (Request, Option<String>, u32);

#[derive(Default)]
struct Loop {
    client: Client,
    is_running: Cell<bool>,
    next: RefCell<Vec<(Request, Question)>>,
    /// Where the graph's blocks have been, and what graph that was of.
    places: RefCell<(BTreeMap<String, playground::Cell>, Option<Subject>)>,
}

/// At most one compile is under way. Changes made meanwhile are answered by one more when it ends.
pub fn compile_on_every_change(model: Model) {
    let state = Rc::new(Loop::default());
    let asked = model.viewing(|view| {
        let View { mode, baseline, counts, folds, resources, newer_arch, .. } = *view;
        let (function, search, second) = (view.function.clone(), view.search.clone(), view.second.clone());
        View { mode, function, baseline, search, counts, folds, resources, newer_arch, second, ..View::default() }
    });
    Effect::new(move || {
        model.layouts.track();
        state.next.replace(questions(model, &asked.get()));
        if !state.is_running.replace(true) {
            leptos::task::spawn_local(state.clone().run(model));
        }
    });
}

impl Loop {
    async fn run(self: Rc<Self>, model: Model) {
        while let wanted = self.next.take()
            && !wanted.is_empty()
        {
            for (pane, (request, mut question)) in wanted.into_iter().enumerate() {
                if let Form::Graph(places) = &mut question.form {
                    *places =
                        self.places_for((request.clone(), question.function.clone(), model.layouts.get_untracked()));
                }
                let (start, source, target, _watchdog) =
                    (js_sys::Date::now(), request.source.clone(), question.target, self.clone().watch());
                match self.client.call::<Explored>(Call::Explore(request, question)).await {
                    Ok(Packed(answer)) if pane == 0 => {
                        model.diagnosed.set_value(source);
                        self.take_answer(model, answer, target, js_sys::Date::now() - start);
                    }
                    Ok(Packed(answer)) => {
                        take_output(model, 1, target, answer.and_then(|it| Ok((it.output?, it.usage, it.pressure))))
                    }
                    Err(lost) => {
                        model.is_stale.set(true);
                        if lost != Lost::Stopped {
                            model.notice.set(Some(Notice::Fault(lost.to_string())));
                        }
                        break;
                    }
                }
            }
        }
        self.is_running.set(false);
    }

    fn places_for(&self, subject: Subject) -> Vec<(String, playground::Cell)> {
        let (places, known) = &mut *self.places.borrow_mut();
        if known.replace(subject.clone()) != Some(subject) {
            places.clear();
        }
        places.iter().map(|(key, cell)| (key.clone(), *cell)).collect()
    }

    /// The time that a worker takes to load does not count.
    fn watch(self: Rc<Self>) -> Interval {
        let mut waited = 0;
        Interval::new(TICK, move || {
            waited += if self.client.is_loaded() { TICK } else { 0 };
            if waited >= LIMIT {
                self.client.stop(Lost::Hung);
            } else if waited >= PATIENCE && !self.next.borrow().is_empty() {
                self.client.stop(Lost::Stopped);
            }
        })
    }

    fn take_answer(&self, model: Model, answer: Result<Exploration, Failure>, target: Target, milliseconds: f64) {
        set_if_changed(model.is_stale, answer.is_err());
        let exploration = match answer {
            Ok(exploration) => exploration,
            Err(failure) => return model.diagnostics.set(failure.diagnostics),
        };
        let nodes = exploration.graph.iter().flat_map(|graph| &graph.nodes);
        self.places.borrow_mut().0.extend(nodes.map(|node| (node.key.clone(), node.cell)));
        set_if_changed(model.known_passes, exploration.known_passes);
        set_if_changed(model.chosen_passes, exploration.chosen_passes);
        set_if_changed(model.kernels, exploration.kernels);
        set_if_changed(model.uses_launch, exploration.uses_launch);
        set_if_changed(model.functions, exploration.functions);
        set_if_changed(model.stages, exploration.stages);
        set_if_changed(model.tallies, exploration.tallies);
        set_if_changed(model.remarks, exploration.remarks);
        set_if_changed(model.nests, exploration.nests);
        set_if_changed(model.shown_stage, exploration.shown_stage);
        set_if_changed(model.ir, (exploration.ir, exploration.changes));
        set_if_changed(model.graph, exploration.graph);
        // The first answer has waited for the worker to load.
        model.milliseconds.set(model.is_loaded.get_untracked().then_some(milliseconds));
        model.is_loaded.set(true);
        let errors = exploration.output.as_ref().err().into_iter().flat_map(|failure| failure.diagnostics.clone());
        set_if_changed(model.diagnostics, errors.chain(exploration.warnings).collect());
        take_output(
            model,
            0,
            target,
            exploration.output.map(|listing| (listing, exploration.usage, exploration.pressure)),
        );
    }
}

type Made = (warpglass::Listing, Vec<playground::Usage>, Vec<u32>);

fn take_output(model: Model, pane: usize, target: Target, made: Result<Made, Failure>) {
    let (output, error) = model.outputs[pane];
    set_if_changed(error, made.as_ref().err().map(|failure| failure.to_string()));
    if let Ok((listing, usage, pressure)) = made {
        set_if_changed(output, Compiled { target, listing, usage, pressure });
    }
}
