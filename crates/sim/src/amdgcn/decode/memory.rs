//! Decoding LDS, flat, global, scratch and buffer instructions.

use super::operands::{Bank, Line};
use crate::amdgcn::instruction::*;
use crate::amdgcn::number::Type;
use crate::amdgcn::operations::atomic;
use crate::race::Atomic;
use smallvec::{SmallVec, smallvec};
use warpglass_ir::Result;

fn words(bytes: usize) -> u16 {
    bytes.div_ceil(4) as u16
}

/// A name without its `_d16` or `_d16_hi`, and the position of the half that this stands for.
fn split_d16(name: &str) -> (&str, Option<u32>) {
    let found = [("_d16", 0), ("_d16_hi", 16)]
        .into_iter()
        .find_map(|(suffix, shift)| Some((name.strip_suffix(suffix)?, shift)));
    found.map_or((name, None), |(rest, shift)| (rest, Some(shift)))
}

/// The text does not say how an atomic is ordered, since waits and cache controls around it see to that. So each counts as
/// a release, and as an acquire if it returns a value.
fn ordering(name: &str, returns: bool) -> Option<Atomic> {
    let compares = name.starts_with("cmp");
    let pairs_with_stores = compares || name.starts_with("swap") || name == "wrxchg";
    Some(Atomic { acquires: returns, compares, pairs_with_stores, ..Atomic::ORDERED })
}

pub fn decode_shared(line: &mut Line<'_>, name: &str) -> Result<Action> {
    let (stem, suffix) = name.split_once('_').unwrap_or_default();
    let (suffix, half) = split_d16(suffix);
    let (bytes, transfer) = match (stem, suffix) {
        ("bpermute" | "permute", "b32") => {
            let (target, address) = (line.target(Bank::Vector, 1)?, line.register_operand(Bank::Vector, 1)?);
            let (source, offset) = (line.register_operand(Bank::Vector, 1)?, line.offset("offset", 0..=0xffff)? as u64);
            let pattern =
                if stem == "permute" { Exchange::Push(address, offset) } else { Exchange::Pull(address, offset) };
            return Ok(Action::Exchange { target, source, pattern });
        }
        ("swizzle", "b32") => {
            let (target, source) = (line.target(Bank::Vector, 1)?, line.register_operand(Bank::Vector, 1)?);
            return Ok(Action::Exchange { target, source, pattern: Exchange::Swizzle(super::shuffle::swizzle(line)?) });
        }
        ("read", "u8" | "i8") => (1, Transfer::Load { is_signed: suffix == "i8", half }),
        ("read", "u16" | "i16") => (2, Transfer::Load { is_signed: suffix == "i16", half }),
        ("write", "b8") => (1, Transfer::Store { shift: half.unwrap_or(0) }),
        ("write", "b16") => (2, Transfer::Store { shift: half.unwrap_or(0) }),
        _ if half.is_some() => return Err(line.unknown()),
        ("read" | "write", "b32" | "b64" | "b96" | "b128")
        | ("read2" | "read2st64" | "write2" | "write2st64", "b32" | "b64") => (
            suffix[1..].parse::<usize>().unwrap_or(32) / 8,
            if stem.starts_with("read") {
                Transfer::Load { is_signed: false, half }
            } else {
                Transfer::Store { shift: 0 }
            },
        ),
        _ => return shared_atomic(line, stem, suffix),
    };
    let offsets: SmallVec<[i64; 2]> = if stem.contains('2') {
        let stride = bytes as i64 * if stem.ends_with("st64") { 64 } else { 1 };
        smallvec![line.offset("offset0", 0..=255)? * stride, line.offset("offset1", 0..=255)? * stride]
    } else {
        smallvec![line.offset("offset", 0..=0xffff)?]
    };
    let (words, is_load) = (words(bytes), matches!(transfer, Transfer::Load { .. }));
    let target = is_load.then(|| line.target(Bank::Vector, words * offsets.len() as u16)).transpose()?;
    let vector_address = line.register_operand(Bank::Vector, 1)?;
    let mut elements = SmallVec::new();
    for (at, offset) in (0..).zip(offsets) {
        let data = target.map_or_else(|| line.registers(Bank::Vector, words), |target| Ok(target + at * words))?;
        elements.push((offset, data));
    }
    let (route, scalar_address) = (Route::Shared, Operand::ZERO);
    Ok(Action::Access(Box::new(Access {
        route,
        vector_address,
        scalar_address,
        elements,
        bytes,
        transfer,
        atomic: None,
    })))
}

fn shared_atomic(line: &mut Line<'_>, stem: &str, suffix: &str) -> Result<Action> {
    let returning = suffix.strip_prefix("rtn_");
    let ty = Type::named(returning.unwrap_or(suffix)).filter(|ty| ty.bits >= 32).ok_or_else(|| line.unknown())?;
    let (compute, has_second) = atomic::find_shared(stem, ty).ok_or_else(|| line.unknown())?;
    let target = returning.map(|_| line.target(Bank::Vector, ty.words())).transpose()?;
    let (vector_address, data) = (line.register_operand(Bank::Vector, 1)?, line.registers(Bank::Vector, ty.words())?);
    let second = if has_second { line.register_operand(Bank::Vector, ty.words())? } else { Operand::ZERO };
    Ok(Action::Access(Box::new(Access {
        route: Route::Shared,
        vector_address,
        scalar_address: Operand::ZERO,
        elements: smallvec![(line.offset("offset", 0..=0xffff)?, data)],
        bytes: ty.bits as usize / 8,
        transfer: Transfer::Atomic { compute, ty, second, target },
        atomic: ordering(stem, target.is_some()),
    })))
}

