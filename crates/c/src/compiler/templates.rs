//! Function templates and `auto`. An instance is made by reading the declaration again, with the arguments bound.

use super::*;
use crate::types::AUTO;
use scopes::Surroundings;

pub(super) struct Template {
    name: Name,
    span: Span,
    params: Rc<[Parameter]>,
    /// Where the declaration starts.
    at: usize,
    around: Surroundings,
    is_kernel: bool,
    pub takes_reference: bool,
    instances: FxHashMap<Vec<Argument>, usize>,
}

struct Parameter {
    name: Name,
    /// Where a value's type is.
    ty: Option<usize>,
    default: Option<usize>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Argument {
    Type(Ty),
    Value(i64),
}

impl Compiler {
    pub(super) fn template_declaration(&mut self) -> Result<()> {
        let keyword = self.next();
        if !self.eat("<") {
            return self.explicit_instance();
        }
        let params: Rc<[_]> = self.list(">", Self::template_parameter)?.into();
        self.expect(">")?;
        let (at, outline) = (self.at, self.outline(self.at));
        let name = match outline.names.first() {
            _ if params.is_empty() => return Err(self.beyond(keyword.span, "a template's specialisation")),
            _ if matches!(self.text(), "struct" | "class" | "union" | "using") => {
                return Err(self.beyond(keyword.span, "a class template"));
            }
            Some(name) if self.text_at(self.find(at, &["(", "="])) == "(" => name,
            _ => return Err(self.beyond(keyword.span, "a template that is not a function")),
        };
        self.at = outline.end;
        let earlier = match self.declared_here(name) {
            _ if !outline.has_body => return Ok(()),
            Some(Binding::Functions(set)) => set,
            Some(Binding::Broken(_)) => return Ok(()),
            _ => Rc::from([]),
        };
        let (is_kernel, around) =
            (self.text_at(self.find(at, &["__global__", "{"])) != "{", self.scopes.surroundings());
        let span = self.tokens[self.find(at, &[name, "operator"])].span;
        self.templates.push(Template {
            name: name.clone(),
            span,
            params,
            at,
            around,
            is_kernel,
            takes_reference: self.tokens[at..self.find(at, &["{"])].iter().any(|token| token.is("&")),
            instances: FxHashMap::default(),
        });
        self.overload(name, &earlier, Callable::Template(self.templates.len() - 1))
    }

    fn template_parameter(&mut self) -> Result<Parameter> {
        let (start, end) = (self.at, self.find(self.at, &[",", ">", "=", "...", "<"]));
        let is_type = matches!(self.text(), "class" | "typename");
        if end < start + 2 || self.tokens[end - 1].kind != TokenKind::Word || matches!(self.text_at(end), "..." | "<") {
            return Err(self.beyond(self.span(), "this kind of template parameter"));
        }
        let default = (self.text_at(end) == "=").then_some(end + 1);
        self.at = self.find(end, &[",", ">"]);
        Ok(Parameter { name: self.tokens[end - 1].text.clone(), ty: (!is_type).then_some(start), default })
    }

    /// `template __global__ void name<4>(float *);`
    fn explicit_instance(&mut self) -> Result<()> {
        self.specifiers()?;
        let name = self.unevaluated(Self::primary)?;
        let typed = |this: &mut Self| {
            this.parameter().map(|it| this.referent(it.0.ty.referent().unwrap_or(&it.0.ty), it.0.span, Value::param(0)))
        };
        let arguments = self.bracketed("(", |this| this.list(")", typed))?;
        let Form::Functions(overloads) = &name.form else { return Err(mistyped(name.span, "this is not a template")) };
        let index = self.choose(overloads, &arguments, name.span)?;
        self.keep_function(index);
        self.expect(";")
    }

    fn template_argument(&mut self) -> Result<Argument> {
        let outer = std::mem::replace(&mut self.in_angles, true);
        let is_type = self.starts_type(self.at) && !self.is_construction(self.at);
        let argument = if is_type {
            self.type_name().map(Argument::Type)
        } else {
            self.nested(Self::constant_integer).map(Argument::Value)
        };
        self.in_angles = outer;
        argument
    }

    pub(super) fn template_arguments(&mut self) -> Result<Vec<Argument>> {
        self.expect("<")?;
        let arguments = self.list(">", Self::template_argument)?;
        self.expect(">").map(|()| arguments)
    }

    /// The library has a name for each size of its few class templates.
    pub(super) fn specialise(&mut self, path: &mut Name) -> Result<()> {
        if self.is("<") && crate::library::takes_size(path) && self.is_cpp() {
            let start = self.span();
            // The type of a tile's parent may follow.
            match self.template_arguments()?[..] {
                [Argument::Value(size @ (1 | 2 | 4 | 8 | 16 | 32)), ..] => *path = format!("{path}_{size}").into(),
                _ => return Err(self.beyond(self.since(start), "a tile whose size is not a power of two up to 32")),
            }
        }
        if self.is("<") && self.names_functor(path) {
            let start = self.span();
            match &self.template_arguments()?[..] {
                [Argument::Type(ty)] if ty.is_arithmetic() && !ty.is_enumeration() => {
                    *path = format!("{path}_of_{}", ty.plain().describe(&self.records).replace(' ', "_")).into()
                }
                _ => return Err(self.beyond(self.since(start), "an operation on this type")),
            }
        }
        Ok(())
    }

