//! Statements. Each has at most one side effect between two sequence points.

use super::Generator;
use super::expressions::{Expr, binary};

impl Generator {
    pub(super) fn print(&mut self, value: &Expr) {
        let (format, ty) = if value.ty.is_float { ("%.17g", "double") } else { ("%lld", "long long") };
        // Adding 0 loses the sign of a zero, which GCC's folding does not always keep.
        self.line(format!("printf(\"{format}\\n\", ({ty})({}) + 0);", value.text));
    }

    /// Gives an expression with a side effect.
    fn change(&mut self) -> String {
        let (target, operator, value) = (self.variable(), self.operator(), self.expression(3));
        let value = if target.width.is_some() { value.integral() } else { value };
        let (old, name) = (self.read(&target), &target.text);
        let [whole, left, right] = binary(operator, old.clone(), value.clone());
        let is_whole = target.width.is_none_or(|width| width < 32 || target.ty.bits == 32);
        let is_compound = !matches!(operator, "<" | "<=" | ">" | ">=" | "==" | "!=" | "&&" | "||") && is_whole;
        let wraps =
            !target.ty.is_float && target.ty.bits > 1 && (target.ty.bits < 32 || !target.ty.is_signed) && is_whole;
        match self.random.u32(..6) {
            0 if wraps => self.pick(&["@++", "@--", "++@", "--@"]).replace('@', name),
            0..=3 if is_compound && left.text == old.text && whole.fit_for(target.ty).text == whole.text => {
                format!("{name} {operator}= {}", right.text)
            }
            _ => format!("{name} = {}", value.fit_for(target.ty).text),
        }
    }

    fn block(&mut self, depth: u32, is_in_loop: bool) {
        let outer = (self.variables.len(), self.objects.len());
        self.line("{");
        if self.one_in(4) {
            self.declaration(false);
        }
        (0..self.random.u32(1..4)).for_each(|_| self.statement(depth - 1, is_in_loop));
        self.line("}");
        self.variables.truncate(outer.0);
        self.objects.truncate(outer.1);
    }

    pub(super) fn statement(&mut self, depth: u32, is_in_loop: bool) {
        let (condition, counter) = (self.expression(2), self.name("i"));
        match self.random.u32(..if depth == 0 { 10 } else { 15 }) {
            0..=2 => {
                let value = self.expression(4);
                self.print(&value);
            }
            3 => {
                let (first, second, operator) = (self.change(), self.change(), self.pick(&["&&", "||", ","]));
                self.line(format!(
                    "printf(\"%d\\n\", ({} ? ({first}) {operator} ({second}) : 0) != 0);",
                    condition.at_least(4)
                ));
            }
            4 => {
                let change = self.change();
                self.line(format!("printf(\"%.17g\\n\", (double)({change}) + 0);"));
            }
            5 if is_in_loop => {
                let keyword = self.pick(&["break", "continue"]);
                self.line(format!("if ({}) {keyword};", condition.text));
            }
            6 if !self.objects.is_empty() => {
                let (target, index) = self.pick(&self.objects.clone());
                let (source, _) =
                    self.pick(&self.objects.iter().filter(|it| it.1 == index).cloned().collect::<Vec<_>>());
                let tag = self.records[index].name.split(' ').nth(1).unwrap().to_owned();
                self.line(format!("{target} = same_{tag}({} ? {source} : {target});", condition.at_least(4)));
            }
            5..=9 => {
                let change = self.change();
                self.line(format!("{change};"));
            }
            10 | 11 => {
                self.line(format!("if ({})", condition.text));
                self.block(depth, is_in_loop);
                if self.random.bool() {
                    self.line("else");
                    self.statement(depth - 1, is_in_loop);
                }
            }
            12 => {
                let (head, tail) = self.pick(&[
                    ("for (int @ = 0; @ < 3; @++)", ""),
                    ("int @ = 3; while (@--)", ""),
                    ("int @ = 0; do", "while (++@ < 2);"),
                ]);
                self.line(format!("{{ {}", head.replace('@', &counter)));
                self.block(depth, true);
                self.line(format!("{} }}", tail.replace('@', &counter)));
            }
            13 => {
                self.line(format!("switch ({}) {{", condition.masked(3).text));
                let mut labels = ["case 0:", "case 1: case 7:", "case 1 + 1:", "default:"];
                self.random.shuffle(&mut labels);
                for label in &labels[..self.random.usize(1..5)] {
                    self.line(label);
                    self.block(depth, is_in_loop);
                    let ending = self.pick(&["break;", ""]);
                    self.line(ending);
                }
                self.line("}");
            }
            _ => {
                self.line(format!("{{ if ({}) goto {counter};", condition.text));
                self.block(depth, is_in_loop);
                self.line(format!("{counter}:; }}"));
            }
        }
    }
}
