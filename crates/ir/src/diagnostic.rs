//! Errors and warnings, as data. Rendering is left to whoever shows them.

use crate::Span;

pub type Result<T> = std::result::Result<T, Box<Diagnostic>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// A stable name for the kind of fault.
    pub rule: &'static str,
    pub message: String,
    pub span: Span,
    pub labels: Vec<Label>,
    pub help: Option<String>,
    pub fix: Option<Fix>,
}

/// An edit that would mend the fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub span: Span,
    pub replacement: String,
}

impl Diagnostic {
    pub fn error(rule: &'static str, span: Span, message: impl Into<String>) -> Box<Self> {
        let message = message.into();
        Box::new(Diagnostic {
            severity: Severity::Error,
            rule,
            message,
            span,
            labels: Vec::new(),
            help: None,
            fix: None,
        })
    }

    /// The input is valid, but needs something that we cannot do. `what` is the subject of the sentence.
    pub fn unsupported(span: Span, what: impl std::fmt::Display) -> Box<Self> {
        Diagnostic::error("unsupported", span, format!("{what} is not supported"))
    }

    /// The input is valid, but goes beyond a stated limit.
    pub fn too_large(span: Span, message: impl Into<String>) -> Box<Self> {
        Diagnostic::error("too-large", span, message)
    }

    /// The fault is ours, not the input's.
    pub fn bug(span: Span, message: impl std::fmt::Display) -> Box<Self> {
        Diagnostic::error("internal", span, format!("internal error: {message}"))
            .with_help("this is a fault in Warpglass; please report it with this input")
    }

    pub fn with_label(mut self: Box<Self>, span: Span, message: impl Into<String>) -> Box<Self> {
        if span != Span::NONE {
            self.labels.push(Label { span, message: message.into() });
        }
        self
    }

    /// `help` says in words what the edit does.
    pub fn with_fix(mut self: Box<Self>, span: Span, replacement: String, help: impl Into<String>) -> Box<Self> {
        self.fix = Some(Fix { span, replacement });
        self.with_help(help)
    }

    /// Suggests other text for the place at fault.
    pub fn with_replacement(self: Box<Self>, replacement: String) -> Box<Self> {
        let (span, help) = (self.span, format!("did you mean `{replacement}`?"));
        self.with_fix(span, replacement, help)
    }

    pub fn with_help(mut self: Box<Self>, help: impl Into<String>) -> Box<Self> {
        self.help = Some(help.into());
        self
    }
}
