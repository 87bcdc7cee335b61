//! Our maths library. Each function is written out where it is called, from operations that every target has.
//!
//! One text serves `float` and `double`. Nearly all polynomials are Taylor series, cut off where the type stops
//! noticing. Nothing in `float` relies on a fused multiply-add, which WebGPU does not promise. `docs/maths.md` gives
//! each function's error.

mod bessel;
mod error_function;
mod exact;
mod exponential;
mod gamma;
mod inverse_trigonometric;
mod logarithm;
mod pair;
mod roots;
mod trigonometric;

use crate::formula::{Format, Operand, Term, write};
use crate::{Abilities, rewrite_each};
use warpglass_ir::*;

#[derive(Clone, Copy)]
struct Library<'t> {
    format: Format,
    target: &'t Abilities,
}

pub(crate) fn expand_maths(module: &mut Module, body: &mut Body, target: &Abilities) -> Result<bool> {
    let wanted = |module: &Module, body: &Body, data: &InstData| match module.intrinsic(data) {
        Some(it @ (Intrinsic::Math(_) | Intrinsic::Ldexp | Intrinsic::SaturatingToInt { .. })) => {
            !target.keeps(module, body, it, data)
        }
        _ => data.op == Op::Binary(BinaryOp::FRem),
    };
    rewrite_each(module, body, wanted, |builder, _, data| {
        let intrinsic = builder.module.intrinsic(data);
        let inputs = &data.operands[usize::from(intrinsic.is_some())..];
        let result = write(builder, |code| {
            // The 16-bit types compute in `float`.
            let is_narrow = code.term(inputs[0]).width() == 16;
            let widened = |term: Term<'_>| term.cast(CastOp::FpExt, Type::F32).value;
            let is_widened = |index: usize| is_narrow && (index == 0 || intrinsic != Some(Intrinsic::Ldexp));
            let [x, y] = [0, inputs.len() - 1].map(|index| {
                code.term(if is_widened(index) { widened(code.term(inputs[index])) } else { inputs[index] })
            });
            let library = Library { format: x.format(), target };
            let result = match intrinsic {
                Some(Intrinsic::SaturatingToInt { signed }) => return Some(exact::saturate(x, data.ty, signed).value),
                Some(Intrinsic::Ldexp) => library.ldexp(x, y),
                Some(Intrinsic::Math(function)) => {
                    let estimate = || library.estimate(function.stem(), x, y);
                    data.flags
                        .contains(Flags::AFN)
                        .then(estimate)
                        .flatten()
                        .or_else(|| library.call(function.stem(), x, y))?
                }
                _ => library.remainder(x, y, false),
            };
            Some(if is_narrow { result.cast(CastOp::FpTrunc, data.ty) } else { result }.value)
        });
        result.map(Some).ok_or_else(|| Diagnostic::bug(data.span, "the maths library lacks this function"))
    })
}

