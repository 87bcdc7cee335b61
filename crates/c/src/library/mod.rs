//! What CUDA's and C's headers declare. A name's declarations are written out when the name is first looked up.
//!
//! A function is either another name for one that the IR knows, or one expression, which takes the place of each call.

use crate::Dialect;
use std::borrow::Cow;

pub const GROUPS: &str = "cooperative_groups::";

/// By signature, where `T` is `float` or `double`. The `float` form's name ends in `f`, and the plain name takes both.
const MATHS: &[(&str, &str)] = &[
    (
        "T(T)",
        "sqrt rsqrt cbrt rcbrt exp exp2 exp10 expm1 log log2 log10 log1p logb sin cos tan sinpi cospi asin acos atan sinh \
         cosh tanh asinh acosh atanh erf erfc erfinv erfcinv erfcx normcdf normcdfinv tgamma lgamma j0 j1 y0 y1 fabs floor \
         ceil trunc round rint nearbyint",
    ),
    ("T(T, T)", "pow atan2 hypot rhypot fmin fmax fmod remainder fdim copysign nextafter"),
    ("T(T, T, T)", "fma norm3d rnorm3d"),
    ("T(T, int)", "ldexp scalbn"),
    ("T(T, int *)", "frexp"),
    ("T(T, T *)", "modf"),
    ("int(T)", "ilogb"),
    ("long long(T)", "llrint llround"),
    ("void(T, T *, T *)", "sincos sincospi"),
];

/// By signature, the functions `__name` that are libdevice's `__nv_name`. A `*` stands for each rounding.
const DEVICE: &[(&str, &str)] = &[
    ("float(float)", "saturatef fsqrt_* frcp_* frsqrt_rn"),
    ("float(float, float)", "fadd_* fsub_* fmul_* fdiv_*"),
    ("float(float, float, float)", "fmaf_*"),
    ("double(double)", "dsqrt_* drcp_*"),
    ("double(double, double)", "dadd_* dsub_* dmul_* ddiv_*"),
    ("double(double, double, double)", "fma_*"),
    ("int(float)", "float2int_*"),
    ("unsigned(float)", "float2uint_*"),
    ("long long(float)", "float2ll_*"),
    ("float(int)", "int2float_*"),
    ("float(unsigned)", "uint2float_*"),
    ("float(long long)", "ll2float_*"),
    ("float(double)", "double2float_*"),
    ("int(double)", "double2int_* double2hiint double2loint"),
    ("double(int, int)", "hiloint2double"),
    ("int(int)", "popc clz ffs"),
    ("int(long long)", "popcll clzll ffsll"),
    ("unsigned(unsigned)", "brev"),
    ("unsigned long long(unsigned long long)", "brevll"),
    ("int(int, int)", "mulhi mul24 rhadd"),
    ("unsigned(unsigned, unsigned)", "umulhi umul24 uhadd urhadd"),
    ("long long(long long, long long)", "mul64hi"),
    ("unsigned long long(unsigned long long, unsigned long long)", "umul64hi"),
    ("unsigned(int, int, unsigned)", "sad"),
    ("unsigned(unsigned, unsigned, unsigned)", "usad byte_perm"),
];

/// The same for `__nv_fast_name`.
const FAST: &[(&str, &str)] = &[
    ("float(float)", "expf exp10f logf log2f log10f sinf cosf tanf"),
    ("float(float, float)", "powf fdividef"),
    ("void(float, float *, float *)", "sincosf"),
];

/// Each line has names, a colon, and the declarations of each, with `@` for the name.
const C: &str = include_str!("c.h");
const CUDA: [&str; 4] =
    [include_str!("device.h"), include_str!("runtime.h"), include_str!("groups.h"), include_str!("streams.h")];

/// By how their names start.
const REFUSED: [(&[&str], &str); 8] = [
    (&["cudaOccupancy"], "asking the runtime for occupancy"),
    (&["__cvta_"], "converting an address by hand"),
    (&["nvcuda::", "wmma::"], "a tensor-core operation"),
    (
        &["tex1D", "tex2D", "tex3D", "texture", "surf1D", "surf2D", "cudaTexture", "cudaSurface", "cudaArray"],
        "a texture or surface",
    ),
    (&["__cg_this_grid", "__cg_grid_group", "cudaLaunchCooperativeKernel"], "grid-wide synchronisation"),
    (&["jmp_buf", "setjmp", "longjmp"], "`longjmp`"),
    (&["__nv_bfloat", "nv_bfloat", "__nv_fp8"], "this floating-point type"),
    (&["cublas", "curand", "cufft", "cusparse", "cudnn", "thrust::", "cub::"], "this library"),
];

/// The maths functions that the host's C library lacks.
const NOT_IN_LIBM: &str =
    "rsqrt rcbrt sinpi cospi erfinv erfcinv erfcx normcdf normcdfinv rhypot norm3d rnorm3d sincospi";

