//! The vectors that come back after legalisation: those of joined accesses, and the pairs of packed arithmetic.

use super::emit::{Source, are_scalar};
use super::float::{Format, as_pair};
use super::{Selector, Words, widened};
use crate::isa::*;
use crate::mir::{Bank, Operand, ZERO};
use warpglass_ir::{BinaryOp, CastOp, ConstKind, EntityRef, InstData, Intrinsic, Op as IrOp, Type, Value};

impl Selector<'_> {
    fn lane_bits(&self, vector: Type) -> u32 {
        self.module.types.scalar_bits(self.module.types.scalar(vector)).unwrap_or(32)
    }

    /// The words of any value.
    pub(super) fn words(&mut self, value: Value) -> Words {
        let ty = self.type_of(value);
        let lanes: Vec<Value> = match (value.as_inst(), self.module.const_kind(value)) {
            (Some(inst), _) => return self.values[inst.index()],
            (_, Some(ConstKind::Aggregate(lanes))) => lanes.iter().map(|&lane| lane.into()).collect(),
            (_, Some(&ConstKind::Splat(lane))) => {
                vec![lane.into(); self.module.types.member_count(ty).unwrap_or(0) as usize]
            }
            _ => return widened(self.pair(value)),
        };
        let bits_of = |&lane: &Value| u128::from(self.module.as_bits(lane).unwrap_or(0));
        let bits = lanes.iter().map(bits_of).rfold(0, |all: u128, lane| all << self.lane_bits(ty) | lane);
        [0, 32, 64, 96].map(|shift| Operand::Imm((bits >> shift) as i32))
    }

    /// For an `extractelement`, the word that its lane starts in, and the bit.
    pub(super) fn lane_place(&mut self, extraction: &InstData) -> Option<(Operand, u32)> {
        let start = self.module.as_int(extraction.operands[1])? as u32 * self.lane_bits(extraction.ty);
        Some((*self.words(extraction.operands[0]).get(start as usize / 32)?, start % 32))
    }

    pub(super) fn extract_element(&mut self, data: &InstData) -> Option<Words> {
        let (word, offset) = self.lane_place(data)?;
        let (index, words) = (self.module.as_int(data.operands[1])? as usize, self.words(data.operands[0]));
        let high = if self.is_wide(data.ty) { words[2 * index + 1] } else { ZERO };
        Some(widened([self.with_constant(BinaryOp::LShr, word, offset as i32), high]))
    }

    pub(super) fn vector_operation(&mut self, data: &InstData) -> Option<Words> {
        match (data.op, &data.operands[..]) {
            (IrOp::InsertElement, &[vector, lane, index]) => {
                self.insert_element(vector, lane, self.module.as_int(index)? as u32)
            }
            (IrOp::Cast(CastOp::Bitcast), &[value]) => Some(self.words(value)),
            _ => self.packed(data),
        }
    }

    /// Vectors are filled from their first lane on, so nothing above the new lane has to be kept.
    fn insert_element(&mut self, vector: Value, lane: Value, index: u32) -> Option<Words> {
        let (mut words, bits) = (self.words(vector), self.lane_bits(self.type_of(vector)));
        let (at, offset) = ((index * bits / 32) as usize, index * bits % 32);
        if bits >= 32 {
            let count = bits as usize / 32;
            words.get_mut(at..at + count)?.copy_from_slice(&self.pair(lane)[..count]);
            return Some(words);
        }
        let extraction = self.definition(lane).filter(|data| data.op == IrOp::ExtractElement);
        let (source, from) = extraction.and_then(|data| self.lane_place(data)).unwrap_or_else(|| (self.word(lane), 0));
        let old = *words.get(at)?;
        words[at] = match (old, source) {
            _ if from == offset && (offset == 0 || source == old) => source,
            _ if offset == 0 => self.word(lane),
            (Operand::Imm(old), Operand::Imm(new)) => Operand::Imm(old & ((1 << offset) - 1) | new >> from << offset),
            _ if bits == 16 && from == 0 && are_scalar(&[old, source]) => self.salu(S_PACK, [old, source]),
            _ => {
                // A selector counts the bytes of the old word and then those of the new. 12 gives zero.
                let selector = |byte: u32| match (8 * byte).checked_sub(offset) {
                    None => byte,
                    Some(within) if within < bits => 4 + (from + within) / 8,
                    Some(_) => 12,
                } as u8;
                self.valu(V_PERM, [source, old, Operand::Imm(i32::from_le_bytes([0, 1, 2, 3].map(selector)))])
            }
        };
        Some(words)
    }

    fn packed(&mut self, data: &InstData) -> Option<Words> {
        let format = Format::of(self.module.types.scalar(data.ty))?;
        let (op, inputs) = match (data.op, self.module.intrinsic(data)) {
            (IrOp::FNeg, _) => {
                let (sign, mut words) = (
                    if format == Format::Half { 0x8000_8000u32 as i32 } else { i32::MIN },
                    self.words(data.operands[0]),
                );
                words[..=format as usize]
                    .iter_mut()
                    .for_each(|word| *word = self.with_constant(BinaryOp::Xor, *word, sign));
                return Some(words);
            }
            (IrOp::Binary(BinaryOp::FAdd | BinaryOp::FSub), _) => (V_PK_ADD.get(format as usize)?, &data.operands[..]),
            (IrOp::Binary(BinaryOp::FMul), _) => (V_PK_MUL.get(format as usize)?, &data.operands[..]),
            (_, Some(Intrinsic::Fma)) => (V_PK_FMA.get(format as usize)?, &data.operands[1..]),
            (_, Some(Intrinsic::MinNum)) if format == Format::Half => (V_PK_MIN_F16, &data.operands[1..]),
            (_, Some(Intrinsic::MaxNum)) if format == Format::Half => (V_PK_MAX_F16, &data.operands[1..]),
            _ => return None,
        };
        let mut sources: Vec<Source> = inputs.iter().map(|&input| self.packed_source(input, format)).collect();
        if data.op == IrOp::Binary(BinaryOp::FSub) {
            sources[1] = -sources[1];
        }
        let result = self.code.new_register(Bank::Vector, op.width);
        self.valu_into(op, &[result], &mut sources);
        Some(widened(as_pair(result)))
    }

    /// One scalar can serve both halves. No literal is used, since the processors differ in what it would mean.
    fn packed_source(&mut self, mut vector: Value, format: Format) -> Source {
        let mut source = Source::from(ZERO);
        if let Some(negation) = self.definition(vector).filter(|data| data.op == IrOp::FNeg) {
            (vector, source.is_negated) = (negation.operands[0], true);
        }
        let insertion = |vector: Value| self.definition(vector).filter(|data| data.op == IrOp::InsertElement);
        let both =
            insertion(vector).and_then(|second| Some([insertion(second.operands[0])?.operands[1], second.operands[1]]));
        let mut words = self.words(vector);
        if let Some([scalar, _]) = both.filter(|both| both[0] == both[1]) {
            source.is_low_only = true;
            if let Some(operand) = self.module.as_bits(scalar).and_then(|bits| format.inline(bits)) {
                return Source { operand, ..source };
            }
            words[0] = self.word(scalar);
            if format == Format::Single && words[0].slice().is_some() {
                source.operand = self.code.new_register(words[0].bank().unwrap_or(Bank::Vector), 2);
                self.copy(source.operand.part(0, 1), words[0]);
                self.emit(UNDEFINED, &[source.operand.part(1, 1)], &[]);
                return source;
            }
        }
        let words = &words[..=format as usize];
        Source { operand: self.tuple(if are_scalar(words) { Bank::Scalar } else { Bank::Vector }, words), ..source }
    }
}
