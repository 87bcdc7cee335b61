//! Memory as a debugger sees it.

use super::{Access, FIRST_GLOBAL, Memory, Object, SHARED, Space, Verb};
use crate::engine::lanes_where;
use crate::{Context, Counts, lanes};
use std::ops::Range;

/// Of one instruction. A copy can make thousands.
const MOST_TOUCHES: usize = 4;

/// What is noted of accesses to global and shared memory.
#[derive(Default)]
pub enum Watch {
    #[default]
    Nothing,
    Whether(bool),
    Where(Vec<Touch>),
}

#[derive(Clone, Debug)]
pub struct ObjectView {
    pub name: String,
    pub is_shared: bool,
    pub size: u64,
    pub element_size: u64,
}

/// What some lanes of a warp did together in global or in shared memory.
#[derive(Clone, Debug)]
pub struct Touch {
    pub verb: Verb,
    pub is_shared: bool,
    pub size: u64,
    pub targets: Vec<Target>,
    /// The sectors or the bank conflicts.
    pub counts: Counts,
}

#[derive(Clone, Debug)]
pub struct Target {
    pub lane: usize,
    pub address: u64,
    /// The position of the object that was meant, and the byte in it.
    pub place: Option<(usize, i64)>,
    pub name: String,
    pub is_good: bool,
}

impl Memory {
    /// Each with its region, and where it starts in that.
    fn visible(&self) -> impl Iterator<Item = (&Object, usize, u64)> {
        let globals = self.globals.iter().zip(FIRST_GLOBAL..).map(|(object, region)| (object, region, 0));
        globals.chain(self.shared.objects.iter().map(|object| (object, SHARED, object.start)))
    }

    pub fn views(&self) -> impl Iterator<Item = ObjectView> {
        self.visible().map(|(object, region, _)| ObjectView {
            name: object.name.clone(),
            is_shared: region == SHARED,
            size: object.size,
            element_size: object.element_size.max(1),
        })
    }

    pub fn inspect(&self, position: usize, range: Range<u64>) -> Vec<Option<u8>> {
        let Some((object, region, start)) = self.visible().nth(position) else { return Vec::new() };
        let region = &self.regions[region];
        let byte = |at: u64| (region.undefined_bits(at as u32) as u8 == 0).then(|| region.bits(at as u32) as u8);
        (start + range.start..start + range.end.min(object.size)).map(byte).collect()
    }

    pub fn name_pointee(&self, pointer: u64) -> Option<String> {
        let (space, address) = Space::of_generic(pointer);
        let (object, address) = self.nearest(space, address)?;
        (address.abs_diff(object.start) >> 31 == 0).then(|| object.name_element(address))
    }

    /// The part of an access that falls in one space. `good` has the lanes whose addresses are.
    fn touch(&self, access: &Access, pointers: &[u64], (mask, good): (u64, u64), space: Space) -> Touch {
        let target = |lane: usize| {
            let address = access.resolve(pointers[lane]).1;
            let place = self.nearest(space, address).and_then(|(object, seen)| {
                let position = self.visible().position(|other| std::ptr::eq(other.0, object))?;
                Some((position, seen.wrapping_sub(object.start) as i64))
            });
            Target { lane, address, place, name: self.name_element(space, address), is_good: good >> lane & 1 == 1 }
        };
        let targets: Vec<_> =
            lanes(mask).filter(|&lane| access.resolve(pointers[lane]).0 == space).map(target).collect();
        let counted = targets.iter().fold(0, |mask, it| mask | u64::from(it.is_good) << it.lane);
        let (mut counts, is_shared) = (Counts::default(), space == Space::Shared);
        if is_shared {
            counts.add_bank_conflicts(&Vec::from_iter(pointers.iter().map(|&it| it as u32)), counted, access.size);
        } else {
            counts.add_sectors(pointers, counted, access.size);
        }
        Touch { verb: access.verb, is_shared, size: access.size, targets, counts }
    }
}

impl Context {
    #[cold]
    pub(super) fn note_access(&mut self, access: &Access, pointers: &[u64], (mask, good): (u64, u64)) {
        // Arguments and constants take other paths, and are not counted.
        let is_constant = |lane: usize| {
            let object = self
                .memory
                .nearest_global(pointers[lane])
                .filter(|_| access.resolve(pointers[lane]).0 == Space::Global);
            object.is_some_and(|(region, _)| self.memory.regions[region].history.is_none())
        };
        let mask = mask & !lanes_where(good, is_constant);
        for space in [Space::Global, Space::Shared] {
            match &mut self.watch {
                _ if lanes(mask).all(|lane| access.resolve(pointers[lane]).0 != space) => {}
                Watch::Whether(is_touched) => *is_touched = true,
                Watch::Where(all) if all.len() < MOST_TOUCHES => {
                    all.push(self.memory.touch(access, pointers, (mask, good), space));
                }
                _ => {}
            }
        }
    }
}
