//! Common subexpressions, in one walk down the dominator tree.
//!
//! Memory is tracked by generations: anything that may write or synchronise starts a new one, and so does a block
//! with several predecessors. A load is the same as an earlier load or store only within one generation.

use crate::expression::{Available, Expression, shared_value};
use crate::{Pass, Run};
use warpglass_analysis::effects::{Effect, effect};
use warpglass_ir::*;

pub static EARLY_CSE: Pass = Pass {
    name: "early-cse",
    summary: "Reuses values that were computed or loaded before",
    run: Run::Function(|module, _, body, _| Ok(run(module, body))),
};

fn run(module: &mut Module, body: &mut Body) -> bool {
    let flow = body.flow();
    let (mut available, mut generations) = (Available::new(&flow, body), SecondaryMap::<Block, u32>::new());
    let (mut newest, mut changed) = (0, false);
    for &block in flow.dominators().preorder() {
        newest += 1;
        let mut generation = if let &[only] = flow.cfg.predecessors(block) { generations[only] } else { newest };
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
                        available.insert(Expression::load(ty, data.operands[1], generation), block, inst);
                    }
                    continue;
                }
            };
            if let Some(earlier) = available.find_or_insert(expression, block, inst) {
                let value = shared_value(module, body, earlier, inst);
                body.replace(inst, value);
                changed = true;
            }
        }
        generations[block] = generation;
    }
    changed
}
