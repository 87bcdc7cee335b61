//! IEEE 754 doubles in 64-bit integers: correctly rounded, with subnormals. Every NaN that is made is the same one.

use super::parts::{Packed, Parts, signed};
use super::routine::call;
use crate::formula::{Code, Format, Term};
use crate::{Abilities, mul_high_by_halves};
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

const DOUBLE: Format = Format::DOUBLE;

pub(super) fn soften<'a>(code: &'a Code<'a>, data: &InstData, target: &Abilities) -> Option<Term<'a>> {
    let intrinsic = code.with(|builder| builder.module.intrinsic(data));
    let input = |index: usize| code.term(data.operands[usize::from(intrinsic.is_some()) + index]);
    let bits = |index: usize| input(index).bits();
    let result = match (data.op, intrinsic) {
        (Op::FNeg, _) => bits(0) ^ DOUBLE.sign(),
        (Op::Binary(BinaryOp::FAdd), _) => call("double.add", target, [bits(0), bits(1)], add),
        (Op::Binary(BinaryOp::FSub), _) => call("double.add", target, [bits(0), bits(1) ^ DOUBLE.sign()], add),
        (Op::Binary(BinaryOp::FMul), _) => call("double.multiply", target, [bits(0), bits(1)], multiply),
        (Op::Binary(BinaryOp::FDiv), _) => call("double.divide", target, [bits(0), bits(1)], divide),
        (Op::FCmp(predicate), _) => compare(predicate, bits(0), bits(1)),
        (Op::Cast(CastOp::FpExt), _) => {
            call("double.extend", target, [bits(0).resize(Type::I64)], |[bits]| convert(bits, Format::FLOAT, DOUBLE))
        }
        (Op::Cast(CastOp::FpTrunc), _) => {
            call("double.shorten", target, [bits(0)], |[bits]| convert(bits, DOUBLE, Format::FLOAT)).resize(Type::I32)
        }
        (Op::Cast(CastOp::UiToFp), _) => call("double.unsigned", target, [input(0).resize(Type::I64)], from_unsigned),
        (Op::Cast(CastOp::SiToFp), _) => {
            let value = input(0).sign_extend(Type::I64);
            call("double.unsigned", target, [value.negated_if(value.signed_lt(0))], from_unsigned)
                | value & DOUBLE.sign()
        }
        (Op::Cast(_), _) => to_integer(bits(0)).resize(data.ty),
        (_, Some(FAbs)) => bits(0) & DOUBLE.magnitude(),
        (_, Some(Sqrt)) => call("double.sqrt", target, [bits(0)], square_root),
        (_, Some(Fma)) => call("double.fma", target, [bits(0), bits(1), bits(2)], fused),
        (_, Some(extremum @ (MinNum | MaxNum))) => {
            let (a, b) = (bits(0), bits(1));
            let predicate = if extremum == MinNum { FloatPredicate::Olt } else { FloatPredicate::Ogt };
            a.unless(compare(predicate, b, a) | Packed::double(a).is_nan(), b)
        }
        (_, Some(direction @ (Floor | Ceil | FTrunc | RoundEven))) => to_whole(bits(0), direction),
        _ => return None,
    };
    Some(result.reinterpret(data.ty))
}

fn compare<'a>(predicate: FloatPredicate, a: Term<'a>, b: Term<'a>) -> Term<'a> {
    let [a, b] = [a, b].map(Packed::double);
    let [left, right] = [a, b].map(|it| it.magnitude().negated_if(it.is_negative()));
    let is_unordered = a.is_nan() | b.is_nan();
    let holds = match predicate as u8 & 7 {
        1 => left.eq(right),
        2 => left.signed_gt(right),
        3 => !left.signed_lt(right),
        4 => left.signed_lt(right),
        5 => !left.signed_gt(right),
        6 => left.ne(right),
        never_or_always => is_unordered.like(u32::from(never_or_always & 1)),
    };
    if predicate.holds_for_nan() { holds | is_unordered } else { holds & !is_unordered }
}

fn add<'a>([a, b]: [Term<'a>; 2]) -> Term<'a> {
    let is_ordered = (a & DOUBLE.magnitude()).ge(b & DOUBLE.magnitude());
    let [larger, smaller] = [is_ordered.select(a, b), is_ordered.select(b, a)].map(Packed::double);
    let (big, small) = (larger.parts(), smaller.parts());
    let subtracts = big.is_negative ^ small.is_negative;
    let aligned = small.significand.sticky_shr(big.exponent - small.exponent + 1);
    let significand = (big.significand >> 1) + aligned.negated_if(subtracts);
    let is_negative = big.is_negative & !(subtracts & significand.eq(0));
    let sum = Parts { is_negative, exponent: big.exponent + 1, significand }.rounded(DOUBLE);
    sum.unless(larger.is_infinite(), larger.bits)
        .unless(larger.is_nan() | smaller.is_infinite() & subtracts, DOUBLE.nan())
}

