//! Attributes: where each may stand, on what type, and with which others.

use super::require;
use crate::text::describe_type;
use crate::*;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Needs {
    Anything,
    Pointer,
    Pointers,
    Integer,
    Integers,
    Floats,
}

/// For an attribute of values: the type that it needs, and whether a result may have it as well as a parameter.
fn value_attribute(key: &str) -> Option<(Needs, bool)> {
    Some(match key {
        "noundef" | "inreg" | "noext" | "alignstack" => (Needs::Anything, true),
        "returned" | "immarg" | "nofree" | "swiftself" | "swiftasync" => (Needs::Anything, false),
        "noalias" | "nonnull" | "dereferenceable" | "dereferenceable_or_null" => (Needs::Pointer, true),
        "nocapture" | "captures" | "readnone" | "readonly" | "writeonly" | "byval" | "byref" | "sret" | "inalloca"
        | "preallocated" | "nest" | "swifterror" | "elementtype" | "writable" | "dead_on_unwind" | "dead_on_return"
        | "initializes" | "allocptr" => (Needs::Pointer, false),
        "align" => (Needs::Pointers, true),
        "range" => (Needs::Integers, true),
        "zeroext" | "signext" => (Needs::Integer, true),
        "allocalign" => (Needs::Integer, false),
        "nofpclass" => (Needs::Floats, true),
        _ => return None,
    })
}

const ALSO_ON_FUNCTIONS: [&str; 7] =
    ["align", "alignstack", "nofree", "preallocated", "readnone", "readonly", "writeonly"];

/// At most one of each list.
const VALUE_CONFLICTS: [&[&str]; 6] = [
    &["zeroext", "signext", "noext"],
    &["readnone", "readonly", "writeonly"],
    &["byval", "byref", "inalloca", "preallocated", "sret", "nest"],
    &["inreg", "byval", "byref", "inalloca", "preallocated", "nest"],
    &["sret", "returned"],
    &["writable", "readnone", "readonly"],
];
const FUNCTION_CONFLICTS: [&[&str]; 4] =
    [&["noinline", "alwaysinline"], &["optnone", "optsize"], &["optnone", "minsize"], &["optnone", "optdebug"]];

struct Checker<'a> {
    module: &'a Module,
    span: Span,
}

/// The sets that have been found fit for a function. Many functions and calls share a few long ones.
pub(super) type Sound = SecondaryMap<AttrSet, bool>;

/// The attributes of a function, or of a call with arguments of these types.
pub(super) fn check(
    module: &Module,
    list: &AttrList,
    result: Type,
    params: &[Type],
    span: Span,
    sound: &mut Sound,
) -> Result<()> {
    let checker = Checker { module, span };
    if !sound[list.function] {
        checker.function(list.function)?;
        sound[list.function] = true;
    }
    checker.value(list.result, result, true)?;
    if let Some(AttrValue::Arguments(indices)) = module.attribute(list.function, "allocsize") {
        let is_size =
            |index: &str| index.parse().ok().and_then(|index: usize| module.types.int_bits(*params.get(index)?));
        let fits = module.symbols[indices].split(", ").all(|index| is_size(index).is_some());
        require(fits, "attr-value", span, "`allocsize` gives the positions of integer parameters")?;
    }
    let (mut returned, mut nested) = (0, 0);
    for (index, (&set, &ty)) in list.params.iter().zip(params).enumerate().filter(|entry| *entry.1.0 != AttrSet::EMPTY)
    {
        checker.value(set, ty, false)?;
        if module.attribute(set, "sret").is_some() {
            let is_first = index == 0 || (index == 1 && module.attribute(list.param(0), "sret").is_none());
            require(is_first, "attr-sret", span, "`sret` stands once, on the first or second parameter")?;
        }
        nested += usize::from(module.attribute(set, "nest").is_some());
        let is_in_place = nested <= 1 && (index + 1 == params.len() || module.attribute(set, "inalloca").is_none());
        require(
            is_in_place,
            "attr-position",
            span,
            "one parameter at most is `nest`, and only the last is `inalloca`",
        )?;
        if module.attribute(set, "returned").is_some() {
            returned += 1;
            require(
                (ty == result || module.types.shape(ty).and(module.types.shape(result)).is_some()) && returned == 1,
                "attr-position",
                span,
                "one parameter at most is `returned`, and it has the result's type",
            )?;
        }
    }
    Ok(())
}

