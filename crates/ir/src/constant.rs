//! Interned constants.

use crate::{Flags, GlobalId, MdOperand, Op, Symbol, Type, id, intern::Interner};

id!(pub struct Const);

pub type Constants = Interner<Const, ConstData>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConstData {
    pub ty: Type,
    pub kind: ConstKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstKind {
    /// An integer of at most 64 bits, zero-extended.
    Int(u64),
    /// The bits of a float of at most 64 bits, in its own format.
    Float(u64),
    /// A wider number, as it was written. Nothing computes with these.
    Wide(Symbol),
    /// `null`, `none` or `zeroinitializer`. Narrow numbers use `Int` and `Float` instead.
    Zero,
    Undef,
    Poison,
    /// The address of a variable or function.
    Global(GlobalId),
    /// A struct, an array or a vector.
    Aggregate(Box<[Const]>),
    Bytes(Box<[u8]>),
    Splat(Const),
    Expr(Box<ConstExpr>),
    /// An index into [`Module::block_addresses`](crate::Module::block_addresses).
    BlockAddress(u32),
    /// `dso_local_equivalent @f` or `no_cfi @f`.
    Qualified(Symbol, Const),
    PtrAuth(Box<[Const]>),
    InlineAsm(Box<InlineAsm>),
    Metadata(MdOperand),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConstExpr {
    pub op: Op,
    pub flags: Flags,
    pub operands: Box<[Const]>,
    /// The text between the brackets of a `getelementptr`'s `inrange(…)`.
    pub in_range: Option<Symbol>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InlineAsm {
    /// `sideeffect` and the like.
    pub qualifiers: Box<[Symbol]>,
    pub text: Symbol,
    pub constraints: Symbol,
}

impl ConstKind {
    /// The constants that this one is made of.
    pub fn operands(&self) -> &[Const] {
        match self {
            ConstKind::Aggregate(members) | ConstKind::PtrAuth(members) => members,
            ConstKind::Expr(expr) => &expr.operands,
            ConstKind::Splat(inner) | ConstKind::Qualified(_, inner) | ConstKind::Metadata(MdOperand::Const(inner)) => {
                std::slice::from_ref(inner)
            }
            _ => &[],
        }
    }

    pub fn operands_mut(&mut self) -> &mut [Const] {
        match self {
            ConstKind::Aggregate(members) | ConstKind::PtrAuth(members) => members,
            ConstKind::Expr(expr) => &mut expr.operands,
            ConstKind::Splat(inner) | ConstKind::Qualified(_, inner) | ConstKind::Metadata(MdOperand::Const(inner)) => {
                std::slice::from_mut(inner)
            }
            _ => &mut [],
        }
    }
}
