//! Places in the input text.

use std::ops::Range;

/// A range of bytes in the input. The default, an empty range at 0, means "from no line in particular".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub const NONE: Span = Span { start: 0, end: 0 };

    pub fn new(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }

    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end.max(self.start) }
    }

    pub fn or(self, fallback: Span) -> Span {
        if self == Span::NONE { fallback } else { self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Turns byte offsets into lines and columns. LF, CRLF and a lone CR each end a line.
pub struct LineIndex<'a> {
    text: &'a str,
    starts: Vec<u32>,
}

impl<'a> LineIndex<'a> {
    pub fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
        let later_starts = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(ends_line).map(|at| at as u32 + 1);
        LineIndex { text, starts: std::iter::once(0).chain(later_starts).collect() }
    }

    /// Where each line starts.
    pub fn into_starts(self) -> Vec<u32> {
        self.starts
    }

    /// Counts from 1.
    pub fn line(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32
    }

    /// The inverse of [`LineIndex::line`] and [`LineIndex::column`]. What lies beyond the text is its end.
    pub fn offset(&self, line: u32, column: u32) -> usize {
        let start = self.starts.get(line.saturating_sub(1) as usize).map_or(self.text.len(), |&start| start as usize);
        self.text[start..]
            .char_indices()
            .nth(column.saturating_sub(1) as usize)
            .map_or(self.text.len(), |found| start + found.0)
    }

    /// Counts characters, from 1.
    pub fn column(&self, offset: u32) -> u32 {
        let start = self.starts[self.line(offset) as usize - 1] as usize;
        self.text[start..self.text.floor_char_boundary(offset as usize)].chars().count() as u32 + 1
    }
}
