//! Address arithmetic made explicit: every `getelementptr` adds one number of bytes, and a constant comes last, where
//! a back end can fold it into the access.

use crate::rewrite_each;
use warpglass_ir::*;
use warpglass_opt::{Pass, Run};

pub static LOWER_ADDRESSES: Pass = Pass {
    name: "lower-addresses",
    summary: "Turns indexing into additions of bytes",
    run: Run::Function(|module, _, body, _| {
        rewrite_each(
            module,
            body,
            |_, _, data| matches!(data.op, Op::Gep { .. }),
            |builder, inst, data| Ok(lower(builder, inst, data)),
        )
    }),
};

/// Whether the back ends keep a pointer of this type in 32 bits, whatever its size in memory.
pub fn is_narrow(module: &Module, pointer: Type) -> bool {
    matches!(module.types.address_space(pointer), Some(AddressSpace::SHARED | AddressSpace::PRIVATE))
}

/// A lowered address as a base and a constant number of bytes.
pub fn split_offset(module: &Module, body: &Body, pointer: Value) -> (Value, i64) {
    let step =
        body.definition(pointer).filter(|data| data.op == Op::Gep { source: Type::I8 } && data.operands.len() == 2);
    step.and_then(|data| Some((data.operands[0], module.as_signed(data.operands[1])?))).unwrap_or((pointer, 0))
}

/// The last step takes the instruction's own place.
fn lower(builder: &mut Builder<'_>, inst: Inst, data: &InstData) -> Option<Value> {
    let Op::Gep { source } = data.op else { return None };
    let ty = if is_narrow(builder.module, data.ty) { Type::I32 } else { Type::I64 };
    let terms = builder.module.gep_terms(source, &data.operands[1..]);
    let (mut pointer, mut constant) = split_offset(builder.module, builder.body, data.operands[0]);
    let mut step = None;
    constant = constant.wrapping_add(terms.constant);
    for &(index, scale) in &terms.scaled {
        pointer = step.map_or(pointer, |bytes| builder.offset(pointer, bytes));
        let (index, addend) = peel_constant(builder, index, ty);
        constant = constant.wrapping_add(addend.wrapping_mul(scale as i64));
        step = Some(if scale == 1 { index } else { builder.binary_imm(BinaryOp::Mul, index, scale) });
    }
    let constant = builder.module.number(ty, constant as u64);
    if builder.module.as_int(constant) != Some(0) {
        pointer = step.replace(constant).map_or(pointer, |bytes| builder.offset(pointer, bytes));
    }
    let Some(bytes) = step else { return Some(pointer) };
    let lowered = InstData::new(Op::Gep { source: Type::I8 }, data.ty, &[pointer, bytes], data.span);
    builder.body[inst] = InstData { name: data.name, ..lowered };
    None
}

/// An index as a value of type `ty` plus a constant, so that `a[i]` and `a[i + 1]` share their arithmetic.
fn peel_constant(builder: &mut Builder<'_>, mut index: Value, ty: Type) -> (Value, i64) {
    if let Some(extension) = builder.body.definition(index).filter(|data| data.op == Op::Cast(CastOp::SExt)) {
        index = extension.operands[0];
    }
    // Extension and addition can change places only if the addition does not wrap.
    let is_extended = Some(builder.bits_of(index)) < builder.module.types.int_bits(ty);
    let sum = builder
        .body
        .definition(index)
        .filter(|data| data.op == Op::Binary(BinaryOp::Add) && (!is_extended || data.flags.contains(Flags::NSW)));
    let (index, addend) = sum
        .and_then(|data| Some((data.operands[0], builder.module.as_signed(data.operands[1])?)))
        .unwrap_or((index, 0));
    (builder.resize(index, ty, true), addend)
}
