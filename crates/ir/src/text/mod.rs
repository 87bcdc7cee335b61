//! LLVM's text format.

mod float;
mod lexer;
mod parse;
mod print;

pub use parse::parse;
pub use print::{describe_global, describe_type, describe_value, print};
