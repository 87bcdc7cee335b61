//! The arrays that a kernel touches, once its pointers are logical, and how it touches each.

use rustc_hash::FxHashMap;
use warpglass_ir::*;

/// How a parameter reaches the kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// A buffer that the kernel never touches.
    Unused,
    /// A number, at this offset in the uniform buffer at binding 0.
    Uniform {
        offset: u32,
    },
    Storage {
        binding: u32,
        read_only: bool,
    },
}

#[derive(Clone, Debug)]
pub struct KernelLayout {
    pub name: String,
    pub workgroup_size: [u32; 3],
    /// Zero if the kernel reads no number from its parameters, and so has nothing at binding 0.
    pub uniform_bytes: u32,
    pub parameters: Vec<Binding>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Resource {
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
    by_root: FxHashMap<Value, Resource>,
}

/// A logical pointer as its array, and the index of a word unless that is zero.
pub fn root_and_index(body: &Body, pointer: Value) -> (Value, Option<Value>) {
    let step = body.definition(pointer).filter(|data| matches!(data.op, Op::Gep { .. }));
    step.map_or((pointer, None), |data| (data.operands[0], Some(data.operands[1])))
}

impl Resources {
    pub fn new(module: &Module, body: &Body) -> Resources {
        let mut resources = Resources { roots: Vec::new(), by_root: FxHashMap::default() };
        for data in body.all_insts().map(|inst| &body[inst]) {
            let Some((index, access)) = data.op.memory_access() else { continue };
            let root = root_and_index(body, data.operands[index]).0;
            let resource = resources.by_root.entry(root).or_insert_with(|| {
                resources.roots.push(root);
                Resource { first_use: data.span, ..Resource::default() }
            });
            let ty = if let Op::Store(_) = data.op { module.type_of(body, data.operands[0]) } else { data.ty };
            // WGSL has atomic loads only from memory that can be written.
            resource.is_written |= !matches!(data.op, Op::Load(_)) || !access.is_plain();
            resource.holds_integers |= ty != Type::F32 || !access.is_plain();
            resource.compares_signed |= matches!(data.op, Op::AtomicRmw(RmwOp::Min | RmwOp::Max, _));
            resource.compares_unsigned |= matches!(data.op, Op::AtomicRmw(RmwOp::UMin | RmwOp::UMax, _));
        }
        resources
    }

    pub fn of_root(&self, root: Value) -> Option<Resource> {
        self.by_root.get(&root).copied()
    }

    pub fn of_pointer(&self, body: &Body, pointer: Value) -> Option<Resource> {
        self.of_root(root_and_index(body, pointer).0)
    }
}
