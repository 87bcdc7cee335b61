//! The forms of `atomic`. Each gives the values that a capture may want.

use super::emit::*;
use super::*;

/// A number or pointer of 1, 2, 4 or 8 bytes, aligned to its size.
#[derive(Clone, Copy)]
pub struct Atomic {
    pub address: Value,
    pub ty: Type,
    pub ordering: Ordering,
}

impl Atomic {
    fn access(self, builder: &Builder<'_>, ordering: Ordering) -> Access {
        Access { ordering: Some(ordering), ..Access::aligned(Align::dividing(builder.module.types.size_of(self.ty))) }
    }

    /// As much of the ordering as a load can have.
    fn reading(self) -> Ordering {
        match self.ordering {
            Ordering::Release => Ordering::Monotonic,
            Ordering::AcqRel => Ordering::Acquire,
            other => other,
        }
    }

    fn integer(self, builder: &mut Builder<'_>) -> Type {
        let bits = 8 * builder.module.types.size_of(self.ty) as u32;
        if builder.module.types.float_kind(self.ty).is_some() { builder.module.types.int(bits) } else { self.ty }
    }

    fn flush(self, client: &mut impl Client) {
        if self.ordering != Ordering::Monotonic {
            flush(client);
        }
    }

    pub(super) fn rmw(self, builder: &mut Builder<'_>, op: RmwOp, operand: Value) -> Value {
        builder.value(Op::AtomicRmw(op, self.access(builder, self.ordering)), self.ty, &[self.address, operand])
    }

    /// Gives the old value and whether it was `expected`, both operands being integers or pointers.
    fn exchange(self, builder: &mut Builder<'_>, expected: Value, new: Value) -> (Value, Value) {
        let op = Op::CmpXchg { access: self.access(builder, self.ordering), failure: self.reading(), weak: false };
        let pair = builder.module.types.tuple(&[builder.type_of(new), Type::I1]);
        let outcome = builder.value(op, pair, &[self.address, expected, new]);
        (builder.extract_value(outcome, 0), builder.extract_value(outcome, 1))
    }

    /// Goes into a loop that tries to replace the value. Gives the phi for [`Atomic::retry`], and the old value.
    pub(super) fn attempt(self, builder: &mut Builder<'_>) -> (Inst, Value) {
        let (ty, entry, [again]) = (self.integer(builder), builder.block(), blocks(builder, "atomic", ["try"]));
        let first = builder.load(ty, self.address, self.access(builder, Ordering::Monotonic));
        go_to(builder, again);
        let phi = builder.phi(again, ty);
        builder.body[phi].add_incoming(first, entry);
        (phi, builder.reinterpret(phi.into(), self.ty))
    }

    pub(super) fn retry(self, builder: &mut Builder<'_>, phi: Inst, new: Value) {
        let bits = builder.reinterpret(new, builder.body[phi].ty);
        let ((found, is_done), last, [done]) =
            (self.exchange(builder, phi.into(), bits), builder.block(), blocks(builder, "atomic", ["done"]));
        builder.cond_br(is_done, done, builder.body.block_of(phi));
        builder.body[phi].add_incoming(found, last);
        builder.position = Position::End(done);
    }
}

pub fn atomic_read(client: &mut impl Client, subject: Atomic) -> Value {
    let builder = &mut client.builder();
    let (ty, access) = (subject.integer(builder), subject.access(builder, subject.reading()));
    let bits = builder.load(ty, subject.address, access);
    let value = builder.reinterpret(bits, subject.ty);
    subject.flush(client);
    value
}

pub fn atomic_write(client: &mut impl Client, subject: Atomic, value: Value) {
    let builder = &mut client.builder();
    let ordering = match subject.ordering {
        Ordering::Acquire => Ordering::Monotonic,
        Ordering::AcqRel => Ordering::Release,
        other => other,
    };
    let ty = subject.integer(builder);
    let bits = builder.reinterpret(value, ty);
    builder.store(bits, subject.address, subject.access(builder, ordering));
    subject.flush(client);
}

/// An update that is one instruction. Gives the old value.
pub fn atomic_rmw(client: &mut impl Client, subject: Atomic, op: RmwOp, operand: Value) -> Value {
    let old = subject.rmw(&mut client.builder(), op, operand);
    subject.flush(client);
    old
}

/// Any other. `update` makes the new value from the old, in code that may run several times. Gives both.
pub fn atomic_update<C: Client>(
    client: &mut C,
    subject: Atomic,
    update: impl FnOnce(&mut C, Value) -> Result<Value>,
) -> Result<[Value; 2]> {
    note_function(client);
    let (phi, old) = build(client, |builder| subject.attempt(builder));
    let new = call_back(client, |client| update(client, old))?;
    build(client, |builder| subject.retry(builder, phi, new));
    subject.flush(client);
    Ok([old, new])
}

/// Stores `new` if the integer or pointer is `expected`. Gives the old value, and whether it was.
pub fn atomic_compare(client: &mut impl Client, subject: Atomic, expected: Value, new: Value) -> (Value, Value) {
    let outcome = subject.exchange(&mut client.builder(), expected, new);
    subject.flush(client);
    outcome
}
