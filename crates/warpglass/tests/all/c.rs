//! The C front end against other compilers, and against known results.

use crate::c_generator::generate;
use crate::judges::{judge, run_natively};
use crate::support::{data, entries, seeds, source_request};
use std::path::Path;
use warpglass::playground::language_of;
use warpglass::{Engine, Language, Request};

/// How many generated programs the system's compiler gets at once.
const BATCH: usize = 40;

fn output_of(request: &Request, engine: Engine, what: &str) -> String {
    let result = warpglass::run(request, engine).unwrap_or_else(|failure| panic!("{what}: {failure}"));
    assert_eq!(result.findings, [], "{what}");
    assert_eq!(result.exit_status, 0, "{what}");
    result.stdout
}

fn native_output(folder: &Path, command: &str, what: &str) -> String {
    judge(folder, &format!("{command} -w -lm -o program"), what);
    let output = run_natively(folder, what);
    assert!(output.status.success(), "{what}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn assert_same_lines(ours: &str, theirs: &str, what: &str) {
    let difference = ours.lines().zip(theirs.lines()).enumerate().find(|(_, pair)| pair.0 != pair.1);
    assert!(ours == theirs, "{what}\nthe first lines to differ, ours and then theirs, are {difference:?}");
}

fn agree_on_generated_programs(language: Language, compiler: &str, quick: u64) {
    let folder = tempfile::tempdir().unwrap();
    for batch in seeds(quick).collect::<Vec<_>>().chunks(BATCH) {
        let sources: Vec<_> = batch.iter().map(|&seed| generate(seed, language == Language::Cuda)).collect();
        let calls: String = batch.iter().map(|seed| format!("run_{seed}(); puts(\"end\");")).collect();
        std::fs::write(folder.path().join("all.c"), format!("{}int main(void) {{ {calls} }}", sources.concat()))
            .unwrap();
        let expected =
            native_output(folder.path(), &format!("{compiler} -ffp-contract=off all.c"), &format!("seeds {batch:?}"));
        for ((seed, source), expected) in batch.iter().zip(sources).zip(expected.split("end\n")) {
            let mut request = crate::support::request(
                &format!("{source}int main(void) {{ run_{seed}(); }}"),
                None,
                &[["O0", "O0", "O2"][*seed as usize % 3]],
            );
            request.language = language;
            let what = format!("seed {seed}:\n{source}");
            assert_same_lines(&output_of(&request, Engine::Ir, &what), expected, &what);
        }
    }
}

#[test]
fn generated_c_agrees_with_the_systems_compiler() {
    agree_on_generated_programs(Language::C, "cc", 120);
}

#[test]
fn generated_cpp_agrees_with_clang() {
    agree_on_generated_programs(Language::Cuda, "clang -x c++ -Wno-parentheses", 40);
}

/// Our IR runs on the IR engine, and natively against LLVM's OpenMP runtime.
#[test]
fn programs_print_what_clang_makes_them_print() {
    let folder = tempfile::tempdir().unwrap();
    for file in entries(&data("c/native")) {
        let (what, language) = (file.display().to_string(), if file.extension().unwrap() == "c" { "c" } else { "c++" });
        std::fs::copy(&file, folder.path().join("source")).unwrap();
        let expected = native_output(
            folder.path(),
            &format!("clang -fopenmp -fopenmp-version=52 -ffp-contract=off -x {language} source"),
            &what,
        );
        for level in ["O0", "O2"] {
            let request = source_request(&file, None, &[level]);
            std::fs::write(
                folder.path().join("ours.ll"),
                warpglass::optimize(&request).unwrap_or_else(|it| panic!("{what}: {it}")).listing.text,
            )
            .unwrap();
            if language == "c" {
                assert_same_lines(
                    &native_output(folder.path(), "clang -fopenmp ours.ll", &what),
                    &expected,
                    &format!("{what} natively at {level}"),
                );
            }
            assert_same_lines(&output_of(&request, Engine::Ir, &what), &expected, &format!("{what} at {level}"));
        }
    }
}

/// Each checks its kernels against loops on the host, and fails if they differ.
#[test]
fn whole_programs_pass_their_own_checks_on_every_engine() {
    for file in [entries(&data("c/programs")), entries(&data("c/target"))].concat() {
        let runs = [(Engine::Ir, "O0"), (Engine::Ir, "O2"), (Engine::Ptx, "O2"), (Engine::Amdgcn, "O2")];
        let outputs = runs.map(|(engine, level)| {
            output_of(
                &source_request(&file, None, &[level]),
                engine,
                &format!("{} on {engine} at {level}", file.display()),
            )
        });
        assert!(
            outputs[0].ends_with("passed\n") && outputs.iter().all(|it| *it == outputs[0]),
            "{}: {outputs:#?}",
            file.display()
        );
    }
}

/// Only the IR engine takes these.
#[test]
fn addresses_in_device_memory_last_from_launch_to_launch() {
    let mut request = Request::new(
        r#"typedef int (*Step)(int);
        __device__ int up(int x) { return x + 1; }
        __device__ int flip(int x) { return -x; }
        __device__ Step steps[2];
        __device__ int data[4], *cursor = data;
        __global__ void choose() { steps[0] = up, steps[1] = flip; }
        __global__ void push(int step) { *cursor++ = flip(0) * up(0) + steps[step](10); }
        int main() {
            int seen[4];
            choose<<<1, 1>>>(), push<<<1, 1>>>(0), push<<<1, 1>>>(1);
            cudaMemcpyFromSymbol(seen, data, sizeof seen);
            printf("%d %d %d", seen[0], seen[1], seen[2]);
        }"#,
    );
    request.language = Language::Cuda;
    assert_eq!(output_of(&request, Engine::Ir, "the program"), "11 -10 0");
}

/// 64 threads times this chunk wrap round to the loop's start. Thread 0 takes the chunk, and ends the run after a while.
#[test]
fn a_long_static_chunk_goes_to_one_thread() {
    let mut request = Request::new(
        r#"int main(void) {
            #pragma omp target parallel for schedule(static, 1 << 26) num_threads(128)
            for (int i = 0; i < 1 << 26; i++) {
                if (i == 0) printf("%d ", omp_get_thread_num());
                if (i == 100000) __builtin_trap();
            }
        }"#,
    );
    request.language = Language::C;
    assert_eq!(warpglass::run(&request, Engine::Ir).unwrap().stdout, "0 ");
}

