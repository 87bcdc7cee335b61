//! Integer arithmetic, logic and bit manipulation.

use super::instruction::Instruction;
use super::link::CARRY;
use super::types::{Kind, Type, low_bits};
use crate::simt::{Action, Output, lanewise};
use warpglass_ir::Result;

const CARRY_OUT: Output = Output { slot: CARRY, mask: 1 };

fn is_arithmetic(ty: Type) -> bool {
    ty.is_integer() && ty.bits >= 16
}

fn is_word(ty: Type) -> bool {
    ty.is_integer() && ty.bits == 32
}

/// An instruction whose last step is an unsigned sum. `sum` has the carry flag as its fourth input, if it is read.
fn with_carry(
    it: &mut Instruction<'_, '_>,
    ty: Type,
    sources: &[Type],
    sum: impl Fn([u64; 4]) -> i128 + Copy + 'static,
) -> Result<Action> {
    let (output, mut inputs) = it.signature(ty, sources)?;
    if matches!(it.name, "addc" | "subc" | "madc") {
        inputs[3] = CARRY;
    }
    let mut results = vec![(output, lanewise(move |inputs| sum(inputs) as u64))];
    if it.flag("cc") {
        results.push((CARRY_OUT, lanewise(move |inputs| (sum(inputs) >> ty.bits) as u64)));
    }
    Ok(Action::compute(inputs, results))
}

pub fn add(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let ty = it.ty(is_arithmetic)?;
    let saturates = ty == Type::S32 && matches!(it.name, "add" | "sub") && it.flag("sat");
    match (it.name.starts_with("add"), saturates) {
        (true, true) => it.compute(ty, &[ty; 2], move |[a, b, ..]| ty.saturate(ty.value(a) + ty.value(b))),
        (false, true) => it.compute(ty, &[ty; 2], move |[a, b, ..]| ty.saturate(ty.value(a) - ty.value(b))),
        (true, _) => with_carry(it, ty, &[ty; 2], |[a, b, _, carry]| a as i128 + b as i128 + carry as i128),
        (false, _) => with_carry(it, ty, &[ty; 2], |[a, b, _, borrow]| a as i128 - b as i128 - borrow as i128),
    }
}

pub fn multiply(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let is_24_bit = it.name.ends_with("24");
    let ty = it.ty(if is_24_bit { is_word } else { is_arithmetic })?;
    let factor = if is_24_bit { Type { bits: 24, ..ty } } else { ty };
    let (result, shift) = match it.require(&["lo", "hi", "wide"])? {
        "lo" => (ty, 0),
        "hi" => (ty, if is_24_bit { 16 } else { ty.bits }),
        _ if ty.bits < 64 && !is_24_bit => (Type { bits: ty.bits * 2, ..ty }, 0),
        _ => return Err(it.unknown()),
    };
    let product = move |a, b| (factor.value(a).wrapping_mul(factor.value(b)) >> shift) as u64;
    if it.name.starts_with("mul") {
        return it.compute(result, &[ty; 2], move |[a, b, ..]| product(a, b));
    }
    if ty == Type::S32 && shift > 0 && it.name != "madc" && it.flag("sat") {
        return it.compute(ty, &[ty; 3], move |[a, b, c, _]| ty.saturate(ty.value(product(a, b)) + ty.value(c)));
    }
    let mask = result.mask();
    with_carry(it, result, &[ty, ty, result], move |[a, b, c, carry]| {
        (product(a, b) & mask) as i128 + c as i128 + carry as i128
    })
}

