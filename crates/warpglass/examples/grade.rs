//! Runs a CUDA kernel on every engine, and prints a link to it: `cargo run --example grade`.

use warpglass::permalink::{self, State};
use warpglass::{Engine, Language, Request, Target};

const KERNEL: &str = "__global__ void reverse(int *x) {
  int mine = x[threadIdx.x];
  x[127 - threadIdx.x] = mine;
}";
const LAUNCH: &str = r#"{"block": [128], "args": [{"name": "x", "type": "i32", "len": 128, "fill": "iota"}]}"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut request = Request::new(KERNEL);
    (request.language, request.launch) = (Language::Cuda, Some(LAUNCH.to_owned()));
    println!("{}", warpglass::compile(&request, Target::Ptx)?.listing.text);

    for engine in [Engine::Ir, Engine::Ptx, Engine::Amdgcn] {
        let result = warpglass::run(&request, engine)?;
        println!("{engine}: {} instructions", result.stats.instructions);
        result.findings.iter().for_each(|it| println!("  line {}: {}: {}", it.line, it.kind, it.message));
    }

    let mut state = State::default();
    (state.source, state.launch) = (request.source, request.launch);
    println!("http://127.0.0.1:8080/#{}", permalink::encode(&state)?);
    Ok(())
}
