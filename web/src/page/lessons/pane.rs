//! A lesson beside the panes, to read or to write.

use super::exercise::{Exercise, Proofing};
use super::{Lessons, course};
use crate::header::sentence;
use leptos::html::Div;
use leptos::prelude::*;
use warpglass::playground::{Lesson, Part};

const WRITE: &str = "+";

#[component]
pub fn LessonMenu(lessons: Lessons) -> impl IntoView {
    let choose = move |event: leptos::ev::Targeted<web_sys::Event, web_sys::HtmlSelectElement>| {
        let name = event.target().value();
        event.target().set_value("");
        if name == WRITE { lessons.write() } else { lessons.open(name) }
    };
    view! {
        <select class="lessons" aria-label="Lessons" on:change:target=choose>
            <option value="" disabled hidden selected>"Lessons"</option>
            {course().zip(1..).map(|((name, title), number)| view! { <option value=name>{format!("{number}. {title}")}</option> }).collect_view()}
            <option value=WRITE>"Write an exercise…"</option>
        </select>
    }
}

#[component]
fn Reading(lessons: Lessons, lesson: Lesson) -> impl IntoView {
    let part = |part: &Part| match part.clone() {
        // The library has made this safe.
        Part::Prose(html) => view! { <div class="prose" inner_html=html></div> }.into_any(),
        Part::Demo(demo) => {
            let label = demo.label.clone();
            view! { <button class="demo" on:click=move |_| lessons.show(&demo)>{label}</button> }.into_any()
        }
        Part::Start(start) => {
            view! { <Exercise lessons start goals=lesson.goals.clone() solution=lesson.solution.clone() /> }.into_any()
        }
    };
    let next = course().skip_while(|entry| entry.1 != lesson.title).nth(1);
    view! {
        {lesson.parts.iter().map(part).collect_view()}
        {next.map(|(name, title)| view! { <button class="link next" on:click=move |_| lessons.open(name.to_owned())>"Next: " {title}</button> })}
    }
}

#[component]
pub fn LessonPane(lessons: Lessons) -> impl IntoView {
    let (read, body) = (RwSignal::new(None::<Result<Lesson, String>>), NodeRef::<Div>::new());
    Effect::new(move || {
        let Some(text) = lessons.text.get() else { return };
        leptos::task::spawn_local(async move {
            read.try_set(Some(lessons.read(text).await));
            body.try_get_untracked().flatten().into_iter().for_each(|body| body.set_scroll_top(0.0));
        });
    });
    let lesson = move || read.get().and_then(Result::ok);
    let problem = move || {
        read.get().and_then(Result::err).map(
            |text| view! { <p class="messages errors" role="alert">{sentence(text.trim_start_matches("error: "))}</p> },
        )
    };
    let title = move || lesson().map(|it| it.title).filter(|title| !title.is_empty()).unwrap_or("Lesson".to_owned());
    let reading = move || view! { <div class="reading" node_ref=body tabindex="0" role="group" aria-label="The lesson's text">{move || lesson().map(|lesson| view! { <Reading lessons lesson /> })}</div> };
    view! {
        <aside class="pane lesson" aria-label="Lesson">
            <div class="bar">
                <h2 title=title>{title}</h2>
                <button class="quiet" title="Shows the Markdown" aria-pressed=move || lessons.is_writing.get().to_string() on:click=move |_| lessons.is_writing.update(|it| *it ^= true)>"Edit"</button>
                <button class="quiet" aria-label="Close the lesson" on:click=move |_| lessons.close()>"×"</button>
            </div>
            <Show when=move || lessons.is_writing.get() fallback=reading>
                <textarea aria-label="The lesson's Markdown" spellcheck="false" prop:value=move || lessons.text.get().unwrap_or_default() on:input=move |event| lessons.set_text(event_target_value(&event))></textarea>
                <Proofing lessons lesson=Signal::derive(lesson) />
            </Show>
            {problem}
        </aside>
    }
}
