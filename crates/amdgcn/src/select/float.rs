//! Float arithmetic, which only the vector unit has. Denormals are kept.

use super::emit::{Source, inline};
use super::{Pair, Selector};
use crate::isa::*;
use crate::mir::{Bank, INLINE_FLOATS, ONES, Operand, ZERO};
use crate::native::Native;
use warpglass_ir::arith::Scalar;
use warpglass_ir::{
    BinaryOp, Flags, FloatKind, FloatPredicate, InstData, IntPredicate, Intrinsic, Op as IrOp, Type, Value,
};

/// In the order of [`Floats`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Half,
    Single,
    Double,
}

use Format::*;

const ZEROS_AND_INFINITY: Operand = Operand::Imm(0x260);

impl Format {
    pub fn of(ty: Type) -> Option<Format> {
        [(Type::F16, Half), (Type::F32, Single), (Type::F64, Double)].iter().find(|it| it.0 == ty).map(|it| it.1)
    }

    pub fn among(self, ops: Wider) -> Op {
        &ops[usize::from(self == Double)]
    }

    /// The operand for a constant with these bits, if it is an inline float.
    pub fn inline(self, bits: u64) -> Option<Operand> {
        let scalar = Scalar::Float([FloatKind::Half, FloatKind::Float, FloatKind::Double][self as usize]);
        INLINE_FLOATS.iter().find(|&&float| scalar.encode(float.into()) == bits).map(|&float| inline(float))
    }
}

pub(super) fn as_pair(register: Operand) -> Pair {
    if register.width() == 2 { register.halves() } else { [register, ZERO] }
}

fn power_of_two(exponent: i32) -> Operand {
    Operand::Imm((127 + exponent) << 23)
}

fn absolute(source: Source) -> Source {
    Source { is_absolute: true, is_negated: false, ..source }
}

