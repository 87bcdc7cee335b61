//! Decoded instructions.

use super::number::Type;
use super::operations::{Integer, scalar::Flag, vector::Operation};
use super::text::Expression;
use crate::race::Atomic;
use smallvec::SmallVec;
use warpglass_ir::Span;

/// Where the code lies: far from every variable, so that reading it as data is a finding.
pub const CODE_ADDRESS: u64 = 0x7c00_0000_1000;

/// A register, by a number of our own. The scalar ones come first, and the accumulation registers last.
pub type Register = u16;

pub const VCC: Register = 106;
pub const FLAT_SCRATCH: Register = 108;
/// The first twelve of the trap handler's.
pub const FIRST_TTMP: Register = 110;
/// Reads as zero, and takes the results that are thrown away.
pub const NULL: Register = 122;
pub const M0: Register = 124;
pub const EXEC: Register = 126;
pub const FIRST_VGPR: Register = 256;
pub const FIRST_AGPR: Register = 512;

pub const NAMED_PAIRS: [(&str, Register); 3] = [("vcc", VCC), ("exec", EXEC), ("flat_scratch", FLAT_SCRATCH)];

pub fn register_name(register: Register) -> String {
    match (register, NAMED_PAIRS.iter().find(|pair| pair.1 == register & !1)) {
        (_, Some((name, _))) => (*name).to_owned(),
        (M0, _) => "m0".to_owned(),
        (FIRST_AGPR.., _) => format!("a{}", register - FIRST_AGPR),
        (FIRST_VGPR.., _) => format!("v{}", register - FIRST_VGPR),
        _ => format!("s{register}"),
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    /// The first register, and how many there are.
    Registers(Register, u16),
    Constant(u64),
    /// A position in [`Code::relocations`].
    Relocated(usize),
}

impl Operand {
    pub const ZERO: Operand = Operand::Constant(0);
}

#[derive(Default)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    /// Of each instruction, and of the end.
    pub addresses: Vec<u64>,
    /// The literals that depend on addresses, each with its own.
    pub relocations: Vec<(Expression, u64)>,
}

pub struct Instruction {
    pub action: Action,
    pub span: Span,
    /// The registers that it reads and writes, apart from exec as the mask of lanes.
    pub reads: SmallVec<[Register; 8]>,
    pub writes: SmallVec<[Register; 8]>,
    /// One of them that the kernel's descriptor does not ask for.
    pub unallocated: Option<Register>,
    /// If it writes exec, whether that can start a divergent branch, rather than switch to its other side.
    pub sets_exec: Option<bool>,
}

pub enum Action {
    Scalar(ScalarAlu),
    Vector(Box<VectorAlu>),
    /// Both read before either writes.
    Dual(Box<[VectorAlu; 2]>),
    ScalarLoad {
        target: Register,
        words: u16,
        base: Register,
        offsets: [Operand; 2],
    },
    Access(Box<Access>),
    UpdateExec {
        target: (Register, u16),
        source: Operand,
        compute: Integer,
        saves_old: bool,
    },
    /// Without a lane, reads the first that is active.
    ReadLane {
        target: Register,
        source: Operand,
        lane: Option<Operand>,
    },
    WriteLane {
        target: Register,
        source: Operand,
        lane: Operand,
    },
    Exchange {
        target: Register,
        source: Operand,
        pattern: Exchange,
    },
    Permute(Box<Permute>),
    /// Two registers, each with the position of the bits that it trades, and a mask of as many.
    Swap([(Register, u32); 2], u64),
    /// Moves scalar registers, with m0 added to the number of the source or else of the target.
    MoveRelative {
        target: Register,
        source: Operand,
        words: u16,
        indexes_source: bool,
    },
    Branch {
        condition: BranchCondition,
        target: usize,
    },
    /// Saves the next instruction's address, then goes to another.
    Jump {
        link: Option<Register>,
        target: Option<Operand>,
    },
    /// Turns the indexing of vector registers by m0 on, for a set of operands, or off.
    Index(Option<(Operand, u32)>),
    SetDenormalMode(Operand),
    Wait {
        vector_memory: Option<u32>,
        lds_and_scalar: Option<u32>,
    },
    /// Does nothing that a simulator can see, for so many wait states.
    Idle(u32),
    DrainVectorAlu,
    Barrier,
    Trap,
    End,
}

