//! Metadata. Specialised nodes such as `!DILocation(…)` are kept as a kind and a list of fields.

use crate::{Const, PrimaryMap, Span, Symbol, id, intern::Interner};
use std::ops::Index;

id!(pub struct Md);
id! {
    /// An interned list of `!kind !node` pairs.
    pub struct Attachments
}

impl Attachments {
    pub const NONE: Attachments = Attachments(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MdOperand {
    Null,
    Node(Md),
    /// `!"text"`
    String(Symbol),
    Const(Const),
    /// `"text"`, in a specialised node.
    Text(Symbol),
    /// A number, an enumerator or `flags | flags`, in a specialised node.
    Word(Symbol),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MdField {
    pub name: Option<Symbol>,
    pub value: MdOperand,
}

#[derive(Clone, Debug, Default)]
pub struct MdNode {
    /// `None` for a plain tuple.
    pub kind: Option<Symbol>,
    pub distinct: bool,
    /// Written where it is used, without a number.
    pub inline: bool,
    pub fields: Vec<MdField>,
    pub span: Span,
}

#[derive(Clone)]
pub struct Metadata {
    pub nodes: PrimaryMap<Md, MdNode>,
    /// `!llvm.ident = !{…}`
    pub named: Vec<(Symbol, Vec<Md>)>,
    pub(crate) attachments: Interner<Attachments, Box<[(Symbol, Md)]>>,
}

impl Default for Metadata {
    fn default() -> Self {
        let mut attachments = Interner::default();
        attachments.intern(Box::default());
        Metadata { nodes: PrimaryMap::new(), named: Vec::new(), attachments }
    }
}

impl Metadata {
    pub fn attach(&mut self, pairs: &[(Symbol, Md)]) -> Attachments {
        if pairs.is_empty() {
            return Attachments::NONE;
        }
        self.attachments.find(pairs).unwrap_or_else(|| self.attachments.intern(pairs.into()))
    }

    /// The attachments for which `keep` holds.
    pub fn filter(&mut self, all: Attachments, keep: impl Fn(Symbol, Md) -> bool) -> Attachments {
        if self[all].iter().all(|&(kind, node)| keep(kind, node)) {
            return all;
        }
        let kept: Vec<_> = self[all].iter().copied().filter(|&(kind, node)| keep(kind, node)).collect();
        self.attach(&kept)
    }

    pub fn attached(&self, all: Attachments, kind: Symbol) -> Option<Md> {
        self[all].iter().find(|pair| pair.0 == kind).map(|pair| pair.1)
    }
}

impl Index<Attachments> for Metadata {
    type Output = [(Symbol, Md)];

    fn index(&self, attachments: Attachments) -> &Self::Output {
        &self.attachments[attachments]
    }
}

impl Index<Md> for Metadata {
    type Output = MdNode;

    fn index(&self, node: Md) -> &MdNode {
        &self.nodes[node]
    }
}
