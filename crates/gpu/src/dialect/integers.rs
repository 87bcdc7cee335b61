//! Integer functions, by the names that OpenCL and the vendors' libraries have for them.

use super::call::Call;
use super::terms::pack;
use crate::formula::Term;
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

pub(super) fn library<'a>(name: &str, is_signed: bool, call: &Call<'a>) -> Option<Term<'a>> {
    let [least, greatest] = extrema(is_signed);
    // Some libraries give a count as an `i32`, whatever they count in.
    let count = |intrinsic| call.each("n=i", |[value]| value.call(intrinsic, &[]).resize(call.lane_type()));
    match name {
        "min" => call.same("i=ii", least),
        "max" => call.same("i=ii", greatest),
        "clamp" => call.each("i=iii", |[value, low, high]| value.call(greatest, &[low]).call(least, &[high])),
        "abs" => call.each("i=i", |[value]| if is_signed { value.call(Abs, &[]) } else { value }),
        "abs_diff" => call.each("i=ii", |[a, b]| distance(a, b, is_signed)),
        "sad" => call.each("i=iii", |[a, b, c]| distance(a, b, is_signed) + c),
        "add_sat" => call.same("i=ii", if is_signed { SAddSat } else { UAddSat }),
        "sub_sat" => call.same("i=ii", if is_signed { SSubSat } else { USubSat }),
        "hadd" => call.each("i=ii", |[a, b]| (a & b) + shift_right(a ^ b, a.like(1), is_signed)),
        "rhadd" => call.each("i=ii", |[a, b]| (a | b) - shift_right(a ^ b, a.like(1), is_signed)),
        "popc" | "popcount" => count(CtPop),
        "clz" => count(Ctlz),
        "ctz" => count(Cttz),
        "ffs" => call.each("w=i", |[value]| (value.call(Cttz, &[]).resize(Type::I32) + 1).unless(value.eq(0), 0)),
        "brev" | "bit_reverse" => call.same("i=i", BitReverse),
        "rotate" => call.each("i=ii", |[value, by]| value.call(FunnelLeft, &[value, by])),
        "mulhi" | "mul_hi" | "mul64hi" => call.each("i=ii", |[a, b]| multiply_high(a, b, is_signed)),
        "mad_hi" => call.each("i=iii", |[a, b, c]| multiply_high(a, b, is_signed) + c),
        "mad_sat" => call.each("i=iii", |[a, b, c]| multiply_add_saturated(a, b, c, is_signed)),
        "mul24" => call.each("i=ii", |[a, b]| low_24(a, is_signed) * low_24(b, is_signed)),
        "mad24" => call.each("i=iii", |[a, b, c]| low_24(a, is_signed) * low_24(b, is_signed) + c),
        "upsample" => call.each("n=ii", |[high, low]| pack(&[low, high])),
        "byte_perm" => call.each("w=www", |[low, high, selectors]| permute(low, high, masked(selectors, 0x7777))),
        "bitfield_insert" => call.each("i=iiww", |[base, new, start, length]| insert_field(new, base, start, length)),
        "bitfield_extract_signed" | "bitfield_extract_unsigned" => {
            call.each("i=iww", |[value, start, length]| extract_field(value, start, length, name.ends_with("_signed")))
        }
        _ => None,
    }
}

/// The least, and the greatest.
pub(super) fn extrema(is_signed: bool) -> [Intrinsic; 2] {
    if is_signed { [SMin, SMax] } else { [UMin, UMax] }
}

pub(super) fn distance<'a>(a: Term<'a>, b: Term<'a>, is_signed: bool) -> Term<'a> {
    let [low, high] = extrema(is_signed).map(|extremum| a.call(extremum, &[b]));
    high - low
}

