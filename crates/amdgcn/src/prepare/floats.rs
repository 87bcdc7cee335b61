//! Division and square root, in the cheapest form that `!fpmath` and the denormal mode allow. What has to be correctly
//! rounded is left for selection, and so is what `afn` lets be a bare instruction.

use super::Preparer;
use super::classes::Class;
use crate::native::Native;
use warpglass_ir::BinaryOp::{FDiv, FMul};
use warpglass_ir::arith::Scalar;
use warpglass_ir::*;

impl Preparer<'_> {
    /// The error that an instruction allows, in units in the last place.
    fn tolerance(&self, data: &InstData) -> f64 {
        let module = &*self.builder.module;
        let field = module.attachment(data.metadata, "fpmath").and_then(|node| module.metadata[node].fields.first());
        let Some(&MdField { value: MdOperand::Const(bound), .. }) = field else { return 0.0 };
        module.as_bits(bound.into()).map_or(0.0, |bits| f32::from_bits(bits as u32).into())
    }

    /// The value of a constant whose lanes are all 1, or all -1.
    fn unit(&self, value: Value) -> Option<f64> {
        let module = &*self.builder.module;
        let ty = Scalar::of(&module.types, module.types.scalar(self.builder.type_of(value)))?;
        Some(ty.decode(self.splat_bits(value)?)).filter(|number| number.abs() == 1.0)
    }

    /// For `±1 / sqrt(x)` that may become one operation: the sign, and the call to `sqrt`.
    fn reciprocal_root(&self, division: &InstData) -> Option<(f64, &InstData)> {
        let (Op::Binary(FDiv), &[numerator, divisor]) = (division.op, &division.operands[..]) else { return None };
        let root = self.builder.body.definition(divisor).filter(|_| self.has_one_use(divisor))?;
        let (both, is_loose) = (division.flags & root.flags, |it| self.tolerance(it) >= 1.0);
        let is_allowed = match self.lane_type(division.ty)? {
            Type::F32 => is_loose(division) && (root.flags.contains(Flags::AFN) || is_loose(root)),
            ty => ty == Type::F64 && both.contains(Flags::AFN),
        };
        let is_root = self.builder.module.intrinsic(root) == Some(Intrinsic::Sqrt);
        (is_root && is_allowed && both.contains(Flags::CONTRACT)).then_some((self.unit(numerator)?, root))
    }

    pub(super) fn divide_floats(&mut self, data: &InstData) -> Option<Value> {
        let ty = self.lane_type(data.ty).filter(|_| data.op == Op::Binary(FDiv))?;
        if let Some((sign, root)) = self.reciprocal_root(data) {
            let (radicand, is_rough) = (root.operands[1], (data.flags & root.flags).contains(Flags::AFN));
            let is_direct = self.flushes || is_rough || self.is_never(Class::Subnormal, radicand);
            match is_direct {
                _ if ty == Type::F64 => {
                    self.remark("rsq", "one `rsq` and a refinement replace the root and the division")
                }
                true => self.remark("rsq", "one `rsq` replaces the root and the division, within 1 ULP"),
                false => self.remark("rsq-scaled", "one `rsq`, with denormals scaled, replaces both, within 1 ULP"),
            }
            return Some(self.by_lanes(data.ty, [radicand], |Preparer { builder, .. }, [radicand]| {
                let magnitude = match is_direct {
                    _ if ty == Type::F64 => refined_rsq(builder, radicand),
                    true => Native::Rsq.apply(builder, radicand),
                    false => return scaled_rsq(builder, radicand, sign),
                };
                with_sign(builder, magnitude, sign)
            }));
        }
        let (tolerance, flushes, unit) = (self.tolerance(data), self.flushes, self.unit(data.operands[0]));
        if ty != Type::F32 || tolerance < 1.0 || data.flags.contains(Flags::AFN) {
            return None;
        }
        let (is_reciprocal, is_fast) = (data.flags.contains(Flags::ARCP), flushes && tolerance >= 2.5);
        match unit {
            Some(_) if flushes => self.remark("rcp", "denormals may be flushed, so this is one `rcp`, within 1 ULP"),
            Some(_) => {
                self.remark("rcp-frexp", "this is the `rcp` of the mantissa, which keeps denormals, within 1 ULP")
            }
            None if is_reciprocal => self.remark("fdiv-arcp", "`arcp` lets this multiply by a reciprocal"),
            None if is_fast => {
                self.remark("fdiv-fast", "denormals may be flushed, so this is `fdiv.fast`, within 2.5 ULP")
            }
            None if tolerance >= 2.0 => self.remark("fdiv-frexp", "this divides the mantissas by `rcp`, within 2 ULP"),
            None => return None,
        }
        let operands = [data.operands[0], data.operands[1]];
        Some(self.by_lanes(data.ty, operands, |Preparer { builder, .. }, [numerator, denominator]| match unit {
            Some(sign) => {
                let denominator = with_sign(builder, denominator, sign);
                reciprocal(builder, denominator, flushes)
            }
            None if is_reciprocal => {
                let inverse = reciprocal(builder, denominator, flushes);
                builder.flagged(Op::Binary(FMul), data.flags, ty, &[numerator, inverse])
            }
            None if is_fast => Native::FastDivide.call(builder, ty, &[numerator, denominator]),
            None => {
                let [(above, raised), (below, lowered)] = [numerator, denominator].map(|it| frexp(builder, it));
                let inverse = Native::Rcp.apply(builder, below);
                let operands = [builder.binary(FMul, above, inverse), builder.sub(raised, lowered)];
                builder.intrinsic(Intrinsic::Ldexp, ty, &operands)
            }
        }))
    }

    pub(super) fn square_root(&mut self, inst: Inst, data: &InstData) -> Option<Value> {
        let (tolerance, radicand) = (self.tolerance(data), data.operands[1]);
        let is_absorbed =
            self.uses.users(inst).iter().any(|&user| self.reciprocal_root(&self.builder.body[user]).is_some());
        if self.lane_type(data.ty)? != Type::F32 || data.flags.contains(Flags::AFN) || tolerance < 1.0 || is_absorbed {
            return None;
        }
        let is_direct = self.flushes || self.is_never(Class::Subnormal, radicand);
        match is_direct {
            true => self.remark("sqrt", "no denormal has to be kept, so this is one instruction, within 1 ULP"),
            false if tolerance >= 2.0 => {
                self.remark("sqrt-scaled", "one instruction, with denormals scaled, within 2 ULP")
            }
            false => return None,
        }
        Some(self.by_lanes(data.ty, [radicand], |Preparer { builder, .. }, [radicand]| {
            if is_direct {
                return Native::Sqrt.apply(builder, radicand);
            }
            let is_tiny = is_below_normal(builder, radicand);
            let scale = |builder: &mut Builder<'_>, value: Value, exponent: i32| {
                let (exponent, zero) = (builder.i32(exponent as u32), builder.i32(0));
                let exponent = builder.select(is_tiny, exponent, zero);
                builder.intrinsic(Intrinsic::Ldexp, Type::F32, &[value, exponent])
            };
            let enlarged = scale(builder, radicand, 32);
            let root = Native::Sqrt.apply(builder, enlarged);
            scale(builder, root, -16)
        }))
    }
}

