//! Which field of a launch is at fault, for a form to point at.

use super::Launch;
use crate::pipeline::Pipeline;
use crate::{Diagnostic, Request};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldProblem {
    /// A position in `args`.
    pub argument: Option<usize>,
    /// Empty if the argument or the launch is wrong as a whole.
    pub key: String,
    pub message: String,
}

/// `part` is a slice of `text`.
fn holds(text: &str, part: &RawValue, offset: usize) -> bool {
    let start = part.get().as_ptr() as usize - text.as_ptr() as usize;
    (start..=start + part.get().len()).contains(&offset)
}

fn field_at<'a>(text: &str, object: &'a str, offset: usize) -> Option<(String, &'a RawValue)> {
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(object).ok()?;
    fields.into_iter().find(|field| holds(text, field.1, offset))
}

fn in_text(text: &str, error: &Diagnostic) -> FieldProblem {
    let offset = error.location.bytes_in(text).start;
    let in_argument = |list: &RawValue| {
        let all: Vec<&RawValue> = serde_json::from_str(list.get()).ok()?;
        let position = all.iter().position(|part| holds(text, part, offset))?;
        Some((Some(position), field_at(text, all[position].get(), offset).map(|field| field.0).unwrap_or_default()))
    };
    let (argument, key) = match field_at(text, text, offset) {
        Some((key, list)) if key == "args" => in_argument(list).unwrap_or_default(),
        field => (None, field.map(|field| field.0).unwrap_or_default()),
    };
    FieldProblem { argument, key, message: error.message.clone() }
}

/// The first thing that is wrong with the request's launch. `pipeline` has its source, unless that is assembly.
pub(crate) fn problem(request: &Request, pipeline: Option<&Pipeline<'_>>) -> Option<FieldProblem> {
    let (text, launch) = match Launch::of(request) {
        Err(failure) => return Some(in_text(request.launch.as_deref()?, failure.diagnostics.first()?)),
        Ok(launch) => request.launch.as_deref().zip(launch)?,
    };
    let module = &pipeline?.module;
    let error = match launch.function {
        Some(_) => launch.host_function(module).err()?,
        None => launch.check_against(module, pipeline?.kernel(Some(&launch)).ok()?).err()?,
    };
    let bodies = module.definitions().into_iter().filter_map(|id| module[id].body());
    let parameter = bodies.filter_map(|body| body.params.iter().position(|param| param.span == error.span)).next();
    let Some(parameter) = parameter else {
        let key = if error.message.contains("blocks") { "block" } else { "" }.to_owned();
        return Some(FieldProblem { argument: None, key, message: error.message });
    };
    // An array stands for several parameters.
    let file: serde_json::Value = serde_json::from_str(text).ok()?;
    let named = file["args"].as_array()?.iter().position(|it| it["name"] == launch.arguments[parameter].contents.name);
    Some(FieldProblem { argument: named.or(Some(parameter)), key: "type".to_owned(), message: error.message })
}
