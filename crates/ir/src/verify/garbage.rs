//! The intrinsics of garbage collection: roots and barriers, and statepoints with their results and relocations.

use super::{Within, require};
use crate::*;

const STATEPOINT: &str = "llvm.experimental.gc.statepoint";
const RESULT: &str = "llvm.experimental.gc.result";
const RELOCATE: &str = "llvm.experimental.gc.relocate";
/// A statepoint's arguments before those of the call that it wraps.
const HEADER: usize = 5;

pub(super) fn check(within: &Within<'_>, data: &InstData, name: &str) -> Result<()> {
    let (module, arguments) = (within.module, within.module.arguments(data));
    let is_token_use = name.starts_with(RESULT) || name.starts_with(RELOCATE);
    let takes_statepoint = |&argument: &Value| {
        within.body.definition(argument).is_some_and(|it| within.callee_name(it).starts_with(STATEPOINT))
    };
    let misuses_token = arguments.iter().skip(is_token_use.into()).any(takes_statepoint);
    require(
        !misuses_token,
        "statepoint-users",
        data.span,
        "a statepoint's token serves only its `gc.result` and `gc.relocate`",
    )?;
    if matches!(name, "llvm.gcroot" | "llvm.gcread" | "llvm.gcwrite")
        || name.starts_with(STATEPOINT)
        || name.starts_with(RESULT)
    {
        let has_collector = module[within.id].function().is_some_and(|function| function.gc.is_some());
        require(
            has_collector,
            "gc-strategy",
            data.span,
            "this needs a function that names its collector with `gc \"…\"`",
        )?;
    }
    match (name, arguments) {
        ("llvm.gcroot", &[slot, description]) => {
            let holds_pointer = match within.body.definition(within.behind_casts(slot)).map(|it| it.op) {
                Some(Op::Alloca { allocated, .. }) => Some(module.types.address_space(allocated).is_some()),
                _ => None,
            };
            let fits = holds_pointer
                .zip(module.const_kind(description))
                .is_some_and(|(is_pointer, kind)| is_pointer || *kind != ConstKind::Zero);
            require(
                fits,
                "gcroot-operands",
                data.span,
                "a root is an `alloca` with a constant, which is null only if the slot holds a pointer",
            )
        }
        _ if name.starts_with(STATEPOINT) => statepoint(within, data),
        (_, &[token, ..]) if module.is_undefined(token) => Ok(()),
        (_, &[token]) if name.starts_with(RESULT) => {
            let target = statepoint_of(within, token).and_then(|statepoint| target_type(module, statepoint));
            require(
                target.is_some_and(|it| it.result == data.ty),
                "gc-result",
                data.span,
                "this needs the token of a statepoint whose target returns this type",
            )
        }
        (_, &[token, base, derived]) if name.starts_with(RELOCATE) => relocate(within, data, token, [base, derived]),
        _ => require(!is_token_use, "intrinsic-signature", data.span, "this intrinsic does not take these arguments"),
    }
}

fn statepoint_of<'a>(within: &Within<'a>, token: Value) -> Option<&'a InstData> {
    within.body.definition(token).filter(|data| within.callee_name(data).starts_with(STATEPOINT))
}

fn target_type<'a>(module: &'a Module, statepoint: &InstData) -> Option<&'a Signature> {
    let AttrValue::Type(ty) =
        module.attribute(module.calls[statepoint.op.call()?].attributes.param(2), "elementtype")?
    else {
        return None;
    };
    module.types.signature(ty)
}

fn statepoint(within: &Within<'_>, data: &InstData) -> Result<()> {
    let (module, arguments, span) = (within.module, within.module.arguments(data), data.span);
    let attributes = data.op.call().map_or(AttrSet::EMPTY, |call| module.calls[call].attributes.function);
    let limits_memory =
        ["memory", "readnone", "readonly", "argmemonly"].iter().any(|key| module.attribute(attributes, key).is_some());
    require(
        !limits_memory,
        "statepoint-memory",
        span,
        "a statepoint may read and write all memory, so no attribute can say otherwise",
    )?;
    let number = |index: usize| arguments.get(index).and_then(|&argument| module.as_signed(argument));
    let count = number(3)
        .and_then(|count| usize::try_from(count).ok())
        .filter(|&count| arguments.len().checked_sub(HEADER + 2) == Some(count));
    let is_sound = |&count: &usize| {
        number(0).is_some()
            && number(1) >= Some(0)
            && matches!(number(4), Some(0..=3))
            && [0, 1].map(|it| number(HEADER + count + it)) == [Some(0); 2]
    };
    let Some((count, target)) = count.filter(is_sound).zip(target_type(module, data)) else {
        let message = "a statepoint has an id, a patch size, a target with a function's `elementtype`, a count, flags up to 3, that many arguments, and two zeros";
        return require(false, "statepoint-header", span, message);
    };
    let given = arguments[HEADER..HEADER + count].iter().map(|&argument| within.type_of(argument));
    let fits = given.take(if target.variadic { target.params.len() } else { count }).eq(target.params.iter().copied());
    require(
        fits && (!target.variadic || target.result == Type::VOID),
        "statepoint-arguments",
        span,
        "the wrapped arguments do not fit the target's type",
    )
}

fn relocate(within: &Within<'_>, data: &InstData, token: Value, indices: [Value; 2]) -> Result<()> {
    let (module, body) = (within.module, within.body);
    let pad =
        token.as_inst().filter(|&inst| matches!(body[inst].op, Op::LandingPad { .. })).map(|pad| body.block_of(pad));
    let mut unwinders =
        pad.into_iter().flat_map(|pad| body.blocks().filter(move |&block| body.successors(block).any(|it| it == pad)));
    let token =
        unwinders.next().filter(|_| unwinders.next().is_none()).map_or(token, |block| body.terminator(block).into());
    let Some(statepoint) = statepoint_of(within, token) else {
        return require(
            false,
            "gc-relocate-token",
            data.span,
            "this needs a statepoint's token, or the landing pad that only it leads to",
        );
    };
    let live = within.bundles(statepoint, "gc-live").next().unwrap_or(module.arguments(statepoint));
    let [Some(_), Some(&derived)] = indices.map(|index| live.get(usize::try_from(module.as_int(index)?).ok()?)) else {
        return require(
            false,
            "gc-relocate-indices",
            data.span,
            "both indices must be constants within the statepoint's live pointers",
        );
    };
    let fits = data.ty == within.type_of(derived) && module.types.address_space(module.types.scalar(data.ty)).is_some();
    require(fits, "gc-relocate-type", data.span, "the result must have the type of the pointer that is relocated")
}
