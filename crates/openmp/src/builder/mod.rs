//! Lowers OpenMP's constructs to plain IR and calls of the `__kmpc_*` runtime. It knows no source language.
//!
//! A front end implements [`Client`], and calls a function here for each construct. That builds at the client's
//! position, calls back for the construct's body, and leaves the client after it. Bodies are built in place, so they can
//! use any value of the function. Once all functions are done, [`OpenMp::finalize`] moves those that other threads run
//! into functions of their own.
//!
//! Loops are made as [`Loop`] handles by [`canonical_loop`], and then handed to [`tile`], [`collapse`], [`unroll`],
//! [`workshare`] and [`simd`].

mod atomic;
mod cancel;
mod canonical;
mod emit;
mod globalize;
mod inline;
mod outline;
mod reduction;
mod regions;
mod simd;
mod target;
mod transform;
mod workshare;

pub use atomic::{Atomic, atomic_compare, atomic_read, atomic_rmw, atomic_update, atomic_write};
pub use cancel::{Barrier, Cancellable, barrier, cancel, cancellable, cancellation_point};
pub use canonical::{Loop, Range, canonical_loop, trip_count};
pub use emit::for_each;
pub use inline::{
    Dependence, Inline, copyin, doacross, doacross_loop, flush, inline_region, single, taskwait, taskyield,
    threadprivate,
};
pub use reduction::{Combine, Reduction, reduce};
pub use regions::{Parallel, Task, parallel, task, teams};
pub use simd::{Simd, simd};
pub use target::{DataMotion, Launch, Map, MapKind, kernel, launch, move_data};
pub use transform::{Unroll, collapse, tile, unroll};
pub use workshare::{Among, Schedule, Sharing, sections, workshare};

use rustc_hash::{FxHashMap, FxHashSet};
use warpglass_ir::*;

/// A front end, as the builder sees it.
pub trait Client {
    /// At the end of a block that has no terminator yet.
    fn builder(&mut self) -> Builder<'_>;
    /// Makes the end of `block` the position.
    fn move_to(&mut self, block: Block);
    /// Sets what new instructions are put down to.
    fn set_span(&mut self, span: Span);
    /// The block before whose terminator allocas go. A region that will be outlined has its own.
    fn slots(&mut self) -> &mut Block;
    /// The function that the body is for.
    fn function(&self) -> GlobalId;
    fn is_device(&self) -> bool;
    fn openmp(&mut self) -> &mut OpenMp;
}

/// The changes that can be left out, to show the IR before them. Leaving one out leaves out all later ones too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// Stands for none of them.
    None,
    Tile,
    Unroll,
    Collapse,
    Workshare,
    Simd,
    Outline,
}

impl Step {
    /// Its name in a list of passes, and what it does.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Step::None => ("front-end", "Turns the source into IR"),
            Step::Tile => ("openmp-tile", "Splits each loop of a nest into one over tiles and one within a tile"),
            Step::Unroll => ("openmp-unroll", "Marks loops for unrolling"),
            Step::Collapse => ("openmp-collapse", "Makes one loop of a nest"),
            Step::Workshare => ("openmp-workshare", "Has each thread run its share of a loop"),
            Step::Simd => ("openmp-simd", "Marks loops whose iterations may run in vector lanes"),
            Step::Outline => ("openmp-outline", "Moves each region into a function that the runtime's threads call"),
        }
    }
}

/// What the builder remembers of one module.
pub struct OpenMp {
    last_step: Step,
    asked: Vec<Step>,
    /// By their flags.
    idents: FxHashMap<u32, GlobalId>,
    /// The enclosing constructs that `cancel` can name, outermost first.
    open: Vec<cancel::Open>,
    /// Inner ones come before those around them.
    regions: Vec<outline::Region>,
    /// Those that have a construct, in order.
    functions: Vec<GlobalId>,
    /// Device functions whose variables no other thread can see.
    unshared: FxHashSet<GlobalId>,
}

impl Default for OpenMp {
    fn default() -> OpenMp {
        OpenMp::until(Step::Outline)
    }
}

impl OpenMp {
    pub fn until(last_step: Step) -> OpenMp {
        let (asked, idents, open, regions, functions, unshared) = Default::default();
        OpenMp { last_step, asked, idents, open, regions, functions, unshared }
    }

    /// Says whether to take the step.
    fn takes(&mut self, step: Step) -> bool {
        if !self.asked.contains(&step) {
            self.asked.push(step);
        }
        step <= self.last_step
    }

    /// Completes every construct in the functions that have their body by now. Gives the steps that were asked for.
    pub fn finalize(mut self, module: &mut Module) -> Vec<Step> {
        self.functions.sort_unstable();
        self.functions.dedup();
        self.functions.retain(|&id| module[id].body().is_some());
        self.functions.iter().for_each(|&id| module.edit_body(id, |_, _| ()));
        for region in std::mem::take(&mut self.regions) {
            if outline::outline(module, &region) {
                self.functions.push(region.outlined);
                self.unshared.insert(region.outlined);
            }
        }
        self.functions.iter().for_each(|&id| module.edit_body(id, outline::join_blocks));
        if self.last_step == Step::Outline {
            globalize::globalize(module, &self.unshared);
        }
        self.asked.sort_unstable();
        self.asked
    }
}
