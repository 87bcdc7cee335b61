//! The IR engine. It runs target-neutral IR as it is, calls, vectors and odd widths included.
//!
//! A kernel and its callees are decoded once into steps on slots, where a slot holds one scalar for each lane. When a
//! warp diverges, the lanes with the lowest step go first and wait for nobody. Blocks are laid out so that this brings
//! lanes together again: in reverse postorder, loops in one piece, and callees before their callers.

mod decode;
mod execute;
mod instructions;
mod step;
mod values;

use crate::{Kernel, Memory, Parameter, Place, Segment, Shape, Warp};
use warpglass_ir::*;

struct IrKernel<'a> {
    module: &'a Module,
    id: GlobalId,
    program: step::Program,
}

/// The module must have been through `gpu-dialect`.
pub fn load(module: &Module, kernel: GlobalId) -> Box<dyn Kernel + '_> {
    Box::new(IrKernel { module, id: kernel, program: step::Program::default() })
}

impl Kernel for IrKernel<'_> {
    /// The width belongs to the module: AMDGPU input has its processor's.
    fn warp_width(&self) -> u32 {
        let is_amd = self.module.triple().starts_with("amdg") || self.module.convention(self.id) == "amdgpu_kernel";
        let is_wave32 =
            self.module.string_attribute(self.id, "target-features").is_some_and(|it| it.contains("+wavefrontsize32"));
        if is_amd && !is_wave32 { 64 } else { 32 }
    }

    fn span(&self) -> Span {
        self.module[self.id].span
    }

    fn parameters(&self) -> Vec<Parameter> {
        let describe = |(index, param): (usize, &Param)| {
            let ty = self.module.passed_by_value(self.id, index).unwrap_or(param.ty);
            Parameter { size: self.module.types.store_size_of(ty), span: param.span }
        };
        self.module[self.id].body().iter().flat_map(|body| &body.params).enumerate().map(describe).collect()
    }

    fn prepare(&mut self, shape: Shape, arguments: &[Vec<u8>], memory: &mut Memory) -> Result<Segment> {
        let (program, shared) = decode::program(self.module, self.id, shape, arguments, memory)?;
        self.program = program;
        Ok(shared)
    }

    fn start(&self, place: Place) -> Box<dyn Warp + '_> {
        Box::new(execute::IrWarp::new(&self.program, place, self.warp_width() as usize))
    }
}