#[derive(Clone, Copy)]
pub enum BranchCondition {
    Always,
    Scc(bool),
    /// Whether a mask of lanes is not zero.
    Mask(Register, bool),
}

/// How lanes trade values through the LDS hardware.
#[derive(Clone, Copy)]
pub enum Exchange {
    /// Each lane names the lane that it reads, as a byte address plus an offset.
    Pull(Operand, u64),
    /// Each lane names the lane that it writes.
    Push(Operand, u64),
    /// The instruction's offset holds a rule for the lane to read.
    Swizzle(u64),
}

/// Each lane reads one of a row of 16, by its nibble of the selectors.
pub struct Permute {
    pub target: Register,
    pub source: Operand,
    pub selectors: [Operand; 2],
    /// What tells that row from the lane's own.
    pub flip: usize,
    pub reads_inactive: bool,
    pub reads_zero: bool,
}

pub struct ScalarAlu {
    pub compute: Integer,
    pub flag: Flag,
    pub target: Option<(Register, Type)>,
    pub sources: [(Operand, Type); 2],
}

/// Some bits of a register or a pair, and how they are extended.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub shift: u32,
    pub ty: Type,
}

#[derive(Clone, Copy)]
pub struct Source {
    pub operand: Operand,
    pub ty: Type,
    pub field: Option<Field>,
    pub is_lane_mask: bool,
    pub absolute: bool,
    pub negated: bool,
}

/// One application of an operation. A packed instruction has two.
#[derive(Clone)]
pub struct Part {
    pub sources: SmallVec<[Source; 3]>,
    /// Where the result goes, if not to all of the target.
    pub field: Option<Field>,
}

#[derive(Clone)]
pub struct VectorAlu {
    pub operation: Operation,
    pub parts: SmallVec<[Part; 1]>,
    /// The first register and how many there are.
    pub target: Option<(Register, u16)>,
    pub result_type: Type,
    /// Whether the target keeps its bits outside the parts' fields.
    pub preserves: bool,
    pub clamps: bool,
    pub mask_target: Option<Register>,
    pub sets_exec: bool,
    pub reads_vcc: bool,
    /// The operands that m0 is added to: 1 for the first source, and 8 for the result.
    pub relative: u64,
    pub shuffle: Option<Box<Shuffle>>,
}

/// Data-parallel primitives: the first source comes from another lane.
#[derive(Clone)]
pub struct Shuffle {
    pub source_lanes: [Option<u8>; super::LANES],
    pub enabled_lanes: u64,
    /// Whether a lane without an active source reads zero; otherwise it does nothing.
    pub reads_zero: bool,
    pub reads_inactive: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Route {
    Global,
    Flat,
    Scratch,
    Shared,
    /// Through the descriptor in four registers.
    Buffer(Register),
}

/// A vector memory or LDS instruction.
pub struct Access {
    pub route: Route,
    /// The address is the sum of these and an element's offset.
    pub vector_address: Operand,
    pub scalar_address: Operand,
    /// The offset and the data's first register, for each of the one or two places accessed.
    pub elements: SmallVec<[(i64, Register); 2]>,
    pub bytes: usize,
    pub transfer: Transfer,
    pub atomic: Option<Atomic>,
}

#[derive(Clone, Copy)]
pub enum Transfer {
    /// With the position of a `half`, the rest of the register stays.
    Load {
        is_signed: bool,
        half: Option<u32>,
    },
    /// `shift` skips the low bits of the data.
    Store {
        shift: u32,
    },
    Atomic {
        compute: Integer,
        ty: Type,
        second: Operand,
        target: Option<Register>,
    },
}
