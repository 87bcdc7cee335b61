//! Global, shared and private memory, with every access checked against the object that it falls in.
//!
//! Global objects lie far apart in a 64-bit space, so that a stray address still tells which one was meant. Shared and
//! private addresses are small offsets, and each of the two has a window in the generic space.

use crate::FindingKind;
use warpglass_ir::{Diagnostic, Result, Span};

const SPACING_BITS: u32 = 40;
/// The most bytes that a segment can have.
const SEGMENT_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// Constant memory too.
    Global,
    Shared,
    Private,
}

impl Space {
    /// The generic address of this space's address 0.
    pub const fn window(self) -> u64 {
        match self {
            Space::Global => 0,
            Space::Shared => 0xfff1_0000 << 32,
            Space::Private => 0xfff2_0000 << 32,
        }
    }

    /// A generic address as a space and an address in it.
    #[inline]
    pub fn of_generic(address: u64) -> (Space, u64) {
        let found = [Space::Shared, Space::Private].into_iter().find(|space| space.window() >> 32 == address >> 32);
        found.map_or((Space::Global, address), |space| (space, address - space.window()))
    }
}

/// An access that memory refused.
#[derive(Debug)]
pub struct Fault {
    pub kind: FindingKind,
    /// What was accessed, as the object of a sentence.
    pub target: String,
}

#[derive(Clone, Debug)]
struct Object {
    name: String,
    start: u64,
    size: u64,
    element_size: u64,
}

impl Object {
    /// The offset of an access that lies inside and is aligned.
    #[inline]
    fn check(&self, address: u64, size: u64, align: u64) -> std::result::Result<usize, Fault> {
        let offset = address.wrapping_sub(self.start);
        let is_inside = offset <= self.size && size <= self.size - offset;
        if is_inside && address & (align - 1) == 0 {
            Ok(offset as usize)
        } else {
            Err(self.fault(offset as i64, is_inside, align))
        }
    }

    #[cold]
    fn fault(&self, offset: i64, is_inside: bool, align: u64) -> Fault {
        let (name, count) = (&self.name, self.size / self.element_size);
        let (kind, target) = match (is_inside, self.element_size) {
            (true, _) => {
                (FindingKind::Misaligned, format!("byte {offset} of `{name}` as if it were aligned to {align}"))
            }
            (_, 1) => (FindingKind::OutOfBounds, format!("byte {offset} of `{name}`, which has {count}")),
            (_, size) => (
                FindingKind::OutOfBounds,
                format!("`{name}[{}]`, but it has {count} elements", offset.div_euclid(size as i64)),
            ),
        };
        Fault { kind, target }
    }
}

#[cold]
fn nowhere(address: u64) -> Fault {
    Fault { kind: FindingKind::OutOfBounds, target: format!("address {address:#x}, which belongs to nothing") }
}

/// The layout of a block's shared memory, or of a thread's private memory.
#[derive(Clone, Debug, Default)]
pub struct Segment {
    objects: Vec<Object>,
    size: u64,
}

impl Segment {
    /// Leaves a gap, so that running off the end of one object does not land in the next.
    pub fn skip(&mut self, bytes: u64) {
        self.size += bytes;
    }

    /// Adds an object at the end, and gives its address.
    pub fn add(&mut self, name: &str, size: u64, element_size: u64, align: u64, span: Span) -> Result<u64> {
        let start = self.size.next_multiple_of(align.max(1));
        self.size = start.checked_add(size).filter(|&end| end <= SEGMENT_BYTES).ok_or_else(|| {
            Diagnostic::too_large(
                span,
                "the simulator has 1 MiB of shared memory for a block, and of private memory for a thread",
            )
        })?;
        self.objects.push(Object { name: name.to_owned(), start, size, element_size: element_size.max(1) });
        Ok(start)
    }

    pub fn size(&self) -> usize {
        self.size as usize
    }

    /// The accessed part of `bytes`, which hold one instance of the segment.
    #[inline]
    pub fn access<'a>(
        &self,
        bytes: &'a mut [u8],
        address: u64,
        size: u64,
        align: u64,
    ) -> std::result::Result<&'a mut [u8], Fault> {
        // A 32-bit address just below zero has run off the start.
        let address = if address >> 32 == 0 { i64::from(address as i32) as u64 } else { address };
        let next = self.objects.partition_point(|object| object.start as i64 <= address as i64);
        // Between two objects, the nearer was probably meant.
        let distance =
            |object: &&Object| object.start.abs_diff(address).min((object.start + object.size).abs_diff(address));
        let neighbours = &self.objects[next.saturating_sub(1)..self.objects.len().min(next + 1)];
        let object = match neighbours {
            [inside, ..] if address.wrapping_sub(inside.start) < inside.size => inside,
            _ => neighbours.iter().min_by_key(distance).ok_or_else(|| nowhere(address))?,
        };
        let start = object.start as usize + object.check(address, size, align)?;
        Ok(&mut bytes[start..start + size as usize])
    }
}

#[derive(Default)]
pub struct Memory {
    globals: Vec<(Object, Vec<u8>)>,
    shared_layout: Segment,
    shared: Vec<u8>,
}

impl Memory {
    /// Adds an object to global memory, and gives its address.
    pub fn allocate(&mut self, name: &str, element_size: u64, bytes: Vec<u8>) -> u64 {
        let start = (self.globals.len() as u64 + 1) << SPACING_BITS;
        self.globals.push((
            Object { name: name.to_owned(), start, size: bytes.len() as u64, element_size: element_size.max(1) },
            bytes,
        ));
        start
    }

    /// `align` is a power of two.
    #[inline]
    pub fn global(&mut self, address: u64, size: u64, align: u64) -> std::result::Result<&mut [u8], Fault> {
        let nearest = (address.wrapping_add(1 << (SPACING_BITS - 1)) >> SPACING_BITS) as usize;
        let (object, bytes) = self.globals.get_mut(nearest.wrapping_sub(1)).ok_or_else(|| nowhere(address))?;
        let start = object.check(address, size, align)?;
        Ok(&mut bytes[start..start + size as usize])
    }

    #[inline]
    pub fn shared(&mut self, address: u64, size: u64, align: u64) -> std::result::Result<&mut [u8], Fault> {
        self.shared_layout.access(&mut self.shared, address, size, align)
    }

    pub(crate) fn set_shared_layout(&mut self, layout: Segment) {
        self.shared_layout = layout;
    }

    pub(crate) fn clear_shared(&mut self) {
        self.shared.clear();
        self.shared.resize(self.shared_layout.size(), 0);
    }

    /// The objects from the `first` on, by name.
    pub(crate) fn find(&mut self, first: usize, name: &str) -> Option<&mut Vec<u8>> {
        self.globals.iter_mut().skip(first).find(|entry| entry.0.name == name).map(|entry| &mut entry.1)
    }

    pub(crate) fn into_contents(self) -> impl Iterator<Item = Vec<u8>> {
        self.globals.into_iter().map(|entry| entry.1)
    }
}
