//! What an instruction may do beside giving its value.

use warpglass_ir::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// The result depends on the operands and the thread alone.
    None,
    /// The result depends on memory too.
    Reads,
    /// It may write, synchronise, trap, never return, or depend on which other threads run it.
    Any,
}

pub fn effect(module: &Module, data: &InstData) -> Effect {
    match data.op {
        op if op.is_pure() => Effect::None,
        Op::Load(access) if access.is_plain() => Effect::Reads,
        Op::Call(call) => match module.intrinsic(data) {
            Some(intrinsic) if intrinsic.is_pure() => Effect::None,
            Some(_) => Effect::Any,
            None => effect_by_attributes(module, data, &module.calls[call]),
        },
        _ => Effect::Any,
    }
}

fn effect_by_attributes(module: &Module, data: &InstData, call: &CallInfo) -> Effect {
    let declared = module.callee(data).and_then(|callee| module[callee].function()).map(|it| it.attributes.function);
    let find = |key: &str| module.attribute(call.attributes.function, key).or_else(|| module.attribute(declared?, key));
    let memory = match find("memory") {
        Some(AttrValue::Arguments(text)) => &module.symbols[text],
        _ if find("readnone").is_some() => "none",
        _ if find("readonly").is_some() => "read",
        _ => return Effect::Any,
    };
    let finishes = find("nounwind").is_some() && (find("willreturn").is_some() || find("speculatable").is_some());
    let is_special = find("convergent").is_some() || !call.bundles.is_empty() || call.tail == Some(TailKind::MustTail);
    let is_asm = matches!(module.const_kind(data.operands[0]), Some(ConstKind::InlineAsm(_)));
    match memory {
        _ if !finishes || is_special || is_asm || data.ty == Type::TOKEN || memory.contains("write") => Effect::Any,
        "none" => Effect::None,
        _ => Effect::Reads,
    }
}

/// Whether the instruction can go when nothing uses its result.
pub fn is_removable(module: &Module, data: &InstData) -> bool {
    matches!(data.op, Op::Phi | Op::Alloca { .. }) || effect(module, data) < Effect::Any
}

/// Whether the instruction can run where the program did not ask for it.
pub fn is_speculatable(module: &Module, data: &InstData) -> bool {
    match data.op {
        Op::Binary(op) if op.is_int_division() => module.as_signed(data.operands[1]).is_some_and(|divisor| divisor > 0),
        // An attribute such as `noundef` would turn a harmless poison into undefined behaviour.
        Op::Call(call) => {
            let AttrList { result, params, .. } = &module.calls[call].attributes;
            module.intrinsic(data).is_some_and(Intrinsic::is_pure) && *result == AttrSet::EMPTY && params.is_empty()
        }
        op => op.is_pure(),
    }
}
