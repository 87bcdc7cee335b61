//! The grammar of expressions, from the comma down to the postfix operators.

use super::*;
use conversions::Conversion;

/// Of a binary operator, from 1 for `||` up. Anything else has 0.
pub fn precedence(operator: &str) -> u8 {
    match operator {
        "||" => 1,
        "&&" => 2,
        "|" => 3,
        "^" => 4,
        "&" => 5,
        "==" | "!=" => 6,
        "<" | "<=" | ">" | ">=" => 7,
        "<<" | ">>" => 8,
        "+" | "-" => 9,
        "*" | "/" | "%" => 10,
        _ => 0,
    }
}

/// For `+=` that is `+`, and for `=` nothing.
pub(super) fn assigning(operator: &str) -> Option<&str> {
    operator
        .strip_suffix('=')
        .filter(|rest| matches!(*rest, "" | "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "<<" | ">>"))
}

impl Compiler {
    pub(super) fn expression(&mut self) -> Result<Expr> {
        let mut expr = self.assignment()?;
        while self.eat(",") {
            expr = self.assignment()?;
            expr = if self.is_cpp() { expr } else { self.rvalue(expr)? };
        }
        Ok(expr)
    }

    pub(super) fn assignment(&mut self) -> Result<Expr> {
        self.nested(|this| {
            let mark = this.mark();
            let left = this.binary(1)?;
            if this.stop == Some(this.at) {
                return Ok(left);
            } else if this.is("?") {
                return this.choice(left);
            } else if assigning(this.text()).is_none() {
                return Ok(left);
            }
            let operator = this.next();
            // C++ works out the right side first, and clang does so for C too.
            let source = this.ahead_of(mark, |this| match this.argument()? {
                braces @ Expr { form: Form::Braces(_), .. } => this.convert(braces, &left.ty, Conversion::Implicit),
                functions @ Expr { form: Form::Functions(_), .. } => Ok(functions),
                source => this.rvalue(source),
            })?;
            this.assign(assigning(&operator.text).unwrap_or_default(), operator.span, left, source)
        })
    }

    /// An expression, or a list in braces.
    pub(super) fn argument(&mut self) -> Result<Expr> {
        if !self.is("{") || !self.is_cpp() {
            return self.assignment();
        }
        let (start, at) = (self.span(), self.at);
        self.skip();
        Ok(Expr { form: Form::Braces(at), ..Expr::nothing(self.since(start)) })
    }

    /// Takes the operators that bind at least as tightly as `least`.
    pub(super) fn binary(&mut self, least: u8) -> Result<Expr> {
        let mut left = self.unary()?;
        loop {
            let level = precedence(self.text());
            if level < least || self.stop == Some(self.at) || self.in_angles && matches!(self.text(), ">" | ">>") {
                return Ok(left);
            } else if level <= 2 {
                left = self.logical(left)?;
                continue;
            }
            let (operator, first) = (self.next(), self.rvalue(left)?);
            let second = self.nested(|this| this.binary(level + 1))?;
            left = self.operate(&operator.text, operator.span, first, second)?;
        }
    }

    pub(super) fn unary(&mut self) -> Result<Expr> {
        let is_cast = self.is("(") && self.is_type_in_brackets();
        match self.text() {
            "+" | "-" | "~" | "!" | "*" | "&" | "++" | "--" => self.nested(Self::prefixed),
            "sizeof" | "_Alignof" | "alignof" | "__alignof__" | "__alignof" => self.nested(Self::measure),
            "new" if self.is_cpp() => self.nested(Self::new_expression),
            "delete" if self.is_cpp() => self.nested(Self::delete_expression),
            _ if is_cast => self.nested(Self::cast),
            _ => self.primary().and_then(|expr| self.postfix(expr)),
        }
    }

    /// Tells `(float)` and `(int (*)[4])` from C++'s `(float(x) + 1)`.
    pub(super) fn is_type_in_brackets(&mut self) -> bool {
        self.starts_type(self.at + 1) && !self.is_construction(self.at + 1)
    }

    fn prefixed(&mut self) -> Result<Expr> {
        let operator = self.next();
        let operand = self.wanting_place(matches!(&*operator.text, "&" | "++" | "--"), Self::unary)?;
        let span = self.since(operator.span);
        match (&*operator.text, &operand.form) {
            ("*", _) => self.dereference(operand, span),
            ("&", Form::Functions(_)) => Ok(operand),
            ("&", Form::Place(place)) if place.bits.is_none() => {
                self.frame.unset.remove(&place.address);
                Ok(Expr::value(operand.ty.pointer(), span, place.address))
            }
            ("&", _) => Err(mistyped(operand.span, "this has no address")),
            ("++" | "--", _) => self.step(&operator, operand).map(|[_, new]| Expr { span, ..new }),
            (other, _) => self.operate_unary(other, span, operand),
        }
    }

    fn cast(&mut self) -> Result<Expr> {
        let start = self.span();
        let ty = self.bracketed("(", Self::type_name)?;
        if self.is("{") {
            let literal = self.braced_value(&ty, "literal")?;
            return self.postfix(literal);
        }
        let operand = self.unary()?;
        self.frame.span = self.since(start);
        self.convert(operand, &ty, Conversion::Cast).map(|it| Expr { span: self.since(start), ..it })
    }

    fn measure(&mut self) -> Result<Expr> {
        let operator = self.next();
        let is_type = self.is("(") && self.is_type_in_brackets() && self.text_at(self.after(self.at)) != "{";
        let ty = if is_type {
            self.bracketed("(", Self::type_name)?
        } else {
            let operand = self.unevaluated(Self::unary)?;
            if operand.place().is_some_and(|it| it.bits.is_some()) {
                return Err(mistyped(operand.span, "a bit-field has no size in bytes"));
            }
            operand.ty
        };
        let (ty, span) = (ty.referent().unwrap_or(&ty), self.since(operator.span));
        self.require_complete(ty, span)?;
        self.frame.span = span;
        let value =
            if operator.is("sizeof") { self.size_value(ty) } else { self.module.number(Type::I64, self.align_of(ty)) };
        Ok(Expr::value(Ty::int(64, false), span, value))
    }

    fn postfix(&mut self, mut expr: Expr) -> Result<Expr> {
        loop {
            let start = expr.span;
            expr = match self.text() {
                _ if self.stop == Some(self.at) => return Ok(expr),
                "[" => {
                    let base = if expr.ty.is_aggregate() { expr } else { self.rvalue(expr)? };
                    let index = self.wanting_place(false, |this| this.bracketed("[", Self::expression))?;
                    self.subscript(base, index, self.since(start))?
                }
                "(" => self.call(expr)?,
                "<<<" => self.launch(expr)?,
                "." | "->" => self.member(expr)?,
                "++" | "--" => {
                    let operator = self.next();
                    let [old, _] = self.step(&operator, expr)?;
                    Expr { span: self.since(start), ..old }
                }
                _ => return Ok(expr),
            };
        }
    }

    pub(super) fn member(&mut self, mut record: Expr) -> Result<Expr> {
        let (operator, name, start) = (self.next(), self.word()?, record.span);
        let is_pointer = record.ty.decayed().pointee().is_some();
        if operator.is("->") != is_pointer && record.ty.decayed().pointee().unwrap_or(&record.ty).is_aggregate() {
            let error =
                mistyped(operator.span, format!("`{}` does not go with {}", operator.text, self.describe(&record.ty)));
            return Err(error.with_replacement(if is_pointer { "->" } else { "." }.to_owned()));
        } else if is_pointer {
            record = self.dereference(record, start)?;
        }
        let path = self.member_path(&record.ty, &name.text);
        if path.is_none() && self.is("(") && self.is_cpp() {
            return self.method(record, &name);
        }
        let path = path.ok_or_else(|| self.no_member(&record.ty, &name))?;
        (record.span, self.frame.span) = (self.since(start), self.since(start));
        for (_, field) in path {
            let place = record.place().ok_or_else(|| mistyped(start, "this has no members"))?;
            record = self.field(&record, place, &field);
        }
        Ok(record)
    }
}
