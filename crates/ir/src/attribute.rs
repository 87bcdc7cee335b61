//! Attributes of functions, results and parameters.

use crate::{EntityRef, Symbol, Symbols, Type, id};
use rustc_hash::FxHashMap;
use std::ops::Index;

id!(pub struct AttrSet);

impl AttrSet {
    pub const EMPTY: AttrSet = AttrSet(0);
}

impl Default for AttrSet {
    fn default() -> Self {
        AttrSet::EMPTY
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attribute {
    pub key: Symbol,
    pub value: AttrValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AttrValue {
    /// `nounwind`
    Flag,
    /// `align 8`, `alignstack(8)`
    Int(u64),
    /// `byval(%T)`
    Type(Type),
    /// What stands between the brackets of `memory(argmem: read)`, `range(i32 0, 8)` and the like.
    Arguments(Symbol),
    /// `"key"` or `"key"="value"`
    String(Option<Symbol>),
}

/// The attributes of one function or call.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AttrList {
    pub function: AttrSet,
    pub result: AttrSet,
    /// May be shorter than the parameter list.
    pub params: Vec<AttrSet>,
}

impl AttrList {
    pub fn param(&self, index: usize) -> AttrSet {
        self.params.get(index).copied().unwrap_or_default()
    }
}

#[derive(Clone)]
pub struct Attributes {
    sets: Vec<Box<[Attribute]>>,
    known: FxHashMap<Box<[Attribute]>, AttrSet>,
}

impl Default for Attributes {
    fn default() -> Self {
        Attributes { sets: vec![Box::default()], known: FxHashMap::default() }
    }
}

impl Index<AttrSet> for Attributes {
    type Output = [Attribute];

    fn index(&self, set: AttrSet) -> &[Attribute] {
        &self.sets[set.index()]
    }
}

impl Attributes {
    pub fn intern(&mut self, attributes: &[Attribute]) -> AttrSet {
        if attributes.is_empty() {
            return AttrSet::EMPTY;
        }
        self.known.get(attributes).copied().unwrap_or_else(|| {
            let set = self.reserve();
            self.fill(set, attributes);
            self.known.insert(attributes.into(), set);
            set
        })
    }

    pub(crate) fn count(&self) -> usize {
        self.sets.len()
    }

    /// An id for a set that names a group (`#0`), whose members the text gives only later.
    pub(crate) fn reserve(&mut self) -> AttrSet {
        self.sets.push(Box::default());
        AttrSet::new(self.sets.len() - 1)
    }

    pub(crate) fn fill(&mut self, set: AttrSet, attributes: &[Attribute]) {
        self.sets[set.index()] = attributes.into();
    }

    #[inline]
    pub fn find(&self, symbols: &Symbols, set: AttrSet, key: &str) -> Option<AttrValue> {
        self[set].iter().find(|attribute| &symbols[attribute.key] == key).map(|attribute| attribute.value)
    }
}
