//! Times each stage on a large module, and the whole command beside LLVM's `opt -O2` and `llc -O2`.
//!
//! The module is ten copies of the unoptimised `basic` test kernels. Every figure is a median.

mod support;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use support::{WARPGLASS, median, milliseconds, run};
use warpglass::playground::explore;
use warpglass::{Request, Target};

const COPIES: usize = 10;
const OUR_RUNS: usize = 15;
const LLVM_RUNS: usize = 3;

/// A tool of LLVM 22, under its versioned name if there is one.
fn llvm(tool: &str) -> Command {
    let versioned = format!("{tool}-22");
    Command::new(if Command::new(&versioned).arg("--version").output().is_ok() { &versioned } else { tool })
}

fn large_module(folder: &Path, file: &str) -> PathBuf {
    let kernels = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kernels");
    let mut kernels: Vec<_> = kernels.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    kernels.retain(|kernel| {
        std::fs::read_to_string(kernel.join("expected.json")).is_ok_and(|it| it.contains("\"basic\""))
    });
    kernels.sort();
    let (mut link, large) = (llvm("llvm-link"), folder.join("large.ll"));
    for (copy, kernel) in (0..COPIES).flat_map(|copy| kernels.iter().map(move |kernel| (copy, kernel))) {
        let (name, text) =
            (kernel.file_name().unwrap().to_str().unwrap(), std::fs::read_to_string(kernel.join(file)).unwrap());
        let part = folder.join(format!("{name}{copy}.ll"));
        let text = text.replace(&format!("@{name}("), &format!("@{name}{copy}("));
        std::fs::write(&part, text.replace("@__hip_cuid_", &format!("@__hip_cuid_{name}{copy}_"))).unwrap();
        link.arg(part);
    }
    run(link.args(["-S", "-o"]).arg(&large));
    large
}

/// Milliseconds by stage, with the runs of one pass added up.
fn stage_times(request: &Request, target: Target) -> Vec<(String, f64)> {
    let mut stages: Vec<(String, Vec<f64>)> = Vec::new();
    for attempt in 0..OUR_RUNS {
        let mut start = Instant::now();
        let mut finished = |name: &str| {
            let taken = start.elapsed().as_secs_f64() * 1e3;
            if stages.iter().all(|stage| stage.0 != name) {
                stages.push((name.to_owned(), vec![0.0; OUR_RUNS]));
            }
            stages.iter_mut().filter(|stage| stage.0 == name).for_each(|stage| stage.1[attempt] += taken);
            start = Instant::now();
        };
        explore(request, target, None, &mut finished).unwrap().output.unwrap();
    }
    stages.into_iter().map(|(name, samples)| (name, median(samples))).collect()
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let [bitcode, out] = ["opt.bc", "out"].map(|name| folder.path().join(name));
    let targets =
        [(Target::Ptx, "cuda", Some("sm_80")), (Target::Amdgcn, "hip", Some("gfx90a")), (Target::Wgsl, "cuda", None)];
    for (target, dialect, processor) in targets {
        let large = large_module(folder.path(), &format!("{dialect}.raw.ll"));
        let request = Request::new(std::fs::read_to_string(&large).unwrap());
        println!("\n{target}, from {} lines of {dialect} IR", request.source.lines().count());
        stage_times(&request, target).into_iter().for_each(|(name, taken)| println!("  {name:22}{taken:8.2} ms"));
        let Some(processor) = processor else { continue };
        let (mut ours, mut opt, mut llc) = (Command::new(WARPGLASS), llvm("opt"), llvm("llc"));
        ours.arg("compile").arg(&large).args(["-O2", "--target", &target.to_string(), "-o"]).arg(&out);
        opt.arg("-O2").arg(&large).arg("-o").arg(&bitcode);
        llc.args(["-O2", &format!("-mcpu={processor}")]).arg(&bitcode).arg("-o").arg(&out);
        let (ours, theirs) =
            (milliseconds(OUR_RUNS, &mut [&mut ours]), milliseconds(LLVM_RUNS, &mut [&mut opt, &mut llc]));
        println!("  whole process: {ours:.1} ms against LLVM's {theirs:.1} ms, {:.1}x as fast", theirs / ours);
    }
}
