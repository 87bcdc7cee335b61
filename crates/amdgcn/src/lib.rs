//! The AMDGCN back end, for gfx90a (wave64) and gfx1100 (wave32).
//!
//! ```text
//! legal IR ─ prepare ─ structurise ─ select ─▶ machine IR ─ exec masks ─ allocate ─ frame ─ waits ─ hazards ─ print
//! ```

mod abi;
mod allocate;
mod arch;
mod dead_code;
mod division;
mod exec_masks;
mod finish;
mod forward;
mod frame;
mod hazards;
mod isa;
mod lowering;
mod machine;
mod mir;
mod native;
mod pack;
mod prepare;
mod print;
mod resources;
mod select;
mod tidy;
mod waits;

pub use arch::Arch;
pub use lowering::lowering;
pub use machine::{Machine, STAGES, Stage};
pub use prepare::CODEGEN_PREPARE;
pub use resources::Resources;

use machine::Function;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub arch: Arch,
    /// A cap on each thread's vector registers.
    pub max_registers: Option<u32>,
    /// Whether to fill in [`Resources::pressure`].
    pub measures_pressure: bool,
}
