//! Host programs, as clang compiles them, against what they print when they run natively.

use crate::judges::{judge, run_natively};
use crate::support::{data, entries, read, request};
use std::path::Path;
use warpglass::playground::{Run, suggest_launch};
use warpglass::{Element, Engine, Language};

const TO_IR: &str = "--target=x86_64-pc-linux-gnu -S -emit-llvm -o -";

/// A comment in a program may give clang further options, as in `// clang: -fopenmp`.
fn clang(file: &Path, folder: &Path, options: &str) -> String {
    let source = read(file);
    let own = source.lines().find_map(|line| line.strip_prefix("// clang:")).unwrap_or_default();
    std::fs::write(folder.join("program.c"), &source).unwrap();
    judge(folder, &format!("clang program.c -w -fno-discard-value-names {options}{own}"), &file.display().to_string())
}

#[test]
fn host_programs_print_what_they_do_natively() {
    let folder = tempfile::tempdir().unwrap();
    for file in entries(&data("host")).into_iter().filter(|file| file.is_file()) {
        clang(&file, folder.path(), "-lm -o program");
        let native = run_natively(folder.path(), &file.display().to_string());
        let [stdout, stderr] = [native.stdout, native.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        for (level, passes) in [("-O0", "O0"), ("-O0 -Xclang -disable-O0-optnone", "O2"), ("-O2", "O0"), ("-O1", "O2")]
        {
            let ir = clang(&file, folder.path(), &format!("{level} {TO_IR}"));
            let what = format!("{} at {level}, and then {passes}", file.display());
            let result =
                warpglass::run(&request(&ir, None, &[passes]), Engine::Ir).unwrap_or_else(|it| panic!("{what}: {it}"));
            assert_eq!(result.findings, [], "{what}");
            assert_eq!((&result.stdout, &result.stderr), (&stdout, &stderr), "{what}");
            assert_eq!(Some(result.exit_status), native.status.code(), "{what}");
        }
    }
}

#[test]
fn pausing_a_host_program_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for file in entries(&data("host")).into_iter().filter(|file| file.is_file()) {
        let request = request(&clang(&file, folder.path(), TO_IR), None, &[]);
        let (mut run, mut strides) = (Run::new(&request, Engine::Ir).unwrap(), [1, 1, 7, 1, 300].into_iter().cycle());
        while run.advance(strides.next().unwrap()) {}
        assert!(run.finish() == warpglass::run(&request, Engine::Ir), "{}", file.display());
    }
}

#[test]
fn faulty_programs_get_their_findings() {
    let folder = tempfile::tempdir().unwrap();
    for file in entries(&data("host/faults")) {
        let (ir, source) = (clang(&file, folder.path(), TO_IR), read(&file));
        for (comment, head) in source.lines().zip(source.lines().skip(1)).filter(|lines| lines.1.starts_with("void ")) {
            let (name, (kind, words)) =
                (head.split([' ', '(']).nth(1).unwrap(), comment[3..].split_once(": ").unwrap());
            let launch = format!(r#"{{"function": "{name}"}}"#);
            let findings = warpglass::run(&request(&ir, Some(&launch), &[]), Engine::Ir).unwrap().findings;
            assert!(
                findings.first().is_some_and(|it| it.kind == kind && it.message.contains(words)),
                "{name}: {findings:?}"
            );
        }
    }
}

/// Each checks itself, and has what it prints in comments.
#[test]
fn programs_with_kernels_run_on_each_engine() {
    for file in entries(&data("host/programs")) {
        let source = read(&file);
        let wanted: String =
            source.lines().filter_map(|line| Some(format!("{}\n", line.strip_prefix("// prints: ")?))).collect();
        for (engine, passes) in [(Engine::Ir, "O0"), (Engine::Ir, "O2"), (Engine::Ptx, "O2"), (Engine::Amdgcn, "O2")] {
            let (mut request, what) =
                (request(&source, None, &[passes]), format!("{} on {engine} at {passes}", file.display()));
            request.language = if file.extension().unwrap() == "c" { Language::C } else { Language::Cuda };
            let result = warpglass::run(&request, engine).unwrap_or_else(|failure| panic!("{what}: {failure}"));
            assert_eq!((&result.findings[..], &result.stdout, result.exit_status), (&[][..], &wanted, 0), "{what}");
            assert!(result.launches > 1, "{what}");
        }
    }
}

#[test]
fn the_arrays_of_other_tools_are_one_argument_each() {
    let cases = [
        ("numba_axpy", 3, "y", [0.1, 2.1]),
        ("mlir_row_max", 2, "y", [40.0, 81.0]),
        ("triton_add", 6, "out", [100.0, 101.0]),
    ];
    for (name, arguments, output, start) in cases {
        let [source, launch] =
            ["ll", "json"].map(|extension| read(data(&format!("../../../static/examples/{name}.{extension}"))));
        let result = warpglass::run(&request(&source, Some(&launch), &[]), Engine::Ir).unwrap();
        let buffer = result.buffers.iter().find(|buffer| buffer.name == output).unwrap();
        assert_eq!(buffer.elements().take(2).collect::<Vec<_>>(), start.map(Element::Float), "{name}");
        assert!(!suggest_launch(&request(&source, Some(&launch), &[])).unwrap().is_made_up, "{name}");

        let suggested = suggest_launch(&request(&source, None, &[])).unwrap().launch;
        let read: serde_json::Value = serde_json::from_str(&suggested).unwrap();
        assert_eq!(read["args"].as_array().unwrap().len(), arguments, "{suggested}");
        assert!(suggested.contains(r#""as""#) || suggested.contains("unused5"), "{suggested}");
        assert_eq!(
            warpglass::run(&request(&source, Some(&suggested), &[]), Engine::Ir).unwrap().findings,
            [],
            "{suggested}"
        );
    }
}
