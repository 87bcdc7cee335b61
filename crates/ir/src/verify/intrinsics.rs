//! Intrinsics: their types, their immediate operands, and the rules of particular ones.

use super::{Within, garbage, require};
use crate::text::describe_type;
use crate::*;

/// Names, or the fronts of names if they end in a dot, of intrinsics that have one type.
const FIXED_TYPES: &[(&str, &[&str])] = &[
    (
        "i32 ()",
        &[
            "llvm.amdgcn.workitem.id.",
            "llvm.amdgcn.workgroup.id.",
            "llvm.amdgcn.wavefrontsize",
            "llvm.nvvm.read.ptx.sreg.tid.",
            "llvm.nvvm.read.ptx.sreg.ntid.",
            "llvm.nvvm.read.ptx.sreg.ctaid.",
            "llvm.nvvm.read.ptx.sreg.nctaid.",
            "llvm.nvvm.read.ptx.sreg.laneid",
            "llvm.nvvm.read.ptx.sreg.warpsize",
            "llvm.nvvm.read.ptx.sreg.warpid",
            "llvm.nvvm.activemask",
        ],
    ),
    (
        "void ()",
        &[
            "llvm.amdgcn.s.barrier",
            "llvm.amdgcn.wave.barrier",
            "llvm.nvvm.membar.cta",
            "llvm.nvvm.membar.gl",
            "llvm.nvvm.membar.sys",
            "llvm.debugtrap",
            "llvm.sideeffect",
        ],
    ),
    (
        "void (i32)",
        &["llvm.nvvm.barrier.cta.sync.aligned.all", "llvm.nvvm.barrier.cta.sync.all", "llvm.nvvm.bar.warp.sync"],
    ),
    (
        "ptr addrspace(4) ()",
        &["llvm.amdgcn.implicitarg.ptr", "llvm.amdgcn.dispatch.ptr", "llvm.amdgcn.kernarg.segment.ptr"],
    ),
    (
        "i32 (i32, i32)",
        &[
            "llvm.amdgcn.mbcnt.lo",
            "llvm.amdgcn.mbcnt.hi",
            "llvm.amdgcn.ds.bpermute",
            "llvm.nvvm.mulhi.ui",
            "llvm.nvvm.mulhi.i",
        ],
    ),
    ("i32 (i32, i1)", &["llvm.nvvm.vote.ballot.sync"]),
    ("i1 (i32, i1)", &["llvm.nvvm.vote.all.sync", "llvm.nvvm.vote.any.sync"]),
    (
        "i32 (i32, i32, i32, i32)",
        &[
            "llvm.nvvm.shfl.sync.idx.i32",
            "llvm.nvvm.shfl.sync.up.i32",
            "llvm.nvvm.shfl.sync.down.i32",
            "llvm.nvvm.shfl.sync.bfly.i32",
        ],
    ),
    (
        "float (i32, float, i32, i32)",
        &[
            "llvm.nvvm.shfl.sync.idx.f32",
            "llvm.nvvm.shfl.sync.up.f32",
            "llvm.nvvm.shfl.sync.down.f32",
            "llvm.nvvm.shfl.sync.bfly.f32",
        ],
    ),
    ("token ()", &["llvm.experimental.convergence."]),
    ("void (...)", &["llvm.localescape"]),
    ("ptr (ptr, ptr, i32)", &["llvm.localrecover"]),
    ("void (ptr, ptr)", &["llvm.gcroot"]),
    ("ptr (ptr, ptr)", &["llvm.gcread"]),
    ("void (ptr, ptr, ptr)", &["llvm.gcwrite"]),
];

/// Functions of one float and of two, which have the types of `fabs` and of `copysign`.
const UNARY_MATHS: [&str; 17] = [
    "sin",
    "cos",
    "tan",
    "asin",
    "acos",
    "atan",
    "sinh",
    "cosh",
    "tanh",
    "exp",
    "exp2",
    "exp10",
    "log",
    "log2",
    "log10",
    "round",
    "canonicalize",
];
const BINARY_MATHS: [&str; 6] = ["pow", "atan2", "minimum", "maximum", "minimumnum", "maximumnum"];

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

/// An intrinsic that we do not know may have any type.
pub(super) fn has_right_type(module: &Module, id: GlobalId, signature: &Signature) -> bool {
    let name = module.name(id);
    let maths = name.strip_prefix("llvm.").and_then(|rest| rest.split('.').next());
    let like = maths.and_then(|it| {
        UNARY_MATHS
            .contains(&it)
            .then_some(Intrinsic::FAbs)
            .or(BINARY_MATHS.contains(&it).then_some(Intrinsic::CopySign))
    });
    if let Some(intrinsic) = module[id].function().and_then(|function| function.intrinsic).or(like) {
        return intrinsic.accepts(&module.types, signature);
    }
    let is_named = |pattern: &&str| if pattern.ends_with('.') { name.starts_with(pattern) } else { name == *pattern };
    let fixed = FIXED_TYPES.iter().find(|entry| maths.is_some() && entry.1.iter().any(is_named));
    fixed.is_none_or(|entry| describe_type(module, module[id].value_type) == entry.0)
}

pub(super) fn forbid_address(module: &Module, constant: Const, span: Span) -> Result<()> {
    match &module.constants[constant].kind {
        &ConstKind::Global(id) => {
            let is_intrinsic = module[id].function().is_some() && module.name(id).starts_with("llvm.");
            require(!is_intrinsic, "intrinsic-address", span, "an intrinsic can only be called; it has no address")
        }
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

pub(super) fn check_call(within: &Within<'_>, inst: Inst, escapes: &mut Escapes) -> Result<()> {
    let (module, body, data) = (within.module, within.body, &within.body[inst]);
    // The callee may be an intrinsic, and so may what a bundle attaches to the call.
    let plain_operands = if data.op.call().is_some() { module.arguments(data) } else { &data.operands[..] };
    plain_operands
        .iter()
        .filter_map(|operand| operand.as_const())
        .try_for_each(|it| forbid_address(module, it, data.span))?;
    let (name, arguments, span) = (within.callee_name(data), plain_operands, data.span);
    let Some(callee) = module.callee(data).filter(|_| name.starts_with("llvm.")) else { return Ok(()) };
    let may_invoke = !matches!(data.op, Op::Invoke(_)) || INVOKABLE.iter().any(|front| name.starts_with(front));
    require(may_invoke, "intrinsic-address", span, "this intrinsic cannot be invoked, only called")?;
    let intrinsic = module.intrinsic(data);
    let has_flag_last = {
        use Intrinsic::*;
        matches!(intrinsic, Some(MemCpy | MemMove | MemSet | Abs | Ctlz | Cttz | IsFpClass)) && arguments.len() > 1
    };
    for (index, &argument) in arguments.iter().enumerate() {
        let is_immediate = (has_flag_last && index + 1 == arguments.len())
            || module.param_attribute(callee, index, "immarg").is_some();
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
            within.is_alloca(slot) || module.is_undefined(slot),
            "lifetime-operand",
            span,
            "a lifetime marker takes an `alloca` or `poison`",
        ),
        (Some(Intrinsic::IsFpClass), _, &[_, classes]) => {
            require(module.as_int(classes) < Some(1 << 10), "immarg-range", span, "there are only ten classes")
        }
        (_, "llvm.nvvm.setmaxnreg.inc.sync.aligned.u32" | "llvm.nvvm.setmaxnreg.dec.sync.aligned.u32", &[count]) => {
            require(
                module.as_int(count).is_some_and(|count| count % 8 == 0),
                "immarg-range",
                span,
                "a register count is a multiple of 8",
            )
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
