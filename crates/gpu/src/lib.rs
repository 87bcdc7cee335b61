//! What the GPU targets share: the way from any vendor's IR to one small, neutral form.
//!
//! After a [`Target`]'s lowering a module holds kernels, variables, declarations, and the functions that its
//! [`Abilities`] let it keep. In them:
//!
//! - Values are `i1`, `i32`, `i64`, `float` or pointers, and `half` and `double` if the target has those. `i8` and `i16`
//!   remain only next to memory, parameters and `bitcast`s of `half`, with a `zext` or `trunc` between them and all
//!   else. `cmpxchg` keeps its pair, of which only the first is used.
//! - A kernel's parameter is a number, a buffer, or `ptr addrspace(4) byref`, which is only offset and loaded from. One of
//!   a float type that the target lacks has a `bitcast` as its only user.
//! - Accesses are naturally aligned.
//! - Terminators are `br`, `ret` and `unreachable`.
//! - Calls are to `gpu.*`, to `llvm.trap`, to the intrinsics that `expand-intrinsics` leaves, and to kept functions.
//! - Constants are numbers, null, undefined, or the address of a variable.
//!
//! The other passes here are steps that only some targets need.

mod addresses;
mod atomics;
mod control;
mod dialect;
mod division;
mod expand_intrinsics;
mod expand_memory;
mod formula;
mod functions;
mod fuse;
mod indirect_calls;
mod kernels;
mod legalize_integers;
mod local_parameters;
mod long_integers;
mod mangling;
mod maths;
mod names;
mod parameters;
mod print_buffer;
mod rewrite;
mod runtime;
mod scalarize;
mod scope;
mod soft;
mod spir;
mod support;
mod target;
mod uniform_barriers;
mod variables;
mod warp_loops;
mod warps;
mod wide;
mod widened_loads;

pub use addresses::{LOWER_ADDRESSES, is_narrow, split_offset};
pub use atomics::expand_atomics;
pub use control::branch_around;
pub use dialect::{GPU_DIALECT, has_old_code_object, lower_library_calls};
pub use fuse::FUSE;
pub use indirect_calls::INDIRECT_CALLS;
pub use kernels::{BlockBounds, block_bounds, is_spir, keep_only, kernels, module_warp_width, warp_width};
pub use legalize_integers::LEGALIZE_INTEGERS;
pub use local_parameters::size_local_parameter;
pub use long_integers::wide_bits;
pub use mangling::source_name;
pub use names::AssemblyNames;
use rewrite::rewrite_calls;
pub use rewrite::rewrite_each;
pub use runtime::is_cuda_service;
pub use scope::Scope;
pub use target::{Abilities, Target};
pub use uniform_barriers::{Pointers, uniform_barriers};
pub use variables::{Frame, RESIDENT, is_dynamic_shared, variable_align, variables_of};
pub use warp_loops::EXPAND_WARP_LOOPS;
pub use wide::{EXPAND_WIDE, halves, join_halves, mul_high_by_halves};
pub use widened_loads::mark_widened;

use warpglass_opt::{Pass, SROA};

/// Leaves each kernel as one function in the neutral form.
pub const TO_NEUTRAL: &[&Pass] =
    &[&kernels::GPU_KERNELS, &indirect_calls::INDIRECT_CALLS, &kernels::GPU_INLINE, &SROA, &GPU_DIALECT];
