//! What surrounds a declared name: pointers, references, array bounds and parameters.

use super::*;
use specifiers::{Marks, Specifiers, is_restrict};

/// The most parts that a type may have, counted as [`Ty::weight`] does.
pub(super) const TYPE_PARTS: usize = 4096;

pub(super) struct Declared {
    pub name: Option<Name>,
    pub span: Span,
    pub ty: Ty,
    pub marks: Marks,
    pub is_restrict: bool,
    /// Of the function that is declared.
    pub params: Option<Parameters>,
    /// From `asm("…")`.
    pub symbol: Option<Name>,
}

#[derive(Clone, Default)]
pub(super) struct Parameters {
    /// Where the bracket is.
    pub at: usize,
    pub names: Vec<Option<Name>>,
    /// Where each one's default value is.
    pub defaults: Vec<Option<usize>>,
}

enum Suffix {
    Array(Len),
    Function(Vec<Ty>, bool),
}

impl Compiler {
    pub(super) fn type_name(&mut self) -> Result<Ty> {
        let declared = self.nested(|this| this.specifiers().and_then(|it| this.declarator(&it)))?;
        declared.name.map_or(Ok(declared.ty), |name| Err(syntax(declared.span, format!("a type ends before `{name}`"))))
    }

    pub(super) fn declarator(&mut self, specifiers: &Specifiers) -> Result<Declared> {
        let (ty, marks, span) = (specifiers.ty.clone(), specifiers.marks, specifiers.span);
        let mut declared = Declared { name: None, span, ty, marks, is_restrict: false, params: None, symbol: None };
        self.derive(&mut declared)?;
        if matches!(self.text(), "asm" | "__asm" | "__asm__") {
            self.next();
            declared.symbol = Some(String::from_utf8_lossy(&self.bracketed("(", Self::string_bytes)?).into());
        }
        self.attributes(&mut declared.marks)?;
        Ok(declared)
    }

    pub(super) fn named_declarator(&mut self, specifiers: &Specifiers) -> Result<(Name, Declared)> {
        let declared = self.declarator(specifiers)?;
        Ok((declared.name.clone().ok_or_else(|| self.expected("a name"))?, declared))
    }

    fn derive(&mut self, declared: &mut Declared) -> Result<()> {
        self.pointers(declared)?;
        if self.is("[")
            && matches!(declared.ty.referent().unwrap_or(&declared.ty).kind, Kind::Unknown(crate::types::AUTO))
        {
            return Err(self.beyond(self.span(), "a structured binding"));
        }
        let inner = self.at;
        let is_nested =
            self.is("(") && (matches!(self.text_at(inner + 1), "*" | "&" | "(") || self.is_name_in_brackets());
        if is_nested {
            self.skip();
        } else if self.is("operator") && self.is_cpp() {
            let (keyword, symbol) = (self.next(), self.next());
            if symbol.kind != TokenKind::Symbol || matches!(&*symbol.text, "(" | "[" | "=" | "->" | "," | "&&" | "||") {
                return Err(self.beyond(keyword.span, "this operator function"));
            }
            (declared.name, declared.span) =
                (Some(format!("operator{}", symbol.text).into()), keyword.span.to(symbol.span));
        } else if self.is_name() {
            let name = self.next();
            (declared.name, declared.span) = (Some(name.text), name.span);
            if self.is_cpp() && (self.is("::") || self.is("<")) {
                return Err(self.beyond(
                    name.span,
                    if self.is("<") { "a template's specialisation" } else { "a member function" },
                ));
            }
        }
        self.suffixes(declared)?;
        if is_nested { self.visit(inner, |this| this.bracketed("(", |this| this.derive(declared))) } else { Ok(()) }
    }

    fn is_name_in_brackets(&mut self) -> bool {
        self.tokens[self.at + 1].kind == TokenKind::Word && !self.starts_type(self.at + 1)
    }

