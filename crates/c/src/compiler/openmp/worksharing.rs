//! The constructs that share out work: loops, `sections` and `single`.

use super::*;
use nests::{Nest, Wishes};
use omp::{Among, Combine, Loop, Schedule, Sharing};

impl Compiler {
    /// `for`, `distribute`, `simd`, or several of them on one nest.
    pub(super) fn shared_loop(&mut self, directive: &Directive) -> Result<()> {
        let has = |leaf| directive.leaves.contains(&leaf);
        let (collapsed, ordered) = (
            self.constant_clause(directive, "collapse")?.unwrap_or(1) as usize,
            self.constant_clause(directive, "ordered")?,
        );
        let depth = collapsed.max(ordered.unwrap_or(0) as usize);
        let kind = if has("for") {
            "for"
        } else if has("simd") {
            "simd"
        } else {
            "distribute"
        };
        let (is_cancelled, counters) = (has("for") && self.is_cancelled("for")?, self.counter_names(depth)?);
        if ordered.is_some() && self.is_device() {
            return Err(Diagnostic::unsupported(directive.span, "`ordered(n)` on a device"));
        }
        let layers = self.layers(directive, ordered.is_some())?;
        let simd = if has("simd") { Some(self.simd_clauses(directive)?) } else { None };
        self.enclose(directive, kind, |this| {
            let privates = this.privatize(directive, &counters)?;
            if has("for") && this.copies_both_ways(directive) {
                omp::barrier(this, Barrier::Plain);
            }
            let wishes = Wishes { linear: &privates.linear, is_wide: collapsed > 1, is_doacross: ordered.is_some() };
            let (Nest { loops, headers }, cancelled) =
                this.perhaps_cancellable(is_cancelled, Cancellable::Loop, |this| this.nest(depth, wishes))?;
            this.frame.span = directive.span;
            let (mut subject, mut is_last) = (omp::collapse(this, &loops[..collapsed]), this.module.bool(true));
            for (index, &layer) in layers.iter().enumerate() {
                let (part, ran_last) = omp::workshare(
                    this,
                    subject,
                    Sharing { cancelled: cancelled.filter(|_| index + 1 == layers.len()), ..layer },
                );
                (subject, is_last) = (part, this.both(is_last, ran_last));
            }
            simd.iter().for_each(|clauses| omp::simd(this, subject, clauses));
            let is_kept = |header: &&nests::Header| {
                has("simd") || directive.lists("lastprivate linear", this.text_at(header.at), &this.tokens)
            };
            let kept: Vec<_> = headers.iter().filter(is_kept).filter(|header| header.outer.is_some()).collect();
            if !kept.is_empty() || !privates.last.is_empty() {
                for header in &headers {
                    let ran = this.builder().icmp_imm(IntPredicate::Ne, header.trips, 0);
                    is_last = this.both(is_last, ran);
                }
                this.when(is_last, "lastprivate", |this| {
                    this.leave_counters(kept).and_then(|()| this.copy_out(&privates.last))
                })?;
            }
            let how = match (has("distribute"), has("for")) {
                (true, _) => Combine::Atomically,
                (_, true) => Combine::ByRuntime,
                _ => Combine::Alone,
            };
            this.end_reductions(&privates.reduced, how);
            Ok(())
        })?;
        if has("for") {
            self.closing_barrier(directive, Barrier::AfterLoop);
        }
        Ok(())
    }

    /// The second may be undefined where the first is false.
    fn both(&mut self, first: Value, second: Value) -> Value {
        let no = self.module.bool(false);
        if first == self.module.bool(true) { second } else { self.builder().select(first, second, no) }
    }

    fn perhaps_cancellable<T>(
        &mut self,
        is_cancelled: bool,
        kind: Cancellable,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Option<Block>)> {
        if is_cancelled {
            omp::cancellable(self, kind, read).map(|(made, exit)| (made, Some(exit)))
        } else {
            read(self).map(|made| (made, None))
        }
    }

    /// The end of a parallel region is a barrier already.
    fn closing_barrier(&mut self, directive: &Directive, kind: Barrier) {
        if !directive.has("nowait") && !directive.leaves.contains(&"parallel") {
            omp::barrier(self, kind);
        }
    }

    fn chunk(&mut self, directive: &Directive, clause: &str) -> Result<Option<Value>> {
        let Some(&at) = directive.items(clause).get(1) else { return Ok(None) };
        let chunk = self.integer_at(at, &Ty::int(64, true))?;
        if self.module.as_signed(chunk).is_some_and(|size| size < 1)
            || matches!(self.choice_of(directive, clause), Some("runtime" | "auto"))
        {
            return Err(misused(
                self.tokens[at].span,
                "a chunk has a positive size, and `runtime` and `auto` take none",
            ));
        }
        Ok(Some(chunk))
    }

