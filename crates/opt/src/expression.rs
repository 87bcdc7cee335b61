//! What makes two instructions compute the same thing.

use rustc_hash::FxHashMap;
use std::hash::{Hash, Hasher};
use warpglass_ir::*;

#[derive(PartialEq, Eq)]
pub(crate) struct Expression {
    op: Op,
    ty: Type,
    operands: Operands,
    /// Tells apart what the operands do not: states of memory, or the blocks of phis.
    context: u32,
}

impl Hash for Expression {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.op, self.ty, self.context).hash(state);
        self.operands.iter().for_each(|operand| operand.hash(state));
    }
}

impl Expression {
    pub fn load(ty: Type, pointer: Value, context: u32) -> Expression {
        Expression { op: Op::Load(Access::default()), ty, operands: operands_from(&[pointer]), context }
    }

    pub fn of(data: &InstData, context: u32) -> Expression {
        let (mut op, mut operands) = (data.op, operands_from(&data.operands));
        match op {
            Op::Load(_) => return Expression::load(data.ty, operands[0], context),
            Op::Binary(op) if op.is_commutative() && operands[0] > operands[1] => operands.swap(0, 1),
            Op::ICmp(predicate) if operands[0] > operands[1] => {
                op = Op::ICmp(predicate.swapped());
                operands.swap(0, 1);
            }
            Op::Phi => operands.as_chunks_mut::<2>().0.sort_unstable_by_key(|entry| entry[1]),
            _ => {}
        }
        Expression { op, ty: data.ty, operands, context }
    }
}

/// The expressions that a walk down the dominator tree has met. An entry whose block does not dominate the current one
/// never will again, so it can simply be overwritten.
pub(crate) struct Available<'a> {
    flow: &'a Flow,
    entries: FxHashMap<Expression, (Block, Inst)>,
}

impl<'a> Available<'a> {
    pub fn new(flow: &'a Flow, body: &Body) -> Self {
        Available { flow, entries: FxHashMap::with_capacity_and_hasher(body.inst_count(), Default::default()) }
    }

    pub fn insert(&mut self, expression: Expression, block: Block, inst: Inst) {
        self.entries.insert(expression, (block, inst));
    }

    /// The instruction that has computed this already; without one, `inst` does from now on.
    pub fn find_or_insert(&mut self, expression: Expression, block: Block, inst: Inst) -> Option<Inst> {
        let entry = self.entries.entry(expression).or_insert((block, inst));
        if !self.flow.dominates(entry.0, block) {
            *entry = (block, inst);
        }
        (entry.1 != inst).then_some(entry.1)
    }
}

/// The value that `earlier` computed, loaded or stored, fit to stand for `later`: it may promise only what both did.
pub(crate) fn shared_value(module: &mut Module, body: &mut Body, earlier: Inst, later: Inst) -> Value {
    if let Op::Store(_) = body[earlier].op {
        return body[earlier].operands[0];
    }
    let InstData { flags, metadata, .. } = body[later];
    body[earlier].flags &= flags;
    if body[earlier].metadata != metadata {
        let (shared, location) = (module.metadata[metadata].to_vec(), module.symbols.find("dbg"));
        let is_kept = |kind, node| Some(kind) == location || shared.contains(&(kind, node));
        body[earlier].metadata = module.metadata.filter(body[earlier].metadata, is_kept);
    }
    earlier.into()
}
