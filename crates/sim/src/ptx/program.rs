//! A decoded kernel.

use super::collective::Collective;
use super::special::Special;
use super::types::Type;
use crate::{Segment, Space};
use warpglass_ir::Span;

pub const WIDTH: usize = 32;

/// What registers and private memory hold before they are written. Zero would hide a compiler's mistakes.
pub const JUNK: u64 = 0xcdcd_cdcd_cdcd_cdcd;

/// A function's address is this plus its position in the module.
pub const FIRST_FUNCTION: u64 = 0xfff3_0000 << 32;

pub type Slot = usize;
pub type Row = [u64; WIDTH];

/// Holds zero, and fills the inputs that a step does not use.
pub const ZERO: Slot = 0;
/// Takes the results that are thrown away.
pub const SINK: Slot = 1;
/// The carry flag of extended-precision arithmetic.
pub const CARRY: Slot = 2;

/// Computes a result for the lanes of a mask.
pub type Operation = Box<dyn Fn([&Row; 4], u64) -> Row>;

pub fn lanewise(compute: impl Fn([u64; 4]) -> u64 + 'static) -> Operation {
    Box::new(move |[a, b, c, d], mask| {
        let mut row = [0; WIDTH];
        crate::lanes(mask).for_each(|lane| row[lane] = compute([a[lane], b[lane], c[lane], d[lane]]));
        row
    })
}

#[derive(Default)]
pub struct Program {
    pub steps: Vec<Step>,
    /// Each slot's value when a warp starts.
    pub initial: Vec<u64>,
    pub specials: Vec<(Slot, Special)>,
    pub private: Segment,
    /// By position in the module; only those that the kernel reaches are there. The kernel starts at step 0.
    pub functions: Vec<Option<Callee>>,
}

pub struct Callee {
    pub steps: std::ops::Range<usize>,
    pub parameters: Vec<Location>,
    pub results: Vec<Location>,
}

/// Where an argument or a result lies.
#[derive(Clone, Copy)]
pub struct Location {
    pub home: Home,
    pub size: usize,
}

#[derive(Clone, Copy)]
pub enum Home {
    Slot(Slot),
    Private(usize),
}

pub struct Step {
    pub action: Action,
    pub guard: Option<Condition>,
    /// Of the lanes that can run, those at the lowest rank go first.
    pub rank: usize,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub struct Condition {
    pub slot: Slot,
    pub is_negated: bool,
}

#[derive(Clone, Copy)]
pub struct Output {
    pub slot: Slot,
    /// The bits that the register has.
    pub mask: u64,
}

#[derive(Clone, Copy)]
pub enum Target {
    Space(Space),
    Generic,
    /// A kernel's parameter, which lies in global memory, or a function's, which lies in private memory.
    Parameter,
}

#[derive(Clone, Copy)]
pub struct Address {
    pub target: Target,
    pub base: Slot,
    pub offset: u64,
    /// The bits that the sum has.
    pub mask: u64,
}

#[derive(Clone, Copy)]
pub enum Reduction {
    Count,
    All,
    Any,
}

/// From what memory holds, the operands and the space to what memory will hold.
pub type Update = Box<dyn Fn(u64, [u64; 2], Space) -> u64>;

pub struct Call {
    pub callee: Slot,
    pub arguments: Vec<Location>,
    pub results: Vec<Location>,
}

pub enum Action {
    Nothing,
    /// All results are computed before any is written.
    Compute {
        inputs: [Slot; 4],
        results: Vec<(Output, Operation)>,
        divisor: Option<Slot>,
    },
    /// `polls` is whether it may be waiting for another thread.
    Load {
        address: Address,
        ty: Type,
        outputs: Vec<Output>,
        polls: bool,
    },
    Store {
        address: Address,
        ty: Type,
        values: Vec<Slot>,
    },
    Atomic {
        address: Address,
        ty: Type,
        inputs: [Slot; 2],
        output: Output,
        update: Update,
    },
    ActiveMask(Output),
    Collective(Collective),
    Barrier {
        id: Slot,
        reduction: Option<(Reduction, Condition, Output)>,
    },
    Branch(usize),
    Switch {
        index: Slot,
        targets: Vec<usize>,
    },
    Call(Call),
    Return,
    Exit,
    Trap,
}

impl Output {
    pub const NONE: Output = Output { slot: SINK, mask: 0 };
}

impl Action {
    pub fn compute(inputs: [Slot; 4], results: Vec<(Output, Operation)>) -> Action {
        Action::Compute { inputs, results, divisor: None }
    }
}
