//! Warp operations and block-wide votes through shared memory.
//!
//! Each becomes: write, barrier, read, barrier. [`uniform_barriers`] then takes the whole block to those barriers, and
//! the threads that are there in earnest are the operation's active lanes.

use crate::formula::{Code, Term, write};
use crate::variables::own_variable;
use crate::{Abilities, Pointers, block_bounds, module_warp_width, rewrite_each, uniform_barriers};
use rustc_hash::FxHashSet;
use warpglass_analysis::{Uniformity, Uses};
use warpglass_ir::Intrinsic::{ActiveLanes, Barrier, BarrierAny, BarrierCount, Grid, LaneId, Warp};
use warpglass_ir::*;
use warpglass_opt::{Remarks, remove_dead_code, structurize};

pub(crate) fn lower(
    module: &mut Module,
    id: GlobalId,
    body: &mut Body,
    remarks: &mut Remarks,
    target: &Abilities,
) -> Result<bool> {
    let is_collective = |it: Intrinsic| it == LaneId || it != Barrier && it.is_convergent();
    if !warpglass_analysis::has_call(module, body, |data| module.intrinsic(data).is_some_and(is_collective)) {
        return Ok(false);
    }
    let bounds = block_bounds(module, id);
    let threads = bounds.required.map(|shape| shape.iter().product()).or(bounds.most_threads).unwrap_or(1024);
    let width = module_warp_width(module);
    let block = Block { width, threads: threads.next_multiple_of(width), is_kernel: module.is_kernel(id), target };
    let emulates = !target.runs_warps_of(module) && body.has_any(|data| is_warp_operation(module, body, data));
    let mut changed = (emulates || target.predicates_barriers) && align_barriers(module, body)?;
    if emulates {
        changed = true;
        guard_meetings(module, body);
        drop_needless_masks(module, body);
        if block.expand(module, body, remarks, is_warp_operation)? && !target.predicates_barriers {
            structurize(module, id, body, remarks)?;
            let uniformity = |module: &Module, body: &Body| Uniformity::of_kernel(module, body, |_| false);
            uniform_barriers(module, id, body, remarks, Pointers::Physical, uniformity)?;
        }
    }
    if !target.block_votes {
        changed |= block.expand(module, body, remarks, |module, _, data| {
            matches!(module.intrinsic(data), Some(BarrierAny | BarrierCount))
        })?;
    }
    Ok(changed)
}

/// A block that is kept in step meets at one instruction. `gpu-check` has left only barrier 0, for all threads.
fn align_barriers(module: &mut Module, body: &mut Body) -> Result<bool> {
    let is_named = |module: &Module, _: &Body, data: &InstData| {
        matches!(module.intrinsic(data), Some(Intrinsic::NamedBarrier { .. }))
    };
    rewrite_each(module, body, is_named, |builder, inst, _| {
        builder.intrinsic(Barrier, Type::VOID, &[]);
        builder.body.remove(inst);
        Ok(None)
    })
}

fn is_warp_operation(module: &Module, _: &Body, data: &InstData) -> bool {
    matches!(module.intrinsic(data), Some(LaneId | ActiveLanes | Warp(_)))
}

/// Lanes can meet from the two arms of a branch, which the emulation runs one after the other. So where both arms have
/// the same operation with the same mask, a warp that splits there traps.
pub(crate) fn guard_meetings(module: &mut Module, body: &mut Body) {
    let (flow, mut under, mut order) = (body.flow(), FxHashSet::default(), Vec::new());
    for inst in body.all_insts() {
        let Some(Warp(op)) = module.intrinsic(&body[inst]) else { continue };
        let above = std::iter::successors(Some(body.block_of(inst)), |&it| flow.dominators().parent(it));
        // Each call has widened its mask by itself.
        let mask = body[inst].operands[1];
        let mask = body.definition(mask).filter(|it| it.op == Op::Cast(CastOp::ZExt)).map_or(mask, |it| it.operands[0]);
        let entries = above.map(|block| (block, op, mask));
        order.extend(entries.take_while(|&entry| under.insert(entry)));
    }
    let (uniformity, mut guards) = (Uniformity::of_kernel(module, body, |_| false), Vec::new());
    for (arm, op, mask) in order {
        let &[head] = flow.cfg.predecessors(arm) else { continue };
        let branch = body.terminator(head);
        let Some((condition, [first, second])) = body[branch].fork() else { continue };
        let is_shared = arm == first && flow.cfg.predecessors(second).len() == 1 && under.contains(&(second, op, mask));
        if is_shared && !uniformity.is_uniform(condition) {
            guards.push((branch, condition, mask));
        }
    }
    for (branch, condition, mask) in guards {
        write(&mut Builder::before(module, body, branch), |code| {
            let (mask, condition) = (code.term(mask).resize(Type::I64), code.term(condition));
            let [first, second] =
                [condition, !condition].map(|side| code.call(Warp(WarpOp::Ballot), Type::I64, &[mask, side]).ne(0));
            code.when(first & second, || _ = code.call(Intrinsic::Trap, Type::VOID, &[]));
        });
    }
}

