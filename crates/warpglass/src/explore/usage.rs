//! What each kernel takes of the machine, in words for each target.

use crate::pipeline::Pipeline;
use crate::{Listing, Resources, Target};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use warpglass_analysis::reached_globals;
use warpglass_gpu::{Frame, is_dynamic_shared, source_name};
use warpglass_ir::{AddressSpace, GlobalId, Module};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub kernel: String,
    /// Registers, shared memory, private memory, spills and occupancy.
    pub rows: Vec<(String, String)>,
}

fn rows(texts: [String; 5]) -> Vec<(String, String)> {
    ["Registers", "Shared memory", "Private memory", "Spills", "Occupancy"]
        .map(str::to_owned)
        .into_iter()
        .zip(texts)
        .collect()
}

fn on_amdgcn(used: &Resources) -> Usage {
    let limit = used.limited_by.as_ref().map_or(String::new(), |what| format!(", limited by {what}"));
    let texts = [
        format!("{} vector, {} scalar", used.vector_registers, used.scalar_registers),
        format!("{} bytes of LDS for each block", used.lds_bytes),
        format!("{} bytes of scratch for each thread", used.scratch_bytes),
        format!("{} vector, {} scalar", used.vector_spills, used.scalar_spills),
        format!("{} of {} waves on a SIMD{limit}", used.waves, used.most_waves),
    ];
    Usage { kernel: source_name(&used.kernel).to_owned(), rows: rows(texts) }
}

/// From declarations such as `.reg .b32 %r<7>;`, whose numbers start at 1.
fn virtual_registers(entry: &str) -> String {
    let declared = entry.lines().take_while(|&line| line != "}").filter_map(|line| {
        let (ty, rest) = line.trim_start().strip_prefix(".reg .")?.split_once(' ')?;
        Some(format!("{} {ty}", rest.split(['<', '>']).nth(1)?.parse::<u32>().ok()?.saturating_sub(1)))
    });
    format!(
        "{}, all virtual",
        Some(declared.collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty()).unwrap_or("none".to_owned())
    )
}

fn memory(module: &Module, kernel: GlobalId) -> [String; 2] {
    let shared: Vec<_> =
        reached_globals(module, [kernel]).into_iter().filter(|&id| module[id].space == AddressSpace::SHARED).collect();
    let bytes: u64 = shared.iter().map(|&id| module.types.size_of(module[id].value_type)).sum();
    let more = if shared.iter().any(|&id| is_dynamic_shared(module, id)) { ", and what the launch adds" } else { "" };
    let private = module[kernel]
        .body()
        .and_then(|body| Frame::private(module, body, u32::MAX).ok())
        .map_or(0, |frame| frame.size);
    [format!("{bytes} bytes for each block{more}"), format!("{private} bytes for each thread")]
}

/// The module has been through the target's lowering, and `text` is its output.
pub(super) fn of_kernels(pipeline: &Pipeline<'_>, target: Target, text: &str) -> Vec<Usage> {
    if target == Target::Amdgcn {
        return pipeline.resources.iter().map(on_amdgcn).collect();
    }
    let (module, mut entries) = (&pipeline.module, text.split("\n.visible .entry ").skip(1));
    let describe = |kernel: GlobalId| {
        let ([shared, private], judge) =
            (memory(module, kernel), if target == Target::Ptx { "ptxas" } else { "the driver" });
        let registers =
            entries.next().filter(|_| target == Target::Ptx).map_or("all virtual".to_owned(), virtual_registers);
        let texts = [
            format!("{registers}: {judge} allocates the real ones"),
            shared,
            private,
            format!("up to {judge}"),
            "follows from the real registers".to_owned(),
        ];
        Usage { kernel: source_name(module.name(kernel)).to_owned(), rows: rows(texts) }
    };
    module.definitions().into_iter().filter(|&id| module.is_kernel(id)).map(describe).collect()
}

/// For each instruction, the peak among those from the same line of the source.
pub(super) fn pressure(pipeline: &Pipeline<'_>, output: &Listing) -> Vec<u32> {
    let mut peaks = BTreeMap::new();
    for live in pipeline.resources.iter().flat_map(|used| &used.pressure) {
        peaks.entry(live.line).and_modify(|peak: &mut u32| *peak = live.vector.max(*peak)).or_insert(live.vector);
    }
    let is_instruction = |line: &str| line.strip_prefix('\t').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let at = |(line, origin): (&str, &u32)| peaks.get(origin).filter(|_| is_instruction(line)).copied().unwrap_or(0);
    if peaks.is_empty() { Vec::new() } else { output.text.lines().zip(&output.origins).map(at).collect() }
}
