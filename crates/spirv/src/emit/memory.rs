//! Loads, stores and atomics on arrays of words.

use super::Emitter;
use super::writer::Kind;
use crate::resources::root_and_index;
use rspirv::dr::{self, Operand};
use rspirv::spirv::{Op as Opcode, Scope, StorageClass, Word};
use warpglass_ir::*;

pub fn atomic_opcode(op: RmwOp) -> Option<Opcode> {
    Some(match op {
        RmwOp::Xchg => Opcode::AtomicExchange,
        RmwOp::Add => Opcode::AtomicIAdd,
        RmwOp::Sub => Opcode::AtomicISub,
        RmwOp::And => Opcode::AtomicAnd,
        RmwOp::Or => Opcode::AtomicOr,
        RmwOp::Xor => Opcode::AtomicXor,
        RmwOp::Max => Opcode::AtomicSMax,
        RmwOp::Min => Opcode::AtomicSMin,
        RmwOp::UMax => Opcode::AtomicUMax,
        RmwOp::UMin => Opcode::AtomicUMin,
        _ => return None,
    })
}

impl Emitter<'_> {
    pub(super) fn access(&mut self, data: &InstData) -> Result<Option<Word>> {
        let unsupported =
            || Diagnostic::unsupported(data.span, format!("this form of `{}` in SPIR-V", data.op.mnemonic()));
        let (position, access) = data.op.memory_access().ok_or_else(unsupported)?;
        let (root, index) = root_and_index(self.body, data.operands[position]);
        let (array, zero) =
            (*self.interface.arrays.get(&root).ok_or_else(unsupported)?, self.out.constant(Kind::Unsigned, 0));
        // WGSL refuses a constant index that is out of bounds, even where it is never reached.
        let is_outside =
            |index: Value| self.module.as_int(index).is_some_and(|at| at >= array.len.unwrap_or(1 << 30).into());
        let is_outside = index.is_some_and(is_outside);
        let known_index = index.map_or(Some(0), |index| self.module.as_int(index)).filter(|_| !is_outside);
        let index = index.map_or(zero, |index| if is_outside { self.opaque(index) } else { self.value(index) });
        let mut path = vec![array.variable];
        path.extend(array.member.map(|member| self.out.constant(Kind::Unsigned, member)));
        if array.class != StorageClass::Uniform {
            path.push(index);
        } else if !matches!(data.op, Op::Load(_)) {
            return Err(Diagnostic::unsupported(
                data.span,
                "in SPIR-V, writing to a parameter that is passed by value",
            ));
        } else if let Some(word) = known_index {
            path.extend([word / 4, word % 4].map(|step| self.out.constant(Kind::Unsigned, step as u32)));
        } else {
            path.extend([(Opcode::ShiftRightLogical, 2), (Opcode::BitwiseAnd, 3)].map(|(opcode, operand)| {
                let operand = self.out.constant(Kind::Unsigned, operand);
                self.out.compute(opcode, Kind::Unsigned, &[index, operand])
            }));
        }
        let pointer = self.out.element(array.class, array.kind, &path);

        let values = data.operands.iter().enumerate().filter(|entry| entry.0 != position).rev().map(|(_, &value)| {
            let id = self.value(value);
            self.out.convert(id, self.kind(value), array.kind)
        });
        let values: Vec<_> = values.collect();
        // A volatile access is an atomic one, so that it is neither dropped nor served from a stale copy.
        let is_atomic = !access.is_plain() && !matches!(array.class, StorageClass::Function | StorageClass::Uniform);
        let opcode = match (data.op, is_atomic) {
            (Op::Load(_), false) => Opcode::Load,
            (Op::Store(_), false) => Opcode::Store,
            (Op::Load(_), true) => Opcode::AtomicLoad,
            (Op::Store(_), true) => Opcode::AtomicStore,
            (Op::AtomicRmw(op, _), true) => atomic_opcode(op).ok_or_else(unsupported)?,
            (_, true) => Opcode::AtomicCompareExchange,
            _ => return Err(unsupported()),
        };
        let mut operands = vec![Operand::IdRef(pointer)];
        if is_atomic {
            let scope = if array.class == StorageClass::Workgroup { Scope::Workgroup } else { Scope::Device };
            operands.push(Operand::IdScope(self.out.constant(Kind::Unsigned, scope as u32)));
            operands.extend(std::iter::repeat_n(Operand::IdMemorySemantics(zero), values.len().max(1)));
        }
        operands.extend(values.into_iter().map(Operand::IdRef));
        if data.ty == Type::VOID {
            self.out.push(dr::Instruction::new(opcode, None, None, operands));
            return Ok(None);
        }
        let ty = self.out.ty(array.kind);
        let result = self.out.compute_with(opcode, ty, operands);
        Ok(Some(self.out.convert(result, array.kind, Kind::of(data.ty))))
    }
}