pub fn arithmetic(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let ty = it.ty(is_arithmetic)?;
    let floor = if ty == Type::S32 && matches!(it.name, "min" | "max") && it.flag("relu") { 0 } else { i128::MIN };
    match it.name {
        "abs" if ty.is_signed() => it.compute(ty, &[ty], move |[a, ..]| ty.value(a).unsigned_abs() as u64),
        "neg" if ty.is_signed() => it.compute(ty, &[ty], |[a, ..]| a.wrapping_neg()),
        "min" => it.compute(ty, &[ty; 2], move |[a, b, ..]| ty.value(a).min(ty.value(b)).max(floor) as u64),
        "max" => it.compute(ty, &[ty; 2], move |[a, b, ..]| ty.value(a).max(ty.value(b)).max(floor) as u64),
        "sad" => it.compute(ty, &[ty; 3], move |[a, b, c, _]| c.wrapping_add(ty.value(a).abs_diff(ty.value(b)) as u64)),
        "div" | "rem" => {
            let divide = if it.name == "div" { i128::checked_div } else { i128::checked_rem };
            let operation = lanewise(move |[a, b, ..]| divide(ty.value(a), ty.value(b)).unwrap_or(0) as u64);
            let (output, inputs) = it.signature(ty, &[ty; 2])?;
            Ok(Action::Divide(inputs[1], Box::new(Action::compute(inputs, vec![(output, operation)]))))
        }
        _ => Err(it.unknown()),
    }
}

pub fn dot_product(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let count = if it.name == "dp4a" { 4 } else { 2 };
    let (left, right) = (Type { bits: 32 / count, ..it.ty(is_word)? }, Type { bits: 8, ..it.ty(is_word)? });
    let first = if count == 2 && it.require(&["lo", "hi"])? == "hi" { 2 } else { 0 };
    it.compute(Type::B32, &[Type::B32; 3], move |[a, b, c, _]| {
        let term = |index: u32| left.value(a >> (index * left.bits)) * right.value(b >> ((first + index) * 8));
        c.wrapping_add((0..count).map(term).sum::<i128>() as u64)
    })
}

pub fn logic(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let ty = it.ty(|ty| ty == Type::PRED || (ty.kind == Kind::Bits && ty.bits >= 16))?;
    match it.name {
        "and" => it.compute(ty, &[ty; 2], |[a, b, ..]| a & b),
        "or" => it.compute(ty, &[ty; 2], |[a, b, ..]| a | b),
        "xor" => it.compute(ty, &[ty; 2], |[a, b, ..]| a ^ b),
        "not" => it.compute(ty, &[ty], |[a, ..]| !a),
        "cnot" => it.compute(ty, &[ty], |[a, ..]| (a == 0).into()),
        _ if ty == Type::B32 => it.compute(ty, &[ty; 4], |[a, b, c, table]| {
            let pick = |value: u64, bit: u32| if bit == 0 { !value } else { value };
            let rows = (0..8).filter(|row| table >> row & 1 == 1);
            rows.fold(0, |bits, row| bits | pick(a, row & 4) & pick(b, row & 2) & pick(c, row & 1))
        }),
        _ => Err(it.unknown()),
    }
}

/// A count of 32 or more is clamped to 32, or else wraps.
fn count_rule(it: &mut Instruction<'_, '_>) -> Result<fn(u64) -> u32> {
    Ok(match it.require(&["clamp", "wrap"])? {
        "clamp" => |count| count.min(32) as u32,
        _ => |count| count as u32 & 31,
    })
}

pub fn shift(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let ty = it.ty(|ty| ty.format().is_none() && ty.bits >= 16)?;
    match it.name {
        "shl" => it.compute(ty, &[ty, Type::B32], |[a, count, ..]| a.checked_shl(count as u32).unwrap_or(0)),
        "shr" => it.compute(ty, &[ty, Type::B32], move |[a, count, ..]| (ty.value(a) >> count.min(64)) as u64),
        _ if ty == Type::B32 => match (it.require(&["l", "r"])?, count_rule(it)?) {
            ("l", rule) => {
                it.compute(ty, &[ty; 3], move |[low, high, count, _]| (high << 32 | low) << rule(count) >> 32)
            }
            (_, rule) => it.compute(ty, &[ty; 3], move |[low, high, count, _]| (high << 32 | low) >> rule(count)),
        },
        _ => Err(it.unknown()),
    }
}

