//! The loops that a directive applies to, and `tile` and `unroll`, which make loops of loops.

use super::*;
use conversions::Conversion;
use omp::{Loop, Unroll};
use sharing::Linear;

/// What is between the brackets of a `for` in OpenMP's form.
#[derive(Clone)]
pub(super) struct Header {
    /// Where the variable's name is.
    pub at: usize,
    /// `None` if the loop declares it.
    pub outer: Option<Rc<Object>>,
    ty: Ty,
    start: Expr,
    /// The type that the variable is compared in, or `long` for a pointer. The step and the trip count have it.
    wide: Ty,
    step: Value,
    pub trips: Value,
}

pub(super) struct Nest {
    /// Outermost first.
    pub loops: Vec<Loop>,
    /// Of the loops in the source.
    pub headers: Vec<Header>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Wishes<'a> {
    pub linear: &'a [Linear],
    /// Whether the loops will be collapsed, so that their counts need one type that is wide enough for the product.
    pub is_wide: bool,
    pub is_doacross: bool,
}

fn malformed(span: Span, what: &str) -> Box<Diagnostic> {
    misused(span, format!("OpenMP has to know this loop's trip count in advance, so {what}"))
}

impl Compiler {
    /// The variables of the next so many loops.
    pub(super) fn counter_names(&mut self, depth: usize) -> Result<Vec<Name>> {
        let range = self.statement_range()?;
        let loops = range.filter(|&at| self.text_at(at) == "for" && self.text_at(at + 1) == "(");
        Ok(loops.take(depth).map(|at| self.tokens[self.find(at + 2, &["=", ";"]) - 1].text.clone()).collect())
    }

    /// At least `depth` loops.
    pub(super) fn nest(&mut self, depth: usize, wishes: Wishes<'_>) -> Result<Nest> {
        if depth > 16 {
            return Err(Diagnostic::too_large(self.frame.span, "a directive applies to at most 16 loops"));
        } else if self.is("#pragma") && matches!(self.text_at(self.at + 2), "tile" | "unroll") && !wishes.is_doacross {
            let directive = self.read_directive()?;
            let nest = self.nested(|this| this.transformed(&directive, true, wishes))?;
            return if nest.loops.len() >= depth {
                Ok(nest)
            } else {
                Err(misused(directive.span, "this leaves too few loops for the directive before it"))
            };
        }
        let (mut headers, mut braces, span) = (Vec::new(), 0, self.frame.span);
        for level in 0..depth {
            while level > 0 && self.eat("{") {
                braces += 1;
            }
            if !self.is("for") {
                let what = if level == 0 {
                    "a `for` loop has to follow the directive"
                } else {
                    "the directive applies to a `for` loop here, with nothing before it"
                };
                return Err(misused(self.span(), what).with_label(span, "the directive"));
            }
            let mentions = |outer: &Header| {
                (self.at + 1..self.after(self.at + 1))
                    .find(|&at| self.tokens[at].text == self.tokens[outer.at].text && !self.is_member_at(at))
            };
            if let Some(at) = headers.iter().find_map(mentions) {
                return Err(self.beyond(self.tokens[at].span, "a nest whose inner bounds depend on an outer loop"));
            }
            headers.push(self.header()?);
        }
        self.frame.span = span;
        let widen = |this: &mut Self, header: &Header| this.resize("trips", header.trips, Type::I64, false);
        let counts: Vec<_> = headers
            .iter()
            .map(|header| if wishes.is_wide || wishes.is_doacross { widen(self, header) } else { header.trips })
            .collect();
        let mut loops = Vec::new();
        let mut make = |this: &mut Self| this.loops_from(&headers, &counts, &mut Vec::new(), &mut loops, wishes);
        if wishes.is_doacross {
            omp::doacross_loop(self, &counts, make)?
        } else {
            make(self)?
        }
        let closes = |_| {
            while self.eat(";") {}
            self.eat("}")
        };
        if !(0..braces).all(closes) {
            return Err(misused(self.span(), "nothing may follow an inner loop that the directive applies to")
                .with_label(span, "the directive"));
        }
        loops.reverse();
        Ok(Nest { loops, headers })
    }

    /// Adds the loops to `made`, innermost first.
    fn loops_from(
        &mut self,
        headers: &[Header],
        counts: &[Value],
        counters: &mut Vec<Value>,
        made: &mut Vec<Loop>,
        wishes: Wishes<'_>,
    ) -> Result<()> {
        let Some(&count) = counts.get(counters.len()) else {
            return self.block(|this| this.iteration(headers, counters, wishes));
        };
        self.frame.span = self.tokens[headers[counters.len()].at].span;
        let handle = omp::canonical_loop(self, count, |this, counter| {
            counters.push(counter);
            this.loops_from(headers, counts, counters, made, wishes)
        })?;
        made.push(handle);
        Ok(())
    }

