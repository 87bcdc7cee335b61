//! What an operand can be.

use crate::{Const, EntityRef, id};

id!(pub struct Inst);
id!(pub struct Block);

/// An instruction's result, a parameter, a constant or a block, packed into 32 bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Inst(Inst),
    Param(usize),
    Const(Const),
    Block(Block),
}

const TAG_SHIFT: u32 = 30;

impl Value {
    /// Unequal to every real value.
    pub const NOTHING: Value = Value(u32::MAX);

    #[inline]
    fn pack(tag: u32, index: usize) -> Value {
        Value(tag << TAG_SHIFT | index as u32)
    }

    pub fn param(index: usize) -> Value {
        Value::pack(1, index)
    }

    #[inline]
    pub fn kind(self) -> ValueKind {
        let index = (self.0 & ((1 << TAG_SHIFT) - 1)) as usize;
        match self.0 >> TAG_SHIFT {
            0 => ValueKind::Inst(Inst::new(index)),
            1 => ValueKind::Param(index),
            2 => ValueKind::Const(Const::new(index)),
            _ => ValueKind::Block(Block::new(index)),
        }
    }

    /// An instruction's index. Any other value gives one that is beyond every table of instructions.
    #[inline]
    pub fn inst_index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    fn index_with(self, tag: u32) -> Option<usize> {
        let index = self.0 ^ tag << TAG_SHIFT;
        (index < 1 << TAG_SHIFT).then_some(index as usize)
    }

    #[inline]
    pub fn as_inst(self) -> Option<Inst> {
        self.index_with(0).map(Inst::new)
    }

    #[inline]
    pub fn as_const(self) -> Option<Const> {
        self.index_with(2).map(Const::new)
    }

    #[inline]
    pub fn as_block(self) -> Option<Block> {
        self.index_with(3).map(Block::new)
    }
}

impl From<Inst> for Value {
    #[inline]
    fn from(inst: Inst) -> Value {
        Value::pack(0, inst.index())
    }
}

impl From<Const> for Value {
    #[inline]
    fn from(constant: Const) -> Value {
        Value::pack(2, constant.index())
    }
}

impl From<Block> for Value {
    #[inline]
    fn from(block: Block) -> Value {
        Value::pack(3, block.index())
    }
}

impl std::fmt::Debug for Value {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.kind().fmt(formatter)
    }
}
