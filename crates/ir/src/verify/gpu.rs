//! Warnings about what LLVM accepts, but is wrong or suspect on a GPU.

use super::require;
use crate::*;

const SCOPES: [&str; 8] = ["", "singlethread", "wavefront", "workgroup", "agent", "block", "cluster", "device"];

fn is_for_gpu(module: &Module) -> bool {
    module.triple().is_empty() || ["amdg", "nvptx"].iter().any(|front| module.triple().starts_with(front))
}

pub(super) fn check_global(module: &Module, id: GlobalId) -> Result<()> {
    let global = &module[id];
    let is_initialised =
        global.variable().and_then(|it| it.initializer).is_some_and(|it| !module.is_undefined(it.into()));
    let is_shared = global.space == AddressSpace::SHARED && is_for_gpu(module);
    require(
        !is_shared || !is_initialised,
        "shared-initializer",
        global.span,
        "shared memory starts undefined, whatever this initialiser says",
    )?;
    if let Some(signature) = module.types.signature(global.value_type).filter(|_| module.convention(id) == "ptx_kernel")
    {
        let has_sret = (0..signature.params.len()).any(|index| module.param_attribute(id, index, "sret").is_some());
        require(
            signature.result == Type::VOID && !has_sret,
            "kernel-result",
            global.span,
            "nobody receives a kernel's result",
        )?;
    }
    let is_range = |text: &str| {
        let bounds = text
            .split_once(',')
            .and_then(|(least, most)| least.trim().parse::<u32>().ok().zip(most.trim().parse().ok()));
        bounds.is_some_and(|(least, most)| 1 <= least && least <= most && most <= 1024)
    };
    let is_sound = module.string_attribute(id, "amdgpu-flat-work-group-size").is_none_or(is_range);
    require(
        is_sound,
        "work-group-size",
        global.span,
        "`\"amdgpu-flat-work-group-size\"` is a least and a most, from 1 to 1024",
    )
}

pub(super) fn check_instruction(module: &Module, body: &Body, data: &InstData) -> Result<()> {
    let check = |holds: bool, rule: &'static str, message: &str| require(holds, rule, data.span, message);
    let access =
        if let Op::Fence(access) = data.op { Some(access) } else { data.op.memory_access().map(|entry| entry.1) };
    if let Some(scope) = access.and_then(|access| access.scope).filter(|_| is_for_gpu(module)) {
        let name = module.symbols[scope].trim_end_matches("one-as").trim_end_matches('-');
        check(
            SCOPES.contains(&name),
            "unknown-scope",
            "no GPU has this `syncscope`; it is taken for the whole system",
        )?;
    }
    let space = |value: Value| module.space_of(body, value);
    match data.op {
        Op::Store(_) => check(
            space(data.operands[1]) != Some(AddressSpace::CONSTANT) || !is_for_gpu(module),
            "constant-store",
            "constant memory cannot be written",
        ),
        Op::Alloca { .. } => {
            let is_shared = module.types.address_space(data.ty) == Some(AddressSpace::SHARED) && is_for_gpu(module);
            check(
                !is_shared,
                "shared-alloca",
                "an `alloca` belongs to one thread; shared memory is a global in `addrspace(3)`",
            )
        }
        Op::Cast(CastOp::PtrToInt) => {
            let is_opaque =
                space(data.operands[0]).is_some_and(|space| module.types.data_layout().non_integral.contains(&space));
            check(!is_opaque, "non-integral-pointer", "a pointer in this address space has no stable integer value")
        }
        Op::Call(call) | Op::Invoke(call) => {
            let info = &module.calls[call];
            let Some((callee, function)) =
                module.as_global(data.operands[0]).and_then(|id| Some((id, module[id].function()?)))
            else {
                return Ok(());
            };
            let at_callee = |error: Box<Diagnostic>| error.with_label(module[callee].span, "declared here");
            check(
                module.convention(callee) != "ptx_kernel",
                "kernel-called",
                "a kernel is launched, and cannot be called",
            )
            .map_err(at_callee)?;
            check(
                module[callee].value_type == info.signature,
                "call-mismatch",
                "this call's type is not the function's",
            )
            .map_err(at_callee)?;
            check(
                function.convention == info.convention,
                "call-mismatch",
                "this call's convention is not the function's",
            )
            .map_err(at_callee)?;
            let has_token = info.bundles.iter().any(|bundle| &module.symbols[bundle.0] == "convergencectrl");
            let is_convergent = || {
                let mut sets = [function.attributes.function, info.attributes.function].into_iter();
                module.name(callee).starts_with("llvm.")
                    || sets.any(|set| module.attribute(set, "convergent").is_some())
            };
            check(
                !has_token || is_convergent(),
                "token-not-convergent",
                "this token has no effect, since the function is not `convergent`",
            )
        }
        _ => Ok(()),
    }
}
