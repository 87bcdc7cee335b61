//! Constant folding and local simplification.
//!
//! A rule looks at one instruction and the definitions of its operands. It either names a value that is the same,
//! or a simpler operation to put in the instruction's place. No rule changes what a float operation gives.

mod fold;
mod integer;
mod other;

use crate::{Pass, Run, remove_dead_code};
use warpglass_ir::*;

pub static INSTCOMBINE: Pass = Pass {
    name: "instcombine",
    summary: "Folds constants and simplifies instructions",
    run: Run::Function(|module, _, body, _| Ok(combine(module, body))),
};

/// Bounds the sweeps over a function, and the rewrites of one instruction within a sweep.
const ROUNDS: usize = 4;

enum Rewrite {
    Same(Value),
    /// Loses its flags and metadata, and keeps its type and location.
    Becomes(Op, Operands),
}

fn becomes(op: Op, operands: &[Value]) -> Option<Rewrite> {
    Some(Rewrite::Becomes(op, Operands::from_slice(operands)))
}

struct Combiner<'a> {
    module: &'a mut Module,
    body: &'a mut Body,
    cfg: &'a Cfg,
    dominators: &'a std::cell::OnceCell<Dominators>,
}

pub fn combine(module: &mut Module, body: &mut Body) -> bool {
    let (cfg, dominators) = (Cfg::new(body), Default::default());
    let mut combiner = Combiner { module, body, cfg: &cfg, dominators: &dominators };
    let mut changed = false;
    for _ in 0..ROUNDS {
        let insts = combiner.body.snapshot(cfg.order().iter().copied());
        let swept = insts.iter().filter(|&&inst| combiner.simplify(inst)).count() > 0;
        changed |= swept;
        // Only a phi can come before what it uses, and so have missed a change.
        let mut phis = insts.into_iter().filter(|&inst| combiner.body[inst].op == Op::Phi).collect::<Vec<_>>();
        phis.retain(|&phi| swept && combiner.body.parent(phi).is_some() && combiner.simplify(phi));
        if phis.is_empty() {
            break;
        }
    }
    changed | remove_dead_code(module, body)
}

impl Combiner<'_> {
    fn simplify(&mut self, inst: Inst) -> bool {
        self.body.resolve_operands(inst);
        let mut changed = self.put_constant_last(inst);
        for _ in 0..ROUNDS {
            match self.rewrite(inst) {
                None => break,
                Some(Rewrite::Same(value)) => {
                    self.body.replace(inst, value);
                    return true;
                }
                Some(Rewrite::Becomes(op, operands)) => {
                    let (data, location) = (&mut self.body[inst], self.module.symbols.find("dbg"));
                    (data.op, data.operands, data.flags) = (op, operands, Flags::empty());
                    data.metadata = self.module.metadata.filter(data.metadata, |kind, _| Some(kind) == location);
                    self.body.resolve_operands(inst);
                    self.put_constant_last(inst);
                    changed = true;
                }
            }
        }
        changed
    }

    fn put_constant_last(&mut self, inst: Inst) -> bool {
        let data = &mut self.body[inst];
        let op = match data.op {
            Op::Binary(op) if op.is_commutative() => data.op,
            Op::ICmp(predicate) => Op::ICmp(predicate.swapped()),
            _ => return false,
        };
        let is_backwards = data.operands[0].as_const().is_some() && data.operands[1].as_const().is_none();
        if is_backwards {
            data.op = op;
            data.operands.swap(0, 1);
        }
        is_backwards
    }

    fn rewrite(&mut self, inst: Inst) -> Option<Rewrite> {
        if let Some(constant) = fold::fold(self.module, self.body, &self.body[inst]) {
            return Some(Rewrite::Same(constant));
        }
        let data = &self.body[inst];
        let ty = data.ty;
        match (data.op, &data.operands[..]) {
            (Op::Binary(op), &[left, right]) => self.binary(op, ty, left, right),
            (Op::ICmp(predicate), &[left, right]) if ty == Type::I1 => self.icmp(predicate, left, right),
            (Op::Cast(op), &[value]) => self.cast(op, value, ty),
            (Op::Select, &[condition, if_true, if_false]) => self.select(condition, if_true, if_false),
            (Op::Phi, _) => self.phi(inst),
            (Op::Gep { source }, _) => self.gep(inst, source),
            (Op::FNeg, &[value]) => self.operands_of(value, Op::FNeg).map(|[inner]| Rewrite::Same(inner)),
            (Op::ExtractValue(path), &[aggregate]) => self.extract_value(aggregate, path),
            (Op::ExtractElement, &[vector, index]) => self.extract_element(vector, index),
            (Op::Call(_), &[_, value, _]) if self.module.intrinsic(data) == Some(Intrinsic::Expect) => {
                Some(Rewrite::Same(value))
            }
            _ => None,
        }
    }

    /// The operands of `value`, if it is an `op`.
    fn operands_of<const N: usize>(&self, value: Value, op: Op) -> Option<[Value; N]> {
        self.body.definition(value).filter(|data| data.op == op)?.operands[..].try_into().ok()
    }

    /// The `x` and `C` of a `value` that is `x op C`.
    fn with_constant(&self, value: Value, op: BinaryOp) -> Option<(Value, u64)> {
        let [left, right] = self.operands_of(value, Op::Binary(op))?;
        Some((left, self.module.as_int(right)?))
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

    fn becomes_with_constant(&mut self, op: BinaryOp, left: Value, right: u64) -> Option<Rewrite> {
        becomes(Op::Binary(op), &[left, self.module.number(self.type_of(left), right)])
    }
}
