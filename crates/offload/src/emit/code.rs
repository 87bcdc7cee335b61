//! Writes expressions, guards and loops, for the host and for kernels alike.
//!
//! Kernels count in 32 bits. So each value has a bound in terms of the largest parameter, and every expression that has
//! to be exact lowers the limit that the run-time check puts on the parameters.

use crate::model::{ArrayId, PARAMETER_LIMIT, Scop};
use crate::sets::{Affine, Bounds, Meaning, Var};
use rustc_hash::FxHashMap;
use warpglass_ir::*;

/// Leaves room for differences of two values, and for a grid's worth of tiles beyond a loop's end.
const LARGEST: f64 = (1u64 << 29) as f64;

/// A magnitude of at most `scale` times the parameters' limit, plus `constant`.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    pub scale: f64,
    pub constant: f64,
}

impl Reach {
    pub const PARAMETER: Reach = Reach { scale: 1.0, constant: 0.0 };

    pub fn plus(self, other: Reach, times: i64) -> Reach {
        let times = (times as f64).abs();
        Reach { scale: self.scale + other.scale * times, constant: self.constant + other.constant * times }
    }

    pub fn widened(self, by: i64) -> Reach {
        Reach { constant: self.constant + (by as f64).abs(), ..self }
    }

    fn max(self, other: Reach) -> Reach {
        Reach { scale: self.scale.max(other.scale), constant: self.constant.max(other.constant) }
    }
}

/// What a kernel gets from the host, in the order of its parameters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    Buffer(ArrayId),
    Var(Var),
    Invariant(Value),
    /// Which of the array's elements is the buffer's first, how many it has, and a dimension of a variable's.
    Origin(ArrayId),
    Length(ArrayId),
    Size(ArrayId, usize),
}

/// The values that a counter may take.
pub struct Range {
    pub low: Value,
    pub high: Value,
    pub reach: Reach,
    /// What follows for a counter that is not below `low`, and for one that is not above `high`.
    pub facts: [Vec<Affine>; 2],
}

/// A branch or loop that is being written.
#[must_use]
pub struct Open {
    end: Block,
    facts: usize,
    known: usize,
    /// A loop's phi and step.
    repeats: Option<(Inst, Value)>,
}

pub struct Code<'a> {
    pub builder: Builder<'a>,
    pub scop: &'a Scop<'a>,
    /// The type of counters.
    pub ty: Type,
    /// The counters that have a value here, and the constraints that hold.
    pub known: Vec<Var>,
    pub facts: Vec<Affine>,
    pub values: FxHashMap<Var, (Value, Reach)>,
    /// Below 1 if the code cannot be relied on.
    pub limit: f64,
}

