//! Loads, stores, atomics and fences. Hints to the caches are dropped.

use super::step::{Kind, Step};
use super::syntax::Operand;
use crate::dialect::terms::{pack, vector};
use crate::dialect::warps::update_named;
use crate::formula::Term;
use warpglass_ir::*;

/// Takes the next state space.
fn space(step: &mut Step<'_, '_>) -> AddressSpace {
    match step.choice("global shared shared::cta const local") {
        Some("global") => AddressSpace::GLOBAL,
        Some("const") => AddressSpace::CONSTANT,
        Some("local") => AddressSpace::PRIVATE,
        Some(_) => AddressSpace::SHARED,
        None => AddressSpace::GENERIC,
    }
}

fn scope(step: &mut Step<'_, '_>) -> Option<&'static str> {
    Some(match step.choice("cta cluster gpu gl sys")? {
        "cta" => "block",
        "sys" => "",
        _ => "device",
    })
}

fn ordering(step: &mut Step<'_, '_>) -> Option<Ordering> {
    match step.choice("relaxed acquire release acq_rel sc")? {
        "relaxed" => Some(Ordering::Monotonic),
        "sc" => Some(Ordering::SeqCst),
        name => name.parse().ok(),
    }
}

/// Drops the hints to the caches, and the operand that one of them brings.
fn drop_hints(step: &mut Step<'_, '_>) {
    if step.flag("L2::cache_hint") {
        step.operands = &step.operands[..step.operands.len().saturating_sub(1)];
    }
    step.modifiers.retain(|it| !it.starts_with("L1::") && !it.starts_with("L2::"));
}

/// An integer that was made from a pointer becomes that pointer again, which the targets can trace.
fn as_pointer(mut value: Term<'_>, space: AddressSpace) -> Term<'_> {
    let (ty, is_narrow) = (value.code.with(|it| it.module.types.ptr(space)), matches!(space.0, 3 | 5));
    let (integer, mut offset) = (value, 0i64);
    let is_global = |space| space == AddressSpace::GENERIC || space == AddressSpace::GLOBAL;
    for _ in 0..8 {
        match value.space() {
            Some(own) if own == space || is_global(own) && is_global(space) => {
                return if space == AddressSpace::GENERIC { value } else { value.in_space(space) }
                    .plus_bytes(offset as u64);
            }
            _ if value.width() < if is_narrow { 32 } else { 64 } => break,
            _ => {}
        }
        value = match value.definition() {
            Some((Op::Cast(CastOp::PtrToInt | CastOp::Trunc | CastOp::ZExt), inputs)) => inputs[0],
            Some((Op::Binary(BinaryOp::Add), inputs)) if inputs[1].as_constant().is_some() => {
                offset = offset.wrapping_add(inputs[1].extend(Type::I64, true).as_constant().unwrap_or(0) as i64);
                inputs[0]
            }
            _ => break,
        };
    }
    integer.recast(ty)
}

/// A register as a pointer. Only shared and local addresses fit in 32 bits.
fn pointer<'a>(step: &Step<'a, '_>, operand: &Operand<'_>, space: AddressSpace) -> Option<Term<'a>> {
    let Operand::Register(_) = operand else { return None };
    let narrow = || step.held(operand, Kind::WORD).filter(|_| matches!(space.0, 3 | 5));
    Some(as_pointer(step.held(operand, Kind::integer(64)?).or_else(narrow)?, space))
}

fn address<'a>(step: &Step<'a, '_>, position: usize, space: AddressSpace) -> Option<Term<'a>> {
    let Operand::Address(terms) = step.operands.get(position)? else { return None };
    terms[1..].iter().try_fold(pointer(step, &terms[0], space)?, |base, offset| {
        Some(base.plus_bytes(step.read(offset, Kind::integer(64)?)?.as_constant()?))
    })
}

