//! Inlining, callees first, so that each body is copied in its final form.

use crate::edges::{CROWDED, split_predecessors};
use crate::loops::edit_hints;
use crate::{Pass, Remarks, Run};
use std::cell::OnceCell;
use warpglass_analysis::{Census, callees_first, set_aside};
use warpglass_ir::text::describe_global;
use warpglass_ir::*;

pub static INLINE: Pass = Pass {
    name: "inline",
    summary: "Replaces calls to small functions by their bodies",
    run: Run::Module(|module, remarks| Inliner::new(module, remarks, None).run()),
};

/// A callee of at most this many instructions is worth inlining.
const SMALL: usize = 250;
/// How many instructions inlining may add to a module: a few lines can ask for exponentially many.
const GROWTH: usize = 1 << 20;

const RECURSIVE: &str = "it is recursive";
const MARKED: &str = "it is marked `noinline`";

/// The functions that may stay.
#[derive(Clone, Copy)]
pub struct Kept<'a> {
    pub recursive: bool,
    /// Asked of those that are marked `noinline`.
    pub noinline: &'a dyn Fn(GlobalId) -> bool,
}

/// Inlines every other call to a defined function, or fails at the first that cannot be.
pub fn inline_everything(module: &mut Module, remarks: &mut Remarks, but: Kept<'_>) -> Result<bool> {
    Inliner::new(module, remarks, Some(but)).run()
}

pub fn can_inline(module: &Module, callee: GlobalId) -> bool {
    measure(module, callee).is_ok()
}

/// Inlines these calls, which are in the order of the body, each to a callee that [`can_inline`].
pub fn inline_calls(module: &mut Module, caller: GlobalId, calls: &[(Inst, GlobalId)]) {
    for &(call, callee) in calls.iter().rev() {
        keep_endless_loops(module, caller, callee);
        inline_call(module, caller, call, callee);
    }
    module.edit_body(caller, |_, body| body.commit_replacements());
}

type Size = std::result::Result<usize, &'static str>;

struct Inliner<'a> {
    module: &'a mut Module,
    remarks: &'a mut Remarks,
    everything_but: Option<Kept<'a>>,
    /// For each function that is finished and was asked about, its size, or why it cannot be inlined.
    finished: SecondaryMap<GlobalId, Option<OnceCell<Size>>>,
    added: usize,
}

fn calls_in(module: &Module, body: &Body) -> Vec<(Inst, GlobalId)> {
    let call = |&inst: &Inst| {
        let callee = module.callee(&body[inst]).filter(|&callee| module[callee].body().is_some())?;
        matches!(body[inst].op, Op::Call(_)).then_some((inst, callee))
    };
    Census::of(module, body).calls.iter().filter_map(call).collect()
}

/// Splitting a block means searching the phis after it. Where many blocks with calls meet, each first gets an empty
/// block between itself and those phis.
fn shield_crowded_phis(module: &mut Module, body: &mut Body, calls: &[(Inst, GlobalId)]) {
    if !body.has_plain_control_flow() {
        return;
    }
    let (flow, mut has_call) = (body.flow(), SecondaryMap::<Block, bool>::new());
    calls.iter().for_each(|call| has_call[body.block_of(call.0)] = true);
    for &join in flow.cfg.order() {
        let ways = flow.cfg.predecessors(join).chunk_by(Block::eq).map(|edges| edges[0]);
        // Loop hints have to stay on the branch that repeats the loop.
        let is_worth_it = |&from: &Block| has_call[from] && !flow.retreats(from, join);
        let groups: Vec<_> = ways.filter(is_worth_it).map(|from| vec![from]).collect();
        if groups.len() > CROWDED && body.phis(join).next().is_some() {
            split_predecessors(module, body, join, &groups, "called");
        }
    }
}

impl<'a> Inliner<'a> {
    fn new(module: &'a mut Module, remarks: &'a mut Remarks, everything_but: Option<Kept<'a>>) -> Self {
        Inliner { module, remarks, everything_but, finished: SecondaryMap::new(), added: 0 }
    }

