//! Choosing among the functions of one name.

use super::*;
use templates::Argument;

pub(super) struct Overloads {
    pub name: Name,
    pub set: Rc<[Callable]>,
    /// The template arguments in angle brackets.
    pub given: Option<Vec<Argument>>,
}

/// A function whose declaration could not be read. A call that might have meant it is an error.
pub(super) struct Skipped {
    reason: Rc<Diagnostic>,
    is_for_device: bool,
}

/// The least is the best, field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_declared_later: bool,
    /// Where C++ finds one overload at least as good for each argument, that also has the least sum.
    distance: u32,
    is_for_other_side: bool,
    is_library: bool,
    is_instance: bool,
    generality: i32,
}

impl Compiler {
    /// Says whether the name can be overloaded.
    pub(super) fn skip_overload(&mut self, name: &Name, start: usize, reason: &Rc<Diagnostic>) -> bool {
        let earlier = match self.declared_here(name) {
            Some(Binding::Functions(set)) => set,
            None => Rc::from([]),
            Some(_) => return false,
        };
        self.skipped.push(Skipped { reason: reason.clone(), is_for_device: self.is_for_device(start) });
        self.overload(name, &earlier, Callable::Skipped(self.skipped.len() - 1)).is_ok()
    }

    /// The reason for the first, if no function of the set could be read.
    pub(super) fn all_skipped(&self, set: &[Callable]) -> Option<&Diagnostic> {
        let &Callable::Skipped(first) = set.first()? else { return None };
        set.iter().all(|it| matches!(it, Callable::Skipped(_))).then(|| &*self.skipped[first].reason)
    }

    /// A skipped overload cannot beat a plain function that fits exactly, and the device cannot call the host's.
    pub(super) fn check_skipped(&self, overloads: &Overloads, exact: Option<bool>, span: Span) -> Result<()> {
        let matters = |skipped: &&Skipped| match exact {
            Some(is_exact) => !is_exact && (skipped.is_for_device || self.frame.side == Side::Host),
            None => true,
        };
        let skipped =
            |it: &Callable| if let Callable::Skipped(index) = *it { Some(&self.skipped[index]) } else { None };
        match overloads.set.iter().filter_map(skipped).find(matters) {
            Some(it) => {
                Err(Box::new((*it.reason).clone()).with_label(span, format!("`{}` is needed here", overloads.name)))
            }
            None => Ok(()),
        }
    }

    pub(super) fn takes_reference(&self, callable: &Callable) -> bool {
        match *callable {
            Callable::Function(index) => {
                let Prototype { result, params, .. } = &*self.functions[index].prototype;
                params.iter().filter_map(Ty::referent).any(|it| !it.is_const || result.referent().is_some())
            }
            Callable::Template(index) => self.templates[index].takes_reference,
            Callable::Skipped(_) => false,
        }
    }

    /// The functions that the name may stand for, with these arguments.
    pub(super) fn candidates(&mut self, overloads: &Overloads, arguments: &[Expr], span: Span) -> Result<Vec<usize>> {
        let candidate = |callable: &Callable| match *callable {
            Callable::Function(index) => Ok(overloads.given.is_none().then_some(index)),
            Callable::Template(index) => {
                self.instantiate(index, overloads.given.as_deref().unwrap_or_default(), arguments, span)
            }
            Callable::Skipped(_) => Ok(None),
        };
        overloads.set.iter().map(candidate).filter_map(Result::transpose).collect()
    }

    /// `None` if it cannot take the arguments.
    fn rank(&self, index: usize, rivals: &[usize], arguments: &[Expr], span: Span) -> Option<Rank> {
        let function = &self.functions[index];
        let (is_library, defaults) = (function.around.is_library, function.params.defaults.iter().flatten().count());
        self.check_count("", &function.prototype, defaults, arguments.len(), span).ok()?;
        // What goes through `...` is further off than any conversion.
        let mut distance = 64 * arguments.len().saturating_sub(function.prototype.params.len()) as u32;
        for (position, (argument, param)) in arguments.iter().zip(&function.prototype.params).enumerate() {
            let is_const = |param: &Ty| param.referent().map(|it| it.innermost().is_const);
            let is_closer =
                |&rival: &usize| self.functions[rival].prototype.params.get(position).and_then(is_const) == Some(false);
            let adds_const =
                is_const(param) == Some(true) && !argument.ty.innermost().is_const && rivals.iter().any(is_closer);
            distance += self.distance(argument, param, is_library)? + u32::from(adds_const);
        }
        // A template finds what is declared later by its arguments' types.
        let is_own_type = |ty: &Ty| ty.is_enumeration() || matches!(ty.kind, Kind::Record(_));
        let sees_all = self.scopes.is_instance && arguments.iter().any(|it| it.ty.levels().any(is_own_type));
        Some(Rank {
            is_declared_later: !is_library && !sees_all && function.first_seen > self.scopes.position,
            distance,
            is_for_other_side: self.check_side(function, span).is_err(),
            is_library,
            is_instance: function.is_instance,
            generality: -function.specificity,
        })
    }

