//! What is known of an integer of up to 64 bits: some of its bits, and a range. Each sharpens the other.

use warpglass_ir::arith::{sign_extend, truncate};
use warpglass_ir::*;

/// It holds unless the value is poison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Known {
    pub width: u32,
    pub zeros: u64,
    pub ones: u64,
    /// As a signed number.
    pub min: i64,
    pub max: i64,
}

/// Both ends are included.
type Interval = (i128, i128);

fn signed_limits(width: u32) -> Interval {
    let min = i64::MIN >> (64 - width.min(64));
    (min.into(), (!min).into())
}

fn low_bits(count: u32) -> u64 {
    if count == 0 { 0 } else { truncate(u64::MAX, count.min(64)) }
}

/// Checking a product of 128 bits is slow, and one of two 64-bit numbers cannot overflow.
fn product(left: i128, right: i128) -> Option<i128> {
    match (i64::try_from(left), i64::try_from(right)) {
        (Ok(left), Ok(right)) => Some(i128::from(left) * i128::from(right)),
        _ => left.checked_mul(right),
    }
}

/// The results of `op` on unbounded integers.
#[inline(always)]
fn exact_interval(op: BinaryOp, left: Interval, right: Interval) -> Option<Interval> {
    let corners = |a: Interval, b: Interval| {
        if a.0 >= 0 && b.0 >= 0 {
            return product(a.0, b.0).zip(product(a.1, b.1));
        }
        let [w, x, y, z] = [product(a.0, b.0)?, product(a.0, b.1)?, product(a.1, b.0)?, product(a.1, b.1)?];
        Some((w.min(x).min(y.min(z)), w.max(x).max(y.max(z))))
    };
    match op {
        BinaryOp::Add => Some((left.0 + right.0, left.1 + right.1)),
        BinaryOp::Sub => Some((left.0 - right.1, left.1 - right.0)),
        BinaryOp::Mul => corners(left, right),
        BinaryOp::Shl if right.0 >= 0 && right.1 < 64 => corners(left, (1 << right.0, 1 << right.1)),
        _ => None,
    }
}

impl Known {
    #[inline]
    pub fn anything(width: u32) -> Known {
        let (min, max) = signed_limits(width);
        Known { width, zeros: 0, ones: 0, min: min as i64, max: max as i64 }
    }

    #[inline]
    pub fn exactly(width: u32, bits: u64) -> Known {
        let value = sign_extend(bits, width);
        Known { width, zeros: truncate(!bits, width), ones: bits, min: value, max: value }
    }

    /// Adds the knowledge that these bits are clear and these set.
    pub fn with_bits(mut self, zeros: u64, ones: u64) -> Known {
        let (zeros, ones) = (self.zeros | truncate(zeros, self.width), self.ones | truncate(ones, self.width));
        let (sign, possible) = (1 << (self.width - 1), truncate(!zeros, self.width));
        let min = self.min.max(sign_extend(ones | possible & sign, self.width));
        let max = self.max.min(sign_extend(possible & !sign | ones & sign, self.width));
        // Only poison can contradict what was known.
        if zeros & ones == 0 && min <= max {
            (self.zeros, self.ones, self.min, self.max) = (zeros, ones, min, max);
        }
        self
    }

    /// Adds the knowledge that the signed value lies in the interval.
    pub fn within(self, (min, max): Interval) -> Known {
        let (min, max) = (min.max(self.min.into()), max.min(self.max.into()));
        if min > max || (min, max) == signed_limits(self.width) {
            return self;
        }
        let common = !low_bits(64 - ((min ^ max) as u64).leading_zeros());
        Known { min: min as i64, max: max as i64, ..self }.with_bits(common & !min as u64, common & min as u64)
    }

    fn at_most(self, unsigned_max: i128) -> Known {
        if unsigned_max <= signed_limits(self.width).1 { self.within((0, unsigned_max)) } else { self }
    }

