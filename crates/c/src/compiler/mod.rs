//! Tokens to IR. The files of this module each add the methods for one part of the language to [`Compiler`].

mod assembly;
mod builtins;
mod calls;
mod conditions;
mod constants;
mod conversions;
mod cursor;
mod declarations;
mod declarators;
mod emit;
mod expressions;
mod file;
mod formats;
mod functions;
mod heap;
mod host_text;
mod initializers;
mod launches;
mod loops;
mod openmp;
mod operators;
mod overloads;
mod places;
mod primaries;
mod records;
mod scopes;
mod sizes;
mod specifiers;
mod statements;
mod templates;
mod variables;

pub use expressions::precedence;

use crate::lexer::{Name, Token, TokenKind};
use crate::types::{Kind, Len, Prototype, Record, Ty};
use crate::{Compiled, Dialect, Mention, Options};
use emit::Frame;
use functions::{Function, Side};
use places::{Expr, Form, Place};
use rustc_hash::{FxHashMap, FxHashSet};
use scopes::{Binding, Callable, Object, Scopes};
use std::collections::VecDeque;
use std::rc::Rc;
use templates::Template;
use warpglass_ir::*;
use warpglass_openmp::builder::OpenMp;

const NVPTX: &str = "target datalayout = \"e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64\"\n\
    target triple = \"nvptx64-nvidia-cuda\"";

pub struct Compiler {
    /// `None` unless an editor wants them.
    pub mentions: Option<Vec<Mention>>,
    dialect: Dialect,
    /// The source's, and after them those of each library declaration that has been asked for.
    tokens: Vec<Token>,
    /// For an opening bracket, where the closing one is.
    partners: Vec<u32>,
    at: usize,
    /// Where each brace of the host's text is, by its span.
    host_bodies: FxHashMap<Span, usize>,
    depth: usize,
    /// How many more tokens may be read. Templates have some read many times.
    budget: isize,
    /// Stands for the tokens of the library, which have no place in the source.
    site: Span,
    /// Whether a `>` would end a template's arguments.
    in_angles: bool,
    /// Where an operand ends, even if an operator follows.
    stop: Option<usize>,
    line_starts: Vec<u32>,

    scopes: Scopes,
    globals: FxHashMap<Name, Binding>,
    /// For each of those, see [`Scopes::position`].
    first_seen: FxHashMap<Name, usize>,
    /// The names that mean something else without `__CUDA_ARCH__`, with the error for host code that uses them.
    device_only: FxHashMap<Name, Rc<Diagnostic>>,
    skipped: Vec<overloads::Skipped>,
    library: FxHashMap<Name, Option<Binding>>,
    used_namespaces: Vec<Name>,
    records: Vec<Record>,
    functions: Vec<Function>,
    templates: Vec<Template>,
    /// Whether a function without a body will stay so.
    has_read_all: bool,
    /// The variables that have had an initialiser.
    initialized: FxHashSet<GlobalId>,
    strings: FxHashMap<Vec<u8>, GlobalId>,
    /// The last suffix that made each name of a global unique.
    suffixes: FxHashMap<String, u32>,

    module: Module,
    frame: Frame,
    openmp: OpenMp,
    directives: openmp::FileState,
    /// The functions that are used and not yet compiled.
    pending: VecDeque<(usize, Side)>,
    /// What stays in the module even if nothing uses it.
    roots: Vec<GlobalId>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    warned: FxHashSet<Span>,
}

