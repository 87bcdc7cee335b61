//! The machine that the IR and PTX engines decode to. Its threads are independent, but a warp does each step for all the
//! lanes that are at it.
//!
//! Steps work on slots, where a slot holds one value of up to 64 bits for each lane. What a step computes is a closure of
//! its engine's, so no instruction's meaning lives here. When a warp diverges, the lanes at the lowest rank go first and
//! wait for nobody; `order` ranks steps so that this brings lanes together again.

mod calls;
mod collectives;
mod control;
mod data;
mod order;
mod program;
mod rows;
mod services;

pub use order::CallEdge;
pub use program::*;
pub use services::Service;

use crate::{Linked, Segment};
use std::rc::Rc;

/// `calls` are the direct ones.
pub fn link(mut program: Program, shared: Segment, kernel: usize, calls: &[CallEdge]) -> Linked {
    order::rank(&mut program, kernel, calls);
    let entry = program.functions[kernel].as_ref().map_or(0, |function| function.steps.start);
    let (private, program) = (std::mem::take(&mut program.private), Rc::new(program));
    Linked {
        warp_width: program.width as u32,
        is_lockstep: false,
        print_buffer: None,
        shared,
        private,
        spans: program.steps.iter().map(|step| step.span).collect(),
        register_bytes: 8 * program.initial.len() as u64,
        start: Box::new(move |place| Box::new(control::Threads::new(program.clone(), entry, place))),
    }
}
