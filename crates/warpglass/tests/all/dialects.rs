//! What we make of the vendors' intrinsics and of inline PTX gives what the assembly engines make of llc's output.

use crate::llc::run_through_llc;
use crate::support::{data, read, request, seeds};
use warpglass::{Engine, RunResult, Target};

const THREADS: usize = 256;
const MOST_ARGUMENTS: usize = 4;

/// Each with its constraint, and the bits of the exponent and of the fraction of each of its floats.
const TYPES: [(&str, &str, u32, u32); 12] = [
    ("i1", "b", 0, 1),
    ("i16", "h", 0, 16),
    ("i32", "r", 0, 32),
    ("i64", "l", 0, 64),
    ("<2 x i16>", "r", 0, 32),
    ("half", "h", 5, 10),
    ("bfloat", "h", 8, 7),
    ("<2 x half>", "r", 5, 10),
    ("<2 x bfloat>", "r", 8, 7),
    ("float", "f", 8, 23),
    ("double", "d", 11, 52),
    ("ptr", "l", 0, 64),
];

fn position(ty: &str) -> Option<usize> {
    TYPES.iter().position(|entry| entry.0 == ty)
}

/// Every way to choose one of each `[a|b]`.
fn expand(line: &str) -> Vec<String> {
    let choice = line.match_indices('[').find_map(|(start, _)| {
        let (inside, after) = line[start + 1..].split_once(']')?;
        inside.contains('|').then_some((&line[..start], inside, after))
    });
    let Some((before, inside, after)) = choice else { return vec![line.to_owned()] };
    inside.split('|').flat_map(|chosen| expand(&format!("{before}{chosen}{after}"))).collect()
}

/// Numbers at the edges, near each other so that sums cancel, and anywhere.
fn number(random: &mut fastrand::Rng, exponent: u32, fraction: u32) -> u64 {
    let all = u64::MAX >> (64 - fraction);
    let low = match random.u8(..8) {
        0 | 1 => [0, 0, 1, all, all - 1, all / 2, all / 2 + 1][random.usize(..7)],
        2 | 3 if exponent == 0 => random.u64(..70) & all,
        4 => random.u64(..) & all & all << random.u32(..fraction),
        5 => (random.u64(..) & all) >> random.u32(..fraction),
        _ => random.u64(..) & all,
    };
    if exponent == 0 {
        return low;
    }
    let top = (1 << exponent) - 1;
    let power = match random.u8(..8) {
        0 | 1 => [0, 0, 1, 2, top - 1, top - 1, top][random.usize(..7)],
        2 => random.u64(..top),
        3 => (top / 2 + random.u64(..66)).min(top - 1),
        _ => top / 2 - 2 + random.u64(..5),
    };
    // LLVM leaves open what its minimum and maximum do with a signalling NaN.
    let quiet = u64::from(power == top && low != 0) << (fraction - 1);
    (random.u64(..2) << exponent | power) << fraction | low | quiet
}

fn launch(rows: usize) -> String {
    let mut random = fastrand::Rng::with_seed(seeds(1).end);
    let slots = TYPES.iter().flat_map(|entry| [entry; MOST_ARGUMENTS * THREADS]);
    let numbers = slots.map(|&(name, _, exponent, fraction)| {
        let [low, high] = [(); 2].map(|()| number(&mut random, exponent, fraction));
        (if name.starts_with('<') && exponent > 0 { high << 16 | low } else { low }).to_string()
    });
    let (inputs, len) = (numbers.collect::<Vec<_>>().join(","), 2 * rows * THREADS);
    format!(
        r#"{{"block": {THREADS}, "args": [{{"type": "u64", "data": [{inputs}]}}, {{"type": "u64", "len": {len}}}]}}"#
    )
}

/// The types of a row's results, what it calls, and its arguments.
fn parts(row: &str) -> (Vec<&str>, &str, Vec<&str>) {
    let (results, rest) = row.trim_start_matches("some ").split_once(" = ").unwrap();
    let (callee, arguments) = rest.trim_end_matches(')').rsplit_once('(').unwrap();
    (results.split(", ").collect(), callee.trim(), arguments.split(", ").filter(|it| !it.is_empty()).collect())
}