/// To the nearest number that another integer type holds.
pub(super) fn saturate(mut value: Term<'_>, is_signed: bool, to: Type, gives_signed: bool) -> Term<'_> {
    let largest = |bits: u32, is_signed: bool| u64::MAX >> (64 - bits + u32::from(is_signed));
    let (from_bits, to_bits) = (value.width(), value.code.undefined(to).width());
    if is_signed && (!gives_signed || to_bits < from_bits) {
        value = value.call(SMax, &[value.like(if gives_signed { !largest(to_bits, true) } else { 0 })]);
    }
    if largest(to_bits, gives_signed) < largest(from_bits, is_signed) {
        value = value.call(extrema(is_signed)[0], &[value.like(largest(to_bits, gives_signed))]);
    }
    value.extend(to, is_signed)
}

pub(super) fn multiply_high<'a>(a: Term<'a>, b: Term<'a>, is_signed: bool) -> Term<'a> {
    match (a.width(), is_signed) {
        (32, false) => a.call(MulHigh, &[b]),
        (64, false) => a.code.build(|builder| crate::mul_high_by_halves(builder, a.value, b.value)),
        (64, true) => multiply_high(a, b, false) - (a.signed_shr(63) & b) - (b.signed_shr(63) & a),
        (bits, _) => {
            let wide = a.code.integer_type(2 * bits);
            (a.extend(wide, is_signed) * b.extend(wide, is_signed)).part(a.ty(), 1)
        }
    }
}

fn multiply_add_saturated<'a>(a: Term<'a>, b: Term<'a>, c: Term<'a>, is_signed: bool) -> Term<'a> {
    let top = a.width() - 1;
    let extension = |value: Term<'a>| if is_signed { value.signed_shr(top) } else { value.like(0) };
    let low = a * b + c;
    let high = multiply_high(a, b, is_signed) + extension(c) + low.lt(c).resize(a.ty());
    let limit = if is_signed { extension(high) ^ !(1u64 << top) } else { a.like(u64::MAX) };
    low.unless(high.ne(extension(low)), limit)
}

pub(super) fn low_24(value: Term<'_>, is_signed: bool) -> Term<'_> {
    let word = |number: u32| value.code.constant(Type::I32, number);
    extract_field(value, word(0), word(24), is_signed)
}

/// The amount may be any number, and any width.
pub(super) fn shift_left<'a>(value: Term<'a>, amount: Term<'a>) -> Term<'a> {
    shift_out(BinaryOp::Shl, value, amount)
}

pub(super) fn shift_right<'a>(value: Term<'a>, amount: Term<'a>, is_signed: bool) -> Term<'a> {
    match is_signed {
        true => shift_out(BinaryOp::AShr, value, at_most(amount, value.width() - 1)),
        false => shift_out(BinaryOp::LShr, value, amount),
    }
}

fn shift_out<'a>(op: BinaryOp, value: Term<'a>, amount: Term<'a>) -> Term<'a> {
    let width = value.width();
    match amount.as_constant() {
        Some(0) => value,
        Some(amount) if amount >= width.into() => value.like(0),
        Some(amount) => value.binary(op, amount),
        None if op == BinaryOp::AShr => value.binary(op, amount),
        None => value.binary(op, amount & (width - 1)).unless(amount.ge(width), 0),
    }
}

pub(super) fn at_most(value: Term<'_>, limit: u32) -> Term<'_> {
    value.as_constant().map_or_else(|| value.min(limit), |number| value.like(number.min(limit.into())))
}

/// Stays a constant if it is one, which spares the shifts above their checks.
pub(super) fn masked(value: Term<'_>, mask: u64) -> Term<'_> {
    value.as_constant().map_or_else(|| value & mask, |number| value.like(number & mask))
}

/// A field may reach past the top, where there are zeros or copies of the sign.
pub(super) fn extract_field<'a>(value: Term<'a>, start: Term<'a>, length: Term<'a>, is_signed: bool) -> Term<'a> {
    let (field, length) = (shift_right(value, start, is_signed), at_most(length, value.width()));
    if !is_signed {
        return field & !shift_left(value.like(u64::MAX), length);
    }
    let width = length.like(value.width());
    let spare = length.as_constant().map_or_else(|| width - length, |it| width.like(u64::from(value.width()) - it));
    shift_right(shift_left(field, spare), spare, true)
}

pub(super) fn insert_field<'a>(new: Term<'a>, base: Term<'a>, start: Term<'a>, length: Term<'a>) -> Term<'a> {
    let mask = shift_left(!shift_left(base.like(u64::MAX), length), start);
    select_bits(mask, shift_left(new, start), base)
}

pub(super) fn select_bits<'a>(mask: Term<'a>, if_set: Term<'a>, if_clear: Term<'a>) -> Term<'a> {
    if_set & mask | if_clear & !mask
}

