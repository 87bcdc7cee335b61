//! Integer arithmetic, comparisons, selects and casts.

use super::emit::{Vop2, commutative};
use super::{Pair, Selector, ZERO};
use crate::mir::{Bank, EXEC, Operand, Unit, VCC};
use warpglass_ir::BinaryOp::*;
use warpglass_ir::*;

/// The scalar opcode and the vector forms of a 32-bit operation.
type Forms = (&'static str, Vop2);

const fn long_only(opcode: &'static str) -> Vop2 {
    Vop2 { short: None, exchanged: None, long: (opcode, false) }
}

const MUL_HIGH: Forms = ("s_mul_hi_u32", long_only("v_mul_hi_u32"));
const UMIN: Forms = ("s_min_u32", commutative!("v_min_u32"));

fn forms(op: BinaryOp) -> Option<Forms> {
    macro_rules! shift {
        ($name:literal) => {
            Vop2 { short: None, exchanged: Some(concat!($name, "_e32")), long: (concat!($name, "_e64"), true) }
        };
    }
    Some(match op {
        Add => ("s_add_i32", commutative!("v_add_u32")),
        Sub => ("s_sub_i32", Vop2 { exchanged: Some("v_subrev_u32_e32"), ..commutative!("v_sub_u32") }),
        Mul => ("s_mul_i32", long_only("v_mul_lo_u32")),
        And => ("s_and_b32", commutative!("v_and_b32")),
        Or => ("s_or_b32", commutative!("v_or_b32")),
        Xor => ("s_xor_b32", commutative!("v_xor_b32")),
        Shl => ("s_lshl_b32", shift!("v_lshlrev_b32")),
        LShr => ("s_lshr_b32", shift!("v_lshrrev_b32")),
        AShr => ("s_ashr_i32", shift!("v_ashrrev_i32")),
        _ => return None,
    })
}

/// An opcode for each [`IntPredicate`], in order.
macro_rules! comparisons {
    ($prefix:literal, $not_equal:literal, $suffix:literal) => {
        comparisons!($prefix, $suffix; "eq_u", $not_equal, "gt_u", "ge_u", "lt_u", "le_u", "gt_i", "ge_i", "lt_i", "le_i")
    };
    ($prefix:literal, $suffix:literal; $($name:literal),*) => {
        [$(concat!($prefix, $name, $suffix)),*]
    };
}

impl Selector<'_> {
    fn apply(&mut self, (scalar, vector): Forms, left: Operand, right: Operand) -> Operand {
        if self.are_scalar(&[left, right]) {
            self.scalar(scalar, 1, [left, right])
        } else {
            self.vop2(vector, left, right)
        }
    }

    /// Halves are often zero, so those identities are worth catching here.
    pub(super) fn word_binary(&mut self, op: BinaryOp, left: Operand, right: Operand) -> Option<Operand> {
        Some(match (op, left, right) {
            (Mul | And, ZERO, _) | (Mul | And, _, ZERO) => ZERO,
            (Add | Or | Xor, ZERO, other) | (_, other, ZERO) | (And, other, Operand::Imm(-1)) => other,
            _ => self.apply(forms(op)?, left, right),
        })
    }

    pub(super) fn integer_binary(&mut self, op: BinaryOp, ty: Type, left: Value, right: Value) -> Option<Pair> {
        let (left, right) = (self.pair(left), self.pair(right));
        if ty == Type::I1 {
            let opcode =
                [(And, "s_and_b64"), (Or, "s_or_b64"), (Xor, "s_xor_b64")].into_iter().find(|it| it.0 == op)?.1;
            return Some([self.scalar(opcode, 2, [left[0], right[0]]), ZERO]);
        }
        Some(match op {
            _ if !self.is_wide(ty) => [self.word_binary(op, left[0], right[0])?, ZERO],
            And | Or | Xor => [self.word_binary(op, left[0], right[0])?, self.word_binary(op, left[1], right[1])?],
            Add | Sub => self.add_wide(op == Add, left, right),
            Shl | LShr | AShr => self.shift_wide(op, left, right[0])?,
            Mul => {
                let mut high = self.apply(MUL_HIGH, left[0], right[0]);
                for (first, second) in [(left[0], right[1]), (left[1], right[0])] {
                    let cross = self.word_binary(Mul, first, second)?;
                    high = self.word_binary(Add, high, cross)?;
                }
                [self.word_binary(Mul, left[0], right[0])?, high]
            }
            _ => return None,
        })
    }

    fn add_wide(&mut self, is_addition: bool, mut left: Pair, mut right: Pair) -> Pair {
        if self.are_scalar(&[left, right].concat()) {
            let sources = [0, 1].map(|half| self.scalar_sources([left[half], right[half]]));
            let [low, high] = self.new_register(Bank::Scalar, 2).halves();
            let opcodes = if is_addition { ["s_add_u32", "s_addc_u32"] } else { ["s_sub_u32", "s_subb_u32"] };
            self.emit(Unit::Scalar, opcodes[0], &[low], &sources[0]).feeds_next = true;
            self.emit(Unit::Scalar, opcodes[1], &[high], &sources[1]);
            return [low, high];
        }
        for half in (0..2).filter(|_| is_addition) {
            if !right[half].is_vector() && (left[half].is_vector() || right[half].is_inline()) {
                std::mem::swap(&mut left[half], &mut right[half]);
            }
        }
        // The carry is the upper instruction's one scalar source.
        let left = [left[0], self.long_sources(&left[1..], Some(VCC))[0]];
        let right = right.map(|half| self.in_bank(Bank::Vector, half));
        let [low, high] = self.new_register(Bank::Vector, 2).halves();
        let opcodes = if is_addition {
            ["v_add_co_u32_e32", "v_addc_co_u32_e32"]
        } else {
            ["v_sub_co_u32_e32", "v_subb_co_u32_e32"]
        };
        self.emit(Unit::Vector, opcodes[0], &[low, VCC], &[left[0], right[0]]).feeds_next = true;
        self.emit(Unit::Vector, opcodes[1], &[high, VCC], &[left[1], right[1], VCC]);
        [low, high]
    }

    fn shift_wide(&mut self, op: BinaryOp, [low, high]: Pair, amount: Operand) -> Option<Pair> {
        if let Operand::Imm(far @ 32..64) = amount {
            let moved = self.word_binary(op, if op == Shl { low } else { high }, Operand::Imm(far - 32))?;
            return Some(match op {
                Shl => [ZERO, moved],
                LShr => [moved, ZERO],
                _ => [moved, self.word_binary(AShr, high, Operand::Imm(31))?],
            });
        }
        let (scalar, vector) = match op {
            Shl => ("s_lshl_b64", "v_lshlrev_b64"),
            LShr => ("s_lshr_b64", "v_lshrrev_b64"),
            _ => ("s_ashr_i64", "v_ashrrev_i64"),
        };
        let value = self.wide_source([low, high]);
        let result = match self.are_scalar(&[value, amount]) {
            true => self.scalar(scalar, 2, [value, amount]),
            false => self.vop3(vector, (Bank::Vector, 2), &[amount, value]),
        };
        Some(result.halves())
    }

    /// Compares into `scc`, if the scalar unit can.
    fn compare_scalars(&mut self, predicate: IntPredicate, left: Value, right: Value) -> bool {
        let (is_wide, left, right) = (self.is_wide(self.type_of(left)), self.pair(left), self.pair(right));
        if !self.are_scalar(&[left, right].concat()) || (is_wide && predicate > IntPredicate::Ne) {
            return false;
        }
        let (opcodes, sources) = match is_wide {
            true => (comparisons!("s_cmp_", "lg_u", "64"), [left, right].map(|pair| self.wide_source(pair))),
            false => (comparisons!("s_cmp_", "lg_u", "32"), self.scalar_sources([left[0], right[0]])),
        };
        self.emit(Unit::Scalar, opcodes[predicate as usize], &[], &sources).feeds_next = true;
        true
    }

    pub(super) fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Operand {
        if self.compare_scalars(predicate, left, right) {
            return self.scalar("s_cselect_b64", 2, [Operand::Imm(-1), ZERO]);
        }
        let (is_wide, pairs) = (self.is_wide(self.type_of(left)), [self.pair(left), self.pair(right)]);
        let (opcodes, sources) = match is_wide {
            true => (comparisons!("v_cmp_", "ne_u", "64_e64"), pairs.map(|pair| self.wide_source(pair))),
            false => (comparisons!("v_cmp_", "ne_u", "32_e64"), pairs.map(|pair| pair[0])),
        };
        self.vop3(opcodes[predicate as usize], (Bank::Scalar, 2), &sources)
    }

    /// Puts a uniform condition in `scc` for the next instruction.
    pub(super) fn set_scc(&mut self, condition: Value) {
        let comparison = self.body.definition(condition).map(|data| (data.op, &data.operands[..]));
        if !matches!(comparison, Some((Op::ICmp(predicate), &[left, right])) if self.compare_scalars(predicate, left, right))
        {
            let (mask, unused) = (self.word(condition), self.new_register(Bank::Scalar, 2));
            self.emit(Unit::Scalar, "s_and_b64", &[unused], &[mask, EXEC]).feeds_next = true;
        }
    }

    fn select_word(&mut self, condition: Value, if_true: Operand, if_false: Operand) -> Operand {
        if if_true == if_false {
            return if_true;
        }
        if !self.uniformity.is_uniform(condition) || !self.are_scalar(&[if_true, if_false]) {
            let mask = self.word(condition);
            return self.choose(mask, if_true, if_false);
        }
        let sources = self.scalar_sources([if_true, if_false]);
        self.set_scc(condition);
        self.scalar("s_cselect_b32", 1, sources)
    }

    pub(super) fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Pair {
        let (if_true, if_false) = (self.pair(if_true), self.pair(if_false));
        [0, 1].map(|half| self.select_word(condition, if_true[half], if_false[half]))
    }

    pub(super) fn cast(&mut self, op: CastOp, value: Value, to: Type) -> Option<Pair> {
        use CastOp::*;
        let (from, [low, high]) = (self.type_of(value), self.pair(value));
        let is_loaded = self.body.definition(value).is_none_or(|data| matches!(data.op, Op::Load(_)));
        Some(match (op, from) {
            (ZExt, Type::I1) => [self.select_word(value, Operand::Imm(1), ZERO), ZERO],
            (ZExt, Type::I8 | Type::I16) if !is_loaded => {
                [self.word_binary(And, low, Operand::Imm(if from == Type::I8 { 0xff } else { 0xffff }))?, ZERO]
            }
            (SExt, Type::I32) => [low, self.word_binary(AShr, low, Operand::Imm(31))?],
            (ZExt | Trunc | Bitcast | PtrToInt | PtrToAddr | IntToPtr, _) => {
                [low, if self.is_wide(to) { high } else { ZERO }]
            }
            (AddrSpaceCast, _) if self.is_wide(from) && self.is_wide(to) => [low, high],
            (AddrSpaceCast, _)
                if self.module.types.address_space(from) == Some(AddressSpace::SHARED) && to == Type::PTR =>
            {
                [low, self.scalar("s_mov_b64", 2, [Operand::Named("src_shared_base")]).part(1, 1)]
            }
            _ => [self.float_cast(op, value)?, ZERO],
        })
    }

    pub(super) fn integer_intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value]) -> Option<Operand> {
        let (first, last) = (self.word(arguments[0]), self.word(arguments[arguments.len() - 1]));
        let is_scalar = self.are_scalar(&[first]);
        let mut unary =
            |scalar, vector| if is_scalar { self.scalar(scalar, 1, [first]) } else { self.vop1(vector, first) };
        Some(match intrinsic {
            Intrinsic::BitReverse => unary("s_brev_b32", "v_bfrev_b32_e32"),
            // For zero the instruction gives -1.
            Intrinsic::Ctlz => {
                let count = unary("s_flbit_i32_b32", "v_ffbh_u32_e32");
                self.apply(UMIN, count, Operand::Imm(32))
            }
            Intrinsic::CtPop if is_scalar => self.scalar("s_bcnt1_i32_b32", 1, [first]),
            Intrinsic::CtPop => self.vop3("v_bcnt_u32_b32", (Bank::Vector, 1), &[first, ZERO]),
            Intrinsic::SMin => self.apply(("s_min_i32", commutative!("v_min_i32")), first, last),
            Intrinsic::SMax => self.apply(("s_max_i32", commutative!("v_max_i32")), first, last),
            Intrinsic::UMin => self.apply(UMIN, first, last),
            Intrinsic::UMax => self.apply(("s_max_u32", commutative!("v_max_u32")), first, last),
            Intrinsic::MulHigh => self.apply(MUL_HIGH, first, last),
            _ => return None,
        })
    }
}
