//! Host code's accesses to memory, with their checks. A bad address ends the run, as it would end a process.

use super::code::Cell;
use super::heap::{Block, MOST_BYTES, Role, Side};
use super::machine::{Halting, Machine};
use super::race::Conflict;
use crate::FindingKind;
use crate::definedness::Shadow;
use crate::engine::ones;
use crate::memory::Verb;
use crate::race::Atomic;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use warpglass_ir::Diagnostic;

/// Later loads of undefined bits are not remembered.
const MOST_ORIGINS: usize = 1 << 14;

/// The loads that have brought in undefined bits.
#[derive(Default)]
pub struct Origins {
    /// Each with its step, and the element that it read.
    loads: Vec<(usize, String)>,
    by_load: FxHashMap<(usize, u64), u32>,
    /// For the addresses that undefined bits were stored at.
    stored: FxHashMap<u64, u32>,
}

/// Who makes an access.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Host,
    /// A runtime's copy.
    BothSides,
}

impl Machine {
    pub fn allocate(&mut self, name: Rc<str>, size: u64, element_size: u64, side: Side, role: Role) -> Halting<u64> {
        self.steps += size.min(MOST_BYTES) / 64;
        self.heap.allocate(name, size, element_size, side, role).ok_or_else(|| {
            let message = format!("the simulator has {} MiB for host and device memory together", MOST_BYTES >> 20);
            Diagnostic::too_large(self.span(), message).into()
        })
    }

    /// Defined bytes in host memory.
    pub fn allocate_filled(&mut self, name: &str, bytes: &[u8], role: Role) -> Halting<u64> {
        let start = self.allocate(name.into(), bytes.len() as u64, 0, Side::Host, role)?;
        self.heap.fill(start, bytes);
        Ok(start)
    }

    pub fn free(&mut self, start: u64) {
        self.order.history_bytes -= self.heap.free(start, self.span());
    }

    /// Checks an access of one byte or more, and gives its block and its offset there.
    #[inline]
    fn touch(&mut self, address: u64, size: u64, verb: Verb, how: (Reach, bool)) -> Halting<(&mut Block, u32)> {
        let fits = |block: &&mut Block| {
            let room = if how.0 == Reach::BothSides && block.freed_at.is_none() { block.size } else { block.usable };
            size <= room
                && address.wrapping_sub(block.start) <= room - size
                && (verb == Verb::Read || block.role != Role::Constant)
        };
        let Some(block) = self.heap.nearest_mut(address).filter(fits) else {
            return Err(self.bad_access(address, size, verb, how.0));
        };
        let offset = address - block.start;
        let is_in_flight = block.in_flight.is_some() && how == (Reach::Host, false);
        if self.live_threads > 1 && block.role != Role::Constant {
            let history = (&mut block.history, block.size);
            if let Some(conflict) = self.order.access(history, (offset, size), (self.current, self.at), (verb, how.1)) {
                self.report_race(address - offset, verb, conflict);
            }
        }
        if is_in_flight {
            self.check_in_flight(address, size, verb);
        }
        Ok((self.heap.nearest_mut(address).expect("the block was just found"), offset as u32))
    }

    #[cold]
    fn bad_access(&self, address: u64, size: u64, verb: Verb, reach: Reach) -> Box<super::machine::Halt> {
        let (kind, target, other) = match self.heap.nearest(address) {
            None if address < 1 << 20 => (FindingKind::OutOfBounds, "through a null pointer".to_owned(), None),
            None => (FindingKind::OutOfBounds, format!("address {address:#x}, which belongs to nothing"), None),
            Some(block) if !block.is_meant_by(address) => {
                (FindingKind::UseAfterFree, "memory that has been freed".to_owned(), None)
            }
            Some(block) => match (block.object(), block.freed_at) {
                (object, Some(span)) => {
                    let end = if block.role == Role::Stack { "its life ended" } else { "it was freed" };
                    (FindingKind::UseAfterFree, format!("{} after {end}", object.name_element(address)), Some(span))
                }
                (object, _) if block.side == Side::Device && reach == Reach::Host => {
                    (FindingKind::WrongMemory, format!("`{}`, which is device memory", object.name), None)
                }
                (object, _) if object.holds(address, size) => {
                    (FindingKind::Trap, format!("{}, which is constant", object.name_element(address)), None)
                }
                (mut object, _) => {
                    object.learn_element_size(size);
                    (FindingKind::OutOfBounds, object.name_fault(address, size, 1), None)
                }
            },
        };
        self.fault_with(kind, &format!("{} {target}", verb.word()), other)
    }

