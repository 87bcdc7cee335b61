//! Small kernels for what the generator does not make. Each back end gives the IR engine's result, or says why not.

use crate::amdgcn::{ARCHITECTURES, check};
use crate::judges::judge;
use crate::support::{data, entries, read, request};
use crate::vulkan::{agrees_with_the_ir_engine, run};
use warpglass::{Engine, Target};

/// Calls `check` with the name, source, launch and level of each kernel that the target should take.
fn for_each_kernel(target: Target, name: &str, check: impl Fn(&str, &str, &str, &str)) {
    for file in entries(&data("targets")) {
        let source = read(&file);
        let header = |key: &str| source.lines().find_map(|line| line.strip_prefix(key));
        let (launch, refusal) = (header("; launch: ").unwrap(), header(&format!("; refused on {name}: ")));
        for level in ["O0", "O2"] {
            let Some(reason) = refusal else {
                check(&format!("{} at {level}", file.display()), &source, launch, level);
                continue;
            };
            let error =
                &warpglass::compile(&request(&source, Some(launch), &[level]), target).unwrap_err().diagnostics[0];
            assert!(error.message.contains(reason) && error.location.line > 0, "{}: {error:?}", file.display());
        }
    }
}

fn simulate(engine: Engine, what: &str, source: &str, launch: &str, level: &str) {
    let [wanted, got] = [(Engine::Ir, "O0"), (engine, level)].map(|(engine, level)| {
        let result = warpglass::run(&request(source, Some(launch), &[level]), engine);
        result.unwrap_or_else(|failure| panic!("{what}: {failure}"))
    });
    assert_eq!((&wanted.findings, &got.findings), (&Vec::new(), &Vec::new()), "{what}");
    assert!(got.buffers == wanted.buffers && got.stdout == wanted.stdout, "{what} gives {}", got.to_json());
}

#[test]
fn as_ptx() {
    let folder = tempfile::tempdir().unwrap();
    for_each_kernel(Target::Ptx, "PTX", |what, source, launch, level| {
        simulate(Engine::Ptx, what, source, launch, level);
        let output = warpglass::compile(&request(source, Some(launch), &[level]), Target::Ptx).unwrap();
        std::fs::write(folder.path().join("out.ptx"), output.listing.text).unwrap();
        judge(folder.path(), "ptxas -O0 -arch=sm_80 out.ptx -o out.o", what);
    });
}

#[test]
fn as_amdgcn() {
    for_each_kernel(Target::Amdgcn, "AMDGCN", |_, source, launch, level| {
        ARCHITECTURES.into_iter().for_each(|arch| drop(check(source, launch, level, arch, None)));
    });
}

#[test]
fn a_wave_traps_where_its_lanes_would_meet_from_two_arms() {
    let source = read(data("targets/meeting.ll")).replace("%id, 32", "%id, 16");
    let request = request(&source, Some(r#"{"block": [64], "args": [{"type": "i32", "len": 64}]}"#), &["O2"]);
    assert_eq!(warpglass::run(&request, Engine::Amdgcn).unwrap().findings[0].kind, "trap");
}

#[test]
fn on_vulkan() {
    for_each_kernel(Target::Spirv, "SPIR-V", agrees_with_the_ir_engine);
}

#[test]
fn an_emulated_warp_traps_where_its_lanes_would_meet_from_two_arms() {
    let source = read(data("targets/meeting.ll")).replace("%id, 32", "%id, 16");
    let (_, trap) = run(&request(&source, Some(r#"{"block": [64], "args": [{"type": "i32", "len": 64}]}"#), &["O2"]));
    assert_eq!(trap, source.lines().position(|line| line.contains("br i1")).map(|index| index as u32 + 1));
}
