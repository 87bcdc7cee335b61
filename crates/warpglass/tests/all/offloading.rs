//! OpenMP's target regions: the device runtime and `openmp-opt`, on the programs of `tests/openmp`.

use crate::judges::{assemble_amdgcn, judge};
use crate::kernels::compare;
use crate::support::{data, ll_files, read, request, seeds};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use warpglass::{Engine, Language, Output, Request, RunResult, Target};

const ENGINES: [Engine; 3] = [Engine::Ir, Engine::Ptx, Engine::Amdgcn];
const GENERIC: [&str; 3] = ["openmp-opt-disable-spmdization", "openmp-opt-disable-state-machine-rewrite", "O2"];
const WITH_STATE_MACHINE: [&str; 2] = ["openmp-opt-disable-spmdization", "O2"];

fn device_files() -> Vec<PathBuf> {
    ll_files("openmp").into_iter().filter(|file| file.with_file_name("launch.json").exists()).collect()
}

fn launch_of(file: &Path, passes: &[&str]) -> Request {
    let is_old = file.to_string_lossy().ends_with(".clang14.ll");
    let launch = read(file.with_file_name(if is_old { "device.launch.clang14.json" } else { "device.launch.json" }));
    request(&read(file), Some(&launch), passes)
}

fn run(request: &Request, engine: Engine, what: &str) -> RunResult {
    let result = warpglass::run(request, engine).unwrap_or_else(|failure| panic!("{what}: {failure}"));
    assert_eq!(result.findings, [], "{what}");
    result
}

fn optimize(source: &str, passes: &[&str]) -> Output {
    let mut request = request(source, None, passes);
    request.remarks = true;
    warpglass::optimize(&request).unwrap_or_else(|failure| panic!("{failure}"))
}

fn ids(output: &Output) -> BTreeSet<&str> {
    output.remarks.iter().map(|remark| &remark.id[..]).collect()
}

#[test]
fn clangs_kernels_run_in_each_form_on_each_engine() {
    for file in device_files() {
        for passes in [&["O0"][..], &WITH_STATE_MACHINE, &["O2"]] {
            for engine in ENGINES {
                let how = format!("{engine} after {passes:?}");
                compare(&file, &how, run(&launch_of(&file, passes), engine, &format!("{}, {how}", file.display())));
            }
        }
    }
}

#[test]
fn they_run_on_vulkan_and_in_waves_of_32() {
    for file in device_files() {
        for level in ["O0", "O2"] {
            let mut request = launch_of(&file, &[level]);
            compare(&file, &format!("Vulkan at {level}"), crate::vulkan::run(&request).0);
            request.arch = Some("gfx1100".into());
            compare(&file, &format!("gfx1100 at {level}"), run(&request, Engine::Amdgcn, &file.to_string_lossy()));
        }
    }
}

#[test]
fn their_sources_run_too() {
    for file in device_files().into_iter().filter(|file| file.ends_with("device.nvptx.ll")) {
        for (engine, level) in [(Engine::Ir, "O0"), (Engine::Ptx, "O2"), (Engine::Amdgcn, "O2")] {
            let [source, launch] = ["program.c", "launch.json"].map(|name| read(file.with_file_name(name)));
            let mut request = request(&source, Some(&launch), &[level]);
            request.language = Language::C;
            compare(&file, &format!("{engine} from C"), run(&request, engine, &file.to_string_lossy()));
        }
    }
}

#[test]
fn the_vendors_tools_take_them_with_nothing_left_to_link() {
    let folder = tempfile::tempdir().unwrap();
    for file in device_files() {
        let (request, name) = (request(&read(&file), None, &["O2"]), file.to_string_lossy());
        let compiled =
            |target| warpglass::compile(&request, target).unwrap_or_else(|failure| panic!("{name}: {failure}"));
        std::fs::write(folder.path().join("out.ll"), optimize(&request.source, &["O2"]).listing.text).unwrap();
        std::fs::write(folder.path().join("out.ptx"), compiled(Target::Ptx).listing.text).unwrap();
        std::fs::write(folder.path().join("out.spv"), compiled(Target::Spirv).binary.unwrap()).unwrap();
        for command in ["llvm-as out.ll", "ptxas -O0 -arch=sm_80 out.ptx", "spirv-val --target-env vulkan1.1 out.spv"] {
            judge(folder.path(), command, &name);
        }
        assemble_amdgcn(&compiled(Target::Amdgcn).listing.text, "gfx90a", &name);
    }
}

