//! What a kernel gets from the host: its storage buffers, and the uniform buffer with all else.

use super::interface::{Array, Context, Interface, element_kind};
use super::writer::{Kind, Writer};
use crate::reserved::Reserved;
use crate::resources::Home;
use crate::{Binding, ParameterLayout, TrapLayout, VariableLayout, traps};
use rspirv::dr::Operand;
use rspirv::spirv::{Decoration, Op as Opcode, StorageClass, Word};
use rustc_hash::FxHashMap;
use warpglass_gpu::source_name;
use warpglass_ir::*;
use warpglass_opt::{RemarkKind, Remarks};

/// The largest uniform buffer that every Vulkan device takes.
const UNIFORM_BYTES: u64 = 16 << 10;

/// A struct that can stand at a binding.
#[derive(Default)]
struct Members {
    /// Each with its type, offset and name.
    all: Vec<(Word, u32, String)>,
    size: u64,
}

impl Members {
    /// Gives the member's offset.
    fn add(&mut self, ty: Word, name: String, size: u64, align: u64) -> u32 {
        let offset = self.size.next_multiple_of(align);
        self.size = offset + size;
        self.all.push((ty, offset as u32, name));
        offset as u32
    }

    fn bind(&self, out: &mut Writer, class: StorageClass, [type_name, name]: [&str; 2], binding: u32) -> Word {
        let ty = out.builder.id();
        out.builder.type_struct_id(Some(ty), self.all.iter().map(|member| member.0));
        out.builder.decorate(ty, Decoration::Block, []);
        out.builder.name(ty, type_name);
        for (index, (_, offset, name)) in (0..).zip(&self.all) {
            out.builder.member_decorate(ty, index, Decoration::Offset, [Operand::LiteralBit32(*offset)]);
            out.builder.member_name(ty, index, name);
        }
        let variable = out.variable(class, ty, None, name);
        out.builder.decorate(variable, Decoration::DescriptorSet, [Operand::LiteralBit32(0)]);
        out.builder.decorate(variable, Decoration::Binding, [Operand::LiteralBit32(binding)]);
        variable
    }
}

/// What a member of the uniform buffer is.
enum Field {
    Number { index: usize, half: usize, kind: Kind },
    Aggregate { index: usize, words: u32 },
    PoolStart(Value),
}

type Bindings = FxHashMap<Value, Binding>;

