//! What each form of an OpenMP kernel costs: the PTX instructions and barriers that its warps execute after `-O2`.

use serde_json::{Value, json};
use std::path::Path;
use warpglass::{Engine, Request, Target};

const FORMS: [(&str, &[&str], &str); 3] = [
    ("generic", &["openmp-opt-disable-spmdization", "openmp-opt-disable-state-machine-rewrite", "O2"], ""),
    ("state machine", &["openmp-opt-disable-spmdization", "O2"], "OMP13"),
    ("SPMD", &["O2"], "OMP120"),
];

fn request(source: &str, launch: &str, passes: &[&str]) -> Request {
    let mut request = Request::new(source);
    (request.launch, request.remarks) = (Some(launch.to_owned()), true);
    request.passes = Some(passes.iter().map(|&name| name.to_owned()).collect());
    request
}

fn cost(request: &Request, engine: Engine) -> (u64, u64) {
    let result = warpglass::run(request, engine).unwrap_or_else(|failure| panic!("{failure}"));
    assert_eq!(result.findings, []);
    (result.stats.instructions, result.stats.barriers)
}

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/openmp");
    let read = |folder: &Path, name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let mut folders: Vec<_> = root.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    folders.retain(|folder| folder.join("launch.json").exists());
    folders.sort();
    println!("Instructions / barriers\n{:26}{}", "", FORMS.map(|form| format!("{:>16}", form.0)).concat());
    for folder in folders {
        let [source, launch] = ["device.nvptx.ll", "device.launch.json"].map(|name| read(&folder, name));
        let is_generic = read(&folder, "expected.json").contains(r#""mode_before": "generic""#);
        let cells = FORMS.map(|(form, passes, remark)| {
            let request = request(&source, &launch, passes);
            let remarks = warpglass::compile(&request, Target::Ptx).unwrap().remarks;
            let exists = if is_generic { remarks.iter().any(|it| it.id.starts_with(remark)) } else { form == "SPMD" };
            let cell = exists.then(|| cost(&request, Engine::Ptx)).map(|(all, barriers)| format!("{all} / {barriers}"));
            format!("{:>16}", cell.as_deref().unwrap_or("-"))
        });
        println!("  {:24}{}", folder.file_name().unwrap().display(), cells.concat());
    }

    println!("Instructions of saxpy, in OpenMP and as a grid-stride loop in CUDA");
    let [source, launch] = ["device.nvptx.ll", "device.launch.json"].map(|name| read(&root.join("spmd-saxpy"), name));
    let mut other: Value = serde_json::from_str(&launch).unwrap();
    let given = other["args"].clone();
    other["args"] =
        json!([{"type": "i32", "value": given[1]["value"]}, given[2], {"type": "f32", "value": 2}, given[4]]);
    let pair = [
        request(&source, &launch, &["O2"]),
        request(&read(&root, "grid_stride_saxpy.ll"), &other.to_string(), &["O2"]),
    ];
    for engine in [Engine::Ir, Engine::Ptx, Engine::Amdgcn] {
        let [openmp, cuda] = pair.each_ref().map(|request| cost(request, engine).0);
        println!("  {:8}{openmp:6}{cuda:6}{:7.2}", engine.to_string(), openmp as f64 / cuda as f64);
    }
}
