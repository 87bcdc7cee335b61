//! Declaring and defining functions. One that both the host and the device call is compiled for each.

use super::*;
use declarators::{Declared, Parameters};
use scopes::Surroundings;
use specifiers::Marks;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Host,
    Device,
}

#[derive(Clone)]
pub(super) struct Function {
    /// With its namespaces and template arguments.
    pub name: Name,
    pub span: Span,
    pub prototype: Rc<Prototype>,
    pub params: Parameters,
    pub marks: Marks,
    /// Its name in the IR, if that is another.
    pub symbol: Option<Name>,
    /// Where the brace is.
    pub body: Option<usize>,
    pub around: Surroundings,
    pub is_instance: bool,
    /// Of an instance, how much its template asks of the arguments. The one that asks most is preferred.
    pub specificity: i32,
    /// The [`Scopes::position`] of its first declaration.
    pub first_seen: usize,
    /// For each side, and whether its body has been asked for.
    compiled: [Option<(GlobalId, bool)>; 2],
    /// The OpenMP assumptions that hold in it.
    pub assumptions: Option<Name>,
}

impl Function {
    pub fn is_written(&self) -> bool {
        self.body.is_some() && !self.around.is_library && !self.is_instance && !self.prototype.result.has_unknown()
    }

    pub fn is_device_function(&self) -> bool {
        self.marks.on_device && !self.marks.is_kernel
    }
}

impl Compiler {
    /// After the declarator. Skips the body.
    pub(super) fn function_head(&mut self, name: &Name, declared: Declared) -> Result<Function> {
        let Kind::Function(prototype) = declared.ty.kind else {
            return Err(self.beyond(declared.span, "a template that is not a function"));
        };
        let (marks, span, body) = (declared.marks, declared.span, self.is("{").then_some(self.at));
        if body.is_some() && (self.scopes.depth() > 0 || declared.params.is_none()) {
            return Err(syntax(span, "a function cannot be defined inside another")
                .with_help("a `}` may be missing before this"));
        } else if marks.is_kernel && prototype.result.kind != Kind::Void {
            return Err(mistyped(span, "a kernel returns `void`").with_help("write its results through a pointer"));
        } else if marks.is_kernel && prototype.params.iter().any(|param| param.referent().is_some()) {
            return Err(self.beyond(span, "a reference as a kernel's parameter"));
        }
        self.at = body.map_or(self.at, |body| self.after(body));
        let (params, around) = (declared.params.unwrap_or_default(), self.scopes.surroundings());
        let (name, symbol, assumptions) = (self.qualified(name), declared.symbol, self.directives.assumptions());
        Ok(Function {
            name,
            span,
            prototype,
            params,
            marks,
            symbol,
            body,
            around,
            is_instance: false,
            specificity: 0,
            first_seen: self.scopes.position,
            compiled: [None; 2],
            assumptions,
        })
    }

    pub(super) fn declare_function(&mut self, name: &Name, mut function: Function) -> Result<()> {
        let earlier = if self.scopes.depth() > 0 { self.declared_in_namespace(name) } else { self.declared_here(name) };
        let set = match earlier {
            Some(Binding::Functions(set)) => set,
            Some(Binding::Broken(_)) if self.is_cpp() && !function.marks.is_kernel => return Ok(()),
            Some(Binding::Object(object)) => return Err(scopes::redefined(name, function.span, object.span)),
            _ => Rc::from([]),
        };
        let is_same = |old: &Function| !self.is_cpp() || old.prototype.params == function.prototype.params;
        let same = set.iter().find_map(|callable| {
            if let &Callable::Function(index) = callable {
                is_same(&self.functions[index]).then_some(index)
            } else {
                None
            }
        });
        let Some(index) = same else {
            self.functions.push(function);
            return self.overload(name, &set, Callable::Function(self.functions.len() - 1));
        };
        let old = &self.functions[index];
        let is_vague = |it: &Function| !self.is_cpp() && it.body.is_none() && it.prototype.params.is_empty();
        let (old_type, new_type) =
            (Ty::from(Kind::Function(old.prototype.clone())), Ty::from(Kind::Function(function.prototype.clone())));
        if old.body.is_some() && function.body.is_some() {
            return Err(scopes::redefined(name, function.span, old.span));
        } else if !old_type.resembles(&new_type) && !is_vague(old) && !is_vague(&function) {
            let error = mistyped(function.span, format!("`{name}` was declared as {}", self.describe(&old_type)));
            return Err(error.with_label(old.span, "declared here"));
        }
        if function.body.is_some() || is_vague(old) {
            function.params.defaults.iter_mut().zip(&old.params.defaults).for_each(|(new, old)| *new = new.or(*old));
            function.marks.is_static |= old.marks.is_static;
            function.marks.on_device |= old.marks.on_device;
            function.marks.on_host |= old.marks.on_host;
            function.marks.is_kernel |= old.marks.is_kernel;
            function.marks.bounds = function.marks.bounds.or(old.marks.bounds);
            function.marks.inlining = function.marks.inlining.or(old.marks.inlining);
            function.assumptions = function.assumptions.or(old.assumptions.clone());
            self.functions[index] = Function { compiled: old.compiled, first_seen: old.first_seen, ..function };
        }
        self.bind(name, Binding::Functions(set));
        Ok(())
    }

