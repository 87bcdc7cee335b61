//! Undoes what optimisers do to loads in loops. A phi that always equals an element of an array becomes a load of that
//! element, and so carries nothing from one iteration to the next.

use super::walk::{Event, Modeller, Point};
use super::{Guard, Home, Place, Touch};
use crate::sets::{Affine, equal};
use warpglass_ir::*;

/// How many iterations a value may be passed along.
const ROUNDS: usize = 3;

impl Modeller<'_, '_> {
    pub(super) fn read_mirrors(&mut self) {
        let phis = Vec::from_iter(self.iterations.keys().flat_map(|&header| self.body.phis(header)));
        for &phi in (0..ROUNDS).flat_map(|_| &phis) {
            if let Some(place) = self.mirror(phi) {
                self.reads.entry(phi).and_modify(|read| read.place = place);
            }
        }
    }

    fn is_in_memory(&self, event: &Event) -> bool {
        matches!(self.scop.arrays[event.place.array].home, Home::Memory(_))
    }

    fn mirror(&self, phi: Inst) -> Option<Place> {
        let (header, space) = (self.body.block_of(phi), &self.scop.space);
        let (of, _) = (&self.iterations[&header], self.reads.get(&phi).filter(|read| !self.is_in_memory(read))?);
        let homes = |from: Block, guards: &[Guard]| {
            let edge = Point { guards: guards.to_vec(), ..self.edges[&(from, header)].clone() };
            self.body[phi].incoming_from(from).map_or(Vec::new(), |value| self.homes(value, &edge))
        };
        let is_linear = |it: &Affine| !space.counters_in(&it.without(of.counter)).contains(&of.counter);
        let before = Affine::from(of.counter) - 1;
        let initial = homes(of.entering, &of.entered);
        homes(of.latch, &of.continued).into_iter().filter(|it| it.subscripts.iter().all(is_linear)).find_map(|next| {
            let subscripts: Vec<_> = next.subscripts.iter().map(|it| it.substituted(of.counter, &before)).collect();
            let is_same = |first: &&Place| {
                let mut sides = first.subscripts.iter().zip(&subscripts).flat_map(|(mine, theirs)| equal(mine, theirs));
                first.array == next.array
                    && sides.all(|side| of.first.iter().all(|it| space.implies(&it.domain, &side)))
            };
            let span = initial.iter().copied().find(is_same)?.span;
            Some(Place { subscripts, span, ..next.clone() })
        })
    }

    /// The elements that surely hold `value` at `point`.
    fn homes(&self, value: Value, point: &Point) -> Vec<&Place> {
        let has_run = |event: &&Event| {
            let covers = |wide: &Guard, narrow: &Guard| {
                wide.literals.iter().all(|it| narrow.literals.contains(it))
                    && wide.domain.iter().all(|it| self.scop.space.implies(&narrow.domain, it))
            };
            point.site.loops.starts_with(&event.site.loops)
                && event.site.position < point.site.position
                && point.guards.iter().all(|narrow| event.guards.iter().any(|wide| covers(wide, narrow)))
        };
        let is_intact = |event: &&Event| {
            let writes = self.writes.iter().flat_map(|(Event { site, guards, place, .. }, _)| {
                guards.iter().map(move |guard| Touch::new(site, guard, place))
            });
            let at = |guard| Touch::new(&point.site, guard, &event.place);
            !point.guards.iter().any(|guard| self.scop.may_change(writes.clone(), &event.site, at(guard)))
        };
        let stores = self.writes.iter().filter(|write| write.1 == value).map(|write| &write.0);
        let all = stores.chain(value.as_inst().and_then(|load| self.reads.get(&load)));
        all.filter(|it| self.is_in_memory(it)).filter(has_run).filter(is_intact).map(|event| &event.place).collect()
    }
}
