//! Common subexpressions, in one walk down the dominator tree.
//!
//! Memory is tracked by generations: anything that may write or synchronise starts a new one, and so does a block
//! with several predecessors. A load is the same as an earlier load or store only within one generation.

use crate::{Pass, Run};
use rustc_hash::FxHashMap;
use warpglass_analysis::effects::{Effect, effect};
use warpglass_ir::*;

pub static EARLY_CSE: Pass = Pass {
    name: "early-cse",
    summary: "Reuses values that were computed or loaded before",
    run: Run::Function(|module, _, body, _| Ok(run(module, body))),
};

#[derive(PartialEq, Eq, Hash)]
struct Expression {
    op: Op,
    ty: Type,
    operands: Operands,
    /// Zero for what does not read memory.
    generation: u32,
}

impl Expression {
    fn load(ty: Type, pointer: Value, generation: u32) -> Expression {
        Expression { op: Op::Load(Access::default()), ty, operands: Operands::from_slice(&[pointer]), generation }
    }

    fn of(data: &InstData, generation: u32) -> Expression {
        let mut operands = data.operands.clone();
        match data.op {
            Op::Load(_) => return Expression::load(data.ty, operands[0], generation),
            Op::Binary(op) if op.is_commutative() => operands.sort_unstable(),
            _ => {}
        }
        Expression { op: data.op, ty: data.ty, operands, generation }
    }
}

fn run(module: &mut Module, body: &mut Body) -> bool {
    let cfg = Cfg::new(body);
    let dominators = Dominators::new(body, &cfg);
    // An entry whose block does not dominate the current one never will again, so it can simply be overwritten.
    let mut available = FxHashMap::<Expression, (Block, Inst)>::default();
    let mut generations = SecondaryMap::<Block, u32>::new();
    let (mut newest, mut changed) = (0, false);
    for &block in dominators.preorder() {
        newest += 1;
        let mut generation = if let &[only] = cfg.predecessors(block) { generations[only] } else { newest };
        let mut next = body.first_inst(block);
        while let Some(inst) = next {
            next = body.next_inst(inst);
            body.resolve_operands(inst);
            let data = &body[inst];
            let expression = match (data.op, effect(module, data)) {
                (Op::Phi | Op::Alloca { .. } | Op::Debug { .. } | Op::Br | Op::CondBr | Op::Switch, _) => continue,
                (_, Effect::None) => Expression::of(data, 0),
                (_, Effect::Reads) => Expression::of(data, generation),
                (op, Effect::Any) => {
                    newest += 1;
                    generation = newest;
                    if matches!(op, Op::Store(access) if access.is_plain()) {
                        let ty = module.type_of(body, data.operands[0]);
                        available.insert(Expression::load(ty, data.operands[1], generation), (block, inst));
                    }
                    continue;
                }
            };
            let entry = available.entry(expression).or_insert((block, inst));
            if entry.1 != inst && dominators.dominates(entry.0, block) {
                reuse(module, body, entry.1, inst);
                changed = true;
            } else {
                *entry = (block, inst);
            }
        }
        generations[block] = generation;
    }
    changed
}

fn reuse(module: &mut Module, body: &mut Body, earlier: Inst, later: Inst) {
    if let Op::Store(_) = body[earlier].op {
        return body.replace(later, body[earlier].operands[0]);
    }
    // The survivor may promise only what both did.
    let InstData { flags, metadata, .. } = body[later];
    body[earlier].flags &= flags;
    if body[earlier].metadata != metadata {
        let (shared, location) = (module.metadata[metadata].to_vec(), module.symbols.find("dbg"));
        let is_kept = |kind, node| Some(kind) == location || shared.contains(&(kind, node));
        body[earlier].metadata = module.metadata.filter(body[earlier].metadata, is_kept);
    }
    body.replace(later, earlier.into());
}
