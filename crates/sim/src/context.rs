//! All that the warps of a launch share, and how they report what goes wrong.

use crate::barrier::Barriers;
use crate::definedness::Shadow;
use crate::finding::Findings;
use crate::memory::Watch;
use crate::race::Order;
use crate::{Counts, Finding, FindingKind, Memory, Place, Site, lanes};
use warpglass_ir::Span;

pub const STDOUT_BYTES: usize = 1 << 20;

pub struct Context {
    /// Of the warp that is running.
    pub place: Place,
    pub memory: Memory,
    pub order: Order,
    pub barriers: Barriers,
    /// What the step limit counts: instructions, and more for those that take long to check, so that it bounds time.
    pub steps: u64,
    /// By site, like `spans`.
    pub counts: Vec<Counts>,
    pub spans: Vec<Span>,
    pub findings: Findings,
    pub stdout: Vec<u8>,
    pub is_stdout_cut: bool,
    /// For a debugger: the last instruction with its lanes, the arrivals at barriers, and the accesses.
    pub issued: (Site, u64),
    pub arrivals: u64,
    pub watch: Watch,
}

pub fn tuple([x, y, z]: [u32; 3]) -> String {
    format!("({x}, {y}, {z})")
}

impl Context {
    #[inline]
    pub fn issue(&mut self, site: Site, mask: u64) {
        let counts = &mut self.counts[site as usize];
        counts.instructions += 1;
        counts.active_lanes += u64::from(mask.count_ones());
        self.steps += 1;
        self.issued = (site, mask);
    }

    pub fn span(&self, site: Site) -> Span {
        self.spans.get(site as usize).copied().unwrap_or_default()
    }

    /// A thread of the block that is running, by its position.
    pub fn name_thread(&self, thread: u32) -> String {
        format!("thread {} of block {}", tuple(self.place.shape.thread_id(thread)), tuple(self.place.block_id))
    }

    /// `action` is what the lane did, such as "divides by zero".
    pub fn finding(&self, kind: FindingKind, site: Site, lane: usize, action: &str) -> Finding {
        let message = format!("{} {action}", self.name_thread(self.place.first_thread + lane as u32));
        Finding { kind, span: self.span(site), message, other: None, count: 1 }
    }

    /// Records a finding that the launch survives.
    #[cold]
    pub fn report(
        &mut self,
        kind: FindingKind,
        (site, lane): (Site, usize),
        other: Option<Site>,
        action: &dyn Fn(&Context) -> String,
    ) {
        let other = other.map(|site| self.span(site));
        if self.findings.is_new(kind, self.span(site), other) {
            self.findings.add(Finding { other, ..self.finding(kind, site, lane, &action(self)) });
        }
    }

    /// Reports the lanes of `mask`, which do something that shows with undefined bits. `usage` is such as "branches on".
    #[inline]
    pub fn report_uses(&mut self, site: Site, mask: u64, usage: &str, shadow: impl Fn(usize) -> Shadow) {
        lanes(mask).for_each(|lane| self.report_use(site, lane, usage, shadow(lane)));
    }

    #[cold]
    pub fn report_use(&mut self, site: Site, lane: usize, usage: &str, shadow: Shadow) {
        let action = |context: &Context| match shadow.origin {
            Some(origin) => {
                let element = context.memory.name_element(origin.space, origin.address.into());
                format!("{usage} an undefined value: nothing had written {element} when it was read")
            }
            None => format!("{usage} a value that was never set"),
        };
        if shadow.bits != 0 {
            self.report(FindingKind::Uninitialized, (site, lane), shadow.origin.map(|origin| origin.site), &action);
        }
    }

    pub fn print(&mut self, bytes: &[u8]) {
        let room = STDOUT_BYTES - self.stdout.len();
        self.is_stdout_cut |= bytes.len() > room;
        self.stdout.extend(&bytes[..bytes.len().min(room)]);
    }
}
