//! OpenMP's directives, as a client of the OpenMP IR builder. A combined directive is its leaves, one inside the other.

mod atomics;
mod directives;
mod file;
mod maps;
mod nests;
mod reductions;
mod regions;
mod sharing;
mod target;
mod worksharing;

pub(super) use file::FileState;

use super::*;
use directives::Directive;
use warpglass_openmp::builder::{self as omp, Barrier, Cancellable, Client, Inline};

/// One that encloses the code that is being read.
pub(super) struct Construct {
    /// Where its directive is.
    id: usize,
    kind: &'static str,
    span: Span,
    /// Of the scope around it.
    depth: usize,
    /// With `default(none)`, the variables that may be used.
    listed: Option<Vec<Name>>,
    is_ordered: bool,
    /// The loops of `ordered(n)`.
    headers: Vec<nests::Header>,
}

impl Client for Compiler {
    fn builder(&mut self) -> Builder<'_> {
        Compiler::builder(self)
    }

    fn move_to(&mut self, block: Block) {
        self.frame.block = block;
    }

    fn set_span(&mut self, span: Span) {
        self.frame.span = span;
    }

    fn slots(&mut self) -> &mut Block {
        &mut self.frame.slots
    }

    fn function(&self) -> GlobalId {
        self.frame.id.expect("statements are in a function")
    }

    fn is_device(&self) -> bool {
        self.frame.side == Side::Device
    }

    fn openmp(&mut self) -> &mut OpenMp {
        &mut self.openmp
    }
}

fn misused(span: Span, message: impl Into<String>) -> Box<Diagnostic> {
    Diagnostic::error("openmp", span, message)
}

pub(super) fn crossing(span: Span, keyword: &str) -> Box<Diagnostic> {
    misused(span, format!("`{keyword}` cannot leave or enter an OpenMP construct"))
}

impl Compiler {
    /// Tells the innermost construct from all others. 0 outside any.
    pub(super) fn construct_id(&self) -> usize {
        self.frame.constructs.last().map_or(0, |construct| construct.id + 1)
    }

    fn enclose<T>(
        &mut self,
        directive: &Directive,
        kind: &'static str,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let is_strict =
            matches!(kind, "parallel" | "teams" | "task") && self.choice_of(directive, "default") == Some("none");
        let listed = is_strict.then(|| directive.all_names(&self.tokens));
        let (id, span, depth, is_ordered) =
            (directive.at, directive.span, self.scopes.depth(), directive.has("ordered"));
        self.frame.constructs.push(Construct { id, kind, span, depth, listed, is_ordered, headers: Vec::new() });
        let outcome = self.block(read)?;
        self.frame.constructs.pop();
        self.frame.span = span;
        Ok(outcome)
    }

    /// The statement after a directive.
    fn structured_block(&mut self) -> Result<()> {
        if self.is("}") || self.starts_declaration() {
            return Err(self.expected("a statement for the directive"));
        }
        self.block(Self::statement)
    }

    /// At the `#pragma`, in a function.
    pub(super) fn directive(&mut self) -> Result<()> {
        let mut directive = self.read_directive()?;
        self.frame.span = directive.span;
        if directive.leaves == ["loop"] {
            directive.leaves = vec![match self.frame.constructs.last().map(|construct| construct.kind) {
                Some("parallel") => "for",
                Some("teams") if !directive.has("reduction") => "distribute",
                Some("for" | "distribute" | "simd") => "simd",
                _ => {
                    return Err(
                        self.beyond(directive.span, "`loop` anywhere but directly in `parallel`, `teams` or a loop")
                    );
                }
            }];
        }
        if self.is_cpp() && self.is_device() && self.frame.constructs.is_empty() {
            return Err(Diagnostic::unsupported(directive.span, "OpenMP in a `__device__` or `__global__` function"));
        }
        self.check_nesting(&directive)?;
        self.leaves(&directive, 0)
    }

    /// The leaves from this one inwards, and then the statement.
    fn leaves(&mut self, directive: &Directive, first: usize) -> Result<()> {
        let inline = |this: &mut Self, kind, name| {
            omp::inline_region(this, kind, |this| this.enclose(directive, name, Self::structured_block))
        };
        match directive.leaves[first..] {
            [] => self.structured_block(),
            ["target", ..] => self.target(directive),
            ["teams", ..] => self.teams(directive, first),
            ["parallel", ..] => self.parallel(directive, first),
            ["distribute", "parallel", ..] => self.parallel(directive, first + 1),
            ["for" | "distribute" | "simd", ..] => self.shared_loop(directive),
            ["sections"] => self.sections(directive),
            ["single"] => self.single(directive),
            ["task"] => self.task(directive),
            ["tile" | "unroll"] => self.transformed_alone(directive),
            ["atomic"] => self.atomic_statement(directive),
            ["master"] => inline(self, Inline::Master, "masked"),
            ["masked"] => {
                let filter = self.int_clause(directive, "filter")?.unwrap_or_else(|| self.module.zero(Type::I32));
                inline(self, Inline::Masked(filter), "masked")
            }
            ["critical"] => {
                let (name, hint) = (
                    directive.argument.map_or("", |at| self.text_at(at + 1)).to_owned(),
                    self.int_clause(directive, "hint")?,
                );
                inline(self, Inline::Critical { name: &name, hint }, "critical")
            }
            ["ordered"] if directive.has("depend") || directive.has("doacross") => self.doacross(directive),
            ["ordered"] if directive.has("simd") && !directive.has("threads") => {
                self.enclose(directive, "ordered", Self::structured_block)
            }
            ["ordered"] => inline(self, Inline::Ordered, "ordered"),
            ["taskgroup"] => inline(self, Inline::Taskgroup, "taskgroup"),
            ["target data" | "target enter data" | "target exit data" | "target update"] => self.target_data(directive),
            ["threadprivate"] => self.threadprivate(directive),
            [other, ..] => self.standalone(directive, other),
        }
    }

