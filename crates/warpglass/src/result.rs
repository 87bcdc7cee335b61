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
}

/// A fault of the program that was run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// Such as `out-of-bounds` or `step-limit`.
    pub kind: String,
    pub line: u32,
    pub message: String,
}

/// Counts, not times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// Issued, once for each warp or wave. WebGPU does not tell, and gives 0.
    pub instructions: u64,
    pub threads: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunResult {
    /// Every buffer argument, in order.
    pub buffers: Vec<Buffer>,
    pub launches: u32,
    pub stats: Stats,
    pub findings: Vec<Finding>,
    pub stdout: String,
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
        }

        let &RunResult { ref buffers, launches, stats, ref findings, ref stdout, .. } = self;
        serde_json::to_string(&Json { buffers, launches, stats, findings, stdout }).unwrap_or_default()
    }
}
