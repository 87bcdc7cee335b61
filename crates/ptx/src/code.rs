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
}

impl Class {
    pub const ALL: [Class; 4] = [Class::Predicate, Class::Word, Class::Long, Class::Float];

    /// Bytes and shorts, which only loads and stores know, sit in words.
    pub fn of(module: &Module, ty: Type) -> Class {
        match ty {
            Type::I1 => Class::Predicate,
            Type::F32 => Class::Float,
            Type::I64 => Class::Long,
            _ if module.types.address_space(ty).is_some() && !is_narrow(module, ty) => Class::Long,
            _ => Class::Word,
        }
    }

    pub fn prefix(self) -> &'static str {
        ["%p", "%r", "%rd", "%f"][self as usize]
    }

    /// The type suffix that says no more than the size.
    pub fn bits(self) -> &'static str {
        [".pred", ".b32", ".b64", ".f32"][self as usize]
    }

    pub fn signed(self) -> &'static str {
        [".pred", ".s32", ".s64", ".f32"][self as usize]
    }

    pub fn unsigned(self) -> &'static str {
        [".pred", ".u32", ".u64", ".f32"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Block(Block),
    /// Where the phis' copies are made for the second edge of this block's branch.
    Edge(Block),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// Instructions have the first indices, then parameters, then temporaries.
    Register(usize, Class),
    Integer(i64),
    Float(u32),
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
    pub span: Span,
}

pub struct Kernel {
    pub instructions: Vec<Instruction>,
    pub register_count: usize,
    pub depot: warpglass_gpu::Frame,
}
