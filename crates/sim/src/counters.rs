//! What is counted for each instruction. These are counts, not times.

use crate::engine::{MOST_LANES, lanes, ones};

pub const SECTOR_BYTES: u64 = 32;
pub const BANKS: usize = 32;
pub const BANK_BYTES: u64 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Once for each warp.
    pub instructions: u64,
    /// Summed over those instructions.
    pub active_lanes: u64,
    pub divergent_branches: u64,
    pub sectors_touched: u64,
    /// What the same bytes would take if they lay together.
    pub sectors_needed: u64,
    /// The passes over shared memory beyond the fewest that an access of its size can take.
    pub bank_conflicts: u64,
    /// Arrivals of a warp.
    pub barriers: u64,
}

impl std::ops::AddAssign for Counts {
    fn add_assign(&mut self, other: Counts) {
        self.instructions += other.instructions;
        self.active_lanes += other.active_lanes;
        self.divergent_branches += other.divergent_branches;
        self.sectors_touched += other.sectors_touched;
        self.sectors_needed += other.sectors_needed;
        self.bank_conflicts += other.bank_conflicts;
        self.barriers += other.barriers;
    }
}

impl Counts {
    /// Counts one access by a warp to global memory.
    pub(crate) fn add_sectors(&mut self, addresses: &[u64], mask: u64, size: u64) {
        let (mut starts, mut count) = ([0; MOST_LANES], 0);
        for lane in lanes(mask) {
            starts[count] = addresses[lane];
            count += 1;
        }
        starts[..count].sort_unstable();
        let (mut end, mut bytes) = (0, 0);
        for &start in &starts[..count] {
            let first_new = (start / SECTOR_BYTES).max(u64::div_ceil(end, SECTOR_BYTES));
            self.sectors_touched += (start + size).div_ceil(SECTOR_BYTES) - first_new;
            bytes += start + size - start.max(end);
            end = start + size;
        }
        self.sectors_needed += bytes.div_ceil(SECTOR_BYTES);
    }

    /// Counts one access by a warp to shared memory. The banks serve 128 bytes at a time, so lanes go in groups: 32 for
    /// a word, 16 for two words, and 8 for more. Lanes that want the same word share it.
    pub(crate) fn add_bank_conflicts(&mut self, offsets: &[u32], mask: u64, size: u64) {
        let words = size.div_ceil(BANK_BYTES).next_power_of_two().min(4) as usize;
        for first in (0..MOST_LANES).step_by(BANKS / words) {
            let group = mask & ones((BANKS / words) as u32) << first;
            let (mut wanted, mut count) = ([0; BANKS], 0);
            for lane in lanes(group) {
                for word in 0..words {
                    wanted[count] = offsets[lane] as usize / BANK_BYTES as usize + word;
                    count += 1;
                }
            }
            let wanted = &mut wanted[..count];
            wanted.sort_unstable();
            let mut passes = [0u8; BANKS];
            wanted.chunk_by(|a, b| a == b).for_each(|same| passes[same[0] % BANKS] += 1);
            self.bank_conflicts += u64::from(passes.into_iter().max().unwrap_or(0).saturating_sub(1));
        }
    }
}
