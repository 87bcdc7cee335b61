//! The simulator's findings, built-in functions and stepping, on the files in `simulator/`.

use crate::kernels::compare;
use crate::llc::{AMD, NVIDIA, run_through_llc};
use crate::support::{data, kernel_files, ll_files, read, request};
use std::path::PathBuf;
use warpglass::playground::Run;
use warpglass::{Element, Engine, RunResult};

const LAUNCH: &str = r#"{"grid": 2, "block": 128, "args": [
    {"name": "out", "type": "i32", "len": 256}, {"name": "flags", "type": "i32", "len": 256}]}"#;

/// Each case's name, the places where it runs, its whole module and its expectation.
fn cases(file: &str) -> impl Iterator<Item = (&str, &str, String, &str)> {
    let frame = read(data("simulator/frame.ll"));
    file.split("\n=== ").skip(1).map(move |case| {
        let ((title, rest), frame) = (case.split_once('\n').unwrap(), &frame);
        let ((name, places), (code, expectation)) = (title.split_once(": ").unwrap(), rest.split_once("--> ").unwrap());
        let (body, functions) = code.split_once("---\n").unwrap_or((code, ""));
        (name, places, frame.replace("; body", body).replace("; functions", functions), expectation.trim())
    })
}

/// `source` is given if the result's lines are its.
fn complaint(result: &RunResult, expectation: &str, source: Option<&str>) -> Option<String> {
    let is_marked =
        |line: u32| source.is_none_or(|text| text.lines().nth(line as usize - 1).unwrap().ends_with("; here"));
    let values: Vec<_> = result.buffers[0].elements().take(8).map(|element| element.to_string()).collect();
    let is_met = match (result.findings.first(), expectation.split_once(": ")) {
        (Some(found), Some((kind, words))) => {
            found.kind == kind && found.message.contains(words) && is_marked(found.line)
        }
        (None, Some(("prints", text))) => result.stdout.trim() == text,
        (None, None) => values[..expectation.split(' ').count()].join(" ") == expectation,
        _ => false,
    };
    (!is_met).then(|| format!("{:?}, {values:?}, {:?}", result.findings.first(), result.stdout))
}