/// Names end in `#`, which stands for the row's number.
fn code(row: &str, number: usize) -> String {
    let ((results, callee, arguments), mut text, mut used) = (parts(row), String::new(), 0);
    let mut constraints: Vec<_> = results.iter().map(|ty| format!("=&{}", TYPES[position(ty).unwrap()].1)).collect();
    let mut argument = |(index, &argument): (usize, &&str)| {
        constraints.push(position(argument).map_or("n", |at| TYPES[at].1).to_owned());
        let Some(at) = position(argument) else { return argument.to_owned() };
        let slot = (at * MOST_ARGUMENTS + used) * THREADS;
        used += 1;
        text += &format!("%at{index}# = getelementptr i64, ptr addrspace(1) %own, i32 {slot}\n");
        match argument {
            "ptr" => text += &format!("%a{index}# = addrspacecast ptr addrspace(1) %at{index}# to ptr\n"),
            _ => text += &format!("%a{index}# = load {argument}, ptr addrspace(1) %at{index}#\n"),
        }
        format!("{argument} %a{index}#")
    };
    let arguments = arguments.iter().enumerate().map(&mut argument).collect::<Vec<_>>().join(", ");
    let ty = if let [only] = results[..] { only.to_owned() } else { format!("{{{}}}", results.join(", ")) };
    match callee.starts_with("@llvm.") {
        true => text += &format!("%r# = call {ty} {callee}({arguments})\n"),
        false => {
            text +=
                &format!("%r# = call {ty} asm sideeffect \"{callee}\", \"{}\"({arguments})\n", constraints.join(","))
        }
    }
    for (index, result) in results.iter().enumerate() {
        let value = if results.len() == 1 { "%r#".to_owned() } else { format!("%r{index}#") };
        text += &format!("{value} = extractvalue {ty} %r#, {index}\n").repeat(usize::from(results.len() > 1));
        text += &format!(
            "%to{index}# = getelementptr i64, ptr addrspace(1) %mine, i32 {}\n",
            (2 * number + index) * THREADS
        );
        text += &format!("store {result} {value}, ptr addrspace(1) %to{index}#\n");
    }
    if row.starts_with("some ") {
        text = format!("br i1 %takes.part, label %on#, label %off#\non#:\n{text}br label %off#\noff#:\n");
    }
    text.replace('#', &format!(".{number}"))
}

fn kernel(rows: &[String], processor: &str) -> String {
    let (triple, convention, thread) = match processor.starts_with("gfx") {
        true => ("amdgcn-amd-amdhsa", "amdgpu_kernel", "amdgcn.workitem.id.x"),
        false => ("nvptx64-nvidia-cuda", "ptx_kernel", "nvvm.read.ptx.sreg.tid.x"),
    };
    let body: String = rows.iter().enumerate().map(|(number, row)| code(row, number)).collect();
    format!(
        "target triple = \"{triple}\"
        define {convention} void @rows(ptr addrspace(1) %in, ptr addrspace(1) %out) \"target-cpu\"=\"{processor}\" {{
        %thread = call i32 @llvm.{thread}()
        %own = getelementptr i64, ptr addrspace(1) %in, i32 %thread
        %mine = getelementptr i64, ptr addrspace(1) %out, i32 %thread
        %residue = urem i32 %thread, 7
        %takes.part = icmp ugt i32 %residue, 1
        {body}ret void\n}}"
    )
}

fn words(result: &RunResult, buffer: usize) -> Vec<u64> {
    result.buffers[buffer].bytes.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes)).collect()
}

/// Any NaN is as good as another.
fn agrees(ty: &str, got: u64, wanted: u64, tolerance: u64) -> bool {
    let (_, _, exponent, fraction) = TYPES[position(ty).unwrap()];
    let lane = |shift: u32| {
        let [got, wanted] = [got, wanted].map(|bits| bits >> shift & u64::MAX >> (63 - exponent - fraction));
        let is_nan = |bits: u64| bits & !(1 << (exponent + fraction)) > ((1 << exponent) - 1) << fraction;
        got.abs_diff(wanted) <= tolerance || is_nan(got) && is_nan(wanted)
    };
    got == wanted || exponent > 0 && lane(0) && (!ty.starts_with('<') || lane(16))
}

