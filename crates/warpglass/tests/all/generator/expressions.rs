//! Values without side effects.

use super::{Generator, VARIABLES, WIDTHS, variable_width};

impl Generator {
    pub(super) fn constant(&mut self, width: u32) -> String {
        let choices =
            [0, 1, -1, 2, 3, 7, 64, 100, -17, 1 << (width - 1), self.random.i64(..), self.random.i64(-500..500)];
        (self.pick(&choices) << (64 - width) >> (64 - width)).to_string()
    }

    /// An `i32` below `bound`.
    pub(super) fn index(&mut self, bound: u32, depth: u32) -> String {
        let value = self.expression(32, depth);
        self.value(format!("urem i32 {value}, {bound}"))
    }

    pub(super) fn element(&mut self, ty: &str, base: &str, bound: u32, depth: u32) -> String {
        let index = self.index(bound, depth);
        self.value(format!("getelementptr inbounds {ty}, ptr {base}, i32 {index}"))
    }

    fn leaf(&mut self, width: u32) -> String {
        let (value, from) = match self.random.u32(..9) {
            8 if let Some(counter) = self.random.choice(self.counters.clone()) => {
                let value = self.value(format!("load i32, ptr {}", counter.slot));
                return self.resize(value, 32, width);
            }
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

    pub(super) fn expression(&mut self, width: u32, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(width) };
        let (value, from) = match self.random.u32(..18) {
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
            12 | 13 => self.read_memory(),
            14 => (self.flagged(depth), 32),
            15 => (self.idiom(depth), 32),
            16 if self.random.bool() => self.half_or_double(depth),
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

    /// Arithmetic on operands so small that its flags hold.
    fn flagged(&mut self, depth: u32) -> String {
        let (operand, signed) = (self.expression(32, depth), self.random.bool());
        let mut value = self.value(format!("{} i32 {operand}, 22", if signed { "ashr" } else { "lshr" }));
        for _ in 0..self.random.u32(1..4) {
            let (op, flag) = if signed {
                (self.pick(&["add", "sub", "mul", "shl"]), "nsw")
            } else {
                (self.pick(&["add", "mul", "shl"]), "nuw")
            };
            let constant = if signed && op != "shl" { self.random.i32(-9..9) } else { self.random.i32(0..5) };
            value = self.value(format!("{op} {flag} i32 {value}, {constant}"));
        }
        let (op, divisor) = (self.pick(&["sdiv", "srem", "ashr", "lshr", "add"]), self.pick(&[1, 2, 3, 4, 8]));
        self.value(format!("{op} i32 {value}, {divisor}"))
    }

    /// Forms in which one value appears twice, as most of the simplifier's rules need.
    fn idiom(&mut self, depth: u32) -> String {
        let mut pool = vec![self.expression(32, depth / 2), self.expression(32, 0), self.constant(32), "0".to_owned()];
        for _ in 0..self.random.u32(2..6) {
            let [a, b, c, d] = [(); 4].map(|()| pool[self.random.usize(..pool.len())].clone());
            let latest = pool[pool.len() - 1].clone();
            let amount = self.random.u32(1..32);
            pool.push(match self.random.u32(..8) {
                0 | 1 => {
                    let predicate = self.pick(&["eq", "ne", "ult", "uge", "slt", "sle", "sgt", "sge"]);
                    let condition = self.value(format!("icmp {predicate} i32 {a}, {b}"));
                    let (x, y) = self.pick(&[(&a, &b), (&b, &a), (&c, &d), (&latest, &a), (&a, &latest)]);
                    self.value(format!("select i1 {condition}, i32 {x}, i32 {y}"))
                }
                2 => {
                    let (first, second) = (self.pick(&["shl", "lshr", "ashr"]), self.pick(&["shl", "lshr", "ashr"]));
                    let (once, rotates) = (self.value(format!("{first} i32 {a}, {amount}")), self.random.bool());
                    let (of, amount) = if rotates { (&a, 32 - amount) } else { (&once, amount) };
                    let twice = self.value(format!("{second} i32 {of}, {amount}"));
                    if rotates { self.value(format!("or i32 {once}, {twice}")) } else { twice }
                }
                _ => {
                    let op = self.pick(&["add", "add", "sub", "sub", "mul", "and", "or", "xor"]);
                    let (x, y) = self.pick(&[(&latest, &a), (&a, &latest), (&a, &b)]);
                    self.value(format!("{op} i32 {x}, {y}"))
                }
            });
        }
        pool.pop().unwrap()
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

    pub(super) fn condition(&mut self, depth: u32) -> String {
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