    /// Such as `plus` of cooperative groups.
    fn names_functor(&mut self, path: &str) -> bool {
        self.is_cpp() && crate::library::is_functor(path) && self.lookup(path).is_none()
    }

    /// Whether the path, which ends at `end`, starts a type with arguments in angle brackets.
    pub(super) fn names_class_template(&mut self, path: &str, end: usize) -> bool {
        self.text_at(end) == "<"
            && (self.names_functor(path)
                || crate::library::takes_size(path) && path.ends_with("_tile") && self.is_cpp())
    }

    /// The function that a template gives for a call, if its arguments can all be worked out.
    pub(super) fn instantiate(
        &mut self,
        index: usize,
        given: &[Argument],
        arguments: &[Expr],
        site: Span,
    ) -> Result<Option<usize>> {
        let (params, at, base) =
            (self.templates[index].params.clone(), self.templates[index].at, self.templates[index].around.clone());
        let fits =
            |(argument, param): (&Argument, &Parameter)| matches!(argument, Argument::Value(_)) == param.ty.is_some();
        if given.len() > params.len() || !given.iter().zip(&*params).all(fits) {
            return Ok(None);
        }
        let (mut deduced, mut values, mut specificity) = (FxHashMap::default(), FxHashMap::default(), 0);
        if given.len() < params.len() && !arguments.is_empty() {
            let pattern = self.pattern(index, given, None, site)?;
            for (param, argument) in pattern.params.iter().zip(arguments).filter(|it| it.0.has_unknown()) {
                if !self.deduce(param, argument, &mut deduced)? {
                    return Ok(None);
                }
            }
            specificity = pattern.params.iter().map(demands).sum::<i32>() - params.len() as i32;
            for position in (given.len()..params.len()).filter(|&position| params[position].ty.is_some()) {
                let probe = self.pattern(index, given, Some(position), site)?;
                let mut triples = pattern.params.iter().zip(&probe.params).zip(arguments);
                let found = triples.find_map(|((one, two), argument)| self.deduce_length(one, two, &argument.ty));
                values.extend(found.map(|length| (position, Argument::Value(length as i64))));
            }
        }
        let (mut around, mut all) = (base, Vec::new());
        for (position, param) in params.iter().enumerate() {
            let argument = match (
                given
                    .get(position)
                    .cloned()
                    .or(deduced.remove(&position).map(Argument::Type))
                    .or(values.remove(&position)),
                param.default,
            ) {
                (Some(argument), _) => argument,
                (None, Some(default)) => self.within(&around, default, site, Self::template_argument)?,
                (None, None) => return Ok(None),
            };
            self.bind_argument(&mut around, param, &argument, site)?;
            all.push(argument);
        }
        if let Some(&known) = self.templates[index].instances.get(&all) {
            return Ok(Some(known));
        }
        let mut function = self.within(&around, at, site, Self::instance_head)?;
        let spell = |(argument, (_, binding)): (&Argument, &(Name, Binding))| match (argument, binding) {
            (Argument::Type(ty), _) => ty.describe(&self.records),
            (Argument::Value(value), Binding::Value(bound)) if bound.ty.kind == Kind::Bool => (*value != 0).to_string(),
            (Argument::Value(value), _) => value.to_string(),
        };
        if !around.is_library {
            function.name = format!(
                "{}<{}>",
                function.name,
                all.iter().zip(&around.bindings).map(spell).collect::<Vec<_>>().join(", ")
            )
            .into();
        }
        (function.around, function.is_instance, function.specificity) = (around, true, specificity);
        self.budget -= 64;
        self.functions.push(function);
        Ok(Some(*self.templates[index].instances.entry(all).or_insert(self.functions.len() - 1)))
    }

    /// The prototype with unknown types for the arguments that are not given. Values are 1, but for a 2 at `probe`.
    fn pattern(&mut self, index: usize, given: &[Argument], probe: Option<usize>, site: Span) -> Result<Rc<Prototype>> {
        let template = &self.templates[index];
        let (params, at, mut around) = (template.params.clone(), template.at, template.around.clone());
        for (position, param) in params.iter().enumerate() {
            let open = match param.ty {
                Some(_) => Argument::Value(1 + i64::from(probe == Some(position))),
                None => Argument::Type(Kind::Unknown(position).into()),
            };
            self.bind_argument(&mut around, param, given.get(position).unwrap_or(&open), site)?;
        }
        Ok(self.within(&around, at, site, Self::instance_head)?.prototype)
    }

