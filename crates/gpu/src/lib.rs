//! What the GPU targets share: the way from any vendor's IR to one small, neutral form.
//!
//! After [`LEGALIZE`] a module holds only kernels, variables and declarations, and in a kernel:
//!
//! - Values are `i1`, `i32`, `i64`, `float` or pointers. `i8` and `i16` remain only next to memory and parameters,
//!   with a `zext` or `trunc` between them and all else. `cmpxchg` keeps its pair, of which only the first is used.
//! - Accesses are naturally aligned, and atomic ones are 32 bits wide.
//! - Terminators are `br`, `ret` and `unreachable`.
//! - Calls are to `gpu.*`, to `llvm.trap`, and to the 32-bit intrinsics that `expand-intrinsics` leaves.
//! - Constants are numbers, null, undefined, or the address of a variable.
//!
//! After [`to_neutral_with_functions`] there may also be functions that only compute, and calls to them.
//!
//! The other passes here are steps that only some targets need.

mod addresses;
mod atomics;
mod control;
mod dialect;
mod division;
mod expand_intrinsics;
mod expand_memory;
mod functions;
mod fuse;
mod indirect_calls;
mod kernels;
mod legalize_integers;
mod local_parameters;
mod mangling;
mod names;
mod rewrite;
mod scalarize;
mod scope;
mod spir;
mod support;
mod variables;
mod wide;

pub use addresses::{LOWER_ADDRESSES, is_narrow, split_offset};
pub use atomics::expand_atomics;
pub use control::branch_around;
pub use dialect::{GPU_DIALECT, has_old_code_object};
pub use division::EXPAND_DIVISION;
pub use functions::to_neutral_with_functions;
pub use fuse::FUSE;
pub use kernels::{BlockBounds, GPU_KERNELS, block_bounds, is_spir, keep_only, kernels, warp_width};
pub use legalize_integers::LEGALIZE_INTEGERS;
pub use local_parameters::size_local_parameter;
pub use mangling::source_name;
pub use names::AssemblyNames;
pub use rewrite::rewrite_each;
pub use scope::Scope;
pub use variables::{Frame, is_dynamic_shared, variable_align, variables_of};
pub use wide::{EXPAND_WIDE, halves, join_halves, mul_high_by_halves};

use warpglass_opt::{INFER_ADDRESS_SPACES, LOWER_SWITCH, Pass, SROA};

/// Leaves each kernel as one function in the neutral form.
pub const TO_NEUTRAL: &[&Pass] =
    &[&GPU_KERNELS, &indirect_calls::INDIRECT_CALLS, &kernels::GPU_INLINE, &SROA, &GPU_DIALECT];

/// What every back end runs after [`TO_NEUTRAL`].
pub const LEGALIZE: &[&Pass] = &[
    &spir::SPIR_SPACES,
    &local_parameters::LOCAL_PARAMETERS,
    &support::GPU_CHECK,
    &scalarize::SCALARIZER,
    &expand_memory::EXPAND_MEMORY,
    &expand_intrinsics::EXPAND_INTRINSICS,
    // Copies of whole structs and arrays are now plain loads and stores.
    &SROA,
    &INFER_ADDRESS_SPACES,
    &LOWER_SWITCH,
    &LEGALIZE_INTEGERS,
];
