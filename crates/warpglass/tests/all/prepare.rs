//! What `amdgpu-codegenprepare` writes is exact for integers, and within its promise for floats.

use crate::support::request;
use serde_json::json;
use warpglass::{Engine, RunResult};

const PASS: &str = "amdgpu-codegenprepare";

fn run(source: &str, launch: &serde_json::Value, passes: &[&str], engine: Engine) -> RunResult {
    let result = warpglass::run(&request(source, Some(&launch.to_string()), passes), engine);
    let result = result.unwrap_or_else(|failure| panic!("{failure}\n{source}"));
    assert_eq!(result.findings, []);
    result
}

/// Operands of `bits` bits, divided as integers of `width`.
#[derive(Clone, Copy, Debug)]
struct Division {
    width: u32,
    bits: u32,
    is_signed: bool,
}

impl Division {
    /// A function that gives the quotient and the remainder. What would be undefined divides by one.
    fn function(self, name: &str) -> String {
        let Division { width, bits, is_signed } = self;
        let (sign, extend, ty) =
            (["u", "s"][usize::from(is_signed)], ["zext", "sext"][usize::from(is_signed)], format!("i{width}"));
        let widen = |from: &str| {
            if bits == width { format!("add {ty} {from}, 0") } else { format!("{extend} i{bits} {from} to {ty}") }
        };
        let overflows = is_signed && bits == width;
        format!(
            "define internal {{{ty}, {ty}}} @{name}(i32 %a, i32 %b) {{
              %wide.a = zext i32 %a to i64
              %wide.b = zext i32 %b to i64
              %short.a = trunc i64 %wide.a to i{bits}
              %short.b = trunc i64 %wide.b to i{bits}
              %zero = icmp eq i{bits} %short.b, 0
              %lowest = icmp eq i{bits} %short.a, {}
              %minus = icmp eq i{bits} %short.b, {}
              %overflow = and i1 %lowest, %minus
              %undefined = or i1 %zero, %overflow
              %safe.b = select i1 %undefined, i{bits} 1, i{bits} %short.b
              %x = {}
              %y = {}
              %q = {sign}div {ty} %x, %y
              %r = {sign}rem {ty} %x, %y
              %first = insertvalue {{{ty}, {ty}}} poison, {ty} %q, 0
              %both = insertvalue {{{ty}, {ty}}} %first, {ty} %r, 1
              ret {{{ty}, {ty}}} %both
            }}\n",
            -1i64 << (bits - 1),
            -i32::from(overflows),
            widen("%short.a"),
            widen("%safe.b"),
        )
    }

    /// Compares the pass's output with real division for every pair, with the reciprocal off by `error` units.
    fn check(self, error: i32, dividends: &[u32], divisors: &[u32]) {
        let prepared = warpglass::optimize(&request(&self.function("expanded"), None, &[PASS])).unwrap().listing.text;
        let is_expanded = !prepared.contains("div ") && !prepared.contains("rem ");
        assert!(is_expanded || self.is_signed && self.width > 32 && self.bits == 32, "{self:?}");
        let kept = prepared.lines().filter(|line| !line.starts_with("declare float @llvm.amdgcn.rcp"));
        let (prepared, ty) =
            (kept.collect::<Vec<_>>().join("\n").replace("llvm.amdgcn.rcp.f32", "rough"), format!("i{}", self.width));
        let source = format!(
            "{prepared}\n{}
            define internal float @rough(float %x) {{
              %nearest = fdiv float 1.0, %x
              %bits = bitcast float %nearest to i32
              %moved = add i32 %bits, {error}
              %result = bitcast i32 %moved to float
              ret float %result
            }}
            define amdgpu_kernel void @compare(ptr %dividends, ptr %divisors, i32 %count, ptr %wrong) {{
            entry:
              %block = call i32 @llvm.amdgcn.workgroup.id.x()
              %thread = call i32 @llvm.amdgcn.workitem.id.x()
              %start = mul i32 %block, 64
              %index = add i32 %start, %thread
              %at = getelementptr i32, ptr %dividends, i32 %index
              %a = load i32, ptr %at
              br label %loop
            loop:
              %i = phi i32 [ 0, %entry ], [ %next, %latch ]
              %from = getelementptr i32, ptr %divisors, i32 %i
              %b = load i32, ptr %from
              %got = call {{{ty}, {ty}}} @expanded(i32 %a, i32 %b)
              %wanted = call {{{ty}, {ty}}} @plain(i32 %a, i32 %b)
              %q = extractvalue {{{ty}, {ty}}} %got, 0
              %r = extractvalue {{{ty}, {ty}}} %got, 1
              %true.q = extractvalue {{{ty}, {ty}}} %wanted, 0
              %true.r = extractvalue {{{ty}, {ty}}} %wanted, 1
              %bad.q = icmp ne {ty} %q, %true.q
              %bad.r = icmp ne {ty} %r, %true.r
              %bad = or i1 %bad.q, %bad.r
              br i1 %bad, label %report, label %latch
            report:
              %second = getelementptr i32, ptr %wrong, i32 1
              store volatile i32 %a, ptr %wrong
              store volatile i32 %b, ptr %second
              br label %latch
            latch:
              %next = add i32 %i, 1
              %again = icmp ult i32 %next, %count
              br i1 %again, label %loop, label %done
            done:
              ret void
            }}",
            self.function("plain")
        );
        let launch = json!({"grid": [dividends.len() / 64], "block": [64], "args": [
            {"type": "u32", "data": dividends}, {"type": "u32", "data": divisors},
            {"type": "u32", "value": divisors.len()}, {"type": "i32", "data": [7, 7]}]});
        let result = run(&source, &launch, &["inline", "instcombine", "early-cse"], Engine::Ir);
        let pair: Vec<_> = result.buffers[2].elements().map(|it| it.to_string()).collect();
        assert_eq!(pair, ["7", "7"], "{self:?} with the reciprocal off by {error}");
    }
}

