//! `kernel<<<grid, block>>>(…)`, which becomes a call of `cudaLaunchKernel`.

use super::*;
use conversions::Conversion;

/// A kernel's address, its type, the names of its parameters if they are known, and all its arguments.
type Launched = (Value, Rc<Prototype>, Vec<Option<Name>>, Vec<Expr>);

impl Compiler {
    pub(super) fn kernel_id(&mut self, index: usize) -> GlobalId {
        let id = self.function_id(index, Side::Device, true);
        self.roots.push(id);
        id
    }

    pub(super) fn launch(&mut self, kernel: Expr) -> Result<Expr> {
        if self.frame.side == Side::Device {
            return Err(Diagnostic::unsupported(self.span(), "a launch from a kernel"));
        }
        self.next();
        let shape = self.list(">>>", Self::argument)?;
        self.expect(">>>")?;
        let (arguments, span) = (self.arguments()?, self.since(kernel.span));
        if !(2..=4).contains(&shape.len()) {
            return Err(mistyped(
                span,
                "a launch takes a grid and a block, and perhaps a size of shared memory and a stream",
            ));
        }
        let (address, prototype, names, arguments) = self.launched(kernel, arguments, span)?;
        self.frame.span = span;
        let any = Ty::from(Kind::Void).pointer();
        let list_type = Kind::Array(Rc::new(any.clone()), Len::Fixed(arguments.len().max(1) as u64)).into();
        let list = self.temporary("kernel.args", &list_type, span)?;
        for (position, (argument, param)) in arguments.into_iter().zip(&prototype.params).enumerate() {
            let name = names.get(position).and_then(Option::as_deref).unwrap_or("unnamed");
            let (value, copy) = (
                self.convert(argument, param, Conversion::Implicit)?,
                self.temporary(&format!("{name}.arg"), param, span)?,
            );
            self.store(copy, param, value)?;
            let entry = Place::new(self.displaced("", list.address, 8 * position as u64), 8);
            self.store(entry, &any, Expr::value(any.clone(), span, copy.address))?;
        }
        let first = vec![Expr::value(any, span, address), Expr::at(list_type, span, list)];
        self.call_library("__launch", [first, shape].concat(), span)
    }

    fn launched(&mut self, kernel: Expr, arguments: Vec<Expr>, span: Span) -> Result<Launched> {
        let Form::Functions(overloads) = &kernel.form else {
            let Some(Kind::Function(prototype)) = kernel.ty.decayed().pointee().map(|it| it.kind.clone()) else {
                return Err(mistyped(kernel.span, format!("this is {}, not a kernel", self.describe(&kernel.ty))));
            };
            self.check_count("the kernel", &prototype, 0, arguments.len(), span)?;
            if prototype.params.iter().any(|param| param.referent().is_some()) {
                return Err(self.beyond(span, "a reference as a kernel's parameter"));
            }
            return Ok((self.scalar(kernel)?.0, prototype, Vec::new(), arguments));
        };
        let index = self.choose(overloads, &arguments, span)?;
        let function = self.functions[index].clone();
        if !function.marks.is_kernel {
            let error = Diagnostic::error("wrong-side", kernel.span, format!("`{}` is not a kernel", function.name));
            return Err(error.with_label(function.span, "declared here").with_help("mark it `__global__`"));
        }
        let (id, arguments) = (self.kernel_id(index), self.complete_arguments(&function, arguments, span)?);
        Ok((self.module.address_of(id), function.prototype, function.params.names, arguments))
    }

    /// Compiles the kernel that a name with all its template arguments stands for.
    pub(super) fn mention_kernel(&mut self) -> Result<Expr> {
        let name = self.primary()?;
        if let Form::Functions(overloads) = &name.form
            && overloads.given.is_some()
        {
            let mut instances = self.candidates(overloads, &[], name.span)?;
            instances.retain(|&index| self.functions[index].marks.is_kernel);
            instances.into_iter().for_each(|index| _ = self.kernel_id(index));
        }
        Ok(name)
    }

    /// Finds the template arguments of the launches in a function that cannot be compiled, from as much of it as can.
    pub(super) fn salvage_launches(&mut self, index: usize) {
        let function = self.functions[index].clone();
        let Some(body) = function.body else { return };
        self.frame = Frame::new(&mut self.module, Side::Host, function.name.clone(), Kind::Void.into(), function.span);
        _ = self.within(&function.around, function.params.at + 1, function.span, |this| {
            this.scopes.push();
            let place = Place::new(this.module.poison(Type::PTR), 1);
            for (name, ty) in function.params.names.iter().zip(&function.prototype.params) {
                name.iter().try_for_each(|name| this.bind_object(name, ty.clone(), place, function.span))?;
            }
            let mut next = body;
            while next < this.after(body) && this.budget > 0 {
                this.at = next;
                next += 1;
                match &*this.token().text.clone() {
                    "{" => this.scopes.push(),
                    "}" => this.scopes.pop(),
                    _ if matches!(this.text_at(this.at - 1), ";" | "{" | "}") && this.starts_declaration() => {
                        this.salvage_declaration()
                    }
                    _ if this.text_at(this.at - 1) != "::" && this.names_kernel_template() => {
                        _ = this
                            .mention_kernel()
                            .and_then(|name| if this.is("<<<") { this.launch(name) } else { Ok(name) });
                    }
                    _ => {}
                }
            }
            Ok(())
        });
    }

    /// If it fails, its names still hide those outside.
    fn salvage_declaration(&mut self) {
        let start = self.at;
        if let Err(error) = self.unevaluated(Self::declaration) {
            let reason = Rc::new(*error);
            for name in self.outline(start).names {
                if self.declared_here(&name).is_none() {
                    self.bind(&name, Binding::Broken(reason.clone()));
                }
            }
        }
    }

    fn names_kernel_template(&mut self) -> bool {
        let found = self.path_at(self.at).and_then(|(path, _)| self.lookup(&path));
        matches!(found, Some(Binding::Functions(set)) if set.iter().any(|it| self.is_kernel_template(it)))
    }
}
