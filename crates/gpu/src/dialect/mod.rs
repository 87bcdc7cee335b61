//! From NVVM, AMDGPU and SPIR flavoured IR to the neutral form. What has no neutral form is left for others to refuse.

mod amdgpu;
mod call;
mod floats;
mod hidden_arguments;
mod integers;
mod meaning;
mod nvvm;
mod opencl;

pub use hidden_arguments::has_old_code_object;

use crate::{Scope, rewrite_each};
use call::Call;
use meaning::Meaning;
use rustc_hash::FxHashMap;
use warpglass_ir::*;
use warpglass_opt::{Pass, Run, remove_dead_code_except, remove_unreachable_blocks};

pub static GPU_DIALECT: Pass = Pass {
    name: "gpu-dialect",
    summary: "Replaces the vendors' intrinsics by target-neutral ones",
    run: Run::Module(|module, _| run(module)),
};

fn run(module: &mut Module) -> Result<bool> {
    require_known_flavour(module)?;
    let kernels = crate::kernels(module)?;
    let meanings = module.globals().iter().filter_map(|&id| Some((id, meaning::of(module, id)?))).collect();
    let (mut changed, warp_width) = (false, crate::warp_width(module, kernels[0]));
    for id in module.definitions() {
        changed |= module.edit_body(id, |module, body| lower_body(module, body, &meanings, warp_width))?;
    }
    Ok(crate::keep_only(module, &kernels) | changed)
}

fn require_known_flavour(module: &Module) -> Result<()> {
    let layout = module.types.data_layout();
    let has_usual_pointers = [0, 1, 4].iter().all(|&space| layout.pointer_bits(AddressSpace(space)) == 64)
        && [3, 5].iter().all(|&space| matches!(layout.pointer_bits(AddressSpace(space)), 32 | 64));
    if layout.big_endian || !has_usual_pointers {
        return Err(Diagnostic::unsupported(
            module.target_span,
            "a target that is not little-endian with 64-bit pointers",
        ));
    }
    Ok(())
}

fn lower_body(
    module: &mut Module,
    body: &mut Body,
    meanings: &FxHashMap<GlobalId, Meaning>,
    warp_width: u32,
) -> Result<bool> {
    let mut changed = remove_unreachable_blocks(module, body);
    let wanted = |_: &Module, _: &Body, data: &InstData| {
        matches!(data.op, Op::Call(_) | Op::Load(_) | Op::Debug { .. } | Op::Alloca { .. } | Op::AtomicRmw(..))
    };
    changed |= rewrite_each(module, body, wanted, |builder, inst, data| {
        Ok(match data.op {
            _ if data.op.is_debug() || builder.module.intrinsic(data).is_some_and(Intrinsic::is_hint) => {
                builder.body.remove(inst);
                None
            }
            Op::Alloca { .. } if data.ty == Type::PTR => {
                let ty = builder.module.types.ptr(AddressSpace::PRIVATE);
                let slot = builder.insert(InstData { ty, ..data.clone() });
                Some(builder.cast(CastOp::AddrSpaceCast, slot.into(), Type::PTR))
            }
            // Clang spells CUDA's atomics, which order nothing, `seq_cst`, and LLVM's NVPTX back end relaxes them again.
            Op::AtomicRmw(op, access)
                if access.ordering == Some(Ordering::SeqCst)
                    && access.scope.is_none()
                    && builder.module.triple().starts_with("nvptx") =>
            {
                let scope = Some(builder.module.symbols.intern("device"));
                builder.body[inst].op =
                    Op::AtomicRmw(op, Access { ordering: Some(Ordering::Monotonic), scope, ..access });
                None
            }
            Op::Load(_) => hidden_arguments::lower_load(builder, data),
            _ => builder.module.callee(data).and_then(|callee| meanings.get(&callee)).and_then(|meaning| {
                let (arguments, ty) = (builder.module.arguments(data).to_vec(), data.ty);
                let value = meaning.build(Call { builder, arguments, ty, warp_width })?;
                (ty == Type::VOID).then(|| builder.body.remove(inst));
                (ty != Type::VOID).then_some(value)
            }),
        })
    })?;
    for fence in body.snapshot(body.blocks()) {
        if is_implied_by_barrier(module, body, fence) {
            body.remove(fence);
        }
    }
    // The simulator runs this form, and should find a stray load or a division by zero even if nothing uses it.
    let may_fault = |op: Op| matches!(op, Op::Load(_)) || matches!(op, Op::Binary(op) if op.is_int_division());
    Ok(remove_dead_code_except(module, body, may_fault) | changed)
}

/// HIP's `__syncthreads()` is a barrier between two fences, and ours includes them.
fn is_implied_by_barrier(module: &Module, body: &Body, inst: Inst) -> bool {
    let Op::Fence(access) = body[inst].op else { return false };
    let mut neighbours = [body.previous_inst(inst), body.next_inst(inst)].into_iter().flatten();
    Scope::of(module, access) == Scope::Block
        && neighbours.any(|it| module.intrinsic(&body[it]) == Some(Intrinsic::Barrier))
}
