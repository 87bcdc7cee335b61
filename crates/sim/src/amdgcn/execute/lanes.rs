//! Running the instructions by which lanes trade values.

use super::registers::Registers;
use crate::amdgcn::LANES;
use crate::amdgcn::instruction::*;
use crate::definedness::Shadow;
use crate::lanes;

const ZERO: (u64, Shadow) = (0, Shadow::DEFINED);

/// `ds_bpermute_b32`, `ds_permute_b32` and `ds_swizzle_b32`, among groups of `reach` lanes. What no active lane supplies is zero.
pub fn exchange(target: Register, source: Operand, pattern: Exchange, reach: usize, registers: &mut Registers) {
    let (exec, mut results) = (registers.exec(), [ZERO; LANES]);
    for lane in lanes(exec) {
        let (other, doubt) = match pattern {
            Exchange::Pull(address, offset) | Exchange::Push(address, offset) => {
                let (address, shadow) = registers.get(address, lane);
                let doubt = shadow.with_bits(if shadow.bits & (4 * reach as u64 - 4) == 0 { 0 } else { u64::MAX });
                (lane / reach * reach + (address + offset) as usize / 4 % reach, doubt)
            }
            Exchange::Swizzle(rule) => (swizzled(lane as u64, rule) as usize, Shadow::DEFINED),
        };
        let (to, from) = if let Exchange::Push(..) = pattern { (other, lane) } else { (lane, other) };
        let (bits, shadow) = if exec >> from & 1 == 1 { registers.get(source, from) } else { ZERO };
        results[to] = (bits, shadow.or(doubt));
    }
    lanes(exec).for_each(|lane| registers.set((target, 1), lane, results[lane]));
}

/// A rule holds either a choice for each lane of four, or masks to and, or and xor with the lane's number among 32.
fn swizzled(lane: u64, rule: u64) -> u64 {
    if rule & 0x8000 != 0 {
        lane & !3 | rule >> (lane % 4 * 2) & 3
    } else {
        lane & 32 | ((lane & rule | rule >> 5) ^ rule >> 10) & 31
    }
}

pub fn permute(permute: &Permute, registers: &mut Registers) {
    let [low, high] = permute.selectors.map(|selector| registers.scalar(selector));
    let (exec, choices) = (registers.exec(), high << 32 | low & 0xffff_ffff);
    let result = |lane: usize| {
        let from = (lane & !15 ^ permute.flip) | (choices >> (lane % 16 * 4) & 15) as usize;
        match permute.reads_inactive || exec >> from & 1 == 1 {
            true => Some((lane, registers.get(permute.source, from))),
            false => permute.reads_zero.then_some((lane, ZERO)),
        }
    };
    let results: Vec<_> = lanes(exec).filter_map(result).collect();
    results.into_iter().for_each(|(lane, value)| registers.set((permute.target, 1), lane, value));
}

/// Each side is a register, with the position and the mask of the bits that it trades.
pub fn swap(sides: [(Register, u32); 2], bits: u64, registers: &mut Registers) {
    for lane in lanes(registers.exec()) {
        let old = sides.map(|(register, _)| registers.get(Operand::Registers(register, 1), lane));
        for (at, (register, shift)) in sides.into_iter().enumerate() {
            let (own, (other, from)) =
                (registers.get(Operand::Registers(register, 1), lane), (old[1 - at], sides[1 - at].1));
            let blend = |own: u64, other: u64| own & !(bits << shift) | (other >> from & bits) << shift;
            let shadow = other.1.or(own.1).with_bits(blend(own.1.bits, other.1.bits));
            registers.set((register, 1), lane, (blend(own.0, other.0), shadow));
        }
    }
}
