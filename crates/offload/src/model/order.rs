//! When two accesses touch one element, the first before the second.

use super::{Guard, Literal, Place, Scop, Site, Statement};
use crate::sets::{Affine, equal};

#[derive(Clone, Copy)]
pub struct Touch<'a> {
    pub site: &'a Site,
    pub domain: &'a [Affine],
    pub literals: &'a [Literal],
    pub place: &'a Place,
}

impl<'a> Touch<'a> {
    pub fn new(site: &'a Site, guard: &'a Guard, place: &'a Place) -> Touch<'a> {
        Touch { site, domain: &guard.domain, literals: &guard.literals, place }
    }
}

impl Statement {
    /// What the literals need is read whether they hold or not.
    pub fn touch<'a>(&'a self, place: &'a Place) -> Touch<'a> {
        let is_tested = self.reads[..self.tested].iter().any(|read| read.1 == *place);
        Touch { literals: if is_tested { &[] } else { &self.guard.literals }, place, ..self.writing() }
    }

    pub fn writing(&self) -> Touch<'_> {
        Touch::new(&self.site, &self.guard, &self.write)
    }
}

impl Scop<'_> {
    /// The pairs of points, unless there are none, that agree in the first `level` loops, and where the second is later
    /// in the next loop, or in the text if they share no other.
    pub fn meetings(&self, first: Touch<'_>, second: Touch<'_>, level: usize) -> Option<Vec<Affine>> {
        let (space, loops) = (&self.space, &first.site.loops[..first.site.common(second.site)]);
        let excludes =
            |it: &Literal| it.depth <= level && second.literals.contains(&Literal { holds: !it.holds, ..*it });
        if first.place.array != second.place.array
            || level > loops.len()
            || level == loops.len() && first.site.position >= second.site.position
            || first.literals.iter().any(excludes)
        {
            return None;
        }
        let mut set = first.domain.to_vec();
        set.extend(second.domain.iter().map(|constraint| space.second(constraint)));
        set.extend(loops[..level].iter().flat_map(|&counter| equal(counter, space.second(counter))));
        set.extend(loops.get(level).map(|&counter| space.second(counter) - counter - 1));
        for (index, (mine, theirs)) in first.place.subscripts.iter().zip(&second.place.subscripts).enumerate() {
            let (gap, is_last) = (space.second(theirs) - mine, index + 1 == first.place.subscripts.len());
            let slack = |place: &Place| if is_last { place.width - 1 } else { 0 };
            set.extend([-gap.clone() + slack(first.place), gap + slack(second.place)]);
        }
        space.may_hold(&set).then_some(set)
    }

    /// Whether one of `writes` may change an element between `from` and `to`, which is inside all loops of `from`.
    pub(super) fn may_change<'a>(
        &self,
        mut writes: impl Iterator<Item = Touch<'a>>,
        from: &Site,
        to: Touch<'_>,
    ) -> bool {
        writes.any(|write| {
            let is_later = write.site.position > from.position && write.site.common(from) == from.loops.len();
            is_later && (from.loops.len()..=to.site.loops.len()).any(|level| self.meetings(write, to, level).is_some())
        })
    }
}
