//! The verifier: whether a module is well formed. It changes nothing and does not look for undefined behaviour.
//!
//! A function is checked in steps, each of which may rely on those before: the shape of blocks, the types of each
//! instruction, and then everything else. What LLVM accepts or repairs is at most a warning. `docs/ir.md` lists the rules.

mod aliases;
mod attributes;
mod calls;
mod convergence;
mod cycles;
mod debug_info;
mod exceptions;
mod garbage;
mod globals;
mod gpu;
mod inline_asm;
mod intrinsics;
mod memory;
mod metadata;
mod named_metadata;
pub(crate) mod signatures;
mod ssa;
mod structure;
mod tbaa;
mod typing;

use crate::*;
use typing::Typing;

/// The module's errors and warnings, in the order of the source. There are at most [`limits::ERRORS`] of each.
pub fn verify(module: &Module) -> Vec<Diagnostic> {
    let Findings { mut errors, warnings, escapes } =
        Findings::by_threads(module).unwrap_or_else(|| Findings::of(module, module.globals()));
    errors.check(|| aliases::check(module));
    // An error may have hidden the call that lets the slots escape.
    if errors.0.is_empty() {
        errors.check(|| escapes.check_indices());
    }
    errors.check(|| structure::check_references(module));
    errors.check(|| named_metadata::check(module));
    let mut all = errors.0;
    all.extend(warnings.0.into_iter().map(|warning| Diagnostic { severity: Severity::Warning, ..warning }));
    all.sort_by_key(|fault| fault.span.start);
    all
}

/// The errors of these globals, in a module whose others may be in any state.
pub fn errors_in(module: &Module, globals: &[GlobalId]) -> Vec<Diagnostic> {
    let (mut errors, mut memory) = (Faults::default(), Memory::new(module));
    globals.iter().for_each(|&id| _ = verify_global(module, id, &mut memory, &mut errors));
    errors.0
}

/// What some of a module's globals show.
#[derive(Default)]
struct Findings {
    errors: Faults,
    warnings: Faults,
    escapes: intrinsics::Escapes,
}

impl Findings {
    fn of(module: &Module, globals: &[GlobalId]) -> Findings {
        let (mut errors, mut warnings) = (Faults::default(), Faults::default());
        let (mut scopes, mut memory) = (debug_info::Scopes::new(module), Memory::new(module));
        for &id in globals {
            warnings.check(|| gpu::check_global(module, id));
            let is_sound = verify_global(module, id, &mut memory, &mut errors);
            let Some(body) = module[id].body().filter(|_| is_sound) else { continue };
            for data in body.all_insts().map(|inst| &body[inst]) {
                warnings.check(|| gpu::check_instruction(module, body, data));
                warnings.check(|| scopes.check(id, data));
            }
        }
        Findings { errors, warnings, escapes: memory.escapes }
    }

    /// Of a large module without errors. Some errors are given only once, so it takes one thread to find those.
    fn by_threads(module: &Module) -> Option<Findings> {
        let shares = threads::shares(module.globals().to_vec(), |&id| module.size_of(id), 0);
        if !threads::ARE_AVAILABLE || shares.len() < 2 {
            return None;
        }
        let parts = threads::map(shares, |share| Findings::of(module, &share));
        let is_clean = parts.iter().all(|part| part.errors.0.is_empty() && !part.escapes.are_recovered());
        let warnings = Faults(parts.into_iter().flat_map(|part| part.warnings.0).take(limits::ERRORS).collect());
        is_clean.then(|| Findings { warnings, ..Findings::default() })
    }
}

/// What is carried from one function to the next.
struct Memory<'a> {
    escapes: intrinsics::Escapes,
    declarations: intrinsics::Declarations,
    nodes: metadata::Nodes<'a>,
    attributes: attributes::Sound,
}

impl<'a> Memory<'a> {
    fn new(module: &'a Module) -> Self {
        let (escapes, declarations, attributes) = Default::default();
        Memory { escapes, declarations, attributes, nodes: metadata::Nodes::new(module) }
    }
}

/// Says whether there is a body without errors.
fn verify_global(module: &Module, id: GlobalId, memory: &mut Memory<'_>, errors: &mut Faults) -> bool {
    errors.check(|| globals::check(module, id, &mut memory.attributes));
    let Some(body) = module[id].body() else { return false };
    errors.stays_clean(|errors| verify_body(&Within { module, id, body }, memory, errors))
}

/// The function that is being checked.
#[derive(Clone, Copy)]
struct Within<'a> {
    module: &'a Module,
    id: GlobalId,
    body: &'a Body,
}

