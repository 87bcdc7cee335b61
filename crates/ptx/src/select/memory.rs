//! Parameters, loads, stores, atomics and fences.

use super::Selector;
use crate::code::{Class, Operand};
use warpglass_gpu::{Scope, split_offset};
use warpglass_ir::*;

/// The type suffix of a load, a store or a parameter.
pub fn memory_type(module: &Module, ty: Type) -> &'static str {
    match ty {
        Type::I1 | Type::I8 => ".u8",
        Type::I16 => ".u16",
        _ => Class::of(module, ty).unsigned(),
    }
}

/// A subtraction adds the negated operand.
pub fn atomic_name(op: RmwOp) -> Option<&'static str> {
    Some(match op {
        RmwOp::Xchg => ".exch.b32",
        RmwOp::Add | RmwOp::Sub => ".add.u32",
        RmwOp::And => ".and.b32",
        RmwOp::Or => ".or.b32",
        RmwOp::Xor => ".xor.b32",
        RmwOp::Max => ".max.s32",
        RmwOp::Min => ".min.s32",
        RmwOp::UMax => ".max.u32",
        RmwOp::UMin => ".min.u32",
        RmwOp::UIncWrap => ".inc.u32",
        RmwOp::UDecWrap => ".dec.u32",
        RmwOp::FAdd => ".add.f32",
        _ => return None,
    })
}

impl Selector<'_> {
    pub(super) fn parameters(&mut self) {
        for (index, param) in self.body.params.iter().enumerate() {
            let number = self.body.inst_capacity() + index;
            if !self.needed[number] {
                continue;
            }
            self.span = param.span;
            let register = Operand::Register(number, Class::of(self.module, param.ty));
            let loaded = if param.ty == Type::I1 { self.temporary(Class::Word) } else { register };
            self.emit(&["ld.param", memory_type(self.module, param.ty)], &[loaded, Operand::Parameter(index)])
                .address = Some((1, 0));
            if param.ty == Type::I1 {
                self.emit(&["setp.ne.s32"], &[register, loaded, Operand::Integer(0)]);
            }
        }
    }

    fn scope(&self, access: Access) -> &'static str {
        [".cta", ".gpu", ".sys"][Scope::of(self.module, access) as usize]
    }

    /// A base and an offset for the brackets of an access.
    fn address(&mut self, pointer: Value) -> (Operand, i32) {
        let (base, offset) = split_offset(self.module, self.body, pointer);
        let (base, offset) = i32::try_from(offset).map_or((pointer, 0), |offset| (base, offset));
        match self.module.as_global(base).filter(|&id| self.module[id].space != AddressSpace::GENERIC) {
            Some(id) => (Operand::Variable(id), offset),
            None => (self.register(base), offset),
        }
    }

    pub(super) fn memory(&mut self, inst: Inst, result: Operand) -> Option<()> {
        let data = &self.body[inst];
        match data.op {
            Op::Alloca { .. } => {
                let depot = self.compute(Class::Word, &["mov.u32"], &[Operand::Depot]);
                let offset = Operand::Integer(self.depot.offset(inst.into())?.into());
                self.emit(&["add.s32"], &[result, depot, offset]);
            }
            Op::Fence(access) => {
                let strength = if access.ordering == Some(Ordering::SeqCst) { "fence.sc" } else { "fence.acq_rel" };
                self.emit(&[strength, self.scope(access)], &[]);
            }
            _ => return self.access(data, result),
        }
        Some(())
    }

    fn access(&mut self, data: &InstData, result: Operand) -> Option<()> {
        let (index, mut access) = data.op.memory_access()?;
        let space = self.module.space_of(self.body, data.operands[index])?;
        let ((base, offset), state_space) = (self.address(data.operands[index]), self.program.state_space(space));
        let is_load = matches!(data.op, Op::Load(_));
        if space == AddressSpace::CONSTANT && !is_load {
            return None;
        }
        if matches!(space, AddressSpace::PRIVATE | AddressSpace::CONSTANT) {
            access = Access::default();
        }
        let failure = if let Op::CmpXchg { failure, .. } = data.op { Some(failure) } else { None };
        let orderings = || access.ordering.into_iter().chain(failure);
        if orderings().any(|ordering| ordering == Ordering::SeqCst) {
            self.emit(&["fence.sc", self.scope(access)], &[]);
        }
        let acquires = orderings().any(Ordering::acquires) && index == 0;
        let semantics = match (acquires, orderings().any(Ordering::releases) && !is_load) {
            (true, true) => ".acq_rel",
            (true, false) => ".acquire",
            (false, true) => ".release",
            _ if access.ordering.is_some() => ".relaxed",
            _ if access.volatile => ".volatile",
            _ => "",
        };
        let scope = if access.ordering.is_some() { self.scope(access) } else { "" };
        let (opcode, suffix, operands) = match (data.op, &data.operands[..]) {
            (Op::Load(_), _) => ("ld", memory_type(self.module, data.ty), vec![result, base]),
            (Op::Store(_), &[value, _]) => (
                "st",
                memory_type(self.module, self.module.type_of(self.body, value)),
                vec![base, self.register(value)],
            ),
            (Op::AtomicRmw(op, _), &[_, value]) => {
                let mut operand = self.operand(value);
                if op == RmwOp::Sub {
                    operand = self.compute(Class::Word, &["neg.s32"], &[operand]);
                }
                ("atom", atomic_name(op)?, vec![result, base, operand])
            }
            (_, &[_, expected, new]) => {
                ("atom", ".cas.b32", vec![result, base, self.operand(expected), self.operand(new)])
            }
            _ => return None,
        };
        self.emit(&[opcode, semantics, scope, state_space, suffix], &operands).address = Some((1 - index, offset));
        Some(())
    }
}
