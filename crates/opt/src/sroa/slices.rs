//! Cuts a slot wherever an access begins or ends. Each slice becomes a variable, and an access that covers several is put
//! together from them, or taken apart for them, by shifts.

use super::usage::{Piece, Refusal, Usage};
use crate::edges::erase;
use smallvec::SmallVec;
use warpglass_ir::*;

struct Slice {
    offset: u64,
    ty: Type,
    variable: Inst,
}

/// Whether the piece is a number or a pointer that can be seen as an integer of all its bytes.
fn is_plain_bits(types: &Types, piece: &Piece) -> bool {
    types.scalar_bits(piece.ty).is_some_and(|bits| u64::from(bits) == 8 * piece.size)
}

pub(super) fn split(
    module: &mut Module,
    body: &mut Body,
    usage: &Usage,
    slot: Inst,
    allocated: Type,
    variables: &mut Vec<Inst>,
) -> std::result::Result<(), Refusal> {
    let is_whole = |piece: &Piece| piece.offset == 0 && piece.ty == allocated;
    if !usage.pieces.is_empty() && usage.pieces.iter().all(is_whole) && module.types.scalar_bits(allocated).is_some() {
        keep_whole(module, body, usage, slot);
        variables.push(slot);
        return Ok(());
    }
    let types = &module.types;
    for cluster in usage.clusters() {
        let is_aligned = cluster.iter().all(|piece| (piece.offset, piece.size) == (cluster[0].offset, cluster[0].size));
        let is_uniform = is_aligned && cluster.iter().all(|piece| piece.ty == cluster[0].ty);
        let can_be_cut = |piece: &Piece| is_aligned || piece.size <= 8 && !types.data_layout().big_endian;
        if let Some(piece) = cluster.iter().find(|piece| piece.ty == Type::VOID) {
            return Err((piece.access, "covers too many of its pieces"));
        } else if let Some(piece) =
            cluster.iter().find(|it| !(is_uniform || is_plain_bits(types, it) && can_be_cut(it)))
        {
            return Err((piece.access, "sees it as a type that its other accesses do not fit"));
        }
    }
    let mut whole = None;
    for cluster in usage.clusters() {
        let mut cuts: SmallVec<[u64; 4]> = SmallVec::new();
        for piece in cluster.chunk_by(|a, b| (a.offset, a.size) == (b.offset, b.size)).map(|alike| alike[0]) {
            cuts.extend([piece.offset, piece.offset + piece.size]);
        }
        cuts.sort_unstable();
        cuts.dedup();
        cuts.resize(cuts.len().max(2), cuts[0]);
        let mut slices = SmallVec::<[Slice; 1]>::new();
        for (offset, size) in cuts.windows(2).map(|pair| (pair[0], pair[1] - pair[0])) {
            // A slice takes its type from a store if it can, so that what is stored needs no conversion.
            let from_here = &cluster[cluster.partition_point(|piece| piece.offset < offset)..];
            let exact = from_here.iter().take_while(|piece| piece.offset == offset).filter(|piece| piece.size == size);
            let mut ty = exact.clone().next().map_or_else(|| module.types.int(8 * size as u32), |piece| piece.ty);
            // A generic pointer must not pass through a type that says where it points.
            let as_pointer = cluster.iter().take_while(|_| module.types.address_space(ty).is_some());
            if as_pointer.clone().any(|it| it.ty == Type::PTR)
                && as_pointer.clone().any(|it| it.ty != ty && body[it.access].ty == Type::VOID)
            {
                ty = if size == module.types.store_size_of(Type::PTR) { Type::PTR } else { ty };
            }
            let op = Op::Alloca { allocated: ty, align: None, inalloca: false, swifterror: false };
            let variable = Builder::before(module, body, slot).inst(op, Type::VOID, &[]);
            (body[variable].ty, body[variable].name) = (body[slot].ty, body[slot].name);
            variables.push(variable);
            whole = whole.or((module.types.size_of(ty) == module.types.size_of(allocated)).then_some(variable));
            slices.push(Slice { offset, ty, variable });
        }
        for piece in cluster {
            let first = slices.partition_point(|slice| slice.offset < piece.offset);
            let count = slices[first..].partition_point(|slice| slice.offset < piece.offset + piece.size).max(1);
            redirect(&mut Builder::before(module, body, piece.access), piece, &slices[first..first + count]);
        }
    }
    // Only debug records can still name these.
    for &inst in usage.scaffolding.iter().chain([&slot]) {
        match whole.filter(|_| body[inst].ty != Type::VOID) {
            Some(variable) => body.replace(inst, variable.into()),
            None => erase(module, body, inst),
        }
    }
    Ok(())
}

