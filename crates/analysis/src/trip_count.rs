//! How often a loop runs: in closed form for a counter, and otherwise by running its exit test.

use crate::{ExitTest, Loop, evaluate};
use smallvec::SmallVec;
use warpglass_ir::*;

/// How many iterations are run to find a count, and how many values the exit test may depend on.
const ITERATIONS: u64 = 128;
const SLICE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TripCount {
    /// How often the header runs, unless another exit is taken first.
    pub count: u64,
    /// The block that leaves the loop then.
    pub exiting: Block,
}

impl ExitTest {
    /// How often the test holds before it first fails.
    fn successes(&self, module: &Module, width: u32) -> Option<u64> {
        let step = i128::from(self.induction.constant_step(module)?);
        let first = module.as_int(self.induction.start)?.wrapping_add(if self.tests_next { step as u64 } else { 0 });
        let (first, bound) = (arith::truncate(first, width), module.as_int(self.bound)?);
        if !arith::icmp(self.predicate, width, first, bound) {
            return Some(0);
        }
        if self.predicate == IntPredicate::Ne {
            let distance = if step < 0 { first.wrapping_sub(bound) } else { bound.wrapping_sub(first) };
            let distance = i128::from(arith::truncate(distance, width));
            return (distance.checked_rem(step)? == 0).then(|| (distance / step.abs()) as u64);
        }
        let number = |bits: u64| match self.predicate.is_signed() {
            true => i128::from(arith::sign_extend(bits, width)),
            false => i128::from(bits),
        };
        let distance = (number(bound) - number(first)).abs() + i128::from(self.predicate.accepts_equal());
        let count = (distance + step.abs() - 1).checked_div(step.abs()).filter(|_| self.approaches_bound(module))?;
        // A counter that wraps round on its last step may start again.
        let last = number(first) + count * step;
        (number(arith::truncate(last as u64, width)) == last).then(|| count.try_into().ok())?
    }

    /// Whether the test is an inequality, and each step goes towards its failing.
    pub fn approaches_bound(&self, module: &Module) -> bool {
        let step = self.induction.constant_step(module).filter(|&step| step != 0);
        !self.predicate.is_equality() && step.is_some_and(|step| (step > 0) == self.predicate.accepts_less())
    }

    /// Whether it fails at some time, whatever the start and the bound are.
    pub fn must_fail(&self, module: &Module, body: &Body) -> bool {
        let by_one = self.induction.constant_step(module).is_some_and(|step| step.unsigned_abs() == 1);
        let never_wraps = body[self.induction.next].flags.contains(Flags::NSW);
        match self.predicate {
            IntPredicate::Ne => by_one,
            predicate if by_one && !predicate.accepts_equal() => true,
            _ => never_wraps && self.approaches_bound(module),
        }
    }
}

/// The instructions that an exit test depends on, with their values in the current iteration.
struct Slice<'a> {
    module: &'a Module,
    body: &'a Body,
    of: &'a Loop<'a>,
    /// Each after its operands, but for the header's phis.
    values: SmallVec<[(Inst, u64); SLICE]>,
}

impl Slice<'_> {
    fn bits(&self, value: Value) -> Option<u64> {
        self.module.as_bits(value).or_else(|| Some(self.values.iter().find(|it| value == it.0.into())?.1))
    }

    fn include(&mut self, value: Value, depth: usize) -> Option<()> {
        if self.bits(value).is_some() {
            return Some(());
        }
        let inst = value.as_inst().filter(|_| depth + self.values.len() < SLICE)?;
        let (data, block) = (&self.body[inst], self.body.parent(inst).filter(|&block| self.of.contains(block))?);
        let start = match data.op {
            Op::Phi if block == self.of.header => self.module.as_bits(data.incoming_from(self.of.entering)?)?,
            op if op.is_pure() => data.operands.iter().try_for_each(|&it| self.include(it, depth + 1)).map(|()| 0)?,
            _ => return None,
        };
        self.values.push((inst, start));
        Some(())
    }

    fn next_of(&self, inst: Inst) -> Option<Value> {
        Some(&self.body[inst]).filter(|data| data.op == Op::Phi)?.incoming_from(self.of.latch)
    }

    fn successes(&mut self, condition: Value, goes_on: bool) -> Option<u64> {
        self.include(condition, 0)?;
        for position in 0..2 * SLICE {
            let Some(&(inst, _)) = self.values.get(position) else { break };
            self.next_of(inst).map_or(Some(()), |next| self.include(next, 0))?;
        }
        for iteration in 0..ITERATIONS {
            for position in 0..self.values.len() {
                let data = &self.body[self.values[position].0];
                if data.op != Op::Phi {
                    self.values[position].1 = evaluate(self.module, self.body, data, |it| self.bits(it))?;
                }
            }
            if self.bits(condition)? != u64::from(goes_on) {
                return Some(iteration);
            }
            let advance =
                |&(inst, bits): &(Inst, u64)| Some((inst, self.next_of(inst).map_or(Some(bits), |it| self.bits(it))?));
            self.values = self.values.iter().map(advance).collect::<Option<_>>()?;
        }
        None
    }
}

impl Loop<'_> {
    /// The least of the constant counts that its exits give.
    pub fn trip_count(&self, module: &Module, body: &Body) -> Option<TripCount> {
        let count = |exiting: Block| {
            let (condition, goes_on) = self.decision(body, exiting)?;
            let width = |test: &ExitTest| module.types.int_bits(body[test.induction.phi].ty);
            let closed = self.exit_test(body, exiting).and_then(|test| test.successes(module, width(&test)?));
            let by_running = || Slice { module, body, of: self, values: SmallVec::new() }.successes(condition, goes_on);
            Some(TripCount { count: closed.or_else(by_running)?.checked_add(1)?, exiting })
        };
        self.own_blocks().filter_map(count).min_by_key(|it| it.count)
    }

    /// Whether a run of the loop that has no side effect is sure to end, inner loops aside.
    pub fn is_finite(&self, module: &Module, function: GlobalId, body: &Body) -> bool {
        module.function_attribute(function, "mustprogress").is_some()
            || self.hint(module, body, "llvm.loop.mustprogress").is_some()
            || self.own_blocks().any(|block| self.exit_test(body, block).is_some_and(|it| it.must_fail(module, body)))
            || self.trip_count(module, body).is_some()
    }
}
