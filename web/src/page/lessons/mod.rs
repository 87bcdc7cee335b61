//! Opening a lesson, and the states of the page that it holds.

mod exercise;
mod pane;

pub use pane::{LessonMenu, LessonPane};

use crate::client::Client;
use crate::debugger::Debugger;
use crate::model::{Model, Notice};
use crate::runner::{Machine, Runner, flatten};
use crate::saving;
use leptos::prelude::*;
use warpglass::Failure;
use warpglass::permalink::State;
use warpglass::playground::{Demo, Lesson, Move, Part, draft_lesson};
use warpglass_web::Call;

/// Each file's name, and its title.
fn course() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../../../../static/lessons/index.txt").lines().filter_map(|line| line.split_once(": "))
}

#[derive(Clone, Copy)]
pub struct Lessons {
    model: Model,
    runner: Runner,
    debugger: Debugger,
    client: StoredValue<Client, LocalStorage>,
    text: Memo<Option<String>>,
    /// Whether the Markdown is on show.
    is_writing: RwSignal<bool>,
}

impl Lessons {
    pub fn new(model: Model, runner: Runner, debugger: Debugger) -> Lessons {
        let (client, text) = (StoredValue::new_local(Client::default()), model.viewing(|view| view.lesson.clone()));
        Lessons { model, runner, debugger, client, text, is_writing: RwSignal::default() }
    }

    pub fn is_open(self) -> bool {
        self.text.with(Option::is_some)
    }

    async fn read(self, text: String) -> Result<Lesson, String> {
        flatten(self.client.get_value().call::<Result<Lesson, Failure>>(Call::ReadLesson(text)).await)
    }

    /// With the lesson, and in presentation if the page is.
    fn state_of(self, demo: &Demo, lesson: Option<String>) -> State {
        let mut state = State::from_json(demo.state.as_bytes()).unwrap_or_default();
        (state.view.lesson, state.view.presents) = (lesson, self.model.view.with_untracked(|view| view.presents));
        state
    }

    fn set_state(self, state: State) {
        saving::replace(self.model, state, "The lesson's code");
    }

    fn show(self, demo: &Demo) {
        self.set_state(self.state_of(demo, self.text.get_untracked()));
        if let Some(engine) = demo.run {
            self.runner.chosen_machine.set(Machine::Simulator(engine));
            self.runner.run();
        }
        if let Some(debug) = self.model.view.with_untracked(|view| view.debug.clone()) {
            self.debugger.go(if debug.breakpoints[0].is_empty() { Move::Stay } else { Move::NextBreakpoint });
        }
    }

    /// Starts with the first of its states, and runs nothing.
    fn open(self, name: String) {
        let attempt = async move {
            let text = crate::site::fetch(&format!("lessons/{name}.md")).await?;
            let first = |part: Part| if let Part::Demo(demo) | Part::Start(demo) = part { Some(demo) } else { None };
            let demo = self.read(text.clone()).await?.parts.into_iter().find_map(first);
            self.is_writing.set(false);
            demo.iter().for_each(|demo| self.set_state(self.state_of(demo, Some(text.clone()))));
            Ok(())
        };
        leptos::task::spawn_local(async move {
            attempt.await.unwrap_or_else(|message| self.model.notice.set(Some(Notice::Problem(message))));
        });
    }

    fn set_text(self, text: String) {
        self.model.view.update(|view| view.lesson = Some(text));
        saving::note_edit(self.model);
    }

    /// A lesson that has been edited stays in the saved work.
    fn close(self) {
        let mut state = untrack(|| self.model.state());
        state.view.lesson = None;
        state.view.hidden.retain(|_| state.view.presents);
        saving::replace(self.model, state, "The lesson's code");
    }

    /// Edits the open lesson, or else a draft from what is on the page.
    fn write(self) {
        self.is_writing.set(true);
        if !untrack(|| self.is_open()) {
            leptos::task::spawn_local(async move {
                let mut state = untrack(|| self.model.state());
                state.launch =
                    self.runner.request_with_launch(None).await.map_or(state.launch, |request| request.launch);
                self.set_text(draft_lesson(&state));
            });
        }
    }
}
