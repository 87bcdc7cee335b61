//! A loop's counter, and the values that the counter takes.

use super::conditions::{Branch, complement, guard};
use super::forms::Form;
use super::walk::Modeller;
use super::{Attempt, Guard, Induction, Loop, Refusal};
use crate::sets::{Affine, Meaning, Var};
use warpglass_ir::*;

const DEPTH: usize = 8;

/// A loop has one test, which every iteration reaches.
pub struct Iterations {
    pub counter: Var,
    pub entering: Block,
    pub latch: Block,
    pub exiting: Block,
    pub exit: Block,
    /// Where the loop is entered, where its header runs at first and at all, and where the test fails and succeeds.
    pub entered: Vec<Guard>,
    pub first: Vec<Guard>,
    pub begun: Vec<Guard>,
    pub left: Vec<Guard>,
    pub continued: Vec<Guard>,
}

/// A phi that changes by an invariant amount.
struct Stepper {
    phi: Inst,
    initial: Value,
    /// `None` for a pointer.
    step: Option<Value>,
    subtracts: bool,
    amount: Form,
    is_exact: bool,
}

impl Modeller<'_, '_> {
    pub(super) fn iterations(&mut self, header: Block, entered: Vec<Guard>) -> Attempt<Iterations> {
        let (body, flow) = (self.body, self.body.flow());
        let is_inside = |block: Block| flow.loops().contains(header, block);
        let refuse = |block: Block, reason| Err(Refusal::new("not-affine", body[body.terminator(block)].span, reason));
        let (latch, entering) = match *flow.cfg.predecessors(header) {
            [first, second] if is_inside(first) != is_inside(second) => {
                if is_inside(first) {
                    (first, second)
                } else {
                    (second, first)
                }
            }
            _ => return refuse(header, "a loop has several ways in or back"),
        };
        let exits = |&from: &Block| body.successors(from).filter(move |&to| !is_inside(to)).map(move |to| (from, to));
        let (exiting, exit) = match Vec::from_iter(flow.loops().blocks(header).iter().flat_map(exits))[..] {
            [(from, to)] if flow.loops().innermost(from) == Some(header) && flow.dominates(from, latch) => (from, to),
            [] => return refuse(latch, "a loop never ends"),
            ref all => {
                let early = all.iter().map(|edge| edge.0).find(|&from| from != header && from != latch);
                return refuse(early.unwrap_or(all[0].0), "a loop can be left early");
            }
        };
        let (branch, span) = (&body[body.terminator(exiting)], body[body.terminator(latch)].span);
        let is_simple = flow.cfg.predecessors(exit).len() == 1 && self.counters_around(entering).len() < DEPTH;
        let Some((test, targets)) = branch.fork().filter(|_| is_simple) else { return Err(Refusal::too_complex(span)) };
        let (counter, starts) = self.count(header, [entering, latch], test, &entered, span)?;
        self.counters.insert(header, counter);
        self.scop.loops.push(Loop { counter, span });

        let started = Vec::from_iter(starts.iter().map(|start| Affine::from(counter) - start));
        let at_start = |index: usize| {
            let ties = started.iter().enumerate().map(|(other, it)| it.clone() - i64::from(other < index));
            guard(ties.chain([-started[index].clone()]))
        };
        let first = self.intersect(&entered, &Vec::from_iter((0..starts.len()).map(at_start)), span)?;
        let (limits, checked) = self.limits(counter, test, targets[1] == exit, &first, branch.span)?;
        let earlier = |it: &Affine| it.substituted(counter, &(Affine::from(counter) - 1));
        let begun = if exiting == latch {
            // With the guard that a compiler puts before such a loop, the first iteration is like any other.
            for limit in &limits {
                self.assume(&first, earlier(limit)).ok_or_else(|| Refusal::too_complex(span))?;
            }
            self.intersect(&entered, &[guard(started.iter().cloned().chain(limits.iter().map(earlier)))], span)?
        } else {
            [first.clone(), self.intersect(&entered, &[guard(started.iter().chain(&limits).map(earlier))], span)?]
                .concat()
        };
        match checked {
            Some(form) => self.assume_needs(&begun, &form, branch.span)?,
            None => self.assume_test(test, &begun, branch.span)?,
        }
        let left = self.intersect(&begun, &complement(&limits), span)?;
        let continued = self.intersect(&entered, &[guard([started, limits].concat())], span)?;
        Ok(Iterations { counter, entering, latch, exiting, exit, entered, first, begun, left, continued })
    }

