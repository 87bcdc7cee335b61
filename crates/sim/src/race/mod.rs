//! Finding data races by happens-before, in the manner of FastTrack (Flanagan and Freund, 2009).
//!
//! Each piece of memory has a [`History`] of its latest accesses, and [`Order`] knows which of them come before what a
//! thread does now. We depart from the paper to keep memory in proportion to the buffers, not the threads: a history has
//! two reads and not one for each thread, and a long [`Clock`] takes its oldest part as ordered. Both can only hide a race.

mod clock;
mod history;
mod order;

pub use clock::Clock;
pub use history::{Conflict, History, HistoryBudget, Visitor};
pub use order::Order;

use crate::Site;

/// Blocks run one after another, so a time also tells the block.
type Time = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Block,
    Device,
}

/// How an atomic access or a fence orders other accesses.
#[derive(Clone, Copy, Debug)]
pub struct Atomic {
    pub scope: Scope,
    pub acquires: bool,
    pub releases: bool,
    /// Whether it checks what it finds. A plain load that only seeds a compare-and-exchange loop does no harm.
    pub compares: bool,
    /// Whether a plain store may be the other side. AMDGCN spells atomic stores like any other.
    pub pairs_with_stores: bool,
}

impl Atomic {
    pub const RELAXED: Atomic =
        Atomic { scope: Scope::Device, acquires: false, releases: false, compares: false, pairs_with_stores: false };
    pub const ORDERED: Atomic = Atomic { acquires: true, releases: true, ..Atomic::RELAXED };

    /// No other block sees shared memory, whatever the scope says.
    pub fn within(self, is_shared: bool) -> Atomic {
        if is_shared { Atomic { scope: Scope::Block, ..self } } else { self }
    }
}

/// One access, in a word. Zero is none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stamp(u64);

impl Stamp {
    const THREAD: u64 = (1 << 10) - 1;
    const ATOMIC: u64 = 1 << 10;
    const BLOCK_SCOPE: u64 = 1 << 11;
    const COMPARES: u64 = 1 << 12;
    const PAIRS_WITH_STORES: u64 = 1 << 13;
    const SITE_SHIFT: u32 = 14;
    /// Stands for all later sites too.
    const LAST_SITE: Site = (1 << (32 - Stamp::SITE_SHIFT)) - 1;

    fn new(time: Time, site: Site, atomic: Option<Atomic>) -> Stamp {
        let flags = atomic.map_or(0, |atomic| {
            Stamp::ATOMIC
                | (Stamp::BLOCK_SCOPE * u64::from(atomic.scope == Scope::Block))
                | (Stamp::COMPARES * u64::from(atomic.compares))
                | (Stamp::PAIRS_WITH_STORES * u64::from(atomic.pairs_with_stores))
        });
        Stamp(u64::from(time) << 32 | u64::from(site.min(Stamp::LAST_SITE)) << Stamp::SITE_SHIFT | flags)
    }

    #[inline]
    fn time(self) -> Time {
        (self.0 >> 32) as Time
    }

    #[inline]
    fn has(self, flag: u64) -> bool {
        self.0 & flag != 0
    }

    /// Its position in its block.
    #[inline]
    pub fn thread(self) -> u32 {
        (self.0 & Stamp::THREAD) as u32
    }

    pub fn site(self) -> Site {
        Some(self.0 as u32 >> Stamp::SITE_SHIFT).filter(|&site| site < Stamp::LAST_SITE).unwrap_or(Site::MAX)
    }
}