const ELEMENTS: [(&str, &str, u32); 12] = [
    ("char", "signed char", 1),
    ("uchar", "unsigned char", 1),
    ("short", "short", 2),
    ("ushort", "unsigned short", 2),
    ("int", "int", 4),
    ("uint", "unsigned", 4),
    ("long", "long", 8),
    ("ulong", "unsigned long", 8),
    ("longlong", "long long", 8),
    ("ulonglong", "unsigned long long", 8),
    ("float", "float", 4),
    ("double", "double", 8),
];

/// The one name for those that mean the same.
pub fn canonical(path: &str) -> Cow<'_, str> {
    match (path.strip_prefix(GROUPS), path.strip_prefix("hip")) {
        (Some(name), _) => format!("__cg_{name}").into(),
        (_, Some("DeviceProp_t")) => "cudaDeviceProp".into(),
        (_, Some(name)) if name.starts_with(char::is_uppercase) => format!("cuda{name}").into(),
        _ => path.strip_prefix("std::").unwrap_or(path).into(),
    }
}

pub fn declarations(name: &str, dialect: Dialect) -> Option<String> {
    let truth = ["false", "true"].iter().position(|&it| it == name);
    let truth = truth
        .map(|value| format!("enum {} {{ {name} = {value} }};", if dialect == Dialect::Cuda { ": bool" } else { "" }));
    let common = listed(name, dialect).or_else(|| maths(name, dialect)).or(truth);
    common.or_else(|| {
        (dialect == Dialect::Cuda).then(|| {
            device(name)
                .or_else(|| vector(name))
                .or_else(|| shuffle(name))
                .or_else(|| tile(name))
                .or_else(|| functor(name))
                .or_else(|| scoped_atomic(name))
        })?
    })
}

fn lines(dialect: Dialect) -> impl Iterator<Item = (&'static str, &'static str)> {
    let texts = [C].into_iter().chain(CUDA.into_iter().filter(move |_| dialect == Dialect::Cuda));
    texts.flat_map(str::lines).filter_map(|line| line.find(':').map(|at| (&line[..at], &line[at + 1..])))
}

fn listed(name: &str, dialect: Dialect) -> Option<String> {
    let text: String = lines(dialect)
        .filter(|line| line.0.split(' ').any(|it| it == name))
        .map(|line| line.1.replace('@', name))
        .collect();
    (!text.is_empty()).then_some(text)
}

/// What a misspelt name may have been meant to be.
pub fn names<'a>(dialect: Dialect) -> impl Iterator<Item = &'a str> {
    let words = "int float double char void unsigned long short return while const struct";
    let cuda = if dialect == Dialect::Cuda {
        "threadIdx blockIdx blockDim gridDim __global__ __device__ __shared__ __constant__ __host__"
    } else {
        ""
    };
    let lists = lines(dialect).map(|line| line.0).chain(MATHS.iter().map(|row| row.1)).chain([words, cuda]);
    lists.flat_map(str::split_whitespace).map(|name| name as &str)
}

pub fn is_cuda(name: &str) -> bool {
    names(Dialect::Cuda).any(|it| it == name)
}

/// What the name belongs to, if that is something we know and do not have.
pub fn refused(path: &str) -> Option<&'static str> {
    let name =
        if path == "this_grid" || path == "grid_group" { format!("__cg_{path}").into() } else { canonical(path) };
    REFUSED.iter().find(|row| row.0.iter().any(|start| name.starts_with(start))).map(|row| row.1)
}

/// The host calls libm where the device calls libdevice.
pub fn symbol(name: &str, is_host: bool) -> &str {
    let is_in_libm = |stem: &str| signature(MATHS, stem).is_some() && !NOT_IN_LIBM.split(' ').any(|it| it == stem);
    let has_twin = |plain: &&str| {
        is_in_libm(plain) || plain.strip_suffix('f').is_some_and(is_in_libm) || matches!(*plain, "abs" | "llabs")
    };
    name.strip_prefix("__nv_").filter(|_| is_host).filter(has_twin).unwrap_or(name)
}

/// Whether a number in angle brackets follows the name.
pub fn takes_size(path: &str) -> bool {
    matches!(path.strip_prefix(GROUPS).unwrap_or(path), "thread_block_tile" | "tiled_partition")
}

/// A tile's type has as many bytes as the tile has threads.
fn tile(name: &str) -> Option<String> {
    match name.rsplit_once('_')? {
        ("__cg_thread_block_tile", size) => {
            Some(format!("struct {name} {{ char lanes[{}]; }};", size.parse::<u8>().ok()?))
        }
        ("__cg_tiled_partition", size) => Some(format!(
            "template <class G> __cg_thread_block_tile_{} {name}(const G &parent) {{ return {{}}; }}",
            size.parse::<u8>().ok()?
        )),
        _ => None,
    }
}

/// Whether a type in angle brackets follows the name.
pub fn is_functor(path: &str) -> bool {
    matches!(path.strip_prefix(GROUPS).unwrap_or(path), "plus" | "less" | "greater" | "bit_and" | "bit_or" | "bit_xor")
}

