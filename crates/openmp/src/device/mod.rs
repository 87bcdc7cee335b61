//! What becomes of a target region once it is a kernel: [`OPENMP_OPT`] works on its calls to the runtime,
//! [`OPENMP_RUNTIME`] replaces those by our runtime's code, and a [`Machine`] fits that to the target.

mod barriers;
mod calls;
mod copies;
mod edit;
mod kernel;
mod link;
mod machine;
mod optimize;
mod switches;

pub use barriers::OPENMP_BARRIERS;
pub use link::OPENMP_RUNTIME;
pub use machine::Machine;
pub use optimize::OPENMP_OPT;
pub use switches::SWITCHES;
