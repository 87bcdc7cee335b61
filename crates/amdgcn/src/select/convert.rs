//! Casts.

use super::emit::{Source, are_scalar};
use super::float::{Format, as_pair};
use super::{Pair, Selector};
use crate::isa::*;
use crate::mir::{Bank, ONES, Operand, Special, ZERO};
use warpglass_ir::CastOp::{self, *};
use warpglass_ir::{AddressSpace, BinaryOp, IntPredicate, Op as IrOp, Type, Value};

impl Selector<'_> {
    pub(super) fn cast(&mut self, op: CastOp, value: Value, to: Type) -> Option<Pair> {
        let (from, [low, high]) = (self.type_of(value), self.pair(value));
        Some(match (op, from) {
            (ZExt, Type::I1) => [self.choose_by(value, Operand::Imm(1), ZERO), ZERO],
            (SExt, Type::I1) => {
                let word = self.choose_by(value, ONES, ZERO);
                [word, if to == Type::I64 { word } else { ZERO }]
            }
            (ZExt, Type::I8 | Type::I16) => [self.zero_extended(value, if from == Type::I8 { 8 } else { 16 }), ZERO],
            (SExt, Type::I8 | Type::I16) if to == Type::I32 => {
                [self.field(low, 0, if from == Type::I8 { 8 } else { 16 }, true), ZERO]
            }
            (SExt, Type::I32) if self.known(value)?.is_non_negative() => [low, ZERO],
            (SExt, Type::I32) => [low, self.with_constant(BinaryOp::AShr, low, 31)],
            (ZExt | Trunc | Bitcast | PtrToInt | PtrToAddr | IntToPtr, _) if to != Type::I1 => {
                [low, if self.is_wide(to) { high } else { ZERO }]
            }
            (AddrSpaceCast, _) => self.cast_pointer(value, to, true)?,
            (FpExt | FpTrunc, _) => {
                let source = self.float_source(value);
                as_pair(self.change_format(source, Format::of(from)?, Format::of(to)?)?)
            }
            (UiToFp | SiToFp, Type::I32) if to != Type::F16 => as_pair(
                self.valu(Format::of(to)?.among(if op == SiToFp { V_FROM_SIGNED } else { V_FROM_UNSIGNED }), [low]),
            ),
            (UiToFp | SiToFp, Type::I64) if to == Type::F64 => self.wide_to_double([low, high], op == SiToFp),
            (FpToUi | FpToSi, Type::F64) if to == Type::I64 => self.double_to_wide(value, op == FpToSi),
            (FpToUi | FpToSi, Type::F32 | Type::F64) if to == Type::I32 => {
                let (format, source) = (Format::of(from)?, self.float_source(value));
                let result = self.valu(format.among(if op == FpToSi { V_TO_SIGNED } else { V_TO_UNSIGNED }), [source]);
                // This brings the rest of a uniform division back to the scalar unit.
                [if self.is_uniform(value) { self.in_bank(Bank::Scalar, result) } else { result }, ZERO]
            }
            _ => return None,
        })
    }

    fn zero_extended(&mut self, value: Value, width: u32) -> Operand {
        let (word, offset) = match self.definition(value) {
            Some(data) if data.op == IrOp::ExtractElement => self.lane_place(data).unwrap_or((ZERO, 0)),
            Some(data) if !matches!(data.op, IrOp::Load(_)) => (self.word(value), 0),
            _ => return self.word(value),
        };
        self.field(word, offset, width, false)
    }

    fn change_format(&mut self, source: Source, from: Format, to: Format) -> Option<Operand> {
        Some(match (from, to) {
            (Format::Half, Format::Single) => self.valu(V_CVT_F32_F16, [source]),
            (Format::Single, Format::Half) => self.valu(V_CVT_F16_F32, [source]),
            (Format::Single, Format::Double) => self.valu(V_CVT_F64_F32, [source]),
            (Format::Double, Format::Single) => self.valu(V_CVT_F32_F64, [source]),
            _ => return None,
        })
    }

    /// Both halves convert exactly, so only the sum rounds.
    fn wide_to_double(&mut self, [low, high]: Pair, is_signed: bool) -> Pair {
        let upper = self.valu(Format::Double.among(if is_signed { V_FROM_SIGNED } else { V_FROM_UNSIGNED }), [high]);
        let upper = self.valu(Format::Double.among(V_LDEXP), [upper, Operand::Imm(32)]);
        let lower = self.valu(Format::Double.among(V_FROM_UNSIGNED), [low]);
        self.valu(&V_FADD[Format::Double as usize], [upper, lower]).halves()
    }

    /// Splits the whole part at 2³². Every step is exact.
    fn double_to_wide(&mut self, value: Value, is_signed: bool) -> Pair {
        let (double, source) = (Format::Double, self.float_source(value));
        let whole = self.valu(&V_TRUNC[double as usize], [source]);
        let scaled = self.valu(double.among(V_LDEXP), [whole, Operand::Imm(-32)]);
        let upper = self.valu(&V_FLOOR[double as usize], [scaled]);
        let two_to_32 = Source::from(self.wide_source([ZERO, Operand::Imm((1023 + 32) << 20)]));
        let lower = self.valu(&V_FMA[double as usize], [upper.into(), -two_to_32, whole.into()]);
        let high = if is_signed { V_TO_SIGNED } else { V_TO_UNSIGNED };
        [self.valu(double.among(V_TO_UNSIGNED), [lower]), self.valu(double.among(high), [upper])]
    }

    /// A flat address is a narrow one under the upper half of its space's window. Null has to stay null.
    pub(super) fn cast_pointer(&mut self, pointer: Value, to: Type, may_be_null: bool) -> Option<Pair> {
        let (from, pair, null) = (self.type_of(pointer), self.pair(pointer), Operand::Imm(self.convention.narrow_null));
        let (converted, nulls) = match (self.is_wide(from), self.is_wide(to)) {
            (true, true) => return Some(pair),
            (true, false) => ([pair[0], ZERO], [ZERO, null]),
            (false, true) if to == Type::PTR => {
                let is_shared = self.module.types.address_space(from) == Some(AddressSpace::SHARED);
                let window = Operand::Special(if is_shared { Special::SharedBase } else { Special::PrivateBase });
                ([pair[0], self.salu(S_MOV_64, [window]).part(1, 1)], [null, ZERO])
            }
            _ => return None,
        };
        if !may_be_null {
            return Some(converted);
        }
        let is_wide = self.is_wide(from);
        let sides = [if is_wide { self.wide_source(pair) } else { pair[0] }, nulls[0]];
        let results = [[converted[0], nulls[1]], [converted[1], ZERO]];
        if are_scalar(&sides) {
            let results = results.map(|sources| self.scalar_sources(sources));
            self.emit(&S_CMP[usize::from(is_wide)][IntPredicate::Ne as usize], &[], &sides);
            return Some(results.map(|it| if it[0] == it[1] { it[0] } else { self.salu(S_CSELECT, it) }));
        }
        let is_object = self.compare_lanes(IntPredicate::Ne, sides, is_wide);
        Some(results.map(|it| if it[0] == it[1] { it[0] } else { self.choose(is_object, it[0], it[1]) }))
    }
}