/// Takes the vector modifier and the type, and gives the operand's elements.
fn elements<'s>(step: &mut Step<'_, 's>, position: usize) -> Option<(Kind, &'s [Operand<'s>])> {
    let count = step.choice("v2 v4 v8").map_or(Ok(1), |name| name[1..].parse()).ok()?;
    let elements = match step.operands.get(position)? {
        Operand::List(elements) => &elements[..],
        single => std::slice::from_ref(single),
    };
    Some((step.kind().filter(|kind| kind.bits > 1 && elements.len() == count)?, elements))
}

/// Programs count on accesses that go past the first cache to see and be seen by other blocks, so they are volatile.
fn access(step: &mut Step<'_, '_>, forbidden: Ordering) -> Option<Access> {
    drop_hints(step);
    while step.flag("weak nc ca cs lu wb") {}
    match ordering(step) {
        Some(ordering) if ordering == forbidden || ordering > Ordering::Release => None,
        Some(ordering) => Some(step.code.atomic_access(ordering, scope(step)?)),
        None => Some(Access { volatile: step.flag("volatile cg cv wt"), ..Access::default() }),
    }
}

fn aligned(access: Access, bytes: u64) -> Access {
    Access { align: Some(Align::dividing(bytes)), ..access }
}

pub(super) fn load(step: &mut Step<'_, '_>) -> Option<()> {
    let (space, access, (kind, outputs)) = (space(step), access(step, Ordering::Release)?, elements(step, 0)?);
    let pointer = address(step, 1, space).filter(|_| step.operands.len() == 2 && !kind.is_packed)?;
    let (count, bytes) = (outputs.len() as u64, u64::from(kind.bits / 8));
    let values = match access.ordering.is_some() || count == 1 {
        true => (0..count).map(|at| pointer.plus_bytes(at * bytes).read(kind.ty, aligned(access, bytes))).collect(),
        false => pointer.read(step.code.vector_type(kind.ty, count as u32), aligned(access, count * bytes)).lanes(),
    };
    outputs.iter().zip(values).try_for_each(|(output, value)| step.write(output, value, kind))
}

pub(super) fn store(step: &mut Step<'_, '_>) -> Option<()> {
    let (space, access, (kind, inputs)) = (space(step), access(step, Ordering::Acquire)?, elements(step, 1)?);
    let pointer = address(step, 0, space).filter(|_| step.operands.len() == 2 && space != AddressSpace::CONSTANT)?;
    let mut values = inputs.iter().map(|input| step.read(input, kind)).collect::<Option<Vec<_>>>()?;
    if access.ordering.is_none() && values.len() > 1 {
        values = vec![vector(&values)];
    }
    let bytes = step.code.bytes_of(values[0].ty());
    values
        .into_iter()
        .zip(0u64..)
        .for_each(|(value, at)| pointer.plus_bytes(at * bytes).store(value, aligned(access, bytes)));
    Some(())
}

pub(super) fn atomic(step: &mut Step<'_, '_>) -> Option<()> {
    drop_hints(step);
    let (at, space, _) = (usize::from(step.name == "atom"), space(step), step.flag("noftz"));
    let access =
        step.code.atomic_access(ordering(step).unwrap_or(Ordering::Monotonic), scope(step).unwrap_or("device"));
    let (name, (kind, inputs)) = (step.choice("add and or xor min max inc dec exch cas")?, elements(step, at + 1)?);
    let (pointer, bytes) =
        (address(step, at, space).filter(|_| space != AddressSpace::CONSTANT)?, u64::from(kind.bits / 8));
    let (access, rest) = (aligned(access, bytes), step.read_all(at + 2, &[kind][..usize::from(name == "cas")])?);
    let op = match (name, kind.is_float) {
        ("add" | "min" | "max", true) => format!("f{name}").parse().ok(),
        _ if kind.is_float || kind.is_packed => return None,
        ("inc", _) => Some(RmwOp::UIncWrap),
        ("dec", _) => Some(RmwOp::UDecWrap),
        ("exch", _) => Some(RmwOp::Xchg),
        _ => update_named(name, kind.is_signed),
    };
    let outputs = match step.operands.first()? {
        Operand::List(outputs) => &outputs[..],
        _ => &step.operands[..at],
    };
    for (index, input) in inputs.iter().enumerate() {
        let (pointer, value) = (pointer.plus_bytes(index as u64 * bytes), step.read(input, kind)?);
        let old = match op {
            // Each half is atomic by itself.
            Some(op) if kind.is_packed => pack(&[0, 1].map(|half: u32| {
                pointer.plus_bytes(2 * half).update(op, value.part(kind.ty, half), aligned(access, 2))
            })),
            Some(op) => pointer.update(op, value, access),
            None => pointer.compare_exchange(value, rest[0], access),
        };
        if at == 1 {
            step.write(outputs.get(index)?, old, kind)?;
        }
    }
    Some(())
}

