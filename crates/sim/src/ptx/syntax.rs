//! A module as it is written. Names are resolved when a function is decoded.

use super::types::Type;
use rustc_hash::FxHashMap;
use warpglass_ir::Span;

pub type VariableId = usize;
pub type ScopeId = usize;

pub const MODULE_SCOPE: ScopeId = 0;

#[derive(Default)]
pub struct Module {
    pub functions: Vec<Function>,
    /// Those of every scope, registers and parameters included.
    pub variables: Vec<Variable>,
    pub scopes: Vec<Scope>,
}

#[derive(Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    pub names: FxHashMap<String, Symbol>,
    /// `%r<9>` is here as `%r` with the count 9.
    pub numbered: FxHashMap<String, (VariableId, u64)>,
}

#[derive(Clone)]
pub enum Symbol {
    /// With its number, if it is one of a numbered set of registers.
    Variable(VariableId, u64),
    /// A function with a body.
    Function(usize),
    /// Declared here, and defined in some other module.
    External,
    /// The position of an instruction in its function.
    Label(usize),
    BranchTargets(Vec<String>),
    Prototype,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StateSpace {
    Register,
    Param,
    Global,
    Const,
    Shared,
    Local,
}

impl StateSpace {
    pub fn named(name: &str) -> Option<StateSpace> {
        Some(match name {
            "reg" => StateSpace::Register,
            "param" | "param::entry" | "param::func" => StateSpace::Param,
            "global" => StateSpace::Global,
            "const" => StateSpace::Const,
            "shared" | "shared::cta" => StateSpace::Shared,
            "local" => StateSpace::Local,
            _ => return None,
        })
    }
}

pub struct Variable {
    pub name: String,
    pub span: Span,
    pub space: StateSpace,
    pub ty: Type,
    pub size: u64,
    pub align: u64,
    pub is_extern: bool,
    pub scope: ScopeId,
    pub initial: Vec<Initial>,
}

/// One element of an initialiser.
pub struct Initial {
    pub value: Operand,
    /// Written as `generic(name)`.
    pub is_generic: bool,
    /// Written as `0xff00(name)`, which picks a byte of an address.
    pub byte_mask: Option<u64>,
}

#[derive(Default)]
pub struct Function {
    pub name: String,
    pub span: Span,
    pub is_kernel: bool,
    pub results: Vec<VariableId>,
    pub parameters: Vec<VariableId>,
    pub required_block: Option<([u64; 3], Span)>,
    pub largest_block: Option<([u64; 3], Span)>,
    pub body: Vec<Statement>,
}

pub struct Statement {
    pub guard: Option<Operand>,
    /// With its modifiers.
    pub opcode: String,
    pub operands: Vec<Operand>,
    pub scope: ScopeId,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum Literal {
    Integer(u64),
    Single(u32),
    Double(u64),
}

pub enum Operand {
    Literal(Literal),
    Name(String),
    /// `name+4`
    Offset(String, u64),
    /// `!p`
    Not(String),
    /// `[name+4]`, or `[4]`.
    Address(Option<String>, u64),
    /// `{a, b}`
    Vector(Vec<Operand>),
    /// `(a, b)`
    List(Vec<Operand>),
    /// `d|p`
    Pair(Box<[Operand; 2]>),
}

impl Module {
    pub fn find(&self, scope: ScopeId, name: &str) -> Option<Symbol> {
        let (stem, digits) = name.split_at(name.trim_end_matches(|it: char| it.is_ascii_digit()).len());
        let number = digits.parse::<u64>().ok();
        let outwards = std::iter::successors(Some(&self.scopes[scope]), |scope| Some(&self.scopes[scope.parent?]));
        outwards.into_iter().find_map(|scope| {
            scope.names.get(name).cloned().or_else(|| {
                let &(id, count) = scope.numbered.get(stem)?;
                Some(Symbol::Variable(id, number.filter(|&number| number < count)?))
            })
        })
    }
}
