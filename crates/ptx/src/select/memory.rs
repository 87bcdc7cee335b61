//! Parameters, loads, stores, atomics and fences.

use super::Selector;
use crate::code::{Class, Operand, Operands};
use smallvec::{SmallVec, smallvec};
use warpglass_analysis::{Aliasing, Uses};
use warpglass_gpu::{Scope, split_offset};
use warpglass_ir::*;

/// The type suffix of a load, a store or a parameter.
pub fn memory_type(module: &Module, ty: Type) -> &'static str {
    match ty {
        Type::I1 | Type::I8 => ".u8",
        Type::I16 => ".u16",
        Type::F16 => ".b16",
        _ => Class::of(module, ty).unsigned(),
    }
}

/// A subtraction adds the negated operand.
pub fn atomic_name(op: RmwOp, ty: Type) -> Option<&'static str> {
    let names = match (op, ty) {
        (RmwOp::FAdd, Type::F16) => return Some(".add.noftz.f16"),
        (RmwOp::FAdd, Type::F32) => return Some(".add.f32"),
        (RmwOp::FAdd, Type::F64) => return Some(".add.f64"),
        (RmwOp::UIncWrap, Type::I32) => return Some(".inc.u32"),
        (RmwOp::UDecWrap, Type::I32) => return Some(".dec.u32"),
        (RmwOp::Xchg, _) => [".exch.b32", ".exch.b64"],
        (RmwOp::Add | RmwOp::Sub, _) => [".add.u32", ".add.u64"],
        (RmwOp::And, _) => [".and.b32", ".and.b64"],
        (RmwOp::Or, _) => [".or.b32", ".or.b64"],
        (RmwOp::Xor, _) => [".xor.b32", ".xor.b64"],
        (RmwOp::Max, _) => [".max.s32", ".max.s64"],
        (RmwOp::Min, _) => [".min.s32", ".min.s64"],
        (RmwOp::UMax, _) => [".max.u32", ".max.u64"],
        (RmwOp::UMin, _) => [".min.u32", ".min.u64"],
        _ => return None,
    };
    [Type::I32, Type::I64].into_iter().position(|integer| integer == ty).map(|width| names[width])
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parameter {
    Plain,
    ByValue,
    /// A kernel's buffer that nothing writes to while it runs.
    ReadOnly,
}

impl Parameter {
    pub fn of(module: &Module, id: GlobalId, index: usize) -> Parameter {
        let has = |key: &str| module.param_attribute(id, index, key).is_some();
        match module.passed_by_value(id, index) {
            Some(_) => Parameter::ByValue,
            None if has("noalias") && has("readonly") && module.is_kernel(id) => Parameter::ReadOnly,
            None => Parameter::Plain,
        }
    }
}