    /// The length of an array or tile in `actual`, at the place where the two patterns have 1 and 2.
    fn deduce_length(&self, one: &Ty, two: &Ty, actual: &Ty) -> Option<u64> {
        let length = |ty: &Ty| match ty.kind {
            Kind::Array(_, Len::Fixed(len)) => Some(len),
            _ => self
                .library_record(ty)
                .filter(|name| name.starts_with("__cg_thread_block_tile"))
                .map(|_| self.size_of(ty)),
        };
        let [one, two] = [one, two].map(|ty| ty.referent().unwrap_or(ty));
        let mut levels = one.levels().zip(two.levels()).zip(actual.levels());
        length(levels.find(|((one, two), _)| (length(one), length(two)) == (Some(1), Some(2)))?.1)
    }

    fn instance_head(&mut self) -> Result<Function> {
        let specifiers = self.specifiers()?;
        let (name, declared) = self.named_declarator(&specifiers)?;
        self.function_head(&name, declared)
    }

    fn bind_argument(
        &mut self,
        around: &mut Surroundings,
        param: &Parameter,
        argument: &Argument,
        site: Span,
    ) -> Result<()> {
        let binding = match (argument, param.ty) {
            (Argument::Type(ty), None) if ty.is_variable() => {
                return Err(mistyped(site, "a template cannot take an array of variable length"));
            }
            (Argument::Type(ty), None) => Binding::Type(ty.clone()),
            (&Argument::Value(value), Some(at)) => {
                let ty = self.within(around, at, site, Self::specifiers)?.ty.plain();
                let value = if ty.kind == Kind::Bool { (value != 0).into() } else { value };
                Binding::Value(Rc::new(self.integer(
                    if ty.is_integer() { ty } else { Ty::int(32, true) },
                    site,
                    value as u64,
                )))
            }
            _ => return Err(mistyped(site, format!("`{}` gets the wrong kind of argument", param.name))),
        };
        around.bindings.push((param.name.clone(), binding));
        Ok(())
    }

    /// Says whether the argument agrees with what has been deduced so far.
    fn deduce(&mut self, param: &Ty, argument: &Expr, deduced: &mut FxHashMap<usize, Ty>) -> Result<bool> {
        let actual = match (&argument.form, param.referent()) {
            (Form::Braces(_), _) => return Ok(true),
            (Form::Functions(_), _) => self.unevaluated(|this| this.function_pointer(argument, None))?.ty,
            (_, Some(_)) => argument.ty.clone(),
            _ => argument.ty.decayed(),
        };
        let (mut pattern, mut actual) = (param.referent().unwrap_or(param), &actual);
        loop {
            (pattern, actual) = match (&pattern.kind, &actual.kind) {
                (Kind::Pointer(pattern), Kind::Pointer(actual)) | (Kind::Array(pattern, _), Kind::Array(actual, _)) => {
                    (pattern, actual)
                }
                (&Kind::Unknown(position), _) => {
                    let (is_const, is_volatile) =
                        (actual.is_const && !pattern.is_const, actual.is_volatile && !pattern.is_volatile);
                    let ty = Ty { is_const, is_volatile, ..actual.clone() };
                    return Ok(*deduced.entry(position).or_insert(ty.clone()) == ty);
                }
                _ => return Ok(true),
            };
        }
    }

    /// A type with what `value` makes of the `auto` in it.
    pub(super) fn deduce_auto(&mut self, ty: &Ty, value: &Expr) -> Result<Ty> {
        let mut deduced = FxHashMap::default();
        if ty.has_unknown() {
            self.deduce(ty, value, &mut deduced)?;
        }
        match deduced.get(&AUTO) {
            Some(found) => Ok(ty.with_unknown(found)),
            None if ty.has_unknown() => Err(self.mismatch(&value.ty, ty, value.span)),
            None => Ok(ty.clone()),
        }
    }

    pub(super) fn is_kernel_template(&self, callable: &Callable) -> bool {
        matches!(*callable, Callable::Template(index) if self.templates[index].is_kernel)
    }

    /// Those whose parameters all have defaults are compiled so.
    pub(super) fn default_instances(&mut self) {
        for index in 0..self.templates.len() {
            let template = &self.templates[index];
            let (name, span) = (template.name.clone(), template.span);
            if !template.is_kernel || !template.instances.is_empty() {
                continue;
            }
            match self.instantiate(index, &[], &[], span) {
                Ok(Some(instance)) => _ = self.kernel_id(instance),
                Err(error) => self.errors.push(*error),
                Ok(None) => {
                    let warning = Diagnostic::error(
                        "unused-template",
                        span,
                        format!("nothing gives `{name}` its template arguments, so it is not compiled"),
                    );
                    self.warn(warning.with_help(format!(
                        "launch it, or name the kernel as `{name}<…>`, or add `template __global__ void {name}<…>(…);`"
                    )));
                }
            }
        }
    }
}

/// How few types a template's parameter fits.
fn demands(param: &Ty) -> i32 {
    let level = |ty: &Ty| if ty.referent().is_some() { 0 } else { 8 + 4 * i32::from(ty.is_const) };
    if param.has_unknown() { param.levels().map(level).sum() } else { 1024 }
}
