//! Copies, fills and accesses of aggregates as accesses of scalars.

use super::usage::{Piece, Usage};
use warpglass_ir::*;

/// The most scalars that one instruction is expanded into.
const LEAVES: usize = 128;

/// Offsets from where the instruction starts, each with a type.
type Leaves = Vec<(u64, Type)>;

pub(super) struct Expansion {
    access: Inst,
    /// For a copy or a fill, the scalars of the slot's type that lie within it.
    leaves: Leaves,
}

pub(super) fn plan(module: &Module, body: &Body, usage: &Usage, allocated: Type) -> Vec<Expansion> {
    let (types, mut planned) = (&module.types, Vec::new());
    for cluster in usage.clusters() {
        let is_uniform = cluster.iter().all(|piece| (piece.offset, piece.ty) == (cluster[0].offset, cluster[0].ty));
        for &Piece { offset, size, ty, access } in cluster {
            let (whole, range) = match ty {
                Type::VOID => (allocated, offset..offset + size),
                _ if !has_members(types, ty) || is_uniform && types.shape(ty).is_some() => continue,
                _ => (ty, 0..size),
            };
            let mut leaves = Leaves::new();
            let fits = collect(types, whole, 0, &range, &mut leaves).is_some();
            let covered: u64 = leaves.iter().map(|leaf| types.store_size_of(leaf.1)).sum();
            if fits && size - covered <= LEAVES as u64 && body.parent(access).is_some() {
                planned.push(Expansion { access, leaves });
            }
        }
    }
    planned
}

/// Whether each of the type's members has bytes of its own.
fn has_members(types: &Types, ty: Type) -> bool {
    let has_whole_lanes =
        types.shape(ty).is_none() || types.scalar_bits(types.scalar(ty)).is_some_and(|bits| bits % 8 == 0);
    types.member_count(ty).is_some() && has_whole_lanes && !types.is_scalable(ty)
}

fn collect(types: &Types, ty: Type, start: u64, range: &std::ops::Range<u64>, leaves: &mut Leaves) -> Option<()> {
    let end = start.saturating_add(types.store_size_of(ty));
    if end <= range.start || start >= range.end || start == end {
        return Some(());
    }
    let Some(count) = types.member_count(ty).filter(|_| has_members(types, ty)) else {
        leaves.extend((start >= range.start && end <= range.end).then(|| (start - range.start, ty)));
        return (leaves.len() <= LEAVES).then_some(());
    };
    let stride = Some(types.member_offset(ty, 1)).filter(|_| types.struct_body(ty).is_none());
    let first = stride.map_or(0, |stride| range.start.saturating_sub(start) / stride);
    let members = (first..count).map(|index| (index, start.saturating_add(types.member_offset(ty, index))));
    members
        .take_while(|member| member.1 < range.end)
        .try_for_each(|(index, at)| collect(types, types.member(ty, index)?, at, range, leaves))
}

impl Expansion {
    pub fn apply(self, module: &mut Module, body: &mut Body) {
        // A copy between two slots is planned for both.
        if body.parent(self.access).is_none() {
            return;
        }
        let (data, builder) = (body[self.access].clone(), &mut Builder::before(module, body, self.access));
        match data.op {
            Op::Load(access) => {
                let align = builder.module.align_of_access(access, data.ty);
                let value = load(builder, data.ty, (data.operands[0], 0, align));
                return builder.replace(self.access, value);
            }
            Op::Store(access) => {
                let align = builder.module.align_of_access(access, builder.type_of(data.operands[0]));
                store(builder, data.operands[0], (data.operands[1], 0, align));
            }
            _ => self.bulk(builder, &data),
        }
        body.remove(self.access);
    }

