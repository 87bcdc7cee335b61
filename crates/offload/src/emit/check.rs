//! The run-time check. Each part that fails leads to the original loops.

use super::buffers::is_surely_there;
use super::code::Reach;
use super::host::Host;
use super::runtime::Runtime;
use crate::model::{ArrayId, Assumption, Home};
use crate::sets::{Affine, Meaning, Polynomial, Var};
use warpglass_analysis::effects::forget_promises;
use warpglass_ir::*;

impl Host<'_> {
    /// Goes on only if all the conditions so far hold.
    pub(super) fn require(&mut self, next: &str) {
        let holds = self.code.all(std::mem::take(&mut self.conditions));
        let block = self.code.builder.new_block(next);
        self.code.builder.cond_br(holds, block, self.original);
        self.code.builder.position = Position::End(block);
    }

    /// What has the place of a value that the region does not change.
    pub(super) fn invariant(&self, value: Value) -> Value {
        self.invariants.get(&value).copied().unwrap_or(value)
    }

    /// A variable or a stack slot, which no other overlaps.
    fn is_object(&self, pointer: Value) -> bool {
        let (module, slot) = (&*self.code.builder.module, self.code.scop.body.definition(pointer));
        module.as_global(pointer).is_some_and(|id| module[id].variable().is_some())
            || slot.is_some_and(|it| matches!(it.op, Op::Alloca { .. }))
    }

    /// Registering memory fails unless all of it exists.
    fn require_memory(&mut self, start: Value, bytes: Value) {
        let builder = &mut self.code.builder;
        let (flags, is_empty) = (builder.i32(0), builder.icmp_imm(IntPredicate::Eq, bytes, 0));
        let status = Runtime::HostRegister.call(builder, &[start, bytes, flags]);
        let exists = builder.icmp_imm(IntPredicate::Eq, status, 0);
        self.conditions.push(builder.or(exists, is_empty));
        let registered = self.code.begin_if(exists);
        Runtime::HostUnregister.call(&mut self.code.builder, &[start]);
        self.code.end(registered);
    }

    /// Gives the ranges that were loaded from.
    pub(super) fn hoist_invariants(&mut self) -> Vec<[Value; 2]> {
        let (scop, mut loaded) = (self.code.scop, Vec::new());
        for &inst in &scop.region.hoisted {
            let mut data = InstData { flags: scop.body[inst].flags & Flags::FAST, ..scop.body[inst].clone() };
            data.operands.iter_mut().for_each(|operand| *operand = self.invariant(*operand));
            forget_promises(self.code.builder.module, &mut data);
            if let Op::Load(_) = data.op {
                let (address, size) = (data.operands[0], self.code.builder.module.types.store_size_of(data.ty) as i64);
                if !self.is_object(scop.body[inst].operands[0]) {
                    let size = self.code.number(size);
                    self.require_memory(address, size);
                    self.require("offload.load");
                }
                loaded.push([address, self.code.builder.offset_imm(address, size)]);
            }
            self.invariants.insert(inst.into(), self.code.builder.insert(data).into());
        }
        loaded
    }

    fn checked(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let builder = &mut self.code.builder;
        let ty = builder.module.types.tuple(&[Type::I64, Type::I1]);
        let both = builder.intrinsic(Intrinsic::WithOverflow { op, signed: true }, ty, &[left, right]);
        let overflows = builder.extract_value(both, 1);
        self.conditions.push(builder.not(overflows));
        builder.extract_value(both, 0)
    }

    fn product(&mut self, factors: &[Var], scale: i64) -> Value {
        let start = (scale != 1 || factors.is_empty()).then(|| self.code.number(scale));
        let all: Vec<_> = factors.iter().map(|&factor| self.code.exact(&factor.into()).0).chain(start).collect();
        all[1..].iter().fold(all[0], |product, &factor| self.checked(BinaryOp::Mul, product, factor))
    }

    /// Gives the comparisons with the limit, which is known only when all else has been written.
    pub(super) fn define_parameters(&mut self) -> Vec<(Value, Value)> {
        let (scop, mut tests) = (self.code.scop, Vec::new());
        for var in scop.parameters() {
            let value = match scop.space.meaning(var) {
                Meaning::Product(factors) => self.product(factors, 1),
                &Meaning::Parameter(value) => {
                    let value = self.invariant(value);
                    self.code.builder.resize(value, Type::I64, true)
                }
                _ => continue,
            };
            self.code.values.insert(var, (value, Reach::PARAMETER));
            let tested = [IntPredicate::Sge, IntPredicate::Sle].map(|side| self.code.builder.icmp_imm(side, value, 0));
            self.conditions.extend(tested);
            tests.push(tested.into());
        }
        tests
    }

    pub(super) fn check_assumptions(&mut self) {
        for assumption in &self.code.scop.assumptions {
            match assumption {
                Assumption::Never(case) => {
                    let holds = |constraint| {
                        let (value, reach) = self.code.sum(constraint, Flags::empty());
                        self.code.rely_on(reach, (1u64 << 62) as f64);
                        self.code.builder.icmp_imm(IntPredicate::Sge, value, 0)
                    };
                    let all: Vec<_> = case.iter().map(holds).collect();
                    let happens = self.code.all(all);
                    self.conditions.push(self.code.builder.not(happens));
                }
                Assumption::Within { domain, value, range } => self.check_range(domain, value, *range),
            }
        }
    }

    /// Each term is taken at both ends of its counter's range.
    fn check_range(&mut self, domain: &[Affine], value: &Polynomial, range: [Option<i64>; 2]) {
        let space = &self.code.scop.space;
        let (occurs, mut extremes) = (self.spread(domain, &[]).0, [self.code.number(0); 2]);
        for (factors, scale) in value.terms() {
            let (fixed, counter): (Vec<Var>, Vec<Var>) = factors.iter().partition(|&&it| space.is_fixed(it));
            let stride = self.product(&fixed, scale);
            let ends = self.spread(domain, &Vec::from_iter(counter.into_iter().map(Affine::from))).1;
            let ends =
                ends.first().map_or([stride; 2], |ends| ends.map(|end| self.checked(BinaryOp::Mul, stride, end)));
            for (extreme, which) in extremes.iter_mut().zip([Intrinsic::SMin, Intrinsic::SMax]) {
                let term = self.code.extreme(which, ends[0], ends[1]);
                *extreme = self.checked(BinaryOp::Add, *extreme, term);
            }
        }
        for ((extreme, limit), beyond) in extremes.into_iter().zip(range).zip([IntPredicate::Slt, IntPredicate::Sgt]) {
            let (Some(limit), builder) = (limit, &mut self.code.builder) else { continue };
            let is_beyond = builder.icmp_imm(beyond, extreme, limit as u64);
            let fails = builder.and(occurs, is_beyond);
            self.conditions.push(builder.not(fails));
        }
    }

    /// Counts each statement's operations over the box around its domain.
    pub(super) fn check_work(&mut self, least: u64) {
        let (scop, float) = (self.code.scop, |code: &mut super::code::Code<'_>, number: f64| {
            code.builder.module.number(Type::F64, number.to_bits())
        });
        let mut work = float(&mut self.code, 0.0);
        for statement in &scop.statements {
            let counters = Vec::from_iter(statement.site.loops.iter().map(|&counter| Affine::from(counter)));
            let (occurs, ranges) = self.spread(&statement.guard.domain, &counters);
            let operations = 1 + scop.steps(self.code.builder.module, &statement.roots()).len();
            let (mut own, builder) = (float(&mut self.code, operations as f64), &mut self.code.builder);
            for [low, high] in ranges {
                let apart = builder.sub(high, low);
                let count = builder.binary_imm(BinaryOp::Add, apart, 1);
                let count = builder.cast(CastOp::SiToFp, count, Type::F64);
                own = builder.binary(BinaryOp::FMul, own, count);
            }
            let more = builder.binary(BinaryOp::FAdd, work, own);
            work = builder.select(occurs, more, work);
        }
        let least = float(&mut self.code, least as f64);
        self.conditions.push(self.code.builder.value(Op::FCmp(FloatPredicate::Oge), Type::I1, &[work, least]));
    }

    /// The addresses of a range of elements.
    pub(super) fn addresses(&mut self, array: ArrayId, base: Value, range: [Value; 2]) -> [Value; 2] {
        let (base, unit, builder) = (self.invariant(base), self.code.scop.arrays[array].unit, &mut self.code.builder);
        let source = builder.module.types.int(8 * unit as u32);
        range.map(|element| builder.value(Op::Gep { source }, Type::PTR, &[base, element]))
    }

    pub(super) fn bytes(&mut self, array: ArrayId, [first, end]: [Value; 2]) -> Value {
        let elements = self.code.builder.sub(end, first);
        self.code.builder.binary_imm(BinaryOp::Mul, elements, self.code.scop.arrays[array].unit as u64)
    }

    /// `restrict` does not help here: two such arrays may interleave, and whole ranges are copied back.
    pub(super) fn check_memory(&mut self, loaded: &[[Value; 2]]) {
        let scop = self.code.scop;
        let mut all = Vec::new();
        for (array, touched, written) in
            Vec::from_iter(self.buffers.iter().map(|(&it, buffer)| (it, buffer.touched, buffer.written)))
        {
            let Home::Memory(base) = scop.arrays[array].home else { continue };
            let addresses = self.addresses(array, base, touched);
            all.push((self.is_object(base), addresses, written.map(|range| self.addresses(array, base, range))));
            if !is_surely_there(scop, array) {
                let bytes = self.bytes(array, touched);
                self.require_memory(addresses[0], bytes);
            }
        }
        all.extend(loaded.iter().map(|&range| (false, range, None)));
        for (index, (is_object, first)) in all.iter().enumerate().filter_map(|(index, it)| Some((index, (it.0, it.2?))))
        {
            for (_, &(_, second, _)) in
                all.iter().enumerate().filter(|(other, it)| *other != index && !(is_object && it.0))
            {
                let builder = &mut self.code.builder;
                let starts =
                    [(first[0], second[1]), (second[0], first[1]), (first[0], first[1]), (second[0], second[1])];
                let starts = starts.map(|(start, end)| builder.icmp(IntPredicate::Ult, start, end));
                let overlap = self.code.all(starts);
                self.conditions.push(self.code.builder.not(overlap));
            }
        }
    }
}