    pub(super) fn overload(&mut self, name: &Name, earlier: &[Callable], callable: Callable) -> Result<()> {
        if earlier.len() >= 256 {
            return Err(Diagnostic::too_large(self.last_span(), format!("`{name}` has too many overloads")));
        }
        self.bind(name, Binding::Functions([earlier, &[callable]].concat().into()));
        Ok(())
    }

    /// A struct is passed by `byval`, and returned through a first parameter.
    pub(super) fn signature(&mut self, prototype: &Prototype) -> (Type, AttrList) {
        let mut lower = |ty: &Ty, by_address: &str| {
            let (ir, align) = (self.value_type(ty), self.align_of(ty));
            let attributes = match ty.kind {
                Kind::Record(_) => vec![(by_address, AttrValue::Type(ir)), ("align", AttrValue::Int(align))],
                _ if ty.is_integer() && align < 4 => {
                    vec![(if ty.is_signed() { "signext" } else { "zeroext" }, AttrValue::Flag)]
                }
                _ => Vec::new(),
            };
            (
                if ty.is_aggregate() { Type::PTR } else { ir },
                self.module.edit_attributes(AttrSet::EMPTY, &[], &attributes),
            )
        };
        let mut params: Vec<_> = prototype.params.iter().map(|param| lower(param, "byval")).collect();
        let mut result = lower(&prototype.result, "sret");
        if prototype.result.is_aggregate() {
            params.insert(0, std::mem::replace(&mut result, (Type::VOID, AttrSet::EMPTY)));
        }
        let (types, params): (Vec<_>, _) = params.into_iter().unzip();
        let signature = Signature { result: result.0, params: types.into(), variadic: prototype.is_variadic };
        (
            self.module.types.intern(TypeData::Function(signature)),
            AttrList { result: result.1, params, ..AttrList::default() },
        )
    }

    /// Compiles a function of the file, whether or not anything calls it.
    pub(super) fn keep_function(&mut self, index: usize) {
        let marks = self.functions[index].marks;
        let side = if marks.is_kernel || marks.on_device { Side::Device } else { Side::Host };
        let id = self.function_id(index, side, true);
        if marks.is_kernel || !(marks.is_static || marks.is_constexpr || marks.is_inline && self.is_cpp()) {
            self.roots.push(id);
        }
    }

    /// The function in the IR. Its body will be compiled if it `is_used`.
    pub(super) fn function_id(&mut self, index: usize, side: Side, is_used: bool) -> GlobalId {
        let (id, was_used) =
            self.functions[index].compiled[side as usize].unwrap_or_else(|| (self.new_function(index, side), false));
        self.functions[index].compiled[side as usize] = Some((id, was_used || is_used));
        if is_used && !was_used {
            self.pending.push_back((index, side));
        }
        id
    }

    fn new_function(&mut self, index: usize, side: Side) -> GlobalId {
        let function = self.functions[index].clone();
        let (signature, attributes) = self.signature(&function.prototype);
        let mut name = function.symbol.as_ref().unwrap_or(&function.name).to_string();
        if function.around.is_library {
            name = crate::library::symbol(&name, side == Side::Host).to_owned();
        }
        let is_external = function.around.is_library || function.body.is_none() && self.has_read_all;
        if let Some(id) = self
            .module
            .find_global(&name)
            .filter(|&id| is_external && self.module[id].is_declaration() && self.module[id].function().is_some())
        {
            return id;
        } else if function.compiled.iter().any(Option::is_some) && !is_external {
            name += if side == Side::Host { ".host" } else { ".device" };
        }
        let symbol = self.free_name(&name);
        let unique = self.module.symbols[symbol].to_owned();
        let id = self.module.declare(&unique, signature, &[]);
        self.module[id].span = if function.around.is_library { Span::NONE } else { function.span };
        self.module[id].function_mut().into_iter().for_each(|it| it.attributes = attributes.clone());
        id
    }