/// `plus<float>` is `plus_of_float`.
fn functor(name: &str) -> Option<String> {
    let (kind, ty) = name.strip_prefix("__cg_")?.split_once("_of_").filter(|it| is_functor(it.0))?;
    Some(format!("struct {name} {{ __{kind} kind; {} zero; }};", ty.replace('_', " ")))
}

/// `atomicAdd_block` and `atomicAdd_system`.
fn scoped_atomic(name: &str) -> Option<String> {
    let plain = name.strip_suffix("_block").or(name.strip_suffix("_system")).filter(|it| it.starts_with("atomic"))?;
    Some(listed(plain, Dialect::Cuda)?.replace(plain, name))
}

fn signature(table: &[(&'static str, &str)], name: &str) -> Option<&'static str> {
    let stem = ["rn", "rz", "ru", "rd"].iter().find_map(|rounding| name.strip_suffix(rounding));
    let is_it = |entry: &str| entry == name || stem.is_some() && entry.strip_suffix('*') == stem;
    table.iter().find(|row| row.1.split_whitespace().any(is_it)).map(|row| row.0)
}

fn alias(signature: &str, name: &str, symbol: &str) -> String {
    format!("{} asm(\"{symbol}\");", signature.replacen('(', &format!(" {name}("), 1))
}

/// Only C++ has the plain name take a `float`.
fn maths(name: &str, dialect: Dialect) -> Option<String> {
    if let Some(signature) = signature(MATHS, name) {
        let forms = [("float", "f"), ("double", "")].into_iter().skip(usize::from(dialect == Dialect::C));
        return Some(
            forms
                .map(|(ty, suffix)| alias(&signature.replace('T', ty), name, &format!("__nv_{name}{suffix}")))
                .collect(),
        );
    }
    Some(alias(&signature(MATHS, name.strip_suffix('f')?)?.replace('T', "float"), name, &format!("__nv_{name}")))
}

fn device(name: &str) -> Option<String> {
    let stem = name.strip_prefix("__")?;
    let exact = signature(DEVICE, stem).map(|it| alias(it, name, &format!("__nv_{stem}")));
    exact.or_else(|| Some(alias(signature(FAST, stem)?, name, &format!("__nv_fast_{stem}"))))
}

/// `float4` and `make_float4`.
fn vector(name: &str) -> Option<String> {
    let ty = name.strip_prefix("make_").unwrap_or(name);
    let (stem, count) = (1..=4).find_map(|count| Some((ty.strip_suffix(char::from_digit(count, 10)?)?, count)))?;
    let &(_, element, size) = ELEMENTS.iter().find(|row| row.0 == stem)?;
    let members = ["x", "y", "z", "w"][..count as usize].join(", ");
    Some(if ty == name {
        format!(
            "struct __align__({}) {name} {{ {element} {members}; }};",
            if count == 3 { size } else { (count * size).min(16) }
        )
    } else {
        let params = members.replace(", ", &format!(", {element} "));
        format!("{ty} {name}({element} {params}) {{ return {{{members}}}; }}")
    })
}

/// With `_sync`, or else for the lanes that are there, as in HIP.
fn shuffle(name: &str) -> Option<String> {
    let rest = name.strip_prefix("__shfl")?;
    let Some(direction) = rest.strip_suffix("_sync") else {
        shuffle(&format!("{name}_sync"))?;
        let call = format!("{name}_sync(__activemask(), value, lane, width)");
        return Some(format!("template <class T> T {name}(T value, int lane, int width = 32) {{ return {call}; }}"));
    };
    let modes = [("", "idx", 31), ("_up", "up", 0), ("_down", "down", 31), ("_xor", "bfly", 31)];
    let (_, mode, limit) = modes.into_iter().find(|row| row.0 == direction)?;
    let word = |value: &str| format!("(unsigned){name}(mask, (int)({value}), lane, width)");
    let long = |value: &str| format!("(unsigned long){} << 32 | {}", word(&format!("{value} >> 32")), word(value));
    let native = |suffix: &str| format!("{name}_{suffix}(mask, value, lane, (32 - width) << 8 | {limit})");
    let forms = [
        ("int", native("i32")),
        ("float", native("f32")),
        ("unsigned", word("value")),
        ("long", long("value")),
        ("unsigned long", long("value")),
        ("long long", long("value")),
        ("unsigned long long", long("value")),
        ("double", format!("__builtin_bit_cast(double, {})", long("__builtin_bit_cast(long, value)"))),
        ("half", format!("__builtin_bit_cast(half, (short){})", word("__builtin_bit_cast(short, value)"))),
        ("half2", format!("{{{name}(mask, value.x, lane, width), {name}(mask, value.y, lane, width)}}")),
    ];
    let natives = [("int", "i32"), ("float", "f32")].map(|(ty, suffix)| {
        alias(
            &format!("{ty}(unsigned, {ty}, int, int)"),
            &format!("{name}_{suffix}"),
            &format!("llvm.nvvm.shfl.sync.{mode}.{suffix}"),
        )
    });
    let form =
        |(ty, value)| format!("{ty} {name}(unsigned mask, {ty} value, int lane, int width = 32) {{ return {value}; }}");
    Some(natives.concat() + &forms.map(form).concat())
}
