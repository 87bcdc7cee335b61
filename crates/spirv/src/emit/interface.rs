//! A function's own variables, and for a kernel the start of its body, which reads its ids.

use super::ordering::fenced_sides;
use super::writer::{Kind, Writer};
use crate::resources::{Home, Resource, Resources, name_of};
use crate::{KernelLayout, Shape};
use rspirv::dr::Operand;
use rspirv::spirv::{self, BuiltIn, Decoration, Op as Opcode, StorageClass, Word};
use rustc_hash::FxHashMap;
use warpglass_gpu::{AssemblyNames, block_bounds, is_dynamic_shared};
use warpglass_ir::*;
use warpglass_opt::{RemarkKind, Remarks};

const DEFAULT_BLOCK: [u32; 3] = [64, 1, 1];
const DEFAULT_DYNAMIC_BYTES: u32 = 4096;
const ARRAY_BYTES: u64 = 64 << 10;
/// The workgroup variable in which threads vote; the WGSL writer knows it by this name.
pub const VOTE: &str = "warpglass_vote";

pub struct Context<'a> {
    pub module: &'a Module,
    pub id: GlobalId,
    pub body: &'a Body,
    pub names: &'a AssemblyNames,
    pub resources: Resources,
}

#[derive(Clone, Copy)]
pub struct Array {
    pub variable: Word,
    /// Its place in the variable's struct, if that has a binding.
    pub member: Option<u32>,
    pub class: StorageClass,
    pub kind: Kind,
    /// `None` for a buffer.
    pub len: Option<u32>,
}

#[derive(Default)]
pub struct Interface {
    pub layout: KernelLayout,
    pub arrays: FxHashMap<Value, Array>,
    /// For each parameter that is a number, its low word and its high one.
    pub numbers: Vec<[Word; 2]>,
    /// For each buffer in the pool, the byte that it starts at.
    pub pool_starts: FxHashMap<Value, Word>,
    /// By query, the vector of the three axes.
    pub grid: [Word; 4],
    /// A function variable that holds zero.
    pub zero: Word,
    pub vote: Word,
    /// Whether threads may pass data through buffers, so that barriers have to order those too.
    pub shares_storage: bool,
}

impl Context<'_> {
    pub fn name_of(&self, root: Value) -> String {
        name_of(self.module, self.body, root)
    }

    pub fn home(&self, root: Value) -> Home {
        self.resources.home(self.module, self.id, root)
    }

    /// Whether one thread's plain store may be ordered before another's load.
    pub fn synchronises(&self) -> bool {
        let is_fence = |inst: Inst| fenced_sides(self.module, &self.body[inst]).contains(&true);
        self.calls(Intrinsic::is_convergent).is_some() || self.body.all_insts().any(is_fence)
    }

    fn calls(&self, wanted: impl Fn(Intrinsic) -> bool) -> Option<Span> {
        let mut insts = self.body.all_insts().map(|inst| &self.body[inst]);
        insts.find(|data| self.module.intrinsic(data).is_some_and(&wanted)).map(|data| data.span)
    }
}

pub fn element_kind(resource: Resource) -> Kind {
    match resource {
        Resource { compares_signed: true, .. } => Kind::Signed,
        Resource { holds_integers: true, .. } => Kind::Unsigned,
        _ => Kind::Float,
    }
}

impl Interface {
    fn with_arrays(context: &Context<'_>, shape: Shape, out: &mut Writer, remarks: &mut Remarks) -> Result<Interface> {
        let (word, zero) = (out.ty(Kind::Unsigned), out.constant(Kind::Unsigned, 0));
        let zero = out.variable(StorageClass::Function, word, Some(zero), "opaque_zero");
        let mut interface = Interface { zero, ..Interface::default() };
        for &root in &context.resources.roots {
            let class = match context.home(root) {
                Home::Storage | Home::Uniform => continue,
                Home::Workgroup => StorageClass::Workgroup,
                Home::Table => StorageClass::Private,
                Home::Stack => StorageClass::Function,
            };
            let array = declare_array(context, root, class, shape, out, remarks)?;
            if let (StorageClass::Workgroup, Some(words)) = (class, array.len) {
                let total = &mut interface.layout.workgroup_bytes;
                *total = total.saturating_add((4 * words).next_multiple_of(16));
            }
            interface.arrays.insert(root, array);
        }
        Ok(interface)
    }

    /// Bindings and ids belong to a kernel, so another function has only its stack and tables of constants.
    pub fn of_function(
        context: &Context<'_>,
        function: Word,
        params: &[Word],
        out: &mut Writer,
        remarks: &mut Remarks,
    ) -> Result<Interface> {
        let is_own = |&root: &Value| matches!(context.home(root), Home::Stack | Home::Table);
        let needs_kernel = |it: Intrinsic| it.is_convergent() || matches!(it, Intrinsic::Grid(..));
        if !context.resources.roots.iter().all(is_own) || context.calls(needs_kernel).is_some() {
            return Err(Diagnostic::bug(out.span, "this function should have been inlined"));
        }
        out.builder.name(function, &context.names[context.id]);
        params.iter().enumerate().for_each(|(index, &id)| out.builder.name(id, context.name_of(Value::param(index))));
        let numbers = params.iter().map(|&id| [id, 0]).collect();
        Ok(Interface { numbers, ..Interface::with_arrays(context, Shape::default(), out, remarks)? })
    }

