//! Following one warp, for a debugger. A launch always takes the same course, so a moment can be reached again.

use super::Simulation;
use crate::engine::ones;
use crate::memory::{ObjectView, Touch, Watch};
use crate::{Finding, Pause, Register, Shape, Site};
use std::ops::Range;
use warpglass_ir::Span;

/// A block's position in the grid, and a warp's in that block.
pub type WarpId = (u64, usize);

/// An instruction that a warp issued.
#[derive(Clone, Copy, Debug)]
pub struct Issue {
    /// The launch's [`time`](Simulation::time) just before.
    pub time: u64,
    pub site: Site,
    pub span: Span,
    pub lanes: u64,
    pub is_barrier: bool,
    /// Whether it touched global or shared memory.
    pub is_access: bool,
    /// How many findings the launch had before, and afterwards.
    pub findings: (usize, usize),
}

impl Simulation {
    pub fn time(&self) -> u64 {
        self.context.steps
    }

    pub fn shape(&self) -> Shape {
        self.context.place.shape
    }

    pub fn warp_width(&self) -> u32 {
        self.warp_width
    }

    /// Those that have a thread.
    pub fn lanes_of(&self, warp: usize) -> u64 {
        ones((self.shape().threads_per_block() - warp as u32 * self.warp_width).min(self.warp_width))
    }

    pub fn findings(&self) -> &[Finding] {
        &self.context.findings.all
    }

    fn next_warp(&self) -> Option<WarpId> {
        (!self.warps.is_empty()).then(|| (self.blocks_started - 1, self.turn))
    }

    /// Runs until a wanted finding is made, and gives the warp that made it, with its position among the findings.
    pub fn seek_finding(&mut self, is_wanted: &dyn Fn(&Finding) -> bool) -> Option<(WarpId, usize)> {
        loop {
            let (warp, known) = (self.next_warp()?, self.findings().len());
            self.take_turn(u64::MAX);
            if let Some(position) = self.findings()[known..].iter().position(is_wanted) {
                return Some((warp, known + position));
            }
        }
    }

    /// Runs to the end of a warp, or of `most` of its instructions, and lists those.
    pub fn trace(&mut self, warp: WarpId, most: usize) -> Vec<Issue> {
        let mut issues = Vec::<Issue>::new();
        while let Some(next) = self.next_warp().filter(|next| next.0 <= warp.0 && issues.len() < most) {
            if next != warp {
                if next.0 == warp.0 && self.warps.get(warp.1).is_none_or(|it| it.2 == Pause::Done) {
                    break;
                }
                self.take_turn(u64::MAX);
                continue;
            }
            let (time, arrivals, known) = (self.time(), self.context.arrivals, self.findings().len());
            self.context.watch = Watch::Whether(false);
            self.take_turn(time + 1);
            let is_access = matches!(std::mem::take(&mut self.context.watch), Watch::Whether(true));
            let ((site, lanes), findings) = (self.context.issued, (known, self.findings().len()));
            if self.time() > time {
                let (span, is_barrier) = (self.context.span(site), self.context.arrivals > arrivals);
                issues.push(Issue { time, site, span, lanes, is_barrier, is_access, findings });
            } else if let Some(last) = issues.last_mut() {
                last.findings.1 = findings.1;
            }
        }
        issues
    }

    /// Issues one instruction, and gives its accesses to memory.
    pub fn watch_instruction(&mut self) -> Vec<Touch> {
        self.context.watch = Watch::Where(Vec::new());
        self.advance(1);
        if let Watch::Where(touches) = std::mem::take(&mut self.context.watch) { touches } else { Vec::new() }
    }

    /// Those of the function that has the site, while the warp's block runs.
    pub fn registers(&self, (block, warp): WarpId, site: Site) -> Option<Vec<Register>> {
        Some(self.warps.get(warp).filter(|_| self.blocks_started == block + 1)?.0.registers(site))
    }

    /// The objects in global and shared memory.
    pub fn objects(&self) -> Vec<ObjectView> {
        self.context.memory.views().collect()
    }

    /// Of the object at a position in [`objects`](Self::objects), with `None` for those that are undefined.
    pub fn bytes(&self, object: usize, range: Range<u64>) -> Vec<Option<u8>> {
        self.context.memory.inspect(object, range)
    }

    /// The element that a generic address points at, if it points at one.
    pub fn name_address(&self, address: u64) -> Option<String> {
        self.context.memory.name_pointee(address)
    }
}
