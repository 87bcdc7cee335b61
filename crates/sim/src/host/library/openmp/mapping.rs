//! `map` clauses: which host bytes have a copy on the device, and for how many constructs.

use crate::FindingKind;
use crate::host::access::Reach;
use crate::host::heap::{Role, Side};
use crate::host::machine::{Halting, Machine};
use std::collections::{BTreeMap, BTreeSet};
use warpglass_ir::Diagnostic;

const TO: u64 = 1;
const FROM: u64 = 2;
const ALWAYS: u64 = 4;
const DELETE: u64 = 8;
/// The base is the address of a pointer to the bytes, which is to point to their copy on the device.
const POINTER_AND_OBJECT: u64 = 0x10;
const ARGUMENT: u64 = 0x20;
const RETURN: u64 = 0x40;
const PRIVATE: u64 = 0x80;
const BY_VALUE: u64 = 0x100;
const IMPLICIT: u64 = 0x200;
const PRESENT: u64 = 0x1000;
/// As `POINTER_AND_OBJECT`, but nothing is mapped.
const ATTACH: u64 = 0x4000;
const NON_CONTIGUOUS: u64 = 1 << 44;

struct Mapping {
    size: u64,
    device: u64,
    /// The start of its block, which has room for a struct's alignment before `device`.
    block: u64,
    references: u64,
    /// The pointer that a section was taken of, which may lie before it.
    base: u64,
}

#[derive(Default)]
pub struct Table {
    /// By the first host address.
    mappings: BTreeMap<u64, Mapping>,
    /// The host addresses of pointers that differ on the device, which copies leave as they are on each side.
    attached: BTreeSet<u64>,
}

#[derive(Clone, Copy)]
pub struct Item {
    /// Where the list has the base.
    place: u64,
    base: u64,
    begin: u64,
    size: u64,
    kind: u64,
}

impl Item {
    fn has(&self, bits: u64) -> bool {
        self.kind & bits != 0
    }

    fn is_mapped(&self) -> bool {
        !self.has(BY_VALUE | PRIVATE | ATTACH) && self.size > 0
    }
}

/// From the lists of bases, beginnings, sizes, kinds, names and mappers.
pub fn read_items(machine: &mut Machine, count: i32, lists: [u64; 6]) -> Halting<Vec<Item>> {
    let read = |position: u64| {
        let at = |list: usize| lists[list].wrapping_add(8 * position);
        let (base, begin) = (machine.load_as(at(0), 8, None)?.bits, machine.load_as(at(1), 8, None)?.bits);
        let item = Item { place: at(0), base, begin, size: machine.load(at(2), 8)?, kind: machine.load(at(3), 8)? };
        if lists[5] != 0 && machine.load(at(5), 8)? != 0 || item.has(NON_CONTIGUOUS) {
            return Err(Diagnostic::unsupported(machine.span(), "a map with a mapper or a stride").into());
        }
        machine.steps += 20;
        Ok(machine.table().narrowed(item))
    };
    (0..count.max(0) as u64).map(read).collect()
}

impl Table {
    /// A variable that no clause names stands for the part of it that is on the device already.
    fn narrowed(&self, item: Item) -> Item {
        let end = item.begin.saturating_add(item.size);
        let mut parts = self.mappings.range(item.begin..end).filter(|_| item.has(IMPLICIT) && item.is_mapped());
        match (parts.next(), parts.next()) {
            (Some((&begin, part)), None) => Item { begin, size: part.size.min(end - begin), ..item },
            _ => item,
        }
    }

    /// The mapping that an address is in, with its start.
    fn around(&self, address: u64) -> Option<(u64, &Mapping)> {
        let (&start, mapping) = self.mappings.range(..=address).next_back()?;
        (address - start < mapping.size).then_some((start, mapping))
    }
}

impl Machine {
    /// Of the copy of a host address, if it has one.
    pub fn device_address(&self, address: u64) -> Option<u64> {
        let mapped = self.library.openmp.mappings.around(address).map(|(start, it)| it.device + (address - start));
        mapped.or_else(|| self.twin_of(address))
    }

    fn table(&mut self) -> &mut Table {
        &mut self.library.openmp.mappings
    }

    /// The start of the mapping that holds an item. One that holds only a part is a fault.
    fn mapping_of(&mut self, item: &Item) -> Halting<Option<u64>> {
        let end = item.begin.saturating_add(item.size);
        let last = self.table().mappings.range(..end).next_back().map(|(&start, it)| (start, start + it.size));
        let action = match last.filter(|last| last.1 > item.begin) {
            Some((start, limit)) if start <= item.begin && end <= limit => return Ok(Some(start)),
            Some(_) => "of which only a part is on the device already",
            None if item.has(PRESENT) && self.twin_of(item.begin).is_none() => "which has to be present but is not",
            None => return Ok(None),
        };
        Err(self.fault(
            FindingKind::InvalidCall,
            &format!("maps {} bytes from {}, {action}", item.size, self.name_element(item.begin)),
        ))
    }

    /// Gives the start of new device memory for an item, and the item's address in it.
    fn make_room(&mut self, item: &Item, is_struct: bool) -> Halting<(u64, u64)> {
        self.require_inside(item.begin, item.size)?;
        let padding = if is_struct { item.begin % 16 } else { 0 };
        let (name, element_size) =
            self.heap.nearest(item.begin).map(|it| (it.name.clone(), it.element_size)).unwrap_or_default();
        let block = self.allocate(name, item.size + padding, element_size, Side::Device, Role::Variable)?;
        Ok((block, block + padding))
    }

