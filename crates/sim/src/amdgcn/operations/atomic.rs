//! Atomic updates of memory. Each computes the new value from the old, the data and a second operand.

use super::Integer;
use crate::amdgcn::number::{Kind, Type, flush};

fn on_floats(old: i64, data: i64, compute: fn(f64, f64) -> f64) -> i64 {
    compute(f64::from_bits(old as u64), f64::from_bits(data as u64)).to_bits() as i64
}

fn add_flushing(old: i64, data: i64, _: i64) -> i64 {
    let float = |raw: i64| f32::from_bits(flush(raw as u64) as u32);
    flush((float(old) + float(data)).to_bits().into()) as i64
}

fn update(stem: &str, kind: Kind) -> Option<Integer> {
    Some(match (stem, kind) {
        ("add", Kind::Float) => |old, data, _| on_floats(old, data, |a, b| a + b),
        ("min", Kind::Float) => |old, data, _| on_floats(old, data, super::float::min),
        ("max", Kind::Float) => |old, data, _| on_floats(old, data, super::float::max),
        ("min", Kind::Signed) => |old, data, _| old.min(data),
        ("max", Kind::Signed) => |old, data, _| old.max(data),
        (_, Kind::Float | Kind::Signed) => return None,
        ("min", _) => |old, data, _| (old as u64).min(data as u64) as i64,
        ("max", _) => |old, data, _| (old as u64).max(data as u64) as i64,
        ("add", _) => |old, data, _| old.wrapping_add(data),
        ("sub", _) => |old, data, _| old.wrapping_sub(data),
        ("inc", _) => |old, limit, _| if old as u64 >= limit as u64 { 0 } else { old.wrapping_add(1) },
        ("dec", _) => |old, limit, _| if old == 0 || old as u64 > limit as u64 { limit } else { old.wrapping_sub(1) },
        ("and" | "or" | "xor", _) => return super::scalar::logic(stem),
        _ => return None,
    })
}

/// An LDS atomic, and whether it has a second operand.
pub fn find_shared(stem: &str, ty: Type) -> Option<(Integer, bool)> {
    match (stem, ty.kind) {
        ("wrxchg", Kind::Unsigned) => Some((|_, data, _| data, false)),
        ("rsub", Kind::Unsigned) => Some((|old, data, _| data.wrapping_sub(old), false)),
        ("cmpst", Kind::Unsigned) => Some((|old, expected, new| if old == expected { new } else { old }, true)),
        ("cmpstore", Kind::Unsigned) => Some((|old, new, expected| if old == expected { new } else { old }, true)),
        ("mskor", Kind::Unsigned) => Some((|old, mask, data| old & !mask | data, true)),
        _ => Some((update(stem, ty.kind)?, false)),
    }
}

/// A global, flat or buffer atomic, by what follows `atomic_`: also its type, and whether it has a second operand.
pub fn find_global(name: &str) -> Option<(Integer, Type, bool)> {
    let (stem, bits) = name.strip_suffix("_x2").map_or((name, 32), |stem| (stem, 64));
    let (unsigned, signed) = (Type::new(Kind::Unsigned, bits), Type::new(Kind::Signed, bits));
    let (stem, ty) = match (stem, bits) {
        ("swap", _) => return Some((|_, data, _| data, unsigned, false)),
        ("cmpswap", _) => return Some((|old, new, expected| if old == expected { new } else { old }, unsigned, true)),
        ("add_f32", 32) => return Some((add_flushing, Type::U32, false)),
        ("add_ieee_f32" | "min_ieee_f32" | "max_ieee_f32", 32) => (&stem[..3], Type::F32),
        ("csub", 32) => return Some((|old, data, _| (old - data).max(0), unsigned, false)),
        ("add_f64" | "min_f64" | "max_f64", 32) => (&stem[..3], Type::F64),
        ("smin" | "smax", _) => (&stem[1..], signed),
        ("umin" | "umax", _) => (&stem[1..], unsigned),
        ("min" | "max", _) => return None,
        _ => (stem, unsigned),
    };
    Some((update(stem, ty.kind)?, ty, false))
}
