//! Writes a plan out as IR: kernels, and the host code that checks, copies and launches.

mod buffers;
mod check;
mod code;
mod cooperation;
mod host;
mod kernel;
mod runtime;
mod statement;

pub use host::{Emitted, emit};
pub use runtime::name_clash;
