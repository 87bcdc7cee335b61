//! What the core asks of an engine.

use crate::barrier::Tally;
use crate::{Context, Finding, Memory, Segment, Shape};
use warpglass_ir::{Result, Span};

/// The most lanes that a warp can have.
pub const MOST_LANES: usize = 64;

/// C++ fills gaps in its tables of virtual functions with these, and defines them nowhere. Their address is null here.
pub const NEVER_CALLED: [&str; 2] = ["__cxa_pure_virtual", "__cxa_deleted_virtual"];

/// An instruction, by its position in [`Linked::spans`].
pub type Site = u32;

/// What a parameter is probably for. Assembly does not always say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    Buffer,
    Float,
    Other,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Option<String>,
    pub kind: ParameterKind,
    pub size: u64,
    pub span: Span,
}

pub trait Kernel {
    /// The place of the kernel's name.
    fn span(&self) -> Span;

    fn parameters(&self) -> Vec<Parameter>;

    /// Puts the kernel's variables in `memory` and binds the arguments, which have the sizes of the parameters; a buffer
    /// is its address.
    fn link(self: Box<Self>, shape: Shape, arguments: &[Vec<u8>], memory: &mut Memory) -> Result<Linked>;
}

/// A kernel that is ready for one launch.
pub struct Linked {
    pub warp_width: u32,
    /// Whether a warp's lanes finish each instruction together, so that they order each other's accesses.
    pub is_lockstep: bool,
    pub shared: Segment,
    pub private: Segment,
    pub spans: Vec<Span>,
    /// What a thread's registers take, to refuse a block that would not fit in memory.
    pub register_bytes: u64,
    /// The address of one that the kernel writes its output to.
    pub print_buffer: Option<u64>,
    pub start: Box<dyn Fn(Place) -> Box<dyn Warp>>,
}

pub trait Warp {
    /// Runs until the warp arrives at a barrier or is done, or until the context has counted `until` instructions. Being
    /// stopped and resumed changes nothing. A finding that comes back ends the launch.
    fn run(&mut self, context: &mut Context, until: u64) -> std::result::Result<Pause, Finding>;

    fn begin_turn(&mut self) {}

    /// Lets the lanes that wait at a barrier go on.
    fn leave_barrier(&mut self, lanes: u64, tally: Tally);

    /// The instruction that is next, or that the warp waits at, and the lanes that are there.
    fn position(&self) -> (Site, u64);

    /// Those of the function that has the site.
    fn registers(&self, site: Site) -> Vec<Register>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    Ready,
    /// Only other warps can let it go on.
    Waiting,
    Done,
}

/// A register or an IR value, as a debugger shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Register {
    pub name: String,
    pub width: u32,
    /// `None` if the code does not say.
    pub is_float: Option<bool>,
    /// The bits in each lane, or `None` where some are undefined. A scalar register has one.
    pub lanes: Vec<Option<u64>>,
}

/// Which threads a warp holds.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub shape: Shape,
    pub block_id: [u32; 3],
    /// The warp's position in its block.
    pub warp: usize,
    /// The position in its block of lane 0's thread, with x counting fastest.
    pub first_thread: u32,
    /// A bit for each lane that has a thread.
    pub mask: u64,
}

impl Place {
    pub fn thread_id(&self, lane: usize) -> [u32; 3] {
        self.shape.thread_id(self.first_thread + lane as u32)
    }
}

/// The lanes whose bits are set, in order.
#[inline]
pub fn lanes(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// The lanes of `mask` for which `holds` does.
#[inline]
pub fn lanes_where(mask: u64, holds: impl Fn(usize) -> bool) -> u64 {
    lanes(mask).fold(0, |found, lane| found | u64::from(holds(lane)) << lane)
}

/// Takes from `mask` its first lane and all that have the same key.
#[inline]
pub fn take_alike<K: PartialEq>(mask: &mut u64, key: impl Fn(usize) -> K) -> Option<(K, u64)> {
    let first = key(lanes(*mask).next()?);
    let alike = lanes_where(*mask, |lane| key(lane) == first);
    *mask &= !alike;
    Some((first, alike))
}

/// A mask of the lowest `count` bits, for 1 to 64.
#[inline]
pub const fn ones(count: u32) -> u64 {
    u64::MAX >> (64 - count)
}
