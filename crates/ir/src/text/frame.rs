//! Finds the module in what people paste: between Markdown fences, or in one of clang's offload bundles.

use crate::{Diagnostic, Severity, Span};
use std::ops::Range;

const BUNDLE_START: &str = "__CLANG_OFFLOAD_BUNDLE____START__ ";
const BUNDLE_END: &str = "__CLANG_OFFLOAD_BUNDLE____END__";

fn end_of_line(text: &str, from: usize) -> usize {
    text[from..].find(['\n', '\r']).map_or(text.len(), |length| from + length)
}

fn places_of<'a>(wanted: &'a str, text: &'a str) -> impl Iterator<Item = usize> + 'a {
    memchr::memmem::find_iter(text.as_bytes(), wanted)
}

/// What stands in the first Markdown code fence, or else all of `text`.
pub fn inside_fence(text: &str) -> Range<usize> {
    let starts_line = |&at: &usize| {
        matches!(text[..at].trim_end_matches([' ', '\t', '\u{feff}']).chars().next_back(), None | Some('\n' | '\r'))
    };
    let mut fences = places_of("```", text).filter(starts_line);
    let Some(start) = fences.next().map(|fence| end_of_line(text, fence)) else { return 0..text.len() };
    start..fences.next().unwrap_or(text.len())
}

/// The module's part of `text`, and a warning if other modules have been left out.
pub(super) fn find_module(text: &str) -> (Range<usize>, Option<Diagnostic>) {
    let fenced = inside_fence(text);
    let text = &text[..fenced.end];
    let parts = places_of(BUNDLE_START, &text[fenced.start..]).map(|at| fenced.start + at + BUNDLE_START.len());
    let Some(name) = parts.into_iter().find(|&at| !text[at..].starts_with("host")).map(|at| at..end_of_line(text, at))
    else {
        return (fenced, None);
    };
    let end = text[name.end..].find(BUNDLE_END).map_or(text.len(), |length| name.end + length);
    let note = Diagnostic::error(
        "offload-bundle",
        Span::new(name.clone()),
        "this is an offload bundle; only this device module is read",
    );
    (name.end..end, Some(Diagnostic { severity: Severity::Warning, ..*note }))
}