fn float(builder: &mut Builder<'_>, value: f32) -> Value {
    builder.module.number(Type::F32, value.to_bits().into())
}

fn with_sign(builder: &mut Builder<'_>, value: Value, sign: f64) -> Value {
    if sign < 0.0 { builder.value(Op::FNeg, builder.type_of(value), &[value]) } else { value }
}

fn is_below_normal(builder: &mut Builder<'_>, value: Value) -> Value {
    let smallest = float(builder, f32::MIN_POSITIVE);
    builder.value(Op::FCmp(FloatPredicate::Olt), Type::I1, &[value, smallest])
}

fn frexp(builder: &mut Builder<'_>, value: Value) -> (Value, Value) {
    (Native::FrexpMantissa.apply(builder, value), Native::FrexpExponent.call(builder, Type::I32, &[value]))
}

fn reciprocal(builder: &mut Builder<'_>, value: Value, flushes: bool) -> Value {
    if flushes {
        return Native::Rcp.apply(builder, value);
    }
    let (mantissa, exponent) = frexp(builder, value);
    let operands = [Native::Rcp.apply(builder, mantissa), builder.negate(exponent)];
    builder.intrinsic(Intrinsic::Ldexp, Type::F32, &operands)
}

fn scaled_rsq(builder: &mut Builder<'_>, value: Value, sign: f64) -> Value {
    let is_tiny = is_below_normal(builder, value);
    let scale = |builder: &mut Builder<'_>, value: Value, factors: [f32; 2]| {
        let [if_tiny, otherwise] = factors.map(|factor| float(builder, factor));
        let factor = builder.select(is_tiny, if_tiny, otherwise);
        builder.binary(FMul, value, factor)
    };
    let enlarged = scale(builder, value, [16_777_216.0, 1.0]);
    let root = Native::Rsq.apply(builder, enlarged);
    scale(builder, root, [4096.0 * sign as f32, sign as f32])
}

/// With `d = 1 - x·y²`, the series `y / √(1 - d)` up to its square term.
fn refined_rsq(builder: &mut Builder<'_>, value: Value) -> Value {
    const ZEROS_AND_INFINITY: u32 = 0x260;
    let [one, half, three_eighths] = [1.0, 0.5, 0.375].map(|it: f64| builder.like(value, it.to_bits()));
    let (estimate, classes) = (Native::Rsq.apply(builder, value), builder.i32(ZEROS_AND_INFINITY));
    // Zero times infinity would make a NaN of an estimate that is right already.
    let is_special = builder.intrinsic(Intrinsic::IsFpClass, Type::I1, &[value, classes]);
    let (subject, negated) = (builder.select(is_special, estimate, value), with_sign(builder, estimate, -1.0));
    let product = builder.binary(FMul, subject, negated);
    let error = builder.intrinsic(Intrinsic::Fma, Type::F64, &[product, estimate, one]);
    let step = builder.binary(FMul, estimate, error);
    let series = builder.intrinsic(Intrinsic::Fma, Type::F64, &[error, three_eighths, half]);
    builder.intrinsic(Intrinsic::Fma, Type::F64, &[step, series, estimate])
}
