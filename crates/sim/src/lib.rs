//! The simulator: one core of launches, memory, scheduling and checks, and an engine for each language that it runs.
//!
//! An engine reads its input once into a [`Kernel`]. A [`Simulation`] runs that kernel's blocks one after another, and a
//! block's warps in turns. Warps reach memory and barriers through a context, which checks and counts as it serves them.
//! The IR and PTX engines decode to the same machine, `simt`, whose threads are independent; AMDGCN has its own.
//! [`host`] runs host code, and stops at each kernel that it launches.

pub mod amdgcn;
mod barrier;
mod context;
mod counters;
mod definedness;
mod engine;
mod finding;
mod format;
pub mod host;
mod hsa;
pub mod ir;
mod launch;
mod memory;
mod print_buffer;
pub mod ptx;
mod race;
mod simt;
mod simulation;

pub use counters::{BANK_BYTES, BANKS, Counts, SECTOR_BYTES};
pub use engine::{Kernel, Parameter, ParameterKind, Register};
pub use finding::{Finding, FindingKind};
pub use launch::{Argument, Launch, Limits, Outcome, Shape};
pub use memory::{ObjectView, Touch, Verb};
pub use simulation::{Issue, Simulation, WarpId, run};

use context::Context;
use engine::{Linked, NEVER_CALLED, Pause, Place, Site, Warp, lanes};
use memory::{Memory, Segment, Space};