impl<'a> Code<'a> {
    pub fn new(builder: Builder<'a>, scop: &'a Scop<'a>, ty: Type) -> Code<'a> {
        let (known, facts, values) = Default::default();
        Code { builder, scop, ty, known, facts, values, limit: PARAMETER_LIMIT as f64 }
    }

    pub fn number(&mut self, number: i64) -> Value {
        self.builder.module.number(self.ty, number as u64)
    }

    /// Names a result that has no name yet.
    pub fn named(&mut self, value: Value, name: &str) -> Value {
        if let Some(inst) = value.as_inst().filter(|&inst| self.builder.body[inst].name.is_none()) {
            self.builder.body[inst].name = Some(self.builder.module.symbols.intern(&identifier(name)));
        }
        value
    }

    pub fn bind(&mut self, counter: Var, value: Value, reach: Reach) {
        self.rely_on(reach, LARGEST);
        self.named(value, self.scop.space.name(counter));
        self.values.insert(counter, (value, reach));
        self.known.extend((!self.known.contains(&counter)).then_some(counter));
    }

    pub fn rely_on(&mut self, reach: Reach, largest: f64) {
        self.limit = if reach.constant > largest {
            0.0
        } else {
            self.limit.min((largest - reach.constant) / reach.scale.max(1e-9))
        };
    }

    /// An expression's value modulo the counters' width.
    pub fn wrapping(&mut self, expression: &Affine) -> Value {
        self.sum(expression, Flags::empty()).0
    }

    pub fn exact(&mut self, expression: &Affine) -> (Value, Reach) {
        let (value, reach) = self.sum(expression, if self.ty == Type::I32 { Flags::NSW } else { Flags::empty() });
        self.rely_on(reach, LARGEST);
        (value, reach)
    }

    pub fn sum(&mut self, expression: &Affine, flags: Flags) -> (Value, Reach) {
        let mut terms = expression.terms().to_vec();
        terms.sort_by_key(|term| term.1 < 0);
        let (mut sum, mut reach) = (None, Reach::default().widened(expression.constant));
        for (var, scale) in terms {
            let (mut term, own) = self.var(var);
            if scale.abs() != 1 {
                let factor = self.number(scale.abs());
                term = self.builder.flagged(Op::Binary(BinaryOp::Mul), flags, self.ty, &[term, factor]);
            }
            if sum.is_some() || scale < 0 {
                let (op, left) = (if scale < 0 { BinaryOp::Sub } else { BinaryOp::Add }, sum.unwrap_or(self.number(0)));
                term = self.builder.flagged(Op::Binary(op), flags, self.ty, &[left, term]);
            }
            (sum, reach) = (Some(term), reach.plus(own, scale));
        }
        let constant = self.number(expression.constant);
        let value = match sum {
            Some(sum) if expression.constant != 0 => {
                self.builder.flagged(Op::Binary(BinaryOp::Add), flags, self.ty, &[sum, constant])
            }
            _ => sum.unwrap_or(constant),
        };
        (value, reach)
    }

    fn var(&mut self, var: Var) -> (Value, Reach) {
        match (self.scop.space.meaning(var), self.values.get(&var)) {
            (Meaning::Quotient(dividend, divisor), _) => self.quotient(dividend, *divisor),
            (_, Some(&known)) => known,
            _ => {
                self.limit = 0.0;
                (self.number(0), Reach::default())
            }
        }
    }

    /// Rounded down.
    fn quotient(&mut self, dividend: &Affine, divisor: i64) -> (Value, Reach) {
        let (value, reach) = self.exact(dividend);
        self.rely_on(Reach::default().widened(divisor), LARGEST);
        let builder = &mut self.builder;
        let quotient = match divisor as u64 {
            1 => value,
            power if power.is_power_of_two() => builder.binary_imm(BinaryOp::AShr, value, power.ilog2().into()),
            divisor => {
                let is_negative = builder.icmp_imm(IntPredicate::Slt, value, 0);
                let lowered = builder.binary_imm(BinaryOp::Sub, value, divisor - 1);
                let adjusted = builder.select(is_negative, lowered, value);
                builder.binary_imm(BinaryOp::SDiv, adjusted, divisor)
            }
        };
        (quotient, Reach { scale: reach.scale / divisor as f64, constant: reach.constant / divisor as f64 + 1.0 })
    }

    pub fn extreme(&mut self, which: Intrinsic, first: Value, second: Value) -> Value {
        if first == second { first } else { self.builder.intrinsic(which, self.ty, &[first, second]) }
    }

    pub fn all(&mut self, conditions: impl IntoIterator<Item = Value>) -> Value {
        let all = conditions.into_iter().reduce(|all, next| self.builder.and(all, next));
        all.unwrap_or_else(|| self.builder.module.bool(true))
    }

    /// Whether all the constraints hold.
    pub fn test(&mut self, constraints: &[Affine]) -> Value {
        let mut holds = |constraint: &Affine| {
            let falling = Affine::new(constraint.terms().iter().copied().filter(|term| term.1 < 0), 0);
            let is_strict = constraint.constant == -1;
            let (large, small) = (constraint.clone() - &falling + i64::from(is_strict), -falling);
            let (large, small) = if small.terms().is_empty() {
                (large.clone() - large.constant, small - large.constant)
            } else {
                (large, small)
            };
            let (large, small) = (self.exact(&large).0, self.exact(&small).0);
            self.builder.icmp(if is_strict { IntPredicate::Slt } else { IntPredicate::Sle }, small, large)
        };
        let all: Vec<_> = constraints.iter().map(&mut holds).collect();
        self.all(all)
    }

    /// The lowest and the highest value that the bounds allow.
    pub fn limits(&mut self, bounds: &Bounds) -> ([Value; 2], Reach) {
        let mut reach = Reach::default();
        let mut side = |limits: &[(Affine, i64)], which: Intrinsic| {
            let mut tightest = None;
            for (limit, divisor) in limits {
                let (value, own) =
                    self.quotient(&(limit.clone() + if which == Intrinsic::SMax { divisor - 1 } else { 0 }), *divisor);
                (tightest, reach) =
                    (Some(tightest.map_or(value, |other| self.extreme(which, other, value))), reach.max(own));
            }
            tightest.unwrap_or_else(|| {
                self.limit = 0.0;
                self.number(0)
            })
        };
        ([side(&bounds.lower, Intrinsic::SMax), side(&bounds.upper, Intrinsic::SMin)], reach)
    }

    fn domains(&self, statements: &[usize]) -> Vec<&'a [Affine]> {
        let mut domains: Vec<_> =
            statements.iter().map(|&index| &self.scop.statements[index].guard.domain[..]).collect();
        domains.dedup();
        domains
    }

