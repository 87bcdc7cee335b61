//! Exchanges among a warp's lanes, made of the neutral ones. Masks of lanes are 64 bits wide.

use super::integers::extrema;
use super::terms::pack;
use crate::formula::{Code, Term};
use warpglass_ir::GridQuery::{BlockDim, ThreadId};
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

impl<'a> Code<'a> {
    pub(super) fn lane_id(&'a self) -> Term<'a> {
        self.call(LaneId, Type::I32, &[])
    }

    pub(super) fn active_lanes(&'a self) -> Lanes<'a> {
        Lanes(self.call(ActiveLanes, Type::I64, &[]))
    }

    /// The mask, of type `ty`, of the lanes that stand to this one as `relation` says: `eq`, `lt`, `le`, `gt` or `ge`.
    pub(super) fn lane_mask(&'a self, relation: &str, ty: Type) -> Option<Term<'a>> {
        let shifted = |bits: u64| self.constant(ty, bits) << self.lane_id();
        Some(match relation {
            "eq" => shifted(1),
            "ge" => shifted(!0),
            "gt" => shifted(!1),
            "lt" => !shifted(!0),
            "le" => !shifted(!1),
            _ => return None,
        })
    }

    /// A position, as `index` gives it along each axis of a box of this size, counted with x first.
    pub(super) fn linear(&'a self, index: &dyn Fn(Axis) -> Term<'a>, size: &dyn Fn(Axis) -> Term<'a>) -> Term<'a> {
        (index(Axis::Z) * size(Axis::Y) + index(Axis::Y)) * size(Axis::X) + index(Axis::X)
    }

    pub(super) fn thread_in_block(&'a self) -> Term<'a> {
        self.linear(&|axis| self.grid(ThreadId, axis), &|axis| self.grid(BlockDim, axis))
    }

    pub(super) fn block_size(&'a self) -> Term<'a> {
        self.grid(BlockDim, Axis::X) * self.grid(BlockDim, Axis::Y) * self.grid(BlockDim, Axis::Z)
    }

    /// A barrier that gives the count of true votes for `popc`, and else their `or` or `and`.
    pub(super) fn vote_at_barrier(&'a self, reduction: &str, vote: Term<'a>) -> Option<Term<'a>> {
        let count = |vote| self.call(BarrierCount, Type::I32, &[vote]);
        Some(match reduction {
            "popc" => count(vote),
            "or" => count(vote).ne(0),
            "and" => count(!vote).eq(0),
            _ => return None,
        })
    }
}

/// The lanes that take part.
#[derive(Clone, Copy)]
pub(super) struct Lanes<'a>(pub Term<'a>);

impl<'a> Lanes<'a> {
    pub fn exchange(self, op: WarpOp, ty: Type, inputs: &[Term<'a>]) -> Term<'a> {
        self.0.code.call(Warp(op), ty, &[&[self.0], inputs].concat())
    }

    pub fn sync(self) -> Term<'a> {
        self.exchange(WarpOp::Sync, Type::VOID, &[])
    }

    pub fn ballot(self, vote: Term<'a>) -> Term<'a> {
        self.exchange(WarpOp::Ballot, Type::I64, &[vote])
    }

    pub fn any(self, vote: Term<'a>) -> Term<'a> {
        self.ballot(vote).ne(0)
    }

    pub fn all(self, vote: Term<'a>) -> Term<'a> {
        self.ballot(!vote).eq(0)
    }

    pub fn contains(self, lane: Term<'a>) -> Term<'a> {
        (self.0 >> lane).resize(Type::I1)
    }

    pub fn first(self) -> Term<'a> {
        self.0.call(Cttz, &[]).resize(Type::I32)
    }

    /// A number or a pointer from another lane, word by word.
    pub fn shuffle(self, value: Term<'a>, lane: Term<'a>) -> Term<'a> {
        let word =
            |index| self.exchange(WarpOp::Shuffle, Type::I32, &[value.to_integer().part(Type::I32, index), lane]);
        pack(&(0..value.size_in_bits().div_ceil(32)).map(word).collect::<Vec<_>>()).recast(value.ty())
    }

    /// Combines the values of the lanes for which `counts` holds, one by one.
    pub fn fold(self, how: Combination<'a>, value: Term<'a>, counts: &dyn Fn(Term<'a>) -> Term<'a>) -> Term<'a> {
        let [_, total] = value.code.repeat("lane", [self.0, how.identity], |[rest, total]| {
            let (lane, rest) = (Lanes(rest).first(), rest & (rest - 1));
            ([rest, total.unless(counts(lane), how.apply(total, self.shuffle(value, lane)))], rest.ne(0))
        });
        total
    }

    pub fn reduce(self, how: Combination<'a>, value: Term<'a>) -> Term<'a> {
        match how.update.filter(|_| value.ty() == Type::I32) {
            Some(op) => self.exchange(WarpOp::Reduce(op), Type::I32, &[value]),
            None => self.fold(how, value, &|_| value.code.constant(Type::I1, 1)),
        }
    }
}

/// How a reduction or a scan combines two numbers.
#[derive(Clone, Copy)]
pub(super) struct Combination<'a> {
    combiner: Combiner,
    /// The same, if a warp has it as one operation.
    update: Option<RmwOp>,
    pub identity: Term<'a>,
}

impl<'a> Combination<'a> {
    /// For numbers of the same type as `model`, which is a scalar.
    pub fn named(name: &str, model: Term<'a>, is_signed: bool) -> Option<Combination<'a>> {
        use {BinaryOp::*, Combiner::Intrinsic, Combiner::Operator};
        let largest = u64::MAX >> (64 - model.width() + u32::from(is_signed));
        let (combiner, identity) = match (name, model.code.is_float_type(model.ty())) {
            ("add", true) => (Operator(FAdd), model.like(0.0)),
            ("mul", true) => (Operator(FMul), model.like(1.0)),
            ("min", true) => (Intrinsic(MinNum), model.like(f64::INFINITY)),
            ("max", true) => (Intrinsic(MaxNum), model.like(f64::NEG_INFINITY)),
            ("add" | "or" | "xor", false) => (Operator(name.parse().ok()?), model.like(0)),
            ("mul", false) => (Operator(Mul), model.like(1)),
            ("and", false) => (Operator(And), model.like(u64::MAX)),
            ("min", false) => (Intrinsic(extrema(is_signed)[0]), model.like(largest)),
            ("max", false) => (Intrinsic(extrema(is_signed)[1]), model.like(if is_signed { !largest } else { 0 })),
            _ => return None,
        };
        Some(Combination { combiner, update: update_named(name, is_signed), identity })
    }

    pub fn apply(self, left: Term<'a>, right: Term<'a>) -> Term<'a> {
        match self.combiner {
            Combiner::Operator(op) => left.binary(op, right),
            Combiner::Intrinsic(intrinsic) => left.call(intrinsic, &[right]),
        }
    }
}

/// The updates of integers that atomics and warp reductions have in common.
pub(super) fn update_named(name: &str, is_signed: bool) -> Option<RmwOp> {
    match name {
        "min" if !is_signed => Some(RmwOp::UMin),
        "max" if !is_signed => Some(RmwOp::UMax),
        "add" | "and" | "or" | "xor" | "min" | "max" => name.parse().ok(),
        _ => None,
    }
}
