//! 64-bit atomic operations from 32-bit ones.

use super::Atomic;
use crate::formula::Term;
use crate::variables::own_variable;
use warpglass_analysis::Uses;
use warpglass_ir::*;

/// Whether all of them add or subtract, and nothing looks at what they found.
pub(super) fn only_counts(body: &Body, is_wide: impl Fn(&InstData) -> bool) -> bool {
    let is_atomic = |data: &InstData| data.op.memory_access().is_some_and(|it| it.1.ordering.is_some());
    body.all_insts().filter(|&inst| is_atomic(&body[inst]) && is_wide(&body[inst])).all(|inst| {
        matches!(body[inst].op, Op::AtomicRmw(RmwOp::Add | RmwOp::Sub, _)) && Uses::of(body).users(inst).is_empty()
    })
}

/// Right once all have finished, in whatever order their halves came.
pub(super) fn count(atomic: Atomic<'_>) -> Term<'_> {
    let amount = if let Op::AtomicRmw(RmwOp::Sub, _) = atomic.op { -atomic.input(0) } else { atomic.input(0) };
    let (low, access) = (amount.resize(Type::I32), Access { align: None, ..atomic.access });
    let carries = (atomic.pointer.update(RmwOp::Add, low, access) + low).lt(low);
    let high = (amount >> 32).resize(Type::I32) + carries.resize(Type::I32);
    amount.code.when(high.ne(0), || _ = atomic.pointer.word(1).update(RmwOp::Add, high, access));
    amount
}

/// The work is inside the loop, so that a lane which has the lock never waits for those that have not. There is no
/// fence to be had: every access is a read-modify-write, and each step waits for the result of the one before.
pub(super) fn locked(atomic: Atomic<'_>) -> Term<'_> {
    let (code, access) = (atomic.pointer.code, atomic.relaxed());
    let lock = code.build(|builder| own_variable(builder, "lock", AddressSpace::GLOBAL, 1, ConstKind::Zero));
    let everywhere = Access { scope: Some(code.with(|builder| builder.module.symbols.intern("device"))), ..access };
    let (nothing, one) = (code.constant(Type::I64, 0), code.constant(Type::I32, 1));
    let [old] = code.repeat("lock", [nothing], |_| {
        let taken = lock.update(RmwOp::Xchg, one, everywhere);
        let work = || {
            let words = [0, 1].map(|index| atomic.pointer.word(index));
            let [low, high] = words.map(|word| word.update(RmwOp::Or, taken & 1, access));
            let old = low.resize(Type::I64) | high.resize(Type::I64) << 32;
            let change = old ^ atomic.updated(old);
            let seen_low = words[0].update(RmwOp::Xor, change.resize(Type::I32), access);
            let seen_high = words[1].update(RmwOp::Xor, (change >> 32).resize(Type::I32), access);
            // Anything but 1 frees the lock.
            lock.update(RmwOp::Xchg, (seen_low ^ seen_high) << 1, everywhere);
            [old]
        };
        (code.branch(taken.ne(1), work, || [nothing]), taken.eq(1))
    });
    old
}
