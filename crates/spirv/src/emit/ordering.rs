//! Fences. An atomic operation that orders other accesses is a relaxed one with a fence on either side.

use super::Emitter;
use super::writer::Kind;
use rspirv::dr::{self, Operand};
use rspirv::spirv::{self, MemorySemantics, Op as Opcode};
use warpglass_gpu::Scope;
use warpglass_ir::*;

/// Whether an instruction orders the accesses before it, and those after it.
pub(super) fn fenced_sides(module: &Module, data: &InstData) -> [bool; 2] {
    let (access, failure) = match (data.op, data.op.memory_access()) {
        (Op::CmpXchg { access, failure, .. }, _) => (access, Some(failure)),
        (Op::Fence(access), _) | (_, Some((_, access))) => (access, None),
        _ => return [false; 2],
    };
    // Clang spells CUDA's `atomicCAS`, which orders nothing, this way.
    let is_cuda_exchange =
        failure == Some(Ordering::SeqCst) && access.scope.is_none() && module.triple().starts_with("nvptx");
    let is_alone = access.scope.is_some_and(|name| module.symbols[name].starts_with("singlethread"));
    let orderings = [access.ordering, failure].map(|it| it.filter(|_| !is_cuda_exchange && !is_alone));
    [Ordering::releases, Ordering::acquires].map(|orders| orderings.into_iter().flatten().any(orders))
}

impl Emitter<'_> {
    /// Vulkan has no scope beyond the device, and no order beyond acquire and release.
    pub(super) fn fence(&mut self, data: &InstData, access: Access) {
        self.out.not_for_webgpu.get_or_insert_with(|| {
            let (what, help) = match data.op {
                Op::Fence(_) => {
                    ("a fence without a barrier", "WebGPU orders accesses only at a barrier, within a block")
                }
                _ => ("an atomic operation that orders other accesses", "WebGPU's atomics are all `monotonic`"),
            };
            Diagnostic::unsupported(data.span, format!("on WebGPU, {what}")).with_help(help)
        });
        let is_local = Scope::of(self.module, access) == Scope::Block;
        let scope = if is_local { spirv::Scope::Workgroup } else { spirv::Scope::Device };
        let semantics =
            MemorySemantics::ACQUIRE_RELEASE | MemorySemantics::WORKGROUP_MEMORY | MemorySemantics::UNIFORM_MEMORY;
        let [scope, semantics] = [scope as u32, semantics.bits()].map(|bits| self.out.constant(Kind::Unsigned, bits));
        let operands = vec![Operand::IdScope(scope), Operand::IdMemorySemantics(semantics)];
        self.out.push(dr::Instruction::new(Opcode::MemoryBarrier, None, None, operands));
    }
}
