//! The verifier: whether a module is well formed. It changes nothing and does not look for undefined behaviour.
//!
//! A function is checked in steps, each of which may rely on those before: the shape of blocks, then the types of
//! each instruction, then phis and dominance.

mod globals;
mod memory;
mod ssa;
mod structure;
mod typing;

use crate::*;
use typing::Typing;

/// The module's faults, in the order of the source. There are at most [`limits::ERRORS`].
pub fn verify(module: &Module) -> Vec<Diagnostic> {
    let mut errors = Errors::default();
    for &id in module.globals() {
        errors.check(|| globals::check(module, id));
        if let Some(body) = module[id].body() {
            verify_body(module, id, body, &mut errors);
        }
    }
    errors.0.sort_by_key(|error| error.span.start);
    errors.0
}

fn verify_body(module: &Module, id: GlobalId, body: &Body, errors: &mut Errors) {
    let before = errors.0.len();
    errors.check(|| structure::check(module[id].span, body));
    if errors.0.len() > before || errors.is_full() {
        return;
    }
    let returns = module.types.signature(module[id].value_type).map_or(Type::VOID, |signature| signature.result);
    for inst in body.all_insts() {
        errors.check(|| Typing { module, body, returns, data: &body[inst] }.check());
    }
    if errors.0.len() == before {
        ssa::check(module, body, errors);
    }
}

/// A constant expression follows the rules of the instruction that it looks like.
pub(crate) fn check_expression(module: &Module, constant: Const, span: Span) -> Result<()> {
    let ConstData { ty, kind: ConstKind::Expr(expr) } = &module.constants[constant] else { return Ok(()) };
    let operands: Operands = expr.operands.iter().map(|&operand| operand.into()).collect();
    let data = &InstData::new(expr.op, *ty, &operands, span);
    Typing { module, body: &Body::default(), returns: Type::VOID, data }.check()
}

#[derive(Default)]
struct Errors(Vec<Diagnostic>);

impl Errors {
    fn is_full(&self) -> bool {
        self.0.len() >= limits::ERRORS
    }

    /// Wording an error can be slow, so `check` is not even run once there are enough.
    fn check(&mut self, check: impl FnOnce() -> Result<()>) {
        if !self.is_full() {
            self.0.extend(check().err().map(|error| *error));
        }
    }
}
