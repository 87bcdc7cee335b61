//! OpenMP, on the runtime interface that clang uses.

pub mod device;
