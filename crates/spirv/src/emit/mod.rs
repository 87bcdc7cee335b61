//! From structured IR to SPIR-V. Integers are `u32` throughout, and are cast only around the signed operations.

mod arithmetic;
mod bindings;
mod calls;
mod control;
mod interface;
mod memory;
mod ordering;
mod writer;

pub use arithmetic::maths_instruction;
pub use interface::VOTE;
pub use memory::atomic_opcode;

use crate::resources::Resources;
use crate::{Shape, Spirv};
use interface::Interface;
use rspirv::spirv::{Op as Opcode, Word};
use warpglass_analysis::{Structure, callees_first};
use warpglass_gpu::AssemblyNames;
use warpglass_ir::*;
use warpglass_opt::Remarks;
use writer::{Kind, Writer};

struct Emitter<'a> {
    module: &'a Module,
    body: &'a Body,
    out: &'a mut Writer,
    interface: Interface,
    functions: &'a SecondaryMap<GlobalId, Option<Word>>,
    ids: SecondaryMap<Inst, Option<Word>>,
    /// How many selections and loops are open.
    depth: u32,
}

pub fn module(module: &Module, shape: Shape, remarks: &mut Remarks) -> Result<Spirv> {
    let (mut out, names, mut kernels) = (Writer::new(), AssemblyNames::new(module, |_| false), Vec::new());
    let mut functions = SecondaryMap::new();
    for id in callees_first(module) {
        let Some((body, signature)) = module[id].body().zip(module.types.signature(module[id].value_type)) else {
            continue;
        };
        let structure = Structure::new(body)?;
        out.span = module[id].span;
        let params = if module.is_kernel(id) { &[] } else { &signature.params[..] };
        let params: Vec<_> = params.iter().map(|&ty| calls::value_type(module, ty, &mut out)).collect();
        let result = calls::value_type(module, signature.result, &mut out);
        let (function, params) = out.begin_function(result, &params)?;
        let context = interface::Context { module, id, body, names: &names, resources: Resources::new(module, body) };
        let interface = match module.is_kernel(id) {
            true => Interface::of_kernel(&context, function, shape, &mut out, remarks)?,
            false => Interface::of_function(&context, function, &params, &mut out, remarks)?,
        };
        let mut emitter = Emitter {
            module,
            body,
            out: &mut out,
            interface,
            functions: &functions,
            ids: SecondaryMap::new(),
            depth: 0,
        };
        emitter.function(&structure)?;
        kernels.extend(module.is_kernel(id).then_some(emitter.interface.layout));
        functions[id] = Some(function);
    }
    Ok(out.finish(kernels))
}

impl Emitter<'_> {
    fn block(&mut self, block: Block) -> Result<()> {
        for inst in self.body.insts(block).filter(|&inst| !self.body[inst].op.is_terminator()) {
            let data = &self.body[inst];
            self.out.span = data.span;
            self.ids[inst] = match data.op {
                Op::Phi => continue,
                // These have no value of their own: their users look through them.
                Op::Alloca { .. } | Op::Gep { .. } | Op::InsertValue(_) => None,
                _ if data.ty == Type::I64 => None,
                Op::Cast(CastOp::Bitcast) if data.ty == Type::I16 => None,
                Op::Cast(CastOp::PtrToInt) => self.interface.pool_starts.get(&data.operands[0]).copied(),
                Op::ExtractValue(path) => {
                    Some(self.field(data.operands[0], self.module.paths[path][0], Kind::of(data.ty)))
                }
                Op::Call(_)
                    if let Some(function) = self.module.callee(data).and_then(|callee| self.functions[callee]) =>
                {
                    Some(self.call(function, data))
                }
                Op::Fence(access) => {
                    if ordering::fenced_sides(self.module, data).contains(&true) {
                        self.fence(data, access);
                    }
                    None
                }
                op if let Some((_, access)) = op.memory_access() => {
                    let [before, after] = ordering::fenced_sides(self.module, data);
                    before.then(|| self.fence(data, access));
                    let result = self.access(data)?;
                    after.then(|| self.fence(data, access));
                    result
                }
                op => Some(self.arithmetic(data).ok_or_else(|| {
                    Diagnostic::unsupported(data.span, format!("this form of `{}` in SPIR-V", op.mnemonic()))
                })?),
            };
        }
        Ok(())
    }

    fn kind(&self, value: Value) -> Kind {
        Kind::of(self.module.type_of(self.body, value))
    }

    /// Undefined values read as zero.
    fn value(&mut self, value: Value) -> Word {
        match value.kind() {
            ValueKind::Inst(inst) if let Some(id) = self.ids[inst] => id,
            ValueKind::Param(index) => self.interface.numbers[index][0],
            _ if let Some(body) = self.module.types.struct_body(self.module.type_of(self.body, value)) => {
                self.construct(value, &body.fields)
            }
            ValueKind::Inst(_) => 0,
            _ => {
                let (kind, bits) = (self.kind(value), self.module.as_bits(value).unwrap_or(0) as u32);
                let float = f32::from_bits(bits);
                // WGSL has no literal for the others, or naga writes it wrongly.
                let is_ordinary = bits == 0 || (float.is_normal() && float.abs() < f32::MAX);
                if kind == Kind::Float && !is_ordinary { self.opaque(value) } else { self.out.constant(kind, bits) }
            }
        }
    }

    /// A value that WGSL cannot see to be constant. It refuses constant expressions that overflow or divide by zero.
    fn opaque(&mut self, value: Value) -> Word {
        if value.as_const().is_none() || self.kind(value) == Kind::Bool {
            return self.value(value);
        }
        let hidden = self.hide(self.module.as_bits(value).unwrap_or(0) as u32);
        self.out.convert(hidden, Kind::Unsigned, self.kind(value))
    }

    fn hide(&mut self, bits: u32) -> Word {
        let (zero, bits) = (
            self.out.compute(Opcode::Load, Kind::Unsigned, &[self.interface.zero]),
            self.out.constant(Kind::Unsigned, bits),
        );
        self.out.compute(Opcode::BitwiseOr, Kind::Unsigned, &[zero, bits])
    }
}
