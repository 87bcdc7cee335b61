//! Moves, integer arithmetic and bit manipulation.

use super::step::{Kind, Step};
use super::syntax::Operand;
use crate::dialect::integers::*;
use crate::dialect::terms::pack;
use crate::formula::Term;
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

pub(super) fn move_bits(step: &mut Step<'_, '_>) -> Option<()> {
    let (kind, [destination, source]) = (step.kind()?, step.operands) else { return None };
    let part_of = |parts: &[Operand<'_>]| {
        Kind::integer(kind.bits / parts.len() as u32).filter(|it| it.bits * parts.len() as u32 == kind.bits)
    };
    match (destination, source) {
        (Operand::List(parts), _) => {
            let (whole, part) = (step.read(source, kind)?.to_integer(), part_of(parts)?);
            parts.iter().zip(0..).try_for_each(|(operand, index)| step.write(operand, whole.part(part.ty, index), part))
        }
        (_, Operand::List(parts)) => {
            let part = part_of(parts)?;
            step.give(pack(&parts.iter().map(|operand| step.read(operand, part)).collect::<Option<Vec<_>>>()?))
        }
        _ => {
            let value = step.held(source, kind)?;
            step.give(if value.width() == kind.bits { value } else { value.recast(step.code.integer_type(kind.bits)) })
        }
    }
}

/// Sums and products, which may take and give a carry.
pub(super) fn sum(step: &mut Step<'_, '_>) -> Option<()> {
    let (name, kind) = (step.name, step.kind().filter(|kind| kind.bits >= 16)?);
    let is_signed = kind.is_signed;
    if kind.is_packed {
        return step.each(kind, &|halves| (name == "add" && halves.len() == 2).then(|| halves[0] + halves[1]));
    }
    let [left, right] = match name {
        "add" | "sub" | "addc" | "subc" => step.sources([kind; 2])?,
        _ => {
            let part = step.choice("lo hi wide")?;
            let wide = Kind::integer(2 * kind.bits);
            let result = if part == "wide" { wide? } else { kind };
            let inputs = step.read_all(1, &[kind, kind, result][..if name.starts_with("mul") { 2 } else { 3 }])?;
            let factors = |to: Type| {
                let factor = |it: Term<'_>| {
                    if name.ends_with("24") { low_24(it, is_signed) } else { it }.extend(to, is_signed).value
                };
                [inputs[0], inputs[1]].map(|input| step.code.term(factor(input)))
            };
            let product = match (part, factors(result.ty)) {
                ("hi", _) if name.ends_with("24") => {
                    Some(factors(Type::I64)).map(|[a, b]| ((a * b) >> 16).resize(kind.ty))?
                }
                ("hi", [a, b]) => multiply_high(a, b, is_signed),
                (_, [a, b]) => a * b,
            };
            let Some(&addend) = inputs.get(2) else { return step.give(product) };
            [product, addend]
        }
    };
    let subtracts = name.starts_with("sub");
    if is_signed && kind.bits == 32 && !name.ends_with('c') && step.flag("sat") {
        return step.give(left.call(if subtracts { SSubSat } else { SAddSat }, &[right]));
    }
    let (carry, op) = (step.program.carry, if subtracts { BinaryOp::Sub } else { BinaryOp::Add });
    let carry_in = carry.filter(|_| name.ends_with('c')).map(|carry| step.values[carry]);
    let first = left.binary(op, right);
    let total = carry_in.map_or(first, |carry| first.binary(op, carry.resize(first.ty())));
    if step.flag("cc") {
        let wraps = |before: Term<'_>, after: Term<'_>| {
            let [before, after] = [before.value, after.value].map(|it| step.code.term(it));
            if subtracts { after.gt(before) } else { after.lt(before) }
        };
        let carry_out = carry_in.map_or(wraps(left, first), |_| wraps(left, first) | wraps(first, total));
        step.writes.push((carry?, carry_out));
    }
    step.give(total)
}

/// Each mode of `prmt`, as the four selectors of the plain form that it chooses from.
const PERMUTATIONS: [(&str, u64); 6] = [
    ("f4e", 0x6543_5432_4321_3210),
    ("b4e", 0x0123_7012_6701_5670),
    ("rc8", 0x3333_2222_1111_0000),
    ("ecl", 0x3333_3222_3211_3210),
    ("ecr", 0x3210_2210_1110_0000),
    ("rc16", 0x3232_1010_3232_1010),
];

