//! Address spaces, and the objects in them.
//!
//! Global objects lie far apart in a 64-bit space, so that a stray address still tells which one was meant. Shared and
//! private addresses are small offsets, and each of the two has a window in the generic space.

use warpglass_gpu::source_name;
use warpglass_ir::{Diagnostic, Result, Span};

/// The most bytes that a segment can have. A recursive function's private objects lie this much further for each time
/// that it is active.
pub const SEGMENT_BYTES: u64 = 1 << 20;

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

#[derive(Clone, Debug)]
pub struct Object {
    pub name: String,
    pub start: u64,
    pub size: u64,
    /// 0 until an access shows it.
    pub element_size: u64,
}

impl Object {
    #[inline]
    pub fn learn_element_size(&mut self, access_size: u64) {
        if self.element_size == 0 && access_size <= 8 {
            self.element_size = access_size;
        }
    }

    pub fn name_element(&self, address: u64) -> String {
        let (name, offset) = (&self.name, address.wrapping_sub(self.start) as i64);
        match self.element_size.max(1) {
            size if size == self.size && (0..size as i64).contains(&offset) => format!("`{name}`"),
            1 => format!("byte {offset} of `{name}`"),
            size => format!("`{name}[{}]`", offset.div_euclid(size as i64)),
        }
    }

    pub fn holds(&self, address: u64, size: u64) -> bool {
        self.size.checked_sub(size).is_some_and(|last| address.wrapping_sub(self.start) <= last)
    }

    /// What a bad access is to, as the object of a sentence.
    pub fn name_fault(&self, address: u64, size: u64, align: u64) -> String {
        let (name, offset) = (&self.name, address.wrapping_sub(self.start) as i64);
        if self.holds(address, size) {
            return format!("byte {offset} of `{name}` as if it were aligned to {align}");
        }
        let count = self.size / self.element_size.max(1);
        match self.element_size.max(1) {
            _ if self.holds(address, 1) => {
                format!("{size} bytes from byte {offset} of `{name}`, which has {}", self.size)
            }
            1 => format!("byte {offset} of `{name}`, which has {count}"),
            size => {
                let (index, plural) = (offset.div_euclid(size as i64), if count == 1 { "" } else { "s" });
                format!("`{name}[{index}]`, but it has {count} element{plural}")
            }
        }
    }
}

/// The layout of a block's shared memory, or of a thread's private memory.
#[derive(Clone, Debug, Default)]
pub struct Segment {
    pub(super) objects: Vec<Object>,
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
        self.objects.push(Object {
            name: source_name(name).to_owned(),
            start,
            size,
            element_size: element_size.max(1),
        });
        Ok(start)
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// The object that an address is in, or else the nearest, which was probably meant.
    pub(super) fn nearest(&self, address: u64) -> Option<&Object> {
        let next = self.objects.partition_point(|object| object.start as i64 <= address as i64);
        let distance = |object: &&Object| {
            let [start, end] = [object.start, object.start + object.size].map(|edge| edge as i64);
            (object.size == 0, start.abs_diff(address as i64).min(end.abs_diff(address as i64)))
        };
        match &self.objects[next.saturating_sub(1)..self.objects.len().min(next + 1)] {
            [inside, ..] if inside.holds(address, 1) => Some(inside),
            neighbours => neighbours.iter().min_by_key(distance),
        }
    }
}
