//! What makes two instructions compute the same thing.

use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};
use std::mem::{Discriminant, discriminant};
use warpglass_ir::*;

#[derive(PartialEq)]
pub(crate) struct Expression {
    operands: Operands,
    ty: Type,
    details: u64,
    kind: Discriminant<Op>,
    /// Tells apart what the operands do not: states of memory, or the blocks of phis.
    context: u32,
}

impl Expression {
    #[inline(always)]
    fn new(op: Op, ty: Type, operands: Operands, context: u32) -> Expression {
        Expression { operands, ty, details: op.details(), kind: discriminant(&op), context }
    }

    #[inline]
    pub fn load(ty: Type, pointer: Value, context: u32) -> Expression {
        Expression::new(Op::Load(Access::default()), ty, Operands::from_slice(&[pointer]), context)
    }

    #[inline(always)]
    pub fn of(data: &InstData, context: u32) -> Expression {
        let in_order = |op: Op, left: Value, right: Value| {
            Expression::new(op, data.ty, Operands::from_slice(&[left.min(right), left.max(right)]), context)
        };
        match (data.op, &data.operands[..]) {
            (Op::Load(_), &[pointer]) => Expression::load(data.ty, pointer, context),
            (op @ Op::Binary(kind), &[left, right]) if kind.is_commutative() => in_order(op, left, right),
            (Op::ICmp(predicate), &[left, right]) => {
                in_order(Op::ICmp(if left > right { predicate.swapped() } else { predicate }), left, right)
            }
            (Op::Phi, _) => {
                let mut operands = data.operands.clone();
                operands.as_chunks_mut::<2>().0.sort_unstable_by_key(|entry| entry[1]);
                Expression::new(Op::Phi, data.ty, operands, context)
            }
            (op, _) => Expression::new(op, data.ty, data.operands.clone(), context),
        }
    }

    #[inline]
    fn hash(&self) -> usize {
        let mut hasher = FxHasher::default();
        (self.ty, self.details, self.kind, self.context).hash(&mut hasher);
        self.operands.for_each_padded(|operand| operand.hash(&mut hasher));
        hasher.finish() as usize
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

    #[inline(always)]
    fn entry(&mut self, expression: Expression, block: Block, inst: Inst) -> &mut Entry {
        let bucket = expression.hash() & (self.buckets.len() - 1);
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
    #[inline(always)]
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
