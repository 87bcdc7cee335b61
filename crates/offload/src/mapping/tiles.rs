//! Boxes of arrays that a block copies to shared memory. Only arrays that the kernel does not write qualify.

use super::Mapping;
use crate::Options;
use crate::model::{Place, Statement};
use crate::sets::{Affine, Var};
use crate::storage::Storage;

/// What every WebGPU device allows, less room for a reduction.
const MOST_BYTES: i64 = 16 << 10;
const REDUCTION_BYTES: i64 = 2 << 10;
/// A loop of up to so many iterations fits in a box as a whole.
const SHORT_LOOP: i64 = 16;

/// Tiles that are copied together.
pub struct Stage {
    /// The outermost loop inside the threads, and how many of its iterations one copy serves. Without one, the copy comes
    /// first in the kernel.
    pub inner: Option<(Var, i64)>,
    pub tiles: Vec<Tile>,
}

pub struct Tile {
    /// Its first element, where each counter has the first value of its tile.
    pub corner: Place,
    pub extents: Vec<i64>,
    /// The last extent, made odd where threads read down a column, so that they use different banks.
    pub pitch: i64,
    /// The statements that read from it, and where.
    pub readers: Vec<(usize, Place)>,
}

impl Tile {
    pub fn volume(&self) -> i64 {
        self.extents.iter().fold(1, |volume, &extent| volume.saturating_mul(extent))
    }

    pub fn capacity(&self) -> i64 {
        (self.volume() / self.extents[self.extents.len() - 1]).saturating_mul(self.pitch)
    }
}

/// Reads whose subscripts differ only by a bounded amount.
struct Group {
    inner: Option<Var>,
    /// What they have in common.
    place: Place,
    spreads: Vec<[i64; 2]>,
    readers: Vec<(usize, Place)>,
    /// How often a thread reads, for one value of `inner`.
    reads: i64,
}

impl Mapping<'_> {
    pub(super) fn plan_stages(&self, options: &Options) -> Vec<Stage> {
        let groups = self.groups();
        let room = MOST_BYTES - if self.kernel.reduces { REDUCTION_BYTES } else { 0 };
        let bytes = |tile: &Tile| tile.capacity().saturating_mul(self.scop.arrays[tile.corner.array].unit);
        let at_depth = |depth: i64| {
            let tiles =
                groups.iter().filter_map(|group| Some((group.inner.map(|it| (it, depth)), self.tile(group, depth)?)));
            tiles.filter(|it| bytes(&it.1) <= 4 * room).collect::<Vec<_>>()
        };
        let fits = |&depth: &i64| at_depth(depth).iter().map(|it| bytes(&it.1)).sum::<i64>() <= room;
        let (mut stages, mut used) = (Vec::<Stage>::new(), 0);
        for (inner, tile) in at_depth(options.depth.or_else(|| [32, 16].into_iter().find(fits)).unwrap_or(8)) {
            if used + bytes(&tile) <= room {
                used += bytes(&tile);
                match stages.iter_mut().find(|stage| stage.inner == inner) {
                    Some(stage) => stage.tiles.push(tile),
                    None => stages.push(Stage { inner, tiles: vec![tile] }),
                }
            }
        }
        stages
    }

    fn groups(&self) -> Vec<Group> {
        let mut groups: Vec<Group> = Vec::new();
        for (&index, statement) in self.kernel.statements.iter().zip(self.statements()) {
            for new in statement.reads.iter().filter_map(|read| self.group_of(index, statement, &read.1)) {
                match groups.iter_mut().find(|it| it.inner == new.inner && it.place == new.place) {
                    Some(group) => {
                        let widen =
                            |(old, new): (&mut [i64; 2], [i64; 2])| *old = [old[0].min(new[0]), old[1].max(new[1])];
                        group.spreads.iter_mut().zip(new.spreads).for_each(widen);
                        group.reads +=
                            if group.readers.iter().any(|it| it.1 == new.readers[0].1) { 0 } else { new.reads };
                        group.readers.extend(new.readers);
                    }
                    None => groups.push(new),
                }
            }
        }
        groups
    }

    fn group_of(&self, index: usize, statement: &Statement, place: &Place) -> Option<Group> {
        let is_read_only = self.statements().all(|it| it.write.array != place.array);
        let is_plain = self.storage[place.array] == Storage::Device && self.scop.arrays[place.array].widest == 1;
        (is_read_only && is_plain && !place.subscripts.is_empty()).then_some(())?;
        let (loops, given) = (self.inner_loops(statement), self.given());
        let readers = vec![(index, place.clone())];
        let mut group = Group { inner: None, place: place.clone(), spreads: Vec::new(), readers, reads: 1 };
        for subscript in &mut group.place.subscripts {
            let mut spread = [std::mem::take(&mut subscript.constant); 2];
            for (var, scale) in subscript.terms().to_vec() {
                if given.contains(&var) || self.scop.space.is_known(&var.into(), &self.kernel.outer) {
                    continue;
                }
                match self
                    .constant_range(statement, var)
                    .filter(|it| it[1] - it[0] < SHORT_LOOP && loops.contains(&var))
                {
                    Some([low, high]) => {
                        spread =
                            [spread[0] + (low * scale).min(high * scale), spread[1] + (low * scale).max(high * scale)];
                        (*subscript, group.reads) =
                            (subscript.without(var), group.reads.saturating_mul(high - low + 1).min(1 << 16));
                    }
                    None => group.inner = Some(var).filter(|var| loops.first() == Some(var)).map(Some)?,
                }
            }
            group.spreads.push(spread);
        }
        Some(group)
    }

    /// `None` unless its elements are read often, or would be read far apart.
    fn tile(&self, group: &Group, depth: i64) -> Option<Tile> {
        let sizes = Vec::from_iter(
            self.dimensions.iter().map(|it| (it.counter, it.tile)).chain(group.inner.map(|it| (it, depth))),
        );
        let (mut corner, mut extents) = (group.place.clone(), Vec::new());
        for (subscript, &[mut low, mut high]) in corner.subscripts.iter_mut().zip(&group.spreads) {
            for reach in sizes.iter().map(|&(counter, size)| subscript.coefficient(counter) * (size - 1)) {
                (low, high) = (low + reach.min(0), high + reach.max(0));
            }
            *subscript = std::mem::take(subscript) + low;
            extents.push(high - low + 1);
        }
        let (&width, rows) = (extents.last()?, &corner.subscripts[..extents.len() - 1]);
        let is_strided = rows.iter().any(|row: &Affine| row.coefficient(self.dimensions[0].counter) != 0);
        let tile = Tile { corner, extents, pitch: width | i64::from(is_strided), readers: group.readers.clone() };
        let reads = sizes.iter().fold(group.reads, |reads, size| reads * size.1);
        let is_reused = reads / 2 >= tile.volume() && (group.inner.is_some() || group.reads > 1);
        (is_reused || is_strided && width >= 8 && reads >= tile.volume()).then_some(tile)
    }
}
