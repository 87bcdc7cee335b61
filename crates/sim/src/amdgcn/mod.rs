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

/// Reads assembly text. `choose` gets the names of its kernels and answers with the position of the one to run.
///
/// Atomic loads and stores mostly look like plain ones. Whoever compiled the text can tell them apart by
/// `is_atomic`, and then its barriers are held to the rules of IR too.
pub fn load(
    text: &str,
    choose: &dyn Fn(&[&str]) -> Result<usize>,
    is_atomic: Option<&dyn Fn(Span) -> bool>,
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
    let code = decode::decode(&listing, &descriptor, is_atomic)?;
    let entry = listing.symbols.instruction(kernel.name)?;
    let (span, symbols, variables) = (kernel.name.span(), listing.symbols, listing.variables);
    Ok(Box::new(dispatch::Program {
        span,
        descriptor,
        signature,
        code,
        entry,
        has_aligned_barriers: is_atomic.is_some(),
        symbols,
        variables,
    }))
}
