//! What goes into a run, and what comes out.

use crate::Finding;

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

    pub fn threads(&self) -> u64 {
        self.grid
            .iter()
            .fold(self.threads_per_block().into(), |threads: u64, &blocks| threads.saturating_mul(blocks.into()))
    }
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
}

#[derive(Clone, Debug)]
pub struct Launch {
    pub shape: Shape,
    pub arguments: Vec<Argument>,
    /// New contents for variables, by name.
    pub globals: Vec<(String, Vec<u8>)>,
}

/// How many instructions may issue, counted once for each warp. These are what stops an endless loop.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub per_block: u64,
    pub per_launch: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { per_block: 20_000_000, per_launch: 400_000_000 }
    }
}

#[derive(Debug)]
pub struct Outcome {
    /// The buffer arguments, in order, as the run left them.
    pub buffers: Vec<Vec<u8>>,
    pub instructions: u64,
    pub findings: Vec<Finding>,
}