/// All that LLVM asks of the attributes of an intrinsic, which it goes on to replace.
pub(super) fn check_position(module: &Module, function: AttrSet, span: Span) -> Result<()> {
    let checker = Checker { module, span };
    let is_for_values = |(key, _): &(&str, _)| value_attribute(key).is_some() && !ALSO_ON_FUNCTIONS.contains(key);
    let Some((key, _)) = checker.keys(function).find(is_for_values) else { return Ok(()) };
    checker.fail("attr-position", format!("`{key}` belongs on a parameter or a result, and not on a function"))
}

impl Checker<'_> {
    fn keys(&self, set: AttrSet) -> impl Iterator<Item = (&str, AttrValue)> {
        let keywords =
            self.module.attributes[set].iter().filter(|attribute| !matches!(attribute.value, AttrValue::String(_)));
        keywords.map(|attribute| (&self.module.symbols[attribute.key], attribute.value))
    }

    fn fail(&self, rule: &'static str, message: String) -> Result<()> {
        Err(Diagnostic::error(rule, self.span, message))
    }

    fn conflicts(&self, set: AttrSet, lists: &[&[&str]]) -> Result<()> {
        for list in lists.iter().filter(|_| self.module.attributes[set].len() > 1) {
            let mut present = self.keys(set).map(|entry| entry.0).filter(|key| list.contains(key));
            if let Some((first, second)) =
                present.next().and_then(|first| Some((first, present.find(|&key| key != first)?)))
            {
                return self.fail("attr-conflict", format!("`{first}` and `{second}` cannot stand together"));
            }
        }
        Ok(())
    }

    fn function(&self, set: AttrSet) -> Result<()> {
        check_position(self.module, set, self.span)?;
        self.conflicts(set, &FUNCTION_CONFLICTS)?;
        for attribute in &self.module.attributes[set] {
            let (key, value) = match attribute.value {
                AttrValue::String(Some(value)) => (&self.module.symbols[attribute.key], &self.module.symbols[value]),
                _ => continue,
            };
            let is_mode = |mode: &str| matches!(mode, "" | "ieee" | "preserve-sign" | "positive-zero" | "dynamic");
            let parses = match key {
                "denormal-fp-math" | "denormal-fp-math-f32" => {
                    value.split(',').count() <= 2 && value.split(',').all(is_mode)
                }
                "frame-pointer" => matches!(value, "all" | "non-leaf" | "non-leaf-no-reserve" | "none" | "reserved"),
                "target-features" => {
                    value.split(',').all(|feature| feature.is_empty() || feature.starts_with(['+', '-']))
                }
                "less-precise-fpmad"
                | "no-infs-fp-math"
                | "no-nans-fp-math"
                | "no-signed-zeros-fp-math"
                | "no-jump-tables" => {
                    matches!(value, "" | "true" | "false")
                }
                "patchable-function-entry" | "patchable-function-prefix" | "warn-stack-size" => {
                    value.parse::<u32>().is_ok()
                }
                _ => true,
            };
            if !parses {
                return self.fail("attr-value", format!("`\"{key}\"` cannot be `\"{value}\"`"));
            }
        }
        let has = |key: &str| self.module.attribute(set, key).is_some();
        require(!has("optnone") || has("noinline"), "attr-conflict", self.span, "`optnone` needs `noinline` beside it")
    }

    fn value(&self, set: AttrSet, ty: Type, is_result: bool) -> Result<()> {
        let types = &self.module.types;
        for (key, value) in self.keys(set) {
            let Some((needs, _)) = value_attribute(key).filter(|entry| entry.1 || !is_result) else {
                return self.fail(
                    "attr-position",
                    format!("`{key}` cannot stand on a {}", if is_result { "result" } else { "parameter" }),
                );
            };
            let scalar = types.scalar(ty);
            let fits = match needs {
                Needs::Anything => ty != Type::VOID || key != "noundef",
                Needs::Pointer => types.address_space(ty).is_some(),
                Needs::Pointers => types.address_space(scalar).is_some(),
                Needs::Integer => types.int_bits(ty).is_some(),
                Needs::Integers => types.int_bits(scalar).is_some_and(|bits| match value {
                    AttrValue::Arguments(range) => {
                        self.module.symbols[range].split(' ').next().and_then(|ty| ty.get(1..)?.parse().ok())
                            == Some(bits)
                    }
                    _ => true,
                }),
                Needs::Floats => types.is_made_of_floats(ty),
            };
            let has_size =
                !matches!(value, AttrValue::Type(pointee) if key != "elementtype" && types.layout(pointee).is_none());
            if !fits || !has_size {
                return self.fail(
                    "attr-position",
                    format!("this `{key}` does not fit the type `{}`", describe_type(self.module, ty)),
                );
            }
        }
        self.conflicts(set, &VALUE_CONFLICTS)
    }
}
