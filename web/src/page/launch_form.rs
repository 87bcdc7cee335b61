//! The launch as a form. It edits the launch file's JSON, and leaves it to the compiler to say what is wrong with it.

use crate::model::Model;
use crate::runner::Runner;
use crate::saving;
use leptos::prelude::*;
use serde_json::{Value, json};
use warpglass::playground::KernelInfo;

const TYPES: [&str; 11] = ["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64"];
const CONTENTS: [(&str, &str); 6] = [
    ("zeros", "zeros"),
    ("iota", "0, 1, 2, …"),
    ("random", "random"),
    ("constant", "all equal to"),
    ("data", "these numbers"),
    ("alias", "points into"),
];

#[derive(Clone, Copy)]
struct Form {
    model: Model,
    /// The launch on show. An edit goes here at once, so that the next one builds on it.
    text: RwSignal<Option<String>>,
    launch: Memo<Value>,
}

/// What is not a number is kept as text, for the error message.
fn number(text: &str) -> Value {
    serde_json::from_str(text).ok().filter(Value::is_number).unwrap_or_else(|| text.trim().into())
}

fn numbers(text: &str) -> Value {
    text.split([',', ' ', '\t', '×']).filter(|part| !part.is_empty()).map(number).collect()
}

fn show(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(show).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

impl Form {
    fn set(self, launch: String) {
        self.text.set(Some(launch.clone()));
        self.model.launch.set(Some(launch));
        saving::note_edit(self.model);
    }

    /// Edits the object at a JSON pointer.
    fn edit(self, path: &str, change: impl FnOnce(&mut serde_json::Map<String, Value>)) {
        let mut launch = self.launch.get_untracked();
        launch.pointer_mut(path).and_then(Value::as_object_mut).map(change);
        self.set(launch.to_string());
    }

    fn get(self, path: &str, key: &str) -> Value {
        self.launch.with(|launch| launch.pointer(path).and_then(|object| object.get(key)).cloned().unwrap_or_default())
    }

    fn field(self, label: String, path: String, key: &'static str, parse: fn(&str) -> Value) -> impl IntoView {
        let shown = path.clone();
        view! {
            <input
                class=key
                aria-label=label
                spellcheck="false"
                placeholder=matches!(key, "shared_bytes" | "offset").then_some("0")
                prop:value=move || show(&self.get(&shown, key))
                on:change=move |event| self.edit(&path, |object| _ = object.insert(key.into(), parse(&event_target_value(&event))))
            />
        }
    }
}

/// Which of its forms an argument has: `value`, `bytes`, or one of [`CONTENTS`].
fn form_of(argument: &Value) -> &'static str {
    let written = ["value", "bytes", "data", "alias"].into_iter().find(|key| argument.get(key).is_some());
    let named = ["zeros", "iota", "random"].into_iter().find(|&name| argument["fill"] == name);
    written.or(named).unwrap_or(if argument["fill"].is_null() { "zeros" } else { "constant" })
}

/// `first` is the launch's first buffer, which a new alias points into.
fn change_contents(argument: &mut serde_json::Map<String, Value>, contents: &str, first: &Value) {
    let (len, data) = (argument.remove("len"), argument.remove("data"));
    argument
        .retain(|key, _| key == "name" || contents != "alias" && matches!(&key[..], "type" | "seed" | "as" | "shape"));
    if contents == "alias" {
        argument.insert("alias".into(), show(&first["name"]).into());
        return;
    }
    argument.entry("type").or_insert(first.get("type").cloned().unwrap_or(TYPES[0].into()));
    if contents == "data" {
        argument.insert("data".into(), json!([1, 2, 3, 4]));
        return;
    }
    let len = len.or_else(|| Some(data?.as_array()?.len().into())).or_else(|| first.get("len").cloned());
    if !argument.contains_key("shape") {
        argument.insert("len".into(), len.unwrap_or(1.into()));
    }
    argument.insert("fill".into(), if contents == "constant" { 1.into() } else { contents.into() });
}

/// An empty field stands for 0.
fn number_or_zero(text: &str) -> Value {
    number(if text.trim().is_empty() { "0" } else { text })
}

