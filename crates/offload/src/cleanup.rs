//! The general passes that run before and after, on one function and without remarks.

use warpglass_analysis::effects::is_speculatable;
use warpglass_ir::*;
use warpglass_opt::{PASSES, Remarks, Run, can_inline, inline_calls};

const INLINING_ROUNDS: usize = 3;
/// The instructions that one round may add.
const INLINING_BUDGET: usize = 4000;
/// Deeper loops are left as they are.
const DEPTH: u32 = 32;

/// These keep loops as they are written, and move no access out of them.
const BEFORE: &[&str] = &[
    "sroa",
    "instcombine",
    "simplifycfg",
    "early-cse",
    "instcombine",
    "simplifycfg",
    "early-cse",
    "instcombine",
    "lower-switch",
    "dce",
    "loop-simplify",
];
pub const AFTER: &[&str] = &["mem2reg", "instcombine", "simplifycfg", "early-cse", "instcombine", "simplifycfg", "dce"];

pub fn clean(module: &mut Module, id: GlobalId, names: &[&str]) -> Result<()> {
    for pass in names.iter().flat_map(|&name| PASSES.iter().filter(move |pass| pass.name == name)) {
        if let Run::Function(run) = pass.run {
            module.edit_body(id, |module, body| run(module, id, body, &mut Remarks::default()))?;
        }
    }
    module.edit_body(id, |_, body| body.compact());
    Ok(())
}

/// Brings a function into the form that the model reads.
pub fn prepare(module: &mut Module, function: GlobalId) -> Result<()> {
    (0..INLINING_ROUNDS).take_while(|_| inline_into_loops(module, function)).for_each(drop);
    clean(module, function, BEFORE)?;
    module.edit_body(function, |module, body| hoist_arithmetic(module, body));
    clean(module, function, &["lcssa"])
}

/// Inlines the calls in loops to functions that have no loop, and says whether there were any.
fn inline_into_loops(module: &mut Module, function: GlobalId) -> bool {
    let Some(body) = module[function].body() else { return false };
    let (flow, mut budget) = (body.flow(), INLINING_BUDGET);
    let mut wanted = |call: Inst| {
        let Op::Call(info) = body[call].op else { return None };
        let callee =
            module.callee(&body[call]).filter(|&it| !module[it].linkage.is_interposable() && !module.is_kernel(it))?;
        let size = module[callee].body().filter(|it| it.flow().loops().headers().is_empty())?.inst_count();
        let is_plain = module.calls[info].bundles.is_empty() && module.calls[info].tail != Some(TailKind::MustTail);
        budget = budget.checked_sub(size).filter(|_| is_plain && can_inline(module, callee))?;
        Some((call, callee))
    };
    let calls: Vec<_> =
        body.all_insts().filter(|&it| flow.loops().depth(body.block_of(it)) > 0).filter_map(&mut wanted).collect();
    inline_calls(module, function, &calls);
    !calls.is_empty()
}

/// What a loop does not change must not leave it through a phi, which would hide how it is computed.
fn hoist_arithmetic(module: &Module, body: &mut Body) {
    let flow = body.flow();
    let loops = flow.loops();
    for &header in loops.headers().iter().filter(|&&header| loops.depth(header) <= DEPTH) {
        let Some(above) = flow.dominators().parent(header) else { continue };
        for inst in body.snapshot(loops.blocks(header).iter().copied()) {
            let varies = |it: &Value| it.as_inst().is_some_and(|it| loops.contains(header, body.block_of(it)));
            let data = &body[inst];
            if data.op.is_pure() && is_speculatable(module, data) && !data.operands.iter().any(varies) {
                body.place_before(inst, body.terminator(above));
            }
        }
    }
}
