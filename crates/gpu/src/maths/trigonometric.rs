//! Sines, cosines and tangents, from the nearest quarter turn and the angle that is left.

use super::pair::{HALF_PI, Pair};
use super::{Library, alternating, factorial, power_of_two};
use crate::formula::Term;
use crate::variables::own_variable;
use std::f64::consts::*;
use warpglass_ir::*;

/// The bits of 2/π, the whole part first.
#[rustfmt::skip]
const TWO_OVER_PI: [u32; 39] = [
    0x00000000, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab, 0xdebbc561, 0xb7246e3a,
    0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e, 0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639,
    0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66,
    0x9e5fea2d, 0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab,
];

/// How many quarter turns, and how many radians more.
pub(super) type Angle<'a> = [Term<'a>; 2];

impl Library<'_> {
    /// Small arguments subtract π/2 in parts (Cody and Waite, 1980).
    pub(super) fn reduce_radians(self, x: Term<'_>) -> Angle<'_> {
        let (limit, parts) = if self.is_fused() {
            let (first, rest) = self.parts(HALF_PI);
            let last = self.by_precision(rest - self.round(rest), -1.4973849048591698e-33);
            (self.by_precision(1e5, 1e9), vec![first, self.round(rest), last])
        } else {
            let (first, rest) = HALF_PI.split(16);
            let (second, rest) = rest.split(16);
            let (third, rest) = rest.split(16);
            (400.0, vec![first, second, third, rest.0])
        };
        let small = || {
            let count = (x * FRAC_2_PI).rint();
            [count.to_int(), parts.iter().fold(x, |rest, &part| self.mad(count, -part, rest))]
        };
        x.code.branch(x.abs().lt(limit), small, || self.reduce_huge(x))
    }

    /// Multiplies by just those bits of 2/π that decide the result (Payne and Hanek, 1983).
    fn reduce_huge(self, x: Term<'_>) -> Angle<'_> {
        let (format, count) = (self.format, self.by_precision(3, 6));
        let exponent = ((x.bits() & format.magnitude()) >> format.fraction).resize(Type::I32);
        let first_bit = exponent + (30 - format.bias() - format.fraction as i32);
        let window = self.window(first_bit, count);
        let significand = (x.bits() & (format.unit() - 1) | format.unit()).resize(Type::I64);
        let mut product = vec![significand.like(0); count];
        for (row, digit) in [significand & u32::MAX, significand >> 32].into_iter().take(count / 3).enumerate() {
            let mut carry = digit.like(0);
            for (place, word) in product[row..].iter_mut().zip(&window) {
                let sum = digit * word.resize(Type::I64) + *place + carry;
                (*place, carry) = (sum & u32::MAX, sum >> 32);
            }
        }
        // The top two bits count quarter turns, and the fraction that follows is taken as signed.
        let bits = |top: usize| product[top] << 34 | product[top - 1] << 2 | product[top - 2] >> 30;
        let (upper, lower) = (bits(count - 1), if count > 3 { bits(count - 3) } else { significand.like(0) });
        let turns = ((product[count - 1] >> 30) + (upper >> 63)).resize(Type::I32);
        let [upper, lower] = [upper + (lower >> 63), lower].map(|half| half.cast(CastOp::SiToFp, x.ty()));
        let fraction = Pair { high: upper, low: lower * power_of_two(-64) };
        let radians = self.times(fraction, self.long(x, HALF_PI)).rounded() * power_of_two(-64);
        [turns.negated_if(x.has_sign()), radians.negated_if(x.has_sign()).unless(!x.is_finite(), f64::NAN)]
    }

    /// `count` words of 2/π from a bit on, the least significant first.
    fn window(self, first_bit: Term<'_>, count: usize) -> Vec<Term<'_>> {
        let (code, table) = (first_bit.code, &TWO_OVER_PI[..self.by_precision(8, 39)]);
        let start = code.with(|builder| {
            let words = table.iter().map(|&word| builder.module.constant(Type::I32, ConstKind::Int(word.into())));
            let contents = ConstKind::Aggregate(words.collect());
            let name = self.by_precision("two_over_pi.f32", "two_over_pi.f64");
            own_variable(builder, name, AddressSpace::CONSTANT, table.len() as u64, contents)
        });
        let word = |index: usize| code.term(start).word((first_bit >> 5) + index as u32).load(Access::default());
        let words: Vec<_> = (0..=count).map(word).collect();
        words.windows(2).rev().map(|pair| pair[0].apply(Intrinsic::FunnelLeft, &[pair[1], first_bit])).collect()
    }

    /// The sine and the cosine of at most an eighth of a turn.
    fn both(self, r: Term<'_>) -> [Term<'_>; 2] {
        let square = r * r;
        let [odd, even] = [3, 2]
            .map(|first| self.series(square, 0.62, 0.7, |power| -alternating(power) / factorial(first + 2 * power)));
        [self.mad(square * r, odd, r), self.mad(square, even, 1.0)]
    }

    /// The sine of an angle that is `ahead` quarter turns further on.
    pub(super) fn sine(self, [turns, rest]: Angle<'_>, ahead: u32) -> Term<'_> {
        let ([sine, cosine], turns) = (self.both(rest), turns + ahead);
        sine.unless(turns.has_bit(0), cosine).negated_if(turns.has_bit(1))
    }

    pub(super) fn tangent(self, x: Term<'_>) -> Term<'_> {
        let [turns, rest] = self.reduce_radians(x);
        let ([sine, cosine], is_steep) = (self.both(rest), turns.has_bit(0));
        (sine.unless(is_steep, -cosine) / cosine.unless(is_steep, sine)).unless(x.eq(0.0), x)
    }

    /// Every step but the last is exact.
    fn reduce_half_turns(self, x: Term<'_>) -> Angle<'_> {
        let within_turn = self.mad((x * 0.5).rint(), -2.0, x);
        let count = (within_turn * 2.0).rint();
        let (rest, (high, low)) = (self.mad(count, -0.5, within_turn), self.parts(HALF_PI));
        [count.to_int(), self.mad(rest, 2.0 * high, rest * (2.0 * low))]
    }

    pub(super) fn sinpi(self, x: Term<'_>) -> Term<'_> {
        let sine = self.sine(self.reduce_half_turns(x), 0);
        sine.unless(sine.eq(0.0), x.like(0.0).with_sign_of(x))
    }

    pub(super) fn cospi(self, x: Term<'_>) -> Term<'_> {
        let cosine = self.sine(self.reduce_half_turns(x), 1);
        cosine.unless(cosine.eq(0.0), 0.0)
    }
}