    fn pointers(&mut self, declared: &mut Declared) -> Result<()> {
        loop {
            self.attributes(&mut declared.marks)?;
            let (ty, is_reference) = (&declared.ty, declared.ty.referent().is_some());
            let derived = match self.text() {
                "*" if is_reference => return Err(mistyped(self.span(), "nothing can point to a reference")),
                "*" => ty.pointer(),
                "&" if is_reference => ty.clone(),
                "&" if self.is_cpp() => Kind::Reference(Rc::new(ty.clone())).into(),
                "&" => {
                    return Err(
                        syntax(self.span(), "C has no references").with_help("use a pointer, or name the file `.cu`")
                    );
                }
                "&&" if self.is_cpp() => return Err(self.beyond(self.span(), "an rvalue reference")),
                word @ ("const" | "volatile") => ty.qualified(word == "const", word == "volatile"),
                word if is_restrict(word) => ty.clone(),
                _ => return Ok(()),
            };
            declared.is_restrict = is_restrict(self.text()) || declared.is_restrict && !self.is("*");
            declared.params = None;
            self.next();
            self.settle(declared, derived)?;
        }
    }

    fn settle(&self, declared: &mut Declared, ty: Ty) -> Result<()> {
        if ty.weight(&self.records) > TYPE_PARTS || ty.depth(&self.records) > limits::NESTING / 2 {
            return Err(Diagnostic::too_large(self.last_span(), "this type has too many parts"));
        }
        declared.ty = ty;
        Ok(())
    }

    fn suffixes(&mut self, declared: &mut Declared) -> Result<()> {
        let (mut suffixes, mut is_restricted) = (Vec::new(), false);
        loop {
            if self.is("[") && self.text_at(self.at + 1) != "[" {
                suffixes.push(Suffix::Array(self.bracketed("[", |this| this.bound(&mut is_restricted))?));
            } else if self.is("(") && self.has_parameters(declared) {
                let read = if self.has_old_parameters() { Self::old_parameters } else { Self::parameters };
                let (params, types, is_variadic) = self.nested(read)?;
                if suffixes.is_empty() {
                    declared.params = Some(params);
                }
                suffixes.push(Suffix::Function(types, is_variadic));
                if self.is_cpp() && (self.eat("noexcept"), self.eat("->")).1 {
                    declared.ty = self.type_name()?;
                }
            } else {
                break;
            }
        }
        for suffix in suffixes.into_iter().rev() {
            let (inner, span) = (declared.ty.clone(), declared.span);
            declared.is_restrict = is_restricted;
            let kind = match suffix {
                Suffix::Array(_) if inner.referent().is_some() => {
                    return Err(mistyped(span, "an array cannot hold references"));
                }
                Suffix::Array(len) => {
                    self.require_complete(&inner, span)?;
                    if matches!(len, Len::Fixed(len) if (u128::from(len) * u128::from(self.size_of(&inner).max(1))) >> 48 != 0)
                    {
                        return Err(Diagnostic::too_large(span, "this array is too large"));
                    }
                    Kind::Array(Rc::new(inner), len)
                }
                Suffix::Function(..)
                    if matches!(inner.kind, Kind::Array(..) | Kind::Function(_)) || inner.is_variable() =>
                {
                    return Err(mistyped(span, format!("a function cannot return {}", self.describe(&inner))));
                }
                Suffix::Function(params, is_variadic) => {
                    Kind::Function(Rc::new(Prototype { result: inner.plain(), params, is_variadic }))
                }
            };
            self.settle(declared, kind.into())?;
        }
        Ok(())
    }

    /// Tells a function's parameters from the arguments of C++'s `dim3 grid(4, 4)`.
    fn has_parameters(&mut self, declared: &Declared) -> bool {
        let first = self.at + 1;
        !self.is_cpp()
            || declared.name.is_none()
            || declared.ty.kind == Kind::Void
            || matches!(self.text_at(first), ")" | "...")
            || self.text_at(self.after(self.at)) == "{"
            || self.starts_type(first) && !self.is_construction(first)
    }

    fn bound(&mut self, is_restricted: &mut bool) -> Result<Len> {
        while is_restrict(self.text()) || matches!(self.text(), "static" | "const" | "volatile") {
            *is_restricted |= is_restrict(&self.next().text);
        }
        if self.is("]") {
            return Ok(Len::Unknown);
        } else if self.is("*") && self.text_at(self.at + 1) == "]" {
            self.next();
            return Ok(Len::Variable(self.module.poison(Type::PTR)));
        }
        let bound = self.folding(Self::assignment)?;
        let span = bound.span;
        if !bound.ty.is_integer() {
            return Err(mistyped(span, format!("an array's length is an integer, not {}", self.describe(&bound.ty))));
        }
        let count = self.converted(bound, &Ty::int(64, true))?;
        match self.module.as_signed(count) {
            Some(..0) => Err(mistyped(span, "an array's length cannot be negative")),
            Some(len) => Ok(Len::Fixed(len as u64)),
            None if self.scopes.depth() == 0 => Err(constants::not_constant(span)),
            None if !self.frame.is_evaluated => Ok(Len::Variable(self.module.poison(Type::PTR))),
            None => {
                self.frame.span = span;
                Ok(Len::Variable(self.length_slot(count)))
            }
        }
    }

