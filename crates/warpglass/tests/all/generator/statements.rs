//! The kernel, and its statements but for loops.

use super::{Generator, Scope, THREADS, VARIABLES, variable_width};
use std::fmt::Write;

impl Generator {
    pub(super) fn kernel(&mut self) {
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
        self.set_up_memory();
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
        self.publish_record();
        self.line("ret void");
    }

    pub(super) fn statements(&mut self, scope: &Scope) {
        for _ in 0..self.random.u32(1..4) {
            match self.random.u32(..if scope.depth < 3 { 19 } else { 10 }) {
                0 => self.side_effect(),
                1 | 2 if scope.depth > 0 => self.jump(scope),
                3 | 4 if scope.is_together => self.exchange(),
                5 if scope.is_together && self.has_collectives && self.random.u32(..4) == 0 => self.block_vote(),
                5 if scope.is_together && self.has_collectives => self.warp_operation(),
                6 if self.random.u32(..3) == 0 => self.unusual_atomic(),
                8 | 9 => self.write_memory(),
                10..=12 => self.selection(scope),
                13 | 14 => self.repetition(scope),
                15..=17 => self.counted_loop(scope),
                18 => self.tangle(scope),
                _ => self.assignment(),
            }
        }
    }

    /// Mixing in the old value keeps every earlier statement visible in the result.
    pub(super) fn assignment(&mut self) {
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
        let theirs = self.value(format!("load i32, ptr {place}"));
        self.mix_into_first_variable(&theirs);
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
        let taken = self.slot("i32");
        self.line(format!("store i32 9, ptr {taken}"));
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
            self.line(format!("store i32 {position}, ptr {taken}"));
            let falls_through = count == 3 && position < 2 && self.random.bool();
            self.line(format!("br label %{}", if falls_through { &arms[position + 1] } else { &end }));
        }
        self.label(&end);
        if self.random.u32(..3) == 0 {
            // As after clang's clean-up blocks, the arm that ran decides the next branch.
            let (arm, rest) = (self.value(format!("load i32, ptr {taken}")), self.name("rest"));
            let (position, target) = (self.random.u32(..3), self.name("then"));
            let is_it = self.value(format!("icmp eq i32 {arm}, {position}"));
            self.line(format!("br i1 {is_it}, label %{target}, label %{rest}"));
            self.label(&target);
            self.assignment();
            self.line(format!("br label %{rest}"));
            self.label(&rest);
        }
    }
}