fn each_way(widths: &[(u32, u32)], check: impl Fn(Division, i32)) {
    for (&(width, bits), is_signed) in widths.iter().flat_map(|pair| [(pair, false), (pair, true)]) {
        (-1..=1).for_each(|error| check(Division { width, bits, is_signed }, error));
    }
}

/// Small numbers, those next to powers of two and to their thirds, and random ones of every length.
fn edges_and_others(count: usize) -> Vec<u32> {
    let mut random = fastrand::Rng::with_seed(count as u64);
    let powers = [7, 15, 16, 21, 22, 23, 24, 30, 31, 32].into_iter().flat_map(|bits| [1u64 << bits, (1 << bits) / 3]);
    let near = powers.flat_map(|power| power - 2..power + 2).map(|it| it as u32);
    let others = std::iter::repeat_with(|| random.i32(..).wrapping_shr(random.u32(..32)) as u32);
    (0..12).chain([29, 8_388_597, -32768i32 as u32]).chain(near).chain(others).take(count).collect()
}

#[test]
fn division_is_exact_for_all_bytes() {
    let all: Vec<u32> = (0..256).collect();
    each_way(&[(8, 8)], |division, error| division.check(error, &all, &all));
}

#[test]
fn division_is_exact_at_the_edges_and_at_random() {
    let scale = (crate::support::seeds(1).end as usize).isqrt();
    let (dividends, divisors) = (edges_and_others(192 * scale), edges_and_others(160 * scale));
    let widths = [(16, 16), (32, 16), (32, 22), (32, 23), (32, 24), (32, 32), (64, 22), (64, 31), (64, 32)];
    each_way(&widths, |division, error| division.check(error, &dividends, &divisors));
}

/// Each seed takes every dividend and 16 more divisors, so 4,096 seeds take all pairs.
#[test]
fn division_is_exact_for_all_halves() {
    const SHARES: usize = 4096;
    let all: Vec<u32> = (0..1 << 16).collect();
    let shares = (0..SHARES).take(crate::support::seeds(2).count());
    let divisors: Vec<u32> = shares.flat_map(|share| all.iter().copied().skip(share).step_by(SHARES)).collect();
    each_way(&[(32, 16)], |division, error| {
        divisors.chunks(2048).for_each(|divisors| division.check(error, &all, divisors))
    });
}

