//! LLVM's text format, and the numbers that C writes in hexadecimal.

mod float;
mod frame;
mod hexadecimal;
mod lexer;
mod parse;
mod print;

pub use frame::inside_fence;
pub use hexadecimal::hexadecimal_float;
pub use lexer::unescape;
pub use parse::{Parsed, Strictness, nearest, parse};
pub use print::{describe_blocks, describe_global, describe_locals, describe_type, describe_value, print};
