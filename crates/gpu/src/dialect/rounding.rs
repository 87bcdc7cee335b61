//! Directed rounding, which the IR does not have: we round to nearest, find exactly which side of that the true
//! result is on, and step to the neighbour if need be.

use crate::formula::Term;
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rounding {
    Nearest,
    Zero,
    Down,
    Up,
}

/// Whether the true result is below a float, and whether it is above.
type Side<'a> = [Term<'a>; 2];

impl Rounding {
    /// As PTX, libdevice, OpenCL or LLVM spell it.
    pub fn named(name: &str) -> Option<Rounding> {
        Some(match name {
            "rn" | "rte" | "round.tonearest" => Rounding::Nearest,
            "rz" | "rtz" | "round.towardzero" => Rounding::Zero,
            "rm" | "rd" | "rtn" | "round.downward" => Rounding::Down,
            "rp" | "ru" | "rtp" | "round.upward" => Rounding::Up,
            _ => return None,
        })
    }

    /// Takes a suffix such as `_rtz` off a name.
    pub fn split(name: &str) -> (&str, Option<Rounding>) {
        let parts = name.rsplit_once('_').and_then(|(stem, suffix)| Some((stem, Some(Rounding::named(suffix)?))));
        parts.unwrap_or((name, None))
    }

    pub fn to_whole(self, value: Term<'_>) -> Term<'_> {
        value.call([RoundEven, FTrunc, Floor, Ceil][self as usize], &[])
    }

    /// Floats of one sign are in the order of their bits.
    fn step<'a>(self, nearest: Term<'a>, [below, above]: Side<'a>) -> Term<'a> {
        let (bits, is_negative) = (nearest.bits(), nearest.has_sign());
        let (moves, shrinks) = match self {
            Rounding::Down => (below, !is_negative),
            Rounding::Up => (above, is_negative),
            _ => (is_negative.select(above, below), nearest.code.constant(Type::I1, 1)),
        };
        bits.unless(moves, shrinks.select(bits - 1, bits + 1)).reinterpret(nearest.ty())
    }

    /// From one float type to another.
    pub fn convert(self, value: Term<'_>, to: Type) -> Term<'_> {
        if self == Rounding::Nearest || value.ty() == to || to == Type::F64 {
            return value.convert(to);
        }
        let value = if value.width() < 32 { value.convert(Type::F32) } else { value };
        let nearest = value.convert(to);
        let back = nearest.convert(value.ty());
        self.step(nearest, [value.lt(back), value.gt(back)])
    }

    pub fn convert_integer(self, value: Term<'_>, is_signed: bool, to: Type) -> Term<'_> {
        let op = if is_signed { CastOp::SiToFp } else { CastOp::UiToFp };
        let carrier = if to == Type::F64 { to } else { Type::F32 };
        let precision = value.code.undefined(carrier).format().fraction + 1;
        if self == Rounding::Nearest {
            return value.cast(op, to);
        } else if value.width() <= precision {
            return self.convert(value.cast(op, carrier), to);
        }
        // With the bits that do not fit cleared, a two's complement number is rounded down, and converts exactly.
        let magnitude = if is_signed { value.call(Abs, &[]) } else { value };
        let excess = value.like(u64::MAX >> (64 - value.width()) >> precision);
        let kept = value & !(excess >> magnitude.call(Ctlz, &[]).min(value.width() - 1));
        let side = [value.code.constant(Type::I1, 0), kept.ne(value)];
        self.convert(self.step(kept.cast(op, carrier), side), to)
    }

    /// One of `add`, `sub`, `mul`, `div`, `rcp`, `sqrt` and `fma`, if it has that many inputs.
    pub fn compute<'a>(self, name: &str, inputs: &[Term<'a>]) -> Option<Term<'a>> {
        let nearest = match (name, inputs) {
            ("add", &[a, b]) => a + b,
            ("sub", &[a, b]) => a - b,
            ("mul", &[a, b]) => a * b,
            ("div", &[a, b]) => a / b,
            ("rcp", &[a]) => return self.compute("div", &[a.like(1.0), a]),
            ("sqrt", &[a]) => a.sqrt(),
            ("fma", &[a, b, c]) => a.call(Fma, &[b, c]),
            _ => return None,
        };
        let ty = nearest.ty();
        let side = match (name, inputs) {
            _ if self == Rounding::Nearest => return Some(nearest),
            ("sub", &[a, b]) => return self.compute("add", &[a, -b]),
            // A sum that is exactly zero is negative only when it is rounded down.
            ("add", &[a, b]) if self == Rounding::Down => return Some(-Rounding::Up.compute(name, &[-a, -b])?),
            ("fma", &[a, b, c]) if self == Rounding::Down => return Some(-Rounding::Up.compute(name, &[-a, b, -c])?),
            ("add", &[a, b]) => signs(lost_in_sum(a, b, nearest)),
            // In double precision a product is exact, and a quotient or root is a narrow float only if it is exactly.
            _ if ty != Type::F64 => {
                let wide: Vec<_> = inputs.iter().map(|input| input.convert(Type::F64)).collect();
                let result = match wide[..] {
                    [a, b, c] => self.compute("add", &[a * b, c]),
                    _ => Rounding::Nearest.compute(name, &wide),
                };
                return Some(self.convert(result?, ty));
            }
            ("mul", &[a, b]) => product_beside(a, b, nearest),
            ("div", &[a, b]) => product_beside(-nearest, b.abs(), a.negated_if(!b.has_sign())),
            ("sqrt", &[a]) => product_beside(-nearest.abs(), nearest.abs(), -a.abs()),
            (_, &[a, b, c]) => fused_beside(a, b, c, nearest),
            _ => return None,
        };
        Some(self.step(nearest, side))
    }
}

