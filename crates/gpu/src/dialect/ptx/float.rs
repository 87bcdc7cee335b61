//! Float arithmetic, and conversions.

use super::step::{Kind, Step};
use crate::dialect::integers::saturate;
use crate::dialect::rounding::Rounding;
use crate::dialect::terms::pack;
use crate::formula::Term;
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

/// What an instruction does to its inputs and its result, around the operation itself.
#[derive(Clone, Copy)]
struct Finish {
    flushes: bool,
    saturates: bool,
    rectifies: bool,
    stays_finite: bool,
}

impl Finish {
    fn of(step: &mut Step<'_, '_>) -> Finish {
        let [flushes, saturates, rectifies, stays_finite] = ["ftz", "sat", "relu", "satfinite"].map(|it| step.flag(it));
        Finish { flushes, saturates, rectifies, stays_finite }
    }

    fn input(self, value: Term<'_>) -> Term<'_> {
        if self.flushes { value.flush() } else { value }
    }

    fn result(self, value: Term<'_>) -> Term<'_> {
        let mut value = self.input(value);
        if self.stays_finite {
            value = value.unless(value.abs().eq(f64::INFINITY), (value.bits() - 1).reinterpret(value.ty()));
        }
        match (self.saturates, self.rectifies) {
            (true, _) => value.saturate(),
            (_, true) => value.unless(value.le(0.0), 0.0),
            _ => value,
        }
    }
}

pub(super) fn arithmetic(step: &mut Step<'_, '_>) -> Option<()> {
    let (name, kind, finish) = (step.name, step.kind().filter(|kind| kind.is_float)?, Finish::of(step));
    let is_extremum = matches!(name, "min" | "max");
    let [keeps_nan, mixes_signs, takes_sizes] = ["NaN", "xorsign", "abs"].map(|it| is_extremum && step.flag(it));
    // `div.full` keeps the whole range, which an estimate need not.
    let (is_approximate, rounding) = (step.choice("approx full") == Some("approx"), step.rounding());
    step.each(kind, &|inputs| {
        // These give the same result for a subnormal number as for zero.
        let is_flat = matches!(name, "ex2" | "cos");
        let inputs: Vec<_> = inputs.iter().map(|&input| if is_flat { input } else { finish.input(input) }).collect();
        let value = match (name, &inputs[..]) {
            ("abs", &[a]) => a.abs(),
            ("neg", &[a]) => -a,
            ("copysign", &[sign, size]) => size.copy_sign(sign),
            ("min" | "max", &[a, b]) => {
                let [left, right] = [a, b].map(|it| if takes_sizes { it.abs() } else { it });
                let chosen = match keeps_nan {
                    true => left.math(if name == "min" { "minimum" } else { "maximum" }, &[right]),
                    false => left.call(if name == "min" { MinNum } else { MaxNum }, &[right]),
                };
                if mixes_signs { chosen.negated_if(a.has_sign() ^ b.has_sign()) } else { chosen }
            }
            ("ex2", &[a]) => a.math("exp2", &[]),
            ("lg2", &[a]) => a.math("log2", &[]),
            ("sin" | "cos" | "tanh" | "rsqrt", &[a]) => a.math(name, &[]),
            _ => rounding.unwrap_or(Rounding::Nearest).compute(if name == "mad" { "fma" } else { name }, &inputs)?,
        };
        Some(finish.result(if is_approximate { value.approximate() } else { value }))
    })
}

pub(super) fn convert<'a>(step: &mut Step<'a, '_>) -> Option<()> {
    if step.flag("tf32") {
        return to_tensor_float(step);
    }
    let (to, from) = (step.kind().filter(|it| it.bits > 1)?, step.kind().filter(|it| it.bits > 1 && !it.is_packed)?);
    let (finish, rounding) = (Finish::of(step), step.rounding());
    let whole = step.choice("rni rzi rmi rpi").and_then(|name| Rounding::named(&name[..2]));
    // Here `.ftz` touches only single precision.
    let finish_for = |kind: Kind| Finish { flushes: finish.flushes && kind.ty == Type::F32, ..finish };
    let one = |value: Term<'a>| {
        let value = if from.is_float { finish_for(from).input(value) } else { value };
        let value = whole.filter(|_| from.is_float).map_or(value, |whole| whole.to_whole(value));
        Some(match (to.is_float, from.is_float) {
            (true, true) => finish_for(to).result(rounding.unwrap_or(Rounding::Nearest).convert(value, to.ty)),
            (true, false) => finish_for(to).result(rounding?.convert_integer(value, from.is_signed, to.ty)),
            // NaN gives zero, but the top bit alone where either type has 64 bits.
            (false, true) => match whole.map(|_| value.saturated_to(to.ty, to.is_signed))? {
                result if to.bits.max(from.bits) == 64 => result.unless(value.is_nan(), 1u64 << (to.bits - 1)),
                result => result,
            },
            (false, false) if finish.saturates => saturate(value, from.is_signed, to.ty, to.is_signed),
            (false, false) => value.extend(to.ty, from.is_signed),
        })
    };
    let value = match to.is_packed {
        true => step.sources([from; 2]).and_then(|[high, low]| Some(pack(&[one(low)?, one(high)?])))?,
        false => one(step.sources([from])?[0])?,
    };
    step.write(&step.operands[0], value, to)
}

/// To the nearest number with ten bits of fraction, ties away from zero.
fn to_tensor_float(step: &mut Step<'_, '_>) -> Option<()> {
    let kind = step.kind().filter(|kind| kind.ty == Type::F32 && step.flag("rna"))?;
    let [value] = step.sources([kind])?;
    step.give(((value.bits() + 0x1000) & !0x1fff).unless(value.is_nan(), 0x7fff_e000))
}
