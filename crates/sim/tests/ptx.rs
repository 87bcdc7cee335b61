//! The PTX engine, on the cases in `ptx/`.

use std::{fs, path::Path};
use warpglass_ir::{LineIndex, Span};
use warpglass_sim::{Argument, Launch, Limits, Shape};

const INSTRUCTIONS: &str = include_str!("ptx/instructions.txt");
const FRAME: &str = include_str!("ptx/frame.ptx");

/// An error or a finding.
#[derive(Debug)]
struct Complaint {
    span: Span,
    text: String,
}

/// Runs one block of a kernel whose only parameter is a buffer of 32-bit words.
fn run(text: &str, threads: u32, words: usize, steps: u64) -> Result<Vec<u32>, Complaint> {
    let launch = Launch {
        shape: Shape { grid: [1; 3], block: [threads, 1, 1], dynamic_shared_bytes: 256 },
        arguments: vec![Argument::Buffer { name: "out".to_owned(), element_size: 4, bytes: vec![0; words * 4] }],
        globals: Vec::new(),
    };
    let outcome = warpglass_sim::ptx::load(text, &|_| Ok(0))
        .and_then(|kernel| warpglass_sim::run(kernel, launch, Limits { per_block: steps, per_launch: steps }))
        .map_err(|error| Complaint { span: error.span, text: format!("{}: {}", error.rule, error.message) })?;
    match outcome.findings.first() {
        Some(found) => Err(Complaint { span: found.span, text: format!("{}: {}", found.kind.name(), found.message) }),
        None => Ok(outcome.buffers[0].as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()),
    }
}

fn cases(table: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split_once(" => ").expect("a case has an arrow"))
}

fn framed(code: &str) -> String {
    FRAME.replace("// CASE", code)
}

fn programs() -> Vec<(String, String)> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ptx/programs")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

/// The numbers on a program's lines that start with `marker`.
fn numbers(text: &str, marker: &str) -> Vec<u32> {
    let lines = text.lines().filter_map(|line| line.strip_prefix(marker));
    lines.flat_map(str::split_whitespace).map(|number| number.parse().unwrap()).collect()
}

#[test]
fn instructions_give_their_results() {
    let check = |(code, expected): (&str, &str)| {
        let (register, value) = expected.split_once(' ').unwrap();
        let keep = match register.trim_end_matches(|it: char| it.is_ascii_digit()) {
            "p" => format!("@{register} st.u32 [out], 1;"),
            "h" => format!("st.b16 [out], {register};"),
            "r" => format!("st.b32 [out], {register};"),
            _ => format!("st.b64 [out], {register};"),
        };
        let result =
            run(&framed(&format!("{code} {keep}")), 1, 2, 1000).map(|it| u64::from(it[1]) << 32 | u64::from(it[0]));
        let is_right = result.as_ref().is_ok_and(|&bits| Ok(bits) == u64::from_str_radix(value, 16));
        (!is_right).then(|| format!("{code} => {expected}, but got {result:x?}"))
    };
    let failures: Vec<_> = cases(INSTRUCTIONS).filter_map(check).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn faults_are_reported_at_their_lines() {
    let line = LineIndex::new(FRAME).line(FRAME.find("// CASE").unwrap() as u32);
    for (code, expected) in cases(include_str!("ptx/faults.txt")) {
        let text = framed(code);
        let complaint = run(&text, 32, 2, 1000).expect_err(code);
        assert!(complaint.text.contains(expected), "{code} gave {complaint:?}");
        assert_eq!(LineIndex::new(&text).line(complaint.span.start), line, "{code}");
    }
}

#[test]
fn programs_give_their_results() {
    for (name, text) in programs() {
        let (threads, expected) = (numbers(&text, "// threads:")[0], numbers(&text, "// expect:"));
        assert_eq!(run(&text, threads, expected.len(), 1_000_000).expect(&name), expected, "{name}");
    }
}

#[test]
fn deep_nesting_is_an_error() {
    for opener in ["{", "mov.b32 r0, {", "ld.u32 r0, [", "call (", ".global .u32 deep[] = {"] {
        assert!(run(&framed(&format!("{opener}{}", opener[opener.len() - 1..].repeat(100_000))), 1, 2, 1000).is_err());
    }
}

#[test]
fn damaged_text_never_panics() {
    let texts: Vec<String> =
        programs().into_iter().map(|it| it.1).chain(cases(INSTRUCTIONS).map(|case| framed(case.0))).collect();
    let pieces = |text: &str| text.split_inclusive([' ', '.', ',', '\n']).map(str::to_owned).collect::<Vec<_>>();
    let mut spares = pieces(INSTRUCTIONS);
    spares.extend(["0xffffffffffffffff", "é", "\"", "/*", "{", "}", "[", "-", "|", "!", "_,"].map(str::to_owned));
    let mut seed = 1u64;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % limit
    };
    for text in texts.iter().cycle().take(10_000) {
        let mut damaged = pieces(text);
        let (at, other) = (below(damaged.len()), below(damaged.len()));
        match below(5) {
            0 => damaged.truncate(at),
            1 => damaged[at].clear(),
            2 => damaged.swap(at, other),
            _ => damaged[at] = spares[below(spares.len())].clone(),
        }
        let _ = run(&damaged.concat(), 40, 64, 5000);
    }
}