/// Saves the ballots that would only find out who is active.
fn drop_needless_masks(module: &mut Module, body: &mut Body) {
    for inst in body.snapshot(body.blocks()) {
        let Some(Warp(op)) = module.intrinsic(&body[inst]) else { continue };
        let source = body[inst].operands[1].as_inst().filter(|&source| body.parent(source) == body.parent(inst));
        let is_active = source.is_some_and(|source| module.intrinsic(&body[source]) == Some(ActiveLanes));
        if is_active || matches!(op, WarpOp::Sync | WarpOp::Shuffle) {
            body[inst].operands[1] = module.number(Type::I64, u64::MAX);
        }
    }
    remove_dead_code(module, body);
    let uses = Uses::of(body);
    for inst in body.snapshot(body.blocks()) {
        if module.intrinsic(&body[inst]) == Some(ActiveLanes) && uses.users(inst).is_empty() {
            body.remove(inst);
        }
    }
}

struct Block<'t> {
    width: u32,
    /// The most that a launch can have, in whole warps.
    threads: u32,
    is_kernel: bool,
    target: &'t Abilities,
}

impl Block<'_> {
    /// Says whether that took any barrier.
    fn expand(
        &self,
        module: &mut Module,
        body: &mut Body,
        remarks: &mut Remarks,
        wanted: fn(&Module, &Body, &InstData) -> bool,
    ) -> Result<bool> {
        let (mut synchronises, mut tallies) = (false, None);
        rewrite_each(module, body, wanted, |builder, inst, data| {
            let Some(intrinsic) = builder.module.intrinsic(data) else { return Ok(None) };
            let is_vote = matches!(intrinsic, BarrierAny | BarrierCount);
            if intrinsic != LaneId {
                if !self.is_kernel {
                    let what = format!("this operation in a function that stays one on {}", self.target.name);
                    return Err(Diagnostic::unsupported(data.span, what));
                }
                remarks.applied("emulated", data.span, || {
                    let what = if is_vote { "vote".into() } else { format!("{}-lane warp operation", self.width) };
                    format!("on {}, this {what} goes through shared memory and barriers", self.target.name)
                });
                synchronises = true;
            }
            if !matches!(intrinsic, LaneId | Warp(WarpOp::Sync | WarpOp::Shuffle)) {
                tallies.get_or_insert((is_vote, data.span));
            }
            let result = write(builder, |code| {
                let arguments: Vec<_> = data.operands[1..].iter().map(|&value| code.term(value)).collect();
                Thread::new(self, code).operate(intrinsic, &arguments).map(|term| term.value)
            });
            if result.is_none() {
                builder.body.remove(inst);
            }
            Ok(result)
        })?;
        if let Some((is_vote, span)) = tallies {
            self.clear_tallies(module, body, is_vote, span);
        }
        Ok(synchronises)
    }

    /// Every operation takes back what it added, so this is needed only once.
    fn clear_tallies(&self, module: &mut Module, body: &mut Body, is_vote: bool, span: Span) {
        let start = body.insts(body.entry()).find(|&inst| !matches!(body[inst].op, Op::Alloca { .. }));
        let start = start.unwrap_or(body.terminator(body.entry()));
        let slots: Vec<_> = body.insts(body.entry()).filter(|&it| matches!(body[it].op, Op::Alloca { .. })).collect();
        slots.into_iter().for_each(|slot| body.place_before(slot, start));
        write(&mut Builder { span, ..Builder::before(module, body, start) }, |code| {
            let thread = Thread::new(self, code);
            let word = if is_vote { thread.count() } else { thread.ballots().word(thread.number >> 5) };
            word.store(thread.number.like(0), thread.atomic());
            // A last warp of 64 may have nobody in its upper half.
            if !is_vote && self.width == 64 {
                thread.ballots().word(thread.number >> 5 | 1).store(thread.number.like(0), thread.atomic());
            }
            thread.barrier();
        });
    }
}

struct Thread<'a> {
    code: &'a Code<'a>,
    width: u32,
    threads: u32,
    /// Within the block.
    number: Term<'a>,
}

impl<'a> Thread<'a> {
    fn new(block: &Block<'_>, code: &'a Code<'a>) -> Self {
        let ask = |query, axis| code.call(Grid(query, axis), Type::I32, &[]);
        let (id, size) = (|axis| ask(GridQuery::ThreadId, axis), |axis| ask(GridQuery::BlockDim, axis));
        let number = (id(Axis::Z) * size(Axis::Y) + id(Axis::Y)) * size(Axis::X) + id(Axis::X);
        Thread { code, width: block.width, threads: block.threads, number }
    }

