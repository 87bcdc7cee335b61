//! LLVM IR in flat tables: the data structures, a reader and printer for the text form, a builder and a verifier.
//!
//! Everything is a typed `u32` index. Types, constants and names are interned in the [`Module`], so equal ids mean
//! equal things. Instructions and blocks live in their function's [`Body`].

pub mod arith;
mod attribute;
mod body;
mod builder;
mod cache;
mod cfg;
mod constant;
mod data;
mod diagnostic;
mod dominators;
mod flow;
mod global;
mod inst;
mod intern;
mod intrinsic;
mod layout;
pub mod limits;
mod list;
mod listing;
mod loops;
mod maths;
mod metadata;
mod module;
mod operands;
mod post_dominators;
mod side_table;
mod span;
mod symbol;
pub mod text;
pub mod threads;
mod types;
mod use_order;
mod value;
mod verify;

pub use attribute::{AttrList, AttrSet, AttrValue, Attribute, Attributes};
pub use body::{BlockData, Body, Param};
pub use builder::{Builder, Position};
pub use cache::Memo;
pub use cfg::{Cfg, Lists};
pub use constant::{Const, ConstData, ConstExpr, ConstKind, Constants, InlineAsm};
pub use cranelift_entity::{EntityRef, PrimaryMap};
pub use diagnostic::{Diagnostic, Fix, Label, Result, Severity};
pub use dominators::Dominators;
pub use flow::Flow;
pub use global::{Comdat, Function, Global, GlobalId, GlobalKind, Linkage, Variable};
pub use inst::*;
pub use intrinsic::{Axis, Combiner, GridQuery, Intrinsic, Reduction, WarpOp};
pub use layout::{DataLayout, Layout};
pub use listing::Listing;
pub use loops::Loops;
pub use maths::MathFunction;
pub use metadata::{Attachments, Md, MdField, MdNode, MdOperand, Metadata};
pub use module::{Fork, GepTerms, Module};
pub use operands::Operands;
pub use post_dominators::PostDominators;
pub use side_table::SecondaryMap;
pub use span::{LineIndex, Span};
pub use symbol::{Symbol, Symbols};
pub use types::{AddressSpace, FloatKind, Signature, StructBody, Type, TypeData, Types};
pub use value::{Block, Inst, Value, ValueKind};
pub use verify::{errors_in, verify};
