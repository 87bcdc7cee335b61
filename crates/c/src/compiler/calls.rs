//! Calls, and the addresses of functions.

use super::*;
use conversions::Conversion;
use overloads::Overloads;
use scopes::Surroundings;

impl Compiler {
    pub(super) fn arguments(&mut self) -> Result<Vec<Expr>> {
        self.bracketed("(", |this| this.list(")", Self::argument))
    }

    pub(super) fn call(&mut self, callee: Expr) -> Result<Expr> {
        let start = callee.span;
        if let Form::Functions(overloads) = &callee.form {
            let takes_reference = overloads.set.iter().any(|callable| self.takes_reference(callable));
            let arguments = self.wanting_place(takes_reference, Self::arguments)?;
            let index = self.choose(overloads, &arguments, self.since(start))?;
            return self.call_function(index, arguments, self.since(start));
        }
        let Some(Kind::Function(prototype)) = callee.ty.decayed().pointee().map(|it| it.kind.clone()) else {
            return Err(mistyped(start, format!("this is {}, not a function", self.describe(&callee.ty))));
        };
        let (target, arguments) = (self.scalar(callee)?.0, self.arguments()?);
        self.check_count("the function", &prototype, 0, arguments.len(), self.since(start))?;
        self.call_address(target, &prototype, arguments, self.since(start))
    }

    pub(super) fn check_count(
        &self,
        name: &str,
        prototype: &Prototype,
        defaults: usize,
        given: usize,
        span: Span,
    ) -> Result<()> {
        let wanted = prototype.params.len();
        match given + defaults >= wanted && (given <= wanted || prototype.is_variadic) {
            true => Ok(()),
            false => Err(mistyped(
                span,
                format!("{name} takes {wanted} argument{}, not {given}", if wanted == 1 { "" } else { "s" }),
            )),
        }
    }

    pub(super) fn call_library(&mut self, name: &str, arguments: Vec<Expr>, span: Span) -> Result<Expr> {
        let Some(Binding::Functions(set)) = self.in_library(name) else {
            return Err(self.unknown(name, span, "function"));
        };
        let index = self.choose(&Overloads { name: name.into(), set, given: None }, &arguments, span)?;
        self.call_function(index, arguments, span)
    }

    pub(super) fn library_record(&self, ty: &Ty) -> Option<&str> {
        if let Kind::Record(index) = ty.kind {
            Some(&self.records[index]).filter(|it| it.is_library).map(|it| &*it.name)
        } else {
            None
        }
    }

    /// Only the library's types have member functions, which are written as plain ones.
    pub(super) fn method(&mut self, object: Expr, name: &Token) -> Result<Expr> {
        let (start, function) = (object.span, format!("__method_{}", name.text));
        if !self.library_record(&object.ty).is_some_and(|it| it.starts_with("__cg_"))
            || self.in_library(&function).is_none()
        {
            return Err(self.beyond(name.span, format!("the member function `{}`", name.text)));
        }
        let arguments = [vec![object], self.arguments()?].concat();
        self.call_library(&function, arguments, self.since(start))
    }

    pub(super) fn has_constructor(&self, ty: &Ty) -> bool {
        matches!(self.library_record(ty), Some("dim3" | "__cg_thread_group"))
    }

    /// What `T(arguments)` gives.
    pub(super) fn construct(&mut self, ty: &Ty, mut arguments: Vec<Expr>, span: Span) -> Result<Expr> {
        self.frame.span = span;
        if self.has_constructor(ty) && !matches!(&arguments[..], [only] if only.ty.kind == ty.kind) {
            return self.call_library(&format!("make_{}", ty.plain().describe(&self.records)), arguments, span);
        }
        match (arguments.pop(), arguments.is_empty()) {
            (Some(only), true) => self.convert(only, ty, Conversion::Cast).map(|it| Expr { span, ..it }),
            (None, _) if ty.is_aggregate() => {
                let (place, size) = (self.temporary("tmp", ty, span)?, self.size_value(ty));
                self.clear(place.address, size);
                Ok(Expr::at(ty.clone(), span, place))
            }
            (None, _) => {
                let zero = self.integer(Ty::int(32, true), span, 0);
                self.convert(zero, ty, Conversion::Cast)
            }
            _ => Err(mistyped(span, format!("{} has no constructor", self.describe(ty)))
                .with_help("put the values in braces")),
        }
    }