    /// Checks that some bytes lie in one block that host code can use, without reading them.
    pub fn require_inside(&self, address: u64, size: u64) -> Halting<()> {
        let fits = |block: &Block| size <= block.usable && address.wrapping_sub(block.start) <= block.usable - size;
        if self.heap.nearest(address).is_some_and(fits) {
            Ok(())
        } else {
            Err(self.bad_access(address, size, Verb::Read, Reach::Host))
        }
    }

    pub fn name_element(&self, address: u64) -> String {
        self.heap
            .nearest(address)
            .map_or_else(|| format!("address {address:#x}"), |it| it.object().name_element(address))
    }

    #[cold]
    fn report_race(&mut self, start: u64, verb: Verb, (earlier, earlier_verb, offset): Conflict) {
        let other = earlier.step().map(|step| self.code.spans[step]);
        self.report(FindingKind::Race, other, &|machine| {
            let (element, thread) = (machine.name_element(start + offset), earlier.thread());
            format!(
                "{} {element} without synchronising with thread {thread}, which {} it",
                verb.word(),
                earlier_verb.word()
            )
        });
    }

    /// Reports a value that is undefined. `usage` is such as "branches on".
    #[inline]
    pub fn defined(&mut self, cell: Cell, usage: &str) -> u64 {
        if cell.undefined != 0 {
            self.report_undefined(cell.origin, usage);
        }
        cell.bits
    }

    #[cold]
    fn report_undefined(&mut self, origin: u32, usage: &str) {
        let position = (origin as usize).checked_sub(1);
        let other = position.map(|position| self.code.spans[self.origins.loads[position].0]);
        self.report(FindingKind::Uninitialized, other, &|machine| match position {
            Some(at) => {
                format!("{usage} an undefined value: {} held no value when it was read", machine.origins.loads[at].1)
            }
            None => format!("{usage} a value that was never set"),
        });
    }

    #[cold]
    fn origin_of(&mut self, address: u64) -> u32 {
        let Origins { loads, by_load, stored } = &self.origins;
        let known = stored.get(&address).or_else(|| by_load.get(&(self.at, address)));
        if known.is_some() || loads.len() == MOST_ORIGINS {
            return known.copied().unwrap_or(0);
        }
        self.origins.loads.push((self.at, self.name_element(address)));
        let origin = self.origins.loads.len() as u32;
        self.origins.by_load.insert((self.at, address), origin);
        origin
    }

    /// Of one to eight bytes.
    #[inline]
    pub fn load_as(&mut self, address: u64, size: u64, atomic: Option<Atomic>) -> Halting<Cell> {
        let (block, offset) = self.touch(address, size, Verb::Read, (Reach::Host, atomic.is_some()))?;
        let mask = ones(8 * size as u32);
        let (bits, undefined) = (block.region.bits(offset) & mask, block.region.undefined_bits(offset) & mask);
        block.element_size = if block.element_size == 0 { size } else { block.element_size };
        if let Some(atomic) = atomic {
            self.order.acquire_at(self.current, address, atomic);
        }
        Ok(Cell { bits, undefined, origin: if undefined == 0 { 0 } else { self.origin_of(address) } })
    }

    #[inline]
    pub fn store_as(&mut self, address: u64, size: u64, cell: Cell, atomic: Option<Atomic>) -> Halting<()> {
        let (block, offset) = self.touch(address, size, Verb::Write, (Reach::Host, atomic.is_some()))?;
        let mask = ones(8 * size as u32);
        block.region.set(offset, mask, cell.bits, cell.undefined);
        block.element_size = if block.element_size == 0 { size } else { block.element_size };
        if cell.undefined & mask != 0 {
            let role = block.role;
            self.store_undefined(address, Cell { undefined: cell.undefined & mask, ..cell }, role);
        }
        if let Some(atomic) = atomic {
            self.order.release_at(self.current, address, atomic);
        }
        Ok(())
    }

