//! Constants as the bytes that they are in memory.

use crate::*;

/// Writes a constant that only a linker or the simulator can evaluate.
type Evaluator<'a> = dyn FnMut(Const, &mut [u8]) -> Result<()> + 'a;

impl Module {
    /// As many zeros as a variable has bytes, if that is within the limit.
    pub fn zeroed_bytes(&self, id: GlobalId) -> Result<Vec<u8>> {
        let size = self.types.size_of(self[id].value_type);
        if size > limits::VARIABLE_BYTES {
            let name = text::describe_global(self, id);
            let message = format!("`{name}` has {size} bytes; the limit is {} MiB", limits::VARIABLE_BYTES >> 20);
            return Err(Diagnostic::too_large(self[id].span, message));
        }
        Ok(vec![0; size as usize])
    }

    /// A variable's initial contents, with zeros where they are undefined or left to the host.
    pub fn initial_bytes(&self, id: GlobalId) -> Result<Vec<u8>> {
        self.initial_bytes_with(id, &mut |_, _| {
            let what = format!("the address or wide number inside `{}`", text::describe_global(self, id));
            Err(Diagnostic::unsupported(self[id].span, what))
        })
    }

    /// The same, where `evaluate` writes the addresses and wide numbers.
    pub fn initial_bytes_with(&self, id: GlobalId, evaluate: &mut Evaluator<'_>) -> Result<Vec<u8>> {
        let (mut bytes, variable) = (self.zeroed_bytes(id)?, self[id].variable());
        if let Some(constant) = variable.and_then(|variable| variable.initializer) {
            self.write_constant(constant, &mut bytes, self[id].span, evaluate)?;
        }
        Ok(bytes)
    }

    /// Whether a variable's first contents cannot be had as plain bytes, as those with an address in them cannot.
    pub fn holds_addresses(&self, id: GlobalId) -> bool {
        let initializer = self[id].variable().and_then(|variable| variable.initializer);
        initializer.is_some_and(|it| self.constants[it].kind != ConstKind::Zero) && self.initial_bytes(id).is_err()
    }

    /// Makes a variable an array of these bytes, as aligned as it was.
    pub fn set_initial_bytes(&mut self, id: GlobalId, bytes: Vec<u8>) {
        let align = self[id].align.unwrap_or(Align::dividing(self.types.align_of(self[id].value_type)));
        let ty = self.types.intern(TypeData::Array { len: bytes.len() as u64, element: Type::I8 });
        let initializer = Some(self.constant(ty, ConstKind::Bytes(bytes.into())));
        let global = &mut self[id];
        (global.value_type, global.align) = (ty, Some(align));
        if let GlobalKind::Variable(variable) = &mut global.kind {
            variable.initializer = initializer;
        }
    }

    fn write_constant(
        &self,
        constant: Const,
        bytes: &mut [u8],
        span: Span,
        evaluate: &mut Evaluator<'_>,
    ) -> Result<()> {
        let ConstData { ty, kind } = &self.constants[constant];
        let size = self.types.store_size_of(*ty) as usize;
        let is_vector = self.types.shape(*ty).is_some();
        let has_packed_lanes =
            is_vector && self.types.scalar_bits(self.types.scalar(*ty)).is_none_or(|bits| bits % 8 != 0);
        let mut write_member = |index: u64, member: Const| {
            self.write_constant(member, &mut bytes[self.types.member_offset(*ty, index) as usize..], span, evaluate)
        };
        match kind {
            ConstKind::Zero | ConstKind::Undef | ConstKind::Poison => {}
            _ if has_packed_lanes || is_vector && matches!(kind, ConstKind::Expr(_)) => {
                return Err(Diagnostic::unsupported(span, "this vector in a variable"));
            }
            ConstKind::Aggregate(members) => (0..).zip(members).try_for_each(|(index, &it)| write_member(index, it))?,
            ConstKind::Splat(lane) => {
                (0..self.types.member_count(*ty).unwrap_or(0)).try_for_each(|index| write_member(index, *lane))?
            }
            ConstKind::Int(bits) | ConstKind::Float(bits) => bytes[..size].copy_from_slice(&bits.to_le_bytes()[..size]),
            ConstKind::Bytes(text) => bytes[..size].copy_from_slice(text),
            ConstKind::Expr(expr) if expr.op == Op::Cast(CastOp::IntToPtr) && size <= 8 => {
                match self.as_int(expr.operands[0].into()) {
                    Some(bits) => bytes[..size].copy_from_slice(&bits.to_le_bytes()[..size]),
                    None => evaluate(constant, &mut bytes[..size])?,
                }
            }
            _ => evaluate(constant, &mut bytes[..size])?,
        }
        Ok(())
    }
}
