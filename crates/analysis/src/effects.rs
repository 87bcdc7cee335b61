//! What an instruction may do beside giving its value.

use crate::built_ins::{built_in, built_in_function};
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

/// Each field says what *may* happen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Behaviour {
    pub reads: bool,
    pub writes: bool,
    /// It reaches memory that its operands do not point into.
    pub reaches_further: bool,
    /// Other threads' accesses may be ordered by it. Every atomic and volatile access counts.
    pub synchronises: bool,
    /// It matters which other threads run it.
    pub is_convergent: bool,
    pub unwinds: bool,
    pub never_returns: bool,
}

impl Behaviour {
    const ANYTHING: Behaviour = Behaviour {
        reads: true,
        writes: true,
        reaches_further: true,
        synchronises: true,
        is_convergent: true,
        unwinds: true,
        never_returns: true,
    };

    #[inline]
    pub fn of(module: &Module, data: &InstData) -> Behaviour {
        let accesses = |reads, writes, synchronises| Behaviour { reads, writes, synchronises, ..Behaviour::default() };
        match data.op {
            Op::Load(access) => accesses(true, false, !access.is_plain()),
            Op::Store(access) => accesses(false, true, !access.is_plain()),
            Op::AtomicRmw(..) | Op::CmpXchg { .. } => accesses(true, true, true),
            Op::Fence(_) => Behaviour { reaches_further: true, ..accesses(true, true, true) },
            Op::Call(call) => Behaviour::of_call(module, data, call),
            Op::Phi | Op::Alloca { .. } | Op::Debug { .. } => Behaviour::default(),
            op if op.is_pure() || op.is_plain_terminator() => Behaviour::default(),
            _ => Behaviour::ANYTHING,
        }
    }

    fn of_call(module: &Module, data: &InstData, call: CallId) -> Behaviour {
        match module.called_function(call, data) {
            Some((_, &Function { intrinsic: Some(intrinsic), .. })) => Behaviour::of_intrinsic(module, data, intrinsic),
            Some((callee, function)) if built_in_function(module, callee, function).is_some() => Behaviour::default(),
            callee => Behaviour::by_attributes(module, data, &module.calls[call], callee.map(|callee| callee.1)),
        }
    }

    fn of_intrinsic(module: &Module, data: &InstData, intrinsic: Intrinsic) -> Behaviour {
        match intrinsic {
            Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd => Behaviour { writes: true, ..Behaviour::default() },
            Intrinsic::MemCpy | Intrinsic::MemMove | Intrinsic::MemSet => {
                let synchronises = module.arguments(data).last().and_then(|&it| module.as_int(it)) != Some(0);
                Behaviour { reads: intrinsic != Intrinsic::MemSet, writes: true, synchronises, ..Behaviour::default() }
            }
            _ if intrinsic.is_pure() || intrinsic.is_hint() => Behaviour::default(),
            _ => Behaviour { is_convergent: intrinsic.is_convergent(), unwinds: false, ..Behaviour::ANYTHING },
        }
    }

    fn by_attributes(module: &Module, data: &InstData, call: &CallInfo, callee: Option<&Function>) -> Behaviour {
        let is_asm = matches!(module.const_kind(data.operands[0]), Some(ConstKind::InlineAsm(_)));
        if is_asm || !call.bundles.is_empty() || call.tail == Some(TailKind::MustTail) || data.ty == Type::TOKEN {
            return Behaviour::ANYTHING;
        }
        let mut may = Behaviour { is_convergent: false, ..Behaviour::ANYTHING };
        let declared = callee.map_or(&[][..], |callee| &module.attributes[callee.attributes.function]);
        // Clang marks every call `convergent`; where the callee's body is known, the callee decides.
        let callee_decides = callee.is_some_and(|callee| callee.body.is_some());
        let all = declared.iter().chain(&module.attributes[call.attributes.function]).enumerate();
        for (position, attribute) in all.filter(|(_, it)| !matches!(it.value, AttrValue::String(_))) {
            match (&module.symbols[attribute.key], attribute.value) {
                ("memory", AttrValue::Arguments(text)) => may.limit_memory(&module.symbols[text]),
                ("readnone", AttrValue::Flag) => may.limit_memory("none"),
                ("readonly", AttrValue::Flag) => may.limit_memory("read"),
                ("argmemonly", AttrValue::Flag) => may.reaches_further = false,
                ("nosync", AttrValue::Flag) => may.synchronises = false,
                ("nounwind", AttrValue::Flag) => may.unwinds = false,
                ("willreturn" | "speculatable", AttrValue::Flag) => may.never_returns = false,
                ("convergent", AttrValue::Flag) => may.is_convergent |= position < declared.len() || !callee_decides,
                _ => {}
            }
        }
        // A function that was written by hand may hold a barrier without saying so.
        may.synchronises = may.synchronises && may.writes || may.is_convergent;
        may.is_convergent |= may.synchronises;
        // A `byval` argument is copied, whatever the callee does.
        may.reads |= call.attributes.params.iter().any(|&set| module.attribute(set, "byval").is_some());
        may
    }

