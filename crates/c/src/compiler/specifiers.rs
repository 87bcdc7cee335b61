//! The words that start a declaration: its type, qualifiers and attributes.

use super::*;
use crate::types::{AUTO, Int};

#[derive(Clone)]
pub(super) struct Specifiers {
    pub ty: Ty,
    pub span: Span,
    pub marks: Marks,
}

/// All that is said of a declared thing besides its type.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    pub is_typedef: bool,
    pub is_extern: bool,
    pub is_static: bool,
    pub is_inline: bool,
    pub is_constexpr: bool,
    pub is_kernel: bool,
    pub on_host: bool,
    pub on_device: bool,
    pub is_managed: bool,
    pub is_packed: bool,
    pub is_weak: bool,
    pub space: Option<AddressSpace>,
    /// `alwaysinline` or `noinline`.
    pub inlining: Option<&'static str>,
    pub align: u64,
    /// Where the bracket of `__launch_bounds__` is.
    pub bounds: Option<usize>,
}

/// Those that change what a program computes. All others are hints.
const REFUSED_ATTRIBUTES: [&str; 12] = [
    "vector_size",
    "ext_vector_type",
    "mode",
    "cleanup",
    "constructor",
    "destructor",
    "alias",
    "address_space",
    "transparent_union",
    "ms_struct",
    "scalar_storage_order",
    "overloadable",
];

fn is_type_word(word: &str) -> bool {
    matches!(
        word,
        "void"
            | "char"
            | "short"
            | "int"
            | "long"
            | "float"
            | "double"
            | "signed"
            | "unsigned"
            | "_Bool"
            | "_Float16"
            | "__int128"
            | "_Complex"
    )
}

pub(super) fn is_attribute(word: &str) -> bool {
    matches!(word, "__attribute__" | "__launch_bounds__" | "__align__" | "_Alignas" | "alignas" | "__declspec")
}

pub(super) fn is_restrict(word: &str) -> bool {
    matches!(word, "restrict" | "__restrict" | "__restrict__")
}

fn is_specifier(word: &str, is_cpp: bool) -> bool {
    is_type_word(word)
        || is_attribute(word)
        || matches!(
            word,
            "const" | "volatile" | "struct" | "union" | "enum" | "typedef" | "extern" | "static" | "auto" | "register"
        )
        || matches!(
            word,
            "inline"
                | "__inline"
                | "__inline__"
                | "_Noreturn"
                | "__typeof__"
                | "typeof"
                | "_Thread_local"
                | "__thread"
                | "_Atomic"
        )
        || is_cpp
            && matches!(
                word,
                "constexpr" | "class" | "typename" | "decltype" | "thread_local" | "__forceinline__" | "__noinline__"
            )
        || is_cpp
            && matches!(
                word,
                "__global__"
                    | "__device__"
                    | "__host__"
                    | "__shared__"
                    | "__constant__"
                    | "__managed__"
                    | "__grid_constant__"
            )
}

pub(super) fn is_other_cpp(word: &str) -> bool {
    matches!(
        word,
        "new"
            | "delete"
            | "this"
            | "throw"
            | "try"
            | "virtual"
            | "friend"
            | "private"
            | "protected"
            | "public"
            | "explicit"
    ) || matches!(word, "mutable" | "dynamic_cast" | "typeid" | "template" | "operator" | "concept" | "requires")
}

pub(super) fn is_keyword(word: &str, is_cpp: bool) -> bool {
    is_specifier(word, is_cpp)
        || matches!(
            word,
            "if" | "else"
                | "for"
                | "while"
                | "do"
                | "switch"
                | "case"
                | "default"
                | "break"
                | "continue"
                | "return"
                | "goto"
                | "sizeof"
        )
        || is_cpp && (is_other_cpp(word) || matches!(word, "namespace" | "using"))
}

impl Compiler {
    pub(super) fn starts_type(&mut self, at: usize) -> bool {
        is_specifier(self.text_at(at), self.is_cpp())
            || self.is_cpp() && self.text_at(at) == "[" && self.text_at(at + 1) == "["
            || self.path_at(at).is_some_and(|(path, end)| {
                matches!(self.lookup(&path), Some(Binding::Type(_))) || self.names_class_template(&path, end)
            })
    }

    /// Whether the type at `at` starts an expression, as in `float(x)`.
    pub(super) fn is_construction(&mut self, at: usize) -> bool {
        let is_one_word = is_type_word(self.text_at(at)) || !is_specifier(self.text_at(at), true);
        let Some((path, mut next)) = self.path_at(at).filter(|_| self.is_cpp() && is_one_word) else { return false };
        if self.names_class_template(&path, next) {
            next = self.after(self.find(next, &[">"]));
        }
        let is_declarator =
            || matches!(self.text_at(next + 1), "*" | "&") && matches!(self.text_at(self.after(next)), "[" | "(");
        self.text_at(next) == "{" || self.text_at(next) == "(" && !is_declarator()
    }

