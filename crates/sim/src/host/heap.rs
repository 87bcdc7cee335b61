//! Every variable, stack object and allocation of a host program, on either side, as a block of its own.
//!
//! An address holds its side, its block's position and a generation, so a stray or stale one still tells what was meant.

use super::race::History;
use crate::memory::{HOST, Object, Region, SPACING_BITS};
use std::collections::VecDeque;
use std::rc::Rc;
use warpglass_ir::Span;

/// For both sides together.
pub const MOST_BYTES: u64 = 512 << 20;
/// What a block costs beyond its bytes. This also keeps positions within their bits.
const OVERHEAD: u64 = 192;
/// How many freed blocks keep their names before their positions are used again.
const REMEMBERED: usize = 256;
const GENERATION: u64 = 1 << 35;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Host,
    Device,
    Managed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Variable,
    Constant,
    Stack,
    Allocated,
    /// A launch's buffer, which has no room for undefined bits.
    Buffer,
}

pub struct Block {
    pub start: u64,
    /// How many bytes host code can use: none once it is freed, or on the device.
    pub usable: u64,
    pub size: u64,
    pub element_size: u64,
    pub name: Rc<str>,
    pub side: Side,
    pub role: Role,
    pub freed_at: Option<Span>,
    pub region: Region,
    pub history: History,
    /// In managed memory, what the device has changed since the host last waited for it.
    pub in_flight: Option<Box<InFlight>>,
}

pub struct InFlight {
    /// For each byte.
    pub is_changed: Vec<bool>,
    /// Of the latest launch or copy to change any.
    pub span: Span,
}

impl Block {
    pub fn object(&self) -> Object {
        Object { name: self.name.to_string(), start: self.start, size: self.size, element_size: self.element_size }
    }

    /// Whether an address is from this block's own generation.
    pub fn is_meant_by(&self, address: u64) -> bool {
        address.abs_diff(self.start) < GENERATION / 2
    }
}

/// The device's blocks, and the host's.
#[derive(Default)]
pub struct Heap {
    pub blocks: [Vec<Block>; 2],
    freed: [VecDeque<usize>; 2],
    used: u64,
}

/// Null is in no block, so positions count from 1.
#[inline]
fn place(address: u64) -> (usize, usize) {
    let rounded = address.wrapping_add(GENERATION / 2);
    (usize::from(rounded & HOST != 0), (((rounded & !HOST) >> SPACING_BITS) as usize).wrapping_sub(1))
}

impl Heap {
    /// Gives the address of a block of undefined bytes, if there is room.
    pub fn allocate(&mut self, name: Rc<str>, size: u64, element_size: u64, side: Side, role: Role) -> Option<u64> {
        self.used = size.checked_add(self.used + OVERHEAD).filter(|&used| used <= MOST_BYTES)?;
        let table = usize::from(side == Side::Host);
        let (blocks, freed) = (&mut self.blocks[table], &mut self.freed[table]);
        let reused = (freed.len() > REMEMBERED).then(|| freed.pop_front()).flatten();
        let (start, mut region) = match reused {
            Some(position) => {
                let old = &mut blocks[position];
                ((old.start + GENERATION) & !(16 * GENERATION), std::mem::take(&mut old.region))
            }
            None => ((table as u64 * HOST) | (blocks.len() as u64 + 1) << SPACING_BITS, Region::default()),
        };
        match role {
            Role::Buffer => region = Region::new(vec![0; size as usize], None),
            _ => region.reach(size),
        }
        let (usable, history) = (if side == Side::Device { 0 } else { size }, History::default());
        let block = Block {
            start,
            usable,
            size,
            element_size,
            name,
            side,
            role,
            freed_at: None,
            region,
            history,
            in_flight: None,
        };
        match reused {
            Some(position) => blocks[position] = block,
            None => blocks.push(block),
        }
        Some(start)
    }

    pub fn room(&self) -> u64 {
        MOST_BYTES - self.used
    }

    /// Of a block that is live. Gives the bytes that its history took.
    pub fn free(&mut self, start: u64, span: Span) -> usize {
        let (table, position) = place(start);
        let block = &mut self.blocks[table][position];
        if block.size <= OVERHEAD {
            block.region.clear()
        } else {
            block.region = Region::default()
        }
        (block.usable, block.freed_at, block.in_flight) = (0, Some(span), None);
        self.used -= block.size + OVERHEAD;
        self.freed[table].push_back(position);
        std::mem::take(&mut block.history).bytes()
    }

    /// The block that an address was meant for, or a later one in its place.
    #[inline]
    pub fn nearest(&self, address: u64) -> Option<&Block> {
        let (table, position) = place(address);
        self.blocks[table].get(position)
    }

    #[inline]
    pub fn nearest_mut(&mut self, address: u64) -> Option<&mut Block> {
        let (table, position) = place(address);
        self.blocks[table].get_mut(position)
    }

    pub fn live(&self, address: u64) -> Option<&Block> {
        self.nearest(address).filter(|block| block.freed_at.is_none() && block.is_meant_by(address))
    }

    /// Writes defined bytes at the start of a block, unchecked.
    pub fn fill(&mut self, start: u64, bytes: &[u8]) {
        self.nearest_mut(start).into_iter().for_each(|block| block.region.set_bytes(0, bytes, &[]));
    }
}
