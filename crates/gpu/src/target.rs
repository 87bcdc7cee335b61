//! What a back end does by itself, and the passes that make up for the rest.

use crate::*;
use warpglass_ir::*;
use warpglass_opt::{INFER_ADDRESS_SPACES, LOWER_SWITCH, Pass, Run, SROA};

#[derive(Clone, Copy)]
pub struct Abilities {
    /// For messages.
    pub name: &'static str,
    /// `fadd`, `fsub`, `fmul`, `fneg` and `fcmp` on `half`, and conversions to and from `float`.
    pub half: bool,
    /// All that `float` has, and conversions to and from it.
    pub double: bool,
    /// Whether `fma` is fused, and division and square roots are correctly rounded.
    pub exact_floats: bool,
    /// Intrinsics beyond those that all targets have, by the type of their first argument and their flags.
    pub has_instruction: fn(Intrinsic, Type, Flags) -> bool,
    /// All targets can load, store and compare-and-exchange a word. With this, 64 bits too.
    pub wide_atomics: bool,
    pub has_atomic: fn(RmwOp, Type, AddressSpace) -> bool,
    /// The modules whose warp operations are left to the back end, by their width.
    pub warp_widths: &'static [u32],
    /// `gpu.barrier.any` and `gpu.barrier.count`.
    pub block_votes: bool,
    pub named_barriers: bool,
    /// Whether the back end runs [`uniform_barriers`] on every kernel.
    pub predicates_barriers: bool,
    /// Whether recursive and `noinline` functions stay functions.
    pub calls: bool,
    /// Whether `noinline` functions that only compute stay, as do those of software arithmetic. They take and give `i1`,
    /// `i32`, `float` and structs of those.
    pub routines: bool,
    /// Inline PTX, and the functions that CUDA's driver links in.
    pub cuda: bool,
    /// `gpu.print.buffer`.
    pub print_buffer: bool,
}

impl Abilities {
    pub const NONE: Abilities = Abilities {
        name: "",
        half: false,
        double: false,
        exact_floats: false,
        has_instruction: |_, _, _| false,
        wide_atomics: false,
        has_atomic: |_, _, _| false,
        warp_widths: &[],
        block_votes: false,
        named_barriers: false,
        predicates_barriers: false,
        calls: false,
        routines: false,
        cuda: false,
        print_buffer: false,
    };

    pub(crate) fn keeps(&self, module: &Module, body: &Body, intrinsic: Intrinsic, call: &InstData) -> bool {
        let ty = module.arguments(call).first().map_or(Type::VOID, |&first| module.type_of(body, first));
        (self.has_instruction)(intrinsic, ty, call.flags)
    }

    pub(crate) fn runs_warps_of(&self, module: &Module) -> bool {
        self.warp_widths.contains(&module_warp_width(module))
    }
}

pub trait Target {
    const ABILITIES: Abilities;

    /// From any vendor's IR to the legal form.
    const LOWERING: &[&Pass] = &[
        &kernels::GPU_KERNELS,
        &indirect_calls::INDIRECT_CALLS,
        &Pass {
            name: "gpu-inline",
            summary: "Inlines calls into the kernels",
            run: Run::Module(|module, remarks| functions::inline(module, remarks, &Self::ABILITIES)),
        },
        &SROA,
        &GPU_DIALECT,
        &spir::SPIR_SPACES,
        &local_parameters::LOCAL_PARAMETERS,
        &Pass {
            name: "gpu-runtime",
            summary: "Lowers printf and failed assertions",
            run: Run::Function(|module, _, body, remarks| runtime::lower(module, body, remarks, &Self::ABILITIES)),
        },
        &Pass {
            name: "gpu-check",
            summary: "Refuses what the target cannot do",
            run: Run::Function(|module, id, body, _| {
                support::check(module, id, body, &Self::ABILITIES).map(|()| false)
            }),
        },
        &Pass {
            name: "lower-parameters",
            summary: "Passes structs, arrays and vectors through memory",
            run: Run::Module(|module, _| parameters::lower(module, &Self::ABILITIES)),
        },
        &scalarize::SCALARIZER,
        &expand_memory::EXPAND_MEMORY,
        // Copies of whole structs and arrays are now plain loads and stores.
        &SROA,
        &INFER_ADDRESS_SPACES,
        &Pass {
            name: "atomic-expand",
            summary: "Builds the atomic operations that the target lacks from those that it has",
            run: Run::Function(|module, _, body, remarks| atomics::lower(module, body, remarks, &Self::ABILITIES)),
        },
        &Pass {
            name: "expand-maths",
            summary: "Writes out the maths functions",
            run: Run::Function(|module, _, body, _| maths::expand_maths(module, body, &Self::ABILITIES)),
        },
        &Pass {
            name: "expand-intrinsics",
            summary: "Expands the intrinsics that the target has no instruction for",
            run: Run::Function(|module, _, body, remarks| {
                expand_intrinsics::expand(module, body, remarks, &Self::ABILITIES)
            }),
        },
        &Pass {
            name: "soft-float",
            summary: "Computes with other types what the target cannot in half, bfloat or double",
            run: Run::Module(|module, remarks| soft::lower(module, remarks, &Self::ABILITIES)),
        },
        &long_integers::SPLIT_I128,
        &LOWER_SWITCH,
        &Pass {
            name: "emulate-warps",
            summary: "Takes the warp operations and votes that the target lacks through shared memory",
            run: Run::Function(|module, id, body, remarks| warps::lower(module, id, body, remarks, &Self::ABILITIES)),
        },
        &LEGALIZE_INTEGERS,
    ];
}