    /// With the default values of those that are missing.
    pub(super) fn complete_arguments(
        &mut self,
        function: &Function,
        mut arguments: Vec<Expr>,
        span: Span,
    ) -> Result<Vec<Expr>> {
        let defaults = function.params.defaults.iter().rev().map_while(|it| *it).count();
        let counted =
            self.check_count(&format!("`{}`", function.name), &function.prototype, defaults, arguments.len(), span);
        counted.map_err(|error| {
            error.with_label(if function.around.is_library { Span::NONE } else { function.span }, "declared here")
        })?;
        for (at, param) in function.params.defaults.iter().zip(&function.prototype.params).skip(arguments.len()) {
            let read =
                |this: &mut Self| this.argument().and_then(|value| this.convert(value, param, Conversion::Implicit));
            arguments.push(Expr { span, ..self.within(&function.around, at.unwrap_or_default(), span, read)? });
        }
        Ok(arguments)
    }

    pub(super) fn call_function(&mut self, index: usize, arguments: Vec<Expr>, span: Span) -> Result<Expr> {
        let function = self.functions[index].clone();
        let arguments = self.complete_arguments(&function, arguments, span)?;
        self.frame.span = span;
        if function.marks.is_kernel {
            let error = Diagnostic::error(
                "wrong-side",
                span,
                format!("`{}` is a kernel, and has to be launched", function.name),
            );
            return Err(error.with_help("write `<<<blocks, threads>>>` before the arguments"));
        }
        self.check_side(&function, span)?;
        self.check_format(&function, &arguments, span);
        let is_known = |argument: &Expr| match argument.form {
            Form::Value(value) | Form::Truth(value) | Form::Place(Place { known: Some(value), .. }) => {
                value.as_const().is_some()
            }
            _ => false,
        };
        let is_folded = function.marks.is_constexpr
            && self.frame.wants_constant
            && self.frame.is_evaluated
            && arguments.iter().all(is_known);
        let may_fold = function.around.is_library && self.frame.wants_constant && arguments.iter().all(is_known);
        if may_fold && let Some(value) = self.constant_maths(&function, &arguments, span)? {
            return Ok(value);
        }
        let is_expression =
            |&body: &usize| self.text_at(body + 1) == "return" && self.find(body + 1, &[";"]) + 2 == self.after(body);
        let is_deduced = function.prototype.result.has_unknown();
        match function.body.filter(is_expression) {
            Some(body) if function.around.is_library || is_folded || is_deduced => {
                self.expand(&function, body + 2, arguments, span)
            }
            _ if is_deduced => {
                Err(self.beyond(function.span, "an `auto` result of a function with several statements"))
            }
            _ => {
                self.frame.unfolded = self.frame.unfolded.or(is_folded.then_some(span));
                let id = self.function_id(index, self.frame.side, self.frame.is_evaluated);
                let target = self.module.address_of(id);
                self.call_address(target, &function.prototype, arguments, span)
            }
        }
    }

    pub(super) fn check_side(&self, function: &Function, span: Span) -> Result<()> {
        let (marks, is_library) = (function.marks, function.around.is_library);
        let is_for_both = marks.is_constexpr
            || !marks.on_host && !marks.on_device && (is_library || !self.is_cpp() || function.body.is_none());
        let is_intrinsic = function.symbol.as_ref().is_some_and(|symbol| symbol.starts_with("llvm.nvvm."));
        let (fits, here, help) = match self.frame.side {
            Side::Host => {
                (!is_intrinsic && (marks.on_host || !marks.on_device || is_for_both), "host", "mark it `__host__` too")
            }
            Side::Device => (marks.on_device || is_for_both, "device", "mark it `__device__`"),
        };
        if fits || !self.frame.is_evaluated {
            return Ok(());
        }
        if is_library && matches!(&*function.name, "malloc" | "free") {
            return Err(Diagnostic::unsupported(span, format!("`{}` on the device", function.name)));
        }
        let error =
            Diagnostic::error("wrong-side", span, format!("`{}` cannot be called on the {here}", function.name));
        Err(if is_library { error } else { error.with_label(function.span, "declared here").with_help(help) })
    }