    fn array(&self, name: &str, words: u32) -> Term<'a> {
        self.code.build(|builder| own_variable(builder, name, AddressSpace::SHARED, words.into(), ConstKind::Undef))
    }

    /// A bit for each thread.
    fn ballots(&self) -> Term<'a> {
        self.array("ballots", self.threads / 32)
    }

    fn count(&self) -> Term<'a> {
        self.array("count", 1)
    }

    /// A word for each thread, from that of this warp's lane 0.
    fn slot(&self, lane: Term<'a>) -> Term<'a> {
        self.array("lanes", self.threads).word(self.number & !(self.width - 1) | lane & (self.width - 1))
    }

    fn atomic(&self) -> Access {
        let scope = Some(self.code.with(|builder| builder.module.symbols.intern("workgroup")));
        Access { ordering: Some(Ordering::Monotonic), scope, ..Access::default() }
    }

    fn barrier(&self) {
        self.code.call(Barrier, Type::VOID, &[]);
    }

    /// Runs `read` while all threads' writes stand still.
    fn exchange(&self, read: impl FnOnce() -> Term<'a>) -> Term<'a> {
        self.barrier();
        let result = read();
        self.barrier();
        result
    }

    fn operate(&self, intrinsic: Intrinsic, arguments: &[Term<'a>]) -> Option<Term<'a>> {
        let (plain, yes) = (Access::default(), self.code.constant(Type::I1, 1));
        Some(match (intrinsic, arguments) {
            (LaneId, _) => self.number & (self.width - 1),
            (ActiveLanes, _) => self.ballot(yes, |lanes| lanes),
            (Warp(WarpOp::Ballot), &[members, vote]) => self.ballot(vote, |lanes| lanes & members),
            (Warp(WarpOp::Shuffle), &[_, value, lane]) => {
                self.slot(self.number).store(value, plain);
                self.exchange(|| self.slot(lane).load(plain))
            }
            (Warp(WarpOp::Match), &[members, value]) => {
                let [low, high] = [value, value >> 32].map(|half| {
                    let half = half.resize(Type::I32);
                    self.fold(members, half, members.like(0), |lanes, other, lane| {
                        lanes | other.eq(half).resize(Type::I64) << lane
                    })
                });
                low & high
            }
            (Warp(WarpOp::Reduce(op)), &[members, value]) => {
                let neutral = match op {
                    RmwOp::Add | RmwOp::Xor => value.like(0),
                    _ => value,
                };
                self.fold(members, value, neutral, |so_far, other, _| crate::atomics::combine(op, so_far, other))
            }
            (BarrierAny | BarrierCount, &[vote]) => {
                self.count().update(RmwOp::Add, vote.resize(Type::I32), self.atomic());
                let total = self.exchange(|| self.count().load(plain));
                self.count().update(RmwOp::Sub, vote.resize(Type::I32), self.atomic());
                if intrinsic == BarrierAny { total.ne(0) } else { total }
            }
            _ => {
                self.barrier();
                return None;
            }
        })
    }

    /// `read` gets the lanes that voted for.
    fn ballot(&self, vote: Term<'a>, read: impl FnOnce(Term<'a>) -> Term<'a>) -> Term<'a> {
        let (own, bit) = (self.ballots().word(self.number >> 5), vote.resize(Type::I32) << (self.number & 31));
        own.update(RmwOp::Or, bit, self.atomic());
        let result = self.exchange(|| {
            let word = |index: Term<'a>| self.ballots().word(index).load(Access::default()).resize(Type::I64);
            let index = self.number >> 5;
            read(if self.width == 32 { word(index) } else { word(index & !1) | word(index | 1) << 32 })
        });
        own.update(RmwOp::And, !bit, self.atomic());
        result
    }

    /// Goes through the values of the members that are here. `step` gets the result so far, a value and its lane.
    fn fold(
        &self,
        members: Term<'a>,
        value: Term<'a>,
        start: Term<'a>,
        step: impl FnOnce(Term<'a>, Term<'a>, Term<'a>) -> Term<'a>,
    ) -> Term<'a> {
        self.slot(self.number).store(value, Access::default());
        self.ballot(self.code.constant(Type::I1, 1), |present| {
            let own = present.like(1) << (self.number & (self.width - 1));
            let [result, _] = self.code.repeat("lanes", [start, present & members | own], |[so_far, left]| {
                let lane = left.leading_zeros() ^ 63;
                let rest = left ^ left.like(1) << lane;
                ([step(so_far, self.slot(lane).load(Access::default()), lane), rest], rest.ne(0))
            });
            result
        })
    }
}
