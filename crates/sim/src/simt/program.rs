//! A decoded kernel.

use super::Service;
use crate::definedness::JUNK;
use crate::engine::ones;
use crate::race::Atomic;
use crate::{Place, Register, Segment, Space, lanes};
use rustc_hash::FxHashMap;
use std::ops::Range;
use warpglass_ir::{Diagnostic, Result, Span};

const MOST_SLOTS: usize = 1 << 19;

const FIRST_FUNCTION: u64 = 0xfff3_0000 << 32;

/// Of the function at this position in [`Program::functions`]. C++ takes an odd one for a pointer to a virtual member.
pub fn function_address(position: usize) -> u64 {
    FIRST_FUNCTION + 2 * position as u64
}

/// The inverse, which is out of range for what is no function's address.
pub fn function_position(address: u64) -> usize {
    usize::try_from(address.wrapping_sub(FIRST_FUNCTION).rotate_right(1)).unwrap_or(usize::MAX)
}

pub type Slot = usize;

/// Holds zero, and fills the inputs that a step does not use.
pub const ZERO: Slot = 0;
/// Takes the results that are thrown away.
pub const SINK: Slot = 1;

/// Computes a row from four others, for the lanes of a mask.
pub type Operation = Box<dyn Fn([&[u64]; 4], &mut [u64], u64)>;

#[inline]
pub fn lanewise(compute: impl Fn([u64; 4]) -> u64 + 'static) -> Operation {
    Box::new(move |[a, b, c, d], row, mask| {
        let width = row.len();
        let (a, b, c, d) = (&a[..width], &b[..width], &c[..width], &d[..width]);
        // A loop without gaps gets vectorised.
        match mask == ones(width as u32) {
            true => (0..width).for_each(|lane| row[lane] = compute([a[lane], b[lane], c[lane], d[lane]])),
            false => lanes(mask).for_each(|lane| row[lane] = compute([a[lane], b[lane], c[lane], d[lane]])),
        }
    })
}

/// A value that stays the same while a warp runs, by lane.
pub type Special = Box<dyn Fn(&Place, usize) -> u32>;

/// A slot that a debugger shows.
pub struct Named {
    pub slot: Slot,
    /// One of its function's.
    pub step: usize,
    /// Without lanes.
    pub register: Register,
}

pub struct Program {
    pub width: usize,
    /// Whether lanes that spin let the others of their warp go on, as NVIDIA's do and AMD's do not.
    pub shares_time: bool,
    pub steps: Vec<Step>,
    /// Each slot's value when a warp starts, and which of its bits are undefined.
    pub initial: Vec<(u64, u64)>,
    pub specials: Vec<(Slot, Special)>,
    pub names: Vec<Named>,
    pub private: Segment,
    /// Only those that the kernel reaches are there.
    pub functions: Vec<Option<Function>>,
    constants: FxHashMap<u64, Slot>,
}

impl Program {
    pub fn new(width: usize, shares_time: bool) -> Program {
        let (steps, specials, names, private, functions, constants) = Default::default();
        Program {
            width,
            shares_time,
            steps,
            initial: vec![(0, 0); SINK + 1],
            specials,
            names,
            private,
            functions,
            constants,
        }
    }

    pub fn new_slot(&mut self, initial: u64) -> Slot {
        self.initial.push((initial, 0));
        self.initial.len() - 1
    }

    pub fn undefined_slot(&mut self, width: u32) -> Slot {
        self.initial.push((JUNK & ones(width), ones(width)));
        self.initial.len() - 1
    }

    pub fn constant(&mut self, bits: u64) -> Slot {
        let next = self.initial.len();
        let slot = *self.constants.entry(bits).or_insert(next);
        self.initial.extend((slot == next).then_some((bits, 0)));
        slot
    }

    pub fn name(&mut self, (slot, step): (Slot, usize), name: String, width: u32, is_float: Option<bool>) {
        self.names.push(Named { slot, step, register: Register { name, width, is_float, lanes: Vec::new() } });
    }

    pub fn special(&mut self, special: Special) -> Slot {
        let slot = self.new_slot(0);
        self.specials.push((slot, special));
        slot
    }

    pub fn check_size(&self, span: Span) -> Result<()> {
        match self.initial.len() > MOST_SLOTS {
            true => Err(Diagnostic::too_large(span, format!("the simulator holds {MOST_SLOTS} values for a thread"))),
            false => Ok(()),
        }
    }
}

/// Slots and private objects have fixed places. A recursive call saves the slots, and moves the objects.
#[derive(Default)]
pub struct Function {
    pub is_kernel: bool,
    pub steps: Range<usize>,
    pub slots: Range<Slot>,
    /// Its part of private memory, and the slots that hold addresses in it.
    pub frame: Range<u64>,
    pub addresses: Vec<Slot>,
    pub parameters: Vec<Location>,
    pub results: Vec<Location>,
}

