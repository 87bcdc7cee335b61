//! 32-bit integer arithmetic.

use super::emit::are_scalar;
use super::{Pair, Selector};
use crate::isa::*;
use crate::mir::{ONES, Operand, ZERO};
use crate::native::Native;
use warpglass_ir::BinaryOp::{self, *};
use warpglass_ir::{Intrinsic, Type, Value, arith};

/// The scalar instruction and the vector one.
pub(super) type Forms = [Op; 2];

pub(super) const MUL_HIGH: [Forms; 2] = [[S_MUL_HI_U, V_MUL_HI_U], [S_MUL_HI_I, V_MUL_HI_I]];
const UMIN: Forms = [S_MIN_U, V_MIN_U];

/// An operation, one whose result it takes, and the vector instruction that does both.
const COMBINED: [(BinaryOp, BinaryOp, Op); 7] = [
    (Add, Shl, V_LSHL_ADD),
    (Add, Add, V_ADD3),
    (Add, Xor, V_XOR_ADD),
    (Shl, Add, V_ADD_LSHL),
    (Or, Shl, V_LSHL_OR),
    (Or, And, V_AND_OR),
    (Or, Or, V_OR3),
];

impl Selector<'_> {
    pub(super) fn either<const N: usize>(&mut self, [scalar, vector]: Forms, sources: [Operand; N]) -> Operand {
        if are_scalar(&sources) { self.salu(scalar, sources) } else { self.valu(vector, sources) }
    }

    /// Halves are often constants, so those identities are worth catching here.
    pub(super) fn word_binary(&mut self, op: BinaryOp, left: Operand, right: Operand) -> Option<Operand> {
        let forms = match op {
            Add => [S_ADD, V_ADD],
            Sub => [S_SUB, V_SUB],
            Mul => [S_MUL, V_MUL_LO],
            And => [S_AND, V_AND],
            Or => [S_OR, V_OR],
            Xor => [S_XOR, V_XOR],
            Shl => [S_LSHL, V_LSHLREV],
            LShr => [S_LSHR, V_LSHRREV],
            AShr => [S_ASHR, V_ASHRREV],
            _ => return None,
        };
        Some(match (op, left, right) {
            (_, Operand::Imm(left), Operand::Imm(right)) => {
                let [left, right] = [left, right].map(|bits| u64::from(bits as u32));
                Operand::Imm(arith::binary(op, arith::Scalar::Int(32), left, right).unwrap_or(0) as i32)
            }
            (Mul | And | Shl | LShr | AShr, ZERO, _) | (Mul | And, _, ZERO) => ZERO,
            (Add | Or | Xor, ZERO, other) | (_, other, ZERO) | (And, other, ONES) | (Mul, other, Operand::Imm(1)) => {
                other
            }
            _ if op.is_shift() && !are_scalar(&[left, right]) => self.valu(forms[1], [right, left]),
            _ => self.either(forms, [left, right]),
        })
    }

    /// For the operations that [`Self::word_binary`] always has.
    pub(super) fn with_constant(&mut self, op: BinaryOp, word: Operand, constant: i32) -> Operand {
        self.word_binary(op, word, Operand::Imm(constant)).unwrap_or(word)
    }

    pub(super) fn integer_binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<Operand> {
        if let Some(result) = self.bit_field(op, left, right).or_else(|| self.combined(op, left, right)) {
            return Some(result);
        }
        let sources = [self.word(left), self.word(right)];
        match self.narrow_product(op, [left, right]).filter(|_| !are_scalar(&sources)) {
            Some(is_signed) => Some(self.valu(if is_signed { V_MUL_I24 } else { V_MUL_U24 }, sources)),
            None => self.word_binary(op, sources[0], sources[1]),
        }
    }

    /// For a product of 24-bit factors, whether they are signed. Those of addresses appear only after `prepare`.
    fn narrow_product(&self, op: BinaryOp, factors: [Value; 2]) -> Option<bool> {
        let fit = |&signed: &bool| factors.iter().all(|&it| self.known(it).is_some_and(|known| known.fits(24, signed)));
        [false, true].into_iter().filter(|_| op == Mul).find(fit)
    }

    /// `(x >> offset) & mask` and `(x << spare) >> (spare + offset)`.
    fn bit_field(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<Operand> {
        let outer = self.module.as_int(right).filter(|_| matches!(op, And | AShr))? as u32;
        let [source, inner] = self.folded(left, if op == And { LShr } else { Shl })?;
        let inner = self.module.as_int(inner).filter(|amount| (1..32).contains(amount))? as u32;
        let (offset, width) = match op {
            And if outer.checked_add(1)?.is_power_of_two() => (inner, outer.count_ones().min(32 - inner)),
            AShr if (inner..32).contains(&outer) => (outer - inner, 32 - outer),
            _ => return None,
        };
        if op == AShr && offset == 0 && self.is_loaded_with_sign(source) {
            return Some(self.word(source));
        }
        let source = self.word(source);
        Some(self.field(source, offset, width, op == AShr))
    }

    pub(super) fn field(&mut self, word: Operand, offset: u32, width: u32, is_signed: bool) -> Operand {
        let [offset, width] = [offset as i32, width as i32];
        match word {
            _ if offset + width == 32 => self.with_constant(if is_signed { AShr } else { LShr }, word, offset),
            _ if offset == 0 && !is_signed => self.with_constant(And, word, (1 << width) - 1),
            _ if word.is_vector() => {
                self.valu(if is_signed { V_BFE_I } else { V_BFE_U }, [word, Operand::Imm(offset), Operand::Imm(width)])
            }
            _ => self.salu(if is_signed { S_BFE_I } else { S_BFE_U }, [word, Operand::Imm(width << 16 | offset)]),
        }
    }

    /// Two vector operations in one instruction, unless their constants would then need registers.
    fn combined(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<Operand> {
        for (inner, other) in [(left, right), (right, left)].into_iter().take(1 + usize::from(op.is_commutative())) {
            let Some(data) = self.foldable(inner).filter(|data| data.ty == Type::I32) else { continue };
            let inputs = &data.operands[usize::from(data.op.call().is_some())..];
            let both = match (data.op, Native::of(self.module, data)) {
                (_, Some(Native::MulU24)) if op == Add => Some(V_MAD_U24),
                (_, Some(Native::MulI24)) if op == Add => Some(V_MAD_I24),
                (warpglass_ir::Op::Binary(Mul), _) if op == Add => self
                    .narrow_product(Mul, [inputs[0], inputs[1]])
                    .map(|signed| if signed { V_MAD_I24 } else { V_MAD_U24 }),
                (warpglass_ir::Op::Binary(first), _) => {
                    COMBINED.iter().find(|it| (it.0, it.1) == (op, first)).map(|it| it.2)
                }
                _ => None,
            };
            let Some(both) = both.filter(|_| self.word(inner).is_vector()) else { continue };
            let sources = [inputs[0], inputs[1], other].map(|value| self.word(value));
            let on_bus = sources.iter().filter(|it| !it.is_vector() && !it.is_inline()).count();
            let literals = sources.iter().filter(|it| it.is_literal()).count();
            if on_bus <= self.arch.pick(1, 2) && literals <= usize::from(self.arch.is_rdna() || self.is_in_loop()) {
                return Some(self.valu(both, sources));
            }
        }
        None
    }

    pub(super) fn multiply_24(&mut self, native: Native, left: Value, right: Value, ty: Type) -> Pair {
        let (sources, is_signed) = ([self.word(left), self.word(right)], native == Native::MulI24);
        let [low, high] = if is_signed { [V_MUL_I24, V_MUL_HI_I24] } else { [V_MUL_U24, V_MUL_HI_U24] };
        [self.valu(low, sources), if ty == Type::I64 { self.valu(high, sources) } else { ZERO }]
    }

    pub(super) fn integer_intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value]) -> Option<Operand> {
        let [first, second, third] = [0, 1, 2].map(|index| self.word(arguments[index.min(arguments.len() - 1)]));
        Some(match intrinsic {
            Intrinsic::BitReverse => self.either([S_BREV, V_BREV], [first]),
            // For zero the instructions give -1.
            Intrinsic::Ctlz | Intrinsic::Cttz => {
                let count =
                    self.either(if intrinsic == Intrinsic::Ctlz { [S_CLZ, V_CLZ] } else { [S_CTZ, V_CTZ] }, [first]);
                let is_zero_poison = arguments.len() == 2 && second == ONES;
                if is_zero_poison { count } else { self.either(UMIN, [count, Operand::Imm(32)]) }
            }
            Intrinsic::CtPop if first.is_vector() => self.valu(V_BCNT, [first, ZERO]),
            Intrinsic::CtPop => self.salu(S_BCNT, [first]),
            Intrinsic::SMin => self.either([S_MIN_I, V_MIN_I], [first, second]),
            Intrinsic::SMax => self.either([S_MAX_I, V_MAX_I], [first, second]),
            Intrinsic::UMin => self.either(UMIN, [first, second]),
            Intrinsic::UMax => self.either([S_MAX_U, V_MAX_U], [first, second]),
            Intrinsic::MulHigh => self.either(MUL_HIGH[0], [first, second]),
            Intrinsic::ByteSwap => self.valu(V_PERM, [ZERO, first, Operand::Imm(0x0001_0203)]),
            Intrinsic::FunnelRight => self.valu(V_ALIGNBIT, [first, second, third]),
            Intrinsic::FunnelLeft => self.funnel_left(first, second, third),
            _ => return None,
        })
    }

    /// The instruction shifts right. Going by one bit first keeps an amount of zero from wrapping round.
    fn funnel_left(&mut self, high: Operand, low: Operand, amount: Operand) -> Operand {
        let sources = match amount {
            Operand::Imm(bits) if bits % 32 == 0 => return high,
            Operand::Imm(bits) => [high, low, Operand::Imm(32 - (bits & 31))],
            _ => [
                self.with_constant(LShr, high, 1),
                self.valu(V_ALIGNBIT, [high, low, Operand::Imm(1)]),
                self.with_constant(Xor, amount, -1),
            ],
        };
        self.valu(V_ALIGNBIT, sources)
    }
}
