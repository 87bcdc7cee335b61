//! Which variables a construct has its own copies of.

use super::*;
use reductions::Reduced;
use std::ops::Range;

/// A variable and a construct's copy of it.
#[derive(Clone)]
pub(super) struct Copy {
    pub original: Expr,
    pub own: Expr,
}

/// What has to be done when the construct ends.
pub(super) struct Privates {
    pub last: Vec<Copy>,
    pub reduced: Vec<Reduced>,
    pub linear: Vec<Linear>,
}

#[derive(Clone)]
pub(super) struct Linear {
    pub own: Expr,
    pub start: Expr,
    /// An `i64`.
    pub step: Value,
}

impl Compiler {
    /// Refuses a variable that a `default(none)` leaves out.
    pub(in crate::compiler) fn check_sharing(&self, name: &Name, object: &Object, span: Span) -> Result<()> {
        let depth = self.scopes.local(name).map_or(0, |local| local.0);
        let is_exempt = object.place.known.is_some()
            || object.span == Span::NONE
            || object.global.is_some_and(|id| self.directives.threadprivate.contains(&id));
        for construct in
            self.frame.constructs.iter().filter(|construct| depth <= construct.depth && !self.scopes.is_library)
        {
            if construct.kind == "target" && object.global.is_none() && object.place.address.as_const().is_none() {
                return Err(Diagnostic::unsupported(span, format!("this use of `{name}` in a target region")));
            } else if !is_exempt
                && self.frame.is_evaluated
                && construct.listed.as_ref().is_some_and(|listed| !listed.contains(name))
            {
                let error = misused(span, format!("`{name}` is in no clause, and the construct has `default(none)`"));
                return Err(error
                    .with_label(construct.span, "the construct")
                    .with_help(format!("add `shared({name})`, `private({name})` or `firstprivate({name})`")));
            }
        }
        Ok(())
    }

    /// At a read.
    pub(in crate::compiler) fn check_set(&mut self, place: Place, span: Span) {
        if self.frame.is_evaluated && self.frame.unset.remove(&place.address) {
            let message = "this `private` variable is read before anything gives it a value";
            let warning = Diagnostic::error("unset-private", span, message);
            self.warn(warning.with_help("`firstprivate` starts each copy with the original's value"));
        }
    }

    /// At an assignment.
    pub(in crate::compiler) fn check_counter(&mut self, place: Place, span: Span) {
        if self.frame.counters.contains(&place.address) {
            let message =
                "OpenMP does not let the body change the loop's variable, and the next iteration ignores this";
            self.warn(Diagnostic::error("loop-variable", span, message));
        }
    }

    /// The first place of each name in these tokens that now means a variable. Some may turn out to be hidden there.
    pub(super) fn mentioned(&mut self, ranges: impl IntoIterator<Item = Range<usize>>) -> Vec<(usize, Rc<Object>)> {
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        for at in ranges.into_iter().flatten() {
            let name = self.tokens[at].text.clone();
            if self.tokens[at].kind == TokenKind::Word
                && !self.is_member_at(at)
                && seen.insert(name.clone())
                && let Some(Binding::Object(object)) = self.lookup(&name).filter(|_| !self.is_declared_at(at))
            {
                found.extend((object.span != Span::NONE).then_some((at, object)));
            } else if self.tokens[at].kind == TokenKind::Word && self.is_declared_at(at) {
                // Past that declaration's scope, the name may mean the outer variable again.
                seen.remove(&name);
            }
        }
        found
    }

    pub(super) fn is_declared_at(&self, at: usize) -> bool {
        matches!(self.text_at(at - 1), "int" | "long" | "float" | "double" | "unsigned" | "char" | "short")
    }

    /// The variable that is named at `at`.
    pub(super) fn listed(&mut self, at: usize) -> Result<Expr> {
        let (token, object, outer) = (self.tokens[at].clone(), self.listed_object(at)?, self.frame.span);
        let variable = self.variable(&token.text, &object, token.span);
        self.frame.span = outer;
        self.frame.unset.remove(&object.place.address);
        variable
    }

    /// Makes the name at `at` mean a new variable.
    pub(super) fn rebind(&mut self, at: usize, ty: &Ty, initial: Option<Expr>) -> Result<Expr> {
        let (token, ty) = (self.tokens[at].clone(), ty.referent().unwrap_or(ty));
        let mut place = self.allocate(&token.text, ty, 0, token.span)?;
        if let Some(initial) = initial {
            place.known = self.store(place, ty, initial)?.filter(|it| it.as_const().is_some() && ty.is_const);
        }
        Ok(self.rebind_to(at, ty, place))
    }

    pub(super) fn rebind_to(&mut self, at: usize, ty: &Ty, place: Place) -> Expr {
        let (name, span) = (self.tokens[at].text.clone(), self.tokens[at].span);
        self.bind(&name, Binding::Object(Rc::new(Object { ty: ty.clone(), place, span, global: None })));
        Expr::at(ty.clone(), span, place)
    }

    /// No `default` clause changes how such a variable is shared.
    pub(super) fn is_threadprivate(&self, object: &Object) -> bool {
        object.global.is_some_and(|id| self.directives.threadprivate.contains(&id))
    }

