//! Whether and how to unroll a loop, from its size, its count and its `!llvm.loop` hints.

use crate::Remarks;
use rustc_hash::FxHashSet;
use warpglass_analysis::effects::{Behaviour, is_duplicable};
use warpglass_analysis::{Aliasing, ExitTest, Loop, ObjectKind, TripCount};
use warpglass_ir::*;

/// The most instructions that unrolling may make of a loop: unasked; where that frees an array from memory; when asked.
const UNASKED: u64 = 300;
const WITH_ARRAY: u64 = 1200;
const ASKED: u64 = 1 << 14;
/// Unasked, a loop of one block is copied two or four times, if it then has at most this many instructions.
const PARTIAL: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Plan {
    Full(TripCount),
    Partial { factor: u64, tests: Tests },
}

impl Plan {
    pub fn copies(self) -> u64 {
        let (Plan::Full(TripCount { count, .. }) | Plan::Partial { factor: count, .. }) = self;
        count
    }
}

/// What becomes of the latch's test in all copies but the last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tests {
    /// The count is a multiple of the factor.
    Needless,
    /// The copies run only while there are enough iterations left, and the original loop does the rest.
    InRemainder,
    Kept,
}

impl std::fmt::Display for Plan {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (factor, tests) = match *self {
            Plan::Full(trips) => return write!(formatter, "unrolled fully, into {} copies", trips.count),
            Plan::Partial { factor, tests } => (factor, tests),
        };
        let how = ["which divides its count", "with a second loop for what is left", "with the exit test in each copy"];
        write!(formatter, "unrolled by {factor}, {}", how[tests as usize])
    }
}

pub(super) struct Planner<'a> {
    pub module: &'a Module,
    pub body: &'a Body,
    pub aliasing: &'a Aliasing,
    pub allows_partial: bool,
}

/// The latch's test, if it shows how far the counter is from its end, and `factor` steps are no large part of its range.
pub(super) fn countdown(module: &Module, body: &Body, of: &Loop<'_>, factor: u64) -> Option<(ExitTest, i64)> {
    // With another way out, the bound might never have been looked at, and so be undefined.
    let mut test = of.exit_test(body, of.latch).filter(|test| test.tests_next && of.exits(body).len() == 1)?;
    let step = test.induction.constant_step(module)?;
    if test.predicate == IntPredicate::Ne {
        test.predicate = if step > 0 { IntPredicate::Ult } else { IntPredicate::Ugt };
    }
    let (reach, width) =
        (step.checked_mul((factor - 1).try_into().ok()?)?, module.types.int_bits(body[test.induction.phi].ty)?);
    (test.approaches_bound(module) && width <= 64 && reach.unsigned_abs() < 1 << (width - 1)).then_some((test, reach))
}

