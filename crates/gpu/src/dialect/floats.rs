//! Float functions, by the names that C, OpenCL and the vendors' libraries share.

use super::call::Call;
use super::error_functions;
use super::rounding::Rounding;
use super::terms::lanewise;
use crate::formula::Term;
use std::f64::consts::{FRAC_1_PI, SQRT_2};
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

/// Names lack the suffix of their type.
pub(super) fn c_library<'a>(name: &str, call: &Call<'a>) -> Option<Term<'a>> {
    let classes = |classes: u32| call.each("n=f", |[x]| truth(call, x.is_in_classes(classes)));
    let to_integer = |rounding| call.each("n=f", |[x]| x.call(rounding, &[]).saturated_to(call.lane_type(), true));
    match name {
        "fabs" => call.same("f=f", FAbs),
        "copysign" => call.same("f=ff", CopySign),
        "sqrt" => call.same("f=f", Sqrt),
        "fma" => call.same("f=fff", Fma),
        "fmin" => call.same("f=ff", MinNum),
        "fmax" => call.same("f=ff", MaxNum),
        "floor" => call.same("f=f", Floor),
        "ceil" => call.same("f=f", Ceil),
        "trunc" => call.same("f=f", FTrunc),
        "rint" | "nearbyint" | "roundeven" => call.same("f=f", RoundEven),
        "ldexp" | "scalbn" | "scalbln" => call.same("f=fn", Ldexp),
        "fmod" => call.each("f=ff", |[x, y]| x.binary(BinaryOp::FRem, y)),
        "isnan" => classes(0x003),
        "isinf" => classes(0x204),
        "isfinite" | "finite" => classes(0x1f8),
        "isnormal" => classes(0x108),
        "signbit" => call.each("n=f", |[x]| truth(call, x.has_sign())),
        "lrint" | "llrint" => to_integer(RoundEven),
        "lround" | "llround" => to_integer(Math(MathFunction::from_stem("round")?)),
        "ilogb" => exponent(call, i32::MIN),
        "nextafter" => call.each("f=ff", |[x, y]| next_after(x, y)),
        "nan" => call
            .take::<0>("f=p")
            .map(|_| call.code.constant(call.ty, call.code.undefined(call.lane_type()).format().nan())),
        "sincos" | "sincospi" if call.ty == Type::VOID => {
            let [x, first, second] = call.take("v=fpp")?;
            let [sine, cosine] = two_results(name, call, &[x])?;
            first.store(sine, Access::default());
            second.store(cosine, Access::default());
            call.ignore()
        }
        "sincos" | "sincospi" | "frexp" | "modf" | "fract" | "lgamma_r" | "remquo" => {
            call.take::<0>(if name == "remquo" { "f=ffp" } else { "f=fp" })?;
            let (pointer, inputs) = call.arguments.split_last()?;
            let [returned, stored] = two_results(name, call, inputs)?;
            pointer.store(stored, Access::default());
            Some(returned)
        }
        _ => {
            let function = MathFunction::from_stem(name)?;
            call.same(if function.arity() == 1 { "f=f" } else { "f=ff" }, Math(function))
        }
    }
}

