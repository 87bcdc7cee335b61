//! The access tags of type-based alias analysis: `!{base type, accessed type, offset}`.

use crate::*;
use rustc_hash::FxHashMap;

pub(super) struct Tbaa<'a> {
    module: &'a Module,
    /// Whether each struct type is well formed. Many tags share one that has many fields.
    structs: FxHashMap<Md, bool>,
}

fn node(field: &MdField) -> Option<Md> {
    if let MdOperand::Node(node) = field.value { Some(node) } else { None }
}

fn is_string(field: &MdField) -> bool {
    matches!(field.value, MdOperand::String(_))
}

impl<'a> Tbaa<'a> {
    pub fn new(module: &'a Module) -> Self {
        Tbaa { module, structs: FxHashMap::default() }
    }

    fn fields(&self, node: Md) -> &'a [MdField] {
        &self.module.metadata[node].fields
    }

    fn number(&self, field: &MdField) -> Option<u64> {
        if let MdOperand::Const(constant) = field.value { self.module.as_int(constant.into()) } else { None }
    }

    fn type_of(&self, field: &MdField) -> Option<Type> {
        if let MdOperand::Const(constant) = field.value { Some(self.module.constants[constant].ty) } else { None }
    }

    /// `!{name, parent}`, with a chain of such parents up to a root.
    fn is_scalar(&self, start: Md) -> bool {
        let mut path = vec![start];
        while let Some(&ty) = path.last().filter(|_| path.len() < limits::NESTING) {
            let parent = match self.fields(ty) {
                [name, parent] if is_string(name) => node(parent),
                [name, parent, offset] if is_string(name) && self.number(offset) == Some(0) => node(parent),
                _ => None,
            };
            match parent.filter(|parent| !path.contains(parent)) {
                Some(parent) if self.fields(parent).len() >= 2 => path.push(parent),
                root => return root.is_some(),
            }
        }
        true
    }

    /// `!{name, (field's type, offset)…}`
    fn is_struct(&self, ty: Md) -> bool {
        let (members, rest) = self.fields(ty)[1..].as_chunks::<2>();
        is_string(&self.fields(ty)[0])
            && rest.is_empty()
            && members.iter().all(|[ty, offset]| node(ty).and(self.number(offset)).is_some())
            && members.is_sorted_by_key(|[_, offset]| self.number(offset))
    }

    /// What is wrong with a tag.
    pub fn fault(&mut self, tag: Md) -> Option<&'static str> {
        let (base, accessed, offset, rest) = match self.fields(tag) {
            [] => return Some("is empty"),
            [base, accessed, offset, rest @ ..] if node(base).is_some() => (base, accessed, offset, rest),
            // LLVM makes a tag of a bare type.
            [name, parent, ..] if is_string(name) && node(parent).is_some() => return None,
            _ => return Some("is a base type, an accessed type and an offset"),
        };
        let offset_type = self.type_of(offset);
        let Some(((mut ty, accessed), mut offset)) = node(base).zip(node(accessed)).zip(self.number(offset)) else {
            return Some("is a base type, an accessed type and an offset");
        };
        // The types of the newer, sized format start with their parent, and are taken on trust.
        if matches!(self.fields(accessed), [parent, _, _, ..] if node(parent).is_some()) {
            return None;
        }
        if rest.len() > 1 || rest.iter().any(|is_constant| !matches!(self.number(is_constant), Some(0 | 1))) {
            return Some("has at most a 0 or a 1 after its offset");
        }
        if !self.is_scalar(accessed) {
            return Some("accesses a scalar type, which is a name and a parent");
        }
        for _ in 0..limits::NESTING {
            if self.is_scalar(ty) && offset != 0 {
                return Some("has an offset that no scalar starts at");
            }
            if self.fields(ty).get(2).is_some_and(|first| self.type_of(first) != offset_type) {
                return Some("has offsets of one integer type throughout");
            }
            // Two nodes with the same contents are one to LLVM.
            if self.fields(ty).first() == self.fields(accessed).first() {
                return None;
            }
            ty = match self.fields(ty) {
                [] | [_] => return Some("accesses a type that its base type does not have at that offset"),
                [_, parent] => node(parent)?,
                [_, members @ ..] => {
                    let is_struct = self.structs.get(&ty).copied().unwrap_or_else(|| self.is_struct(ty));
                    self.structs.insert(ty, is_struct);
                    let members = members.as_chunks::<2>().0;
                    let passed = members.partition_point(|[_, start]| self.number(start) <= Some(offset));
                    let Some([member, start]) = members[..passed].last().filter(|_| is_struct) else {
                        return Some("has a base type that is a name, and then types with rising offsets from 0");
                    };
                    offset -= self.number(start)?;
                    node(member)?
                }
            };
        }
        None
    }
}
