//! The passes that bring IR to what selection takes.

use crate::division::EXPAND_DIVISION;
use crate::pack::pack;
use crate::{Arch, CODEGEN_PREPARE, select};
use warpglass_gpu::*;
use warpglass_ir::*;
use warpglass_opt::{EARLY_CSE, LATE_INSTCOMBINE, Pass, Run, STRUCTURIZE, join_accesses};

/// Memory takes any access that is aligned to a word. A flat one may turn out to be to LDS, which needs more.
static JOIN_ACCESSES: Pass = Pass {
    name: "load-store-vectorizer",
    summary: "Joins neighbouring loads and stores into vector ones",
    run: Run::Function(|module, id, body, remarks| {
        let needed = |space, bytes: u64| if space == AddressSpace::GENERIC { bytes } else { bytes.min(4) };
        Ok(join_accesses(module, id, body, remarks, needed))
    }),
};

struct Processor<const IS_RDNA: bool>;

impl<const IS_RDNA: bool> Target for Processor<IS_RDNA> {
    const ABILITIES: Abilities = Abilities {
        name: Self::ARCH.name(),
        half: true,
        double: true,
        exact_floats: true,
        has_instruction: select::has_instruction,
        wide_atomics: true,
        has_atomic: |op, ty, space| select::has_atomic(Self::ARCH, op, ty, space),
        warp_widths: if IS_RDNA { &[32] } else { &[32, 64] },
        calls: true,
        print_buffer: true,
        ..Abilities::NONE
    };
}

impl<const IS_RDNA: bool> Processor<IS_RDNA> {
    const ARCH: Arch = if IS_RDNA { Arch::Gfx1100 } else { Arch::Gfx90a };

    const PASSES: &[&Pass] = &[
        &EXPAND_WARP_LOOPS,
        &CODEGEN_PREPARE,
        &EXPAND_DIVISION,
        &EXPAND_WIDE,
        &LOWER_ADDRESSES,
        &LATE_INSTCOMBINE,
        &EARLY_CSE,
        &STRUCTURIZE,
        &FUSE,
        &JOIN_ACCESSES,
        &Pass {
            name: "slp-vectorizer",
            summary: "Pairs operations on neighbouring lanes, for the packed instructions",
            run: Run::Function(|module, _, body, remarks| Ok(pack(module, body, remarks, Self::ARCH))),
        },
    ];
}

/// What has to run before a [`Machine`](crate::Machine) takes the module.
pub fn lowering(arch: Arch) -> Vec<&'static Pass> {
    match arch {
        Arch::Gfx90a => [Processor::<false>::LOWERING, Processor::<false>::PASSES].concat(),
        Arch::Gfx1100 => [Processor::<true>::LOWERING, Processor::<true>::PASSES].concat(),
    }
}
