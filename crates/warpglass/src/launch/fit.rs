//! A launch against the IR that it is for.

use super::{Launch, Passing};
use warpglass_gpu::{block_bounds, source_name};
use warpglass_ir::arith::Scalar;
use warpglass_ir::text::describe_type;
use warpglass_ir::*;
use warpglass_opt::Remarks;

/// The functions that a launch can name.
pub(crate) fn host_functions(module: &Module) -> Vec<GlobalId> {
    let kernels = warpglass_gpu::kernels(module).unwrap_or_default();
    module.definitions().into_iter().filter(|id| !kernels.contains(id)).collect()
}

impl Launch {
    /// The function that the launch names, if it fits. `main` needs no arguments.
    pub fn host_function(&self, module: &Module) -> Result<GlobalId> {
        let (all, wanted) = (host_functions(module), self.function.as_deref().unwrap_or_default());
        let exact = all.iter().find(|&&id| module.name(id) == wanted);
        let named: Vec<_> = all.iter().filter(|&&id| source_name(module.name(id)) == wanted).collect();
        let Some(&function) = exact.or(named.first().copied().filter(|_| named.len() == 1)) else {
            let names: Vec<_> = all.iter().take(20).map(|&id| module.name(id)).collect();
            let message =
                format!("there is no {}host function named `{wanted}`", if named.is_empty() { "" } else { "single " });
            let error = Diagnostic::error("launch", all.first().map_or(Span::NONE, |&id| module[id].span), message);
            return Err(if all.is_empty() {
                error
            } else {
                error.with_help(format!("the functions are: {}", names.join(", ")))
            });
        };
        if wanted != "main" || !self.arguments.is_empty() {
            self.check_against(module, function)?;
        }
        match self.arguments.iter().any(|argument| argument.passing == Passing::Bytes) {
            true => Err(Diagnostic::unsupported(module[function].span, "passing an aggregate to a host function")),
            false => Ok(function),
        }
    }

    /// Bits that fit would still mean something else as another kind of number, so kinds have to match too.
    pub fn check_against(&self, module: &Module, kernel: GlobalId) -> Result<()> {
        let params = module[kernel].body().map_or(&[][..], |body| &body.params);
        let fail = |span: Span, message: String| Err(Diagnostic::error("launch", span, message));
        if params.len() != self.arguments.len() {
            let message = format!(
                "the {} has {} parameters, but the launch gives {} arguments",
                if self.function.is_some() { "function" } else { "kernel" },
                params.len(),
                self.arguments.len()
            );
            return fail(module[kernel].span, message);
        }
        for (index, (param, argument)) in params.iter().zip(&self.arguments).enumerate() {
            let (ty, space) = (argument.contents.element_type, module.types.address_space(param.ty));
            let is_by_value = module.passed_by_value(kernel, index).is_some();
            let (fits, given) = match argument.passing {
                Passing::Buffer | Passing::Alias { .. } => {
                    (!is_by_value && matches!(space, Some(AddressSpace(0..=4))), "a buffer".to_owned())
                }
                Passing::Bytes => {
                    (is_by_value || module.types.member_count(param.ty).is_some(), "an aggregate's bytes".to_owned())
                }
                Passing::Number if param.ty == Type::I1 => {
                    (matches!(argument.contents.bytes[..], [0 | 1]), format!("a {ty} other than a byte of 0 or 1"))
                }
                Passing::Number => (
                    space.is_none() && Scalar::of(&module.types, param.ty) == Some(ty.scalar()),
                    format!("a number of type {ty}"),
                ),
            };
            let size = module.types.size_of(module.passed_by_value(kernel, index).unwrap_or(param.ty));
            if fits && argument.passing == Passing::Bytes && argument.contents.bytes.len() as u64 != size {
                let given = argument.contents.bytes.len();
                return fail(param.span, format!("this parameter has {size} bytes, but the launch gives it {given}"));
            }
            if !fits {
                return fail(
                    param.span,
                    format!(
                        "this parameter has type `{}`, but the launch gives it {given}",
                        describe_type(module, param.ty)
                    ),
                );
            }
        }
        let bounds = block_bounds(module, kernel);
        match (bounds.required, bounds.most_threads) {
            (Some(block), _) if block != self.shape.block => {
                fail(module[kernel].span, format!("this kernel must be launched with blocks of {block:?}"))
            }
            (_, Some(most)) if self.shape.threads_per_block() > most => {
                fail(module[kernel].span, format!("this kernel's blocks have at most {most} threads"))
            }
            _ => Ok(()),
        }
    }

    /// Makes the kernel reach each buffer through one parameter. The launch must fit it.
    pub fn merge_aliases(&self, module: &mut Module, kernel: GlobalId, remarks: &mut Remarks) {
        module.edit_body(kernel, |module, body| {
            let (first, users) = (body.first_non_phi(body.entry()), body.snapshot(body.blocks()));
            let mut heirs = vec![None; self.arguments.len()];
            for (index, argument) in self.arguments.iter().enumerate() {
                let Passing::Alias { of, offset } = argument.passing else { continue };
                let (ty, span) = (body.params[index].ty, body.params[index].span);
                let mut builder = Builder { span, ..Builder::before(module, body, first) };
                let pointer = builder.offset_imm(Value::param(of), offset as i64);
                let is_same_type = builder.type_of(pointer) == ty;
                heirs[index] =
                    Some(if is_same_type { pointer } else { builder.cast(CastOp::AddrSpaceCast, pointer, ty) });
                remarks.applied("aliased-buffer", span, || {
                    let (name, buffer) = (&argument.contents.name, &self.arguments[of].contents.name);
                    format!("in this launch `{name}` points into `{buffer}`, so both use one storage buffer")
                });
            }
            for user in users {
                for operand in &mut body[user].operands {
                    if let ValueKind::Param(index) = operand.kind() {
                        *operand = heirs[index].unwrap_or(*operand);
                    }
                }
            }
        });
    }

    /// The buffer of an OpenCL `local` parameter gives only its size, which the back ends need.
    pub fn size_local_parameters(&self, module: &mut Module, kernel: GlobalId) {
        for (index, argument) in self.arguments.iter().enumerate() {
            let ty = module[kernel].body().and_then(|body| body.params.get(index)).map(|param| param.ty);
            if ty.and_then(|ty| module.types.address_space(ty)) == Some(AddressSpace::SHARED) {
                warpglass_gpu::size_local_parameter(module, kernel, index, argument.contents.bytes.len());
            }
        }
    }

    /// Makes the launch's `globals` the variables' initial contents.
    pub fn fill_globals(&mut self, module: &mut Module, blame: Span) -> Result<()> {
        for (name, contents) in std::mem::take(&mut self.globals) {
            let is_it = |&id: &GlobalId| {
                module[id].variable().is_some() && [module.name(id), source_name(module.name(id))].contains(&&name[..])
            };
            let id =
                module.globals().iter().copied().find(is_it).filter(|&id| module[id].space != AddressSpace::SHARED);
            let id = id.ok_or_else(|| {
                Diagnostic::error("launch", blame, format!("the launch fills `{name}`, but there is no such variable"))
            })?;
            let mut bytes = module.initial_bytes(id)?;
            let too_long =
                format!("this variable has {} bytes, but the launch gives it {}", bytes.len(), contents.len());
            bytes
                .get_mut(..contents.len())
                .ok_or_else(|| Diagnostic::error("launch", module[id].span, too_long))?
                .copy_from_slice(&contents);
            module.set_initial_bytes(id, bytes);
        }
        Ok(())
    }
}