impl Planner<'_> {
    /// Fails with the reason, if there is one worth giving.
    pub fn plan(
        &self,
        of: &Loop<'_>,
        budget: &mut u64,
        remarks: &Remarks,
    ) -> std::result::Result<Plan, Option<String>> {
        let (module, body) = (self.module, self.body);
        let hint = |name: &str| of.hint(module, body, name);
        let asked_factor = hint("llvm.loop.unroll.count").and_then(|fields| match fields.first()?.value {
            MdOperand::Const(count) => module.as_int(count.into()),
            _ => None,
        });
        let is_asked =
            asked_factor.or(hint("llvm.loop.unroll.enable").or(hint("llvm.loop.unroll.full")).map(|_| 0)).is_some();
        let is_forbidden =
            hint("llvm.loop.unroll.disable").is_some() || !is_asked && hint("llvm.loop.disable_nonforced").is_some();
        let refuse = |reason: String| Err(self.allows_partial.then_some(reason));
        if is_forbidden || asked_factor.is_some_and(|factor| factor <= 1) {
            return refuse("its metadata says so, as after `#pragma unroll 1`".into());
        }
        let all = || of.blocks().iter().flat_map(|&block| body.insts(block)).map(|inst| &body[inst]);
        if let Some(data) = all().find(|data| !is_duplicable(module, data)) {
            return refuse(format!("{} cannot be copied", remarks.cite(module, data)));
        }
        let size = all().filter(|data| data.op != Op::Phi && !data.op.is_debug()).count() as u64;
        let trips = of.trip_count(module, body);
        let plan = match trips.filter(|&trips| self.fits_fully(of, trips, is_asked, asked_factor)) {
            Some(trips) => Plan::Full(trips),
            None if !self.allows_partial => return Err(None),
            None => {
                let is_simple = of.blocks().len() == 1 || is_asked && of.is_innermost();
                let by_size =
                    [4, 2].into_iter().find(|factor| size * factor <= if is_asked { UNASKED } else { PARTIAL });
                let factor = asked_factor.or(by_size.filter(|_| is_simple && hint("llvm.loop.unroll.full").is_none()));
                let Some(factor) = factor.filter(|factor| size.saturating_mul(*factor) <= ASKED) else {
                    return refuse(match trips {
                        Some(trips) => format!("{} copies of its {size} instructions would be too many", trips.count),
                        None => "its count is not a constant, and it is too large or branches too much to copy in part"
                            .into(),
                    });
                };
                let divides =
                    trips.is_some_and(|trips| trips.exiting == of.latch && trips.count.is_multiple_of(factor));
                let obstacle = match all().find(|data| Behaviour::of(module, data).is_convergent) {
                    Some(data) => Some(format!(
                        "a loop for the remainder would split the threads that reach {}",
                        remarks.cite(module, data)
                    )),
                    None if hint("llvm.loop.unroll.runtime.disable").is_some() => {
                        Some("its metadata forbids a remainder".into())
                    }
                    None => countdown(module, body, of, factor)
                        .is_none()
                        .then(|| "its count is unknown when it starts".into()),
                };
                let tests = match obstacle {
                    _ if divides => Tests::Needless,
                    None => Tests::InRemainder,
                    Some(_) if asked_factor.is_some() => Tests::Kept,
                    Some(reason) => return refuse(reason),
                };
                Plan::Partial { factor, tests }
            }
        };
        let Some(left) = budget.checked_sub(plan.copies().saturating_mul(all().count() as u64)) else {
            return refuse(
                "unrolling may add a million instructions to a module, and what is left here is too little".into(),
            );
        };
        *budget = left;
        Ok(plan)
    }

    fn fits_fully(&self, of: &Loop<'_>, trips: TripCount, is_asked: bool, asked_factor: Option<u64>) -> bool {
        let (module, body) = (self.module, self.body);
        // What follows from constants and the counters alone will fold away.
        let (mut folds, mut size, mut frees_array) = (FxHashSet::<Value>::default(), 0, false);
        for inst in of.blocks().iter().flat_map(|&block| body.insts(block)).filter(|&inst| !body[inst].op.is_debug()) {
            let data = &body[inst];
            let is_known =
                |value: &Value| value.as_const().is_some() || value.as_block().is_some() || folds.contains(value);
            let is_step = |next: &InstData| {
                next.op.is_pure() && next.operands.iter().all(|it| *it == inst.into() || is_known(it))
            };
            let will_fold = match data.op {
                Op::Phi => {
                    data.incoming_from(of.entering).is_some_and(|start| module.as_bits(start).is_some())
                        && data.incoming_from(of.latch).and_then(|next| body.definition(next)).is_some_and(is_step)
                }
                Op::Gep { .. } => {
                    data.operands[1..].iter().all(is_known)
                        && (of.is_invariant(body, data.operands[0]) || is_known(&data.operands[0]))
                }
                op => (op.is_pure() || op.is_terminator()) && data.operands.iter().all(is_known),
            };
            if will_fold && matches!(data.op, Op::Gep { .. }) {
                frees_array |= self.aliasing.object(self.aliasing.address(module, body, inst.into()).family).kind
                    == ObjectKind::Slot;
            }
            folds.extend(will_fold.then_some(Value::from(inst)));
            size += u64::from(!will_fold && data.op != Op::Phi);
        }
        let limit = if is_asked {
            ASKED
        } else if frees_array {
            WITH_ARRAY
        } else {
            UNASKED
        };
        trips.count == 1
            || asked_factor.is_none_or(|factor| factor >= trips.count)
                && trips.count.saturating_mul(size.max(1)) <= limit
    }
}
