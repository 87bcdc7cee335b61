//! Seeded kernels that are valid, free of races and free of undefined behaviour.
//!
//! They look like unoptimised compiler output: variables on the stack, and nested selections, switches and loops with
//! jumps out of several at once. Each thread ends by storing its variables.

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

struct Generator {
    random: fastrand::Rng,
    slots: String,
    code: String,
    names: u32,
}

pub fn generate(seed: u64) -> Generated {
    let mut generator =
        Generator { random: fastrand::Rng::with_seed(seed), slots: String::new(), code: String::new(), names: 0 };
    generator.kernel();
    let table: Vec<_> = (0..8).map(|_| format!("i32 {}", generator.random.i32(..))).collect();
    let source = format!(
        "target triple = \"nvptx64-nvidia-cuda\"\n\
         @tile = internal addrspace(3) global [{THREADS} x i32] undef\n\
         @table = internal addrspace(4) constant [8 x i32] [{}]\n\
         define ptx_kernel void @generated(i32 %n, i64 %wide, ptr %in, ptr %out, ptr %bytes, ptr %totals) {{\n\
         entry:\n{}{}}}\n",
        table.join(", "),
        generator.slots,
        generator.code
    );
    let (threads, random) = (THREADS * BLOCKS, &mut generator.random);
    let input: Vec<_> = (0..64).map(|_| random.i32(..) >> random.u32(0..32)).collect();
    let launch = format!(
        r#"{{"grid": [{BLOCKS}], "block": [{THREADS}], "args": [{{"name": "n", "type": "i32", "value": {}}},
        {{"name": "wide", "type": "i64", "value": {}}}, {{"name": "in", "type": "i32", "data": {input:?}}},
        {{"name": "out", "type": "i64", "len": {}}}, {{"name": "bytes", "type": "u8", "len": {threads}}},
        {{"name": "totals", "type": "i32", "len": 8}}]}}"#,
        random.i32(0..100),
        random.i64(..),
        threads * VARIABLES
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

    fn constant(&mut self, width: u32) -> String {
        let choices =
            [0, 1, -1, 2, 3, 7, 64, 100, -17, 1 << (width - 1), self.random.i64(..), self.random.i64(-500..500)];
        (self.pick(&choices) << (64 - width) >> (64 - width)).to_string()
    }

    /// An `i32` below `bound`.
    fn index(&mut self, bound: u32, depth: u32) -> String {
        let value = self.expression(32, depth);
        self.value(format!("urem i32 {value}, {bound}"))
    }

    fn element(&mut self, ty: &str, base: &str, bound: u32, depth: u32) -> String {
        let index = self.index(bound, depth);
        self.value(format!("getelementptr inbounds {ty}, ptr {base}, i32 {index}"))
    }

    fn leaf(&mut self, width: u32) -> String {
        let (value, from) = match self.random.u32(..8) {
            0 => return self.constant(width),
            1 => self.pick(&[("%n", 32), ("%wide", 64), ("%block", 32)]),
            2 => ("%id", 32),
            _ => {
                let variable = self.random.u32(..VARIABLES);
                let (value, from) = (
                    self.value(format!("load i{0}, ptr %v{variable}", variable_width(variable))),
                    variable_width(variable),
                );
                return self.resize(value, from, width);
            }
        };
        self.resize(value.to_owned(), from, width)
    }

    fn expression(&mut self, width: u32, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(width) };
        let (value, from) = match self.random.u32(..14) {
            0..=4 => (self.arithmetic(width, depth), width),
            5 => (self.condition(depth), 1),
            6 => {
                let (condition, left, right) =
                    (self.condition(depth), self.expression(width, depth), self.expression(width, depth));
                (self.value(format!("select i1 {condition}, i{width} {left}, i{width} {right}")), width)
            }
            7 => {
                let from = self.pick(&WIDTHS);
                (self.expression(from, depth), from)
            }
            8 if width > 1 => (self.intrinsic(width, depth), width),
            9 => self.load(depth),
            10 => self.float(depth),
            11 => (self.vector(depth), 64),
            _ => return self.leaf(width),
        };
        self.resize(value, from, width)
    }

    fn arithmetic(&mut self, width: u32, depth: u32) -> String {
        let all = ["add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "udiv", "urem", "sdiv", "srem"];
        let (op, left) = (self.pick(&all[..if width == 1 { 6 } else { 13 }]), self.expression(width, depth));
        let mut right = if self.random.bool() { self.constant(width) } else { self.expression(width, depth) };
        if op.contains("sh") {
            right = self.value(format!("urem i{width} {right}, {width}"));
        } else if op.len() == 4 {
            // Neither 0 nor -1.
            let next = self.value(format!("add i{width} {right}, 1"));
            let is_risky = self.value(format!("icmp ult i{width} {next}, 2"));
            right = self.value(format!("select i1 {is_risky}, i{width} 5, i{width} {right}"));
        }
        self.value(format!("{op} i{width} {left}, {right}"))
    }

    fn intrinsic(&mut self, width: u32, depth: u32) -> String {
        let unary = ["ctpop", "bitreverse", "ctlz", "cttz", "abs"];
        let binary = ["smin", "smax", "umin", "umax", "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"];
        let checked = ["uadd", "usub", "umul", "sadd", "ssub", "smul"];
        let [a, b, c] = [(); 3].map(|()| format!("i{width} {}", self.expression(width, depth / 2)));
        let (name, arguments) = match (self.random.u32(..5), self.pick(&unary)) {
            (0, name @ ("ctpop" | "bitreverse")) => (name, a),
            (0, name) => (name, format!("{a}, i1 false")),
            (1, _) => (self.pick(&["fshl", "fshr"]), format!("{a}, {b}, {c}")),
            (2, _) => {
                let (name, ty) = (self.pick(&checked), format!("{{ i{width}, i1 }}"));
                let pair = self.value(format!("call {ty} @llvm.{name}.with.overflow.i{width}({a}, {b})"));
                let (result, flag) = (
                    self.value(format!("extractvalue {ty} {pair}, 0")),
                    self.value(format!("extractvalue {ty} {pair}, 1")),
                );
                return self.value(format!("select i1 {flag}, {c}, i{width} {result}"));
            }
            _ => (self.pick(&binary), format!("{a}, {b}")),
        };
        self.value(format!("call i{width} @llvm.{name}.i{width}({arguments})"))
    }

    fn load(&mut self, depth: u32) -> (String, u32) {
        let table = "addrspacecast (ptr addrspace(4) @table to ptr)";
        let (pointer, width, align) = match self.random.u32(..5) {
            0 => (self.element("i32", "%array", 4, depth), 32, 4),
            1 => (self.element("i32", table, 8, depth), 32, 4),
            2 => (self.element("i8", "%in", 248, depth), self.pick(&[8, 16, 32, 64]), 1),
            3 => {
                let condition = self.condition(depth);
                let base = self.value(format!("select i1 {condition}, ptr %in, ptr %other"));
                (self.element("i32", &base, 8, depth), 32, 4)
            }
            _ => (self.element("i32", "%in", 64, depth), 32, 4),
        };
        (self.value(format!("load i{width}, ptr {pointer}, align {align}")), width)
    }

    /// Only what every target computes exactly: nothing overflows, and nothing is denormal.
    fn float(&mut self, depth: u32) -> (String, u32) {
        let [a, b] = [(); 2].map(|()| {
            let (width, cast) = (self.pick(&[16, 32, 64]), self.pick(&["sitofp", "uitofp"]));
            let integer = self.expression(width, depth / 2);
            let odd = self.value(format!("or i{width} {integer}, 1"));
            let small = if width == 64 { self.value(format!("lshr i64 {odd}, 9")) } else { odd };
            let odd = self.value(format!("or i{width} {small}, 1"));
            self.value(format!("{cast} i{width} {odd} to float"))
        });
        let (op, function) =
            (self.pick(&["fadd", "fsub", "fmul", "fdiv"]), self.pick(&["minnum", "maxnum", "copysign"]));
        let result = match self.random.u32(..4) {
            0 => self.value(format!("call float @llvm.{function}.f32(float {a}, float {b})")),
            1 => {
                let (magnitude, then) = (
                    self.value(format!("call float @llvm.fabs.f32(float {a})")),
                    self.pick(&["floor", "ceil", "trunc", "rint", "fabs"]),
                );
                let root = self.value(format!("call float @llvm.sqrt.f32(float {magnitude})"));
                self.value(format!("call float @llvm.{then}.f32(float {root})"))
            }
            2 => return (self.value(format!("fptosi float {a} to i64")), 64),
            _ => self.value(format!("{op} float {a}, {b}")),
        };
        (self.value(format!("bitcast float {result} to i32")), 32)
    }

    fn vector(&mut self, depth: u32) -> String {
        let (ty, mask) = self.pick(&[
            ("<2 x i32>", "<2 x i32> <i32 3, i32 0>"),
            ("<4 x i16>", "<4 x i32> <i32 5, i32 0, i32 3, i32 3>"),
        ]);
        let [a, b] = [(); 2].map(|()| {
            let bits = self.expression(64, depth / 2);
            self.value(format!("bitcast i64 {bits} to {ty}"))
        });
        let op = self.pick(&["add", "mul", "xor"]);
        let combined = self.value(format!("{op} {ty} {a}, {b}"));
        let shuffled = self.value(format!("shufflevector {ty} {combined}, {ty} {a}, {mask}"));
        self.value(format!("bitcast {ty} {shuffled} to i64"))
    }

    fn condition(&mut self, depth: u32) -> String {
        if self.random.u32(..8) == 0 {
            // A third of these are NaN or infinite.
            let [left, right] = [(); 2].map(|()| {
                let (bits, exponent) =
                    (self.expression(32, depth / 2), self.pick(&[0x0080_0000, 0x4000_0000, 0x7f80_0000]));
                let bits = self.value(format!("or i32 {bits}, {exponent}"));
                self.value(format!("bitcast i32 {bits} to float"))
            });
            let (order, relation) = (self.pick(&["o", "u"]), self.pick(&["eq", "ne", "lt", "le", "gt", "ge"]));
            return self.value(format!("fcmp {order}{relation} float {left}, {right}"));
        }
        let (width, predicate) =
            (self.pick(&WIDTHS), self.pick(&["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"]));
        let (left, right) = (self.expression(width, depth), self.expression(width, depth));
        self.value(format!("icmp {predicate} i{width} {left}, {right}"))
    }
}