/// The position of a field, and how many of its bits lie inside the type.
fn field(ty: Type, position: u64, length: u64) -> (u32, u32) {
    let position = (position as u32 & 0xff).min(ty.bits);
    (position, (length as u32 & 0xff).min(ty.bits - position))
}

fn extract(ty: Type, value: u64, position: u64, length: u64) -> u64 {
    let (start, inside) = field(ty, position, length);
    let is_negative = ty.is_signed() && length & 0xff != 0 && value >> (start + inside - 1) & 1 == 1;
    value.checked_shr(start).unwrap_or(0) & low_bits(inside) | if is_negative { !low_bits(inside) } else { 0 }
}

pub fn bit_field(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let ty = it.ty(|ty| ty.format().is_none() && ty.bits >= 32)?;
    let (word, unused) = (Type::B32, 64 - ty.bits);
    match (it.name, ty.is_integer()) {
        ("popc", false) => it.compute(word, &[ty], |[a, ..]| a.count_ones().into()),
        ("clz", false) => it.compute(word, &[ty], move |[a, ..]| (a.leading_zeros() - unused).into()),
        ("brev", false) => it.compute(ty, &[ty], move |[a, ..]| a.reverse_bits() >> unused),
        ("bfind", true) => {
            let gives_shift = it.flag("shiftamt");
            it.compute(word, &[ty], move |[a, ..]| {
                let top = ty.value(a).max(!ty.value(a)).checked_ilog2();
                top.map_or(u32::MAX, |top| if gives_shift { ty.bits - 1 - top } else { top }).into()
            })
        }
        ("bfe", true) => it.compute(ty, &[ty, word, word], move |[a, start, length, _]| extract(ty, a, start, length)),
        ("bfi", false) => it.compute(ty, &[ty, ty, word, word], move |[new, base, start, length]| {
            let (start, inside) = field(ty, start, length);
            let mask = low_bits(inside).wrapping_shl(start);
            base & !mask | new.wrapping_shl(start) & mask
        }),
        ("bmsk", false) if ty.bits == 32 => {
            let rule = count_rule(it)?;
            it.compute(ty, &[ty; 2], move |[start, length, ..]| low_bits(rule(length)) << rule(start))
        }
        ("szext", true) if ty.bits == 32 => {
            let rule = count_rule(it)?;
            it.compute(ty, &[ty; 2], move |[a, length, ..]| extract(ty, a, 0, rule(length).into()))
        }
        _ => Err(it.unknown()),
    }
}

/// Each mode of `prmt`, as the four selectors of the plain form that it chooses from.
const PERMUTATIONS: [(&str, [u64; 4]); 6] = [
    ("f4e", [0x3210, 0x4321, 0x5432, 0x6543]),
    ("b4e", [0x5670, 0x6701, 0x7012, 0x0123]),
    ("rc8", [0x0000, 0x1111, 0x2222, 0x3333]),
    ("ecl", [0x3210, 0x3211, 0x3222, 0x3333]),
    ("ecr", [0x0000, 0x1110, 0x2210, 0x3210]),
    ("rc16", [0x1010, 0x3232, 0x1010, 0x3232]),
];

pub fn permute(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let (ty, mode) = (it.ty(|ty| ty == Type::B32)?, it.choice(&PERMUTATIONS));
    it.compute(ty, &[ty; 3], move |[low, high, selector, _]| {
        let (bytes, selector) =
            ((high << 32 | low).to_le_bytes(), mode.map_or(selector, |selectors| selectors[selector as usize & 3]));
        let pick = |nibble: u64| match bytes[nibble as usize & 7] {
            byte if nibble & 8 == 0 => byte,
            byte => (byte as i8 >> 7) as u8,
        };
        u32::from_le_bytes([0, 4, 8, 12].map(|shift| pick(selector >> shift))).into()
    })
}
