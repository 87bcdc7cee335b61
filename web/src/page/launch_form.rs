//! The launch as a form. It edits the launch file's JSON, and leaves it to the compiler to say what is wrong with it.

use crate::charts::Grid;
use crate::header::sentence;
use crate::model::Model;
use crate::runner::Runner;
use crate::saving;
use leptos::prelude::*;
use serde_json::{Value, json};
use warpglass::playground::{FieldProblem, KernelInfo};

const TYPES: [&str; 11] = ["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64"];
const CONTENTS: [(&str, &str); 7] = [
    ("zeros", "zeros"),
    ("iota", "0, 1, 2, …"),
    ("random", "random"),
    ("constant", "all equal to"),
    ("data", "these numbers"),
    ("picture", "a picture"),
    ("alias", "points into"),
];
/// One grey pixel, until a picture is chosen.
const NO_PICTURE: &str = "gICA";

#[derive(Clone, Copy)]
struct Form {
    model: Model,
    /// The launch on show. An edit goes here at once, so that the next one builds on it.
    text: RwSignal<Option<String>>,
    launch: Memo<Value>,
    problem: Memo<Option<FieldProblem>>,
}

/// What is not a number is kept as text, for the error message.
fn number(text: &str) -> Value {
    serde_json::from_str(text).ok().filter(Value::is_number).unwrap_or_else(|| text.trim().into())
}

fn numbers(text: &str) -> Value {
    text.split(|it: char| it.is_whitespace() || ",;×[]{}".contains(it))
        .filter(|part| !part.is_empty())
        .map(number)
        .collect()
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

    /// What is wrong with the object at a path, or with one of its fields.
    fn problem_at(self, path: &str, keys: Option<&[&str]>) -> Option<String> {
        let is_there =
            |it: &FieldProblem| it.argument.map(|index| format!("/args/{index}")).unwrap_or_default() == path;
        let problem = self.problem.get().filter(is_there)?;
        keys.is_none_or(|keys| keys.contains(&&problem.key[..])).then_some(problem.message)
    }

    fn message(self, path: String) -> impl IntoView {
        move || {
            self.problem_at(&path, None)
                .map(|text| view! { <p id="launch-problem" class="field-problem" role="alert">{sentence(&text)}</p> })
        }
    }

    /// Several sizes make a shape.
    fn size_field(self, label: String, path: String) -> impl IntoView {
        let path = StoredValue::new(path);
        let get = move |key: &str| path.with_value(|path| self.get(path, key));
        let is_wrong =
            Memo::new(move |_| path.with_value(|path| self.problem_at(path, Some(&["len", "shape", ""])).is_some()));
        let change = move |event| {
            let sizes = numbers(&event_target_value(&event).replace(['x', '*'], " "));
            self.edit(&path.get_value(), |argument| {
                argument.retain(|key, _| key != "len" && key != "shape");
                match sizes.as_array().map(Vec::as_slice) {
                    Some([len]) if !argument.contains_key("as") => argument.insert("len".into(), len.clone()),
                    _ => argument.insert("shape".into(), sizes),
                };
            });
        };
        view! {
            <input
                aria-label=label
                title="A length, or a shape such as 48 × 64"
                aria-invalid=move || is_wrong.get().to_string()
                aria-describedby=move || is_wrong.get().then_some("launch-problem")
                prop:value=move || if get("shape").is_null() { show(&get("len")) } else { show(&get("shape")).replace(", ", " × ") }
                on:change=change
            />
        }
    }

    fn field(self, label: String, path: String, key: &'static str, parse: fn(&str) -> Value) -> impl IntoView {
        let (shown, own) = (path.clone(), path.clone());
        let is_wrong = Memo::new(move |_| self.problem_at(&own, Some(&[key])).is_some());
        view! {
            <input
                class=key
                aria-label=label
                spellcheck="false"
                aria-invalid=move || is_wrong.get().to_string()
                aria-describedby=move || is_wrong.get().then_some("launch-problem")
                placeholder=matches!(key, "shared_bytes" | "offset" | "seed").then_some("0")
                prop:value=move || show(&self.get(&shown, key))
                on:change=move |event| self.edit(&path, |object| _ = object.insert(key.into(), parse(&event_target_value(&event))))
            />
        }
    }
}

