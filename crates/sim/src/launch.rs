//! What goes into a run, and what comes out.

use crate::{Counts, Finding};
use warpglass_ir::Span;

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub dynamic_shared_bytes: u32,
}

impl Shape {
    pub fn threads_per_block(&self) -> u32 {
        self.block.iter().product()
    }

    pub fn blocks(&self) -> u64 {
        self.grid.iter().fold(1, |blocks: u64, &size| blocks.saturating_mul(size.into()))
    }

    pub fn threads(&self) -> u64 {
        self.blocks().saturating_mul(self.threads_per_block().into())
    }

    pub fn thread_id(&self, position: u32) -> [u32; 3] {
        coordinates(position.into(), self.block)
    }

    pub fn block_id(&self, position: u64) -> [u32; 3] {
        coordinates(position, self.grid)
    }
}

/// x counts fastest.
fn coordinates(position: u64, sizes: [u32; 3]) -> [u32; 3] {
    let [width, height, _] = sizes.map(u64::from);
    [position % width, position / width % height, position / width / height].map(|it| it as u32)
}

#[derive(Clone, Debug)]
pub enum Argument {
    /// A number or an aggregate, little-endian.
    Value(Vec<u8>),
    Buffer {
        name: String,
        element_size: u64,
        bytes: Vec<u8>,
    },
    /// A pointer so many bytes into the buffer of the earlier argument at position `of`.
    Alias {
        of: usize,
        offset: u64,
    },
}

#[derive(Clone, Debug)]
pub struct Launch {
    pub shape: Shape,
    pub arguments: Vec<Argument>,
    /// New contents for variables, by name.
    pub globals: Vec<(String, Vec<u8>)>,
}

/// How many steps a run may take. An instruction of a warp is one, or more if it takes long to check.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub per_block: u64,
    pub per_launch: u64,
}

impl Limits {
    /// A host thread's step is much less work than a warp's.
    pub(crate) fn on_host(&self) -> u64 {
        (self.per_launch / 2).saturating_mul(5)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Limits { per_block: 20_000_000, per_launch: 400_000_000 }
    }
}

#[derive(Debug, Default)]
pub struct Outcome {
    /// The buffer arguments, in order, as the run left them.
    pub buffers: Vec<Vec<u8>>,
    /// For each instruction that was issued.
    pub counts: Vec<(Span, Counts)>,
    pub findings: Vec<Finding>,
    pub stdout: String,
    /// The limits that cut a check or the output short.
    pub caveats: Vec<&'static str>,
}