    #[cold]
    fn store_undefined(&mut self, address: u64, cell: Cell, role: Role) {
        if role != Role::Buffer {
            (self.origins.stored.len() > MOST_ORIGINS).then(|| self.origins.stored.clear());
            self.origins.stored.insert(address, cell.origin);
        } else if !Shadow::UNSET.with_bits(cell.undefined).could_be_padding(0) {
            self.report_undefined(cell.origin, &format!("stores in {}", self.name_element(address)));
        }
    }

    /// Reads a number that a library function needs.
    pub fn load(&mut self, address: u64, size: u64) -> Halting<u64> {
        let cell = self.load_as(address, size, None)?;
        Ok(self.defined(cell, "passes"))
    }

    pub fn store(&mut self, address: u64, size: u64, bits: u64) -> Halting<()> {
        self.store_as(address, size, bits.into(), None)
    }

    /// The bytes, and the undefined bits of each, or nothing if there are none.
    pub fn read_bytes(&mut self, address: u64, size: u64, reach: Reach) -> Halting<(Vec<u8>, Vec<u8>)> {
        if size == 0 {
            return Ok(Default::default());
        }
        self.steps += size.min(MOST_BYTES) / 16;
        let (block, offset) = self.touch(address, size, Verb::Read, (reach, false))?;
        let undefined = Some(block.region.undefined_bytes(offset, size)).filter(|all| all.iter().any(|&it| it != 0));
        Ok((block.region.bytes(offset, size).to_vec(), undefined.unwrap_or_default().to_vec()))
    }

    pub fn write_bytes(&mut self, address: u64, bytes: &[u8], undefined: &[u8], reach: Reach) -> Halting<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        self.steps += bytes.len() as u64 / 16;
        let (block, offset) = self.touch(address, bytes.len() as u64, Verb::Write, (reach, false))?;
        block.region.set_bytes(offset, bytes, undefined);
        // A buffer of bytes may hold structs with padding.
        let stride = if block.element_size > 1 { block.element_size as usize } else { usize::MAX };
        let first = undefined.iter().enumerate().step_by(stride).find(|entry| *entry.1 != 0);
        if let Some((at, _)) = first.filter(|_| block.role == Role::Buffer) {
            self.report_undefined(0, &format!("copies to {}", self.name_element(address + at as u64)));
        }
        Ok(())
    }

    /// The two may overlap.
    pub fn copy(&mut self, to: u64, from: u64, size: u64, reach: Reach) -> Halting<()> {
        let (bytes, undefined) = self.read_bytes(from, size, reach)?;
        self.write_bytes(to, &bytes, &undefined, reach)?;
        let element_size = self.heap.nearest(from).map_or(0, |block| block.element_size);
        if let Some(block) = self.heap.nearest_mut(to).filter(|block| block.element_size == 0) {
            block.element_size = element_size;
        }
        Ok(())
    }

    pub fn set_bytes(&mut self, to: u64, byte: Cell, size: u64, reach: Reach) -> Halting<()> {
        if size > 0 {
            self.touch(to, size, Verb::Write, (reach, false))?;
        }
        let undefined = vec![byte.undefined as u8; if byte.undefined == 0 { 0 } else { size as usize }];
        self.write_bytes(to, &vec![byte.bits as u8; size as usize], &undefined, reach)
    }

    /// Up to `most` bytes before a zero.
    pub fn string(&mut self, address: u64, most: u64) -> Halting<Vec<u8>> {
        let mut text = Vec::new();
        while (text.len() as u64) < most {
            match self.load(address.wrapping_add(text.len() as u64), 1)? {
                0 => break,
                byte => text.push(byte as u8),
            }
        }
        self.steps += text.len() as u64;
        Ok(text)
    }

    /// With a zero after it.
    pub fn write_string(&mut self, address: u64, text: &[u8]) -> Halting<()> {
        self.write_bytes(address, &[text, &[0]].concat(), &[], Reach::Host)
    }
}
