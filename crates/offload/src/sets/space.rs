//! The variables of a region, and questions about sets over them. When effort runs out, every answer errs towards a
//! larger set.

use super::omega::{self, Row};
use super::{Affine, Polynomial, Var};
use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;
use warpglass_ir::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// An integer that the region does not change, read as signed.
    Parameter(Value),
    /// Of parameters. Nothing is known about it.
    Product(Vec<Var>),
    Counter,
    /// Rounded down, by a positive divisor.
    Quotient(Affine, i64),
}

struct Entry {
    meaning: Meaning,
    name: String,
    /// Whether it has one value in the whole region.
    is_fixed: bool,
}

#[derive(Default)]
pub struct Space {
    entries: Vec<Entry>,
    /// Counts rows that have been handled, and is shared by all the regions of a module.
    pub(super) fuel: Rc<Cell<u64>>,
}

/// Marks the copy of a variable that belongs to a second point.
const SECOND: u32 = 1 << 31;
pub(super) const FUEL_PER_QUESTION: u64 = 20_000;
/// A projection drops constraints beyond so many.
const MOST_CONSTRAINTS: usize = 64;

/// The limits of one variable, each as an expression and a positive divisor.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bounds {
    pub lower: Vec<(Affine, i64)>,
    pub upper: Vec<(Affine, i64)>,
    /// Unless these hold, the set is empty.
    pub conditions: Vec<Affine>,
    /// Whether the set has a point for each value within the limits.
    pub is_exact: bool,
}

impl Space {
    /// Stands for the value of an expression whose bounds are wanted.
    const PROBE: Var = Var(SECOND - 1);

    pub fn new(fuel: Rc<Cell<u64>>) -> Space {
        Space { entries: Vec::new(), fuel }
    }

    pub fn is_exhausted(&self) -> bool {
        self.fuel.get() == 0
    }

    /// Only counters are new each time.
    pub fn var(&mut self, meaning: Meaning, name: impl FnOnce(&Space) -> String) -> Var {
        let known = self.entries.iter().position(|it| it.meaning == meaning && meaning != Meaning::Counter);
        Var(known.unwrap_or_else(|| {
            let is_fixed = match &meaning {
                Meaning::Quotient(dividend, _) => dividend.vars().all(|var| self.is_fixed(var)),
                other => *other != Meaning::Counter,
            };
            self.entries.push(Entry { name: name(self), meaning, is_fixed });
            self.entries.len() - 1
        }) as u32)
    }

    fn entry(&self, var: Var) -> Option<&Entry> {
        self.entries.get((var.0 & !SECOND) as usize)
    }

    pub fn meaning(&self, var: Var) -> &Meaning {
        self.entry(var).map_or(&Meaning::Counter, |entry| &entry.meaning)
    }

    pub fn name(&self, var: Var) -> &str {
        self.entry(var).map_or("", |entry| &entry.name)
    }

    pub fn is_fixed(&self, var: Var) -> bool {
        self.entry(var).is_some_and(|entry| entry.is_fixed)
    }

    /// The counters that an expression depends on, through quotients too.
    pub fn counters_in(&self, expression: &Affine) -> Vec<Var> {
        let (mut counters, mut seen) = (Vec::new(), Vec::from_iter(expression.vars()));
        let mut next = 0;
        while let Some(&var) = seen.get(next) {
            match self.meaning(var) {
                Meaning::Counter => counters.push(var),
                Meaning::Quotient(dividend, _) => {
                    dividend.vars().for_each(|it| seen.extend((!seen.contains(&it)).then_some(it)))
                }
                _ => {}
            }
            next += 1;
        }
        counters
    }

    /// The parameters and products behind these variables, each after those that it is made of.
    pub fn parameters(&self, vars: impl IntoIterator<Item = Var>) -> BTreeSet<Var> {
        let (mut seen, mut work) = (BTreeSet::new(), Vec::from_iter(vars));
        while let Some(var) = work.pop() {
            match (seen.insert(var), self.meaning(var)) {
                (true, Meaning::Quotient(dividend, _)) => work.extend(dividend.vars()),
                (true, Meaning::Product(factors)) => work.extend(factors),
                _ => {}
            }
        }
        seen.retain(|&var| matches!(self.meaning(var), Meaning::Parameter(_) | Meaning::Product(_)));
        seen
    }

    /// How deeply quotients nest in it.
    pub fn nesting(&self, expression: &Affine) -> usize {
        let depth =
            |var| if let Meaning::Quotient(dividend, _) = self.meaning(var) { 1 + self.nesting(dividend) } else { 0 };
        expression.vars().map(depth).max().unwrap_or(0)
    }

