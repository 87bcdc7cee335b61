//! Rebuilds a CFG from selections and single-exit loops, without duplicating any instruction. The shape
//! is the one that [`Structure`](warpglass_analysis::Structure) reads.
//!
//! Each block is placed by its immediate dominator (as in Ramsey, "Beyond Relooper", 2022): inside an arm of that
//! block's branch if that is the only way to it, and otherwise after the branch, or after the loop that it leaves.
//! Unlike WebAssembly, our targets cannot jump out of several constructs. So a jump sets a flag for its target and
//! falls out of the bottom, and a block is guarded by its flag wherever threads may be on their way to another.
//!
//! While blocks move, phis and the values that leave loops are kept in stack slots. `mem2reg` then rebuilds SSA.

mod emit;
mod slots;

use crate::edges::can_be_rewired;
use crate::fix_irreducible::fix_irreducible;
use crate::loops::close_loops;
use crate::lower_switch::lower_switches;
use crate::{Pass, Remarks, Run, combine, promote, remove_unreachable_blocks};
use warpglass_ir::*;

/// For the back ends, which cannot go on without it.
pub static STRUCTURIZE: Pass = Pass {
    name: "structurizecfg",
    summary: "Rebuilds control flow from nested selections and single-exit loops",
    run: Run::Function(structurize),
};

/// For users: it leaves alone a function that it cannot rebuild.
pub(crate) static STRUCTURIZECFG: Pass = Pass {
    run: Run::Function(|module, id, body, remarks| {
        let mut attempt = body.clone();
        let refusal = match can_be_rewired(module, body).then(|| structurize(module, id, &mut attempt, remarks)) {
            Some(Ok(changed)) => {
                *body = attempt;
                return Ok(changed);
            }
            Some(Err(error)) => error.message,
            None => "it has exceptions, tokens or computed jumps".to_owned(),
        };
        remarks.missed("left-alone", module[id].span, || format!("this function is left alone: {refusal}"));
        Ok(false)
    }),
    ..STRUCTURIZE
};

/// How deeply selections and loops may nest.
const DEPTH: u32 = 120;

fn too_deep(span: Span) -> Box<Diagnostic> {
    Diagnostic::too_large(span, format!("control flow nests more than {DEPTH} deep here"))
}

/// Where each block goes.
struct Plan<'a> {
    loops: &'a Loops,
    /// For a block that is not inside an arm of its dominator's branch: the block or loop that it follows.
    owners: SecondaryMap<Block, Option<Block>>,
    after_branch: Lists<Block, Block>,
    after_loop: Lists<Block, Block>,
}

impl<'a> Plan<'a> {
    fn new(body: &Body, flow: &'a Flow) -> Result<Plan<'a>> {
        let (cfg, dominators, loops) = (&flow.cfg, flow.dominators(), flow.loops());
        if let Some(block) = loops.irreducible_edge {
            return Err(Diagnostic::too_large(
                body[body.terminator(block)].span,
                "this cycle is too tangled to make a loop of",
            ));
        }
        let (mut owners, mut after_branch, mut after_loop) = (SecondaryMap::new(), Vec::new(), Vec::new());
        for &block in cfg.order() {
            if loops.depth(block) > DEPTH {
                return Err(too_deep(body[block].span));
            }
            if body[body.terminator(block)].op == Op::Switch {
                return Err(Diagnostic::unsupported(
                    body[body.terminator(block)].span,
                    "a `switch` on more than 64 bits",
                ));
            }
            let Some(dominator) = dominators.parent(block) else { continue };
            let left_loop = loops.enclosing(dominator).take_while(|&header| !loops.contains(header, block)).last();
            let forward_edges =
                cfg.predecessors(block).iter().filter(|&&from| cfg.rank(from) < cfg.rank(block)).count();
            owners[block] = left_loop.or((forward_edges > 1).then_some(dominator));
            let list = if left_loop.is_some() { &mut after_loop } else { &mut after_branch };
            list.extend(owners[block].map(|owner| (owner, block)));
        }
        let [after_branch, after_loop] =
            [after_branch, after_loop].map(|pairs| Lists::new(body.block_capacity(), &pairs));
        Ok(Plan { loops, owners, after_branch, after_loop })
    }
}

pub fn structurize(module: &mut Module, function: GlobalId, body: &mut Body, remarks: &mut Remarks) -> Result<bool> {
    if body.next_block(body.entry()).is_none() && body[body.terminator(body.entry())].op == Op::Ret {
        return Ok(false);
    }
    remove_unreachable_blocks(module, body);
    fix_irreducible(module, body, remarks);
    lower_switches(module, body, remarks);
    let returns = module.types.signature(module[function].value_type).map_or(Type::VOID, |it| it.result);
    let (flow, result) = (body.flow(), slots::demote_result(module, body, returns));
    let plan = Plan::new(body, &flow)?;
    let mut slots = slots::demote(module, body, &plan);
    slots.extend(result.map(|result| result.0));
    slots.extend(emit::rebuild(module, body, &plan, result)?);
    promote(module, body, &slots);
    combine(module, body);
    close_loops(module, body, |_| true, &mut Remarks::default());
    Ok(true)
}
