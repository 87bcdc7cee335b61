//! Making constants, and reading them.

use crate::*;

impl Module {
    #[inline]
    pub fn constant(&mut self, ty: Type, kind: ConstKind) -> Const {
        let ConstKind::Int(bits) = kind else { return self.constants.intern(ConstData { ty, kind }) };
        let recent = &mut self.recent_integers[(bits as usize >> 5 ^ ty.index()) % 8][bits as usize % 32];
        let is_same = |&known: &Const| {
            self.constants[known].ty == ty && matches!(self.constants[known].kind, ConstKind::Int(own) if own == bits)
        };
        recent.filter(is_same).unwrap_or_else(|| *recent.insert(self.constants.intern(ConstData { ty, kind })))
    }

    /// An integer or float with these bits, cut to the type's width; in every lane of a vector.
    pub fn number(&mut self, ty: Type, bits: u64) -> Value {
        let scalar = self.types.scalar(ty);
        let kind = match self.types[scalar] {
            TypeData::Int(width @ ..=64) => ConstKind::Int(arith::truncate(bits, width)),
            TypeData::Int(_) => ConstKind::Wide(self.symbols.intern(&bits.to_string())),
            TypeData::Float(kind) if kind.bits() <= 64 => ConstKind::Float(arith::truncate(bits, kind.bits())),
            _ => ConstKind::Zero,
        };
        let lane = self.constant(scalar, kind);
        (if scalar == ty { lane } else { self.constant(ty, ConstKind::Splat(lane)) }).into()
    }

    pub fn bool(&mut self, value: bool) -> Value {
        self.number(Type::I1, value.into())
    }

    pub fn zero(&mut self, ty: Type) -> Value {
        match self.types[ty] {
            TypeData::Int(_) | TypeData::Float(_) => self.number(ty, 0),
            _ => self.constant(ty, ConstKind::Zero).into(),
        }
    }

    pub fn undef(&mut self, ty: Type) -> Value {
        self.constant(ty, ConstKind::Undef).into()
    }

    pub fn poison(&mut self, ty: Type) -> Value {
        self.constant(ty, ConstKind::Poison).into()
    }

    pub fn address_of(&mut self, id: GlobalId) -> Value {
        let ty = self.types.ptr(self[id].space);
        self.constant(ty, ConstKind::Global(id)).into()
    }

    /// A global's address, if anything has ever used it.
    pub fn known_address_of(&self, id: GlobalId) -> Option<Value> {
        let ty = self.types.find(&TypeData::Ptr(self[id].space))?;
        self.constants.find(&ConstData { ty, kind: ConstKind::Global(id) }).map(Value::from)
    }

    #[inline]
    pub fn const_kind(&self, value: Value) -> Option<&ConstKind> {
        value.as_const().map(|constant| &self.constants[constant].kind)
    }

    /// A scalar integer constant, zero-extended.
    #[inline]
    pub fn as_int(&self, value: Value) -> Option<u64> {
        if let &ConstKind::Int(bits) = self.const_kind(value)? { Some(bits) } else { None }
    }

    /// A scalar integer constant, sign-extended.
    pub fn as_signed(&self, value: Value) -> Option<i64> {
        let width = self.types.int_bits(self.constants[value.as_const()?].ty)?;
        Some(arith::sign_extend(self.as_int(value)?, width))
    }

    /// The bits of a scalar integer or float constant.
    #[inline]
    pub fn as_bits(&self, value: Value) -> Option<u64> {
        if let &(ConstKind::Int(bits) | ConstKind::Float(bits)) = self.const_kind(value)? { Some(bits) } else { None }
    }

    #[inline]
    pub fn as_global(&self, value: Value) -> Option<GlobalId> {
        if let &ConstKind::Global(id) = self.const_kind(value)? { Some(id) } else { None }
    }

    /// Whether the value is `undef` or `poison`.
    #[inline]
    pub fn is_undefined(&self, value: Value) -> bool {
        matches!(self.const_kind(value), Some(ConstKind::Undef | ConstKind::Poison))
    }

    /// A field, element or lane of a constant, unless that takes evaluating an expression.
    pub fn constant_member(&mut self, constant: Const, index: u64) -> Option<Value> {
        let ty = self.constants[constant].ty;
        let member = self.types.member(ty, index).filter(|_| Some(index) < self.types.member_count(ty))?;
        Some(match self.constants[constant].kind {
            ConstKind::Aggregate(ref members) => members[index as usize].into(),
            ConstKind::Bytes(ref bytes) => self.number(member, bytes[index as usize].into()),
            ConstKind::Splat(lane) => lane.into(),
            ConstKind::Zero => self.zero(member),
            ConstKind::Undef => self.undef(member),
            ConstKind::Poison => self.poison(member),
            _ => return None,
        })
    }
}
