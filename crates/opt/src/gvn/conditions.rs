//! What must hold in a block, given the branches that lead to it.

use crate::Remarks;
use rustc_hash::FxHashMap;
use warpglass_ir::*;

/// How many levels of `and` and `or` a condition is taken apart through.
const DEPTH: u32 = 4;

/// Each entry holds wherever its block dominates.
pub(super) struct Conditions<'a> {
    flow: &'a Flow,
    constants: FxHashMap<Value, (Block, Value)>,
    /// A bit for each key of `constants`, by its number, which spares nearly all searches.
    filter: [u64; 16],
    relations: FxHashMap<(Value, Value), (Block, IntPredicate)>,
}

/// Whether `given` rules out every case in which `asked` fails.
fn implies(given: IntPredicate, asked: IntPredicate) -> bool {
    let cases = |it: IntPredicate| [it.accepts_less(), it.accepts_equal(), it.swapped().accepts_less()];
    (given.is_signed() == asked.is_signed() || given.is_equality() || asked.is_equality())
        && cases(given).into_iter().zip(cases(asked)).all(|(possible, accepted)| !possible || accepted)
}

impl<'a> Conditions<'a> {
    pub fn new(flow: &'a Flow) -> Self {
        Conditions { flow, constants: FxHashMap::default(), filter: [0; 16], relations: FxHashMap::default() }
    }

    pub fn enter(&mut self, module: &mut Module, body: &Body, block: Block) {
        let &[from] = self.flow.cfg.predecessors(block) else { return };
        if let Some((condition, targets)) = body[body.terminator(from)].fork() {
            self.assume(module, body, block, condition, targets[0] == block, DEPTH);
        }
    }

    fn assume(&mut self, module: &mut Module, body: &Body, block: Block, condition: Value, truth: bool, depth: u32) {
        if condition.as_const().is_some() {
            return;
        }
        let (known, opposite) = (module.bool(truth), module.bool(!truth));
        self.learn(condition, block, known);
        let Some(data) = body.definition(condition).filter(|_| depth > 0) else { return };
        let parts = match (data.op, &data.operands[..], truth) {
            (Op::Binary(BinaryOp::And), &[a, b], true) | (Op::Binary(BinaryOp::Or), &[a, b], false) => [a, b],
            (Op::Select, &[a, b, other], true) | (Op::Select, &[a, other, b], false) if other == opposite => [a, b],
            (Op::ICmp(predicate), &[left, right], _) => {
                let predicate = if truth { predicate } else { predicate.inverse() };
                self.relations.insert((left, right), (block, predicate));
                self.relations.insert((right, left), (block, predicate.swapped()));
                // Equal pointers need not be interchangeable, so only numbers are put in.
                if predicate == IntPredicate::Eq && module.as_int(right).is_some() && left.as_const().is_none() {
                    self.learn(left, block, right);
                }
                return;
            }
            _ => return,
        };
        parts.into_iter().for_each(|part| self.assume(module, body, block, part, truth, depth - 1));
    }

    fn learn(&mut self, value: Value, block: Block, constant: Value) {
        self.filter[value.inst_index() / 64 % 16] |= 1 << (value.inst_index() % 64);
        self.constants.insert(value, (block, constant));
    }

    /// Puts constants in for the operands that are known here.
    #[inline]
    pub fn substitute(&self, module: &Module, body: &mut Body, inst: Inst, remarks: &mut Remarks) -> bool {
        let mut bits = 0;
        body[inst]
            .operands
            .for_each_padded(|it| bits |= self.filter[it.inst_index() / 64 % 16] >> (it.inst_index() % 64));
        if bits & 1 == 0 || body[inst].op == Op::Phi || body[inst].op.is_debug() {
            return false;
        }
        let (block, mut changed) = (body.block_of(inst), false);
        for index in 0..body[inst].operands.len() {
            let entry = self.constants.get(&body[inst].operands[index]);
            let Some(&(_, constant)) = entry.filter(|entry| self.flow.dominates(entry.0, block)) else { continue };
            (body[inst].operands[index], changed) = (constant, true);
            if body[inst].op == Op::CondBr {
                remarks.applied("known-condition", body[inst].span, || {
                    format!("this condition is {}, given a branch above it", module.as_int(constant) == Some(1))
                });
            }
        }
        changed
    }

    /// The result of a comparison, if it follows from one that was branched on.
    pub fn verdict(&self, data: &InstData, block: Block) -> Option<bool> {
        let Op::ICmp(asked) = data.op else { return None };
        let entry = self.relations.get(&(data.operands[0], data.operands[1]));
        let &(_, given) = entry.filter(|entry| self.flow.dominates(entry.0, block))?;
        [(asked, true), (asked.inverse(), false)].into_iter().find(|it| implies(given, it.0)).map(|it| it.1)
    }
}
