//! Which functions stay functions.

use crate::{Abilities, keep_only, kernels};
use rustc_hash::FxHashMap;
use warpglass_analysis::callees_first;
use warpglass_ir::text::describe_global;
use warpglass_ir::*;
use warpglass_opt::{Kept, Remarks, inline_everything};

/// The most parameters of a function, or fields of a struct.
const WIDTH: usize = 64;
/// The longest chain of calls.
const DEPTH: usize = 32;

/// Inlines all but what the target has a use for.
pub(crate) fn inline(module: &mut Module, remarks: &mut Remarks, target: &Abilities) -> Result<bool> {
    let (mut depths, mut stays) = (FxHashMap::default(), SecondaryMap::<GlobalId, bool>::new());
    for id in if target.routines { callees_first(module) } else { Vec::new() } {
        let Some(depth) = module[id].body().and_then(|body| call_depth(module, body, &depths)) else { continue };
        depths.insert(id, depth);
        stays[id] = wants_to_stay(module, id);
        if stays[id] {
            remarks.applied("kept-function", module[id].span, || {
                format!("`{}` is `noinline` and only computes, so it stays a function", describe_global(module, id))
            });
        }
    }
    // Emulated warp operations have to be in the kernel itself.
    let keeps_all = target.calls && target.runs_warps_of(module);
    let kept = Kept { recursive: target.calls, noinline: &|id| keeps_all || stays[id] };
    let (changed, kernels) = (inline_everything(module, remarks, kept)?, kernels(module)?);
    Ok(keep_only(module, &kernels) | changed)
}

fn wants_to_stay(module: &Module, id: GlobalId) -> bool {
    let is_word = |ty: &Type| matches!(*ty, Type::I1 | Type::I32 | Type::F32);
    let is_plain = |ty: &Type| match module.types.struct_body(*ty) {
        Some(body) => (1..=WIDTH).contains(&body.fields.len()) && body.fields.iter().all(is_word),
        None => is_word(ty),
    };
    let has_plain_signature = module.types.signature(module[id].value_type).is_some_and(|it| {
        !it.variadic && it.params.len() <= WIDTH && it.params.iter().all(is_plain) && is_plain(&it.result)
    });
    let [noinline, optnone] = ["noinline", "optnone"].map(|key| module.function_attribute(id, key).is_some());
    noinline && !optnone && has_plain_signature && !module.is_kernel(id)
}

/// How deep a body's calls go, if its result depends on its arguments alone and it has no other effect.
fn call_depth(module: &Module, body: &Body, depths: &FxHashMap<GlobalId, usize>) -> Option<usize> {
    let is_pointer = |ty: Type| module.types.address_space(module.types.scalar(ty)).is_some();
    let depth_of = |data: &InstData| {
        let mut values = data.operands.iter().skip(data.op.call().is_some().into());
        match (data.op, module.intrinsic(data)) {
            _ if is_pointer(data.ty) || values.any(|&it| is_pointer(module.type_of(body, it))) => None,
            (_, Some(Intrinsic::Grid(..) | Intrinsic::LaneId)) => None,
            (Op::Call(_), Some(intrinsic)) => (intrinsic.is_pure() || intrinsic.is_hint()).then_some(0),
            (Op::Call(_), None) => Some(depths.get(&module.callee(data)?)? + 1).filter(|&depth| depth < DEPTH),
            (op, _) => (op.is_pure() || op.is_plain_terminator() || op == Op::Phi).then_some(0),
        }
    };
    let mut insts = body.all_insts().map(|inst| &body[inst]).filter(|data| !data.op.is_debug());
    insts.try_fold(0, |deepest, data| Some(depth_of(data)?.max(deepest)))
}
