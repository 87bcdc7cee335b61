//! The maths library's error, against the correctly rounded functions of `pxfm`. `docs/maths.md` states the limits.

use crate::support::{read, request, seeds};
use std::path::Path;
use warpglass::playground::explore;
use warpglass::{Element, Engine, Target};

type Reference = fn(f64, f64) -> f64;

macro_rules! references {
    ($($name:literal => $function:ident),* ; $($binary:literal => $of_two:ident),*) => {
        &[$(($name, 1, |x, _| pxfm::$function(x))),*, $(($binary, 2, pxfm::$of_two)),*]
    };
}

const FUNCTIONS: &[(&str, usize, Reference)] = references! {
    "sin" => f_sin, "cos" => f_cos, "tan" => f_tan, "sinpi" => f_sinpi, "cospi" => f_cospi, "asin" => f_asin,
    "acos" => f_acos, "atan" => f_atan, "sinh" => f_sinh, "cosh" => f_cosh, "tanh" => f_tanh, "asinh" => f_asinh,
    "acosh" => f_acosh, "atanh" => f_atanh, "exp" => f_exp, "exp2" => f_exp2, "exp10" => f_exp10, "expm1" => f_expm1,
    "log" => f_log, "log2" => f_log2, "log10" => f_log10, "log1p" => f_log1p, "rsqrt" => f_rsqrt, "cbrt" => f_cbrt,
    "rcbrt" => f_rcbrt, "erf" => f_erf, "erfc" => f_erfc, "tgamma" => f_tgamma, "lgamma" => f_lgamma, "j0" => f_j0,
    "j1" => f_j1, "y0" => f_y0, "y1" => f_y1;
    "atan2" => f_atan2, "pow" => f_pow, "hypot" => f_hypot
};

/// These have exact results, which the IR engine computes by other means.
const EXACT: &[(&str, usize)] =
    &[("round", 1), ("logb", 1), ("fmod", 2), ("remainder", 2), ("fdim", 2), ("floor", 1), ("rint", 1), ("sqrt", 1)];

const EDGES: [f64; 16] =
    [0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 10.0, 88.72, 103.9, 709.7, 745.0, 1e-40, 1e-310, 3.4e38, f64::INFINITY, f64::NAN];

/// Pairs: the edges in all combinations, then any bits, moderate numbers, and neighbours of 1 and of multiples of π/2.
fn inputs(is_double: bool, count: usize) -> Vec<[f64; 2]> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut draw = || {
        let (unit, scale) = (2.0 * random.f64() - 1.0, f64::from(random.i32(-30..10)).exp2());
        match random.u32(..7) {
            0 if is_double => f64::from_bits(random.u64(..)),
            0 => f32::from_bits(random.u32(..)).into(),
            1 => unit * scale,
            2 => 1.0 + unit * scale.min(1.0),
            3 => (unit * 1000.0).round() * std::f64::consts::FRAC_PI_2,
            4 => unit * 200.0,
            _ => unit * 8.0,
        }
    };
    let edges = EDGES.into_iter().flat_map(|edge| [edge, -edge]);
    let all =
        edges.clone().flat_map(|x| edges.clone().map(move |y| [x, y])).chain((0..count).map(|_| [draw(), draw()]));
    all.map(|pair| pair.map(|it| if is_double { it } else { f64::from(it as f32) })).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Ir,
    Ptx,
    /// The IR that SPIR-V is written from: no fused `float` operations, and doubles in software.
    WebGpu,
}

fn evaluate(name: &str, arity: usize, is_double: bool, way: Way, inputs: &[[f64; 2]]) -> Vec<f64> {
    let (ty, suffix, element) = if is_double { ("double", "", "f64") } else { ("float", "f", "f32") };
    let arguments = [format!("{ty} %x"), format!("{ty} %y")][..arity].join(", ");
    let mut source = format!(
        "define ptx_kernel void @k(ptr %in, ptr %out) {{
           %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
           %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
           %at = getelementptr [64 x [2 x {ty}]], ptr %in, i32 %block, i32 %lane
           %next = getelementptr {ty}, ptr %at, i32 1
           %to = getelementptr [64 x {ty}], ptr %out, i32 %block, i32 %lane
           %x = load {ty}, ptr %at
           %y = load {ty}, ptr %next
           %result = call {ty} @__nv_{name}{suffix}({arguments})
           store {ty} %result, ptr %to
           ret void
         }}"
    );
    let bits = |&value: &f64| if is_double { value.to_bits() } else { (value as f32).to_bits().into() };
    let (data, count): (Vec<_>, _) = (inputs.iter().flatten().map(bits).collect(), inputs.len());
    let launch = format!(
        r#"{{"grid": [{}], "block": [64], "args": [{{"type": "u{}", "data": {data:?}}}, {{"type": "{element}", "len": {count}}}]}}"#,
        count / 64,
        &element[1..]
    );
    if way == Way::WebGpu {
        source = explore(&request(&source, Some(&launch), &[]), Target::Wgsl, Some(usize::MAX), &mut |_| {})
            .unwrap()
            .ir
            .text;
    }
    let result =
        warpglass::run(&request(&source, Some(&launch), &[]), if way == Way::Ptx { Engine::Ptx } else { Engine::Ir });
    let result = result.unwrap_or_else(|failure| panic!("{name} of {ty} for {way:?}: {failure}"));
    assert_eq!(result.findings, [], "{name} of {ty} for {way:?}");
    let value = |it| if let Element::Float(value) = it { value } else { unreachable!() };
    result.buffers[1].elements().map(value).map(|it| if is_double { it } else { f64::from(it as f32) }).collect()
}