fn check(file: &str) {
    let (table, mut processor, mut failures) = (read(data(file)), "", Vec::new());
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if !line.contains(" = ") {
            processor = line.trim_end_matches(':');
            continue;
        }
        let rows = expand(line);
        let (source, launch) = (kernel(&rows, processor), launch(rows.len()));
        let features = if processor.starts_with("sm") { " -mattr=+ptx86" } else { "" };
        let expected = run_through_llc(&source, &launch, &format!("-mcpu={processor}{features}"), line);
        assert_eq!(expected.findings, [], "{line}");
        let (inputs, wanted) = (words(&expected, 0), words(&expected, 1));
        for engine in [Engine::Ir, Engine::Ptx, Engine::Amdgcn] {
            let result = match warpglass::run(&request(&source, Some(&launch), &[]), engine) {
                Ok(result) if result.findings.is_empty() => result,
                outcome => {
                    failures.push(format!(
                        "{line} on {engine}: {:?}",
                        outcome.map(|it| it.findings).map_err(|it| it.to_string())
                    ));
                    continue;
                }
            };
            let got = words(&result, 1);
            failures.extend((words(&result, 0) != inputs).then(|| format!("{line} on {engine} leaves other memory")));
            for (number, row) in rows.iter().enumerate() {
                let (results, _, arguments) = parts(row);
                let is_estimate = ["approx", "full", "amdgcn.exp2", "amdgcn.log", "amdgcn.r", "amdgcn.sqrt"]
                    .iter()
                    .any(|it| row.contains(it));
                let wrong = (0..results.len() * THREADS).map(|at| (results[at / THREADS], 2 * number * THREADS + at));
                let Some((_, at)) =
                    wrong.into_iter().find(|&(ty, at)| !agrees(ty, got[at], wanted[at], 4 * u64::from(is_estimate)))
                else {
                    continue;
                };
                let given = arguments.iter().filter_map(|it| position(it)).enumerate();
                let given: Vec<_> =
                    given.map(|(index, ty)| inputs[(ty * MOST_ARGUMENTS + index) * THREADS + at % THREADS]).collect();
                failures.push(format!(
                    "{row} on {engine}: {given:x?} gives {:x} in thread {}, not {:x}",
                    got[at],
                    at % THREADS,
                    wanted[at]
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn inline_ptx() {
    check("dialects/ptx.txt");
}

#[test]
fn nvvm_intrinsics() {
    check("dialects/nvvm.txt");
}

#[test]
fn amdgpu_intrinsics() {
    check("dialects/amdgpu.txt");
}

#[test]
fn damaged_assembly_is_read_or_refused() {
    let (table, mut random) = (read(data("dialects/ptx.txt")), fastrand::Rng::with_seed(1));
    let rows: Vec<_> =
        table.lines().filter(|line| line.contains(" = ") && !line.contains("bra")).flat_map(expand).collect();
    let pieces = |row: &str| parts(row).1.split_inclusive([' ', '.', ',', ';']).map(str::to_owned).collect::<Vec<_>>();
    let spares: Vec<_> = rows.iter().flat_map(|row| pieces(row)).collect();
    let launch = r#"{"args": [{"type": "u64", "len": 12288}, {"type": "u64", "len": 512}]}"#;
    for _ in seeds(2000) {
        let row = &rows[random.usize(..rows.len())];
        let mut damaged = pieces(row);
        let (at, other) = (random.usize(..damaged.len()), random.usize(..damaged.len()));
        match random.u8(..5) {
            0 => damaged[at].clear(),
            1 => damaged.swap(at, other),
            2 => damaged[at] += ["{", "}", "[", "!", "-", "$", "${", "é", "/*", "a:", "_"][random.usize(..11)],
            _ => damaged[at] = spares[random.usize(..spares.len())].clone(),
        }
        let source = kernel(std::slice::from_ref(row), "sm_90").replace(parts(row).1, &damaged.concat());
        if let Err(failure) = warpglass::run(&request(&source, Some(launch), &[]), Engine::Ir) {
            assert_eq!(failure.diagnostics[0].rule, "unsupported", "{}: {failure}", damaged.concat());
        }
    }
}

#[test]
fn assembly_that_is_read_gets_a_remark() {
    let source = kernel(&["i32 = bfind.u32 $0, $1; (i32)".into()], "sm_80");
    let line = source.lines().position(|line| line.contains("bfind")).unwrap() as u32 + 1;
    let mut request = request(&source, None, &[]);
    request.remarks = true;
    let remarks = warpglass::compile(&request, Target::Amdgcn).unwrap().remarks;
    assert!(remarks.iter().any(|remark| remark.id == "inline-assembly" && remark.line == line));
}