/// `host_tokens` are there if the host sees another text than the device.
pub fn read(
    tokens: Vec<Token>,
    host_tokens: Option<Vec<Token>>,
    line_starts: Vec<u32>,
    warnings: Vec<Diagnostic>,
    options: &Options<'_>,
    notes_mentions: bool,
) -> std::result::Result<Compiler, Vec<Diagnostic>> {
    let header = if options.dialect == Dialect::Cuda { NVPTX } else { "" };
    let mut module = text::parse(header, text::Strictness::LikeLlvm)?.module;
    module.target_span = Span::NONE;
    let mut compiler = Compiler {
        mentions: notes_mentions.then(Vec::new),
        dialect: options.dialect,
        budget: (1 << 22) + 16 * tokens.len() as isize,
        frame: Frame::idle(&mut module),
        openmp: OpenMp::until(options.last_step),
        module,
        warnings,
        tokens: Vec::new(),
        partners: Vec::new(),
        at: 0,
        host_bodies: FxHashMap::default(),
        depth: 0,
        site: Span::NONE,
        in_angles: false,
        stop: None,
        line_starts,
        has_read_all: false,
        initialized: FxHashSet::default(),
        scopes: Scopes::default(),
        globals: FxHashMap::default(),
        first_seen: FxHashMap::default(),
        device_only: FxHashMap::default(),
        skipped: Vec::new(),
        library: FxHashMap::default(),
        used_namespaces: Vec::new(),
        records: Vec::new(),
        functions: Vec::new(),
        templates: Vec::new(),
        strings: FxHashMap::default(),
        suffixes: FxHashMap::default(),
        directives: openmp::FileState::default(),
        pending: VecDeque::new(),
        roots: Vec::new(),
        errors: Vec::new(),
        warned: FxHashSet::default(),
    };
    compiler.append(tokens).map_err(|error| vec![*error])?;
    let host_start = host_tokens.map(|tokens| compiler.append(tokens)).transpose().map_err(|error| vec![*error])?;
    compiler.file(host_start, options.instance);
    Ok(compiler)
}

impl Compiler {
    pub fn finish(mut self) -> std::result::Result<Compiled, Vec<Diagnostic>> {
        if !self.errors.is_empty() {
            self.errors.sort_by_key(|error| error.span.start);
            self.errors.dedup();
            self.errors.truncate(limits::ERRORS);
            return Err(self.errors);
        }
        let steps = self.openmp.finalize(&mut self.module);
        let reached: FxHashSet<_> = warpglass_analysis::reached_globals(&self.module, self.roots).into_iter().collect();
        self.module.retain_globals(|id| reached.contains(&id));
        self.module.sort_globals_by_key(|global| (global.is_declaration(), global.span.start));
        self.warnings.sort_by_key(|warning| warning.span.start);
        Ok(Compiled { module: self.module, warnings: self.warnings, steps })
    }

    /// The library is written in C++, whatever the source is.
    fn is_cpp(&self) -> bool {
        self.dialect == Dialect::Cuda || self.scopes.is_library
    }

    #[expect(clippy::boxed_local, reason = "diagnostics are made in boxes")]
    fn warn(&mut self, warning: Box<Diagnostic>) {
        if self.warnings.len() < limits::ERRORS && !self.scopes.is_library && self.warned.insert(warning.span) {
            self.warnings.push(Diagnostic { severity: Severity::Warning, ..*warning });
        }
    }

    fn mention(&mut self, span: Span, definition: Span, ty: &Ty) {
        if let Some(mentions) = self.mentions.as_mut().filter(|_| !self.scopes.is_library && definition != Span::NONE) {
            mentions.extend([span, definition].map(|span| Mention {
                span,
                definition,
                ty: ty.describe(&self.records),
            }));
        }
    }

    fn describe(&self, ty: &Ty) -> String {
        format!("`{}`", ty.describe(&self.records))
    }

    /// `name`, or else the same with a number.
    fn free_name(&mut self, name: &str) -> Symbol {
        let mut unique = name.to_owned();
        while self.module.find_global(&unique).is_some() {
            let suffix = self.suffixes.entry(name.to_owned()).or_default();
            *suffix += 1;
            unique = format!("{name}.{suffix}");
        }
        self.module.symbols.intern(&unique)
    }

    /// An error for what clang takes and we do not. `what` is the subject of the sentence.
    fn beyond(&self, span: Span, what: impl std::fmt::Display) -> Box<Diagnostic> {
        let command = match self.dialect {
            Dialect::C => "clang -fopenmp -S -emit-llvm -O1 file.c",
            Dialect::Cuda => "clang++ --cuda-device-only --cuda-gpu-arch=sm_80 -S -emit-llvm -O1 file.cu",
        };
        Diagnostic::unsupported(span, what).with_help(format!("paste the IR from `{command}` instead"))
    }
}

fn syntax(span: Span, message: impl Into<String>) -> Box<Diagnostic> {
    Diagnostic::error("syntax", span, message)
}

fn mistyped(span: Span, message: impl Into<String>) -> Box<Diagnostic> {
    Diagnostic::error("type", span, message)
}
