//! The simulator: one core of launches, memory and scheduling, and an engine for each language that it runs.
//!
//! An engine reads its input once into a [`Kernel`], which starts [`Warp`]s. The core runs blocks one after another,
//! and a block's warps in turns. Runs are deterministic, and stop at their first [`Finding`].

pub mod amdgcn;
mod engine;
mod finding;
pub mod ir;
mod launch;
mod memory;
pub mod ptx;
mod schedule;

pub use engine::{Context, Kernel, Parameter, Pause, Place, Warp, lanes};
pub use finding::{Finding, FindingKind};
pub use launch::{Argument, Launch, Limits, Outcome, Shape};
pub use memory::{Fault, Memory, Segment, Space};
pub use schedule::run;
