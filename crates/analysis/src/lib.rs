//! Facts about IR. An analysis reads a body and changes nothing; it holds until the body's next edit.

pub mod effects;
mod reach;
mod structure;
mod uniformity;
mod uses;

pub use reach::reached_globals;
pub use structure::{Construct, Node, Structure};
pub use uniformity::Uniformity;
pub use uses::Uses;
