//! Defining variables, on the stack and off it.

use super::*;
use constants::Image;
use conversions::Conversion;
use declarators::Declared;
use initializers::Sink;

impl Compiler {
    pub(super) fn define_variable(&mut self, name: &Name, mut declared: Declared) -> Result<()> {
        let marks = declared.marks;
        declared.ty = declared.ty.qualified(marks.is_constexpr, false);
        self.frame.span = declared.span;
        if marks.is_kernel {
            Err(mistyped(declared.span, "only a function can be `__global__`"))
        } else if self.scopes.depth() == 0
            || marks.is_static
            || marks.is_extern
            || marks.space.is_some()
            || marks.on_device
        {
            self.static_variable(name, declared)
        } else if marks.is_constexpr || declared.ty.is_const && declared.ty.is_integer() {
            self.folding(|this| this.local_variable(name, declared))
        } else {
            self.local_variable(name, declared)
        }
    }

    fn has_initializer(&self, ty: &Ty) -> bool {
        self.is("=") || self.is_cpp() && (self.is("{") || self.is("(") || self.has_constructor(ty.innermost()))
    }

    /// The one expression that an `auto` variable or a reference starts with, and the type that follows from it.
    fn deducing_initializer(&mut self, declared: &Declared) -> Result<(Expr, Ty)> {
        let value = self.wanting_place(declared.ty.referent().is_some(), |this| match this.text() {
            "(" => this.bracketed("(", Self::assignment),
            "{" => this.bracketed("{", Self::assignment),
            _ => this.expect("=").and_then(|()| this.assignment()),
        })?;
        let ty = self.deduce_auto(&declared.ty, &value)?;
        Ok((value, ty))
    }

    pub(super) fn bind_object(&mut self, name: &Name, ty: Ty, place: Place, span: Span) -> Result<()> {
        self.declare(name, span, Binding::Object(Rc::new(Object { ty, place, span, global: None })))
    }

    /// A new object on the stack. One of variable length lasts until the scope ends.
    pub(super) fn allocate(&mut self, name: &str, ty: &Ty, least_align: u64, span: Span) -> Result<Place> {
        self.require_complete(ty, span)?;
        let ((fixed, count), align) = (self.variable_count(ty), self.align_of(ty).max(least_align));
        let allocated = self.memory_type(&fixed);
        let Some(count) = count else { return Ok(Place::new(self.slot(name, allocated, align), align)) };
        if self.frame.stack_marks.last().is_none_or(|mark| mark.0 < self.scopes.depth()) {
            let saved = self.call_named("llvm.stacksave.p0", Type::PTR, &[]);
            self.frame.stack_marks.push((self.scopes.depth(), saved));
        }
        let op = Op::Alloca { allocated, align: Some(Align::dividing(align)), inalloca: false, swifterror: false };
        Ok(Place::new(self.emit(name, op, Flags::empty(), Type::PTR, &[count]), align))
    }

    fn local_variable(&mut self, name: &Name, declared: Declared) -> Result<()> {
        let (ty, span) = (&declared.ty, declared.span);
        if ty.has_unknown() || ty.referent().is_some() {
            let value = self.deducing_initializer(&declared)?.0;
            return self.variable_from(name, &declared, value);
        }
        let is_initialized = self.has_initializer(ty);
        let is_open = is_initialized && matches!(ty.kind, Kind::Array(_, Len::Unknown));
        let place = self.allocate(name, if is_open { ty.innermost() } else { ty }, declared.marks.align, span)?;
        self.bind_object(name, ty.clone(), place, span)?;
        if is_initialized {
            let (ty, known) = self.initialize_slot(place.address, place.align, ty)?;
            let known = known.filter(|_| ty.innermost().is_const && !ty.innermost().is_volatile);
            self.bind(
                name,
                Binding::Object(Rc::new(Object { ty, place: Place { known, ..place }, span, global: None })),
            );
        }
        Ok(())
    }

