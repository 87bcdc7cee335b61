//! Sizes, offsets and IR types, as on x86-64 Linux and NVIDIA's GPUs, which agree.

use crate::lexer::Name;
use crate::types::{BitField, Field, Kind, Len, Record, RecordLayout, Ty};
use warpglass_ir::{Module, StructBody, Type, TypeData};

pub struct Member {
    pub name: Option<Name>,
    pub ty: Ty,
    /// Of a bit-field.
    pub width: Option<u32>,
    /// What an attribute asks for, or 0.
    pub align: u64,
    pub is_packed: bool,
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub is_packed: bool,
    pub align: u64,
    pub least_size: u64,
}

/// An array of unknown or variable length counts as empty.
pub fn size_of(ty: &Ty, records: &[Record]) -> u64 {
    match &ty.kind {
        Kind::Array(element, Len::Fixed(len)) => len * size_of(element, records),
        Kind::Array(..) => 0,
        Kind::Record(index) => records[*index].layout.as_ref().map_or(0, |layout| layout.size),
        _ => align_of(ty, records),
    }
}

pub fn align_of(ty: &Ty, records: &[Record]) -> u64 {
    match &ty.innermost().kind {
        Kind::Int(int) => u64::from(int.bits / 8),
        Kind::Float(bits) => u64::from(bits / 8),
        Kind::Pointer(_) | Kind::Reference(_) => 8,
        Kind::Record(index) => records[*index].layout.as_ref().map_or(1, |layout| layout.align),
        _ => 1,
    }
}

/// The type in memory, where a `bool` is a byte.
pub fn memory_type(module: &mut Module, ty: &Ty, records: &[Record]) -> Type {
    match &ty.kind {
        Kind::Int(int) => module.types.int(int.bits),
        Kind::Float(16) => Type::F16,
        Kind::Float(32) => Type::F32,
        Kind::Float(_) => Type::F64,
        Kind::Pointer(_) | Kind::Reference(_) => Type::PTR,
        Kind::Array(element, len) => {
            let element = memory_type(module, element, records);
            module.types.intern(TypeData::Array { len: if let Len::Fixed(len) = len { *len } else { 0 }, element })
        }
        Kind::Record(index) => records[*index].layout.as_ref().map_or(Type::I8, |layout| layout.ir),
        Kind::Bool | Kind::Void | Kind::Function(_) | Kind::Unknown(_) => Type::I8,
    }
}

pub fn lay_out(
    module: &mut Module,
    records: &[Record],
    index: usize,
    name: &str,
    members: &[Member],
    rules: Rules,
) -> RecordLayout {
    let is_union = records[index].is_union;
    // In bits, and wide enough that no sum of members overflows.
    let (mut fields, mut end, mut align) = (Vec::new(), 0u128, rules.align.max(1));
    for member in members {
        let (is_packed, natural) = (rules.is_packed || member.is_packed, align_of(&member.ty, records));
        let own = member.align.max(if is_packed { 1 } else { natural });
        let (next, unit) = (if is_union { 0 } else { end }, 8 * u128::from(natural));
        let start = match member.width.map(u128::from) {
            Some(0) => next.next_multiple_of(unit),
            Some(width) if member.align == 0 && (is_packed || next % unit + width <= unit) => next,
            _ => next.next_multiple_of(8 * u128::from(own)),
        };
        end = end.max(start + member.width.map_or(8 * u128::from(size_of(&member.ty, records)), u128::from));
        if member.name.is_some() || member.width.is_none() {
            align = align.max(own);
            let bits = member.width.map(|width| BitField { shift: (start % 8) as u32, width });
            let offset = (start / 8).min(1 << 56) as u64;
            fields.push(Field { name: member.name.clone(), ty: member.ty.clone(), offset, bits, position: None });
        }
    }
    let size = (end.div_ceil(8).min(1 << 56) as u64).max(rules.least_size).next_multiple_of(align);
    let body = match is_union {
        // A member's own type might have padding where another has data.
        true => {
            let (word, element) = (align.min(8), module.types.int(8 * align.min(8) as u32));
            StructBody {
                fields: [module.types.intern(TypeData::Array { len: size / word, element })].into(),
                packed: false,
            }
        }
        false => struct_body(module, records, &mut fields, size),
    };
    let name = module.symbols.intern(name);
    let weight = fields.iter().map(|field| field.ty.weight(records)).sum();
    let depth = fields.iter().map(|field| field.ty.depth(records)).max().unwrap_or(0);
    RecordLayout { ir: module.types.define_struct(name, body), fields, size, align, weight, depth }
}

/// Has bytes for bit-fields, and for padding that the IR would not add by itself. Notes each field's position.
fn struct_body(module: &mut Module, records: &[Record], fields: &mut [Field], size: u64) -> StructBody {
    let has_bits = fields.iter().any(|field| field.bits.is_some());
    let plain = fields.iter_mut().filter(|field| field.bits.is_none());
    let plain: Vec<_> = plain.map(|field| (memory_type(module, &field.ty, records), field)).collect();
    let natural = plain.iter().map(|(ty, _)| module.types.align_of(*ty)).max().unwrap_or(1);
    let packed = !size.is_multiple_of(natural)
        || plain.iter().any(|(ty, field)| !field.offset.is_multiple_of(module.types.align_of(*ty)));
    let (mut types, mut end) = (Vec::new(), 0u64);
    let pad = |module: &mut Module, types: &mut Vec<Type>, from: u64, to: u64, align: u64| {
        if from.next_multiple_of(if packed || has_bits { 1 } else { align }) < to {
            types.push(module.types.intern(TypeData::Array { len: to - from, element: Type::I8 }));
        }
    };
    for (ty, field) in plain {
        let align = module.types.align_of(ty);
        pad(module, &mut types, end, field.offset, align);
        (field.position, end) = (Some(types.len() as u32), field.offset + size_of(&field.ty, records));
        types.push(ty);
    }
    pad(module, &mut types, end, size, natural);
    StructBody { fields: types.into(), packed }
}
