//! Taking a listing away: to the clipboard, to a file, or as the command that makes it.

use crate::client::{Client, Lost};
use crate::compiling::output_request;
use crate::files::{copy, save};
use crate::model::{Model, Notice};
use crate::runner::flatten;
use leptos::prelude::*;
use leptos::task::spawn_local;
use warpglass::playground::{Exploration, Question, enabled_passes};
use warpglass::{Request, Target};
use warpglass_web::{Call, Compiled, Explored};

/// Asks a worker of its own, so that typing does not wait for it.
fn ask<T: serde::de::DeserializeOwned>(model: Model, call: Call, then: impl FnOnce(T) -> Result<(), String> + 'static) {
    spawn_local(async move {
        let client = Client::default();
        let outcome = client.call(call).await.map_err(|lost| lost.to_string()).and_then(then);
        client.stop(Lost::Stopped);
        outcome.unwrap_or_else(|message| model.notice.set(Some(Notice::Problem(message))));
    });
}

/// With nothing folded or left out.
fn with_whole(model: Model, pane: usize, then: impl FnOnce(Exploration) -> Result<(), String> + 'static) {
    let (request, target) = untrack(|| output_request(model, &model.view.get(), pane));
    let question = Question { target, stage: Some(model.shown_stage.get_untracked()), ..Question::default() };
    ask(model, Call::Explore(request, question), |answer: Explored| flatten(Ok(answer.0)).and_then(then));
}

pub fn with_whole_ir(model: Model, then: impl FnOnce(String) + 'static) {
    with_whole(model, 0, |whole| {
        then(whole.ir.text);
        Ok(())
    });
}

/// A link may hold any text as a pass's name.
fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|it| it.is_ascii_alphanumeric() || "-_,.".contains(it)) && !word.starts_with('-');
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

fn passes_option(passes: &[String]) -> String {
    match passes {
        [] => "-O0".to_owned(),
        [level] if level == "O0" || level == "O2" => format!("-{level}"),
        _ => format!("--passes {}", quoted(&passes.join(","))),
    }
}

#[component]
fn Command(model: Model, #[prop(into)] text: Signal<String>) -> impl IntoView {
    view! {
        <h3>"On the command line"</h3>
        <code class="command">{text}</code>
        <button on:click=move |_| copy(model, text.get_untracked())>"Copy the command"</button>
    }
}

#[component]
pub fn IrExports(model: Model, is_machine: Memo<bool>) -> impl IntoView {
    // `opt` starts after the front end's steps, and stops before the back end's.
    let passes = Memo::new(move |_| {
        let (chosen, front) =
            (model.chosen_passes.get(), model.stages.with(|all| all.iter().filter(|stage| !stage.is_lowering).count()));
        let done = model.shown_stage.get().checked_sub(front.saturating_sub(chosen.len()))?;
        if done == chosen.len() {
            Some(enabled_passes(model.passes.get().as_deref()))
        } else {
            chosen.get(..done).map(<[_]>::to_vec)
        }
    });
    let text = Signal::derive(move || {
        format!("warpglass opt input.{} {}", model.language.get(), passes_option(&passes.get().unwrap_or_default()))
    });
    let download = move |_| {
        let name = if is_machine.get_untracked() { "stage.s" } else { "stage.ll" };
        with_whole_ir(model, move |text| save(name, text.as_bytes()));
    };
    view! {
        <hr />
        <button on:click=move |_| copy(model, model.ir.with_untracked(|ir| ir.0.text.clone()))>"Copy what is shown"</button>
        <button on:click=download>"Download the whole stage"</button>
        <Show when=move || passes.with(Option::is_some)><Command model text /></Show>
    }
}

#[component]
pub fn OutputExports(model: Model, pane: usize, target: Memo<Target>) -> impl IntoView {
    let settings = model.viewing(|view| warpglass::playground::View {
        newer_arch: view.newer_arch,
        second: view.second.clone(),
        ..Default::default()
    });
    let request = move || {
        let mut request = output_request(model, &settings.get(), pane).0;
        request.launch.take_if(|_| !model.uses_launch.get());
        request
    };
    let text = Signal::derive(move || {
        let Request { language, arch, passes, launch, .. } = request();
        let machine =
            arch.map_or(launch.map_or("", |_| " --launch launch.json").to_owned(), |arch| format!(" --arch {arch}"));
        format!(
            "warpglass compile input.{language} --target {}{machine} {}",
            target.get(),
            passes_option(&passes.unwrap_or_default())
        )
    });
    let download = move |_| {
        let name = match target.get_untracked() {
            Target::Ptx => "output.ptx",
            Target::Amdgcn => "output.s",
            Target::Spirv => "output.spvasm",
            _ => "output.wgsl",
        };
        with_whole(model, pane, move |whole| {
            flatten(Ok(whole.output)).map(|listing| save(name, listing.text.as_bytes()))
        });
    };
    let binary = move |_| {
        let keep =
            |answer: Compiled| flatten(Ok(answer)).map(|output| save("output.spv", &output.binary.unwrap_or_default()));
        ask(model, Call::Compile(untrack(request), Target::Spirv), keep);
    };
    view! {
        <hr />
        <button on:click=move |_| copy(model, model.outputs[pane].0.with_untracked(|it| it.listing.text.clone()))>"Copy what is shown"</button>
        <button on:click=download>"Download the text"</button>
        <button hidden=move || target.get() != Target::Spirv on:click=binary>"Download the binary"</button>
        <Command model text />
    }
}
