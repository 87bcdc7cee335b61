//! One statement inside a kernel: its reads, a copy of its computation, and its write.

use super::buffers::has_origin;
use super::code::Input;
use super::kernel::Writer;
use crate::model::{ArrayId, Home, Induction, Place};
use crate::reduction::identity;
use rustc_hash::FxHashMap;
use warpglass_analysis::effects::forget_promises;
use warpglass_ir::*;

/// The type in which a number is passed to a kernel.
pub fn passed_as(ty: Type) -> Type {
    if matches!(ty, Type::I1 | Type::I8 | Type::I16) { Type::I32 } else { ty }
}

impl Writer<'_> {
    pub(super) fn write_statement(&mut self, index: usize) {
        let (statement, mut values) = (&self.code.scop.statements[index], FxHashMap::default());
        let mut opens = Vec::new();
        for literal in &statement.guard.literals {
            let value = self.evaluate(index, literal.value, &mut values);
            let holds = if literal.holds { value } else { self.code.builder.not(value) };
            opens.push(self.code.begin_if(holds));
        }
        let value = self.evaluate(index, statement.value, &mut values);
        self.code.builder.span = statement.write.span;
        let address = self.address(index, &statement.write);
        match self.atomic_of(index) {
            Some(op) => self.update(op, address, value),
            None => self.code.store(value, address),
        }
        opens.into_iter().rev().for_each(|open| self.code.end(open));
    }

    fn atomic_of(&self, index: usize) -> Option<RmwOp> {
        self.reductions[index].filter(|_| self.mapping.kernel.reduces && self.mapping.total.is_none())
    }

    pub(super) fn update(&mut self, op: RmwOp, address: Value, share: Value) {
        let builder = &mut self.code.builder;
        let scope = Some(builder.module.symbols.intern("device"));
        let access = Access { ordering: Some(Ordering::Monotonic), scope, ..Access::default() };
        builder.inst(Op::AtomicRmw(op, access), builder.type_of(share), &[address, share]);
    }

    pub(super) fn identity(&mut self, op: RmwOp, ty: Type) -> Value {
        let module = &mut *self.code.builder.module;
        module.number(ty, identity(op, module.types.scalar_bits(ty).unwrap_or(64)))
    }

    fn evaluate(&mut self, index: usize, root: Value, values: &mut FxHashMap<Value, Value>) -> Value {
        let scop = self.code.scop;
        for step in scop.steps(self.code.builder.module, &[root]) {
            if !values.contains_key(&step.into()) {
                self.code.builder.span = scop.body[step].span.or(self.code.builder.span);
                let inputs = scop.inputs(self.code.builder.module, step);
                let inputs: Vec<_> = inputs.into_iter().map(|input| self.operand(input, values)).collect();
                values.insert(step.into(), self.write_step(index, step, &inputs));
            }
        }
        self.operand(root, values)
    }

    fn operand(&mut self, value: Value, values: &FxHashMap<Value, Value>) -> Value {
        let module = &*self.code.builder.module;
        let (ty, is_number) =
            (module.type_of(self.code.scop.body, value), module.as_bits(value).is_some() || module.is_undefined(value));
        values.get(&value).copied().or(is_number.then_some(value)).unwrap_or_else(|| {
            let passed = self.input(Input::Invariant(value), passed_as(ty));
            if ty == passed_as(ty) { passed } else { self.code.builder.resize(passed, ty, false) }
        })
    }

    fn write_step(&mut self, index: usize, step: Inst, inputs: &[Value]) -> Value {
        let (scop, statement) = (self.code.scop, &self.code.scop.statements[index]);
        let mut data = scop.body[step].clone();
        if let Some((_, place)) = statement.reads.iter().find(|read| read.0 == step) {
            if let Some(op) = self.atomic_of(index).filter(|_| *place == statement.write) {
                return self.identity(op, place.ty);
            }
            let address = self.address(index, place);
            return self.code.load(place.ty, address);
        }
        if let Some(induction) = scop.inductions.get(&step) {
            let (Induction::Counter(count) | Induction::Stepping { iteration: count, .. }) = induction;
            let (count, builder) = (self.code.exact(count).0, &mut self.code.builder);
            let count = builder.resize(count, data.ty, true);
            let Induction::Stepping { subtracts, .. } = induction else { return count };
            let moved = builder.mul(count, inputs[1]);
            return builder.binary(if *subtracts { BinaryOp::Sub } else { BinaryOp::Add }, inputs[0], moved);
        }
        let builder = &mut self.code.builder;
        if builder.module.intrinsic(&data) == Some(Intrinsic::MemSet) {
            let bits = builder.module.types.int(8 * builder.module.types.size_of(statement.write.ty) as u32);
            let byte = builder.resize(inputs[0], bits, false);
            let pattern = builder.binary_imm(BinaryOp::Mul, byte, u64::MAX / 255);
            return builder.reinterpret(pattern, statement.write.ty);
        }
        let first = usize::from(data.op.call().is_some());
        data.operands[first..first + inputs.len()].copy_from_slice(inputs);
        forget_promises(builder.module, &mut data);
        data.metadata = builder.module.filter_attachments(data.metadata, |kind| kind == "fpmath");
        if self.mapping.kernel.reduces {
            // Partial results may overflow where the whole does not, and an identity may be NaN.
            data.flags &= Flags::CONTRACT | Flags::AFN | Flags::ARCP;
        }
        builder.insert(InstData { span: builder.span, ..data }).into()
    }

    /// In a register, in shared memory or in the buffer.
    fn address(&mut self, index: usize, place: &Place) -> Value {
        let is_other = self.mapping.total.is_some_and(|total| total.array == place.array && total != place);
        let slot = self.slots.get(&place.array).copied().filter(|_| !is_other);
        slot.or_else(|| self.staged_address(index, place)).unwrap_or_else(|| self.element(place))
    }

    pub(super) fn element(&mut self, place: &Place) -> Value {
        let subscripts: Vec<_> = place.subscripts.iter().map(|it| self.code.wrapping(it)).collect();
        let position = self.position(place.array, &subscripts);
        self.element_at(place, position)
    }

    /// How far into the buffer an element is.
    pub(super) fn position(&mut self, array: ArrayId, subscripts: &[Value]) -> Value {
        let (scop, mut position) = (self.code.scop, subscripts.first().copied().unwrap_or(self.code.number(0)));
        for (dimension, &subscript) in subscripts.iter().enumerate().skip(1) {
            let size = match scop.arrays[array].home {
                Home::Memory(_) => self.code.wrapping(&scop.arrays[array].sizes[dimension - 1]),
                Home::Variable(_) => self.input(Input::Size(array, dimension), Type::I32),
            };
            let rows = self.code.builder.mul(position, size);
            position = self.code.builder.add(rows, subscript);
        }
        let origin = has_origin(scop, array).then(|| self.input(Input::Origin(array), Type::I32));
        origin.map_or(position, |origin| self.code.builder.sub(position, origin))
    }

    pub(super) fn element_at(&mut self, place: &Place, position: Value) -> Value {
        let types = &mut self.code.builder.module.types;
        let source =
            if place.width == 1 { place.ty } else { types.int(8 * self.code.scop.arrays[place.array].unit as u32) };
        let ty = types.ptr(AddressSpace::GLOBAL);
        let buffer = self.input(Input::Buffer(place.array), ty);
        self.code.builder.flagged(Op::Gep { source }, Flags::INBOUNDS | Flags::NUSW, ty, &[buffer, position])
    }
}
