//! The AMDGCN engine: runs gfx90a assembly text, a wave for each instruction.
//!
//! `text` reads the file's directives, `decode` turns each line into an instruction with the help of the tables of
//! operations, `dispatch` does what the runtime and the hardware do before a wave starts, and `execute` runs it.
//!
//! Where the hardware would carry on with stale or undefined data, the engine stops with a hazard or hands out junk,
//! so that a compiler's mistakes show.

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

const LANES: usize = 64;
/// Fills what nobody has written. It is a huge number as an integer and as a float, and no valid address.
const JUNK: u32 = 0x7bad_beef;

/// Reads assembly text. `choose` gets the names of its kernels and answers with the position of the one to run.
pub fn load(text: &str, choose: &dyn Fn(&[&str]) -> Result<usize>) -> Result<Box<dyn Kernel>> {
    let listing = Listing::read(text)?;
    let names: Vec<&str> = listing.kernels.iter().map(|kernel| kernel.name.text).collect();
    let no_kernel = || Diagnostic::error("syntax", Span::NONE, "there is no `.amdhsa_kernel` to run");
    if names.is_empty() {
        return Err(no_kernel());
    }
    let kernel = listing.kernels.get(choose(&names)?).ok_or_else(no_kernel)?;
    let descriptor = Descriptor::read(kernel, &listing.symbols)?;
    let signature = Signature::read(&listing.metadata, kernel.name, descriptor.kernarg_size)?;
    let code = decode::decode(&listing, &descriptor)?;
    let entry = listing.symbols.instruction(kernel.name)?;
    let (span, symbols, variables) = (kernel.name.span(), listing.symbols, listing.variables);
    let program = dispatch::Program { span, descriptor, signature, code, entry, symbols, variables };
    Ok(Box::new(dispatch::Dispatch::new(program)))
}
