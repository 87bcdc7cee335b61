//! The page's state.

use leptos::prelude::*;
use warpglass::permalink::State;
use warpglass::playground::{
    Change, Graph, KernelInfo, NestPicture, Stage, Tally, Usage, View, enabled_passes, language_of,
};
use warpglass::{Diagnostic, Finding, Fix, Language, LineStats, Listing, Remark, Request, Target};

#[derive(Clone, PartialEq)]
pub enum Notice {
    Problem(String),
    /// The fault is ours, and a link would let someone else see it.
    Fault(String),
    /// The user's own text has been put aside, and can be brought back.
    SetAside(String),
    Shared {
        url: String,
        is_copied: bool,
    },
    /// A newer version of the site has been stored.
    Update,
}

/// The source line that the linked panes show, and the pane in which it was picked.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Focus {
    pub line: u32,
    pub pane: &'static str,
}

/// What a back end last made.
#[derive(Clone, Default, PartialEq)]
pub struct Compiled {
    pub target: Target,
    pub listing: Listing,
    pub usage: Vec<Usage>,
    pub pressure: Vec<u32>,
}

/// What the source's editor shows of a run.
#[derive(Clone, Default, PartialEq)]
pub struct LastRun {
    pub source: String,
    pub findings: Vec<Finding>,
    pub lines: Vec<LineStats>,
}

#[derive(Clone, Copy)]
pub struct Model {
    pub source: RwSignal<String>,
    /// As the source itself shows.
    pub language: Memo<Language>,
    /// A name in brackets is a pass that is switched off.
    pub passes: RwSignal<Option<String>>,
    pub target: RwSignal<Target>,
    pub launch: RwSignal<Option<String>>,
    pub stage: RwSignal<Option<usize>>,
    pub view: RwSignal<View>,
    pub shows_run: RwSignal<bool>,
    /// Whether the user has changed the source or the launch since they were opened.
    pub is_edited: RwSignal<bool>,
    /// Each is called before other work is opened, to drop what belongs to the work on show.
    pub on_open: StoredValue<Vec<Box<dyn Fn()>>, LocalStorage>,
    pub notice: RwSignal<Option<Notice>>,
    pub focus: RwSignal<Focus>,
    pub last_run: RwSignal<LastRun>,
    /// Counts the times that the graph was to be laid out afresh.
    pub layouts: RwSignal<u32>,

    // What follows comes from the compiler. While the source is broken, the last good answer stays.
    pub diagnostics: RwSignal<Vec<Diagnostic>>,
    /// The source that the diagnostics are about.
    pub diagnosed: StoredValue<String>,
    pub is_stale: RwSignal<bool>,
    pub kernels: RwSignal<Vec<KernelInfo>>,
    pub uses_launch: RwSignal<bool>,
    pub functions: RwSignal<Vec<String>>,
    pub stages: RwSignal<Vec<Stage>>,
    pub tallies: RwSignal<Vec<Tally>>,
    pub chosen_passes: RwSignal<Vec<String>>,
    pub known_passes: RwSignal<Vec<String>>,
    pub shown_stage: RwSignal<usize>,
    pub ir: RwSignal<(Listing, Vec<Change>)>,
    pub graph: RwSignal<Option<Graph>>,
    pub remarks: RwSignal<Vec<(usize, Remark)>>,
    pub nests: RwSignal<Vec<NestPicture>>,
    /// For each output pane, with the error if that is out of date.
    pub outputs: [(RwSignal<Compiled>, RwSignal<Option<String>>); 2],
    pub is_loaded: RwSignal<bool>,
    pub milliseconds: RwSignal<Option<f64>>,
}

impl Model {
    pub fn new() -> Model {
        let source = RwSignal::<String>::default();
        let model = Model {
            source,
            language: Memo::new(move |_| source.with(|text| language_of(text))),
            last_run: RwSignal::default(),
            layouts: RwSignal::default(),
            passes: RwSignal::default(),
            target: RwSignal::default(),
            launch: RwSignal::default(),
            stage: RwSignal::default(),
            view: RwSignal::default(),
            shows_run: RwSignal::default(),
            is_edited: RwSignal::default(),
            on_open: StoredValue::new_local(Vec::new()),
            notice: RwSignal::default(),
            focus: RwSignal::default(),
            diagnostics: RwSignal::default(),
            diagnosed: StoredValue::default(),
            is_stale: RwSignal::default(),
            kernels: RwSignal::default(),
            uses_launch: RwSignal::default(),
            functions: RwSignal::default(),
            stages: RwSignal::default(),
            tallies: RwSignal::default(),
            chosen_passes: RwSignal::default(),
            known_passes: RwSignal::default(),
            shown_stage: RwSignal::default(),
            ir: RwSignal::default(),
            graph: RwSignal::default(),
            remarks: RwSignal::default(),
            nests: RwSignal::default(),
            outputs: Default::default(),
            is_loaded: RwSignal::default(),
            milliseconds: RwSignal::default(),
        };
        crate::compiling::compile_on_every_change(model);
        model
    }

    pub fn is_assembly(self) -> bool {
        matches!(self.language.get(), Language::Ptx | Language::Amdgcn)
    }

    pub fn is_c(self) -> bool {
        matches!(self.language.get(), Language::C | Language::Cuda)
    }

    /// One part of the view, so that a change to another wakes nobody.
    pub fn viewing<T: PartialEq + Send + Sync + 'static>(
        self,
        part: impl Fn(&View) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| self.view.with(&part))
    }

    /// The name of the stage after so many passes, and what it does.
    pub fn stage_title(self, done: usize) -> (String, String) {
        let first = if self.is_c() {
            ("front-end", "The IR that the source gives")
        } else {
            ("input", "The IR as it was read")
        };
        let later =
            self.stages.with(|stages| stages.get(done.checked_sub(1)?).map(|it| (it.name.clone(), it.summary.clone())));
        later.unwrap_or((first.0.to_owned(), first.1.to_owned()))
    }

    pub fn state(self) -> State {
        let mut state = State::default();
        (state.source, state.passes, state.launch) = (self.source.get(), self.passes.get(), self.launch.get());
        (state.target, state.stage, state.shows_run) = (self.target.get(), self.stage.get(), self.shows_run.get());
        state.view = self.view.get();
        state
    }

    pub fn open(self, state: State) {
        self.on_open.with_value(|all| all.iter().for_each(|forget| forget()));
        self.is_edited.set(false);
        self.source.set(state.source);
        self.passes.set(state.passes);
        self.target.set(state.target);
        self.launch.set(state.launch);
        self.stage.set(state.stage);
        self.view.set(state.view);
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
        request.passes = Some(enabled_passes(self.passes.get().as_deref()));
        (request.launch, request.language) = (self.launch.get(), self.language.get());
        request
    }
}

pub fn set_if_changed<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if signal.with_untracked(|old| *old != value) {
        signal.set(value);
    }
}
