//! Arc sines, cosines and tangents, each from a series for arguments of at most a half.

use super::pair::HALF_PI;
use super::{Library, alternating, power_of_two};
use crate::formula::Term;

impl Library<'_> {
    /// `quarters * π/2 + angle`
    fn turned<'a>(self, quarters: Term<'a>, angle: Term<'a>) -> Term<'a> {
        let (head, tail) = HALF_PI.split(self.format.fraction - 2);
        self.mad(quarters, head, self.mad(quarters, tail.0, angle))
    }

    /// Whether `|x|` is over a half. If so the arc sine of `sqrt((1 - |x|) / 2)`, and otherwise that of `|x|`.
    fn small_arc_sine(self, x: Term<'_>) -> (Term<'_>, Term<'_>) {
        let is_large = x.abs().gt(0.5);
        let square = (x * x).unless(is_large, (1.0 - x.abs()) * 0.5);
        let root = x.abs().unless(is_large, square.sqrt());
        let coefficient = |power: i32| {
            (0..=power).map(|step| f64::from(2 * step + 1) / f64::from(2 * step + 2)).product::<f64>()
                / f64::from(2 * power + 3)
        };
        (is_large, self.mad(root * square, self.series(square, 0.25, 0.25, coefficient), root))
    }

    pub(super) fn asin(self, x: Term<'_>) -> Term<'_> {
        let (is_large, angle) = self.small_arc_sine(x);
        angle.unless(is_large, self.turned(x.like(1.0), angle * -2.0)).with_sign_of(x)
    }

    pub(super) fn acos(self, x: Term<'_>) -> Term<'_> {
        let (is_large, angle) = self.small_arc_sine(x);
        let quarters = x.like(1.0).unless(is_large, x.like(0.0).unless(x.lt(0.0), 2.0));
        self.turned(quarters, (-angle).unless(is_large, angle * 2.0).negated_if(x.has_sign()))
    }

    /// The angle of a point in the first quadrant, in quarter turns and radians. Its sides must have a finite sum.
    fn first_quadrant<'a>(self, height: Term<'a>, width: Term<'a>) -> (Term<'a>, Term<'a>) {
        let (is_steep, short, long) = (height.gt(width), height.min(width), height.max(width));
        // Nearer the diagonal, measure from there.
        let is_slanted = (short * 2.0).gt(long);
        let slope = short.unless(is_slanted, short - long) / long.unless(is_slanted, short + long);
        let square = slope * slope;
        let tail = self.series(square, 0.25, 0.25, |power| -alternating(power) / f64::from(2 * power + 3));
        let quarters = height.like(0.0).unless(is_steep, 1.0).unless(is_slanted, 0.5);
        (quarters, self.mad(slope * square, tail, slope).negated_if(is_steep))
    }

    pub(super) fn atan(self, x: Term<'_>) -> Term<'_> {
        let (quarters, angle) = self.first_quadrant(x.abs().min(1e30), x.like(1.0));
        self.turned(quarters, angle).with_sign_of(x).unless(x.is_nan(), x)
    }

    pub(super) fn atan2<'a>(self, y: Term<'a>, x: Term<'a>) -> Term<'a> {
        let (height, width) = (y.abs(), x.abs());
        let shrink = x.like(1.0).unless(height.max(width).gt(power_of_two(self.format.bias() - 3)), 0.125);
        let are_infinite = height.min(width).eq(f64::INFINITY);
        let [height, width] = [height, width].map(|side| (side * shrink).unless(are_infinite, 1.0));
        let (quarters, angle) = self.first_quadrant(height, width.unless(y.eq(0.0), 1.0));
        let whole = self.turned(quarters.unless(x.has_sign(), 2.0 - quarters), angle.negated_if(x.has_sign()));
        whole.with_sign_of(y).unless(x.is_nan() | y.is_nan(), f64::NAN)
    }
}
