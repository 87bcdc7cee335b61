//! Other people's tools accept what we make: LLVM 22, ptxas and spirv-val. `./dev test` installs them.

use crate::generator::generate;
use crate::support::{data, kernel_files, read, request, seeds};
use std::fs::File;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};
use warpglass::playground::explore;
use warpglass::{Request, Target};

/// Runs a tool in `folder`, under its versioned name if there is one.
fn run_tool(folder: &Path, command: &str) -> Output {
    let (tool, arguments) = command.split_once(' ').unwrap();
    let run = |name: &str| Command::new(name).args(arguments.split(' ')).current_dir(folder).output();
    run(&format!("{tool}-22")).or_else(|_| run(tool)).unwrap_or_else(|error| panic!("cannot run {tool}: {error}"))
}

/// What a tool prints, which must have no complaint about `what`.
pub fn judge(folder: &Path, command: &str, what: &str) -> String {
    let output = run_tool(folder, command);
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && !complaints.contains("invalid debug info"),
        "`{command}` refuses {what}: {complaints}"
    );
    String::from_utf8(output.stdout).unwrap()
}

/// Runs the `program` that a judge has built. Its runtime may deadlock, which has to fail the test and not stall it.
pub fn run_natively(folder: &Path, what: &str) -> Output {
    const PATIENCE: Duration = Duration::from_secs(120);
    let [stdout, stderr] = ["stdout", "stderr"].map(|name| folder.join(name));
    let mut command = Command::new(folder.join("program"));
    command.stdout(File::create(&stdout).unwrap()).stderr(File::create(&stderr).unwrap()).stdin(Stdio::null());
    let (mut child, start) = (command.env("OMP_CANCELLATION", "true").spawn().unwrap(), Instant::now());
    while child.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    let status = child.wait().unwrap();
    assert!(start.elapsed() < PATIENCE, "{what} does not end when it runs natively");
    Output { status, stdout: std::fs::read(stdout).unwrap(), stderr: std::fs::read(stderr).unwrap() }
}

/// The real kernels and some generated ones, each with a name.
fn programs() -> impl Iterator<Item = (String, Request)> {
    let real = kernel_files().into_iter().map(|file| (file.display().to_string(), Request::new(read(file))));
    real.chain(seeds(25).map(|seed| (format!("seed {seed}"), Request::new(generate(seed).source))))
}

fn accept_all(target: Target, file: &str, commands: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    for (name, request) in programs() {
        let output = warpglass::compile(&request, target).unwrap_or_else(|failure| panic!("{name}: {failure}"));
        std::fs::write(folder.path().join(file), output.binary.unwrap_or(output.listing.text.into_bytes())).unwrap();
        commands.iter().for_each(|command| drop(judge(folder.path(), command, &name)));
    }
}

#[test]
fn ptxas_assembles_our_ptx() {
    accept_all(Target::Ptx, "out.ptx", &["ptxas -O0 -arch=sm_80 out.ptx -o out.o"]);
}

pub fn assemble_amdgcn(text: &str, arch: &str, what: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("out.s"), text).unwrap();
    judge(folder.path(), &format!("llvm-mc -triple=amdgcn-amd-amdhsa -mcpu={arch} -filetype=obj out.s -o out.o"), what);
    judge(folder.path(), "ld.lld -shared --no-undefined out.o -o out.hsaco", what);
}

#[test]
fn llvm_assembles_and_links_our_amdgcn() {
    for (name, mut request) in programs() {
        for arch in crate::amdgcn::ARCHITECTURES {
            request.arch = Some(arch.to_owned());
            let output =
                warpglass::compile(&request, Target::Amdgcn).unwrap_or_else(|failure| panic!("{name}: {failure}"));
            assemble_amdgcn(&output.listing.text, arch, &name);
        }
    }
}

#[test]
fn our_spirv_is_valid_for_vulkan() {
    accept_all(Target::Spirv, "out.spv", &["spirv-val --target-env vulkan1.1 out.spv"]);
}

fn as_llvm_prints_it(folder: &Path, text: &str, what: &str) -> String {
    std::fs::write(folder.join("in.ll"), text).unwrap();
    judge(folder, "llvm-as in.ll -o in.bc", what);
    let printed = judge(folder, "llvm-dis in.bc -o -", what);
    printed.lines().map(|line| line.split("; preds =").next().unwrap().trim_end()).collect::<Vec<_>>().join("\n")
}

#[test]
fn reading_and_printing_loses_nothing_that_llvm_sees() {
    let folder = tempfile::tempdir().unwrap();
    for file in kernel_files().into_iter().chain([data("syntax.ll")]) {
        let (source, name) = (read(&file), file.display().to_string());
        let printed = warpglass::optimize(&Request::new(&source))
            .unwrap_or_else(|failure| panic!("{name}: {failure}"))
            .listing
            .text;
        assert_eq!(
            as_llvm_prints_it(folder.path(), &printed, &name),
            as_llvm_prints_it(folder.path(), &source, &name),
            "{name}"
        );
    }
}

#[test]
fn llvm_accepts_the_ir_after_every_stage() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["histogram/cuda.O2.g.ll", "histogram/hip.raw.ll", "histogram/cuda.O2.clang14.ll"] {
        let request = request(&read(data("kernels").join(file)), None, &["O2"]);
        for target in [Target::Amdgcn, Target::Spirv] {
            let look = |stage: usize| explore(&request, target, Some(stage), &mut |_| {}).unwrap();
            for (stage, done) in
                look(0).stages.into_iter().zip(1..).filter(|entry| entry.0.changed == Some(true) && !entry.0.is_machine)
            {
                as_llvm_prints_it(folder.path(), &look(done).ir.text, &format!("{file} after {}", stage.name));
            }
        }
    }
    let optimized = warpglass::optimize(&request(&read(data("syntax.ll")), None, &["O2"])).unwrap();
    as_llvm_prints_it(folder.path(), &optimized.listing.text, "syntax.ll after -O2");
}

#[test]
fn each_rule_is_blamed_on_its_line_and_llvm_agrees() {
    let (text, folder) = (read(data("rules.ll")), tempfile::tempdir().unwrap());
    let mut cases: Vec<String> = Vec::new();
    for line in text.lines().skip_while(|line| !line.is_empty()).skip(1) {
        cases.extend((line.starts_with("; error ") || line.starts_with("; warning ")).then(String::new));
        cases.last_mut().unwrap().extend([line, "\n"]);
    }
    assert!(cases.len() > 40);
    for case in cases {
        let marked = case.lines().position(|line| line.ends_with("; <-")).unwrap() + 1;
        let found = warpglass::verify(&Request::new(&case)).unwrap_or_else(|failure| failure.diagnostics);
        let found: Vec<_> =
            found.iter().map(|it| (format!("; {} {}", it.severity, it.rule), it.location.line as usize)).collect();
        assert_eq!(found, [(case.lines().next().unwrap().to_owned(), marked)], "{case}");
        std::fs::write(folder.path().join("in.ll"), &case).unwrap();
        assert_eq!(
            run_tool(folder.path(), "llvm-as in.ll -o in.bc").status.success(),
            case.starts_with("; warning"),
            "{case}"
        );
    }
}
