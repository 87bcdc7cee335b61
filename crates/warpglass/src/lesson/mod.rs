//! Lessons: Markdown whose fenced blocks set the page's state, and say what an exercise has to reach. Anyone can write
//! one into a link, so nothing in it is trusted. `docs/teaching.md` has the format, which links keep.

mod checks;
mod prose;

pub use checks::{Outcome, judge};

use crate::permalink::State;
use crate::view::{Debugging, Pane};
use crate::{Engine, Failure};
use checks::Check;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Serialize};
use warpglass_ir::{Diagnostic, Span};

const MOST_BYTES: usize = 1 << 20;
const MOST_DEMOS: usize = 32;

/// A state of the page, behind a button.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Demo {
    pub label: String,
    /// As [`State::to_json`] gives it.
    pub state: String,
    /// The engine that the button runs it on.
    pub run: Option<Engine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    /// HTML that is safe to show.
    Prose(String),
    Demo(Demo),
    /// Where the exercise starts from.
    Start(Demo),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub title: String,
    pub parts: Vec<Part>,
    pub solution: Option<String>,
    /// What the checks ask for, in words.
    pub goals: Vec<String>,
    #[serde(skip)]
    checks: Vec<Check>,
}

impl Lesson {
    pub fn start(&self) -> Option<&Demo> {
        self.parts.iter().find_map(|part| if let Part::Start(demo) = part { Some(demo) } else { None })
    }
}

fn choice<T: DeserializeOwned>(key: &str, value: &str) -> Result<T, String> {
    let chosen: Result<T, serde::de::value::Error> = T::deserialize(value.into_deserializer());
    chosen.map_err(|_| format!("`{key}` cannot be `{value}`"))
}

/// `state` has the latest source and launch.
fn demo(settings: &str, mut state: State) -> Result<Demo, String> {
    let (mut label, mut run) = ("Show it".to_owned(), None);
    for line in settings.lines().filter(|line| !line.trim().is_empty()) {
        let (key, value) = line.split_once(':').ok_or("a setting is written as `name: value`")?;
        let (key, value) = (key.trim(), value.trim());
        let number = || value.parse().map_err(|_| format!("`{key}` has to be a number"));
        match key {
            "label" => label = value.to_owned(),
            "passes" => state.passes = Some(value.to_owned()),
            "stage" => state.stage = Some(number()?),
            "target" => state.target = choice(key, value)?,
            "beside" => state.view.second.get_or_insert_default().target = choice(key, value)?,
            "mode" => state.view.mode = choice(key, value)?,
            "overlay" => state.view.overlay = choice(key, value)?,
            "function" => state.view.function = Some(value.to_owned()),
            "remarks" => state.view.remarks = value.split(',').map(|kind| kind.trim().to_owned()).collect(),
            "panes" => {
                let shown = value.split(',').map(|pane| choice(key, pane.trim())).collect::<Result<Vec<Pane>, _>>()?;
                state.view.hidden = [Pane::Source, Pane::Passes, Pane::Output].into();
                state.view.hidden.retain(|pane| !shown.contains(pane));
            }
            "heat" => state.view.heat = choice(key, value)?,
            "run" => (run, state.shows_run) = (Some(choice(key, value)?), true),
            "debug" => state.view.debug = Some(Debugging { engine: choice(key, value)?, ..Debugging::default() }),
            "break" => state.view.debug.get_or_insert_default().breakpoints[0].push(number()? as u32),
            _ => return Err(format!("there is no setting `{key}`")),
        }
    }
    (state.view.folds, state.view.hides_unchanged) = (true, true);
    Ok(Demo { label, state: state.to_json(), run })
}

impl Lesson {
    fn take_block(&mut self, (kind, text): (&str, String), state: &mut State) -> Result<(), String> {
        match kind {
            "source" => (state.source, state.launch) = (text, None),
            "launch" => state.launch = Some(text),
            "show" | "start" if self.parts.len() > 2 * MOST_DEMOS => {
                return Err(format!("a lesson has up to {MOST_DEMOS} buttons"));
            }
            "show" => self.parts.push(Part::Demo(demo(&text, state.clone())?)),
            "start" if self.start().is_some() => return Err("a lesson has one exercise".to_owned()),
            "start" => {
                self.parts.push(Part::Start(demo(&format!("label: Start the exercise\n{text}"), state.clone())?))
            }
            "solution" => self.solution = Some(text),
            _ => self.checks = checks::read(&text)?,
        }
        Ok(())
    }
}

const BLOCKS: [&str; 6] = ["source", "launch", "show", "start", "check", "solution"];

pub fn read_lesson(text: &str) -> Result<Lesson, Failure> {
    let fail = |at: usize, message: String| {
        let line = text.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count() + 1;
        let error = Diagnostic::error("lesson", Span::NONE, format!("line {line} of the lesson: {message}"));
        crate::report::Locator::new(crate::Input::Options, "").fail(error)
    };
    if text.len() > MOST_BYTES {
        return Err(fail(0, "a lesson has up to 1 MiB".to_owned()));
    }
    let (mut lesson, mut state, mut pending) = (Lesson::default(), State::default(), Vec::new());
    let (mut events, mut depth) = (Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter(), 0);
    while let Some((event, range)) = events.next() {
        let mut text_until = |end: TagEnd| -> String {
            let inside = events.by_ref().map(|it| it.0).take_while(|event| *event != Event::End(end));
            inside
                .filter_map(|it| {
                    if let Event::Text(text) | Event::Code(text) = it { Some(text.into_string()) } else { None }
                })
                .collect()
        };
        match event {
            Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }) if lesson.title.is_empty() => {
                lesson.title = text_until(TagEnd::Heading(HeadingLevel::H1));
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))) if depth == 0 && BLOCKS.contains(&&*kind) => {
                lesson.parts.extend(prose::html(std::mem::take(&mut pending)).map(Part::Prose));
                let block = (&*kind, text_until(TagEnd::CodeBlock));
                lesson.take_block(block, &mut state).map_err(|message| fail(range.start, message))?;
            }
            other => {
                depth += i32::from(matches!(other, Event::Start(_))) - i32::from(matches!(other, Event::End(_)));
                pending.push(other);
            }
        }
    }
    lesson.parts.extend(prose::html(pending).map(Part::Prose));
    lesson.goals = checks::goals(&lesson).map_err(|message| fail(text.len(), message))?;
    Ok(lesson)
}

/// Where a teacher starts from: an exercise on the page's present state.
pub fn draft_lesson(state: &State) -> String {
    let longest = |text: &str| text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let block = |kind: &str, text: &str| {
        let fence = "`".repeat(longest(text).max(2) + 1);
        format!("{fence}{kind}\n{}\n{fence}\n\n", text.trim_end())
    };
    let passes = state.passes.iter().map(|passes| format!("passes: {passes}\n")).collect::<String>();
    [
        "# My exercise\n\nSay here what is to be done. Then spoil the source, or improve the solution.\n\n".to_owned(),
        block("source", &state.source),
        state.launch.iter().map(|launch| block("launch", launch)).collect(),
        block("start", &format!("{passes}run: ir")),
        block("check", "same results"),
        block("solution", &state.source),
    ]
    .concat()
}
