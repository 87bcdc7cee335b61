//! PTX instructions whose registers have no numbers yet.

use smallvec::SmallVec;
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
    pub fn of(module: &Module, ty: Type) -> Class {
        match ty {
            Type::I1 => Class::Predicate,
            Type::F16 => Class::Half,
            Type::F32 => Class::Float,
            Type::F64 => Class::Double,
            Type::I64 => Class::Long,
            _ if module.types.address_space(ty).is_some() && !is_narrow(module, ty) => Class::Long,
            _ => Class::Word,
        }
    }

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

#[derive(Clone, Debug, Default)]
pub struct Instruction {
    /// A predicate, and the value that it must have.
    pub guard: Option<(Operand, bool)>,
    /// The opcode and its suffixes. Empty for a label.
    pub parts: SmallVec<[&'static str; 6]>,
    pub operands: SmallVec<[Operand; 4]>,
    /// Which operand is an address, and the offset from it.
    pub address: Option<(usize, i32)>,
    /// The first and the last operand of a vector.
    pub braces: Option<(usize, usize)>,
    /// Lines that stand in place of all else but the operands.
    pub verbatim: Vec<Piece>,
    pub is_phi_copy: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Piece {
    Text(String),
    Operand(usize),
}

impl Instruction {
    pub fn is_label(&self) -> bool {
        self.parts.is_empty() && self.verbatim.is_empty()
    }

    pub fn is_jump(&self) -> bool {
        matches!(self.parts[..], ["bra" | "ret" | "exit"])
    }

    /// That of a label or a branch.
    pub fn label(&self) -> Option<Label> {
        if let [Operand::Label(label)] = self.operands[..] { Some(label) } else { None }
    }

    pub fn target(&self) -> Option<Label> {
        self.label().filter(|_| !self.is_label())
    }

    /// How many of the first operands are written and not read.
    pub fn result_count(&self) -> usize {
        match (self.address, self.parts.first()) {
            (Some((before, _)), _) => before,
            (_, None | Some(&("bar.sync" | "bar.warp.sync" | "barrier.sync" | "barrier.arrive"))) => 0,
            _ => self.operands.len().min(1),
        }
    }
}

/// Instructions are large, so they stay where they were made, and this has their order.
pub type Code<'a> = Vec<&'a mut Instruction>;

pub struct Function<'a> {
    pub instructions: Code<'a>,
    pub register_count: usize,
    pub depot: warpglass_gpu::Frame,
}
