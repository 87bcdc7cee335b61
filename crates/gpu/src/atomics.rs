//! Atomic operations that a target has no instruction for, as compare-and-exchange loops.

use crate::control::repeat;
use crate::expand_intrinsics::build;
use crate::rewrite_each;
use warpglass_ir::*;

/// Nobody else can see a thread's own memory, and no target has atomic instructions for it.
pub(crate) fn relax_private_atomics(module: &mut Module, body: &mut Body) -> Result<bool> {
    let wanted = |module: &Module, body: &Body, data: &InstData| {
        data.op.memory_access().is_some_and(|(index, access)| {
            access.ordering.is_some() && module.space_of(body, data.operands[index]) == Some(AddressSpace::PRIVATE)
        })
    };
    let plain = Access::default();
    rewrite_each(module, body, wanted, |builder, inst, data| {
        match (data.op, &data.operands[..]) {
            (Op::AtomicRmw(op, _), &[pointer, operand]) => {
                let old = builder.load(data.ty, pointer, plain);
                let new = apply(builder, op, old, operand);
                builder.store(new, pointer, plain);
                return Ok(Some(old));
            }
            (Op::CmpXchg { .. }, &[pointer, expected, new]) => {
                let old = builder.load(Type::I32, pointer, plain);
                let is_expected = builder.icmp(IntPredicate::Eq, old, expected);
                let new = builder.select(is_expected, new, old);
                builder.store(new, pointer, plain);
                return Ok(Some(builder.aggregate(data.ty, &[old, is_expected])));
            }
            (Op::Load(_), _) => builder.body[inst].op = Op::Load(plain),
            _ => builder.body[inst].op = Op::Store(plain),
        }
        Ok(None)
    })
}

/// Expands each `atomicrmw` for which `is_missing` holds.
pub fn expand_atomics(
    module: &mut Module,
    body: &mut Body,
    is_missing: impl Fn(&Module, &Body, RmwOp, Value) -> bool,
) -> Result<bool> {
    let wanted = |module: &Module, body: &Body, data: &InstData| matches!(data.op, Op::AtomicRmw(op, _) if is_missing(module, body, op, data.operands[0]));
    rewrite_each(module, body, wanted, |builder, _, data| {
        let (Op::AtomicRmw(op, access), &[pointer, operand]) = (data.op, &data.operands[..]) else { return Ok(None) };
        let relaxed = Access { ordering: Some(Ordering::Monotonic), align: Some(Align::dividing(4)), ..access };
        let first = builder.load(Type::I32, pointer, relaxed);
        let [found] = repeat(builder, "retry", [first], |builder, [expected]| {
            let old = builder.reinterpret(expected, data.ty);
            let new = apply(builder, op, old, operand);
            let new = builder.reinterpret(new, Type::I32);
            let pair = builder.module.types.tuple(&[Type::I32, Type::I1]);
            let exchange = Op::CmpXchg { access, failure: Ordering::Monotonic, weak: false };
            let pair = builder.value(exchange, pair, &[pointer, expected, new]);
            let found = builder.extract_value(pair, 0);
            ([found], builder.icmp(IntPredicate::Ne, found, expected))
        });
        Ok(Some(builder.reinterpret(found, data.ty)))
    })
}

fn apply(builder: &mut Builder<'_>, op: RmwOp, old: Value, operand: Value) -> Value {
    let ty = builder.type_of(old);
    match op.combiner() {
        Some(Combiner::Operator(op)) => return builder.binary(op, old, operand),
        Some(Combiner::Intrinsic(intrinsic)) => return build(builder, intrinsic, ty, &[old, operand]),
        None => {}
    }
    match op {
        RmwOp::Nand => {
            let both = builder.and(old, operand);
            builder.not(both)
        }
        RmwOp::UIncWrap => {
            let (wraps, next) =
                (builder.icmp(IntPredicate::Uge, old, operand), builder.binary_imm(BinaryOp::Add, old, 1));
            let zero = builder.like(old, 0);
            builder.select(wraps, zero, next)
        }
        // Zero wraps round to the largest number, and so counts as beyond the operand too.
        RmwOp::UDecWrap => {
            let next = builder.binary_imm(BinaryOp::Sub, old, 1);
            build(builder, Intrinsic::UMin, ty, &[next, operand])
        }
        RmwOp::USubCond => {
            let (fits, rest) = (builder.icmp(IntPredicate::Uge, old, operand), builder.sub(old, operand));
            builder.select(fits, rest, old)
        }
        _ => operand,
    }
}
