//! The whole file: its declarations, and then the functions that are wanted. In CUDA, what no kernel needs may be
//! skipped.

use super::*;
use crate::lexer::lex;
use specifiers::is_attribute;

/// How many warnings there may be before skipped functions go without one.
const SKIPPED_NOTES: usize = 200;

/// A declaration as its brackets show it, without understanding it.
pub(super) struct Outline {
    pub end: usize,
    pub names: Vec<Name>,
    pub has_body: bool,
    pub is_function: bool,
    pub is_kernel: bool,
}

impl Compiler {
    /// `host_start` is where the host's tokens start, if it has its own. `instance` may name an instance of a kernel template.
    pub(super) fn file(&mut self, host_start: Option<usize>, instance: Option<&str>) {
        self.declarations();
        host_start.into_iter().for_each(|start| self.read_host_text(start));
        self.has_read_all = true;
        if let Some(instance) = instance.filter(|name| name.contains('<') && self.is_cpp()) {
            let tokens = [lex(instance, false), vec![Token::new(TokenKind::End, "", Span::NONE)]].concat();
            // If that fails, the kernel will not be found.
            _ = self.append(tokens).and_then(|start| self.visit(start, Self::mention_kernel));
        }
        let written: Vec<_> = (0..self.functions.len()).filter(|&index| self.functions[index].is_written()).collect();
        let (devices, others): (Vec<_>, Vec<_>) =
            written.into_iter().partition(|&index| self.functions[index].is_device_function());
        others.into_iter().for_each(|index| self.keep_function(index));
        self.compile_pending(true);
        self.default_instances();
        self.compile_pending(true);
        devices.into_iter().for_each(|index| self.keep_function(index));
        self.compile_pending(false);
    }

    fn compile_pending(&mut self, are_needed: bool) {
        while let Some((index, side)) = self.pending.pop_front().filter(|_| self.errors.len() < limits::ERRORS) {
            let Err(error) = self.compile_function(index, side) else { continue };
            let error = self.explained(error);
            if self.dialect == Dialect::C || side == Side::Device && are_needed {
                self.errors.push(*error);
                continue;
            }
            let what = format!(
                "{} `{}`",
                if side == Side::Host { "the host function" } else { "the unused function" },
                self.functions[index].name
            );
            self.note_skipped(&what, &error);
            if side == Side::Host {
                self.salvage_launches(index);
            }
        }
    }

    fn declarations(&mut self) {
        while !self.is("}") && self.token().kind != TokenKind::End && self.errors.len() < limits::ERRORS {
            self.declare_or_skip();
        }
    }

    pub(super) fn declare_or_skip(&mut self) {
        let start = self.at;
        self.scopes.position += 1;
        // Nothing here runs, and what constant expressions leave behind need not pile up.
        self.frame = Frame::idle(&mut self.module);
        let Err(error) = self.external_declaration() else { return };
        let (outline, reason) = (self.outline(start), Rc::new(*self.explained(error)));
        self.at = outline.end;
        for name in &outline.names {
            if !(outline.is_function && self.is_cpp() && self.skip_overload(name, start, &reason)) {
                self.bind(name, Binding::Broken(reason.clone()));
            }
        }
        match outline.names.first() {
            _ if self.dialect == Dialect::C || outline.is_kernel => self.errors.push((*reason).clone()),
            Some(name) if outline.has_body && outline.is_function && !self.is_for_device(start) => {
                self.note_skipped(&format!("the host function `{name}`"), &reason)
            }
            Some(name) => self.warn(skipped(&format!("`{name}`"), &reason)),
            None => self.warn(skipped("a declaration", &reason)),
        }
    }

    /// Whether the declaration at `start` says so.
    pub(super) fn is_for_device(&self, start: usize) -> bool {
        self.head_has(start, &["__device__", "__global__", "constexpr"])
    }

    pub(super) fn head_has(&self, start: usize, words: &[&str]) -> bool {
        words.contains(&self.text_at(self.find(start, &[words, &["{", ";"]].concat())))
    }