    /// Covers the values at which any of the statements runs, given the counters that are known.
    pub fn range(&mut self, statements: &[usize], counter: Var) -> Range {
        let (space, domains, value) = (&self.scop.space, self.domains(statements), Affine::from(counter));
        let each: Vec<_> = domains.iter().map(|domain| space.bounds(domain, &value, &self.known)).collect();
        let mut common = Bounds::default();
        for bounds in &each {
            for (limits, kept, sign) in [(&bounds.lower, &mut common.lower, 1), (&bounds.upper, &mut common.upper, -1)]
            {
                for limit in limits {
                    let holds =
                        |it: Affine| domains.len() == 1 || domains.iter().all(|domain| space.implies(domain, &it));
                    if !kept.contains(limit) && value.combined(sign * limit.1, &limit.0, -sign).is_some_and(holds) {
                        kept.push(limit.clone());
                    }
                }
            }
        }
        if common.lower.is_empty() || common.upper.is_empty() {
            let ([mut low, mut high], mut reach) = self.limits(&each[0]);
            for bounds in &each[1..] {
                let (more, own) = self.limits(bounds);
                (low, high) =
                    (self.extreme(Intrinsic::SMin, low, more[0]), self.extreme(Intrinsic::SMax, high, more[1]));
                reach = reach.max(own);
            }
            return Range { low, high, reach, facts: Default::default() };
        }
        let (([low, high], reach), mut lower) = (self.limits(&common), common.constraints(&value));
        let upper = lower.extract_if(.., |it| it.coefficient(counter) < 0).collect();
        Range { low, high, reach, facts: [lower, upper] }
    }

    /// Enters a branch for what all the statements need of the known counters, and for `more` where they need that too.
    pub fn begin_common(&mut self, statements: &[usize], more: &[Affine]) -> Open {
        let (space, domains) = (&self.scop.space, self.domains(statements));
        let is_needed =
            |it: &&Affine| space.is_known(it, &self.known) && domains.iter().all(|domain| space.implies(domain, it));
        self.begin_where(&Vec::from_iter(domains[0].iter().chain(more).filter(is_needed).cloned()))
    }

    pub fn begin_where(&mut self, constraints: &[Affine]) -> Open {
        let constraints = self.scop.space.simplified(constraints, &self.facts);
        let condition = self.test(&constraints);
        let open = self.begin_if(condition);
        self.facts.extend(constraints);
        open
    }

    pub fn begin_if(&mut self, condition: Value) -> Open {
        let (end, then) = (self.builder.new_block("if.end"), self.builder.new_block("if.then"));
        self.builder.cond_br(condition, then, end);
        self.builder.position = Position::End(then);
        Open { end, facts: self.facts.len(), known: self.known.len(), repeats: None }
    }

    /// Both ends are included.
    pub fn begin_loop(&mut self, name: &str, [low, high, step]: [Value; 3]) -> (Value, Open) {
        let (name, before) = (identifier(name), self.builder.block());
        let [end, inside, header] =
            ["end", "body", "test"].map(|part| self.builder.new_block(&format!("{name}.{part}")));
        self.builder.br(header);
        self.builder.position = Position::End(header);
        let phi = self.builder.phi(header, self.ty);
        self.builder.body[phi].add_incoming(low, before);
        let goes_on = self.builder.icmp(IntPredicate::Sle, phi.into(), high);
        self.builder.cond_br(goes_on, inside, end);
        self.builder.position = Position::End(inside);
        (
            self.named(phi.into(), &name),
            Open { end, facts: self.facts.len(), known: self.known.len(), repeats: Some((phi, step)) },
        )
    }

    pub fn begin_counting(&mut self, counter: Var, Range { low, high, reach, facts }: Range) -> Open {
        self.builder.span =
            self.scop.loops.iter().find(|it| it.counter == counter).map_or(self.builder.span, |it| it.span);
        let step = self.number(1);
        let (value, open) = self.begin_loop(self.scop.space.name(counter), [low, high, step]);
        self.bind(counter, value, reach);
        self.facts.extend(facts.concat());
        open
    }

    pub fn end(&mut self, open: Open) {
        let mut target = open.end;
        if let Some((phi, step)) = open.repeats {
            self.builder.span = self.builder.body[phi].span;
            let (next, latch) = (
                self.builder.flagged(Op::Binary(BinaryOp::Add), Flags::NSW, self.ty, &[phi.into(), step]),
                self.builder.block(),
            );
            self.builder.body[phi].add_incoming(next, latch);
            target = self.builder.body.block_of(phi);
        }
        self.builder.br(target);
        self.builder.position = Position::End(open.end);
        self.facts.truncate(open.facts);
        self.known.truncate(open.known);
    }

    pub fn slot(&mut self, ty: Type, name: &str) -> Value {
        let slot = self.builder.alloca(ty, None, AddressSpace::GENERIC);
        self.named(slot.into(), name)
    }

    pub fn load(&mut self, ty: Type, address: Value) -> Value {
        self.builder.load(ty, address, Access::default())
    }

    pub fn store(&mut self, value: Value, address: Value) {
        self.builder.store(value, address, Access::default());
    }
}

/// The words of a description, joined by underscores.
pub fn identifier(text: &str) -> String {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '.').filter(|word| !word.is_empty());
    let joined = words.collect::<Vec<_>>().join("_");
    if joined.starts_with(|it: char| it.is_ascii_alphabetic()) { joined } else { format!("v{joined}") }
}
