//! Phis as variables, which each edge writes and the block reads at its start.
//!
//! Any phis of different blocks may share a variable. Those of one cycle do, so that a sum which passes through several
//! loops and branches is one variable, and the copies between them vanish.

use super::walk::{GUARD_POSITIONS, Modeller, Point};
use super::{Attempt, Home, Outcome};
use crate::sets::Affine;
use rustc_hash::FxHashSet;
use warpglass_ir::*;

impl Modeller<'_, '_> {
    pub(super) fn add_variables(&mut self) -> Attempt<()> {
        let (body, end) = (self.body, self.scop.region.end);
        let mut phis: Vec<_> = self.scop.region.blocks.iter().flat_map(|&block| body.phis(block)).collect();
        phis.retain(|phi| !self.scop.inductions.contains_key(phi));
        for phi in body.phis(end) {
            match self.entries(phi).collect::<Vec<_>>()[..] {
                [(first, _), ref others @ ..] if self.is_invariant(first) && others.iter().all(|it| it.0 == first) => {
                    self.scop.results.push((phi, Outcome::Invariant(first)));
                }
                _ => phis.push(phi),
            }
        }
        let (mut groups, mut already_written) =
            (Vec::from_iter(phis.iter().map(|&phi| vec![phi])), FxHashSet::default());
        for &phi in &phis {
            already_written
                .extend(self.holder_at_exit(phi).filter(|&it| self.unite(&mut groups, phi, it)).map(|_| phi));
        }
        for &phi in &phis {
            for source in self.entries(phi).filter_map(|entry| entry.0.as_inst()).filter(|it| phis.contains(it)) {
                if self.feeds(phi, source) {
                    self.unite(&mut groups, phi, source);
                }
            }
        }
        groups.into_iter().for_each(|group| self.add_variable(&group, &already_written));
        self.add_escaping()
    }

    fn entries(&self, phi: Inst) -> impl Iterator<Item = (Value, Block)> {
        self.body[phi].incoming().filter(|entry| self.scop.region.has_branch_of(entry.1))
    }

    /// For a phi that takes a value out of a loop, the header's phi whose variable has that value when the loop is left.
    fn holder_at_exit(&self, phi: Inst) -> Option<Inst> {
        let (&header, of) = self.iterations.iter().find(|it| it.1.exit == self.body.block_of(phi))?;
        let value = self.body[phi].incoming_from(of.exiting)?;
        self.body.phis(header).find(|&held| match of.exiting == of.latch {
            true => self.body[held].incoming_from(of.latch) == Some(value),
            false => of.exiting == header && value == held.into(),
        })
    }

    fn unite(&self, groups: &mut Vec<Vec<Inst>>, first: Inst, second: Inst) -> bool {
        let [Some(first), Some(second)] = [first, second].map(|phi| groups.iter().position(|it| it.contains(&phi)))
        else {
            return false;
        };
        let meets = |&phi: &Inst| groups[second].iter().any(|&it| self.body.block_of(it) == self.body.block_of(phi));
        let may_share = !groups[first].iter().any(meets);
        if may_share {
            let later = groups.remove(first.max(second));
            groups[first.min(second)].extend(later);
        }
        may_share
    }

    fn feeds(&self, source: Inst, user: Inst) -> bool {
        let (mut seen, mut work) = (FxHashSet::default(), vec![user]);
        while let Some(inst) = work.pop() {
            let operands = self.body[inst].operands.iter().filter(|&&it| !self.is_invariant(it));
            work.extend(operands.filter_map(|it| it.as_inst()).filter(|&it| seen.insert(it)));
        }
        seen.contains(&source)
    }

    fn add_variable(&mut self, phis: &[Inst], already_written: &FxHashSet<Inst>) {
        let (body, ty) = (self.body, self.body[phis[0]].ty);
        let array = self.add_array(phis[0].into(), Home::Variable(ty));
        let (mut reads, mut writes) = (Vec::new(), Vec::new());
        for &phi in phis {
            let block = body.block_of(phi);
            reads.push(self.event(array, ty, body[phi].span, self.starts[&block].clone()));
            for (value, from) in self.entries(phi).filter(|_| !already_written.contains(&phi)) {
                let span =
                    body.definition(value).map_or(body[phi].span, |it| it.span).or(body[body.terminator(from)].span);
                // An edge's phis take their values at once, but statements run in turn. With an order of their own,
                // a read that an earlier one overtakes is seen, and saved.
                let mut edge = self.edges[&(from, block)].clone();
                edge.site.position += GUARD_POSITIONS * array as u64;
                writes.push((self.event(array, ty, span, edge), value));
            }
            self.scop.results.extend((block == self.scop.region.end).then_some((phi, Outcome::Variable(array))));
        }
        let first = reads[0].site.clone();
        let mut events: Vec<_> = reads.iter_mut().chain(writes.iter_mut().map(|write| &mut write.0)).collect();
        let depth = events.iter().map(|event| event.site.common(&first)).min().unwrap_or(0);
        events
            .iter_mut()
            .for_each(|it| it.place.subscripts = first.loops[..depth].iter().map(|&it| Affine::from(it)).collect());
        self.reads.extend(phis.iter().copied().zip(reads));
        self.writes.extend(writes.into_iter().filter(|write| !self.module.is_undefined(write.1)));
    }

    /// Values that are used later without a phi. Their blocks always run.
    fn add_escaping(&mut self) -> Attempt<()> {
        let (body, region, mut escaping) = (self.body, &self.scop.region, Vec::new());
        let outside = body.blocks().filter(|&block| !region.contains(block)).flat_map(|block| body.insts(block));
        for user in outside.filter(|&user| !body[user].op.is_debug()) {
            for (index, inst) in body[user].operands.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_inst()?)))
            {
                let leaves = region.contains(body.block_of(inst)) && !region.contains(body.place_of_use(user, index));
                escaping.extend((leaves && !escaping.contains(&inst)).then_some(inst));
            }
        }
        let end: Point = self.starts[&region.end].clone();
        for inst in escaping {
            let InstData { ty, span, .. } = body[inst];
            let mut outcome = Outcome::Invariant(inst.into());
            if !self.is_invariant(inst.into()) {
                self.check_type(ty, span)?;
                let array = self.add_array(inst.into(), Home::Variable(ty));
                self.writes.push((self.event(array, ty, span, end.clone()), inst.into()));
                outcome = Outcome::Variable(array);
            }
            self.scop.results.push((inst, outcome));
        }
        Ok(())
    }
}
