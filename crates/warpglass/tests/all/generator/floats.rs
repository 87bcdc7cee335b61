//! Halves and doubles of any bits. Every target has to get these exactly right, in hardware or in software.

use super::Generator;

impl Generator {
    /// Any number, a small one, or one near `near`, so that sums cancel.
    fn any_float(&mut self, ty: &str, width: u32, depth: u32, near: Option<&str>) -> String {
        let mut bits = self.expression(width, depth);
        match (self.random.u32(..4), near) {
            (0, _) => {
                let cast = self.pick(&["sitofp", "uitofp"]);
                return self.value(format!("{cast} i{width} {bits} to {ty}"));
            }
            (1, Some(near)) => {
                let model = self.value(format!("bitcast {ty} {near} to i{width}"));
                let low = self.random.u32(1..width);
                bits = self.value(format!("lshr i{width} {bits}, {low}"));
                bits = self.value(format!("xor i{width} {bits}, {model}"));
            }
            (2, _) => {}
            _ => {
                let odd = (self.random.i64(..) | 1 << (64 - width)) >> (64 - width);
                bits = self.value(format!("mul i{width} {bits}, {odd}"));
            }
        }
        let value = self.value(format!("bitcast i{width} {bits} to {ty}"));
        self.without_nan(ty, &value)
    }

    /// The bits of a NaN are the target's choice.
    fn without_nan(&mut self, ty: &str, value: &str) -> String {
        let is_nan = self.value(format!("fcmp uno {ty} {value}, 0.0"));
        self.value(format!("select i1 {is_nan}, {ty} 3.0, {ty} {value}"))
    }

    pub(super) fn half_or_double(&mut self, depth: u32) -> (String, u32) {
        let (ty, width) = self.pick(&[("half", 16), ("double", 64)]);
        let a = self.any_float(ty, width, depth / 2, None);
        let b = self.any_float(ty, width, 0, Some(&a));
        let result = match self.random.u32(..9) {
            0 => {
                let function = self.pick(&["floor", "ceil", "trunc", "rint", "round", "fabs", "sqrt"]);
                self.value(format!("call {ty} @llvm.{function}.f{width}({ty} {a})"))
            }
            1 => {
                let product = self.value(format!("fmul {ty} {a}, {b}"));
                let negated = self.value(format!("fneg {ty} {product}"));
                let negated = self.without_nan(ty, &negated);
                let c = self.any_float(ty, width, 0, Some(&negated));
                self.value(format!("call {ty} @llvm.fma.f{width}({ty} {a}, {ty} {b}, {ty} {c})"))
            }
            2 => {
                let function = self.pick(&["minimum", "maximum", "copysign"]);
                self.value(format!("call {ty} @llvm.{function}.f{width}({ty} {a}, {ty} {b})"))
            }
            3 => {
                let predicate = self.pick(&["oeq", "une", "olt", "ule", "ogt", "uge"]);
                return (self.value(format!("fcmp {predicate} {ty} {a}, {b}")), 1);
            }
            4 => {
                let (cast, to) = (self.pick(&["fptosi", "fptoui"]), self.pick(&[8, 32, 64]));
                return (self.value(format!("call i{to} @llvm.{cast}.sat.i{to}.f{width}({ty} {a})")), to);
            }
            5 => {
                let (there, back, other) =
                    if width == 16 { ("fpext", "fptrunc", "double") } else { ("fptrunc", "fpext", "half") };
                let converted = self.value(format!("{there} {ty} {a} to {other}"));
                let scaled = self.value(format!("fmul {other} {converted}, 0.8125"));
                self.value(format!("{back} {other} {scaled} to {ty}"))
            }
            _ => {
                let op = self.pick(&["fadd", "fsub", "fmul", "fdiv"]);
                self.value(format!("{op} {ty} {a}, {b}"))
            }
        };
        let result = self.without_nan(ty, &result);
        (self.value(format!("bitcast {ty} {result} to i{width}")), width)
    }
}