/// The instructions that point into a by-value parameter.
pub(super) fn into_parameters(body: &Body, parameters: &[Parameter]) -> SecondaryMap<Inst, bool> {
    let mut found = SecondaryMap::new();
    if parameters.contains(&Parameter::ByValue) {
        let is_by_value =
            |it: &Value| matches!(it.kind(), ValueKind::Param(at) if parameters[at] == Parameter::ByValue);
        let mut work: Vec<_> = body.all_insts().filter(|&inst| body[inst].operands.iter().any(is_by_value)).collect();
        while let Some(inst) = work.pop() {
            if !matches!(body[inst].op, Op::Load(_)) && !std::mem::replace(&mut found[inst], true) {
                work.extend(Uses::of(body).users(inst));
            }
        }
    }
    found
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
            if self.parameters[index] == Parameter::ByValue {
                self.emit(&["mov.u64"], &[register, Operand::Parameter(index)]);
                continue;
            }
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
        // The vectoriser may have added an offset to one that was there.
        let (base, outer) = split_offset(self.module, self.body, pointer);
        let (base, inner) = split_offset(self.module, self.body, base);
        let (base, offset) = i32::try_from(outer.wrapping_add(inner)).map_or((pointer, 0), |offset| (base, offset));
        if let Some(index) = self.by_value(base) {
            return (Operand::Parameter(index), offset);
        }
        match self.module.as_global(base).filter(|&id| self.module[id].space != AddressSpace::GENERIC) {
            Some(id) => (Operand::Variable(id), offset),
            None => (self.register(base), offset),
        }
    }

    fn by_value(&self, pointer: Value) -> Option<usize> {
        let ValueKind::Param(index) = pointer.kind() else { return None };
        (self.parameters[index] == Parameter::ByValue).then_some(index)
    }

    /// Whether nothing writes to this place while the kernel runs, so that the texture cache can serve it.
    fn is_read_only(&self, load: &InstData) -> bool {
        let root = || {
            let aliasing = Aliasing::of(self.id, self.body);
            aliasing.object(aliasing.address(self.module, self.body, load.operands[0]).family).root
        };
        self.module.attachment(load.metadata, "invariant.load").is_some()
            || self.parameters.contains(&Parameter::ReadOnly)
                && matches!(root().kind(), ValueKind::Param(index) if self.parameters[index] == Parameter::ReadOnly)
    }

    /// The lanes of a vector that the vectoriser built, or the one scalar.
    fn lanes(&mut self, mut value: Value) -> Operands {
        let mut lanes = SmallVec::<[Value; 4]>::new();
        while let Some(&[rest, lane, _]) = self.operands_of(value, Op::InsertElement) {
            lanes.insert(0, lane);
            value = rest;
        }
        if lanes.is_empty() {
            smallvec![self.register(value)]
        } else {
            lanes.iter().map(|&it| self.register(it)).collect()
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
            _ => return self.access(inst, result),
        }
        Some(())
    }

    fn access(&mut self, inst: Inst, mut result: Operand) -> Option<()> {
        let data = &self.body[inst];
        let (index, mut access) = data.op.memory_access()?;
        let (pointer, space) = (data.operands[index], self.module.space_of(self.body, data.operands[index])?);
        let is_parameter =
            self.by_value(pointer).is_some() || pointer.as_inst().is_some_and(|it| self.in_parameters[it]);
        let state_space = if is_parameter { ".param" } else { self.program.state_space(space) };
        let (base, offset) = self.address(pointer);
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
        let ty = if is_load { data.ty } else { self.module.type_of(self.body, data.operands[1 - index]) };
        let (class, mut suffix) = (Class::of(self.module, ty), memory_type(self.module, self.module.types.scalar(ty)));
        let count = self.module.types.shape(ty).map_or(1, |shape| shape.0 as usize);
        let (opcode, mut before, after) = match (data.op, &data.operands[..]) {
            (Op::Load(_), _) => {
                ("ld", if count > 1 { self.members(inst).into() } else { smallvec![result] }, Operands::new())
            }
            (Op::Store(_), &[value, _]) => ("st", Operands::new(), self.lanes(value)),
            (Op::AtomicRmw(op, _), &[_, value]) => {
                let mut operand = self.operand(value);
                if op == RmwOp::Sub {
                    operand = self.compute(class, &["neg", class.signed()], &[operand]);
                }
                suffix = atomic_name(op, ty)?;
                let is_blind = !self.needed[inst.index()] && !acquires && op != RmwOp::Xchg;
                if is_blind {
                    ("red", Operands::new(), smallvec![operand])
                } else {
                    ("atom", smallvec![result], smallvec![operand])
                }
            }
            (_, &[_, expected, new]) => {
                (result, suffix) = (
                    Operand::Register(inst.index(), class),
                    if class == Class::Long { ".cas.b64" } else { ".cas.b32" },
                );
                ("atom", smallvec![result], smallvec![self.operand(expected), self.operand(new)])
            }
            _ => return None,
        };
        let is_cached = is_load
            && state_space == ".global"
            && access.is_plain()
            && (space == AddressSpace::CONSTANT || self.is_read_only(data));
        let (cache, vector) = (if is_cached { ".nc" } else { "" }, ["", ".v2", ".v4"][count / 2]);
        let place = before.len();
        before.push(base);
        after.iter().for_each(|&operand| before.push(operand));
        let instruction = self.emit(&[opcode, semantics, scope, state_space, cache, vector, suffix], &before);
        instruction.address = Some((place as u8, offset));
        instruction.braces = (count > 1).then_some((index as u8, (index + count - 1) as u8));
        Some(())
    }
}