/// Which of its forms an argument has: `value`, `bytes`, or one of [`CONTENTS`].
fn form_of(argument: &Value) -> &'static str {
    let written = ["value", "bytes", "data", "picture", "alias"].into_iter().find(|key| argument.get(key).is_some());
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
        let has_convention = argument.contains_key("as");
        argument.retain(|key, _| key != "shape" || has_convention);
        argument.insert("data".into(), json!([1, 2, 3, 4]));
        return;
    }
    let len = len.or_else(|| Some(data?.as_array()?.len().into())).or_else(|| first.get("len").cloned());
    if contents == "picture" {
        let len = len.as_ref().and_then(Value::as_u64).unwrap_or(1).max(1) as usize;
        let width = Grid::of(&[], len).width;
        argument.entry("shape").or_insert(json!([len.div_ceil(width), width]));
        argument.insert("picture".into(), json!({"width": 1, "pixels": NO_PICTURE}));
        return;
    }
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
    let choose_picture = move |_| {
        let shape = untrack(|| form.get(&path(), "shape"));
        let [height, width] = [0, 1].map(|axis| shape[axis].as_u64().unwrap_or(1) as u32);
        crate::files::pick_picture(form.model, (width, height), move |width, pixels| {
            form.edit(&path(), |it| _ = it.insert("picture".into(), json!({"width": width, "pixels": pixels})));
        });
    };
    let details = move || {
        match contents.get() {
        "value" => form.field(label("Value"), path(), "value", number).into_any(),
        key @ ("bytes" | "data") => form.field(label("Numbers"), path(), key, numbers).into_any(),
        "alias" => view! {
            {form.field(label("Target"), path(), "alias", |text| text.into())}
            <span class="hint">"at"</span>
            {form.field(label("Offset"), path(), "offset", number_or_zero)}
        }
        .into_any(),
        other => view! {
            {(other == "constant").then(|| form.field(label("Fill"), path(), "fill", number))}
            {(other == "random").then(|| view! { <span class="hint">"seed"</span>{form.field(label("Seed"), path(), "seed", number_or_zero)} })}
            {(other == "picture").then(|| view! { <button aria-label=label("Picture") on:click=choose_picture>"Choose…"</button> })}
            <label class="sized">
                {if is_array.get() { "shape" } else { "length" }}
                {form.size_field(label(if is_array.get() { "Shape" } else { "Length" }), path())}
            </label>
        }
        .into_any(),
    }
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
            <select aria-label=label("Type") aria-invalid=move || form.problem_at(&path(), Some(&["type"])).is_some().to_string() style:visibility=move || if contents.get() == "alias" { "hidden" } else { "" } on:change=move |event| form.edit(&path(), |it| _ = it.insert("type".into(), event_target_value(&event).into()))>
                {TYPES.map(|ty| view! { <option prop:selected=move || form.get(&path(), "type") == ty>{ty}</option> })}
            </select>
            <Show when=move || is_buffer.get()>
                <select aria-label=label("Contents") on:change=choose_contents>
                    {CONTENTS.map(|(key, title)| view! { <option value=key prop:selected=move || contents.get() == key>{title}</option> })}
                </select>
            </Show>
            {details}
        </div>
        {form.message(path())}
    }
}

#[component]
pub fn LaunchForm(model: Model, runner: Runner) -> impl IntoView {
    let is_made_up = Memo::new(move |_| runner.suggestion.with(|it| it.as_ref().is_some_and(|it| it.is_made_up)));
    let text = RwSignal::new(None::<String>);
    Effect::new(move || text.set(runner.suggestion.get().map(|suggestion| suggestion.launch)));
    let launch =
        Memo::new(move |_| text.get().and_then(|text| serde_json::from_str(&text).ok()).unwrap_or(Value::Null));
    let problem = Memo::new(move |_| runner.suggestion.with(|it| it.as_ref()?.problem.clone()));
    let form = Form { model, text, launch, problem };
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
                {form.message(String::new())}
                <For each=names key=Clone::clone let((index, name))>
                    <ArgumentRow form index name />
                </For>
            </div>
        </div>
    }
}
