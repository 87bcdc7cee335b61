//! The PTX engine. It reads text, and shares nothing with the back end that writes PTX.
//!
//! A kernel and the functions that it reaches are decoded once, an instruction to a step of the `simt` machine. An
//! instruction's family takes the modifiers that it knows, and any that is left over is an error.

mod collective;
mod compare;
mod control;
mod convert;
mod float;
mod floating;
mod instruction;
mod integer;
mod lex;
mod link;
mod parse;
mod special;
mod syntax;
mod transfer;
mod types;

use crate::{Kernel, Linked, Memory, Parameter, ParameterKind, Shape};
use warpglass_ir::{Diagnostic, Result, Span};

const WIDTH: usize = 32;

struct PtxKernel {
    module: syntax::Module,
    /// The kernel's position among the module's functions.
    entry: usize,
}

/// Reads assembly text. `choose` gets the names of its kernels and answers with the position of the one to run.
pub fn load(text: &str, choose: &dyn Fn(&[&str]) -> Result<usize>) -> Result<Box<dyn Kernel>> {
    let module = parse::module(text)?;
    let (positions, names): (Vec<usize>, Vec<&str>) = (module.functions.iter().enumerate())
        .filter(|(_, function)| function.is_kernel)
        .map(|(position, function)| (position, function.name.as_str()))
        .unzip();
    let entry = *positions.get(choose(&names)?).ok_or_else(|| invalid(Span::NONE, "there is no such kernel"))?;
    Ok(Box::new(PtxKernel { module, entry }))
}

fn invalid(span: Span, message: impl Into<String>) -> Box<Diagnostic> {
    Diagnostic::error("ptx", span, message)
}

impl PtxKernel {
    /// A GPU refuses a launch that breaks the kernel's `.reqntid` or `.maxntid`.
    fn check_block(&self, shape: Shape) -> Result<()> {
        let kernel = &self.module.functions[self.entry];
        let threads = |axes: [u64; 3]| axes.into_iter().fold(1, u64::saturating_mul);
        let block = shape.block.map(u64::from);
        let broken = (kernel.required_block.filter(|(required, _)| *required != block))
            .or(kernel.largest_block.filter(|(largest, _)| threads(*largest) < threads(block)));
        broken.map_or(Ok(()), |(_, span)| {
            Err(Diagnostic::error("launch", span, format!("this rules out the launch's block of {block:?}")))
        })
    }
}

impl Kernel for PtxKernel {
    fn span(&self) -> Span {
        self.module.functions[self.entry].span
    }

    fn parameters(&self) -> Vec<Parameter> {
        let variables = self.module.functions[self.entry].parameters.iter().map(|&id| &self.module.variables[id]);
        let describe = |variable: &syntax::Variable| {
            // Not every producer marks its pointers, and few kernels take other 64-bit integers.
            let kind = match variable.ty {
                ty if variable.size != ty.bytes() => ParameterKind::Other,
                ty if ty.format().is_some() => ParameterKind::Float,
                ty if ty.bits == 64 && !ty.is_signed() => ParameterKind::Buffer,
                _ => ParameterKind::Other,
            };
            let name = Some(variable.name.clone()).filter(|name| !name.contains("param"));
            Parameter { name, kind, size: variable.size, span: variable.span }
        };
        variables.map(describe).collect()
    }

    fn link(self: Box<Self>, shape: Shape, arguments: &[Vec<u8>], memory: &mut Memory) -> Result<Linked> {
        self.check_block(shape)?;
        link::kernel(&self.module, self.entry, shape, arguments, memory)
    }
}
