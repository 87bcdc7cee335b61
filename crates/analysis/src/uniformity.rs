//! Which values may differ between the threads that compute them together.
//!
//! A value varies if it is a source of divergence or an operand varies. A branch on such a value makes the phis vary
//! where its paths first meet, and those are found by sending a label down each path (Rosemann, Moll and Hack, 2021);
//! here a label jumps from a block straight to its dominance frontier. If the paths do not meet within one iteration of
//! a loop, threads leave that loop at different times, and all that they take out of it varies.

use crate::built_ins::{BuiltIn, built_in};
use crate::{Memory, Uses};
use std::collections::BTreeMap;
use std::sync::Arc;
use warpglass_ir::*;

pub struct Uniformity {
    /// A terminator varies if it may split the threads.
    varies: Vec<bool>,
    params_vary: bool,
}

struct Spread<'a> {
    body: &'a Body,
    flow: &'a Flow,
    work: Vec<Inst>,
    is_join: SecondaryMap<Block, bool>,
    is_left_apart: SecondaryMap<Block, bool>,
    /// By header, the blocks that leave its loop, by their position in the dominator tree.
    exiting: BTreeMap<Block, BTreeMap<u32, Block>>,
    uses: &'a Uses,
}

impl Uniformity {
    /// For any IR. The parameters of a function that is no kernel vary.
    pub fn of(module: &Module, function: GlobalId, body: &Body) -> Arc<Uniformity> {
        let (aliasing, flow) = (crate::Aliasing::of(function, body), body.flow());
        let is_common = |inst: Inst| {
            let pointer = flow.cfg.is_reachable(body.block_of(inst)).then(|| body[inst].operands[0]);
            let memory = pointer.and_then(|it| aliasing.object(aliasing.address(module, body, it).family).memory);
            memory.is_some_and(|memory| memory != Memory::Private)
        };
        let is_source = |inst: Inst| match body[inst].op {
            Op::Load(_) => !is_common(inst),
            Op::Alloca { .. } => true,
            _ => is_source(module, &body[inst]),
        };
        body.cached(|| Uniformity::spread(body, !module.is_kernel(function), is_source))
    }

    /// For a legalised kernel, in which a slot's address is an offset. `also_varies` names the target's own sources.
    pub fn of_kernel(module: &Module, body: &Body, also_varies: impl Fn(Inst) -> bool) -> Uniformity {
        let is_private = |pointer: Value| {
            matches!(module.space_of(body, pointer), Some(AddressSpace::PRIVATE | AddressSpace::GENERIC))
        };
        Uniformity::spread(body, false, |inst| {
            let data = &body[inst];
            is_source(module, data)
                || matches!(data.op, Op::Load(_)) && is_private(data.operands[0])
                || also_varies(inst)
        })
    }

    fn spread(body: &Body, params_vary: bool, is_source: impl Fn(Inst) -> bool) -> Uniformity {
        let takes_param = |inst: Inst| body[inst].operands.iter().any(|it| matches!(it.kind(), ValueKind::Param(_)));
        let sources = body.all_insts().filter(|&inst| !body[inst].op.is_debug());
        let work = sources.filter(|&inst| is_source(inst) || params_vary && takes_param(inst)).collect();
        let (flow, uses, (is_join, is_left_apart, exiting)) = (body.flow(), Uses::of(body), Default::default());
        let mut spread = Spread { body, flow: &flow, work, is_join, is_left_apart, exiting, uses: &uses };
        let (mut varies, mut has_split) = (vec![false; body.inst_capacity()], false);
        while let Some(inst) = spread.work.pop() {
            if std::mem::replace(&mut varies[inst.index()], true) {
                continue;
            }
            spread.work.extend(uses.users(inst));
            let block = body.block_of(inst);
            if body[inst].op.is_terminator() && body[inst].successors().nth(1).is_some() && flow.cfg.is_reachable(block)
            {
                match flow.loops().irreducible_edge {
                    None => spread.split_at(block),
                    Some(_) if std::mem::replace(&mut has_split, true) => {}
                    // Threads may leave any cycle at different times, and so with different phis and loads.
                    Some(_) => {
                        spread.work.extend(body.all_insts().filter(|&it| matches!(body[it].op, Op::Phi | Op::Load(_))))
                    }
                }
            }
        }
        Uniformity { varies, params_vary }
    }

