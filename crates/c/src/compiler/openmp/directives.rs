//! Reading a directive and its clauses. What is not listed here is an error.

use super::*;

/// Each leaf with the clauses that it takes.
const LEAVES: &[(&str, &str)] = &[
    ("parallel", "if num_threads default private firstprivate shared copyin reduction proc_bind"),
    ("for", "private firstprivate lastprivate linear reduction schedule collapse ordered nowait order"),
    ("simd", "if private lastprivate linear reduction collapse safelen simdlen aligned order"),
    ("loop", "private lastprivate reduction collapse order"),
    ("sections", "private firstprivate lastprivate reduction nowait"),
    ("section", ""),
    ("single", "private firstprivate copyprivate nowait"),
    ("master", ""),
    ("masked", "filter"),
    ("critical", "hint"),
    ("ordered", "threads simd depend doacross"),
    ("atomic", "read write update capture compare seq_cst acq_rel acquire release relaxed weak hint"),
    ("barrier", ""),
    ("flush", "seq_cst acq_rel acquire release"),
    ("task", "if final untied mergeable priority default private firstprivate shared depend"),
    ("taskwait", ""),
    ("taskyield", ""),
    ("taskgroup", ""),
    ("cancel", "parallel for sections taskgroup if"),
    ("cancellation point", "parallel for sections taskgroup"),
    ("tile", "sizes"),
    ("unroll", "full partial"),
    ("threadprivate", ""),
    ("teams", "num_teams thread_limit default private firstprivate shared reduction"),
    ("distribute", "private firstprivate lastprivate collapse dist_schedule order"),
    ("target", "if device map private firstprivate is_device_ptr defaultmap nowait thread_limit"),
    ("target data", "if device map"),
    ("target enter data", "if device map nowait"),
    ("target exit data", "if device map nowait"),
    ("target update", "if device to from nowait"),
    ("declare target", "to enter"),
    ("declare simd", "simdlen uniform linear aligned inbranch notinbranch"),
    ("begin declare target", ""),
    ("end declare target", ""),
    ("assumes", "no_openmp no_openmp_routines no_parallelism ext_spmd_amenable"),
    ("begin assumes", "no_openmp no_openmp_routines no_parallelism ext_spmd_amenable"),
    ("end assumes", ""),
];

/// Which leaf may follow which in a combined directive.
const FOLLOWERS: &[(&str, &[&str])] = &[
    ("target", &["teams", "parallel", "simd"]),
    ("teams", &["distribute"]),
    ("distribute", &["parallel", "simd"]),
    ("parallel", &["for", "sections", "masked", "master"]),
    ("for", &["simd"]),
];

/// The clauses that have no brackets, or need none.
const BARE: &str = "nowait ordered untied mergeable threads simd read write update capture compare seq_cst acq_rel acquire release \
    relaxed weak parallel for sections taskgroup full partial no_openmp no_openmp_routines no_parallelism ext_spmd_amenable \
    inbranch notinbranch";

const REPEATABLE: &str = "if private firstprivate lastprivate shared copyin copyprivate reduction linear aligned depend doacross map to \
    from enter is_device_ptr defaultmap uniform";

/// The clauses that say how a variable is shared.
const SHARING: &str = "private firstprivate lastprivate shared copyin copyprivate reduction linear";

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|it| it == word)
}

#[derive(Clone)]
pub(super) struct Directive {
    pub at: usize,
    pub span: Span,
    pub leaves: Vec<&'static str>,
    /// Where a bracket after the name is.
    pub argument: Option<usize>,
    pub clauses: Vec<Clause>,
    /// The values of `firstprivate` scalars, read before the threads started.
    pub early: Vec<(Name, Expr)>,
}

#[derive(Clone)]
pub(super) struct Clause {
    pub name: Name,
    pub span: Span,
    /// What stands before a colon.
    pub modifiers: Vec<Name>,
    /// Where each item of its list starts.
    pub items: Vec<usize>,
    /// Where the step of `linear` or the alignment of `aligned` starts.
    pub tail: Option<usize>,
    pub tokens: std::ops::Range<usize>,
}