/// The upper and the lower half.
fn long_product<'a>(a: Term<'a>, b: Term<'a>) -> [Term<'a>; 2] {
    [a.code.build(|builder| mul_high_by_halves(builder, a.value, b.value)), a * b]
}

fn with_sticky_bit<'a>(kept: Term<'a>, rest: Term<'a>) -> Term<'a> {
    kept | rest.ne(0).resize(Type::I64)
}

fn infinity(is_negative: Term<'_>) -> Term<'_> {
    signed(is_negative.code.constant(Type::I64, DOUBLE.infinity()), is_negative, DOUBLE)
}

/// Whether the product is infinite, and whether it is NaN, which takes precedence.
fn special_product<'a>(a: Packed<'a>, b: Packed<'a>) -> [Term<'a>; 2] {
    let is_infinite = a.is_infinite() | b.is_infinite();
    [is_infinite, a.is_nan() | b.is_nan() | is_infinite & (a.is_zero() | b.is_zero())]
}

fn multiply<'a>(operands: [Term<'a>; 2]) -> Term<'a> {
    let [a, b] = operands.map(Packed::double);
    let [x, y] = [a, b].map(|it| it.parts().normalised());
    let ([high, low], is_negative) = (long_product(x.significand, y.significand), x.is_negative ^ y.is_negative);
    let product = Parts { is_negative, exponent: x.exponent + y.exponent + 1, significand: with_sticky_bit(high, low) };
    let [is_infinite, is_nan] = special_product(a, b);
    product.rounded(DOUBLE).unless(is_infinite, infinity(is_negative)).unless(is_nan, DOUBLE.nan())
}

/// A 128-bit number shifted right by any amount, with a sticky lowest bit.
fn long_shift<'a>([high, low]: [Term<'a>; 2], amount: Term<'a>) -> [Term<'a>; 2] {
    let (is_far, near) = (amount.ge(64), amount & 63);
    let far = with_sticky_bit(high.sticky_shr(amount - 64), low);
    let crossing = high << 1 << (near ^ 63);
    [(high >> near).unless(is_far, 0), (crossing | low.sticky_shr(near)).unless(is_far, far)]
}

fn long_negation<'a>([high, low]: [Term<'a>; 2], condition: Term<'a>) -> [Term<'a>; 2] {
    [high.unless(condition, !high + low.eq(0).resize(Type::I64)), low.negated_if(condition)]
}

fn fused<'a>(operands: [Term<'a>; 3]) -> Term<'a> {
    let [a, b, c] = operands.map(Packed::double);
    let [x, y, z] = [a, b, c].map(|it| it.parts().normalised());
    // Two spare bits take the carry and the sign. A zero is so far down that it never decides the alignment.
    let product = long_product(x.significand >> 1, y.significand >> 1);
    let product_exponent = (x.exponent + y.exponent + 3).unless(a.is_zero() | b.is_zero(), -9999);
    let addend_exponent = (z.exponent + 2).unless(c.is_zero(), -9999);
    let addend = [z.significand >> 2, z.significand.like(0)];
    let (product_sign, product_leads) = (x.is_negative ^ y.is_negative, product_exponent.signed_gt(addend_exponent));
    let pick = |first: [Term<'a>; 2], second: [Term<'a>; 2]| {
        [0, 1].map(|half| product_leads.select(first[half], second[half]))
    };
    let subtracts = product_sign ^ z.is_negative;
    let trailing = long_shift(pick(addend, product), (product_exponent - addend_exponent).abs());
    let (leading, trailing) = (pick(product, addend), long_negation(trailing, subtracts));
    let low = leading[1] + trailing[1];
    let high = leading[0] + trailing[0] + low.lt(leading[1]).resize(Type::I64);
    let is_reversed = high.signed_lt(0);
    let [high, low] = long_negation([high, low], is_reversed);
    let (spare, is_short) = (high.leading_zeros(), high.eq(0));
    let top = with_sticky_bit(high << (spare & 63) | low >> 1 >> (!spare & 63), low << (spare & 63));
    let is_cancelled = subtracts & (high | low).eq(0);
    let is_negative = (product_leads.select(product_sign, z.is_negative) ^ is_reversed) & !is_cancelled;
    let exponent = product_exponent.signed_max(addend_exponent) - spare;
    let sum = Parts { is_negative, exponent, significand: top.unless(is_short, low) }.rounded(DOUBLE);
    let [is_infinite, is_nan] = special_product(a, b);
    sum.unless(c.is_infinite(), c.bits)
        .unless(is_infinite, infinity(product_sign))
        .unless(is_nan | c.is_nan() | is_infinite & c.is_infinite() & subtracts, DOUBLE.nan())
}