impl Interface {
    pub(super) fn declare_bindings(
        &mut self,
        context: &Context<'_>,
        out: &mut Writer,
        remarks: &mut Remarks,
    ) -> Result<()> {
        let (module, mut bindings) = (context.module, Bindings::default());
        let pool = self.declare_storage(context, &mut bindings, out);
        self.declare_uniforms(context, pool, &mut bindings, out)?;
        let describe = |root: Value| ParameterLayout {
            name: context.name_of(root),
            binding: bindings.get(&root).copied().unwrap_or(Binding::Unused),
        };
        self.layout.parameters = (0..context.body.params.len()).map(Value::param).map(describe).collect();
        for &root in context.resources.roots.iter().chain(&context.resources.pooled) {
            match (module.as_global(root), Reserved::of(module, root), bindings.get(&root)) {
                (_, Some(Reserved::Trap), Some(&Binding::Storage { binding, .. })) => {
                    self.layout.trap = Some(TrapLayout { binding, places: traps::places(module, context.body) });
                }
                (Some(id), None, Some(&binding)) => {
                    let (name, contents) = (source_name(module.name(id)).to_owned(), module.initial_bytes(id)?);
                    remarks.add(RemarkKind::Analysis, "bound-variable", module[id].span, || {
                        format!("`{name}` lies in a storage buffer, which the host has to fill and bind")
                    });
                    self.layout.variables.push(VariableLayout { name, binding, contents });
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Gives the pool's binding and whether it is read-only, if there is a pool.
    fn declare_storage(
        &mut self,
        context: &Context<'_>,
        bindings: &mut Bindings,
        out: &mut Writer,
    ) -> Option<(u32, bool)> {
        let (mut roots, mut pool, synchronises) = (context.resources.roots.clone(), None, context.synchronises());
        roots.retain(|&root| context.home(root) == Home::Storage);
        roots.sort_by_key(|&root| match root.kind() {
            ValueKind::Param(index) => (None, index),
            _ => (Reserved::of(context.module, root), usize::MAX),
        });
        for (root, binding) in roots.into_iter().zip(1..) {
            let resource = context.resources.of_root(root).unwrap_or_default();
            let (kind, read_only, array) = (element_kind(resource), !resource.is_written, out.builder.id());
            let (element, mut members) = (out.ty(kind), Members::default());
            out.builder.type_runtime_array_id(Some(array), element);
            out.builder.decorate(array, Decoration::ArrayStride, [Operand::LiteralBit32(4)]);
            members.add(array, "words".to_owned(), 0, 4);
            let (name, class) = (context.name_of(root), StorageClass::StorageBuffer);
            let variable = members.bind(out, class, [&format!("{name}_buffer"), &name], binding);
            if read_only {
                out.builder.decorate(variable, Decoration::NonWritable, []);
            } else if resource.is_read && synchronises {
                out.builder.decorate(variable, Decoration::Coherent, []);
            }
            self.shares_storage |= !read_only;
            self.arrays.insert(root, Array { variable, member: Some(0), class, kind, len: None });
            bindings.insert(root, Binding::Storage { binding, read_only });
            if Reserved::of(context.module, root) == Some(Reserved::Pool) {
                pool = Some((binding, read_only));
            }
        }
        pool
    }

    /// A number takes a word, or two for 64 bits. An aggregate is an array of four-word vectors, since the elements
    /// of a uniform array lie 16 bytes apart.
    fn declare_uniforms(
        &mut self,
        context: &Context<'_>,
        pool: Option<(u32, bool)>,
        bindings: &mut Bindings,
        out: &mut Writer,
    ) -> Result<()> {
        let (module, mut members, mut fields) = (context.module, Members::default(), Vec::new());
        for (index, param) in context.body.params.iter().enumerate() {
            let (root, first) = (Value::param(index), members.all.len());
            let size = module.types.size_of(module.passed_by_value(context.id, index).unwrap_or(param.ty));
            if module.passed_by_value(context.id, index).is_some() {
                let vectors = size.div_ceil(16).clamp(1, UNIFORM_BYTES);
                members.add(vector_array(out, vectors as u32), context.name_of(root), 16 * vectors, 16);
                fields.push(Field::Aggregate { index, words: 4 * vectors as u32 });
            } else if module.types.address_space(param.ty).is_none() {
                let kind = if param.ty == Type::F32 { Kind::Float } else { Kind::Unsigned };
                let suffixes: &[&str] = if size == 8 { &["_low", "_high"] } else { &[""] };
                for (half, suffix) in suffixes.iter().enumerate() {
                    members.add(out.ty(kind), context.name_of(root) + suffix, 4, 4);
                    fields.push(Field::Number { index, half, kind });
                }
            }
            bindings.extend(
                members.all.get(first).map(|member| (root, Binding::Uniform { offset: member.1, size: size as u32 })),
            );
            if members.size > UNIFORM_BYTES {
                let message = format!("in SPIR-V a kernel's parameters have at most {UNIFORM_BYTES} bytes");
                return Err(Diagnostic::too_large(param.span, message));
            }
        }
        for &root in &context.resources.pooled {
            let start_at = members.add(out.ty(Kind::Unsigned), context.name_of(root) + "_start", 4, 4);
            bindings.extend(pool.map(|(binding, read_only)| (root, Binding::Pooled { binding, read_only, start_at })));
            fields.push(Field::PoolStart(root));
        }
        self.numbers = vec![[0; 2]; context.body.params.len()];
        self.layout.uniform_bytes = members.size.next_multiple_of(16) as u32;
        if !fields.is_empty() {
            let variable = members.bind(out, StorageClass::Uniform, ["Arguments", "arguments"], 0);
            (0..).zip(fields).for_each(|(member, field)| self.read_field(context, variable, member, field, out));
        }
        Ok(())
    }

    fn read_field(&mut self, context: &Context<'_>, variable: Word, member: u32, field: Field, out: &mut Writer) {
        let class = StorageClass::Uniform;
        let load = |out: &mut Writer, kind: Kind| {
            let member = out.constant(Kind::Unsigned, member);
            let pointer = out.element(class, kind, &[variable, member]);
            out.compute(Opcode::Load, kind, &[pointer])
        };
        match field {
            Field::Number { index, half, kind } => {
                out.span = context.body.params[index].span;
                let (ty, mut value) = (context.body.params[index].ty, load(out, kind));
                // The host may leave anything in the rest of the word.
                if let Some(bits @ ..=16) = context.module.types.scalar_bits(ty) {
                    let mask = out.constant(kind, if bits == 16 { 0xffff } else { 0xff });
                    value = out.compute(Opcode::BitwiseAnd, kind, &[value, mask]);
                }
                if ty == Type::I1 {
                    let zero = out.constant(Kind::Unsigned, 0);
                    value = out.compute(Opcode::INotEqual, Kind::Bool, &[value, zero]);
                }
                self.numbers[index][half] = value;
            }
            Field::Aggregate { index, words } => {
                let array = Array { variable, member: Some(member), class, kind: Kind::Unsigned, len: Some(words) };
                self.arrays.insert(Value::param(index), array);
            }
            Field::PoolStart(root) => {
                out.span = context.module[context.id].span;
                self.pool_starts.insert(root, load(out, Kind::Unsigned));
            }
        }
    }
}

fn vector_array(out: &mut Writer, len: u32) -> Word {
    let (word, len, array) = (out.ty(Kind::Unsigned), out.constant(Kind::Unsigned, len), out.builder.id());
    let vector = out.builder.type_vector(word, 4);
    out.builder.type_array_id(Some(array), vector, len);
    out.builder.decorate(array, Decoration::ArrayStride, [Operand::LiteralBit32(16)]);
    array
}