    fn bulk(&self, builder: &mut Builder<'_>, data: &InstData) {
        let (to, from, length) =
            (data.operands[1], data.operands[2], builder.module.as_int(data.operands[3]).unwrap_or(0));
        let is_fill = builder.module.intrinsic(data) == Some(Intrinsic::MemSet);
        // Padding is copied too, and so are the bits that a type such as `i1` leaves unused.
        let types = &builder.module.types;
        let fills_its_bytes = |&&(_, ty): &&(u64, Type)| matches!(types.scalar_bits(ty), Some(8 | 16 | 32 | 64));
        let (known, mut parts): (Leaves, _) =
            (self.leaves.iter().filter(fills_its_bytes).copied().collect(), Leaves::new());
        let mut at = 0;
        for (start, ty) in known.into_iter().chain([(length, Type::VOID)]) {
            while at < start {
                let size = Align::dividing(at | 8 | 1 << (start - at).ilog2()).bytes();
                parts.push((at, builder.module.types.int(8 * size as u32)));
                at += size;
            }
            parts.extend((ty != Type::VOID).then_some((start, ty)));
            at += builder.module.types.store_size_of(ty);
        }
        let [to_align, from_align] = [0, 1].map(|index| builder.module.argument_align(data, index));
        let value_of = |&(at, ty): &(u64, Type)| {
            if is_fill { pattern(builder, from, ty) } else { load(builder, ty, (from, at, from_align)) }
        };
        // Reading everything first makes this right for overlapping ranges too.
        let values: Vec<_> = parts.iter().map(value_of).collect();
        parts.iter().zip(values).for_each(|(part, value)| store(builder, value, (to, part.0, to_align)));
    }
}

/// A value whose every byte is `byte`.
fn pattern(builder: &mut Builder<'_>, byte: Value, ty: Type) -> Value {
    const ONES: u64 = u64::MAX / 255;
    let bits = builder.module.types.scalar_bits(ty).unwrap_or(8);
    let integer = builder.module.types.int(bits);
    let repeated = match builder.module.as_int(byte) {
        Some(0) => return builder.module.zero(ty),
        Some(byte) => builder.module.number(integer, byte * ONES),
        None => {
            let wide = builder.resize(byte, integer, false);
            builder.binary_imm(BinaryOp::Mul, wide, ONES)
        }
    };
    builder.reinterpret(repeated, ty)
}

/// A pointer, an offset from it, and the pointer's alignment.
type Place = (Value, u64, Align);

fn members(types: &Types, ty: Type, (pointer, offset, align): Place) -> Option<Vec<(u32, Type, Place)>> {
    let count = types.member_count(ty).filter(|_| has_members(types, ty))?;
    let member = |index: u64| {
        Some((index as u32, types.member(ty, index)?, (pointer, offset + types.member_offset(ty, index), align)))
    };
    (0..if types.store_size_of(ty) == 0 { 0 } else { count }).map(member).collect()
}

fn load(builder: &mut Builder<'_>, ty: Type, place: Place) -> Value {
    let Some(members) = members(&builder.module.types, ty, place) else {
        let pointer = builder.offset_imm(place.0, place.1 as i64);
        return builder.load(ty, pointer, Access::aligned(place.2.at_offset(place.1)));
    };
    members.into_iter().fold(builder.module.undef(ty), |whole, (index, member, place)| {
        let value = load(builder, member, place);
        if builder.module.types.shape(ty).is_some() {
            let lane = builder.i32(index);
            return builder.value(Op::InsertElement, ty, &[whole, value, lane]);
        }
        let path = builder.module.paths.intern([index].into());
        builder.value(Op::InsertValue(path), ty, &[whole, value])
    })
}

fn store(builder: &mut Builder<'_>, value: Value, place: Place) {
    let ty = builder.type_of(value);
    let Some(members) = members(&builder.module.types, ty, place) else {
        let pointer = builder.offset_imm(place.0, place.1 as i64);
        return builder.store(value, pointer, Access::aligned(place.2.at_offset(place.1)));
    };
    for (index, member, place) in members {
        let part = match (builder.module.types.shape(ty), builder.i32(index)) {
            (Some(_), lane) => builder.value(Op::ExtractElement, member, &[value, lane]),
            (None, _) => builder.extract_value(value, index),
        };
        store(builder, part, place);
    }
}
