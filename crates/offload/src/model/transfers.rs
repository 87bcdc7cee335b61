//! `memcpy` and `memset`, which optimisers make of inner loops, as loops again.

use super::conditions::guard;
use super::walk::{Event, Modeller, Point};
use super::{Attempt, Home, Loop, Refusal};
use crate::sets::{Affine, Meaning, Polynomial, Var, gcd};
use warpglass_ir::*;

impl Modeller<'_, '_> {
    pub(super) fn add_transfer(&mut self, inst: Inst, mut point: Point) -> Attempt<()> {
        let (data, span) = (&self.body[inst], self.body[inst].span);
        let refusal = || Refusal::new("not-affine", span, "the size of a block copy or fill is not affine");
        let &[to, from, size, volatile] = self.module.arguments(data) else { return Err(refusal()) };
        let (copies, bits) = (self.type_of(from) != Type::I8, self.module.types.int_bits(self.type_of(size)));
        let form = self.form(size).ok().filter(|_| self.module.as_int(volatile) == Some(0)).ok_or_else(refusal)?;
        let form = form.natural(bits.ok_or_else(refusal)?);
        self.assume_needs(&point.guards, &form, span)?;
        let bytes = form.single().ok_or_else(refusal)?;

        let bases = [to, from].map(|it| self.form(it).ok().and_then(|form| form.base));
        let is_near = |it: &&Event| matches!(self.scop.arrays[it.place.array].home, Home::Memory(base) if bases.contains(&Some(base)));
        let others: Vec<_> =
            self.reads.values().chain(self.writes.iter().map(|write| &write.0)).filter(is_near).collect();
        let align = (0..=usize::from(copies)).map(|index| self.module.argument_align(data, index).bytes() as i64);
        let most = align.fold(bytes.content(), gcd);
        let usual = others.iter().map(|other| other.place.ty).filter(|&ty| ty != Type::I1);
        let fits = |&ty: &Type| most % self.module.types.size_of(ty) as i64 == 0;
        let ty = usual.chain([Type::I32, Type::I16]).find(fits).unwrap_or(Type::I8);
        let size = self.module.types.size_of(ty) as i64;

        // `n * m` elements are n rows of m, if m is what the other accesses multiply their counters by.
        let (count, space) = (bytes.shrunk(size), &self.scop.space);
        let strides = Vec::from_iter(others.iter().flat_map(|it| it.offset.terms()).filter(|term| term.0.len() > 1));
        let extents = match Vec::from_iter(count.terms())[..] {
            [(factors @ [_, _, ..], 1)] if factors.iter().all(|&it| space.is_fixed(it)) => {
                let mut factors: Vec<Var> = factors.to_vec();
                factors.sort_by_key(|factor| strides.iter().filter(|term| term.0.contains(factor)).count());
                factors.into_iter().map(Affine::from).collect()
            }
            _ => vec![self.scop.space.affine(&count).ok_or_else(refusal)?],
        };
        let mut element = Polynomial::default();
        for extent in extents {
            self.assume(&point.guards, extent.clone()).ok_or_else(refusal)?;
            let counter = self.scop.space.var(Meaning::Counter, |_| "e".repeat(point.site.loops.len() + 1));
            self.scop.loops.push(Loop { counter, span });
            point.site.loops.push(counter);
            point.guards =
                self.intersect(&point.guards, &[guard([counter.into(), extent.clone() - counter - 1])], span)?;
            element = element.times(&extent.into()).and_then(|it| it.plus(&counter.into(), 1)).ok_or_else(refusal)?;
        }
        let mut side = |address: Value| {
            let event = self.access(inst, address, ty, point.clone())?;
            Ok(Event { offset: event.offset.plus(&element, size).ok_or_else(refusal)?, ..event })
        };
        let (write, read) = (side(to)?, copies.then(|| side(from)).transpose()?);
        self.writes.push((write, inst.into()));
        self.reads.extend(read.map(|read| (inst, read)));
        Ok(())
    }
}