fn variable_width(variable: u32) -> u32 {
    [32, 32, 64, 16, 1][variable as usize]
}

/// Statements.
impl Generator {
    fn kernel(&mut self) {
        (0..VARIABLES).for_each(|variable| {
            writeln!(self.slots, "  %v{variable} = alloca i{}", variable_width(variable)).unwrap()
        });
        self.line("%array = alloca [4 x i32]\n  store [4 x i32] [i32 1, i32 2, i32 3, i32 4], ptr %array");
        self.line(
            "%id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()\n  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()",
        );
        self.line(format!("%first = mul i32 %block, {THREADS}\n  %thread = add i32 %first, %id"));
        self.line("%other = addrspacecast ptr addrspace(4) @table to ptr\n  %shared = addrspacecast ptr addrspace(3) @tile to ptr");
        self.line("%mine = getelementptr i32, ptr %shared, i32 %id\n  store i32 %thread, ptr %mine\n  call void @llvm.nvvm.barrier0()");
        for variable in 0..VARIABLES {
            let start = self.pick(&["%thread", "%n", "%id"]).to_owned();
            let start = self.resize(start, 32, variable_width(variable));
            self.line(format!("store i{} {start}, ptr %v{variable}", variable_width(variable)));
        }
        let scope = Scope { exits: vec!["finish".to_owned()], depth: 0, is_together: true };
        (0..2).for_each(|_| self.statements(&scope));
        self.line("br label %finish");
        self.label("finish");
        let row = self.value(format!("getelementptr [{VARIABLES} x i64], ptr %out, i32 %thread"));
        for (variable, width) in (0..VARIABLES).map(|variable| (variable, variable_width(variable))) {
            let value = self.value(format!("load i{width}, ptr %v{variable}"));
            let (value, place) =
                (self.resize(value, width, 64), self.value(format!("getelementptr i64, ptr {row}, i32 {variable}")));
            self.line(format!("store i64 {value}, ptr {place}"));
        }
        self.line("ret void");
    }

