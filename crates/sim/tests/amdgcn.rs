//! The AMDGCN engine, on small programs with known results.
//!
//! A `.cases` file holds snippets that replace the `; body` line of `frame.s`, or for gfx1100 of `rdna.s`, which store v1. Each
//! starts with `=== name` and ends with one expectation:
//!
//! - `--> 1 0x2 -3 4.0`: v1 in the first lanes;
//! - `--> hazard: words`: a finding of that kind, or an `error`, at the line marked `; here`, with the words in it.
//!
//! The other `.s` files are what `llc -O2 -mcpu=gfx90a` makes of the `.ll` files beside them, less the comments.

use warpglass_ir::{Result, Span};
use warpglass_sim::{Argument, Launch, Limits, Outcome, Shape, amdgcn, run};

const FRAME: &str = include_str!("amdgcn/frame.s");
const DIVIDE: &str = include_str!("amdgcn/divide.s");
const CALLS: &str = include_str!("amdgcn/calls.s");
const VALUES: &str = include_str!("amdgcn/values.cases");
const RDNA_FRAME: &str = include_str!("amdgcn/rdna.s");
const RDNA: &str = include_str!("amdgcn/rdna.cases");
const FAULTS: &str = include_str!("amdgcn/faults.cases");

fn launch(text: &str, blocks: u32, threads: u32, buffers: Vec<Vec<u8>>) -> Result<Outcome> {
    let shape = Shape { grid: [blocks, 1, 1], block: [threads, 1, 1], dynamic_shared_bytes: 0 };
    let buffer = |bytes| Argument::Buffer { name: "data".to_owned(), element_size: 4, bytes };
    let launch = Launch { shape, arguments: buffers.into_iter().map(buffer).collect(), globals: Vec::new() };
    run(amdgcn::load(text, &|_| Ok(0), None)?, launch, Limits { per_block: 5000, per_launch: 1_000_000 })
}

fn launch_cleanly(text: &str, blocks: u32, threads: u32, buffers: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
    let outcome = launch(text, blocks, threads, buffers).unwrap();
    assert!(outcome.findings.is_empty(), "{:?}", outcome.findings);
    outcome.buffers
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// Each case's name, whole program and expectation.
fn cases(file: &str) -> impl Iterator<Item = (&str, String, &str)> {
    let frame = if file == RDNA { RDNA_FRAME } else { FRAME };
    file.split("=== ").skip(1).map(move |case| {
        let (name, rest) = case.split_once('\n').unwrap();
        let (body, expectation) = rest.split_once("--> ").unwrap();
        (name, frame.replace("; body", body), expectation.trim())
    })
}

fn word(text: &str) -> u32 {
    match text.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).unwrap(),
        None => text.parse::<i64>().map_or_else(|_| text.parse::<f32>().unwrap().to_bits(), |value| value as u32),
    }
}

fn check_case(program: &str, expectation: &str) -> std::result::Result<(), String> {
    let is_expected = |kind: &str, span: Span, message: &str| {
        let rest_of_line = program[span.start as usize..].lines().next().unwrap();
        let is_named = expectation.split_once(": ").is_some_and(|(name, part)| name == kind && message.contains(part));
        (is_named && rest_of_line.ends_with("; here"))
            .then_some(())
            .ok_or(format!("{kind} at `{rest_of_line}`: {message}"))
    };
    let outcome = match launch(program, 1, 64, vec![vec![0; 256]]) {
        Ok(outcome) => outcome,
        Err(error) => return is_expected("error", error.span, &error.message),
    };
    if let Some(finding) = outcome.findings.first() {
        return is_expected(finding.kind.name(), finding.span, &finding.message);
    }
    let values = words(&outcome.buffers[0]);
    let is_right = !expectation.contains(':') && expectation.split(' ').map(word).zip(&values).all(|(a, &b)| a == b);
    is_right.then_some(()).ok_or(format!("{:x?}", &values[..8]))
}