    fn run(&mut self) -> Result<bool> {
        callees_first(self.module).into_iter().try_for_each(|id| self.finish(id))?;
        Ok(self.added > 0)
    }

    fn finish(&mut self, caller: GlobalId) -> Result<()> {
        let calls = self.module[caller].body().map(|body| calls_in(self.module, body)).unwrap_or_default();
        let closes_cycle = calls.iter().any(|call| self.finished[call.1].is_none());
        let added_before = self.added;
        if calls.len() > CROWDED {
            self.module.edit_body(caller, |module, body| shield_crowded_phis(module, body, &calls));
        }
        // Last call first: splitting a block moves what follows the call, and that way nothing is moved twice.
        for (call, callee) in calls.into_iter().rev() {
            let Some(data) = self.module[caller].body().map(|body| &body[call]) else { continue };
            let (span, verdict) = (data.span, self.decide(data, callee));
            let name = || describe_global(self.module, callee);
            match verdict {
                Ok(size) => {
                    self.remarks.applied("inlined", span, || format!("inlined `{}`", name()));
                    self.added += size;
                    keep_endless_loops(self.module, caller, callee);
                    inline_call(self.module, caller, call, callee);
                }
                Err(reason)
                    if self
                        .everything_but
                        .is_some_and(|kept| reason != MARKED && !(kept.recursive && reason == RECURSIVE)) =>
                {
                    return Err(Diagnostic::unsupported(span, format!("this call to `{}`", name()))
                        .with_help(format!("for this target the call has to be inlined, but {reason}")));
                }
                Err(reason) => {
                    self.remarks.missed("not-inlined", span, || format!("`{}` is not inlined: {reason}", name()));
                }
            }
        }
        if self.added > added_before {
            self.module.edit_body(caller, |_, body| body.commit_replacements());
            self.module[caller].body().into_iter().for_each(|body| set_aside(self.module, body));
        }
        let is_refused = closes_cycle && self.everything_but.is_some();
        self.finished[caller] = Some(if is_refused { Err(RECURSIVE).into() } else { OnceCell::new() });
        Ok(())
    }

    fn decide(&self, call: &InstData, callee: GlobalId) -> Size {
        let size = (*self.finished[callee].as_ref().ok_or(RECURSIVE)?.get_or_init(|| measure(self.module, callee)))?;
        let info = call.op.call().map(|info| &self.module.calls[info]);
        let on_call = |key: &str| self.module.attribute(info?.attributes.function, key);
        let has = |key: &str| self.module.function_attribute(callee, key).or(on_call(key)).is_some();
        if info.is_some_and(|info| !info.bundles.is_empty() || info.tail == Some(TailKind::MustTail)) {
            Err("the call has operand bundles or is `musttail`")
        } else if self.added + size > GROWTH {
            Err("inlining has added a million instructions already")
        } else if self.everything_but.is_some_and(|kept| !(kept.noinline)(callee)) || has("alwaysinline") {
            Ok(size)
        } else if has("noinline") && !has("optnone") && !self.module.is_kernel(callee) {
            Err(MARKED)
        } else if self.everything_but.is_some() {
            Ok(size)
        } else if self.module[callee].linkage.is_interposable() {
            Err("the linker may replace its definition")
        } else if size > SMALL {
            Err("it is too large")
        } else {
            Ok(size)
        }
    }
}

fn measure(module: &Module, id: GlobalId) -> Size {
    let (function, body) = module[id].function().zip(module[id].body()).ok_or("it has no body")?;
    if module.types.signature(module[id].value_type).is_some_and(|signature| signature.variadic) {
        return Err("it is variadic");
    }
    if !body.has_plain_control_flow() || function.gc.is_some() {
        return Err("it handles exceptions, collects garbage or computes jumps");
    }
    let passes_frame = |index| {
        ["inalloca", "preallocated", "swifterror"].iter().any(|key| module.param_attribute(id, index, key).is_some())
    };
    let needs_own_frame = |inst: Inst| match body[inst].op {
        Op::Alloca { .. } => {
            body.block_of(inst) != body.entry() || body[inst].operands.iter().any(|it| it.as_const().is_none())
        }
        Op::Call(call) => {
            let name = module.callee(&body[inst]).map_or("", |callee| module.name(callee));
            module.calls[call].tail == Some(TailKind::MustTail)
                || ["llvm.localescape", "llvm.experimental.convergence", "llvm.experimental.deopt", "llvm.coro"]
                    .iter()
                    .any(|it| name.starts_with(it))
        }
        _ => false,
    };
    if (0..body.params.len()).any(passes_frame) || body.all_insts().any(needs_own_frame) {
        return Err("it needs a stack frame of its own");
    }
    Ok(body.all_insts().filter(|&inst| !body[inst].op.is_debug()).count())
}

