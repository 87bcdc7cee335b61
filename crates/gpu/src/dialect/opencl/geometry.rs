//! OpenCL's common and geometric functions.

use crate::dialect::call::Call;
use crate::dialect::floats;
use crate::dialect::terms::{lanewise, vector};
use crate::formula::Term;
use warpglass_ir::Intrinsic::*;

pub(super) fn function<'a>(name: &str, call: &Call<'a>) -> Option<Term<'a>> {
    let dot = |a: Term<'a>, b: Term<'a>| {
        lanewise(&[a, b], &|it| it[0] * it[1])?.lanes().into_iter().reduce(|sum, it| sum + it)
    };
    // The fast forms need not keep the squares from overflowing.
    let length =
        |of: Term<'a>| if call.is_approximate { Some(dot(of, of)?.sqrt()) } else { Some(floats::length(&of.lanes())) };
    match name {
        "min" => call.same("f=ff", MinNum),
        "max" => call.same("f=ff", MaxNum),
        "degrees" => call.each("f=f", |[x]| x * 1f64.to_degrees()),
        "radians" => call.each("f=f", |[x]| x * 1f64.to_radians()),
        "clamp" => call.each("f=fff", |[x, low, high]| x.max(low).min(high)),
        "mix" => call.each("f=fff", |[from, to, share]| (to - from).call(FMulAdd, &[share, from])),
        "step" => call.each("f=ff", |[edge, x]| x.like(1.0).unless(x.lt(edge), 0.0)),
        "smoothstep" => call.each("f=fff", |[start, end, x]| {
            let share = ((x - start) / (end - start)).saturate();
            share * share * share.call(FMulAdd, &[x.like(-2.0), x.like(3.0)])
        }),
        "sign" => call.each("f=f", |[x]| x.like(1.0).copy_sign(x).unless(x.eq(0.0), x).unless(x.is_nan(), 0.0)),
        "dot" => call.take("e=ff").and_then(|[a, b]| dot(a, b)),
        "length" => length(call.take::<1>("e=f")?[0]),
        "distance" => length(lanewise(&call.take::<2>("e=ff")?, &|it| it[0] - it[1])?),
        "normalize" => {
            let [mut direction] = call.take("f=f")?;
            if !call.is_approximate {
                // Infinite lanes, if there are any, alone decide the direction.
                let is_infinite = |lane: Term<'a>| lane.abs().eq(f64::INFINITY);
                let has_infinity = direction.lanes().into_iter().map(is_infinite).reduce(|a, b| a | b)?;
                let unit = |lane: Term<'a>| is_infinite(lane).select(lane.like(1.0).copy_sign(lane), lane * 0.0);
                direction = lanewise(&[direction], &|it| it[0].unless(has_infinity, unit(it[0])))?;
            }
            let length = length(direction)?;
            lanewise(&[direction, length.unless(length.eq(0.0), 1.0)], &|it| it[0] / it[1])
        }
        "cross" => {
            let [a, b] = call.take("f=ff")?.map(Term::lanes);
            let mut lanes = (a.len() == b.len() && matches!(a.len(), 3 | 4)).then(|| vec![a[0].like(0.0); a.len()])?;
            for (lane, (next, last)) in [(1, 2), (2, 0), (0, 1)].into_iter().enumerate() {
                lanes[lane] = a[next] * b[last] - a[last] * b[next];
            }
            Some(vector(&lanes))
        }
        _ => None,
    }
}
