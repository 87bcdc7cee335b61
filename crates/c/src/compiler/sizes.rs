//! The sizes and IR types of types, those that are known only at run time included.

use super::*;
use crate::layout;

impl Compiler {
    pub(super) fn size_of(&self, ty: &Ty) -> u64 {
        layout::size_of(ty, &self.records)
    }

    pub(super) fn align_of(&self, ty: &Ty) -> u64 {
        layout::align_of(ty, &self.records)
    }

    pub(super) fn memory_type(&mut self, ty: &Ty) -> Type {
        layout::memory_type(&mut self.module, ty, &self.records)
    }

    /// The type in a register.
    pub(super) fn value_type(&mut self, ty: &Ty) -> Type {
        match ty.kind {
            Kind::Bool => Type::I1,
            Kind::Void => Type::VOID,
            _ => self.memory_type(ty),
        }
    }

    pub(super) fn require_complete(&self, ty: &Ty, span: Span) -> Result<()> {
        match ty.kind {
            Kind::Record(index) if self.records[index].layout.is_none() => {
                let record = &self.records[index];
                Err(match self.globals.get(&record.name) {
                    Some(Binding::Broken(reason)) => {
                        Box::new((**reason).clone()).with_label(span, "the type is needed here")
                    }
                    _ => mistyped(span, format!("{} is not defined yet", self.describe(ty)))
                        .with_label(record.span, "declared here"),
                })
            }
            Kind::Void | Kind::Function(_) | Kind::Array(_, Len::Unknown) => {
                Err(mistyped(span, format!("{} has no size", self.describe(ty))))
            }
            _ => Ok(()),
        }
    }

    /// For [`Len::Variable`].
    pub(super) fn length_slot(&mut self, length: Value) -> Value {
        let slot = self.slot("vla.len", Type::I64, 8);
        self.builder().store(length, slot, Access::aligned(Align::dividing(8)));
        slot
    }

    /// The largest part of a type that has a fixed size, and how many of those it has, unless that is the type itself.
    pub(super) fn variable_count(&mut self, ty: &Ty) -> (Ty, Option<Value>) {
        let (mut ty, mut count) = (ty, None);
        while let (Kind::Array(element, len), true) = (&ty.kind, ty.has_variable_size()) {
            let len = match *len {
                Len::Variable(slot) => self.builder().load(Type::I64, slot, Access::aligned(Align::dividing(8))),
                Len::Fixed(len) => self.module.number(Type::I64, len),
                Len::Unknown => self.module.zero(Type::I64),
            };
            count =
                Some(count.map_or(len, |count| self.emit_binary("vla.count", BinaryOp::Mul, Flags::NSW, count, len)));
            ty = element;
        }
        (ty.clone(), count)
    }

    pub(super) fn size_value(&mut self, ty: &Ty) -> Value {
        let (fixed, count) = self.variable_count(ty);
        let size = self.module.number(Type::I64, self.size_of(&fixed));
        count.map_or(size, |count| self.emit_binary("vla.size", BinaryOp::Mul, Flags::NSW, count, size))
    }
}