    pub(super) fn specifiers(&mut self) -> Result<Specifiers> {
        let (start, mut marks, mut words, mut named) = (self.span(), Marks::default(), Vec::<Name>::new(), None);
        let (mut is_const, mut is_volatile, first) = (false, false, self.at);
        loop {
            self.attributes(&mut marks)?;
            let (word, span, has_type) = (self.token().text.clone(), self.span(), named.is_some() || !words.is_empty());
            if !is_specifier(&word, self.is_cpp()) {
                if has_type {
                    break;
                } else if self.lacks_type(self.at > first) {
                    self.warn(Diagnostic::error(
                        "implicit-int",
                        span,
                        format!("`{word}` has no type, so it is an `int`"),
                    ));
                    break;
                }
                named = Some(self.named_type()?);
                continue;
            }
            match &*word {
                "struct" | "union" | "class" | "enum" | "typeof" | "__typeof__" | "decltype" if has_type => {
                    return Err(self.expected("`;` or a name"));
                }
                _ if named.is_some() && is_type_word(&word) => return Err(self.expected("`;` or a name")),
                "struct" | "union" | "class" | "enum" => {
                    named = Some(self.nested(if &*word == "enum" { Self::enumeration } else { Self::record })?);
                    continue;
                }
                "typeof" | "__typeof__" | "decltype" => {
                    named = Some(self.nested(Self::type_of_operand)?);
                    continue;
                }
                "_Complex" | "_Atomic" | "_Thread_local" | "__thread" | "thread_local" => {
                    return Err(self.beyond(span, format!("`{word}`")));
                }
                "auto" if self.is_cpp() => named = Some(Kind::Unknown(AUTO).into()),
                "const" | "__grid_constant__" => is_const = true,
                "volatile" => is_volatile = true,
                "typedef" => marks.is_typedef = true,
                "extern" => marks.is_extern = true,
                "static" => marks.is_static = true,
                "constexpr" => marks.is_constexpr = true,
                "inline" | "__inline" | "__inline__" => marks.is_inline = true,
                "__forceinline__" => (marks.is_inline, marks.inlining) = (true, Some("alwaysinline")),
                "__noinline__" => marks.inlining = Some("noinline"),
                "__global__" => marks.is_kernel = true,
                "__host__" => marks.on_host = true,
                "__device__" => marks.on_device = true,
                "__managed__" => (marks.on_device, marks.is_managed) = (true, true),
                "__shared__" => marks.space = Some(AddressSpace::SHARED),
                "__constant__" => marks.space = Some(AddressSpace::CONSTANT),
                _ if is_type_word(&word) => words.push(word),
                _ => {}
            }
            self.next();
            self.at += usize::from(marks.is_extern && self.token().kind == TokenKind::String);
        }
        let span = self.since(start);
        let ty = named.map_or_else(|| self.basic_type(&words, span), Ok)?;
        Ok(Specifiers { ty: ty.qualified(is_const, is_volatile), span, marks })
    }

    /// Old C has `main() {` and `static count = 0;`.
    fn lacks_type(&mut self, has_specifier: bool) -> bool {
        let (next, after) = (self.text_at(self.at + 1), self.after((self.at + 1).min(self.tokens.len() - 1)));
        let is_function =
            next == "(" && self.scopes.depth() == 0 && !matches!(self.text_at(after), ";" | "," | "(" | "[");
        let is_declared = is_function || has_specifier && matches!(next, "=" | ";" | "[");
        !self.is_cpp() && self.is_name() && is_declared && !self.starts_type(self.at)
    }

    fn named_type(&mut self) -> Result<Ty> {
        let start = self.span();
        let (mut path, end) =
            self.path_at(self.at).filter(|_| self.is_name() || self.is("::")).ok_or_else(|| self.expected("a type"))?;
        self.at = end;
        self.specialise(&mut path)?;
        match self.lookup(&path) {
            Some(Binding::Type(ty)) => Ok(ty),
            _ => Err(self.unknown(&path, self.since(start), "type")),
        }
    }

