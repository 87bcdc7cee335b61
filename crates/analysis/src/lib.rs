//! Facts about IR. An analysis reads a body and changes nothing. Those with an `of` are kept with the body until its
//! next edit; dominators and loops, which the verifier needs too, are in [`warpglass_ir::Flow`].

mod address;
mod alias;
mod built_ins;
mod census;
pub mod effects;
mod evaluate;
mod facts;
mod induction;
mod known;
mod liveness;
mod object;
mod reach;
mod structure;
mod trip_count;
mod uniformity;
mod uses;

pub use address::{Address, Extension, Family, Term};
pub use alias::{Aliasing, Location, Overlap};
pub use census::{Census, has_call, has_type};
pub use evaluate::evaluate;
pub use facts::Facts;
pub use induction::{ExitTest, Induction, Loop};
pub use known::Known;
pub use liveness::Liveness;
pub use object::{Memory, Object, ObjectKind};
pub use reach::{callees_first, reached_globals};
pub use structure::{Node, Structure};
pub use trip_count::TripCount;
pub use uniformity::Uniformity;
pub use uses::{SoleUsers, Uses};

/// For when other bodies have their turn first. It frees the analyses that are as large as the body, and takes the census
/// that the passes over a whole module will want while the body is still in the processor's cache.
pub fn set_aside(module: &warpglass_ir::Module, body: &warpglass_ir::Body) {
    body.forget::<Aliasing>();
    body.forget::<SoleUsers>();
    body.forget::<Uses>();
    Census::of(module, body);
}