pub(super) fn bits<'a>(step: &mut Step<'a, '_>) -> Option<()> {
    let (name, kind, word) = (step.name, step.kind().filter(|kind| !kind.is_float)?, Kind::WORD);
    let is_signed = kind.is_signed;
    if let "min" | "max" = name {
        let (extremum, rectifies) = (extrema(is_signed)[usize::from(name == "max")], is_signed && step.flag("relu"));
        return step.each(kind, &|inputs| {
            let &[a, b] = inputs else { return None };
            Some(a.call(extremum, &[b])).map(|it| if rectifies { it.signed_max(0) } else { it })
        });
    }
    // A count of 32 or more is clamped to 32, or else wraps.
    let rule = if matches!(name, "shf" | "bmsk" | "szext") { Some(step.choice("clamp wrap")?) } else { None };
    let count = |count: Term<'a>| if rule == Some("wrap") { masked(count, 31) } else { at_most(count, 32) };
    let value = match (name, kind.bits) {
        _ if kind.is_packed => return None,
        ("and" | "or" | "xor", _) => {
            step.sources([kind; 2]).and_then(|[a, b]| Some(a.binary(name.parse().ok()?, b)))?
        }
        ("not", _) => !step.sources([kind])?[0],
        (_, ..16) => return None,
        ("cnot", _) => step.sources([kind])?[0].eq(0).resize(kind.ty),
        ("neg", _) => -step.sources([kind])?[0],
        ("abs", _) => step.sources([kind])?[0].call(Abs, &[]),
        ("div" | "rem", _) => {
            let op = format!("{}{name}", if is_signed { 's' } else { 'u' }).parse().ok()?;
            let [a, b] = step.sources([kind; 2])?;
            // The IR does not let the least number be divided by -1.
            let overflows = a.eq(1u64 << (kind.bits - 1)) & b.eq(u64::MAX);
            a.binary(op, if is_signed { b.unless(overflows, 1) } else { b })
        }
        ("sad", _) => step.sources([kind; 3]).map(|[a, b, c]| distance(a, b, is_signed) + c)?,
        ("shl", _) => step.sources([kind, word]).map(|[a, by]| shift_left(a, by))?,
        ("shr", _) => step.sources([kind, word]).map(|[a, by]| shift_right(a, by, is_signed))?,
        ("popc", _) => step.sources([kind])?[0].call(CtPop, &[]).resize(Type::I32),
        ("clz", _) => step.sources([kind])?[0].call(Ctlz, &[]).resize(Type::I32),
        ("brev", _) => step.sources([kind])?[0].call(BitReverse, &[]),
        ("bfind", _) => {
            let [value] = step.sources([kind])?;
            let value = if is_signed { value ^ value.signed_shr(kind.bits - 1) } else { value };
            let zeros = value.call(Ctlz, &[]).resize(Type::I32);
            if step.flag("shiftamt") { zeros.unless(value.eq(0), -1) } else { step.word(kind.bits - 1) - zeros }
        }
        ("bfe", _) => {
            let [value, start, length] = step.sources([kind, word, word])?;
            extract_field(value, masked(start, 255), masked(length, 255), is_signed)
        }
        ("bfi", _) => {
            let [new, base, start, length] = step.sources([kind, kind, word, word])?;
            insert_field(new, base, masked(start, 255), masked(length, 255))
        }
        ("bmsk", 32) => {
            let [start, length] = step.sources([word; 2])?;
            shift_left(!shift_left(step.word(u32::MAX), count(length)), count(start))
        }
        ("szext", 32) => {
            step.sources([word; 2]).map(|[a, length]| extract_field(a, a.like(0), count(length), is_signed))?
        }
        ("shf", 32) => {
            let ([low, high, by], is_left) = (step.sources([word; 3])?, step.choice("l r")? == "l");
            let wrapped = high.call(if is_left { FunnelLeft } else { FunnelRight }, &[low, by]);
            if rule == Some("wrap") { wrapped } else { wrapped.unless(by.ge(32), if is_left { low } else { high }) }
        }
        ("lop3", 32) => step
            .sources([word; 4])
            .and_then(|inputs| Some(look_up(inputs[3].as_constant()?, &inputs[..3], inputs[0])))?,
        ("prmt", 32) => {
            let [low, high, mut selectors] = step.sources([word; 3])?;
            if let Some(&(_, choices)) = PERMUTATIONS.iter().find(|mode| step.flag(mode.0)) {
                selectors = (step.code.constant(Type::I64, choices) >> ((selectors & 3) << 4)).resize(Type::I32);
            }
            permute(low, high, selectors)
        }
        ("dp4a", 32) => packed_dot(step.sources([word; 3])?, 4, [is_signed, step.integer_kind()?.is_signed], false),
        ("dp2a", 32) => {
            let [halves, bytes, start] = step.sources([word; 3])?;
            let bytes = unpack(bytes, 4, step.integer_kind()?.is_signed, Type::I32);
            let first = if step.choice("lo hi")? == "hi" { 2 } else { 0 };
            dot(&unpack(halves, 2, is_signed, Type::I32), &bytes[first..], start)
        }
        ("fns", 32) => step.sources([word; 3]).map(|[mask, base, offset]| find_set_bit(mask, base & 31, offset))?,
        _ => return None,
    };
    step.give(value)
}

/// The position of the set bit that is `offset` along from `base`, which counts itself; or all ones.
fn find_set_bit<'a>(mask: Term<'a>, base: Term<'a>, offset: Term<'a>) -> Term<'a> {
    let (is_backward, count) = (offset.signed_lt(0), offset.call(Abs, &[]));
    let mirror = base.like(0).unless(is_backward, 31);
    let candidates = mask.unless(is_backward, mask.call(BitReverse, &[])) & mask.like(u64::MAX) << (base ^ mirror);
    let candidates = candidates.unless(offset.eq(0), mask & mask.like(1) << base);
    // By bisection, the longest run of low bits that holds fewer than `count`.
    let position = [16, 8, 4, 2, 1].into_iter().fold(base.like(0), |position, stride| {
        let below = candidates & !(mask.like(u64::MAX) << (position + stride));
        position.unless(below.call(CtPop, &[]).lt(count.max(1)), position + stride)
    });
    (position ^ mirror).unless(candidates.call(CtPop, &[]).lt(count.max(1)), -1)
}
