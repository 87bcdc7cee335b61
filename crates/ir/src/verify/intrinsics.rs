//! Intrinsics: their types, their immediate operands, and the rules of particular ones.

use super::{Within, garbage, require, signatures};
use crate::text::{describe_global, describe_type};
use crate::*;

const FLOAT_MODES: &str = "round.dynamic round.tonearest round.tonearestaway round.downward round.upward \
    round.towardzero fpexcept.ignore fpexcept.maytrap fpexcept.strict";
const INVOKABLE: [&str; 8] = [
    "llvm.donothing",
    "llvm.experimental.gc.statepoint",
    "llvm.experimental.patchpoint",
    "llvm.coro.",
    "llvm.seh.",
    "llvm.wasm.rethrow",
    "llvm.wasm.throw",
    "llvm.callbr.",
];

#[derive(Clone, Copy)]
enum Verdict {
    /// An intrinsic that we do not know may have any type, and is taken at its word about its attributes.
    Unknown,
    Wrong,
    Right {
        immediates: u32,
        is_convergent: bool,
    },
}

/// The intrinsics that have been called. As in LLVM, one that never is may be declared with any type.
#[derive(Default)]
pub(super) struct Declarations(SecondaryMap<GlobalId, Option<Verdict>>);

impl Declarations {
    pub fn is_convergent(&self, id: GlobalId) -> Option<bool> {
        if let Verdict::Right { is_convergent, .. } = self.0[id]? { Some(is_convergent) } else { None }
    }

    /// Fails only at the first call.
    fn judge(&mut self, module: &Module, id: GlobalId, call: Span) -> Result<Verdict> {
        let (None, Some(signature)) = (self.0[id], module.types.signature(module[id].value_type)) else {
            return Ok(self.0[id].unwrap_or(Verdict::Unknown));
        };
        let (forms, base) = signatures::forms(module.name(id));
        let intrinsic = module[id].function().and_then(|function| function.intrinsic);
        let verdict = match forms.iter().find(|form| form.accepts(module, signature)) {
            _ if intrinsic.is_some_and(|intrinsic| !intrinsic.accepts(&module.types, signature)) => Verdict::Wrong,
            Some(form) => Verdict::Right { immediates: form.immediates(), is_convergent: form.is_convergent() },
            None if forms.is_empty() => Verdict::Unknown,
            None => Verdict::Wrong,
        };
        self.0[id] = Some(verdict);
        let Verdict::Wrong = verdict else { return Ok(verdict) };
        let (name, ty) = (describe_global(module, id), describe_type(module, module[id].value_type));
        let mut error =
            Diagnostic::error("intrinsic-signature", module[id].span, format!("`{name}` cannot have type `{ty}`"));
        error.help = forms.first().map(|form| format!("`{base}` has the type {}", form.describe()));
        let is_declared_by_call = (call.start..call.end).contains(&module[id].span.start);
        Err(if is_declared_by_call { error } else { error.with_label(call, "called here") })
    }
}

pub(super) fn forbid_addresses(module: &Module, operands: &[Value], span: Span) -> Result<()> {
    operands.iter().filter_map(|operand| operand.as_const()).try_for_each(|it| forbid_address(module, it, span))
}

pub(super) fn forbid_address(module: &Module, constant: Const, span: Span) -> Result<()> {
    match &module.constants[constant].kind {
        &ConstKind::Global(id) => {
            let is_intrinsic = module[id].function().is_some() && module.name(id).starts_with("llvm.");
            require(!is_intrinsic, "intrinsic-address", span, "an intrinsic can only be called; it has no address")
        }
        ConstKind::InlineAsm(_) => require(false, "asm-constraints", span, "inline assembly can only be called"),
        ConstKind::Metadata(_) => Ok(()),
        other => other.operands().iter().try_for_each(|&operand| forbid_address(module, operand, span)),
    }
}

/// `llvm.localescape` and `llvm.localrecover`, which meet across functions.
#[derive(Default)]
pub(super) struct Escapes {
    counts: SecondaryMap<GlobalId, Option<usize>>,
    recoveries: Vec<(GlobalId, u64, Span)>,
}

impl Escapes {
    pub fn are_recovered(&self) -> bool {
        !self.recoveries.is_empty()
    }

    pub fn check_indices(&self) -> Result<()> {
        self.recoveries.iter().try_for_each(|&(function, index, span)| {
            require(
                index < self.counts[function].unwrap_or(0) as u64,
                "localrecover-index",
                span,
                "that function lets fewer slots escape",
            )
        })
    }
}

