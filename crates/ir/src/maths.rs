//! The float functions whose results are approximate, and a few exact ones that no GPU has an instruction for.

use libm::*;
use std::f64::consts::{PI, SQRT_2};

/// A function from one or two floats to a float of the same type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MathFunction(u8);

enum Formula {
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
}

use Formula::{Binary, Unary};

/// After the prefix comes the name that C or OpenCL has for it.
const FUNCTIONS: &[(&str, Formula)] = &[
    ("llvm.sin", Unary(sin)),
    ("llvm.cos", Unary(cos)),
    ("llvm.tan", Unary(tan)),
    ("llvm.asin", Unary(asin)),
    ("llvm.acos", Unary(acos)),
    ("llvm.atan", Unary(atan)),
    ("llvm.atan2", Binary(atan2)),
    ("llvm.sinh", Unary(sinh)),
    ("llvm.cosh", Unary(cosh)),
    ("llvm.tanh", Unary(tanh)),
    ("llvm.exp", Unary(exp)),
    ("llvm.exp2", Unary(exp2)),
    ("llvm.exp10", Unary(exp10)),
    ("llvm.log", Unary(log)),
    ("llvm.log2", Unary(log2)),
    ("llvm.log10", Unary(log10)),
    ("llvm.pow", Binary(pow)),
    ("llvm.round", Unary(round)),
    ("llvm.minimum", Binary(fminimum)),
    ("llvm.maximum", Binary(fmaximum)),
    ("llvm.minimumnum", Binary(fminimum_num)),
    ("llvm.maximumnum", Binary(fmaximum_num)),
    ("gpu.asinh", Unary(asinh)),
    ("gpu.acosh", Unary(acosh)),
    ("gpu.atanh", Unary(atanh)),
    ("gpu.sinpi", Unary(sine_of_half_turns)),
    ("gpu.cospi", Unary(|x| sine_of_half_turns(0.5 - fmod(fabs(x), 2.0)) + 0.0)),
    ("gpu.expm1", Unary(expm1)),
    ("gpu.log1p", Unary(log1p)),
    ("gpu.logb", Unary(|x| if x == 0.0 || !x.is_finite() { log2(fabs(x)) } else { ilogb(x).into() })),
    ("gpu.rsqrt", Unary(|x| 1.0 / sqrt(x))),
    ("gpu.cbrt", Unary(cbrt)),
    ("gpu.rcbrt", Unary(|x| 1.0 / cbrt(x))),
    ("gpu.hypot", Binary(hypot)),
    ("gpu.rhypot", Binary(|x, y| 1.0 / hypot(x, y))),
    ("gpu.erf", Unary(erf)),
    ("gpu.erfc", Unary(erfc)),
    ("gpu.normcdf", Unary(|x| erfc(-x / SQRT_2) / 2.0)),
    ("gpu.tgamma", Unary(tgamma)),
    ("gpu.lgamma", Unary(lgamma)),
    ("gpu.j0", Unary(j0)),
    ("gpu.j1", Unary(j1)),
    ("gpu.y0", Unary(y0)),
    ("gpu.y1", Unary(y1)),
    ("gpu.remainder", Binary(remainder)),
    ("gpu.fdim", Binary(fdim)),
    ("gpu.frexp.fraction", Unary(|x| frexp(x).0)),
    ("gpu.frexp.exponent", Unary(|x| frexp(x).1.into())),
];

/// Reduces first, and exactly, so that whole numbers give zero.
fn sine_of_half_turns(x: f64) -> f64 {
    let reduced = remainder(x, 2.0);
    match fabs(reduced) {
        0.0 | 1.0 => copysign(0.0, x),
        beyond if beyond > 0.5 => sin((copysign(1.0, reduced) - reduced) * PI),
        _ => sin(reduced * PI),
    }
}

impl MathFunction {
    fn find(matches: impl Fn(&str) -> bool) -> Option<MathFunction> {
        FUNCTIONS.iter().position(|entry| matches(entry.0)).map(|position| MathFunction(position as u8))
    }

    /// By its intrinsic's name, without the type suffix.
    pub(crate) fn from_name(name: &str) -> Option<MathFunction> {
        MathFunction::find(|full| full == name)
    }

    /// By a name such as `sin`.
    pub fn from_stem(stem: &str) -> Option<MathFunction> {
        MathFunction::find(|full| full.split_once('.').is_some_and(|parts| parts.1 == stem))
    }

    pub fn name(self) -> &'static str {
        FUNCTIONS[usize::from(self.0)].0
    }

    /// Such as `sin`.
    pub fn stem(self) -> &'static str {
        self.name().split_once('.').unwrap_or_default().1
    }

    pub fn arity(self) -> usize {
        if let Unary(_) = FUNCTIONS[usize::from(self.0)].1 { 1 } else { 2 }
    }

    /// In double precision, and with the same bits on every machine.
    pub fn evaluate(self, x: f64, y: f64) -> f64 {
        match FUNCTIONS[usize::from(self.0)].1 {
            Unary(compute) => compute(x),
            Binary(compute) => compute(x, y),
        }
    }
}
