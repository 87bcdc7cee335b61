//! Editing a body's edges, with its phis kept in step.

use crate::mem2reg::is_lifetime_marker;
use rustc_hash::FxHashMap;
use warpglass_ir::*;

/// Beyond this many predecessors, searching a block's phis for each of them takes too long.
pub(crate) const CROWDED: usize = 64;

pub fn remove_unreachable_blocks(module: &mut Module, body: &mut Body) -> bool {
    let cfg = &body.flow().cfg;
    if cfg.order().len() == body.block_count() || body.has_block_addresses {
        return false;
    }
    let dead: Vec<_> = body.blocks().filter(|&block| !cfg.is_reachable(block)).collect();
    for &block in cfg.order().iter().filter(|&&block| cfg.predecessors(block).iter().any(|&it| !cfg.is_reachable(it))) {
        body.edit_phis(block, |phi| phi.retain_incoming(|from| cfg.is_reachable(from)));
    }
    for inst in body.snapshot(dead.iter().copied()) {
        erase(module, body, inst);
    }
    dead.into_iter().for_each(|block| body.remove_block(block));
    body.commit_replacements();
    true
}

/// Removes an instruction that only dead code and debug records may still name.
pub(crate) fn erase(module: &mut Module, body: &mut Body, inst: Inst) {
    match body[inst].ty {
        Type::VOID => body.remove(inst),
        ty => body.replace(inst, module.poison(ty)),
    }
}

/// Tells the phis of `to` that one edge from `from` is gone.
pub(crate) fn drop_phi_entries(body: &mut Body, from: Block, to: Block) {
    body.edit_phis(to, |phi| {
        let position = phi.incoming().position(|entry| entry.1 == from);
        position.into_iter().for_each(|position| phi.operands.remove(2 * position..2 * position + 2));
    });
}

/// Tells the phis of these blocks of all their lost edges at once. `origin` gives the block that a predecessor's branch
/// used to end, by which the phis still know it.
pub(crate) fn settle_phis(body: &mut Body, mut blocks: Vec<Block>, origin: impl Fn(Block) -> Block) {
    blocks.sort_unstable();
    blocks.dedup();
    blocks.retain(|&block| body.phis(block).next().is_some());
    let Some(flow) = (!blocks.is_empty()).then(|| body.flow()) else { return };
    for block in blocks {
        let mut edges = FxHashMap::<Block, (Block, u32)>::default();
        flow.cfg.predecessors(block).iter().for_each(|&from| edges.entry(origin(from)).or_insert((from, 0)).1 += 1);
        body.edit_phis(block, |phi| {
            let mut left = edges.clone();
            let kept = phi.incoming().filter_map(|(value, known)| {
                let (from, count) = left.get_mut(&known)?;
                *count = count.checked_sub(1)?;
                Some([value, (*from).into()])
            });
            phi.operands = kept.flatten().collect();
        });
    }
}

/// Changes a terminator, and leaves the phis to the caller.
pub(crate) fn set_terminator(module: &mut Module, body: &mut Body, block: Block, op: Op, operands: &[Value]) {
    let inst = body.terminator(block);
    let data = &mut body[inst];
    (data.op, data.operands) = (op, Operands::from_slice(operands));
    data.metadata = module.filter_attachments(data.metadata, |kind| kind != "prof");
}

/// Makes a block's terminator a plain branch to one of its successors, and gives the targets of the edges that went,
/// whose phis the caller has to tell.
pub(crate) fn branch_only_to(module: &mut Module, body: &mut Body, block: Block, target: Block) -> Vec<Block> {
    let mut others: Vec<_> = body.successors(block).collect();
    others.iter().position(|&other| other == target).map(|kept| others.swap_remove(kept));
    set_terminator(module, body, block, Op::Br, &[target.into()]);
    others
}

/// Sends the edges from each group of predecessors through a new block of that group's own, and gives those blocks.
pub(crate) fn split_predecessors(
    module: &mut Module,
    body: &mut Body,
    block: Block,
    groups: &[Vec<Block>],
    name: &str,
) -> Vec<Block> {
    let name = Some(module.symbols.intern(name));
    let (mut group_of, mut made) = (FxHashMap::default(), Vec::new());
    for (number, group) in groups.iter().enumerate() {
        let span = body[body.terminator(group[0])].span;
        let between = body.add_block(name, span, Some(block));
        Builder::at_end(module, body, between, span).br(block);
        for &from in group.iter().filter(|&&from| group_of.insert(from, number).is_none()) {
            let branch = body.terminator(from);
            body[branch].replace_operand(block, between);
        }
        made.push(between);
    }
    for phi in body.phis(block).collect::<Vec<_>>() {
        let mut entries = vec![Operands::new(); groups.len()];
        for (value, from) in body[phi].incoming() {
            group_of.get(&from).into_iter().for_each(|&number| entries[number].extend([value, from.into()]));
        }
        body[phi].retain_incoming(|from| !group_of.contains_key(&from));
        for (operands, &between) in entries.into_iter().zip(&made) {
            let mut value = operands[0];
            if operands.iter().step_by(2).any(|&other| other != value) {
                let InstData { ty, name, span, .. } = body[phi];
                let merged = Builder::at_end(module, body, between, span).phi(between, ty);
                (body[merged].operands, body[merged].name, value) = (operands, name, merged.into());
            }
            body[phi].add_incoming(value, between);
        }
    }
    made
}

/// Appends `next` to `block`, which is its only predecessor and only branches to it.
pub(crate) fn absorb(module: &mut Module, body: &mut Body, block: Block, next: Block) {
    append_block(module, body, block, next);
    body.inherit_edges(block, next);
}

/// The same, but the caller has to tell the phis after it.
pub(crate) fn append_block(module: &mut Module, body: &mut Body, block: Block, next: Block) {
    body.remove(body.terminator(block));
    while let Some(inst) = body.first_inst(next) {
        if body[inst].op != Op::Phi {
            body.place(inst, block, None);
        } else if body.resolve(body[inst].operands[0]) == inst.into() {
            erase(module, body, inst);
        } else {
            body.replace(inst, body[inst].operands[0]);
        }
    }
    body.remove_block(next);
}

struct Rewirable(bool);

/// Whether any edge can be redirected, and any value be sent through a phi.
pub(crate) fn can_be_rewired(module: &Module, body: &Body) -> bool {
    let is_bound = |data: &InstData| match data.op {
        // A lifetime marker has to name its slot directly.
        Op::Call(_) if is_lifetime_marker(module, data) => {
            data.operands.last().and_then(|it| body.parent(it.as_inst()?)).is_some_and(|home| home != body.entry())
        }
        Op::Call(call) => data.ty == Type::TOKEN || module.calls[call].tail == Some(TailKind::MustTail),
        Op::Alloca { inalloca, swifterror, .. } => inalloca || swifterror,
        _ => false,
    };
    body.cached(|| Rewirable(body.has_plain_control_flow() && !body.has_any(is_bound))).0
}