fn divide<'a>(operands: [Term<'a>; 2]) -> Term<'a> {
    let [a, b] = operands.map(Packed::double);
    let [x, y] = [a, b].map(|it| it.parts().normalised());
    let (code, divisor, is_negative) = (a.bits.code, y.significand >> 2, x.is_negative ^ y.is_negative);
    let start = [x.significand >> 2, divisor.like(0), x.exponent.like(56)];
    let [rest, digits, _] = code.repeat("digit", start, |[rest, digits, left]| {
        let fits = rest.ge(divisor);
        ([rest.unless(fits, rest - divisor) << 1, digits << 1 | fits.resize(Type::I64), left - 1], left.ne(1))
    });
    let significand = with_sticky_bit(digits << 1, rest).unless(b.is_infinite(), 0);
    let quotient = Parts { is_negative, exponent: x.exponent - y.exponent + 7, significand }.rounded(DOUBLE);
    let is_nan = a.is_nan() | b.is_nan() | a.is_zero() & b.is_zero() | a.is_infinite() & b.is_infinite();
    quotient.unless(a.is_infinite() | b.is_zero(), infinity(is_negative)).unless(is_nan, DOUBLE.nan())
}

/// A bit at a time, in units of 2^-54. `rest` is what the square falls short by, divided by the bit at hand.
fn square_root([bits]: [Term<'_>; 1]) -> Term<'_> {
    let a = Packed::double(bits);
    let x = a.parts().normalised();
    let start = [x.significand >> (x.exponent.like(9) - (x.exponent & 1)), bits.like(0), bits.like(1u64 << 54)];
    let [rest, digits, _] = bits.code.repeat("digit", start, |[rest, digits, bit]| {
        let cost = (digits << 1) + bit;
        let fits = rest.ge(cost);
        ([rest.unless(fits, rest - cost) << 1, digits.unless(fits, digits | bit), bit >> 1], bit.ne(1))
    });
    let root = Parts { exponent: x.exponent.signed_shr(1) + 8, significand: with_sticky_bit(digits << 1, rest), ..x };
    root.rounded(DOUBLE).unless(a.is_infinite(), bits).unless(a.is_nan() | x.is_negative & !a.is_zero(), DOUBLE.nan())
}

fn convert(bits: Term<'_>, format: Format, to: Format) -> Term<'_> {
    let packed = Packed { bits, format };
    let endless = signed(bits.like(to.infinity()), packed.is_negative(), to);
    packed.parts().rounded(to).unless(packed.is_infinite(), endless).unless(packed.is_nan(), to.nan())
}

fn from_unsigned([significand]: [Term<'_>; 1]) -> Term<'_> {
    let code = significand.code;
    Parts { is_negative: code.constant(Type::I1, 0), exponent: code.constant(Type::I32, 63), significand }
        .rounded(DOUBLE)
}

fn to_integer(bits: Term<'_>) -> Term<'_> {
    let Parts { is_negative, exponent, significand } = Packed::double(bits).parts();
    (significand >> (!exponent & 63)).unless(exponent.signed_lt(0), 0).negated_if(is_negative)
}

fn to_whole(bits: Term<'_>, direction: Intrinsic) -> Term<'_> {
    let packed = Packed::double(bits);
    let (exponent, is_negative) = (packed.parts().exponent, packed.is_negative());
    let below = bits.like(DOUBLE.unit() - 1) >> exponent.min(52);
    let (push, reaches_one) = match direction {
        RoundEven => {
            let is_odd = (bits & (below + 1)).ne(0).resize(Type::I64);
            ((below + is_odd) >> 1, packed.magnitude().gt(DOUBLE.one() - DOUBLE.unit()))
        }
        FTrunc => (bits.like(0), is_negative.like(0)),
        _ => {
            let is_outwards = if direction == Floor { is_negative } else { !is_negative };
            (below.unless(!is_outwards, 0), is_outwards & !packed.is_zero())
        }
    };
    let small = bits & DOUBLE.sign() | bits.like(0).unless(reaches_one, DOUBLE.one());
    ((bits + push) & !below).unless(exponent.signed_lt(0), small)
}
