//! Layout files, which tell a host what to bind. `docs/spirv.md` describes them.

use crate::report::Locator;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;
use warpglass_spirv::{Binding, KernelLayout};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct File<'a> {
    version: u32,
    kernels: Vec<Kernel<'a>>,
}

#[derive(Serialize)]
struct Kernel<'a> {
    entry_point: &'a str,
    workgroup_size: [u32; 3],
    workgroup_bytes: u32,
    uniform_bytes: u32,
    parameters: Vec<Entry<'a>>,
    variables: Vec<Entry<'a>>,
    trap: Option<Trap>,
}

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    #[serde(flatten)]
    place: Place,
    #[serde(flatten)]
    start: Option<Start>,
}

/// What a variable holds at first.
#[derive(Serialize)]
struct Start {
    size: usize,
    /// Without the zeros at the end.
    contents: String,
}

#[derive(Serialize)]
struct Trap {
    binding: u32,
    lines: Vec<u32>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Place {
    Unused,
    Uniform { offset: u32, size: u32 },
    Storage { binding: u32, read_only: bool },
    Pooled { binding: u32, read_only: bool, start_at: u32 },
}

fn entry<'a>(name: &'a str, binding: Binding, contents: Option<&[u8]>) -> Entry<'a> {
    let place = match binding {
        Binding::Unused => Place::Unused,
        Binding::Uniform { offset, size } => Place::Uniform { offset, size },
        Binding::Storage { binding, read_only } => Place::Storage { binding, read_only },
        Binding::Pooled { binding, read_only, start_at } => Place::Pooled { binding, read_only, start_at },
    };
    let start = |bytes: &[u8]| {
        let end = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        Start { size: bytes.len(), contents: STANDARD.encode(&bytes[..end]) }
    };
    Entry { name, place, start: contents.map(start) }
}

/// naga renames an entry point that is one of WGSL's words, or that ends in a digit.
fn entry_points(wgsl: &str) -> impl Iterator<Item = &str> {
    wgsl.split("@compute").skip(1).filter_map(|rest| Some(rest.split_once("fn ")?.1.split_once('(')?.0))
}

/// For SPIR-V, or for the WGSL that was made of it.
pub(crate) fn to_json(kernels: &[KernelLayout], wgsl: Option<&str>, locator: &Locator<'_>) -> String {
    let mut renamed = entry_points(wgsl.unwrap_or_default());
    let kernels = kernels.iter().map(|kernel| Kernel {
        entry_point: renamed.next().unwrap_or(&kernel.name),
        workgroup_size: kernel.workgroup_size,
        workgroup_bytes: kernel.workgroup_bytes,
        uniform_bytes: kernel.uniform_bytes,
        parameters: kernel.parameters.iter().map(|it| entry(&it.name, it.binding, None)).collect(),
        variables: kernel.variables.iter().map(|it| entry(&it.name, it.binding, Some(&it.contents))).collect(),
        trap: kernel.trap.as_ref().map(|trap| Trap {
            binding: trap.binding,
            lines: trap.places.iter().map(|&span| locator.line(span)).collect(),
        }),
    });
    serde_json::to_string_pretty(&File { version: VERSION, kernels: kernels.collect() }).unwrap_or_default() + "\n"
}
