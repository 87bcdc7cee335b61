//! OpenMP, on the runtime interface that clang uses.

pub mod builder;
pub mod device;