    /// What holds for a value that may be either.
    pub fn or_else(self, other: Known) -> Known {
        let (zeros, ones) = (self.zeros & other.zeros, self.ones & other.ones);
        Known { width: self.width, zeros, ones, min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn constant(self) -> Option<u64> {
        (self.min == self.max).then(|| truncate(self.min as u64, self.width))
    }

    pub fn is_non_negative(self) -> bool {
        self.min >= 0
    }

    /// The bits that may be set.
    pub fn possible(self) -> u64 {
        truncate(!self.zeros, self.width)
    }

    pub fn trailing_zeros(self) -> u32 {
        self.zeros.trailing_ones()
    }

    #[inline]
    pub fn interval(self, signed: bool) -> Interval {
        match signed || self.min >= 0 {
            true => (self.min.into(), self.max.into()),
            false if self.max < 0 => {
                (i128::from(self.min) + (1 << self.width), i128::from(self.max) + (1 << self.width))
            }
            false => (self.ones.into(), self.possible().into()),
        }
    }

    /// Whether the value is also one of a narrower type, extended.
    pub fn fits(self, width: u32, signed: bool) -> bool {
        let (range, limits) = (self.interval(signed), Known::anything(width).interval(signed));
        range.0 >= limits.0 && range.1 <= limits.1
    }

    /// Which of `nsw` and `nuw` cannot be broken, of those that are `asked` about.
    #[inline]
    pub fn safe_flags(op: BinaryOp, left: Known, right: Known, asked: Flags) -> Flags {
        let is_safe = |signed: bool| {
            let limits = if signed { signed_limits(left.width) } else { (0, low_bits(left.width).into()) };
            let exact = exact_interval(op, left.interval(signed), right.interval(signed));
            exact.is_some_and(|exact| exact.0 >= limits.0 && exact.1 <= limits.1)
        };
        let flag =
            |signed: bool, flag: Flags| if asked.contains(flag) && is_safe(signed) { flag } else { Flags::empty() };
        flag(true, Flags::NSW) | flag(false, Flags::NUW)
    }

    pub fn compare(predicate: IntPredicate, left: Known, right: Known) -> Option<bool> {
        let signed = predicate.is_signed() || predicate.is_equality();
        let (a, b) = (left.interval(signed), right.interval(signed));
        let may_be_equal = a.0 <= b.1 && b.0 <= a.1 && (left.zeros & right.ones | left.ones & right.zeros) == 0;
        let outcomes = [
            (a.0 < b.1, predicate.accepts_less()),
            (may_be_equal, predicate.accepts_equal()),
            (a.1 > b.0, predicate.swapped().accepts_less()),
        ];
        let mut verdicts = outcomes.into_iter().filter(|it| it.0).map(|it| it.1);
        verdicts.next().filter(|&first| verdicts.all(|other| other == first))
    }

    pub fn binary(op: BinaryOp, flags: Flags, left: Known, right: Known) -> Known {
        use BinaryOp::*;
        let (width, any) = (left.width, Known::anything(left.width));
        let (unsigned, divisor) = (|| left.interval(false), || right.interval(false));
        let amount =
            op.is_shift().then(|| right.constant().filter(|&by| by < width.into()).map(|by| by as u32)).flatten();
        let signed_bits = |bits: u64, by: u32| (sign_extend(bits, width) >> by) as u64;
        let known = match (op, amount) {
            (And, _) => {
                any.with_bits(left.zeros | right.zeros, left.ones & right.ones).at_most(unsigned().1.min(divisor().1))
            }
            (Or, _) => any.with_bits(left.zeros & right.zeros, left.ones | right.ones),
            (Xor, _) => any.with_bits(
                left.zeros & right.zeros | left.ones & right.ones,
                left.zeros & right.ones | left.ones & right.zeros,
            ),
            (Add | Sub | Mul, _) => {
                // Where the low bits of both are known, so are those of the result.
                let both = low_bits(((left.zeros | left.ones) & (right.zeros | right.ones)).trailing_ones());
                let low = match op {
                    Add => left.ones.wrapping_add(right.ones),
                    Sub => left.ones.wrapping_sub(right.ones),
                    _ => left.ones.wrapping_mul(right.ones),
                };
                let factors = if op == Mul { left.trailing_zeros() + right.trailing_zeros() } else { 0 };
                any.with_bits(both & !low | low_bits(factors), both & low)
            }
            (Shl, Some(by)) => any.with_bits(left.zeros << by | low_bits(by), left.ones << by),
            (Shl, None) => any.with_bits(low_bits(left.trailing_zeros()), 0),
            (LShr, Some(by)) => any.with_bits(!(left.possible() >> by), left.ones >> by).at_most(unsigned().1 >> by),
            (AShr, Some(by)) => any
                .with_bits(signed_bits(left.zeros, by), signed_bits(left.ones, by))
                .within(((left.min >> by).into(), (left.max >> by).into())),
            (AShr, None) => any.within((left.min.min(0).into(), left.max.max(-1).into())),
            (LShr, None) => any.at_most(unsigned().1),
            (UDiv, _) => any.at_most(unsigned().1 / divisor().0.max(1)),
            (URem, _) => any.at_most(unsigned().1.min(divisor().1 - 1)),
            (SDiv, _) if right.min > 0 => {
                any.within(((left.min.min(0) / right.min).into(), (left.max.max(0) / right.min).into()))
            }
            (SRem, _) => {
                let largest = i128::from(right.min).abs().max(i128::from(right.max).abs()) - 1;
                any.within((i128::from(left.min.min(0)).max(-largest), i128::from(left.max.max(0)).min(largest)))
            }
            _ => any,
        };
        let limits = signed_limits(width);
        let exact = exact_interval(op, left.interval(true), right.interval(true));
        let exact = exact.filter(|exact| flags.contains(Flags::NSW) || exact.0 >= limits.0 && exact.1 <= limits.1);
        exact.map_or(known, |exact| known.within(exact))
    }

    pub fn resized(self, op: CastOp, width: u32) -> Known {
        let any = Known::anything(width);
        match op {
            CastOp::ZExt => any.with_bits(!self.possible(), self.ones).within(self.interval(false)),
            CastOp::Trunc if !self.fits(width, true) => any.with_bits(self.zeros, self.ones),
            _ => any.with_bits(self.zeros, self.ones).within(self.interval(true)),
        }
    }

    pub fn extremum(intrinsic: Intrinsic, left: Known, right: Known) -> Known {
        let either = left.or_else(right);
        match intrinsic {
            Intrinsic::SMin => either.within((either.min.into(), left.max.min(right.max).into())),
            Intrinsic::SMax => either.within((left.min.max(right.min).into(), either.max.into())),
            Intrinsic::UMin => either.at_most(left.interval(false).1.min(right.interval(false).1)),
            _ => either,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDTH: u32 = 4;

    /// Every interval and every pattern of known bits, each with the values that it stands for.
    fn all() -> Vec<(Known, Vec<u64>)> {
        let any = Known::anything(WIDTH);
        let intervals = (-8..8).flat_map(|min| (min..8).map(move |max| any.within((min, max))));
        let patterns = (0..256).filter(|it| it >> 4 & it == 0).map(|it| any.with_bits(it >> 4, it & 15));
        intervals.chain(patterns).map(|known| (known, (0..16).filter(|&it| holds(known, it)).collect())).collect()
    }

    fn holds(known: Known, bits: u64) -> bool {
        let value = sign_extend(bits, known.width);
        bits & known.zeros == 0 && !bits & known.ones == 0 && (known.min..=known.max).contains(&value)
    }

    #[test]
    fn what_is_known_holds_for_all_operands() {
        use BinaryOp::*;
        let (all, ty) = (all(), arith::Scalar::Int(WIDTH));
        for ((left, lefts), (right, rights)) in all.iter().flat_map(|left| all.iter().map(move |right| (left, right))) {
            let pairs = || lefts.iter().flat_map(|&a| rights.iter().map(move |&b| (a, b)));
            for op in [Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor] {
                let known = Known::binary(op, Flags::empty(), *left, *right);
                let mut results = pairs().filter_map(|(a, b)| arith::binary(op, ty, a, b));
                assert!(results.all(|bits| holds(known, bits)), "{op:?} {left:?} {right:?}: {known:?}");
            }
            for predicate in ["eq", "ne", "ult", "uge", "ugt", "sle", "slt"].map(|name| name.parse().unwrap()) {
                let Some(verdict) = Known::compare(predicate, *left, *right) else { continue };
                assert!(pairs().all(|(a, b)| arith::icmp(predicate, WIDTH, a, b) == verdict), "{left:?} {right:?}");
            }
            for intrinsic in [Intrinsic::SMin, Intrinsic::SMax, Intrinsic::UMin, Intrinsic::UMax] {
                let known = Known::extremum(intrinsic, *left, *right);
                assert!(pairs().all(|(a, b)| holds(known, arith::intrinsic(intrinsic, ty, &[a, b]).unwrap() & 15)));
            }
            for (op, signed) in [Add, Sub, Mul].into_iter().flat_map(|op| [(op, true), (op, false)]) {
                let is_promised = Known::safe_flags(op, *left, *right, Flags::all()).contains(if signed {
                    Flags::NSW
                } else {
                    Flags::NUW
                });
                let overflows = |(a, b): (u64, u64)| {
                    let widen = |bits: u64| if signed { sign_extend(bits, WIDTH) as u64 } else { bits };
                    let wide = arith::binary(op, arith::Scalar::Int(64), widen(a), widen(b)).unwrap();
                    widen(wide & 15) != wide
                };
                assert!(!is_promised || !pairs().any(overflows), "{op:?} {left:?} {right:?}");
            }
        }
        for (known, values) in all {
            for (op, width) in [(CastOp::ZExt, 6), (CastOp::SExt, 6), (CastOp::Trunc, 2)] {
                let cast = |&bits: &u64| arith::cast(op, ty, arith::Scalar::Int(width), bits);
                assert!(values.iter().map(cast).all(|bits| holds(known.resized(op, width), bits)), "{op:?} {known:?}");
            }
        }
    }
}