    fn standalone(&mut self, directive: &Directive, name: &str) -> Result<()> {
        if matches!(self.text_at(directive.at - 1), ")" | "else" | "do") {
            return Err(misused(
                directive.span,
                format!("`{name}` is not a statement, so it needs braces around it here"),
            ));
        }
        match name {
            "barrier" => omp::barrier(self, Barrier::Explicit),
            "flush" => omp::flush(self),
            "taskwait" => omp::taskwait(self),
            "taskyield" => omp::taskyield(self),
            "cancel" | "cancellation point" => {
                let kinds = [
                    ("parallel", Cancellable::Parallel),
                    ("for", Cancellable::Loop),
                    ("sections", Cancellable::Sections),
                    ("taskgroup", Cancellable::Taskgroup),
                ];
                let kind = kinds.into_iter().find(|kind| directive.has(kind.0));
                let (named, kind) = kind.ok_or_else(|| {
                    misused(directive.span, "name the construct: `parallel`, `for`, `sections` or `taskgroup`")
                })?;
                if self.is_device() {
                    return Err(Diagnostic::unsupported(directive.span, "cancellation on a device"));
                } else if self.frame.constructs.last().is_none_or(|it| it.kind != named.trim_end_matches("group")) {
                    return Err(misused(
                        directive.span,
                        format!("this is not directly inside the `{named}` that it names"),
                    ));
                }
                let condition = self.if_clause(directive, "cancel")?;
                if name == "cancel" {
                    omp::cancel(self, kind, condition)?
                } else {
                    omp::cancellation_point(self, kind)?
                }
            }
            "section" => return Err(misused(directive.span, "this is not directly inside `sections`")),
            _ => return Err(misused(directive.span, format!("`{name}` belongs outside any function"))),
        }
        Ok(())
    }

    /// What only some threads reach must hold nothing that all of them have to.
    fn check_nesting(&self, directive: &Directive) -> Result<()> {
        let is_transparent = |construct: &&Construct| matches!(construct.kind, "taskgroup" | "target data" | "tile");
        let (leaf, outer) = (directive.leaves[0], self.frame.constructs.iter().rfind(|it| !is_transparent(it)));
        let Some(outer) = outer else {
            let is_stray = self.is_device() && (leaf == "teams" || leaf.starts_with("target"));
            return if is_stray {
                Err(misused(directive.span, format!("`{leaf}` cannot be used in a function of the device")))
            } else {
                Ok(())
            };
        };
        let is_wrong = match leaf {
            _ if outer.kind == "simd" => {
                !(matches!(leaf, "simd" | "atomic" | "tile" | "unroll") || leaf == "ordered" && directive.has("simd"))
            }
            _ if leaf.starts_with("target") => self.is_device(),
            "barrier" | "for" | "sections" | "single" => !matches!(outer.kind, "parallel" | "target" | "host target"),
            "master" | "masked" => matches!(outer.kind, "for" | "sections" | "single" | "task"),
            "ordered" => !(directive.has("simd") || outer.kind == "for" && outer.is_ordered),
            "teams" => !outer.kind.ends_with("target"),
            "distribute" => outer.kind != "teams",
            _ => false,
        };
        if !is_wrong {
            return Ok(());
        }
        let error = misused(directive.span, format!("`{leaf}` cannot be used directly inside this `{}`", outer.kind))
            .with_label(outer.span, "the enclosing construct");
        Err(match (leaf, outer.kind) {
            ("ordered", "for") => error.with_help("give the loop an `ordered` clause"),
            ("for", "for") => error.with_help("use `collapse(2)` on the outer loop"),
            _ => error,
        })
    }

    /// Whether the next statement has a `cancel` for this kind of construct.
    fn is_cancelled(&mut self, kind: &str) -> Result<bool> {
        let range = self.statement_range()?;
        let names_it = |at: usize| {
            self.text_at(at) == "cancel" && self.text_at(at + 1) == kind
                || self.text_at(at) == "cancellation" && self.text_at(at + 2) == kind
        };
        Ok(range.into_iter().any(|at| self.text_at(at) == "omp" && names_it(at + 1)))
    }

    fn statement_range(&mut self) -> Result<std::ops::Range<usize>> {
        let range = self.at..self.visit(self.at, |this| this.skip_statement().map(|()| this.at))?;
        self.budget -= range.len() as isize / 8;
        Ok(range)
    }
}
