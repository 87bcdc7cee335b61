//! Elements that a thread keeps in a register while its loops update them.

use super::Mapping;
use crate::model::{ArrayId, Place, Statement};
use crate::sets::Affine;
use crate::storage::Storage;

pub struct Held {
    pub place: Place,
    /// Which threads write the element.
    pub guard: Vec<Affine>,
    /// Whether its old value matters.
    pub is_loaded: bool,
}

impl Mapping<'_> {
    pub(super) fn plan_held(&self) -> Vec<Held> {
        (0..self.storage.len())
            .filter(|&array| self.storage[array] == Storage::Device)
            .filter_map(|it| self.hold(it))
            .collect()
    }

    fn hold(&self, array: ArrayId) -> Option<Held> {
        let (space, given) = (&self.scop.space, self.given());
        let users: Vec<_> = self.statements().filter(|it| it.places().any(|place| place.array == array)).collect();
        let place = &users.iter().find(|it| it.write.array == array)?.write;
        let is_one_element = users.iter().flat_map(|it| it.places()).all(|it| it.array != array || it == place);
        let is_own = is_one_element && place.subscripts.iter().all(|it| space.is_known(it, &given));
        (is_own && users.iter().any(|it| !self.inner_loops(it).is_empty())).then_some(())?;
        // A thread may touch the element early and late only if it surely writes it.
        let guard_of = |writer: &Statement| {
            let (guard, is_exact) = space.project(&writer.guard.domain, &given);
            let covers = |user: &&Statement| guard.iter().all(|it| space.implies(&user.guard.domain, it));
            (writer.write == *place && writer.guard.literals.is_empty() && is_exact && users.iter().all(covers))
                .then_some(guard)
        };
        let (index, guard) = users.iter().enumerate().find_map(|(index, writer)| Some((index, guard_of(writer)?)))?;
        let starts_afresh =
            index == 0 && self.inner_loops(users[0]).is_empty() && users[0].reads.iter().all(|it| it.1 != *place);
        Some(Held { place: place.clone(), guard, is_loaded: !starts_afresh })
    }
}
