//! A warp's loads and stores. One is first located, which checks its bounds and counts it, and then done in pieces of
//! up to eight bytes. A lane whose address is bad reads zeros and writes nothing.

use super::{FIRST_GLOBAL, FIRST_PRIVATE, Memory, SHARED, Space, Watch};
use crate::context::tuple;
use crate::definedness::{Origin, Shadow};
use crate::engine::{MOST_LANES, ones};
use crate::race::{Atomic, Conflict, Visitor};
use crate::{Context, FindingKind, Site, lanes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Read,
    Write,
    Update,
}

impl Verb {
    pub fn word(self) -> &'static str {
        ["reads", "writes", "updates"][self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub site: Site,
    pub verb: Verb,
    /// `None` for generic addresses.
    pub space: Option<Space>,
    pub size: u64,
    /// A power of two.
    pub align: u64,
    pub atomic: Option<Atomic>,
    /// Whether it copies bytes that it knows nothing about, which then need not be defined.
    pub is_copy: bool,
}

impl Access {
    pub fn plain(site: Site, verb: Verb, space: Option<Space>, size: u64) -> Access {
        Access { site, verb, space, size, align: 1, atomic: None, is_copy: false }
    }

    pub(super) fn resolve(&self, pointer: u64) -> (Space, u64) {
        self.space.map_or_else(|| Space::of_generic(pointer), |space| (space, pointer))
    }
}

pub struct Located<'a> {
    access: Access,
    pointers: &'a [u64],
    /// The lanes whose addresses are good, and those of them that are in shared memory.
    pub mask: u64,
    pub shared: u64,
    regions: [u32; MOST_LANES],
    offsets: [u32; MOST_LANES],
}

impl Located<'_> {
    pub fn space(&self, lane: usize) -> Space {
        self.access.resolve(self.pointers[lane]).0
    }
}

/// The pointers at which an access lies inside one object.
#[derive(Clone, Copy, Default)]
struct Window {
    first: u64,
    count: u64,
    region: u32,
    offset: u32,
    lane_stride: u32,
    is_global_data: bool,
}

impl Memory {
    /// Back ends make narrow atomics of whole words, and hardware pads every object to allow that.
    #[cold]
    fn last_word(&mut self, access: &Access, pointer: u64) -> Option<Window> {
        let (space, address) = access.resolve(pointer);
        let (object, seen) = self.nearest(space, address)?;
        if access.atomic.is_none() || access.size != 4 || !seen.is_multiple_of(4) || !object.holds(seen, 1) {
            return None;
        }
        let (region, offset) = match space {
            Space::Global => (self.nearest_global(address)?.0, seen - object.start),
            Space::Shared => (SHARED, seen),
            Space::Private => return None,
        };
        let padding = ones(32) & !ones(8 * (object.start + object.size - seen) as u32);
        self.regions[region].set(offset as u32, padding, 0, 0);
        let is_global_data = space == Space::Global;
        Some(Window {
            first: pointer,
            count: 1,
            region: region as u32,
            offset: offset as u32,
            lane_stride: 0,
            is_global_data,
        })
    }

    fn window(&mut self, access: &Access, warp: usize, pointer: u64) -> Option<Window> {
        let (space, address) = access.resolve(pointer);
        let (object, seen) = self.nearest(space, address)?;
        if !object.holds(seen, access.size) {
            return self.last_word(access, pointer);
        }
        let (within, count) = (seen - object.start, object.size - access.size + 1);
        let (region, offset, lane_stride) = match space {
            Space::Global => (self.nearest_global(address)?.0, 0, 0),
            Space::Shared => (SHARED, object.start, 0),
            Space::Private => (FIRST_PRIVATE + warp, self.private_offset(address - within), self.private.size()),
        };
        if space == Space::Global && !access.is_copy {
            self.globals[region - FIRST_GLOBAL].learn_element_size(access.size);
        } else if space == Space::Private {
            self.regions[region].reach(offset + lane_stride * self.warp_width);
        }
        Some(Window {
            first: pointer - within,
            count,
            region: region as u32,
            offset: offset as u32,
            lane_stride: lane_stride as u32,
            is_global_data: region >= FIRST_GLOBAL && self.regions[region].history.is_some(),
        })
    }
}

