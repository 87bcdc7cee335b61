//! An exercise: checking a student's answer, and a teacher's exercise itself.

use super::Lessons;
use crate::client::{Client, Lost};
use crate::comparing::{Verdict, sign};
use crate::header::sentence;
use crate::runner::flatten;
use crate::saving;
use leptos::prelude::*;
use leptos::task::spawn_local;
use warpglass::Failure;
use warpglass::playground::{Demo, Lesson, Outcome};
use warpglass_web::Call;

/// A worker that ends with the component, or with the next check, since an answer may loop for long.
fn examiner() -> StoredValue<Client, LocalStorage> {
    let client = StoredValue::new_local(Client::default());
    on_cleanup(move || client.try_get_value().iter().for_each(|client| client.stop(Lost::Stopped)));
    client
}

async fn judge(lessons: Lessons, client: Client, answer: String) -> Result<Vec<Outcome>, String> {
    let call = Call::Judge(lessons.text.get_untracked().unwrap_or_default(), answer);
    flatten(client.call::<Result<Vec<Outcome>, Failure>>(call).await)
}

#[derive(Clone, PartialEq)]
enum Checked {
    Not,
    Running,
    /// With the answer.
    Done(Result<Vec<Outcome>, String>, String),
}

#[component]
pub fn Exercise(lessons: Lessons, start: Demo, goals: Vec<String>, solution: Option<String>) -> impl IntoView {
    let (model, client, checked) = (lessons.model, examiner(), RwSignal::new(Checked::Not));
    let check = move |_| {
        if checked.get_untracked() == Checked::Running {
            return client.get_value().stop(Lost::Stopped);
        }
        checked.set(Checked::Running);
        let (answer, client) = (model.source.get_untracked(), client.get_value());
        spawn_local(
            async move { _ = checked.try_set(Checked::Done(judge(lessons, client, answer.clone()).await, answer)) },
        );
    };
    let outcomes = Memo::new(move |_| match checked.get() {
        Checked::Done(outcomes, answer) if model.source.with(|source| *source == answer) => Some(outcomes),
        _ => None,
    });
    let goal = move |(index, goal): (usize, String)| {
        let miss = move || outcomes.get()?.ok()?.get(index).map(|outcome| outcome.miss.clone());
        let verdict = move || {
            miss().map_or(Verdict::Absent, |miss| if miss.is_some() { Verdict::Different } else { Verdict::Same })
        };
        view! { <li>{move || sign(verdict())}{goal}{move || miss().flatten().map(|text| view! { <small>{sentence(&text)}</small> })}</li> }
    };
    let summary = move || match outcomes.get() {
        None => String::new(),
        Some(Err(message)) => sentence(message.trim_start_matches("error: ")),
        Some(Ok(all)) if all.iter().all(|outcome| outcome.miss.is_none()) => "Solved.".to_owned(),
        Some(Ok(_)) => "Not yet.".to_owned(),
    };
    let start = StoredValue::new(start);
    let reveal = move |solution: String| {
        let show = move |_| {
            let mut state = lessons.state_of(&start.get_value(), lessons.text.get_untracked());
            state.source.clone_from(&solution);
            lessons.set_state(state);
        };
        view! { <button class="link" on:click=show>"Show a solution"</button> }
    };
    view! {
        <section class="exercise" aria-label="Exercise">
            <button class="demo" on:click=move |_| lessons.show(&start.get_value())>{start.with_value(|it| it.label.clone())}</button>
            <ul class="verdicts" aria-label="Goals" aria-live="polite">{goals.into_iter().enumerate().map(goal).collect_view()}</ul>
            <div class="row">
                <button class="primary" on:click=check>{move || if checked.get() == Checked::Running { "Stop" } else { "Check" }}</button>
                <b role="status">{summary}</b>
                {solution.map(reveal)}
            </div>
        </section>
    }
}

#[component]
pub fn Proofing(lessons: Lessons, lesson: Signal<Option<Lesson>>) -> impl IntoView {
    let (client, report) = (examiner(), RwSignal::new(String::new()));
    let start = move || lesson.get().and_then(|lesson| lesson.start().cloned());
    let test = move |_| {
        let Some((start, lesson)) = untrack(|| start().zip(lesson.get())) else { return };
        let client = client.get_value();
        let first_miss = async move |answer: String| {
            let outcomes = judge(lessons, client.clone(), answer).await?;
            Ok::<_, String>(outcomes.into_iter().find_map(|it| Some(format!("{}: {}", it.goal, it.miss?))))
        };
        let verdict = async move {
            let begins = first_miss(lessons.state_of(&start, None).source).await?;
            let begins = if begins.is_some() { "The start fails, as it should." } else { "The start already passes." };
            let Some(solution) = lesson.solution else { return Ok(format!("{begins} There is no solution to try.")) };
            let ends = first_miss(solution).await?.map_or("passes".to_owned(), |miss| format!("fails: {miss}"));
            Ok(format!("{begins} The solution {ends}."))
        };
        report.set("Running…".to_owned());
        spawn_local(
            async move { _ = report.try_set(verdict.await.unwrap_or_else(|message: String| sentence(&message))) },
        );
    };
    let share = move |_| {
        let state = untrack(|| start().map(|start| lessons.state_of(&start, lessons.text.get())));
        state.into_iter().for_each(|state| spawn_local(saving::offer_link(lessons.model, state)));
    };
    view! {
        <div class="proofing">
            <div class="row">
                <button disabled=move || start().is_none() on:click=test>"Test the exercise"</button>
                <button disabled=move || start().is_none() on:click=share>"Link for students"</button>
            </div>
            <p role="status">{report}</p>
            <details>
                <summary>"Blocks and checks"</summary>
                <p class="hint">{include_str!("../../../../static/lessons/format.txt")}</p>
            </details>
        </div>
    }
}
