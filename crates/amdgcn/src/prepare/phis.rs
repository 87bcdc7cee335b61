//! Splits large vector phis, so that wide tuples of registers need not live across blocks for the sake of a few lanes.

use super::Preparer;
use crate::native::call_overloaded;
use rustc_hash::{FxHashMap, FxHashSet};
use warpglass_analysis::Uses;
use warpglass_ir::*;

/// The first lane of a slice, and how many it has.
type Slice = (u32, u32);

impl Preparer<'_> {
    /// Phis that feed one another are decided together.
    pub(super) fn break_phis(&mut self, phis: &[Inst]) -> bool {
        let body = &*self.builder.body;
        if phis.is_empty() || !body.has_plain_control_flow() {
            return false;
        }
        let (uses, mut seen, mut chosen) = (Uses::of(body), FxHashSet::default(), Vec::new());
        for &first in phis.iter().filter(|&&phi| self.slices(body[phi].ty).is_some()) {
            let (mut group, mut work) = (Vec::new(), vec![first]);
            while let Some(phi) = work.pop() {
                if body[phi].op == Op::Phi && seen.insert(phi) {
                    group.push(phi);
                    work.extend(body[phi].incoming().filter_map(|entry| entry.0.as_inst()));
                    work.extend(uses.users(phi));
                }
            }
            let gaining = group.iter().filter(|&&phi| body[phi].incoming().any(|entry| self.is_cheap(entry.0))).count();
            if 3 * gaining >= 2 * group.len() {
                chosen.extend(group);
            }
        }
        chosen.iter().for_each(|&phi| self.break_phi(phi));
        !chosen.is_empty()
    }

    /// Narrow lanes stay together in words.
    fn slices(&self, ty: Type) -> Option<Vec<Slice>> {
        let types = &self.builder.module.types;
        let (count, bits) = (types.shape(ty)?.0, types.scalar_bits(self.lane_type(ty)?)?);
        let step = if matches!(bits, 8 | 16) { 32 / bits } else { 1 };
        let packed = count - count % step;
        let words = (0..packed).step_by(step as usize).map(|first| (first, step));
        let is_large = count > 1 && u64::from(count) * u64::from(bits) > 32;
        is_large.then(|| words.chain((packed..count).map(|lane| (lane, 1))).collect())
    }

    /// Whether taking lanes out of a vector will fold away.
    fn is_cheap(&self, mut vector: Value) -> bool {
        let Builder { module, body, .. } = &self.builder;
        let count = module.types.member_count(module.type_of(body, vector)).unwrap_or(0);
        let (home, mut covered) = (vector.as_inst().and_then(|inst| body.parent(inst)), FxHashSet::default());
        let is_near = |value: Value| value.as_inst().is_some_and(|inst| body.parent(inst) == home);
        // Twice the lanes bounds a chain that keeps overwriting the same ones.
        for _ in 0..=2 * count {
            let Some(data) = body.definition(vector) else { return vector.as_const().is_some() };
            match (data.op, &data.operands[..]) {
                (Op::InsertElement, &[rest, _, index]) if is_near(vector) => {
                    let Some(lane) = module.as_int(index).filter(|&lane| lane < count) else { return false };
                    covered.insert(lane);
                    if covered.len() as u64 == count {
                        return true;
                    }
                    vector = rest;
                }
                (Op::ShuffleVector, &[first, second, _]) if is_near(vector) => {
                    return second.as_const().is_some() || is_near(first) || is_near(second);
                }
                _ => return false,
            }
        }
        false
    }

    fn break_phi(&mut self, phi: Inst) {
        let (data, block) = (self.builder.body[phi].clone(), self.builder.body.block_of(phi));
        let (lane_type, mut vector) = (self.builder.module.types.scalar(data.ty), self.builder.module.poison(data.ty));
        let after_phis = Position::Before(self.builder.body.first_non_phi(block));
        self.builder.span = data.span;
        for (first, len) in self.slices(data.ty).unwrap_or_default() {
            let short = TypeData::Vector { len, scalable: false, element: lane_type };
            let ty = if len == 1 { lane_type } else { self.builder.module.types.intern(short) };
            // Two edges from one block have to bring the same value.
            let (mut entries, mut taken) = (Vec::new(), FxHashMap::default());
            for (value, from) in data.incoming() {
                self.builder.position = Position::Before(self.builder.body.terminator(from));
                entries
                    .extend([*taken.entry(from).or_insert_with(|| self.extract(value, (first, len), ty)), from.into()]);
            }
            self.builder.position = Position::Before(phi);
            let (part, builder) = (self.builder.value(Op::Phi, ty, &entries), &mut self.builder);
            builder.position = after_phis;
            let index = builder.module.number(Type::I64, first.into());
            vector = match len {
                1 => builder.value(Op::InsertElement, data.ty, &[vector, part, index]),
                _ => call_overloaded(builder, "llvm.vector.insert", &[data.ty, ty], data.ty, &[vector, part, index]),
            };
        }
        self.remark("phi-broken", "this vector is built from its parts, so each part gets a phi of its own");
        self.builder.replace(phi, vector);
    }

    fn extract(&mut self, vector: Value, (first, len): Slice, ty: Type) -> Value {
        if len == 1 {
            return self.lane(vector, first);
        }
        let builder = &mut self.builder;
        let lanes = (first..first + len).filter_map(|lane| builder.i32(lane).as_const()).collect();
        let mask_type = builder.module.types.in_shape_of(ty, Type::I32);
        let (mask, unused) = (builder.module.constant(mask_type, ConstKind::Aggregate(lanes)), builder.type_of(vector));
        let unused = builder.module.poison(unused);
        builder.value(Op::ShuffleVector, ty, &[vector, unused, mask.into()])
    }
}
