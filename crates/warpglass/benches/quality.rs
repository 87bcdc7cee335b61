//! The code that we make of clang's unoptimised IR, beside what `llc` makes of clang's `-O2`: the instructions that a
//! launch executes in the simulator, and the registers that a thread takes.

mod support;

use std::path::Path;
use std::process::Command;
use support::{geometric_mean, kernels_with, llvm, needs_library, run};
use warpglass::{Engine, Language, Request, Target};

fn read(file: &Path) -> String {
    std::fs::read_to_string(file).unwrap()
}

/// `file` holds the assembly.
fn executed(file: &Path, kernel: &Path, target: Target) -> f64 {
    let mut request = Request::new(read(file));
    request.launch = Some(read(&kernel.join("launch.json")));
    request.language = if target == Target::Ptx { Language::Ptx } else { Language::Amdgcn };
    let result = warpglass::run(&request, Engine::Ir).unwrap_or_else(|failure| panic!("{failure}"));
    assert_eq!(result.findings, [], "{}", kernel.display());
    result.stats.instructions as f64
}

/// PTX has only virtual registers, so its count is that of `ptxas`.
fn registers(file: &Path, target: Target) -> f64 {
    let (text, before) = if target == Target::Ptx {
        let mut ptxas = Command::new("ptxas");
        let output = ptxas.args(["-v", "-arch=sm_80", "-o"]).arg(file.with_extension("o")).arg(file).output().unwrap();
        (String::from_utf8(output.stderr).unwrap(), "Used ")
    } else {
        (read(file), ".vgpr_count:")
    };
    let counts = text.split(before).skip(1).filter_map(|rest| rest.split_whitespace().next()?.parse().ok());
    counts.reduce(f64::max).expect("a count of registers")
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["ours.s", "theirs.s"].map(|name| folder.path().join(name));
    let targets =
        [(Target::Ptx, "cuda", &["-mcpu=sm_80", "-mattr=+ptx80"][..]), (Target::Amdgcn, "hip", &["-mcpu=gfx90a"][..])];
    for (target, dialect, processor) in targets {
        let [raw, optimised] = ["raw", "O2"].map(|level| format!("{dialect}.{level}.ll"));
        let mut rows = Vec::new();
        for kernel in kernels_with(&raw).into_iter().filter(|kernel| !needs_library(&kernel.join(&optimised))) {
            let ours = warpglass::compile(&Request::new(read(&kernel.join(&raw))), target).unwrap();
            std::fs::write(&files[0], ours.listing.text).unwrap();
            run(llvm("llc").arg("-O2").args(processor).arg(kernel.join(&optimised)).arg("-o").arg(&files[1]));
            let [ours, theirs] = files.each_ref().map(|it| [executed(it, &kernel, target), registers(it, target)]);
            rows.push(([0, 1].map(|column| ours[column] / theirs[column]), kernel));
        }
        rows.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        println!("{target}: instructions executed and registers, as multiples of LLVM's");
        for ([instructions, registers], kernel) in &rows {
            println!("  {:22}{instructions:5.2}{registers:6.2}", kernel.file_name().unwrap().display());
        }
        let [instructions, registers] = [0, 1].map(|column| geometric_mean(rows.iter().map(|row| row.0[column])));
        println!("  geometric means of {}: {instructions:.3} and {registers:.3}", rows.len());
    }
}
