//! Clang's output for real kernels gives the buffers that were computed independently.

use crate::support::{data, entries, kernel_files, read, request, source_request};
use serde_json::Value;
use std::path::Path;
use warpglass::playground::suggest_launch;
use warpglass::{Engine, Request, RunResult};

pub fn check(file: &Path, engine: Engine, level: &str) {
    let how = format!("{engine} at {level}");
    let request = request(&read(file), Some(&read(file.with_file_name("launch.json"))), &[level]);
    let result = warpglass::run(&request, engine);
    compare(file, &how, result.unwrap_or_else(|failure| panic!("{} on {how}: {failure}", file.display())));
}

/// With the `expected.json` beside a file.
pub fn compare(file: &Path, how: &str, result: RunResult) {
    let what = format!("{} on {how}", file.display());
    assert_eq!(result.findings, [], "{what}");
    let [got, expected]: [Value; 2] =
        [result.to_json(), read(file.with_file_name("expected.json"))].map(|json| serde_json::from_str(&json).unwrap());
    let [relative, absolute] = ["rel", "abs"].map(|key| expected[key].as_f64().unwrap());
    for (name, wanted) in expected["buffers"].as_object().unwrap() {
        let (got, wanted) = (got["buffers"][name].as_array().unwrap(), wanted.as_array().unwrap());
        assert_eq!(got.len(), wanted.len(), "{what}: {name}");
        for (index, (got, wanted)) in got.iter().zip(wanted).enumerate() {
            let [got_float, wanted_float] =
                [got, wanted].map(|number| f64::from(number.as_f64().unwrap_or(f64::NAN) as f32));
            let is_close = got.is_f64() && (got_float - wanted_float).abs() <= absolute + relative * wanted_float.abs();
            assert!(got == wanted || is_close, "{what}: {name}[{index}] is {got}, not {wanted}");
        }
    }
}

fn check_all(engine: Engine) {
    for file in kernel_files() {
        check(&file, engine, "O0");
        check(&file, engine, "O2");
    }
}

#[test]
fn as_ir() {
    check_all(Engine::Ir);
}

#[test]
fn as_ptx() {
    check_all(Engine::Ptx);
}

#[test]
fn as_amdgcn() {
    check_all(Engine::Amdgcn);
}

#[test]
fn from_their_source() {
    let files = entries(&data("kernels")).into_iter().map(|folder| folder.join("kernel.cu"));
    for file in files.filter(|file| file.exists() && !read(file.with_file_name("expected.json")).contains("\"c++\"")) {
        for (engine, level) in [(Engine::Ir, "O0"), (Engine::Ptx, "O2"), (Engine::Amdgcn, "O2")] {
            let result = warpglass::run(
                &source_request(&file, Some(&read(file.with_file_name("launch.json"))), &[level]),
                engine,
            );
            compare(
                &file,
                &engine.to_string(),
                result.unwrap_or_else(|failure| panic!("{}: {failure}", file.display())),
            );
        }
    }
}

#[test]
fn a_launch_made_from_the_signature_runs_cleanly() {
    for file in
        kernel_files().into_iter().filter(|file| read(file.with_file_name("expected.json")).contains("\"basic\""))
    {
        let mut request = Request::new(read(&file));
        request.launch = Some(suggest_launch(&request).unwrap().launch);
        assert_eq!(warpglass::run(&request, Engine::Ir).unwrap().findings, [], "{}", file.display());
    }
}

#[test]
fn the_examples_run_cleanly_with_their_own_launches() {
    let files = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../static/examples"));
    for file in files.into_iter().filter(|file| file.extension().unwrap() == "ll") {
        let request = request(&read(&file), Some(&read(file.with_extension("json"))), &[]);
        assert!(!suggest_launch(&request).unwrap().is_made_up, "{}", file.display());
        assert_eq!(warpglass::run(&request, Engine::Ir).unwrap().findings, [], "{}", file.display());
    }
}
