//! What the model takes for granted: proved here if it can be, and otherwise left to the run-time check.

use super::forms::Form;
use super::walk::Modeller;
use super::{Assumption, Attempt, Guard, PARAMETER_LIMIT, Refusal};
use crate::sets::Affine;
use warpglass_ir::Span;

impl Modeller<'_, '_> {
    pub(super) fn assume_needs(&mut self, guards: &[Guard], form: &Form, span: Span) -> Attempt<()> {
        for (value, range) in &form.needs {
            let refusal = || Refusal::new("wraps", span, "an integer that it counts or indexes with may wrap around");
            if let Some(affine) = self.scop.space.affine(value) {
                let sides = [range[0].map(|low| affine.clone() - low), range[1].map(|high| -affine + high)];
                sides.into_iter().flatten().try_for_each(|side| self.assume(guards, side).ok_or_else(refusal))?;
            } else if value.terms().all(|term| term.0.iter().filter(|&&it| !self.scop.space.is_fixed(it)).count() < 2) {
                for Guard { domain, .. } in guards {
                    self.add(Assumption::Within { domain: domain.clone(), value: value.clone(), range: *range });
                }
            } else {
                return Err(refusal());
            }
        }
        Ok(())
    }

    /// That the constraint holds wherever one of the guards does. `None` if it never will.
    pub(super) fn assume(&mut self, guards: &[Guard], constraint: Affine) -> Option<()> {
        for guard in guards {
            let (space, mut violation) = (&self.scop.space, guard.domain.clone());
            violation.push(constraint.negated());
            let parameters = space.parameters(violation.iter().flat_map(Affine::vars));
            let limits = parameters.iter().flat_map(|&var| [1, -1].map(|it| Affine::new([(var, it)], PARAMETER_LIMIT)));
            let limits: Vec<_> = limits.filter(|_| !constraint.is_modest()).collect();
            if space.may_hold(violation.iter().chain(&limits)) {
                let cases = space.simplified(&space.project(&violation, &[]).0, &[]);
                (!cases.is_empty()).then_some(())?;
                self.add(Assumption::Never(cases));
            }
            self.scop.limited.extend(parameters);
        }
        Some(())
    }

    fn add(&mut self, new: Assumption) {
        let covers = |wide: &Assumption, narrow: &Assumption| match (wide, narrow) {
            (Assumption::Never(wide), Assumption::Never(narrow)) => wide
                .iter()
                .all(|it| narrow.iter().any(|other| other.terms() == it.terms() && other.constant <= it.constant)),
            _ => wide == narrow,
        };
        if !self.scop.assumptions.iter().any(|old| covers(old, &new)) {
            self.scop.assumptions.retain(|old| !covers(&new, old));
            self.scop.assumptions.push(new);
        }
    }
}
