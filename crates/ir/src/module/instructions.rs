//! What an instruction's operands are, and what it calls.

use crate::*;
use smallvec::SmallVec;

/// A `getelementptr`'s byte offset: `constant` plus each sign-extended index times its scale.
#[derive(Default)]
pub struct GepTerms {
    pub constant: i64,
    pub scaled: SmallVec<[(Value, u64); 2]>,
}

impl Module {
    #[inline]
    pub fn type_of(&self, body: &Body, value: Value) -> Type {
        match value.kind() {
            ValueKind::Inst(inst) => body[inst].ty,
            ValueKind::Param(index) => body.params[index].ty,
            ValueKind::Const(constant) => self.constants[constant].ty,
            ValueKind::Block(_) => Type::LABEL,
        }
    }

    /// The address space of a scalar pointer.
    #[inline]
    pub fn space_of(&self, body: &Body, value: Value) -> Option<AddressSpace> {
        self.types.address_space(self.type_of(body, value))
    }

    /// The function that a call names, provided that the call has the function's type.
    #[inline]
    pub fn callee(&self, data: &InstData) -> Option<GlobalId> {
        self.called_function(data.op.call()?, data).map(|(id, _)| id)
    }

    #[inline]
    pub fn called_function(&self, call: CallId, data: &InstData) -> Option<(GlobalId, &Function)> {
        let id = self.as_global(*data.operands.first()?)?;
        let global = self.globals.get(id)?;
        Some((id, global.function().filter(|_| global.value_type == self.calls[call].signature)?))
    }

    #[inline]
    pub fn intrinsic(&self, data: &InstData) -> Option<Intrinsic> {
        let Op::Call(call) = data.op else { return None };
        self.called_function(call, data)?.1.intrinsic
    }

    /// A call's arguments.
    #[inline]
    pub fn arguments<'a>(&self, data: &'a InstData) -> &'a [Value] {
        data.op.call().map_or(&[], |call| &data.operands[1..=self.calls[call].argument_count])
    }

    /// The alignment that an access of `ty` promises.
    pub fn align_of_access(&self, access: Access, ty: Type) -> Align {
        access.align.unwrap_or(Align::dividing(self.types.align_of(ty)))
    }

    /// Takes apart a well-formed `getelementptr`'s indices.
    pub fn gep_terms(&self, source: Type, indices: &[Value]) -> GepTerms {
        let (mut terms, mut ty) = (GepTerms::default(), source);
        for (position, &index) in indices.iter().enumerate() {
            let known = match self.const_kind(index) {
                Some(ConstKind::Zero) => Some(0),
                Some(&ConstKind::Splat(lane)) => self.as_signed(lane.into()),
                _ => self.as_signed(index),
            };
            let offset_of = |at: u64| match position {
                0 => self.types.size_of(ty).wrapping_mul(at),
                _ => self.types.member_offset(ty, at),
            };
            match known {
                Some(at) => terms.constant = terms.constant.wrapping_add(offset_of(at as u64) as i64),
                None => terms.scaled.push((index, offset_of(1))),
            }
            if position > 0 {
                ty = self.types.member(ty, known.unwrap_or(0) as u64).unwrap_or(ty);
            }
        }
        terms
    }
}
