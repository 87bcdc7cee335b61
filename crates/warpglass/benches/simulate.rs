//! Times the simulator beside Oclgrind on a matrix product, with the checks of both on, and shows what a million
//! threads take in memory.
//!
//! `data/matmul.ll` is what `clang -cl-std=CL1.2 --target=spir64 -O2` makes of the source that Oclgrind gets. The assembly
//! engines run the same product as CUDA, compiled in the time that is measured.

mod support;

use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;
use support::{WARPGLASS, cost};

const SIDE: usize = 128;
const OUR_RUNS: usize = 9;
const OCLGRIND_RUNS: usize = 3;

fn buffer(len: usize) -> Value {
    json!({"type": "f32", "len": len, "fill": "random"})
}

/// A finding would make the command fail, and the benchmark with it.
fn simulate(source: &str, engine: &str, launch: Value) -> (f64, f64) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, launch.to_string()).unwrap();
    let (source, level) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join(source), if source.contains("raw") { "-O2" } else { "-O0" });
    cost(
        OUR_RUNS,
        Command::new(WARPGLASS).arg("run").arg(source).args([level, "--on", engine, "--launch"]).arg(file.path()),
    )
}

fn oclgrind() -> f64 {
    let (file, bytes) = (tempfile::NamedTempFile::new().unwrap(), 4 * SIDE * SIDE);
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/data/matmul.cl");
    let buffers = format!("<size={bytes} fill=1.5>\n").repeat(3);
    std::fs::write(
        &file,
        format!("{}\nmatmul\n{SIDE} {SIDE} 1\n16 16 1\n<size=4> {SIDE}\n{buffers}", source.display()),
    )
    .unwrap();
    let checks = ["--data-races", "--uninitialized", "--num-threads", "1"];
    cost(OCLGRIND_RUNS, Command::new("oclgrind-kernel").args(checks).arg(file.path())).0
}

fn main() {
    let theirs = oclgrind();
    println!("a product of {SIDE}x{SIDE} matrices: Oclgrind takes {theirs:.0} ms");
    let cuda = "tests/kernels/matmul_naive/cuda.raw.ll";
    for (engine, source, sizes) in [("ir", "benches/data/matmul.ll", 1), ("ptx", cuda, 3), ("amdgcn", cuda, 3)] {
        let arguments = [vec![json!({"type": "i32", "value": SIDE}); sizes], vec![buffer(SIDE * SIDE); 3]].concat();
        let (ours, _) =
            simulate(source, engine, json!({"grid": [SIDE / 16, SIDE / 16], "block": [16, 16], "args": arguments}));
        println!("  {engine:7}{ours:6.0} ms, {:.0}x as fast", theirs / ours);
    }
    println!("saxpy on the IR engine");
    for (threads, len) in [(1 << 10, 1 << 10), (1 << 20, 1 << 10), (1 << 20, 1 << 20)] {
        let arguments = json!([{"type": "i32", "value": len}, {"type": "f32", "value": 2}, buffer(len), buffer(len)]);
        let launch = json!({"grid": threads / 256, "block": 256, "args": arguments});
        let (taken, peak) = simulate("tests/kernels/saxpy/cuda.raw.ll", "ir", launch);
        println!("  {threads:8} threads, {len:8} elements: {taken:4.0} ms, {peak:.0} MiB");
    }
}
