//! Which physical registers of a bank are taken at each position.
//!
//! Positions come in strides. A long segment marks and asks whole strides, and so costs little more than a short one.

use super::ranges::Segment;
use std::ops::{BitOr, BitOrAssign, Range};

const STRIDE: usize = 16;

#[derive(Clone, Copy, Default)]
pub struct RegisterSet([u64; 4]);

impl RegisterSet {
    pub fn of(numbers: Range<usize>) -> RegisterSet {
        let mut set = RegisterSet::default();
        numbers.for_each(|number| set.0[number / 64] |= 1 << (number % 64));
        set
    }

    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 == 1
    }

    pub fn first_absent(&self) -> usize {
        let word = self.0.iter().position(|&word| word != u64::MAX);
        word.map_or(256, |word| 64 * word + self.0[word].trailing_ones() as usize)
    }
}

impl BitOr for RegisterSet {
    type Output = RegisterSet;

    fn bitor(self, other: RegisterSet) -> RegisterSet {
        RegisterSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitOrAssign for RegisterSet {
    fn bitor_assign(&mut self, other: RegisterSet) {
        *self = *self | other;
    }
}

pub struct Timeline {
    positions: Vec<RegisterSet>,
    /// For each stride, what is taken all through it, and what is taken anywhere in it.
    throughout: Vec<RegisterSet>,
    anywhere: Vec<RegisterSet>,
}

/// The strides that a segment meets, each with the positions that it has there unless it has all.
fn pieces(segment: &Segment) -> impl Iterator<Item = (usize, Option<Range<usize>>)> {
    let (start, end) = (segment.start as usize, segment.end as usize);
    (start / STRIDE..end.div_ceil(STRIDE)).map(move |stride| {
        let piece = start.max(stride * STRIDE)..end.min((stride + 1) * STRIDE);
        (stride, (piece.len() < STRIDE).then_some(piece))
    })
}

impl Timeline {
    pub fn new(end: u32) -> Timeline {
        let strides = vec![RegisterSet::default(); (end as usize).div_ceil(STRIDE)];
        Timeline {
            positions: vec![RegisterSet::default(); end as usize],
            throughout: strides.clone(),
            anywhere: strides,
        }
    }

    pub fn taken(&self, segments: &[Segment]) -> RegisterSet {
        let mut taken = RegisterSet::default();
        for segment in segments {
            pieces(segment).for_each(|(stride, piece)| {
                taken |= match piece {
                    Some(piece) => self.positions[piece].iter().fold(self.throughout[stride], |all, &set| all | set),
                    None => self.anywhere[stride],
                }
            });
        }
        taken
    }

    pub fn take(&mut self, segments: &[Segment], register: usize) {
        let (word, bit) = (register / 64 % 4, 1 << (register % 64));
        for segment in segments {
            pieces(segment).for_each(|(stride, piece)| {
                self.anywhere[stride].0[word] |= bit;
                match piece {
                    Some(piece) => self.positions[piece].iter_mut().for_each(|set| set.0[word] |= bit),
                    None => self.throughout[stride].0[word] |= bit,
                }
            });
        }
    }

    pub fn take_at(&mut self, position: u32, registers: RegisterSet) {
        self.positions[position as usize] |= registers;
        self.anywhere[position as usize / STRIDE] |= registers;
    }
}
