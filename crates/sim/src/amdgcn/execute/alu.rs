//! Running scalar and vector arithmetic.

use super::registers::{Registers, Row};
use crate::amdgcn::LANES;
use crate::amdgcn::instruction::*;
use crate::amdgcn::number::{Kind, Type, flush};
use crate::amdgcn::operations::scalar::Flag;
use crate::amdgcn::operations::vector::{Compute, Lane};
use crate::lanes;

pub fn scalar(alu: &ScalarAlu, registers: &mut Registers<'_>) {
    let [a, b] = alu.sources.map(|(operand, ty)| ty.widen(registers.scalar(operand)));
    let result = (alu.compute)(a as i64, b as i64, registers.scc.into()) as u64;
    let ty = alu.target.map_or(Type::U32, |(_, ty)| ty);
    registers.scc = match alu.flag {
        Flag::Kept => registers.scc,
        Flag::NonZero => ty.narrow(result) != 0,
        Flag::Overflow => !ty.holds(result),
        Flag::FirstChosen => result == a && a != b,
        Flag::Compared(condition) => condition.holds(alu.sources[0].1, a, b),
    };
    if let Some((target, _)) = alu.target {
        registers.set_scalar(target, ty.words(), result);
    }
}

#[inline]
fn update(row: &mut Row, change: impl Fn(u64) -> u64) {
    row.iter_mut().for_each(|value| *value = change(*value));
}

/// Bit 0 of `denormal_mode` keeps subnormal `f32` sources, and bit 1 subnormal results.
pub fn vector(alu: &VectorAlu, registers: &mut Registers<'_>, denormal_mode: u32) {
    let denormal_mode = if alu.operation.flushes { 0 } else { denormal_mode };
    let (mut active, ty) = (registers.exec(), alu.result_type);
    let mut flags = if alu.reads_vcc { registers.pair(VCC) } else { 0 };
    let mut merged = match alu.target {
        Some((target, words)) if alu.preserves => registers.row(Operand::Registers(target, words)),
        _ => [0; LANES],
    };
    for part in &alu.parts {
        let mut sources = [[0; LANES]; 3];
        for (row, source) in sources.iter_mut().zip(&part.sources) {
            *row = registers.row(source.operand);
        }
        if let Some(shuffle) = &alu.shuffle {
            active = shuffle_row(shuffle, &mut sources[0], active);
        }
        for (row, source) in sources.iter_mut().zip(&part.sources) {
            prepare(row, source, alu.operation.is_bitwise, denormal_mode & 1 == 0);
        }
        let mut results = [0; LANES];
        flags = compute(alu, part.sources[0].ty, &sources, &mut results, active, flags);
        if alu.clamps {
            update(&mut results, |wide| ty.clamp(wide));
        }
        update(&mut results, |wide| ty.narrow(wide));
        if ty == Type::F32 && denormal_mode & 2 == 0 {
            update(&mut results, flush);
        }
        match part.field {
            None => merged = results,
            Some(Field { shift, ty }) => {
                let insert = |(old, new): (&mut u64, u64)| *old = *old & !(ty.mask() << shift) | ty.widen(new) << shift;
                merged.iter_mut().zip(results).for_each(insert);
            }
        }
    }
    if let Some((target, words)) = alu.target {
        registers.set_row(target, words, &merged, active);
    }
    for target in alu.mask_target.into_iter().chain(alu.sets_exec.then_some(EXEC)) {
        registers.set_scalar(target, 2, flags);
    }
}

/// Gives the lanes that go on.
fn shuffle_row(shuffle: &Shuffle, row: &mut Row, exec: u64) -> u64 {
    let (original, mut active) = (*row, exec & shuffle.enabled_lanes);
    for (lane, source) in shuffle.source_lanes.into_iter().enumerate() {
        match source.filter(|source| exec >> source & 1 == 1) {
            Some(source) => row[lane] = original[usize::from(source)],
            None if shuffle.reads_zero => row[lane] = 0,
            None => active &= !(1 << lane),
        }
    }
    active
}

