//! The AMDGCN engine.

use crate::Kernel;
use warpglass_ir::{Diagnostic, Result, Span};

/// Reads assembly text. `choose` gets the names of its kernels and answers with the position of the one to run.
pub fn load(_text: &str, _choose: &dyn Fn(&[&str]) -> Result<usize>) -> Result<Box<dyn Kernel>> {
    Err(Diagnostic::unsupported(Span::NONE, "running AMDGCN"))
}
