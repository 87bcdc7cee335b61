//! Names for assembly. An IR name can be any text, and an assembler's cannot.

use rustc_hash::FxHashSet;
use warpglass_ir::*;

/// A distinct name of letters, digits and `_` for each global. A name that is such already stays as it is.
pub struct AssemblyNames(SecondaryMap<GlobalId, String>);

impl AssemblyNames {
    /// `is_reserved` tells the words that the target would take for something else.
    pub fn new(module: &Module, is_reserved: impl Fn(&str) -> bool) -> AssemblyNames {
        let is_usable =
            |name: &str| name.starts_with(|first: char| !first.is_ascii_digit()) && name != "_" && !is_reserved(name);
        let (mut names, mut taken) = (SecondaryMap::new(), FxHashSet::default());
        let mut globals = module.globals().to_vec();
        globals.sort_by_key(|&id| !module.name(id).bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'));
        for id in globals {
            let mut name = Self::identifier(module.name(id));
            if !is_usable(&name) {
                name = format!("_{name}_");
            }
            while !taken.insert(name.clone()) {
                name = format!("{name}_{}", id.index());
            }
            names[id] = name;
        }
        AssemblyNames(names)
    }

    /// `name` with `_` for every character that no identifier can hold.
    pub fn identifier(name: &str) -> String {
        name.chars().map(|character| if character.is_ascii_alphanumeric() { character } else { '_' }).collect()
    }
}

impl std::ops::Index<GlobalId> for AssemblyNames {
    type Output = str;

    fn index(&self, id: GlobalId) -> &str {
        &self.0[id]
    }
}
