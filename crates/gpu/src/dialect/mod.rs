//! From NVVM, AMDGPU and SPIR flavoured IR to the neutral form. What has no neutral form is left for others to refuse.

mod amdgpu;
mod call;
mod error_functions;
mod floats;
mod hidden_arguments;
mod integers;
mod llvm;
mod nvvm;
mod opencl;
mod ptx;
mod rounding;
mod terms;
mod warps;

pub use hidden_arguments::has_old_code_object;

use crate::formula::{Term, write};
use crate::widened_loads::{are_any_widened, narrow_again};
use crate::{Scope, rewrite_each};
use call::{Call, Place};
use warpglass_analysis::{has_type, set_aside};
use warpglass_ir::*;
use warpglass_opt::{Pass, Remarks, Run, remove_dead_code_except, remove_unreachable_blocks};

pub static GPU_DIALECT: Pass = Pass {
    name: "gpu-dialect",
    summary: "Replaces the vendors' intrinsics and inline PTX by target-neutral operations",
    run: Run::Module(run),
};

fn run(module: &mut Module, remarks: &mut Remarks) -> Result<bool> {
    let mut changed = widen_constant_pointers(module);
    require_known_flavour(module)?;
    let kernels = crate::kernels(module)?;
    let warp_width = crate::warp_width(module, kernels[0]);
    for id in module.definitions() {
        let returns_nothing = module.types.signature(module[id].value_type).is_some_and(|it| it.result == Type::VOID);
        let place = Place { warp_width, is_kernel: module.is_kernel(id) && returns_nothing };
        changed |= module.edit_body(id, |module, body| lower_body(module, body, place, remarks))?;
        module[id].body().into_iter().for_each(|body| set_aside(module, body));
    }
    Ok(crate::keep_only(module, &kernels) | changed)
}

/// For host code: replaces calls to the maths library, and LLVM's rarer intrinsics, by the operations of the neutral form.
pub fn lower_library_calls(module: &mut Module, function: GlobalId) -> Result<()> {
    require_known_flavour(module)?;
    module.edit_body(function, |module, body| {
        remove_unreachable_blocks(module, body);
        rewrite_each(
            module,
            body,
            |_, _, data| matches!(data.op, Op::Call(_)),
            |builder, inst, data| {
                let name = vendor_name(builder.module, data);
                let result =
                    name.and_then(|name| lower_call(builder, &name, data, Place { warp_width: 32, is_kernel: false }));
                if result.is_some() && data.ty == Type::VOID {
                    builder.body.remove(inst);
                }
                Ok(result.filter(|_| data.ty != Type::VOID))
            },
        )
        .map(drop)
    })
}

/// Triton's layout has short pointers to constant memory, which its kernels do not use.
fn widen_constant_pointers(module: &mut Module) -> bool {
    let is_short = module.types.data_layout().pointer_bits(AddressSpace::CONSTANT) < 64;
    let Some(layout) =
        module.data_layout.filter(|_| is_short && module.types.forget_pointer_layout(AddressSpace::CONSTANT))
    else {
        return false;
    };
    let layout =
        module.symbols[layout].split('-').filter(|part| !part.starts_with("p4:")).collect::<Vec<_>>().join("-");
    module.data_layout = Some(module.symbols.intern(&layout));
    true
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

fn lower_body(module: &mut Module, body: &mut Body, place: Place, remarks: &mut Remarks) -> Result<bool> {
    let mut changed = remove_unreachable_blocks(module, body);
    let has_assembly = ptx::has_assembly(module, body);
    changed |= has_assembly && ptx::read_assembly(module, body, place, remarks)?;
    // Assembly that is left may start copies, and then the intrinsics that wait for them must not be dropped.
    let keeps_copies = has_assembly && ptx::has_assembly(module, body);
    let has_rare_accesses = hidden_arguments::are_read(module, body)
        || are_any_widened(module)
        || has_type(module, body, |ty| opencl::is_event(module, ty));
    let wanted = |_: &Module, _: &Body, data: &InstData| match data.op {
        Op::Load(_) | Op::Store(_) => has_rare_accesses,
        op => matches!(op, Op::Call(_) | Op::AtomicRmw(..) | Op::Debug { .. } | Op::Alloca { .. }),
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
            Op::Load(_) if opencl::is_event(builder.module, data.ty) => Some(builder.module.poison(data.ty)),
            Op::Store(_) if opencl::is_event(builder.module, builder.type_of(data.operands[0])) => {
                builder.body.remove(inst);
                None
            }
            Op::Load(_) => hidden_arguments::lower_load(builder, data).or_else(|| narrow_again(builder, data)),
            _ => {
                let name = vendor_name(builder.module, data);
                let name = name.filter(|name| !(keeps_copies && name.starts_with("llvm.nvvm.cp.async")));
                name.and_then(|name| lower_call(builder, &name, data, place)).filter(|_| {
                    (data.ty == Type::VOID).then(|| builder.body.remove(inst));
                    data.ty != Type::VOID
                })
            }
        })
    })?;
    remove_unreachable_blocks(module, body);
    amdgpu::remove_unused_resources(module, body);
    let fences: Vec<_> = body.unordered().filter(|it| matches!(it.1.op, Op::Fence(_))).map(|it| it.0).collect();
    for fence in fences {
        if is_implied_by_barrier(module, body, fence) {
            body.remove(fence);
        }
    }
    // The simulator runs this form, and should find a stray load or a division by zero even if nothing uses it.
    let may_fault = |op: Op| matches!(op, Op::Load(_)) || matches!(op, Op::Binary(op) if op.is_int_division());
    Ok(remove_dead_code_except(module, body, may_fault) | changed)
}

