//! A shortcut for instructions that differ from an earlier one only in the names of their operands, as most of a
//! compiler's output does: `load ptr, ptr %a, align 8` is read once, and then serves for `%b`.
//!
//! An instruction's *pattern* is its text, up to its line's end or its debug location, without the local names. The
//! shortcut reports no errors. Whenever something is unusual it declines, and the instruction is read token by token.

use super::{Name, Parser};
use crate::text::lexer::{Lexer, Token};
use crate::*;
use rustc_hash::FxHashMap;

/// Longer instructions are seldom repeated.
const PATTERN_WORDS: usize = 24;
/// When there are this many patterns, all are forgotten.
const PATTERNS: usize = 1792;

#[derive(Default)]
pub(super) struct Repeats {
    by_hash: FxHashMap<u64, Box<Model>>,
    /// Of the instruction at hand. Each stretch of text between two names is padded with zeros to whole words.
    pattern: [u64; PATTERN_WORDS],
    names: Vec<(Name, Span)>,
    /// The locals that were read token by token.
    uses: Vec<Span>,
}

struct Model {
    pattern: Box<[u64]>,
    data: InstData,
    /// For each name, its operand's position and type.
    locals: Box<[(usize, Type)]>,
}

/// The instruction at hand.
#[derive(Clone, Copy)]
struct Scan {
    words: usize,
    hash: u64,
    /// Where it seems to end.
    end: usize,
}

/// The top bit of the word's first byte that equals `byte` is the lowest bit that is set.
#[inline]
fn find(word: u64, byte: u8) -> u64 {
    const ONES: u64 = u64::MAX / 0xff;
    let difference = word ^ (ONES * u64::from(byte));
    difference.wrapping_sub(ONES) & !difference & (ONES << 7)
}

/// Whether the instruction before a line's end cannot go on after it.
#[inline]
fn is_boundary(text: &str, line_end: usize) -> bool {
    let next = &text.as_bytes()[line_end + 1..];
    match next.first_chunk::<8>() {
        Some([b' ', b' ', b'%', ..] | b"  store " | [b' ', b' ', b'b', b'r', b' ', ..] | [b'}', ..]) => true,
        _ => match Lexer::at(text, line_end).next() {
            (Token::Word, word) => matches!(&text.as_bytes()[word], b"store" | b"br" | b"call" | b"ret" | b"tail"),
            (token, _) => matches!(token, Token::Local | Token::Label | Token::CloseBrace),
        },
    }
}

impl Repeats {
    /// For when the same text may mean something else from now on.
    pub fn forget(&mut self) {
        self.by_hash.clear();
    }

    pub fn note_use(&mut self, span: Span) {
        self.uses.push(span);
    }
}

impl Parser<'_> {
    /// Finds the pattern and the names of the instruction at `at`.
    fn scan(&mut self, mut at: usize) -> Option<Scan> {
        let (text, bytes, mut hash) = (self.text, self.text.as_bytes(), 0u64);
        self.repeats.names.clear();
        for (part, words) in self.repeats.pattern.iter_mut().zip(1..) {
            let word = u64::from_le_bytes(*bytes.get(at..at + 8)?.first_chunk()?);
            let stops = find(word, b'%') | find(word, b'\n') | find(word, b'!');
            *part = word & (stops ^ stops.wrapping_sub(1));
            hash = (hash.rotate_left(23) ^ *part).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            at += stops.trailing_zeros() as usize / 8;
            if stops == 0 {
                continue;
            }
            match bytes[at] {
                b'%' => {
                    let (name, end) = self.recent.local(text, at, &mut self.module.symbols)?;
                    self.repeats.names.push((name, Span::new(at..end)));
                    at = end;
                }
                b'\n' => {
                    let end = at - usize::from(bytes[..at].ends_with(b"\r"));
                    return is_boundary(text, at).then_some(Scan { words, hash, end });
                }
                _ if bytes[at..].starts_with(b"!dbg ") => {
                    return bytes[..at].ends_with(b", ").then(|| Scan { words, hash, end: at - 2 });
                }
                _ => at += 1,
            }
        }
        None
    }

    /// The instruction that starts at `start`, if it repeats an earlier one. The parser then stands after it.
    #[inline]
    pub(super) fn repeated_instruction(&mut self, start: usize) -> Option<InstData> {
        let Scan { words, hash, end } = self.scan(start)?;
        let model = self.repeats.by_hash.get(&hash).filter(|it| it.pattern[..] == self.repeats.pattern[..words])?;
        let mut data = model.data.clone();
        for (&(name, span), &(position, ty)) in self.repeats.names.iter().zip(&model.locals) {
            let value = self.locals.value_named(name, ty, span);
            data.operands[position] = (self.module.type_of(&self.locals.body, value) == ty).then_some(value)?;
        }
        self.span = Span::new(start..end);
        self.restart(Lexer::at(self.text, end));
        Some(data)
    }

    /// Reads an instruction and its metadata token by token, and keeps it as a model if it can serve as one.
    pub(super) fn new_instruction(&mut self) -> Result<InstData> {
        // A metadata node that is made here belongs to this instruction alone, or is used for the first time.
        let state = |parser: &Self| (parser.recovery.faults, parser.module.metadata.nodes.len());
        let (scan, before) = (self.scan(self.span.start as usize), state(self));
        let keep = |parser: &mut Self, data: &InstData| {
            let is_whole = |scan: &Scan| scan.end == parser.previous.end as usize && state(parser) == before;
            scan.filter(is_whole).into_iter().for_each(|scan| parser.keep_model(scan, data));
        };
        self.repeats.uses.clear();
        let mut data = if self.token == Token::DebugRecord { self.debug_record()? } else { self.instruction()? };
        keep(self, &data);
        if self.token == Token::Comma {
            data.metadata = self.attachments(|parser| parser.eat(Token::Comma))?;
            keep(self, &data);
        }
        Ok(data)
    }

    /// An instruction's operands are in the order of its text. A `%` may also start a type, or stand in a string.
    fn keep_model(&mut self, scan: Scan, data: &InstData) {
        let Repeats { by_hash, pattern, names, uses } = &mut self.repeats;
        let locals = data.operands.iter().enumerate().filter(|(_, operand)| operand.as_const().is_none());
        let locals: Box<[_]> = locals.map(|(at, &local)| (at, self.module.type_of(&self.locals.body, local))).collect();
        if locals.len() == names.len() && names.iter().map(|name| &name.1).eq(uses) && !data.op.is_debug() {
            if by_hash.len() == PATTERNS {
                by_hash.clear();
            }
            by_hash
                .insert(scan.hash, Model { pattern: pattern[..scan.words].into(), data: data.clone(), locals }.into());
        }
    }
}
