//! Arithmetic, comparisons, casts and intrinsics.
//!
//! naga picks signed or unsigned behaviour by an operand's type and not by the opcode, so signed operations get
//! signed operands. WGSL may assume that there is no NaN, so NaN is told by its bits.

use super::Emitter;
use super::writer::Kind;
use rspirv::dr::Operand;
use rspirv::spirv::{GlslStd450Op as Glsl, Op as Opcode, Word};
use smallvec::SmallVec;
use warpglass_ir::*;

fn binary_opcode(op: BinaryOp, kind: Kind) -> Option<(Opcode, Kind)> {
    use BinaryOp::*;
    let opcode = match (op, kind) {
        (SDiv, _) => return Some((Opcode::SDiv, Kind::Signed)),
        (SRem, _) => return Some((Opcode::SRem, Kind::Signed)),
        (AShr, _) => return Some((Opcode::ShiftRightArithmetic, Kind::Signed)),
        (And, Kind::Bool) => Opcode::LogicalAnd,
        (Or, Kind::Bool) => Opcode::LogicalOr,
        (Xor, Kind::Bool) => Opcode::LogicalNotEqual,
        (_, Kind::Bool) | (FRem, _) => return None,
        (Add, _) => Opcode::IAdd,
        (Sub, _) => Opcode::ISub,
        (Mul, _) => Opcode::IMul,
        (UDiv, _) => Opcode::UDiv,
        (URem, _) => Opcode::UMod,
        (Shl, _) => Opcode::ShiftLeftLogical,
        (LShr, _) => Opcode::ShiftRightLogical,
        (And, _) => Opcode::BitwiseAnd,
        (Or, _) => Opcode::BitwiseOr,
        (Xor, _) => Opcode::BitwiseXor,
        (FAdd, _) => Opcode::FAdd,
        (FSub, _) => Opcode::FSub,
        (FMul, _) => Opcode::FMul,
        (FDiv, _) => Opcode::FDiv,
    };
    Some((opcode, kind))
}

/// The inverse square root is within 2 ULP. The others have looser or absolute bounds, and so need `afn`.
pub fn maths_instruction(intrinsic: Intrinsic, flags: Flags) -> Option<Glsl> {
    let Intrinsic::Math(function) = intrinsic else { return None };
    Some(match (function.stem(), flags.contains(Flags::AFN)) {
        ("rsqrt", _) => Glsl::InverseSqrt,
        ("exp2", true) => Glsl::Exp2,
        ("log2", true) => Glsl::Log2,
        ("sin", true) => Glsl::Sin,
        ("cos", true) => Glsl::Cos,
        _ => return None,
    })
}

