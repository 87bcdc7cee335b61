//! Floating-point instructions. The approximate ones give the nearest value, which a GPU may miss by a few places.

use super::float::{Format, ROUNDINGS, Rounding};
use super::instruction::Instruction;
use super::types::Type;
use crate::simt::Action;
use warpglass_ir::Result;

/// What an instruction does to its inputs and its result, around the operation itself.
#[derive(Clone, Copy)]
pub struct Finish {
    pub format: Format,
    pub flushes: bool,
    pub saturates: bool,
    pub rectifies: bool,
}

impl Finish {
    #[inline]
    pub fn input(self, bits: u64) -> u64 {
        if self.flushes { self.format.flush(bits) } else { bits }
    }

    #[inline]
    pub fn result(self, bits: u64) -> u64 {
        match self.input(bits) {
            bits if self.saturates => self.format.saturate(bits),
            bits if self.rectifies && bits & self.format.sign() != 0 => 0,
            bits => bits,
        }
    }
}

struct Form {
    ty: Type,
    finish: Finish,
}

impl Form {
    fn read(it: &mut Instruction<'_, '_>) -> Result<Form> {
        let ty = it.ty(|_| true)?;
        let format = ty.format().ok_or_else(|| it.unknown())?;
        let is_double = format == Format::Double;
        let flushes = (!is_double || matches!(it.name, "rcp" | "rsqrt")) && it.flag("ftz");
        let saturates = !is_double && matches!(it.name, "add" | "sub" | "mul" | "mad" | "fma") && it.flag("sat");
        let rectifies = it.name == "fma" && it.flag("relu");
        Ok(Form { ty, finish: Finish { format, flushes, saturates, rectifies } })
    }

    fn on_bits(
        self,
        it: &mut Instruction<'_, '_>,
        arity: usize,
        operation: impl Fn([u64; 3]) -> u64 + 'static,
    ) -> Result<Action> {
        let Form { ty, finish } = self;
        let one = move |a, b, c| finish.result(operation([finish.input(a), finish.input(b), finish.input(c)]));
        if !ty.is_packed() {
            return it.compute(ty, &[ty; 3][..arity], move |[a, b, c, _]| one(a, b, c));
        }
        it.compute(ty, &[ty; 3][..arity], move |[a, b, c, _]| {
            one(a >> 16, b >> 16, c >> 16) << 16 | one(a & 0xffff, b & 0xffff, c & 0xffff)
        })
    }

    fn on_values(
        self,
        it: &mut Instruction<'_, '_>,
        arity: usize,
        operation: impl Fn(f64, f64, f64) -> u64 + 'static,
    ) -> Result<Action> {
        let format = self.finish.format;
        self.on_bits(it, arity, move |[a, b, c]| operation(format.decode(a), format.decode(b), format.decode(c)))
    }
}

pub fn arithmetic(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let form = Form::read(it)?;
    let (format, sign) = (form.finish.format, form.finish.format.sign());
    match it.name {
        "abs" => form.on_bits(it, 1, move |[a, ..]| a & !sign),
        "neg" => form.on_bits(it, 1, move |[a, ..]| a ^ sign),
        "copysign" => form.on_bits(it, 2, move |[a, b, _]| a & sign | b & !sign),
        "min" | "max" => {
            let (wants_least, keeps_nan) = (it.name == "min", it.flag("NaN"));
            form.on_bits(it, 2, move |[a, b, _]| {
                let (left, right) = (format.decode(a), format.decode(b));
                match (left.is_nan(), right.is_nan()) {
                    // -0 counts as less than +0.
                    (false, false) if left.total_cmp(&right).is_lt() == wants_least => a,
                    (false, false) => b,
                    (false, true) if !keeps_nan => a,
                    (true, false) if !keeps_nan => b,
                    _ => format.nan(),
                }
            })
        }
        _ => rounded(it, form),
    }
}

fn rounded(it: &mut Instruction<'_, '_>, form: Form) -> Result<Action> {
    let format = form.finish.format;
    if it.name == "div" && format == Format::Single && it.flag("approx") {
        // It multiplies by a reciprocal, which is zero where it would be subnormal.
        let limit = 1.0 / f64::from(f32::MIN_POSITIVE);
        return form.on_values(it, 2, move |a, b, _| {
            format.div(a, if b.abs() > limit { f64::INFINITY.copysign(b) } else { b }, Rounding::Nearest)
        });
    }
    let rounding = match (it.choice(&ROUNDINGS), it.name) {
        (Some(rounding), _) => rounding,
        (_, "add" | "sub" | "mul") => Rounding::Nearest,
        (_, "div") if it.flag("full") => Rounding::Nearest,
        (_, "rcp" | "sqrt") if it.flag("approx") => Rounding::Nearest,
        _ => return Err(it.unknown()),
    };
    match it.name {
        "add" => form.on_values(it, 2, move |a, b, _| format.add(a, b, rounding)),
        "sub" => form.on_values(it, 2, move |a, b, _| format.add(a, -b, rounding)),
        "mul" => form.on_values(it, 2, move |a, b, _| format.mul(a, b, rounding)),
        "div" => form.on_values(it, 2, move |a, b, _| format.div(a, b, rounding)),
        "rcp" => form.on_values(it, 1, move |a, _, _| format.div(1.0, a, rounding)),
        "sqrt" => form.on_values(it, 1, move |a, _, _| format.sqrt(a, rounding)),
        _ => form.on_values(it, 3, move |a, b, c| format.fma(a, b, c, rounding)),
    }
}

pub fn approximation(it: &mut Instruction<'_, '_>) -> Result<Action> {
    let form = Form::read(it)?;
    let format = form.finish.format;
    it.require(&["approx"])?;
    let function: fn(f64) -> f64 = match it.name {
        "rsqrt" => |value| 1.0 / value.sqrt(),
        _ if format == Format::Double => return Err(it.unknown()),
        "sin" => libm::sin,
        "cos" => libm::cos,
        "lg2" => libm::log2,
        "ex2" => libm::exp2,
        _ => libm::tanh,
    };
    form.on_values(it, 1, move |a, _, _| format.encode(function(a), Rounding::Nearest))
}