/// What the pass leaves to the back end: a constant divisor, or one of 64 bits.
#[test]
fn the_remaining_divisions_are_exact() {
    let words = edges_and_others(256);
    let longs = words.iter().zip(words.iter().rev()).zip(0..).map(|((&word, &other), index)| match index % 4 {
        0 => word as i32 as u64,
        1 => u64::from(word) << 32 | u64::from(other),
        2 => (u64::from(word) << 32).wrapping_sub(1),
        _ => u64::from(word) << (index % 33),
    });
    for (width, values) in [(32, words.iter().map(|&word| word.into()).collect()), (64, longs.collect::<Vec<u64>>())] {
        let is_safe = |&divisor: &u64| divisor != 0 && divisor != u64::MAX >> (64 - width);
        let divisors: Vec<_> = values.iter().copied().filter(is_safe).take(110).collect();
        for op in ["udiv", "sdiv", "urem", "srem"] {
            let one = |(index, &divisor): (usize, &u64)| {
                format!(
                    "%q{index} = {op} i{width} %a, {}
                    %p{index} = getelementptr [256 x i{width}], ptr %own, i32 {index}
                    store i{width} %q{index}, ptr %p{index}\n",
                    (divisor << (64 - width)) as i64 >> (64 - width)
                )
            };
            let source = format!(
                "define amdgpu_kernel void @k(ptr %in, ptr %divisors, ptr %out, ptr %varying) {{
                  %id = call i32 @llvm.amdgcn.workitem.id.x()
                  %block = call i32 @llvm.amdgcn.workgroup.id.x()
                  %at.a = getelementptr i{width}, ptr %in, i32 %id
                  %at.b = getelementptr i{width}, ptr %divisors, i32 %block
                  %a = load i{width}, ptr %at.a
                  %b = load i{width}, ptr %at.b
                  %q = {op} i{width} %a, %b
                  %at.q = getelementptr [256 x i{width}], ptr %varying, i32 %block, i32 %id
                  store i{width} %q, ptr %at.q
                  %first = icmp eq i32 %block, 0
                  br i1 %first, label %constants, label %done
                constants:
                  %own = getelementptr i{width}, ptr %out, i32 %id
                  {}br label %done
                done:
                  ret void
                }}",
                divisors.iter().enumerate().map(one).collect::<String>()
            );
            let (ty, len) = (format!("u{width}"), 256 * divisors.len());
            let launch = json!({"grid": [divisors.len()], "block": [256], "args": [
                {"type": ty, "data": values}, {"type": ty, "data": divisors}, {"type": ty, "len": len}, {"type": ty, "len": len}]});
            let [wanted, got] = [Engine::Ir, Engine::Amdgcn].map(|engine| run(&source, &launch, &[], engine).buffers);
            assert!(got == wanted, "{op} i{width}");
        }
    }
}

#[test]
fn the_ir_engine_runs_broken_phis_widened_loads_and_casts() {
    let source = r#"target triple = "amdgcn-amd-amdhsa"
        @last = addrspace(4) constant i8 9, align 4
        @cell = addrspace(3) global [4 x i16] poison
        define amdgpu_kernel void @k(ptr %out) {
        entry:
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          %byte = load i8, ptr addrspace(4) @last, align 4
          %own = getelementptr i16, ptr addrspace(3) @cell, i32 %id
          %flat = addrspacecast ptr addrspace(3) %own to ptr
          %short = sext i8 %byte to i16
          store i16 %short, ptr %flat
          %odd = trunc i32 %id to i1
          br i1 %odd, label %build, label %join
        build:
          %lane = load i16, ptr addrspace(3) %own
          %built = insertelement <5 x i16> <i16 1, i16 2, i16 3, i16 4, i16 5>, i16 %lane, i32 3
          br label %join
        join:
          %vector = phi <5 x i16> [ %built, %build ], [ zeroinitializer, %entry ]
          %at = getelementptr [5 x i16], ptr %out, i32 %id
          store <5 x i16> %vector, ptr %at, align 2
          ret void
        }"#;
    let prepared = warpglass::optimize(&request(source, None, &[PASS])).unwrap().listing.text;
    assert!(["vector.insert", "nonnull", "load i32"].iter().all(|form| prepared.contains(form)), "{prepared}");
    for engine in [Engine::Ir, Engine::Amdgcn] {
        let result = run(&prepared, &json!({"block": [2], "args": [{"type": "i16", "len": 10}]}), &[], engine);
        assert_eq!(result.buffers[0].elements().map(|it| it.to_string()).collect::<String>(), "0000012395");
    }
}

/// The remark that the form gives, its instructions, whether denormals may be flushed, its promise, and the true value.
type Form = (&'static str, &'static str, bool, f64, fn(f64, f64) -> f64);

const ROOT_THEN_RECIPROCAL: &str =
    "%s = call contract float @llvm.sqrt.f32(float %b), !fpmath !0\n%r = fdiv contract float -1.0, %s";
const FRACT: &str = "%f = call float @llvm.floor.f32(float %b)\n%d = fsub float %b, %f
    %m = call float @llvm.minnum.f32(float %d, float 0x3FEFFFFFE0000000)\n%n = fcmp ord float %b, 0.0
    %r = select i1 %n, float %m, float %b\n%unused = fdiv float %a, %a";

