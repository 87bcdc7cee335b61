//! Rebuilds a reducible CFG from selections and single-exit loops, without duplicating any instruction. The shape
//! is the one that [`Structure`](warpglass_analysis::Structure) reads.
//!
//! Each block is placed by its immediate dominator (as in Ramsey, "Beyond Relooper", 2022): inside an arm of that
//! block's branch if that is the only way to it, and otherwise after the branch, or after the loop that it leaves.
//! Unlike WebAssembly, our targets cannot jump out of several constructs. So a jump sets a flag for its target and
//! falls out of the bottom, and a block is guarded by its flag wherever threads may be on their way to another.
//!
//! While blocks move, phis and the values that leave loops are kept in stack slots. `mem2reg` then rebuilds SSA.

mod emit;
mod lcssa;
mod slots;

use warpglass_ir::*;
use warpglass_opt::{Pass, Run, combine, promote, remove_unreachable_blocks};

pub static STRUCTURIZE: Pass = Pass {
    name: "structurizecfg",
    summary: "Rebuilds control flow from nested selections and single-exit loops",
    run: Run::Function(|module, _, body, _| structurize(module, body)),
};

/// How deeply selections and loops may nest.
const DEPTH: u32 = 120;

fn too_deep(span: Span) -> Box<Diagnostic> {
    Diagnostic::too_large(span, format!("control flow nests more than {DEPTH} deep here"))
}

/// Where each block goes.
struct Plan {
    loops: Loops,
    /// For a block that is not inside an arm of its dominator's branch: the block or loop that it follows.
    owners: SecondaryMap<Block, Option<Block>>,
    after_branch: Lists<Block, Block>,
    after_loop: Lists<Block, Block>,
}

impl Plan {
    fn new(body: &Body, cfg: &Cfg) -> Result<Plan> {
        let dominators = Dominators::new(body, cfg);
        let loops = Loops::new(cfg, &dominators);
        if let Some(block) = loops.irreducible_edge {
            return Err(Diagnostic::unsupported(body[body.terminator(block)].span, "a loop with more than one way in")
                .with_help(
                    "this branch closes a cycle that can be entered at several blocks, as with a `goto` into a loop",
                ));
        }
        let (mut owners, mut after_branch, mut after_loop) = (SecondaryMap::new(), Vec::new(), Vec::new());
        for &block in cfg.order() {
            if loops.depth(block) > DEPTH {
                return Err(too_deep(body[block].span));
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

pub fn structurize(module: &mut Module, body: &mut Body) -> Result<bool> {
    if body.next_block(body.entry()).is_none() && body[body.terminator(body.entry())].op == Op::Ret {
        return Ok(false);
    }
    remove_unreachable_blocks(module, body, &Cfg::new(body));
    let plan = Plan::new(body, &Cfg::new(body))?;
    let mut slots = slots::demote(module, body, &plan);
    slots.extend(emit::rebuild(module, body, &plan)?);
    promote(module, body, &slots);
    combine(module, body);
    lcssa::close_loops(module, body);
    Ok(true)
}