#[test]
fn the_language_shows_in_the_text() {
    let kernels = entries(&data("kernels")).into_iter().filter(|it| it.is_dir()).flat_map(|folder| entries(&folder));
    let files =
        ["c/native", "c/programs", "c/target"].into_iter().flat_map(|folder| entries(&data(folder))).chain(kernels);
    for file in files.filter(|file| !file.file_name().unwrap().to_str().unwrap().contains("cpp")) {
        let Ok(language) = file.extension().unwrap().to_str().unwrap().parse::<Language>() else { continue };
        assert_eq!(language_of(&crate::support::read(&file)), language, "{}", file.display());
    }
    assert_eq!(
        ["", "defne void @f() {\n  ret void\n}", "int x;"].map(language_of),
        [Language::Ll, Language::Ll, Language::C]
    );
}

#[test]
fn every_instruction_leads_back_to_a_line() {
    for file in [entries(&data("c/native")), entries(&data("c/programs"))].concat() {
        let mut request = source_request(&file, None, &[]);
        request.origins = true;
        let listing = warpglass::optimize(&request).unwrap().listing;
        let orphan =
            listing.text.lines().zip(&listing.origins).find(|(line, origin)| line.starts_with("  ") && **origin == 0);
        assert_eq!(orphan, None, "{}", file.display());
    }
}

#[test]
fn a_skipped_main_says_why_after_any_number_of_warnings() {
    let others: String = (0..300).map(|index| format!("void f{index}() {{ throw 1; }}\n")).collect();
    let mut request = crate::support::request(&(others + "int main() { std::string name; }"), None, &[]);
    request.language = Language::Cuda;
    let failure = warpglass::run(&request, Engine::Ir).unwrap_err().to_string();
    assert!(failure.contains("`std::string` is not supported"), "{failure}");
}