/// What a flat, global, scratch or buffer instruction does, before its operands are known.
struct Shape {
    bytes: usize,
    transfer: Transfer,
    data_words: u16,
    returns_old: bool,
    atomic: Option<Atomic>,
}

impl Shape {
    fn read(line: &mut Line<'_>, name: &str) -> Result<Shape> {
        // Caches are not simulated. But `glc` makes an atomic return a value, and marks a load that is atomic or volatile.
        let [glc, dlc, ..] = ["glc", "dlc", "slc", "scc"].map(|flag| line.flag(flag));
        let (verb, what) = name.split_once('_').unwrap_or_default();
        let (what, half) = split_d16(what);
        let bytes = match (verb, what) {
            ("atomic", _) => {
                let (compute, ty, has_second) = atomic::find_global(what).ok_or_else(|| line.unknown())?;
                let transfer = Transfer::Atomic { compute, ty, second: Operand::ZERO, target: None };
                let data_words = ty.words() << u16::from(has_second);
                return Ok(Shape {
                    bytes: ty.bits as usize / 8,
                    transfer,
                    data_words,
                    returns_old: glc,
                    atomic: ordering(what, glc),
                });
            }
            ("load", "ubyte" | "sbyte") | ("store", "byte") => 1,
            ("load", "ushort" | "sshort") | ("store", "short") => 2,
            ("load", "short") if half.is_some() => 2,
            _ if half.is_some() => return Err(line.unknown()),
            ("load" | "store", "dword") => 4,
            ("load" | "store", "dwordx2") => 8,
            ("load" | "store", "dwordx3") => 12,
            ("load" | "store", "dwordx4") => 16,
            _ => return Err(line.unknown()),
        };
        let transfer = match verb {
            "load" => Transfer::Load { is_signed: matches!(what, "sbyte" | "sshort"), half },
            _ => Transfer::Store { shift: half.unwrap_or(0) },
        };
        let atomic = (glc || dlc && verb == "store").then_some(Atomic { pairs_with_stores: true, ..Atomic::ORDERED });
        Ok(Shape { bytes, transfer, data_words: words(bytes), returns_old: false, atomic })
    }

    fn is_load(&self) -> bool {
        matches!(self.transfer, Transfer::Load { .. })
    }

    /// An atomic's second operand follows the first in `data`.
    fn action(
        mut self,
        route: Route,
        address: [Operand; 2],
        element: (i64, Register),
        old: Option<Register>,
    ) -> Action {
        if let Transfer::Atomic { ty, second, target, .. } = &mut self.transfer {
            *target = old;
            if self.data_words > ty.words() {
                *second = Operand::Registers(element.1 + ty.words(), ty.words());
            }
        }
        let ([vector_address, scalar_address], Shape { bytes, transfer, atomic, .. }) = (address, self);
        let elements = smallvec![element];
        Action::Access(Box::new(Access { route, vector_address, scalar_address, elements, bytes, transfer, atomic }))
    }
}

pub fn decode_flat(line: &mut Line<'_>, name: &str, route: Route) -> Result<Action> {
    let shape = Shape::read(line, name)?;
    let offset = line.offset("offset", if route == Route::Flat { 0..=4095 } else { -4096..=4095 })?;
    let has_target = shape.is_load() || shape.returns_old;
    let target = has_target.then(|| line.target(Bank::Vector, words(shape.bytes))).transpose()?;
    let has_scalar_base = route != Route::Flat && !line.has_off_at(if shape.is_load() { 1 } else { 2 });
    let vector_address = match (route, has_scalar_base) {
        (Route::Scratch, _) if (has_scalar_base || line.is_rdna) && line.is_off() => Operand::ZERO,
        (Route::Scratch, true) if !line.is_rdna => return Err(line.word()?.expected("`off`")),
        (Route::Scratch, _) | (_, true) => line.register_operand(Bank::Vector, 1)?,
        _ => line.register_operand(Bank::Vector, 2)?,
    };
    let data = match target {
        Some(target) if shape.is_load() => target,
        _ => line.registers(Bank::Vector, shape.data_words)?,
    };
    let scalar_address = match route {
        Route::Flat => Operand::ZERO,
        _ if line.is_off() => Operand::ZERO,
        _ => line.register_operand(Bank::Scalar, if route == Route::Scratch { 1 } else { 2 })?,
    };
    Ok(shape.action(route, [vector_address, scalar_address], (offset, data), target))
}

pub fn decode_buffer(line: &mut Line<'_>, name: &str) -> Result<Action> {
    if matches!(name, "wbinvl1" | "wbinvl1_vol" | "invl2" | "wbl2" | "gl0_inv" | "gl1_inv") {
        return Ok(Action::Idle(1));
    }
    let shape = Shape::read(line, name)?;
    let (offset, has_vector_offset) = (line.offset("offset", 0..=4095)?, line.flag("offen"));
    let data = match shape.is_load() {
        true => line.target(Bank::Vector, shape.data_words)?,
        false => line.registers(Bank::Vector, shape.data_words)?,
    };
    let old = shape.returns_old.then_some(data);
    line.writes.extend(old.into_iter().flat_map(|first| first..first + words(shape.bytes)));
    let vector_address = match has_vector_offset {
        true => line.register_operand(Bank::Vector, 1)?,
        false if line.is_off() => Operand::ZERO,
        false => return Err(line.word()?.unsupported("without `offen`, the address")),
    };
    let route = Route::Buffer(line.registers(Bank::Scalar, 4)?);
    let scalar_address = line.source(Bank::Scalar, Type::U32)?;
    Ok(shape.action(route, [vector_address, scalar_address], (offset, data), old))
}