/// `cp.async` copies at once, which leaves nothing to wait for.
pub(super) fn copy(step: &mut Step<'_, '_>) -> Option<()> {
    step.choice("async")?;
    if step.flag("commit_group wait_group wait_all") {
        return Some(());
    }
    drop_hints(step);
    let (code, _, spaces) = (step.code, step.choice("ca cg")?, [space(step), space(step)]);
    (spaces == [AddressSpace::SHARED, AddressSpace::GLOBAL] && step.operands.len() <= 4).then_some(())?;
    let (to, from) = (address(step, 0, spaces[0])?, address(step, 1, spaces[1])?);
    let bytes = step.read(step.operands.get(2)?, Kind::WORD)?.as_constant().filter(|it| matches!(it, 4 | 8 | 16))?;
    let (ty, whole) = (code.vector_type(Type::I32, bytes as u32 / 4), aligned(Access::default(), bytes));
    let size = step.word(bytes as u32);
    let present = match step.operands.get(3) {
        Some(given) => {
            step.read(given, Kind::WORD).or_else(|| Some(size.unless(step.read(given, Kind::PREDICATE)?, 0)))?
        }
        None => size,
    };
    let copy_all = || {
        to.store(from.read(ty, whole), whole);
        []
    };
    // What the source lacks is filled with zeros.
    let copy_some = || {
        to.store(code.build(|builder| builder.module.zero(ty)), whole);
        code.when(present.ne(0), || {
            code.repeat("copy", [step.word(0)], |[at]| {
                to.plus_bytes(at).store(from.plus_bytes(at).read(Type::I8, Access::default()), Access::default());
                ([at + 1], (at + 1).lt(present))
            });
        });
        []
    };
    let [] = if present.as_constant() == Some(bytes) {
        copy_all()
    } else {
        code.branch(present.ge(size), copy_all, copy_some)
    };
    Some(())
}

pub(super) fn fence(step: &mut Step<'_, '_>) -> Option<()> {
    let usual = if step.name == "membar" { Ordering::SeqCst } else { Ordering::AcqRel };
    let ordering = Some(ordering(step).unwrap_or(usual)).filter(|&it| it != Ordering::Monotonic)?;
    step.code.fence(ordering, scope(step).filter(|_| step.operands.is_empty())?);
    Some(())
}

/// A cache policy is only ever an operand of the hints that we drop.
pub(super) fn hint(step: &mut Step<'_, '_>) -> Option<()> {
    step.modifiers.clear();
    if step.name == "createpolicy" { step.give(step.code.constant(Type::I64, 0)) } else { Some(()) }
}

pub(super) fn address_space(step: &mut Step<'_, '_>) -> Option<()> {
    let (is_to_specific, space) = (step.flag("to"), space(step));
    let source = step.operands.get(1).filter(|_| step.operands.len() == 2 && space != AddressSpace::GENERIC)?;
    if step.name == "isspacep" {
        let known = pointer(step, source, AddressSpace::GENERIC)?.traced_space(step.place.is_kernel)?;
        return step.give(step.code.constant(Type::I1, u32::from(known == space)));
    }
    let (from, to) = if is_to_specific { (AddressSpace::GENERIC, space) } else { (space, AddressSpace::GENERIC) };
    let kind = step.kind().filter(|kind| kind.bits == 64)?;
    step.write(&step.operands[0], pointer(step, source, from)?.in_space(to), kind)
}