/// The function of bits that has this truth table, whose upper half is for where the first input is set.
pub(super) fn look_up<'a>(table: u64, inputs: &[Term<'a>], model: Term<'a>) -> Term<'a> {
    let Some((&first, rest)) = inputs.split_first() else { return model.like((table & 1).wrapping_neg()) };
    let rows = 1 << rest.len();
    let (all, of) = ((1 << rows) - 1, |table| look_up(table, rest, model));
    match (table & all, table >> rows & all) {
        (clear, set) if clear == set => of(set),
        (0, set) if set == all => first,
        (0, set) => first & of(set),
        (clear, set) if set == all => first | of(clear),
        (clear, set) => of(clear) ^ first & of(clear ^ set),
    }
}

/// One of the eight bytes of two words.
pub(super) fn pick_byte<'a>(low: Term<'a>, high: Term<'a>, index: Term<'a>) -> Term<'a> {
    match index.as_constant() {
        Some(index) => if index & 4 == 0 { low } else { high }.part(Type::I8, index as u32 & 3),
        None => (index.has_bit(2).select(high, low) >> ((index & 3) << 3)).resize(Type::I8),
    }
}

/// Each of four nibbles picks a byte. Its top bit asks for copies of that byte's sign instead.
pub(super) fn permute<'a>(low: Term<'a>, high: Term<'a>, selectors: Term<'a>) -> Term<'a> {
    pack(&[0, 4, 8, 12].map(|shift: u32| {
        let nibble = selectors.as_constant().map_or_else(|| selectors >> shift, |it| selectors.like(it >> shift));
        let byte = pick_byte(low, high, nibble);
        match nibble.as_constant() {
            Some(nibble) if nibble & 8 == 0 => byte,
            _ => byte.unless(nibble.has_bit(3), byte.signed_shr(7)),
        }
    }))
}

/// The fields of equal width that a word is packed from, each extended to `to`.
pub(super) fn unpack(word: Term<'_>, count: u32, is_signed: bool, to: Type) -> Vec<Term<'_>> {
    let bits = word.width() / count;
    let field = |index: u32| extract_field(word, word.like(index * bits), word.like(bits), is_signed);
    (0..count).map(|index| field(index).extend(to, is_signed)).collect()
}

/// Adds products to `start`, for as long as both lists last.
pub(super) fn dot<'a>(left: &[Term<'a>], right: &[Term<'a>], start: Term<'a>) -> Term<'a> {
    left.iter().zip(right).fold(start, |sum, (&a, &b)| sum + a * b)
}

/// The same for the fields of two words. With `saturates`, the sum is signed if either factor is.
pub(super) fn packed_dot<'a>([a, b, c]: [Term<'a>; 3], count: u32, signs: [bool; 2], saturates: bool) -> Term<'a> {
    let (ty, is_signed) = (if saturates { Type::I64 } else { Type::I32 }, signs[0] || signs[1]);
    let sum = dot(&unpack(a, count, signs[0], ty), &unpack(b, count, signs[1], ty), c.extend(ty, is_signed));
    saturate(sum, is_signed, Type::I32, is_signed)
}
