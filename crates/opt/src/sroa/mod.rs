//! Scalar replacement: a slot that is only accessed at fixed offsets becomes one variable for each piece, and those
//! become SSA values. Unlike `mem2reg`, this sees through casts, constant `getelementptr`s, copies and unions.
//!
//! [`expand`] first turns copies, fills and accesses of aggregates into accesses of scalars. [`slices`] then cuts the slot
//! wherever one of those begins or ends.

mod expand;
mod slices;
mod usage;

use crate::mem2reg::{accessed_whole, static_slots};
use crate::{Pass, Remarks, Run, promote};
use usage::Usage;
use warpglass_analysis::Uses;
use warpglass_ir::*;

pub static SROA: Pass = Pass {
    name: "sroa",
    summary: "Splits variables on the stack into their fields, and turns those into SSA values",
    run: Run::Function(|module, _, body, remarks| Ok(run(module, body, remarks))),
};

/// A round can expand what the next splits, and free a variable whose address another held.
const ROUNDS: usize = 8;

fn run(module: &mut Module, body: &mut Body, remarks: &mut Remarks) -> bool {
    let (mut usage, mut changed) = (Usage::default(), false);
    let mut waiting = static_slots(module, body);
    for round in 1..=ROUNDS {
        if waiting.is_empty() {
            break;
        }
        // Most slots are scalars that need no cutting, and then nobody's users have to be found.
        let is_whole = accessed_whole(module, body, &waiting, |_, _| {});
        let is_ready = |types: &Types, (slot, ty): (Inst, Type)| is_whole(slot) && types.scalar_bits(ty).is_some();
        let uses = waiting.iter().any(|&slot| !is_ready(&module.types, slot)).then(|| Uses::of(body));
        let (mut variables, mut refused) = (Vec::with_capacity(waiting.len()), Vec::new());
        let (mut progressed, mut expansions) = (false, Vec::new());
        for (slot, allocated) in std::mem::take(&mut waiting) {
            let Some(uses) = uses.as_ref().filter(|_| !is_ready(&module.types, (slot, allocated))) else {
                variables.push(slot);
                progressed = true;
                continue;
            };
            let verdict = usage.survey(module, body, uses, slot, allocated);
            let wanted = verdict.map(|()| expand::plan(module, body, &usage, allocated));
            let outcome = match wanted {
                Ok(planned) if planned.is_empty() => {
                    slices::split(module, body, &usage, slot, allocated, &mut variables)
                }
                Ok(planned) => {
                    expansions.extend(planned);
                    waiting.push((slot, allocated));
                    continue;
                }
                Err(refusal) => Err(refusal),
            };
            match outcome {
                Ok(()) => progressed = true,
                Err(refusal) => refused.push((slot, allocated, refusal)),
            }
            if outcome.is_ok() && usage.pieces.iter().any(|piece| piece.offset > 0) {
                remarks.applied("split", body[slot].span, || "this variable is split into values of their own".into());
            }
        }
        changed |= progressed || !expansions.is_empty();
        expansions.into_iter().for_each(|expansion| expansion.apply(module, body));
        promote(module, body, &variables);
        body.commit_replacements();
        for (slot, allocated, (culprit, why)) in refused {
            // If the store of its address has gone, the address may now go nowhere.
            if body.parent(culprit).is_none() && round < ROUNDS {
                waiting.push((slot, allocated));
            } else {
                let who = remarks.cite(module, &body[culprit]);
                remarks.missed("stays-in-memory", body[slot].span, || {
                    format!("this variable stays in memory: {who} {why}")
                });
            }
        }
    }
    changed
}