    /// Copies an item to the device or back, but for its attached pointers.
    fn move_item(&mut self, item: &Item, is_to_device: bool) -> Halting<()> {
        let Some(device) = self.device_address(item.begin) else { return Ok(()) };
        let (to, from) = if is_to_device { (device, item.begin) } else { (item.begin, device) };
        let pointers: Vec<u64> =
            self.table().attached.range(item.begin..item.begin.saturating_add(item.size)).copied().collect();
        let keep = |pointer: u64| {
            Ok((to + (pointer - item.begin), self.read_bytes(to + (pointer - item.begin), 8, Reach::BothSides)?))
        };
        let kept = pointers.into_iter().map(keep).collect::<Halting<Vec<_>>>()?;
        self.transfer(to, from, item.size)?;
        kept.iter()
            .try_for_each(|(place, (bytes, undefined))| self.write_bytes(*place, bytes, undefined, Reach::BothSides))
    }

    /// What the device has for an item's base. A pointer to nothing that is mapped stays as it is.
    fn device_base(&mut self, item: &Item) -> Halting<u64> {
        let base = if item.has(POINTER_AND_OBJECT | ATTACH) { self.load(item.base, 8)? } else { item.base };
        let mut sections = self.library.openmp.mappings.mappings.range(item.begin..).take(1);
        let section = sections.find(|it| it.1.base == base && item.size == 0).map(|it| (*it.0, it.1.device));
        let found = self.device_address(item.begin).map(|device| (item.begin, device)).or(section);
        Ok(found.map_or(base, |(host, device)| device.wrapping_add(base.wrapping_sub(host))))
    }
}

/// A construct counts once for each mapping, however many of its items are in that.
pub fn enter(machine: &mut Machine, items: &[Item]) -> Halting<()> {
    let (mut counted, is_struct) = (BTreeSet::new(), items.iter().any(|item| item.kind >> 48 != 0));
    for item in items.iter().filter(|item| item.is_mapped()) {
        let mut start = machine.mapping_of(item)?;
        if start.is_none() && machine.twin_of(item.begin).is_none() {
            let (block, device) = machine.make_room(item, is_struct && !item.has(POINTER_AND_OBJECT | TO | FROM))?;
            machine
                .table()
                .mappings
                .insert(item.begin, Mapping { size: item.size, device, block, references: 0, base: item.base });
            start = Some(item.begin);
        }
        let is_new = start.and_then(|start| machine.table().mappings.get_mut(&start).zip(Some(start))).is_some_and(
            |(it, start)| {
                it.references += u64::from(counted.insert(start));
                it.references == 1
            },
        );
        if item.has(TO) && (is_new || item.has(ALWAYS)) {
            machine.move_item(item, true)?;
        }
    }
    for item in items.iter().filter(|item| !item.has(BY_VALUE)) {
        let pointer = machine.device_address(item.base).filter(|_| item.has(POINTER_AND_OBJECT | ATTACH));
        if let Some(pointer) = pointer.filter(|_| machine.device_address(item.begin).is_some()) {
            let target = machine.device_base(item)?;
            machine.write_bytes(pointer, &target.to_le_bytes(), &[], Reach::BothSides)?;
            machine.table().attached.insert(item.base);
        }
    }
    Ok(())
}

/// For `use_device_ptr` and `use_device_addr`.
pub fn return_addresses(machine: &mut Machine, items: &[Item]) -> Halting<()> {
    items
        .iter()
        .filter(|item| item.has(RETURN))
        .try_for_each(|item| machine.device_base(item).and_then(|it| machine.store(item.place, 8, it)))
}

/// Gives what a kernel gets, and the blocks of its private copies.
pub fn arguments(machine: &mut Machine, items: &[Item]) -> Halting<(Vec<u64>, Vec<u64>)> {
    let (mut values, mut copies) = (Vec::new(), Vec::new());
    for item in items.iter().filter(|item| item.has(ARGUMENT)) {
        values.push(if item.has(BY_VALUE) {
            item.base
        } else if item.has(PRIVATE) {
            let (block, device) = machine.make_room(item, false)?;
            copies.push(block);
            machine.transfer(device, item.begin, if item.has(TO) { item.size } else { 0 })?;
            device.wrapping_add(item.base.wrapping_sub(item.begin))
        } else {
            machine.device_base(item)?
        });
    }
    Ok((values, copies))
}

pub fn exit(machine: &mut Machine, items: &[Item]) -> Halting<()> {
    let (mut counted, mut found) = (BTreeSet::new(), Vec::new());
    for item in items.iter().filter(|item| item.is_mapped()) {
        let start = machine.mapping_of(item)?;
        if let Some((mapping, start)) =
            start.and_then(|start| machine.table().mappings.get_mut(&start).zip(Some(start)))
        {
            let dropped = if item.has(DELETE) { u64::MAX } else { 0 } | u64::from(counted.insert(start));
            mapping.references = mapping.references.saturating_sub(dropped);
        }
        found.push((item, start));
    }
    counted.retain(|start| machine.table().mappings[start].references == 0);
    for (item, start) in found {
        if item.has(FROM) && (item.has(ALWAYS) || start.is_some_and(|start| counted.contains(&start))) {
            machine.move_item(item, false)?;
        }
    }
    for start in counted {
        let Some(mapping) = machine.table().mappings.remove(&start) else { continue };
        machine.table().attached.extract_if(start..start + mapping.size, |_| true).for_each(drop);
        machine.free(mapping.block);
    }
    Ok(())
}

pub fn update(machine: &mut Machine, items: &[Item]) -> Halting<()> {
    for item in items.iter().filter(|item| item.is_mapped() && item.has(TO | FROM)) {
        machine.mapping_of(item)?;
        machine.move_item(item, item.has(TO))?;
    }
    Ok(())
}