fn check_cases(file: &str) {
    let failures: Vec<String> = cases(file)
        .filter_map(|(name, program, expected)| {
            check_case(&program, expected).err().map(|found| format!("{name}: expected {expected}, found {found}"))
        })
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn instructions_give_their_values() {
    check_cases(VALUES);
}

#[test]
fn faults_are_reported_at_their_lines() {
    check_cases(FAULTS);
}

#[test]
fn rdna_differs_where_it_should() {
    check_cases(RDNA);
}

struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        self.0
    }

    fn below(&mut self, end: usize) -> usize {
        (self.next() % end as u64) as usize
    }

    /// The bits of a float, most often one near an edge of its range.
    fn float(&mut self, exponent_bits: u32, fraction_bits: u32) -> u64 {
        let (top, ones) = ((1 << exponent_bits) - 1, (1 << fraction_bits) - 1);
        let (small, any) = (self.next() % 64, self.next() % top);
        let exponent = [0, 1, small, top / 2 + small, top - 2, top - 1, top, any, any][self.below(9)];
        let fraction = [0, 1, ones, self.next() & ones, self.next() & ones][self.below(5)];
        ((self.next() & 1) << exponent_bits | exponent) << fraction_bits | fraction
    }
}

#[test]
fn llvms_division_is_correctly_rounded() {
    const BLOCKS: u32 = 1000;
    let (mut random, count) = (Random(0x9e37_79b9_7f4a_7c15), 2 * 64 * BLOCKS);
    let singles: Vec<f32> = (0..count).map(|_| f32::from_bits(random.float(8, 23) as u32)).collect();
    let doubles: Vec<f64> = (0..count).map(|_| f64::from_bits(random.float(11, 52))).collect();
    let buffers = vec![
        singles.iter().flat_map(|value| value.to_le_bytes()).collect(),
        doubles.iter().flat_map(|value| value.to_le_bytes()).collect(),
    ];
    let results = launch_cleanly(DIVIDE, BLOCKS, 64, buffers);
    let is_same = |a: f64, b: f64| a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan());
    for (pair, result) in singles.chunks(2).zip(results[0].as_chunks().0.chunks(2)) {
        assert!(is_same(f32::from_le_bytes(result[0]).into(), (pair[0] / pair[1]).into()), "{pair:?}");
    }
    for (pair, result) in doubles.chunks(2).zip(results[1].as_chunks().0.chunks(2)) {
        assert!(is_same(f64::from_le_bytes(result[0]), pair[0] / pair[1]), "{pair:?}");
    }
}

#[test]
fn calls_use_the_stack_function_tables_and_generic_pointers() {
    let expected = |thread: u32| {
        let mirrored = 127 - thread;
        if mirrored.is_multiple_of(2) { (0..=mirrored % 8).sum() } else { 3 * (mirrored % 8) }
    };
    let results = launch_cleanly(CALLS, 1, 128, vec![vec![0; 512]]);
    assert_eq!(words(&results[0]), (0..128).map(expected).collect::<Vec<u32>>());
}

#[test]
fn other_processors_are_refused() {
    let text = FRAME.replace("gfx90a", "gfx1200");
    let error = launch(&text, 1, 64, vec![vec![0; 256]]).unwrap_err();
    assert_eq!((error.rule, &text[error.span.range()]), ("unsupported", "amdgcn-amd-amdhsa--gfx1200"));
}

#[test]
fn formulas_have_limits() {
    let doubling: String = (0..60).map(|at| format!(".set x{at}, x{0} + x{0}\n", at + 1)).collect();
    for body in [format!("{doubling}.set x60, 1\ns_nop x0"), format!("s_nop {}", "(".repeat(100_000))] {
        let error = launch(&FRAME.replace("; body", &body), 1, 64, vec![vec![0; 256]]).unwrap_err();
        assert_eq!(error.rule, "too-large");
    }
}

#[test]
fn damaged_text_never_panics() {
    const EXTREMES: [&str; 10] = ["", "-1", "0", "255", "0xffffffff", "0x8000000000000000", "é", "\"", "(", "\n"];
    let programs: Vec<String> = cases(VALUES).chain(cases(RDNA)).map(|case| case.1).chain([CALLS.to_owned()]).collect();
    let is_separator = |character: char| " ,:[]\n".contains(character);
    let mut random = Random(1);
    for _ in 0..5000 {
        let [program, donor] = [(); 2].map(|()| &programs[random.below(programs.len())]);
        let mut pieces: Vec<&str> = program.split_inclusive(is_separator).collect();
        let spare: Vec<&str> = donor.split(is_separator).filter(|piece| !piece.is_empty()).collect();
        let replacement =
            [EXTREMES[random.below(EXTREMES.len())], spare[random.below(spare.len() / 2)]][random.below(2)];
        // Instructions come first in the text, and get more of the damage.
        let reach = pieces.len() >> random.below(3);
        let at = random.below(reach);
        pieces[at] = pieces[at].trim_start_matches(|character| !is_separator(character));
        pieces.insert(at, replacement);
        let _ = launch(&pieces.concat(), 1, 64, vec![vec![0; 256]]);
    }
}
