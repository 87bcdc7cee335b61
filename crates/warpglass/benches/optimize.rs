//! How many IR instructions a launch executes after our `-O2` on clang's unoptimised IR, beside clang's own `-O2`.

mod support;

use std::path::{Path, PathBuf};
use support::{geometric_mean, kernels_with};
use warpglass::{Engine, Request};

fn executed(kernel: &Path, file: &str, level: &str) -> Option<f64> {
    let read = |name: &str| std::fs::read_to_string(kernel.join(name)).ok();
    let mut request = Request::new(read(file)?);
    (request.launch, request.passes) = (read("launch.json"), Some(vec![level.to_owned()]));
    let result =
        warpglass::run(&request, Engine::Ir).unwrap_or_else(|failure| panic!("{}: {failure}", kernel.display()));
    assert_eq!(result.findings, [], "{}", kernel.display());
    Some(result.stats.instructions as f64)
}

fn main() {
    let ratio = |kernel: PathBuf| {
        Some((executed(&kernel, "cuda.raw.ll", "O2")? / executed(&kernel, "cuda.O2.ll", "O0")?, kernel))
    };
    let mut ratios: Vec<_> = kernels_with("cuda.raw.ll").into_iter().filter_map(ratio).collect();
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    println!("IR instructions executed, as a multiple of those after clang -O2");
    ratios.iter().for_each(|(ratio, kernel)| println!("  {:20}{ratio:5.2}", kernel.file_name().unwrap().display()));
    let mean = geometric_mean(ratios.iter().map(|entry| entry.0));
    println!("  geometric mean of {}: {mean:.3}", ratios.len());
}
