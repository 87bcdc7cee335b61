//! Seeded kernels that are valid, free of races and free of undefined behaviour.
//!
//! They look like unoptimised compiler output: variables on the stack, and nested selections, switches, loops and
//! irreducible cycles, with jumps out of several at once. Each thread ends by storing its variables.

mod cooperation;
mod expressions;
mod floats;
mod loops;
mod memory;
mod statements;

use std::fmt::Write;

const VARIABLES: u32 = 5;
const THREADS: u32 = 96;
const BLOCKS: u32 = 2;
const WIDTHS: [u32; 10] = [32, 32, 32, 32, 64, 64, 8, 16, 1, 33];

pub struct Generated {
    pub source: String,
    pub launch: String,
}

#[derive(Clone, Default)]
struct Scope {
    /// Where a statement may jump to.
    exits: Vec<String>,
    depth: u32,
    /// Whether all threads that have not left the kernel are here together, so that a barrier may stand here.
    is_together: bool,
}

#[derive(Clone)]
struct Counter {
    slot: String,
    /// Whether its step is `nsw`.
    is_exact: bool,
}

struct Generator {
    random: fastrand::Rng,
    slots: String,
    code: String,
    names: u32,
    /// Of the `for` loops around the current statement.
    counters: Vec<Counter>,
    has_collectives: bool,
}

pub fn generate(seed: u64) -> Generated {
    generate_with(seed, true)
}

/// Warp operations and votes are in NVIDIA's words, which LLVM has only for that target.
pub fn generate_with(seed: u64, has_collectives: bool) -> Generated {
    let (slots, code, names, counters) = Default::default();
    let mut generator =
        Generator { random: fastrand::Rng::with_seed(seed), slots, code, names, counters, has_collectives };
    generator.kernel();
    let table: Vec<_> = (0..8).map(|_| format!("i32 {}", generator.random.i32(..))).collect();
    let hint = |(number, hint)| format!("!{number} = distinct !{{!{number}, !{{{hint}}}}}\n");
    let hints: String = loops::HINTS.into_iter().enumerate().map(hint).collect();
    let source = format!(
        "target triple = \"nvptx64-nvidia-cuda\"\n\
         @tile = internal addrspace(3) global [{THREADS} x i32] undef\n\
         @table = internal addrspace(4) constant [8 x i32] [{}]\n\
         define ptx_kernel void @generated(i32 %n, i64 %wide, ptr %in, ptr %out, ptr %bytes, ptr %totals, \
         ptr %scratch, ptr noalias %own) {{\n\
         entry:\n{}{}}}\n{}{hints}",
        table.join(", "),
        generator.slots,
        generator.code,
        memory::HELPERS
    );
    let (threads, random) = (THREADS * BLOCKS, &mut generator.random);
    let input: Vec<_> = (0..64).map(|_| random.i32(..) >> random.u32(0..32)).collect();
    let launch = format!(
        r#"{{"grid": [{BLOCKS}], "block": [{THREADS}], "args": [{{"name": "n", "type": "i32", "value": {}}},
        {{"name": "wide", "type": "i64", "value": {}}}, {{"name": "in", "type": "i32", "data": {input:?}}},
        {{"name": "out", "type": "i64", "len": {}}}, {{"name": "bytes", "type": "u8", "len": {threads}}},
        {{"name": "totals", "type": "i32", "len": 16}}, {{"name": "scratch", "type": "i32", "len": {rows}, "fill": "iota"}},
        {{"name": "own", "type": "i32", "len": {rows}, "fill": "iota"}}]}}"#,
        random.i32(0..100),
        random.i64(..),
        threads * VARIABLES,
        rows = threads * memory::ROW
    );
    Generated { source, launch }
}

impl Generator {
    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn line(&mut self, text: impl AsRef<str>) {
        writeln!(self.code, "  {}", text.as_ref()).unwrap();
    }

    fn label(&mut self, name: &str) {
        writeln!(self.code, "{name}:").unwrap();
    }

    fn value(&mut self, text: impl AsRef<str>) -> String {
        let name = self.name("%t");
        self.line(format!("{name} = {}", text.as_ref()));
        name
    }

    fn slot(&mut self, ty: &str) -> String {
        let name = self.name("%slot");
        writeln!(self.slots, "  {name} = alloca {ty}").unwrap();
        name
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn resize(&mut self, value: String, from: u32, to: u32) -> String {
        let op = if from > to { "trunc" } else { self.pick(&["zext", "sext"]) };
        if from == to { value } else { self.value(format!("{op} i{from} {value} to i{to}")) }
    }
}

fn variable_width(variable: u32) -> u32 {
    [32, 32, 64, 16, 1][variable as usize]
}
