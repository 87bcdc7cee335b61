//! Cube roots and hypotenuses.

use super::exact::is_special;
use super::{Library, power_of_two};
use crate::formula::Term;

impl Library<'_> {
    /// Newton's method on a number from 1 to 8, from a parabola that is within 6%.
    pub(super) fn cbrt(self, x: Term<'_>) -> Term<'_> {
        const OFFSET: i32 = 400;
        let (fraction, exponent) = self.decompose(x);
        let third = (((exponent + 3 * OFFSET) * 0x5556) >> 16) - OFFSET;
        let cube = fraction * self.two_to(exponent - third * 3);
        let improve = |root, _| self.mad(cube / (root * root) - root, 1.0 / 3.0, root);
        let root = (0..self.by_precision(3, 4)).fold(self.polynomial(cube, &[0.72, 0.32, -0.02]), improve);
        (root * self.two_to(third)).with_sign_of(x).unless(is_special(x), x)
    }

    /// Scales the sides so that their squares neither overflow nor vanish.
    pub(super) fn hypot<'a>(self, x: Term<'a>, y: Term<'a>, is_reciprocal: bool) -> Term<'a> {
        let (long, bias) = (x.abs().max(y.abs()), self.format.bias());
        let factor = |direction: i32| {
            let shrunk = x.like(1.0).unless(long.gt(power_of_two(bias / 3)), power_of_two(-direction * bias * 18 / 25));
            shrunk.unless(long.lt(power_of_two(-bias / 3)), power_of_two(direction * bias * 18 / 25))
        };
        let (there, is_infinite) = (factor(1), long.eq(f64::INFINITY));
        let [x, y] = [x, y].map(|side| side * there);
        let length = self.mad(x, x, y * y).sqrt().unless(is_infinite, long);
        if is_reciprocal { there / length } else { length * factor(-1) }
    }
}