#[test]
fn openmp_opt_comes_to_llvms_verdicts() {
    for file in device_files() {
        let expected: Value = serde_json::from_str(&read(file.with_file_name("expected.json"))).unwrap();
        let wanted: BTreeSet<_> =
            expected["llvm"]["remarks"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
        let output = optimize(&read(&file), &["openmp-opt"]);
        let given: BTreeSet<_> = ids(&output).into_iter().filter(|id| ("OMP110"..="OMP133").contains(id)).collect();
        assert_eq!(given, wanted, "{}", file.display());
        let has_guard = output.listing.text.contains("call void @__kmpc_barrier_simple_spmd");
        assert_eq!(has_guard, expected["llvm"]["guarded"], "{}", file.display());
        assert_eq!(optimize(&output.listing.text, &["openmp-opt"]).listing.text, output.listing.text);
    }
}

#[test]
fn each_transformation_can_be_switched_off() {
    let [saxpy, to_stack, one_region] = ["spmd-saxpy", "globalized-to-stack", "machine-one-region"]
        .map(|name| read(data("openmp").join(name).join("device.nvptx.ll")));
    let samples = read(data("passes/openmp-opt.ll"));
    let switches = [
        ("spmdization", &samples, "OMP120"),
        ("state-machine-rewrite", &one_region, "OMP131"),
        ("deglobalization", &to_stack, "OMP110"),
        ("folding", &samples, "OMP180"),
        ("deduplication", &samples, "OMP170"),
        ("region-deletion", &samples, "OMP160"),
        ("grid-stride", &saxpy, "grid-stride"),
        ("barrier-elimination", &saxpy, "OMP190"),
    ];
    assert_eq!(switches.len(), warpglass::playground::passes().filter(|pass| pass.0.contains("-disable-")).count());
    for (switch, source, id) in switches {
        assert!(ids(&optimize(source, &["O2"])).contains(id), "{switch}");
        let noted = optimize(source, &[&format!("openmp-opt-disable-{switch}")]).listing.text;
        assert!(!ids(&optimize(&noted, &["O2"])).contains(id), "{switch}");
    }
}

#[test]
fn saxpy_costs_little_more_than_in_cuda() {
    let cuda = read(data("openmp/grid_stride_saxpy.ll"));
    for file in device_files().into_iter().filter(|file| file.parent().unwrap().ends_with("spmd-saxpy")) {
        let ours = launch_of(&file, &["O2"]);
        let text = optimize(&ours.source, &["O2"]).listing.text;
        assert!(
            !["@__kmpc", "@omp.", "call void"].iter().any(|it| text.replace("call void @llvm", "").contains(it)),
            "{text}"
        );
        let launch = read(file.with_file_name("device.launch.json"));
        let mut launch: Value = serde_json::from_str(&launch).unwrap();
        let given = launch["args"].clone();
        launch["args"] =
            json!([{"type": "i32", "value": given[1]["value"]}, given[2], {"type": "f32", "value": 2}, given[4]]);
        for engine in ENGINES {
            let theirs = request(&cuda, Some(&launch.to_string()), &["O2"]);
            let [ours, theirs] = [&ours, &theirs].map(|request| run(request, engine, "saxpy").stats.instructions);
            assert!(2 * ours <= 3 * theirs, "{} on {engine}: {ours} against {theirs}", file.display());
        }
    }
}

#[test]
fn each_construct_gives_its_result_in_any_block() {
    let [source, expected] =
        ["device.nvptx.ll", "expected.json"].map(|name| read(data("openmp/constructs").join(name)));
    let expected: Value = serde_json::from_str(&expected).unwrap();
    let settings = [(Engine::Ir, &["O0"][..], 128), (Engine::Ir, &["O2"], 33), (Engine::Ptx, &GENERIC, 100)];
    let more = [(Engine::Amdgcn, &WITH_STATE_MACHINE[..], 128), (Engine::Amdgcn, &["O2"], 100)];
    for (name, case) in expected.as_object().unwrap() {
        let start = source.find(&format!("__omp_offloading_1_1_{name}_l")).unwrap();
        let kernel = source[start..].split("_dynamic").next().unwrap();
        for (engine, passes, block) in settings.into_iter().chain(more) {
            let block = if name == "spmd_with_clauses" { 5 } else { block };
            let args = json!([{"type": "u8", "len": 0}, {"name": "out", "type": "i32", "len": 256, "fill": "iota"}]);
            let launch = json!({"kernel": kernel, "grid": case["teams"], "block": block, "args": args});
            let what = format!("{name} on {engine} after {passes:?}, with {block} threads");
            let result = run(&request(&source, Some(&launch.to_string()), passes), engine, &what);
            assert_eq!(
                serde_json::from_str::<Value>(&result.to_json()).unwrap()["buffers"]["out"],
                case["out"],
                "{what}"
            );
        }
    }
}

/// Sequential code that reads and writes between parallel regions, with branches that depend on what it read.
fn random_statements(random: &mut fastrand::Rng, depth: u32) -> String {
    let place = |random: &mut fastrand::Rng| match random.u8(..6) {
        0 => format!("own[{} & 3]", ["a", "b"][random.usize(..2)]),
        1 => "a".into(),
        2 => "b".into(),
        3 => format!("team[{}]", random.u8(..4)),
        _ => format!("out[{}]", random.u8(..4)),
    };
    let statement = |random: &mut fastrand::Rng| {
        let [to, from] = [(); 2].map(|()| place(random));
        match random.u8(..if depth == 0 { 7 } else { 9 }) {
            0..=2 => format!("{to} += {from} * 3 + 1;\n"),
            3 => format!("bump(&{to}, {from});\n"),
            4 => format!("#pragma omp atomic capture\nb = out[{}]++;\n", random.u8(..4)),
            5 => "#pragma omp parallel for firstprivate(a)\nfor (int i = 0; i < 70; i++) out[i] += team[i & 3] + a;\n"
                .into(),
            6 => "#pragma omp parallel for num_threads(3)\nfor (int i = 0; i < 4; i++) bump(team + i, out[69 - i]);\n"
                .into(),
            7 => format!("if ({from} & 2) {{\n{}}}\n", random_statements(random, depth - 1)),
            _ => format!("for (unsigned k = {from} % 3; k > 0; k--) {{\n{}}}\n", random_statements(random, depth - 1)),
        }
    };
    (0..random.u8(2..6)).map(|_| statement(random)).collect()
}

#[test]
fn guards_keep_random_sequential_code_right_and_free_of_races() {
    let launch = r#"{"function": "f", "args": [{"name": "out", "type": "u32", "len": 70, "fill": "iota"}]}"#;
    for seed in seeds(20) {
        let body = random_statements(&mut fastrand::Rng::with_seed(seed), 2);
        let source = format!(
            "static void bump(unsigned *cell, unsigned by) {{ *cell += by; }}\nvoid f(unsigned *out) {{\n\
             #pragma omp target map(tofrom: out[0:70])\n{{\nunsigned a = 1, b = 2, own[4] = {{3}}, team[4] = {{4}};\n\
             {body}out[9] += a + b + own[1] + team[2];\n}}\n}}\n"
        );
        let result = |source: &str, level, engine| {
            let mut request = request(source, Some(launch), &[level]);
            request.language = Language::C;
            run(&request, engine, &format!("seed {seed} at {level}:\n{source}")).buffers
        };
        let serial: Vec<_> = source.lines().filter(|line| !line.starts_with('#')).collect();
        let wanted = result(&serial.join("\n"), "O0", Engine::Ir);
        for (level, engine) in [("openmp-opt", Engine::Ir), ("O2", Engine::Ir), ("O2", Engine::Amdgcn)] {
            assert!(result(&source, level, engine) == wanted, "seed {seed} at {level} on {engine}:\n{source}");
        }
    }
}

#[test]
fn the_examples_show_each_form() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../static/examples");
    for (name, id, printed) in
        [("spmd", "OMP190", "2498.5"), ("guarded", "OMP120", "148"), ("generic", "OMP131", "6169")]
    {
        let mut request = request(&read(examples.join(format!("target_{name}.c"))), None, &["O2"]);
        (request.language, request.remarks) = (Language::C, true);
        assert!(ids(&warpglass::optimize(&request).unwrap()).contains(id), "{name}");
        assert!(run(&request, Engine::Ptx, name).stdout.contains(printed), "{name}");
    }
}

