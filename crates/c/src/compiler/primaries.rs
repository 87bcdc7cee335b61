//! The expressions that have no operator: literals, names, and C++'s casts.

use super::*;
use crate::literals::{self, Number};
use conversions::Conversion;

impl Compiler {
    pub(super) fn primary(&mut self) -> Result<Expr> {
        let (span, is_cpp) = (self.span(), self.is_cpp());
        match (self.token().kind, &*self.token().text.clone()) {
            (TokenKind::Number, _) => self.number(),
            (TokenKind::String, _) => self.string_bytes().map(|bytes| self.string(bytes, self.since(span))),
            (TokenKind::Character, text) => {
                let value = literals::character(text)
                    .ok_or_else(|| syntax(span, "this is not one character; a string has double quotes"))?;
                self.next();
                Ok(self.integer(if is_cpp { Ty::char() } else { Ty::int(32, true) }, span, value as u64))
            }
            (_, "(") if self.text_at(self.at + 1) == "{" => Err(self.beyond(span, "a statement in an expression")),
            (_, "(") => self.bracketed("(", Self::expression).map(|expr| Expr { span: self.since(span), ..expr }),
            (_, "[") if is_cpp => Err(self.beyond(span, "a lambda")),
            (_, "_Generic") => Err(self.beyond(span, "`_Generic`")),
            (_, "static_cast" | "reinterpret_cast" | "const_cast") if is_cpp => self.named_cast(),
            (_, "__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__") => {
                self.next();
                Ok(self.string(self.frame.name.as_bytes().to_vec(), span))
            }
            _ if is_cpp && self.starts_type(self.at) => self.construction(),
            _ if self.is_name() || self.is("::") => self.named(),
            _ => Err(self.expected("an expression")),
        }
    }

    fn number(&mut self) -> Result<Expr> {
        let token = self.next();
        let number =
            literals::number(&token.text).ok_or_else(|| syntax(token.span, "this number is malformed or too large"))?;
        let bits = match number {
            Number::Integer(value, _) => value,
            Number::Float(value, 32) => (value as f32).to_bits().into(),
            Number::Float(value, _) => value.to_bits(),
        };
        Ok(self.integer(number.kind().into(), token.span, bits))
    }

    /// Of one string, or of several in a row. The last zero is not among them.
    pub(super) fn string_bytes(&mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if self.token().kind != TokenKind::String {
            return Err(self.expected("a string"));
        }
        while self.token().kind == TokenKind::String {
            let token = self.next();
            bytes.extend(
                literals::unquote(&token.text)
                    .ok_or_else(|| syntax(token.span, "this string has an unknown escape"))?,
            );
        }
        Ok(bytes)
    }

    pub(super) fn string(&mut self, mut bytes: Vec<u8>, span: Span) -> Expr {
        bytes.push(0);
        let ty = Ty::from(Kind::Array(Rc::new(Ty::char()), Len::Fixed(bytes.len() as u64)));
        let id = self.strings.get(&bytes).copied().unwrap_or_else(|| {
            let ir = self.memory_type(&ty);
            let contents = self.module.constant(ir, ConstKind::Bytes(bytes.clone().into()));
            let id = self.private_constant(".str", contents, 1, span);
            *self.strings.entry(bytes).or_insert(id)
        });
        Expr::at(ty, span, Place::new(self.module.address_of(id), 1))
    }

    fn named_cast(&mut self) -> Result<Expr> {
        let keyword = self.next();
        self.expect("<")?;
        let ty = self.type_name()?;
        self.expect(">")?;
        let operand = self.bracketed("(", Self::expression)?;
        let span = self.since(keyword.span);
        self.frame.span = span;
        match (ty.referent(), operand.place()) {
            (Some(target), Some(place)) if keyword.is("reinterpret_cast") => {
                Ok(self.referent(target, span, place.address))
            }
            _ => self.convert(operand, &ty, Conversion::Cast).map(|it| Expr { span, ..it }),
        }
    }

    /// `float(x)`, `dim3(x, y)` or `Point{x, y}`.
    fn construction(&mut self) -> Result<Expr> {
        let start = self.span();
        let ty = self.specifiers()?.ty;
        if self.is("{") {
            return self.braced_value(&ty, "tmp");
        }
        let arguments = self.arguments()?;
        self.construct(&ty, arguments, self.since(start))
    }

    fn named(&mut self) -> Result<Expr> {
        let start = self.span();
        let (mut path, end) = self.path_at(self.at).ok_or_else(|| self.expected("a name"))?;
        self.at = end;
        self.specialise(&mut path)?;
        let span = self.since(start);
        match self.lookup(&path) {
            Some(Binding::Object(object)) => self.variable(&path, &object, span),
            Some(Binding::Value(value)) => Ok(Expr { span, ..(*value).clone() }),
            Some(Binding::Functions(set)) => {
                if let [Callable::Function(index)] = set[..]
                    && !self.functions[index].around.is_library
                {
                    let function = &self.functions[index];
                    self.mention(span, function.span, &Kind::Function(function.prototype.clone()).into());
                }
                if let Some(reason) = self.all_skipped(&set) {
                    return Err(Box::new(reason.clone()).with_label(span, format!("`{path}` is needed here")));
                }
                let is_template = self.is("<") && set.iter().any(|it| matches!(it, Callable::Template(_)));
                let given = if is_template { Some(self.template_arguments()?) } else { None };
                let overloads = overloads::Overloads { name: path, set, given };
                Ok(Expr { form: Form::Functions(Rc::new(overloads)), ..Expr::nothing(self.since(start)) })
            }
            Some(Binding::Type(_) | Binding::Namespace(_)) => Err(syntax(span, format!("`{path}` is not a value"))),
            None if let Some(result) = self.builtin(&path, span)? => Ok(result),
            _ => {
                let what = if self.is("(") || self.is("<<<") {
                    "function"
                } else if self.is_name() {
                    "type"
                } else {
                    "variable"
                };
                Err(self.unknown(&path, span, what))
            }
        }
    }

    pub(super) fn variable(&mut self, name: &Name, object: &Object, span: Span) -> Result<Expr> {
        self.frame.span = span;
        self.mention(span, object.span, &object.ty);
        self.check_sharing(name, object, span)?;
        let Some(id) = object.global else { return Ok(self.object(object, span)) };
        let is_hosts = self.module[id].space == AddressSpace::GENERIC
            && !object.ty.innermost().is_const
            && !self.directives.on_device.contains(&id);
        if self.frame.side == Side::Device && is_hosts && self.frame.is_evaluated {
            let help = if self.is_cpp() {
                "pass it as an argument, or declare it `__device__`"
            } else {
                "pass it as an argument, or name it in `#pragma omp declare target`"
            };
            let error = Diagnostic::error(
                "wrong-side",
                span,
                format!("`{name}` is in the host's memory, which the device cannot reach"),
            );
            return Err(error.with_label(object.span, "declared here").with_help(help));
        }
        let own = self.own_copy(id, object);
        Ok(self.object(own.as_ref().unwrap_or(object), span))
    }
}