impl Within<'_> {
    fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.body, value)
    }

    /// The name of the function that an instruction calls; empty if it calls none by name.
    fn callee_name(&self, data: &InstData) -> &str {
        self.module.callee(data).map_or("", |callee| self.module.name(callee))
    }

    /// The operands of each of a call's bundles that has this tag.
    fn bundles<'a>(&'a self, data: &'a InstData, tag: &'a str) -> impl Iterator<Item = &'a [Value]> + 'a {
        let info = data.op.call().map(|call| &self.module.calls[call]);
        let mut start = 1 + info.map_or(0, |info| info.argument_count);
        info.into_iter().flat_map(|info| &info.bundles).filter_map(move |&(name, count)| {
            start += count;
            (&self.module.symbols[name] == tag).then(|| &data.operands[start - count..start])
        })
    }

    /// The instruction that `value` is, but for casts and offsets of zero.
    fn behind_casts(&self, mut value: Value) -> Value {
        for _ in 0..limits::NESTING {
            let Some(data) = self.body.definition(value) else { break };
            let stays_put = matches!(data.op, Op::Gep { .. })
                && data.operands[1..].iter().all(|&it| self.module.as_int(it) == Some(0));
            if !stays_put && !matches!(data.op, Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast)) {
                break;
            }
            value = data.operands[0];
        }
        value
    }

    fn is_alloca(&self, value: Value) -> bool {
        self.body.definition(value).is_some_and(|data| matches!(data.op, Op::Alloca { .. }))
    }
}

fn verify_body(within: &Within<'_>, memory: &mut Memory<'_>, errors: &mut Faults) {
    let &Within { module, id, body } = within;
    let returns = module.types.signature(module[id].value_type).map_or(Type::VOID, |signature| signature.result);
    if !errors.stays_clean(|errors| errors.check(|| structure::check(module[id].span, body))) {
        return;
    }
    let mut has_sound_edges = true;
    let is_typed = errors.stays_clean(|errors| {
        for data in body.all_insts().map(|inst| &body[inst]) {
            let is_typed = errors.stays_clean(|errors| errors.check(|| Typing { module, body, returns, data }.check()));
            has_sound_edges &= is_typed || data.successors().next().is_none();
        }
    });
    if !has_sound_edges {
        return;
    }
    let flow = body.flow();
    let (cfg, dominators) = (&flow.cfg, flow.dominators());
    let is_ssa = errors.stays_clean(|errors| ssa::check(module, body, cfg, dominators, errors));
    if !is_typed {
        return;
    }
    let mut may_have_tokens = false;
    for inst in body.all_insts() {
        errors.check(|| {
            if let Some(call) = body[inst].op.call() {
                may_have_tokens |= body[inst].ty == Type::TOKEN || !module.calls[call].bundles.is_empty();
                calls::check(within, inst, &mut memory.attributes)?;
                intrinsics::check_call(within, inst, &mut memory.declarations, &mut memory.escapes)?;
            } else {
                intrinsics::forbid_addresses(module, &body[inst].operands, body[inst].span)?;
            }
            memory.nodes.check_attachments(&body[inst])
        });
    }
    errors.check(|| exceptions::check(within, cfg));
    if is_ssa && may_have_tokens {
        errors.check(|| convergence::check(within, cfg, &memory.declarations));
    }
}

/// A constant expression follows the rules of the instruction that it looks like.
pub(crate) fn check_expression(module: &Module, constant: Const, span: Span) -> Result<()> {
    let ConstData { ty, kind: ConstKind::Expr(expr) } = &module.constants[constant] else { return Ok(()) };
    let operands: Operands = expr.operands.iter().map(|&operand| operand.into()).collect();
    let data = &InstData::new(expr.op, *ty, &operands, span);
    Typing { module, body: &Body::default(), returns: Type::VOID, data }.check()
}

#[inline]
fn require(holds: bool, rule: &'static str, span: Span, message: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Diagnostic::error(rule, span, message)) }
}

#[derive(Default)]
struct Faults(Vec<Diagnostic>);

impl Faults {
    fn is_full(&self) -> bool {
        self.0.len() >= limits::ERRORS
    }

    /// Wording a fault can be slow, so `check` is not even run once there are enough.
    fn check(&mut self, check: impl FnOnce() -> Result<()>) {
        if !self.is_full()
            && let Err(error) = check()
        {
            self.add(*error);
        }
    }

    #[cold]
    fn add(&mut self, fault: Diagnostic) {
        self.0.push(fault);
    }

    /// Whether `checks` ran, and found nothing.
    fn stays_clean(&mut self, checks: impl FnOnce(&mut Faults)) -> bool {
        let before = self.0.len();
        checks(self);
        self.0.len() == before && !self.is_full()
    }
}
