//! Constant folding and local simplification.
//!
//! A rule looks at one instruction, the definitions of its operands, and what is known of their bits. It names a value
//! that is the same, or a simpler operation to put in the instruction's place. No rule adds to the work.

mod aggregates;
mod casts;
mod choices;
mod comparisons;
mod floats;
mod integers;
mod pointers;

use crate::fold::fold;
use crate::{Pass, Run, remove_dead_code};
use warpglass_analysis::{Facts, Known};
use warpglass_ir::*;

pub static INSTCOMBINE: Pass = Pass {
    name: "instcombine",
    summary: "Folds constants and simplifies instructions",
    run: Run::Function(|module, _, body, _| Ok(run(module, body, true))),
};

/// For legalised code.
pub static LATE_INSTCOMBINE: Pass =
    Pass { run: Run::Function(|module, _, body, _| Ok(combine(module, body))), ..INSTCOMBINE };

/// Bounds the sweeps over a function, and the rewrites of one instruction within a sweep.
const ROUNDS: usize = 4;

enum Rewrite {
    Same(Value),
    /// Keeps its type and location, and loses its other metadata.
    Becomes(Op, Flags, Operands),
    Calls(Intrinsic, Operands),
}

fn becomes(op: Op, operands: &[Value]) -> Option<Rewrite> {
    becomes_flagged(op, Flags::empty(), operands)
}

fn becomes_flagged(op: Op, flags: Flags, operands: &[Value]) -> Option<Rewrite> {
    Some(Rewrite::Becomes(op, flags & op.allowed_flags(), Operands::from_slice(operands)))
}

fn calls(intrinsic: Intrinsic, arguments: &[Value]) -> Option<Rewrite> {
    Some(Rewrite::Calls(intrinsic, Operands::from_slice(arguments)))
}

struct Combiner<'a> {
    module: &'a mut Module,
    body: &'a mut Body,
    flow: &'a Flow,
    facts: &'a Facts,
    /// Whether a rule may bring in a narrower type, an intrinsic or a constant expression.
    may_use_any_form: bool,
}

/// Keeps to the forms that the body has already, so that what was legal for a target stays so.
pub fn combine(module: &mut Module, body: &mut Body) -> bool {
    run(module, body, false)
}

fn run(module: &mut Module, body: &mut Body, may_use_any_form: bool) -> bool {
    body.commit_replacements();
    let (flow, facts) = (&*body.flow(), &Facts::new(body));
    let mut combiner = Combiner { module, body, flow, facts, may_use_any_form };
    let mut changed = false;
    for _ in 0..ROUNDS {
        let mut swept = false;
        for &block in flow.cfg.order() {
            let mut next = combiner.body.first_inst(block);
            while let Some(inst) = next {
                next = combiner.body.next_inst(inst);
                swept |= combiner.simplify(inst);
            }
        }
        changed |= swept;
        // Only a phi can come before what it uses, and so have missed a change.
        let blocks = flow.cfg.order().iter().filter(|_| swept);
        let mut phis: Vec<_> = blocks.flat_map(|&block| combiner.body.phis(block)).collect();
        phis.retain(|&phi| combiner.body.parent(phi).is_some() && combiner.simplify(phi));
        if phis.is_empty() {
            break;
        }
    }
    changed | remove_dead_code(module, body)
}

