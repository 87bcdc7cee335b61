//! Aggressive dead code elimination (Cytron et al., 1991): a branch, too, is dead unless something live depends on it.
//! A loop that may never end stays.

use crate::edges::{branch_only_to, settle_phis};
use crate::{Pass, Remarks, Run, remove_dead_code, remove_unreachable_blocks};
use warpglass_analysis::Loop;
use warpglass_analysis::effects::is_removable;
use warpglass_ir::*;

pub static ADCE: Pass = Pass {
    name: "adce",
    summary: "Removes dead instructions, and the branches and loops that only they needed",
    run: Run::Function(|module, id, body, remarks| {
        let folded = body.has_plain_control_flow() && fold_dead_branches(module, id, body, remarks);
        if folded {
            remove_unreachable_blocks(module, body);
        }
        Ok(folded | remove_dead_code(module, body))
    }),
};

struct Marker<'a> {
    body: &'a Body,
    flow: &'a Flow,
    is_live: Vec<bool>,
    has_life: SecondaryMap<Block, bool>,
}

impl Marker<'_> {
    fn mark(&mut self, mut work: Vec<Inst>) {
        let body = self.body;
        while let Some(inst) = work.pop() {
            if std::mem::replace(&mut self.is_live[inst.index()], true) {
                continue;
            }
            work.extend(body[inst].operands.iter().filter_map(|operand| operand.as_inst()));
            if body[inst].op == Op::Phi {
                work.extend(body[inst].incoming().map(|entry| body.terminator(entry.1)));
            }
            let block = body.block_of(inst);
            if !std::mem::replace(&mut self.has_life[block], true) {
                work.extend(self.flow.post_dominators().controllers(block).iter().map(|&it| body.terminator(it)));
            }
        }
    }
}

fn fold_dead_branches(module: &mut Module, function: GlobalId, body: &mut Body, remarks: &mut Remarks) -> bool {
    let flow = &*body.flow();
    let is_branch = |inst: Inst| matches!(body[inst].op, Op::Br | Op::CondBr | Op::Switch);
    let mut marker = Marker { body, flow, is_live: vec![false; body.inst_capacity()], has_life: SecondaryMap::new() };
    let all = flow.cfg.order().iter().flat_map(|&block| body.insts(block));
    marker.mark(
        all.filter(|&it| !is_branch(it) && !body[it].op.is_debug() && !is_removable(module, &body[it])).collect(),
    );
    for &(latch, header) in flow.cfg.edges().iter().filter(|&&(from, to)| flow.retreats(from, to)) {
        let back = body.terminator(latch);
        let of = Loop::new(flow, header).filter(|_| flow.loops().is_header(header));
        let ends = |of: Loop<'_>| of.is_finite(module, function, body) && !of.exits(body).is_empty();
        if !marker.is_live[back.index()] && !of.is_some_and(ends) {
            if !marker.has_life[header] {
                remarks.missed("loop-kept", body[back].span, || "this loop has no effect, but may never end".into());
            }
            marker.mark(vec![back]);
        }
    }
    let (is_live, mut bereft, mut changed) = (marker.is_live, Vec::new(), false);
    for &block in flow.cfg.order() {
        let branch = body.terminator(block);
        let way_out = body.successors(block).min_by_key(|&target| flow.post_dominators().remoteness(target));
        let Some(target) = way_out.filter(|_| !is_live[branch.index()] && body[branch].op != Op::Br) else { continue };
        let ends_loop = flow.loops().innermost(block).is_some_and(|header| !flow.loops().contains(header, target));
        remarks.applied("dead-branch", body[branch].span, || {
            format!("this {} is removed: nothing that matters depends on it", if ends_loop { "loop" } else { "branch" })
        });
        bereft.extend(branch_only_to(module, body, block, target));
        changed = true;
    }
    settle_phis(body, bereft, |from| from);
    changed
}