    /// A run that starts at the function fails with this note, so other warnings must not crowd it out.
    fn note_skipped(&mut self, what: &str, reason: &Diagnostic) {
        if self.warnings.len() < SKIPPED_NOTES || what.ends_with("`main`") {
            self.warnings.push(Diagnostic { severity: Severity::Warning, ..*skipped(what, reason) });
        }
    }

    /// If a constant is missing since we could not fold a call, the fault is ours.
    fn explained(&self, error: Box<Diagnostic>) -> Box<Diagnostic> {
        match self.frame.unfolded.filter(|_| error.rule == "not-constant") {
            Some(call) => self
                .beyond(call, "a constant from a `constexpr` function with several statements")
                .with_label(error.span, "a constant is needed here"),
            None => error,
        }
    }

    pub(super) fn external_declaration(&mut self) -> Result<()> {
        let is_block = |this: &Self| this.text_at(this.find(this.at, &["{", ";"])) == "{";
        match self.text() {
            ";" => self.expect(";"),
            "#pragma" => self.file_directive(),
            "template" if self.is_cpp() => self.template_declaration(),
            "extern" if self.tokens[self.at + 1].kind == TokenKind::String && self.text_at(self.at + 2) == "{" => {
                self.at += 2;
                self.enclosed_declarations()
            }
            "namespace" if self.is_cpp() && is_block(self) => self.namespace(),
            _ => self.declaration(),
        }
    }

    fn enclosed_declarations(&mut self) -> Result<()> {
        self.nested(|this| {
            this.bracketed("{", |this| {
                this.declarations();
                Ok(())
            })
        })
    }

    fn namespace(&mut self) -> Result<()> {
        let outer = (self.next(), self.scopes.namespace.clone()).1;
        let mut read = || {
            while !self.is("{") {
                let name = self.word()?;
                let full: Name = format!("{}::", self.qualified(&name.text)).into();
                if full.len() > 1024 {
                    return Err(crate::too_deep(name.span));
                }
                self.bind(&name.text, Binding::Namespace(full.clone()));
                self.scopes.namespace = full;
                self.eat("::");
            }
            self.enclosed_declarations()
        };
        let outcome = read();
        self.scopes.namespace = outer;
        outcome
    }

    pub(super) fn outline(&self, start: usize) -> Outline {
        let mut outline =
            Outline { end: start, names: Vec::new(), has_body: false, is_function: false, is_kernel: false };
        let (mut is_value, mut angles) = (false, 0);
        loop {
            let (at, text) = (outline.end, self.text_at(outline.end));
            if matches!(text, "}" | "") {
                return Outline { end: at.max(self.after(start)), ..outline };
            }
            outline.end = self.after(at);
            outline.is_kernel |= text == "__global__";
            if self.text_at(start) == "#pragma" && text != ";" {
                continue;
            }
            let next = self.text_at(outline.end);
            match text {
                ";" => return outline,
                "{" if outline.is_function || self.text_at(start) == "namespace" => {
                    return Outline { has_body: true, ..outline };
                }
                _ if outline.is_function => {}
                "operator" => {
                    outline.names.push(format!("operator{next}").into());
                    outline.is_function = true;
                }
                "<" if !is_value => angles += 1,
                ">" | ">>" if angles > 0 => angles -= text.len().min(angles),
                _ if angles > 0 => {}
                "=" | "," => is_value = text == "=",
                _ if is_value
                    || self.tokens[at].kind != TokenKind::Word
                    || is_attribute(text)
                    || specifiers::is_keyword(text, true) => {}
                _ => {
                    let is_specialised = next == "<" && self.text_at(self.find(outline.end, &[">"]) + 1) == "(";
                    outline.is_function = next == "(" || is_specialised;
                    if outline.is_function || matches!(next, ";" | "," | "=" | "[" | "{" | ":") {
                        outline.names.push(self.tokens[at].text.clone());
                    }
                }
            }
        }
    }
}

fn skipped(what: &str, reason: &Diagnostic) -> Box<Diagnostic> {
    let message = format!("{what} is skipped: {}", reason.message);
    let help = reason.help.clone().filter(|_| reason.rule != "unsupported");
    Box::new(Diagnostic { rule: "skipped", message, help, ..reason.clone() })
}
