//! The types that LLVM's intrinsics can have. `table.txt` has a line for each form, such as
//! `I(I i1!): abs ctlz cttz`, under a line such as `= llvm.` that gives the front of the names.
//!
//! | In a form | Means |
//! |---|---|
//! | `i32`, `f16`, `p3`, `v4f32`, `md`, `token`, `void`, `{i32 i1}` | that type, spelled as in an overloaded name |
//! | `I` `J`, `F` `G` | an integer, a float, or a vector of them; one letter is one type |
//! | `P` `Q`, `V` `W` `X`, `A` | a pointer, a vector, any type |
//! | `mV`, `eV`, `_` | `i1` in the shape of `V`, an element of `V`, a type that is not checked |
//! | `i32!`, `i32*4`, `...` | a literal, four of a kind, any further arguments |
//! | `~` after the brackets | the intrinsic is convergent |
//!
//! In a name, braces list choices. A name on several lines may have any of their forms.

use crate::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::LazyLock;

const FRONTS: [&str; 3] = ["llvm.nvvm.", "llvm.amdgcn.", "llvm."];
/// What may follow `llvm.` though the table does not have it: other targets, and names that LLVM rewrites.
const OTHER_FAMILIES: &str = "aarch64 amdgcn arm bpf dx hexagon loongarch mips nvvm ppc r600 riscv s390 spv ve wasm \
    x86 xcore dbg stackprotectorcheck";

/// Each pattern of names with its form, by the names' front and the word after that.
type Index = FxHashMap<(&'static str, &'static str), Vec<(&'static str, Form)>>;

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let (mut index, mut front) = (Index::default(), "");
    for line in include_str!("table.txt").lines() {
        front = line.strip_prefix("= ").unwrap_or(front);
        let Some((form, patterns)) = line.split_once(": ") else { continue };
        for pattern in patterns.split(' ') {
            index.entry((front, family(pattern))).or_default().push((pattern, Form(form)));
        }
    }
    index
});

fn family(name: &str) -> &str {
    name.split(['.', '{']).next().unwrap_or(name)
}

/// The words that can follow `llvm.`.
pub(crate) fn families<'a>() -> impl Iterator<Item = &'a str> {
    INDEX.keys().filter(|key| key.0 == "llvm.").map(|key| key.1).chain(OTHER_FAMILIES.split(' '))
}

/// False only for a name that is certainly none of LLVM 22's.
pub(crate) fn may_exist(name: &str) -> bool {
    name.strip_prefix("llvm.").map(family).is_some_and(|family| {
        INDEX.contains_key(&("llvm.", family)) || OTHER_FAMILIES.split(' ').any(|other| other == family)
    })
}

/// Whether the rest of a pattern, which may start inside braces, can spell `name`.
fn spells(pattern: &[u8], name: &[u8]) -> bool {
    // What follows each of the current braces' commas, and then their end.
    fn choices(inside: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
        let depths = inside.iter().scan(0, |depth, &byte| {
            let before = *depth;
            *depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            (before >= 0).then_some((before, byte))
        });
        let breaks = depths.enumerate().filter(|&(_, (depth, byte))| depth == 0 && matches!(byte, b',' | b'}'));
        breaks.map(|(at, (_, byte))| (byte, &inside[at + 1..]))
    }
    match pattern {
        [] => name.is_empty(),
        [b'{', rest @ ..] => spells(rest, name) || choices(rest).any(|(byte, next)| byte == b',' && spells(next, name)),
        [b',', rest @ ..] => choices(rest).last().is_some_and(|(_, after)| spells(after, name)),
        [b'}', rest @ ..] => spells(rest, name),
        [first, rest @ ..] => name.first() == Some(first) && spells(rest, &name[1..]),
    }
}

/// The forms of an intrinsic, the current one first, and its name without types. None if we do not know it.
pub(super) fn forms(name: &str) -> (SmallVec<[Form; 2]>, &str) {
    const MOST_SUFFIXES: usize = 6;
    let found = FRONTS.into_iter().find_map(|front| Some((front, name.strip_prefix(front)?)));
    let Some((front, whole, rows)) =
        found.and_then(|(front, rest)| Some((front, rest, INDEX.get(&(front, family(rest)))?)))
    else {
        return (SmallVec::new(), name);
    };
    let shorter = |rest: &&'_ str| rest.rfind('.').filter(|&dot| rest[dot..].contains(|it: char| it.is_ascii_digit()));
    for rest in std::iter::successors(Some(whole), |rest| shorter(rest).map(|dot| &rest[..dot])).take(MOST_SUFFIXES) {
        let forms: SmallVec<[Form; 2]> =
            rows.iter().filter(|row| spells(row.0.as_bytes(), rest.as_bytes())).map(|row| row.1).collect();
        // With a suffix, the name of an intrinsic that has only one type is just an unknown name.
        if forms.first().is_some_and(|form| rest.len() == whole.len() || form.is_overloaded()) {
            return (forms, &name[..front.len() + rest.len()]);
        }
    }
    (SmallVec::new(), name)
}

/// The name that LLVM gives to this type of the intrinsic, if it can have that type among others.
pub(crate) fn overloaded_name(module: &Module, name: &str, signature: Type) -> Option<String> {
    let ((forms, base), signature) = (forms(name), module.types.signature(signature)?);
    let form = forms.into_iter().find(|form| form.is_overloaded() && form.accepts(module, signature))?;
    let (mut name, mut seen) = (base.to_owned(), Vec::new());
    for (slot, ty) in form.pair_with(module, signature)?.into_iter().filter(|pair| is_variable(pair.0)) {
        if !seen.contains(&slot) {
            seen.push(slot);
            name.push('.');
            module.mangle(ty, &mut name);
        }
    }
    Some(name)
}