/// Makes wide values of what the registers hold.
fn prepare(row: &mut Row, source: &Source, is_bitwise: bool, flushes: bool) {
    let ty = source.ty;
    if source.is_lane_mask {
        return row.iter_mut().enumerate().for_each(|(lane, mask)| *mask = *mask >> lane & 1);
    }
    if let Some(field) = source.field {
        update(row, |raw| field.ty.widen(raw >> field.shift));
    }
    if source.absolute {
        update(row, |raw| raw & !ty.sign_bit());
    }
    if source.negated {
        update(row, |raw| raw ^ ty.sign_bit());
    }
    match ty {
        Type { kind: Kind::Float, .. } if is_bitwise => {}
        Type::F32 if flushes => update(row, |raw| Type::F32.widen(flush(raw))),
        Type::F32 => update(row, |raw| Type::F32.widen(raw)),
        _ => update(row, |raw| ty.widen(raw)),
    }
}

/// Gives the mask result, which is zero for inactive lanes.
fn compute(alu: &VectorAlu, ty: Type, [a, b, c]: &[Row; 3], results: &mut Row, active: u64, vcc: u64) -> u64 {
    let mut flags = 0;
    for index in lanes(active) {
        let (a, b, c) = (a[index], b[index], c[index]);
        let flag;
        (results[index], flag) = match alu.operation.compute {
            Compute::Integer(compute) => {
                let result = compute(a as i64, b as i64, c as i64) as u64;
                (result, result >> 32 != 0)
            }
            Compute::Float(compute) => {
                (compute(f64::from_bits(a), f64::from_bits(b), f64::from_bits(c)).to_bits(), false)
            }
            Compute::Compare(condition) => (0, condition.holds(ty, a, b)),
            Compute::General(compute) => {
                let mut lane = Lane { sources: [a, b, c], ty, index, flag: vcc >> index & 1 == 1 };
                (compute(&mut lane), lane.flag)
            }
        };
        flags |= u64::from(flag) << index;
    }
    flags
}

/// The instruction as `s_set_gpr_idx_on` changes it. Beyond the `vgprs` allocated, a source is v0 and a result is lost.
pub fn indexed(alu: &VectorAlu, m0: u64, vgprs: u16) -> VectorAlu {
    let (mut alu, index, operands) = (alu.clone(), m0 as u16 & 0xff, m0 >> 12);
    let moved = |first: Register, words: u16| Some(first + index).filter(|first| first + words <= FIRST_VGPR + vgprs);
    for part in &mut alu.parts {
        for (position, source) in part.sources.iter_mut().enumerate() {
            if let (Operand::Registers(first @ FIRST_VGPR.., words), 1) = (source.operand, operands >> position & 1) {
                source.operand = Operand::Registers(moved(first, words).unwrap_or(FIRST_VGPR), words);
            }
        }
    }
    if operands & 8 != 0 {
        alu.target = alu.target.and_then(|(first, words)| Some((moved(first, words)?, words)));
    }
    alu
}

/// `ds_bpermute_b32`, `ds_permute_b32` and `ds_swizzle_b32`. What no active lane supplies is zero.
pub fn exchange(target: Register, source: Operand, pattern: Exchange, registers: &mut Registers<'_>) {
    let others: Row = match pattern {
        Exchange::Pull(address, offset) | Exchange::Push(address, offset) => {
            registers.row(address).map(|address| (address + offset) / 4 % LANES as u64)
        }
        Exchange::Swizzle(rule) => std::array::from_fn(|lane| swizzled(lane as u64, rule)),
    };
    let (exec, values, mut results) = (registers.exec(), registers.row(source), [0; LANES]);
    for lane in lanes(exec) {
        let other = others[lane] as usize;
        match pattern {
            Exchange::Push(..) => results[other] = values[lane],
            _ => results[lane] = values[other] * (exec >> other & 1),
        }
    }
    registers.set_row(target, 1, &results, exec);
}

/// A rule holds either a choice for each lane of four, or masks to and, or and xor with the lane's number among 32.
fn swizzled(lane: u64, rule: u64) -> u64 {
    if rule & 0x8000 != 0 {
        lane & !3 | rule >> (lane % 4 * 2) & 3
    } else {
        lane & 32 | ((lane & rule | rule >> 5) ^ rule >> 10) & 31
    }
}
