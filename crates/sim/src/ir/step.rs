//! Decoded IR.

use crate::{Segment, Space};
use warpglass_ir::arith::Scalar;
use warpglass_ir::*;

pub type Slot = u32;

/// Where an address points; `None` for the generic space.
pub type Target = Option<Space>;

/// An address in a slot, plus a constant.
#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub slot: Slot,
    pub offset: u64,
    pub target: Target,
    pub align: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Edge {
    /// To, then from. They happen all at once.
    pub copies: Vec<(Slot, Slot)>,
    pub step: u32,
}

/// `inputs` and `output` are the step's.
#[derive(Clone, Debug)]
pub enum Action {
    Nothing,
    Copy,
    Binary(BinaryOp, Scalar),
    Cast(CastOp, Scalar, Scalar),
    ICmp(IntPredicate, u32),
    FCmp(FloatPredicate, Scalar),
    Select,
    /// With the argument's type and the result's width.
    Intrinsic(Intrinsic, Scalar, u32),
    /// Whether the operation overflows.
    Overflows {
        op: BinaryOp,
        signed: bool,
        width: u32,
    },
    /// The first input, plus the second sign-extended and scaled.
    Index {
        scale: u64,
        index_width: u32,
        width: u32,
    },
    /// The first input, with `count` bits of the second moved in from position `from` to position `to`.
    InsertBits {
        from: u32,
        to: u32,
        count: u32,
    },
    ConvertPointer(Target, Target),
    Grid(GridQuery, Axis),
    Load(Address, Scalar),
    Store(Address, Scalar),
    Rmw(Address, Scalar, RmwOp),
    /// Compares with the first input and stores the second.
    Exchange(Address, Scalar),
    /// Fills with the first input, or copies. The second input is the length.
    Bulk {
        to: Address,
        from: Option<Address>,
    },
    /// Votes with the first input.
    Barrier,
    /// The outcome of the last barrier's vote.
    Vote,
    /// The edges are the default, and then one for each case of the first input.
    Branch {
        cases: Vec<u64>,
        edges: Vec<Edge>,
    },
    /// Leaves the next step's number in the output.
    Call(Edge),
    /// Goes to the step whose number is the first input.
    Return,
    Exit,
    Trap(&'static str),
}

#[derive(Clone, Debug)]
pub struct Step {
    pub action: Action,
    pub output: Slot,
    pub inputs: [Slot; 3],
    /// Whether this is the first step of an IR instruction, and so counts as one.
    pub counts: bool,
    pub span: Span,
}

#[derive(Default)]
pub struct Program {
    pub steps: Vec<Step>,
    pub entry: u32,
    /// What each slot holds, in every lane, at the start.
    pub initial: Vec<u64>,
    pub private: Segment,
}
