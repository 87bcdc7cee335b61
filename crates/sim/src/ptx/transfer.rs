//! Moves, addresses and memory instructions.
//!
//! The simulator does one access at a time, so orderings, scopes and fences matter only to the race check.

use super::float::{Format, Rounding};
use super::instruction::Instruction;
use super::invalid;
use super::syntax::{Operand, StateSpace};
use super::types::{Kind, Type, low_bits};
use crate::Space;
use crate::race::{Atomic, Scope};
use crate::simt::{Action, Address, Output, Piece, Target, Transfer, Update, ZERO, lanewise};
use warpglass_ir::Result;

const SCOPES: [(&str, Scope); 5] = [
    ("cta", Scope::Block),
    ("cluster", Scope::Device),
    ("gpu", Scope::Device),
    ("gl", Scope::Device),
    ("sys", Scope::Device),
];
const EVICTIONS: [&str; 5] =
    ["L1::evict_normal", "L1::evict_unchanged", "L1::evict_first", "L1::evict_last", "L1::no_allocate"];

pub fn copy(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let ty = it.ty(|ty| ty.bits != 8)?;
    let part = |parts: &[Operand]| match parts.len() as u32 {
        count @ (2 | 4) if ty.kind == Kind::Bits && ty.bits / count >= 8 => Ok(Type { bits: ty.bits / count, ..ty }),
        _ => Err(it.bad_operands()),
    };
    match it.operands()? {
        [Operand::Vector(parts), whole] => {
            let (part, mut results) = (part(parts)?, Vec::new());
            for (operand, index) in parts.iter().zip(0..) {
                results.push((it.output(operand, part)?, lanewise(move |[a, ..]| a >> (index * part.bits))));
            }
            Ok(Action::compute([it.source(whole, ty)?, ZERO, ZERO, ZERO], results))
        }
        [whole, Operand::Vector(parts)] => {
            let (part, mut inputs) = (part(parts)?, [ZERO; 4]);
            for (input, operand) in inputs.iter_mut().zip(parts) {
                *input = it.source(operand, part)?;
            }
            let pack = lanewise(move |parts| parts.iter().rev().fold(0, |whole, bits| whole << part.bits | bits));
            Ok(Action::compute(inputs, vec![(it.output(whole, ty)?, pack)]))
        }
        _ => it.compute(ty, &[ty], |[a, ..]| a),
    }
}

fn state_space(it: &mut Instruction<'_, '_>) -> Option<StateSpace> {
    it.take(|name| StateSpace::named(name).filter(|&space| space != StateSpace::Register))
}

/// For `.param`, where a kernel's parameters lie.
fn memory_of(space: StateSpace) -> Space {
    match space {
        StateSpace::Shared => Space::Shared,
        StateSpace::Local => Space::Private,
        _ => Space::Global,
    }
}

pub fn address_space(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let named = state_space(it).ok_or_else(|| it.unknown())?;
    let space = memory_of(named);
    if it.name == "isspacep" {
        // Constants and parameters lie in global memory, where their addresses do not tell them apart.
        if matches!(named, StateSpace::Const | StateSpace::Param) {
            return Err(it.unknown());
        }
        return it.compute(Type::PRED, &[Type::B64], move |[a, ..]| (Space::of_generic(a).0 == space).into());
    }
    let ty = it.ty(|ty| ty.kind == Kind::Unsigned && ty.bits == 64)?;
    let offset = if it.flag("to") { space.window().wrapping_neg() } else { space.window() };
    it.compute(ty, &[ty], move |[a, ..]| a.wrapping_add(offset))
}

