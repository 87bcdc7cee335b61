//! Which part of each array is needed on the device, and which way it has to be copied.

use super::host::Host;
use crate::model::{ArrayId, Home, Place, Scop, Statement};
use crate::sets::{Affine, Bounds};
use warpglass_ir::*;

/// Kernels index with 32 bits.
const MOST_ELEMENTS: u64 = i32::MAX as u64;
/// So many unused rows may be allocated to save the kernels a subtraction.
const SPARE_ROWS: i64 = 8;

/// Elements are counted from the array's base.
pub struct Buffer {
    /// The element at the buffer's start, and how many it holds.
    pub origin: Value,
    pub length: Value,
    pub sizes: Vec<Value>,
    /// For memory, the first and the one after the last that are touched, and that are written. An empty range is at 0.
    pub touched: [Value; 2],
    pub written: Option<[Value; 2]>,
}

/// Whether the buffer may start elsewhere than at element 0.
pub fn has_origin(scop: &Scop<'_>, array: ArrayId) -> bool {
    scop.accesses(array).any(|(statement, place)| {
        let least = |subscript| scop.space.constant_range(&statement.guard.domain, subscript)[0];
        match scop.arrays[array].home {
            Home::Memory(_) => {
                !place.subscripts.iter().all(|it| least(it).is_some_and(|it| (0..=SPARE_ROWS).contains(&it)))
            }
            Home::Variable(_) => !place.subscripts.is_empty(),
        }
    })
}

/// The bounds of each subscript, if the access always happens and reaches every corner of their box.
fn corners(scop: &Scop<'_>, statement: &Statement, place: &Place) -> Option<Vec<Bounds>> {
    let (space, domain) = (&scop.space, &statement.guard.domain);
    let counters = Vec::from_iter(place.subscripts.iter().flat_map(|it| space.counters_in(it)));
    let is_box = domain.iter().all(|it| space.counters_in(it).len() < 2)
        && counters.iter().enumerate().all(|(index, counter)| !counters[..index].contains(counter));
    let bounds = place.subscripts.iter().map(|it| Some(space.bounds(domain, it, &[])).filter(|bounds| bounds.is_exact));
    (is_box && statement.guard.literals.is_empty()).then(|| bounds.collect())?
}

/// Whether the program itself touches both ends of the range that is copied, so that all of it exists.
pub fn is_surely_there(scop: &Scop<'_>, array: ArrayId) -> bool {
    scop.accesses(array).all(|(statement, place)| corners(scop, statement, place).is_some())
}

/// Whether one statement writes every element of the range before anything reads it.
pub fn is_overwritten(scop: &Scop<'_>, array: ArrayId) -> bool {
    let (space, shape) = (&scop.space, &scop.arrays[array]);
    scop.statements.iter().filter(|it| it.write.array == array && shape.widest == 1).any(|writer| {
        let Some(all) = corners(scop, writer, &writer.write) else { return false };
        let is_whole = |(bounds, size): (&Bounds, &Affine)| {
            bounds.lower == [(0.into(), 1)] && bounds.upper == [(size.clone() - 1, 1)]
        };
        let covers = |(statement, place): (&Statement, &Place)| {
            let mut sides = all
                .iter()
                .zip(&place.subscripts)
                .flat_map(|(it, at)| [it.constraints(at), it.conditions.clone()].concat());
            let is_early = |level| scop.meetings(statement.touch(place), writer.touch(&writer.write), level).is_some();
            sides.all(|side| space.implies(&statement.guard.domain, &side))
                && (std::ptr::eq(place, &statement.write)
                    || !std::ptr::eq(statement, writer) && !(0..=statement.site.loops.len()).any(is_early))
        };
        all[1..].iter().zip(&shape.sizes).all(is_whole) && scop.accesses(array).all(covers)
    })
}