fn signs(error: Term<'_>) -> Side<'_> {
    [error.lt(0.0), error.gt(0.0)]
}

/// Dekker's Fast2Sum. After an overflow it is the opposite infinity, which is the right side too.
fn lost_in_sum<'a>(a: Term<'a>, b: Term<'a>, sum: Term<'a>) -> Term<'a> {
    let is_ordered = a.abs().ge(b.abs());
    is_ordered.select(b, a) - (sum - is_ordered.select(a, b))
}

/// Which side of `c` the product is on. A difference that underflows still shows in the sign of its zero, so if the
/// product and `c` are both zero, they must have the same sign.
fn product_beside<'a>(a: Term<'a>, b: Term<'a>, c: Term<'a>) -> Side<'a> {
    [a.call(Fma, &[b, -c]), (-a).call(Fma, &[b, c])].map(|difference| difference.has_sign() & !difference.is_nan())
}

/// Compares `a * b` with `nearest - c`, which is exactly the sum of two doubles once it is scaled away from the ends of
/// their range.
fn fused_beside<'a>(a: Term<'a>, b: Term<'a>, c: Term<'a>, nearest: Term<'a>) -> Side<'a> {
    let is_tiny = nearest.abs().max(c.abs()).lt(1e-250);
    let is_huge = nearest.is_finite() & !(nearest - c).is_finite();
    let scale = a.like(1.0).unless(is_tiny, 2f64.powi(200)).unless(is_huge, 0.25);
    let scales_first = a.abs().gt(b.abs()).eq(is_huge);
    let (a, b) = (scales_first.select(a, b) * scale, scales_first.select(b, a));
    let (nearest, minus_c) = (nearest * scale, -c * scale);
    let high = nearest + minus_c;
    let low = lost_in_sum(nearest, minus_c, high);
    let ([below, above], is_single) = (product_beside(a, b, high), !low.abs().gt(0.0));
    let rest = a.call(Fma, &[b, -high]);
    let has_product = a.ne(0.0) & b.ne(0.0);
    [is_single.select(below, rest.lt(low)), is_single.select(above, rest.gt(low))].map(|side| side & has_product)
}
