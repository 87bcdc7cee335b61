//! Recovers an array's dimensions from its offsets, from the last one outwards: `i * n + j` divided by `n` is `i`, and
//! leaves `j`. The size is guessed from what multiplies the counters, and the guess whose remainders best stay within
//! it wins. A wrong guess costs only the offload, since for a written array the remainders are checked.

use super::walk::{Event, Modeller};
use super::{ArrayId, Attempt, Guard, Home, Refusal};
use crate::sets::{Affine, Polynomial, gcd};

const MOST_DIMENSIONS: usize = 6;
/// A constant factor from this size on is taken for a row, even without a proof or an array type.
const LIKELY_ROW: i64 = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Outside,
    Possible,
    Proved,
}

/// One access, with the subscripts that have been split off so far.
#[derive(Clone)]
struct Partial {
    guards: Vec<Guard>,
    rest: Polynomial,
    inner: Vec<Affine>,
    /// How many steps of the next subscript it covers.
    width: i64,
}

impl Modeller<'_, '_> {
    pub(super) fn recover_shapes(&mut self) -> Attempt<()> {
        let is_memory = |&array: &ArrayId| matches!(self.scop.arrays[array].home, Home::Memory(_));
        Vec::from_iter((0..self.scop.arrays.len()).filter(is_memory))
            .into_iter()
            .try_for_each(|it| self.recover_shape(it))
    }

    fn events_of(&mut self, array: ArrayId) -> impl Iterator<Item = &mut Event> {
        let all = self.reads.values_mut().chain(self.writes.iter_mut().map(|write| &mut write.0));
        all.filter(move |event| event.place.array == array)
    }

    fn recover_shape(&mut self, array: ArrayId) -> Attempt<()> {
        let (types, events) = (&self.module.types, Vec::from_iter(self.events_of(array).map(|event| event.clone())));
        let Some(span) = events.first().map(|event| event.place.span) else { return Ok(()) };
        let bytes = |event: &Event| types.size_of(event.place.ty) as i64;
        if let Some(odd) = events.iter().find(|event| event.offset.content() % bytes(event) != 0) {
            return Err(Refusal::new("not-affine", odd.place.span, "an access may be misaligned"));
        }
        let name = self.scop.arrays[array].name.clone();
        let refusal =
            || Refusal::new("not-affine", span, format!("the offsets into `{name}` fit no one shape of array"));
        let (unit, is_written) =
            (events.iter().map(bytes).fold(0, gcd), self.writes.iter().any(|it| it.0.place.array == array));
        let partial = |it: &Event| Partial {
            guards: it.guards.clone(),
            rest: it.offset.shrunk(unit),
            inner: Vec::new(),
            width: bytes(it) / unit,
        };
        let (mut all, mut sizes) = (Vec::from_iter(events.iter().map(partial)), Vec::<Affine>::new());
        while sizes.len() < MOST_DIMENSIONS {
            let step = sizes.iter().try_fold(unit, |bytes, size| bytes.checked_mul(size.as_constant()?));
            let Some((size, split)) = self.best_split(&all, step, is_written) else { break };
            for (before, after) in all.iter().zip(&split) {
                let last = after.inner[0].clone();
                let needs =
                    if is_written { vec![size.clone() - before.width - &last, last] } else { vec![size.clone()] };
                needs.into_iter().try_for_each(|need| self.assume(&before.guards, need)).ok_or_else(refusal)?;
            }
            sizes.insert(0, size);
            all = split;
        }
        let subscripts = |it: Partial| Some([vec![self.scop.space.affine(&it.rest)?], it.inner].concat());
        let subscripts = all.into_iter().map(subscripts).collect::<Option<Vec<_>>>().ok_or_else(refusal)?;
        for (event, subscripts) in self.events_of(array).zip(subscripts) {
            (event.place.subscripts, event.place.width) = (subscripts, bytes(event) / unit);
        }
        let shaped = &mut self.scop.arrays[array];
        (shaped.unit, shaped.widest, shaped.sizes) =
            (unit, events.iter().map(bytes).fold(unit, i64::max) / unit, sizes);
        Ok(())
    }

