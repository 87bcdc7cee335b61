//! Diagnostics, remarks and listings as callers see them: with lines and columns in place of byte offsets.

use crate::Request;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::fmt;
use warpglass_ir::{self as ir, LineIndex, Span};

/// Which part of the request a diagnostic is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Input {
    Source,
    Launch,
    /// The passes, the architecture or the like. These have no place.
    Options,
}

/// A stretch of text. Lines and columns count from 1, columns in characters; the end is just past the stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Location {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

impl Location {
    /// The same stretch as a range of bytes, given the text that it is in.
    pub fn bytes_in(self, text: &str) -> std::ops::Range<usize> {
        let index = LineIndex::new(text);
        index.offset(self.line, self.column)..index.offset(self.end_line, self.end_column)
    }
}

/// A second place that helps to explain a diagnostic.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Label {
    pub location: Location,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// `error` or `warning`.
    pub severity: String,
    /// A stable name for the kind of fault, such as `dominance` or `unsupported`.
    pub rule: String,
    pub message: String,
    pub input: Input,
    pub location: Location,
    pub labels: Vec<Label>,
    pub help: Option<String>,
    /// The edit that `help` describes, if it describes one.
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fix {
    pub location: Location,
    pub replacement: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Location { line, column, .. } = self.location;
        match self.input {
            Input::Source => write!(formatter, "input:{line}:{column}: ")?,
            Input::Launch => write!(formatter, "launch:{line}:{column}: ")?,
            Input::Options => {}
        }
        write!(formatter, "{}: {}", self.severity, self.message)?;
        self.help.iter().try_for_each(|help| write!(formatter, " ({help})"))
    }
}

/// Why a request could not be met. There is at least one diagnostic.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    pub diagnostics: Vec<Diagnostic>,
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Failure {}

impl Failure {
    pub(crate) fn in_options(message: impl Into<String>) -> Failure {
        Locator::new(Input::Options, "").fail(ir::Diagnostic::error("options", Span::NONE, message))
    }
}

/// What a pass did, did not do, or noticed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Remark {
    pub pass: String,
    pub id: String,
    /// `applied`, `missed` or `analysis`.
    pub kind: String,
    pub line: u32,
    pub message: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listing {
    pub text: String,
    /// For each line of `text`, the source line that it was made from, or 0. Empty unless the request asks for it.
    pub origins: Vec<u32>,
}

/// Finds lines in one input, whose index is built only if it is needed.
pub(crate) struct Locator<'a> {
    input: Input,
    text: &'a str,
    index: OnceCell<LineIndex<'a>>,
}

impl<'a> Locator<'a> {
    pub fn new(input: Input, text: &'a str) -> Self {
        Locator { input, text, index: OnceCell::new() }
    }

    fn index(&self) -> &LineIndex<'a> {
        self.index.get_or_init(|| LineIndex::new(self.text))
    }

    /// 0 for what came from no line.
    pub fn line(&self, span: Span) -> u32 {
        if span == Span::NONE { 0 } else { self.index().line(span.start) }
    }

    pub fn location(&self, span: Span) -> Location {
        let index = self.index();
        Location {
            line: index.line(span.start),
            column: index.column(span.start),
            end_line: index.line(span.end),
            end_column: index.column(span.end),
        }
    }

    pub fn diagnostic(&self, diagnostic: ir::Diagnostic) -> Diagnostic {
        let ir::Diagnostic { severity, rule, message, span, labels, help, fix } = diagnostic;
        Diagnostic {
            severity: if severity == ir::Severity::Error { "error" } else { "warning" }.to_owned(),
            rule: rule.to_owned(),
            message,
            input: self.input,
            location: self.location(span),
            labels: labels
                .into_iter()
                .map(|it| Label { location: self.location(it.span), message: it.message })
                .collect(),
            help,
            fix: fix.map(|it| Fix { location: self.location(it.span), replacement: it.replacement }),
        }
    }

    #[expect(clippy::boxed_local, reason = "errors travel in boxes")]
    pub fn fail(&self, diagnostic: Box<ir::Diagnostic>) -> Failure {
        Failure { diagnostics: vec![self.diagnostic(*diagnostic)] }
    }

    pub fn remark(&self, remark: warpglass_opt::Remark) -> Remark {
        let (pass, id, kind) =
            (remark.pass.to_owned(), remark.id.to_owned(), ["applied", "missed", "analysis"][remark.kind as usize]);
        Remark { pass, id, kind: kind.to_owned(), line: self.line(remark.span), message: remark.message }
    }

    pub fn listing(&self, request: &Request, listing: ir::Listing) -> Listing {
        let origins = listing.origins.into_iter().filter(|_| request.origins).map(|span| self.line(span)).collect();
        Listing { text: listing.text, origins }
    }
}
