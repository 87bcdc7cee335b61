//! What names mean.

use super::*;
use crate::lexer::lex;
use crate::library;

#[derive(Clone)]
pub(super) enum Binding {
    Type(Ty),
    Object(Rc<Object>),
    /// An enumerator, a template's argument, or an argument of a function that takes the place of its call.
    Value(Rc<Expr>),
    Functions(Rc<[Callable]>),
    /// With its `::`.
    Namespace(Name),
    /// Its declaration was skipped, for this reason.
    Broken(Rc<Diagnostic>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Callable {
    Function(usize),
    Template(usize),
    /// One of [`Compiler::skipped`].
    Skipped(usize),
}

#[derive(Clone)]
pub(super) struct Object {
    pub ty: Ty,
    pub place: Place,
    pub span: Span,
    /// `None` on the stack.
    pub global: Option<GlobalId>,
}

/// The local names, and where to look for the others.
#[derive(Default)]
pub(super) struct Scopes {
    /// Each meaning has the depth of its scope.
    names: FxHashMap<Name, Vec<(usize, Binding)>>,
    open: Vec<Vec<Name>>,
    /// Empty, or with a last `::`.
    pub namespace: Name,
    pub is_library: bool,
    /// The number of the file's declaration that is being read.
    pub position: usize,
    pub is_instance: bool,
}

/// What a function or template sees besides the globals.
#[derive(Clone, Default)]
pub(super) struct Surroundings {
    pub namespace: Name,
    pub is_library: bool,
    pub position: usize,
    pub bindings: Vec<(Name, Binding)>,
}

impl Scopes {
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn push(&mut self) {
        self.open.push(Vec::new());
    }

    pub fn pop(&mut self) {
        for name in self.open.pop().unwrap_or_default() {
            self.names.get_mut(&name).and_then(Vec::pop);
        }
    }

    pub fn bind(&mut self, name: Name, binding: Binding) {
        self.names.entry(name.clone()).or_default().push((self.open.len(), binding));
        self.open.last_mut().into_iter().for_each(|scope| scope.push(name.clone()));
    }

    pub fn local(&self, name: &str) -> Option<&(usize, Binding)> {
        self.names.get(name)?.last()
    }

    pub fn surroundings(&self) -> Surroundings {
        Surroundings {
            namespace: self.namespace.clone(),
            is_library: self.is_library,
            position: self.position,
            bindings: Vec::new(),
        }
    }
}

impl Compiler {
    pub(super) fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let used = self.used_namespaces.len();
        self.scopes.push();
        let outcome = read(self);
        self.scopes.pop();
        self.used_namespaces.truncate(used);
        outcome
    }

    /// Reads at `at` with other local names. Errors in the library's text are put at `site`.
    pub(super) fn within<T>(
        &mut self,
        around: &Surroundings,
        at: usize,
        site: Span,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut scopes = Scopes {
            namespace: around.namespace.clone(),
            is_library: around.is_library,
            position: around.position,
            is_instance: !around.bindings.is_empty(),
            ..Scopes::default()
        };
        around.bindings.iter().for_each(|(name, binding)| scopes.bind(name.clone(), binding.clone()));
        let saved = (std::mem::replace(&mut self.scopes, scopes), std::mem::replace(&mut self.site, site));
        let outcome = self.visit(at, read);
        (self.scopes, self.site) = saved;
        outcome
    }

    pub(super) fn qualified(&self, name: &Name) -> Name {
        if self.scopes.namespace.is_empty() { name.clone() } else { format!("{}{name}", self.scopes.namespace).into() }
    }

    /// What the name means in the innermost scope itself.
    pub(super) fn declared_here(&self, name: &Name) -> Option<Binding> {
        match self.scopes.depth() {
            0 if self.scopes.is_library => self.library.get(name)?.clone(),
            0 => self.declared_in_namespace(name),
            depth => self.scopes.local(name).filter(|it| it.0 == depth).map(|it| it.1.clone()),
        }
    }

    /// In the innermost one, whatever blocks are open.
    pub(super) fn declared_in_namespace(&self, name: &Name) -> Option<Binding> {
        self.globals.get(&self.qualified(name)).cloned()
    }

    pub(super) fn bind(&mut self, name: &Name, binding: Binding) {
        match self.scopes.depth() {
            0 if self.scopes.is_library => _ = self.library.insert(name.clone(), Some(binding)),
            0 => {
                self.first_seen.entry(self.qualified(name)).or_insert(self.scopes.position);
                self.globals.insert(self.qualified(name), binding);
            }
            _ => self.scopes.bind(name.clone(), binding),
        }
    }

    /// Binds a name that must be new to its scope.
    pub(super) fn declare(&mut self, name: &Name, span: Span, binding: Binding) -> Result<()> {
        let earlier = match (self.declared_here(name), &binding) {
            (None | Some(Binding::Broken(_)), _) => None,
            (Some(Binding::Type(old)), Binding::Type(new)) if old == *new => None,
            // A variable may hide a tag.
            (Some(Binding::Type(Ty { kind: Kind::Record(_), .. })), Binding::Object(_)) => None,
            (Some(Binding::Object(object)), _) => Some(object.span),
            _ => Some(Span::NONE),
        };
        if let Some(earlier) = earlier {
            return Err(redefined(name, span, earlier));
        }
        if let Binding::Object(object) = &binding {
            self.mention(span, object.span, &object.ty);
        }
        self.bind(name, binding);
        Ok(())
    }

    /// A name with its namespaces, which are resolved if they are aliases, and the position after it.
    pub(super) fn path_at(&mut self, mut at: usize) -> Option<(Name, usize)> {
        let is_rooted = self.is_cpp() && self.text_at(at) == "::";
        at += usize::from(is_rooted);
        let mut path = self.tokens.get(at).filter(|token| token.kind == TokenKind::Word)?.text.clone();
        for _ in 0..crate::NESTING {
            if self.text_at(at + 1) != "::" || !self.is_cpp() {
                break;
            }
            path = match self.lookup(&path) {
                Some(Binding::Namespace(full)) => format!("{full}{}", self.text_at(at + 2)).into(),
                _ => format!("{path}::{}", self.text_at(at + 2)).into(),
            };
            at += 1 + usize::from(self.tokens[at + 2].kind == TokenKind::Word);
        }
        Some((if is_rooted { format!("::{path}").into() } else { path }, at + 1))
    }

    pub(super) fn lookup(&mut self, path: &str) -> Option<Binding> {
        if let Some(local) = self.scopes.local(path) {
            return Some(local.1.clone());
        } else if self.scopes.is_library {
            return self.in_library(path);
        }
        let is_hosts = self.frame.side == Side::Host && self.frame.id.is_some();
        if let Some(reason) = self.device_only.get(path.rsplit(':').next().unwrap_or(path)).filter(|_| is_hosts) {
            return Some(Binding::Broken(reason.clone()));
        }
        let found = self.global(path, self.scopes.position).or_else(|| self.global(path, usize::MAX));
        if found.as_ref().is_some_and(|it| !self.is_cpp() || !matches!(it, Binding::Functions(_))) {
            return found;
        }
        let uses_groups = self.used_namespaces.iter().any(|used| &**used == library::GROUPS);
        let grouped = if uses_groups { self.in_library(&format!("{}{path}", library::GROUPS)) } else { None };
        merge(merge(found, grouped), self.in_library(path))
    }

    /// Among the file's names that were declared by then.
    fn global(&self, path: &str, position: usize) -> Option<Binding> {
        let (mut around, path) = path.strip_prefix("::").map_or((&*self.scopes.namespace, path), |rest| ("", rest));
        let get = |name: &str| self.globals.get(name).filter(|_| self.first_seen[name] <= position).cloned();
        let find = |namespace: &str| if namespace.is_empty() { get(path) } else { get(&format!("{namespace}{path}")) };
        let mut found = find(around);
        while found.is_none() && !around.is_empty() {
            around = &around[..around[..around.len() - 2].rfind("::").map_or(0, |at| at + 2)];
            found = find(around);
        }
        self.used_namespaces.iter().fold(found, |found, used| merge(found, find(used)))
    }

    pub(super) fn in_library(&mut self, path: &str) -> Option<Binding> {
        let name = library::canonical(path);
        if let Some(known) = self.library.get(&*name) {
            return known.clone();
        }
        self.library.insert((&*name).into(), None);
        let mut tokens = lex(&library::declarations(&name, self.dialect)?, false);
        tokens.push(Token::new(TokenKind::End, "", Span::NONE));
        let around = Surroundings { is_library: true, ..Surroundings::default() };
        let outcome = self.append(tokens).and_then(|start| {
            self.within(&around, start, self.span(), |this| {
                while this.token().kind != TokenKind::End {
                    this.external_declaration()?;
                }
                Ok(())
            })
        });
        if let Err(error) = outcome {
            self.library.remove(&*name);
            return Some(Binding::Broken(Rc::new(*error)));
        }
        self.library.get(&*name)?.clone()
    }

    /// The error for a name that means nothing, or nothing that we could read. `what` is what was wanted.
    pub(super) fn unknown(&mut self, path: &str, span: Span, what: &str) -> Box<Diagnostic> {
        if let Some(Binding::Broken(reason)) = self.lookup(path) {
            return Box::new((*reason).clone()).with_label(span, format!("`{path}` is needed here"));
        } else if let Some(feature) = library::refused(path) {
            return self.beyond(span, feature);
        } else if path.contains("::") {
            return self.beyond(span, format!("`{path}`"));
        } else if !self.is_cpp()
            && !path.contains(' ')
            && matches!(self.lookup(&format!("struct {path}")), Some(Binding::Type(Ty { kind: Kind::Record(index), .. })) if !self.records[index].is_union)
        {
            return syntax(span, format!("in C, `{path}` alone is not a type"))
                .with_replacement(format!("struct {path}"));
        }
        let error = Diagnostic::error("undefined", span, format!("there is no {what} `{path}`"));
        let locals = self.scopes.names.iter().filter(|entry| !entry.1.is_empty()).map(|entry| &**entry.0);
        let names = locals.chain(self.globals.keys().map(|name| &**name)).chain(library::names(self.dialect));
        let missing = self.warnings.iter().find(|warning| warning.rule == "missing-header");
        match (text::nearest(path, names), missing) {
            _ if self.dialect == Dialect::C && library::is_cuda(path) => {
                error.with_help("this is CUDA; name the file `.cu`")
            }
            (Some(similar), _) => error.with_replacement(similar.to_owned()),
            (None, Some(header)) => {
                error.with_label(header.span, "this header is not available; paste what is needed from it")
            }
            (None, None) => error,
        }
    }
}

/// Functions overload each other. Otherwise the first hides the second.
fn merge(first: Option<Binding>, second: Option<Binding>) -> Option<Binding> {
    match (first, second) {
        (Some(Binding::Functions(first)), Some(Binding::Functions(second))) => Some(Binding::Functions(
            first.iter().chain(second.iter().filter(|it| !first.contains(it))).copied().collect(),
        )),
        (first, second) => first.or(second),
    }
}

pub(super) fn redefined(name: &str, span: Span, earlier: Span) -> Box<Diagnostic> {
    Diagnostic::error("redefined", span, format!("`{name}` is already defined"))
        .with_label(earlier, "first defined here")
}