impl Context {
    pub fn locate<'a>(&mut self, access: Access, pointers: &'a [u64], mask: u64) -> Located<'a> {
        let (regions, offsets) = ([0; MOST_LANES], [0; MOST_LANES]);
        let mut located = Located { access, pointers, mask, shared: 0, regions, offsets };
        let (mut window, mut global) = (Window::default(), 0);
        for lane in lanes(mask) {
            let pointer = pointers[lane];
            if pointer.wrapping_sub(window.first) >= window.count {
                window = self.memory.window(&access, self.place.warp, pointer).unwrap_or_default();
            }
            if window.count == 0 || pointer & (access.align - 1) != 0 {
                self.report_bad_access(&access, lane, pointer);
                located.mask &= !(1 << lane);
                continue;
            }
            located.regions[lane] = window.region;
            located.offsets[lane] = window.offset + window.lane_stride * lane as u32 + (pointer - window.first) as u32;
            located.shared |= u64::from(window.region as usize == SHARED) << lane;
            global |= u64::from(window.is_global_data) << lane;
        }
        let counts = &mut self.counts[access.site as usize];
        if global != 0 {
            counts.add_sectors(pointers, global, access.size);
        }
        if located.shared != 0 {
            counts.add_bank_conflicts(&located.offsets, located.shared, access.size);
        }
        if !matches!(self.watch, Watch::Nothing) {
            self.note_access(&access, pointers, (mask, located.mask));
        }
        located
    }

    #[cold]
    fn report_bad_access(&mut self, access: &Access, lane: usize, pointer: u64) {
        let (space, address) = access.resolve(pointer);
        if let Some((kind, what)) = self.memory.objection(address) {
            return self.report(kind, (access.site, lane), None, &|_| format!("{} {what}", access.verb.word()));
        }
        let is_inside = self.memory.nearest(space, address).is_some_and(|it| it.0.holds(it.1, access.size));
        let action = |context: &Context| {
            let target = match context.memory.nearest(space, address) {
                Some((object, address)) => object.name_fault(address, access.size, access.align),
                None => format!("address {address:#x}, which belongs to nothing"),
            };
            format!("{} {target}", access.verb.word())
        };
        let kind = if is_inside { FindingKind::Misaligned } else { FindingKind::OutOfBounds };
        self.report(kind, (access.site, lane), None, &action);
    }

    /// Reads one piece for the lanes of `mask`, and gives those whose values are not wholly defined.
    pub fn read(&mut self, located: &Located<'_>, (offset, size): (u64, u64), mask: u64, values: &mut [u64]) -> u64 {
        let (bits, mut undefined, mut last) = (ones(8 * size as u32), 0, (usize::MAX, 0));
        lanes(mask & !located.mask).for_each(|lane| values[lane] = 0);
        let mut visitor = Visitor::new(&located.access, self.order.now());
        for lane in lanes(mask & located.mask) {
            let (position, at) = (located.regions[lane] as usize, located.offsets[lane] + offset as u32);
            let region = &mut self.memory.regions[position];
            values[lane] = region.bits(at) & bits;
            undefined |= u64::from(region.undefined_bits(at) & bits != 0) << lane;
            let is_repeat = std::mem::replace(&mut last, (position, at)) == (position, at) && self.order.is_lockstep();
            let Some(history) = region.history.as_mut().filter(|_| !is_repeat) else { continue };
            visitor.become_thread(self.place.first_thread + lane as u32, position == SHARED);
            let conflict = history.read(at, size as u32, &visitor, &mut self.order, &mut self.memory.budget);
            if let Some(conflict) = conflict {
                self.report_race(located, lane, offset, conflict);
            }
            if let Some(atomic) = located.access.atomic.map(|atomic| atomic.within(position == SHARED)) {
                self.order.acquire_at(visitor.thread(), (position as u64) << 32 | u64::from(at), atomic);
            }
        }
        undefined
    }

    /// Of a piece that [`read`](Self::read) has found undefined.
    pub fn shadow(&self, located: &Located<'_>, (offset, size): (u64, u64), lane: usize) -> Shadow {
        let (region, at) =
            (&self.memory.regions[located.regions[lane] as usize], located.offsets[lane] + offset as u32);
        let bits = region.undefined_bits(at) & ones(8 * size as u32);
        let (first, (space, address)) = (bits.trailing_zeros() / 8, located.access.resolve(located.pointers[lane]));
        let own = Origin { site: located.access.site, space, address: (address + offset) as u32 + first };
        Shadow { bits, origin: Some(region.origins.get(&(at + first)).copied().unwrap_or(own)) }
    }

    /// Writes one piece for the lanes of `mask`. `shadow` is asked about the `undefined` ones.
    pub fn write(
        &mut self,
        located: &Located<'_>,
        (offset, size): (u64, u64),
        (mask, undefined): (u64, u64),
        values: &[u64],
        shadow: &dyn Fn(usize) -> Shadow,
    ) {
        let (access, bits) = (&located.access, ones(8 * size as u32));
        let mut visitor = Visitor::new(access, self.order.begin_store());
        for lane in lanes(mask & located.mask) {
            let (position, at) = (located.regions[lane] as usize, located.offsets[lane] + offset as u32);
            let mut undefined_bits = 0;
            if undefined >> lane & 1 == 1 {
                undefined_bits = shadow(lane).bits & bits;
                self.store_undefined(located, lane, offset, shadow(lane).with_bits(undefined_bits));
            }
            let region = &mut self.memory.regions[position];
            let changed = (region.bits(at) ^ values[lane] | region.undefined_bits(at) ^ undefined_bits) & bits;
            region.set(at, bits, values[lane], undefined_bits);
            let Some(history) = region.history.as_mut() else { continue };
            visitor.become_thread(self.place.first_thread + lane as u32, position == SHARED);
            let conflict = history.write((at, size as u32), changed, &visitor, &self.order, &mut self.memory.budget);
            if let Some(conflict) = conflict {
                self.report_race(located, lane, offset, conflict);
            }
            if let Some(atomic) = access.atomic.map(|atomic| atomic.within(position == SHARED)) {
                self.order.release_at(visitor.thread(), (position as u64) << 32 | u64::from(at), atomic);
                self.steps += if atomic.releases { 2 } else { 1 };
            }
        }
        self.order.end_store();
    }

    /// Undefined bits rest in shared and private memory, and in what a host program allocates. In a launch's buffers
    /// they are the kernel's result.
    #[cold]
    fn store_undefined(&mut self, located: &Located<'_>, lane: usize, offset: u64, shadow: Shadow) {
        let (region, at) = (located.regions[lane] as usize, located.offsets[lane] + offset as u32);
        if self.memory.regions[region].follows_definedness() {
            let origins = &mut self.memory.regions[region].origins;
            for byte in (0..8).filter(|byte| shadow.bits >> (8 * byte) & 0xff != 0) {
                _ = if let Some(origin) = shadow.origin {
                    origins.insert(at + byte, origin)
                } else {
                    origins.remove(&(at + byte))
                };
            }
        } else if !(shadow.could_be_padding(offset) || located.access.is_copy && offset > 0) {
            let element = self.memory.name_element(Space::Global, located.pointers[lane] + offset);
            self.report_use(located.access.site, lane, &format!("stores in {element}"), shadow);
        }
    }

    /// Does one lane's atomic update, and gives what memory held. `compute` gets that and the operands.
    pub fn update(
        &mut self,
        located: &Located<'_>,
        lane: usize,
        operands: [(u64, Shadow); 2],
        compute: &dyn Fn([u64; 3]) -> u64,
    ) -> (u64, Shadow) {
        let (piece, mut values) = ((0, located.access.size), [0; MOST_LANES]);
        let is_undefined = self.read(located, piece, 1 << lane, &mut values) != 0;
        let old = (values[lane], if is_undefined { self.shadow(located, piece, lane) } else { Shadow::DEFINED });
        let shadow = Shadow::of([old, operands[0], operands[1]], compute);
        values[lane] = compute([old.0, operands[0].0, operands[1].0]);
        self.write(located, piece, (1 << lane, u64::from(shadow.bits != 0) << lane), &values, &|_| shadow);
        old
    }

    #[cold]
    fn report_race(&mut self, located: &Located<'_>, lane: usize, offset: u64, conflict: Conflict) {
        let (access, earlier) = (&located.access, conflict.stamp);
        let action = |context: &Context| {
            let ((space, address), shape) = (access.resolve(located.pointers[lane]), context.place.shape);
            let block = context.order.block_of(earlier).map(|position| tuple(shape.block_id(position)));
            format!(
                "{} {} without synchronising with thread {} of {}, which {} it",
                access.verb.word(),
                context.memory.name_element(space, address + offset),
                tuple(shape.thread_id(earlier.thread())),
                block.map_or("an earlier block".to_owned(), |block| format!("block {block}")),
                conflict.verb.word(),
            )
        };
        self.report(FindingKind::Race, (access.site, lane), Some(earlier.site()), &action);
    }
}
