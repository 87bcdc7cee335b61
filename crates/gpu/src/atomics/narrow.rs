//! Bytes and shorts, by way of the word that holds them.

use super::Atomic;
use crate::formula::Term;
use warpglass_ir::*;

pub(super) fn within_word(atomic: Atomic<'_>) -> Term<'_> {
    let (Atomic { pointer, access, .. }, ty) = (atomic, atomic.integer());
    let is_aligned = access.align.is_some_and(|align| align.bytes() >= 4);
    let byte =
        if is_aligned { pointer.code.constant(Type::I32, 0) } else { pointer.cast(CastOp::PtrToInt, Type::I32) & 3 };
    let back = (-byte).value;
    let (word, shift) = (pointer.code.build(|builder| builder.offset(pointer.value, back)), byte << 3);
    let others = !(pointer.code.constant(ty, u64::MAX).resize(Type::I32) << shift);
    let (whole, placed) = (Access { align: None, ..access }, || atomic.input_bits(0).resize(Type::I32) << shift);
    let old = match atomic.op {
        Op::Load(_) => word.load(whole),
        Op::AtomicRmw(op @ (RmwOp::Or | RmwOp::Xor), _) => word.update(op, placed(), whole),
        Op::AtomicRmw(RmwOp::And, _) => word.update(RmwOp::And, placed() | others, whole),
        _ => atomic.exchange_loop(word, Type::I32, |old| {
            old & others | atomic.updated((old >> shift).resize(ty)).resize(Type::I32) << shift
        }),
    };
    (old >> shift).resize(ty)
}