#[test]
fn cases_give_their_findings_and_no_others() {
    let mut failures = Vec::new();
    for (name, places, source, expectation) in cases(&read(data("simulator/findings.cases"))) {
        for place in places.replace("all", "ir ptx amdgcn sm gfx").split(' ') {
            let mut judge = |how: &str, result: RunResult, source: Option<&str>| {
                failures
                    .extend(complaint(&result, expectation, source).map(|found| format!("{name} on {how}: {found}")))
            };
            match place.parse::<Engine>() {
                Ok(engine) => {
                    let result = warpglass::run(&request(&source, Some(LAUNCH), &[]), engine);
                    judge(
                        place,
                        result.unwrap_or_else(|failure| panic!("{name} on {place}: {failure}")),
                        Some(&source),
                    );
                }
                Err(_) => {
                    let processors = if place == "sm" { NVIDIA } else { AMD };
                    processors.iter().for_each(|it| judge(it, run_through_llc(&source, LAUNCH, it, name), None));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn pausing_changes_nothing() {
    let file = read(data("simulator/findings.cases"));
    for (name, places, source, _) in cases(&file).filter(|case| case.1 == "all" || case.1.starts_with("ir")) {
        let request = request(&source, Some(LAUNCH), &[]);
        for engine in [Engine::Ir, Engine::Ptx, Engine::Amdgcn].into_iter().take(if places == "all" { 3 } else { 1 }) {
            let (mut run, mut strides) = (Run::new(&request, engine).unwrap(), [1, 1, 7, 1, 300].into_iter().cycle());
            while run.advance(strides.next().unwrap()) {}
            assert!(run.finish().unwrap() == warpglass::run(&request, engine).unwrap(), "{name} on {engine}");
        }
    }
}

#[test]
fn built_in_functions_give_their_values() {
    let table = read(data("simulator/built-ins.txt"));
    let check = |(call, expected): (&str, &str)| {
        let ty = call.split_once(" @").or(call.split_once(" asm ")).unwrap().0;
        let element = [("float", "f32"), ("double", "f64"), ("i64", "i64"), ("i32", "i32")]
            .into_iter()
            .find(|it| ty.contains(it.0));
        let source =
            format!("define ptx_kernel void @k(ptr %out) {{\n%r = call {call}\nstore {ty} %r, ptr %out\nret void\n}}");
        let launch = format!(r#"{{"args": [{{"type": "{}", "len": 4}}]}}"#, element.unwrap().1);
        let is_close = |(got, wanted): (Element, &str)| match (got, wanted.parse::<f64>().unwrap_or(f64::NAN)) {
            (Element::Float(got), wanted) => (got - wanted).abs() <= 1e-6 * wanted.abs(),
            _ => got.to_string() == wanted,
        };
        match warpglass::run(&request(&source, Some(&launch), &[]), Engine::Ir) {
            Ok(result) if result.buffers[0].elements().zip(expected.split(' ')).all(is_close) => None,
            Err(failure) if expected == "refused" && failure.diagnostics[0].rule == "unsupported" => None,
            outcome => Some(format!("{call}: {:?}", outcome.map(|result| result.to_json()))),
        }
    };
    let failures: Vec<_> = table.lines().filter_map(|line| line.split_once(" => ")).filter_map(check).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_built_in_with_other_types_gets_an_answer() {
    const TYPES: [&str; 9] = ["i1", "i8", "i32", "i128", "half", "double", "ptr", "<2 x i64>", "<3 x float>"];
    let (table, mut random) = (read(data("simulator/built-ins.txt")), fastrand::Rng::with_seed(1));
    let names = table.lines().filter_map(|line| line.split_once('@')?.1.split_once('(')).map(|parts| parts.0);
    for name in names.filter(|name| !name.starts_with("llvm.")).flat_map(|name| [name; 30]) {
        let common = TYPES[random.usize(..TYPES.len())];
        let types: Vec<_> = (0..random.usize(2..5))
            .map(|_| if random.u8(..4) > 0 { common } else { TYPES[random.usize(..TYPES.len())] })
            .collect();
        let arguments: Vec<_> = types[1..].iter().map(|ty| format!("{ty} zeroinitializer")).collect();
        let call = format!("%r = call {0} @{name}({1})\nstore {0} %r, ptr %out", types[0], arguments.join(", "));
        let source = format!("define ptx_kernel void @k(ptr %out) {{\n{call}\nret void\n}}");
        let outcome =
            warpglass::run(&request(&source, Some(r#"{"args": [{"type": "u8", "len": 32}]}"#), &[]), Engine::Ir);
        assert!(outcome.err().is_none_or(|failure| failure.diagnostics[0].rule == "unsupported"), "{call}");
    }
}

#[test]
fn kernels_run_as_ir_and_as_llc_compiles_them() {
    let is_basic = |file: &PathBuf| read(file.with_file_name("expected.json")).contains("\"basic\"");
    for file in kernel_files().into_iter().filter(|file| !is_basic(file)).chain(ll_files("simulator/kernels")) {
        let (source, launch) = (read(&file), read(file.with_file_name("launch.json")));
        compare(&file, "ir", warpglass::run(&request(&source, Some(&launch), &[]), Engine::Ir).unwrap());
        compare(&file, "ptx", warpglass::run(&request(&source, Some(&launch), &["O2"]), Engine::Ptx).unwrap());
        let has_library_calls = source.contains("@__nv_") || source.contains("@__ocml_");
        let processors = match file.file_name().unwrap().to_str().unwrap() {
            "cuda.O2.ll" if !has_library_calls => NVIDIA,
            "hip.O2.ll" if !has_library_calls => &AMD[..2],
            _ => &[],
        };
        let source = source.replace("\"target-cpu\"", "\"cpu\"").replace("\"target-features\"", "\"features\"");
        processors
            .iter()
            .for_each(|it| compare(&file, it, run_through_llc(&source, &launch, it, &file.to_string_lossy())));
    }
}
