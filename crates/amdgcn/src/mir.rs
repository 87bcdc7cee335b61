//! The machine IR: gfx90a instructions in straight-line blocks, on virtual registers until they are allocated.
//!
//! It is not SSA, and it is the wave's view: both arms of a divergent branch lie on one path. A register is a tuple
//! of 32-bit units, and an operand names some of them.

use smallvec::SmallVec;
use warpglass_ir::{GlobalId, PrimaryMap, Span, id};

id!(pub struct Reg);
id!(pub struct Label);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    Scalar,
    Vector,
}

impl Bank {
    pub fn size(self) -> usize {
        [102, 256][self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct RegData {
    pub bank: Bank,
    pub width: u8,
    /// The first physical register: set from the start for the kernel's inputs, and for all after allocation.
    pub place: Option<u16>,
}

/// Consecutive units of a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    pub reg: Reg,
    pub bank: Bank,
    pub first: u8,
    pub width: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Reg(Slice),
    /// Sign-extended where 64 bits are wanted.
    Imm(i32),
    Label(Label),
    /// Half of a variable's distance from the `s_getpc_b64` just before.
    Relative {
        variable: GlobalId,
        high: bool,
    },
    /// `vcc`, `exec`, `off` and the like.
    Named(&'static str),
}

pub const VCC: Operand = Operand::Named("vcc");
pub const EXEC: Operand = Operand::Named("exec");

/// The floats that need no literal, with their spellings.
pub const INLINE_FLOATS: [(f32, &str); 8] = [
    (0.5, "0.5"),
    (-0.5, "-0.5"),
    (1.0, "1.0"),
    (-1.0, "-1.0"),
    (2.0, "2.0"),
    (-2.0, "-2.0"),
    (4.0, "4.0"),
    (-4.0, "-4.0"),
];

impl Operand {
    pub fn float(value: f32) -> Operand {
        Operand::Imm(value.to_bits() as i32)
    }

    pub fn slice(self) -> Option<Slice> {
        if let Operand::Reg(slice) = self { Some(slice) } else { None }
    }

    pub fn is_vector(self) -> bool {
        self.slice().is_some_and(|slice| slice.bank == Bank::Vector)
    }

    /// A constant that fits in the instruction itself.
    pub fn is_inline(self) -> bool {
        matches!(self, Operand::Imm(-16..=64)) || INLINE_FLOATS.iter().any(|entry| self == Operand::float(entry.0))
    }

    /// A constant that takes a word after the instruction.
    pub fn is_literal(self) -> bool {
        matches!(self, Operand::Imm(_)) && !self.is_inline()
    }

    /// Some units of a register.
    pub fn part(self, first: u8, width: u8) -> Operand {
        self.slice().map_or(self, |slice| Operand::Reg(Slice { first: slice.first + first, width, ..slice }))
    }

    pub fn halves(self) -> [Operand; 2] {
        [self.part(0, 1), self.part(1, 1)]
    }
}

/// What executes an instruction, which decides its waits and hazards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Scalar,
    Vector,
    ScalarMemory,
    /// Global and scratch memory.
    VectorMemory,
    Lds,
    /// Either of the two before, depending on the address.
    Flat,
    /// Branches, barriers, waits and cache control.
    Control,
    /// A move that allocation may remove.
    Copy,
    /// Starts a register's life without an instruction.
    Undefined,
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub opcode: &'static str,
    pub unit: Unit,
    /// The results come first.
    pub operands: SmallVec<[Operand; 5]>,
    pub result_count: u8,
    /// Whether it matters only for its register results and, by `feeds_next`, for the next instruction.
    pub is_pure: bool,
    /// Whether it leaves something in `scc` or `vcc` for the next instruction.
    pub feeds_next: bool,
    pub modifiers: Modifiers,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Modifiers {
    pub offen: bool,
    pub offset: i32,
    pub glc: bool,
    /// For `s_waitcnt`: how many vector memory, and how many LDS and scalar memory, operations may be outstanding.
    pub counts: [Option<u8>; 2],
}

impl Instruction {
    pub fn new(unit: Unit, opcode: &'static str, results: &[Operand], inputs: &[Operand], span: Span) -> Instruction {
        let is_pure = matches!(unit, Unit::Scalar | Unit::Vector | Unit::ScalarMemory | Unit::Copy | Unit::Undefined)
            && !results.contains(&EXEC);
        let (operands, result_count) = (results.iter().chain(inputs).copied().collect(), results.len() as u8);
        Instruction {
            opcode,
            unit,
            operands,
            result_count,
            is_pure,
            feeds_next: false,
            modifiers: Modifiers::default(),
            span,
        }
    }

    pub fn wait(counts: [Option<u8>; 2], span: Span) -> Instruction {
        Instruction {
            modifiers: Modifiers { counts, ..Modifiers::default() },
            ..Instruction::new(Unit::Control, "s_waitcnt", &[], &[], span)
        }
    }

    pub fn results(&self) -> &[Operand] {
        &self.operands[..self.result_count.into()]
    }

    pub fn inputs(&self) -> &[Operand] {
        &self.operands[self.result_count.into()..]
    }

    pub fn target(&self) -> Option<Label> {
        if let [Operand::Label(label)] = self.operands[..] { Some(label) } else { None }
    }
}

/// Only its last instruction may branch.
#[derive(Debug)]
pub struct Block {
    pub label: Label,
    pub instructions: Vec<Instruction>,
}

#[derive(Default)]
pub struct Code {
    pub blocks: Vec<Block>,
    pub registers: PrimaryMap<Reg, RegData>,
    pub label_count: usize,
}

/// How many physical registers there are in both banks; see [`Code::places`].
pub const PLACES: usize = 512;

impl Code {
    /// After allocation: the physical registers that `operands` name, with the vector ones from 256 up.
    pub fn places<'a>(&'a self, operands: &'a [Operand]) -> impl Iterator<Item = usize> + 'a {
        operands.iter().filter_map(|operand| operand.slice()).flat_map(|slice| {
            let first = self.first_place(slice) + if slice.bank == Bank::Vector { 256 } else { 0 };
            first..first + usize::from(slice.width)
        })
    }

    pub fn first_place(&self, slice: Slice) -> usize {
        usize::from(self.registers[slice.reg].place.unwrap_or(0)) + usize::from(slice.first)
    }
}

/// Dense numbers for the units of all virtual registers.
pub struct Units {
    starts: Vec<usize>,
}

impl Units {
    pub fn new(registers: &PrimaryMap<Reg, RegData>) -> Units {
        let mut starts = vec![0];
        registers.values().for_each(|data| starts.push(starts[starts.len() - 1] + usize::from(data.width)));
        Units { starts }
    }

    pub fn count(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    pub fn of_register(&self, reg: Reg) -> std::ops::Range<usize> {
        self.starts[reg.0 as usize]..self.starts[reg.0 as usize + 1]
    }

    pub fn of<'a>(&'a self, operands: &'a [Operand]) -> impl Iterator<Item = usize> + 'a {
        let units = |slice: Slice| self.of_register(slice.reg).skip(slice.first.into()).take(slice.width.into());
        operands.iter().filter_map(|operand| operand.slice()).flat_map(units)
    }
}
