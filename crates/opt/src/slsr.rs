//! Straight-line strength reduction of addresses: where an access is a constant distance from one that dominates it, it
//! takes that one's pointer plus the distance. The back ends fold the distance into the instruction.
//!
//! Only a pointer that has been accessed is reused, since only then is it known not to be poison.

use crate::{Pass, Remarks, Run, remove_dead_code};
use rustc_hash::FxHashMap;
use warpglass_analysis::{Aliasing, Family};
use warpglass_ir::*;

pub static SLSR: Pass = Pass {
    name: "slsr",
    summary: "Computes an address from an earlier one that is a constant distance away",
    run: Run::Function(|module, id, body, remarks| Ok(run(module, id, body, remarks))),
};

#[derive(Clone, Copy)]
struct Basis {
    access: Inst,
    pointer: Value,
    offset: i64,
}

/// The pointer without the constant offsets that were last added to it.
pub(crate) fn without_offset(module: &Module, body: &Body, pointer: Value) -> Value {
    let is_constant = |data: &&InstData| data.operands[1..].iter().all(|&index| module.as_int(index).is_some());
    let step = |&it: &Value| {
        Some(body.definition(it).filter(|it| matches!(it.op, Op::Gep { .. })).filter(is_constant)?.operands[0])
    };
    std::iter::successors(Some(pointer), step).take(4).last().unwrap_or(pointer)
}

fn run(module: &mut Module, function: GlobalId, body: &mut Body, remarks: &mut Remarks) -> bool {
    let (flow, aliasing) = (body.flow(), Aliasing::of(function, body));
    let (mut bases, mut changed) = (FxHashMap::<Family, Basis>::default(), false);
    let mut made = FxHashMap::<(Value, i64), Inst>::default();
    for access in body.snapshot(flow.dominators().preorder().iter().copied()) {
        let Some((index, _)) = body[access].op.memory_access() else { continue };
        let (pointer, block) = (body[access].operands[index], body.block_of(access));
        let address = aliasing.address(module, body, pointer);
        let own = Basis { access, pointer, offset: address.offset };
        let basis = bases.entry(address.family).or_insert(own);
        if !flow.dominates(body.block_of(basis.access), block) {
            *basis = own;
        }
        let [own_core, basis_core] = [pointer, basis.pointer].map(|it| without_offset(module, body, it));
        let is_same_type = module.type_of(body, pointer) == module.type_of(body, basis.pointer);
        if own_core == basis_core || !is_same_type || aliasing.parts(address.family).1.is_empty() {
            continue;
        }
        let (distance, earlier) =
            (address.offset.wrapping_sub(basis.offset), remarks.cite(module, &body[basis.access]));
        remarks.applied("address-reused", body[access].span, || {
            format!("this address is {distance} bytes from that of {earlier}")
        });
        let known = made.get(&(basis.pointer, distance)).filter(|&&it| flow.dominates(body.block_of(it), block));
        let moved = known.map(|&it| it.into());
        let moved = moved.unwrap_or_else(|| Builder::before(module, body, access).offset_imm(basis.pointer, distance));
        made.extend(moved.as_inst().map(|inst| ((basis.pointer, distance), inst)));
        (body[access].operands[index], changed) = (moved, true);
    }
    if changed {
        remove_dead_code(module, body);
    }
    changed
}
