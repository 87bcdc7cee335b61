//! `gpu-offload`: affine loop nests in host functions become kernels, and the host code that drives them.
//!
//! | Step | In |
//! |---|---|
//! | Find regions, and describe them as statements over integer sets | `plan`, `model`, `sets` |
//! | Find what has to stay in order | `dependence`, `reduction` |
//! | Choose host loops and kernels, and places for the variables | `schedule`, `storage` |
//! | Choose tiles, shared memory and registers | `mapping` |
//! | Write the IR | `emit` |

mod cleanup;
mod dependence;
mod emit;
mod functions;
mod mapping;
mod model;
mod options;
mod picture;
mod plan;
mod reduction;
mod remarks;
mod schedule;
mod sets;
mod storage;

pub use functions::offload;
pub use options::Options;
pub use picture::{Picture, pictures};

use warpglass_opt::{Pass, Run};

pub static GPU_OFFLOAD: Pass = Pass {
    name: "gpu-offload",
    summary: "Turns affine loop nests into kernels, with the host code that launches them",
    run: Run::Module(|module, remarks| offload(module, &Options::default(), remarks)),
};
