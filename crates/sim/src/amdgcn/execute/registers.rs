//! A wave's registers, with their definedness.

use crate::Register as Inspected;
use crate::amdgcn::LANES;
use crate::amdgcn::instruction::*;
use crate::amdgcn::text::Descriptor;
use crate::definedness::{JUNK, Shadow, Shadows};
use crate::engine::ones;
use crate::lanes;
use std::rc::Rc;

/// A value of up to 64 bits for each lane.
pub type Row = [u64; LANES];

const WORD: u64 = u32::MAX as u64;

pub struct Registers {
    scalars: [u32; FIRST_VGPR as usize / 2],
    vectors: Vec<[u32; LANES]>,
    /// A scalar register has its shadow in lane 0.
    shadows: Shadows,
    literals: Rc<[u32]>,
    /// A bit for each lane that the wave has.
    all_lanes: u64,
    pub scc: (bool, Shadow),
}

impl Registers {
    pub fn new(descriptor: &Descriptor, literals: Rc<[u32]>) -> Self {
        let count =
            if descriptor.agprs > 0 { FIRST_AGPR - FIRST_VGPR + descriptor.agprs } else { descriptor.vgprs }.max(1);
        Registers {
            scalars: [JUNK as u32; _],
            vectors: vec![[JUNK as u32; LANES]; count.into()],
            shadows: Shadows::new(vec![WORD; (FIRST_VGPR + count).into()]),
            literals,
            all_lanes: ones(descriptor.lanes),
            scc: (true, Shadow::UNSET.with_bits(1)),
        }
    }

    /// One more than the highest register's number.
    pub fn end(&self) -> usize {
        usize::from(FIRST_VGPR) + self.vectors.len()
    }

    /// How many registers a mask of lanes takes.
    pub fn mask_words(&self) -> u16 {
        self.all_lanes.count_ones() as u16 / 32
    }

    #[inline]
    pub fn pair(&self, first: Register) -> u64 {
        u64::from(self.scalars[usize::from(first) + 1]) << 32 | u64::from(self.scalars[usize::from(first)])
    }

    #[inline]
    pub fn exec(&self) -> u64 {
        self.pair(EXEC) & self.all_lanes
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

    /// The lanes in which an operand has undefined bits.
    #[inline]
    pub fn undefined_lanes(&self, operand: Operand) -> u64 {
        let Operand::Registers(first, words) = operand else { return 0 };
        let lanes =
            (first..first + words).fold(0, |lanes, register| lanes | self.shadows.undefined_lanes(register.into()));
        if first >= FIRST_VGPR { lanes } else { (lanes & 1).wrapping_neg() }
    }

    pub fn shadow(&self, operand: Operand, lane: usize) -> Shadow {
        let Operand::Registers(first, words) = operand else { return Shadow::DEFINED };
        let word = |at: u16| self.shadows.get((first + at).into(), if first >= FIRST_VGPR { lane } else { 0 });
        (0..words.min(2)).fold(Shadow::DEFINED, |whole, at| whole.or(word(at).with_bits(word(at).bits << (32 * at))))
    }

    /// An operand's bits in one lane, with their shadow.
    #[inline]
    pub fn get(&self, operand: Operand, lane: usize) -> (u64, Shadow) {
        let bits = match operand {
            Operand::Registers(first @ FIRST_VGPR.., words) => {
                (first..first + words).rfold(0, |bits, register| bits << 32 | u64::from(self.vector(register)[lane]))
            }
            _ => self.scalar(operand),
        };
        (bits, if self.undefined_lanes(operand) == 0 { Shadow::DEFINED } else { self.shadow(operand, lane) })
    }

    /// The lane matters only to vector registers.
    #[inline]
    pub fn set(&mut self, (first, words): (Register, u16), lane: usize, (bits, shadow): (u64, Shadow)) {
        for (register, shift) in (usize::from(first)..).zip([0, 32]).take(words.into()) {
            let (word, lane) = match register.checked_sub(FIRST_VGPR.into()) {
                Some(position) => (&mut self.vectors[position][lane], lane),
                None => (&mut self.scalars[register], 0),
            };
            *word = (bits >> shift) as u32;
            self.shadows.set(register, lane, shadow.with_bits(shadow.bits >> shift & WORD));
        }
    }

    /// The value is defined.
    #[inline]
    pub fn set_scalar(&mut self, first: Register, words: u16, value: u64) {
        self.set((first, words), 0, (value, Shadow::DEFINED));
    }

    #[inline]
    fn vector(&self, register: Register) -> &[u32; LANES] {
        &self.vectors[usize::from(register - FIRST_VGPR)]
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

    /// The values are defined.
    pub fn set_row(&mut self, first: Register, words: u16, values: &Row, mask: u64) {
        for word in 0..words {
            let register = &mut self.vectors[usize::from(first + word - FIRST_VGPR)];
            match mask {
                u64::MAX => *register = values.map(|value| (value >> (32 * word)) as u32),
                _ => lanes(mask).for_each(|lane| register[lane] = (values[lane] >> (32 * word)) as u32),
            }
            self.shadows.define((first + word).into(), mask);
        }
    }

    pub fn inspect(&self, descriptor: &Descriptor) -> Vec<Inspected> {
        let describe = |first: Register, words: u16, count: u32| {
            let lane = |lane| {
                Some(self.get(Operand::Registers(first, words), lane)).filter(|it| it.1.bits == 0).map(|it| it.0)
            };
            Inspected {
                name: register_name(first),
                width: 32 * u32::from(words),
                is_float: None,
                lanes: (0..count as usize).map(lane).collect(),
            }
        };
        let scalars = (0..descriptor.sgprs).chain([M0]).map(|register| describe(register, 1, 1));
        let masks = [EXEC, VCC].map(|register| describe(register, self.mask_words(), 1));
        let scc = Inspected {
            name: "scc".to_owned(),
            width: 1,
            is_float: Some(false),
            lanes: vec![(self.scc.1.bits == 0).then_some(self.scc.0.into())],
        };
        let vectors = (FIRST_VGPR..FIRST_VGPR + descriptor.vgprs).chain(FIRST_AGPR..FIRST_AGPR + descriptor.agprs);
        scalars
            .chain(masks)
            .chain([scc])
            .chain(vectors.map(|register| describe(register, 1, descriptor.lanes)))
            .collect()
    }
}