    fn iteration(&mut self, headers: &[Header], counters: &[Value], wishes: Wishes<'_>) -> Result<()> {
        for (header, &counter) in headers.iter().zip(counters) {
            let value = self.value_after(header, counter)?;
            let own = self.rebind(header.at, &header.ty, Some(value))?.place();
            self.frame.counters.extend(own.map(|place| place.address));
        }
        for linear in wishes.linear {
            let (&[counter], span) = (counters, linear.own.span) else {
                return Err(self.beyond(linear.own.span, "`linear` on a nest of loops"));
            };
            let counter = self.resize("linear.iv", counter, Type::I64, false);
            let distance = self.emit_binary("linear.step", BinaryOp::Mul, Flags::empty(), counter, linear.step);
            let value =
                self.operate("+", span, linear.start.clone(), Expr::value(Ty::int(64, true), span, distance))?;
            self.assign("", span, linear.own.clone(), value)?;
        }
        if let Some(construct) = self.frame.constructs.last_mut().filter(|_| wishes.is_doacross) {
            construct.headers = headers.to_vec();
        }
        let next = self.new_block("omp.loop.continue");
        self.body_with_exits(None, Some((next, Attachments::NONE)))?;
        self.fall_into(next);
        Ok(())
    }

    /// The variable's value after so many iterations.
    pub(super) fn value_after(&mut self, header: &Header, iterations: Value) -> Result<Expr> {
        let (span, ir) = (self.tokens[header.at].span, self.value_type(&header.wide));
        self.frame.span = span;
        let mut distance = self.resize("iv", iterations, ir, false);
        if self.module.as_int(header.step) != Some(1) {
            distance = self.emit_binary("distance", BinaryOp::Mul, Flags::empty(), distance, header.step);
        }
        if header.ty.pointee().is_some() {
            return self.advance(
                "position",
                header.start.clone(),
                Expr::value(header.wide.clone(), span, distance),
                false,
            );
        }
        let start = self.converted(header.start.clone(), &header.wide)?;
        let value = if self.module.as_int(start) == Some(0) {
            distance
        } else {
            self.emit_binary("position", BinaryOp::Add, Flags::empty(), start, distance)
        };
        self.convert(Expr::value(header.wide.clone(), span, value), &header.ty, Conversion::Implicit)
    }

