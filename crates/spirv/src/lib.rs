//! The SPIR-V back end, for Vulkan 1.1, and WGSL from it for WebGPU.
//!
//! But for fences, the SPIR-V is limited to what WebGPU can take and naga translates rightly: 32-bit types, no switches, and memory
//! as arrays of words. `docs/spirv.md` gives the binding layout.

mod address;
mod barriers;
mod emit;
mod layout;
mod logical;
mod pool;
mod provenance;
mod relax;
mod reserved;
mod resources;
mod split;
mod traps;
mod wgsl;

pub use layout::{Binding, KernelLayout, ParameterLayout, TrapLayout, VariableLayout};
pub use wgsl::to_wgsl;

use resources::Resources;
use rspirv::binary::{Assemble, Disassemble};
use warpglass_gpu::{Abilities, EXPAND_WIDE, LEGALIZE_INTEGERS, Target, expand_atomics};
use warpglass_ir::*;
use warpglass_opt::{EARLY_CSE, LATE_INSTCOMBINE, Pass, Remarks, Run, STRUCTURIZE};

pub struct WebGpu;

impl Target for WebGpu {
    const ABILITIES: Abilities = Abilities {
        name: "WebGPU",
        has_instruction: |intrinsic, ty, flags| ty == Type::F32 && emit::maths_instruction(intrinsic, flags).is_some(),
        // An update of a float becomes a loop only after `relax-atomics` has seen it.
        has_atomic: |op, ty, _| {
            ty == Type::I32 && emit::atomic_opcode(op).is_some() || ty == Type::F32 && op == RmwOp::FAdd
        },
        predicates_barriers: true,
        routines: true,
        ..Abilities::NONE
    };
}

/// What runs between [`Target::LOWERING`] and [`emit`].
pub const PASSES: &[&Pass] = &[
    &EXPAND_WIDE,
    &traps::REPORT_TRAPS,
    &logical::LOGICAL_POINTERS,
    &relax::RELAX_ATOMICS,
    &pool::POOL_BUFFERS,
    &LEGALIZE_INTEGERS,
    &EXPAND_ATOMICS,
    &split::SPLIT_I64,
    &LATE_INSTCOMBINE,
    &EARLY_CSE,
    &logical::SINK_ADDRESSES,
    &STRUCTURIZE,
    &barriers::UNIFORM_BARRIERS,
];

static EXPAND_ATOMICS: Pass = Pass {
    name: "atomic-expand",
    summary: "Turns the atomic operations that WebGPU lacks into loops",
    run: Run::Function(|module, _, body, _| {
        let resources = Resources::new(module, body);
        expand_atomics(module, body, |_, body, op, pointer| match op {
            // An array's type decides whether it compares as signed, so it can serve only one kind.
            RmwOp::Min | RmwOp::Max => resources.of_pointer(body, pointer).is_some_and(|it| it.compares_unsigned),
            op => emit::atomic_opcode(op).is_none(),
        })
    }),
};

/// The parts of a launch that SPIR-V has to know in advance.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    pub block: Option<[u32; 3]>,
    pub dynamic_shared_bytes: Option<u32>,
}

/// A module with an entry point for each kernel.
pub struct Spirv {
    module: rspirv::dr::Module,
    /// The origin of each instruction in the functions, which end the module.
    origins: Vec<Span>,
    /// About the first thing that only Vulkan can take.
    not_for_webgpu: Option<Box<Diagnostic>>,
    pub kernels: Vec<KernelLayout>,
}

/// SPIR-V for a module that has been through [`PASSES`].
pub fn emit(module: &Module, shape: Shape, remarks: &mut Remarks) -> Result<Spirv> {
    remarks.begin("spirv");
    emit::module(module, shape, remarks)
}

impl Spirv {
    pub fn words(&self) -> Vec<u32> {
        self.module.assemble()
    }

    pub fn listing(&self) -> Listing {
        let text = self.module.disassemble() + "\n";
        let mut origins = vec![Span::NONE; text.lines().count().saturating_sub(self.origins.len())];
        origins.extend(&self.origins);
        Listing { text, origins }
    }
}