fn address(it: &mut Instruction<'_, '_>, space: Option<StateSpace>, operand: &Operand) -> Result<Address> {
    let Operand::Address(base, offset) = operand else { return Err(it.bad_operands()) };
    let target = match space {
        None => Target::Generic,
        Some(StateSpace::Param) => Target::Either,
        Some(space) => Target::Space(memory_of(space)),
    };
    let absolute = Address { target, base: ZERO, offset: *offset, mask: u64::MAX };
    let Some(name) = base else { return Ok(absolute) };
    if let Some((base, bits)) = it.register(name)? {
        return if bits >= 32 {
            Ok(Address { base, mask: low_bits(bits), ..absolute })
        } else {
            Err(it.bad_operands())
        };
    }
    let (memory, start) = it.address_of(name)?;
    if it.variable(name).is_none_or(|variable| space.is_some_and(|space| space != variable.space)) {
        return Err(invalid(it.span, format!("`{name}` is not in this instruction's state space")));
    }
    Ok(Address { target: Target::Space(memory), base: it.linker.address_slot(memory, start), ..absolute })
}

/// The registers of a load or a store, as many as its `.v2` or `.v4` asks for.
fn elements<'a>(it: &mut Instruction<'a, '_>, operand: &'a Operand) -> Result<&'a [Operand]> {
    let elements = match operand {
        Operand::Vector(elements) => elements,
        _ => std::slice::from_ref(operand),
    };
    let count = it.choice(&[("v2", 2), ("v4", 4), ("v8", 8)]).unwrap_or(1);
    if elements.len() == count { Ok(elements) } else { Err(it.bad_operands()) }
}

/// Takes the ordering, if it is one of `known`, and the scope. A volatile access is a relaxed one.
fn ordering(it: &mut Instruction<'_, '_>, known: &[&str]) -> Option<Atomic> {
    let (order, scope) = (it.one_of(known), it.choice(&SCOPES).unwrap_or(Scope::Device));
    let order =
        order.or(matches!(it.name, "atom" | "red").then_some("relaxed")).or((it.name == "fence").then_some("sc"));
    let is = |one_way: &str| order.is_some_and(|order| [one_way, "acq_rel", "sc"].contains(&order));
    order.filter(|&order| order != "weak").map(|_| Atomic {
        scope,
        acquires: is("acquire"),
        releases: is("release"),
        ..Atomic::RELAXED
    })
}

/// An access must be aligned to its whole size.
fn transfer(address: Address, ty: Type, atomic: Option<Atomic>, values: Vec<Output>) -> Box<Transfer> {
    let size = ty.bytes() * values.len() as u64;
    let piece = |(value, at): (Output, u64)| Piece {
        value,
        offset: at * ty.bytes(),
        size: ty.bytes(),
        is_signed: ty.is_signed(),
    };
    Box::new(Transfer { address, size, align: size, atomic, pieces: values.into_iter().zip(0..).map(piece).collect() })
}

pub fn load(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let (ty, space) = (it.ty(|ty| ty != Type::PRED)?, state_space(it));
    let atomic = ordering(it, &["weak", "volatile", "relaxed", "acquire"]);
    for hints in [&EVICTIONS[..], &["nc"], &["ca", "cg", "cs", "lu", "cv"], &["L2::64B", "L2::128B", "L2::256B"]] {
        it.one_of(hints);
    }
    let [destination, source] = it.operands()?;
    let outputs = elements(it, destination)?.iter().map(|to| it.output_to(to, ty, true)).collect::<Result<_>>()?;
    Ok(Action::Load(transfer(address(it, space, source)?, ty, atomic, outputs)))
}

pub fn store(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let (ty, space) = (it.ty(|ty| ty != Type::PRED)?, state_space(it));
    if space == Some(StateSpace::Const) {
        return Err(invalid(it.span, "constant memory cannot be written"));
    }
    let atomic = ordering(it, &["weak", "volatile", "relaxed", "release"]);
    for hints in [&EVICTIONS[..], &["wb", "cg", "cs", "wt"]] {
        it.one_of(hints);
    }
    let [destination, source] = it.operands()?;
    let values = elements(it, source)?.iter().map(|from| it.source_from(from, ty, true).map(Output::whole));
    let values = values.collect::<Result<_>>()?;
    Ok(Action::Store(transfer(address(it, space, destination)?, ty, atomic, values)))
}

