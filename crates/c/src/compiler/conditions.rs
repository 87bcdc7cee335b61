//! The operators that branch: `&&`, `||` and `?:`.

use super::*;
use conversions::{Conversion, points_alike};

impl Compiler {
    pub(super) fn condition_of(&mut self, expr: Expr) -> Result<Value> {
        self.converted(expr, &Kind::Bool.into())
    }

    /// Ends the current block. If the condition is the result of `&&` or `||`, their branches go straight to the
    /// targets. Gives the blocks that lead to each target.
    pub(super) fn branch(&mut self, condition: Value, targets: [Block; 2]) -> [Vec<Block>; 2] {
        let (join, mut sources) = (self.frame.block, [Vec::new(), Vec::new()]);
        let mut work = vec![(condition, join)];
        while let Some((condition, block)) = work.pop() {
            let body = &mut self.frame.body;
            let is_alone = |&phi: &Inst| body.first_inst(block) == Some(phi) && body.last_inst(block) == Some(phi);
            let is_logical =
                |&phi: &Inst| body[phi].op == Op::Phi && body[phi].name == Some(self.module.symbols.intern("logical"));
            let Some(phi) = condition.as_inst().filter(is_alone).filter(is_logical) else {
                Builder::at_end(&mut self.module, body, block, self.frame.span)
                    .cond_br(condition, targets[0], targets[1]);
                sources.iter_mut().for_each(|list| list.push(block));
                continue;
            };
            for (value, source) in body[phi].incoming().collect::<Vec<_>>() {
                let jump = body.terminator(source);
                if let Some(truth) = self.module.as_int(value) {
                    body[jump].replace_operand(block, targets[1 - truth as usize]);
                    sources[1 - truth as usize].push(source);
                } else {
                    body.remove(jump);
                    work.push((value, source));
                }
            }
            body.remove(phi);
        }
        sources
    }

    /// A whole chain of the one operator, after its first operand.
    pub(super) fn logical(&mut self, first: Expr) -> Result<Expr> {
        let (operator, start) = (self.token().text.clone(), first.span);
        let (deciding, stem) = if &*operator == "||" { (true, "lor") } else { (false, "land") };
        let (decided, end) = (self.module.bool(deciding), self.new_block(&format!("{stem}.end")));
        let (mut value, mut early) = (self.condition_of(first)?, Vec::new());
        while self.is(&operator) {
            self.frame.span = self.next().span;
            let operand = |this: &mut Self| this.binary(precedence(&operator) + 1).and_then(|it| this.condition_of(it));
            if value == decided {
                self.unevaluated(operand)?;
                continue;
            } else if self.module.as_int(value).is_none() {
                let next = self.new_block(&format!("{stem}.rhs"));
                let [if_true, if_false] = self.branch(value, if deciding { [end, next] } else { [next, end] });
                early.extend(if deciding { if_true } else { if_false });
                self.enter(next);
            }
            value = operand(self)?;
        }
        if !early.is_empty() {
            let entries = early.into_iter().map(|block| (decided, block)).chain([(value, self.frame.block)]).collect();
            self.fall_into(end);
            value = self.join("logical", entries);
        }
        Ok(self.truth(self.since(start), value))
    }

    fn join(&mut self, name: &str, entries: Vec<(Value, Block)>) -> Value {
        let operands: Vec<_> = entries.iter().flat_map(|&(value, block)| [value, block.into()]).collect();
        let phi = InstData::new(Op::Phi, self.type_of(operands[0]), &operands, self.frame.span);
        let name = Some(self.module.symbols.intern(name));
        self.builder().insert(InstData { name, ..phi }).into()
    }

