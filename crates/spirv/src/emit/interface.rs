//! A kernel's variables and bindings, and the start of its function, which reads its parameters and ids.

use super::writer::{Kind, Writer};
use crate::resources::{Resource, Resources};
use crate::{Binding, KernelLayout, Shape};
use rspirv::dr::Operand;
use rspirv::spirv::{self, BuiltIn, Decoration, Op as Opcode, StorageClass, Word};
use rustc_hash::FxHashMap;
use warpglass_gpu::{AssemblyNames, block_bounds, is_dynamic_shared, source_name};
use warpglass_ir::text::describe_global;
use warpglass_ir::*;
use warpglass_opt::{RemarkKind, Remarks};

const DEFAULT_BLOCK: [u32; 3] = [64, 1, 1];
const DEFAULT_DYNAMIC_BYTES: u32 = 4096;
/// WGSL promises array constructors of this many elements.
const TABLE_WORDS: usize = 2047;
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
    pub class: StorageClass,
    pub kind: Kind,
    /// `None` for a buffer.
    pub len: Option<u32>,
}

pub struct Interface {
    pub layout: KernelLayout,
    pub arrays: FxHashMap<Value, Array>,
    /// For each parameter that is a number, its low word and its high one.
    pub numbers: Vec<[Word; 2]>,
    /// By query, the vector of the three axes.
    pub grid: [Word; 4],
    /// A function variable that holds zero.
    pub zero: Word,
    pub vote: Word,
    /// Whether threads may pass data through buffers, so that barriers have to order those too.
    pub shares_storage: bool,
}

impl Context<'_> {
    fn local_name(&self, name: Option<Symbol>, otherwise: impl FnOnce() -> String) -> String {
        name.map_or_else(otherwise, |name| {
            AssemblyNames::identifier(self.module.symbols[name].trim_end_matches(".coerce"))
        })
    }

    fn param_name(&self, index: usize) -> String {
        self.local_name(self.body.params[index].name, || format!("argument{index}"))
    }

    fn calls(&self, wanted: impl Fn(Intrinsic) -> bool) -> Option<Span> {
        let mut insts = self.body.all_insts().map(|inst| &self.body[inst]);
        insts.find(|data| self.module.intrinsic(data).is_some_and(&wanted)).map(|data| data.span)
    }
}

fn element_kind(resource: Resource) -> Kind {
    match resource {
        Resource { compares_signed: true, .. } => Kind::Signed,
        Resource { holds_integers: true, .. } => Kind::Unsigned,
        _ => Kind::Float,
    }
}

fn bind(out: &mut Writer, variable: Word, binding: u32) {
    out.builder.decorate(variable, Decoration::DescriptorSet, [Operand::LiteralBit32(0)]);
    out.builder.decorate(variable, Decoration::Binding, [Operand::LiteralBit32(binding)]);
}

/// A struct of 32-bit members, or of one array, that can stand at a binding.
fn block_type(out: &mut Writer, name: &str, members: &[(Word, String)]) -> Word {
    let id = out.builder.id();
    out.builder.type_struct_id(Some(id), members.iter().map(|member| member.0));
    out.builder.decorate(id, Decoration::Block, []);
    out.builder.name(id, name);
    for (index, (_, name)) in (0..).zip(members) {
        out.builder.member_decorate(id, index, Decoration::Offset, [Operand::LiteralBit32(4 * index)]);
        out.builder.member_name(id, index, name);
    }
    id
}

impl Interface {
    pub fn declare(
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
        let parameters = vec![Binding::Unused; context.body.params.len()];
        let layout =
            KernelLayout { name: context.names[context.id].to_owned(), workgroup_size, uniform_bytes: 0, parameters };
        let (word, zero) = (out.ty(Kind::Unsigned), out.constant(Kind::Unsigned, 0));
        let (arrays, numbers, grid) = Default::default();
        let zero = out.variable(StorageClass::Function, word, Some(zero), "opaque_zero");
        let mut interface = Interface { layout, arrays, numbers, grid, zero, vote: 0, shares_storage: false };
        interface.declare_buffers(context, out);
        for &root in context.resources.roots.iter().filter(|root| !matches!(root.kind(), ValueKind::Param(_))) {
            interface.arrays.insert(root, declare_array(context, root, shape, out, remarks)?);
        }
        if context.calls(|intrinsic| intrinsic == Intrinsic::BarrierAny).is_some() {
            interface.vote = out.variable(StorageClass::Workgroup, word, None, VOTE);
        }
        interface.read_numbers(context, out);
        let inputs = interface.read_ids(context, out);
        out.builder.name(function, format!("{}_body", interface.layout.name));
        out.builder.entry_point(spirv::ExecutionModel::GLCompute, function, interface.layout.name.clone(), inputs);
        out.builder.execution_mode(function, spirv::ExecutionMode::LocalSize, workgroup_size);
        Ok(interface)
    }

