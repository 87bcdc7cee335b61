//! LLVM's text format.

mod float;
mod frame;
mod lexer;
mod parse;
mod print;

pub use frame::inside_fence;
pub use lexer::unescape;
pub use parse::{Parsed, Strictness, nearest, parse};
pub use print::{describe_blocks, describe_global, describe_locals, describe_type, describe_value, print};
