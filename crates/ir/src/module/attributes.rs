//! Attributes by their names.

use crate::*;

impl Module {
    pub fn attribute(&self, set: AttrSet, key: &str) -> Option<AttrValue> {
        self.attributes.find(&self.symbols, set, key)
    }

    /// The set without the attributes named in `removed`, and with `added` in the place of any of the same name.
    pub fn edit_attributes(&mut self, set: AttrSet, removed: &[&str], added: &[(&str, AttrValue)]) -> AttrSet {
        let is_gone = |key: &str| removed.contains(&key) || added.iter().any(|entry| entry.0 == key);
        let kept = self.attributes[set].iter().copied().filter(|it| !is_gone(&self.symbols[it.key]));
        let (strings, mut all): (Vec<_>, Vec<_>) = kept.partition(|it| matches!(it.value, AttrValue::String(_)));
        all.extend(added.iter().map(|&(key, value)| Attribute { key: self.symbols.intern(key), value }).chain(strings));
        self.attributes.intern(&all)
    }

    pub fn edit_function_attributes(&mut self, id: GlobalId, edit: impl FnOnce(&mut Module, AttrSet) -> AttrSet) {
        let Some(old) = self[id].function().map(|function| function.attributes.function) else { return };
        let new = edit(self, old);
        self[id].function_mut().into_iter().for_each(|function| function.attributes.function = new);
    }

    /// The alignment that a call promises for a pointer argument.
    pub fn argument_align(&self, call: &InstData, index: usize) -> Align {
        match call.op.call().and_then(|call| self.attribute(self.calls[call].attributes.param(index), "align")) {
            Some(AttrValue::Int(bytes)) => Align::dividing(bytes),
            _ => Align::dividing(1),
        }
    }

    pub fn function_attribute(&self, id: GlobalId, key: &str) -> Option<AttrValue> {
        self.attribute(self[id].function()?.attributes.function, key)
    }

    pub fn param_attribute(&self, id: GlobalId, index: usize, key: &str) -> Option<AttrValue> {
        self.attribute(self[id].function()?.attributes.param(index), key)
    }

    /// The type of what a pointer parameter points to, if the caller passes that and not the pointer.
    pub fn passed_by_value(&self, id: GlobalId, index: usize) -> Option<Type> {
        let attribute = ["byval", "byref"].iter().find_map(|key| self.param_attribute(id, index, key));
        if let Some(AttrValue::Type(ty)) = attribute { Some(ty) } else { None }
    }

    /// The value of a function's `"key"="value"` attribute.
    pub fn string_attribute(&self, id: GlobalId, key: &str) -> Option<&str> {
        let AttrValue::String(Some(value)) = self.function_attribute(id, key)? else { return None };
        Some(&self.symbols[value])
    }
}