    fn statements(&mut self, scope: &Scope) {
        for _ in 0..self.random.u32(1..4) {
            match self.random.u32(..if scope.depth < 3 { 14 } else { 8 }) {
                0 => self.side_effect(),
                1 | 2 if scope.depth > 0 => self.jump(scope),
                3 | 4 if scope.is_together => self.exchange(),
                8..=10 => self.selection(scope),
                11..=13 => self.repetition(scope),
                _ => self.assignment(),
            }
        }
    }

    /// Mixing in the old value keeps every earlier statement visible in the result.
    fn assignment(&mut self) {
        let variable = self.random.u32(..VARIABLES);
        let (width, depth) = (variable_width(variable), self.random.u32(..4));
        let (new, old) = (self.expression(width, depth), self.value(format!("load i{width}, ptr %v{variable}")));
        let op = self.pick(&["add", "xor", "sub"]);
        let mixed = self.value(format!("{op} i{width} {new}, {old}"));
        self.line(format!("store i{width} {mixed}, ptr %v{variable}"));
    }

    /// Each total is updated by one kind of operation only, so the order of threads does not matter.
    fn side_effect(&mut self) {
        let (value, total) = (self.expression(32, 1), self.random.usize(..7));
        match self.random.u32(..4) {
            3 => {
                let (retry, done, place) =
                    (self.name("retry"), self.name("done"), self.value("getelementptr i32, ptr %totals, i32 7"));
                self.line(format!("br label %{retry}"));
                self.label(&retry);
                let old = self.value(format!("load atomic i32, ptr {place} monotonic, align 4"));
                let new = self.value(format!("add i32 {old}, {value}"));
                let pair = self.value(format!("cmpxchg ptr {place}, i32 {old}, i32 {new} monotonic monotonic"));
                let succeeded = self.value(format!("extractvalue {{ i32, i1 }} {pair}, 1"));
                self.line(format!("br i1 {succeeded}, label %{done}, label %{retry}"));
                self.label(&done);
                self.value(format!("atomicrmw add ptr {place}, i32 1 monotonic"));
            }
            0 => {
                let place = self.element("i32", "%array", 4, 1);
                self.line(format!("store i32 {value}, ptr {place}"));
            }
            1 => {
                let (byte, place) =
                    (self.resize(value, 32, 8), self.value("getelementptr i8, ptr %bytes, i32 %thread"));
                self.line(format!("store i8 {byte}, ptr {place}"));
            }
            _ => {
                let place = self.value(format!("getelementptr i32, ptr %totals, i32 {total}"));
                self.value(format!(
                    "atomicrmw {} ptr {place}, i32 {value} monotonic",
                    ["add", "sub", "or", "xor", "max", "min", "umax"][total]
                ));
            }
        }
    }

