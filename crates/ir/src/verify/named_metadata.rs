//! The named metadata that LLVM gives a meaning: module flags, and lists of strings.

use super::metadata::constant;
use super::require;
use crate::*;
use rustc_hash::FxHashSet;

pub(super) fn check(module: &Module) -> Result<()> {
    for node in ["llvm.ident", "llvm.commandline"].into_iter().flat_map(|name| module.named_metadata(name)) {
        let is_text = matches!(node.fields[..], [MdField { value: MdOperand::String(_), .. }]);
        require(is_text, "md-named", node.span, "an entry of `!llvm.ident` or `!llvm.commandline` holds one string")?;
    }
    for node in module.named_metadata("llvm.errno.tbaa") {
        let is_tag = matches!(node.fields[..], [MdField { value: MdOperand::Node(_), .. }, _, _, ..]);
        require(is_tag, "md-named", node.span, "an entry of `!llvm.errno.tbaa` is a `!tbaa` tag")?;
    }
    check_flags(module)
}

fn check_flags(module: &Module) -> Result<()> {
    const REQUIRE: u64 = 3;
    const APPEND: u64 = 5;
    const APPEND_UNIQUE: u64 = 6;
    const MAX: u64 = 7;
    const MIN: u64 = 8;
    let number = |field: &MdField| constant(field).and_then(|it| module.as_int(it));
    let mut keys = FxHashSet::default();
    for flag in module.named_metadata("llvm.module.flags") {
        let check = |holds: bool, message: &str| require(holds, "module-flags", flag.span, message);
        let parts = match &flag.fields[..] {
            [behaviour, MdField { value: MdOperand::String(key), .. }, value] => {
                number(behaviour).zip(Some((*key, value)))
            }
            _ => None,
        };
        let Some((behaviour @ 1..=MIN, (key, value))) = parts else {
            return check(false, "a module flag is a behaviour from 1 to 8, a string and a value");
        };
        check(behaviour == REQUIRE || keys.insert(key), "this module flag has been given before")?;
        let fits = match behaviour {
            REQUIRE | APPEND | APPEND_UNIQUE => matches!(value.value, MdOperand::Node(_)),
            MAX | MIN => number(value).is_some(),
            _ => &module.symbols[key] != "wchar_size" || number(value).is_some(),
        };
        check(fits, "this flag cannot have such a value")?;
    }
    Ok(())
}
