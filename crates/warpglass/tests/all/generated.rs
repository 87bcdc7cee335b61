//! Generated kernels give the same buffers however they are optimised, lowered and run.

use crate::generator::{Generated, generate};
use crate::support::{request, seeds};
use warpglass::playground::{explore, passes};
use warpglass::{Buffer, Engine, Target};

fn buffers(seed: u64, source: &str, launch: &str, passes: &[&str], engine: Engine) -> Vec<Buffer> {
    buffers_of(seed, &request(source, Some(launch), passes), engine)
}

fn buffers_of(seed: u64, request: &warpglass::Request, engine: Engine) -> Vec<Buffer> {
    let (result, passes) = (warpglass::run(request, engine), &request.passes);
    let result = result.unwrap_or_else(|failure| panic!("seed {seed}, {passes:?}, {engine}: {failure}"));
    assert_eq!(result.findings, [], "seed {seed}, {passes:?}, {engine}");
    result.buffers
}

/// `other_way` gets the seed, the source and the launch.
fn agrees_with_plain_ir(quick: u64, other_way: impl Fn(u64, &str, &str) -> Vec<Buffer>) {
    for seed in seeds(quick) {
        let Generated { source, launch } = generate(seed);
        assert!(
            other_way(seed, &source, &launch) == buffers(seed, &source, &launch, &[], Engine::Ir),
            "seed {seed} differs"
        );
    }
}

fn level(seed: u64) -> &'static str {
    if seed.is_multiple_of(4) { "O0" } else { "O2" }
}

#[test]
fn after_passes_in_any_order() {
    let names: Vec<_> = passes().map(|pass| pass.0).chain(["O2"]).collect();
    agrees_with_plain_ir(150, |seed, source, launch| {
        let mut random = fastrand::Rng::with_seed(seed);
        let order: Vec<_> = (0..8).map(|_| names[random.usize(..names.len())]).collect();
        buffers(seed, source, launch, &order, Engine::Ir)
    });
}

/// WebGPU itself is in the browser's tests. This runs the IR that the SPIR-V is written from.
#[test]
fn after_lowering_for_spirv() {
    agrees_with_plain_ir(100, |seed, source, launch| {
        let explored =
            explore(&request(source, Some(launch), &[level(seed)]), Target::Wgsl, Some(usize::MAX), &mut |_| {})
                .unwrap();
        explored.output.unwrap_or_else(|failure| panic!("seed {seed}: {failure}"));
        buffers(seed, &explored.ir.text, launch, &[], Engine::Ir)
    });
}

#[test]
fn as_ptx() {
    agrees_with_plain_ir(150, |seed, source, launch| buffers(seed, source, launch, &[level(seed)], Engine::Ptx));
}

/// Every third kernel has so few registers that it spills.
fn as_amdgcn(arch: &str) {
    agrees_with_plain_ir(150, |seed, source, launch| {
        let mut request = request(source, Some(launch), &[level(seed)]);
        (request.arch, request.max_registers) = (Some(arch.to_owned()), seed.is_multiple_of(3).then_some(16));
        buffers_of(seed, &request, Engine::Amdgcn)
    });
}

#[test]
fn as_gfx90a() {
    as_amdgcn("gfx90a");
}

#[test]
fn as_gfx1100() {
    as_amdgcn("gfx1100");
}