impl Selector<'_> {
    pub(super) fn format_of(&self, value: Value) -> Option<Format> {
        Format::of(self.type_of(value))
    }

    /// Negation and `fabs` cost nothing as modifiers.
    pub(super) fn float_source(&mut self, mut value: Value) -> Source {
        let mut source = Source::from(ZERO);
        if let Some(negation) = self.definition(value).filter(|data| data.op == IrOp::FNeg) {
            (value, source.is_negated) = (negation.operands[0], true);
        }
        if let Some(call) = self.definition(value).filter(|data| self.module.intrinsic(data) == Some(Intrinsic::FAbs)) {
            (value, source.is_absolute) = (call.operands[1], true);
        }
        let (format, pair) = (self.format_of(value).unwrap_or(Single), self.pair(value));
        let constant = match (format, pair) {
            (Half, [Operand::Imm(bits), _]) => {
                format.inline(u64::from(bits as u16)).or(Some(Operand::Imm(bits & 0xffff)))
            }
            (Double, [ZERO, Operand::Imm(high)]) => format.inline(u64::from(high as u32) << 32),
            _ => None,
        };
        source.operand = constant.unwrap_or_else(|| if format == Double { self.wide_source(pair) } else { pair[0] });
        // The assembler would take the sign of a constant for part of it.
        if source.operand.slice().is_none() && (source.is_negated || source.is_absolute) {
            source.operand = self.tuple(Bank::Scalar, &pair[..1 + usize::from(format == Double)]);
        }
        source
    }

    /// The same in registers, so that it can take modifiers.
    fn register_source(&mut self, value: Value, bank: Bank) -> Source {
        let source = self.float_source(value);
        let words = match source.operand {
            Operand::Reg(slice) if slice.bank == Bank::Vector || bank == Bank::Scalar => return source,
            Operand::Reg(_) => as_pair(source.operand),
            _ => self.pair(value),
        };
        Source { operand: self.tuple(bank, &words[..1 + usize::from(self.type_of(value) == Type::F64)]), ..source }
    }

    fn apply<const N: usize>(&mut self, ops: Floats, format: Format, sources: [impl Into<Source>; N]) -> Source {
        self.valu(&ops[format as usize], sources).into()
    }

    pub(super) fn float_binary(&mut self, op: BinaryOp, data: &InstData, left: Value, right: Value) -> Option<Pair> {
        let format = Format::of(data.ty)?;
        if op == BinaryOp::FDiv && !(data.flags.contains(Flags::AFN) && format == Single) {
            return (format != Half).then(|| as_pair(self.divide(format, left, right).operand));
        }
        let (first, second) = (self.float_source(left), self.float_source(right));
        let result = match (op, format) {
            (BinaryOp::FAdd, _) => self.apply(V_FADD, format, [first, second]),
            (BinaryOp::FSub, Double) => {
                let subtracted = self.register_source(right, Bank::Scalar);
                self.apply(V_FADD, format, [first, -subtracted])
            }
            (BinaryOp::FSub, _) => {
                self.valu(if format == Half { V_SUB_F16 } else { V_SUB_F32 }, [first, second]).into()
            }
            (BinaryOp::FMul, _) => self.apply(V_FMUL, format, [first, second]),
            (BinaryOp::FDiv, _) => {
                let reciprocal = self.apply(V_RCP, format, [second]);
                let is_one = self.module.as_bits(left).and_then(|bits| format.inline(bits)) == Some(inline(1.0));
                if is_one { reciprocal } else { self.apply(V_FMUL, format, [first, reciprocal]) }
            }
            _ => return None,
        };
        Some(as_pair(result.operand))
    }

    /// Flips the sign, with `xor`, or clears it, with `and`.
    pub(super) fn with_sign_bit(&mut self, op: BinaryOp, value: Value) -> Option<Pair> {
        let (format, mut pair) = (self.format_of(value)?, self.pair(value));
        let (word, sign) = (&mut pair[usize::from(format == Double)], if format == Half { 0x8000 } else { i32::MIN });
        *word = self.with_constant(op, *word, if op == BinaryOp::And { sign.wrapping_sub(1) } else { sign });
        Some(pair)
    }

    /// Correctly rounded. The hardware scales the operands into a safe range, Newton's method refines a reciprocal
    /// and then the quotient, and the last two instructions undo the scaling and settle the special cases.
    fn divide(&mut self, format: Format, numerator: Value, denominator: Value) -> Source {
        let (op, vcc, one) = (format.among(V_DIV_SCALE), Operand::vcc(self.arch), Source::from(inline(1.0)));
        // Scaling has no room for `abs` in its encoding, and its first source has to be one of the others.
        let [numerator, denominator] = [numerator, denominator].map(|value| {
            let pair = self.pair(value);
            Source::from(self.tuple(Bank::Vector, &pair[..op.width.into()]))
        });
        let scale = |this: &mut Self, subject: Source, flag: Operand| {
            let scaled = this.code.new_register(Bank::Vector, op.width);
            this.valu_into(op, &[scaled, flag], &mut [subject, denominator, numerator]);
            Source::from(scaled)
        };
        let unused = self.new_mask();
        let below = scale(self, denominator, unused);
        let mut reciprocal = self.apply(V_RCP, format, [below]);
        let above = scale(self, numerator, vcc);
        for _ in 0..1 + usize::from(format == Double) {
            let error = self.apply(V_FMA, format, [-below, reciprocal, one]);
            reciprocal = self.apply(V_FMA, format, [error, reciprocal, reciprocal]);
        }
        let mut quotient = self.apply(V_FMUL, format, [above, reciprocal]);
        let mut residue = self.apply(V_FMA, format, [-below, quotient, above]);
        if format == Single {
            quotient = self.apply(V_FMA, format, [residue, reciprocal, quotient]);
            residue = self.apply(V_FMA, format, [-below, quotient, above]);
        }
        let quotient = self.valu(format.among(V_DIV_FMAS), [residue, reciprocal, quotient, vcc.into()]);
        self.apply(V_DIV_FIXUP, format, [quotient.into(), denominator, numerator])
    }

    fn compare(&mut self, predicate: FloatPredicate, format: Format, sources: [Source; 2]) -> Operand {
        self.valu(&V_FCMP[format as usize][predicate as usize - 1], sources)
    }

    /// Correctly rounded. The instruction is good to one unit and flushes denormals, so small inputs are scaled up,
    /// and the residues at the result's two neighbours say whether one of them is nearer.
    fn square_root(&mut self, value: Value) -> Operand {
        let value = self.word(value);
        let is_small = self.compare(FloatPredicate::Ogt, Single, [power_of_two(-96), value].map(Source::from));
        let enlarged = self.apply(V_FMUL, Single, [value, power_of_two(32)]);
        let scaled = self.choose(is_small, enlarged.operand, value);
        let estimate = self.apply(V_SQRT, Single, [scaled]);
        let mut root = estimate.operand;
        for (step, predicate) in [(-1, FloatPredicate::Oge), (1, FloatPredicate::Olt)] {
            let neighbour = self.with_constant(BinaryOp::Add, estimate.operand, step);
            let residue = self.apply(V_FMA, Single, [-Source::from(neighbour), estimate, scaled.into()]);
            let is_nearer = self.compare(predicate, Single, [ZERO.into(), residue]);
            root = self.choose(is_nearer, neighbour, root);
        }
        let reduced = self.apply(V_FMUL, Single, [root, power_of_two(-16)]);
        let root = self.choose(is_small, reduced.operand, root);
        let is_own_root = self.apply(V_CLASS, Single, [scaled, ZEROS_AND_INFINITY]);
        self.choose(is_own_root.operand, scaled, root)
    }

    /// Goldschmidt's iteration on the root and on half its reciprocal, then two of Newton's steps on the root alone
    /// (Markstein, "Software Division and Square Root Using Goldschmidt's Algorithms", 2004).
    fn square_root_of_double(&mut self, value: Value) -> Pair {
        let (value, half) = (self.float_source(value), Source::from(inline(0.5)));
        let threshold = self.wide_source([ZERO, Operand::Imm((1023 - 767) << 20)]);
        let is_small = self.compare(FloatPredicate::Ogt, Double, [threshold.into(), value]);
        let raise = self.choose(is_small, Operand::Imm(256), ZERO);
        let scaled = Source::from(self.valu(Double.among(V_LDEXP), [value, raise.into()]));
        let estimate = self.apply(V_RSQ, Double, [scaled]);
        let (root, slope) =
            (self.apply(V_FMUL, Double, [scaled, estimate]), self.apply(V_FMUL, Double, [estimate, half]));
        let error = self.apply(V_FMA, Double, [-slope, root, half]);
        let [mut root, slope] = [root, slope].map(|it| self.apply(V_FMA, Double, [it, error, it]));
        for _ in 0..2 {
            let residue = self.apply(V_FMA, Double, [-root, root, scaled]);
            root = self.apply(V_FMA, Double, [residue, slope, root]);
        }
        let lower = self.choose(is_small, Operand::Imm(-128), ZERO);
        let root = self.valu(Double.among(V_LDEXP), [root, lower.into()]).halves();
        let is_own_root = self.apply(V_CLASS, Double, [scaled.operand, ZEROS_AND_INFINITY]).operand;
        [0, 1].map(|at| self.choose(is_own_root, scaled.operand.halves()[at], root[at]))
    }

    pub(super) fn float_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        data: &InstData,
        arguments: &[Value],
    ) -> Option<Pair> {
        let (value, format) = (arguments[0], self.format_of(arguments[0])?);
        let ops = match (intrinsic, format) {
            (Intrinsic::FAbs, _) => return self.with_sign_bit(BinaryOp::And, value),
            (Intrinsic::CopySign, _) => return Some(self.copy_sign(format, value, arguments[1])),
            (Intrinsic::Sqrt, Single) if !data.flags.contains(Flags::AFN) => {
                return Some([self.square_root(value), ZERO]);
            }
            (Intrinsic::Sqrt, Double) => return Some(self.square_root_of_double(value)),
            (Intrinsic::Math(function), Single) => {
                return Some([self.elementary(function.stem(), value, data.flags)?, ZERO]);
            }
            (Intrinsic::IsFpClass | Intrinsic::Ldexp, _) => {
                let sources = [self.float_source(value), self.saturated_word(arguments[1])?.into()];
                return Some(match intrinsic {
                    Intrinsic::Ldexp => as_pair(self.valu(format.among(V_LDEXP), sources)),
                    _ => [self.apply(V_CLASS, format, sources).operand, ZERO],
                });
            }
            (Intrinsic::Sqrt, _) => V_SQRT,
            (Intrinsic::Fma, _) => V_FMA,
            (Intrinsic::MinNum, _) => V_FMIN,
            (Intrinsic::MaxNum, _) => V_FMAX,
            (Intrinsic::Floor, _) => V_FLOOR,
            (Intrinsic::Ceil, _) => V_CEIL,
            (Intrinsic::FTrunc, _) => V_TRUNC,
            (Intrinsic::RoundEven, _) => V_RNDNE,
            _ => return None,
        };
        Some(self.on_arguments(&ops[format as usize], arguments))
    }

    fn on_arguments(&mut self, op: Op, arguments: &[Value]) -> Pair {
        let mut sources: smallvec::SmallVec<[Source; 3]> = arguments.iter().map(|&it| self.float_source(it)).collect();
        let result = self.code.new_register(Bank::Vector, op.width);
        self.valu_into(op, &[result], &mut sources);
        as_pair(result)
    }

    fn copy_sign(&mut self, format: Format, magnitude: Value, sign: Value) -> Pair {
        let (mut pair, top, sign) = (self.pair(magnitude), usize::from(format == Double), self.pair(sign));
        pair[top] =
            self.valu(V_BFI, [Operand::Imm(if format == Half { 0x7fff } else { i32::MAX }), pair[top], sign[top]]);
        pair
    }

    /// An exponent of any width as the nearest word.
    fn saturated_word(&mut self, value: Value) -> Option<Operand> {
        let ([low, high], ty) = (self.pair(value), self.type_of(value));
        Some(match self.module.types.int_bits(ty)? {
            1 => self.choose_by(value, ONES, ZERO),
            bits @ ..=32 => self.field(low, 0, bits, true),
            64 => {
                let [extension, sign] = [low, high].map(|half| self.with_constant(BinaryOp::AShr, half, 31));
                let (fits, limit) = (
                    self.compare_lanes(IntPredicate::Eq, [extension, high], false),
                    self.with_constant(BinaryOp::Xor, sign, i32::MAX),
                );
                self.choose(fits, low, limit)
            }
            _ => return None,
        })
    }

    /// The hardware's own functions. They flush denormals, so without `afn` the argument is moved clear of those.
    /// It is in CUDA's code too, since PTX's estimates take denormals.
    fn elementary(&mut self, stem: &str, value: Value, flags: Flags) -> Option<Operand> {
        let is_rough = flags.contains(Flags::AFN) && !self.module.triple().starts_with("nvptx");
        let (source, one) = (self.float_source(value), Operand::float(1.0));
        let (op, bound, (adjust, amount, neutral), undo) = match stem {
            "exp2" => (V_EXP_F32, Operand::float(-126.0), (V_FADD, Operand::float(64.0), ZERO), -64),
            "rsqrt" => (&V_RSQ[Single as usize], power_of_two(-126), (V_FMUL, power_of_two(24), one), 12),
            "log2" => (V_LOG_F32, power_of_two(-126), (V_FMUL, power_of_two(32), one), 0),
            "sin" | "cos" => {
                // The angle is in turns, and within a few hundred of them.
                let turns = self.apply(V_FMUL, Single, [Operand::float(0.5 / std::f32::consts::PI).into(), source]);
                let reduced = self.apply(V_FRACT, Single, [turns]);
                return Some(self.valu(if stem == "sin" { V_SIN_F32 } else { V_COS_F32 }, [reduced]));
            }
            _ => return None,
        };
        if is_rough {
            return Some(self.valu(op, [source]));
        }
        let is_small = self.compare(FloatPredicate::Ogt, Single, [bound.into(), source]);
        let amount = self.choose(is_small, amount, neutral);
        let adjusted = self.apply(adjust, Single, [source, amount.into()]);
        if stem == "log2" {
            let sources = [self.valu(op, [adjusted]), self.choose(is_small, Operand::float(32.0), ZERO)];
            return Some(self.valu(V_SUB_F32, sources));
        }
        let sources = [self.valu(op, [adjusted]), self.choose(is_small, Operand::Imm(undo), ZERO)];
        Some(self.valu(Single.among(V_LDEXP), sources))
    }

    pub(super) fn native_float(&mut self, native: Native, arguments: &[Value]) -> Option<Pair> {
        let format = self.format_of(*arguments.first()?)?;
        let op = match (native, arguments) {
            (Native::FastDivide, &[numerator, denominator]) => {
                return Some([self.divide_fast(numerator, denominator), ZERO]);
            }
            (Native::FrexpExponent, _) => V_FREXP_EXP_F32,
            (Native::FrexpMantissa, _) => &V_FREXP_MANT[format as usize],
            (Native::Rcp, _) => &V_RCP[format as usize],
            (Native::Rsq, _) => &V_RSQ[format as usize],
            (Native::Sqrt, _) => &V_SQRT[format as usize],
            (Native::Fract, _) => &V_FRACT[format as usize],
            _ => return None,
        };
        Some(self.on_arguments(op, arguments))
    }

    /// A huge denominator is scaled down first, since its reciprocal would be flushed.
    fn divide_fast(&mut self, numerator: Value, denominator: Value) -> Operand {
        let (numerator, denominator) = (self.float_source(numerator), self.register_source(denominator, Bank::Scalar));
        let is_huge = self.compare(FloatPredicate::Olt, Single, [power_of_two(96).into(), absolute(denominator)]);
        let scale = Source::from(self.choose(is_huge, power_of_two(-32), Operand::float(1.0)));
        let scaled = self.apply(V_FMUL, Single, [denominator, scale]);
        let reciprocal = self.apply(V_RCP, Single, [scaled]);
        let quotient = self.apply(V_FMUL, Single, [numerator, reciprocal]);
        self.apply(V_FMUL, Single, [scale, quotient]).operand
    }
}
