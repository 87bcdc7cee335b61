//! The machine IR: instructions in straight-line blocks, on virtual registers until those are allocated.
//!
//! A register is a tuple of 32-bit units, and an operand names some of them. Most units are written once; those that
//! carry a phi's input are written on each way to it.
//!
//! There are two graphs over the blocks. The *wave* runs both arms of a divergent branch, one after the other, and
//! scalar registers live along its edges. A *lane* runs one arm, and a vector instruction leaves the other lanes alone;
//! so vector registers live along the lane's edges, and the two arms can use the same ones.

use crate::arch::Arch;
use crate::isa::{Kind, Op};
use warpglass_ir::{EntityRef, GlobalId, PrimaryMap, Span, id};

id!(pub struct Reg);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bank {
    Scalar,
    Vector,
}

impl Bank {
    pub const ALL: [Bank; 2] = [Bank::Scalar, Bank::Vector];

    /// The first two registers are the hardware's two files, and their units are the physical registers.
    pub fn file(self) -> Reg {
        Reg(self as u32)
    }
}

/// How many units each file has room for.
pub const FILE_SIZE: usize = 256;
/// The number of `vcc` among the scalar registers.
pub const VCC: u8 = 106;

#[derive(Clone, Copy, Debug)]
pub struct RegData {
    pub bank: Bank,
    pub width: u16,
    /// Whether it only takes a spilled value to or from one instruction.
    pub is_transient: bool,
}

/// Consecutive units of a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    pub reg: Reg,
    pub bank: Bank,
    pub first: u8,
    pub width: u8,
}

impl Slice {
    pub fn is_physical(self) -> bool {
        self.reg == self.bank.file()
    }

    pub fn units(self) -> std::ops::Range<usize> {
        usize::from(self.first)..usize::from(self.first) + usize::from(self.width)
    }

    pub fn overlaps(self, other: Slice) -> bool {
        self.reg == other.reg && self.units().start < other.units().end && other.units().start < self.units().end
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    Exec,
    /// Where this function's frame starts.
    StackPointer,
    FlatScratchLow,
    FlatScratchHigh,
    SharedBase,
    PrivateBase,
    Off,
    Null,
}

/// The parts of a frame whose place is known only after allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    /// For scalar registers these are lanes of vector registers.
    Spills,
    /// The arguments that did not fit in registers: this function's, and those of the one that it calls next.
    Incoming,
    Outgoing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    VectorMemory,
    LdsAndScalar,
    /// gfx1100 counts these apart from loads.
    Stores,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Reg(Slice),
    /// Sign-extended where 64 bits are wanted.
    Imm(i32),
    /// One of [`INLINE_FLOATS`], in whatever format the instruction takes.
    Float(u8),
    Block(u32),
    Symbol(GlobalId),
    /// Half of a symbol's distance from the `s_getpc_b64` just before.
    Relative {
        symbol: GlobalId,
        is_high: bool,
    },
    /// By its first word.
    Frame(Area, u32),
    /// How many operations may still be outstanding.
    Count(Counter, u8),
    Special(Special),
}

pub const ZERO: Operand = Operand::Imm(0);
pub const ONES: Operand = Operand::Imm(-1);
pub const EXEC: Operand = Operand::Special(Special::Exec);
pub const OFF: Operand = Operand::Special(Special::Off);
pub const STACK_POINTER: Operand = Operand::Special(Special::StackPointer);

/// The floats that need no literal.
pub const INLINE_FLOATS: [f32; 8] = [0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0];

impl Operand {
    pub fn physical(bank: Bank, first: u8, width: u8) -> Operand {
        Operand::Reg(Slice { reg: bank.file(), bank, first, width })
    }

    pub fn vcc(arch: Arch) -> Operand {
        Operand::physical(Bank::Scalar, VCC, arch.mask_width())
    }

    pub fn float(value: f32) -> Operand {
        Operand::Imm(value.to_bits() as i32)
    }

    pub fn slice(self) -> Option<Slice> {
        if let Operand::Reg(slice) = self { Some(slice) } else { None }
    }

    pub fn bank(self) -> Option<Bank> {
        self.slice().map(|slice| slice.bank)
    }

    pub fn width(self) -> u8 {
        self.slice().map_or(1, |slice| slice.width)
    }

    pub fn is_vector(self) -> bool {
        self.bank() == Some(Bank::Vector)
    }

    /// A constant that fits in the instruction itself.
    pub fn is_inline(self) -> bool {
        match self {
            Operand::Imm(-16..=64) | Operand::Float(_) => true,
            Operand::Imm(bits) => INLINE_FLOATS.contains(&f32::from_bits(bits as u32)),
            _ => false,
        }
    }

    /// A constant that takes a word after the instruction.
    pub fn is_literal(self) -> bool {
        matches!(self, Operand::Imm(_)) && !self.is_inline()
    }

    /// Some units of a register or of the frame.
    pub fn part(self, first: u8, width: u8) -> Operand {
        match self {
            Operand::Reg(slice) => Operand::Reg(Slice { first: slice.first + first, width, ..slice }),
            Operand::Frame(area, word) => Operand::Frame(area, word + u32::from(first)),
            _ => self,
        }
    }

    pub fn halves(self) -> [Operand; 2] {
        [self.part(0, 1), self.part(1, 1)]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub offset: i32,
    /// For an LDS access of two elements. Both offsets then count elements.
    pub second_offset: Option<u8>,
    /// These have a bit for each source. In a packed operation, `low_only` gives the low half to both results.
    pub negated: u8,
    pub absolute: u8,
    pub low_only: u8,
    pub glc: bool,
    pub dlc: bool,
}

const MOST_OPERANDS: usize = 5;

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub op: Op,
    /// The results come first.
    operands: [Operand; MOST_OPERANDS],
    result_count: u8,
    operand_count: u8,
    /// Whether it matters only for its registers and `scc`.
    pub is_pure: bool,
    /// Whether its results must not share a register with its inputs.
    pub clobbers_early: bool,
    pub modifiers: Modifiers,
    pub span: Span,
}