    /// `text` is what stands between the brackets of `memory(…)`.
    fn limit_memory(&mut self, text: &str) {
        let accesses = || text.split(',').filter_map(|part| part.rsplit([':', ' ']).next());
        self.reads &= accesses().any(|access| access.starts_with("read"));
        self.writes &= accesses().any(|access| access.ends_with("write"));
        self.reaches_further &=
            text.split(',').any(|part| !part.trim().starts_with("argmem") && !part.ends_with("none"));
    }

    /// Whether the next instruction may fail to run after this one.
    pub fn may_stop(self) -> bool {
        self.unwinds || self.never_returns
    }

    pub fn touches_memory(self) -> bool {
        self.reads || self.writes || self.synchronises
    }

    /// Whether memory may hold something else afterwards.
    pub fn changes_memory(self) -> bool {
        self.writes || self.synchronises
    }
}

#[inline]
pub fn effect(module: &Module, data: &InstData) -> Effect {
    match data.op {
        op if op.is_pure() => Effect::None,
        Op::Load(access) if access.is_plain() => Effect::Reads,
        Op::Call(call) => effect_of_call(module, data, call),
        _ => Effect::Any,
    }
}

#[inline(never)]
fn effect_of_call(module: &Module, data: &InstData, call: CallId) -> Effect {
    if let Some(intrinsic) = module.intrinsic(data) {
        return if intrinsic.is_pure() { Effect::None } else { Effect::Any };
    }
    match Behaviour::of_call(module, data, call) {
        may if may.changes_memory() || may.may_stop() => Effect::Any,
        may if may.reads => Effect::Reads,
        _ => Effect::None,
    }
}

/// Whether the instruction can go when nothing uses its result.
#[inline]
pub fn is_removable(module: &Module, data: &InstData) -> bool {
    matches!(data.op, Op::Phi | Op::Alloca { .. }) || effect(module, data) < Effect::Any
}

/// Whether the instruction can run where the program did not ask for it, once [`forget_promises`] has seen it.
pub fn is_speculatable(module: &Module, data: &InstData) -> bool {
    match data.op {
        Op::Binary(op) if op.is_int_division() => module.as_signed(data.operands[1]).is_some_and(|divisor| divisor > 0),
        Op::Call(call) => built_in(module, data).is_some() && module.calls[call].bundles.is_empty(),
        op => op.is_pure(),
    }
}

/// Drops what would turn a harmless poison into undefined behaviour, such as `noundef`.
pub fn forget_promises(module: &mut Module, data: &mut InstData) {
    data.metadata = module.filter_attachments(data.metadata, |kind| matches!(kind, "dbg" | "tbaa" | "fpmath"));
    if let Op::Call(call) = data.op {
        let attributes = AttrList { function: module.calls[call].attributes.function, ..AttrList::default() };
        data.op = Op::Call(module.calls.intern(CallInfo { attributes, ..module.calls[call].clone() }));
    }
}

/// Whether a second copy of the instruction may stand in the same function.
pub fn is_duplicable(module: &Module, data: &InstData) -> bool {
    let Op::Call(call) = data.op else { return data.ty != Type::TOKEN };
    let (info, callee) = (&module.calls[call], module.callee(data));
    let is_unique = module.attribute(info.attributes.function, "noduplicate").is_some()
        || callee.is_some_and(|callee| module.function_attribute(callee, "noduplicate").is_some());
    !is_unique && info.bundles.is_empty() && data.ty != Type::TOKEN
}