    fn stepper(&mut self, phi: Inst, [entering, latch]: [Block; 2]) -> Option<Stepper> {
        let data = &self.body[phi];
        let (initial, next) = (data.incoming_from(entering)?, self.body.definition(data.incoming_from(latch)?)?);
        let (step, subtracts, amount) = match (next.op, &next.operands[..]) {
            (Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub)), &[own, step]) if own == phi.into() => {
                (Some(step), op == BinaryOp::Sub, None)
            }
            (Op::Binary(BinaryOp::Add), &[step, own]) if own == phi.into() => (Some(step), false, None),
            (Op::Gep { source }, [own, indices @ ..]) if *own == phi.into() => {
                let terms = Some(self.module.gep_terms(source, indices)).filter(|it| it.scaled.is_empty())?;
                (None, false, Some(Form::exactly(terms.constant)))
            }
            _ => return None,
        };
        let amount = amount.or_else(|| self.form(step.filter(|&step| self.is_invariant(step))?).ok())?;
        let amount = Form::exactly(0).plus(&amount, if subtracts { -1 } else { 1 })?;
        Some(Stepper { phi, initial, step, subtracts, amount, is_exact: next.flags.contains(Flags::NSW) })
    }

    /// Gives the counter, which starts at the greatest of the expressions. It is a variable of the program if one goes
    /// up by one, and the negation of one that goes down by one.
    fn count(
        &mut self,
        header: Block,
        ends: [Block; 2],
        test: Value,
        entered: &[Guard],
        span: Span,
    ) -> Attempt<(Var, Vec<Affine>)> {
        let body = self.body;
        let mut steppers: Vec<_> = body.phis(header).filter_map(|phi| self.stepper(phi, ends)).collect();
        let operands = |value: Value| body.definition(value).into_iter().flat_map(|data| data.operands.iter().copied());
        let tested: Vec<_> = operands(test).flat_map(operands).chain(operands(test)).collect();
        steppers.sort_by_key(|stepper| !tested.contains(&stepper.phi.into()));
        let leader = steppers.first().and_then(|stepper| {
            let sign =
                stepper.amount.single()?.as_constant().filter(|sign| sign.abs() == 1 && stepper.step.is_some())?;
            let start =
                Form::exactly(0).plus(&self.form(stepper.initial).ok()?, sign).filter(|it| it.is_extreme(true))?;
            Some((sign, self.affine_choices(&start)?, start))
        });
        let fallback = ["i", "j", "k", "l"].get(self.counters_around(ends[0]).len()).copied().unwrap_or("t");
        let own_name = steppers
            .first()
            .and_then(|it| self.scop.name_of(self.module, it.phi.into()))
            .filter(|it| !it.starts_with("indvar"));
        // Clang numbers a name that the function has had before.
        let (space, around) = (&self.scop.space, self.counters_around(ends[0]));
        let name = own_name.as_deref().unwrap_or(fallback);
        let stem = name.trim_end_matches(char::is_numeric);
        let is_repeated =
            self.scop.loops.iter().any(|it| space.name(it.counter) == stem && !around.contains(&it.counter));
        let mut name = if is_repeated { stem } else { name }.to_owned();
        while around.iter().any(|&outer| space.name(outer) == name) {
            name.push('\'');
        }
        let name = match leader {
            Some((1, ..)) => name,
            Some(_) => format!("-{name}"),
            None => format!("#{name}"),
        };
        let (counter, mut starts) = (self.scop.space.var(Meaning::Counter, |_| name), vec![0.into()]);
        if let Some((sign, choices, start)) = leader {
            self.assume_needs(entered, &start, span)?;
            let (stepper, value) = (steppers.remove(0), Affine::from(counter) * sign);
            let is_exact = start.is_exact && stepper.is_exact;
            self.forms.insert(stepper.phi.into(), Ok(Form { is_exact, ..Form::exactly(value.clone()) }));
            self.scop.inductions.insert(stepper.phi, Induction::Counter(value));
            starts = choices;
        }
        if let [start] = &starts[..] {
            let iteration = Affine::from(counter) - start;
            for Stepper { phi, initial, step, subtracts, amount, is_exact } in steppers {
                let moved = amount.times(&Form::exactly(iteration.clone()));
                let form =
                    self.form(initial).and_then(|it| moved.and_then(|moved| it.plus(&moved, 1)).ok_or(Some(phi)));
                self.forms.insert(phi.into(), form.map(|it| Form { is_exact: it.is_exact && is_exact, ..it }));
                let induction =
                    step.map(|step| Induction::Stepping { initial, step, subtracts, iteration: iteration.clone() });
                self.scop.inductions.extend(induction.map(|induction| (phi, induction)));
            }
        }
        Ok((counter, starts))
    }

    /// The constraints under which the loop goes on. None of them holds again once it has failed.
    fn limits(
        &mut self,
        counter: Var,
        test: Value,
        goes_on_if: bool,
        first: &[Guard],
        span: Span,
    ) -> Attempt<(Vec<Affine>, Option<Form>)> {
        let mut refusal = Refusal::new("not-affine", span, "a loop's test is not affine");
        let (mut limits, mut checked) = (Vec::new(), None);
        let unequal = if goes_on_if { IntPredicate::Ne } else { IntPredicate::Eq };
        if let Some(data) = self.body.definition(test).filter(|data| data.op == Op::ICmp(unequal)) {
            if let Some((gaps, form)) = self.gaps(counter, [data.operands[0], data.operands[1]], first) {
                (limits, checked) = (gaps.into_iter().map(|gap| gap - 1).collect(), Some(form));
            }
        } else if let [only] = &self.cases(test, &[], Branch { span, ends_loop: true })?[usize::from(goes_on_if)][..]
            && only.literals.is_empty()
        {
            limits = only.domain.clone();
        }
        let (rising, limits): (Vec<_>, Vec<_>) = limits.into_iter().partition(|it| it.coefficient(counter) > 0);
        let is_linear = |it: &Affine| !self.scop.space.counters_in(&it.without(counter)).contains(&counter);
        if limits.iter().chain(&rising).all(is_linear)
            && limits.iter().any(|it| it.coefficient(counter) < 0)
            && rising.into_iter().all(|constraint| self.assume(first, constraint).is_some())
        {
            return Ok((limits, checked));
        }
        let operands = self.body.definition(test).map_or(&[][..], |data| &data.operands);
        let load =
            self.scop.steps(self.module, &[test]).into_iter().find(|&it| matches!(self.body[it].op, Op::Load(_)));
        refusal.cause = load.or_else(|| operands.iter().find_map(|&operand| self.form(operand).err()).flatten());
        Err(refusal)
    }

    /// For a loop that runs until two values meet: how many iterations that is away, which is the least of these.
    fn gaps(&mut self, counter: Var, operands: [Value; 2], first: &[Guard]) -> Option<(Vec<Affine>, Form)> {
        let ([left, right], bits) = self.operand_forms(operands)?;
        let difference = left.plus(&right, -1)?;
        let pace = difference.choices[0].cofactor(counter).as_constant().filter(|&pace| pace != 0)?;
        let gap = Form::exactly(0).plus(&difference, -pace.signum()).filter(|it| it.is_extreme(false))?;
        let mut gaps = Vec::new();
        for choice in self.affine_choices(&gap)? {
            let steps = choice.clone().tightened();
            (steps.clone() * pace.abs() == choice && steps.coefficient(counter) == -1).then_some(())?;
            self.assume(first, steps.clone())?;
            (bits > 60 || self.assume(first, choice.negated() + (1 << bits)).is_some()).then_some(())?;
            gaps.push(steps);
        }
        Some((gaps, gap))
    }

    /// Reading the test again, now that the iterations are known, records what it needs in each of them.
    fn assume_test(&mut self, test: Value, begun: &[Guard], span: Span) -> Attempt<()> {
        match self
            .cases(test, begun, Branch { span, ends_loop: true })?
            .iter()
            .flatten()
            .all(|case| case.literals.is_empty())
        {
            true => Ok(()),
            false => Err(Refusal::new("wraps", span, "a loop's counter may wrap around")),
        }
    }
}