    /// Has the one expression that a function returns take the place of the call.
    fn expand(&mut self, function: &Function, at: usize, arguments: Vec<Expr>, span: Span) -> Result<Expr> {
        let mut around: Surroundings = function.around.clone();
        for ((argument, param), name) in
            arguments.into_iter().zip(&function.prototype.params).zip(&function.params.names)
        {
            let mut value = self.convert(argument, param, Conversion::Implicit)?;
            // The parameter may be used again, so [`Compiler::branch`] must not take its `&&` or `||` apart.
            if let Form::Value(scalar) = value.form
                && let Some(phi) = scalar.as_inst().filter(|&it| self.frame.body[it].op == Op::Phi)
            {
                self.frame.body[phi].name = None;
            }
            if param.is_aggregate() && !function.around.is_library {
                value = self.copied(value, param, span)?;
                value.ty = value.ty.qualified(true, false);
            }
            around.bindings.extend(name.clone().map(|name| (name, Binding::Value(Rc::new(value)))));
        }
        let result = self.within(&around, at, span, |this| {
            let value = if this.is("{") { this.argument()? } else { this.expression()? };
            let ty = this.deduce_auto(&function.prototype.result, &value)?;
            this.frame.span = span;
            let value = this.convert(value, &ty, Conversion::Implicit)?;
            if ty.is_aggregate() && this.text_at(at) != "{" { this.copied(value, &ty, span) } else { Ok(value) }
        })?;
        Ok(Expr { span, ..result })
    }

    /// A struct that is passed or returned is a copy.
    fn copied(&mut self, value: Expr, ty: &Ty, span: Span) -> Result<Expr> {
        let Some(source) = value.place() else { return Ok(value) };
        let copy = self.temporary("tmp", ty, span)?;
        self.store(copy, ty, value)?;
        Ok(Expr::at(ty.clone(), span, Place { known: source.known, ..copy }))
    }

    fn call_address(&mut self, target: Value, prototype: &Prototype, arguments: Vec<Expr>, span: Span) -> Result<Expr> {
        self.frame.span = span;
        let result = &prototype.result;
        let returned = if result.is_aggregate() { Some(self.temporary("agg.tmp", result, span)?) } else { None };
        let mut values: Vec<_> = returned.iter().map(|place| place.address).collect();
        for (index, argument) in arguments.into_iter().enumerate() {
            let argument =
                if index < prototype.params.len() { argument } else { self.function_pointer(&argument, None)? };
            let param = match (prototype.params.get(index), argument.value_type()) {
                (Some(param), _) => param.clone(),
                (None, ty) if ty.is_aggregate() => {
                    return Err(mistyped(argument.span, "a struct cannot be passed through `...`"));
                }
                (None, ty) if ty.is_float() => Kind::Float(64).into(),
                (None, ty) => ty.promoted(),
            };
            let value = self.convert(argument, &param, Conversion::Implicit)?;
            values.push(match value.place() {
                // `byval` promises the type's alignment, which a member of a packed struct may lack.
                Some(place) if param.is_aggregate() && place.align < self.align_of(&param) => {
                    let copy = self.temporary("agg.tmp", &param, span)?;
                    self.store(copy, &param, value).map(|_| copy.address)?
                }
                Some(place) => place.address,
                None => self.scalar(value)?.0,
            });
        }
        let (signature, attributes) = self.signature(prototype);
        self.frame.span = span;
        let value = self.emit_call(target, signature, attributes, &values);
        Ok(match (returned, &result.kind) {
            (Some(place), _) => Expr::at(result.clone(), span, place),
            (_, Kind::Void) => Expr::nothing(span),
            (_, Kind::Reference(target)) => self.referent(target, span, value),
            _ => Expr::value(result.clone(), span, value),
        })
    }

    /// The address of a named function, or of the overload that has the type `wanted`.
    pub(super) fn function_pointer(&mut self, name: &Expr, wanted: Option<&Ty>) -> Result<Expr> {
        let Form::Functions(overloads) = &name.form else { return Ok(name.clone()) };
        self.check_skipped(overloads, None, name.span)?;
        let mut candidates = self.candidates(overloads, &[], name.span)?;
        let type_of = |this: &Self, index: usize| Ty::from(Kind::Function(this.functions[index].prototype.clone()));
        if candidates.len() > 1 {
            candidates.retain(|&index| {
                wanted.is_none_or(|it| it.resembles(&type_of(self, index))) && !self.functions[index].around.is_library
            });
        }
        let &[index] = &candidates[..] else {
            return Err(mistyped(name.span, format!("it is not clear which `{}` is meant", overloads.name)));
        };
        let function = self.functions[index].clone();
        if function.around.is_library && function.body.is_some() || function.prototype.result.has_unknown() {
            return Err(self.beyond(name.span, format!("the address of `{}`", overloads.name)));
        }
        let id = match function.marks.is_kernel {
            true => self.kernel_id(index),
            false => self
                .check_side(&function, name.span)
                .map(|()| self.function_id(index, self.frame.side, self.frame.is_evaluated))?,
        };
        Ok(Expr::value(type_of(self, index).pointer(), name.span, self.module.address_of(id)))
    }
}