/// Most slots are one variable as they are, once their accesses name them directly.
fn keep_whole(module: &mut Module, body: &mut Body, usage: &Usage, slot: Inst) {
    for piece in &usage.pieces {
        body[piece.access].operands.last_mut().into_iter().for_each(|pointer| *pointer = slot.into());
    }
    for &inst in &usage.scaffolding {
        if body[inst].ty == Type::VOID { erase(module, body, inst) } else { body.replace(inst, slot.into()) }
    }
}

fn convert(builder: &mut Builder<'_>, value: Value, to: Type) -> Value {
    let [from_space, to_space] = [builder.type_of(value), to].map(|ty| builder.module.types.address_space(ty));
    // On these GPUs a global address and a generic one have the same bits. Clang relies on that for HIP's arguments.
    let is_flat = |space| matches!(space, Some(AddressSpace::GENERIC | AddressSpace::GLOBAL));
    let is_gpu = || ["amdg", "nvptx"].iter().any(|prefix| builder.module.triple().starts_with(prefix));
    if from_space != to_space && is_flat(from_space) && is_flat(to_space) && is_gpu() {
        return builder.cast(CastOp::AddrSpaceCast, value, to);
    }
    builder.reinterpret(value, to)
}

fn redirect(builder: &mut Builder<'_>, piece: &Piece, slices: &[Slice]) {
    let access = piece.access;
    let stored = matches!(builder.body[access].op, Op::Store(_)).then(|| builder.body[access].operands[0]);
    match (slices, stored) {
        ([only], Some(stored)) => {
            let stored = convert(builder, stored, only.ty);
            builder.body[access].operands.copy_from_slice(&[stored, only.variable.into()]);
        }
        ([only], None) if only.ty == piece.ty => builder.body[access].operands[0] = only.variable.into(),
        ([only], None) => {
            let loaded = builder.load(only.ty, only.variable.into(), Access::default());
            let converted = convert(builder, loaded, piece.ty);
            builder.replace(access, converted);
        }
        (_, Some(stored)) => {
            let integer = builder.module.types.int(8 * piece.size as u32);
            let bits = builder.reinterpret(stored, integer);
            for slice in slices {
                let narrow = builder.module.types.int(8 * builder.module.types.store_size_of(slice.ty) as u32);
                let part = builder.binary_imm(BinaryOp::LShr, bits, 8 * (slice.offset - piece.offset));
                let part = builder.resize(part, narrow, false);
                let part = builder.reinterpret(part, slice.ty);
                builder.store(part, slice.variable.into(), Access::default());
            }
            builder.body.remove(access);
        }
        (_, None) => {
            let integer = builder.module.types.int(8 * piece.size as u32);
            let bits = slices.iter().fold(builder.module.zero(integer), |bits, slice| {
                let narrow = builder.module.types.int(8 * builder.module.types.store_size_of(slice.ty) as u32);
                let part = builder.load(slice.ty, slice.variable.into(), Access::default());
                let part = builder.reinterpret(part, narrow);
                let part = builder.resize(part, integer, false);
                let part = builder.binary_imm(BinaryOp::Shl, part, 8 * (slice.offset - piece.offset));
                builder.or(bits, part)
            });
            let value = builder.reinterpret(bits, piece.ty);
            builder.replace(access, value);
        }
    }
}
