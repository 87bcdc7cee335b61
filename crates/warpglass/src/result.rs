//! What a run gives.

use crate::{Element, ElementType};
use serde::{Deserialize, Serialize, Serializer};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Buffer {
    pub name: String,
    pub element_type: ElementType,
    /// Little-endian.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl Buffer {
    pub fn elements(&self) -> impl ExactSizeIterator<Item = Element> + '_ {
        self.bytes.chunks_exact(self.element_type.size()).map(|bytes| self.element_type.decode(bytes))
    }

    #[doc(hidden)]
    pub fn element(&self, index: usize) -> Element {
        self.element_type.decode(&self.bytes[index * self.element_type.size()..][..self.element_type.size()])
    }
}

/// A fault of the program that was run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// Such as `out-of-bounds` or `step-limit`.
    pub kind: String,
    pub line: u32,
    /// About the first occurrence.
    pub message: String,
    /// The line of a race's earlier access, of the load of an undefined value, or of another barrier.
    pub other_line: Option<u32>,
    /// How often it happened.
    pub count: u64,
}

/// Something that host code did with the device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// `launch` or `copy`.
    pub kind: String,
    pub line: u32,
    pub message: String,
}

macro_rules! with_counts {
    ($($(#[$doc:meta])* pub struct $name:ident { $($own:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub struct $name {
            $($own)*
            /// Issued, once for each warp or wave.
            pub instructions: u64,
            /// Summed over those instructions.
            pub active_lanes: u64,
            pub divergent_branches: u64,
            /// The 32-byte sectors of global memory that accesses touched, and what their bytes would take if they lay
            /// together.
            pub sectors_touched: u64,
            pub sectors_needed: u64,
            /// The extra passes that accesses to shared memory took.
            pub bank_conflicts: u64,
            /// Arrivals of a warp at a barrier.
            pub barriers: u64,
        }

        impl $name {
            pub(crate) fn add(&mut self, counts: warpglass_sim::Counts) {
                self.instructions += counts.instructions;
                self.active_lanes += counts.active_lanes;
                self.divergent_branches += counts.divergent_branches;
                self.sectors_touched += counts.sectors_touched;
                self.sectors_needed += counts.sectors_needed;
                self.bank_conflicts += counts.bank_conflicts;
                self.barriers += counts.barriers;
            }
        }
    )*};
}

with_counts! {
    /// Counts, not times. WebGPU tells only the threads, and gives 0 for the rest.
    pub struct Stats { pub threads: u64, }

    /// The counts of one line of the source. Line 0 has what came from no line.
    pub struct LineStats { pub line: u32, }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunResult {
    /// Every buffer argument that is no alias, in order.
    pub buffers: Vec<Buffer>,
    pub launches: u32,
    pub stats: Stats,
    /// For each line that was run, in order.
    pub lines: Vec<LineStats>,
    pub findings: Vec<Finding>,
    pub stdout: String,
    /// These three come from host code, and are in the JSON unless they are empty or 0.
    pub stderr: String,
    pub exit_status: i32,
    /// The first thousand.
    pub events: Vec<Event>,
    /// How long the kernel took on WebGPU, where the device can tell. It is not part of the JSON.
    pub gpu_milliseconds: Option<f64>,
    /// About the source. They are not part of the JSON.
    pub warnings: Vec<crate::Diagnostic>,
}

impl RunResult {
    /// The result format of `warpglass run --json`.
    pub fn to_json(&self) -> String {
        struct Elements<'a>(&'a Buffer);

        impl Serialize for Elements<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.elements())
            }
        }

        fn by_name<S: Serializer>(buffers: &[Buffer], serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_map(buffers.iter().map(|buffer| (&buffer.name, Elements(buffer))))
        }

        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(serialize_with = "by_name")]
            buffers: &'a [Buffer],
            launches: u32,
            stats: Stats,
            findings: &'a [Finding],
            stdout: &'a str,
            #[serde(skip_serializing_if = "str::is_empty")]
            stderr: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            exit_status: Option<i32>,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            events: &'a [Event],
            lines: &'a [LineStats],
        }

        let &RunResult {
            ref buffers,
            launches,
            stats,
            ref findings,
            ref stdout,
            ref stderr,
            ref events,
            ref lines,
            ..
        } = self;
        let exit_status = Some(self.exit_status).filter(|&status| status != 0);
        serde_json::to_string(&Json { buffers, launches, stats, findings, stdout, stderr, exit_status, events, lines })
            .unwrap_or_default()
    }
}