impl Directive {
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Clause> {
        self.clauses.iter().filter(move |clause| &*clause.name == name)
    }

    pub fn clause<'a>(&'a self, name: &'a str) -> Option<&'a Clause> {
        self.all(name).next()
    }

    pub fn has(&self, name: &str) -> bool {
        self.clause(name).is_some()
    }

    pub fn items(&self, name: &str) -> Vec<usize> {
        self.all(name).flat_map(|clause| &clause.items).copied().collect()
    }

    /// Whether one of these clauses has the variable.
    pub fn lists(&self, clauses: &str, variable: &str, tokens: &[Token]) -> bool {
        self.clauses
            .iter()
            .filter(|clause| is_in(clauses, &clause.name))
            .flat_map(|clause| &clause.items)
            .any(|&at| tokens[at].is(variable))
    }

    /// The variables whose sharing is given.
    pub fn all_names(&self, tokens: &[Token]) -> Vec<Name> {
        self.clauses
            .iter()
            .filter(|clause| is_in(SHARING, &clause.name))
            .flat_map(|clause| &clause.items)
            .map(|&at| tokens[at].text.clone())
            .collect()
    }

    pub fn add(&mut self, name: &str, items: Vec<usize>) {
        self.clauses.push(Clause {
            name: name.into(),
            span: self.span,
            modifiers: Vec::new(),
            items,
            tail: None,
            tokens: 0..0,
        });
    }
}

impl Compiler {
    pub(super) fn read_directive(&mut self) -> Result<Directive> {
        let (at, span) = (self.at, self.next().span);
        self.next();
        let spelled =
            |leaf: &&(&str, &str)| leaf.0.split(' ').zip(self.at..).all(|(word, at)| self.text_at(at) == word);
        let Some(&(first, _)) = LEAVES.iter().filter(spelled).max_by_key(|leaf| leaf.0.len()) else {
            let name = if matches!(self.text(), "declare" | "begin" | "end") {
                format!("{} {}", self.text(), self.text_at(self.at + 1))
            } else {
                self.text().to_owned()
            };
            return Err(
                self.not_implemented(format!("the OpenMP directive `{name}`"), LEAVES.iter().map(|leaf| leaf.0))
            );
        };
        self.at += first.split(' ').count();
        let mut leaves = vec![first];
        while let Some(followers) = FOLLOWERS.iter().find(|row| Some(&row.0) == leaves.last()) {
            // We are free to choose who shares a `loop`.
            match (followers.0, followers.1.iter().find(|next| self.is(next))) {
                (_, Some(next)) => leaves.push(next),
                ("teams", _) if self.is("loop") => leaves.extend(["distribute", "parallel", "for"]),
                ("target", _) if self.is("loop") => leaves.extend(["teams", "distribute", "parallel", "for"]),
                ("parallel", _) if self.is("loop") => leaves.push("for"),
                _ => break,
            }
            self.next();
        }
        if leaves.contains(&"distribute") && leaves.contains(&"parallel") && !leaves.contains(&"for") {
            return Err(self.expected("`for`"));
        }
        let argument = (self.is("(") && matches!(first, "critical" | "flush" | "threadprivate" | "declare target"))
            .then_some(self.at);
        self.at = argument.map_or(self.at, |at| self.after(at));
        let mut directive = Directive { at, span, leaves, argument, clauses: Vec::new(), early: Vec::new() };
        while !self.eat(";") {
            self.eat(",");
            let clause = self.read_clause(&directive)?;
            directive.clauses.push(clause);
        }
        // Its clauses name the parameters of a function that is yet to come.
        if first == "declare simd" {
            return Ok(directive);
        }
        self.check_lists(&directive).map(|()| directive)
    }

