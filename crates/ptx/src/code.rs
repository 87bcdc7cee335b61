//! PTX instructions whose registers have no numbers yet.

use smallvec::SmallVec;
use std::ops::Range;
use warpglass_gpu::is_narrow;
use warpglass_ir::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Predicate,
    Word,
    Long,
    Float,
    Double,
    Half,
}

impl Class {
    pub const ALL: [Class; 6] = [Class::Predicate, Class::Half, Class::Word, Class::Long, Class::Float, Class::Double];

    /// Bytes and shorts, which only loads and stores know, sit in words.
    #[inline]
    pub fn of(module: &Module, ty: Type) -> Class {
        match ty {
            Type::I32 => Class::Word,
            Type::I1 => Class::Predicate,
            Type::F16 => Class::Half,
            Type::F32 => Class::Float,
            Type::F64 => Class::Double,
            Type::I64 => Class::Long,
            _ if module.types.address_space(ty).is_some() && !is_narrow(module, ty) => Class::Long,
            _ => Class::Word,
        }
    }

    #[inline]
    pub fn prefix(self) -> &'static str {
        ["%p", "%r", "%rd", "%f", "%fd", "%h"][self as usize]
    }

    /// The type suffix that says no more than the size.
    pub fn bits(self) -> &'static str {
        [".pred", ".b32", ".b64", ".f32", ".f64", ".b16"][self as usize]
    }

    pub fn signed(self) -> &'static str {
        [".pred", ".s32", ".s64", ".f32", ".f64", ".f16"][self as usize]
    }

    pub fn unsigned(self) -> &'static str {
        [".pred", ".u32", ".u64", ".f32", ".f64", ".f16"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Block(Block),
    /// Where the phis' copies are made for the second edge of this block's branch.
    Edge(Block),
}

impl EntityRef for Label {
    fn new(index: usize) -> Label {
        [Label::Block, Label::Edge][index % 2](Block::new(index / 2))
    }

    fn index(self) -> usize {
        match self {
            Label::Block(block) => 2 * block.index(),
            Label::Edge(block) => 2 * block.index() + 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// Instructions have the first indices, then parameters, then temporaries.
    Register(usize, Class),
    Integer(i64),
    Float(u32),
    Double(u64),
    LaneId,
    Special(GridQuery, Axis),
    Variable(GlobalId),
    Parameter(usize),
    /// The thread's stack slots.
    Depot,
    Label(Label),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Plain,
    Label,
    Jump,
    /// A barrier that gives no value.
    Barrier,
    PhiCopy,
    /// Its `verbatim` lines stand in place of all else but the operands.
    Verbatim,
}

impl Role {
    /// A label has no opcode.
    pub fn of(opcode: &str) -> Role {
        match opcode {
            "" => Role::Label,
            "bra" | "ret" | "exit" => Role::Jump,
            "bar.sync" | "bar.warp.sync" | "barrier.sync" | "barrier.arrive" => Role::Barrier,
            _ => Role::Plain,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Instruction {
    pub role: Role,
    /// A predicate, and the value that it must have.
    pub guard: Option<(Operand, bool)>,
    /// Where the opcode and its suffixes stand in [`Function::opcodes`].
    pub opcode: Range<usize>,
    pub operands: Operands,
    /// Which operand is an address, and the offset from it.
    pub address: Option<(u8, i32)>,
    /// The first and the last operand of a vector.
    pub braces: Option<(u8, u8)>,
    pub verbatim: Option<Box<[Piece]>>,
    pub span: Span,
}

pub type Operands = SmallVec<[Operand; 4]>;

#[derive(Clone, Debug)]
pub enum Piece {
    Text(String),
    Operand(usize),
}

impl Instruction {
    pub fn is_label(&self) -> bool {
        self.role == Role::Label
    }

    pub fn is_jump(&self) -> bool {
        self.role == Role::Jump
    }

    /// That of a label or a branch.
    pub fn label(&self) -> Option<Label> {
        if let [Operand::Label(label)] = self.operands[..] { Some(label) } else { None }
    }

    pub fn target(&self) -> Option<Label> {
        self.is_jump().then(|| self.label())?
    }

    /// How many of the first operands are written and not read.
    pub fn result_count(&self) -> usize {
        match (self.address, self.role) {
            (Some((before, _)), _) => before.into(),
            (_, Role::Label | Role::Barrier | Role::Verbatim) => 0,
            _ => self.operands.len().min(1),
        }
    }
}

/// Instructions are large, so they stay where they were made, and this has their order.
pub type Code<'a> = Vec<&'a mut Instruction>;

pub struct Function<'a> {
    pub instructions: Code<'a>,
    pub opcodes: String,
    pub register_count: usize,
    pub depot: warpglass_gpu::Frame,
}
