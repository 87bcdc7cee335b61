//! Single-precision arithmetic, which only the vector unit has. Denormals are kept.

use super::emit::{Vop2, commutative};
use super::{Selector, ZERO};
use crate::mir::{Bank, Operand, Unit, VCC};
use warpglass_ir::*;

const VECTOR: (Bank, u8) = (Bank::Vector, 1);
const MASK: (Bank, u8) = (Bank::Scalar, 2);
const MULTIPLY: Vop2 = commutative!("v_mul_f32");
const ADD_INTEGERS: Vop2 = commutative!("v_add_u32");

impl Selector<'_> {
    pub(super) fn float_binary(&mut self, op: BinaryOp, flags: Flags, left: Value, right: Value) -> Option<Operand> {
        let (left, right) = (self.word(left), self.word(right));
        Some(match op {
            BinaryOp::FAdd => self.vop2(commutative!("v_add_f32"), left, right),
            BinaryOp::FSub => {
                self.vop2(Vop2 { exchanged: Some("v_subrev_f32_e32"), ..commutative!("v_sub_f32") }, left, right)
            }
            BinaryOp::FMul => self.vop2(MULTIPLY, left, right),
            BinaryOp::FDiv if flags.contains(Flags::AFN) && left == Operand::float(1.0) => {
                self.vop1("v_rcp_f32_e32", right)
            }
            BinaryOp::FDiv => self.divide(left, right),
            _ => return None,
        })
    }

    pub(super) fn sign_bit_operation(&mut self, op: BinaryOp, value: Value, mask: i32) -> Option<Operand> {
        let value = self.word(value);
        self.word_binary(op, value, Operand::Imm(mask))
    }

    fn fma(&mut self, sources: [Operand; 3]) -> Operand {
        self.vop3("v_fma_f32", VECTOR, &sources)
    }

    fn negate(&mut self, value: Operand) -> Operand {
        self.vop2(commutative!("v_xor_b32"), value, Operand::Imm(i32::MIN))
    }

    /// Correctly rounded. The hardware scales the operands into a safe range, Newton's method refines a reciprocal
    /// and then the quotient, and the last two instructions undo the scaling and settle the special cases.
    fn divide(&mut self, numerator: Operand, denominator: Operand) -> Operand {
        let [numerator, denominator] = [numerator, denominator].map(|source| self.in_bank(Bank::Vector, source));
        let [scaled_denominator, scaled_numerator] = [denominator, numerator].map(|subject| {
            let scaled = self.new_register(Bank::Vector, 1);
            self.emit(Unit::Vector, "v_div_scale_f32", &[scaled, VCC], &[subject, denominator, numerator]);
            scaled
        });
        // Nothing from here to `v_div_fmas_f32` may write `vcc`.
        let (estimate, negated) = (self.vop1("v_rcp_f32_e32", scaled_denominator), self.negate(scaled_denominator));
        let error = self.fma([negated, estimate, Operand::float(1.0)]);
        let reciprocal = self.fma([error, estimate, estimate]);
        let first = self.vop2(MULTIPLY, scaled_numerator, reciprocal);
        let residue = self.fma([negated, first, scaled_numerator]);
        let second = self.fma([residue, reciprocal, first]);
        let residue = self.fma([negated, second, scaled_numerator]);
        let quotient = self.vop3("v_div_fmas_f32", VECTOR, &[residue, reciprocal, second]);
        self.vop3("v_div_fixup_f32", VECTOR, &[quotient, denominator, numerator])
    }

    /// Correctly rounded. The instruction is good to one unit and flushes denormals, so small inputs are scaled up,
    /// and the residues at the result's two neighbours say whether one of them is nearer.
    fn square_root(&mut self, value: Operand) -> Operand {
        let power = |exponent: i32| Operand::Imm((127 + exponent) << 23);
        let (is_small, enlarged) =
            (self.vop3("v_cmp_lt_f32_e64", MASK, &[value, power(-96)]), self.vop2(MULTIPLY, value, power(32)));
        let scaled = self.choose(is_small, enlarged, value);
        let estimate = self.vop1("v_sqrt_f32_e32", scaled);
        let mut root = estimate;
        for (step, comparison) in [(-1, "v_cmp_le_f32_e64"), (1, "v_cmp_gt_f32_e64")] {
            let neighbour = self.vop2(ADD_INTEGERS, estimate, Operand::Imm(step));
            let negated = self.negate(neighbour);
            let residue = self.fma([negated, estimate, scaled]);
            let is_nearer = self.vop3(comparison, MASK, &[residue, ZERO]);
            root = self.choose(is_nearer, neighbour, root);
        }
        let reduced = self.vop2(MULTIPLY, root, power(-16));
        let root = self.choose(is_small, reduced, root);
        const ZEROS_AND_INFINITY: i32 = 0x260;
        let is_own_root = self.vop3("v_cmp_class_f32_e64", MASK, &[scaled, Operand::Imm(ZEROS_AND_INFINITY)]);
        self.choose(is_own_root, scaled, root)
    }

    pub(super) fn fcmp(&mut self, predicate: FloatPredicate, left: Value, right: Value) -> Operand {
        macro_rules! opcodes {
            ($($name:literal),*) => { [$(concat!("v_cmp_", $name, "_f32_e64")),*] };
        }
        let opcodes = opcodes!(
            "f", "eq", "gt", "ge", "lt", "le", "lg", "o", "u", "nlg", "nle", "nlt", "nge", "ngt", "neq", "tru"
        );
        let sources = [self.word(left), self.word(right)];
        self.vop3(opcodes[predicate as usize], MASK, &sources)
    }

    pub(super) fn float_cast(&mut self, op: CastOp, value: Value) -> Option<Operand> {
        let opcode = match op {
            CastOp::FpToUi => "v_cvt_u32_f32_e32",
            CastOp::FpToSi => "v_cvt_i32_f32_e32",
            CastOp::UiToFp => "v_cvt_f32_u32_e32",
            CastOp::SiToFp => "v_cvt_f32_i32_e32",
            _ => return None,
        };
        let source = self.word(value);
        let result = self.vop1(opcode, source);
        // This brings the rest of a uniform division back to the scalar unit.
        let stays_scalar = op == CastOp::FpToUi && self.use_scalar_unit && self.uniformity.is_uniform(value);
        Some(if stays_scalar { self.in_bank(Bank::Scalar, result) } else { result })
    }

    pub(super) fn float_intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value]) -> Option<Operand> {
        let sources: Vec<_> = arguments.iter().map(|&argument| self.word(argument)).collect();
        Some(match (intrinsic, &sources[..]) {
            (Intrinsic::FAbs, _) => self.sign_bit_operation(BinaryOp::And, arguments[0], i32::MAX)?,
            (Intrinsic::Sqrt, &[value]) => self.square_root(value),
            (Intrinsic::Fma, &[left, right, addend]) => self.fma([left, right, addend]),
            (Intrinsic::MinNum, &[left, right]) => self.vop2(commutative!("v_min_f32"), left, right),
            (Intrinsic::MaxNum, &[left, right]) => self.vop2(commutative!("v_max_f32"), left, right),
            (Intrinsic::Floor, &[value]) => self.vop1("v_floor_f32_e32", value),
            (Intrinsic::Ceil, &[value]) => self.vop1("v_ceil_f32_e32", value),
            (Intrinsic::FTrunc, &[value]) => self.vop1("v_trunc_f32_e32", value),
            (Intrinsic::RoundEven, &[value]) => self.vop1("v_rndne_f32_e32", value),
            _ => return None,
        })
    }
}
