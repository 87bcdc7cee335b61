//! Where a block only branches on a phi, an edge that brings a constant can go straight to its outcome. Clang makes such
//! blocks wherever a `break` or a `return` leaves a scope.
//!
//! The block's other phis then no longer reach all their users, so their values travel in slots until `promote`.

use super::CROWDED;
use crate::edges::{can_be_rewired, drop_phi_entries};
use crate::fold::target_for;
use crate::{Remarks, promote};
use warpglass_analysis::effects::Behaviour;
use warpglass_analysis::{Uses, evaluate};
use warpglass_ir::*;

pub(super) fn thread_known_edges(module: &mut Module, body: &mut Body, remarks: &mut Remarks) -> bool {
    let flow = &*body.flow();
    let mut plans: Vec<_> =
        flow.cfg.order().iter().filter_map(|&block| Some((block, shortcuts(module, body, flow, block)?))).collect();
    if plans.is_empty() || !can_be_rewired(module, body) {
        return false;
    }
    // Threads that met in the block must still meet before a convergent call, so then only an edge of its own may go.
    if body.has_any(|data| Behaviour::of(module, data).is_convergent) {
        for (block, edges) in &mut plans {
            let (all, is_complete) = (edges.clone(), edges.len() == flow.cfg.predecessors(*block).len());
            edges.retain(|edge| is_complete && all.iter().filter(|other| other.1 == edge.1).count() == 1);
        }
    }
    plans.retain(|(_, edges)| !edges.is_empty());
    if plans.is_empty() {
        return false;
    }
    let (uses, mut slots, mut is_touched, mut changed) =
        (Uses::of(body), Vec::new(), SecondaryMap::<Block, bool>::new(), false);
    let known = body.inst_capacity();
    for (block, mut edges) in plans {
        let end = body.terminator(block);
        // An earlier plan may have put a load here, of whose users `uses` knows nothing.
        let is_used_up = |&inst: &Inst| {
            body[inst].op == Op::Phi
                || inst == end
                || inst.index() < known && uses.users(inst).iter().all(|&user| user == end)
        };
        edges.retain(|&(from, to)| !body.successors(from).any(|other| other == to) && !is_touched[from]);
        let is_ready = !is_touched[block] && body.successors(block).all(|to| !is_touched[to]);
        if edges.is_empty() || !is_ready || !body.insts(block).all(|inst| is_used_up(&inst)) {
            continue;
        }
        body.successors(block).chain([block]).for_each(|near| is_touched[near] = true);
        remarks.applied("threaded", body[end].span, || "the ways here that decide this branch now skip it".into());
        for phi in body.phis(block).collect::<Vec<_>>() {
            slots.extend(demote(module, body, &uses, phi, &edges));
        }
        edges.into_iter().for_each(|(from, to)| skip(body, from, block, to));
        changed = true;
    }
    promote(module, body, &slots);
    changed
}

/// The block's predecessors whose constants decide its branch, each with the outcome.
fn shortcuts(module: &mut Module, body: &Body, flow: &Flow, block: Block) -> Option<Vec<(Block, Block)>> {
    let (branch, ways) = (&body[body.terminator(block)], flow.cfg.predecessors(block));
    let selector = branch.operands.first().filter(|_| matches!(branch.op, Op::CondBr | Op::Switch))?.as_inst()?;
    let test = Some(&body[selector]).filter(|data| matches!(data.op, Op::ICmp(_)));
    let phi = test.map_or(Some(selector), |test| test.operands[0].as_inst())?;
    if body[phi].op != Op::Phi || body.parent(phi) != Some(block) || !(2..=CROWDED).contains(&ways.len()) {
        return None;
    }
    // Jumping past a header, or straight to one, could give a loop a second way in.
    let is_header = |block: Block| flow.cfg.predecessors(block).iter().any(|&from| flow.retreats(from, block));
    let is_idle = |inst: Inst| {
        inst == selector || body[inst].op == Op::Phi || body[inst].op.is_terminator() || body[inst].op.is_debug()
    };
    if !body.insts(block).all(is_idle) || is_header(block) || branch.successors().any(is_header) {
        return None;
    }
    let outcome = |(mut value, from): (Value, Block)| {
        if let Some(test) = test {
            let bits = evaluate(module, body, test, |it| module.as_bits(if it == phi.into() { value } else { it }))?;
            value = module.bool(bits == 1);
        }
        let is_only_edge = ways.iter().filter(|&&way| way == from).count() == 1;
        Some((from, target_for(module, branch, value).filter(|_| is_only_edge)?))
    };
    Some(body[phi].incoming().filter_map(outcome).collect::<Vec<_>>()).filter(|edges| !edges.is_empty())
}

/// Has the phi's users beyond its block and its successors' phis load it from a slot.
fn demote(module: &mut Module, body: &mut Body, uses: &Uses, phi: Inst, edges: &[(Block, Block)]) -> Option<Inst> {
    let (block, ty, mut slot) = (body.block_of(phi), body[phi].ty, None);
    for &user in uses.users(phi) {
        for index in 0..body[user].operands.len() {
            if body[user].operands[index] == phi.into() && body.place_of_use(user, index) != block {
                let before =
                    if body[user].op == Op::Phi { body.terminator(body.place_of_use(user, index)) } else { user };
                let mut builder = Builder { span: body[phi].span, ..Builder::before(module, body, before) };
                let slot = *slot.get_or_insert_with(|| builder.alloca(ty, None, AddressSpace::PRIVATE));
                body[user].operands[index] = builder.load(ty, slot.into(), Access::default());
            }
        }
    }
    let slot = slot?;
    body[slot].name = body[phi].name;
    let sources = edges.iter().filter_map(|edge| Some((edge.0, body[phi].incoming_from(edge.0)?)));
    for (from, value) in sources.chain([(block, phi.into())]).collect::<Vec<_>>() {
        let end = body.terminator(from);
        Builder::before(module, body, end).store(value, slot.into(), Access::default());
    }
    Some(slot)
}

fn skip(body: &mut Body, from: Block, via: Block, to: Block) {
    for phi in body.phis(to).collect::<Vec<_>>() {
        let Some(value) = body[phi].incoming_from(via) else { continue };
        let own_phi = value.as_inst().filter(|&inst| body.parent(inst) == Some(via));
        let value = own_phi.and_then(|own| body[own].incoming_from(from)).unwrap_or(value);
        body[phi].add_incoming(value, from);
    }
    drop_phi_entries(body, from, via);
    let branch = body.terminator(from);
    body[branch].replace_operand(via, to);
}