impl Library<'_> {
    fn call<'a>(self, name: &str, x: Term<'a>, y: Term<'a>) -> Option<Term<'a>> {
        Some(match name {
            "sin" => self.sine(self.reduce_radians(x), 0).unless(x.eq(0.0), x),
            "cos" => self.sine(self.reduce_radians(x), 1),
            "tan" => self.tangent(x),
            "sinpi" => self.sinpi(x),
            "cospi" => self.cospi(x),
            "asin" => self.asin(x),
            "acos" => self.acos(x),
            "atan" => self.atan(x),
            "atan2" => self.atan2(x, y),
            "sinh" => self.sinh(x),
            "cosh" => self.cosh(x),
            "tanh" => self.tanh(x),
            "asinh" => self.asinh(x),
            "acosh" => self.acosh(x),
            "atanh" => self.atanh(x),
            "exp" => self.exp(x, exponential::Base::E),
            "exp2" => self.exp(x, exponential::Base::Two),
            "exp10" => self.exp(x, exponential::Base::Ten),
            "expm1" => self.expm1(x),
            "log" => self.log(x),
            "log2" => self.log2(x),
            "log10" => self.log10(x),
            "log1p" => self.log1p(x),
            "pow" => self.pow(x, y),
            "rsqrt" => 1.0 / x.sqrt(),
            "cbrt" => self.cbrt(x),
            "rcbrt" => 1.0 / self.cbrt(x),
            "hypot" | "rhypot" => self.hypot(x, y, name == "rhypot"),
            "erf" => self.erf(x),
            "erfc" => self.erfc(x),
            "normcdf" => self.normcdf(x),
            "tgamma" => self.tgamma(x),
            "lgamma" => self.lgamma(x),
            "j0" | "j1" | "y0" | "y1" => self.bessel(x, name.starts_with('y'), name.ends_with('1')),
            "remainder" => self.remainder(x, y, true),
            _ => return self.exact(name, x, y),
        })
    }

    /// What `afn` allows: the hardware's own function, with one multiplication to change the base.
    fn estimate<'a>(self, name: &str, x: Term<'a>, y: Term<'a>) -> Option<Term<'a>> {
        use std::f64::consts::*;
        let rough = |stem: &str, argument: Term<'a>| self.hardware(stem, Flags::AFN).map(|function| function(argument));
        match name {
            "exp" => rough("exp2", x * LOG2_E),
            "exp10" => rough("exp2", x * LOG2_10),
            "log" => Some(rough("log2", x)? * LN_2),
            "log10" => Some(rough("log2", x)? * LOG10_2),
            "tan" => Some(rough("sin", x)? / rough("cos", x)?),
            "pow" => {
                let magnitude = rough("exp2", rough("log2", x.abs())? * y)?;
                Some(self.finish_power(magnitude, x, y))
            }
            _ => None,
        }
    }

    /// The target's instruction for a function, if it has one that is as good as `flags` demand.
    fn hardware(self, stem: &str, flags: Flags) -> Option<impl Fn(Term<'_>) -> Term<'_>> {
        let intrinsic = Intrinsic::Math(MathFunction::from_stem(stem)?);
        (self.target.has_instruction)(intrinsic, self.ty(), flags).then_some(unary(move |x| {
            let call = x.code.call(intrinsic, x.ty(), &[x]);
            x.code.with(|builder| call.value.as_inst().into_iter().for_each(|call| builder.body[call].flags = flags));
            call
        }))
    }

    fn ty(self) -> Type {
        self.by_precision(Type::F32, Type::F64)
    }

    fn by_precision<T>(self, single: T, double: T) -> T {
        if self.format == Format::FLOAT { single } else { double }
    }

    fn is_fused(self) -> bool {
        self.by_precision(self.target.exact_floats, true)
    }

    /// The nearest number of the type.
    fn round(self, value: f64) -> f64 {
        self.by_precision(f64::from(value as f32), value)
    }

    /// `a * b + c`, fused or not.
    fn mad<'a>(self, a: Term<'a>, b: impl Operand<'a>, c: impl Operand<'a>) -> Term<'a> {
        if self.is_fused() { a.apply(Intrinsic::Fma, &[a.like(b), a.like(c)]) } else { a * b + c }
    }

    /// The coefficients start with the constant one.
    fn polynomial<'a>(self, x: Term<'a>, coefficients: &[f64]) -> Term<'a> {
        let mut downwards = coefficients.iter().rev();
        let highest = x.like(downwards.next().copied().unwrap_or(0.0));
        downwards.fold(highest, |sum, &coefficient| self.mad(sum, x, coefficient))
    }

    /// A power series for `|x| <= reach`, whose sum will be multiplied by at most `weight` and added to about one.
    fn series<'a>(self, x: Term<'a>, reach: f64, weight: f64, coefficient: impl Fn(i32) -> f64) -> Term<'a> {
        let negligible = power_of_two(-(self.format.fraction as i32) - 4);
        let bounds = std::iter::successors(Some(weight), |bound| Some(bound * reach));
        let terms = (0..).map(coefficient).zip(bounds).take_while(|(term, bound)| term.abs() * bound > negligible);
        self.polynomial(x, &terms.map(|term| term.0).collect::<Vec<_>>())
    }
}

/// Gives a closure the signature that inference would not.
fn unary<F: Fn(Term<'_>) -> Term<'_>>(function: F) -> F {
    function
}

/// For exponents that a `double` holds as a normal number.
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

fn factorial(count: i32) -> f64 {
    (1..=count).map(f64::from).product()
}

/// `(-1)^power`
fn alternating(power: i32) -> f64 {
    if power % 2 == 0 { 1.0 } else { -1.0 }
}