    /// Whether the expression can be computed from the parameters and these counters.
    pub fn is_known(&self, expression: &Affine, counters: &[Var]) -> bool {
        self.counters_in(expression).iter().all(|it| counters.contains(it))
    }

    /// The same expression at a second point.
    pub fn second(&self, expression: impl Into<Affine>) -> Affine {
        expression.into().renamed(|var| if self.is_fixed(var) { var } else { Var(var.0 | SECOND) })
    }

    /// Products of parameters become parameters.
    pub fn affine(&mut self, polynomial: &Polynomial) -> Option<Affine> {
        let mut sum = Affine::default();
        for (factors, scale) in polynomial.terms() {
            let term = match *factors {
                [] => 1.into(),
                [var] => var.into(),
                _ if factors.iter().all(|&var| self.is_fixed(var)) => {
                    let name = |space: &Space| Vec::from_iter(factors.iter().map(|&it| space.name(it))).join(" * ");
                    Affine::from(self.var(Meaning::Product(factors.to_vec()), name))
                }
                _ => return None,
            };
            sum = sum.combined(1, &term, scale)?;
        }
        sum.is_modest().then_some(sum)
    }

    pub fn describe(&self, expression: &Affine) -> String {
        // The counter of a loop that goes down is named for the negated variable.
        let term = |&(var, scale): &(Var, i64)| match self.name(var).strip_prefix('-') {
            Some(name) => (-scale, self.is_fixed(var), name),
            None => (scale, self.is_fixed(var), self.name(var)),
        };
        let mut terms: Vec<_> = expression.terms().iter().map(term).collect();
        terms.sort_by_key(|&(scale, is_fixed, _)| (scale < 0, is_fixed));
        terms.extend((expression.constant != 0 || terms.is_empty()).then_some((expression.constant, true, "")));
        let mut text = String::new();
        for (scale, _, name) in terms {
            text += [["", "-"], [" + ", " - "]][usize::from(!text.is_empty())][usize::from(scale < 0)];
            text += &match (scale.abs(), name) {
                (size, "") => size.to_string(),
                (1, _) => name.to_owned(),
                (size, _) => format!("{size} * {name}"),
            };
        }
        text
    }

