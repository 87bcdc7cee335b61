//! A thin layer over rspirv's builder, which keeps constants unique and notes each instruction's origin.

use crate::{KernelLayout, Spirv};
use rspirv::dr::{self, InsertPoint, Operand};
use rspirv::spirv::{self, Op as Opcode, Word};
use rustc_hash::FxHashMap;
use warpglass_ir::{Diagnostic, Result, Span, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Bool,
    Unsigned,
    Signed,
    Float,
}

impl Kind {
    pub fn of(ty: Type) -> Kind {
        match ty {
            Type::I1 => Kind::Bool,
            Type::F32 => Kind::Float,
            _ => Kind::Unsigned,
        }
    }
}

pub struct Writer {
    pub builder: dr::Builder,
    pub span: Span,
    types: [Option<Word>; 4],
    constants: FxHashMap<(Kind, u32), Word>,
    pointers: FxHashMap<(spirv::StorageClass, Word), Word>,
    structs: FxHashMap<Vec<Kind>, Word>,
    glsl: Word,
    origins: Vec<Span>,
    /// The label of the block that is being written.
    pub label: Word,
    pub not_for_webgpu: Option<Box<Diagnostic>>,
}

impl Writer {
    pub fn new() -> Writer {
        let mut builder = dr::Builder::new();
        builder.set_version(1, 3);
        builder.capability(spirv::Capability::Shader);
        let glsl = builder.ext_inst_import("GLSL.std.450");
        builder.memory_model(spirv::AddressingModel::Logical, spirv::MemoryModel::GLSL450);
        let (types, constants, pointers, structs, origins) = Default::default();
        Writer {
            builder,
            span: Span::NONE,
            types,
            constants,
            pointers,
            structs,
            glsl,
            origins,
            label: 0,
            not_for_webgpu: None,
        }
    }

    pub fn finish(self, kernels: Vec<KernelLayout>) -> Spirv {
        Spirv { module: self.builder.module(), origins: self.origins, not_for_webgpu: self.not_for_webgpu, kernels }
    }

    pub fn ty(&mut self, kind: Kind) -> Word {
        *self.types[kind as usize].get_or_insert_with(|| match kind {
            Kind::Bool => self.builder.type_bool(),
            Kind::Float => self.builder.type_float(32, None),
            _ => self.builder.type_int(32, (kind == Kind::Signed).into()),
        })
    }

    /// rspirv would take a buffer's struct with the same fields for this one.
    pub fn struct_type(&mut self, fields: Vec<Kind>) -> Word {
        let types: Vec<_> = fields.iter().map(|&kind| self.ty(kind)).collect();
        *self.structs.entry(fields).or_insert_with(|| {
            let id = self.builder.id();
            self.builder.type_struct_id(Some(id), types)
        })
    }

    pub fn pointer_type(&mut self, class: spirv::StorageClass, pointee: Word) -> Word {
        *self.pointers.entry((class, pointee)).or_insert_with(|| {
            let id = self.builder.id();
            self.builder.type_pointer(Some(id), class, pointee)
        })
    }

    pub fn constant(&mut self, kind: Kind, bits: u32) -> Word {
        let ty = self.ty(kind);
        *self.constants.entry((kind, bits)).or_insert_with(|| match (kind, bits) {
            (Kind::Bool, 0) => self.builder.constant_false(ty),
            (Kind::Bool, _) => self.builder.constant_true(ty),
            _ => self.builder.constant_bit32(ty, bits),
        })
    }

    pub fn variable(
        &mut self,
        class: spirv::StorageClass,
        pointee: Word,
        initializer: Option<Word>,
        name: &str,
    ) -> Word {
        let ty = self.pointer_type(class, pointee);
        let operands = [Operand::StorageClass(class)].into_iter().chain(initializer.map(Operand::IdRef)).collect();
        let id = self.builder.id();
        let declaration = dr::Instruction::new(Opcode::Variable, Some(ty), Some(id), operands);
        if class == spirv::StorageClass::Function {
            self.push(declaration);
        } else {
            self.builder.insert_types_global_values(InsertPoint::End, declaration);
        }
        self.builder.name(id, name);
        id
    }

