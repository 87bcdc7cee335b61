//! Timing whole processes.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::process::Command;
use std::time::Instant;

pub const WARPGLASS: &str = env!("CARGO_BIN_EXE_warpglass");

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
    let taken = milliseconds(runs, &mut [&mut timed]);
    (taken, std::fs::read_to_string(report).unwrap().trim().parse::<f64>().unwrap() / 1024.0)
}
