//! Running scalar and vector arithmetic.

use super::registers::{Registers, Row};
use crate::amdgcn::LANES;
use crate::amdgcn::instruction::*;
use crate::amdgcn::number::{Kind, Type, flush};
use crate::amdgcn::operations::Integer;
use crate::amdgcn::operations::scalar::Flag;
use crate::amdgcn::operations::vector::{Compute, Lane};
use crate::definedness::{SAMPLES, SAMPLING_STEPS, Shadow};
use crate::lanes;

pub fn scalar(alu: &ScalarAlu, registers: &mut Registers) {
    let ty = alu.target.map_or(Type::U32, |(_, ty)| ty);
    let evaluate = |[a, b, scc]: [u64; 3]| {
        let (a, b) = (alu.sources[0].1.widen(a), alu.sources[1].1.widen(b));
        let result = (alu.compute)(a as i64, b as i64, scc as i64) as u64;
        let flag = match alu.flag {
            Flag::Kept => scc != 0,
            Flag::NonZero => ty.narrow(result) != 0,
            Flag::Overflow => !ty.holds(result),
            Flag::FirstChosen => result == a && a != b,
            Flag::Compared(condition) => condition.holds(alu.sources[0].1, a, b),
        };
        (result, flag)
    };
    let [a, b] = alu.sources.map(|source| registers.get(source.0, 0));
    let inputs = [a, b, (registers.scc.0.into(), registers.scc.1)];
    let (result, flag) = evaluate(inputs.map(|input| input.0));
    registers.scc = (flag, Shadow::of(inputs, |inputs| evaluate(inputs).1.into()));
    if let Some((target, _)) = alu.target {
        registers.set((target, ty.words()), 0, (result, Shadow::of(inputs, |inputs| evaluate(inputs).0)));
    }
}

/// Sets exec to a function of `source` and exec, and `target` to the old or the new one.
pub fn update_exec(
    (target, words): (Register, u16),
    source: Operand,
    compute: Integer,
    saves_old: bool,
    registers: &mut Registers,
) {
    let inputs = [source, Operand::Registers(EXEC, words)].map(|operand| registers.get(operand, 0));
    let evaluate =
        |[source, exec]: [u64; 2]| compute(source as i64, exec as i64, 0) as u64 & u64::MAX >> (64 - 32 * words);
    let new = (evaluate(inputs.map(|input| input.0)), Shadow::of(inputs, evaluate));
    registers.set((target, words), 0, if saves_old { inputs[1] } else { new });
    registers.set((EXEC, words), 0, new);
    registers.scc = (new.0 != 0, Shadow::DEFINED);
}

/// What a vector instruction gives, before any of it is written.
pub struct Results<'a> {
    alu: &'a VectorAlu,
    values: Row,
    /// The lanes that get a value.
    active: u64,
    flags: (u64, Shadow),
    /// Empty if all are defined.
    shadows: Vec<Shadow>,
}

impl Results<'_> {
    /// Gives the extra steps that it took to follow undefined bits.
    #[inline]
    pub fn commit(&self, registers: &mut Registers) -> u64 {
        if let Some((target, words)) = self.alu.target {
            registers.set_row(target, words, &self.values, self.active);
            for lane in lanes(self.active).take_while(|_| !self.shadows.is_empty()) {
                registers.set((target, words), lane, (self.values[lane], self.shadows[lane]));
            }
        }
        for target in self.alu.mask_target.into_iter().chain(self.alu.sets_exec.then_some(EXEC)) {
            registers.set((target, registers.mask_words()), 0, self.flags);
        }
        if self.shadows.is_empty() { 0 } else { 4 * SAMPLING_STEPS }
    }
}

/// Bit 0 of `denormal_mode` keeps subnormal `f32` sources, and bit 1 subnormal results.
#[inline]
pub fn vector<'a>(alu: &'a VectorAlu, registers: &Registers, denormal_mode: u32) -> Results<'a> {
    let (exec, vcc) = (registers.exec(), Operand::Registers(VCC, registers.mask_words()));
    let mut results = evaluate(alu, (exec, vcc), denormal_mode, &|operand, _| registers.row(operand));
    let kept = alu.target.filter(|_| alu.preserves).map(|(first, words)| Operand::Registers(first, words));
    let inputs = || {
        alu.parts
            .iter()
            .flat_map(|part| &part.sources)
            .map(|it| it.operand)
            .chain(kept)
            .chain(alu.reads_vcc.then_some(vcc))
    };
    let undefined = inputs().fold(0, |lanes, input| lanes | registers.undefined_lanes(input))
        & if alu.shuffle.is_some() { u64::MAX } else { exec };
    if undefined == 0 {
        return results;
    }
    let (mut differing, mut differing_flags) = ([0; LANES], 0);
    for sample in 0..SAMPLES {
        let sampled = evaluate(alu, (exec, vcc), denormal_mode, &|operand, rival| {
            let (mut row, rivals) = (registers.row(operand), registers.row(rival));
            for lane in lanes(registers.undefined_lanes(operand) & (undefined | 1)) {
                row[lane] = registers.shadow(operand, lane).sample(sample, row[lane], rivals[lane]);
            }
            row
        });
        lanes(results.active).for_each(|lane| differing[lane] |= sampled.values[lane] ^ results.values[lane]);
        differing_flags |= sampled.flags.0 ^ results.flags.0;
    }
    let merged = |lane: usize| inputs().fold(Shadow::DEFINED, |merged, input| merged.or(registers.shadow(input, lane)));
    results.shadows = (0..LANES)
        .map(|lane| if differing[lane] == 0 { Shadow::DEFINED } else { merged(lane).with_bits(differing[lane]) })
        .collect();
    results.flags.1 = merged(differing_flags.trailing_zeros() as usize % LANES).with_bits(differing_flags);
    results
}