impl Instruction {
    #[inline]
    pub fn new(op: Op, results: &[Operand], inputs: &[Operand], span: Span) -> Instruction {
        use Kind::*;
        let mut operands = [ZERO; MOST_OPERANDS];
        let (for_results, for_inputs) = operands.split_at_mut(results.len());
        for_results.iter_mut().zip(results).for_each(|(place, &operand)| *place = operand);
        for_inputs.iter_mut().zip(inputs).for_each(|(place, &operand)| *place = operand);
        let computes = matches!(op.kind, Scalar | Vector | ScalarMemory | Copy | Undefined | Address | FrameAddress);
        Instruction {
            op,
            operands,
            result_count: results.len() as u8,
            operand_count: (results.len() + inputs.len()) as u8,
            is_pure: computes && results.iter().all(|result| result.slice().is_some()),
            clobbers_early: false,
            modifiers: Modifiers::default(),
            span,
        }
    }

    pub fn operands(&self) -> &[Operand] {
        &self.operands[..self.operand_count.into()]
    }

    pub fn operands_mut(&mut self) -> &mut [Operand] {
        &mut self.operands[..self.operand_count.into()]
    }

    pub fn results(&self) -> &[Operand] {
        &self.operands[..self.result_count.into()]
    }

    pub fn inputs(&self) -> &[Operand] {
        &self.operands()[self.result_count.into()..]
    }

    pub fn target(&self) -> Option<usize> {
        if let Some(&Operand::Block(block)) = self.operands().last() { Some(block as usize) } else { None }
    }

    /// The destination and the source of a copy.
    pub fn as_copy(&self) -> Option<(Operand, Operand)> {
        (self.op.kind == Kind::Copy).then_some((self.operands[0], self.operands[1]))
    }
}

pub fn slices(operands: &[Operand]) -> impl Iterator<Item = Slice> + '_ {
    operands.iter().filter_map(|operand| operand.slice())
}

/// Only its last instruction may branch.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub instructions: Vec<Instruction>,
    /// The one block that a lane goes on to, where that is not what the wave does.
    pub lanes_go_to: Option<usize>,
    pub loop_depth: u32,
}

#[derive(Clone)]
pub struct Code {
    pub blocks: Vec<Block>,
    pub registers: PrimaryMap<Reg, RegData>,
}

impl Default for Code {
    fn default() -> Code {
        let files = Bank::ALL.map(|bank| RegData { bank, width: FILE_SIZE as u16, is_transient: false });
        Code { blocks: Vec::new(), registers: files.into_iter().collect() }
    }
}

impl Code {
    pub fn new_register(&mut self, bank: Bank, width: u8) -> Operand {
        let reg = self.registers.push(RegData { bank, width: width.into(), is_transient: false });
        Operand::Reg(Slice { reg, bank, first: 0, width })
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }

    /// Along the lane's edges for the vector bank, and along the wave's for the scalar one.
    pub fn successors(&self, block: usize, bank: Bank) -> impl Iterator<Item = usize> + use<> {
        let (data, next) = (&self.blocks[block], Some(block + 1).filter(|&next| next < self.blocks.len()));
        let edges = match (data.lanes_go_to, data.instructions.last()) {
            (Some(only), _) if bank == Bank::Vector => [Some(only), None],
            (_, Some(last)) => [next.filter(|_| last.op.kind != Kind::Jump), last.target()],
            _ => [next, None],
        };
        edges.into_iter().flatten()
    }

    /// Replaces each instruction by what `expand` appends, in the blocks that have one which `changes`.
    pub fn expand(
        &mut self,
        changes: impl Fn(&Instruction) -> bool,
        mut expand: impl FnMut(Instruction, &mut Vec<Instruction>),
    ) {
        let mut spare = Vec::new();
        for block in self.blocks.iter_mut().filter(|block| block.instructions.iter().any(&changes)) {
            std::mem::swap(&mut spare, &mut block.instructions);
            block.instructions.reserve(spare.len() + 2);
            spare.drain(..).for_each(|instruction| expand(instruction, &mut block.instructions));
        }
    }
}

/// Dense numbers for the units of all registers.
pub struct Units {
    starts: Vec<u32>,
}

impl Units {
    pub fn new(registers: &PrimaryMap<Reg, RegData>) -> Units {
        let ends = registers.values().scan(0, |end, data| {
            *end += u32::from(data.width);
            Some(*end)
        });
        let mut starts = Vec::with_capacity(registers.len() + 1);
        starts.push(0);
        ends.for_each(|end| starts.push(end));
        Units { starts }
    }

    pub fn count(&self) -> usize {
        self.starts[self.starts.len() - 1] as usize
    }

    pub fn of_register(&self, reg: Reg) -> std::ops::Range<usize> {
        self.starts[reg.index()] as usize..self.starts[reg.index() + 1] as usize
    }

    pub fn of_slice(&self, slice: Slice) -> std::ops::Range<usize> {
        let first = self.starts[slice.reg.index()] as usize + usize::from(slice.first);
        first..first + usize::from(slice.width)
    }

    pub fn of<'a>(&'a self, operands: &'a [Operand]) -> impl Iterator<Item = usize> + 'a {
        slices(operands).flat_map(|slice| self.of_slice(slice))
    }
}
