//! Attributes and attribute groups.

use super::{Parser, Pending, attribute_arguments};
use crate::text::lexer::Token;
use crate::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::num::NonZeroU64;

#[derive(Default)]
pub(super) struct Groups {
    defined: FxHashMap<u32, Vec<Attribute>>,
    first_uses: Pending<u32>,
    /// Each distinct mix of attributes and group numbers that stood after a function or a call.
    uses: FxHashMap<(AttrSet, SmallVec<[u32; 2]>), AttrSet>,
}

enum Form {
    Flag,
    Int,
    Type,
    /// Any text in brackets, which `uwtable` may leave out.
    Arguments,
}

fn form_of(word: &str) -> Option<Form> {
    Some(match word {
        "align" | "alignstack" | "dereferenceable" | "dereferenceable_or_null" => Form::Int,
        "byref" | "byval" | "elementtype" | "inalloca" | "preallocated" | "sret" => Form::Type,
        "allockind" | "allocsize" | "captures" | "denormal_fpenv" | "initializes" | "memory" | "nofpclass"
        | "range" | "uwtable" | "vscale_range" => Form::Arguments,
        "allocalign"
        | "allocptr"
        | "alwaysinline"
        | "argmemonly"
        | "builtin"
        | "cold"
        | "convergent"
        | "coro_elide_safe"
        | "coro_only_destroy_when_complete"
        | "dead_on_return"
        | "dead_on_unwind"
        | "disable_sanitizer_instrumentation"
        | "fn_ret_thunk_extern"
        | "hot"
        | "hybrid_patchable"
        | "immarg"
        | "inaccessiblemem_or_argmemonly"
        | "inaccessiblememonly"
        | "inlinehint"
        | "inreg"
        | "jumptable"
        | "minsize"
        | "mustprogress"
        | "naked"
        | "nest"
        | "noalias"
        | "nobuiltin"
        | "nocallback"
        | "nocapture"
        | "nocf_check"
        | "nocreateundeforpoison"
        | "nodivergencesource"
        | "noduplicate"
        | "noext"
        | "nofree"
        | "noimplicitfloat"
        | "noinline"
        | "nomerge"
        | "nonlazybind"
        | "nonnull"
        | "noprofile"
        | "norecurse"
        | "noredzone"
        | "noreturn"
        | "nosanitize_bounds"
        | "nosanitize_coverage"
        | "nosync"
        | "noundef"
        | "nounwind"
        | "null_pointer_is_valid"
        | "optdebug"
        | "optforfuzzing"
        | "optnone"
        | "optsize"
        | "presplitcoroutine"
        | "readnone"
        | "readonly"
        | "returned"
        | "returns_twice"
        | "safestack"
        | "sanitize_address"
        | "sanitize_alloc_token"
        | "sanitize_hwaddress"
        | "sanitize_memory"
        | "sanitize_memtag"
        | "sanitize_numerical_stability"
        | "sanitize_realtime"
        | "sanitize_realtime_blocking"
        | "sanitize_thread"
        | "sanitize_type"
        | "shadowcallstack"
        | "signext"
        | "skipprofile"
        | "speculatable"
        | "speculative_load_hardening"
        | "ssp"
        | "sspreq"
        | "sspstrong"
        | "strictfp"
        | "swiftasync"
        | "swifterror"
        | "swiftself"
        | "willreturn"
        | "writable"
        | "writeonly"
        | "zeroext" => Form::Flag,
        _ => return None,
    })
}

