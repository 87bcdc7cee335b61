//! A launch against the IR that it is for.

use super::{Launch, Passing};
use warpglass_gpu::{block_bounds, source_name};
use warpglass_ir::arith::Scalar;
use warpglass_ir::text::describe_type;
use warpglass_ir::*;

impl Launch {
    /// Bits that fit would still mean something else as another kind of number, so kinds have to match too.
    pub fn check_against(&self, module: &Module, kernel: GlobalId) -> Result<()> {
        let params = module[kernel].body().map_or(&[][..], |body| &body.params);
        let fail = |span: Span, message: String| Err(Diagnostic::error("launch", span, message));
        if params.len() != self.arguments.len() {
            let message = format!(
                "the kernel has {} parameters, but the launch gives {} arguments",
                params.len(),
                self.arguments.len()
            );
            return fail(module[kernel].span, message);
        }
        for (index, (param, argument)) in params.iter().zip(&self.arguments).enumerate() {
            let (ty, space) = (argument.contents.element_type, module.types.address_space(param.ty));
            let is_by_value = module.passed_by_value(kernel, index).is_some();
            let (fits, given) = match argument.passing {
                Passing::Buffer => (!is_by_value && matches!(space, Some(AddressSpace(0..=4))), "a buffer".to_owned()),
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
            let align = Align::dividing(warpglass_gpu::variable_align(module, id));
            let ty = module.types.intern(TypeData::Array { len: bytes.len() as u64, element: Type::I8 });
            let initializer = Some(module.constant(ty, ConstKind::Bytes(bytes.into())));
            let global = &mut module[id];
            (global.value_type, global.align) = (ty, Some(align));
            if let GlobalKind::Variable(variable) = &mut global.kind {
                variable.initializer = initializer;
            }
        }
        Ok(())
    }
}
