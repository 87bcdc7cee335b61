//! Which bits of a value come from memory or registers that nobody has written.
//!
//! Operations need no rules of their own for this. When an input has undefined bits, the operation runs again with
//! [`SAMPLES`] other settings of those bits, and the bits of the result that change are undefined. So masking, selecting
//! and packing define exactly what they should, and an error of this method hides a fault instead of inventing one.

use crate::engine::{MOST_LANES, Site, lanes};
use crate::memory::Space;

pub const SAMPLES: usize = 9;
/// What sampling a warp's instruction counts towards the step limit.
pub const SAMPLING_STEPS: u64 = 4 * SAMPLES as u64;

/// What unwritten registers and memory hold. It is huge as an integer and as a float, and no valid address.
pub const JUNK: u64 = 0x7bad_beef_7bad_beef;

/// The load that brought undefined bits in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub site: Site,
    pub space: Space,
    pub address: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shadow {
    /// The undefined ones.
    pub bits: u64,
    pub origin: Option<Origin>,
}

impl Shadow {
    pub const DEFINED: Shadow = Shadow { bits: 0, origin: None };
    pub const UNSET: Shadow = Shadow { bits: u64::MAX, origin: None };

    pub fn with_bits(self, bits: u64) -> Shadow {
        Shadow { bits, ..self }
    }

    pub fn or(self, other: Shadow) -> Shadow {
        let origin = self.origin.filter(|_| self.bits != 0).or(other.origin.filter(|_| other.bits != 0));
        Shadow { bits: self.bits | other.bits, origin }
    }

    /// `value` with its undefined bits as one sample has them. One sample copies `rival`, the operand that it may be
    /// compared with. Copies of one undefined value get the same bits, so that they still cancel.
    pub fn sample(self, sample: usize, value: u64, rival: u64) -> u64 {
        let salt = self.origin.map_or(0, |origin| u64::from(origin.address) + 1);
        let fill = match sample {
            0 => 0,
            1 => u64::MAX,
            2 => 1,
            3 => rival,
            4 => 0x7e7e_7e7e_7e7e_7e7e,
            5 => 0x8080_8080_8080_8080,
            6 => 0xfbfb_fbfb_fbfb_fbfb,
            _ => {
                let mixed = (salt << 8 | sample as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                mixed ^ mixed >> 29
            }
        };
        value & !self.bits | fill & self.bits
    }

    /// The shadow of what `compute` makes of one lane's inputs.
    pub fn of<const COUNT: usize>(inputs: [(u64, Shadow); COUNT], compute: impl Fn([u64; COUNT]) -> u64) -> Shadow {
        let merged = inputs.iter().fold(Shadow::DEFINED, |merged, input| merged.or(input.1));
        if merged.bits == 0 {
            return merged;
        }
        let actual = compute(inputs.map(|input| input.0));
        let sampled = |sample| {
            let rival = |at: usize| inputs.get(at ^ 1).map_or(0, |input| input.0);
            compute(std::array::from_fn(|at| inputs[at].1.sample(sample, inputs[at].0, rival(at))))
        };
        merged.with_bits((0..SAMPLES).fold(0, |bits, sample| bits | sampled(sample) ^ actual))
    }

    /// Whether the undefined bits could be a struct's padding, given that the value starts `offset` bytes into a store.
    /// Padding follows a field, and ends where a byte does.
    pub fn could_be_padding(self, offset: u64) -> bool {
        let last_bits_of_runs = self.bits & !(self.bits >> 1);
        (offset > 0 || self.bits & 1 == 0) && last_bits_of_runs & 0x7f7f_7f7f_7f7f_7f7f == 0
    }
}

/// The shadows of a warp's registers. Nearly all are defined, and cost one word.
pub struct Shadows {
    undefined_lanes: Vec<u64>,
    /// The bits that are undefined at the start, and in any undefined lane of a register without details.
    unset_bits: Vec<u64>,
    details: Vec<Option<Box<[Shadow; MOST_LANES]>>>,
}

impl Shadows {
    pub fn new(unset_bits: Vec<u64>) -> Shadows {
        let undefined_lanes = unset_bits.iter().map(|&bits| if bits == 0 { 0 } else { u64::MAX }).collect();
        Shadows { undefined_lanes, unset_bits, details: Vec::new() }
    }

    pub fn add_register(&mut self) {
        self.undefined_lanes.push(0);
        self.unset_bits.push(0);
    }

    fn unset(&self, register: usize) -> Shadow {
        Shadow::UNSET.with_bits(self.unset_bits[register])
    }

    #[inline]
    pub fn undefined_lanes(&self, register: usize) -> u64 {
        self.undefined_lanes[register]
    }

    #[inline]
    pub fn define(&mut self, register: usize, mask: u64) {
        self.undefined_lanes[register] &= !mask;
    }

    #[inline]
    pub fn get(&self, register: usize, lane: usize) -> Shadow {
        match self.details.get(register) {
            _ if self.undefined_lanes[register] >> lane & 1 == 0 => Shadow::DEFINED,
            Some(Some(details)) => details[lane],
            _ => self.unset(register),
        }
    }

    pub fn set(&mut self, register: usize, lane: usize, shadow: Shadow) {
        if shadow.bits == 0 {
            return self.define(register, 1 << lane);
        }
        self.undefined_lanes[register] |= 1 << lane;
        if self.details.len() <= register {
            self.details.resize_with(register + 1, || None);
        }
        let unset = self.unset(register);
        if shadow != unset || self.details[register].is_some() {
            self.details[register].get_or_insert_with(|| Box::new([unset; MOST_LANES]))[lane] = shadow;
        }
    }

    #[inline]
    pub fn copy(&mut self, to: usize, from: usize, mask: u64) {
        let undefined = self.undefined_lanes[from] & mask;
        self.define(to, mask & !undefined);
        lanes(undefined).for_each(|lane| self.set(to, lane, self.get(from, lane)));
    }
}
