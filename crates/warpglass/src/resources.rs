//! What a compiled kernel takes of the machine.

use crate::report::Locator;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Only AMDGCN has these, since the other targets' registers are allocated by a driver.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Resources {
    pub kernel: String,
    pub scalar_registers: u32,
    pub vector_registers: u32,
    /// For each block, without dynamic shared memory.
    pub lds_bytes: u32,
    /// For each thread, without the stack that recursion needs.
    pub scratch_bytes: u32,
    pub scalar_spills: u32,
    pub vector_spills: u32,
    /// How many waves a SIMD holds, in blocks of the largest size that the kernel allows; and how many it could.
    pub waves: u32,
    pub most_waves: u32,
    /// What keeps out more: `vector registers`, `scalar registers` or `LDS`.
    pub limited_by: Option<String>,
    /// All of the above in a sentence.
    pub summary: String,
    /// In order of line. Empty unless the request asks for origins or remarks.
    pub pressure: Vec<Pressure>,
}

/// The most registers that are live, before spilling, at an instruction from this line of the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pressure {
    pub line: u32,
    pub scalar: u32,
    pub vector: u32,
}

impl Resources {
    pub(crate) fn new(kernel: &str, used: &warpglass_amdgcn::Resources, locator: &Locator<'_>) -> Resources {
        let mut lines = BTreeMap::new();
        for (line, [scalar, vector]) in used.pressure.iter().map(|&(span, live)| (locator.line(span), live)) {
            let peak = lines.entry(line).or_insert(Pressure { line, scalar, vector });
            (peak.scalar, peak.vector) = (peak.scalar.max(scalar), peak.vector.max(vector));
        }
        Resources {
            kernel: kernel.to_owned(),
            scalar_registers: used.scalar_registers,
            vector_registers: used.vector_registers,
            lds_bytes: used.lds_bytes,
            scratch_bytes: used.scratch_bytes,
            scalar_spills: used.scalar_spills,
            vector_spills: used.vector_spills,
            waves: used.waves,
            most_waves: used.most_waves,
            limited_by: used.limited_by.map(str::to_owned),
            summary: used.to_string(),
            pressure: lines.into_values().filter(|pressure| pressure.line > 0).collect(),
        }
    }
}
