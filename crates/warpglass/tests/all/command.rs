//! The command's dealings with files.

use crate::support::{data, read, warpglass};
use warpglass::permalink;

fn saxpy() -> String {
    read(data("kernels/saxpy/cuda.raw.ll"))
}

#[test]
fn a_failed_command_leaves_the_output_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (out, arguments) = (folder.path().join("out.ptx"), ["compile", "-", "--target", "ptx", "-o", "out.ptx"]);
    std::fs::write(&out, "before").unwrap();
    assert_eq!(warpglass(folder.path(), &arguments, b"define").status.code(), Some(1));
    assert_eq!(read(&out), "before");
    assert!(warpglass(folder.path(), &arguments, saxpy().as_bytes()).status.success());
    assert!(read(&out).contains(".entry saxpy("));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn spirv_in_a_file_is_binary_and_remarks_are_json() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["compile", "-", "--target", "spirv", "-o", "out.spv", "--remarks", "remarks.json"];
    assert!(warpglass(folder.path(), &arguments, saxpy().as_bytes()).status.success());
    assert_eq!(std::fs::read(folder.path().join("out.spv")).unwrap()[..4], [3, 2, 0x23, 7]);
    let remarks: Vec<warpglass::Remark> = serde_json::from_str(&read(folder.path().join("remarks.json"))).unwrap();
    let remark = remarks.iter().find(|remark| remark.id == "default-block").unwrap();
    assert!(saxpy().lines().nth(remark.line as usize - 1).unwrap().contains("@saxpy("));
}

#[test]
fn text_from_other_systems_reads_the_same() {
    let opt = |bytes: &[u8]| String::from_utf8(warpglass(&data(""), &["opt", "-"], bytes).stdout).unwrap();
    let (source, clean) = (saxpy(), opt(saxpy().as_bytes()));
    let utf16: Vec<u8> = format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(clean.contains("@saxpy("));
    for variant in [
        source.replace('\n', "\r\n").into_bytes(),
        source.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{source}").into_bytes(),
        utf16,
    ] {
        assert_eq!(opt(&variant), clean);
    }
}

#[test]
fn unreadable_input_says_why() {
    let complaint =
        |file: &str, input: &[u8]| String::from_utf8(warpglass(&data(""), &["verify", file], input).stderr).unwrap();
    assert!(complaint("-", b"BC\xc0\xde").contains("bitcode"));
    assert!(complaint("-", b"; fine\n; \xff").contains("<stdin>:2:3: this is not UTF-8"));
    assert!(complaint("missing.ll", b"").contains("cannot read missing.ll"));
}

#[test]
fn a_link_holds_the_file_and_its_launch() {
    let arguments = ["link", "cuda.raw.ll", "--launch", "launch.json", "--base", "https://example.org/course/"];
    let link = String::from_utf8(warpglass(&data("kernels/saxpy"), &arguments, b"").stdout).unwrap();
    let state = permalink::decode(link.strip_prefix("https://example.org/course/#").unwrap()).unwrap();
    assert_eq!((state.source, state.launch), (saxpy(), Some(read(data("kernels/saxpy/launch.json")))));
}

#[test]
fn bash_completes_commands_and_values() {
    let script = String::from_utf8(warpglass(&data(""), &["completions", "bash"], b"").stdout).unwrap();
    let ask = r#"COMP_WORDS=(warpglass compile --target am); COMP_CWORD=3; _warpglass warpglass am --target; echo "${COMPREPLY[@]}""#;
    let output = std::process::Command::new("bash").args(["-c", &format!("{script}\n{ask}")]).output().unwrap();
    assert_eq!(output.stdout, b"amdgcn\n");
}
