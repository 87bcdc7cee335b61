//! The object that a pointer points into, and the memory that holds it.

use warpglass_ir::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    Global,
    Shared,
    /// Nothing writes it while a kernel runs.
    Constant,
    Private,
}

impl Memory {
    /// What an address space means for the module's target. Without a triple, only what NVVM, AMDGPU and SPIR agree on.
    pub fn of_space(module: &Module, space: AddressSpace) -> Option<Memory> {
        let triple = module.triple();
        let (is_spir, is_gpu) = (triple.starts_with("spir"), triple.starts_with("amdg") || triple.starts_with("nvptx"));
        match space.0 {
            _ if !(is_spir || is_gpu || triple.is_empty()) => None,
            1 => Some(Memory::Global),
            3 => Some(Memory::Shared),
            2 if is_spir => Some(Memory::Constant),
            4 if is_gpu => Some(Memory::Constant),
            5 if !is_spir => Some(Memory::Private),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectKind {
    Slot,
    Variable,
    /// Every `extern __shared__` array starts at the same address.
    DynamicShared,
    /// A `noalias` or `byval` parameter.
    OwnParameter,
    Parameter,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object {
    /// The pointer that the search ended at.
    pub root: Value,
    pub kind: ObjectKind,
    pub memory: Option<Memory>,
    pub is_read_only: bool,
}

impl Object {
    pub(crate) fn at(module: &Module, function: GlobalId, body: &Body, root: Value) -> Object {
        let mut memory = module.space_of(body, root).and_then(|space| Memory::of_space(module, space));
        let variable = module.as_global(root).and_then(|id| module[id].variable());
        let kind = match (root.kind(), variable) {
            (ValueKind::Inst(inst), _) if matches!(body[inst].op, Op::Alloca { .. }) => {
                memory = Some(Memory::Private);
                ObjectKind::Slot
            }
            (_, Some(variable)) if variable.initializer.is_none() && memory == Some(Memory::Shared) => {
                ObjectKind::DynamicShared
            }
            (_, Some(_)) => ObjectKind::Variable,
            (ValueKind::Param(index), _) => {
                let has = |key: &str| module.param_attribute(function, index, key).is_some();
                let is_plain = module.is_kernel(function) && !has("byval") && !has("byref");
                if is_plain && body.params[index].ty == Type::PTR {
                    memory = Memory::of_space(module, AddressSpace::GLOBAL);
                }
                if has("noalias") || has("byval") { ObjectKind::OwnParameter } else { ObjectKind::Parameter }
            }
            _ => ObjectKind::Unknown,
        };
        let is_read_only = memory == Some(Memory::Constant) || variable.is_some_and(|variable| variable.constant);
        Object { root, kind, memory, is_read_only }
    }

    /// Why two objects share no byte, if that is so.
    pub(crate) fn separation(self, other: Object) -> Option<&'static str> {
        use ObjectKind::*;
        // Constant memory may be global memory under a promise.
        let storage = |it: Object| it.memory.map(|it| if it == Memory::Constant { Memory::Global } else { it });
        match (self.kind, other.kind) {
            _ if self.root == other.root => None,
            _ if storage(self).zip(storage(other)).is_some_and(|(a, b)| a != b) => Some("different address spaces"),
            (Unknown, _) | (_, Unknown) | (DynamicShared, DynamicShared) => None,
            (Slot, _) | (_, Slot) => Some("different objects"),
            (OwnParameter, _) | (_, OwnParameter) => Some("`noalias` or `byval`"),
            (Parameter, _) | (_, Parameter) => None,
            _ => Some("different objects"),
        }
    }

    /// The alignment of its start, as far as a slot or a variable states it.
    pub fn align(self, module: &Module, body: &Body) -> Align {
        let stated = match body.definition(self.root).map(|data| data.op) {
            Some(Op::Alloca { align, .. }) => align,
            _ => module.as_global(self.root).and_then(|id| module[id].align),
        };
        stated.unwrap_or(Align::dividing(1))
    }

    /// How many bytes it has, if that is known.
    pub fn size(self, module: &Module, body: &Body) -> Option<u64> {
        let ty = match (module.as_global(self.root), body.definition(self.root)) {
            (Some(id), _) if !module[id].is_declaration() && !module[id].linkage.is_interposable() => {
                module[id].value_type
            }
            (_, Some(InstData { op: Op::Alloca { allocated, .. }, operands, .. })) if operands.is_empty() => *allocated,
            _ => return None,
        };
        Some(module.types.size_of(ty))
    }
}
