//! `parallel`, `teams` and `task`.

use super::*;
use omp::Combine;

impl Compiler {
    /// The leaves after this one. If none of them takes the data-sharing clauses, they apply here.
    fn inner_leaves(&mut self, directive: &Directive, leaf: usize, how: Combine) -> Result<()> {
        if !matches!(directive.leaves[leaf + 1..], [] | ["masked" | "master"]) {
            return self.leaves(directive, leaf + 1);
        }
        let privates = self.privatize(directive, &[])?;
        self.leaves(directive, leaf + 1)?;
        self.frame.span = directive.span;
        self.end_reductions(&privates.reduced, how);
        Ok(())
    }

    pub(super) fn parallel(&mut self, directive: &Directive, leaf: usize) -> Result<()> {
        let binding = ["master", "close", "spread", "primary"]
            .iter()
            .position(|&it| Some(it) == self.choice_of(directive, "proc_bind"))
            .map(|it| it as u32 + 2);
        let (condition, threads) = (self.if_clause(directive, "parallel")?, self.int_clause(directive, "num_threads")?);
        let clauses = omp::Parallel { condition, threads, binding, is_cancellable: self.is_cancelled("parallel")? };
        let (mut directive, listed) = (directive.clone(), directive.all_names(&self.tokens));
        let read_only = std::mem::take(&mut self.directives.read_only);
        directive
            .add("firstprivate", read_only.into_iter().filter(|&at| !listed.contains(&self.tokens[at].text)).collect());
        let (directive, mut masters) = (&self.before_threads(&directive)?, Vec::new());
        for at in directive.items("copyin") {
            if !self.listed_object(at)?.global.is_some_and(|id| self.directives.threadprivate.contains(&id)) {
                return Err(misused(self.tokens[at].span, "`copyin` takes `threadprivate` variables"));
            }
            masters.push((at, self.listed(at)?));
        }
        let body = |this: &mut Self| {
            for (at, master) in &masters {
                let (Some(from), Some(own)) = (master.place(), this.listed(*at)?.place()) else { continue };
                omp::copyin(this, from.address, own.address, |this| {
                    this.store(own, &master.ty, master.clone()).map(drop)
                })?;
            }
            if !masters.is_empty() {
                omp::barrier(this, Barrier::Plain);
            }
            this.enclose(directive, "parallel", |this| this.inner_leaves(directive, leaf, Combine::ByRuntime))
        };
        // Private variables have other names' meanings instead.
        omp::parallel(self, clauses, body, |_, shared| Ok(shared), |_| Ok(()))
    }

    pub(super) fn teams(&mut self, directive: &Directive, leaf: usize) -> Result<()> {
        let directive = &self.before_threads(directive)?;
        let body = |this: &mut Self| {
            this.enclose(directive, "teams", |this| this.inner_leaves(directive, leaf, Combine::Atomically))
        };
        if self.is_device() {
            return body(self);
        }
        let (count, thread_limit) =
            (self.int_clause(directive, "num_teams")?, self.int_clause(directive, "thread_limit")?);
        omp::teams(self, count, thread_limit, body)
    }

    pub(super) fn task(&mut self, directive: &Directive) -> Result<()> {
        let mut clauses = omp::Task {
            condition: self.if_clause(directive, "task")?,
            is_final: directive.items("final").first().map(|&at| self.truth_at(at)).transpose()?,
            is_mergeable: directive.has("mergeable"),
            priority: self.int_clause(directive, "priority")?,
            ..omp::Task::default()
        };
        for clause in directive.all("depend") {
            let kinds = [("in", 1), ("out", 3), ("inout", 3), ("mutexinoutset", 4), ("inoutset", 8)];
            let kind = kinds
                .into_iter()
                .find(|kind| clause.modifiers.join(" ") == kind.0)
                .ok_or_else(|| self.beyond(clause.span, "this kind of dependence"))?;
            clause
                .items
                .iter()
                .try_for_each(|&at| self.section(at).map(|it| clauses.dependences.push((it.begin, it.size, kind.1))))?;
        }
        // What the team does not share, the task gets a copy of.
        let team_depth = self.frame.constructs.iter().rfind(|it| it.kind == "parallel").map_or(0, |it| it.depth);
        let (range, listed, default) = (
            self.statement_range()?,
            directive.all_names(&self.tokens),
            self.choice_of(directive, "default").map(str::to_owned),
        );
        let (mut copied, mut fresh, mut shared) =
            (directive.items("firstprivate"), directive.items("private"), Vec::new());
        for (at, object) in self.mentioned([range]) {
            let name = &self.tokens[at].text;
            let is_own = object.global.is_none() && self.scopes.local(name).is_some_and(|local| local.0 > team_depth);
            match default.as_deref() {
                _ if listed.contains(name) => {
                    shared.extend(directive.lists("shared", name, &self.tokens).then_some(at))
                }
                _ if self.is_threadprivate(&object) => shared.push(at),
                Some("private") => fresh.push(at),
                Some("firstprivate") => copied.push(at),
                None if is_own => copied.push(at),
                _ => shared.push(at),
            }
        }
        self.scoped(|this| {
            // The task may outlive the function, and with it the lengths of its arrays.
            for at in shared.into_iter().chain(copied.iter().chain(&fresh).copied()) {
                let object = this.listed_object(at)?;
                this.with_lengths(&object.ty, &mut |_, slot| (clauses.copied.push(slot), slot).1);
            }
            let mut staged = Vec::new();
            for &at in &copied {
                let original = this.listed(at)?;
                if original.ty.has_variable_size() {
                    return Err(this
                        .beyond(original.span, "a task's own copy of an array of variable length")
                        .with_help("make it `shared`"));
                }
                let (place, size) = (
                    this.temporary(&this.tokens[at].text.clone(), &original.ty, original.span)?,
                    this.size_value(&original.ty),
                );
                // Copying bytes is harmless even if the variable has no value yet.
                original
                    .place()
                    .into_iter()
                    .for_each(|from| this.builder().copy_bytes(place.address, from.address, size, None));
                clauses.copied.push(place.address);
                staged.push((
                    at,
                    original.ty.clone(),
                    Place { known: original.place().and_then(|it| it.known), ..place },
                ));
            }
            omp::task(this, clauses, |this| {
                this.enclose(directive, "task", |this| {
                    staged.into_iter().for_each(|(at, ty, place)| _ = this.rebind_to(at, &ty, place));
                    fresh.into_iter().try_for_each(|at| {
                        this.listed_object(at).and_then(|object| this.rebind(at, &object.ty, None)).map(drop)
                    })?;
                    this.structured_block()
                })
            })
        })
    }
}
