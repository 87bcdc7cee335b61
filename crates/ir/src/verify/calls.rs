//! Rules for any call: its attributes and convention, inline assembly, and `musttail`.

use super::globals::is_entry_convention;
use super::{Within, attributes, inline_asm, require};
use crate::*;
use smallvec::SmallVec;

const SINGLE_BUNDLES: [&str; 5] = ["deopt", "funclet", "gc-transition", "gc-live", "convergencectrl"];
/// Those that change how an argument is passed.
const ABI_ATTRIBUTES: [&str; 9] =
    ["sret", "byval", "byref", "inalloca", "preallocated", "inreg", "swiftself", "swiftasync", "swifterror"];

pub(super) fn check(within: &Within<'_>, inst: Inst, sound: &mut attributes::Sound) -> Result<()> {
    let (module, data) = (within.module, &within.body[inst]);
    let Some(info) = data.op.call().map(|call| &module.calls[call]) else { return Ok(()) };
    let arguments: SmallVec<[Type; 8]> =
        module.arguments(data).iter().map(|&argument| within.type_of(argument)).collect();
    attributes::check(module, &info.attributes, data.ty, &arguments, data.span, sound)?;
    let convention = info.convention.map_or("", |name| &module.symbols[name]);
    require(!is_entry_convention(convention), "kernel-not-callable", data.span, "a kernel or shader cannot be called")?;
    let repeats =
        !info.bundles.is_empty() && SINGLE_BUNDLES.into_iter().any(|tag| within.bundles(data, tag).count() > 1);
    require(!repeats, "operand-bundle", data.span, "a call can have this operand bundle only once")?;
    let asm = if let Some(ConstKind::InlineAsm(asm)) = module.const_kind(data.operands[0]) { Some(asm) } else { None };
    if let Some(asm) = asm {
        inline_asm::check(module, asm, data, info)?;
    }
    if !within.callee_name(data).starts_with("llvm.") {
        ordinary_callee(module, data, info, asm.is_some())?;
    }
    if info.tail == Some(TailKind::MustTail) {
        require(asm.is_none(), "musttail-convention", data.span, "inline assembly cannot be a `musttail` call")?;
        must_tail_prototype(within, data, info)?;
        must_tail_position(within, inst)?;
    }
    Ok(())
}

/// What only intrinsics can take or give.
fn ordinary_callee(module: &Module, data: &InstData, info: &CallInfo, is_asm: bool) -> Result<()> {
    let params = module.types.signature(info.signature).map_or(&[][..], |signature| &signature.params);
    let is_plain = !params.iter().chain([&data.ty]).any(|ty| matches!(*ty, Type::TOKEN | Type::METADATA));
    let is_blamed = module.callee(data).is_some();
    require(
        is_plain || is_blamed,
        "call-arguments",
        data.span,
        "only an intrinsic can take or give a token or metadata",
    )?;
    let has = |key: &str| info.attributes.params.iter().any(|&set| module.attribute(set, key).is_some());
    let fits = !has("immarg") && (is_asm || !has("elementtype"));
    require(fits, "attr-position", data.span, "`immarg` and `elementtype` are for the arguments of intrinsics")?;
    let is_speculatable = module.attribute(info.attributes.function, "speculatable").is_some();
    let may_be =
        || module.as_global(data.operands[0]).is_some_and(|id| module.function_attribute(id, "speculatable").is_some());
    require(
        !is_speculatable || may_be(),
        "attr-position",
        data.span,
        "a call is `speculatable` only if its function is",
    )?;
    require(is_asm || !matches!(data.op, Op::CallBr(_)), "call-arguments", data.span, "`callbr` calls inline assembly")
}

fn must_tail_prototype(within: &Within<'_>, data: &InstData, info: &CallInfo) -> Result<()> {
    let module = within.module;
    let [caller, callee] = [module[within.id].value_type, info.signature].map(|ty| module.types.signature(ty));
    let (Some(caller), Some(callee), Some(function)) = (caller, callee, module[within.id].function()) else {
        return Ok(());
    };
    let agrees =
        caller.variadic == callee.variadic && caller.result == callee.result && function.convention == info.convention;
    let message = "a `musttail` call has its caller's convention and result type, and is variadic only if that is";
    require(agrees, "musttail-convention", data.span, message)?;
    if matches!(module.convention(within.id), "tailcc" | "swifttailcc") {
        return require(
            !caller.variadic,
            "musttail-prototype",
            data.span,
            "in this convention a `musttail` call cannot be variadic",
        );
    }
    let is_intrinsic = within.callee_name(data).starts_with("llvm.");
    require(
        is_intrinsic || caller.params == callee.params,
        "musttail-prototype",
        data.span,
        "a `musttail` call has its caller's parameter types",
    )?;
    let passing = |list: &AttrList, index: usize| {
        let found = ABI_ATTRIBUTES.map(|key| module.attribute(list.param(index), key));
        (found, module.attribute(list.param(index), "align").filter(|_| found[1].or(found[2]).is_some()))
    };
    let agrees =
        (0..caller.params.len()).all(|index| passing(&function.attributes, index) == passing(&info.attributes, index));
    require(
        agrees,
        "musttail-abi-attrs",
        data.span,
        "a `musttail` call passes each argument as its caller was passed it",
    )
}

fn must_tail_position(within: &Within<'_>, call: Inst) -> Result<()> {
    let (body, span) = (within.body, within.body[call].span);
    let mut rest = std::iter::successors(body.next_inst(call), |&inst| body.next_inst(inst))
        .filter(|&it| !body[it].op.is_debug())
        .peekable();
    let result = rest
        .next_if(|&next| body[next].op == Op::Cast(CastOp::Bitcast) && body[next].operands[0] == call.into())
        .unwrap_or(call);
    let end = rest.next().map(|next| &body[next]).filter(|next| next.op == Op::Ret);
    let end =
        end.ok_or_else(|| Diagnostic::error("musttail-position", span, "a `musttail` call must be followed by `ret`"))?;
    let returns_it = end.operands.iter().all(|&value| value == result.into() || within.module.is_undefined(value));
    require(returns_it, "musttail-result", end.span, "this must return the result of the `musttail` call")
}
