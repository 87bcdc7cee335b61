//! `window.warpglass`, for course pages and graders. It has a worker of its own, so it never disturbs the user.

use crate::client::Client;
use crate::runner::{Machine, execute, flatten};
use js_sys::{Array, JSON, JsString, Object, Promise, Reflect};
use serde::Serialize;
use warpglass::{Element, ElementType, Request, RunResult};
use warpglass_web::{Call, ScriptOutput};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// `js_sys` has this only for a text in our own memory.
    #[wasm_bindgen(js_namespace = JSON, js_name = parse)]
    fn parse_json(text: &JsValue) -> Object;
}

pub fn install() {
    let (api, client) = (Object::new(), Client::default());
    expose(&api, "compile", client.clone(), compile);
    expose(&api, "run", client, run);
    set(&gloo::utils::window(), "warpglass", api);
}

fn set(object: &Object, key: &str, value: impl Into<JsValue>) {
    // Unlike an assignment, this takes a buffer named `__proto__` for a name like any other.
    let descriptor = Object::new();
    for (field, setting) in
        [("value", value.into()), ("enumerable", true.into()), ("writable", true.into()), ("configurable", true.into())]
    {
        let _ = Reflect::set(&descriptor, &field.into(), &setting);
    }
    let _ = Reflect::define_property(object, &key.into(), &descriptor);
}

fn expose<F: Future<Output = Result<JsValue, String>> + 'static>(
    api: &Object,
    name: &str,
    client: Client,
    method: fn(Client, JsValue) -> F,
) {
    let call = move |options: JsValue| {
        let future = method(client.clone(), options);
        wasm_bindgen_futures::future_to_promise(async {
            future.await.map_err(|message| js_sys::Error::new(&message).into())
        })
    };
    set(api, name, Closure::<dyn Fn(JsValue) -> Promise>::new(call).into_js_value());
}

fn option(options: &JsValue, key: &str) -> Option<JsValue> {
    Reflect::get(options, &key.into()).ok().filter(|value| !value.is_undefined() && !value.is_null())
}

fn string_option(options: &JsValue, key: &str) -> Result<Option<JsString>, String> {
    option(options, key).map(|value| value.dyn_into().or(Err(format!("`{key}` must be a string")))).transpose()
}

fn text_option(options: &JsValue, key: &str) -> Result<Option<String>, String> {
    Ok(string_option(options, key)?.map(String::from))
}

fn choice<T>(options: &JsValue, key: &str, default: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T, String> {
    let name = text_option(options, key)?.unwrap_or(default.to_owned());
    parse(&name).ok_or(format!("`{key}` cannot be `{name}`"))
}

/// JSON has no BigInt, NaN, infinity, negative zero or typed array, but a launch takes numbers in quotes.
fn launch_text(launch: JsValue) -> Result<String, String> {
    let replace = |_key: JsValue, value: JsValue| match value.as_f64() {
        Some(number) if !number.is_finite() || number.to_bits() == (-0.0f64).to_bits() => number.to_string().into(),
        _ if value.is_bigint() => {
            value.unchecked_into::<js_sys::BigInt>().to_string(10).map_or(JsValue::NULL, Into::into)
        }
        _ if js_sys::ArrayBuffer::is_view(&value) => Array::from(&value).into(),
        _ => value,
    };
    let replacer = Closure::<dyn Fn(JsValue, JsValue) -> JsValue>::new(replace);
    let text =
        launch.as_string().or_else(|| JSON::stringify_with_replacer(&launch, replacer.as_ref()).ok()?.as_string());
    text.ok_or("`launch` cannot be written as JSON".to_owned())
}

fn source(options: &JsValue) -> Result<JsString, String> {
    Ok(string_option(options, "source")?.ok_or("`source` is missing")?)
}

fn request(source: String, options: &JsValue) -> Result<Request, String> {
    let mut request = Request::new(source);
    request.language = choice(options, "language", "ll", |name| name.parse().ok())?;
    (request.arch, request.kernel) = (text_option(options, "arch")?, text_option(options, "kernel")?);
    request.launch = option(options, "launch").map(launch_text).transpose()?;
    let names = |passes: JsValue| match passes.as_string() {
        Some(text) => Ok(text.split(',').map(str::to_owned).collect()),
        None => serde_wasm_bindgen::from_value(passes).map_err(|_| "`passes` must be a string or an array of them"),
    };
    request.passes = option(options, "passes").map(names).transpose()?;
    Ok(request)
}

fn plain(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

async fn compile(client: Client, options: JsValue) -> Result<JsValue, String> {
    let (source, mut request) = (source(&options)?.into(), request(String::new(), &options)?);
    let target = choice(&options, "target", "ptx", |name| name.parse().ok())?;
    request.remarks = true;
    let ScriptOutput { text, rest } = flatten(client.call(Call::CompileForScript(source, request, target)).await)?;
    let answer = parse_json(&rest);
    set(&answer, "text", text);
    Ok(answer.into())
}

async fn run(client: Client, options: JsValue) -> Result<JsValue, String> {
    let machine = choice(&options, "on", "ir", Machine::named)?;
    let RunResult {
        buffers,
        launches,
        stats,
        findings,
        stdout,
        stderr,
        exit_status,
        events,
        lines,
        gpu_milliseconds,
        warnings,
        ..
    } = execute(&client, request(source(&options)?.into(), &options)?, machine).await?;
    let (answer, by_name) = (Object::new(), Object::new());
    for buffer in &buffers {
        let convert = |element: Element| match element {
            Element::Integer(value) if matches!(buffer.element_type, ElementType::I64 | ElementType::U64) => {
                JsValue::from(value)
            }
            Element::Integer(value) => JsValue::from(value as f64),
            Element::Float(value) if value.is_finite() => JsValue::from(value),
            Element::Float(_) => JsValue::from(element.to_string()),
        };
        set(&by_name, &buffer.name, buffer.elements().map(convert).collect::<Array>());
    }
    set(&answer, "buffers", by_name);
    set(&answer, "launches", launches);
    set(&answer, "stats", plain(&stats));
    set(&answer, "findings", plain(&findings));
    set(&answer, "stdout", stdout);
    set(&answer, "stderr", stderr);
    set(&answer, "exit_status", exit_status);
    set(&answer, "events", plain(&events));
    set(&answer, "warnings", plain(&warnings));
    set(&answer, "lines", plain(&lines));
    set(&answer, "gpu_milliseconds", plain(&gpu_milliseconds));
    Ok(answer.into())
}
