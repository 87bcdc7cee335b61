//! A module of many functions gives the same bytes, however many threads share the work.

use crate::generator::generate;
use crate::support::{request, seeds};
use std::process::Command;
use warpglass::Target;
use warpglass::playground::explore;

/// Enough that verifying, every group of passes and both assembly back ends are worth several threads.
const LINES: usize = 50_000;

/// Each kernel has a seed of its own, so that each thread makes other constants, types and declarations.
fn many_kernels(seed: u64, lines: usize) -> String {
    let mut module = generate(seed << 16).source;
    for number in 1.. {
        let source = generate((seed << 16) + number).source;
        let kernel = &source[source.find("define ptx_kernel").unwrap()..];
        module += &kernel[..kernel.find("\n}").unwrap() + 3].replacen('@', &format!("@k{number}_"), 1);
        if module.lines().count() > lines {
            break;
        }
    }
    module
}

/// All that the command gives with one thread, having checked that it gives the same with several.
fn same_with_any_threads(source: &str, arguments: &[&str]) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.ll"), source).unwrap();
    let [alone, shared] = ["1", "3"].map(|threads| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_warpglass"));
        command.args(arguments).arg("in.ll").current_dir(&folder).env("WARPGLASS_THREADS", threads);
        let output = command.output().unwrap();
        let remarks = std::fs::read(folder.path().join("remarks.json")).unwrap_or_default();
        (output.status.success(), String::from_utf8([output.stdout, output.stderr, remarks].concat()).unwrap())
    });
    let difference = alone.1.lines().zip(shared.1.lines()).find(|(first, second)| first != second);
    assert!(alone == shared, "{arguments:?}: {difference:?}");
    alone
}

#[test]
fn code_and_remarks_are_the_same() {
    for seed in seeds(1) {
        let source = many_kernels(seed, LINES);
        for command in [&["opt", "-O2"][..], &["compile", "--target", "ptx"], &["compile", "--target", "amdgcn"]] {
            let (succeeded, text) = same_with_any_threads(&source, &[command, &["--remarks", "remarks.json"]].concat());
            assert!(succeeded && text.contains("\"unrolled\""), "seed {seed}, {command:?}: {text:.500}");
        }
    }
}

#[test]
fn errors_are_the_same() {
    let kernel = |name: &str, code: &str| format!("define ptx_kernel void @{name}(ptr %p) {{\n{code}\nret void\n}}\n");
    let valid = many_kernels(0, LINES);
    for (code, message) in [
        ("%early = load i32, ptr %late\n%late = getelementptr i8, ptr %p, i32 4", "dominate"),
        ("call void @elsewhere()", "`@elsewhere`"),
    ] {
        let last = kernel("last", code) + "declare void @elsewhere()\n";
        let both = valid.replacen("define ptx_kernel", &(kernel("first", code) + "define ptx_kernel"), 1);
        for source in [valid.clone() + &last, both + &last] {
            let (succeeded, text) = same_with_any_threads(&source, &["compile", "-O0", "--target", "ptx"]);
            assert!(!succeeded && text.contains(message), "{text:.500}");
        }
    }
}

/// The page applies each pass to the whole module before the next starts.
#[test]
fn taking_a_few_functions_at_a_time_gives_the_same_code() {
    let request = request(&many_kernels(1, LINES / 4), None, &["O2"]);
    for target in [Target::Ptx, Target::Amdgcn] {
        let whole = explore(&request, target, None, &mut |_| {}).unwrap().output.unwrap();
        assert!(warpglass::compile(&request, target).unwrap().listing.text == whole.text, "{target} differs");
    }
}
