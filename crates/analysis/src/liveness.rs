//! Which values are still needed where, found by walking back from each use to the definition.

use crate::Uses;
use std::sync::Arc;
use warpglass_ir::*;

/// The sets can grow with the square of a function's size, so their total is bounded.
const ENTRIES: usize = 1 << 22;

pub struct Liveness {
    entering: Lists<Block, Value>,
    leaving: Lists<Block, Value>,
}

impl Liveness {
    /// `None` if the sets would be too large.
    pub fn of(body: &Body) -> Arc<Option<Liveness>> {
        body.cached(|| Liveness::new(body))
    }

    fn new(body: &Body) -> Option<Liveness> {
        let (flow, uses) = (body.flow(), Uses::of(body));
        let mut param_users = vec![Vec::new(); body.params.len()];
        for user in body.all_insts().filter(|&user| !body[user].op.is_debug()) {
            for operand in &body[user].operands {
                if let ValueKind::Param(index) = operand.kind() {
                    param_users[index].push(user);
                }
            }
        }
        let params = param_users.iter().enumerate().map(|(index, users)| (Value::param(index), &users[..]));
        // Each table holds the last value that was found live on that side of the block.
        let [mut enters, mut leaves] = [(); 2].map(|()| SecondaryMap::<Block, Option<Value>>::new());
        let (mut entering, mut leaving, mut work) = (Vec::new(), Vec::new(), Vec::new());
        for (value, users) in params.chain(body.all_insts().map(|inst| (inst.into(), uses.users(inst)))) {
            for user in users.chunk_by(Inst::eq).map(|repeats| repeats[0]) {
                let positions = (0..body[user].operands.len()).filter(|&index| body[user].operands[index] == value);
                work.extend(positions.map(|index| (body.place_of_use(user, index), body[user].op == Op::Phi)));
            }
            let home = value.as_inst().map(|inst| body.block_of(inst));
            while let Some((block, is_leaving)) = work.pop() {
                if !flow.cfg.is_reachable(block) {
                    continue;
                }
                if is_leaving && leaves[block].replace(value) != Some(value) {
                    leaving.push((block, value));
                }
                if Some(block) != home && enters[block].replace(value) != Some(value) {
                    entering.push((block, value));
                    work.extend(flow.cfg.predecessors(block).iter().map(|&from| (from, true)));
                }
            }
            if leaving.len() > ENTRIES {
                return None;
            }
        }
        let [entering, leaving] = [entering, leaving].map(|pairs| Lists::new(body.block_capacity(), &pairs));
        Some(Liveness { entering, leaving })
    }

    /// The block's own phis are not among these.
    pub fn entering(&self, block: Block) -> &[Value] {
        &self.entering[block]
    }

    pub fn leaving(&self, block: Block) -> &[Value] {
        &self.leaving[block]
    }

    /// The most values that are live at once in the block.
    pub fn pressure(&self, body: &Body, block: Block) -> usize {
        let mut live: rustc_hash::FxHashSet<Value> = self.leaving(block).iter().copied().collect();
        let mut most = live.len();
        for inst in
            body.snapshot([block]).into_iter().rev().filter(|&it| body[it].op != Op::Phi && !body[it].op.is_debug())
        {
            live.remove(&inst.into());
            live.extend(
                body[inst].operands.iter().filter(|it| matches!(it.kind(), ValueKind::Inst(_) | ValueKind::Param(_))),
            );
            most = most.max(live.len());
        }
        most
    }
}