/// The callee's name, if it is only declared and is not neutral already.
fn vendor_name(module: &Module, data: &InstData) -> Option<String> {
    let id = module.callee(data)?;
    let function = module[id].function().filter(|function| function.body.is_none() && function.intrinsic.is_none());
    function.and(module.types.signature(module[id].value_type)).map(|_| module.name(id).to_owned())
}

fn lower_call(builder: &mut Builder<'_>, name: &str, data: &InstData, place: Place) -> Option<Value> {
    let arguments = builder.module.arguments(data).to_vec();
    write(builder, |code| {
        let arguments = arguments.into_iter().map(|argument| code.term(argument)).collect();
        let call = Call { code, arguments, ty: data.ty, place, is_approximate: data.flags.contains(Flags::AFN) };
        Some(meaning(name, &call).filter(|result| call.ty == Type::VOID || result.ty() == call.ty)?.value)
    })
}

fn meaning<'a>(name: &str, call: &Call<'a>) -> Option<Term<'a>> {
    let prefixes = ["llvm.nvvm.", "__nv_", "llvm.amdgcn.", "__ockl_", "__ocml_", "llvm.", "_Z", "__to_"];
    match prefixes.into_iter().find_map(|prefix| Some((prefix, name.strip_prefix(prefix)?))) {
        Some(("llvm.nvvm.", rest)) => nvvm::intrinsic(rest, call),
        Some(("__nv_", rest)) => nvvm::library(rest, call),
        Some(("llvm.amdgcn.", rest)) => amdgpu::intrinsic(rest, call),
        Some(("__ockl_", rest)) => amdgpu::kernel_library(rest, call),
        Some(("__ocml_", rest)) => amdgpu::maths_library(rest, call),
        Some(("llvm.", rest)) => llvm::intrinsic(rest, call),
        Some(("_Z", rest)) => opencl::built_in(rest, call),
        Some((_, rest)) => opencl::to_space(rest, call),
        None if name == "__nvvm_reflect" => nvvm::reflect(call),
        None if matches!(name, "abs" | "labs" | "llabs") => integers::library("abs", true, call),
        None => floats::c_library(name, call).or_else(|| floats::c_library(name.strip_suffix('f')?, call)),
    }
}

/// HIP's `__syncthreads()` is a barrier between two fences, and ours includes them.
fn is_implied_by_barrier(module: &Module, body: &Body, inst: Inst) -> bool {
    let Op::Fence(access) = body[inst].op else { return false };
    let mut neighbours = [body.previous_inst(inst), body.next_inst(inst)].into_iter().flatten();
    Scope::of(module, access) == Scope::Block
        && neighbours.any(|it| module.intrinsic(&body[it]) == Some(Intrinsic::Barrier))
}
