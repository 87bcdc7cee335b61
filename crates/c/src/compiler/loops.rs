//! `for`, `while` and `do`, and `#pragma unroll`.

use super::*;

impl Compiler {
    pub(super) fn pragma(&mut self) -> Result<()> {
        let (start, kind) = (self.span(), self.tokens[self.at + 1].clone());
        if kind.is("omp") {
            return self.directive();
        } else if kind.is("acc") {
            return Err(Diagnostic::unsupported(start, "OpenACC"));
        }
        self.at += 2;
        let count = if kind.is("nounroll") {
            Some(1)
        } else if self.is(";") {
            None
        } else {
            Some(self.constant_integer()?)
        };
        self.expect(";")?;
        let property = match count {
            None => ("llvm.loop.unroll.enable", None),
            Some(0 | 1) => ("llvm.loop.unroll.disable", None),
            Some(count @ 2..=0x7fff_ffff) => {
                ("llvm.loop.unroll.count", Some(self.module.number(Type::I32, count as u64)))
            }
            Some(_) => return Err(mistyped(start, "a loop is unrolled a positive number of times")),
        };
        if !matches!(self.text(), "for" | "while" | "do") {
            self.warn(syntax(start, "no loop follows this, so it does nothing"));
            return if self.is("}") { Ok(()) } else { self.statement() };
        }
        let hints = self.module.with_loop_property(
            Attachments::NONE,
            property.0,
            property.1.and_then(Value::as_const).map(MdOperand::Const).as_slice(),
        );
        self.block(|this| this.loop_statement(hints))
    }

    pub(super) fn loop_statement(&mut self, hints: Attachments) -> Result<()> {
        let keyword = self.next();
        self.frame.span = keyword.span;
        let [test, body, step, end] =
            ["cond", "body", "inc", "end"].map(|part| self.new_block(&format!("{}.{part}", keyword.text)));
        let decide = |this: &mut Self, read: fn(&mut Self) -> Result<Expr>| {
            let condition = read(this)?;
            this.frame.span = condition.span;
            this.condition_of(condition).map(|condition| this.branch(condition, [body, end]))
        };
        let latches = match &*keyword.text {
            "do" => {
                self.fall_into(body);
                self.body_with_exits(Some(end), Some((test, Attachments::NONE)))?;
                self.fall_into(test);
                self.expect("while")?;
                let [latches, _] = decide(self, |this| this.bracketed("(", Self::expression))?;
                self.expect(";").map(|()| latches)?
            }
            "while" => {
                self.fall_into(test);
                decide(self, |this| this.bracketed("(", Self::condition))?;
                self.enter(body);
                self.body_with_exits(Some(end), Some((test, hints)))?;
                self.builder().br(test);
                vec![self.frame.block]
            }
            _ if self.is_range_loop() => {
                self.range_loop([test, body, step, end])?;
                vec![self.frame.block]
            }
            _ => {
                self.expect("(")?;
                if !self.eat(";") {
                    self.simple_statement()?;
                }
                self.frame.span = keyword.span;
                self.fall_into(test);
                if self.is(";") {
                    self.builder().br(body);
                } else {
                    decide(self, Self::condition)?;
                }
                self.expect(";")?;
                let increment = self.at;
                self.at = self.find(increment, &[]);
                self.expect(")")?;
                self.enter(body);
                self.frame.span = keyword.span;
                self.body_with_exits(Some(end), Some((step, Attachments::NONE)))?;
                self.fall_into(step);
                self.visit(increment, |this| {
                    if this.is(")") { Ok(()) } else { this.expression().and_then(|_| this.expect(")")) }
                })?;
                self.frame.span = keyword.span;
                self.builder().br(test);
                vec![self.frame.block]
            }
        };
        for latch in latches {
            let jump = self.frame.body.terminator(latch);
            self.frame.body[jump].metadata = hints;
        }
        self.enter(end);
        Ok(())
    }

    fn is_range_loop(&self) -> bool {
        self.is_cpp() && self.is("(") && self.text_at(self.find(self.at + 1, &[":", ";", "?"])) == ":"
    }

    /// `(T x : array)` and the body. Ends with the jump back to the test.
    fn range_loop(&mut self, [test, body, step, end]: [Block; 4]) -> Result<()> {
        let (span, counter_type) = (self.frame.span, Ty::int(64, true));
        let (name, declared, range) = self.bracketed("(", |this| {
            let specifiers = this.specifiers()?;
            let (name, declared) = this.named_declarator(&specifiers)?;
            this.expect(":")?;
            Ok((name, declared, this.range()?))
        })?;
        let Kind::Array(_, Len::Fixed(len)) = range.ty.kind else {
            return Err(self.beyond(range.span, "a loop over anything but an array of fixed length"));
        };
        self.frame.span = span;
        let counter = Expr::at(counter_type.clone(), span, self.temporary("range.index", &counter_type, span)?);
        let [zero, one, len] = [0, 1, len].map(|number| self.integer(counter_type.clone(), span, number));
        self.assign("", span, counter.clone(), zero)?;
        self.fall_into(test);
        let goes_on = self.operate("<", span, counter.clone(), len).and_then(|it| self.condition_of(it))?;
        self.branch(goes_on, [body, end]);
        self.enter(body);
        let element = self.subscript(range, counter.clone(), declared.span)?;
        self.variable_from(&name, &declared, element)?;
        self.body_with_exits(Some(end), Some((step, Attachments::NONE)))?;
        self.fall_into(step);
        self.assign("+", span, counter, one)?;
        self.builder().br(test);
        Ok(())
    }

    /// A list in braces is an array of the type of its first value.
    fn range(&mut self) -> Result<Expr> {
        if !self.is("{") {
            return self.expression();
        }
        let element = self.visit(self.at + 1, |this| this.unevaluated(Self::assignment))?.value_type();
        self.require_complete(&element, self.span())?;
        self.braced_value(&Kind::Array(Rc::new(element), Len::Unknown).into(), "range")
    }
}
