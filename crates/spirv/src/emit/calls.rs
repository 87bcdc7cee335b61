//! Calls, and the structs that they take and give. A struct is put together only where it is needed whole.

use super::Emitter;
use super::writer::{Kind, Writer};
use rspirv::dr::Operand;
use rspirv::spirv::{Op as Opcode, Word};
use warpglass_ir::*;

/// The SPIR-V type of a parameter, a result or a phi.
pub(super) fn value_type(module: &Module, ty: Type, out: &mut Writer) -> Word {
    match module.types.struct_body(ty) {
        Some(body) => out.struct_type(body.fields.iter().map(|&field| Kind::of(field)).collect()),
        None if ty == Type::VOID => out.builder.type_void(),
        None => out.ty(Kind::of(ty)),
    }
}

impl Emitter<'_> {
    pub(super) fn call(&mut self, function: Word, data: &InstData) -> Word {
        let arguments = self.module.arguments(data).iter().map(|&argument| self.value(argument));
        let operands = [function].into_iter().chain(arguments).map(Operand::IdRef).collect();
        let ty = value_type(self.module, data.ty, self.out);
        self.out.compute_with(Opcode::FunctionCall, ty, operands)
    }

    /// For a constant or an `insertvalue`.
    pub(super) fn construct(&mut self, whole: Value, fields: &[Type]) -> Word {
        let field = |(index, &ty): (u32, &Type)| Operand::IdRef(self.field(whole, index, Kind::of(ty)));
        let operands = (0..).zip(fields).map(field).collect();
        let ty = value_type(self.module, self.module.type_of(self.body, whole), self.out);
        self.out.compute_with(Opcode::CompositeConstruct, ty, operands)
    }

    pub(super) fn field(&mut self, mut whole: Value, index: u32, kind: Kind) -> Word {
        while let Some(&InstData { op: Op::InsertValue(path), ref operands, .. }) = self.body.definition(whole) {
            if self.module.paths[path][0] == index {
                return self.value(operands[1]);
            }
            whole = operands[0];
        }
        match (self.module.const_kind(whole), self.body.definition(whole).map(|data| data.op)) {
            (Some(ConstKind::Aggregate(fields)), _) => self.value(fields[index as usize].into()),
            (Some(_), _) => self.out.constant(kind, 0),
            // Its id is that of the first of its pair.
            (_, Some(Op::CmpXchg { .. })) => self.value(whole),
            _ => {
                let (ty, whole) = (self.out.ty(kind), Operand::IdRef(self.value(whole)));
                self.out.compute_with(Opcode::CompositeExtract, ty, vec![whole, Operand::LiteralBit32(index)])
            }
        }
    }
}
