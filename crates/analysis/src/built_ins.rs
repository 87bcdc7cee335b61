//! What the optimiser knows of the vendors' functions by name, since IR written by hand declares them without attributes.

use warpglass_ir::*;

/// None of these touches memory, fails or depends on other threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuiltIn {
    Grid(GridQuery),
    /// Some other value that differs from thread to thread.
    OfThread,
    /// A function of its arguments and the launch.
    OfArguments,
    /// The product of the low 24 bits of each argument.
    Multiply24 {
        signed: bool,
    },
}

/// How the names of AMD's arithmetic instructions go on after `llvm.amdgcn.`.
const INSTRUCTIONS: [&str; 7] = ["rcp.", "rsq.", "sqrt.", "fdiv.fast", "fract.", "frexp.", "addrspacecast.nonnull"];

pub(crate) fn built_in(module: &Module, data: &InstData) -> Option<BuiltIn> {
    let Op::Call(call) = data.op else { return None };
    let (callee, function) = module.called_function(call, data)?;
    built_in_function(module, callee, function)
}

pub(crate) fn built_in_function(module: &Module, callee: GlobalId, function: &Function) -> Option<BuiltIn> {
    if function.body.is_some() {
        return None;
    }
    match function.intrinsic {
        Some(Intrinsic::Grid(query, _)) => Some(BuiltIn::Grid(query)),
        Some(Intrinsic::LaneId) => Some(BuiltIn::OfThread),
        Some(intrinsic) => intrinsic.is_pure().then_some(BuiltIn::OfArguments),
        None => {
            let is_number = |&ty: &Type| module.types.address_space(ty).is_none() && ty != Type::VOID;
            let is_numeric = |it: &Signature| it.params.iter().chain([&it.result]).all(is_number);
            by_name(module.name(callee), || module.types.signature(module[callee].value_type).is_some_and(is_numeric))
        }
    }
}

fn by_name(name: &str, is_numeric: impl Fn() -> bool) -> Option<BuiltIn> {
    use {BuiltIn::*, GridQuery::*};
    let query = ["llvm.nvvm.read.ptx.sreg.", "llvm.amdgcn.", "__ockl_get_"].iter().find_map(|it| name.strip_prefix(it));
    let opencl =
        || name.strip_prefix("_Z")?.trim_start_matches(char::is_numeric).strip_prefix("get_")?.strip_suffix('j');
    let Some(query) = query.or_else(opencl) else {
        // Both vendors' maths libraries give extra results through pointers, and are otherwise pure.
        return ((name.starts_with("__nv_") || name.starts_with("__ocml_")) && is_numeric()).then_some(OfArguments);
    };
    Some(match [".x", ".y", ".z"].iter().find_map(|axis| query.strip_suffix(axis)).unwrap_or(query) {
        "tid" | "workitem.id" | "local_id" => Grid(ThreadId),
        "ctaid" | "workgroup.id" | "group_id" => Grid(BlockId),
        "ntid" | "local_size" => Grid(BlockDim),
        "nctaid" | "num_groups" => Grid(GridDim),
        "laneid" | "global_id" | "mbcnt.lo" | "mbcnt.hi" => OfThread,
        "warpsize" | "wavefrontsize" | "implicitarg.ptr" | "dispatch.ptr" | "global_size" => OfArguments,
        _ if INSTRUCTIONS.iter().any(|stem| query.starts_with(stem)) => OfArguments,
        _ if query.starts_with("mul.u24") || query.starts_with("mul.i24") => {
            Multiply24 { signed: query.contains(".i24") }
        }
        _ => return None,
    })
}