    fn not_implemented<'a>(&self, what: String, known: impl Iterator<Item = &'a str>) -> Box<Diagnostic> {
        match text::nearest(self.text(), known) {
            _ if self.is("{") => {
                syntax(self.span(), "a directive takes its whole line, so this `{` belongs on the next")
            }
            Some(similar) => Diagnostic::unsupported(self.span(), what).with_replacement(similar.to_owned()),
            None => self.beyond(self.span(), what),
        }
    }

    fn read_clause(&mut self, directive: &Directive) -> Result<Clause> {
        let allowed = || {
            LEAVES.iter().filter(|leaf| directive.leaves.contains(&leaf.0)).flat_map(|leaf| leaf.1.split_whitespace())
        };
        if !allowed().any(|name| self.is(name)) {
            return Err(self.not_implemented(
                format!("the clause `{}` on `{}`", self.text(), directive.leaves.join(" ")),
                allowed(),
            ));
        }
        let (start, name) = (self.at, self.next());
        if directive.has(&name.text) && !is_in(REPEATABLE, &name.text) || directive.clauses.len() > 256 {
            return Err(misused(name.span, format!("`{}` is given too often", name.text)));
        }
        let mut clause = Clause {
            name: name.text,
            span: name.span,
            modifiers: Vec::new(),
            items: Vec::new(),
            tail: None,
            tokens: start..self.at,
        };
        let is_bare = is_in(BARE, &clause.name);
        if is_bare && !(self.is("(") && matches!(&*clause.name, "ordered" | "partial")) {
            return Ok(clause);
        }
        self.expect("(")?;
        let (close, colon) =
            (self.find(self.at, &[]), Some(self.find(self.at, &[":", "?"])).filter(|&at| self.text_at(at) == ":"));
        let mut end = close;
        match colon {
            Some(colon) if matches!(&*clause.name, "linear" | "aligned") => {
                (clause.tail, end) = (Some(colon + 1), colon)
            }
            Some(colon) => {
                clause.modifiers =
                    self.tokens[self.at..colon].iter().filter(|it| !it.is(",")).map(|it| it.text.clone()).collect();
                self.at = colon + 1;
            }
            None => {}
        }
        while self.at < end {
            clause.items.push(self.at);
            self.at = self.find(self.at, &[","]).min(end) + 1;
        }
        (self.at, clause.tokens.end) = (close + 1, close + 1);
        clause.span = self.since(clause.span);
        let takes_modifiers = is_in("if reduction schedule map depend doacross defaultmap order", &clause.name);
        let is_list = is_in(REPEATABLE, &clause.name) && &*clause.name != "if"
            || is_in("schedule dist_schedule sizes", &clause.name);
        if !takes_modifiers && !clause.modifiers.is_empty() {
            return Err(self.beyond(clause.span, format!("`{}` with a modifier", clause.name)));
        } else if clause.items.is_empty() && &*clause.name != "doacross"
            || clause.items.len() > if is_list { 1024 } else { 1 }
        {
            return Err(misused(
                clause.span,
                format!("`{}` takes {}", clause.name, if is_list { "a list" } else { "one value" }),
            ));
        }
        Ok(clause)
    }

    /// Each item that should be a variable is one, and is shared in one way.
    fn check_lists(&mut self, directive: &Directive) -> Result<()> {
        let mut seen = FxHashMap::<Name, &str>::default();
        for clause in directive
            .clauses
            .iter()
            .filter(|clause| is_in(SHARING, &clause.name) || is_in("aligned is_device_ptr", &clause.name))
        {
            for &at in &clause.items {
                let (token, _) = (self.tokens[at].clone(), self.listed_object(at)?);
                if !matches!(self.text_at(at + 1), "," | ")" | ":") && &*clause.name != "reduction" {
                    return Err(misused(token.span, format!("`{}` takes whole variables", clause.name)));
                }
                let earlier =
                    if is_in(SHARING, &clause.name) { seen.insert(token.text.clone(), &clause.name) } else { None };
                if let Some(earlier) = earlier.filter(|&it| {
                    !matches!([it, &clause.name], ["firstprivate", "lastprivate"] | ["lastprivate", "firstprivate"])
                }) {
                    return Err(misused(token.span, format!("`{}` is in `{earlier}` already", token.text)));
                }
            }
        }
        let is_one_of = |name, choices| {
            self.choice_of(directive, name).is_none_or(|it| is_in(choices, it)).then_some(()).ok_or((name, choices))
        };
        let checked = is_one_of("default", "shared none private firstprivate")
            .and(is_one_of("order", "concurrent"))
            .and(is_one_of("dist_schedule", "static"));
        let checked = checked
            .and(is_one_of("schedule", "static dynamic guided runtime auto"))
            .and(is_one_of("proc_bind", "master close spread primary"));
        checked.map_err(|(name, choices)| {
            misused(
                directive.clause(name).map_or(directive.span, |it| it.span),
                format!("`{name}` takes one of: {}", choices.replace(' ', ", ")),
            )
        })
    }

    pub(super) fn listed_object(&mut self, at: usize) -> Result<Rc<Object>> {
        let token = self.tokens[at].clone();
        match self.lookup(&token.text) {
            Some(Binding::Object(object)) => Ok(object),
            _ => Err(self.unknown(&token.text, token.span, "variable")),
        }
    }

    /// The word that a clause starts with.
    pub(super) fn choice_of(&self, directive: &Directive, name: &str) -> Option<&str> {
        directive.clause(name)?.items.first().map(|&at| self.text_at(at))
    }

    /// Reads one item of a clause, all of it.
    pub(super) fn item_at<T>(&mut self, at: usize, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let span = self.frame.span;
        let item = self.visit(at, |this| {
            read(this).and_then(|item| if this.is(",") || this.is(")") { Ok(item) } else { Err(this.expected("`)`")) })
        });
        self.frame.span = span;
        item
    }

    pub(super) fn integer_at(&mut self, at: usize, ty: &Ty) -> Result<Value> {
        self.item_at(at, |this| {
            let value = this.assignment()?;
            if value.ty.is_integer() {
                this.converted(value, ty)
            } else {
                Err(this.mismatch(&value.ty, ty, value.span))
            }
        })
    }

    /// As an `i32`.
    pub(super) fn int_clause(&mut self, directive: &Directive, name: &str) -> Result<Option<Value>> {
        let Some(&at) = directive.items(name).first() else { return Ok(None) };
        let value = self.integer_at(at, &Ty::int(32, true))?;
        match self.module.as_signed(value) {
            Some(..=0) if is_in("num_threads num_teams thread_limit", name) => {
                Err(misused(self.tokens[at].span, format!("`{name}` takes a positive number")))
            }
            _ => Ok(Some(value)),
        }
    }

    pub(super) fn positive_at(&mut self, at: usize) -> Result<u32> {
        let number = self.item_at(at, Self::constant_integer)?;
        if (1..=i32::MAX.into()).contains(&number) {
            Ok(number as u32)
        } else {
            Err(misused(self.tokens[at].span, "this has to be a positive `int`"))
        }
    }

    pub(super) fn constant_clause(&mut self, directive: &Directive, name: &str) -> Result<Option<u32>> {
        directive.items(name).first().map(|&at| self.positive_at(at)).transpose()
    }

    pub(super) fn truth_at(&mut self, at: usize) -> Result<Value> {
        self.item_at(at, |this| this.assignment().and_then(|value| this.condition_of(value)))
    }

    /// The condition that applies to this leaf.
    pub(super) fn if_clause(&mut self, directive: &Directive, leaf: &str) -> Result<Option<Value>> {
        let named = |clause: &directives::Clause| clause.modifiers.join(" ");
        if let Some(stray) =
            directive.all("if").find(|it| !it.modifiers.is_empty() && !directive.leaves.contains(&&*named(it)))
        {
            return Err(misused(stray.span, format!("`{}` is not part of this directive", named(stray))));
        }
        directive
            .all("if")
            .find(|it| it.modifiers.is_empty() || named(it) == leaf)
            .map(|clause| self.truth_at(clause.items[0]))
            .transpose()
    }
}
