//! `atomic`. Its statement's form is read off the tokens, so that each operand is evaluated once.

use super::*;
use conversions::Conversion;
use expressions::assigning;
use std::ops::Range;

type Tokens = Range<usize>;

/// What happens to the variable.
enum Change {
    Read,
    Set(Tokens),
    /// The operand is 1 if there is none, and has to bind at least as tightly as `least`.
    Apply {
        operator: String,
        operand: Option<Tokens>,
        least: u8,
        is_reversed: bool,
    },
    /// It becomes `new` if the comparison holds.
    Compare {
        relation: String,
        operand: Tokens,
        is_reversed: bool,
        new: Tokens,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Captures {
    Old,
    New,
    OldOnFailure,
    Outcome,
}

struct Operation {
    variable: Tokens,
    change: Change,
    is_postfix: bool,
    captures: Vec<(Tokens, Captures)>,
}

impl Compiler {
    fn same(&self, first: &Tokens, second: &Tokens) -> bool {
        first.len() == second.len()
            && first.clone().zip(second.clone()).all(|(a, b)| self.text_at(a) == self.text_at(b))
    }

    /// Around the first assignment operator that is in no bracket.
    fn sides(&self, tokens: &Tokens) -> Option<(Tokens, &str, Tokens)> {
        let top = std::iter::successors(Some(tokens.start), |&at| {
            Some(self.after(at)).filter(|&next| next < tokens.end && next > at)
        });
        top.filter(|&at| at < tokens.end)
            .find_map(|at| Some((tokens.start..at, assigning(self.text_at(at))?, at + 1..tokens.end)))
    }

    fn plain_sides(&self, tokens: &Tokens) -> Option<(Tokens, Tokens)> {
        self.sides(tokens).filter(|sides| sides.1.is_empty()).map(|sides| (sides.0, sides.2))
    }

    /// `x op e` or `e op x`: the operator, `e`, and whether that comes first.
    fn beside(&self, tokens: &Tokens, variable: &Tokens) -> Option<(String, Tokens, bool)> {
        let (after, before) = (
            tokens.start + variable.len(),
            tokens.end.checked_sub(variable.len() + 1).filter(|&at| at > tokens.start)?,
        );
        let is_operator = |at: usize| precedence(self.text_at(at)) > 2;
        if self.same(variable, &(tokens.start..after)) && is_operator(after) {
            return Some((self.text_at(after).to_owned(), after + 1..tokens.end, false));
        }
        (self.same(variable, &(before + 1..tokens.end)) && is_operator(before))
            .then(|| (self.text_at(before).to_owned(), tokens.start..before, true))
    }

    /// The one expression statement at `at`, in braces or not, without its `;`. Gives where it ends too.
    fn sole_statement(&self, at: usize) -> Option<(Tokens, usize)> {
        let braces = usize::from(self.text_at(at) == "{");
        let end = self.find(at + braces, &[";"]);
        (self.text_at(end) == ";" && (braces == 0 || self.text_at(end + 1) == "}"))
            .then_some((at + braces..end, end + 1 + braces))
    }

    /// An update, a write or an `if`. `outcome` is a statement `r = x == e` before it.
    fn operation_of(&self, tokens: &Tokens, outcome: Option<&Tokens>) -> Option<Operation> {
        let made = |variable, change| Some(Operation { variable, change, is_postfix: false, captures: Vec::new() });
        let compare = |variable: Tokens, test: &Tokens, new: Tokens| {
            let (relation, operand, is_reversed) = self.beside(test, &variable)?;
            (relation == "==" || matches!(&*relation, "<" | ">") && self.same(&operand, &new)).then_some(())?;
            made(variable, Change::Compare { relation, operand, is_reversed, new })
        };
        if self.text_at(tokens.start) == "if" {
            let (mut test, mut captures) = (tokens.start + 2..self.after(tokens.start + 1) - 1, Vec::new());
            let (statement, end) = self.sole_statement(test.end + 1)?;
            let (variable, new) = self.plain_sides(&statement)?;
            if let Some(outcome) = outcome {
                let (result, comparison) = self.plain_sides(outcome).filter(|sides| self.same(&sides.0, &test))?;
                (test, captures) = (comparison, vec![(result, Captures::Outcome)]);
            }
            if self.text_at(end) == "else" {
                let (target, _) = self
                    .plain_sides(&self.sole_statement(end + 1)?.0)
                    .filter(|sides| self.same(&sides.1, &variable))?;
                captures.push((target, Captures::OldOnFailure));
            }
            return Some(Operation { captures, ..compare(variable, &test, new)? });
        }
        let step = |at: usize| {
            matches!(self.text_at(at), "++" | "--").then(|| Change::Apply {
                operator: self.text_at(at)[..1].to_owned(),
                operand: None,
                least: 0,
                is_reversed: false,
            })
        };
        let Some((variable, operator, value)) = self.sides(tokens).filter(|_| outcome.is_none()) else {
            let postfix = step(tokens.end - 1)
                .filter(|_| self.text_at(tokens.start) != "*")
                .and_then(|change| made(tokens.start..tokens.end - 1, change));
            let prefix = step(tokens.start).and_then(|change| made(tokens.start + 1..tokens.end, change));
            return prefix.or(postfix.map(|it| Operation { is_postfix: true, ..it })).filter(|_| outcome.is_none());
        };
        let (question, colon) = (self.find(value.start, &["?", ";"]), self.find(value.start, &[":", ";"]));
        match self.beside(&value, &variable) {
            _ if !operator.is_empty() => made(
                variable,
                Change::Apply { operator: operator.to_owned(), operand: Some(value), least: 0, is_reversed: false },
            ),
            _ if question < colon && self.same(&variable, &(colon + 1..value.end)) => {
                compare(variable, &(value.start..question), question + 1..colon)
            }
            Some((operator, operand, is_reversed)) => {
                let least = precedence(&operator) + u8::from(!is_reversed);
                made(variable, Change::Apply { operator, operand: Some(operand), least, is_reversed })
            }
            None => made(variable, Change::Set(value)),
        }
    }

    fn capturing(&self, statements: &[Tokens]) -> Option<Operation> {
        let with = |mut operation: Operation, target, what| (operation.captures.push((target, what)), operation).1;
        let beside = |copy: &Tokens, change: &Tokens, what| {
            let ((target, source), operation) = (self.plain_sides(copy)?, self.operation_of(change, None)?);
            self.same(&source, &operation.variable).then(|| with(operation, target, what))
        };
        match statements {
            [only] if self.text_at(only.start) == "if" => {
                self.operation_of(only, None).filter(|it| !it.captures.is_empty())
            }
            [only] => {
                let (target, rest) = self.plain_sides(only)?;
                self.operation_of(&rest, None).map(|it| {
                    if it.is_postfix { with(it, target, Captures::Old) } else { with(it, target, Captures::New) }
                })
            }
            [first, second] => beside(first, second, Captures::Old)
                .or_else(|| beside(second, first, Captures::New))
                .or_else(|| self.operation_of(second, Some(first))),
            _ => None,
        }
    }

    fn read_operation(&mut self, directive: &Directive) -> Result<Option<Operation>> {
        let mut statements = Vec::new();
        let mut one = |this: &mut Self| {
            let start = this.at;
            this.skip_statement()
                .map(|()| statements.push(start..this.at - usize::from(this.text_at(this.at - 1) == ";")))
        };
        if self.eat("{") {
            while !self.eat("}") {
                one(self)?;
            }
        } else {
            one(self)?;
        }
        let operation = match &statements[..] {
            _ if statements.iter().any(Range::is_empty) => None,
            _ if directive.has("capture") => self.capturing(&statements),
            [only] if directive.has("read") => self.plain_sides(only).map(|(target, variable)| Operation {
                variable,
                change: Change::Read,
                is_postfix: false,
                captures: vec![(target, Captures::Old)],
            }),
            [only] if directive.has("write") => self.plain_sides(only).map(|(variable, value)| Operation {
                variable,
                change: Change::Set(value),
                is_postfix: false,
                captures: Vec::new(),
            }),
            [only] => self
                .operation_of(only, None)
                .filter(|it| it.captures.is_empty() && !matches!(it.change, Change::Set(_))),
            _ => None,
        };
        Ok(operation.filter(|it| matches!(it.change, Change::Compare { .. }) == directive.has("compare")))
    }

    pub(super) fn atomic_statement(&mut self, directive: &Directive) -> Result<()> {
        let (start, operation) = (self.span(), self.read_operation(directive)?);
        let span = self.since(start);
        let forms =
            [("compare", "if (x < e) { x = e; }"), ("capture", "v = x += e;"), ("read", "v = x;"), ("write", "x = e;")];
        let example = forms.into_iter().find(|form| directive.has(form.0)).map_or("x += e;", |form| form.1);
        let malformed = || {
            misused(span, "this is not a form that this `atomic` takes")
                .with_help(format!("write it like `{example}`, or use `critical`"))
        };
        let operation = operation.ok_or_else(malformed)?;
        let read = |this: &mut Self, tokens: &Tokens, least| this.operand(tokens.clone(), least)?.ok_or_else(malformed);
        let value = |this: &mut Self, tokens: &Tokens, least| read(this, tokens, least).and_then(|it| this.rvalue(it));
        let variable = read(self, &operation.variable, 0)?;
        let (ty, size) = (variable.ty.plain(), self.size_of(&variable.ty));
        let place = if matches!(operation.change, Change::Read) {
            variable.place().ok_or_else(malformed)?
        } else {
            self.assignable(&variable)?
        };
        if ty.is_aggregate() || size > 8 || place.bits.is_some() || place.align < size {
            return Err(self.beyond(
                variable.span,
                "an atomic access to a struct, a bit-field, or what is wider than eight bytes or not aligned",
            ));
        }
        let orderings = [
            ("seq_cst", Ordering::SeqCst),
            ("acq_rel", Ordering::AcqRel),
            ("acquire", Ordering::Acquire),
            ("release", Ordering::Release),
        ];
        let ordering = orderings.into_iter().find(|it| directive.has(it.0)).map_or(Ordering::Monotonic, |it| it.1);
        let subject = omp::Atomic { address: place.address, ty: self.memory_type(&ty), ordering };
        let operands = match &operation.change {
            Change::Read => Vec::new(),
            Change::Set(new) => vec![value(self, new, 0)?],
            Change::Apply { operand: Some(operand), least, .. } => vec![value(self, operand, *least)?],
            Change::Apply { .. } => vec![self.integer(Ty::int(32, true), span, 1)],
            Change::Compare { relation, operand, new, .. } if relation == "==" => {
                vec![value(self, operand, precedence("<"))?, value(self, new, 0)?]
            }
            Change::Compare { operand, .. } => vec![value(self, operand, precedence("<<"))?; 2],
        };
        self.frame.span = span;
        let atomic = Site { ty, span, change: &operation.change, operands };
        let Some(old) = self.perform(&atomic, subject, !operation.captures.is_empty())? else { return Ok(()) };
        for (target, what) in &operation.captures {
            let value = match what {
                Captures::New => self.changed(&atomic, old).map(|new| self.value_of_bits(&atomic, new))?,
                Captures::Outcome => self.holds(&atomic, old).map(|holds| self.truth(span, holds))?,
                _ => self.value_of_bits(&atomic, old),
            };
            let keep = |this: &mut Self| {
                read(this, target, 0).and_then(|target| this.assign("", span, target, value)).map(drop)
            };
            if *what == Captures::OldOnFailure {
                let holds = self.holds(&atomic, old)?;
                let failed = self.builder().not(holds);
                self.when(failed, "atomic.failed", keep)?;
            } else {
                keep(self)?;
            }
        }
        Ok(())
    }

    fn value_of_bits(&mut self, site: &Site<'_>, bits: Value) -> Expr {
        let value = if site.ty.kind == Kind::Bool { self.resize("loaded", bits, Type::I1, false) } else { bits };
        Expr::value(site.ty.clone(), site.span, value)
    }

    fn bits_of_value(&mut self, site: &Site<'_>, value: Expr) -> Result<Value> {
        let value = self.convert(value, &site.ty, Conversion::Implicit).and_then(|it| self.scalar(it))?.0;
        Ok(if site.ty.kind == Kind::Bool { self.resize("stored", value, Type::I8, false) } else { value })
    }

    /// The operator's result on the old value and the first operand.
    fn combined(&mut self, site: &Site<'_>, old: Value) -> Result<Expr> {
        let (old, operand) = (self.value_of_bits(site, old), site.operands[0].clone());
        match site.change {
            Change::Apply { operator, is_reversed: true, .. }
            | Change::Compare { relation: operator, is_reversed: true, .. } => {
                self.operate(operator, site.span, operand, old)
            }
            Change::Apply { operator, .. } | Change::Compare { relation: operator, .. } => {
                self.operate(operator, site.span, old, operand)
            }
            _ => Ok(operand),
        }
    }

    fn holds(&mut self, site: &Site<'_>, old: Value) -> Result<Value> {
        self.combined(site, old).and_then(|it| self.condition_of(it))
    }

    /// The variable's new value.
    fn changed(&mut self, site: &Site<'_>, old: Value) -> Result<Value> {
        if !matches!(site.change, Change::Compare { .. }) {
            return self.combined(site, old).and_then(|new| self.bits_of_value(site, new));
        }
        let (holds, new) = (self.holds(site, old)?, self.bits_of_value(site, site.operands[1].clone())?);
        Ok(self.builder().select(holds, new, old))
    }

    /// Gives the old value, unless it is a write whose old value nothing wants.
    fn perform(&mut self, site: &Site<'_>, subject: omp::Atomic, wants_old: bool) -> Result<Option<Value>> {
        let (ty, operand) = (&site.ty, site.operands.first().map(|it| it.ty.clone()).filter(Ty::is_arithmetic));
        let is_int = matches!(ty.kind, Kind::Int(_)) && operand.as_ref().is_some_and(Ty::is_integer);
        let is_exact = operand.is_some_and(|it| ty.common(&it).resembles(ty));
        let op = match site.change {
            Change::Read => return Ok(Some(omp::atomic_read(self, subject))),
            Change::Set(_) => Some(RmwOp::Xchg),
            Change::Apply { operator, is_reversed, .. } => match (&**operator, is_reversed) {
                ("+", _) if ty.is_float() && is_exact => Some(RmwOp::FAdd),
                ("-", false) if ty.is_float() && is_exact => Some(RmwOp::FSub),
                _ if !is_int => None,
                ("+", _) => Some(RmwOp::Add),
                ("-", false) => Some(RmwOp::Sub),
                ("&", _) => Some(RmwOp::And),
                ("|", _) => Some(RmwOp::Or),
                ("^", _) => Some(RmwOp::Xor),
                _ => None,
            },
            Change::Compare { .. } if !(is_int && is_exact) => None,
            Change::Compare { relation, .. } if relation == "==" => {
                let [expected, new] = [0, 1].map(|index| self.bits_of_value(site, site.operands[index].clone()));
                return Ok(Some(omp::atomic_compare(self, subject, expected?, new?).0));
            }
            Change::Compare { relation, is_reversed, .. } => Some(
                [[RmwOp::UMin, RmwOp::Min], [RmwOp::UMax, RmwOp::Max]][usize::from((relation == "<") != *is_reversed)]
                    [usize::from(ty.is_signed())],
            ),
        };
        let Some(op) = op else {
            return Ok(Some(omp::atomic_update(self, subject, |this, old| this.changed(site, old))?[0]));
        };
        let operand = self.bits_of_value(site, site.operands[0].clone())?;
        if op == RmwOp::Xchg && !wants_old {
            omp::atomic_write(self, subject, operand);
            return Ok(None);
        }
        Ok(Some(omp::atomic_rmw(self, subject, op, operand)))
    }
}

/// An operation whose operands have been evaluated.
struct Site<'a> {
    ty: Ty,
    span: Span,
    change: &'a Change,
    operands: Vec<Expr>,
}