    pub(super) fn compile_function(&mut self, index: usize, side: Side) -> Result<()> {
        let function = self.functions[index].clone();
        let (Some(body), Some((id, _))) = (function.body, function.compiled[side as usize]) else { return Ok(()) };
        if function.prototype.is_variadic && side == Side::Device {
            return Err(Diagnostic::unsupported(function.span, "a device's function with `...`"));
        }
        let host_body = self.host_bodies.get(&self.tokens[body].span).filter(|_| side == Side::Host);
        let (body, result) = (host_body.copied().unwrap_or(body), function.prototype.result.clone());
        self.frame = Frame::new(&mut self.module, side, function.name.clone(), result, function.span);
        self.frame.id = Some(id);
        let (signature, mut attributes) = self.signature(&function.prototype);
        self.within(&function.around, function.params.at + 1, function.span, |this| {
            attributes.function = this.function_attributes(&function, side)?;
            this.scoped(|this| {
                this.receive_parameters(&function, &mut attributes)?;
                this.at = body;
                this.bracketed("{", Self::statements)?;
                this.fall_off(&function)
            })
        })?;
        let idle = Frame::idle(&mut self.module);
        let body = std::mem::replace(&mut self.frame, idle).into_body(&mut self.module);
        let marks = function.marks;
        let convention = marks.is_kernel.then(|| self.module.symbols.intern("ptx_kernel"));
        let is_second = self.module.name(id).ends_with(".device") || self.module.name(id).ends_with(".host");
        let is_own = marks.is_static
            || marks.is_constexpr
            || self.is_cpp() && marks.is_inline
            || function.is_instance
            || is_second;
        let global = &mut self.module[id];
        (global.value_type, global.span) = (signature, function.span);
        global.linkage = match marks.is_weak {
            true => Linkage::Weak,
            false if is_own && !marks.is_kernel => Linkage::Internal,
            false => Linkage::External,
        };
        global.kind = GlobalKind::Function(Box::new(warpglass_ir::Function {
            convention,
            attributes,
            body: Some(body),
            ..Default::default()
        }));
        Ok(())
    }

    fn function_attributes(&mut self, function: &Function, side: Side) -> Result<AttrSet> {
        let flags = [function.marks.inlining, (side == Side::Device).then_some("convergent"), Some("nounwind")];
        let mut all: Vec<_> = flags.into_iter().flatten().map(|key| (key, AttrValue::Flag)).collect();
        if let Some(at) = function.marks.bounds.filter(|_| function.marks.is_kernel) {
            let bounds = self.visit(at, |this| this.bracketed("(", |this| this.list(")", Self::constant_integer)))?;
            let threads = bounds.first().filter(|&&it| (1..=i64::from(limits::BLOCK_THREADS)).contains(&it));
            let threads =
                threads.ok_or_else(|| mistyped(self.tokens[at].span, "a block has from 1 to 1024 threads"))?;
            all.push(("nvvm.maxntid", AttrValue::String(Some(self.module.symbols.intern(&threads.to_string())))));
        }
        all.extend(
            function
                .assumptions
                .iter()
                .map(|text| ("llvm.assume", AttrValue::String(Some(self.module.symbols.intern(text))))),
        );
        Ok(self.module.edit_attributes(AttrSet::EMPTY, &[], &all))
    }

    /// Reads the parameters again, since an array's bound may name an earlier one.
    fn receive_parameters(&mut self, function: &Function, attributes: &mut AttrList) -> Result<()> {
        if function.prototype.result.is_aggregate() {
            self.require_complete(&function.prototype.result, function.span)?;
            self.add_parameter(Some("agg.result"), Type::PTR, function.span);
        }
        for _ in &function.prototype.params {
            let (declared, index) = (self.parameter()?.0, self.frame.body.params.len());
            let (ty, span) = (declared.ty, declared.span);
            self.eat(",");
            self.require_complete(&ty, span)?;
            self.frame.span = span;
            let ir = if ty.is_aggregate() { Type::PTR } else { self.value_type(&ty) };
            let value = self.add_parameter(declared.name.as_deref(), ir, span);
            if declared.is_restrict && ir == Type::PTR {
                attributes.params[index] =
                    self.module.edit_attributes(attributes.params[index], &[], &[("noalias", AttrValue::Flag)]);
            }
            let Some(name) = declared.name else { continue };
            let place = if ty.is_aggregate() {
                Place::new(value, self.align_of(&ty))
            } else {
                self.temporary(&format!("{name}.addr"), &ty, span)?
            };
            if !ty.is_aggregate() {
                self.store(place, &ty, Expr::value(ty.clone(), span, value))?;
            }
            self.bind_object(&name, ty, place, span)?;
        }
        Ok(())
    }

    pub(super) fn add_parameter(&mut self, name: Option<&str>, ty: Type, span: Span) -> Value {
        self.frame.body.params.push(Param { ty, name: name.map(|name| self.module.symbols.intern(name)), span });
        Value::param(self.frame.body.params.len() - 1)
    }

    fn fall_off(&mut self, function: &Function) -> Result<()> {
        self.check_labels()?;
        self.frame.span = self.last_span();
        let result = &function.prototype.result;
        let ir = if result.is_aggregate() { Type::VOID } else { self.value_type(result) };
        let is_main = &*function.name == "main";
        let value = (ir != Type::VOID).then(|| if is_main { self.module.zero(ir) } else { self.module.undef(ir) });
        self.builder().inst(Op::Ret, Type::VOID, value.as_slice());
        Ok(())
    }
}
