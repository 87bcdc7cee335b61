//! Loops and other cycles, all of which end.

use super::{Counter, Generator, Scope};

/// The operands of `!llvm.loop`, which are nodes 0, 1 and so on.
pub(super) const HINTS: [&str; 6] = [
    r#"!"llvm.loop.unroll.enable""#,
    r#"!"llvm.loop.unroll.full""#,
    r#"!"llvm.loop.unroll.disable""#,
    r#"!"llvm.loop.unroll.count", i32 2"#,
    r#"!"llvm.loop.unroll.count", i32 3"#,
    r#"!"llvm.loop.mustprogress""#,
];

impl Generator {
    /// A `for` loop whose counter is between 0 and 7 in its body, though the test may see it shifted to the end of a range.
    pub(super) fn counted_loop(&mut self, scope: &Scope) {
        let ([head, body, next, end], slot) =
            (["head", "body", "next", "end"].map(|it| self.name(it)), self.slot("i32"));
        let is_together = scope.is_together && self.random.u32(..3) == 0;
        let [low, high] = [(0..3, 3), (3..8, 8)].map(|(range, bound)| match (self.random.bool(), is_together) {
            (true, _) => self.random.u32(range).to_string(),
            (_, true) => self.value(format!("urem i32 %n, {bound}")),
            _ => self.index(bound, 0),
        });
        let (rises, step) = (self.random.u32(..4) != 0, self.pick(&[1, 1, 1, 2, 3]));
        let (shift, flag, order) = match self.random.u32(..10) {
            0 => (i32::MAX - 10, "nsw", "s"),
            1 => (i32::MIN + 3, "", "s"),
            2 => (i32::MAX - 3, "", "u"),
            3 => (-11, "", "u"),
            4 if rises => (0, "", "u"),
            5 => (0, "", "s"),
            _ => (0, "nsw", "s"),
        };
        let [start, bound] =
            (if rises { [low, high] } else { [high, low] }).map(|it| self.value(format!("add i32 {it}, {shift}")));
        let counter = if shift == 0 { slot.clone() } else { self.slot("i32") };
        let tests_first = self.random.u32(..4) != 0;
        self.line(format!("store i32 {start}, ptr {counter}\n  br label %{}", if tests_first { &head } else { &body }));
        self.label(&body);
        let count = self.value(format!("load i32, ptr {counter}"));
        let count = self.value(format!("sub i32 {count}, {shift}"));
        self.line(format!("store i32 {count}, ptr {slot}"));
        self.counters.push(Counter { slot, is_exact: shift == 0 && flag == "nsw" });
        match self.random.u32(..4) {
            0 => self.assignment(),
            1 | 2 => (0..self.random.u32(1..3)).for_each(|_| self.write_memory()),
            _ => {
                let mut exits = scope.exits.clone();
                exits.extend([next.clone(), end.clone()].into_iter().filter(|_| !is_together));
                self.statements(&Scope { exits, depth: scope.depth + 1, is_together });
            }
        }
        self.counters.pop();
        self.line(format!("br label %{next}"));
        self.label(&next);
        let (count, (op, step)) = (
            self.value(format!("load i32, ptr {counter}")),
            match rises {
                true => ("add", step),
                false => self.pick(&[("add", -step), ("sub", step)]),
            },
        );
        let count = self.value(format!("{op} {flag} i32 {count}, {step}"));
        let hint = Some(self.random.usize(..2 * HINTS.len())).filter(|&it| it < HINTS.len());
        let hint = hint.map(|it| format!(", !llvm.loop !{it}")).unwrap_or_default();
        self.line(format!(
            "store i32 {count}, ptr {counter}\n  br label %{head}{}",
            if tests_first { &hint } else { "" }
        ));
        self.label(&head);
        let (count, relation) = (self.value(format!("load i32, ptr {counter}")), self.pick(&["t", "e"]));
        let goes_on =
            self.value(format!("icmp {order}{}{relation} i32 {count}, {bound}", if rises { "l" } else { "g" }));
        self.line(format!("br i1 {goes_on}, label %{body}, label %{end}{}", if tests_first { "" } else { &hint }));
        self.label(&end);
        if self.random.bool() {
            let (last, old) = (self.value(format!("load i32, ptr {counter}")), self.value("load i32, ptr %v1"));
            let sum = self.value(format!("add i32 {last}, {old}"));
            self.line(format!("store i32 {sum}, ptr %v1"));
        }
    }

    /// A cycle that can be entered anywhere, and that runs until its fuel is spent.
    pub(super) fn tangle(&mut self, scope: &Scope) {
        let (knots, end) =
            ((0..self.random.u32(2..5)).map(|_| self.name("knot")).collect::<Vec<_>>(), self.name("end"));
        let fuel = self.slot("i32");
        let branch = |this: &mut Self| {
            let (condition, [first, second]) =
                (this.condition(0), [(); 2].map(|()| &knots[this.random.usize(..knots.len())]));
            this.line(format!("br i1 {condition}, label %{first}, label %{second}"));
        };
        self.line(format!("store i32 4, ptr {fuel}"));
        branch(self);
        for knot in &knots {
            self.label(knot);
            self.statements(&Scope { exits: scope.exits.clone(), depth: scope.depth + 2, is_together: false });
            let (left, onward) = (self.value(format!("load i32, ptr {fuel}")), self.name("onward"));
            let (left, is_spent) =
                (self.value(format!("sub i32 {left}, 1")), self.value(format!("icmp eq i32 {left}, 0")));
            self.line(format!("store i32 {left}, ptr {fuel}\n  br i1 {is_spent}, label %{end}, label %{onward}"));
            self.label(&onward);
            branch(self);
        }
        self.label(&end);
    }

    pub(super) fn repetition(&mut self, scope: &Scope) {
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
