//! AMDGPU code reads the launch's shape from memory: from the implicit arguments, or from the dispatch packet.

use warpglass_ir::*;

/// How many casts and offsets may lie between the intrinsic and a load.
const CHAIN: usize = 8;

#[derive(Clone, Copy)]
enum Field {
    Query(GridQuery, Axis),
    /// Threads in the whole grid, along one axis.
    GridSize(Axis),
    /// Our launches have no partial blocks and no offset.
    Zero,
}

/// The field of the implicit arguments of code object version 5 and later that holds a byte: start, size and meaning.
fn implicit_argument(at: u64) -> Option<(u64, u64, Field)> {
    Some(match at {
        0..12 => (at & !3, 4, Field::Query(GridQuery::GridDim, Axis::ALL[at as usize / 4])),
        12..18 => (at & !1, 2, Field::Query(GridQuery::BlockDim, Axis::ALL[(at as usize - 12) / 2])),
        18..24 | 40..64 => (at, 1, Field::Zero),
        _ => return None,
    })
}

/// The same for HSA's kernel dispatch packet.
fn packet_field(at: u64) -> Option<(u64, u64, Field)> {
    Some(match at {
        4..10 => (at & !1, 2, Field::Query(GridQuery::BlockDim, Axis::ALL[(at as usize - 4) / 2])),
        10..12 => (at, 1, Field::Zero),
        12..24 => (at & !3, 4, Field::GridSize(Axis::ALL[(at as usize - 12) / 4])),
        _ => return None,
    })
}

type Fields = fn(u64) -> Option<(u64, u64, Field)>;

/// Before version 5 the implicit arguments were laid out otherwise.
pub fn has_old_code_object(module: &Module) -> bool {
    module.named_metadata("llvm.module.flags").any(|flag| match flag.fields[..] {
        [_, MdField { value: MdOperand::String(key), .. }, MdField { value: MdOperand::Const(version), .. }] => {
            module.symbols[key].ends_with("_code_object_version") && module.as_int(version.into()) < Some(500)
        }
        _ => false,
    })
}

const IMPLICIT_ARGUMENTS: &str = "llvm.amdgcn.implicitarg.ptr";
const DISPATCH_PACKET: &str = "llvm.amdgcn.dispatch.ptr";

/// False only if [`lower_load`] has nothing to do.
pub(super) fn are_read(module: &Module, body: &Body) -> bool {
    let is_source = |id: GlobalId| matches!(module.name(id), IMPLICIT_ARGUMENTS | DISPATCH_PACKET);
    warpglass_analysis::has_call(module, body, |data| module.callee(data).is_some_and(is_source))
}

fn trace(module: &Module, body: &Body, mut pointer: Value) -> Option<(Fields, u64)> {
    let mut offset = 0u64;
    for _ in 0..CHAIN {
        let data = body.definition(pointer)?;
        match data.op {
            Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) => {}
            Op::Gep { source } => {
                let terms =
                    Some(module.gep_terms(source, &data.operands[1..])).filter(|terms| terms.scaled.is_empty())?;
                offset = offset.wrapping_add(terms.constant as u64);
            }
            _ => {
                return match module.name(module.callee(data)?) {
                    IMPLICIT_ARGUMENTS if !has_old_code_object(module) => Some((implicit_argument, offset)),
                    DISPATCH_PACKET => Some((packet_field, offset)),
                    _ => None,
                };
            }
        }
        pointer = data.operands[0];
    }
    None
}

pub(super) fn lower_load(builder: &mut Builder<'_>, load: &InstData) -> Option<Value> {
    let (fields, offset) = trace(builder.module, builder.body, load.operands[0])?;
    let types = &builder.module.types;
    let (lane, size) = (types.scalar(load.ty), types.store_size_of(load.ty));
    let lane_size =
        types.int_bits(lane).filter(|bits| matches!(bits, 8 | 16 | 32 | 64)).map(|bits| u64::from(bits / 8))?;
    (offset..offset.checked_add(size)?).try_for_each(|at| fields(at).map(drop))?;
    if lane == load.ty {
        return read(builder, fields, offset, lane);
    }
    (0..size / lane_size).try_fold(builder.module.poison(load.ty), |vector, index| {
        let (value, index) = (read(builder, fields, offset + index * lane_size, lane)?, builder.i32(index as u32));
        Some(builder.value(Op::InsertElement, load.ty, &[vector, value, index]))
    })
}

/// An integer, put together from the fields that it overlaps.
fn read(builder: &mut Builder<'_>, fields: Fields, offset: u64, ty: Type) -> Option<Value> {
    let (mut at, mut result) = (offset, None);
    while at < offset + builder.module.types.store_size_of(ty) {
        let (start, size, field) = fields(at)?;
        let mut query = |query, axis| builder.intrinsic(Intrinsic::Grid(query, axis), Type::I32, &[]);
        let mut value = match field {
            Field::Query(kind, axis) => query(kind, axis),
            Field::GridSize(axis) => {
                let (blocks, threads) = (query(GridQuery::GridDim, axis), query(GridQuery::BlockDim, axis));
                builder.mul(blocks, threads)
            }
            Field::Zero => builder.i32(0),
        };
        if at > start {
            value = builder.binary_imm(BinaryOp::LShr, value, 8 * (at - start));
        }
        value = builder.resize(value, ty, false);
        if let Some(lower) = result {
            value = builder.binary_imm(BinaryOp::Shl, value, 8 * (at - offset));
            value = builder.or(lower, value);
        }
        (at, result) = (start + size, Some(value));
    }
    result
}