#[derive(Clone, Copy)]
pub(super) struct Form(&'static str);

fn is_variable(slot: &str) -> bool {
    matches!(slot.as_bytes(), [b'A'..=b'Z'])
}

/// One for each type, with any `!` still on it.
fn slots(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.split_ascii_whitespace().filter(|&slot| slot != "...").flat_map(|slot| {
        let (slot, count) = slot.split_once('*').unwrap_or((slot, "1"));
        std::iter::repeat_n(slot, count.parse().unwrap_or(1))
    })
}

impl Form {
    fn parts(self) -> (&'static str, &'static str) {
        self.0.trim_end_matches([')', '~']).split_once('(').unwrap_or_default()
    }

    fn is_overloaded(self) -> bool {
        self.0.contains(|letter: char| letter.is_ascii_uppercase())
    }

    pub fn is_convergent(self) -> bool {
        self.0.ends_with('~')
    }

    /// A bit for each parameter that takes only a literal.
    pub fn immediates(self) -> u32 {
        slots(self.parts().1).enumerate().map(|(index, slot)| u32::from(slot.ends_with('!')) << index).sum()
    }

    /// Each slot with the type that stands in it, if the numbers agree.
    fn pair_with(self, module: &Module, signature: &Signature) -> Option<Vec<(&'static str, Type)>> {
        let (result, params) = self.parts();
        let results = match result.starts_with('{') {
            true => &module.types.struct_body(signature.result)?.fields,
            false => std::slice::from_ref(&signature.result),
        };
        let result = result.trim_matches(['{', '}']);
        let agree = slots(result).count() == results.len()
            && slots(params).count() == signature.params.len()
            && params.ends_with("...") == signature.variadic;
        let all = slots(result).chain(slots(params)).map(|slot| slot.trim_end_matches('!'));
        agree.then(|| all.zip(results.iter().chain(&signature.params).copied()).collect())
    }

    pub fn accepts(self, module: &Module, signature: &Signature) -> bool {
        let (Some(pairs), types) = (self.pair_with(module, signature), &module.types) else { return false };
        let bound = |letter: &str| pairs.iter().find(|pair| pair.0 == letter).map_or(Type::VOID, |pair| pair.1);
        pairs.iter().all(|&(slot, ty)| match slot {
            _ if is_variable(slot) && bound(slot) != ty => false,
            "I" | "J" => types.int_bits(types.scalar(ty)).is_some(),
            "F" | "G" => types.float_kind(types.scalar(ty)).is_some(),
            "P" | "Q" => types.address_space(ty).is_some(),
            "V" | "W" | "X" => types.shape(ty).is_some(),
            "A" | "_" => true,
            "void" => ty == Type::VOID,
            "md" => ty == Type::METADATA,
            "token" => ty == Type::TOKEN,
            "eV" => ty == types.scalar(bound("V")),
            "mI" | "mF" | "mV" => types.scalar(ty) == Type::I1 && types.shape(ty) == types.shape(bound(&slot[1..])),
            _ => {
                let mut spelled = String::new();
                module.mangle(ty, &mut spelled);
                spelled == slot
            }
        })
    }

    /// In LLVM's syntax, as far as that goes.
    pub fn describe(self) -> String {
        let list = |list| slots(list).map(|it| describe_slot(it.trim_end_matches('!'))).collect::<Vec<_>>().join(", ");
        let (result, params) = self.parts();
        let result = if result.starts_with('{') {
            format!("{{ {} }}", list(result.trim_matches(['{', '}'])))
        } else {
            list(result)
        };
        let ellipsis = if params == "..." {
            "..."
        } else if params.ends_with("...") {
            ", ..."
        } else {
            ""
        };
        let mut text = format!("`{result} ({}{ellipsis})`", list(params));
        let classes = [
            ("IJ", "an integer or a vector of them"),
            ("FG", "a float or a vector of them"),
            ("PQ", "a pointer"),
            ("VWX", "a vector"),
            ("A", "any type"),
        ];
        let mut lead = ", where";
        for (letters, class) in classes {
            for letter in letters.chars().filter(|&letter| self.0.contains(letter)) {
                text.push_str(&format!("{lead} {letter} is {class}"));
                lead = ", and";
            }
        }
        text
    }
}

fn describe_slot(slot: &str) -> String {
    match (slot, slot.split_at(1)) {
        ("md", _) => "metadata".to_owned(),
        ("p0", _) => "ptr".to_owned(),
        ("f16", _) => "half".to_owned(),
        ("bf16", _) => "bfloat".to_owned(),
        ("f32", _) => "float".to_owned(),
        ("f64", _) => "double".to_owned(),
        (_, ("p", space)) => format!("ptr addrspace({space})"),
        (_, ("m", of)) => format!("i1 for each lane of {of}"),
        (_, ("e", of)) => format!("a lane of {of}"),
        (_, ("v", rest)) if slot != "void" => {
            let element = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
            format!("<{} x {}>", &rest[..rest.len() - element.len()], describe_slot(element))
        }
        _ => slot.to_owned(),
    }
}