    /// Gives the variables that outlive their loops the values that they would have after them.
    pub(super) fn leave_counters<'a>(&mut self, headers: impl IntoIterator<Item = &'a Header>) -> Result<()> {
        let span = self.frame.span;
        for header in headers {
            let Some(object) = &header.outer else { continue };
            let (value, variable) = (self.value_after(header, header.trips)?, self.object(object, span));
            self.assign("", span, variable, value)?;
        }
        Ok(())
    }

    /// At the `for`.
    pub(super) fn header(&mut self) -> Result<Header> {
        self.next();
        self.expect("(")?;
        let declared = if self.starts_declaration() {
            Some(self.specifiers().and_then(|it| self.named_declarator(&it))?.1.ty)
        } else {
            None
        };
        if declared.is_none() && self.is_name() {
            self.next();
        }
        let at = self.at - 1;
        if !self.is("=") || self.tokens[at].kind != TokenKind::Word || self.text_at(self.find(at, &[",", ";"])) != ";" {
            return Err(malformed(self.span(), "it starts by setting one variable"));
        }
        let (outer, name) =
            (if declared.is_none() { Some(self.listed_object(at)?) } else { None }, self.tokens[at].clone());
        let (_, first) = (self.next(), self.assignment()?);
        let ty =
            self.deduce_auto(&declared.or(outer.as_ref().map(|it| it.ty.clone())).unwrap_or_else(Ty::char), &first)?;
        if !matches!(ty.kind, Kind::Int(_) | Kind::Pointer(_)) || self.size_of(&ty) > 8 || ty.is_const {
            return Err(malformed(name.span, "its variable is an integer or a pointer"));
        }
        let start = self.convert(first, &ty, Conversion::Implicit)?;
        self.expect(";")?;
        let (relation, bound) = self.loop_test(&name.text)?;
        let (low, high, wide) = if ty.pointee().is_some() {
            let length = self.operate("-", bound.span, bound, start.clone())?;
            (self.module.zero(Type::I64), self.converted(length, &Ty::int(64, true))?, Ty::int(64, true))
        } else if bound.ty.is_integer() && self.size_of(&bound.ty) <= 8 {
            let wide = ty.common(&bound.ty);
            (self.converted(start.clone(), &wide)?, self.converted(bound, &wide)?, wide)
        } else {
            return Err(malformed(bound.span, "its bound is an integer").with_help("cast it"));
        };
        let (step_span, step) = (self.span(), self.loop_step(&name.text, &wide)?);
        let is_up = match (&*relation, self.module.as_signed(step)) {
            ("<" | "<=", None | Some(1..)) | ("!=", Some(1)) => true,
            (">" | ">=", None | Some(..0)) | ("!=", Some(-1)) => false,
            _ => return Err(malformed(self.since(step_span), "this step has to lead towards the bound")),
        };
        self.expect(")")?;
        self.frame.span = name.span;
        let (zero, is_inclusive) = (self.builder().like(step, 0), matches!(&*relation, "<=" | ">="));
        let (from, to, size) = if is_up {
            (low, high, step)
        } else {
            (high, low, self.emit_binary("step", BinaryOp::Sub, Flags::empty(), zero, step))
        };
        let trips = omp::trip_count(
            &mut self.builder(),
            omp::Range { start: from, stop: to, step: size, is_signed: wide.is_signed(), is_inclusive },
        );
        Ok(Header { at, outer, ty, start, wide, step, trips })
    }

    /// The relation as if the variable came first, and the bound.
    fn loop_test(&mut self, name: &str) -> Result<(String, Expr)> {
        let (start, is_relation) = (self.span(), |text: &str| matches!(text, "<" | "<=" | ">" | ">=" | "!="));
        let wrong =
            |this: &Self| malformed(this.since(start), &format!("its condition only compares `{name}` with a bound"));
        let (tighter, end) = (precedence("<") + 1, self.find(self.at, &[";"]));
        let is_first = self.is(name) && is_relation(self.text_at(self.at + 1));
        let is_last = self.text_at(end - 1) == name && is_relation(self.text_at(end - 2));
        let mentions = (self.at..end).filter(|&at| self.text_at(at) == name && !self.is_member_at(at)).count();
        if !is_first && !is_last || mentions > 1 {
            self.at = end;
            return Err(wrong(self));
        }
        let relation = match self.text_at(if is_first { self.at + 1 } else { end - 2 }) {
            relation if is_first => relation.to_owned(),
            relation if relation.starts_with('<') => relation.replace('<', ">"),
            relation => relation.replace('>', "<"),
        };
        self.at += 2 * usize::from(is_first);
        let bound = self.binary(tighter).and_then(|bound| self.rvalue(bound))?;
        self.at += 2 * usize::from(!is_first && self.at + 2 == end);
        if self.eat(";") { Ok((relation, bound)) } else { Err(wrong(self)) }
    }

    fn loop_step(&mut self, name: &str, wide: &Ty) -> Result<Value> {
        let (start, end, text) = (
            self.span(),
            self.find(self.at, &[]),
            [0, 1, 2, 3].map(|offset| self.text_at(self.at + offset).to_owned()),
        );
        let wrong = || malformed(start, &format!("it only adds a step to `{name}`"));
        // How many tokens come before the amount, its sign, how tightly it binds, and how many come after.
        let (before, sign, least, after) = match text.each_ref().map(|word| if word == name { "@" } else { word }) {
            ["@", sign @ ("++" | "--"), ")", _] | [sign @ ("++" | "--"), "@", ")", _] => (2, &sign[..1], None, 0),
            ["@", sign @ ("+=" | "-="), ..] => (2, &sign[..1], Some(0), 0),
            ["@", "=", "@", sign @ ("+" | "-")] => (4, sign, Some(precedence("*")), 0),
            ["@", "=", ..] if self.text_at(end - 1) == name && self.text_at(end - 2) == "+" => {
                (2, "+", Some(precedence("+")), 2)
            }
            _ => return Err(wrong()),
        };
        self.at += before;
        if (self.at..end - after).any(|at| self.text_at(at) == name && !self.is_member_at(at)) {
            return Err(wrong());
        }
        let amount = match least {
            None => self.integer(wide.clone(), start, 1),
            Some(least) => {
                self.operand(self.at..end - after, least)?.filter(|it| it.ty.is_integer()).ok_or_else(wrong)?
            }
        };
        self.at = end;
        let amount = self.converted(amount, wide)?;
        let zero = self.builder().like(amount, 0);
        Ok(if sign == "+" { amount } else { self.emit_binary("step", BinaryOp::Sub, Flags::empty(), zero, amount) })
    }

    /// The expression that these tokens are, if its operators bind at least as tightly as `least`.
    pub(super) fn operand(&mut self, tokens: std::ops::Range<usize>, least: u8) -> Result<Option<Expr>> {
        let outer = self.stop.replace(tokens.end);
        let read = self.visit(tokens.start, |this| {
            (if least == 0 { this.assignment() } else { this.binary(least) })
                .map(|it| (this.at == tokens.end).then_some(it))
        });
        self.stop = outer;
        read
    }

    pub(super) fn transformed_alone(&mut self, directive: &Directive) -> Result<()> {
        self.enclose(directive, "tile", |this| {
            let nest = this.transformed(directive, false, Wishes::default())?;
            this.leave_counters(&nest.headers)
        })
    }

    /// Gives only the loops whose trip counts are known before the nest.
    fn transformed(&mut self, directive: &Directive, is_needed: bool, wishes: Wishes<'_>) -> Result<Nest> {
        self.frame.span = directive.span;
        let sizes: Vec<_> = directive
            .items("sizes")
            .into_iter()
            .map(|at| self.positive_at(at).map(u64::from))
            .collect::<Result<_>>()?;
        if directive.leaves[0] == "tile" && sizes.is_empty() {
            return Err(misused(directive.span, "`tile` needs `sizes(…)`"));
        }
        let (factor, mut nest) = (self.constant_clause(directive, "partial")?, self.nest(sizes.len().max(1), wishes)?);
        self.frame.span = directive.span;
        if !sizes.is_empty() {
            nest.loops = omp::tile(self, &nest.loops[..sizes.len()], &sizes);
            nest.loops.truncate(sizes.len());
            return Ok(nest);
        }
        let is_constant = nest.headers[0].trips.as_const().is_some();
        let how = match (directive.has("full"), directive.has("partial"), is_needed) {
            (true, true, _) => return Err(misused(directive.span, "`unroll` is `full` or `partial`, not both")),
            (_, false, true) => {
                return Err(misused(directive.span, "only `unroll partial` leaves a loop for the directive before it"));
            }
            (true, ..) if !is_constant => {
                return Err(misused(directive.span, "`unroll full` needs a constant trip count"));
            }
            (true, ..) => Unroll::Full,
            (_, _, true) => Unroll::KeepingLoop(factor.unwrap_or(2)),
            _ => factor.map_or(Unroll::Heuristic, Unroll::By),
        };
        nest.loops = vec![omp::unroll(self, nest.loops[0], how)];
        Ok(nest)
    }

    /// `ordered depend(source)` and `ordered depend(sink : …)`.
    pub(super) fn doacross(&mut self, directive: &Directive) -> Result<()> {
        let (headers, long) =
            (self.frame.constructs.last().map(|it| it.headers.clone()).unwrap_or_default(), Ty::int(64, true));
        for clause in directive.all("depend").chain(directive.all("doacross")) {
            let word =
                clause.modifiers.first().map_or(clause.items.first().map_or("", |&at| self.text_at(at)), |it| it);
            let kind = match word {
                "source" if !headers.is_empty() => omp::Dependence::Source,
                "sink" if clause.items.len() == headers.len() && !clause.modifiers.is_empty() => omp::Dependence::Sink,
                _ => {
                    return Err(misused(
                        clause.span,
                        "this needs a loop with `ordered(n)`, and is `source`, or `sink` with n values",
                    ));
                }
            };
            let mut iteration = Vec::new();
            for (index, header) in headers.iter().enumerate() {
                let value = if kind == omp::Dependence::Sink {
                    self.item_at(clause.items[index], Self::assignment)?
                } else {
                    self.listed(header.at)?
                };
                let [value, start] = [value, header.start.clone()]
                    .map(|it| if it.ty.is_integer() { self.convert(it, &long, Conversion::Cast) } else { Ok(it) });
                let distance = self.operate("-", clause.span, value?, start?)?;
                let (distance, step) =
                    (self.converted(distance, &long)?, self.resize("step", header.step, Type::I64, true));
                iteration.push(self.emit_binary("iteration", BinaryOp::SDiv, Flags::empty(), distance, step));
            }
            omp::doacross(self, kind, &iteration);
        }
        Ok(())
    }
}
