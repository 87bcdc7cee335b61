//! The pass manager, remarks, and the passes that make sense for any IR. Each pass is a file named for it.

mod dce;
mod early_cse;
mod globaldce;
mod infer_address_spaces;
mod inline;
mod instcombine;
mod mem2reg;
mod pass;
mod remark;
mod simplifycfg;
mod sroa;

pub use dce::{DCE, remove_dead_code, remove_dead_code_except};
pub use early_cse::EARLY_CSE;
pub use globaldce::GLOBALDCE;
pub use infer_address_spaces::INFER_ADDRESS_SPACES;
pub use inline::{INLINE, inline_everything};
pub use instcombine::{INSTCOMBINE, combine};
pub use mem2reg::{MEM2REG, promote};
pub use pass::{Pass, Run};
pub use remark::{Remark, RemarkKind, Remarks};
pub use simplifycfg::{SIMPLIFYCFG, remove_unreachable_blocks};
pub use sroa::SROA;

/// The passes that a user can name.
pub const PASSES: &[&Pass] =
    &[&SROA, &MEM2REG, &INLINE, &INSTCOMBINE, &SIMPLIFYCFG, &EARLY_CSE, &INFER_ADDRESS_SPACES, &DCE, &GLOBALDCE];

/// What `-O2` runs.
pub const O2: &[&Pass] = &[
    &SROA,
    &INLINE,
    &GLOBALDCE,
    // Inlining shows what became of variables whose address was passed on.
    &SROA,
    &INSTCOMBINE,
    &SIMPLIFYCFG,
    &INFER_ADDRESS_SPACES,
    &EARLY_CSE,
    &INSTCOMBINE,
    &SIMPLIFYCFG,
    &DCE,
];
