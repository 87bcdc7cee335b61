//! Statements, but for loops.

use super::*;
use conversions::Conversion;

/// Where `break` and `continue` go.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    /// `None` in a loop that OpenMP shares out.
    pub after: Option<Block>,
    /// `None` in a `switch`. A jump back to a loop's head has the loop's metadata.
    pub again: Option<(Block, Attachments)>,
    pub depth: usize,
    /// See [`Compiler::construct_id`].
    pub construct: usize,
}

pub(super) struct Switch {
    inst: Inst,
    ty: Ty,
    /// `None` is the default.
    seen: FxHashMap<Option<Value>, Span>,
    construct: usize,
}

pub(super) struct Label {
    block: Block,
    span: Span,
    /// Once it is defined, how many marks of the stack there were then.
    marks: Option<usize>,
    construct: usize,
}

impl Compiler {
    /// Up to a closing brace.
    pub(super) fn statements(&mut self) -> Result<()> {
        while !self.is("}") {
            self.statement()?;
        }
        Ok(())
    }

    /// A scope that may have variable-length arrays.
    pub(super) fn block<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (depth, outcome) = (self.scopes.depth(), self.scoped(read)?);
        self.release_stack(depth);
        self.frame.stack_marks.retain(|mark| mark.0 <= depth);
        Ok(outcome)
    }

    fn release_stack(&mut self, depth: usize) {
        if let Some(&(_, saved)) = self.frame.stack_marks.iter().find(|mark| mark.0 > depth) {
            self.call_named("llvm.stackrestore.p0", Type::VOID, &[saved]);
        }
    }

    pub(super) fn statement(&mut self) -> Result<()> {
        self.nested(|this| {
            let is_labelled = this.labels()?;
            while this.is("[") && this.text_at(this.at + 1) == "[" && this.is_cpp()
                || this.is("__attribute__") && this.text_at(this.after(this.at + 1)) == ";"
            {
                this.at = this.after(this.at + usize::from(!this.is("[")));
            }
            this.frame.span = this.span();
            match this.text() {
                "}" if is_labelled => Ok(()),
                "{" => this.block(|this| this.bracketed("{", Self::statements)),
                ";" => this.expect(";"),
                "if" => this.block(Self::if_chain),
                "switch" => this.block(Self::switch),
                "for" | "while" | "do" => this.block(|this| this.loop_statement(Attachments::NONE)),
                "#pragma" => this.pragma(),
                "break" | "continue" => this.leave(),
                "return" => this.return_statement(),
                "goto" => this.goto(),
                "asm" | "__asm" | "__asm__" => this.assembly(),
                _ => this.simple_statement(),
            }
        })
    }

    /// A declaration or an expression, with its `;`.
    pub(super) fn simple_statement(&mut self) -> Result<()> {
        if self.starts_declaration() { self.declaration() } else { self.expression().and_then(|_| self.expect(";")) }
    }

    /// In C++ it may declare a variable.
    pub(super) fn condition(&mut self) -> Result<Expr> {
        if !self.is_cpp() || !self.starts_declaration() {
            return self.expression();
        }
        let specifiers = self.specifiers()?;
        let (name, declared) = self.named_declarator(&specifiers)?;
        let span = declared.span;
        self.define_variable(&name, declared)?;
        if let Some(Binding::Object(object)) = self.lookup(&name) {
            Ok(self.object(&object, span))
        } else {
            Err(self.expected("`=`"))
        }
    }

    fn bracketed_condition(&mut self) -> Result<Expr> {
        self.bracketed("(", |this| {
            if this.is_cpp() && this.text_at(this.find(this.at, &[";"])) == ";" {
                this.simple_statement()?;
            }
            this.condition()
        })
    }

    /// An `else if` is not nested, so that a chain may have any length.
    fn if_chain(&mut self) -> Result<()> {
        let (mut end, mut scopes) = (None, 0);
        loop {
            let keyword = self.next();
            if self.is_cpp() && self.eat("constexpr") {
                let holds = self.bracketed("(", Self::constant_integer)? != 0;
                self.statement_if(holds)?;
                if holds && self.eat("else") {
                    self.statement_if(false)?;
                    break;
                } else if !self.eat("else") {
                    break;
                }
            } else {
                let condition = self.bracketed_condition()?;
                self.frame.span = keyword.span;
                let (condition, [then, otherwise]) =
                    (self.condition_of(condition)?, ["if.then", "if.else"].map(|name| self.new_block(name)));
                self.branch(condition, [then, otherwise]);
                self.enter(then);
                self.statement_if(true)?;
                self.frame.span = keyword.span;
                let has_else = self.eat("else");
                if !has_else {
                    self.frame.body[otherwise].name = Some(self.module.symbols.intern("if.end"));
                }
                let join = if has_else { *end.get_or_insert_with(|| self.new_block("if.end")) } else { otherwise };
                self.builder().br(join);
                self.enter(otherwise);
                if !has_else {
                    break;
                }
            }
            if !self.is("if") {
                self.statement_if(true)?;
                break;
            }
            self.scopes.push();
            scopes += 1;
        }
        (0..scopes).for_each(|_| self.scopes.pop());
        end.into_iter().for_each(|end| self.fall_into(end));
        Ok(())
    }

    fn statement_if(&mut self, is_wanted: bool) -> Result<()> {
        if is_wanted { self.block(Self::statement) } else { self.skip_statement() }
    }

    pub(super) fn skip_statement(&mut self) -> Result<()> {
        self.nested(|this| {
            loop {
                this.budget -= 1;
                match this.text() {
                    "{" => {
                        this.skip();
                        return Ok(());
                    }
                    "#pragma" => this.at = this.find(this.at, &[";"]) + 1,
                    "for" | "while" | "switch" => this.at = this.after(this.at + 1),
                    "do" => (this.next(), this.skip_statement()?).1,
                    "if" => {
                        this.at = this.after(this.find(this.at, &["("]));
                        this.skip_statement()?;
                        if !this.eat("else") {
                            return Ok(());
                        }
                    }
                    _ if this.is_word() && this.text_at(this.at + 1) == ":" => this.at += 2,
                    _ => {
                        this.at = this.find(this.at, &[";"]);
                        return this.expect(";");
                    }
                }
            }
        })
    }

    fn switch(&mut self) -> Result<()> {
        let (keyword, subject) = (self.next(), self.bracketed_condition()?);
        let ty = subject.value_type().promoted();
        if !ty.is_integer() || self.size_of(&ty) > 8 {
            return Err(self.mismatch(&subject.ty, &Ty::int(32, true), subject.span));
        }
        self.frame.span = keyword.span;
        let (value, end, construct) = (self.converted(subject, &ty)?, self.new_block("sw.end"), self.construct_id());
        let inst = self.builder().inst(Op::Switch, Type::VOID, &[value, end.into()]);
        self.enter_dead_code();
        self.frame.switches.push(Switch { inst, ty, seen: FxHashMap::default(), construct });
        self.body_with_exits(Some(end), None)?;
        self.frame.switches.pop();
        self.fall_into(end);
        Ok(())
    }

    pub(super) fn body_with_exits(&mut self, after: Option<Block>, again: Option<(Block, Attachments)>) -> Result<()> {
        let span = self.frame.span;
        self.frame.exits.push(Exit { after, again, depth: self.scopes.depth(), construct: self.construct_id() });
        self.block(Self::statement)?;
        self.frame.exits.pop();
        self.frame.span = span;
        Ok(())
    }

    /// Says whether there was any.
    fn labels(&mut self) -> Result<bool> {
        let (start, mut shared) = (self.at, None);
        loop {
            self.frame.span = self.span();
            if self.is("case") || self.is("default") {
                let block =
                    shared.unwrap_or_else(|| self.new_block(if self.is("case") { "sw.case" } else { "sw.default" }));
                if shared.replace(block).is_none() {
                    self.fall_into(block);
                }
                self.case(block)?;
            } else if self.text_at(self.at + 1) == ":" && self.is_name() {
                let name = self.next();
                let marks = self.frame.stack_marks.len();
                let label = self.label(&name)?;
                if label.marks.replace(marks).is_some() {
                    return Err(scopes::redefined(&name.text, name.span, label.span));
                }
                let block = label.block;
                label.span = name.span;
                self.frame.body[block].span = name.span;
                self.fall_into(block);
                shared = Some(block);
            } else {
                return Ok(self.at > start);
            }
            self.expect(":")?;
        }
    }

    fn case(&mut self, block: Block) -> Result<()> {
        let keyword = self.next();
        let Some(first) = keyword.is("case").then(|| self.constant_integer()).transpose()? else {
            return self.add_case(&keyword, None, block);
        };
        let last = if self.eat("...") { self.constant_integer()? } else { first };
        if last.saturating_sub(first) > 1024 {
            return Err(Diagnostic::too_large(self.since(keyword.span), "a range of cases spans at most 1024"));
        }
        (first..=last).try_for_each(|number| self.add_case(&keyword, Some(number), block))
    }

    fn add_case(&mut self, keyword: &Token, number: Option<i64>, block: Block) -> Result<()> {
        self.budget -= 1;
        let (span, construct) = (self.since(keyword.span), self.construct_id());
        let Some(switch) = self.frame.switches.last_mut().filter(|switch| switch.construct == construct) else {
            return Err(syntax(keyword.span, format!("this `{}` is in no `switch`", keyword.text)));
        };
        let ty = crate::layout::memory_type(&mut self.module, &switch.ty, &self.records);
        let value = number.map(|number| self.module.number(ty, number as u64));
        if let Some(earlier) = switch.seen.insert(value, span) {
            return Err(
                Diagnostic::error("redefined", span, "the `switch` has this case already").with_label(earlier, "here")
            );
        }
        let operands = &mut self.frame.body[switch.inst].operands;
        match value {
            Some(value) => operands.extend([value, block.into()]),
            None => operands[1] = block.into(),
        }
        Ok(())
    }

    fn label(&mut self, name: &Token) -> Result<&mut Label> {
        let (construct, symbol, body) =
            (self.construct_id(), self.module.symbols.intern(&name.text), &mut self.frame.body);
        let new =
            || Label { block: body.create_block(Some(symbol), name.span), span: name.span, marks: None, construct };
        let label = self.frame.labels.entry(name.text.clone()).or_insert_with(new);
        if label.construct == construct {
            Ok(label)
        } else {
            Err(openmp::crossing(name.span, "goto").with_label(label.span, "the other end"))
        }
    }

    pub(super) fn check_labels(&self) -> Result<()> {
        match self.frame.labels.iter().filter(|entry| entry.1.marks.is_none()).min_by_key(|entry| entry.1.span.start) {
            Some((name, label)) => {
                Err(Diagnostic::error("undefined", label.span, format!("there is no label `{name}`")))
            }
            None => Ok(()),
        }
    }

    fn goto(&mut self) -> Result<()> {
        let (_, name) = (self.next(), self.word()?);
        let &mut Label { block, marks, .. } = self.label(&name)?;
        if let Some(&(_, saved)) = marks.and_then(|marks| self.frame.stack_marks.get(marks)) {
            self.call_named("llvm.stackrestore.p0", Type::VOID, &[saved]);
        }
        self.builder().br(block);
        self.enter_dead_code();
        self.expect(";")
    }

    fn leave(&mut self) -> Result<()> {
        let keyword = self.next();
        let is_break = keyword.is("break");
        let exit = self.frame.exits.iter().rev().find(|exit| is_break || exit.again.is_some()).copied();
        let exit = exit.ok_or_else(|| syntax(keyword.span, format!("this `{}` is in no loop", keyword.text)))?;
        let target = if is_break { exit.after.map(|after| (after, Attachments::NONE)) } else { exit.again };
        let (target, metadata) = target
            .filter(|_| exit.construct == self.construct_id())
            .ok_or_else(|| openmp::crossing(keyword.span, &keyword.text))?;
        self.release_stack(exit.depth);
        let jump = self.builder().br(target);
        self.frame.body[jump].metadata = metadata;
        self.enter_dead_code();
        self.expect(";")
    }

    fn return_statement(&mut self) -> Result<()> {
        let (keyword, result) = (self.next(), self.frame.result.clone());
        if self.construct_id() != 0 {
            return Err(openmp::crossing(keyword.span, "return"));
        }
        let value = if self.is(";") {
            Expr::nothing(keyword.span)
        } else if self.is("{") {
            self.argument()?
        } else {
            self.expression()?
        };
        if (result.kind == Kind::Void) != matches!(value.form, Form::Nothing) {
            return Err(mistyped(value.span, format!("`{}` returns {}", self.frame.name, self.describe(&result))));
        }
        self.frame.span = keyword.span;
        let value = self.convert(value, &result, Conversion::Implicit)?;
        let returned = match (&result.kind, value.place()) {
            (Kind::Void, _) => None,
            (Kind::Record(_), _) => self.store(Place::new(Value::param(0), self.align_of(&result)), &result, value)?,
            (_, Some(place)) => Some(place.address),
            _ => Some(self.scalar(value)?.0),
        };
        self.builder().inst(Op::Ret, Type::VOID, returned.as_slice());
        self.enter_dead_code();
        self.expect(";")
    }
}