    pub fn of_kernel(
        context: &Context<'_>,
        function: Word,
        shape: Shape,
        out: &mut Writer,
        remarks: &mut Remarks,
    ) -> Result<Interface> {
        let (module, span) = (context.module, context.module[context.id].span);
        let workgroup_size = shape.block.or(block_bounds(module, context.id).required).unwrap_or_else(|| {
            remarks.add(RemarkKind::Analysis, "default-block", span, || {
                "SPIR-V fixes the block's size; without a launch it is 64x1x1".into()
            });
            DEFAULT_BLOCK
        });
        let mut interface = Interface::with_arrays(context, shape, out, remarks)?;
        (interface.layout.name, interface.layout.workgroup_size) =
            (context.names[context.id].to_owned(), workgroup_size);
        if context.calls(|intrinsic| intrinsic == Intrinsic::BarrierAny).is_some() {
            let word = out.ty(Kind::Unsigned);
            interface.vote = out.variable(StorageClass::Workgroup, word, None, VOTE);
            interface.layout.workgroup_bytes = interface.layout.workgroup_bytes.saturating_add(16);
        }
        interface.declare_bindings(context, out, remarks)?;
        let inputs = interface.read_ids(context, out);
        out.builder.name(function, format!("{}_body", interface.layout.name));
        out.builder.entry_point(spirv::ExecutionModel::GLCompute, function, interface.layout.name.clone(), inputs);
        out.builder.execution_mode(function, spirv::ExecutionMode::LocalSize, workgroup_size);
        Ok(interface)
    }

    /// Gives the input variables. Each is loaded whole, which the WGSL writer counts on.
    fn read_ids(&mut self, context: &Context<'_>, out: &mut Writer) -> Vec<Word> {
        let builtins = [
            (GridQuery::ThreadId, BuiltIn::LocalInvocationId, "thread_id"),
            (GridQuery::BlockId, BuiltIn::WorkgroupId, "block_id"),
            (GridQuery::GridDim, BuiltIn::NumWorkgroups, "grid_dim"),
        ];
        let read = |(query, builtin, name): (GridQuery, BuiltIn, &str)| {
            out.span = context.calls(|intrinsic| matches!(intrinsic, Intrinsic::Grid(asked, _) if asked == query))?;
            let word = out.ty(Kind::Unsigned);
            let vector = out.builder.type_vector(word, 3);
            let variable = out.variable(StorageClass::Input, vector, None, name);
            out.builder.decorate(variable, Decoration::BuiltIn, [Operand::BuiltIn(builtin)]);
            self.grid[query as usize] = out.compute_with(Opcode::Load, vector, vec![Operand::IdRef(variable)]);
            Some(variable)
        };
        builtins.into_iter().filter_map(read).collect()
    }
}

/// A stack slot, a shared variable, or a table of constants.
fn declare_array(
    context: &Context<'_>,
    root: Value,
    class: StorageClass,
    shape: Shape,
    out: &mut Writer,
    remarks: &mut Remarks,
) -> Result<Array> {
    let (module, resource) = (context.module, context.resources.of_root(root).unwrap_or_default());
    let (bytes, span) = match (module.as_global(root), context.body.definition(root)) {
        (Some(id), _) => {
            let dynamic_bytes = || {
                shape.dynamic_shared_bytes.unwrap_or_else(|| {
                    remarks.add(RemarkKind::Analysis, "default-shared", module[id].span, || {
                        format!("SPIR-V fixes the size of shared memory; without a launch this has {DEFAULT_DYNAMIC_BYTES} bytes")
                    });
                    DEFAULT_DYNAMIC_BYTES
                })
            };
            let bytes = is_dynamic_shared(module, id)
                .then(dynamic_bytes)
                .map_or(module.types.size_of(module[id].value_type), u64::from);
            (bytes, module[id].span)
        }
        (_, Some(slot @ &InstData { op: Op::Alloca { allocated, .. }, .. })) => {
            let count = slot.operands.first().and_then(|&count| module.as_int(count)).unwrap_or(1);
            (module.types.size_of(allocated).saturating_mul(count), slot.span)
        }
        _ => return Err(Diagnostic::bug(resource.first_use, "this pointer is not logical")),
    };
    if bytes > ARRAY_BYTES {
        return Err(Diagnostic::too_large(
            span,
            format!("this has {bytes} bytes; in SPIR-V the limit for its kind is {ARRAY_BYTES}"),
        ));
    }
    let (len, kind) = (
        (bytes as u32).div_ceil(4).max(1),
        if class == StorageClass::Private { Kind::Unsigned } else { element_kind(resource) },
    );
    let (element, count) = (out.ty(kind), out.constant(Kind::Unsigned, len));
    let ty = out.builder.type_array(element, count);
    let table = module.as_global(root).filter(|_| class == StorageClass::Private);
    let initializer = table.map(|id| table_contents(module, id, len, ty, out)).transpose()?;
    out.span = span;
    let variable = out.variable(class, ty, initializer, &context.name_of(root));
    Ok(Array { variable, member: None, class, kind, len: Some(len) })
}

/// Every thread gets its own copy, which is right only as long as nobody writes.
fn table_contents(module: &Module, id: GlobalId, len: u32, ty: Word, out: &mut Writer) -> Result<Word> {
    let mut bytes = module.initial_bytes(id)?;
    bytes.resize(4 * len as usize, 0);
    let words: Vec<_> =
        bytes.as_chunks().0.iter().map(|&word| out.constant(Kind::Unsigned, u32::from_le_bytes(word))).collect();
    Ok(out.builder.constant_composite(ty, words))
}