/// What the GPU libraries have beside those. Arithmetic may name its rounding, as in `add_rtz`.
pub(super) fn gpu_library<'a>(name: &str, call: &Call<'a>) -> Option<Term<'a>> {
    let (name, rounding) = Rounding::split(name);
    let arithmetic = |name: &str, arity: usize| {
        call.take::<0>(&"f=fff"[..2 + arity])?;
        let rounding = rounding.unwrap_or(Rounding::Nearest);
        lanewise(&call.arguments, &|inputs| {
            let result = rounding.compute(name, inputs).expect("it has that many inputs");
            if call.is_approximate { result.approximate() } else { result }
        })
    };
    match name {
        "add" | "sub" | "mul" | "div" => arithmetic(name, 2),
        "divide" | "fdivide" => arithmetic("div", 2),
        "rcp" | "recip" => arithmetic("rcp", 1),
        "sqrt" => arithmetic(name, 1),
        "fma" => arithmetic(name, 3),
        _ if rounding.is_some_and(|rounding| rounding != Rounding::Nearest) => None,
        "mad" | "fmuladd" => call.same("f=fff", FMulAdd),
        "saturate" => call.each("f=f", |[x]| x.saturate()),
        "maxmag" => call.each("f=ff", |[x, y]| x.max(y).unless(x.abs().gt(y.abs()), x).unless(x.abs().lt(y.abs()), y)),
        "minmag" => call.each("f=ff", |[x, y]| x.min(y).unless(x.abs().lt(y.abs()), x).unless(x.abs().gt(y.abs()), y)),
        "powr" if call.is_approximate => c_library("pow", call),
        "powr" => call.each("f=ff", |[x, y]| {
            // As `exp(y * log(x))` has it, zero times infinity is no number.
            let is_open = (x.eq(0.0) | !x.is_finite()) & y.eq(0.0) | x.eq(1.0) & !y.is_finite();
            x.abs().math("pow", &[y]).unless(is_open | x.lt(0.0), f64::NAN)
        }),
        "pown" | "powi" => call.each("f=fn", |[x, n]| in_float(x, |x| whole_power(x, n))),
        "rootn" => call.each("f=fn", |[x, n]| in_float(x, |x| root(x, n))),
        "scalb" => call.each("f=ff", |[x, n]| x.call(Ldexp, &[n.saturated_to(Type::I32, true)]).unless(n.is_nan(), n)),
        "tanpi" => call.each("f=f", |[x]| in_float(x, |x| x.math("sinpi", &[]) / x.math("cospi", &[]))),
        "asinpi" | "acospi" | "atanpi" => call.each("f=f", |[x]| in_float(x, |x| x.math(&name[..4], &[]) * FRAC_1_PI)),
        "atan2pi" => call.each("f=ff", |[y, x]| in_float(y, |y| y.math("atan2", &[x.convert(y.ty())]) * FRAC_1_PI)),
        "erfinv" => call.each("f=f", |[y]| in_float(y, |y| error_functions::erfinv(y, 1.0 - y.abs()))),
        "erfcinv" => call.each("f=f", |[y]| in_float(y, error_functions::erfcinv)),
        "normcdfinv" | "ncdfinv" => {
            call.each("f=f", |[y]| in_float(y, |y| 0.0 - error_functions::erfcinv(y + y) * SQRT_2))
        }
        "erfcx" => call.each("f=f", |[x]| in_float(x, error_functions::erfcx)),
        "ncdf" => c_library("normcdf", call),
        "norm3d" | "len3" => call.each("f=fff", |sides: [_; 3]| length(&sides)),
        "norm4d" | "len4" => call.each("f=ffff", |sides: [_; 4]| length(&sides)),
        "rnorm3d" | "rlen3" => call.each("f=fff", |sides: [_; 3]| 1.0 / length(&sides)),
        "rnorm4d" | "rlen4" => call.each("f=ffff", |sides: [_; 4]| 1.0 / length(&sides)),
        _ => c_library(name, call),
    }
}

/// 1 for true, but all ones in a vector, as OpenCL has it.
pub(super) fn truth<'a>(call: &Call<'a>, holds: Term<'a>) -> Term<'a> {
    holds.extend(call.lane_type(), call.gives_vector())
}

/// `ilogb`, whose result for NaN depends on the library.
pub(super) fn exponent<'a>(call: &Call<'a>, of_nan: i32) -> Option<Term<'a>> {
    call.each("n=f", |[x]| x.math("logb", &[]).saturated_to(Type::I32, true).unless(x.is_nan(), of_nan))
}

pub(super) fn length<'a>(sides: &[Term<'a>]) -> Term<'a> {
    sides[1..].iter().fold(sides[0].abs(), |length, &side| length.math("hypot", &[side]))
}