pub(super) fn check_call(
    within: &Within<'_>,
    inst: Inst,
    declarations: &mut Declarations,
    escapes: &mut Escapes,
) -> Result<()> {
    let (module, body, data) = (within.module, within.body, &within.body[inst]);
    // The callee may be an intrinsic, and so may what a bundle attaches to the call.
    let (name, arguments, span) = (within.callee_name(data), module.arguments(data), data.span);
    forbid_addresses(module, arguments, span)?;
    let Some(callee) = module.callee(data).filter(|_| name.starts_with("llvm.")) else { return Ok(()) };
    let may_invoke = !matches!(data.op, Op::Invoke(_)) || INVOKABLE.iter().any(|front| name.starts_with(front));
    require(may_invoke, "intrinsic-address", span, "this intrinsic cannot be invoked, only called")?;
    let intrinsic = module.intrinsic(data);
    let verdict = declarations.judge(module, callee, span)?;
    if let Verdict::Wrong = verdict {
        return Ok(());
    }
    for (index, &argument) in arguments.iter().enumerate() {
        let is_immediate = match verdict {
            Verdict::Right { immediates, .. } => index < 32 && immediates >> index & 1 == 1,
            _ => module.param_attribute(callee, index, "immarg").is_some(),
        };
        let is_literal =
            matches!(module.const_kind(argument), Some(ConstKind::Int(_) | ConstKind::Float(_) | ConstKind::Wide(_)));
        require(
            is_literal || !is_immediate,
            "immarg-operand",
            span,
            "this intrinsic needs a literal number where it has been given a value",
        )?;
    }
    match (intrinsic, name, arguments) {
        (Some(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd), _, &[slot]) => require(
            within.is_alloca(slot) || module.const_kind(slot) == Some(&ConstKind::Poison),
            "lifetime-operand",
            span,
            "a lifetime marker takes an `alloca` or `poison`",
        ),
        (Some(Intrinsic::IsFpClass), _, &[_, classes]) => {
            require(module.as_int(classes) < Some(1 << 10), "immarg-range", span, "there are only ten classes")
        }
        (_, "llvm.nvvm.setmaxnreg.inc.sync.aligned.u32" | "llvm.nvvm.setmaxnreg.dec.sync.aligned.u32", &[count]) => {
            require(
                module.as_int(count).is_some_and(|count| count % 8 == 0 && (24..=256).contains(&count)),
                "immarg-range",
                span,
                "a register count is a multiple of 8, from 24 to 256",
            )
        }
        (Some(Intrinsic::Assume), ..) => assumptions(module, data),
        (_, _, &[_, writes, locality, cache]) if name.starts_with("llvm.prefetch") => require(
            [(writes, 1), (locality, 3), (cache, 1)]
                .into_iter()
                .all(|(value, most)| module.as_int(value) <= Some(most)),
            "immarg-range",
            span,
            "a prefetch takes 0 or 1, a locality from 0 to 3, and 0 or 1",
        ),
        _ if name.starts_with("llvm.va_start") => {
            let is_variadic = module.types.signature(module[within.id].value_type).is_some_and(|it| it.variadic);
            require(is_variadic, "intrinsic-operand", span, "only a variadic function has arguments to start on")
        }
        (_, _, &[pointer, _]) if name.starts_with("llvm.ptrmask") => {
            let is_pointer = module.types.address_space(module.types.scalar(within.type_of(pointer))).is_some();
            require(is_pointer, "intrinsic-operand", span, "only a pointer can be masked")
        }
        (_, _, &[variable]) if name.starts_with("llvm.threadlocal.address") => {
            require(variable.as_const().is_some(), "intrinsic-operand", span, "this takes a `thread_local` global")
        }
        _ if name.starts_with("llvm.experimental.constrained.") && !name.contains(".fcmp") => {
            let is_mode = |&argument: &Value| match module.const_kind(argument) {
                Some(&ConstKind::Metadata(MdOperand::String(mode))) => {
                    FLOAT_MODES.split(' ').any(|it| it == &module.symbols[mode])
                }
                _ => within.type_of(argument) != Type::METADATA,
            };
            let message = "this takes modes such as `!\"round.dynamic\"` and `!\"fpexcept.strict\"`";
            require(arguments.iter().all(is_mode), "intrinsic-operand", span, message)
        }
        (_, "llvm.localescape", _) => {
            let is_first = escapes.counts[within.id].replace(arguments.len()).is_none();
            let message = "a function calls `llvm.localescape` at most once, in its entry block";
            require(is_first && body.block_of(inst) == body.entry(), "localescape-placement", span, message)?;
            let is_static = |slot: Value| {
                within.is_alloca(slot) && slot.as_inst().is_some_and(|it| body.block_of(it) == body.entry())
            };
            let fits = |&argument: &Value| {
                is_static(within.behind_casts(argument)) || module.const_kind(argument) == Some(&ConstKind::Zero)
            };
            require(
                arguments.iter().all(fits),
                "localescape-operands",
                span,
                "only the entry block's `alloca`s can escape",
            )
        }
        (_, "llvm.localrecover", &[function, _, index]) => {
            let function =
                module.as_global(function).filter(|&id| module[id].body().is_some()).zip(module.as_int(index));
            escapes.recoveries.extend(function.map(|(function, index)| (function, index, span)));
            require(
                function.is_some(),
                "localrecover-function",
                span,
                "this needs a function that is defined here, and a constant index",
            )
        }
        _ => garbage::check(within, data, name),
    }
}

fn assumptions(module: &Module, data: &InstData) -> Result<()> {
    data.op.call().iter().flat_map(|&call| &module.calls[call].bundles).try_for_each(|&(tag, count)| {
        let fits = match &module.symbols[tag] {
            "align" => matches!(count, 2 | 3),
            "dereferenceable" | "separate_storage" => count == 2,
            _ => true,
        };
        require(fits, "operand-bundle", data.span, "this assumption has the wrong number of operands")
    })
}
