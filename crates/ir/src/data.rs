//! Constants as the bytes that they are in memory.

use crate::*;

impl Module {
    /// A variable's initial contents, with zeros where they are undefined or left to the host.
    pub fn initial_bytes(&self, id: GlobalId) -> Result<Vec<u8>> {
        let (global, name) = (&self[id], || text::describe_global(self, id));
        let size = self.types.size_of(global.value_type);
        if size > limits::VARIABLE_BYTES {
            let message = format!("`{}` has {size} bytes; the limit is {} MiB", name(), limits::VARIABLE_BYTES >> 20);
            return Err(Diagnostic::too_large(global.span, message));
        }
        let mut bytes = vec![0; size as usize];
        let initializer = global.variable().and_then(|variable| variable.initializer);
        match initializer.map_or(Some(()), |constant| self.write_constant(constant, &mut bytes)) {
            Some(()) => Ok(bytes),
            None => {
                Err(Diagnostic::unsupported(global.span, format!("the address or wide number inside `{}`", name())))
            }
        }
    }

    fn write_constant(&self, constant: Const, bytes: &mut [u8]) -> Option<()> {
        let ConstData { ty, kind } = &self.constants[constant];
        let size = self.types.store_size_of(*ty) as usize;
        let has_packed_lanes =
            self.types.shape(*ty).is_some() && self.types.scalar_bits(self.types.scalar(*ty))? % 8 != 0;
        let mut write_member = |index: u64, member: Const| {
            self.write_constant(member, bytes.get_mut(self.types.member_offset(*ty, index) as usize..)?)
        };
        match kind {
            ConstKind::Zero | ConstKind::Undef | ConstKind::Poison => {}
            _ if has_packed_lanes => return None,
            ConstKind::Aggregate(members) => (0..).zip(members).try_for_each(|(index, &it)| write_member(index, it))?,
            ConstKind::Splat(lane) => {
                (0..self.types.member_count(*ty)?).try_for_each(|index| write_member(index, *lane))?
            }
            ConstKind::Int(bits) | ConstKind::Float(bits) => bytes[..size].copy_from_slice(&bits.to_le_bytes()[..size]),
            ConstKind::Bytes(text) => bytes[..size].copy_from_slice(text),
            _ => return None,
        }
        Some(())
    }
}
