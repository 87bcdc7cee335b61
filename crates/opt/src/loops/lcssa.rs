//! Loop-closed SSA: a value leaves its loop only through a phi in an exit block. Whoever copies a loop's blocks then has
//! only those phis to tell, and a back end can see there that threads left at different times.

use super::with_loops;
use crate::{Pass, Remarks, Run, promote};
use rustc_hash::FxHashMap;
use warpglass_ir::*;

pub static LCSSA: Pass = Pass {
    name: "lcssa",
    summary: "Makes values leave loops through phis in the exit blocks",
    run: Run::Function(|module, _, body, remarks| {
        Ok(with_loops(module, body, remarks, |module, body, _, remarks| close_loops(module, body, |_| true, remarks)))
    }),
};

struct Closer<'a> {
    module: &'a mut Module,
    body: &'a mut Body,
    flow: &'a Flow,
    /// By header, its exit blocks in the dominator tree's preorder.
    exits: FxHashMap<Block, Vec<Block>>,
    phis: FxHashMap<(Inst, Block), Inst>,
    /// For a value that a use may get through several exits, the slot that those store it in.
    slots: FxHashMap<Inst, Inst>,
}

/// Closes the loops whose headers `is_wanted` accepts. Their exit blocks must be their own, and all blocks reachable.
pub(crate) fn close_loops(
    module: &mut Module,
    body: &mut Body,
    is_wanted: impl Fn(Block) -> bool,
    remarks: &mut Remarks,
) -> bool {
    let (flow, mut changed) = (&*body.flow(), false);
    let loops = flow.loops();
    if !loops.headers().iter().any(|&header| is_wanted(header)) {
        return false;
    }
    let (exits, phis, slots) = Default::default();
    let mut closer = Closer { module, body, flow, exits, phis, slots };
    loop {
        for user in closer.body.snapshot(closer.body.blocks()) {
            // What stays within a block leaves no loop, but a phi's operands are used elsewhere.
            let (data, block) = (&closer.body[user], closer.body.parent(user));
            let is_near = |operand: &Value| operand.as_inst().is_none_or(|it| closer.body.parent(it) == block);
            if data.op != Op::Phi && data.operands.iter().all(is_near) {
                continue;
            }
            for index in 0..if closer.body[user].op.is_debug() { 0 } else { closer.body[user].operands.len() } {
                while let Some(value) = closer.body[user].operands[index].as_inst() {
                    let (home, place) = (closer.body.block_of(value), || closer.body.place_of_use(user, index));
                    let mut left = loops.enclosing(home).take_while(|&header| !loops.contains(header, place()));
                    let Some(header) = left.find(|&header| is_wanted(header)) else { break };
                    remarks.applied("closed", closer.body[value].span, || {
                        "this value now leaves its loop through a phi".into()
                    });
                    closer.body[user].operands[index] = closer.outside(value, header, user, index);
                    changed = true;
                }
            }
        }
        let mut slots: Vec<_> = closer.slots.drain().map(|entry| entry.1).collect();
        if slots.is_empty() {
            return changed;
        }
        // The phis that this makes may themselves be in loops, and be used outside them.
        slots.sort_unstable();
        promote(closer.module, closer.body, &slots);
    }
}

impl Closer<'_> {
    fn exits_of(&mut self, header: Block) -> &[Block] {
        self.exits.entry(header).or_insert_with(|| {
            let loops = self.flow.loops();
            let targets = loops.blocks(header).iter().flat_map(|&block| self.body.successors(block));
            let mut exits: Vec<_> = targets.filter(|&target| !loops.contains(header, target)).collect();
            exits.sort_unstable_by_key(|&exit| self.flow.dominators().position(exit));
            exits.dedup();
            exits
        })
    }

    fn phi_at(&mut self, value: Inst, exit: Block) -> Inst {
        *self.phis.entry((value, exit)).or_insert_with(|| {
            let InstData { ty, name, span, .. } = self.body[value];
            let phi = Builder::at_end(self.module, self.body, exit, span).phi(exit, ty);
            self.body[phi].name = name;
            self.flow.cfg.predecessors(exit).iter().for_each(|&from| self.body[phi].add_incoming(value.into(), from));
            phi
        })
    }

    /// What stands for `value` at a use outside the loop.
    fn outside(&mut self, value: Inst, header: Block, user: Inst, index: usize) -> Value {
        let (flow, place) = (self.flow, self.body.place_of_use(user, index));
        let (exits, position) = (self.exits_of(header), |block: Block| flow.dominators().position(block));
        let nearest = exits[..exits.partition_point(|&exit| position(exit) <= position(place))].last().copied();
        if let Some(exit) = nearest.filter(|&exit| flow.dominates(exit, place)) {
            return self.phi_at(value, exit).into();
        }
        let (ty, home) = (self.body[value].ty, self.body.block_of(value));
        if !self.slots.contains_key(&value) {
            let slot = Builder::before(self.module, self.body, value).alloca(ty, None, AddressSpace::PRIVATE);
            self.body[slot].name = self.body[value].name;
            self.slots.insert(value, slot);
            for exit in self.exits_of(header).to_vec().into_iter().filter(|&exit| flow.dominates(home, exit)) {
                let (phi, first) = (self.phi_at(value, exit), self.body.first_non_phi(exit));
                Builder::before(self.module, self.body, first).store(phi.into(), slot.into(), Access::default());
            }
        }
        let before = if self.body[user].op == Op::Phi { self.body.terminator(place) } else { user };
        Builder::before(self.module, self.body, before).load(ty, self.slots[&value].into(), Access::default())
    }
}