    /// How the iterations are shared out, and then how each share is.
    fn layers(&mut self, directive: &Directive, is_doacross: bool) -> Result<Vec<Sharing>> {
        let has = |leaf| directive.leaves.contains(&leaf);
        if has("distribute")
            && has("for")
            && !["schedule", "dist_schedule", "ordered"].iter().any(|clause| directive.has(clause))
        {
            return Ok(vec![Sharing { among: Among::Grid, ..Sharing::default() }]);
        }
        let among_teams =
            Sharing { among: Among::Teams, chunk: self.chunk(directive, "dist_schedule")?, ..Sharing::default() };
        let schedules = [
            ("dynamic", Schedule::Dynamic),
            ("guided", Schedule::Guided),
            ("runtime", Schedule::Runtime),
            ("auto", Schedule::Auto),
        ];
        let schedule = schedules
            .into_iter()
            .find(|row| Some(row.0) == self.choice_of(directive, "schedule"))
            .map_or(Schedule::Static, |row| row.1);
        let mut among_threads = Sharing {
            schedule,
            chunk: self.chunk(directive, "schedule")?,
            is_ordered: directive.has("ordered") && !is_doacross,
            ..Sharing::default()
        };
        for (clause, modifier) in
            directive.all("schedule").flat_map(|clause| clause.modifiers.iter().map(move |it| (clause, &**it)))
        {
            match modifier {
                "monotonic" | "nonmonotonic" => among_threads.is_monotonic = Some(modifier == "monotonic"),
                _ => return Err(self.beyond(clause.span, format!("`schedule` with `{modifier}`"))),
            }
        }
        // LLVM's runtime lets the thread that ran the last iteration steal earlier ones, which would undo its values.
        let keeps_last = directive.has("lastprivate") || directive.has("linear") || has("simd");
        if is_doacross || keeps_last && schedule != Schedule::Static {
            among_threads.is_monotonic = Some(true);
        }
        // Neighbouring threads of a GPU should take neighbouring iterations.
        if self.is_device() && !directive.has("schedule") {
            among_threads.chunk = Some(self.module.number(Type::I64, 1));
        }
        Ok([("distribute", among_teams), ("for", among_threads)]
            .into_iter()
            .filter(|layer| has(layer.0))
            .map(|layer| layer.1)
            .collect())
    }

    fn simd_clauses(&mut self, directive: &Directive) -> Result<omp::Simd> {
        let (width, mut safe_width, mut aligned) =
            (self.constant_clause(directive, "simdlen")?, self.constant_clause(directive, "safelen")?, Vec::new());
        for clause in directive.all("aligned") {
            let bytes = clause.tail.map_or(Ok(16), |at| self.positive_at(at))?;
            for &at in &clause.items {
                let (pointer, ty) = self.listed(at).and_then(|variable| self.scalar(variable))?;
                if ty.pointee().is_none() || !bytes.is_power_of_two() {
                    return Err(misused(clause.span, "`aligned` takes pointers or arrays, and a power of two"));
                }
                aligned.push((pointer, bytes.into()));
            }
        }
        if self.statement_range()?.any(|at| self.text_at(at) == "omp" && self.text_at(at + 1) == "ordered") {
            safe_width = Some(1);
        }
        let width = width.map(|width| width.min(safe_width.unwrap_or(width)));
        Ok(omp::Simd { width, safe_width, aligned, condition: self.if_clause(directive, "simd")? })
    }

    pub(super) fn sections(&mut self, directive: &Directive) -> Result<()> {
        let is_cancelled = self.is_cancelled("sections")?;
        let starts_section = |this: &Self| this.is("#pragma") && this.text_at(this.at + 2) == "section";
        let section = |this: &mut Self| {
            if starts_section(this) {
                this.read_directive()?;
            }
            // Each is a construct of its own to a `goto`.
            this.frame.constructs.last_mut().into_iter().for_each(|construct| construct.id = this.at);
            this.block(|this| {
                while !this.is("}") && !starts_section(this) {
                    this.statement()?;
                }
                Ok(!this.is("}"))
            })
        };
        self.enclose(directive, "sections", |this| {
            let privates = this.privatize(directive, &[])?;
            if this.copies_both_ways(directive) {
                omp::barrier(this, Barrier::Plain);
            }
            let read = |this: &mut Self| this.bracketed("{", |this| omp::sections(this, section));
            let (subject, cancelled): (Loop, _) =
                this.perhaps_cancellable(is_cancelled, Cancellable::Sections, read)?;
            let (_, is_last) = omp::workshare(this, subject, Sharing { cancelled, ..Sharing::default() });
            if !privates.last.is_empty() {
                this.when(is_last, "lastprivate", |this| this.copy_out(&privates.last))?;
            }
            this.end_reductions(&privates.reduced, Combine::ByRuntime);
            Ok(())
        })?;
        self.closing_barrier(directive, Barrier::AfterSections);
        Ok(())
    }

    pub(super) fn single(&mut self, directive: &Directive) -> Result<()> {
        let mut broadcast = Vec::new();
        for at in directive.items("copyprivate") {
            let variable = self.listed(at)?;
            if self.is_device() || variable.ty.has_variable_size() {
                return Err(Diagnostic::unsupported(
                    variable.span,
                    "`copyprivate` on a device, or of an array of variable length,",
                ));
            } else if directive.has("nowait") {
                return Err(misused(
                    directive.span,
                    "`copyprivate` has the threads wait, so it does not go with `nowait`",
                ));
            }
            broadcast.extend(variable.place().map(|place| (place.address, self.size_of(&variable.ty))));
        }
        omp::single(self, &broadcast, |this| {
            this.enclose(directive, "single", |this| {
                this.privatize(directive, &[]).and_then(|_| this.structured_block())
            })
        })?;
        if broadcast.is_empty() {
            self.closing_barrier(directive, Barrier::AfterSingle);
        }
        Ok(())
    }
}
