//! The scalar ALU: SOP1, SOP2, SOPK and SOPC.

use super::{Condition, Integer, bit_field, found, leading_sign_bits};

/// What becomes of scc.
#[derive(Clone, Copy, Debug)]
pub enum Flag {
    Kept,
    NonZero,
    /// Whether the result does not fit its type: a carry, a borrow or a signed overflow.
    Overflow,
    /// Whether the result is the first source and not the second.
    FirstChosen,
    Compared(Condition),
}

/// The form, the flag, and the result from two sources and scc. Mnemonics lack their `s_`.
pub fn find(name: &str) -> Option<(&'static str, Flag, Integer)> {
    use Flag::*;
    let entry = |form, flag, compute: Integer| Some((form, flag, compute));
    if let Some(compute) = name.strip_suffix("_b32").or(name.strip_suffix("_b64")).and_then(logic) {
        return entry("t=tt", NonZero, compute);
    }
    match name {
        "mov_b32" | "mov_b64" => entry("t=t", Kept, |a, _, _| a),
        "movk_i32" => entry("t=k", Kept, |a, _, _| a),
        "cmov_b32" | "cmov_b64" => entry("t=ta", Kept, select),
        "cmovk_i32" => entry("t=ka", Kept, select),
        "cselect_b32" | "cselect_b64" => entry("t=tt", Kept, select),
        "sext_i32_i8" | "sext_i32_i16" => entry("d=t", Kept, |a, _, _| a),
        "pack_ll_b32_b16" => entry("w=ww", Kept, |a, b, _| a & 0xffff | b << 16),
        "pack_lh_b32_b16" => entry("w=ww", Kept, |a, b, _| a & 0xffff | b & !0xffff),
        "pack_hl_b32_b16" => entry("w=ww", Kept, |a, b, _| a >> 16 | b << 16),
        "pack_hh_b32_b16" => entry("w=ww", Kept, |a, b, _| a >> 16 | b & !0xffff),

        "add_u32" | "add_i32" => entry("t=tt", Overflow, |a, b, _| a + b),
        "addk_i32" => entry("t=ak", Overflow, |a, b, _| a + b),
        "addc_u32" => entry("t=tt", Overflow, |a, b, carry| a + b + carry),
        "sub_u32" | "sub_i32" => entry("t=tt", Overflow, |a, b, _| a - b),
        "subb_u32" => entry("t=tt", Overflow, |a, b, borrow| a - b - borrow),
        "lshl1_add_u32" => entry("t=tt", Overflow, |a, b, _| (a << 1) + b),
        "lshl2_add_u32" => entry("t=tt", Overflow, |a, b, _| (a << 2) + b),
        "lshl3_add_u32" => entry("t=tt", Overflow, |a, b, _| (a << 3) + b),
        "lshl4_add_u32" => entry("t=tt", Overflow, |a, b, _| (a << 4) + b),
        "mul_i32" => entry("t=tt", Kept, |a, b, _| a * b),
        "mulk_i32" => entry("t=ak", Kept, |a, b, _| a * b),
        "mul_hi_u32" | "mul_hi_i32" => entry("t=tt", Kept, |a, b, _| a.wrapping_mul(b) >> 32),
        "min_u32" | "min_i32" => entry("t=tt", FirstChosen, |a, b, _| a.min(b)),
        "max_u32" | "max_i32" => entry("t=tt", FirstChosen, |a, b, _| a.max(b)),
        "abs_i32" => entry("t=t", NonZero, |a, _, _| a.abs()),
        "absdiff_i32" => entry("t=tt", NonZero, |a, b, _| i64::from((a - b) as i32).abs()),

        "not_b32" | "not_b64" => entry("t=t", NonZero, |a, _, _| !a),
        "lshl_b32" => entry("t=tw", NonZero, |a, b, _| a << (b & 31)),
        "lshl_b64" => entry("t=tw", NonZero, |a, b, _| a << (b & 63)),
        "lshr_b32" | "ashr_i32" => entry("t=tw", NonZero, |a, b, _| a >> (b & 31)),
        "lshr_b64" => entry("t=tw", NonZero, |a, b, _| (a as u64 >> (b & 63)) as i64),
        "ashr_i64" => entry("t=tw", NonZero, |a, b, _| a >> (b & 63)),
        "bfm_b32" => entry("t=ww", Kept, |a, b, _| !(-1 << (a & 31)) << (b & 31)),
        "bfm_b64" => entry("t=ww", Kept, |a, b, _| !(-1 << (a & 63)) << (b & 63)),
        "bfe_u32" => entry("t=tw", NonZero, |a, b, _| bit_field(a, b & 31, b >> 16 & 127, false)),
        "bfe_i32" => entry("t=tw", NonZero, |a, b, _| bit_field(a, b & 31, b >> 16 & 127, true)),
        "bfe_u64" => entry("t=tw", NonZero, |a, b, _| bit_field(a, b & 63, b >> 16 & 127, false)),
        "bfe_i64" => entry("t=tw", NonZero, |a, b, _| bit_field(a, b & 63, b >> 16 & 127, true)),
        "brev_b32" => entry("t=t", Kept, |a, _, _| a.reverse_bits() >> 32),
        "brev_b64" => entry("t=t", Kept, |a, _, _| a.reverse_bits()),
        "bcnt0_i32_b32" => entry("d=t", NonZero, |a, _, _| (a as u32).count_zeros().into()),
        "bcnt0_i32_b64" => entry("d=t", NonZero, |a, _, _| a.count_zeros().into()),
        "bcnt1_i32_b32" | "bcnt1_i32_b64" => entry("d=t", NonZero, |a, _, _| a.count_ones().into()),
        "ff0_i32_b32" => entry("d=t", Kept, |a, _, _| found(a.trailing_ones(), 32)),
        "ff0_i32_b64" => entry("d=t", Kept, |a, _, _| found(a.trailing_ones(), 64)),
        "ff1_i32_b32" | "ff1_i32_b64" => entry("d=t", Kept, |a, _, _| found(a.trailing_zeros(), 64)),
        "flbit_i32_b32" => entry("d=t", Kept, |a, _, _| found((a as u32).leading_zeros(), 32)),
        "flbit_i32_b64" => entry("d=t", Kept, |a, _, _| found(a.leading_zeros(), 64)),
        "flbit_i32" => entry("d=t", Kept, |a, _, _| leading_sign_bits(a, 32)),
        "flbit_i32_i64" => entry("d=t", Kept, |a, _, _| leading_sign_bits(a, 64)),
        "bitset0_b32" => entry("t=wa", Kept, |bit, old, _| old & !(1 << (bit & 31))),
        "bitset0_b64" => entry("t=wa", Kept, |bit, old, _| old & !(1 << (bit & 63))),
        "bitset1_b32" => entry("t=wa", Kept, |bit, old, _| old | 1 << (bit & 31)),
        "bitset1_b64" => entry("t=wa", Kept, |bit, old, _| old | 1 << (bit & 63)),

        "bitcmp0_b32" => entry("=tw", NonZero, |a, b, _| !a >> (b & 31) & 1),
        "bitcmp0_b64" => entry("=tw", NonZero, |a, b, _| !a >> (b & 63) & 1),
        "bitcmp1_b32" => entry("=tw", NonZero, |a, b, _| a >> (b & 31) & 1),
        "bitcmp1_b64" => entry("=tw", NonZero, |a, b, _| a >> (b & 63) & 1),
        _ => {
            let (form, condition) = match *name.split('_').collect::<Vec<_>>() {
                ["cmp", condition, "i32" | "u32"] | ["cmp", condition @ ("eq" | "lg"), "u64"] => ("=tt", condition),
                ["cmpk", condition, "i32" | "u32"] => ("=tk", condition),
                _ => return None,
            };
            entry(form, Compared(Condition::among("- lt eq le gt lg ge", condition)?), |_, _, _| 0)
        }
    }
}

