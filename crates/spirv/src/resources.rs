//! The arrays that a kernel touches, once its pointers are logical, and how it touches each.

use rustc_hash::FxHashMap;
use warpglass_gpu::{AssemblyNames, source_name};
use warpglass_ir::*;

/// Every thread may get its own copy of a table, so larger constants lie in storage buffers.
const TABLE_BYTES: u64 = 1024;

/// Where an array lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Storage,
    /// An aggregate that is passed by value.
    Uniform,
    Workgroup,
    /// Constants that are written into the module.
    Table,
    Stack,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Resource {
    pub is_read: bool,
    pub is_written: bool,
    /// Whether any access is not a plain one to a float.
    pub holds_integers: bool,
    pub compares_signed: bool,
    pub compares_unsigned: bool,
    pub first_use: Span,
}

pub struct Resources {
    /// Parameters, variables and stack slots, in order of first use.
    pub roots: Vec<Value>,
    /// The buffers that have moved into the [pool](crate::pool), which is then among the roots in their place.
    pub pooled: Vec<Value>,
    by_root: FxHashMap<Value, Resource>,
}

/// A logical pointer as its array, and the index of a word unless that is zero.
pub fn root_and_index(body: &Body, pointer: Value) -> (Value, Option<Value>) {
    let step = body.definition(pointer).filter(|data| matches!(data.op, Op::Gep { .. }));
    step.map_or((pointer, None), |data| (data.operands[0], Some(data.operands[1])))
}

/// An identifier for a parameter, a variable or a stack slot.
pub fn name_of(module: &Module, body: &Body, root: Value) -> String {
    let local = |name: Symbol| module.symbols[name].trim_end_matches(".coerce");
    match (root.kind(), module.as_global(root)) {
        (ValueKind::Param(index), _) => {
            body.params[index].name.map(local).map_or_else(|| format!("argument{index}"), AssemblyNames::identifier)
        }
        (_, Some(id)) => AssemblyNames::identifier(source_name(module.name(id))),
        _ => AssemblyNames::identifier(body.definition(root).and_then(|slot| slot.name).map_or("local", local)),
    }
}

/// Whether no kernel may write to this array.
pub fn is_constant(module: &Module, kernel: GlobalId, root: Value) -> bool {
    match (root.kind(), module.as_global(root).map(|id| &module[id])) {
        (ValueKind::Param(index), _) => module.passed_by_value(kernel, index).is_some(),
        (_, global) => global.is_some_and(|global| {
            global.space == AddressSpace::CONSTANT || global.variable().is_some_and(|variable| variable.constant)
        }),
    }
}

impl Resources {
    pub fn new(module: &Module, body: &Body) -> Resources {
        let mut resources = Resources { roots: Vec::new(), pooled: Vec::new(), by_root: FxHashMap::default() };
        for data in body.all_insts().map(|inst| &body[inst]) {
            resources.pooled.extend((data.op == Op::Cast(CastOp::PtrToInt)).then(|| data.operands[0]));
            let Some((index, access)) = data.op.memory_access() else { continue };
            let root = root_and_index(body, data.operands[index]).0;
            let resource = resources.by_root.entry(root).or_insert_with(|| {
                resources.roots.push(root);
                Resource { first_use: data.span, ..Resource::default() }
            });
            let ty = if let Op::Store(_) = data.op { module.type_of(body, data.operands[0]) } else { data.ty };
            resource.is_read |= matches!(data.op, Op::Load(_));
            // WGSL has atomic loads only from memory that can be written.
            resource.is_written |= !matches!(data.op, Op::Load(_)) || !access.is_plain();
            resource.holds_integers |= ty != Type::F32 || !access.is_plain();
            resource.compares_signed |= matches!(data.op, Op::AtomicRmw(RmwOp::Min | RmwOp::Max, _));
            resource.compares_unsigned |= matches!(data.op, Op::AtomicRmw(RmwOp::UMin | RmwOp::UMax, _));
        }
        resources.pooled.sort_unstable();
        resources.pooled.dedup();
        resources
    }

    /// A variable that this kernel only reads may still be written by another, unless it is constant.
    pub fn home(&self, module: &Module, kernel: GlobalId, root: Value) -> Home {
        let is_written = self.of_root(root).is_some_and(|it| it.is_written);
        match (root.kind(), module.as_global(root).map(|id| &module[id])) {
            (ValueKind::Inst(_), _) => Home::Stack,
            (ValueKind::Param(index), _) if module.passed_by_value(kernel, index).is_some() => Home::Uniform,
            (_, Some(global)) if global.space == AddressSpace::SHARED => Home::Workgroup,
            (_, Some(global))
                if is_constant(module, kernel, root)
                    && !is_written
                    && global
                        .variable()
                        .is_none_or(|it| module.attribute(it.attributes, warpglass_gpu::RESIDENT).is_none())
                    && module.types.size_of(global.value_type) <= TABLE_BYTES =>
            {
                Home::Table
            }
            _ => Home::Storage,
        }
    }

    pub fn of_root(&self, root: Value) -> Option<Resource> {
        self.by_root.get(&root).copied()
    }

    pub fn of_pointer(&self, body: &Body, pointer: Value) -> Option<Resource> {
        self.of_root(root_and_index(body, pointer).0)
    }
}