    fn type_of_operand(&mut self) -> Result<Ty> {
        let is_decltype = self.next().is("decltype");
        if self.is("(") && self.is_type_in_brackets() {
            return self.bracketed("(", Self::type_name);
        }
        let is_name = self.text_at(self.at + 2) == ")";
        if is_decltype
            && is_name
            && let Some(Binding::Object(object)) = self.lookup(&self.tokens[self.at + 1].text.clone())
        {
            self.skip();
            return Ok(object.ty.clone());
        }
        let operand = self.bracketed("(", |this| this.unevaluated(Self::expression))?;
        let is_reference =
            is_decltype && operand.place().is_some() && !operand.ty.is_aggregate() && !self.is_member_at(self.at - 2);
        Ok(if is_reference { Kind::Reference(Rc::new(operand.ty)).into() } else { operand.ty })
    }

    fn basic_type(&mut self, words: &[Name], span: Span) -> Result<Ty> {
        let has = |word: &str| words.iter().any(|it| &**it == word);
        let mut rest: Vec<_> =
            words.iter().map(|word| &**word).filter(|word| !matches!(*word, "signed" | "unsigned")).collect();
        let signs = words.len() - rest.len();
        rest.sort_unstable();
        let int = |bits, is_twin| Kind::Int(Int { bits, is_signed: !has("unsigned"), is_twin, enumeration: None });
        Ok(Ty::from(match (&rest[..], signs) {
            (["void"], 0) => Kind::Void,
            (["_Bool"], 0) => Kind::Bool,
            (["_Float16"], 0) => Kind::Float(16),
            (["float"], 0) => Kind::Float(32),
            (["double"], 0) => Kind::Float(64),
            (["double", "long"], 0) => {
                self.warn(Diagnostic::error(
                    "long-double",
                    span,
                    "`long double` is the same as `double` here, as it is on a GPU",
                ));
                Kind::Float(64)
            }
            (["char"], ..2) => int(8, signs == 0),
            (["short"] | ["int", "short"], ..2) => int(16, false),
            ([] | ["int"], ..2) => int(32, false),
            (["long"] | ["int", "long"], ..2) => int(64, false),
            (["long", "long"] | ["int", "long", "long"], ..2) => int(64, true),
            (["__int128"], ..2) => int(128, false),
            _ => return Err(syntax(span, "these words do not make a type")),
        }))
    }

    pub(super) fn attributes(&mut self, marks: &mut Marks) -> Result<()> {
        loop {
            if self.is("[") && self.text_at(self.at + 1) == "[" && self.is_cpp() {
                self.skip();
                continue;
            } else if !is_attribute(self.text()) {
                return Ok(());
            }
            match &*self.next().text {
                "__attribute__" => {
                    _ = self.bracketed("(", |this| {
                        this.bracketed("(", |this| this.list(")", |this| this.attribute(marks)))
                    })?
                }
                "__declspec" => self.bracketed("(", |this| this.attribute(marks))?,
                "__launch_bounds__" => self.skip_noting(&mut marks.bounds),
                _ => self.alignment(marks)?,
            }
        }
    }

    fn skip_noting(&mut self, position: &mut Option<usize>) {
        *position = Some(self.at);
        self.skip();
    }

    fn attribute(&mut self, marks: &mut Marks) -> Result<()> {
        let name = if self.is_word() { self.next() } else { return Err(self.expected("an attribute")) };
        match name.text.trim_matches('_') {
            "aligned" | "align" if self.is("(") => return self.alignment(marks),
            "aligned" => marks.align = marks.align.max(16),
            "packed" => marks.is_packed = true,
            "weak" => marks.is_weak = true,
            "always_inline" => marks.inlining = Some("alwaysinline"),
            "noinline" => marks.inlining = Some("noinline"),
            "global" => marks.is_kernel = true,
            "host" => marks.on_host = true,
            "device" => marks.on_device = true,
            "shared" => marks.space = Some(AddressSpace::SHARED),
            "constant" => marks.space = Some(AddressSpace::CONSTANT),
            other if REFUSED_ATTRIBUTES.contains(&other) => {
                return Err(self.beyond(name.span, format!("the attribute `{other}`")));
            }
            _ => {}
        }
        if self.is("(") {
            self.skip();
        }
        Ok(())
    }

    fn alignment(&mut self, marks: &mut Marks) -> Result<()> {
        let start = self.span();
        let bytes = match self.is("(") && self.is_type_in_brackets() {
            true => self.bracketed("(", Self::type_name).map(|ty| self.align_of(&ty))?,
            false => self.bracketed("(", Self::constant_integer)? as u64,
        };
        if !bytes.is_power_of_two() || bytes > 1 << 20 {
            return Err(mistyped(self.since(start), "an alignment is a power of two, up to 2^20"));
        }
        marks.align = marks.align.max(bytes);
        Ok(())
    }
}
