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
    work: Vec<Inst>,
}

impl Marker<'_> {
    #[inline]
    fn mark(&mut self, inst: Inst) {
        if !std::mem::replace(&mut self.is_live[inst.index()], true) {
            self.work.push(inst);
        }
    }

    /// Marks what the marked instructions need.
    fn spread(&mut self) {
        let (body, flow) = (self.body, self.flow);
        while let Some(inst) = self.work.pop() {
            body[inst].operands.iter().filter_map(|operand| operand.as_inst()).for_each(|used| self.mark(used));
            if body[inst].op == Op::Phi {
                body[inst].incoming().for_each(|(_, from)| self.mark(body.terminator(from)));
            }
            let block = body.block_of(inst);
            if !std::mem::replace(&mut self.has_life[block], true) {
                flow.post_dominators().controllers(block).iter().for_each(|&it| self.mark(body.terminator(it)));
            }
        }
    }
}

fn fold_dead_branches(module: &mut Module, function: GlobalId, body: &mut Body, remarks: &mut Remarks) -> bool {
    let flow = &*body.flow();
    let is_branch = |inst: Inst| matches!(body[inst].op, Op::Br | Op::CondBr | Op::Switch);
    if flow.cfg.edges().is_empty() {
        return false;
    }
    let (is_live, work) = (vec![false; body.inst_capacity()], Vec::with_capacity(body.inst_count()));
    let mut marker = Marker { body, flow, is_live, has_life: SecondaryMap::with_capacity(body.block_capacity()), work };
    for (inst, data) in body.unordered() {
        if !is_removable(module, data)
            && !is_branch(inst)
            && !data.op.is_debug()
            && flow.cfg.is_reachable(body.block_of(inst))
        {
            marker.mark(inst);
        }
    }
    marker.spread();
    for &(latch, header) in flow.cfg.edges().iter().filter(|&&(from, to)| flow.retreats(from, to)) {
        let back = body.terminator(latch);
        let of = Loop::new(flow, header).filter(|_| flow.loops().is_header(header));
        let ends = |of: Loop<'_>| of.is_finite(module, function, body) && !of.exits(body).is_empty();
        if !marker.is_live[back.index()] && !of.is_some_and(ends) {
            if !marker.has_life[header] {
                remarks.missed("loop-kept", body[back].span, || "this loop has no effect, but may never end".into());
            }
            marker.mark(back);
            marker.spread();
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