/// In units in the last place of `wanted`, or of `floor` if that is larger.
fn error(got: f64, wanted: f64, is_double: bool, floor: f64) -> f64 {
    let rounded = if is_double { wanted } else { f64::from(wanted as f32) };
    if got.is_nan() && wanted.is_nan() || got.to_bits() == rounded.to_bits() && (is_double || rounded.is_infinite()) {
        return 0.0;
    } else if !got.is_finite()
        || !rounded.is_finite()
        || floor == 0.0 && wanted == 0.0 && got.to_bits() == (-wanted).to_bits()
    {
        return f64::INFINITY;
    }
    let (digits, least) = if is_double { (52, f64::MIN_POSITIVE) } else { (23, f32::MIN_POSITIVE.into()) };
    let power = f64::from_bits(wanted.abs().max(floor).max(least).to_bits() & 0x7ff << 52);
    (got - wanted).abs() / power * f64::from(digits).exp2()
}

/// The table's row for a function.
fn limits(table: &str, name: &str) -> Vec<f64> {
    let row = table.lines().find(|line| line.starts_with(&format!("| `{name}` "))).unwrap_or("");
    row.split('|').filter_map(|cell| cell.trim().parse().ok()).collect()
}

/// Software doubles give the same bits as those of PTX, but slowly, so they get fewer inputs.
#[test]
fn errors_are_within_the_documented_limits() {
    let table = read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/maths.md"));
    let (count, mut rows, mut is_within) = (64 * seeds(16).end as usize, String::new(), true);
    for &(name, arity, reference) in FUNCTIONS {
        let worst = [(false, Way::Ptx), (false, Way::WebGpu), (true, Way::Ptx)].map(|(is_double, way)| {
            let inputs = inputs(is_double, count);
            let errors = evaluate(name, arity, is_double, way, &inputs).into_iter().zip(inputs).map(|(got, [x, y])| {
                // Near the zeros of these, only the absolute error is small.
                let has_zeros =
                    name.ends_with(['0', '1']) && name.len() == 2 && x.abs() > 0.5 || name == "lgamma" && x < 0.0;
                // The reference overflows too early.
                let wanted = if name == "lgamma" && x > 1e300 { libm::lgamma(x) } else { reference(x, y) };
                (error(got, wanted, is_double, if has_zeros { 1.0 } else { 0.0 }), x, y, got)
            });
            errors.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
        });
        let limits = limits(&table, name);
        is_within &= limits.len() == 3 && worst.iter().zip(limits).all(|(worst, limit)| worst.0 <= limit);
        rows += &format!("{name}: {worst:?}\n");
    }
    println!("{rows}");
    assert!(is_within);
}

#[test]
fn software_doubles_give_the_hardware_s_bits() {
    let inputs: Vec<_> = inputs(true, 1024).into_iter().step_by(16).collect();
    for &(name, arity, _) in FUNCTIONS.iter().step_by(5) {
        let [hard, soft] = [Way::Ptx, Way::WebGpu].map(|way| evaluate(name, arity, true, way, &inputs));
        for ((hard, soft), input) in hard.into_iter().zip(soft).zip(&inputs) {
            assert_eq!(error(soft, hard, true, 0.0), 0.0, "{name}{input:?}");
        }
    }
}

#[test]
fn exact_functions_are_exact() {
    for (&(name, arity), is_double) in EXACT.iter().flat_map(|it| [(it, false), (it, true)]) {
        let inputs = inputs(is_double, 1024);
        let [wanted, ptx, webgpu] =
            [Way::Ir, Way::Ptx, Way::WebGpu].map(|way| evaluate(name, arity, is_double, way, &inputs));
        for (index, input) in inputs.iter().enumerate() {
            let errors = [ptx[index], webgpu[index]].map(|got| error(got, wanted[index], is_double, 0.0));
            assert_eq!(errors, [0.0; 2], "{name}{input:?}, double: {is_double}");
        }
    }
}
