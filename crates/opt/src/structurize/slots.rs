//! Moves into stack slots the values that would not survive the moving of blocks.

use super::Plan;
use warpglass_ir::*;

pub(super) fn new_slot(builder: &mut Builder<'_>, ty: Type, name: Option<Symbol>) -> Inst {
    let slot = builder.alloca(ty, None, AddressSpace::PRIVATE);
    builder.body[slot].name = name;
    slot
}

/// Ends a slot's life at the top of `block`, so that no old value is carried past there.
fn forget(builder: &mut Builder<'_>, slot: Inst, ty: Type, block: Block) {
    let is_slot = |inst: Inst| matches!(builder.body[inst].op, Op::Alloca { .. } | Op::Phi);
    let first = builder.body.insts(block).find(|&inst| !is_slot(inst));
    builder.position = first.map_or(Position::End(block), Position::Before);
    let undefined = builder.module.undef(ty);
    builder.store(undefined, slot.into(), Access::default());
}

/// Has each `ret` store its value in a slot, and gives that with its type.
pub(super) fn demote_result(module: &mut Module, body: &mut Body, ty: Type) -> Option<(Inst, Type)> {
    let ends: Vec<_> =
        body.blocks().map(|block| body.terminator(block)).filter(|&end| body[end].op == Op::Ret).collect();
    let mut builder = Builder::at_end(module, body, body.entry(), Span::NONE);
    let slot = (ty != Type::VOID).then(|| new_slot(&mut builder, ty, None))?;
    for end in ends {
        let value = body[end].operands[0];
        Builder::before(module, body, end).store(value, slot.into(), Access::default());
    }
    Some((slot, ty))
}

pub(super) fn demote(module: &mut Module, body: &mut Body, plan: &Plan<'_>) -> Vec<Inst> {
    let mut builder = Builder::at_end(module, body, body.entry(), Span::NONE);
    let mut slots = demote_phis(&mut builder, plan);
    slots.extend(demote_loop_results(&mut builder, plan));
    slots
}

/// A phi's slot is written before each branch that may lead to it. If the branch goes elsewhere, no harm is done.
fn demote_phis(builder: &mut Builder<'_>, plan: &Plan<'_>) -> Vec<Inst> {
    let phis: Vec<_> = builder.body.blocks().flat_map(|block| builder.body.phis(block)).collect();
    let mut slots = Vec::new();
    for &phi in &phis {
        let (data, block) = (builder.body[phi].clone(), builder.body.block_of(phi));
        builder.span = data.span;
        let slot = new_slot(builder, data.ty, data.name);
        for (value, from) in data.incoming() {
            builder.position = Position::Before(builder.body.terminator(from));
            builder.store(value, slot.into(), Access::default());
        }
        let loop_header = plan.loops.is_header(block).then_some(block);
        plan.owners[block].into_iter().chain(loop_header).for_each(|at| forget(builder, slot, data.ty, at));
        slots.push(slot);
    }
    for (phi, &slot) in phis.into_iter().zip(&slots) {
        let data = &mut builder.body[phi];
        *data = InstData::new(Op::Load(Access::default()), data.ty, &[slot.into()], data.span);
    }
    slots
}

fn demote_loop_results(builder: &mut Builder<'_>, plan: &Plan<'_>) -> Vec<Inst> {
    let (mut slots, mut slot_of) = (Vec::new(), SecondaryMap::<Inst, Option<Inst>>::new());
    let has_loops = !plan.loops.headers().is_empty();
    for user in builder.body.snapshot(builder.body.blocks().filter(|_| has_loops)) {
        for index in 0..builder.body[user].operands.len() {
            let Some(definition) = builder.body[user].operands[index].as_inst() else { continue };
            let home = builder.body.block_of(definition);
            if plan.loops.innermost(home).is_none_or(|header| plan.loops.contains(header, builder.body.block_of(user)))
            {
                continue;
            }
            let InstData { ty, name, span, .. } = builder.body[definition];
            builder.span = span;
            let slot = *slot_of[definition].get_or_insert_with(|| {
                let slot = new_slot(builder, ty, name);
                builder.position = builder.body.next_inst(definition).map_or(Position::End(home), Position::Before);
                builder.store(definition.into(), slot.into(), Access::default());
                plan.loops.enclosing(home).for_each(|header| forget(builder, slot, ty, header));
                slots.push(slot);
                slot
            });
            builder.position = Position::Before(user);
            builder.body[user].operands[index] = builder.load(ty, slot.into(), Access::default());
        }
    }
    slots
}
