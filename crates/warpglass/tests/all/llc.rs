//! The assembly engines run what LLVM's llc makes, and agree with the IR engine.

use crate::generator::generate_with;
use crate::judges::judge;
use crate::support::{data, read, request, seeds};
use warpglass::{Engine, Language, RunResult};

pub const NVIDIA: &[&str] = &["-mcpu=sm_80 -mattr=+ptx80"];
pub const AMD: &[&str] = &["-mcpu=gfx90a", "-mcpu=gfx1100", "-mcpu=gfx1100 -mattr=+wavefrontsize64,-real-true16"];

/// The same kernel for AMDGPU, if it uses no more of NVVM than the tests do.
fn as_amdgpu(source: &str) -> String {
    let barrier = "fence syncscope(\"workgroup\") release\ncall void @llvm.amdgcn.s.barrier()\nfence syncscope(\"workgroup\") acquire";
    let replacements = [
        ("nvptx64-nvidia-cuda", "amdgcn-amd-amdhsa"),
        ("ptx_kernel", "amdgpu_kernel"),
        ("nvvm.read.ptx.sreg.tid", "amdgcn.workitem.id"),
        ("nvvm.read.ptx.sreg.ctaid", "amdgcn.workgroup.id"),
        ("call void @llvm.nvvm.barrier0()", barrier),
        // LLVM copies a `byval` argument as if it were private, whatever its type says.
        ("@spend(ptr ", "@spend(ptr addrspace(5) "),
        ("}) align 4 %record", "}) align 4 %record.own"),
        ("%copy) {", "%copy.own) {\n%copy = addrspacecast ptr addrspace(5) %copy.own to ptr"),
    ];
    let line = |line: &str| match line.split_once(" = alloca ") {
        Some((name, rest)) => format!(
            "{name}.own = alloca {rest}, addrspace(5)\n{name} = addrspacecast ptr addrspace(5) {name}.own to ptr\n"
        ),
        None => format!("{line}\n"),
    };
    replacements.iter().fold(source.lines().map(line).collect(), |text: String, (old, new)| text.replace(old, new))
}

/// `options` are llc's, and name the processor.
pub fn run_through_llc(source: &str, launch: &str, options: &str, what: &str) -> RunResult {
    let (folder, is_amd) = (tempfile::tempdir().unwrap(), options.contains("gfx"));
    std::fs::write(
        folder.path().join("in.ll"),
        if is_amd && source.contains("nvptx64") { as_amdgpu(source) } else { source.to_owned() },
    )
    .unwrap();
    let mut request = request(&judge(folder.path(), &format!("llc {options} in.ll -o -"), what), Some(launch), &[]);
    request.language = if is_amd { Language::Amdgcn } else { Language::Ptx };
    warpglass::run(&request, Engine::Ir).unwrap_or_else(|failure| {
        let line = request.source.lines().nth(failure.diagnostics[0].location.line as usize - 1);
        panic!("{what} with {options}: {failure}\n{}", line.unwrap_or_default())
    })
}

#[test]
fn generated_kernels() {
    for (seed, processors) in seeds(6).flat_map(|seed| [(seed, NVIDIA), (seed, AMD)]) {
        let (kernel, what) = (generate_with(seed, processors == NVIDIA), format!("seed {seed}"));
        let expected = warpglass::run(&request(&kernel.source, Some(&kernel.launch), &[]), Engine::Ir).unwrap();
        for processor in processors {
            let result = run_through_llc(
                &kernel.source,
                &kernel.launch,
                &format!("-O{} {processor}", 2 * (seed % 3).min(1)),
                &what,
            );
            assert_eq!(result.findings, [], "{what} with {processor}");
            assert!(result.buffers == expected.buffers, "{what} differs with {processor}");
        }
    }
}

/// A type of `operations.txt`.
struct Operand<'a> {
    name: &'a str,
    lanes: usize,
    lane: &'a str,
    bits: usize,
}

const THREADS: usize = 256;