#[component]
fn ArgumentRow(form: Form, index: usize, name: String) -> impl IntoView {
    let path = move || format!("/args/{index}");
    let contents = Memo::new(move |_| form.launch.with(|launch| form_of(&launch["args"][index])));
    let name = StoredValue::new(name);
    let label = move |what: &str| format!("{what} of {}", name.get_value());
    let is_buffer = Memo::new(move |_| !matches!(contents.get(), "value" | "bytes"));
    let is_array = Memo::new(move |_| !form.get(&path(), "as").is_null());
    let details = move || match contents.get() {
        "value" => form.field(label("Value"), path(), "value", number).into_any(),
        key @ ("bytes" | "data") => form.field(label("Numbers"), path(), key, numbers).into_any(),
        "alias" => view! {
            {form.field(label("Target"), path(), "alias", |text| text.into())}
            <span class="hint">"at"</span>
            {form.field(label("Offset"), path(), "offset", number_or_zero)}
        }
        .into_any(),
        other if is_array.get() => view! {
            {(other == "constant").then(|| form.field(label("Fill"), path(), "fill", number))}
            <span class="hint">"shape"</span>
            {form.field(label("Shape"), path(), "shape", numbers)}
        }
        .into_any(),
        other => view! {
            {(other == "constant").then(|| form.field(label("Fill"), path(), "fill", number))}
            <span class="hint">"length"</span>
            {form.field(label("Length"), path(), "len", number)}
        }
        .into_any(),
    };
    let choose_contents = move |event| {
        let arguments = untrack(|| form.get("", "args"));
        let mut earlier = arguments.as_array().into_iter().flatten().take(index);
        let first = earlier.find(|it| it.get("len").or(it.get("data")).is_some()).unwrap_or(&Value::Null);
        form.edit(&path(), |it| change_contents(it, &event_target_value(&event), first));
    };
    view! {
        <div class="row">
            <code title=name.get_value()>{name.get_value()}</code>
            <select aria-label=label("Type") style:visibility=move || if contents.get() == "alias" { "hidden" } else { "" } on:change=move |event| form.edit(&path(), |it| _ = it.insert("type".into(), event_target_value(&event).into()))>
                {TYPES.map(|ty| view! { <option prop:selected=move || form.get(&path(), "type") == ty>{ty}</option> })}
            </select>
            <Show when=move || is_buffer.get()>
                <select aria-label=label("Contents") on:change=choose_contents>
                    {CONTENTS.map(|(key, title)| view! { <option value=key prop:selected=move || contents.get() == key>{title}</option> })}
                </select>
            </Show>
            {details}
        </div>
    }
}

#[component]
pub fn LaunchForm(model: Model, runner: Runner) -> impl IntoView {
    let is_made_up = Memo::new(move |_| runner.suggestion.with(|it| it.as_ref().is_some_and(|it| it.is_made_up)));
    let text = RwSignal::new(None::<String>);
    Effect::new(move || text.set(runner.suggestion.get().map(|suggestion| suggestion.launch)));
    let launch =
        Memo::new(move |_| text.get().and_then(|text| serde_json::from_str(&text).ok()).unwrap_or(Value::Null));
    let form = Form { model, text, launch };
    let start_over = move |kernel: String| {
        leptos::task::spawn_local(async move {
            if let Ok(warpglass::Request { launch: Some(launch), .. }) = runner.request_with_launch(Some(kernel)).await
            {
                form.set(launch);
            }
        });
    };
    let entries = Memo::new(move |_| {
        let functions = runner.suggestion.with(|it| it.as_ref().map(|it| it.functions.clone()).unwrap_or_default());
        let titled = |infos: Vec<KernelInfo>, mark: &'static str| infos.into_iter().map(move |it| (it, mark));
        titled(model.kernels.get(), "").chain(titled(functions, "() on the host")).collect::<Vec<_>>()
    });
    let is_function = move || !form.get("", "function").is_null();
    let kernel = move || {
        let named = show(&form.get("", if is_function() { "function" } else { "kernel" }));
        let mut all = entries.get().into_iter().map(|entry| entry.0);
        all.find(|it| named.is_empty() || named == it.name || named == it.source_name)
            .map(|it| it.name)
            .unwrap_or_default()
    };
    let names = move || {
        let arguments = form.get("", "args").as_array().cloned().unwrap_or_default();
        let is_shown = |it: &(usize, &Value)| it.1["len"] != 0 || !show(&it.1["name"]).starts_with("unused");
        arguments
            .iter()
            .enumerate()
            .filter(is_shown)
            .map(|(index, argument)| (index, show(&argument["name"])))
            .collect::<Vec<_>>()
    };
    view! {
        <div class="launch">
            <div class="bar">
                <h2>"Launch"</h2>
                <select aria-label="Kernel" on:change=move |event| start_over(event_target_value(&event))>
                    <For each=move || entries.get() key=|it| (it.0.name.clone(), it.1) let((info, mark))>
                        <option value=info.name.clone() prop:selected=move || kernel() == info.name>{info.source_name + mark}</option>
                    </For>
                </select>
                <span class="hint">{move || (is_made_up.get() && !is_function()).then_some("Filled in from the kernel's signature")}</span>
                <button class="quiet" on:click=move |_| start_over(untrack(kernel))>"Reset"</button>
            </div>
            <div class="fields">
                <div class="row shape" style:display=move || if launch.with(Value::is_object) && !is_function() { "" } else { "none" }>
                    <label>"Grid" {form.field("Grid".into(), String::new(), "grid", numbers)}</label>
                    <label>"Block" {form.field("Block".into(), String::new(), "block", numbers)}</label>
                    <label title="Dynamic shared memory">"Shared bytes" {form.field("Shared bytes".into(), String::new(), "shared_bytes", number_or_zero)}</label>
                </div>
                <For each=names key=Clone::clone let((index, name))>
                    <ArgumentRow form index name />
                </For>
            </div>
        </div>
    }
}
