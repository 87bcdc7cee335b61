//! Global, shared and private memory, with every access checked against the object that it falls in.

mod access;
mod inspect;
mod layout;
mod region;

pub use access::{Access, Located, Verb};
pub use inspect::{ObjectView, Touch, Watch};
pub use layout::{Object, SEGMENT_BYTES, Segment, Space};
pub use region::Region;

use crate::FindingKind;
use crate::race::{History, HistoryBudget};
use warpglass_gpu::source_name;

pub const SPACING_BITS: u32 = 40;
/// Set in the addresses of host memory.
pub const HOST: u64 = 1 << 62;

/// Positions among the regions: shared memory, each warp's private memory, and then the global objects.
const SHARED: usize = 0;
const FIRST_PRIVATE: usize = 1;
const FIRST_GLOBAL: usize = FIRST_PRIVATE + 1024 / 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Data,
    /// Arguments and constants, which nothing writes and which do not go through the data caches.
    Constant,
}

pub struct Memory {
    regions: Vec<Region>,
    globals: Vec<Object>,
    shared: Segment,
    /// A warp's region has this for each lane in turn, and all of that again for each level of recursion.
    private: Segment,
    warp_width: u64,
    /// The deepest level of recursion that this block has reached.
    deepest: u64,
    budget: HistoryBudget,
    /// The variables that a host program holds between launches, by the names that the kernel has for them.
    pub residents: Vec<(String, u64)>,
    /// Objects that the kernel may have pointers to, but must not use: their addresses, the fault, and what they are.
    pub forbidden: Vec<(u64, FindingKind, String)>,
}

impl Default for Memory {
    fn default() -> Memory {
        let mut regions: Vec<Region> = std::iter::repeat_with(Region::default).take(FIRST_GLOBAL).collect();
        regions[SHARED].history = Some(History::default());
        let (globals, shared, private, warp_width, deepest, budget, residents, forbidden) = Default::default();
        Memory { regions, globals, shared, private, warp_width, deepest, budget, residents, forbidden }
    }
}

/// A 32-bit address just below zero has run off the start of its segment.
fn signed(address: u64) -> u64 {
    if address >> 32 == 0 { i64::from(address as i32) as u64 } else { address }
}

impl Memory {
    /// Adds an object to global memory, and gives its address.
    pub fn allocate(&mut self, name: &str, element_size: u64, bytes: Vec<u8>, usage: Usage) -> u64 {
        if let Some(resident) = self.residents.iter().find(|resident| resident.0 == name) {
            return resident.1;
        }
        let (start, size) = ((self.globals.len() as u64 + 1) << SPACING_BITS, bytes.len() as u64);
        self.globals.push(Object {
            name: source_name(name).to_owned(),
            start,
            size,
            element_size: element_size.max(1),
        });
        self.regions.push(Region::new(bytes, (usage == Usage::Data).then(History::default)));
        start
    }

    /// Adds an object that a host program has made, at the address that comes next.
    pub fn adopt(&mut self, object: Object, mut region: Region, usage: Usage) {
        region.history = (usage == Usage::Data).then(History::default);
        self.globals.push(object);
        self.regions.push(region);
    }

    /// The global objects, for a host program to take back.
    pub fn release(&mut self) -> impl Iterator<Item = (Object, Region)> {
        self.globals.drain(..).zip(self.regions.drain(FIRST_GLOBAL..)).map(|(object, mut region)| {
            (region.history, region.origins) = Default::default();
            (object, region)
        })
    }

    /// Why an address is no use to a kernel, if that is known.
    fn objection(&self, address: u64) -> Option<(FindingKind, String)> {
        let known = self.forbidden.iter().find(|it| address.abs_diff(it.0) >> 34 == 0).map(|it| (it.1, it.2.clone()));
        known.or((address >> 62 == HOST >> 62).then(|| (FindingKind::WrongMemory, "host memory".to_owned())))
    }

    /// The bytes from a global address to the end of its object, for setting it up.
    pub fn contents_from(&mut self, address: u64) -> &mut [u8] {
        let rest = |object: &Object| address.wrapping_sub(object.start).min(object.size) as usize..object.size as usize;
        let found = self.nearest_global(address).map(|(region, object)| (region, rest(object)));
        found.and_then(|(region, rest)| self.regions[region].contents().get_mut(rest)).unwrap_or_default()
    }

    pub fn set_layouts(&mut self, shared: Segment, private: Segment, warp_width: u32) {
        (self.shared, self.private, self.warp_width) = (shared, private, warp_width.into());
    }

    pub fn start_block(&mut self) {
        self.regions[..FIRST_GLOBAL].iter_mut().for_each(Region::clear);
        self.regions[SHARED].reach(self.shared.size());
        self.deepest = 0;
    }

    /// Gives one lane a frame of private memory, all undefined.
    pub fn open_frame(&mut self, warp: usize, lane: usize, addresses: std::ops::Range<u64>) {
        self.deepest = self.deepest.max(addresses.start / SEGMENT_BYTES);
        let start = self.private_offset(addresses.start) + lane as u64 * self.private.size();
        self.regions[FIRST_PRIVATE + warp].forget(start as usize..(start + addresses.end - addresses.start) as usize);
    }

    /// Where lane 0 has a private address in its warp's region.
    fn private_offset(&self, address: u64) -> u64 {
        address / SEGMENT_BYTES * self.private.size() * self.warp_width + address % SEGMENT_BYTES
    }

    fn nearest_global(&self, address: u64) -> Option<(usize, &Object)> {
        let position = ((address.wrapping_add(1 << (SPACING_BITS - 1)) >> SPACING_BITS) as usize).wrapping_sub(1);
        self.globals.get(position).map(|object| (FIRST_GLOBAL + position, object))
    }

    /// The object that an address was meant for, and the address as that object sees it.
    fn nearest(&self, space: Space, address: u64) -> Option<(&Object, u64)> {
        let (segment, address) = match (space, signed(address)) {
            (Space::Global, _) => return Some((self.nearest_global(address)?.1, address)),
            (Space::Shared, address) => (&self.shared, address),
            (_, address) if address / SEGMENT_BYTES <= self.deepest => (&self.private, address % SEGMENT_BYTES),
            (_, address) => (&self.private, address),
        };
        Some((segment.nearest(address)?, address))
    }

    /// How often a function can be active in one thread.
    pub fn recursion_limit(&self) -> u64 {
        SEGMENT_BYTES / self.private.size().max(1024)
    }

    pub fn name_element(&self, space: Space, address: u64) -> String {
        let found = self.nearest(space, address);
        found.map_or_else(|| format!("address {address:#x}"), |(object, address)| object.name_element(address))
    }

    /// A global object from the `first` on, by name.
    pub fn variable(&mut self, first: usize, name: &str) -> Option<&mut [u8]> {
        let position =
            (first..self.globals.len()).find(|&position| self.globals[position].name == source_name(name))?;
        Some(self.regions[FIRST_GLOBAL + position].contents())
    }

    pub fn is_history_full(&self) -> bool {
        self.budget.is_spent
    }
}