#[test]
fn a_generic_kernel_on_webgpu_says_what_kept_it_generic() {
    let mut request = launch_of(&data("openmp/machine-one-region/device.nvptx.ll"), &["O2"]);
    request.remarks = true;
    let remarks = warpglass::compile(&request, Target::Wgsl).unwrap().remarks;
    assert!(remarks.iter().any(|it| it.id == "one-thread-teams" && it.message.contains("`@next_seed`") && it.line > 0));
}

#[test]
fn what_the_runtime_cannot_serve_is_an_error_at_its_line() {
    let source = read(data("openmp/spmd-saxpy/device.nvptx.ll"));
    for (old, new, complaint) in [
        ("__kmpc_for_static_fini", "__kmpc_copyprivate", "the device runtime has no function"),
        ("%captured_vars_addrs, i64 6", "%captured_vars_addrs, i64 5", "a parallel region of this form"),
        ("{ i8 0, i8 1, i8 2,", "{ i8 0, i8 1, i8 7,", "does not give the kernel's mode"),
    ] {
        let failure = warpglass::compile(&request(&source.replace(old, new), None, &["O2"]), Target::Ptx).unwrap_err();
        assert!(format!("{:?}", failure.diagnostics).contains(complaint), "{failure}");
        assert!(
            source.lines().nth(failure.diagnostics[0].location.line as usize - 1).unwrap().contains("call "),
            "{failure}"
        );
    }
}
