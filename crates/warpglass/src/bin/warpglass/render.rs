//! Diagnostics and results, for a terminal.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::fmt::Write;
use warpglass::{Diagnostic, Location, RunResult};

/// How many of a buffer's elements a summary shows.
const PREVIEW: usize = 8;

/// The bytes of `text`, in which every line ends with a line feed, that a location covers on its first line.
fn byte_range(text: &str, location: Location) -> std::ops::Range<usize> {
    let bytes = location.bytes_in(text);
    bytes.start..text[bytes.clone()].find('\n').map_or(bytes.end, |length| bytes.start + length)
}

/// `file` is the name and the text of the input that the diagnostic is about.
pub fn diagnostic(diagnostic: &Diagnostic, file: Option<(&str, &str)>) -> String {
    let level = if diagnostic.severity == "error" { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(&diagnostic.message).id(&diagnostic.rule));
    let text = file.map(|file| file.1.replace("\r\n", "\n").replace('\r', "\n")).unwrap_or_default();
    if let Some((name, _)) = file {
        let labels = diagnostic
            .labels
            .iter()
            .map(|label| AnnotationKind::Context.span(byte_range(&text, label.location)).label(&label.message));
        let primary = AnnotationKind::Primary.span(byte_range(&text, diagnostic.location));
        group = group.element(Snippet::source(&text).path(name).annotation(primary).annotations(labels));
    }
    Renderer::styled().render(&[group.elements(diagnostic.help.iter().map(|help| Level::HELP.message(help)))])
}

pub fn summary(result: &RunResult) -> String {
    let mut text = result.stdout.clone();
    for buffer in &result.buffers {
        let shown: Vec<_> = buffer.elements().take(PREVIEW).map(|element| element.to_string()).collect();
        let (len, name) = (buffer.elements().len(), buffer.name.escape_debug());
        let _ = writeln!(
            text,
            "{name}: {}[{len}] = {}{}",
            buffer.element_type,
            shown.join(", "),
            if len > PREVIEW { ", …" } else { "" }
        );
    }
    let _ = writeln!(text, "threads: {}; instructions issued: {}", result.stats.threads, result.stats.instructions);
    text
}
