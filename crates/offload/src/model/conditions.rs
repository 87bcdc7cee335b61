//! Conditions as lists of guards, of which one holds at most.

use super::forms::Form;
use super::walk::Modeller;
use super::{Attempt, Guard, Literal, Refusal};
use crate::sets::{Affine, equal};
use warpglass_ir::*;

pub const MOST_GUARDS: usize = 16;
const DEPTH: u32 = 5;

/// Whose condition is being read.
#[derive(Clone, Copy)]
pub struct Branch {
    pub span: Span,
    /// A loop's test has to stay convex, so its unsigned operands are assumed to be natural.
    pub ends_loop: bool,
}

pub fn guard(domain: impl IntoIterator<Item = Affine>) -> Guard {
    Guard { domain: domain.into_iter().collect(), literals: Vec::new() }
}

/// Where not all of the constraints hold.
pub fn complement(constraints: &[Affine]) -> Vec<Guard> {
    let failing_at = |index: usize| guard(constraints[..index].iter().cloned().chain([constraints[index].negated()]));
    (0..constraints.len()).map(failing_at).collect()
}

/// Merges guards that differ only in whether one condition holds.
pub fn coalesce(guards: &mut Vec<Guard>) {
    fn without_opposite<T: Clone + PartialEq>(first: &[T], second: &[T], flip: fn(&T) -> T) -> Option<Vec<T>> {
        let (common, own): (Vec<_>, Vec<_>) = first.iter().cloned().partition(|it| second.contains(it));
        let [only] = &own[..] else { return None };
        (second.contains(&flip(only)) && second.iter().all(|it| common.contains(it) || *it == flip(only)))
            .then_some(common)
    }
    let merged =
        |first: &Guard, second: &Guard| match (first.domain == second.domain, first.literals == second.literals) {
            (true, _) => without_opposite(&first.literals, &second.literals, |it| Literal { holds: !it.holds, ..*it })
                .map(|literals| Guard { literals, ..first.clone() }),
            (_, true) => without_opposite(&first.domain, &second.domain, Affine::negated)
                .map(|domain| Guard { domain, ..first.clone() }),
            _ => None,
        };
    let pairs = |count: usize| (0..count).flat_map(|second| (0..second).map(move |first| (first, second)));
    while let Some((first, second, both)) =
        pairs(guards.len()).find_map(|(first, second)| Some((first, second, merged(&guards[first], &guards[second])?)))
    {
        guards[first] = both;
        guards.remove(second);
    }
}

impl Modeller<'_, '_> {
    /// Where one of each list holds.
    pub(super) fn intersect(&self, firsts: &[Guard], seconds: &[Guard], span: Span) -> Attempt<Vec<Guard>> {
        let mut all = Vec::new();
        for (first, second) in firsts.iter().flat_map(|first| seconds.iter().map(move |second| (first, second))) {
            let mut both = first.clone();
            both.domain
                .extend(second.domain.iter().cloned().map(Affine::tightened).filter(|it| !first.domain.contains(it)));
            both.literals.extend(second.literals.iter().filter(|it| !first.literals.contains(it)));
            let contradicts = |it: &Literal| first.literals.contains(&Literal { holds: !it.holds, ..*it });
            if !second.literals.iter().any(contradicts) && self.scop.space.may_hold(&both.domain) {
                all.push(both);
            }
        }
        if all.len() <= MOST_GUARDS { Ok(all) } else { Err(Refusal::too_complex(span)) }
    }

    /// Where an `i1` is false, and where it is true. It is computed wherever one of `context` holds.
    pub(super) fn cases(&mut self, value: Value, context: &[Guard], branch: Branch) -> Attempt<[Vec<Guard>; 2]> {
        self.cases_within(value, context, branch, DEPTH)
    }

