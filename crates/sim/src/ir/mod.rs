//! The IR engine. It runs target-neutral IR as it is, calls, vectors and odd widths included.
//!
//! A kernel and the functions that it reaches are decoded once, to steps of the `simt` machine. A vector or an aggregate
//! has a slot for each of its scalars, and an integer of over 64 bits has two.

mod accesses;
mod arithmetic;
mod constants;
mod decode;
mod host;
mod instructions;
mod intrinsics;
mod values;
mod wide;

pub(crate) use host::HostDecoder;
pub(crate) use values::element_size;

use crate::{Kernel, Linked, Memory, Parameter, ParameterKind, Shape};
use warpglass_ir::*;

struct IrKernel<'a> {
    module: &'a Module,
    id: GlobalId,
}

/// The module must have been through `gpu-dialect`.
pub fn load(module: &Module, kernel: GlobalId) -> Box<dyn Kernel + '_> {
    Box::new(IrKernel { module, id: kernel })
}

pub fn parameters(module: &Module, id: GlobalId) -> Vec<Parameter> {
    IrKernel { module, id }.parameters()
}

impl Kernel for IrKernel<'_> {
    fn span(&self) -> Span {
        self.module[self.id].span
    }

    fn parameters(&self) -> Vec<Parameter> {
        let (module, types) = (self.module, &self.module.types);
        let describe = |(index, param): (usize, &Param)| {
            let ty = module.passed_by_value(self.id, index).unwrap_or(param.ty);
            let kind = match types[ty] {
                TypeData::Ptr(_) => ParameterKind::Buffer,
                TypeData::Float(_) => ParameterKind::Float,
                _ => ParameterKind::Other,
            };
            let name = param.name.map(|name| module.symbols[name].trim_end_matches(".coerce").to_owned());
            let size = if kind == ParameterKind::Buffer { 8 } else { types.store_size_of(ty) };
            Parameter { name, kind, size, span: param.span }
        };
        module[self.id].body().iter().flat_map(|body| &body.params).enumerate().map(describe).collect()
    }

    fn link(self: Box<Self>, shape: Shape, arguments: &[Vec<u8>], memory: &mut Memory) -> Result<Linked> {
        decode::kernel(self.module, self.id, shape, arguments, memory)
    }
}