    fn best(
        &self,
        overloads: &Overloads,
        candidates: &[usize],
        arguments: &[Expr],
        span: Span,
    ) -> Result<Option<usize>> {
        let rank = |&index: &usize| Some((self.rank(index, candidates, arguments, span)?, index));
        let mut ranked: Vec<_> = candidates.iter().filter_map(rank).collect();
        ranked.sort_unstable();
        let is_exact = |rank: Rank| rank.distance <= 1 && !rank.is_instance && !rank.is_library;
        self.check_skipped(overloads, ranked.first().map(|best| is_exact(best.0)), span)?;
        match ranked[..] {
            [(first, one), (second, other), ..] if first == second && !first.is_library => {
                let error = Diagnostic::error("ambiguous", span, "two functions fit this call equally well");
                Err(error
                    .with_label(self.functions[one].span, "this one")
                    .with_label(self.functions[other].span, "and this one"))
            }
            _ => Ok(ranked.first().map(|best| best.1)),
        }
    }

    pub(super) fn choose(&mut self, overloads: &Overloads, arguments: &[Expr], span: Span) -> Result<usize> {
        let candidates = self.candidates(overloads, arguments, span)?;
        let best = if overloads.set.len() > 1 { self.best(overloads, &candidates, arguments, span)? } else { None };
        // Calling the only one tells best what is wrong.
        let Some(index) = best.or(candidates.first().copied().filter(|_| candidates.len() == 1)) else {
            let types: Vec<_> = arguments.iter().map(|argument| argument.ty.describe(&self.records)).collect();
            return Err(mistyped(span, format!("no form of `{}` takes ({})", overloads.name, types.join(", "))));
        };
        self.check_defined(index, overloads, span).map(|()| index)
    }

    /// A prototype without a body, beside a definition with other parameters, is a mistake that a linker would find.
    fn check_defined(&self, index: usize, overloads: &Overloads, span: Span) -> Result<()> {
        let function = &self.functions[index];
        if function.body.is_some() || function.around.is_library || !self.has_read_all || !self.frame.is_evaluated {
            return Ok(());
        }
        let plain =
            |it: &Callable| if let Callable::Function(index) = *it { Some(&self.functions[index]) } else { None };
        let Some(other) = overloads.set.iter().filter_map(plain).find(|it| it.is_written()) else { return Ok(()) };
        let params: Vec<_> = function.prototype.params.iter().map(|param| param.describe(&self.records)).collect();
        let message = format!("`{}({})` is declared but not defined", function.name, params.join(", "));
        Err(Diagnostic::error("undefined", span, message)
            .with_label(function.span, "declared here")
            .with_label(other.span, "this has other parameters"))
    }

    pub(super) fn overloaded_operator(
        &mut self,
        operator: &str,
        span: Span,
        operands: Vec<Expr>,
    ) -> Result<Option<Expr>> {
        let name: Name = format!("operator{operator}").into();
        let set = match self.lookup(&name).filter(|_| self.is_cpp()) {
            Some(Binding::Functions(set)) => set,
            Some(_) => return Err(self.unknown(&name, span, "operator")),
            None => return Ok(None),
        };
        let mut overloads = Overloads { name, set, given: None };
        // What we could not read takes a type that we do not have, and so neither an enumeration nor a stream and a number.
        let is_plain =
            |it: &Expr| !it.ty.is_aggregate() || self.library_record(&it.ty).is_some_and(|it| it.starts_with("__io"));
        if operands.iter().all(is_plain) {
            overloads.set = overloads.set.iter().filter(|it| !matches!(it, Callable::Skipped(_))).copied().collect();
        }
        let candidates = self.candidates(&overloads, &operands, span)?;
        let best = self.best(&overloads, &candidates, &operands, span)?;
        best.map(|index| self.call_function(index, operands, span)).transpose()
    }
}