#[inline]
fn update(row: &mut Row, change: impl Fn(u64) -> u64) {
    row.iter_mut().for_each(|value| *value = change(*value));
}

/// `fetch` gets an operand, and the one that it may be compared with.
fn evaluate<'a>(
    alu: &'a VectorAlu,
    (mut active, vcc): (u64, Operand),
    denormal_mode: u32,
    fetch: &dyn Fn(Operand, Operand) -> Row,
) -> Results<'a> {
    let (denormal_mode, ty) = (if alu.operation.flushes { 0 } else { denormal_mode }, alu.result_type);
    let mut flags = if alu.reads_vcc { fetch(vcc, Operand::ZERO)[0] } else { 0 };
    let mut merged = match alu.target {
        Some((target, words)) if alu.preserves => fetch(Operand::Registers(target, words), Operand::ZERO),
        _ => [0; LANES],
    };
    for part in &alu.parts {
        let mut sources = [[0; LANES]; 3];
        for (at, (row, source)) in sources.iter_mut().zip(&part.sources).enumerate() {
            *row = fetch(source.operand, part.sources.get(at ^ 1).map_or(Operand::ZERO, |rival| rival.operand));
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
        match ty {
            Type::F32 => update(&mut results, |wide| Type::F32.narrow(wide)),
            Type::F16 => update(&mut results, |wide| ty.narrow(wide)),
            _ => update(&mut results, |wide| wide & ty.mask()),
        }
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
    Results { alu, values: merged, active, flags: (flags, Shadow::DEFINED), shadows: Vec::new() }
}

/// Gives the lanes that go on.
fn shuffle_row(shuffle: &Shuffle, row: &mut Row, exec: u64) -> u64 {
    let (original, mut active) = (*row, exec & shuffle.enabled_lanes);
    for (lane, source) in shuffle.source_lanes.into_iter().enumerate() {
        match source.filter(|source| shuffle.reads_inactive || exec >> source & 1 == 1) {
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
        Type::I32 => update(row, |raw| Type::I32.widen(raw)),
        Type { kind: Kind::Unsigned, .. } => update(row, |raw| raw & ty.mask()),
        _ => update(row, |raw| ty.widen(raw)),
    }
}

/// Gives the mask result, which is zero for inactive lanes.
fn compute(alu: &VectorAlu, ty: Type, sources: &[Row; 3], results: &mut Row, active: u64, vcc: u64) -> u64 {
    let float = f64::from_bits;
    match alu.operation.compute {
        Compute::Integer(compute) => each_lane(sources, results, active, |[a, b, c], _| {
            let result = compute(a as i64, b as i64, c as i64) as u64;
            (result, result >> 32 != 0)
        }),
        Compute::Float(compute) => {
            each_lane(sources, results, active, |[a, b, c], _| (compute(float(a), float(b), float(c)).to_bits(), false))
        }
        Compute::Compare(condition) => {
            each_lane(sources, results, active, |[a, b, _], _| (0, condition.holds(ty, a, b)))
        }
        Compute::General(compute) => each_lane(sources, results, active, |sources, index| {
            let mut lane = Lane { sources, ty, index, flag: vcc >> index & 1 == 1 };
            (compute(&mut lane), lane.flag)
        }),
    }
}

#[inline]
fn each_lane(
    [a, b, c]: &[Row; 3],
    results: &mut Row,
    active: u64,
    compute: impl Fn([u64; 3], usize) -> (u64, bool),
) -> u64 {
    lanes(active).fold(0, |flags, lane| {
        let flag;
        (results[lane], flag) = compute([a[lane], b[lane], c[lane]], lane);
        flags | u64::from(flag) << lane
    })
}

/// The instruction with `index` added to the registers of some `operands`: a bit for each source, and 8 for the result.
/// Beyond the `vgprs` allocated, a source is v0 and a result is lost.
pub fn indexed(alu: &VectorAlu, index: u64, operands: u64, vgprs: u16) -> VectorAlu {
    let (mut alu, index) = (alu.clone(), index.min(1024) as u16);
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
