//! Loads whose value is at hand: from an access that dominates them, or through a phi from one on each way in. Where
//! one way in lacks the value, the load moves there.

use crate::Remarks;
use crate::accesses::{Accesses, Bound, Obstacle, how_it_changes};
use crate::expression::shared_value;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use warpglass_analysis::Location;
use warpglass_analysis::effects::{Behaviour, forget_promises};
use warpglass_ir::*;

/// How many of the latest accesses to a place are considered, and how many ways into a block.
const CHOICES: usize = 8;

struct Eliminator<'a> {
    module: &'a mut Module,
    body: &'a mut Body,
    accesses: &'a Accesses,
    remarks: &'a mut Remarks,
    /// The accesses so far, each with the block that it stood in and the instruction that has its value now.
    met: FxHashMap<Location, SmallVec<[Source; 1]>>,
}

#[derive(Clone, Copy)]
struct Source {
    block: Block,
    access: Inst,
    ty: Type,
    holder: Inst,
}

pub(super) fn eliminate(module: &mut Module, function: GlobalId, body: &mut Body, remarks: &mut Remarks) -> bool {
    let accesses = &Accesses::new(module, function, body);
    let met = FxHashMap::with_capacity_and_hasher(accesses.count(), Default::default());
    let (mut eliminator, mut changed) = (Eliminator { module, body, accesses, remarks, met }, false);
    for &block in accesses.flow.cfg.order() {
        let (mut is_sure_to_run, mut next) = (true, eliminator.body.first_inst(block));
        while let Some(inst) = next {
            next = eliminator.body.next_inst(inst);
            eliminator.body.resolve_operands(inst);
            match &eliminator.body[inst] {
                InstData { op: Op::Load(_) | Op::Store(_), .. } => {
                    changed |= eliminator.visit(block, inst, is_sure_to_run).is_some();
                }
                other => is_sure_to_run &= !Behaviour::of(eliminator.module, other).may_stop(),
            }
        }
    }
    body.commit_replacements();
    changed
}

impl Eliminator<'_> {
    fn visit(&mut self, block: Block, inst: Inst, is_sure_to_run: bool) -> Option<()> {
        let (place, ty) = self.accesses.plain(self.module, self.body, inst)?;
        let (span, mut holder) = (self.body[inst].span, inst);
        if let Op::Load(_) = self.body[inst].op {
            match self.source_at(place, ty, (block, Some(inst))) {
                Ok(source) => {
                    let earlier = self.remarks.cite(self.module, &self.body[source.access]);
                    self.remarks.applied("load-reused", span, || format!("this load takes its value from {earlier}"));
                    let value = self.value_for(source, inst, inst);
                    self.body.replace(inst, value);
                    return Some(());
                }
                Err(obstacle) => match self.merge(place, inst, is_sure_to_run) {
                    Some(phi) => holder = phi,
                    None => obstacle.into_iter().for_each(|obstacle| self.explain(span, obstacle)),
                },
            }
        }
        self.met.entry(place).or_default().push(Source { block, access: inst, ty, holder });
        (holder != inst).then_some(())
    }

    fn explain(&mut self, span: Span, obstacle: Obstacle) {
        let Obstacle::Inst(writer) = obstacle else {
            return self.remarks.missed("load-kept", span, || "loaded again: the last access is too far back".into());
        };
        let (who, how) =
            (self.remarks.cite(self.module, &self.body[writer]), how_it_changes(self.module, &self.body[writer]));
        self.remarks.missed("load-kept", span, || format!("loaded again: {who} {how}"));
    }

    /// The access whose value `place` still holds at a point; or else, if there was one, what spoils it.
    fn source_at(
        &self,
        place: Location,
        ty: Type,
        point: (Block, Bound),
    ) -> std::result::Result<Source, Option<Obstacle>> {
        let bits =
            |ty: Type| self.module.types.scalar_bits(ty).filter(|_| self.module.types.address_space(ty).is_none());
        let fits = |source: &&Source| source.ty == ty || bits(ty).is_some() && bits(ty) == bits(source.ty);
        let mut latest = self.met.get(&place).ok_or(None)?.iter().rev().take(CHOICES).filter(fits);
        let source = *latest.find(|source| self.accesses.flow.dominates(source.block, point.0)).ok_or(None)?;
        let start = (source.block, Some(source.access));
        self.accesses.change_between(self.module, self.body, place, start, point).map_or(Ok(source), |it| Err(Some(it)))
    }

    fn value_for(&mut self, source: Source, load: Inst, before: Inst) -> Value {
        let value = match source.holder == source.access {
            true => shared_value(self.module, self.body, source.access, load),
            false => source.holder.into(),
        };
        let ty = self.body[load].ty;
        Builder::before(self.module, self.body, before).reinterpret(value, ty)
    }

    /// Replaces the load by a phi.
    fn merge(&mut self, place: Location, load: Inst, is_sure_to_run: bool) -> Option<Inst> {
        let (flow, data, block) = (&self.accesses.flow, self.body[load].clone(), self.body.block_of(load));
        let ways = flow.cfg.predecessors(block);
        let is_plain = |&from: &Block| {
            let end = &self.body[self.body.terminator(from)];
            flow.cfg.is_reachable(from) && !flow.retreats(from, block) && (end.op == Op::Br || end.fork().is_some())
        };
        if !(2..=CHOICES).contains(&ways.len()) || !self.met.contains_key(&place) || !ways.iter().all(is_plain) {
            return None;
        }
        let sources: Vec<_> = ways.iter().map(|&from| self.source_at(place, data.ty, (from, None)).ok()).collect();
        let mut lacking = ways.iter().zip(&sources).filter(|way| way.1.is_none()).map(|way| *way.0);
        let pointer_is_ready =
            data.operands[0].as_inst().is_none_or(|pointer| self.body.parent(pointer) != Some(block));
        let can_load_in = |from: Block| is_sure_to_run && pointer_is_ready && self.body.successors(from).count() == 1;
        let is_spoilt =
            || self.accesses.change_between(self.module, self.body, place, (block, None), (block, Some(load)));
        if !lacking.next().is_none_or(can_load_in) || lacking.next().is_some() || is_spoilt().is_some() {
            return None;
        }
        self.remarks.applied("load-merged", data.span, || match sources.iter().all(Option::is_some) {
            true => "this load became a phi: each way here has its value".into(),
            false => "this load moved to the one way here that did not have its value".into(),
        });
        let phi = Builder::before(self.module, self.body, load).phi(block, data.ty);
        for (&from, source) in ways.iter().zip(&sources) {
            let end = self.body.terminator(from);
            let value = match *source {
                Some(source) => self.value_for(source, load, end),
                None => Builder::before(self.module, self.body, end).insert(data.clone()).into(),
            };
            // Later loads will take the phi's value, whatever they promise of theirs.
            if let Some(load) = value.as_inst().filter(|&inst| matches!(self.body[inst].op, Op::Load(_))) {
                forget_promises(self.module, &mut self.body[load]);
            }
            self.body[phi].add_incoming(value, from);
        }
        Builder::before(self.module, self.body, load).replace(load, phi.into());
        Some(phi)
    }
}