    /// At the `?`.
    pub(super) fn choice(&mut self, condition: Expr) -> Result<Expr> {
        let (start, at) = (condition.span, self.next().span);
        self.frame.span = at;
        let condition = self.condition_of(condition)?;
        let first: fn(&mut Self) -> Result<Expr> =
            |this| this.expression().and_then(|it| this.expect(":").map(|()| it));
        let readers = [first, Self::assignment];
        if let Some(truth) = self.module.as_int(condition) {
            let mut read = |index: usize| {
                if truth as usize != index { readers[index](self) } else { self.unevaluated(readers[index]) }
            };
            let arms = [read(0)?, read(1)?];
            let ty = self.choice_type(&arms, at)?;
            let chosen = self.convert(arms[1 - truth as usize].clone(), &ty, Conversion::Cast)?;
            return Ok(Expr { span: self.since(start), ..chosen });
        }
        let [then, otherwise, end] = ["cond.true", "cond.false", "cond.end"].map(|name| self.new_block(name));
        self.branch(condition, [then, otherwise]);
        let mut read = |index: usize| {
            self.enter([then, otherwise][index]);
            readers[index](self).map(|arm| (arm, self.frame.block))
        };
        let ((first, first_end), (second, second_end)) = (read(0)?, read(1)?);
        let (arms, span) = ([first, second], self.since(start));
        let ty = self.choice_type(&arms, at)?;
        let copy = if ty.is_aggregate() { Some(self.temporary("cond", &ty, span)?) } else { None };
        let mut entries = Vec::new();
        for (arm, block) in arms.into_iter().zip([first_end, second_end]) {
            (self.frame.block, self.frame.span) = (block, at);
            let arm = self.convert(arm, &ty, Conversion::Cast)?;
            match (copy, &ty.kind, arm.place()) {
                (Some(copy), ..) => _ = self.store(copy, &ty, arm)?,
                (_, Kind::Void, _) => {}
                (_, Kind::Reference(_), Some(place)) => entries.push((place.address, self.frame.block)),
                _ => entries.push((self.scalar(arm)?.0, self.frame.block)),
            }
            self.builder().br(end);
        }
        self.enter(end);
        if entries.is_empty() {
            return Ok(copy.map_or(Expr::nothing(span), |copy| Expr::at(ty.qualified(true, false), span, copy)));
        }
        let value = self.join("cond", entries);
        Ok(ty.referent().map_or(Expr::value(ty.clone(), span, value), |target| self.referent(target, span, value)))
    }

    fn choice_type(&mut self, arms: &[Expr; 2], at: Span) -> Result<Ty> {
        // Choosing an address keeps both variables in memory, so that is done only where a reference may be wanted.
        let are_places = arms.iter().all(|arm| arm.place().is_some_and(|it| it.bits.is_none() && it.known.is_none()));
        let is_wanted = self.frame.wants_place || self.frame.result.referent().is_some() || self.is_assigned_next();
        if are_places && is_wanted && self.is_cpp() && arms[0].ty.plain() == arms[1].ty.plain() {
            return Ok(
                Kind::Reference(Rc::new(arms[0].ty.qualified(arms[1].ty.is_const, arms[1].ty.is_volatile))).into()
            );
        }
        let mut type_of = |arm: &Expr| match arm.form {
            Form::Functions(_) => self.function_pointer(arm, None).map(|pointer| pointer.ty),
            _ => Ok(arm.value_type()),
        };
        let (first, second) = (type_of(&arms[0])?, type_of(&arms[1])?);
        let null = self.module.zero(Type::PTR);
        let is_null = |arm: &Expr| matches!(arm.form, Form::Value(value) if value == null || self.module.as_int(value) == Some(0));
        Ok(match (first.pointee(), second.pointee()) {
            _ if first == second && (self.is_cpp() || !first.is_arithmetic()) => first,
            _ if first.is_arithmetic() && second.is_arithmetic() => first.common(&second),
            (Some(_), _) if is_null(&arms[1]) => first,
            (_, Some(_)) if is_null(&arms[0]) => second,
            (Some(a), Some(b)) if points_alike(a, b) => (if b.kind == Kind::Void { b } else { a })
                .qualified(a.is_const | b.is_const, a.is_volatile | b.is_volatile)
                .pointer(),
            _ if first.kind == Kind::Void || second.kind == Kind::Void => Kind::Void.into(),
            _ => {
                return Err(mistyped(
                    at,
                    format!("the choices are {} and {}", self.describe(&first), self.describe(&second)),
                ));
            }
        })
    }

    /// Whether the tokens go on as in `).x = 1`.
    fn is_assigned_next(&self) -> bool {
        let mut at = self.at;
        while at < self.at + crate::NESTING && matches!(self.text_at(at), ")" | ".") {
            at += 1 + usize::from(self.text_at(at) == ".");
        }
        at > self.at && (expressions::assigning(self.text_at(at)).is_some() || matches!(self.text_at(at), "++" | "--"))
    }

    pub(super) fn wanting_place<T>(&mut self, is_wanted: bool, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.frame.wants_place, is_wanted);
        let outcome = read(self);
        self.frame.wants_place = outer;
        outcome
    }
}