impl<'a> Operand<'a> {
    fn new(name: &'a str) -> Operand<'a> {
        let (lanes, lane) = name.trim_matches(['<', '>']).split_once(" x ").unwrap_or(("1", name));
        let float_bits = ["half", "float", "double"].iter().position(|&it| it == lane).map(|position| 16 << position);
        Operand {
            name,
            lanes: lanes.parse().unwrap(),
            lane,
            bits: float_bits.unwrap_or_else(|| lane[1..].parse().unwrap()),
        }
    }

    fn is_float(&self) -> bool {
        !self.lane.starts_with('i')
    }

    /// Replaces each `mark(inside)`.
    fn expand(text: &str, mark: &str, make: impl Fn(&str) -> String) -> String {
        let mut parts = text.split(mark);
        let first = parts.next().unwrap().to_owned();
        parts.map(|part| part.split_once(')').unwrap()).fold(first, |text, (inside, rest)| text + &make(inside) + rest)
    }

    fn fill_in(&self, line: &str) -> String {
        let (is_vector, letter) = (self.lanes > 1, if self.is_float() { 'f' } else { 'i' });
        let suffix =
            format!(".{}{letter}{}", if is_vector { format!("v{}", self.lanes) } else { String::new() }, self.bits);
        let line = line
            .replace("BITS", &self.bits.to_string())
            .replace(".T", &suffix)
            .replace('T', self.name)
            .replace("; ", "\n");
        let line =
            Operand::expand(
                &line,
                "K(",
                |it| if is_vector { format!("splat ({} {it})", self.lane) } else { it.to_owned() },
            );
        let line =
            Operand::expand(
                &line,
                "L(",
                |it| if is_vector { format!("<{} x {it}>", self.lanes) } else { it.to_owned() },
            );
        if is_vector { line } else { Operand::expand(&line, "splat (", |it| it.split_once(' ').unwrap().1.to_owned()) }
    }

    /// Each thread does each operation on inputs of its own, and on inputs that a whole wave shares.
    fn kernel(&self, operations: &[&str]) -> String {
        let mut text = "target triple = \"nvptx64-nvidia-cuda\"
            define ptx_kernel void @operations(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {
            %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
            %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
            %before = mul i32 %block, 8
            %id = add i32 %before, %thread\n"
            .to_owned();
        // Which NaN an operation gives is left open.
        let settle = if self.is_float() {
            "%nan = fcmp uno T %r, %r; %kept = select L(i1) %nan, T K(42.0), T %r"
        } else {
            "%kept = freeze T %r"
        };
        let rows =
            ["%id", "%block"].into_iter().flat_map(|index| operations.iter().map(move |operation| (index, operation)));
        for (row, (index, operation)) in rows.enumerate() {
            let load = |(at, name)| {
                format!(
                    "%{name}.at = getelementptr [3 x T], ptr addrspace(1) %in, i32 INDEX, i32 {at}; %{name} = load T, ptr addrspace(1) %{name}.at; "
                )
            };
            let store = format!(
                "%to = getelementptr [{THREADS} x T], ptr addrspace(1) %out, i32 {row}, i32 ID; store T %kept, ptr addrspace(1) %to\n"
            );
            let code = format!(
                "{}{operation}; {settle}; {store}",
                ["a", "b", "c"].into_iter().enumerate().map(load).collect::<String>()
            );
            let code = self.fill_in(&code).replace('%', &format!("%{row}_").replace('%', "%row"));
            text += &code
                .replace(&format!("%row{row}_in,"), "%in,")
                .replace(&format!("%row{row}_out,"), "%out,")
                .replace("INDEX", index)
                .replace("ID", "%id");
        }
        text + "ret void\n}\n"
    }

    fn launch(&self, rows: usize) -> String {
        let (mut random, ty) = (
            fastrand::Rng::with_seed(self.bits as u64),
            format!("{}{}", if self.is_float() { 'f' } else { 'u' }, self.bits),
        );
        let mut number = |_| match (self.is_float(), random.usize(..4), u64::MAX >> (64 - self.bits)) {
            (true, 0, _) => {
                format!("\"{}\"", ["nan", "inf", "-inf", "1", "-0.5", "2.5", "6e-6", "60000"][random.usize(..8)])
            }
            (true, kind, _) => ((random.f64() - 0.4) * [1.0, 30.0, 9000.0][kind - 1]).to_string(),
            (_, 0, all) => [0, 1, 2, all, all - 1, all / 2, all / 2 + 1][random.usize(..7)].to_string(),
            (_, kind, all) => ((random.u64(..) & all) >> (random.usize(..self.bits) * (kind % 2))).to_string(),
        };
        let (inputs, len) =
            ((0..3 * THREADS * self.lanes).map(&mut number).collect::<Vec<_>>().join(","), rows * THREADS * self.lanes);
        format!(
            r#"{{"grid": {}, "block": 8, "args": [{{"type": "{ty}", "data": [{inputs}]}}, {{"type": "{ty}", "len": {len}}}]}}"#,
            THREADS / 8
        )
    }
}

fn check_operations(processors: &[&str]) {
    let (table, mut by_type, mut section) =
        (read(data("simulator/operations.txt")), std::collections::BTreeMap::<_, Vec<_>>::new(), "");
    for line in table.lines().filter(|line| line.starts_with(['[', '%'])) {
        match line.strip_prefix('[') {
            Some(types) => section = types.trim_end_matches(']'),
            None => section.split(", ").for_each(|ty| by_type.entry(ty).or_default().push(line)),
        }
    }
    let mut failures = Vec::new();
    for (ty, operations) in by_type {
        let (source, launch) = (Operand::new(ty).kernel(&operations), Operand::new(ty).launch(2 * operations.len()));
        let expected = warpglass::run(&request(&source, Some(&launch), &[]), Engine::Ir)
            .unwrap_or_else(|failure| panic!("{ty}: {failure}"));
        for processor in processors {
            let result = run_through_llc(&source, &launch, processor, ty);
            assert_eq!(result.findings, [], "{ty} with {processor}");
            let row_length = THREADS * Operand::new(ty).lanes;
            let pairs = result.buffers[1].elements().zip(expected.buffers[1].elements()).enumerate();
            let mut wrong: Vec<_> =
                pairs.filter(|(_, (got, wanted))| got != wanted).map(|(at, pair)| (at / row_length, pair)).collect();
            wrong.dedup_by_key(|entry| entry.0);
            failures.extend(wrong.iter().map(|(row, pair)| {
                format!("{ty} with {processor}: {} gives {pair:?}", operations[row % operations.len()])
            }));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn operations_as_ptx() {
    check_operations(NVIDIA);
}

#[test]
fn operations_as_amdgcn() {
    check_operations(AMD);
}
