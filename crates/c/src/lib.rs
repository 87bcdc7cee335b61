//! The front end for C, CUDA, HIP and OpenMP: from a source file to LLVM IR.
//!
//! There is no syntax tree. After preprocessing, one pass reads the declarations and notes where each body starts. Then
//! each function that is wanted is read and turned into instructions in one go. So host code can be skipped without
//! being understood, and a template is instantiated by reading its tokens again.

mod compiler;
mod layout;
mod lexer;
mod library;
mod literals;
mod preprocess;
mod types;

pub use warpglass_openmp::builder::Step;

use warpglass_ir::{Diagnostic, LineIndex, Module, Span, limits};

/// How deeply statements, expressions, declarators and macro arguments may nest.
const NESTING: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    C,
    /// And HIP, with the C++ that they need.
    Cuda,
}

pub struct Options<'a> {
    pub dialect: Dialect,
    /// An instance of a kernel template that is wanted, such as `gemm<32, 8>`.
    pub instance: Option<&'a str>,
    /// The last of OpenMP's steps to take.
    pub last_step: Step,
}

pub struct Compiled {
    pub module: Module,
    pub warnings: Vec<Diagnostic>,
    /// Those that the source calls for, whether or not they were taken.
    pub steps: Vec<Step>,
}

/// A place where a variable or function is declared or named.
pub struct Mention {
    pub span: Span,
    pub definition: Span,
    pub ty: String,
}

/// Gives at most one error for each declaration and function.
pub fn compile(source: &str, options: &Options<'_>) -> Result<Compiled, Vec<Diagnostic>> {
    read(source, options, false)?.finish()
}

/// As far as each function can be read.
pub fn mentions(source: &str, options: &Options<'_>) -> Vec<Mention> {
    read(source, options, true).ok().and_then(|compiler| compiler.mentions).unwrap_or_default()
}

/// Of the functions and types that need no declaration.
pub fn library_names(dialect: Dialect) -> impl Iterator<Item = &'static str> {
    library::names(dialect).filter(|name| {
        !["__method", "__cg_", "__whole", "__io_", "make___", "operator"].iter().any(|inner| name.starts_with(inner))
    })
}

fn read(source: &str, options: &Options<'_>, notes_mentions: bool) -> Result<compiler::Compiler, Vec<Diagnostic>> {
    if source.len() > limits::SOURCE_BYTES {
        let message = format!("the source has over {} MiB", limits::SOURCE_BYTES >> 20);
        return Err(vec![*Diagnostic::too_large(Span::NONE, message)]);
    }
    let read = |macros: &str| preprocess::run(source, macros).map_err(|error| vec![*error]);
    let is_cuda = options.dialect == Dialect::Cuda;
    let (tokens, warnings) = read(if is_cuda { "#define __CUDACC__ 1\n#define __CUDA_ARCH__ 800" } else { "" })?;
    let host_tokens = (is_cuda && ["__CUDA_ARCH__", "__HIP_DEVICE_COMPILE__"].iter().any(|name| source.contains(name)))
        .then(|| read("#define __CUDACC__ 1"))
        .transpose()?;
    compiler::read(
        tokens,
        host_tokens.map(|it| it.0),
        LineIndex::new(source).into_starts(),
        warnings,
        options,
        notes_mentions,
    )
}

fn too_deep(span: Span) -> Box<Diagnostic> {
    Diagnostic::too_large(span, format!("this is nested more than {NESTING} deep"))
}
