//! Going on after an error, so that one typo gives one error and several faults give several.
//!
//! The reader drops the statement or item at fault, and starts again at the next line that looks like the start of
//! one. Whatever the dropped text would have defined is excused: errors about that name are not reported.

use super::Parser;
use super::instructions::{VALUE_INSTRUCTIONS, VOID_INSTRUCTIONS};
use crate::text::lexer::{Lexer, Token};
use crate::*;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub(super) struct Recovery {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// Names as they are spelled.
    pub excused_globals: FxHashSet<String>,
    pub excused_locals: FxHashSet<String>,
    /// The text that each error made the reader drop. What it uses may be misread, and is excused too.
    pub dropped: Vec<Span>,
    /// Names whose definitions were refused, and so may be misspellings of ones that are missing.
    pub refused: Vec<String>,
    /// How many results in this function have lost their names altogether.
    pub nameless: usize,
    /// Counts the errors that were excused too.
    pub faults: usize,
    /// Whether the target, or the sizes of types at large, are in doubt.
    pub has_lost_layout: bool,
    /// Whether a line that was dropped may have been a type's, or an attribute group's.
    pub has_lost_type: bool,
    pub has_lost_group: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    Module,
    Function,
}

/// The candidate that `wrong` is most likely a misspelling of.
pub fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let most = (wrong.len() / 3).clamp(1, 3).min(wrong.len().saturating_sub(1));
    let alike =
        candidates.into_iter().filter(|candidate| wrong.len() <= 256 && candidate.len().abs_diff(wrong.len()) <= most);
    alike.map(|it| (strsim::osa_distance(wrong, it), it)).filter(|it| (1..=most).contains(&it.0)).min().map(|it| it.1)
}

/// Offers the nearest candidate in place of `wrong`, which is what the error points at.
pub(super) fn suggest<'a>(
    error: Box<Diagnostic>,
    wrong: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Box<Diagnostic> {
    match nearest(wrong, candidates).filter(|_| error.rule != "pasted-text") {
        Some(meant) => error.with_replacement(meant.to_owned()),
        None => error,
    }
}

impl<'a> Parser<'a> {
    pub(super) fn has_given_up(&self) -> bool {
        self.recovery.errors.len() >= limits::ERRORS
            || self.recovery.errors.last().is_some_and(|last| matches!(last.rule, "too-large" | "pasted-text"))
    }

    /// The first error never is, or a module would pass with a line missing.
    fn is_excused(&self, span: Span) -> bool {
        if self.recovery.errors.is_empty() {
            return false;
        }
        let name = self.text.get(span.range()).unwrap_or_default();
        self.recovery.excused_locals.contains(name) || self.recovery.excused_globals.contains(name)
    }

    #[expect(clippy::boxed_local, reason = "errors arrive boxed, as `Result` holds them")]
    pub(super) fn report(&mut self, error: Box<Diagnostic>) {
        self.recovery.faults += 1;
        let is_about_name = matches!(error.rule, "undefined-name" | "type-mismatch");
        // A constant or an index cannot fit a struct whose definition was lost.
        let needs_body = matches!(error.rule, "type-mismatch" | "aggregate-indices") && error.message.contains(" `%");
        if self.has_given_up()
            || (needs_body && self.recovery.has_lost_type)
            || (is_about_name && self.is_excused(error.span))
        {
            return;
        }
        // A name of the wrong type is blamed once, however often it is used.
        match self.text.get(error.span.range()).filter(|_| is_about_name) {
            Some(name) if name.starts_with('%') => _ = self.recovery.excused_locals.insert(name.to_owned()),
            Some(name) if name.starts_with('@') => _ = self.recovery.excused_globals.insert(name.to_owned()),
            _ => {}
        }
        self.recovery.errors.push(*error);
    }

    pub(super) fn warn(&mut self, rule: &'static str, span: Span, message: &str) {
        self.warn_with(rule, |_| Diagnostic::error(rule, span, message));
    }

    /// Only the first warning under each rule is made.
    pub(super) fn warn_with(&mut self, rule: &'static str, make: impl FnOnce(&Self) -> Box<Diagnostic>) {
        if self.recovery.warnings.iter().all(|earlier| earlier.rule != rule) {
            let warning = Diagnostic { severity: Severity::Warning, rule, ..*make(self) };
            self.recovery.warnings.push(warning);
        }
    }

    /// Reports the first use of a name that is never defined. `defined` is asked only if the error will be shown.
    pub(super) fn report_undefined(
        &mut self,
        what: &str,
        span: Span,
        improve: impl FnOnce(&Self, Box<Diagnostic>) -> Box<Diagnostic>,
    ) {
        self.recovery.faults += 1;
        let (name, Recovery { dropped, refused, .. }) = (self.quote(span), &self.recovery);
        let is_explained = dropped.iter().any(|text| (text.start..text.end).contains(&span.start))
            || nearest(&name, refused.iter().map(String::as_str)).is_some();
        if self.has_given_up() || self.is_excused(span) || is_explained {
            return;
        }
        if what == "value" && self.recovery.nameless > 0 {
            self.recovery.nameless -= 1;
        } else {
            self.report(improve(self, self.undefined(what, span)));
        }
    }

    /// Offers the nearest of `names`, which have no sigil, in place of the name that the error is about.
    pub(super) fn suggest_name(
        &self,
        error: Box<Diagnostic>,
        names: impl IntoIterator<Item = Symbol>,
    ) -> Box<Diagnostic> {
        let Some((sigil, wrong)) = self.text.get(error.span.range()).and_then(|name| name.split_at_checked(1)) else {
            return error;
        };
        let Some(name) = nearest(wrong.trim_matches('"'), names.into_iter().map(|name| &self.module.symbols[name]))
        else {
            return error;
        };
        let mut spelled = Listing::default();
        crate::text::print::write_name(&mut spelled, name, 0);
        error.with_replacement(format!("{sigil}{}", spelled.text))
    }