impl Emitter<'_> {
    /// The operands as `kind`. If all are constant the first is hidden, so that WGSL does not evaluate the operation.
    fn operands(&mut self, values: &[Value], kind: Kind) -> SmallVec<[Word; 3]> {
        let are_constant = values.iter().all(|value| value.as_const().is_some());
        let operand = |(index, &value): (usize, &Value)| match self.module.as_int(value) {
            Some(bits) if kind == Kind::Signed && !are_constant && bits != 1 << 31 => {
                self.out.constant(kind, bits as u32)
            }
            _ => {
                let id = if are_constant && index == 0 { self.opaque(value) } else { self.value(value) };
                self.out.convert(id, self.kind(value), kind)
            }
        };
        values.iter().enumerate().map(operand).collect()
    }

    /// An operation that works on `kind`, with its result as the IR's type.
    fn apply(&mut self, opcode: Opcode, kind: Kind, data: &InstData) -> Word {
        let operands = self.operands(&data.operands, kind);
        self.out.compute(opcode, Kind::of(data.ty), &operands)
    }

    pub(super) fn arithmetic(&mut self, data: &InstData) -> Option<Word> {
        let kind = Kind::of(data.ty);
        Some(match (data.op, &data.operands[..]) {
            (Op::Freeze, &[value]) => self.opaque(value),
            (Op::FNeg, _) => self.apply(Opcode::FNegate, kind, data),
            (Op::Binary(BinaryOp::Xor), &[value, ones]) if self.module.as_signed(ones) == Some(-1) => {
                let value = self.value(value);
                self.out.compute(if kind == Kind::Bool { Opcode::LogicalNot } else { Opcode::Not }, kind, &[value])
            }
            (Op::Binary(op), &[left, right]) => self.binary(op, kind, left, right)?,
            (Op::ICmp(predicate), _) => {
                use Opcode::*;
                let unsigned = [IEqual, INotEqual, UGreaterThan, UGreaterThanEqual, ULessThan, ULessThanEqual];
                let signed = [SGreaterThan, SGreaterThanEqual, SLessThan, SLessThanEqual];
                let opcode = *unsigned.iter().chain(&signed).nth(predicate as usize)?;
                self.apply(opcode, if predicate.is_signed() { Kind::Signed } else { Kind::Unsigned }, data)
            }
            (Op::FCmp(predicate), &[left, right]) => self.fcmp(predicate, [left, right], data.flags),
            (Op::Select, &[condition, if_true, if_false]) => {
                let operands = [self.value(condition), self.value(if_true), self.value(if_false)];
                self.out.compute(Opcode::Select, kind, &operands)
            }
            (Op::Cast(op), &[value]) => self.cast(op, value, data)?,
            (Op::Call(_), [_, arguments @ ..]) => self.intrinsic(self.module.intrinsic(data)?, arguments, kind)?,
            _ => return None,
        })
    }

    fn binary(&mut self, op: BinaryOp, kind: Kind, left: Value, right: Value) -> Option<Word> {
        let (opcode, working) = binary_opcode(op, kind)?;
        let constant = right.as_const().map(|_| self.module.as_int(right).unwrap_or(0));
        let is_refused =
            constant.is_some_and(|bits| (op.is_int_division() && bits == 0) || (op.is_shift() && bits >= 32));
        let operands = if op.is_shift() || is_refused {
            let first = if constant.is_some() { self.opaque(left) } else { self.value(left) };
            let second = if is_refused { self.opaque(right) } else { self.value(right) };
            let second = if op.is_shift() { second } else { self.out.convert(second, kind, working) };
            SmallVec::from_slice(&[self.out.convert(first, kind, working), second])
        } else {
            self.operands(&[left, right], working)
        };
        let result = self.out.compute(opcode, working, &operands);
        Some(self.out.convert(result, working, kind))
    }

    fn is_nan(&mut self, value: Value) -> Word {
        let bits = self.operands(&[value], Kind::Unsigned)[0];
        let [mask, infinity] = [0x7fff_ffff, 0x7f80_0000].map(|bits| self.out.constant(Kind::Unsigned, bits));
        let magnitude = self.out.compute(Opcode::BitwiseAnd, Kind::Unsigned, &[bits, mask]);
        self.out.compute(Opcode::UGreaterThan, Kind::Bool, &[magnitude, infinity])
    }

    fn may_be_nan(&self, value: Value) -> bool {
        self.module.as_bits(value).is_none_or(|bits| f32::from_bits(bits as u32).is_nan())
    }

    fn fcmp(&mut self, predicate: FloatPredicate, values: [Value; 2], flags: Flags) -> Word {
        use Opcode::*;
        let operands = self.operands(&values, Kind::Float);
        let opcodes = [FOrdEqual, FOrdGreaterThan, FOrdGreaterThanEqual, FOrdLessThan, FOrdLessThanEqual, FOrdNotEqual];
        let mut result = match predicate as usize & 7 {
            never_or_always @ (0 | 7) => self.out.constant(Kind::Bool, never_or_always as u32 & 1),
            relation => self.out.compute(opcodes[relation - 1], Kind::Bool, &operands),
        };
        let outcome = self.out.constant(Kind::Bool, predicate.holds_for_nan().into());
        for value in values {
            if self.may_be_nan(value) && !flags.contains(Flags::NNAN) {
                let is_nan = self.is_nan(value);
                result = self.out.compute(Select, Kind::Bool, &[is_nan, outcome, result]);
            }
        }
        result
    }

    fn cast(&mut self, op: CastOp, value: Value, data: &InstData) -> Option<Word> {
        Some(match (op, self.kind(value)) {
            (CastOp::ZExt, Kind::Bool) => {
                let operands =
                    [self.value(value), self.out.constant(Kind::Unsigned, 1), self.out.constant(Kind::Unsigned, 0)];
                self.out.compute(Opcode::Select, Kind::Unsigned, &operands)
            }
            // A narrow parameter comes in a whole word, and a wide one in two.
            (CastOp::ZExt | CastOp::Trunc, _) => {
                let is_shifted = self.body.definition(value).is_some_and(|it| it.op == Op::Binary(BinaryOp::LShr));
                let source =
                    std::iter::successors(Some(value), |&it| self.body.definition(it)?.operands.first().copied());
                let ValueKind::Param(index) = source.take(3).last()?.kind() else { return None };
                self.interface.numbers[index][usize::from(is_shifted)]
            }
            (CastOp::Bitcast, _) => self.operands(&[value], Kind::of(data.ty))[0],
            (CastOp::UiToFp, _) => self.unsigned_to_float(value),
            (CastOp::SiToFp, _) => self.apply(Opcode::ConvertSToF, Kind::Signed, data),
            (CastOp::FpToUi, _) => self.apply(Opcode::ConvertFToU, Kind::Float, data),
            (CastOp::FpToSi, _) => {
                let operands = self.operands(&[value], Kind::Float);
                let signed = self.out.compute(Opcode::ConvertFToS, Kind::Signed, &operands);
                self.out.convert(signed, Kind::Signed, Kind::Unsigned)
            }
            _ => return None,
        })
    }

    /// SwiftShader rounds twice from 2^31 up. Each half converts exactly, so here only their sum rounds.
    fn unsigned_to_float(&mut self, value: Value) -> Word {
        let value = self.opaque(value);
        let [high, low] = [0xffff_0000, 0xffff].map(|mask| {
            let mask = self.out.constant(Kind::Unsigned, mask);
            let half = self.out.compute(Opcode::BitwiseAnd, Kind::Unsigned, &[value, mask]);
            self.out.compute(Opcode::ConvertUToF, Kind::Float, &[half])
        });
        self.out.compute(Opcode::FAdd, Kind::Float, &[high, low])
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value], kind: Kind) -> Option<Word> {
        use Intrinsic::*;
        let (function, working) = match intrinsic {
            // The IR has not folded with this constant, so WGSL must not either.
            Grid(GridQuery::BlockDim, axis) => {
                return Some(self.hide(self.interface.layout.workgroup_size[axis as usize]));
            }
            Grid(query, axis) => {
                let operands =
                    vec![Operand::IdRef(self.interface.grid[query as usize]), Operand::LiteralBit32(axis as u32)];
                let ty = self.out.ty(kind);
                return Some(self.out.compute_with(Opcode::CompositeExtract, ty, operands));
            }
            Barrier => {
                self.barrier();
                return Some(0);
            }
            BarrierAny => {
                let condition = self.value(arguments[0]);
                return Some(self.vote(condition));
            }
            CtPop | BitReverse => {
                let operands = self.operands(arguments, kind);
                return Some(self.out.compute(
                    if intrinsic == CtPop { Opcode::BitCount } else { Opcode::BitReverse },
                    kind,
                    &operands,
                ));
            }
            // The highest set bit of zero is -1.
            Ctlz => {
                let (operands, top) = (self.operands(&arguments[..1], kind), self.out.constant(kind, 31));
                let highest = self.out.glsl(Glsl::FindUMsb, kind, &operands);
                return Some(self.out.compute(Opcode::ISub, kind, &[top, highest]));
            }
            SMin => (Glsl::SMin, Kind::Signed),
            SMax => (Glsl::SMax, Kind::Signed),
            UMin => (Glsl::UMin, kind),
            UMax => (Glsl::UMax, kind),
            FAbs => (Glsl::FAbs, kind),
            Sqrt => (Glsl::Sqrt, kind),
            Fma => (Glsl::Fma, kind),
            MinNum => (Glsl::FMin, kind),
            MaxNum => (Glsl::FMax, kind),
            Floor => (Glsl::Floor, kind),
            Ceil => (Glsl::Ceil, kind),
            FTrunc => (Glsl::Trunc, kind),
            RoundEven => (Glsl::RoundEven, kind),
            _ => (maths_instruction(intrinsic, Flags::AFN)?, kind),
        };
        let operands = self.operands(arguments, working);
        let mut result = self.out.glsl(function, working, &operands);
        for side in (0..2).filter(|_| matches!(intrinsic, MinNum | MaxNum)) {
            if self.may_be_nan(arguments[side]) {
                let is_nan = self.is_nan(arguments[side]);
                result = self.out.compute(Opcode::Select, kind, &[is_nan, operands[1 - side], result]);
            }
        }
        Some(self.out.convert(result, working, kind))
    }
}