/// `mustprogress` lets a loop be assumed to end, which the callee may not have allowed.
fn keep_endless_loops(module: &mut Module, caller: GlobalId, callee: GlobalId) {
    let [caller_has, callee_has] = [caller, callee].map(|id| module.function_attribute(id, "mustprogress").is_some());
    let is_at_risk = caller_has && !callee_has && module[callee].body().is_some_and(|body| body.flow().has_cycle());
    if is_at_risk {
        module.edit_function_attributes(caller, |module, old| module.edit_attributes(old, &["mustprogress"], &[]));
    }
}

fn inline_call(module: &mut Module, caller: GlobalId, call: Inst, callee: GlobalId) {
    let (mut into, from) = (module.take_body(caller), module.take_body(callee));
    let mut builder = Builder::before(module, &mut into, call);
    let arguments = builder.module.arguments(&builder.body[call]).to_vec();
    let arguments = arguments.into_iter().enumerate().map(|(index, it)| pass_argument(&mut builder, callee, index, it));
    let arguments = arguments.collect();
    let (insts, blocks) =
        (SecondaryMap::with_capacity(from.inst_capacity()), SecondaryMap::with_capacity(from.block_capacity()));
    Splice { builder, call, from: &from, arguments, insts, blocks }.run(callee);
    module.return_body(caller, into);
    module.return_body(callee, from);
}

/// A `byval` argument is the callee's own copy.
fn pass_argument(builder: &mut Builder<'_>, callee: GlobalId, index: usize, argument: Value) -> Value {
    let Some(AttrValue::Type(ty)) = builder.module.param_attribute(callee, index, "byval") else { return argument };
    // The stated alignment is that of the argument as well as of its copy.
    let stated = match builder.module.param_attribute(callee, index, "align") {
        Some(AttrValue::Int(bytes)) => Some(Align::dividing(bytes)),
        _ => None,
    };
    let align = stated.map(|stated| stated.max(Align::dividing(builder.module.types.align_of(ty))));
    let copy = builder.alloca(ty, align, builder.module.types.data_layout().alloca_space).into();
    let size = builder.module.number(Type::I64, builder.module.types.size_of(ty));
    builder.copy_bytes(copy, argument, size, stated);
    let pointer = builder.type_of(argument);
    if builder.type_of(copy) == pointer { copy } else { builder.cast(CastOp::AddrSpaceCast, copy, pointer) }
}

/// One callee's body on its way into a caller.
struct Splice<'a> {
    builder: Builder<'a>,
    call: Inst,
    from: &'a Body,
    arguments: Vec<Value>,
    insts: SecondaryMap<Inst, Option<Inst>>,
    blocks: SecondaryMap<Block, Option<Block>>,
}