    /// An array or function becomes a pointer.
    pub(super) fn parameter(&mut self) -> Result<(Declared, Option<usize>)> {
        let specifiers = self.specifiers()?;
        let mut declared = self.declarator(&specifiers)?;
        match declared.ty.kind {
            Kind::Array(..) | Kind::Function(_) => declared.ty = declared.ty.decayed(),
            Kind::Void => return Err(mistyped(declared.span, "a parameter cannot be `void`")),
            Kind::Unknown(crate::types::AUTO) => return Err(self.beyond(declared.span, "an `auto` parameter")),
            _ => {}
        }
        let default = (self.is_cpp() && self.eat("=")).then_some(self.at);
        self.at = default.map_or(self.at, |at| self.find(at, &[","]));
        Ok((declared, default))
    }

    fn parameters(&mut self) -> Result<(Parameters, Vec<Ty>, bool)> {
        let (mut params, mut types, mut is_variadic) =
            (Parameters { at: self.at, ..Parameters::default() }, Vec::new(), false);
        if self.text_at(self.at + 1) == "void" && self.text_at(self.at + 2) == ")" {
            self.skip();
            return Ok((params, types, false));
        }
        let mut one = |this: &mut Self| {
            if is_variadic || this.eat("...") {
                return if std::mem::replace(&mut is_variadic, true) { Err(this.expected("`)`")) } else { Ok(()) };
            }
            let (declared, default) = this.parameter()?;
            // A later bound may name it.
            let place = Place::new(this.module.poison(Type::PTR), 1);
            let object = Rc::new(Object { ty: declared.ty.clone(), place, span: declared.span, global: None });
            declared
                .name
                .iter()
                .try_for_each(|name| this.declare(name, declared.span, Binding::Object(object.clone())))?;
            types.push(declared.ty.plain());
            params.names.push(declared.name);
            params.defaults.push(default);
            Ok(())
        };
        self.scoped(|this| this.unevaluated(|this| this.bracketed("(", |this| this.list(")", &mut one))))?;
        Ok((params, types, is_variadic))
    }

    /// As in `int add(a, b) int a, b; {`.
    fn has_old_parameters(&mut self) -> bool {
        let (first, after) = (self.at + 1, self.after(self.at));
        let is_listed = self.tokens[first].kind == TokenKind::Word && matches!(self.text_at(first + 1), "," | ")");
        !self.is_cpp() && self.scopes.depth() == 0 && is_listed && !self.starts_type(first) && self.starts_type(after)
    }

    /// Writes them as a prototype has them, and reads that.
    fn old_parameters(&mut self) -> Result<(Parameters, Vec<Ty>, bool)> {
        let (span, mut declarations) = (self.span(), FxHashMap::default());
        let names = self.bracketed("(", |this| this.list(")", Self::word))?;
        while !self.is("{") {
            let (start, specifiers) = (self.at, self.specifiers()?);
            let shared = start..self.at;
            self.list(";", |this| {
                let start = this.at;
                let name = this.scoped(|this| this.named_declarator(&specifiers))?.0;
                Ok(declarations.insert(name, [shared.clone(), start..this.at]))
            })?;
            self.expect(";")?;
        }
        let (symbol, mut tokens) = (|text| Token::new(TokenKind::Symbol, text, span), Vec::new());
        for name in names {
            tokens.push(symbol(if tokens.is_empty() { "(" } else { "," }));
            match declarations.remove(&name.text) {
                Some(parts) => tokens.extend(parts.into_iter().flatten().map(|at| self.tokens[at].clone())),
                None => tokens.extend([Token::new(TokenKind::Word, "int", name.span), name]),
            }
            if tokens.len() > TYPE_PARTS {
                return Err(Diagnostic::too_large(span, "this type has too many parts"));
            }
        }
        tokens.extend([symbol(")"), Token::new(TokenKind::End, "", span)]);
        let start = self.append(tokens)?;
        self.visit(start, Self::parameters)
    }
}