/// Where up to eight bytes of an argument or a result lie.
#[derive(Clone, Copy)]
pub struct Location {
    pub home: Home,
    pub size: u64,
}

#[derive(Clone, Copy)]
pub enum Home {
    Slot(Slot),
    /// At an offset from the private address in a slot.
    Private(Slot, u64),
}

pub struct Step {
    pub action: Action,
    pub guard: Option<Condition>,
    /// Whether this is the first step of an instruction.
    pub counts: bool,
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
    /// The bits that it has.
    pub mask: u64,
}

#[derive(Clone, Copy)]
pub enum Target {
    Space(Space),
    Generic,
    /// A private address if it is small, and otherwise a global one.
    Either,
}

#[derive(Clone, Copy)]
pub struct Address {
    pub target: Target,
    pub base: Slot,
    pub offset: u64,
    /// The bits that the sum has.
    pub mask: u64,
}

/// Up to eight bytes of a load or a store. A store takes only the slot from `value`.
#[derive(Clone, Copy)]
pub struct Piece {
    pub value: Output,
    pub offset: u64,
    pub size: u64,
    pub is_signed: bool,
}

pub struct Transfer {
    pub address: Address,
    pub size: u64,
    pub align: u64,
    pub atomic: Option<Atomic>,
    pub pieces: Vec<Piece>,
}

/// From what memory holds, the two operands and the space to what memory will hold.
pub type Update = Box<dyn Fn([u64; 3], Space) -> u64>;

#[derive(Clone, Default)]
pub struct Edge {
    /// To, then from. They happen all at once.
    pub copies: Vec<(Slot, Slot)>,
    pub step: usize,
}

pub struct Call {
    pub callee: Slot,
    pub arguments: Vec<Location>,
    pub results: Vec<Location>,
}

#[derive(Clone, Copy)]
pub enum Reduction {
    Count,
    All,
    Any,
}

pub struct Barrier {
    pub id: Slot,
    /// How many threads take part; zero for all.
    pub count: Slot,
    pub waits: bool,
    pub is_aligned: bool,
    pub reduction: Option<(Reduction, Condition, Output)>,
}

/// From what each lane brought, the lanes that meet, one of them and its controls, to that lane's two results. `None` is
/// undefined.
pub type Exchange = Box<dyn Fn(&[u64], u64, usize, [u64; 2]) -> Option<[u64; 2]>>;

/// The lanes of a member mask wait for each other, and exchange values.
pub struct Collective {
    /// Lanes meet at steps of the same kind, which need not be the same step.
    pub kind: String,
    pub members: Slot,
    pub value: Slot,
    pub controls: [Slot; 2],
    pub outputs: [Output; 2],
    /// `None` for a barrier, which orders memory instead.
    pub exchange: Option<Exchange>,
}

pub enum Action {
    Nothing,
    /// All results are computed before any is written.
    Compute {
        inputs: [Slot; 4],
        results: Vec<(Output, Operation)>,
    },
    /// The same, once the slot is known not to hold zero.
    Divide(Slot, Box<Action>),
    /// To, then from. No slot is both.
    Copy(Vec<(Slot, Slot)>),
    /// Takes whatever the slots hold as defined.
    Define(Vec<Slot>),
    Load(Box<Transfer>),
    Store(Box<Transfer>),
    /// Its one piece gets the old value.
    Update(Box<Transfer>, [Slot; 2], Update),
    /// Copies, or else fills with a byte.
    Bulk {
        to: Address,
        from: std::result::Result<Address, Slot>,
        length: Slot,
    },
    Fence(Atomic),
    /// Releases or acquires by a name alone.
    Synchronise(Slot, Atomic),
    ActiveMask(Output),
    Service(Service, Box<Call>),
    Collective(Box<Collective>),
    Barrier(Box<Barrier>),
    /// The cases are sorted. Without a default, one of them has to match.
    Branch {
        selector: Slot,
        cases: Vec<(u64, Edge)>,
        default: Option<Edge>,
    },
    Call(Box<Call>),
    Return,
    Exit,
    /// With what the thread does, such as "traps".
    Trap(&'static str),
}

impl Output {
    pub const NONE: Output = Output { slot: SINK, mask: 0 };

    pub fn whole(slot: Slot) -> Output {
        Output { slot, mask: u64::MAX }
    }
}

impl Action {
    pub fn compute(inputs: [Slot; 4], results: Vec<(Output, Operation)>) -> Action {
        Action::Compute { inputs, results }
    }

    pub fn jump(edge: Edge) -> Action {
        Action::Branch { selector: ZERO, cases: Vec::new(), default: Some(edge) }
    }
}