    fn cases_within(
        &mut self,
        value: Value,
        context: &[Guard],
        branch: Branch,
        depth: u32,
    ) -> Attempt<[Vec<Guard>; 2]> {
        let constant = |index: usize| self.module.as_int(*self.body.definition(value)?.operands.get(index)?);
        let data = self.body.definition(value).filter(|_| depth > 0);
        // The second operand matters only where the first has this value.
        let connective = match data.map(|data| (data.op, &data.operands[..])) {
            Some((Op::Binary(BinaryOp::And), &[first, second])) => Some((first, second, 1)),
            Some((Op::Binary(BinaryOp::Or), &[first, second])) => Some((first, second, 0)),
            Some((Op::Select, &[first, second, _])) if constant(2) == Some(0) => Some((first, second, 1)),
            Some((Op::Select, &[first, _, second])) if constant(1) == Some(1) => Some((first, second, 0)),
            Some((Op::Binary(BinaryOp::Xor), &[inner, _])) if constant(1) == Some(1) => {
                return self.cases_within(inner, context, branch, depth - 1).map(|[no, yes]| [yes, no]);
            }
            Some((Op::ICmp(predicate), &[left, right])) => {
                if let Some(cases) = self.comparison(predicate, [left, right], context, branch) {
                    return Ok(cases);
                }
                None
            }
            _ => None,
        };
        if let Some((first, second, undecided)) = connective {
            let mut cases = self.cases_within(first, context, branch, depth - 1)?;
            let open = std::mem::take(&mut cases[undecided]);
            let inner = self.intersect(context, &open, branch.span)?;
            for (all, more) in cases.iter_mut().zip(self.cases_within(second, &inner, branch, depth - 1)?) {
                all.extend(self.intersect(&open, &more, branch.span)?);
            }
            return Ok(cases);
        }
        // Read as signed, true is -1.
        let parameter = self.opaque(value).and_then(|form| self.affine_choices(&form));
        let depth = value.as_inst().map_or(0, |inst| self.counters_around(self.body.block_of(inst)).len());
        Ok([false, true].map(|holds| match &parameter {
            Some(flag) => vec![guard([if holds { flag[0].negated() } else { flag[0].clone() }])],
            None => vec![Guard { domain: Vec::new(), literals: vec![Literal { value, holds, depth }] }],
        }))
    }

    /// Both operands as integers, if they are that or addresses with one base.
    pub(super) fn operand_forms(&mut self, operands: [Value; 2]) -> Option<([Form; 2], u32)> {
        let bits = self.module.types.scalar_bits(self.type_of(operands[0])).filter(|&bits| bits > 1)?;
        let [left, right] = [self.form(operands[0]).ok()?, self.form(operands[1]).ok()?];
        (left.base == right.base).then_some(([left, right], bits))
    }

    fn comparison(
        &mut self,
        predicate: IntPredicate,
        operands: [Value; 2],
        context: &[Guard],
        branch: Branch,
    ) -> Option<[Vec<Guard>; 2]> {
        let ([left, right], bits) = self.operand_forms(operands)?;
        let is_unsigned = !predicate.is_signed() && !predicate.is_equality() && left.base.is_none();
        // All become `small < large`, `small <= large` or an equality, or the opposite, with any invariant as `large`.
        let swaps = self.is_invariant(operands[0]) || !self.is_invariant(operands[1]) && !predicate.accepts_less();
        let (small, large, predicate) =
            if swaps { (right, left, predicate.swapped()) } else { (left, right, predicate) };
        let is_opposite =
            if predicate.is_equality() { predicate == IntPredicate::Ne } else { !predicate.accepts_less() };
        let small = if is_unsigned && branch.ends_loop { small.natural(bits) } else { small.signed(bits) };
        let large = if is_unsigned { large.natural(bits) } else { large.signed(bits) };
        let gap = large.plus(&small, -1)?;
        let strictness = i64::from(predicate.accepts_equal() == is_opposite);
        let gaps: Vec<_> = self.affine_choices(&gap)?.into_iter().map(|it| it - strictness).collect();
        let mut cases = match &gaps[..] {
            [only] if predicate.is_equality() => [complement(&equal(only, 0)), vec![guard(equal(only, 0))]],
            _ if predicate.is_equality() => return None,
            _ if gap.is_extreme(false) => [complement(&gaps), vec![guard(gaps)]],
            _ => {
                let all_fail: Vec<_> = gaps.iter().map(Affine::negated).collect();
                [vec![guard(all_fail.clone())], complement(&all_fail)]
            }
        };
        if is_unsigned && !branch.ends_loop {
            // A negative number is larger than any natural one.
            let mut signs = self.affine_choices(&small).filter(|_| small.is_extreme(false))?;
            signs.retain(|sign| !context.iter().all(|it| self.scop.space.implies(&it.domain, sign)));
            cases.iter_mut().flatten().for_each(|case| case.domain.extend(signs.iter().cloned()));
            cases[0].extend(complement(&signs));
        }
        self.assume_needs(context, &gap, branch.span).ok()?;
        if is_opposite {
            cases.reverse();
        }
        Some(cases)
    }
}
