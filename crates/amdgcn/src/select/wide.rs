//! 64-bit integer arithmetic, mostly by halves.

use super::emit::{Source, are_scalar};
use super::integer::MUL_HIGH;
use super::{Pair, Selector};
use crate::isa::*;
use crate::mir::{Bank, Operand, ZERO};
use warpglass_ir::BinaryOp::{self, *};
use warpglass_ir::{Inst, Op as IrOp, Type, Value};

impl Selector<'_> {
    fn fits_word(&self, value: Value, is_signed: bool) -> bool {
        self.known(value).is_some_and(|known| known.fits(32, is_signed))
    }

    pub(super) fn wide_binary(&mut self, inst: Inst, op: BinaryOp, left: Value, right: Value) -> Option<Pair> {
        let (first, second) = (self.pair(left), self.pair(right));
        let is_near_shift = op == Shl && matches!(second[0], Operand::Imm(0..32));
        if (matches!(op, Add | Sub | Mul) || is_near_shift) && self.fits_word(inst.into(), false) {
            return Some([self.integer_binary(op, left, right)?, ZERO]);
        }
        Some(match op {
            And | Or | Xor => [self.word_binary(op, first[0], second[0])?, self.word_binary(op, first[1], second[1])?],
            Add => self.wide_sum(left, right),
            Sub => self.carrying(false, first, second),
            Mul => {
                let is_shift_by_32 = |&user: &Inst| {
                    self.body[user].op == IrOp::Binary(LShr)
                        && self.module.as_int(self.body[user].operands[1]) == Some(32)
                };
                self.wide_product(left, right, self.uses.users(inst).iter().all(is_shift_by_32))?
            }
            Shl | LShr | AShr => self.wide_shift(op, left, second[0])?,
            _ => return None,
        })
    }

    /// For a product of two extended words, those and whether they are signed. A shift counts as a product.
    fn as_product(&mut self, value: Value) -> Option<([Operand; 2], bool)> {
        let (op, &[left, right]) = self.definition(value).map(|data| (data.op, &data.operands[..]))? else {
            return None;
        };
        let (other, other_fits) = match op {
            IrOp::Binary(Mul) => (self.word(right), [false, true].map(|signed| self.fits_word(right, signed))),
            IrOp::Binary(Shl) => {
                (Operand::Imm(1 << self.module.as_int(right).filter(|&amount| amount < 31)?), [true; 2])
            }
            _ => return None,
        };
        let is_signed = [false, true]
            .into_iter()
            .find(|&signed| other_fits[usize::from(signed)] && self.fits_word(left, signed))?;
        Some(([self.word(left), other], is_signed))
    }

    pub(super) fn wide_sum(&mut self, left: Value, right: Value) -> Pair {
        for (product, addend) in [(right, left), (left, right)] {
            let is_near = product.as_inst().is_some_and(|inst| self.body.parent(inst) == Some(self.block));
            // A loop should not repeat a product from outside it.
            let is_worth_it = (is_near || !self.is_in_loop()) && self.pair(product)[1].is_vector();
            if let Some((factors, is_signed)) = is_worth_it.then(|| self.as_product(product)).flatten() {
                let addend = self.pair(addend);
                return self.multiply_add(factors, is_signed, addend);
            }
        }
        let (augend, mut addend) = (self.pair(left), self.pair(right));
        // A `getelementptr` extends its offset by the sign.
        if self.type_of(right) == Type::I32 {
            addend[1] = self.with_constant(AShr, addend[0], 31);
        }
        self.carrying(true, augend, addend)
    }

    fn multiply_add(&mut self, [left, right]: [Operand; 2], is_signed: bool, addend: Pair) -> Pair {
        let mut sources = [left, right, self.wide_source(addend)].map(Source::from);
        let (results, is_rdna) = ([self.code.new_register(Bank::Vector, 2), self.new_mask()], self.arch.is_rdna());
        // gfx1100 forwards half of the result too early.
        self.valu_into(if is_signed { V_MAD_I64 } else { V_MAD_U64 }, &results, &mut sources).clobbers_early = is_rdna;
        results[0].halves()
    }

    pub(super) fn carrying(&mut self, is_addition: bool, left: Pair, right: Pair) -> Pair {
        if right[0] == ZERO || left[0] == ZERO && is_addition {
            let op = if is_addition { Add } else { Sub };
            return [0, 1].map(|half| self.word_binary(op, left[half], right[half]).unwrap_or(ZERO));
        } else if are_scalar(&left) && are_scalar(&right) {
            let sources = [0, 1].map(|half| self.scalar_sources([left[half], right[half]]));
            let ops = if is_addition { [S_ADD_CARRYING, S_ADD_CARRIED] } else { [S_SUB_CARRYING, S_SUB_CARRIED] };
            return [0, 1].map(|half| self.salu(ops[half], sources[half]));
        }
        let ops = if is_addition { [V_ADD_CARRYING, V_ADD_CARRIED] } else { [V_SUB_CARRYING, V_SUB_CARRIED] };
        let ([low, high], [carry, unused]) =
            ([(); 2].map(|()| self.code.new_register(Bank::Vector, 1)), [(); 2].map(|()| self.new_mask()));
        self.valu_into(ops[0], &[low, carry], &mut [left[0], right[0]].map(Source::from));
        self.valu_into(ops[1], &[high, unused], &mut [left[1], right[1], carry].map(Source::from));
        [low, high]
    }

    fn wide_product(&mut self, left: Value, right: Value, wants_high_only: bool) -> Option<Pair> {
        let (first, second) = (self.pair(left), self.pair(right));
        let is_signed = [first[1], second[1]] != [ZERO; 2] && self.fits_word(left, true) && self.fits_word(right, true);
        let factors = [first[0], second[0]];
        let [low, mut high] = match are_scalar(&factors) || wants_high_only {
            true => {
                [self.word_binary(Mul, factors[0], factors[1])?, self.either(MUL_HIGH[usize::from(is_signed)], factors)]
            }
            false => self.multiply_add(factors, is_signed, [ZERO; 2]),
        };
        if !is_signed {
            let crossed = [self.word_binary(Mul, first[0], second[1])?, self.word_binary(Mul, first[1], second[0])?];
            high = match crossed.iter().all(|term| term.is_vector()) {
                true => self.valu(V_ADD3, [high, crossed[0], crossed[1]]),
                false => crossed.into_iter().try_fold(high, |sum, term| self.word_binary(Add, sum, term))?,
            };
        }
        Some([low, high])
    }

    fn wide_shift(&mut self, op: BinaryOp, value: Value, amount: Operand) -> Option<Pair> {
        let [low, high] = self.pair(value);
        Some(match (op, amount) {
            (Shl, Operand::Imm(far @ 32..64)) => [ZERO, self.with_constant(Shl, low, far - 32)],
            (LShr, Operand::Imm(far @ 32..64)) => [self.with_constant(LShr, high, far - 32), ZERO],
            (_, Operand::Imm(far @ 32..64)) => {
                [self.with_constant(AShr, high, far - 32), self.with_constant(AShr, high, 31)]
            }
            (LShr | AShr, Operand::Imm(near @ 0..32)) if high == ZERO => [self.with_constant(LShr, low, near), ZERO],
            // An extended word need not be made a pair first.
            (Shl, Operand::Imm(near @ 1..32)) if high == ZERO || self.fits_word(value, true) => [
                self.with_constant(Shl, low, near),
                self.with_constant(if high == ZERO { LShr } else { AShr }, low, 32 - near),
            ],
            _ => {
                let [scalar, vector] = match op {
                    Shl => [S_LSHL_64, V_LSHLREV_64],
                    LShr => [S_LSHR_64, V_LSHRREV_64],
                    _ => [S_ASHR_64, V_ASHRREV_64],
                };
                let value = self.wide_source([low, high]);
                let result = if are_scalar(&[value, amount]) {
                    self.salu(scalar, [value, amount])
                } else {
                    self.valu(vector, [amount, value])
                };
                result.halves()
            }
        })
    }
}
