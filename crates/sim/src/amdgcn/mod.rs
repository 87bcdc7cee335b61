//! The AMDGCN engine: runs gfx90a and gfx1100 assembly text, a wave for each instruction.
//!
//! `text` reads the file's directives, `decode` turns each line into an instruction with the help of the tables of
//! operations, `dispatch` does what the runtime and the hardware do before a wave starts, and `execute` runs it.

mod decode;
mod dispatch;
mod execute;
mod instruction;
mod number;
mod operations;
mod text;

use crate::Kernel;
use text::{Descriptor, Listing, Signature};
use warpglass_ir::{Diagnostic, Result, Span};

/// A wave has this many lanes, or half.
const LANES: usize = 64;

/// What whoever compiled the text knows of it.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// Atomic loads and stores mostly look like plain ones.
    pub is_atomic: &'a dyn Fn(Span) -> bool,
    /// Whether all threads have to come to the same barrier. If not, a wave may also pass one for only some of its lanes.
    pub has_aligned_barriers: bool,
}

/// Reads assembly text. `choose` gets the names of its kernels and answers with the position of the one to run.
pub fn load(
    text: &str,
    choose: &dyn Fn(&[&str]) -> Result<usize>,
    source: Option<Source<'_>>,
) -> Result<Box<dyn Kernel>> {
    let listing = Listing::read(text)?;
    let names: Vec<&str> = listing.kernels.iter().map(|kernel| kernel.name.text).collect();
    let no_kernel = || Diagnostic::error("syntax", Span::NONE, "there is no `.amdhsa_kernel` to run");
    if names.is_empty() {
        return Err(no_kernel());
    }
    let kernel = listing.kernels.get(choose(&names)?).ok_or_else(no_kernel)?;
    let descriptor = Descriptor::read(kernel, &listing.symbols, listing.is_rdna)?;
    let signature = Signature::read(&listing.metadata, kernel.name, descriptor.kernarg_size)?;
    let code = decode::decode(&listing, &descriptor, source.map(|it| it.is_atomic))?;
    let entry = listing.symbols.instruction(kernel.name)?;
    let (span, symbols, variables) = (kernel.name.span(), listing.symbols, listing.variables);
    Ok(Box::new(dispatch::Program {
        span,
        descriptor,
        signature,
        code,
        entry,
        has_aligned_barriers: source.map(|it| it.has_aligned_barriers),
        symbols,
        variables,
    }))
}
