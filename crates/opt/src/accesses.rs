//! The instructions of each block that have to do with memory, for asking what lies between two of them.

use rustc_hash::FxHashSet;
use std::ops::Range;
use std::sync::Arc;
use warpglass_analysis::effects::Behaviour;
use warpglass_analysis::{Aliasing, Location};
use warpglass_ir::*;

/// How many instructions and blocks one question may look at, which keeps the passes that ask linear.
pub(crate) const PATIENCE: usize = 128;

#[derive(Clone, Copy)]
pub(crate) enum Obstacle {
    Inst(Inst),
    TooFar,
}

pub(crate) struct Accesses {
    pub flow: Arc<Flow>,
    pub aliasing: Arc<Aliasing>,
    /// Those that touch memory or may not return, and of these the ones that may change memory.
    all: Vec<Inst>,
    writers: Vec<Inst>,
    /// Where each block's stand in the two.
    stretches: SecondaryMap<Block, [Range<usize>; 2]>,
    /// Grows along each block, and along [`Cfg::order`].
    positions: Vec<u32>,
}

/// Where in a block a scan starts or ends: at an instruction, which it leaves out, or at the block's own edge.
pub(crate) type Bound = Option<Inst>;

impl Accesses {
    pub fn new(module: &Module, function: GlobalId, body: &Body) -> Accesses {
        let (flow, mut positions) = (body.flow(), vec![0; body.inst_capacity()]);
        let [mut all, mut writers] = [(); 2].map(|()| Vec::with_capacity(body.inst_count() / 2));
        let mut stretches = SecondaryMap::with_capacity(body.block_capacity());
        for &block in flow.cfg.order() {
            let starts = (all.len(), writers.len());
            for inst in body.insts(block).filter(|&inst| !body[inst].op.is_pure()) {
                let may = Behaviour::of(module, &body[inst]);
                if may.touches_memory() || may.may_stop() {
                    positions[inst.index()] = all.len() as u32;
                    all.push(inst);
                    if may.changes_memory() {
                        writers.push(inst);
                    }
                }
            }
            stretches[block] = [starts.0..all.len(), starts.1..writers.len()];
        }
        Accesses { aliasing: Aliasing::of(function, body), flow, all, writers, stretches, positions }
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn position(&self, inst: Inst) -> u32 {
        self.positions[inst.index()]
    }

    fn part<'a>(&self, list: &'a [Inst], after: Bound, before: Bound) -> &'a [Inst] {
        let start = after.map_or(0, |after| list.partition_point(|&it| self.position(it) <= self.position(after)));
        let end =
            before.map_or(list.len(), |before| list.partition_point(|&it| self.position(it) < self.position(before)));
        &list[start..end.max(start)]
    }

    pub fn within(&self, block: Block, after: Bound, before: Bound) -> &[Inst] {
        self.part(&self.all[self.stretches[block][0].clone()], after, before)
    }

    pub fn writers(&self, block: Block) -> &[Inst] {
        &self.writers[self.stretches[block][1].clone()]
    }

    /// What a load or a store that is neither atomic nor volatile accesses, and the type that it moves.
    pub fn plain(&self, module: &Module, body: &Body, inst: Inst) -> Option<(Location, Type)> {
        let data = &body[inst];
        let ty = match data.op {
            Op::Load(access) if access.is_plain() => data.ty,
            Op::Store(access) if access.is_plain() => module.type_of(body, data.operands[0]),
            _ => return None,
        };
        self.aliasing.location(module, body, data).filter(|place| place.size.is_some()).map(|place| (place, ty))
    }

    /// What may change `place` on a way from one point to another. Every way to the second has to pass the first.
    pub fn change_between(
        &self,
        module: &Module,
        body: &Body,
        place: Location,
        (first, after): (Block, Bound),
        last: (Block, Bound),
    ) -> Option<Obstacle> {
        let (mut work, mut seen, mut steps) =
            (smallvec::SmallVec::<[_; 8]>::from_slice(&[last]), FxHashSet::default(), 0);
        while let Some((block, before)) = work.pop() {
            let writers = self.part(self.writers(block), after.filter(|_| block == first), before);
            let predecessors = if block == first { &[] } else { self.flow.cfg.predecessors(block) };
            steps += writers.len() + predecessors.len();
            if steps > PATIENCE {
                return Some(Obstacle::TooFar);
            }
            let writes =
                |&&it: &&Inst| body.parent(it).is_some() && self.aliasing.may_write(module, body, &body[it], place);
            if let Some(&writer) = writers.iter().rev().find(writes) {
                return Some(Obstacle::Inst(writer));
            }
            let unseen = predecessors.iter().filter(|&&from| self.flow.cfg.is_reachable(from) && seen.insert(from));
            work.extend(unseen.map(|&from| (from, None)));
        }
        None
    }
}

/// Words for why `writer` stands in the way of a read.
pub(crate) fn how_it_changes(module: &Module, writer: &InstData) -> &'static str {
    let is_unknown =
        matches!(writer.op, Op::Call(_)) && module.callee(writer).is_none_or(|it| !module.name(it).contains("barrier"));
    match Behaviour::of(module, writer).synchronises && !is_unknown {
        true => "may bring another thread's write to it",
        false => "may write to it",
    }
}
