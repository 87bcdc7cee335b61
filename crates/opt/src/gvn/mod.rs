//! Global value numbering down the dominator tree. Beyond `early-cse` it merges phis, uses what the branches above a
//! block have established, and follows loads past stores that cannot touch them.

mod conditions;
mod loads;

use crate::expression::{Available, Expression, shared_value};
use crate::fold::fold;
use crate::{Pass, Remarks, Run, remove_dead_code};
use conditions::Conditions;
use warpglass_analysis::effects::{Effect, effect};
use warpglass_ir::*;

pub static GVN: Pass = Pass {
    name: "gvn",
    summary: "Reuses equal values and loads across blocks, and uses what branches establish",
    run: Run::Function(|module, id, body, remarks| {
        let numbered = number_values(module, body, remarks);
        let reused = loads::eliminate(module, id, body, remarks);
        if reused {
            number_values(module, body, remarks);
        }
        if numbered || reused {
            remove_dead_code(module, body);
        }
        Ok(numbered || reused)
    }),
};

fn number_values(module: &mut Module, body: &mut Body, remarks: &mut Remarks) -> bool {
    let flow = body.flow();
    let (mut available, mut conditions, mut changed) = (Available::new(&flow, body), Conditions::new(&flow), false);
    for &block in flow.dominators().preorder() {
        conditions.enter(module, body, block);
        let mut next = body.first_inst(block);
        while let Some(inst) = next {
            next = body.next_inst(inst);
            body.resolve_operands(inst);
            changed |= conditions.substitute(module, body, inst, remarks);
            let data = &body[inst];
            if data.op != Op::Phi && effect(module, data) != Effect::None {
                continue;
            }
            let known = conditions.verdict(data, block).map(|verdict| {
                remarks.applied("known-condition", data.span, || format!("this is {verdict}, given a branch above it"));
                module.bool(verdict)
            });
            let context = if data.op == Op::Phi { block.index() as u32 } else { 0 };
            let value = known.or_else(|| fold(module, body, &body[inst])).or_else(|| {
                let expression = Expression::of(&body[inst], context);
                let earlier = available.find_or_insert(expression, block, inst)?;
                Some(shared_value(module, body, earlier, inst))
            });
            if let Some(value) = value {
                body.replace(inst, value);
                changed = true;
            }
        }
    }
    body.commit_replacements();
    changed
}