impl Combiner<'_> {
    #[inline]
    fn simplify(&mut self, inst: Inst) -> bool {
        self.body.resolve_operands(inst);
        let data = &self.body[inst];
        let has_rules = match data.op {
            Op::Store(_) | Op::Br | Op::CondBr | Op::Ret => false,
            Op::Gep { .. } => data.operands[1..].iter().all(|index| index.as_const().is_some()),
            Op::Load(_) => data.operands[0].as_const().is_some(),
            _ => true,
        };
        has_rules && self.apply_rules(inst)
    }

    fn apply_rules(&mut self, inst: Inst) -> bool {
        let mut changed = self.put_constant_last(inst);
        for _ in 0..ROUNDS {
            let value = match self.rewrite(inst) {
                None => break,
                Some(Rewrite::Calls(..)) if !self.may_use_any_form => break,
                Some(Rewrite::Same(value)) => value,
                Some(Rewrite::Calls(intrinsic, arguments)) => {
                    let InstData { ty, name, metadata, .. } = self.body[inst];
                    let call = Builder::before(self.module, self.body, inst).intrinsic(intrinsic, ty, &arguments);
                    let location = self.module.filter_attachments(metadata, |kind| kind == "dbg");
                    call.as_inst()
                        .into_iter()
                        .for_each(|call| (self.body[call].name, self.body[call].metadata) = (name, location));
                    call
                }
                Some(Rewrite::Becomes(op, flags, operands)) => {
                    let data = &mut self.body[inst];
                    (data.op, data.operands, data.flags) = (op, operands, flags);
                    data.metadata = self.module.filter_attachments(data.metadata, |kind| kind == "dbg");
                    self.facts.forget(inst);
                    self.body.resolve_operands(inst);
                    self.put_constant_last(inst);
                    changed = true;
                    continue;
                }
            };
            self.body.replace(inst, value);
            return true;
        }
        changed | self.add_safe_flags(inst)
    }

    #[inline(always)]
    fn put_constant_last(&mut self, inst: Inst) -> bool {
        let data = &self.body[inst];
        let op = match data.op {
            Op::Binary(op) if op.is_commutative() => data.op,
            Op::ICmp(predicate) => Op::ICmp(predicate.swapped()),
            _ => return false,
        };
        let is_backwards = data.operands[0].as_const().is_some() && data.operands[1].as_const().is_none();
        if is_backwards {
            self.body[inst].op = op;
            self.body[inst].operands.swap(0, 1);
        }
        is_backwards
    }

    #[inline(always)]
    fn rewrite(&mut self, inst: Inst) -> Option<Rewrite> {
        if let Some(constant) = fold(self.module, self.body, &self.body[inst]) {
            return Some(Rewrite::Same(constant));
        }
        let data = &self.body[inst];
        let (ty, flags) = (data.ty, data.flags);
        match (data.op, &data.operands[..]) {
            (Op::Binary(op), &[left, right]) if op.is_float() => self.float_binary(op, flags, left, right),
            (Op::Binary(op), &[left, right]) => self.binary(op, flags, left, right),
            (Op::ICmp(predicate), &[left, right]) if ty == Type::I1 => self.icmp(predicate, left, right),
            (Op::Cast(op), &[value]) => self.cast(op, value, ty),
            (Op::Select, &[condition, if_true, if_false]) => self.select(condition, if_true, if_false),
            (Op::Phi, _) => self.phi(inst),
            (Op::Gep { .. }, _) => self.gep(inst),
            (Op::Load(access), &[pointer]) if access.is_plain() => self.load(pointer, ty),
            (Op::FNeg, &[value]) => self.operands_of(value, Op::FNeg).map(|[inner]| Rewrite::Same(inner)),
            (Op::ExtractValue(path), &[aggregate]) => self.extract_value(aggregate, path),
            (Op::ExtractElement, &[vector, index]) => self.extract_element(vector, index),
            (Op::Call(_), &[_, left, right]) => match self.module.intrinsic(data)? {
                Intrinsic::Expect => Some(Rewrite::Same(left)),
                intrinsic => self.extremum(intrinsic, left, right),
            },
            _ => None,
        }
    }

    fn known(&self, value: Value) -> Option<Known> {
        self.facts.get(self.module, self.body, value)
    }

    /// The operands of `value`, if it is an `op`.
    fn operands_of<const N: usize>(&self, value: Value, op: Op) -> Option<[Value; N]> {
        self.body.definition(value).filter(|data| data.op == op)?.operands[..].try_into().ok()
    }

    fn flags_of(&self, value: Value) -> Flags {
        self.body.definition(value).map_or(Flags::empty(), |data| data.flags)
    }

    /// The `x` and `C` of a `value` that is `x op C`.
    fn with_constant(&self, value: Value, op: BinaryOp) -> Option<(Value, u64)> {
        let [left, right] = self.operands_of(value, Op::Binary(op))?;
        Some((left, self.module.as_int(right)?))
    }

    /// The `x` of a `value` that is `0 - x`.
    fn negative_of(&self, value: Value) -> Option<Value> {
        let [zero, negated] = self.operands_of(value, Op::Binary(BinaryOp::Sub))?;
        (self.module.as_int(zero) == Some(0)).then_some(negated)
    }

    fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.body, value)
    }

    /// The width of a scalar integer that is narrow enough to compute with.
    fn width(&self, ty: Type) -> Option<u32> {
        self.module.types.int_bits(ty).filter(|&bits| bits <= 64)
    }

    fn constant(&mut self, ty: Type, bits: u64) -> Option<Rewrite> {
        Some(Rewrite::Same(self.module.number(ty, bits)))
    }

    fn becomes_with_constant(&mut self, op: BinaryOp, flags: Flags, left: Value, right: u64) -> Option<Rewrite> {
        becomes_flagged(Op::Binary(op), flags, &[left, self.module.number(self.type_of(left), right)])
    }
}