    pub(super) fn jump_to(&mut self, offset: usize) {
        self.restart(Lexer::at(self.text, offset));
    }

    /// Whether the current token starts something that stands outside functions.
    pub(super) fn is_at_item(&self) -> bool {
        match self.token {
            Token::End => true,
            Token::Global | Token::Comdat | Token::MetadataName | Token::MetadataNumber | Token::Summary => {
                self.peek().0 == Token::Equals
            }
            _ => matches!(self.word(), "define" | "declare" | "attributes" | "source_filename" | "module" | "target"),
        }
    }

    /// Whether a word has its line to itself and is not indented.
    pub(super) fn looks_like_label(&self, word: Span) -> bool {
        self.text[..word.start as usize].ends_with(['\n', '\r'])
            && self.text[word.end as usize..].trim_start_matches([' ', '\t']).starts_with([';', '\n', '\r'])
    }

    fn can_resume(&self, level: Level) -> bool {
        let is_instruction = VOID_INSTRUCTIONS.contains(&self.word()) || VALUE_INSTRUCTIONS.contains(&self.word());
        match (level, self.token) {
            _ if self.is_at_item() => true,
            (Level::Module, Token::Local) => {
                self.text[self.span.end as usize..].trim_start_matches([' ', '\t', '=']).starts_with("type")
            }
            (Level::Function, Token::Local) => self.peek().0 == Token::Equals,
            (Level::Function, token) => {
                is_instruction
                    || self.word() == "uselistorder"
                    || (token == Token::Word && self.looks_like_label(self.span))
                    || matches!(token, Token::Label | Token::CloseBrace | Token::DebugRecord)
            }
            _ => false,
        }
    }

    /// Reports `error`, and drops the text from `start` up to where reading can go on.
    pub(super) fn recover(&mut self, error: Box<Diagnostic>, start: Span, level: Level) {
        let (known, end) = (self.recovery.errors.len(), error.span.end.max(self.span.start));
        let refused = matches!(error.rule, "redefined-name" | "numbering").then(|| self.quote(error.span));
        self.report(error);
        if self.recovery.errors.len() > known {
            self.recovery.refused.extend(refused);
            self.recovery.dropped.push(Span { end, ..start });
        }
        let line_end =
            |text: &str, from: usize| text[from..].find(['\n', '\r']).map_or(text.len(), |length| from + length);
        // A name in quotes may have spaces in it.
        let quoted = self.text.get(start.range()).filter(|token| token.ends_with('"'));
        let start = self.text.floor_char_boundary(start.start as usize);
        let line =
            &self.text[self.text[..start].rfind(['\n', '\r']).map_or(0, |at| at + 1)..line_end(self.text, start)];
        let first_word = quoted.or(line.split([' ', '\t', '=', ':']).find(|word| !word.is_empty())).unwrap_or_default();
        match level {
            Level::Function => {
                self.recovery.nameless += usize::from(line.trim_start_matches([' ', '\t', '%']).starts_with('='));
                self.recovery.excused_locals.insert(format!("%{}", first_word.trim_start_matches('%')));
            }
            Level::Module => {
                self.recovery.has_lost_layout |= first_word == "target" || line.contains("datalayout");
                self.recovery.has_lost_type |= line.contains('%') && !line.contains('@');
                self.recovery.has_lost_group |= line.contains('#') && !line.contains('@');
                let function = line.find('@').and_then(|at| line.get(Lexer::at(line, at).next().1));
                self.recovery.excused_globals.extend([first_word].into_iter().chain(function).map(str::to_owned));
            }
        }
        self.depth = 0;
        self.jump_to(if self.has_given_up() { self.text.len() } else { line_end(self.text, start) });
        while !self.can_resume(level) {
            self.jump_to(line_end(self.text, self.text.floor_char_boundary(self.span.start as usize)));
        }
    }

    /// An error for text that went through a word processor or a viewer on its way, if that is what stands here.
    pub(super) fn pasting_accident(&self) -> Option<Box<Diagnostic>> {
        let rest = self.text.get(self.span.start as usize..)?;
        let is_first = self
            .text
            .get(..self.span.start as usize)?
            .trim_end_matches([' ', '\t', '\u{feff}'])
            .chars()
            .next_back()
            .is_none_or(|it| it == '\n' || it == '\r');
        let is_numbered = is_first
            && matches!(self.token, Token::Number | Token::Label)
            && self.slice().trim_end_matches([':', '.']).parse::<u32>().is_ok();
        let (message, help) = if rest.trim_start_matches(['%', '@', '!']).starts_with(['“', '”', '„']) {
            ("this is a curly quote", "a word processor or a slide has changed the quotes; IR needs straight ones (\")")
        } else if is_first && rest.starts_with("BC") && rest[2..].starts_with(|next: char| !next.is_ascii()) {
            ("this is LLVM bitcode", "`llvm-dis` turns it into text, and clang gives text with `-S -emit-llvm`")
        } else if is_numbered && self.module.order.is_empty() {
            ("the lines start with their numbers", "copy the text again without the viewer's line numbers")
        } else if is_first
            && (rest.starts_with("#include") || rest.starts_with("__global__") || rest.starts_with("extern \"C\""))
        {
            (
                "this is C, CUDA or HIP source, which is not supported",
                "`clang --cuda-device-only -S -emit-llvm` makes IR of it",
            )
        } else {
            return None;
        };
        Some(Diagnostic::error("pasted-text", self.span, message).with_help(help))
    }
}
