//! What makes two instructions compute the same thing.

use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash, Hasher};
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

    #[inline]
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
    /// By hash, the newest entry. Only this small table is visited at random.
    buckets: Vec<u32>,
    entries: Vec<Entry>,
}

struct Entry {
    expression: Expression,
    block: Block,
    inst: Inst,
    /// The one before it in its bucket.
    older: u32,
}

impl<'a> Available<'a> {
    pub fn new(flow: &'a Flow, body: &Body) -> Self {
        let buckets = vec![u32::MAX; (2 * body.inst_count()).next_power_of_two()];
        Available { flow, buckets, entries: Vec::with_capacity(body.inst_count()) }
    }

    #[inline]
    fn entry(&mut self, expression: Expression, block: Block, inst: Inst) -> &mut Entry {
        let bucket = FxBuildHasher.hash_one(&expression) as usize & (self.buckets.len() - 1);
        let mut next = self.buckets[bucket] as usize;
        while let Some(entry) = self.entries.get(next) {
            if entry.expression == expression {
                return &mut self.entries[next];
            }
            next = entry.older as usize;
        }
        let older = std::mem::replace(&mut self.buckets[bucket], self.entries.len() as u32);
        self.entries.push_mut(Entry { expression, block, inst, older })
    }

    pub fn insert(&mut self, expression: Expression, block: Block, inst: Inst) {
        let entry = self.entry(expression, block, inst);
        (entry.block, entry.inst) = (block, inst);
    }

    /// The instruction that has computed this already; without one, `inst` does from now on.
    pub fn find_or_insert(&mut self, expression: Expression, block: Block, inst: Inst) -> Option<Inst> {
        let (flow, entry) = (self.flow, self.entry(expression, block, inst));
        if entry.inst != inst && !flow.dominates(entry.block, block) {
            (entry.block, entry.inst) = (block, inst);
        }
        (entry.inst != inst).then_some(entry.inst)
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
