//! How a kernel's parallel loops become blocks and threads, and what it keeps out of global memory.

mod held;
mod tiles;

pub use held::Held;
pub use tiles::{Stage, Tile};

use crate::Options;
use crate::model::{Place, Scop, Statement};
use crate::schedule::Kernel;
use crate::sets::Var;
use crate::storage::Storage;

/// What every WebGPU device allows.
const MOST_THREADS: i64 = 256;
const WARP: i64 = 32;

/// A block takes `tile` iterations at a time, and each thread every `threads`th of those.
#[derive(Clone, Copy)]
pub struct Dimension {
    pub counter: Var,
    pub tile: i64,
    pub threads: i64,
}

pub struct Mapping<'a> {
    pub scop: &'a Scop<'a>,
    pub storage: &'a [Storage],
    pub kernel: &'a Kernel,
    /// Along x, y and z. Further parallel loops run inside the threads.
    pub dimensions: Vec<Dimension>,
    pub stages: Vec<Stage>,
    pub held: Vec<Held>,
    /// The element that all threads fold into, so that a block can add up its share first.
    pub total: Option<&'a Place>,
}

impl<'a> Mapping<'a> {
    pub fn new(scop: &'a Scop<'a>, storage: &'a [Storage], kernel: &'a Kernel, options: &Options) -> Mapping<'a> {
        let (dimensions, stages, held, total) = Default::default();
        let mut mapping = Mapping { scop, storage, kernel, dimensions, stages, held, total };
        let counters = mapping.choose_counters();
        if options.shared && kernel.derived.is_none() && !counters.is_empty() {
            // A square tile gets the most out of what an inner loop brings in.
            let square = if options.tile.is_empty() && counters.len() == 2 { &[WARP, WARP] } else { &options.tile[..] };
            mapping.dimensions = mapping.shape(&counters, square);
            mapping.stages = mapping.plan_stages(options);
        }
        if mapping.stages.iter().all(|stage| stage.inner.is_none()) {
            mapping.dimensions = mapping.shape(&counters, &options.tile);
            mapping.stages = if mapping.stages.is_empty() { Vec::new() } else { mapping.plan_stages(options) };
        }
        let first = &scop.statements[kernel.statements[0]].write;
        let is_shared = first.subscripts.iter().all(|it| scop.space.is_known(it, &kernel.outer));
        if kernel.reduces && is_shared && mapping.statements().all(|it| it.write == *first) {
            mapping.total = Some(first);
        } else if options.registers && !kernel.reduces {
            mapping.held = mapping.plan_held();
        }
        mapping
    }

    pub fn statements(&self) -> impl Iterator<Item = &'a Statement> + use<'a> {
        let scop = self.scop;
        self.kernel.statements.iter().map(move |&index| &scop.statements[index])
    }

    pub fn threads(&self) -> i64 {
        self.dimensions.iter().map(|it| it.threads).product()
    }

    /// The counters that a thread starts from.
    pub fn given(&self) -> Vec<Var> {
        let own = self.dimensions.iter().map(|it| it.counter).chain(self.kernel.derived.iter().map(|it| it.0));
        self.kernel.outer.iter().copied().chain(own).collect()
    }

    /// The loops that a thread runs around a statement.
    fn inner_loops(&self, statement: &Statement) -> Vec<Var> {
        let given = self.given();
        statement.site.loops.iter().copied().filter(|counter| !given.contains(counter)).collect()
    }

    /// x goes to the loop in which most accesses move to the neighbouring element.
    fn choose_counters(&self) -> Vec<Var> {
        let closeness = |counter: Var| {
            let of_place = |place: &Place| match place.subscripts.split_last() {
                Some((_, rows)) if rows.iter().any(|row| row.coefficient(counter) != 0) => -1,
                Some((last, _)) => i64::from(last.coefficient(counter).abs() == place.width),
                None => 0,
            };
            let of_statement = |it: &Statement| {
                let in_memory = it.places().filter(|place| self.storage[place.array] == Storage::Device);
                // A write counts for more, since a read can go through shared memory.
                let weighed = |place: &Place| of_place(place) * if std::ptr::eq(place, &it.write) { 3 } else { 2 };
                in_memory.map(weighed).sum::<i64>() << (2 * it.site.loops.len())
            };
            self.statements().map(of_statement).sum::<i64>()
        };
        let mut counters: Vec<_> = self.kernel.band.iter().rev().copied().collect();
        let best = (0..counters.len()).rev().max_by_key(|&index| closeness(counters[index]));
        best.into_iter().for_each(|best| counters[..=best].rotate_right(1));
        counters.truncate(3);
        counters
    }

    /// The least and greatest value of a counter, where those are constants.
    fn constant_range(&self, statement: &Statement, counter: Var) -> Option<[i64; 2]> {
        let [Some(low), Some(high)] = self.scop.space.constant_range(&statement.guard.domain, &counter.into()) else {
            return None;
        };
        (low <= high && low.abs().max(high.abs()) < 1 << 28).then_some([low, high])
    }

    fn shape(&self, counters: &[Var], wanted: &[i64]) -> Vec<Dimension> {
        let mut left = if counters.len() == 1 && wanted.is_empty() { MOST_THREADS / 2 } else { MOST_THREADS };
        let mut dimension = |(index, &counter): (usize, &Var)| {
            let ranges: Option<Vec<_>> = self.statements().map(|it| self.constant_range(it, counter)).collect();
            let extent =
                ranges.and_then(|all| Some(all.iter().map(|it| it[1]).max()? - all.iter().map(|it| it[0]).min()? + 1));
            let usual = if index + 1 == counters.len() { left } else { [WARP, 4][index].min(left) };
            let useful = extent.map_or(i64::MAX, |extent| (extent as u64).next_power_of_two() as i64);
            let tile = wanted.get(index).copied().unwrap_or(usual).min(useful);
            let threads = tile.min(left).min(if index == 2 { 64 } else { left });
            left /= threads;
            Dimension { counter, tile, threads }
        };
        counters.iter().enumerate().map(&mut dimension).collect()
    }
}
