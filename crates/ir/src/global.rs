//! Functions, variables and aliases.

use crate::{AddressSpace, Align, Attachments, AttrList, AttrSet, Body, Const, Intrinsic, Span, Symbol, Type, id};
use strum::{EnumString, IntoStaticStr};

id!(pub struct GlobalId);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Linkage {
    #[default]
    External,
    Private,
    Internal,
    AvailableExternally,
    Linkonce,
    LinkonceOdr,
    Weak,
    WeakOdr,
    Common,
    Appending,
    ExternWeak,
}

impl Linkage {
    pub fn is_local(self) -> bool {
        matches!(self, Linkage::Private | Linkage::Internal)
    }

    /// Whether a definition that nothing here uses may be dropped.
    pub fn is_discardable(self) -> bool {
        self.is_local() || matches!(self, Linkage::AvailableExternally | Linkage::Linkonce | Linkage::LinkonceOdr)
    }

    /// Whether the linker may put a different definition in this one's place.
    pub fn is_interposable(self) -> bool {
        matches!(self, Linkage::Linkonce | Linkage::Weak | Linkage::Common | Linkage::ExternWeak)
    }
}

#[derive(Clone, Debug)]
pub struct Comdat {
    pub name: Symbol,
    pub selection: Symbol,
}

#[derive(Clone)]
pub struct Global {
    /// `None` for a numbered global.
    pub name: Option<Symbol>,
    /// The type of a variable's contents, or a function's signature.
    pub value_type: Type,
    pub space: AddressSpace,
    pub linkage: Linkage,
    /// What follows the linkage, in order: `dso_local`, the visibility, `thread_local(…)` and so on.
    pub qualifiers: Vec<Symbol>,
    /// `unnamed_addr` or `local_unnamed_addr`.
    pub unnamed_addr: Option<Symbol>,
    /// `section "…"`, `partition "…"`, sanitiser flags and so on, as text.
    pub placement: Vec<Symbol>,
    pub comdat: Option<Symbol>,
    pub align: Option<Align>,
    pub metadata: Attachments,
    pub span: Span,
    pub kind: GlobalKind,
}

#[derive(Clone)]
pub enum GlobalKind {
    Variable(Variable),
    Function(Box<Function>),
    Alias(Const),
    IFunc(Const),
}

#[derive(Clone, Default)]
pub struct Variable {
    pub initializer: Option<Const>,
    pub constant: bool,
    pub externally_initialized: bool,
    pub attributes: AttrSet,
}

#[derive(Clone, Default)]
pub struct Function {
    pub convention: Option<Symbol>,
    pub attributes: AttrList,
    pub gc: Option<Symbol>,
    /// `prefix`, `prologue` and `personality`, each with its constant.
    pub operands: Vec<(Symbol, Const)>,
    /// What the name says that this declaration does, if we know it.
    pub intrinsic: Option<Intrinsic>,
    pub body: Option<Body>,
}

impl Global {
    pub fn new(name: Option<Symbol>, value_type: Type, kind: GlobalKind) -> Global {
        Global {
            name,
            value_type,
            space: AddressSpace::GENERIC,
            linkage: Linkage::External,
            qualifiers: Vec::new(),
            unnamed_addr: None,
            placement: Vec::new(),
            comdat: None,
            align: None,
            metadata: Attachments::NONE,
            span: Span::NONE,
            kind,
        }
    }

    pub(crate) fn with_empty_body(&self) -> Global {
        let GlobalKind::Function(function) = &self.kind else { return self.clone() };
        let body = function.body.as_ref().map(|_| Body::default());
        let function = Function {
            attributes: function.attributes.clone(),
            operands: function.operands.clone(),
            body,
            ..**function
        };
        let kind = GlobalKind::Function(Box::new(function));
        Global { qualifiers: self.qualifiers.clone(), placement: self.placement.clone(), kind, ..*self }
    }

    pub fn function(&self) -> Option<&Function> {
        if let GlobalKind::Function(function) = &self.kind { Some(function) } else { None }
    }

    pub fn function_mut(&mut self) -> Option<&mut Function> {
        if let GlobalKind::Function(function) = &mut self.kind { Some(function) } else { None }
    }

    pub fn variable(&self) -> Option<&Variable> {
        if let GlobalKind::Variable(variable) = &self.kind { Some(variable) } else { None }
    }

    pub fn body(&self) -> Option<&Body> {
        self.function()?.body.as_ref()
    }

    pub fn is_declaration(&self) -> bool {
        match &self.kind {
            GlobalKind::Variable(variable) => variable.initializer.is_none(),
            GlobalKind::Function(function) => function.body.is_none(),
            GlobalKind::Alias(_) | GlobalKind::IFunc(_) => false,
        }
    }

    /// The constants that the global refers to outside any body.
    pub fn operands(&self) -> Vec<Const> {
        match &self.kind {
            GlobalKind::Variable(variable) => variable.initializer.into_iter().collect(),
            GlobalKind::Function(function) => function.operands.iter().map(|pair| pair.1).collect(),
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => vec![*target],
        }
    }
}