const FORMS: &[Form] = &[
    ("rsq", ROOT_THEN_RECIPROCAL, true, 1.0, |_, b| -1.0 / b.sqrt()),
    ("rsq-scaled", ROOT_THEN_RECIPROCAL, false, 1.0, |_, b| -1.0 / b.sqrt()),
    ("rcp", "%r = fdiv float 1.0, %b", true, 1.0, |_, b| 1.0 / b),
    ("rcp-frexp", "%r = fdiv float -1.0, %b", false, 1.0, |_, b| -1.0 / b),
    ("fdiv-fast", "%r = fdiv float %a, %b", true, 2.5, |a, b| a / b),
    ("fdiv-frexp", "%r = fdiv float %a, %b", false, 2.0, |a, b| a / b),
    ("fdiv-arcp", "%r = fdiv arcp float %a, %b", false, 1.0, |a, b| a * f64::from((1.0 / b) as f32)),
    ("sqrt", "%r = call float @llvm.sqrt.f32(float %b)", true, 1.0, |_, b| b.sqrt()),
    ("sqrt-scaled", "%r = call float @llvm.sqrt.f32(float %b)", false, 2.0, |_, b| b.sqrt()),
    ("fract", FRACT, false, 0.5, |_, b| if b.is_nan() { b } else { (b - b.floor()).min(1f32.next_down().into()) }),
];

fn units_off(got: f32, wanted: f64) -> f64 {
    let nearest = wanted as f32;
    if !nearest.is_finite() || !got.is_finite() {
        return if got == nearest || got.is_nan() && nearest.is_nan() { 0.0 } else { f64::INFINITY };
    }
    (f64::from(got) - wanted).abs() / f64::from(nearest.abs().next_up() - nearest.abs())
}

#[test]
fn each_float_form_keeps_its_promise() {
    let (mut random, count) = (fastrand::Rng::with_seed(1), 1024 * crate::support::seeds(8).end as usize);
    let special =
        [0.0, -0.0, 1.0, f32::INFINITY, f32::NEG_INFINITY, f32::NAN, f32::MAX, f32::MIN_POSITIVE, 1e-45, -1e-40];
    let pairs = special.into_iter().flat_map(|a| special.map(|b| [a, b].map(f32::to_bits)));
    let pairs: Vec<_> = pairs.chain(std::iter::repeat_with(|| [random.u32(..), random.u32(..)])).take(count).collect();
    let launch = json!({"grid": [count / 64], "block": [64], "args": [{"type": "u32", "data": pairs.concat()}, {"type": "u32", "len": count}]});
    for &(id, code, flushes, promise, exact) in FORMS {
        let source = format!(
            r#"define amdgpu_kernel void @k(ptr %in, ptr %out) "denormal-fp-math-f32"="{}" {{
              %block = call i32 @llvm.amdgcn.workgroup.id.x()
              %thread = call i32 @llvm.amdgcn.workitem.id.x()
              %start = mul i32 %block, 64
              %index = add i32 %start, %thread
              %at.a = getelementptr [2 x float], ptr %in, i32 %index, i32 0
              %at.b = getelementptr [2 x float], ptr %in, i32 %index, i32 1
              %a = load float, ptr %at.a
              %b = load float, ptr %at.b
              {code}, !fpmath !0
              %at = getelementptr float, ptr %out, i32 %index
              store float %r, ptr %at
              ret void
            }}
            !0 = !{{float {:?}}}"#,
            if flushes { "preserve-sign,preserve-sign" } else { "ieee,ieee" },
            promise.max(1.0),
        );
        let mut with_remarks = request(&source, None, &[PASS]);
        with_remarks.remarks = true;
        assert!(warpglass::optimize(&with_remarks).unwrap().remarks.iter().any(|remark| remark.id == id), "{id}");
        for (passes, engine) in [(&[PASS][..], Engine::Ir), (&[], Engine::Amdgcn)] {
            let (result, mut worst) = (run(&source, &launch, passes, engine), 0f64);
            for (bytes, [a, b]) in
                result.buffers[1].bytes.chunks(4).zip(pairs.iter().map(|pair| pair.map(f32::from_bits)))
            {
                let (got, wanted) = (f32::from_le_bytes(bytes.try_into().unwrap()), exact(a.into(), b.into()));
                // A reciprocal that is itself denormal has few bits to be right in.
                let is_exempt = flushes && [a, b, wanted as f32].iter().any(|it| it.is_subnormal())
                    || id == "fdiv-arcp" && (1.0 / b).is_subnormal();
                let error = if is_exempt { 0.0 } else { units_off(got, wanted) };
                assert!(error <= promise, "{id} on {engine}: {a:e} and {b:e} give {got:e}, not {wanted:e}");
                worst = worst.max(error);
            }
            println!("{id} on {engine}: {worst:.2} ULP");
        }
    }
}