    /// Reads the `firstprivate` scalars before the threads start, so that the originals need not be shared. Spells out a
    /// `default(private)` or `default(firstprivate)`.
    pub(super) fn before_threads(&mut self, directive: &Directive) -> Result<Directive> {
        let mut directive = directive.clone();
        if let Some(kind) =
            self.choice_of(&directive, "default").filter(|it| it.ends_with("private")).map(str::to_owned)
        {
            let (range, listed) = (self.statement_range()?, directive.all_names(&self.tokens));
            let unlisted = self
                .mentioned([range])
                .into_iter()
                .filter(|it| !self.is_threadprivate(&it.1))
                .map(|it| it.0)
                .filter(|&at| !listed.contains(&self.tokens[at].text))
                .collect();
            directive.add(&kind, unlisted);
        }
        for at in directive.items("firstprivate") {
            let (name, original) = (self.tokens[at].text.clone(), self.listed(at)?);
            if !original.ty.is_aggregate()
                && self.size_of(&original.ty) <= 8
                && !directive.early.iter().any(|it| it.0 == name)
            {
                directive.early.push((name, self.rvalue(original)?));
            }
        }
        Ok(directive)
    }

    /// Makes the copies that the clauses ask for, in the current scope. `counters` are the loops' own variables.
    pub(super) fn privatize(&mut self, directive: &Directive, counters: &[Name]) -> Result<Privates> {
        let mut privates = Privates { last: Vec::new(), reduced: Vec::new(), linear: Vec::new() };
        let originals =
            directive.items("lastprivate").into_iter().map(|at| self.listed(at).map(|original| (at, original)));
        let originals: Vec<_> = originals.collect::<Result<_>>()?;
        for clause in directive.all("reduction") {
            clause
                .items
                .iter()
                .try_for_each(|&at| self.begin_reduction(clause, at).map(|item| privates.reduced.push(item)))?;
        }
        for clause in directive.all("linear") {
            let step = clause
                .tail
                .map(|at| self.integer_at(at, &Ty::int(64, true)))
                .transpose()?
                .unwrap_or_else(|| self.module.number(Type::I64, 1));
            for &at in &clause.items {
                let original = self.listed(at)?;
                if !original.ty.is_integer() && original.ty.pointee().is_none() {
                    return Err(misused(original.span, "`linear` takes integers and pointers"));
                }
                let start =
                    if counters.contains(&self.tokens[at].text) { None } else { Some(self.rvalue(original.clone())?) };
                let own = self.rebind(at, &original.ty, None)?;
                privates.linear.extend(start.map(|start| Linear { own: own.clone(), start, step }));
                privates.last.push(Copy { original, own });
            }
        }
        for at in directive.items("firstprivate") {
            let (ty, early) =
                (self.listed_object(at)?.ty.clone(), directive.early.iter().find(|it| self.tokens[at].is(&it.0)));
            let initial = early.map_or_else(|| self.listed(at), |early| Ok(early.1.clone()))?;
            self.rebind(at, &ty, Some(initial))?;
        }
        for at in directive.items("private") {
            let ty = self.listed_object(at)?.ty.clone();
            let own = self.rebind(at, &ty, None)?.place().filter(|_| !ty.is_aggregate());
            self.frame.unset.extend(own.map(|place| place.address));
        }
        for (at, original) in originals {
            let is_first_too = directive.lists("firstprivate", &self.tokens[at].text, &self.tokens);
            let own = if is_first_too { self.listed(at)? } else { self.rebind(at, &original.ty, None)? };
            privates.last.push(Copy { original, own });
        }
        Ok(privates)
    }

    /// Whether one thread may write an original that another has yet to copy.
    pub(super) fn copies_both_ways(&self, directive: &Directive) -> bool {
        directive.has("linear")
            || directive
                .items("lastprivate")
                .iter()
                .any(|&at| directive.lists("firstprivate", self.text_at(at), &self.tokens))
    }

    pub(super) fn copy_out(&mut self, copies: &[Copy]) -> Result<()> {
        for Copy { original, own } in copies {
            match original.place().filter(|_| !original.ty.innermost().is_const) {
                Some(place) => self.store(place, &original.ty, own.clone())?,
                None => return Err(mistyped(original.span, "this is `const`, and cannot be changed")),
            };
        }
        Ok(())
    }

    /// The type with other slots for the lengths of its variable-length arrays.
    pub(super) fn with_lengths(&mut self, ty: &Ty, replace: &mut dyn FnMut(&mut Self, Value) -> Value) -> Ty {
        let kind = match &ty.kind {
            Kind::Pointer(target) if ty.is_variable() => Kind::Pointer(Rc::new(self.with_lengths(target, replace))),
            Kind::Array(element, len) if ty.is_variable() => {
                let len = if let Len::Variable(slot) = *len { Len::Variable(replace(self, slot)) } else { *len };
                Kind::Array(Rc::new(self.with_lengths(element, replace)), len)
            }
            kind => kind.clone(),
        };
        Ty { kind, ..*ty }
    }

    pub(super) fn when(
        &mut self,
        condition: Value,
        stem: &str,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let ([then, end], span) =
            (["then", "end"].map(|name| self.new_block(&format!("{stem}.{name}"))), self.frame.span);
        self.builder().cond_br(condition, then, end);
        self.enter(then);
        body(self)?;
        self.frame.span = span;
        self.fall_into(end);
        Ok(())
    }
}