    /// `step` is the bytes in one step of the next subscript, if that is constant.
    fn best_split(&mut self, all: &[Partial], step: Option<i64>, is_written: bool) -> Option<(Affine, Vec<Partial>)> {
        let mut best: Option<(_, Affine, Vec<Partial>)> = None;
        for size in self.candidates(all) {
            let Some((fits, split)) = all.iter().map(|it| self.split(it, &size)).collect::<Option<(Vec<_>, Vec<_>)>>()
            else {
                continue;
            };
            let (worst, space) = (fits.iter().copied().min()?, &self.scop.space);
            let needed = match size.as_constant() {
                Some(size) => {
                    let is_typed = step.is_some_and(|step| self.row_bytes.contains(&step.saturating_mul(size)));
                    let has_both = |it: &Partial| it.rest.as_constant().is_none() && !space.is_known(&it.inner[0], &[]);
                    if is_typed || size >= LIKELY_ROW && split.iter().any(has_both) {
                        Fit::Possible
                    } else {
                        Fit::Proved
                    }
                }
                None if is_written => Fit::Possible,
                None => Fit::Outside,
            };
            let score =
                (worst, fits.iter().filter(|&&fit| fit == Fit::Proved).count(), -size.as_constant().unwrap_or(0));
            if worst >= needed && best.as_ref().is_none_or(|best| score > best.0) {
                best = Some((score, size, split));
            }
        }
        best.map(|best| (best.1, best.2))
    }

    fn candidates(&mut self, all: &[Partial]) -> Vec<Affine> {
        let (space, mut found) = (&mut self.scop.space, Vec::new());
        for Partial { rest, .. } in all {
            for counter in Vec::from_iter(rest.vars().into_iter().filter(|&var| !space.is_fixed(var))) {
                let stride = rest.cofactor(counter);
                if stride.vars().iter().any(|&var| !space.is_fixed(var)) {
                    return Vec::new();
                }
                if let Some(whole) =
                    stride.terms().all(|term| term.0.len() < 2).then(|| space.affine(&stride)).flatten()
                {
                    let whole = if whole.terms().iter().all(|it| it.1 < 0) && whole.as_constant() <= Some(0) {
                        -whole
                    } else {
                        whole
                    };
                    found.extend([whole.clone().tightened(), whole.clone() - whole.constant, whole]);
                }
                found.extend(stride.vars().into_iter().map(Affine::from));
            }
        }
        found.retain(|size| size.as_constant().is_none_or(|size| size > 1));
        found.sort_unstable();
        found.dedup();
        found
    }

    fn split(&mut self, access: &Partial, size: &Affine) -> Option<(Fit, Partial)> {
        let (divisor, mut quotient, mut remainder) =
            (Polynomial::from(size), Polynomial::default(), access.rest.clone());
        for _ in 0..MOST_DIMENSIONS {
            let more = match size.terms().first() {
                Some(&(var, scale)) => remainder.cofactor(var).shrunk(scale.abs()).times(&scale.signum().into())?,
                None => remainder.shrunk(size.constant),
            };
            (quotient, remainder) = (quotient.plus(&more, 1)?, remainder.plus(&more.times(&divisor)?, -1)?);
        }
        let remainder = self.scop.space.affine(&remainder)?;
        let mut best = (Fit::Outside, 0);
        for rows in [0, 1, -1, 2, -2] {
            let subscript = size.clone() * rows + &remainder;
            let fit = access.guards.iter().map(|it| self.fit(&it.domain, &subscript, size, access.width)).min();
            match fit.unwrap_or(Fit::Proved) {
                fit if fit > best.0 => best = (fit, rows),
                _ => {}
            }
            if best.0 == Fit::Proved {
                break;
            }
        }
        let inner = [&[size.clone() * best.1 + remainder], &access.inner[..]].concat();
        Some((
            best.0,
            Partial { guards: access.guards.clone(), rest: quotient.plus(&best.1.into(), -1)?, inner, width: 1 },
        ))
    }

    fn fit(&self, domain: &[Affine], subscript: &Affine, size: &Affine, width: i64) -> Fit {
        let (space, sides) = (&self.scop.space, [subscript.clone(), size.clone() - width - subscript]);
        let falls_short = |side: &Affine| space.constant_range(domain, side)[0].is_some_and(|least| least < 0);
        if sides.iter().all(|side| space.implies(domain, side)) {
            Fit::Proved
        } else if space.may_hold(domain.iter().chain(&sides)) && !sides.iter().any(falls_short) {
            Fit::Possible
        } else {
            Fit::Outside
        }
    }
}
