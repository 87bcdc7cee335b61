//! What an exercise asks for, and whether an answer gives it. An answer is only a source: the launch, the passes and
//! the engine are the exercise's.

use super::{Lesson, read_lesson};
use crate::agreement::{Agreement, agreement};
use crate::permalink::State;
use crate::playground::language_of;
use crate::{Element, Failure, Request, RunResult, Target};
use serde::{Deserialize, Serialize};

const MOST_CHECKS: usize = 32;
const COMPARISONS: [&str; 3] = ["<=", ">=", "="];
type Counter = fn(&RunResult) -> u64;
const COUNTERS: [(&str, Counter); 7] = [
    ("launches", |it| it.launches.into()),
    ("instructions", |it| it.stats.instructions),
    ("divergent_branches", |it| it.stats.divergent_branches),
    ("sectors_touched", |it| it.stats.sectors_touched),
    ("bank_conflicts", |it| it.stats.bank_conflicts),
    ("barriers", |it| it.stats.barriers),
    ("threads", |it| it.stats.threads),
];

#[derive(Clone, Debug, PartialEq)]
enum Test {
    /// As the solution's.
    SameResults,
    /// How a buffer begins.
    Buffer(String, Vec<Element>),
    Prints(String),
    Finds(String),
    /// Positions in [`COUNTERS`] and [`COMPARISONS`].
    Counter(usize, usize, u64),
    /// Whether the output for a target, or else the IR after the passes, holds a text.
    Holds(Option<Target>, bool, String),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Check {
    test: Test,
    wording: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub goal: String,
    /// What was found instead, if the goal is missed.
    pub miss: Option<String>,
}

fn read_test(text: &str) -> Option<Test> {
    let (first, rest) = text.split_once(' ')?;
    let (second, tail) = rest.trim().split_once(' ').map_or((rest.trim(), ""), |it| (it.0, it.1.trim()));
    Some(match (first, second) {
        ("same", "results") => Test::SameResults,
        ("prints", _) => Test::Prints(rest.trim().to_owned()),
        ("finds", kind) => Test::Finds(kind.to_owned()),
        ("buffer", name) => {
            let numbers = tail.strip_prefix('=')?.split(',').map(|number| number.trim().parse().ok());
            Test::Buffer(name.to_owned(), numbers.collect::<Option<_>>()?)
        }
        (text, "has" | "lacks") if !tail.is_empty() => {
            Test::Holds(if text == "ir" { None } else { Some(text.parse().ok()?) }, second == "has", tail.to_owned())
        }
        (name, sign) => Test::Counter(
            COUNTERS.iter().position(|it| it.0 == name)?,
            COMPARISONS.iter().position(|&it| it == sign)?,
            tail.parse().ok()?,
        ),
    })
}

pub(super) fn read(block: &str) -> Result<Vec<Check>, String> {
    let check = |line: &str| {
        let (text, wording) = line.split_once(" # ").unwrap_or((line, line));
        let test = read_test(text.trim()).ok_or_else(|| format!("`{}` is no check", text.trim()))?;
        Ok(Check { test, wording: wording.trim().to_owned() })
    };
    match block.lines().map(str::trim).filter(|line| !line.is_empty()).map(check).collect::<Result<Vec<_>, String>>()? {
        all if all.len() > MOST_CHECKS => Err(format!("an exercise has up to {MOST_CHECKS} checks")),
        all => Ok(all),
    }
}

/// The first is that of every exercise.
pub(super) fn goals(lesson: &Lesson) -> Result<Vec<String>, String> {
    let has = |wanted: fn(&Test) -> bool| lesson.checks.iter().any(|check| wanted(&check.test));
    if lesson.start().is_none() {
        return if lesson.checks.is_empty() { Ok(Vec::new()) } else { Err("checks need a `start` block".to_owned()) };
    } else if lesson.solution.is_none() && has(|test| *test == Test::SameResults) {
        return Err("`same results` needs a `solution` block".to_owned());
    }
    let first = if has(|test| matches!(test, Test::Finds(_))) { "It runs" } else { "It runs with no finding" };
    Ok([first.to_owned()].into_iter().chain(lesson.checks.iter().map(|check| check.wording.clone())).collect())
}

fn first_error(failure: Failure) -> String {
    let describe = |it: &crate::Diagnostic| match it.input {
        crate::Input::Source => format!("line {}: {}", it.location.line, it.message),
        _ => it.message.clone(),
    };
    failure.diagnostics.first().map(describe).unwrap_or_default()
}

impl Test {
    fn miss(&self, request: &Request, result: &RunResult, expected: Option<&RunResult>) -> Option<String> {
        match self {
            Test::SameResults => match agreement(expected?, result) {
                Agreement::Different(difference) => Some(difference.sentence("the solution has", "yours has")),
                _ => None,
            },
            Test::Buffer(name, wanted) => {
                let Some(buffer) = result.buffers.iter().find(|buffer| buffer.name == *name) else {
                    return Some(format!("there is no buffer `{name}`"));
                };
                let (ty, mut elements) = (buffer.element_type, buffer.elements());
                wanted.iter().enumerate().find_map(|(index, &want)| match elements.next() {
                    Some(found) if ty.encode(found) == ty.encode(want) => None,
                    Some(found) => Some(format!("`{name}[{index}]` is {found}, not {want}")),
                    None => Some(format!("`{name}` has only {index} elements")),
                })
            }
            Test::Prints(text) => (!result.stdout.contains(text))
                .then(|| format!("it prints “{}”", result.stdout.trim().chars().take(200).collect::<String>())),
            Test::Finds(kind) => {
                result.findings.iter().all(|it| it.kind != *kind).then(|| "it has no such finding".into())
            }
            &Test::Counter(counter, comparison, bound) => {
                let count = COUNTERS[counter].1(result);
                (![count <= bound, count >= bound, count == bound][comparison]).then(|| format!("the count is {count}"))
            }
            Test::Holds(target, is_wanted, text) => {
                match target.map_or_else(|| crate::optimize(request), |target| crate::compile(request, target)) {
                    Err(failure) => Some(first_error(failure)),
                    Ok(output) => (output.listing.text.contains(text) != *is_wanted)
                        .then(|| format!("the code {} `{text}`", if *is_wanted { "has no" } else { "still has" })),
                }
            }
        }
    }
}

/// One outcome for each of the lesson's goals, or only the first if the answer does not run.
pub fn judge(lesson: &str, answer: &str) -> Result<Vec<Outcome>, Failure> {
    let lesson = read_lesson(lesson)?;
    let start = lesson.start().ok_or_else(|| Failure::in_options("this lesson has no exercise"))?;
    let state = State::from_json(start.state.as_bytes()).map_err(|error| Failure::in_options(error.to_string()))?;
    let passes = Some(crate::playground::enabled_passes(state.passes.as_deref()));
    let template = Request { passes, launch: state.launch, ..Request::default() };
    let request =
        |source: &str| Request { source: source.to_owned(), language: language_of(source), ..template.clone() };
    let run = |source: &str| crate::run(&request(source), start.run.unwrap_or_default());
    let solution = lesson.solution.as_deref().filter(|_| lesson.checks.iter().any(|it| it.test == Test::SameResults));
    let broken =
        |failure| Failure::in_options(format!("the exercise's solution does not run: {}", first_error(failure)));
    let expected = solution.map(run).transpose().map_err(broken)?;
    let misses = match run(answer) {
        Err(failure) if failure.diagnostics.iter().any(|it| ["launch", "kernel-name"].contains(&&it.rule[..])) => {
            vec![Some(format!(
                "this does not fit the exercise's launch; have you started the exercise? ({})",
                first_error(failure)
            ))]
        }
        Err(failure) => vec![Some(first_error(failure))],
        Ok(result) => {
            let is_asked = |kind: &String| lesson.checks.iter().any(|check| check.test == Test::Finds(kind.clone()));
            let finding = result.findings.iter().find(|finding| !is_asked(&finding.kind));
            let first = finding.map(|it| format!("line {}: {}: {}", it.line, it.kind, it.message));
            let rest = lesson.checks.iter().map(|check| check.test.miss(&request(answer), &result, expected.as_ref()));
            [first].into_iter().chain(rest).collect()
        }
    };
    Ok(lesson.goals.into_iter().zip(misses).map(|(goal, miss)| Outcome { goal, miss }).collect())
}
