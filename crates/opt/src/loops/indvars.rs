//! Induction variables: merges those that count alike, marks the steps that cannot wrap, decides comparisons by a
//! counter's range, and computes what a counter ends at, so that a loop that only counts is dead.

use super::{before_loop, copy_mapped, span_of, with_loops};
use crate::expression::shared_value;
use crate::{Pass, RemarkKind, Remarks, Run, remove_dead_code};
use rustc_hash::FxHashMap;
use warpglass_analysis::effects::is_removable;
use warpglass_analysis::{ExitTest, Facts, Induction, Known, Loop, Uses};
use warpglass_ir::*;

pub static INDVARS: Pass = Pass {
    name: "indvars",
    summary: "Simplifies a loop's counters, and computes their last values",
    run: Run::Function(|module, _, body, remarks| Ok(with_loops(module, body, remarks, run))),
};

struct Counters<'a> {
    module: &'a mut Module,
    body: &'a mut Body,
    of: &'a Loop<'a>,
    uses: &'a Uses,
    remarks: &'a mut Remarks,
}

fn run(module: &mut Module, body: &mut Body, loops: &[Loop<'_>], remarks: &mut Remarks) -> bool {
    let mut changed = loops.iter().filter(|of| merge_twins(module, body, of, remarks)).count() > 0;
    body.commit_replacements();
    let (uses, facts) = (&*Uses::of(body), Facts::new(body));
    for of in loops {
        let (trips, span) = (of.trip_count(module, body), span_of(body, of));
        let has_one_exit = of.exits(body).len() == 1;
        let tests: Vec<_> = of.own_blocks().filter_map(|block| Some((block, of.exit_test(body, block)?))).collect();
        let mut counters = Counters { module, body, of, uses, remarks };
        changed |= tests.iter().filter(|(block, test)| counters.mark_step(&facts, *block, test)).count() > 0;
        if let Some(trips) = trips {
            counters.remarks.add(RemarkKind::Analysis, "trip-count", span, || {
                format!("this loop's test runs {}{} times", if has_one_exit { "" } else { "at most " }, trips.count)
            });
            changed |= counters.decide_comparisons(trips.count - 1);
        }
        changed |=
            has_one_exit && counters.compute_last_values(trips.map(|it| it.count - 1), tests.first().map(|it| it.1));
    }
    if changed {
        remove_dead_code(module, body);
    }
    changed
}

fn merge_twins(module: &mut Module, body: &mut Body, of: &Loop<'_>, remarks: &mut Remarks) -> bool {
    let (mut firsts, mut changed) = (FxHashMap::default(), false);
    for twin in of.inductions(body) {
        let first = *firsts.entry((twin.start, twin.step, twin.subtracts)).or_insert(twin);
        if first.phi != twin.phi {
            remarks.applied("counters-merged", body[twin.phi].span, || "this counts just as another does".into());
            shared_value(module, body, first.next, twin.next);
            body.replace(twin.phi, first.phi.into());
            changed = true;
        }
    }
    changed
}

impl Counters<'_> {
    /// A counter that is stepped only while it is short of a bound cannot get far past that bound.
    fn mark_step(&mut self, facts: &Facts, exiting: Block, test: &ExitTest) -> bool {
        let (Induction { start, next, .. }, signed) = (test.induction, test.predicate.is_signed());
        let [Some(start), Some(bound)] = [start, test.bound].map(|it| facts.get(self.module, self.body, it)) else {
            return false;
        };
        let Some(step) = test.induction.constant_step(self.module).filter(|_| test.approaches_bound(self.module))
        else {
            return false;
        };
        let home = self.body.block_of(next);
        let follows_test = home != exiting && self.of.flow.dominates(exiting, home);
        let (short, limits) =
            (i128::from(!test.predicate.accepts_equal()), Known::anything(start.width).interval(signed));
        let (start, bound) = (start.interval(signed), bound.interval(signed));
        let never_wraps = match (step > 0, test.tests_next) {
            (_, false) if !follows_test => false,
            (true, true) => start.1.max(bound.1 - short) + i128::from(step) <= limits.1,
            (true, false) => bound.1 - short + i128::from(step) <= limits.1,
            (false, true) => start.0.min(bound.0 + short) + i128::from(step) >= limits.0,
            (false, false) => bound.0 + short + i128::from(step) >= limits.0,
        };
        let flag = if signed { Flags::NSW } else { Flags::NUW };
        // Adding a negative number wraps as an unsigned one, however small it is.
        let is_natural = signed || self.module.as_signed(test.induction.step) > Some(0);
        let is_new = never_wraps && is_natural && !self.body[next].flags.contains(flag);
        if is_new {
            self.body[next].flags |= flag;
            self.remarks
                .applied("no-wrap", self.body[next].span, || "the loop ends before this step could wrap".into());
        }
        is_new
    }

    fn decide_comparisons(&mut self, repeats: u64) -> bool {
        let (module, mut decided) = (&*self.module, Vec::new());
        for induction in self.of.inductions(self.body) {
            let width = module.types.int_bits(self.body[induction.phi].ty);
            let (Some(width), Some(start), Some(step)) =
                (width, module.as_signed(induction.start), induction.constant_step(module))
            else {
                continue;
            };
            let (start, any) = (i128::from(start), Known::anything(width));
            let last = start + i128::from(step) * i128::from(repeats);
            if !(any.min.into()..=any.max.into()).contains(&last) {
                continue;
            }
            for &user in self.uses.users(induction.phi) {
                let (Op::ICmp(predicate), &[_, other]) = (self.body[user].op, &self.body[user].operands[..]) else {
                    continue;
                };
                let other = module.as_int(other).map(|bits| Known::exactly(width, bits));
                let verdict =
                    other.and_then(|it| Known::compare(predicate, any.within((start.min(last), start.max(last))), it));
                decided.extend(verdict.filter(|_| self.body.parent(user).is_some()).map(|verdict| (user, verdict)));
            }
        }
        for &(comparison, verdict) in &decided {
            self.remarks
                .applied("decided", self.body[comparison].span, || format!("this is {verdict} in every iteration"));
            self.body.replace(comparison, self.module.bool(verdict));
        }
        !decided.is_empty()
    }

    /// `repeats` is how often the back edge is taken, if that is constant.
    fn compute_last_values(&mut self, repeats: Option<u64>, test: Option<ExitTest>) -> bool {
        let (body, of) = (&*self.body, self.of);
        let all = || of.blocks().iter().flat_map(|&block| body.insts(block));
        let is_outside = |&&user: &&Inst| body.parent(user).is_some_and(|block| !of.contains(block));
        let leaving: Vec<_> =
            all().filter(|&inst| self.uses.users(inst).iter().any(|user| is_outside(&user))).collect();
        let is_narrow = |&&inst: &&Inst| self.module.types.int_bits(body[inst].ty).is_some_and(|bits| bits <= 64);
        let counters: Vec<_> = (leaving.iter().filter(is_narrow))
            .filter_map(|&inst| Some((inst, of.induction_behind(body, inst.into())?)))
            .collect();
        // A count that takes computing pays only if the loop can then go.
        let is_idle = |inst: Inst| {
            body[inst].op.is_terminator() || body[inst].op.is_debug() || is_removable(self.module, &body[inst])
        };
        let test = test.filter(|_| counters.len() == leaving.len() && all().all(is_idle));
        if counters.is_empty() {
            return false;
        }
        let mut builder = before_loop(self.module, self.body, of);
        let constant = repeats.map(|repeats| builder.module.number(Type::I64, repeats));
        let Some(repeats) = constant.or_else(|| count_repeats(&mut builder, test?)) else { return false };
        for (inst, (induction, is_next)) in counters {
            builder.span = builder.body[inst].span;
            let ty = builder.body[inst].ty;
            let steps = builder.module.as_int(repeats).map(|count| builder.module.number(ty, count));
            let (steps, extra) = (
                steps.unwrap_or_else(|| builder.resize(repeats, ty, false)),
                builder.module.number(ty, is_next.into()),
            );
            let steps = if is_next { folded(&mut builder, BinaryOp::Add, steps, extra) } else { steps };
            // A step that is never taken may be poison.
            let is_safe = is_next || induction.step.as_const().is_some();
            let step = if is_safe { induction.step } else { builder.value(Op::Freeze, ty, &[induction.step]) };
            let distance = folded(&mut builder, BinaryOp::Mul, step, steps);
            let op = if induction.subtracts { BinaryOp::Sub } else { BinaryOp::Add };
            let last = folded(&mut builder, op, induction.start, distance);
            for &user in self.uses.users(inst) {
                if builder.body.parent(user).is_some_and(|block| !of.contains(block)) {
                    builder.body[user].replace_operand(inst, last);
                }
            }
            self.remarks.applied("last-value", builder.span, || "its value after the loop is computed directly".into());
        }
        true
    }
}

fn folded(builder: &mut Builder<'_>, op: BinaryOp, left: Value, right: Value) -> Value {
    let data = InstData::new(Op::Binary(op), builder.type_of(left), &[left, right], builder.span);
    copy_mapped(builder, data, |value| value)
}

/// How often the test holds, for a counter that goes by ones and stops at its bound.
fn count_repeats(builder: &mut Builder<'_>, test: ExitTest) -> Option<Value> {
    let step = test.induction.constant_step(builder.module).filter(|step| step.unsigned_abs() == 1)?;
    if test.predicate.accepts_equal() || test.predicate != IntPredicate::Ne && !test.approaches_bound(builder.module) {
        return None;
    }
    let offset = builder.like(test.bound, if test.tests_next { step as u64 } else { 0 });
    let first = folded(builder, BinaryOp::Add, test.induction.start, offset);
    let distance = if step > 0 { builder.sub(test.bound, first) } else { builder.sub(first, test.bound) };
    let (holds, zero) = (builder.icmp(test.predicate, first, test.bound), builder.like(first, 0));
    Some(builder.select(holds, distance, zero))
}
