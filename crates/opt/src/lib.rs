//! The pass manager, remarks, and the passes that make sense for any IR. Each pass is a file named for it.

mod accesses;
mod adce;
mod dce;
mod dse;
mod early_cse;
mod edges;
mod expression;
mod fix_irreducible;
mod fold;
mod function_attrs;
mod globaldce;
mod gvn;
mod infer_address_spaces;
mod inline;
mod instcombine;
mod load_store_vectorizer;
mod loops;
mod lower_switch;
mod mem2reg;
mod pass;
mod reassociate;
mod remark;
mod sccp;
mod schedule;
mod simplifycfg;
mod slsr;
mod sroa;
mod structurize;

pub use dce::{remove_dead_code, remove_dead_code_except};
pub use early_cse::EARLY_CSE;
pub use edges::remove_unreachable_blocks;
pub use infer_address_spaces::INFER_ADDRESS_SPACES;
pub use inline::{Kept, can_inline, inline_calls, inline_everything};
pub use instcombine::{LATE_INSTCOMBINE, combine};
pub use load_store_vectorizer::{LOAD_STORE_VECTORIZER, join_accesses};
pub use lower_switch::LOWER_SWITCH;
pub use mem2reg::promote;
pub use pass::{Pass, Run};
pub use remark::{Remark, RemarkKind, Remarks};
pub use schedule::apply_all;
pub use simplifycfg::SIMPLIFYCFG;
pub use sroa::SROA;
pub use structurize::{STRUCTURIZE, structurize};

use instcombine::INSTCOMBINE;
use loops::{INDVARS, LCSSA, LICM, LOOP_REDUCE, LOOP_ROTATE, LOOP_SIMPLIFY, LOOP_UNROLL, LOOP_UNROLL_FULL};

/// The passes that a user can name.
pub const PASSES: &[&Pass] = &[
    &SROA,
    &mem2reg::MEM2REG,
    &INSTCOMBINE,
    &SIMPLIFYCFG,
    &EARLY_CSE,
    &gvn::GVN,
    &sccp::SCCP,
    &dce::DCE,
    &adce::ADCE,
    &dse::DSE,
    &reassociate::REASSOCIATE,
    &slsr::SLSR,
    &inline::INLINE,
    &globaldce::GLOBALDCE,
    &function_attrs::FUNCTION_ATTRS,
    &LOOP_SIMPLIFY,
    &LCSSA,
    &LOOP_ROTATE,
    &LICM,
    &INDVARS,
    &LOOP_UNROLL_FULL,
    &LOOP_UNROLL,
    &LOOP_REDUCE,
    &INFER_ADDRESS_SPACES,
    &LOAD_STORE_VECTORIZER,
    &LOWER_SWITCH,
    &fix_irreducible::FIX_IRREDUCIBLE,
    &structurize::STRUCTURIZECFG,
];

/// What `-O2` runs.
pub const O2: &[&Pass] = &[
    &SROA,
    &inline::INLINE,
    &globaldce::GLOBALDCE,
    // Inlining shows what became of variables whose address was passed on.
    &SROA,
    &INSTCOMBINE,
    &SIMPLIFYCFG,
    &function_attrs::FUNCTION_ATTRS,
    &sccp::SCCP,
    &EARLY_CSE,
    &LOOP_ROTATE,
    &LICM,
    &INDVARS,
    &LOOP_UNROLL_FULL,
    // Unrolling makes the indices of private arrays constant.
    &SROA,
    &INSTCOMBINE,
    &SIMPLIFYCFG,
    &gvn::GVN,
    &dse::DSE,
    // These two need the `nsw` flags that reassociation drops.
    &slsr::SLSR,
    &LOOP_REDUCE,
    &reassociate::REASSOCIATE,
    &LICM,
    &adce::ADCE,
    &LOOP_UNROLL,
    &EARLY_CSE,
    &INSTCOMBINE,
    &SIMPLIFYCFG,
];
