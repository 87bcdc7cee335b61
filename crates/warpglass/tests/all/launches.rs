//! Pictures in launches, the fields that errors are blamed on, and how two results are compared.

use crate::support::request;
use warpglass::playground::{Agreement, agreement, initial_buffers, suggest_launch};
use warpglass::{Engine, RunResult};

const KERNEL: &str = r#"define ptx_kernel void @k(i32 %n, ptr %x) "nvvm.maxntid"="64" { ret void }"#;

fn launch(block: &str, n: &str, x: &str) -> String {
    format!(r#"{{"block": {block}, "args": [{{"name": "n", {n}}}, {{"name": "x", {x}}}]}}"#)
}

const N: &str = r#""type": "i32", "value": 1"#;

#[test]
fn a_picture_is_stretched_to_its_shape() {
    // Red, then white.
    let elements = |ty: &str, shape: &str| {
        let x = format!(r#""type": "{ty}", "shape": {shape}, "picture": {{"width": 2, "pixels": "/wAA////"}}"#);
        let buffers = initial_buffers(&request(KERNEL, Some(&launch("1", N, &x)), &[]));
        buffers[0].elements().map(|it| it.to_string()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(elements("u8", "[2, 4]"), "76 76 255 255 76 76 255 255");
    assert_eq!(elements("i32", "[1, 2, 3]"), "255 0 0 255 255 255");
    assert_eq!(elements("f32", "[1, 1, 4]"), "1.0 0.0 0.0 1.0");
}

#[test]
fn a_fault_is_blamed_on_its_field() {
    let x = r#""type": "f32", "len": 4"#;
    let cases = [
        (launch("[0]", N, x), None, "block", "at least 1"),
        (launch("[128]", N, x), None, "block", "at most 64 threads"),
        (launch("1", r#""type": "i32", "value": "many""#, x), Some(0), "value", "`many` is not a value"),
        (launch("1", r#""type": "f32", "value": 1"#, x), Some(0), "type", "has type `i32`"),
        (launch("1", N, r#""type": "f32", "len": -4"#), Some(1), "len", "-4"),
        (launch("1", N, r#""type": "u8", "data": [1, 300]"#), Some(1), "data", "`300`"),
        (launch("1", N, r#""type": "f64", "len": 999999999"#), Some(1), "", "512 MiB"),
        (
            launch("1", N, r#""type": "u8", "shape": [2, 2], "picture": {"width": 0, "pixels": "AAAA"}"#),
            Some(1),
            "",
            "whole rows",
        ),
    ];
    for (text, argument, key, words) in cases {
        let problem = suggest_launch(&request(KERNEL, Some(&text), &[])).unwrap().problem.unwrap();
        assert!(
            problem.argument == argument && problem.key == key && problem.message.contains(words),
            "{text}: {problem:?}"
        );
    }
    assert_eq!(suggest_launch(&request(KERNEL, Some(&launch("1", N, x)), &[])).unwrap().problem, None);
}

#[test]
fn results_agree_exactly_or_but_for_rounding_or_not() {
    let result = |ty: &str, data: &str| -> RunResult {
        let launch = launch("1", N, &format!(r#""type": "{ty}", "data": [{data}]"#));
        warpglass::run(&request(KERNEL, Some(&launch), &[]), Engine::Ir).unwrap()
    };
    let verdict = |ty, first, second| match agreement(&result(ty, first), &result(ty, second)) {
        Agreement::Same => "same".to_owned(),
        Agreement::Close(it) => format!("close {}", it.place),
        Agreement::Different(it) => it.sentence("one has", "the other"),
    };
    assert_eq!(verdict("f32", r#"1, "nan""#, r#"1, "nan""#), "same");
    assert_eq!(verdict("f32", "2, 1", "2, 1.000001"), "close `x[1]`");
    assert_eq!(verdict("f32", "1, 1", "1.000001, 1.5"), "at `x[1]`, one has 1.0 and the other 1.5");
    assert_eq!(verdict("f32", "3e38", r#""inf""#), "at `x[0]`, one has 3e38 and the other inf");
    assert!(verdict("u64", "18446744073709551615", "18446744073709551614").starts_with("at `x[0]`"));
}