    fn misuse(&self, error: dr::Error) -> Box<Diagnostic> {
        Diagnostic::bug(self.span, error)
    }

    /// Starts a function and its first block, and gives its id and those of its parameters.
    pub fn begin_function(&mut self, result: Word, params: &[Word]) -> Result<(Word, Vec<Word>)> {
        let ty = self.builder.type_function(result, params.iter().copied());
        let id = self
            .builder
            .begin_function(result, None, spirv::FunctionControl::NONE, ty)
            .map_err(|it| self.misuse(it))?;
        let params = params.iter().map(|&ty| self.builder.function_parameter(ty).map_err(|it| self.misuse(it)));
        let params = params.collect::<Result<Vec<_>>>()?;
        self.origins.extend(std::iter::repeat_n(self.span, 1 + params.len()));
        let label = self.builder.id();
        self.begin_block(label);
        Ok((id, params))
    }

    pub fn end_function(&mut self) -> Result<()> {
        self.origins.push(Span::NONE);
        self.builder.end_function().map_err(|error| self.misuse(error))
    }

    pub fn blocks(&mut self) -> &mut Vec<dr::Block> {
        &mut self.builder.module_mut().functions.last_mut().expect("a function has been begun").blocks
    }

    pub fn begin_block(&mut self, label: Word) {
        let mut block = dr::Block::new();
        block.label = Some(dr::Instruction::new(Opcode::Label, None, Some(label), Vec::new()));
        self.blocks().push(block);
        self.origins.push(self.span);
        self.label = label;
    }

    /// Gives the instruction's block and its position there.
    pub fn push(&mut self, instruction: dr::Instruction) -> (usize, usize) {
        self.origins.push(self.span);
        let blocks = self.blocks();
        let last = blocks.len() - 1;
        blocks[last].instructions.push(instruction);
        (last, blocks[last].instructions.len() - 1)
    }

    /// An instruction without a result, whose operands are `ids` and then `extra`.
    pub fn perform(&mut self, opcode: Opcode, ids: &[Word], extra: Option<Operand>) {
        self.push(dr::Instruction::new(
            opcode,
            None,
            None,
            ids.iter().copied().map(Operand::IdRef).chain(extra).collect(),
        ));
    }

    pub fn compute_with(&mut self, opcode: Opcode, ty: Word, operands: Vec<Operand>) -> Word {
        let id = self.builder.id();
        self.push(dr::Instruction::new(opcode, Some(ty), Some(id), operands));
        id
    }

    pub fn compute(&mut self, opcode: Opcode, kind: Kind, ids: &[Word]) -> Word {
        let ty = self.ty(kind);
        self.compute_with(opcode, ty, ids.iter().copied().map(Operand::IdRef).collect())
    }

    pub fn glsl(&mut self, function: spirv::GlslStd450Op, kind: Kind, ids: &[Word]) -> Word {
        let (ty, head) = (self.ty(kind), [Operand::IdRef(self.glsl), Operand::LiteralExtInstInteger(function as u32)]);
        self.compute_with(
            Opcode::ExtInst,
            ty,
            head.into_iter().chain(ids.iter().copied().map(Operand::IdRef)).collect(),
        )
    }

    /// The same bits as another kind.
    pub fn convert(&mut self, id: Word, from: Kind, to: Kind) -> Word {
        if from == to { id } else { self.compute(Opcode::Bitcast, to, &[id]) }
    }

    pub fn element(&mut self, class: spirv::StorageClass, kind: Kind, path: &[Word]) -> Word {
        let element = self.ty(kind);
        let ty = self.pointer_type(class, element);
        self.compute_with(Opcode::AccessChain, ty, path.iter().copied().map(Operand::IdRef).collect())
    }
}