fn select(a: i64, b: i64, scc: i64) -> i64 {
    if scc != 0 { a } else { b }
}

/// The bitwise operations, which the `saveexec` instructions share.
pub fn logic(stem: &str) -> Option<Integer> {
    Some(match stem {
        "and" => |a, b, _| a & b,
        "or" => |a, b, _| a | b,
        "xor" => |a, b, _| a ^ b,
        "andn2" => |a, b, _| a & !b,
        "orn2" => |a, b, _| a | !b,
        "nand" => |a, b, _| !(a & b),
        "nor" => |a, b, _| !(a | b),
        "xnor" => |a, b, _| !(a ^ b),
        _ => return None,
    })
}

/// The new exec from the source and the old exec, and whether the result is the old one.
pub fn find_exec_update(name: &str) -> Option<(Integer, bool)> {
    let (stem, saves_old) = match name.strip_suffix("_b64").or(name.strip_suffix("_b32"))?.split_once('_')? {
        (stem, "saveexec") => (stem, true),
        (stem @ ("andn1" | "andn2"), "wrexec") => (stem, false),
        _ => return None,
    };
    let compute: Integer = match stem {
        "andn1" => |source, exec, _| !source & exec,
        "orn1" => |source, exec, _| !source | exec,
        _ => logic(stem)?,
    };
    Some((compute, saves_old))
}