    fn static_variable(&mut self, name: &Name, mut declared: Declared) -> Result<()> {
        let (marks, is_local) = (declared.marks, self.scopes.depth() > 0);
        let span = if self.scopes.is_library { Span::NONE } else { declared.span };
        let is_devices = marks.on_device || is_local && self.frame.side == Side::Device && !marks.is_extern;
        let space = marks.space.unwrap_or(if is_devices { AddressSpace::GLOBAL } else { AddressSpace::GENERIC });
        if declared.ty.referent().is_some() {
            return Err(self.beyond(span, "a static reference"));
        } else if declared.ty.is_variable() {
            let error = Diagnostic::error(
                "not-constant",
                span,
                format!("the length of `{name}` has to be known when compiling"),
            );
            let help = "use `extern __shared__`, and give the size in the launch";
            return Err(if space == AddressSpace::SHARED { error.with_help(help) } else { error });
        } else if space == AddressSpace::SHARED && is_local && self.frame.side == Side::Host {
            return Err(Diagnostic::error("wrong-side", span, "only the device has `__shared__` memory"));
        } else if declared.ty.has_unknown() {
            declared.ty = self.visit(self.at, |this| this.unevaluated(|this| this.deducing_initializer(&declared)))?.1;
        }
        let earlier =
            if marks.is_extern && is_local { self.declared_in_namespace(name) } else { self.declared_here(name) };
        let id = match earlier {
            Some(Binding::Object(old))
                if let Some(id) =
                    old.global.filter(|_| old.ty.resembles(&declared.ty) && (marks.is_extern || !is_local)) =>
            {
                if matches!(declared.ty.kind, Kind::Array(_, Len::Unknown)) {
                    declared.ty = old.ty.clone();
                }
                if self.has_initializer(&declared.ty) && !self.initialized.insert(id) {
                    return Err(scopes::redefined(name, span, old.span));
                }
                id
            }
            _ => self.new_global(name, &declared, space)?,
        };
        if self.directives.target_depth > 0 && !is_local {
            self.directives.on_device.insert(id);
        }
        let align = self.align_of(&declared.ty).max(marks.align);
        let (mut ty, mut place) = (declared.ty, Place::new(self.generic_address(id), align));
        self.bind(name, Binding::Object(Rc::new(Object { ty: ty.clone(), place, span, global: Some(id) })));
        let contents = if space == AddressSpace::SHARED && (self.is("=") || self.is("{")) {
            return Err(mistyped(self.span(), "a `__shared__` variable cannot have an initialiser")
                .with_help("have a thread assign it"));
        } else if space != AddressSpace::SHARED && self.has_initializer(&ty) && (!marks.is_extern || self.is("=")) {
            self.initialized.insert(id);
            let (mut sink, side) =
                (Sink::new(None), if space == AddressSpace::GENERIC { Side::Host } else { Side::Device });
            let outer = std::mem::replace(&mut self.frame.side, side);
            let outcome = self.at_compile_time(|this| this.initialize(&mut sink, &ty));
            self.frame.side = outer;
            ty = outcome?;
            self.static_contents(&ty, &sink.image.unwrap_or_default(), span)?
        } else if marks.is_extern || self.initialized.contains(&id) {
            return Ok(());
        } else {
            let stored = match &ty.kind {
                // Unless a later definition says more, C gives it one element.
                Kind::Array(element, Len::Unknown) if !self.is_cpp() && !is_local => {
                    Kind::Array(element.clone(), Len::Fixed(1)).into()
                }
                _ => ty.clone(),
            };
            self.require_complete(&stored, span)?;
            let ir = self.memory_type(&stored);
            self.module.constant(ir, if space == AddressSpace::SHARED { ConstKind::Undef } else { ConstKind::Zero })
        };
        // The host may fill a `__constant__` or `__device__` variable even if it is `const`.
        let may_be_filled = space != AddressSpace::GENERIC && !is_local && !marks.is_constexpr && ty.is_aggregate();
        let is_fixed =
            ty.innermost().is_const && !ty.innermost().is_volatile && self.initialized.contains(&id) && !may_be_filled;
        let is_filled = !is_fixed && !is_local && matches!(space, AddressSpace::GLOBAL | AddressSpace::CONSTANT);
        let managed = marks.is_managed.then_some(("managed", AttrValue::String(None)));
        let attributes = self.module.edit_attributes(AttrSet::EMPTY, &[], managed.as_slice());
        let variable =
            Variable { initializer: Some(contents), constant: is_fixed, externally_initialized: is_filled, attributes };
        (self.module[id].value_type, self.module[id].kind) =
            (self.module.constants[contents].ty, GlobalKind::Variable(variable));
        // A launch may fill the device's by name, so no pass may take them for its own.
        if is_local || marks.is_static && !is_filled || space == AddressSpace::SHARED || is_fixed && self.is_cpp() {
            self.module[id].linkage = Linkage::Internal;
        } else {
            self.roots.push(id);
        }
        if is_fixed && self.memory_type(&ty) == self.module.constants[contents].ty {
            place.known = Some(if ty.kind == Kind::Bool {
                self.resize("", contents.into(), Type::I1, false)
            } else {
                contents.into()
            });
        }
        self.bind(name, Binding::Object(Rc::new(Object { ty, place, span, global: Some(id) })));
        Ok(())
    }

