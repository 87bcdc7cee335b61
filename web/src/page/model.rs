//! The page's state, and the loop that keeps the compiler's view of it fresh.

use crate::client::{Client, Lost};
use leptos::prelude::*;
use std::cell::Cell;
use std::rc::Rc;
use warpglass::permalink::State;
use warpglass::playground::{Exploration, KernelInfo, Stage, language_of};
use warpglass::{Diagnostic, Finding, Fix, Language, Listing, Remark, Request, Target};
use warpglass_web::{Call, Explored};

/// A compile that has taken this many milliseconds is abandoned when a newer one is wanted.
const PATIENCE: f64 = 2000.0;

#[derive(Clone, PartialEq)]
pub enum Notice {
    Problem(String),
    /// The user's own text has been put aside, and can be brought back.
    SetAside(String),
    Shared {
        url: String,
        is_copied: bool,
    },
}

/// The source line that the linked panes show, and the pane in which it was picked.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Focus {
    pub line: u32,
    pub pane: &'static str,
}

#[derive(Clone, Copy)]
pub struct Model {
    pub source: RwSignal<String>,
    /// As the source itself shows.
    pub language: Memo<Language>,
    pub passes: RwSignal<Option<String>>,
    pub target: RwSignal<Target>,
    pub launch: RwSignal<Option<String>>,
    pub stage: RwSignal<Option<usize>>,
    pub shows_run: RwSignal<bool>,
    /// Whether the user has changed the source or the launch since they were opened.
    pub is_edited: RwSignal<bool>,
    pub notice: RwSignal<Option<Notice>>,
    pub focus: RwSignal<Focus>,
    /// Those of the last run, and the source that they are about.
    pub findings: RwSignal<(Vec<Finding>, String)>,

    // What follows comes from the compiler. While the source is broken, the last good answer stays.
    pub diagnostics: RwSignal<Vec<Diagnostic>>,
    /// The source that the diagnostics are about.
    pub diagnosed: StoredValue<String>,
    pub is_stale: RwSignal<bool>,
    pub kernels: RwSignal<Vec<KernelInfo>>,
    pub stages: RwSignal<Vec<Stage>>,
    pub known_passes: RwSignal<Vec<String>>,
    pub shown_stage: RwSignal<usize>,
    pub ir: RwSignal<Listing>,
    pub remarks: RwSignal<Vec<(usize, Remark)>>,
    /// The last output that there was, and its target.
    pub output: RwSignal<(Target, Listing)>,
    pub is_loaded: RwSignal<bool>,
    pub milliseconds: RwSignal<Option<f64>>,
}

impl Model {
    pub fn new() -> Model {
        let source = RwSignal::<String>::default();
        let model = Model {
            source,
            language: Memo::new(move |_| source.with(|text| language_of(text))),
            findings: RwSignal::default(),
            passes: RwSignal::default(),
            target: RwSignal::default(),
            launch: RwSignal::default(),
            stage: RwSignal::default(),
            shows_run: RwSignal::default(),
            is_edited: RwSignal::default(),
            notice: RwSignal::default(),
            focus: RwSignal::default(),
            diagnostics: RwSignal::default(),
            diagnosed: StoredValue::default(),
            is_stale: RwSignal::default(),
            kernels: RwSignal::default(),
            stages: RwSignal::default(),
            known_passes: RwSignal::default(),
            shown_stage: RwSignal::default(),
            ir: RwSignal::default(),
            remarks: RwSignal::default(),
            output: RwSignal::default(),
            is_loaded: RwSignal::default(),
            milliseconds: RwSignal::default(),
        };
        model.compile_on_every_change();
        model
    }

    pub fn is_assembly(self) -> bool {
        matches!(self.language.get(), Language::Ptx | Language::Amdgcn)
    }

    pub fn is_c(self) -> bool {
        matches!(self.language.get(), Language::C | Language::Cuda)
    }

    pub fn state(self) -> State {
        let mut state = State::default();
        (state.source, state.passes, state.launch) = (self.source.get(), self.passes.get(), self.launch.get());
        (state.target, state.stage, state.shows_run) = (self.target.get(), self.stage.get(), self.shows_run.get());
        state
    }

    pub fn open(self, state: State) {
        self.is_edited.set(false);
        self.source.set(state.source);
        self.passes.set(state.passes);
        self.target.set(state.target);
        self.launch.set(state.launch);
        self.stage.set(state.stage);
        self.shows_run.set(state.shows_run);
        self.focus.set(Focus::default());
    }

    /// Makes the edit that a diagnostic suggests, unless the text has changed since.
    pub fn apply(self, fix: &Fix) {
        let mut source = self.source.get_untracked();
        if self.diagnosed.with_value(|diagnosed| *diagnosed == source) {
            source.replace_range(fix.location.bytes_in(&source), &fix.replacement);
            self.source.set(source);
        }
    }

    pub fn request(self) -> Request {
        let mut request = Request::new(self.source.get());
        request.passes = Some(self.passes.get().as_deref().unwrap_or("O2").split(',').map(str::to_owned).collect());
        (request.launch, request.language) = (self.launch.get(), self.language.get());
        request
    }

    /// At most one compile is under way. Changes made meanwhile are answered by one more when it ends.
    fn compile_on_every_change(self) {
        let (client, started_at, next) = (Client::default(), Rc::new(Cell::new(None::<f64>)), Rc::new(Cell::new(None)));
        Effect::new(move || {
            let mut request = self.request();
            (request.origins, request.remarks) = (true, true);
            next.set(Some((request, self.target.get(), self.stage.get())));
            if let Some(start) = started_at.get() {
                if js_sys::Date::now() - start > PATIENCE {
                    client.stop(Lost::Stopped);
                }
                return;
            }
            let (client, started_at, next) = (client.clone(), started_at.clone(), next.clone());
            started_at.set(Some(js_sys::Date::now()));
            leptos::task::spawn_local(async move {
                while let Some((request, target, stage)) = next.take() {
                    let start = js_sys::Date::now();
                    started_at.set(Some(start));
                    let source = request.source.clone();
                    let answer = client.call(Call::Explore(request, target, stage)).await;
                    self.diagnosed.set_value(source);
                    self.take_answer(answer, target, js_sys::Date::now() - start);
                }
                started_at.set(None);
            });
        });
    }

    fn take_answer(self, answer: Result<Explored, Lost>, target: Target, milliseconds: f64) {
        self.is_stale.set(!matches!(answer, Ok(Ok(_))));
        match answer {
            Ok(Ok(Exploration { kernels, stages, ir, shown_stage, output, remarks, warnings, known_passes })) => {
                set_if_changed(self.known_passes, known_passes);
                set_if_changed(self.kernels, kernels);
                set_if_changed(self.stages, stages);
                set_if_changed(self.remarks, remarks);
                self.shown_stage.set(shown_stage);
                self.ir.set(ir);
                // The first answer has waited for the worker to load.
                self.milliseconds.set(self.is_loaded.get_untracked().then_some(milliseconds));
                self.is_loaded.set(true);
                let errors = output.as_ref().err().into_iter().flat_map(|failure| failure.diagnostics.clone());
                self.diagnostics.set(errors.chain(warnings).collect());
                output.into_iter().for_each(|listing| self.output.set((target, listing)));
            }
            Ok(Err(failure)) => self.diagnostics.set(failure.diagnostics),
            Err(Lost::Stopped) => {}
            Err(lost) => self.notice.set(Some(Notice::Problem(lost.to_string()))),
        }
    }
}

pub fn set_if_changed<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if signal.with_untracked(|old| *old != value) {
        signal.set(value);
    }
}
