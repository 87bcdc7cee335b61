//! Rules for any call: its attributes and convention, inline assembly, and `musttail`.

use super::globals::is_entry_convention;
use super::{Within, attributes, require};
use crate::*;
use smallvec::SmallVec;

const SINGLE_BUNDLES: [&str; 5] = ["deopt", "funclet", "gc-transition", "gc-live", "convergencectrl"];
/// Those that change how an argument is passed.
const ABI_ATTRIBUTES: [&str; 9] =
    ["sret", "byval", "byref", "inalloca", "preallocated", "inreg", "swiftself", "swiftasync", "swifterror"];

pub(super) fn check(within: &Within<'_>, inst: Inst) -> Result<()> {
    let (module, data) = (within.module, &within.body[inst]);
    let Some(info) = data.op.call().map(|call| &module.calls[call]) else { return Ok(()) };
    let arguments: SmallVec<[Type; 8]> =
        module.arguments(data).iter().map(|&argument| within.type_of(argument)).collect();
    attributes::check(module, &info.attributes, data.ty, &arguments, data.span)?;
    let convention = info.convention.map_or("", |name| &module.symbols[name]);
    require(!is_entry_convention(convention), "kernel-not-callable", data.span, "a kernel or shader cannot be called")?;
    let repeats =
        !info.bundles.is_empty() && SINGLE_BUNDLES.into_iter().any(|tag| within.bundles(data, tag).count() > 1);
    require(!repeats, "operand-bundle", data.span, "a call can have this operand bundle only once")?;
    let asm = if let Some(ConstKind::InlineAsm(asm)) = module.const_kind(data.operands[0]) { Some(asm) } else { None };
    if let Some(asm) = asm {
        constraints(module, &module.symbols[asm.constraints], data, arguments.len())?;
    }
    if info.tail == Some(TailKind::MustTail) {
        require(asm.is_none(), "musttail-convention", data.span, "inline assembly cannot be a `musttail` call")?;
        must_tail_prototype(within, data, info)?;
        must_tail_position(within, inst)?;
    }
    Ok(())
}

fn constraints(module: &Module, text: &str, data: &InstData, argument_count: usize) -> Result<()> {
    let count = |wanted: fn(&str) -> bool| {
        text.split(',').filter(|constraint| !constraint.is_empty() && wanted(constraint)).count()
    };
    let outputs = count(|it| it.starts_with('=') && !it.contains('*'));
    let inputs = count(|it| !it.starts_with(['=', '~', '!']) || (it.starts_with('=') && it.contains('*')));
    let fields = module.types.struct_body(data.ty).map(|body| body.fields.len());
    let results_fit = match outputs {
        0 => data.ty == Type::VOID,
        1 => data.ty != Type::VOID && fields.is_none(),
        _ => fields == Some(outputs),
    };
    let message = format!("the constraints have {outputs} outputs and {inputs} inputs, which is not what the call has");
    require(results_fit && inputs == argument_count, "asm-constraints", data.span, &message)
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