/// The distance to the whole number below, which is never rounded up to one.
pub(super) fn fraction(x: Term<'_>) -> Term<'_> {
    (x - x.call(Floor, &[])).math("minimum", &[x.like(x.format().one() - 1)])
}

pub(super) fn two_results<'a>(name: &str, call: &Call<'a>, inputs: &[Term<'a>]) -> Option<[Term<'a>; 2]> {
    let result = |lanes: &[Term<'a>], is_first: bool| {
        let (x, y) = (lanes[0], lanes[lanes.len() - 1]);
        let signed_zero = || x.like(0.0).copy_sign(x);
        let estimate = |stem| {
            let value = x.math(stem, &[]);
            if call.is_approximate { value.approximate() } else { value }
        };
        match (name, is_first) {
            ("sincos", _) => estimate(if is_first { "sin" } else { "cos" }),
            ("sincospi", _) => estimate(if is_first { "sinpi" } else { "cospi" }),
            ("frexp", true) => x.math("frexp.fraction", &[]),
            ("frexp", false) => x.math("frexp.exponent", &[]).cast(CastOp::FpToSi, Type::I32),
            ("modf", true) => (x - x.call(FTrunc, &[])).copy_sign(x).unless(x.abs().eq(f64::INFINITY), signed_zero()),
            ("modf", false) => x.call(FTrunc, &[]),
            ("fract", true) => fraction(x).unless(x.eq(0.0) | x.abs().eq(f64::INFINITY), signed_zero()),
            ("fract", false) => x.call(Floor, &[]),
            ("lgamma_r", true) => x.math("lgamma", &[]),
            // Below zero, the gamma function has the sign of the sine.
            ("lgamma_r", false) => {
                let sine = x.math("sinpi", &[]);
                call.word(0).unless(sine.lt(0.0), -1).unless(x.gt(0.0) | sine.gt(0.0), 1)
            }
            (_, true) => x.math("remainder", &[y]),
            (_, false) => low_bits_of_quotient(x, y),
        }
    };
    Some([lanewise(inputs, &|lanes| result(lanes, true))?, lanewise(inputs, &|lanes| result(lanes, false))?])
}

/// Seven bits and the sign of the quotient that `remainder` rounds.
fn low_bits_of_quotient<'a>(x: Term<'a>, y: Term<'a>) -> Term<'a> {
    let (dividend, divisor) = (x.abs().binary(BinaryOp::FRem, y.abs() * 128.0), y.abs());
    let quotient = dividend / divisor - dividend.math("remainder", &[divisor]) / divisor;
    (quotient.rint().saturated_to(Type::I32, true) & 127).negated_if(x.has_sign() ^ y.has_sign())
}

fn next_after<'a>(x: Term<'a>, y: Term<'a>) -> Term<'a> {
    let bits = x.bits();
    let next = (x.lt(y) ^ x.has_sign()).select(bits + 1, bits - 1);
    let next = next.unless(x.eq(0.0), y.bits() & x.format().sign() | 1).reinterpret(x.ty());
    next.unless(x.eq(y) | y.is_nan(), y).unless(x.is_nan(), x)
}

/// The 16-bit types would lose too much in a formula of several steps.
fn in_float<'a>(x: Term<'a>, compute: impl Fn(Term<'a>) -> Term<'a>) -> Term<'a> {
    compute(if x.width() < 32 { x.convert(Type::F32) } else { x }).convert(x.ty())
}

fn whole_power<'a>(x: Term<'a>, n: Term<'a>) -> Term<'a> {
    match n.as_constant() {
        Some(n @ 1..=4) => (1..n).fold(x, |power, _| power * x),
        // The sign comes from the integer, since a large one is even as a float.
        _ => x.abs().math("pow", &[n.cast(CastOp::SiToFp, x.ty())]).negated_if(x.has_sign() & n.has_bit(0)),
    }
}

fn root<'a>(x: Term<'a>, n: Term<'a>) -> Term<'a> {
    let degree = n.cast(CastOp::SiToFp, x.ty());
    let exponent = 1.0 / degree;
    let rough = x.abs().math("pow", &[exponent]);
    // What the exponent lost in rounding is multiplied by the logarithm.
    let correction = rough * ((-degree).call(Fma, &[exponent, x.like(1.0)]) * exponent * x.abs().math("log", &[]));
    let root = rough.unless(correction.is_finite(), rough + correction).negated_if(x.has_sign() & n.has_bit(0));
    root.unless(n.eq(0) | x.lt(0.0) & !n.has_bit(0), f64::NAN)
}
