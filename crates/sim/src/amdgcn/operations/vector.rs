//! The vector ALU: VOP1, VOP2, VOP3, VOPC, and the packed forms, which apply one of the others to each half.

use super::{Condition, Integer, bit_field, float, found, leading_sign_bits};
use crate::amdgcn::number::{Kind, Type};

/// What an operation sees of one lane.
pub struct Lane {
    pub sources: [u64; 3],
    /// The first source's type.
    pub ty: Type,
    pub index: usize,
    /// The lane's bit of vcc going in, and its bit of the mask result coming out.
    pub flag: bool,
}

impl Lane {
    fn floats(&self) -> [f64; 3] {
        self.sources.map(f64::from_bits)
    }

    fn float(&self) -> f64 {
        f64::from_bits(self.sources[0])
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Compute {
    /// The mask result, if there is one, tells whether the value did not fit.
    Integer(Integer),
    Float(fn(f64, f64, f64) -> f64),
    Compare(Condition),
    General(fn(&mut Lane) -> u64),
}

#[derive(Clone, Copy, Debug)]
pub struct Operation {
    pub form: &'static str,
    pub compute: Compute,
    /// Whether `clamp` may follow although the result is an integer.
    pub can_saturate: bool,
    /// Whether subnormal `f32`s count as zero in every mode.
    pub flushes: bool,
    /// Whether it takes `op_sel` and leaves the other half of a 16-bit result alone; the rest write zeros there.
    pub selects_halves: bool,
    /// Whether float sources arrive as their bits.
    pub is_bitwise: bool,
    /// Dot products run in a unit whose results come late.
    pub is_dot_product: bool,
    /// So do reciprocals, roots, exponentials and sines.
    pub is_transcendental: bool,
}

fn operation(form: &'static str, compute: Compute) -> Operation {
    Operation {
        form,
        compute,
        can_saturate: false,
        flushes: false,
        selects_halves: false,
        is_bitwise: false,
        is_dot_product: false,
        is_transcendental: false,
    }
}

fn integer(form: &'static str, compute: Integer) -> Operation {
    operation(form, Compute::Integer(compute))
}

fn saturating(form: &'static str, compute: Integer) -> Operation {
    Operation { can_saturate: true, ..integer(form, compute) }
}

fn floating(form: &'static str, compute: fn(f64, f64, f64) -> f64) -> Operation {
    operation(form, Compute::Float(compute))
}

fn flushing(form: &'static str, compute: fn(f64, f64, f64) -> f64) -> Operation {
    Operation { flushes: true, ..floating(form, compute) }
}

fn general(form: &'static str, compute: fn(&mut Lane) -> u64) -> Operation {
    operation(form, Compute::General(compute))
}

/// Mnemonics lack their `v_` and the suffix of their encoding.
pub fn find(name: &str) -> Option<Operation> {
    let found = arithmetic(name).or_else(|| bitwise(name)).or_else(|| conversion(name)).or_else(|| dot_product(name));
    let found = found.or_else(|| float_arithmetic(name)).or_else(|| comparison(name))?;
    let is_new_in_gfx9 = found.form.ends_with("ttt") && !name.starts_with("madm") && !name.starts_with("mada")
        || matches!(name, "add_i16" | "sub_i16" | "mad_u32_u16" | "mad_i32_i16" | "pack_b32_f16");
    let is_transcendental =
        matches!(name.split_once('_'), Some(("rcp" | "rsq" | "sqrt" | "exp" | "log" | "sin" | "cos", _)));
    Some(Operation {
        is_transcendental,
        selects_halves: is_new_in_gfx9 && name.ends_with("16") && !name.contains("legacy"),
        ..found
    })
}

/// What `v_pk_<name>` does to each half.
pub fn find_packed(name: &str) -> Option<Operation> {
    const NAMES: &str = "add_f16 mul_f16 fma_f16 min_f16 max_f16 add_f32 mul_f32 fma_f32 add_u16 add_i16 sub_u16 \
        sub_i16 mul_lo_u16 mad_u16 mad_i16 min_u16 min_i16 max_u16 max_i16 lshlrev_b16 lshrrev_b16 ashrrev_i16";
    find(name).filter(|_| NAMES.split(' ').any(|packed| packed == name))
}

fn arithmetic(name: &str) -> Option<Operation> {
    Some(match name {
        "add_u16" | "add_i16" | "add_u32" | "add_i32" => saturating("t=tt", |a, b, _| a + b),
        "sub_u16" | "sub_i16" | "sub_u32" | "sub_i32" => saturating("t=tt", |a, b, _| a - b),
        "subrev_u16" | "subrev_u32" => saturating("t=tt", |a, b, _| b - a),
        "add_co_u32" => saturating("tc=tt", |a, b, _| a + b),
        "sub_co_u32" => saturating("tc=tt", |a, b, _| a - b),
        "subrev_co_u32" => saturating("tc=tt", |a, b, _| b - a),
        "addc_co_u32" => saturating("tc=ttm", |a, b, carry| a + b + carry),
        "subb_co_u32" => saturating("tc=ttm", |a, b, borrow| a - b - borrow),
        "subbrev_co_u32" => saturating("tc=ttm", |a, b, borrow| b - a - borrow),
        "add3_u32" => integer("t=ttt", |a, b, c| a + b + c),
        "xad_u32" => integer("t=ttt", |a, b, c| (a ^ b) + c),
        "lshl_add_u32" => integer("t=ttt", |a, b, c| (a << (b & 31)).wrapping_add(c)),
        "add_lshl_u32" => integer("t=ttt", |a, b, c| (a + b) << (c & 31)),
        "sad_u8" => saturating("w=www", |a, b, c| {
            (0..32).step_by(8).fold(c, |sum, at| sum + ((a >> at & 255) - (b >> at & 255)).abs())
        }),
        "sad_u16" => {
            saturating("w=www", |a, b, c| ((a >> 16) - (b >> 16)).abs() + ((a & 0xffff) - (b & 0xffff)).abs() + c)
        }
        "sad_u32" => saturating("t=ttt", |a, b, c| (a - b).abs() + c),

        "mul_lo_u16" | "mul_lo_u32" => integer("t=tt", |a, b, _| a.wrapping_mul(b)),
        "mul_u32_u24" | "mul_i32_i24" => saturating("d=tt", |a, b, _| a * b),
        "mul_hi_u32" | "mul_hi_i32" | "mul_hi_u32_u24" | "mul_hi_i32_i24" => {
            integer("d=tt", |a, b, _| a.wrapping_mul(b) >> 32)
        }
        "mad_u16" | "mad_i16" | "mad_legacy_u16" | "mad_legacy_i16" => saturating("t=ttt", |a, b, c| a * b + c),
        "mad_u32_u24" | "mad_i32_i24" | "mad_u32_u16" | "mad_i32_i16" => saturating("d=ttd", |a, b, c| a * b + c),
        "mad_u64_u32" | "mad_i64_i32" => general("dc=ttd", |lane| {
            let extend = |wide: u64| if lane.ty.kind == Kind::Signed { (wide as i64).into() } else { i128::from(wide) };
            let [a, b, c] = lane.sources.map(extend);
            let sum = a * b + c;
            lane.flag = sum >> 64 & 1 == 1;
            sum as u64
        }),

        "min_u16" | "min_i16" | "min_u32" | "min_i32" => integer("t=tt", |a, b, _| a.min(b)),
        "max_u16" | "max_i16" | "max_u32" | "max_i32" => integer("t=tt", |a, b, _| a.max(b)),
        "min3_u16" | "min3_i16" | "min3_u32" | "min3_i32" => integer("t=ttt", |a, b, c| a.min(b).min(c)),
        "max3_u16" | "max3_i16" | "max3_u32" | "max3_i32" => integer("t=ttt", |a, b, c| a.max(b).max(c)),
        "maxmin_u32" | "maxmin_i32" => integer("t=ttt", |a, b, c| a.max(b).min(c)),
        "minmax_u32" | "minmax_i32" => integer("t=ttt", |a, b, c| a.min(b).max(c)),
        "med3_u16" | "med3_i16" | "med3_u32" | "med3_i32" => integer("t=ttt", |a, b, c| c.clamp(a.min(b), a.max(b))),
        _ => return None,
    })
}

fn dot_product(name: &str) -> Option<Operation> {
    fn dot<const BITS: usize, const IS_SIGNED: bool>(a: i64, b: i64, sum: i64) -> i64 {
        let element = |vector, offset| bit_field(vector, offset, BITS as i64, IS_SIGNED);
        (0..32).step_by(BITS).fold(sum, |sum, offset| sum + element(a, offset) * element(b, offset))
    }
    let found = match name {
        "dot2_u32_u16" => saturating("w=www", dot::<16, false>),
        "dot4_u32_u8" => saturating("w=www", dot::<8, false>),
        "dot8_u32_u4" => saturating("w=www", dot::<4, false>),
        "dot2_i32_i16" => saturating("i=wwi", dot::<16, true>),
        "dot4_i32_i8" => saturating("i=wwi", dot::<8, true>),
        "dot8_i32_i4" => saturating("i=wwi", dot::<4, true>),
        "dot2c_i32_i16" => integer("i=wwa", dot::<16, true>),
        "dot4c_i32_i8" => integer("i=wwa", dot::<8, true>),
        "dot8c_i32_i4" => integer("i=wwa", dot::<4, true>),
        _ => return None,
    };
    Some(Operation { is_dot_product: true, ..found })
}

fn bitwise(name: &str) -> Option<Operation> {
    Some(match name {
        "mov_b16" | "mov_b32" | "accvgpr_read_b32" | "accvgpr_write_b32" | "accvgpr_mov_b32" => {
            integer("t=t", |a, _, _| a)
        }
        "cndmask_b16" | "cndmask_b32" => integer("t=ttm", |a, b, chosen| if chosen != 0 { b } else { a }),
        "not_b16" | "not_b32" => integer("t=t", |a, _, _| !a),
        "and_b32" | "or_b32" | "xor_b32" | "xnor_b32" | "and_b16" | "or_b16" | "xor_b16" => {
            integer("t=tt", super::scalar::logic(name.split_once('_')?.0)?)
        }
        "xor3_b32" => integer("t=ttt", |a, b, c| a ^ b ^ c),
        "or3_b32" => integer("t=ttt", |a, b, c| a | b | c),
        "and_or_b32" => integer("t=ttt", |a, b, c| a & b | c),
        "lshl_or_b32" => integer("t=ttt", |a, b, c| a << (b & 31) | c),
        "bfi_b32" => integer("t=ttt", |mask, a, b| mask & a | !mask & b),

        "lshlrev_b16" => integer("t=tt", |count, a, _| a << (count & 15)),
        "lshlrev_b32" => integer("t=wt", |count, a, _| a << (count & 31)),
        "lshlrev_b64" => integer("t=wt", |count, a, _| a << (count & 63)),
        "lshrrev_b16" | "ashrrev_i16" => integer("t=tt", |count, a, _| a >> (count & 15)),
        "lshrrev_b32" | "ashrrev_i32" => integer("t=wt", |count, a, _| a >> (count & 31)),
        "lshrrev_b64" => integer("t=wt", |count, a, _| (a as u64 >> (count & 63)) as i64),
        "ashrrev_i64" => integer("t=wt", |count, a, _| a >> (count & 63)),
        "alignbit_b32" => integer("t=ttt", |high, low, count| (high << 32 | low) >> (count & 31)),
        "alignbyte_b32" => integer("t=ttt", |high, low, count| (high << 32 | low) >> (8 * (count & 3))),
        "bfe_u32" => integer("t=tww", |a, offset, width| bit_field(a, offset & 31, width & 31, false)),
        "bfe_i32" => integer("t=tww", |a, offset, width| bit_field(a, offset & 31, width & 31, true)),
        "bfm_b32" => integer("t=tt", |width, offset, _| !(-1 << (width & 31)) << (offset & 31)),
        "bfrev_b32" => integer("t=t", |a, _, _| a.reverse_bits() >> 32),
        "perm_b32" => integer("t=ttt", permute_bytes),
        "pack_b32_f16" => Operation { is_bitwise: true, ..integer("d=tt", |low, high, _| high << 16 | low & 0xffff) },

        "bcnt_u32_b32" => integer("t=tt", |a, b, _| i64::from(a.count_ones()) + b),
        "ffbl_b32" => integer("t=t", |a, _, _| found(a.trailing_zeros(), 32)),
        "ffbh_u32" => integer("t=t", |a, _, _| found((a as u32).leading_zeros(), 32)),
        "ffbh_i32" => integer("t=t", |a, _, _| leading_sign_bits(a, 32)),
        "mbcnt_lo_u32_b32" => general("t=tt", |lane| count_lower_lanes(lane, 0)),
        "mbcnt_hi_u32_b32" => general("t=tt", |lane| count_lower_lanes(lane, 32)),
        _ => return None,
    })
}

fn permute_bytes(high: i64, low: i64, selectors: i64) -> i64 {
    let bytes = (high << 32 | low).to_le_bytes();
    let select = |selector: u8| match usize::from(selector) {
        index @ 0..8 => bytes[index],
        sign @ 8..12 => (bytes[2 * (sign - 8) + 1] as i8 >> 7) as u8,
        12 => 0,
        _ => 0xff,
    };
    u32::from_le_bytes((selectors as u32).to_le_bytes().map(select)).into()
}

fn count_lower_lanes(lane: &Lane, first_lane: u32) -> u64 {
    u64::from((lane.sources[0] << first_lane & !(u64::MAX << lane.index)).count_ones()) + lane.sources[1]
}

fn conversion(name: &str) -> Option<Operation> {
    fn byte<const INDEX: usize>(lane: &mut Lane) -> u64 {
        f64::from(lane.sources[0].to_le_bytes()[INDEX]).to_bits()
    }
    Some(match name {
        "cvt_f16_f32" | "cvt_f32_f16" | "cvt_f32_f64" | "cvt_f64_f32" => floating("d=t", |a, _, _| a),
        "cvt_f16_u16" | "cvt_f16_i16" | "cvt_f32_u32" | "cvt_f32_i32" | "cvt_f64_u32" | "cvt_f64_i32" => {
            general("d=t", |lane| (lane.sources[0] as i64 as f64).to_bits())
        }
        "cvt_i32_i16" | "cvt_u32_u16" => integer("d=t", |a, _, _| a),
        "cvt_u16_f16" => general("d=t", |lane| (lane.float() as u16).into()),
        "cvt_i16_f16" => general("d=t", |lane| lane.float() as i16 as u64),
        "cvt_u32_f32" | "cvt_u32_f64" => general("d=t", |lane| (lane.float() as u32).into()),
        "cvt_i32_f32" | "cvt_i32_f64" => general("d=t", |lane| lane.float() as i32 as u64),
        "cvt_flr_i32_f32" => general("d=t", |lane| lane.float().floor() as i32 as u64),
        "cvt_rpi_i32_f32" => general("d=t", |lane| (lane.float() + 0.5).floor() as i32 as u64),
        "cvt_f32_ubyte0" => general("d=w", byte::<0>),
        "cvt_f32_ubyte1" => general("d=w", byte::<1>),
        "cvt_f32_ubyte2" => general("d=w", byte::<2>),
        "cvt_f32_ubyte3" => general("d=w", byte::<3>),
        "cvt_pk_u16_u32" => integer("w=tt", |a, b, _| b.min(0xffff) << 16 | a.min(0xffff)),
        "cvt_pk_i16_i32" => {
            integer("w=tt", |a, b, _| b.clamp(-0x8000, 0x7fff) << 16 | a.clamp(-0x8000, 0x7fff) & 0xffff)
        }
        "cvt_pkrtz_f16_f32" => general("w=tt", |lane| {
            let [low, high, _] = lane.floats().map(float::half_toward_zero);
            high << 16 | low
        }),
        "frexp_exp_i16_f16" | "frexp_exp_i32_f32" | "frexp_exp_i32_f64" => {
            general("d=t", |lane| float::split(lane.float()).1 as u64)
        }
        _ => return None,
    })
}

fn float_arithmetic(name: &str) -> Option<Operation> {
    let (stem, bits) = name.rsplit_once("_f")?;
    let unfused_f16 = |a, b, c| Type::F16.round(a * b) + c;
    let ldexp = |lane: &mut Lane| float::scale(lane.float(), lane.sources[1] as i64).to_bits();
    let division_fixup = |lane: &mut Lane| {
        let [quotient, denominator, numerator] = lane.floats();
        float::division_fixup(lane.ty, quotient, denominator, numerator).to_bits()
    };
    Some(match (stem, bits.parse().ok().filter(|bits| [16, 32, 64].contains(bits))?) {
        ("add", _) => floating("t=tt", |a, b, _| a + b),
        ("sub", 16 | 32) => floating("t=tt", |a, b, _| a - b),
        ("subrev", 16 | 32) => floating("t=tt", |a, b, _| b - a),
        ("mul", _) => floating("t=tt", |a, b, _| a * b),
        ("mul_legacy", 32) => floating("t=tt", |a, b, _| if a == 0.0 || b == 0.0 { 0.0 } else { a * b }),
        ("fma", 64) => floating("t=ttt", f64::mul_add),
        ("fmac", 64) => floating("t=tta", f64::mul_add),
        ("fma", _) | ("fma_legacy", 16) | ("fmamk" | "fmaak", 16 | 32) => floating("t=ttt", float::narrow_fma),
        ("fmac", _) => floating("t=tta", float::narrow_fma),
        ("mad" | "madmk" | "madak", 32) => flushing("t=ttt", float::unfused_f32),
        ("mac", 32) => flushing("t=tta", float::unfused_f32),
        ("mad" | "mad_legacy" | "madmk" | "madak", 16) => floating("t=ttt", unfused_f16),
        ("mac", 16) => floating("t=tta", unfused_f16),

        ("min", _) => floating("t=tt", |a, b, _| float::min(a, b)),
        ("max", _) => floating("t=tt", |a, b, _| float::max(a, b)),
        ("min3", 16 | 32) => floating("t=ttt", |a, b, c| float::min(float::min(a, b), c)),
        ("max3", 16 | 32) => floating("t=ttt", |a, b, c| float::max(float::max(a, b), c)),
        ("maxmin", 16 | 32) => floating("t=ttt", |a, b, c| float::min(float::max(a, b), c)),
        ("minmax", 16 | 32) => floating("t=ttt", |a, b, c| float::max(float::min(a, b), c)),
        ("med3", 16 | 32) => floating("t=ttt", float::median),

        ("floor", _) => floating("t=t", |a, _, _| a.floor()),
        ("ceil", _) => floating("t=t", |a, _, _| a.ceil()),
        ("trunc", _) => floating("t=t", |a, _, _| a.trunc()),
        ("rndne", _) => floating("t=t", |a, _, _| a.round_ties_even()),
        ("fract", _) => general("t=t", |lane| float::fraction(lane.ty, lane.float()).to_bits()),
        ("frexp_mant", _) => floating("t=t", |a, _, _| float::split(a).0),
        ("ldexp", 16) => general("t=tw", |lane| float::scale(lane.float(), (lane.sources[1] as i16).into()).to_bits()),
        ("ldexp", _) => general("t=ti", ldexp),

        // The hardware approximates these; the simulator gives the nearest float.
        ("rcp", _) | ("rcp_iflag", 32) => flushing("t=t", |a, _, _| 1.0 / a),
        ("sqrt", _) => flushing("t=t", |a, _, _| a.sqrt()),
        ("rsq", _) => flushing("t=t", |a, _, _| 1.0 / a.sqrt()),
        ("exp", 16 | 32) => flushing("t=t", |a, _, _| libm::exp2(a)),
        ("log", 16 | 32) => flushing("t=t", |a, _, _| libm::log2(a)),
        ("sin", 16 | 32) => floating("t=t", |turns, _, _| float::sine(turns)),
        ("cos", 16 | 32) => floating("t=t", |turns, _, _| float::sine(turns.fract() + 0.25)),

        ("div_scale", 32 | 64) => general("tc=ttt", |lane| {
            let [value, denominator, numerator] = lane.floats();
            let (scaled, flag) = float::division_scale(lane.ty, value, denominator, numerator);
            lane.flag = flag;
            scaled.to_bits()
        }),
        ("div_fmas", 32 | 64) => {
            general("t=tttv", |lane| float::division_fma(lane.ty, lane.floats(), lane.flag).to_bits())
        }
        ("div_fixup", _) | ("div_fixup_legacy", 16) => general("t=ttt", division_fixup),
        _ => return None,
    })
}

fn comparison(name: &str) -> Option<Operation> {
    let ["cmp" | "cmpx", condition, ty] = *name.split('_').collect::<Vec<_>>() else { return None };
    let ty = Type::named(ty).filter(|named| named.bits % 16 == 0 && !ty.starts_with('b'))?;
    let conditions = match (ty.kind, condition) {
        (Kind::Float, "class") => {
            let is_in_class = |lane: &mut Lane| {
                lane.flag = lane.sources[1] >> float::class(lane.ty, lane.sources[0]) & 1 == 1;
                0
            };
            return Some(Operation { is_bitwise: true, ..general("c=tw", is_in_class) });
        }
        (Kind::Float, _) => "f lt eq le gt lg ge o u nge nlg ngt nle neq nlt tru",
        _ => "f lt eq le gt ne ge t",
    };
    Some(operation("c=tt", Compute::Compare(Condition::among(conditions, condition)?)))
}