    fn new_global(&mut self, name: &Name, declared: &Declared, space: AddressSpace) -> Result<GlobalId> {
        self.declare(name, declared.span, Binding::Namespace("".into()))?;
        let is_own = self.scopes.depth() > 0 && !declared.marks.is_extern;
        let full = if is_own { format!("{}.{name}", self.frame.name).into() } else { self.qualified(name) };
        let (symbol, ir) = (self.free_name(declared.symbol.as_ref().unwrap_or(&full)), self.memory_type(&declared.ty));
        // All `extern __shared__` arrays start at one address, and are read as whatever suits the kernel.
        let least = if space == AddressSpace::SHARED && declared.marks.is_extern { 16 } else { declared.marks.align };
        let align = Some(Align::dividing(self.align_of(&declared.ty).max(least)));
        let global = Global::new(Some(symbol), ir, GlobalKind::Variable(Variable::default()));
        Ok(self.module.add_global(Global { space, align, span: declared.span, ..global }))
    }

    fn generic_address(&mut self, id: GlobalId) -> Value {
        let address = self.module.address_of(id);
        let is_generic = self.module[id].space == AddressSpace::GENERIC;
        if is_generic {
            address
        } else {
            self.constant_expression(Op::Cast(CastOp::AddrSpaceCast), Type::PTR, &[address]).unwrap_or(address)
        }
    }

    fn static_contents(&mut self, ty: &Ty, image: &Image, span: Span) -> Result<Const> {
        let mut image = image.clone();
        image.retain(|_, constant| self.module.as_bits((*constant).into()) != Some(0));
        self.budget -= if image.is_empty() { 0 } else { (self.size_of(ty) / 16).min(1 << 30) as isize };
        if self.budget < 0 || !image.is_empty() && self.size_of(ty) > limits::VARIABLE_BYTES {
            return Err(Diagnostic::too_large(span, "this variable is too large to have an initialiser"));
        }
        let ir = self.memory_type(ty);
        Ok(self.image_constant(&image, ir))
    }

    /// A compound literal outside any function.
    pub(super) fn static_literal(&mut self, ty: &Ty, image: &Image, span: Span) -> Result<Expr> {
        let (contents, align) = (self.static_contents(ty, image, span)?, self.align_of(ty));
        let id = self.private_constant(".literal", contents, align, span);
        self.module[id].kind = GlobalKind::Variable(Variable { initializer: Some(contents), ..Variable::default() });
        self.module[id].unnamed_addr = None;
        Ok(Expr::at(
            ty.clone(),
            span,
            Place { known: Some(contents.into()), ..Place::new(self.module.address_of(id), align) },
        ))
    }

    /// A local variable that starts as `value`, or refers to it.
    pub(super) fn variable_from(&mut self, name: &Name, declared: &Declared, value: Expr) -> Result<()> {
        let (ty, span) = (self.deduce_auto(&declared.ty, &value)?, declared.span);
        let value = self.convert(value, &ty, Conversion::Implicit)?;
        self.frame.span = span;
        let place = self.allocate(name, &ty, declared.marks.align, span)?;
        let known = match (ty.referent(), value.place()) {
            (Some(target), Some(referred)) => {
                self.store(place, &target.pointer(), Expr::value(target.pointer(), span, referred.address))?
            }
            _ => self.store(place, &ty, value)?,
        };
        let known = known.filter(|it| it.as_const().is_some() && ty.is_const && !ty.is_volatile);
        self.bind_object(name, ty, Place { known, ..place }, span)
    }
}