    fn exchange(&mut self) {
        let value = self.expression(32, 1);
        self.line(format!(
            "call void @llvm.nvvm.barrier0()\n  store i32 {value}, ptr %mine\n  call void @llvm.nvvm.barrier0()"
        ));
        let place = self.element("i32", "%shared", THREADS, 1);
        let (theirs, old) = (self.value(format!("load i32, ptr {place}")), self.value("load i32, ptr %v0"));
        let sum = self.value(format!("add i32 {theirs}, {old}"));
        self.line(format!("store i32 {sum}, ptr %v0"));
    }

    fn jump(&mut self, scope: &Scope) {
        let (condition, target, rest) =
            (self.condition(1), &scope.exits[self.random.usize(..scope.exits.len())], self.name("rest"));
        self.line(format!("br i1 {condition}, label %{target}, label %{rest}"));
        self.label(&rest);
    }

    fn selection(&mut self, scope: &Scope) {
        let (end, arms) = (self.name("end"), [(); 3].map(|()| self.name("arm")));
        let is_together = scope.is_together && self.random.u32(..3) == 0;
        let count = if is_together { 2 } else { self.random.usize(1..=3) };
        if count == 3 {
            let selector = self.index(9, 1);
            let cases: String =
                (1..8).map(|case| format!(" i32 {case}, label %{}", self.pick(&[&arms[1], &arms[2], &end]))).collect();
            self.line(format!("switch i32 {selector}, label %{} [{cases} ]", arms[0]));
        } else {
            let condition = if is_together { self.value("icmp ult i32 %n, 50") } else { self.condition(1) };
            self.line(format!(
                "br i1 {condition}, label %{}, label %{}",
                arms[0],
                if count == 1 { &end } else { &arms[1] }
            ));
        }
        for (position, arm) in arms[..count].iter().enumerate() {
            self.label(arm);
            self.statements(&Scope { exits: scope.exits.clone(), depth: scope.depth + 1, is_together });
            let falls_through = count == 3 && position < 2 && self.random.bool();
            self.line(format!("br label %{}", if falls_through { &arms[position + 1] } else { &end }));
        }
        self.label(&end);
    }

    fn repetition(&mut self, scope: &Scope) {
        let ([head, body, next, end], counter) =
            (["head", "body", "next", "end"].map(|prefix| self.name(prefix)), self.slot("i32"));
        let is_together = scope.is_together && self.random.bool();
        let bound = match (is_together, self.random.bool()) {
            (true, true) => self.value("urem i32 %n, 3"),
            // The same in all threads, though no analysis can tell.
            (true, false) => {
                let first = self.value("load i32, ptr %shared");
                self.value(format!("urem i32 {first}, 3"))
            }
            _ => self.index(4, 1),
        };
        let tests_first = self.random.bool();
        self.line(format!("store i32 0, ptr {counter}\n  br label %{}", if tests_first { &head } else { &body }));
        self.label(&body);
        let mut exits = scope.exits.clone();
        exits.extend([next.clone(), end.clone()].into_iter().filter(|_| !is_together));
        self.statements(&Scope { exits, depth: scope.depth + 1, is_together });
        self.line(format!("br label %{next}"));
        self.label(&next);
        let count = self.value(format!("load i32, ptr {counter}"));
        let count = self.value(format!("add i32 {count}, 1"));
        self.line(format!("store i32 {count}, ptr {counter}\n  br label %{head}"));
        self.label(&head);
        let count = self.value(format!("load i32, ptr {counter}"));
        let goes_on = self.value(format!("icmp ule i32 {count}, {bound}"));
        self.line(format!("br i1 {goes_on}, label %{body}, label %{end}"));
        self.label(&end);
    }
}