    pub fn is_uniform(&self, value: Value) -> bool {
        match value.kind() {
            ValueKind::Inst(inst) => !self.varies[inst.index()],
            ValueKind::Param(_) => !self.params_vary,
            _ => true,
        }
    }
}

fn is_source(module: &Module, data: &InstData) -> bool {
    match data.op {
        Op::AtomicRmw(..) | Op::CmpXchg { .. } | Op::VaArg | Op::LandingPad { .. } => true,
        Op::Call(_) | Op::Invoke(_) | Op::CallBr(_) => match built_in(module, data) {
            Some(built_in) => matches!(built_in, BuiltIn::Grid(GridQuery::ThreadId) | BuiltIn::OfThread),
            None => !matches!(module.intrinsic(data), Some(Intrinsic::BarrierAny | Intrinsic::BarrierCount)),
        },
        _ => false,
    }
}

impl Spread<'_> {
    fn join_at(&mut self, block: Block) {
        if !std::mem::replace(&mut self.is_join[block], true) {
            self.work.extend(self.body.phis(block));
        }
    }

    fn split_at(&mut self, branch: Block) {
        let (body, flow, loops) = (self.body, self.flow, self.flow.loops());
        let (mut targets, mut around): (Vec<_>, _) = (body.successors(branch).collect(), loops.innermost(branch));
        loop {
            let (repeats, leaves) = self.follow(targets, around);
            let Some(header) = around else { return };
            let meeting = flow.post_dominators().parent(branch).filter(|&it| loops.contains(header, it));
            let meet_in_time = !leaves && meeting.is_some_and(|meeting| !repeats || meeting == header);
            if meet_in_time || std::mem::replace(&mut self.is_left_apart[header], true) {
                return;
            }
            let is_outside = |block: Block| !loops.contains(header, block);
            for inst in loops.blocks(header).iter().flat_map(|&block| body.insts(block)) {
                self.work.extend(self.uses.users(inst).iter().filter(|&&user| is_outside(body.block_of(user))));
            }
            let all_targets = loops.blocks(header).iter().flat_map(|&block| body.successors(block));
            (targets, around) = (all_targets.filter(|&target| is_outside(target)).collect(), loops.parent(header));
            targets.iter().for_each(|&exit| self.join_at(exit));
        }
    }

    /// Whether a way out of the loop lies among the blocks that a label jumps over from `block`.
    fn hides_exit(&mut self, header: Block, block: Block) -> bool {
        let (body, flow, loops) = (self.body, self.flow, self.flow.loops());
        let position = |block: Block| flow.dominators().position(block);
        let exiting = self.exiting.entry(header).or_insert_with(|| {
            let leaves = |&from: &Block| body.successors(from).any(|to| !loops.contains(header, to));
            loops.blocks(header).iter().copied().filter(leaves).map(|from| (position(from), from)).collect()
        });
        exiting.range(position(block)..).next().is_some_and(|(_, &from)| flow.dominates(block, from))
    }

    /// Marks the joins of the paths from `starts` within one iteration of `around`. Says whether a path repeats that
    /// loop, and whether one leaves it, before all have met.
    fn follow(&mut self, mut starts: Vec<Block>, around: Option<Block>) -> (bool, bool) {
        /// The next iteration comes after all the blocks of this one.
        const REPEAT: u32 = u32::MAX;
        starts.sort_unstable();
        starts.dedup();
        let (flow, mut leaves, is_split) = (self.flow, false, starts.len() > 1);
        let mut next_label = starts.len();
        let mut arrivals: Vec<_> = starts.into_iter().zip(0..).collect();
        // By rank, the blocks that a label has reached.
        let mut reached = BTreeMap::<u32, (Block, usize)>::new();
        loop {
            for (block, label) in arrivals.drain(..) {
                if around.is_some_and(|header| !flow.loops().contains(header, block)) {
                    leaves = true;
                    continue;
                }
                let rank = if Some(block) == around { REPEAT } else { flow.cfg.rank(block) };
                let entry = reached.entry(rank).or_insert((block, label));
                if entry.1 != label {
                    (entry.1, next_label) = (next_label, next_label + 1);
                    self.join_at(block);
                }
            }
            let Some((_, (block, label))) = (reached.len() > 1).then(|| reached.pop_first()).flatten() else {
                return (is_split && reached.contains_key(&REPEAT), leaves);
            };
            leaves |= around.is_some_and(|header| self.hides_exit(header, block));
            arrivals.extend(flow.frontier(block).iter().filter(|&&next| next != block).map(|&next| (next, label)));
        }
    }
}