impl Host<'_> {
    /// Whether there may be a point at all, and the lowest and highest value of each expression.
    pub(super) fn spread(&mut self, domain: &[Affine], expressions: &[Affine]) -> (Value, Vec<[Value; 2]>) {
        let space = &self.code.scop.space;
        let occurs = self.code.test(&space.simplified(&space.project(domain, &[]).0, &[]));
        (occurs, expressions.iter().map(|it| self.code.limits(&space.bounds(domain, it, &[])).0).collect())
    }

    /// The smallest ranges that hold all those that occur, each with its end excluded.
    fn hull(&mut self, parts: &[(Value, [Value; 2])]) -> [Value; 2] {
        let (far, zero) = ([i64::MAX, i64::MIN].map(|it| self.code.number(it)), self.code.number(0));
        let mut side = |at: usize, which: Intrinsic| {
            let all: Vec<_> =
                parts.iter().map(|(occurs, range)| self.code.builder.select(*occurs, range[at], far[at])).collect();
            all.into_iter().reduce(|so_far, next| self.code.extreme(which, so_far, next)).unwrap_or(far[at])
        };
        let (first, last) = (side(0, Intrinsic::SMin), side(1, Intrinsic::SMax));
        let builder = &mut self.code.builder;
        let (is_empty, end) =
            (builder.icmp(IntPredicate::Sgt, first, last), builder.binary_imm(BinaryOp::Add, last, 1));
        [first, end].map(|it| builder.select(is_empty, zero, it))
    }

    fn flatten(&mut self, subscripts: impl IntoIterator<Item = Value>, sizes: &[Value]) -> Value {
        let (mut subscripts, zero) = (subscripts.into_iter(), self.code.number(0));
        let (first, builder) = (subscripts.next().unwrap_or(zero), &mut self.code.builder);
        subscripts.zip(sizes).fold(first, |rows, (subscript, &size)| {
            let start = builder.mul(rows, size);
            builder.add(start, subscript)
        })
    }

    /// Checks on the way that no product of the last few is too large, so that nothing flattened can overflow.
    fn volume(&mut self, sizes: &[Value]) -> Value {
        sizes.iter().rev().fold(self.code.number(1), |volume, &size| {
            let larger = self.code.builder.mul(volume, size);
            let fits = self.code.builder.icmp_imm(IntPredicate::Ule, larger, MOST_ELEMENTS);
            self.conditions.push(fits);
            larger
        })
    }

    pub(super) fn measure(&mut self, array: ArrayId) -> Buffer {
        let (scop, shape) = (self.code.scop, &self.code.scop.arrays[array]);
        let mut distinct: Vec<(&[Affine], &Place, bool)> = Vec::new();
        for (statement, place) in scop.accesses(array) {
            let writes = std::ptr::eq(place, &statement.write);
            match distinct.iter_mut().find(|it| it.0 == statement.guard.domain && it.1 == place) {
                Some(known) => known.2 |= writes,
                None => distinct.push((&statement.guard.domain, place, writes)),
            }
        }
        let boxes: Vec<_> = distinct.iter().map(|it| self.spread(it.0, &it.1.subscripts)).collect();
        let (zero, one) = (self.code.number(0), self.code.number(1));
        if let Home::Variable(_) = shape.home {
            let side = |at: usize| self.hull(&Vec::from_iter(boxes.iter().map(|it| (it.0, it.1[at]))));
            let sides: Vec<_> = (0..boxes.first().map_or(0, |it| it.1.len())).map(side).collect();
            let sizes: Vec<_> = sides.iter().map(|side| self.code.builder.sub(side[1], side[0])).collect();
            let (volume, sizes) = (self.volume(&sizes), sizes.get(1..).unwrap_or_default().to_vec());
            let (origin, length) = (
                self.flatten(sides.iter().map(|side| side[0]), &sizes),
                self.code.extreme(Intrinsic::SMax, volume, one),
            );
            return Buffer { origin, length, sizes, touched: [zero, one], written: None };
        }
        let sizes: Vec<_> = shape.sizes.iter().map(|size| self.code.exact(size).0).collect();
        self.volume(&sizes);
        let mut parts = Vec::new();
        for ((occurs, sides), (_, place, _)) in boxes.into_iter().zip(&distinct) {
            let [first, last] = [0, 1].map(|end| self.flatten(sides.iter().map(|side| side[end]), &sizes));
            parts.push((occurs, [first, self.code.builder.binary_imm(BinaryOp::Add, last, place.width as u64 - 1)]));
        }
        let writes: Vec<_> = parts.iter().zip(&distinct).filter(|it| it.1.2).map(|it| *it.0).collect();
        let (touched, written) = (self.hull(&parts), (!writes.is_empty()).then(|| self.hull(&writes)));
        let builder = &mut self.code.builder;
        let origin = if has_origin(scop, array) {
            builder.binary_imm(BinaryOp::And, touched[0], -shape.widest as u64)
        } else {
            zero
        };
        let (length, is_after) = (builder.sub(touched[1], origin), builder.icmp(IntPredicate::Sle, origin, touched[0]));
        self.conditions.extend([is_after, builder.icmp_imm(IntPredicate::Ule, length, MOST_ELEMENTS)]);
        Buffer { origin, length: self.code.extreme(Intrinsic::SMax, length, one), sizes, touched, written }
    }
}