pub fn atomic(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let ty = it.ty(|ty| ty.bits >= 16)?;
    let space =
        it.take(|name| StateSpace::named(name).filter(|it| matches!(it, StateSpace::Global | StateSpace::Shared)));
    let atomic = ordering(it, &["relaxed", "acquire", "release", "acq_rel"]);
    let operation = it.require(&["add", "and", "or", "xor", "exch", "cas", "inc", "dec", "min", "max"])?;
    let (output, operands) = match it.all_operands() {
        [destination, rest @ ..] if it.name == "atom" => (it.output(destination, ty)?, rest),
        all => (Output::NONE, all),
    };
    let (place, inputs) = match (operands, operation == "cas") {
        ([place, b], false) => (place, [it.source(b, ty)?, ZERO]),
        ([place, b, c], true) => (place, [it.source(b, ty)?, it.source(c, ty)?]),
        _ => return Err(it.bad_operands()),
    };
    let update = match ty.format() {
        Some(format) if operation == "add" => {
            if matches!(format, Format::Half | Format::Brain) {
                it.require(&["noftz"])?;
            }
            float_sum(ty, format)
        }
        Some(_) => return Err(it.unknown()),
        None => integer_update(operation, ty),
    };
    let atomic = atomic.map(|atomic| Atomic { compares: operation == "cas", ..atomic });
    Ok(Action::Update(transfer(address(it, space, place)?, ty, atomic, vec![output]), inputs, update))
}

fn integer_update(operation: &str, ty: Type) -> Update {
    match operation {
        "add" => Box::new(|[old, b, _], _| old.wrapping_add(b)),
        "and" => Box::new(|[old, b, _], _| old & b),
        "or" => Box::new(|[old, b, _], _| old | b),
        "xor" => Box::new(|[old, b, _], _| old ^ b),
        "exch" => Box::new(|[_, b, _], _| b),
        "cas" => Box::new(|[old, expected, new], _| if old == expected { new } else { old }),
        "inc" => Box::new(|[old, limit, _], _| if old >= limit { 0 } else { old + 1 }),
        "dec" => Box::new(|[old, limit, _], _| if old == 0 || old > limit { limit } else { old - 1 }),
        "min" => Box::new(move |[old, b, _], _| ty.value(old).min(ty.value(b)) as u64),
        _ => Box::new(move |[old, b, _], _| ty.value(old).max(ty.value(b)) as u64),
    }
}

fn float_sum(ty: Type, format: Format) -> Update {
    let add = move |a, b| format.add(format.decode(a), format.decode(b), Rounding::Nearest);
    Box::new(move |[old, b, _], space| match (format, space) {
        _ if ty.is_packed() => add(old >> 16, b >> 16) << 16 | add(old, b),
        // Only in global memory does the single-precision sum flush subnormal numbers.
        (Format::Single, Space::Global) => format.flush(add(format.flush(old), format.flush(b))),
        _ => add(old, b),
    })
}

pub fn fence(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let fence = match it.name {
        "membar" => it.choice(&SCOPES).map(|scope| Atomic { scope, ..Atomic::ORDERED }),
        _ => ordering(it, &["sc", "acq_rel", "acquire", "release"]),
    };
    it.operands::<0>().and(fence.map(Action::Fence).ok_or_else(|| it.unknown()))
}

pub fn hint(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let [operand] = it.operands()?;
    if it.name == "nanosleep" {
        it.require(&["u32"])?;
        it.source(operand, Type::B32)?;
    } else {
        it.require(&["L1", "L2", "L2::evict_last", "L2::evict_normal"])?;
        let space = state_space(it);
        address(it, space, operand)?;
    }
    Ok(Action::Nothing)
}
