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
pub use census::has_type;
pub use evaluate::evaluate;
pub use facts::Facts;
pub use induction::{ExitTest, Induction, Loop};
pub use known::Known;
pub use liveness::Liveness;
pub use object::{Memory, Object, ObjectKind};
pub use reach::{Mentions, callees_first, reached_globals};
pub use structure::{Node, Structure};
pub use trip_count::TripCount;
pub use uniformity::Uniformity;
pub use uses::Uses;

/// Frees the analyses that are as large as the body, for when other bodies have their turn first.
pub fn forget_large_analyses(body: &warpglass_ir::Body) {
    body.forget::<Aliasing>();
    body.forget::<Facts>();
    body.forget::<Uses>();
}
