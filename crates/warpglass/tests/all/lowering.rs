//! Kernels that need a step of the shared lowering: OpenCL's address spaces and built-ins, inline PTX, buffer resources,
//! and calls through pointers.

use crate::judges::judge;
use crate::kernels::check;
use crate::support::{ll_files, read, request};
use warpglass::playground::explore;
use warpglass::{Engine, Target};

#[test]
fn kernels_give_their_buffers_on_every_engine() {
    for file in ll_files("lowering") {
        for engine in [Engine::Ir, Engine::Ptx, Engine::Amdgcn] {
            check(&file, engine, "O0");
            check(&file, engine, "O2");
        }
    }
}

#[test]
fn llvm_accepts_every_stage_and_ptxas_the_result() {
    let folder = tempfile::tempdir().unwrap();
    for file in ll_files("lowering") {
        let request = request(&read(&file), Some(&read(file.with_file_name("launch.json"))), &[]);
        let look = |stage: usize| explore(&request, Target::Ptx, Some(stage), &mut |_| {}).unwrap();
        let first = look(0);
        for (stage, done) in first.stages.into_iter().zip(1..).filter(|entry| entry.0.changed == Some(true)) {
            std::fs::write(folder.path().join("in.ll"), look(done).ir.text).unwrap();
            judge(folder.path(), "llvm-as in.ll -o in.bc", &format!("{} after {}", file.display(), stage.name));
        }
        std::fs::write(folder.path().join("out.ptx"), first.output.unwrap().text).unwrap();
        judge(folder.path(), "ptxas -O0 -arch=sm_80 out.ptx -o out.o", &file.to_string_lossy());
    }
}
