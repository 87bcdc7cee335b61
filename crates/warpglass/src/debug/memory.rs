//! A stretch of one object in global or shared memory.

use super::notation::{Notation, Reading, Shown};
use crate::ElementType;
use serde::{Deserialize, Serialize};
use warpglass_sim::{ObjectView, Simulation, Touch, Verb};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ObjectInfo {
    pub name: String,
    pub is_shared: bool,
    pub len: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MemoryWindow {
    pub objects: Vec<ObjectInfo>,
    /// The one on show, and its first element that is.
    pub object: usize,
    pub first: u64,
    pub reading: String,
    /// Each with whether the step touched it.
    pub cells: Vec<(Shown, bool)>,
}

impl MemoryWindow {
    pub const LEN: u64 = 64;
}

/// Structures, and memory that has no type, are shown as words.
fn unit(object: &ObjectView) -> u64 {
    match object.element_size {
        1 if object.is_shared && object.size.is_multiple_of(4) => 4,
        size @ (1 | 2 | 4 | 8) => size,
        size => 1 << size.trailing_zeros().min(2),
    }
}

/// The object and the element where a window shows the first of these accesses.
pub(super) fn first_touched(simulation: &Simulation, touches: &[Touch]) -> Option<(usize, u64)> {
    let (object, byte) = touches.last()?.targets.iter().filter_map(|target| target.place).min()?;
    Some((object, byte.max(0) as u64 / unit(&simulation.objects()[object]) / 8 * 8))
}

pub(super) fn window(
    simulation: &Simulation,
    (wanted, first): (usize, u64),
    touches: &[Touch],
    (buffers, notation): (&[(String, ElementType)], Notation),
) -> MemoryWindow {
    let views = simulation.objects();
    let describe =
        |it: &ObjectView| ObjectInfo { name: it.name.clone(), is_shared: it.is_shared, len: it.size / unit(it) };
    let (objects, object) = (Vec::from_iter(views.iter().map(describe)), wanted.min(views.len().saturating_sub(1)));
    let Some(view) = views.get(object) else { return MemoryWindow::default() };
    let (size, first) = (unit(view), first.min(objects[object].len.saturating_sub(1) / 8 * 8));
    let bytes = simulation.bytes(object, first * size..(first + MemoryWindow::LEN) * size);
    let join = |bytes: &[Option<u8>]| bytes.iter().rev().try_fold(0, |bits, &byte| Some(bits << 8 | u64::from(byte?)));
    let values: Vec<_> = bytes.chunks_exact(size as usize).map(join).collect();
    let known = buffers.iter().find(|it| it.0 == view.name && it.1.size() as u64 == size && !view.is_shared);
    let reading = match known.filter(|_| notation == Notation::ByType) {
        Some(&(_, ty)) => Reading::of_type(ty),
        None => Reading::new(notation, (8 * size as u32, None), &values),
    };
    let cell = |(index, bits): (u64, Option<u64>)| {
        let start = (index * size) as i64;
        let covers = |touch: &&Touch| {
            let mut places = touch.targets.iter().filter(|target| target.is_good).filter_map(|target| target.place);
            places.any(|(it, byte)| it == object && byte < start + size as i64 && start < byte + touch.size as i64)
        };
        let is_changed = touches.iter().filter(covers).any(|touch| touch.verb != Verb::Read);
        (Shown { text: reading.text(bits), is_changed }, touches.iter().any(|touch| covers(&touch)))
    };
    let cells = (first..).zip(values).map(cell).collect();
    MemoryWindow { objects, object, first, cells, reading: reading.name }
}
