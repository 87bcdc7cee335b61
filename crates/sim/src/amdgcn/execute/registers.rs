//! A wave's registers.

use crate::amdgcn::instruction::*;
use crate::amdgcn::text::Descriptor;
use crate::amdgcn::{JUNK, LANES};
use crate::lanes;

/// A value of up to 64 bits for each lane.
pub type Row = [u64; LANES];

pub struct Registers<'a> {
    scalars: [u32; 128],
    vectors: Vec<[u32; LANES]>,
    literals: &'a [u32],
    pub scc: bool,
}

impl<'a> Registers<'a> {
    pub fn new(descriptor: &Descriptor, literals: &'a [u32]) -> Self {
        let count = if descriptor.agprs > 0 { FIRST_AGPR - FIRST_VGPR + descriptor.agprs } else { descriptor.vgprs };
        Registers { scalars: [JUNK; 128], vectors: vec![[JUNK; LANES]; count.max(1).into()], literals, scc: true }
    }

    /// One more than the highest register's number.
    pub fn end(&self) -> usize {
        usize::from(FIRST_VGPR) + self.vectors.len()
    }

    #[inline]
    pub fn pair(&self, first: Register) -> u64 {
        u64::from(self.scalars[usize::from(first) + 1]) << 32 | u64::from(self.scalars[usize::from(first)])
    }

    #[inline]
    pub fn exec(&self) -> u64 {
        self.pair(EXEC)
    }

    /// An operand that is not in vector registers.
    #[inline]
    pub fn scalar(&self, operand: Operand) -> u64 {
        match operand {
            Operand::Registers(register, 1) => self.scalars[usize::from(register)].into(),
            Operand::Registers(first, _) => self.pair(first),
            Operand::Constant(value) => value,
            Operand::Relocated(position) => self.literals[position].into(),
        }
    }

    #[inline]
    pub fn set_scalar(&mut self, first: Register, words: u16, value: u64) {
        self.scalars[usize::from(first)] = value as u32;
        if words == 2 {
            self.scalars[usize::from(first) + 1] = (value >> 32) as u32;
        }
    }

    #[inline]
    pub fn vector(&self, register: Register) -> &[u32; LANES] {
        &self.vectors[usize::from(register - FIRST_VGPR)]
    }

    #[inline]
    pub fn vector_mut(&mut self, register: Register) -> &mut [u32; LANES] {
        &mut self.vectors[usize::from(register - FIRST_VGPR)]
    }

    pub fn row(&self, operand: Operand) -> Row {
        match operand {
            Operand::Registers(register @ FIRST_VGPR.., 1) => self.vector(register).map(u64::from),
            Operand::Registers(first @ FIRST_VGPR.., _) => {
                let (low, high) = (self.vector(first), self.vector(first + 1));
                std::array::from_fn(|lane| u64::from(high[lane]) << 32 | u64::from(low[lane]))
            }
            _ => [self.scalar(operand); LANES],
        }
    }

    pub fn set_row(&mut self, first: Register, words: u16, values: &Row, mask: u64) {
        for word in 0..words {
            let register = self.vector_mut(first + word);
            lanes(mask).for_each(|lane| register[lane] = (values[lane] >> (32 * word)) as u32);
        }
    }
}
