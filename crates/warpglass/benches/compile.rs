//! Times each stage on a large module, and the whole command beside LLVM's `opt -O2` and `llc -O2`, with their memory.
//!
//! The module is ten copies of the unoptimised test kernels. Every time is a median.

mod support;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use support::{WARPGLASS, cost, kernels_with, llvm, median, milliseconds, needs_library, run};
use warpglass::playground::explore;
use warpglass::{Request, Target};

const COPIES: usize = 10;
const OUR_RUNS: usize = 15;
const LLVM_RUNS: usize = 3;

/// With `suffix` on the name of each function and variable that it defines.
fn renamed(text: &str, suffix: &str) -> String {
    let is_in_name = |character: char| character.is_ascii_alphanumeric() || "_.$".contains(character);
    let name_at = |rest: &str| rest.len() - rest.trim_start_matches(is_in_name).len();
    let definitions = text.lines().filter(|line| line.starts_with("define ") || line.starts_with('@'));
    let names: Vec<_> = definitions.filter_map(|line| line.split_once('@')).map(|it| &it.1[..name_at(it.1)]).collect();
    let rename = |piece: &str| match piece.split_at(name_at(piece)) {
        (name, rest) if names.contains(&name) && !name.starts_with("llvm.") => format!("{name}{suffix}{rest}"),
        _ => piece.to_owned(),
    };
    text.split_inclusive(['@', '$']).map(rename).collect()
}

fn linked(folder: &Path, file: &str, copies: usize) -> PathBuf {
    let files = kernels_with(file).into_iter().map(|kernel| kernel.join(file)).filter(|file| !needs_library(file));
    let texts: Vec<_> = files.map(|file| std::fs::read_to_string(file).unwrap()).collect();
    let (mut link, linked) = (llvm("llvm-link"), folder.join(format!("linked{copies}.ll")));
    for (number, text) in texts.iter().cycle().take(copies * texts.len()).enumerate() {
        let part = folder.join(format!("part{number}.ll"));
        std::fs::write(&part, renamed(text, &format!("_{number}"))).unwrap();
        link.arg(part);
    }
    run(link.args(["-S", "-o"]).arg(&linked));
    linked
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
    for (target, dialect, processor) in [(Target::Ptx, "cuda", "sm_80"), (Target::Amdgcn, "hip", "gfx90a")] {
        let [small, large] = [1, COPIES].map(|copies| linked(folder.path(), &format!("{dialect}.raw.ll"), copies));
        let request = Request::new(std::fs::read_to_string(&large).unwrap());
        let (kernels, lines) = (request.source.matches("_kernel void").count(), request.source.lines().count());
        println!("\n{target}, from {kernels} kernels in {lines} lines of {dialect} IR");
        stage_times(&request, target).into_iter().for_each(|(name, taken)| println!("  {name:22}{taken:8.2} ms"));
        let [mut on_small, mut ours] = [&small, &large].map(|file| {
            let mut command = Command::new(WARPGLASS);
            command.arg("compile").arg(file).args(["-O2", "--target", &target.to_string(), "-o"]).arg(&out);
            command
        });
        let (mut opt, mut llc) = (llvm("opt"), llvm("llc"));
        opt.arg("-O2").arg(&large).arg("-o").arg(&bitcode);
        llc.args(["-O2", &format!("-mcpu={processor}")]).arg(&bitcode).arg("-o").arg(&out);
        let [tenth, taken] = [&mut on_small, &mut ours].map(|command| milliseconds(OUR_RUNS, &mut [command]));
        let theirs = milliseconds(LLVM_RUNS, &mut [&mut opt, &mut llc]);
        println!("  whole process: {taken:.1} ms against LLVM's {theirs:.1} ms, {:.1}x as fast", theirs / taken);
        println!("  {:.1}x the time that one copy takes", taken / tenth);
        let alone = milliseconds(OUR_RUNS, &mut [ours.env("WARPGLASS_THREADS", "1")]);
        println!("  on one thread, as LLVM is: {alone:.1} ms, {:.1}x as fast", theirs / alone);
        let llc_peak = cost(1, &llc).1;
        for threads in ["1", "2", "4"] {
            let peak = cost(1, ours.env("WARPGLASS_THREADS", threads)).1;
            let share = peak / llc_peak;
            println!("  peak memory on {threads}: {peak:.1} MiB against llc's {llc_peak:.1} MiB, {share:.2} of it");
        }
    }
}
