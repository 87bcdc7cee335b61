//! Timing whole processes, and finding the test kernels and LLVM.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

pub const WARPGLASS: &str = env!("CARGO_BIN_EXE_warpglass");

/// A tool of LLVM 22, under its versioned name if there is one.
pub fn llvm(tool: &str) -> Command {
    let versioned = format!("{tool}-22");
    Command::new(if Command::new(&versioned).arg("--version").output().is_ok() { &versioned } else { tool })
}

/// The folders of the test kernels that have this file.
pub fn kernels_with(file: &str) -> Vec<PathBuf> {
    let roots = ["tests/kernels", "tests/simulator/kernels"].map(|it| Path::new(env!("CARGO_MANIFEST_DIR")).join(it));
    let folders = roots.iter().flat_map(|root| root.read_dir().unwrap()).map(|entry| entry.unwrap().path());
    let mut folders: Vec<_> = folders.filter(|folder| folder.join(file).exists()).collect();
    folders.sort();
    folders
}

/// LLVM would leave calls to a vendor's library as they are, where we write the functions out.
pub fn needs_library(file: &Path) -> bool {
    std::fs::read_to_string(file).is_ok_and(|text| text.contains("@__nv_") || text.contains("@__ocml_"))
}

pub fn geometric_mean(ratios: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = ratios.len() as f64;
    (ratios.map(f64::ln).sum::<f64>() / count).exp()
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

pub fn run(command: &mut Command) {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

pub fn milliseconds(runs: usize, commands: &mut [&mut Command]) -> f64 {
    let once = |_| {
        let start = Instant::now();
        commands.iter_mut().for_each(|command| run(command));
        start.elapsed().as_secs_f64() * 1e3
    };
    median((0..runs).map(once).collect())
}

/// The median wall time in milliseconds, and the peak memory in MiB as GNU time sees it.
pub fn cost(runs: usize, command: &Command) -> (f64, f64) {
    let (report, mut timed) = (tempfile::NamedTempFile::new().unwrap(), Command::new("time"));
    timed.args(["-f", "%M", "-o"]).arg(report.path()).arg(command.get_program()).args(command.get_args());
    timed.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let taken = milliseconds(runs, &mut [&mut timed]);
    (taken, std::fs::read_to_string(report).unwrap().trim().parse::<f64>().unwrap() / 1024.0)
}
