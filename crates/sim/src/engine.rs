//! What the core asks of an engine.

use crate::{Fault, Finding, FindingKind, Memory, Segment, Shape};
use warpglass_ir::{Result, Span};

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub size: u64,
    pub span: Span,
}

pub trait Kernel {
    fn warp_width(&self) -> u32;

    /// The place of the kernel's name.
    fn span(&self) -> Span;

    fn parameters(&self) -> Vec<Parameter>;

    /// Puts the kernel's variables in `memory` and keeps the arguments, which have the sizes of the parameters; a
    /// buffer is its address. Gives the layout of a block's shared memory.
    fn prepare(&mut self, shape: Shape, arguments: &[Vec<u8>], memory: &mut Memory) -> Result<Segment>;

    fn start(&self, place: Place) -> Box<dyn Warp + '_>;
}

pub trait Warp {
    /// Runs until the warp has to wait or is done, or until [`Context::instructions`] reaches `until`.
    fn run(&mut self, context: &mut Context<'_>, until: u64) -> std::result::Result<Pause, Finding>;

    /// The instruction that the warp is at.
    fn span(&self) -> Span;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// Its turn is over.
    Yield,
    /// All of its threads that have not exited are at a barrier. `vote` is whether any of them brought a true.
    Barrier {
        vote: bool,
    },
    Done,
}

pub struct Context<'a> {
    pub memory: &'a mut Memory,
    /// Issued so far in this launch, once for each warp.
    pub instructions: u64,
    /// Whether any thread brought a true to the last barrier.
    pub vote: bool,
}

/// Which threads a warp holds.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub shape: Shape,
    pub block_id: [u32; 3],
    /// The position in its block of lane 0's thread, with x counting fastest.
    pub first_thread: u32,
    /// A bit for each lane that has a thread.
    pub mask: u64,
}

impl Place {
    pub fn thread_id(&self, lane: usize) -> [u32; 3] {
        let (thread, [width, height, _]) = (self.first_thread + lane as u32, self.shape.block);
        [thread % width, thread / width % height, thread / width / height]
    }

    /// `action` is what the thread did, such as "divides by zero".
    pub fn finding(&self, kind: FindingKind, span: Span, lane: usize, action: &str) -> Finding {
        let ([x, y, z], [bx, by, bz]) = (self.thread_id(lane), self.block_id);
        Finding { kind, span, message: format!("thread ({x}, {y}, {z}) of block ({bx}, {by}, {bz}) {action}") }
    }

    /// `verb` is "reads", "writes" or "updates".
    pub fn bad_access(&self, fault: Fault, span: Span, lane: usize, verb: &str) -> Finding {
        self.finding(fault.kind, span, lane, &format!("{verb} {}", fault.target))
    }
}

/// The lanes whose bits are set, in order.
#[inline]
pub fn lanes(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
