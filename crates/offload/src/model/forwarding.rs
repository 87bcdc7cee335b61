//! Makes a statement of each write. It does its own reads, unless something may write an element in between: then the
//! read stays where it was, and passes its value on in a variable.

use super::walk::{Event, Modeller};
use super::{Attempt, Guard, Home, Place, Refusal, Site, Statement};
use rustc_hash::FxHashMap;
use warpglass_ir::*;

const MOST_STATEMENTS: usize = 200;

impl Modeller<'_, '_> {
    pub(super) fn make_statements(&mut self) -> Attempt<()> {
        std::mem::take(&mut self.writes)
            .into_iter()
            .try_for_each(|(event, value)| self.add_statements(&event, value))?;
        while let Some(index) = (0..self.scop.statements.len()).find(|&index| self.is_idle(index)) {
            self.scop.statements.remove(index);
        }
        let (mut saved, mut index) = (FxHashMap::<Inst, Place>::default(), 0);
        while let Some(statement) = self.scop.statements.get(index) {
            for position in 0..statement.reads.len() {
                let read = self.scop.statements[index].reads[position].0;
                if self.is_overtaken(read, index) {
                    let place = saved.get(&read).cloned().map_or_else(|| self.save(read), Ok)?;
                    self.scop.statements[index].reads[position].1 = saved.entry(read).or_insert(place).clone();
                }
            }
            index += 1;
        }
        self.scop.statements.sort_by_key(|statement| statement.site.position);
        Ok(())
    }

    fn add_statements(&mut self, event: &Event, value: Value) -> Attempt<()> {
        for (guard, position) in event.guards.iter().zip(event.site.position..) {
            let guard = Guard { domain: self.scop.space.simplified(&guard.domain, &[]), ..guard.clone() };
            let site = Site { position, ..event.site.clone() };
            let conditions = self.scop.steps(self.module, &Vec::from_iter(guard.literals.iter().map(|it| it.value)));
            let tested = conditions.iter().filter(|step| self.reads.contains_key(step)).count();
            let mut statement = Statement { site, guard, write: event.place.clone(), value, reads: Vec::new(), tested };
            let steps = self.scop.steps(self.module, &statement.roots());
            statement
                .reads
                .extend(steps.into_iter().filter_map(|step| Some((step, self.reads.get(&step)?.place.clone()))));
            self.scop.statements.push(statement);
        }
        if self.scop.statements.len() > MOST_STATEMENTS { Err(Refusal::too_complex(self.scop.span())) } else { Ok(()) }
    }

    /// Whether it writes what is there already.
    fn is_idle(&self, index: usize) -> bool {
        let Statement { value, write, reads, .. } = &self.scop.statements[index];
        let copied = reads.iter().find(|read| *value == read.0.into() && read.1 == *write);
        copied.is_some_and(|read| {
            let others = self.scop.statements.iter().enumerate().filter(|other| other.0 != index);
            let to = self.scop.statements[index].writing();
            !self.scop.may_change(others.map(|(_, it)| it.writing()), &self.reads[&read.0].site, to)
        })
    }

    fn is_overtaken(&self, read: Inst, index: usize) -> bool {
        let (Event { site, place, .. }, all) = (&self.reads[&read], &self.scop.statements);
        self.scop.may_change(all.iter().map(Statement::writing), site, all[index].touch(place))
    }

    fn save(&mut self, read: Inst) -> Attempt<Place> {
        let mut event = self.reads[&read].clone();
        let array = self.add_array(read.into(), Home::Variable(event.place.ty));
        event.place = Place {
            array,
            subscripts: event.site.loops.iter().map(|&it| it.into()).collect(),
            width: 1,
            ..event.place
        };
        self.add_statements(&event, read.into()).map(|()| event.place)
    }
}