impl Parser<'_> {
    /// Adds the attribute that stands here, and says whether there is one.
    fn attribute(&mut self, in_group: bool, all: &mut impl Extend<Attribute>) -> Result<bool> {
        if self.token == Token::String {
            let key = self.string()?;
            let value = if self.eat(Token::Equals) { Some(self.string()?) } else { None };
            all.extend([Attribute { key, value: AttrValue::String(value) }]);
            return Ok(true);
        }
        let Some(form) = form_of(self.word()) else { return Ok(false) };
        let (word, key, start) = (self.word(), self.take_symbol(), self.previous);
        let has_brackets = self.token == Token::OpenParen;
        let value = match form {
            Form::Int if word.starts_with("align") && in_group => {
                self.expect(Token::Equals)?;
                AttrValue::Int(self.alignment()?.bytes())
            }
            Form::Int if word == "align" && !has_brackets => AttrValue::Int(self.alignment()?.bytes()),
            Form::Int if word.starts_with("align") => AttrValue::Int(self.parenthesised(Self::alignment)?.bytes()),
            Form::Int => AttrValue::Int(self.parenthesised(|it| it.unsigned::<NonZeroU64>("a number above 0"))?.get()),
            Form::Type => AttrValue::Type(self.parenthesised(Self::any_type)?),
            Form::Arguments if has_brackets || word != "uwtable" => {
                let text = attribute_arguments::without_later_names(self.bracketed_text()?);
                if let Some(example) = attribute_arguments::counterexample(word, &text) {
                    let error =
                        Diagnostic::error("attr-value", start.to(self.previous), format!("`{word}` cannot take this"));
                    return Err(error.with_help(format!("it looks like `{word}({example})`")));
                }
                if word == "denormal_fpenv" {
                    for (key, modes) in attribute_arguments::denormal_modes(&text) {
                        let [key, modes] = [key, &modes].map(|text| self.module.symbols.intern(text));
                        all.extend([Attribute { key, value: AttrValue::String(Some(modes)) }]);
                    }
                    return Ok(true);
                }
                AttrValue::Arguments(self.module.symbols.intern(&text))
            }
            Form::Flag | Form::Arguments => AttrValue::Flag,
        };
        all.extend([Attribute { key, value }]);
        Ok(true)
    }

    /// The number after `align`.
    pub(super) fn alignment(&mut self) -> Result<Align> {
        let bytes: u64 = self.unsigned("an alignment")?;
        if Align::dividing(bytes).bytes() == bytes {
            return Ok(Align::dividing(bytes));
        }
        Err(Diagnostic::error("memory-operand", self.previous, "an alignment is a power of two, at most 2^32"))
    }

    /// The attributes of a parameter, an argument or a result.
    pub(super) fn attributes(&mut self) -> Result<AttrSet> {
        let mut attributes = SmallVec::<[Attribute; 8]>::new();
        while self.attribute(false, &mut attributes)? {}
        Ok(self.module.attributes.intern(&attributes))
    }

    /// The attributes of a function, a call or a variable, which may name groups and give an alignment.
    pub(super) fn function_attributes(&mut self, align: &mut Option<Align>) -> Result<AttrSet> {
        let (mut attributes, mut groups) = (Vec::new(), SmallVec::new());
        loop {
            if self.eat_word("align") {
                *align = Some(self.alignment()?);
            } else if self.token == Token::AttributeGroup {
                groups.push(self.group_number()?);
                self.groups.first_uses.entry(groups[groups.len() - 1]).or_insert(self.previous);
            } else if !self.attribute(false, &mut attributes)? {
                break;
            }
        }
        let own = self.module.attributes.intern(&attributes);
        if groups.is_empty() {
            return Ok(own);
        }
        Ok(*self.groups.uses.entry((own, groups)).or_insert_with(|| self.module.attributes.reserve()))
    }

    fn group_number(&mut self) -> Result<u32> {
        let number = (self.token == Token::AttributeGroup).then(|| self.slice()[1..].parse().ok()).flatten();
        number.ok_or_else(|| self.expected("an attribute group such as `#0`")).inspect(|_| _ = self.advance())
    }

    /// `attributes #0 = { … }`
    pub(super) fn attribute_group(&mut self) -> Result<()> {
        self.advance();
        let number = self.group_number()?;
        self.expect(Token::Equals)?;
        self.expect(Token::OpenBrace)?;
        let mut attributes = Vec::new();
        while attributes.is_empty() || !self.eat(Token::CloseBrace) {
            if !self.attribute(true, &mut attributes)? {
                return Err(self.expected(if attributes.is_empty() { "an attribute" } else { "an attribute or `}`" }));
            }
        }
        self.groups.defined.entry(number).or_default().extend(attributes);
        Ok(())
    }

    /// Whether the group that is spelled so is defined.
    pub(super) fn has_group(&self, spelled: &str) -> bool {
        spelled[1..].parse().is_ok_and(|number| self.groups.defined.contains_key(&number))
    }

    /// As in LLVM, a group that is never defined is empty.
    pub(super) fn finish_attribute_groups(&mut self) {
        if let Some((_, &span)) = self.groups.first_uses.iter().find(|entry| !self.groups.defined.contains_key(entry.0))
        {
            self.warn(
                "filtered-attributes",
                span,
                "an attribute group is missing, as if a viewer had filtered it out; it is taken as empty",
            );
        }
        for ((own, numbers), &set) in &self.groups.uses {
            let from_groups = numbers.iter().filter_map(|number| self.groups.defined.get(number)).flatten();
            let all: Vec<_> = self.module.attributes[*own].iter().chain(from_groups).copied().collect();
            self.module.attributes.fill(set, &all);
        }
    }
}