    /// The set with the definitions of its quotients, and all its variables.
    fn closed<'a>(&self, set: impl IntoIterator<Item = &'a Affine>) -> (Vec<Affine>, Vec<Var>) {
        let (mut all, mut vars) = (Vec::from_iter(set.into_iter().cloned()), Vec::new());
        let mut next = 0;
        while let Some(constraint) = all.get(next) {
            let known = vars.len();
            constraint.vars().for_each(|var| vars.extend((!vars.contains(&var)).then_some(var)));
            for &var in &vars[known..] {
                if let Meaning::Quotient(dividend, divisor) = self.meaning(var) {
                    let dividend = if var.0 & SECOND == 0 { dividend.clone() } else { self.second(dividend) };
                    let remainder = dividend - Affine::from(var) * *divisor;
                    all.extend([remainder.negated() + *divisor, remainder]);
                }
            }
            next += 1;
        }
        (all, vars)
    }

    /// False only if the set is empty.
    pub fn may_hold<'a>(&self, set: impl IntoIterator<Item = &'a Affine>) -> bool {
        let (set, vars) = self.closed(set);
        let row = |it: &Affine| vars.iter().map(|&var| it.coefficient(var)).chain([it.constant]).collect::<Row>();
        let allowed = self.fuel.get().min(FUEL_PER_QUESTION);
        let mut left = allowed;
        let answer = omega::is_satisfiable(set.iter().map(row).collect(), &mut left);
        self.fuel.set(self.fuel.get() - if answer.is_some() { allowed - left } else { allowed });
        answer.unwrap_or(true)
    }

    pub fn implies(&self, set: &[Affine], constraint: &Affine) -> bool {
        set.contains(constraint) || !self.may_hold(set.iter().chain([&constraint.negated()]))
    }

    /// The set without the constraints that follow from the others and from `context`.
    pub fn simplified(&self, set: &[Affine], context: &[Affine]) -> Vec<Affine> {
        let mut kept: Vec<_> = context.iter().cloned().chain(set.iter().cloned().map(Affine::tightened)).collect();
        for index in (context.len()..kept.len()).rev() {
            let constraint = kept.remove(index);
            if !self.implies(&kept, &constraint) {
                kept.insert(index, constraint);
            }
        }
        kept.split_off(context.len())
    }

    /// The set's shadow on the parameters and `counters`, by Fourier and Motzkin, and whether each point of the shadow
    /// has one of the set above it.
    pub fn project(&self, set: &[Affine], counters: &[Var]) -> (Vec<Affine>, bool) {
        self.eliminate(set, |var| !self.is_known(&var.into(), counters) || var.0 & SECOND != 0)
    }

    fn eliminate(&self, set: &[Affine], is_dropped: impl Fn(Var) -> bool) -> (Vec<Affine>, bool) {
        let ((mut set, mut vars), mut is_exact) = (self.closed(set), true);
        vars.retain(|&var| is_dropped(var));
        let unit_equality = |set: &[Affine], var: Var| {
            set.iter().find(|&it| it.coefficient(var) == 1 && set.contains(&-it.clone())).cloned()
        };
        let coarseness = |set: &[Affine], var: Var| {
            let largest = |sign: i64| set.iter().map(|it| it.coefficient(var) * sign).fold(1, i64::max);
            if unit_equality(set, var).is_some() { 0 } else { largest(1).min(largest(-1)) }
        };
        while let Some((coarseness, index)) = (0..vars.len()).map(|at| (coarseness(&set, vars[at]), at)).min() {
            let var = vars.remove(index);
            let with_sign = |sign: i64| set.iter().filter(move |it| it.coefficient(var).signum() == sign);
            let made: Vec<_> = match unit_equality(&set, var) {
                Some(equality) => set.iter().map(|it| it.combined(1, &equality, -it.coefficient(var))).collect(),
                None => {
                    let pairs = with_sign(1).flat_map(|lower| with_sign(-1).map(move |upper| (lower, upper)));
                    let shadows = pairs.map(|(low, up)| low.combined(-up.coefficient(var), up, low.coefficient(var)));
                    with_sign(0).cloned().map(Some).chain(shadows).collect()
                }
            };
            is_exact &= coarseness <= 1 && made.iter().all(Option::is_some);
            set = made.into_iter().flatten().map(Affine::tightened).collect();
            set.retain(|it| it.as_constant().is_none_or(|constant| constant < 0));
            set.sort_unstable();
            set.dedup_by(|later, earlier| later.terms() == earlier.terms());
            if set.len() > MOST_CONSTRAINTS {
                set.sort_by_key(|it| it.terms().len());
                set.truncate(MOST_CONSTRAINTS);
                is_exact = false;
            }
        }
        (set, is_exact)
    }

    /// The limits of an expression over a set, in terms of the parameters and `counters`.
    pub fn bounds(&self, set: &[Affine], expression: &Affine, counters: &[Var]) -> Bounds {
        let probed = [set, &super::equal(Space::PROBE, expression)].concat();
        let (shadow, is_exact) = self.project(&probed, &[counters, &[Space::PROBE]].concat());
        let mut bounds = Bounds { is_exact, ..Bounds::default() };
        // All that an empty set implies would be dropped, and its bounds with that.
        for constraint in if self.may_hold(&shadow) { self.simplified(&shadow, &[]) } else { shadow } {
            let rest = constraint.without(Space::PROBE);
            match constraint.coefficient(Space::PROBE) {
                0 => bounds.conditions.push(rest),
                scale @ 1.. => bounds.lower.push((-rest, scale)),
                scale => bounds.upper.push((rest, -scale)),
            }
        }
        bounds
    }

    /// Constants that an expression stays between, whatever the parameters.
    pub fn constant_range(&self, set: &[Affine], expression: &Affine) -> [Option<i64>; 2] {
        let probed = [set, &super::equal(Space::PROBE, expression)].concat();
        let (shadow, _) = self.eliminate(&probed, |var| var != Space::PROBE);
        [1, -1].map(|sign| shadow.iter().find(|it| it.coefficient(Space::PROBE) == sign).map(|it| -sign * it.constant))
    }
}

impl Bounds {
    pub fn evaluate(&self, value_of: &dyn Fn(Var) -> i64) -> Option<[i64; 2]> {
        let lower = self
            .lower
            .iter()
            .map(|(limit, divisor)| limit.evaluate(value_of).saturating_add(divisor - 1).div_euclid(*divisor));
        Some([
            lower.max()?,
            self.upper.iter().map(|(limit, divisor)| limit.evaluate(value_of).div_euclid(*divisor)).min()?,
        ])
    }

    /// As constraints on `value`.
    pub fn constraints(&self, value: &Affine) -> Vec<Affine> {
        let lower = self.lower.iter().filter_map(|(limit, divisor)| value.combined(*divisor, limit, -1));
        lower.chain(self.upper.iter().filter_map(|(limit, divisor)| value.combined(-divisor, limit, 1))).collect()
    }
}
