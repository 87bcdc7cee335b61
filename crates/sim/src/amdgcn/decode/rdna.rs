//! RDNA 3 renamed many instructions. The tables of operations go by the older names.

/// Parts of names, new then old. The first that matches is replaced.
const SCALAR: &[(&str, &str)] = &[
    ("and_not1", "andn2"),
    ("and_not0", "andn1"),
    ("or_not1", "orn2"),
    ("or_not0", "orn1"),
    ("clz_i32_u", "flbit_i32_b"),
    ("ctz_i32", "ff1_i32"),
    ("cls_i32", "flbit_i32"),
    ("load_b32", "load_dword"),
    ("load_b64", "load_dwordx2"),
    ("load_b128", "load_dwordx4"),
    ("load_b256", "load_dwordx8"),
    ("load_b512", "load_dwordx16"),
];

const VECTOR: &[(&str, &str)] = &[
    ("_nc_", "_"),
    ("add_co_ci", "addc_co"),
    ("sub_co_ci", "subb_co"),
    ("subrev_co_ci", "subbrev_co"),
    ("clz_i32_u32", "ffbh_u32"),
    ("ctz_i32_b32", "ffbl_b32"),
    ("cls_i32", "ffbh_i32"),
    ("_dx9_zero_", "_legacy_"),
    ("cvt_floor_", "cvt_flr_"),
    ("cvt_nearest_", "cvt_rpi_"),
    ("cvt_pk_rtz_", "cvt_pkrtz_"),
    ("_t_f", "_tru_f"),
];

const SHARED: &[(&str, &str)] = &[
    ("load_2addr_stride64", "read2st64"),
    ("store_2addr_stride64", "write2st64"),
    ("load_2addr", "read2"),
    ("store_2addr", "write2"),
    ("load_", "read_"),
    ("storexchg", "wrxchg"),
    ("cmpstore", "cmpstore"),
    ("store_", "write_"),
];

const MEMORY: &[(&str, &str)] = &[
    ("d16_hi_b16", "short_d16_hi"),
    ("d16_hi_b8", "byte_d16_hi"),
    ("d16_hi_u8", "ubyte_d16_hi"),
    ("d16_hi_i8", "sbyte_d16_hi"),
    ("d16_b16", "short_d16"),
    ("d16_u8", "ubyte_d16"),
    ("d16_i8", "sbyte_d16"),
    ("_u8", "_ubyte"),
    ("_i8", "_sbyte"),
    ("_u16", "_ushort"),
    ("_i16", "_sshort"),
    ("_b8", "_byte"),
    ("_b16", "_short"),
    ("_b32", "_dword"),
    ("_b64", "_dwordx2"),
    ("_b96", "_dwordx3"),
    ("_b128", "_dwordx4"),
];

/// `name` is what follows the family, such as `v` or `global`, in a mnemonic.
pub fn older_name(family: &str, name: &str) -> String {
    let table = match family {
        "s" => SCALAR,
        "v" => VECTOR,
        "ds" => SHARED,
        _ => match name.strip_prefix("atomic_").and_then(|rest| rest.rsplit_once('_')) {
            Some((stem, ty)) => return older_atomic(stem, ty),
            None => MEMORY,
        },
    };
    table
        .iter()
        .find(|entry| name.contains(entry.0))
        .map_or(name.to_owned(), |entry| name.replacen(entry.0, entry.1, 1))
}

fn older_atomic(stem: &str, ty: &str) -> String {
    let sign = match (stem, ty) {
        // Unlike its predecessor, this sum keeps subnormal numbers.
        (_, "f32") => return format!("atomic_{stem}_ieee_f32"),
        ("min" | "max", "i32" | "i64") => "s",
        ("min" | "max", _) => "u",
        _ => "",
    };
    format!("atomic_{sign}{stem}{}", if ty.ends_with("64") { "_x2" } else { "" })
}