    fn declare_buffers(&mut self, context: &Context<'_>, out: &mut Writer) {
        let used = (0..context.body.params.len())
            .filter_map(|index| Some((index, context.resources.of_root(Value::param(index))?)));
        for ((index, resource), binding) in used.zip(1..) {
            let (kind, name, array) = (element_kind(resource), context.param_name(index), out.builder.id());
            let element = out.ty(kind);
            out.builder.type_runtime_array_id(Some(array), element);
            out.builder.decorate(array, Decoration::ArrayStride, [Operand::LiteralBit32(4)]);
            let ty = block_type(out, &format!("{name}_buffer"), &[(array, "words".to_owned())]);
            let variable = out.variable(StorageClass::StorageBuffer, ty, None, &name);
            bind(out, variable, binding);
            if !resource.is_written {
                out.builder.decorate(variable, Decoration::NonWritable, []);
            }
            self.shares_storage |= resource.is_written;
            self.layout.parameters[index] = Binding::Storage { binding, read_only: !resource.is_written };
            self.arrays
                .insert(Value::param(index), Array { variable, class: StorageClass::StorageBuffer, kind, len: None });
        }
    }

    /// Each number takes a word of the uniform buffer, or two for 64 bits.
    fn read_numbers(&mut self, context: &Context<'_>, out: &mut Writer) {
        let (mut members, mut places) = (Vec::new(), Vec::new());
        for (index, param) in
            context.body.params.iter().enumerate().filter(|it| context.module.types.address_space(it.1.ty).is_none())
        {
            self.layout.parameters[index] = Binding::Uniform { offset: 4 * members.len() as u32 };
            let kind = if param.ty == Type::F32 { Kind::Float } else { Kind::Unsigned };
            let suffixes: &[&str] = if param.ty == Type::I64 { &["_low", "_high"] } else { &[""] };
            for (half, suffix) in suffixes.iter().enumerate() {
                members.push((out.ty(kind), context.param_name(index) + suffix));
                places.push((index, half, kind));
            }
        }
        self.numbers = vec![[0; 2]; context.body.params.len()];
        self.layout.uniform_bytes = (4 * members.len() as u32).next_multiple_of(16);
        if members.is_empty() {
            return;
        }
        let ty = block_type(out, "Arguments", &members);
        let variable = out.variable(StorageClass::Uniform, ty, None, "arguments");
        bind(out, variable, 0);
        for (member, (index, half, kind)) in (0..).zip(places) {
            out.span = context.body.params[index].span;
            let member = out.constant(Kind::Unsigned, member);
            let pointer = out.element(StorageClass::Uniform, kind, &[variable, member]);
            let mut value = out.compute(Opcode::Load, kind, &[pointer]);
            if context.body.params[index].ty == Type::I1 {
                let zero = out.constant(Kind::Unsigned, 0);
                value = out.compute(Opcode::INotEqual, Kind::Bool, &[value, zero]);
            }
            self.numbers[index][half] = value;
        }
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
    shape: Shape,
    out: &mut Writer,
    remarks: &mut Remarks,
) -> Result<Array> {
    let (module, resource) = (context.module, context.resources.of_root(root).unwrap_or_default());
    let (class, bytes, name, span) = match (module.as_global(root), context.body.definition(root)) {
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
            let class =
                if module[id].space == AddressSpace::SHARED { StorageClass::Workgroup } else { StorageClass::Private };
            (class, bytes, AssemblyNames::identifier(source_name(module.name(id))), module[id].span)
        }
        (_, Some(slot @ &InstData { op: Op::Alloca { allocated, .. }, .. })) => {
            let count = slot.operands.first().and_then(|&count| module.as_int(count)).unwrap_or(1);
            let bytes = module.types.size_of(allocated).saturating_mul(count);
            (StorageClass::Function, bytes, context.local_name(slot.name, || "local".to_owned()), slot.span)
        }
        _ => return Err(Diagnostic::bug(resource.first_use, "this pointer is not logical")),
    };
    let limit = if class == StorageClass::Private { 4 * TABLE_WORDS as u64 } else { ARRAY_BYTES };
    if bytes > limit {
        return Err(Diagnostic::too_large(
            span,
            format!("this has {bytes} bytes; in SPIR-V the limit for its kind is {limit}"),
        ));
    }
    let (len, kind) = (
        (bytes as u32).div_ceil(4).max(1),
        if class == StorageClass::Private { Kind::Unsigned } else { element_kind(resource) },
    );
    let (element, count) = (out.ty(kind), out.constant(Kind::Unsigned, len));
    let ty = out.builder.type_array(element, count);
    let table = module.as_global(root).filter(|_| class == StorageClass::Private);
    let initializer = table.map(|id| table_contents(module, id, resource, len, ty, out)).transpose()?;
    out.span = span;
    Ok(Array { variable: out.variable(class, ty, initializer, &name), class, kind, len: Some(len) })
}

/// Every thread gets its own copy, which is right only as long as nobody writes.
fn table_contents(
    module: &Module,
    id: GlobalId,
    resource: Resource,
    len: u32,
    ty: Word,
    out: &mut Writer,
) -> Result<Word> {
    if resource.is_written {
        let what =
            format!("in SPIR-V, writing or atomically reading the device variable `{}`", describe_global(module, id));
        return Err(Diagnostic::unsupported(resource.first_use, what).with_help("pass a buffer instead"));
    }
    let mut bytes = module.initial_bytes(id)?;
    bytes.resize(4 * len as usize, 0);
    let words: Vec<_> =
        bytes.as_chunks().0.iter().map(|&word| out.constant(Kind::Unsigned, u32::from_le_bytes(word))).collect();
    Ok(out.builder.constant_composite(ty, words))
}