impl Splice<'_> {
    fn run(mut self, callee: GlobalId) {
        let (from, call, head) = (self.from, self.call, self.builder.block());
        // A callee of one block, as most wrappers are, goes in without splitting the caller's.
        let is_straight = from[from.terminator(from.entry())].op == Op::Ret && from.next_block(from.entry()).is_none();
        let tail = (!is_straight).then(|| {
            let name = format!("{}.exit", self.builder.module.name(callee));
            self.builder.body.split_block(call, Some(self.builder.module.symbols.intern(&name)))
        });
        // What comes from no line, as a runtime's code does, is blamed on the call.
        let (mut copies, mut results, blame) = (Vec::with_capacity(from.inst_count()), Vec::new(), self.builder.span);
        for block in from.blocks() {
            let copy = if block == from.entry() {
                head
            } else {
                self.builder.body.add_block(from[block].name, from[block].span.or(blame), tail)
            };
            self.blocks[block] = Some(copy);
            self.builder.position = if is_straight { Position::Before(call) } else { Position::End(copy) };
            for inst in from.insts(block).filter(|&inst| !from[inst].op.is_debug()) {
                if from[inst].op == Op::Ret {
                    results.extend(from[inst].operands.first().map(|&value| (value, copy)));
                    self.builder.span = from[inst].span.or(blame);
                    tail.map(|tail| self.builder.br(tail));
                } else {
                    copies.push(self.copy(inst, callee));
                }
            }
        }
        for copy in copies {
            let mut operands = std::mem::take(&mut self.builder.body[copy].operands);
            operands.iter_mut().for_each(|operand| *operand = self.map(*operand));
            self.builder.body[copy].operands = operands;
        }
        let (ty, span) = (self.builder.body[call].ty, self.builder.body[call].span);
        self.builder.span = span;
        let result = match (&results[..], tail) {
            _ if ty == Type::VOID => return self.builder.body.remove(call),
            (&[(value, _)], _) => self.map(value),
            ([_, ..], Some(tail)) => {
                let phi = self.builder.phi(tail, ty);
                self.builder.body[phi].operands = results.iter().flat_map(|it| [self.map(it.0), it.1.into()]).collect();
                phi.into()
            }
            _ => self.builder.module.poison(ty),
        };
        // In unreachable code a call may be its own argument.
        let is_circular = self.builder.body.resolve(result) == call.into();
        let result = if is_circular { self.builder.module.poison(ty) } else { result };
        self.builder.replace(call, result);
    }

    fn copy(&mut self, inst: Inst, callee: GlobalId) -> Inst {
        let Builder { module, body, .. } = &mut self.builder;
        let mut data = self.from[inst].clone();
        data.span = data.span.or(body[self.call].span);
        data.metadata = inlined_metadata(module, data.metadata, body[self.call].metadata, callee);
        // `tail` promises not to touch the caller's stack, and the caller is now another function.
        if let Some(call) = data.op.call().filter(|&call| module.calls[call].tail == Some(TailKind::Tail)) {
            data.op = Op::Call(module.calls.intern(CallInfo { tail: None, ..module.calls[call].clone() }));
        }
        let copy = self.builder.insert(data);
        let body = &mut *self.builder.body;
        if let (Op::Alloca { .. }, Some(first)) =
            (body[copy].op, body.first_inst(body.entry()).filter(|&it| it != copy))
        {
            body.place_before(copy, first);
        }
        self.insts[inst] = Some(copy);
        copy
    }

    fn map(&self, value: Value) -> Value {
        match value.kind() {
            ValueKind::Inst(inst) => self.insts[inst].map_or(value, Value::from),
            ValueKind::Block(block) => self.blocks[block].map_or(value, Value::from),
            ValueKind::Param(index) => self.arguments[index],
            ValueKind::Const(_) => value,
        }
    }
}

/// Inlined code takes the call's debug location, and drops what held only within one run of the callee.
fn inlined_metadata(module: &mut Module, own: Attachments, call: Attachments, callee: GlobalId) -> Attachments {
    if own == Attachments::NONE && call == Attachments::NONE {
        return own;
    }
    let kind = |pair: &(Symbol, Md)| &module.symbols[pair.0];
    let survives = |pair: &&(Symbol, Md)| !matches!(kind(pair), "dbg" | "DIAssignID" | "noalias" | "alias.scope");
    let location = module.metadata[call].iter().filter(|pair| kind(pair) == "dbg");
    let pairs: Vec<_> = location.chain(module.metadata[own].iter().filter(survives)).copied().collect();
    let all = module.metadata.attach(&pairs);
    // With debug information, a loop's hints include its place in the callee.
    let Some(hints) = module.attachment(all, "llvm.loop").filter(|_| module[callee].metadata != Attachments::NONE)
    else {
        return all;
    };
    let hints = edit_hints(module, Some(hints), |_| true, None);
    module.with_attachment(all, "llvm.loop", Some(hints))
}
