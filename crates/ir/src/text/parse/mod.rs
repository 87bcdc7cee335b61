//! The reader: recursive descent over one token of look-ahead, with bounded depth.
//!
//! A name that is used before its definition gets its id at first use, so nothing needs patching afterwards. The
//! reader checks only what it needs to build the module; the rest is the verifier's.

mod attributes;
mod calls;
mod constants;
mod cursor;
mod globals;
mod instructions;
mod locals;
mod metadata;
mod types;

use super::lexer::{Lexer, Token};
use crate::*;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// What follows a `%` or an `@`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Name {
    Text(Symbol),
    Number(u32),
}

/// Things that have been used and not yet defined, each with its first use, in order of appearance.
type Pending<K> = IndexMap<K, Span, FxBuildHasher>;

struct Parser<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    token: Token,
    span: Span,
    previous: Span,
    depth: usize,
    module: Module,
    locals: locals::Locals,
    globals: globals::Globals,
    groups: attributes::Groups,
    pending_types: Pending<Type>,
    type_spans: FxHashMap<Type, Span>,
    type_aliases: FxHashMap<Type, Type>,
    numbered_metadata: FxHashMap<u32, Md>,
    pending_metadata: Pending<Md>,
}

/// Reads a module. It has not been verified.
pub fn parse(text: &str) -> Result<Module> {
    if text.len() > limits::SOURCE_BYTES {
        let message = format!("the source has {} bytes; the limit is {} MiB", text.len(), limits::SOURCE_BYTES >> 20);
        return Err(Diagnostic::too_large(Span::NONE, message));
    }
    let mut parser = Parser {
        text,
        lexer: Lexer::new(text),
        token: Token::End,
        span: Span::NONE,
        previous: Span::NONE,
        depth: 0,
        module: Module::default(),
        locals: Default::default(),
        globals: Default::default(),
        groups: Default::default(),
        pending_types: Default::default(),
        type_spans: Default::default(),
        type_aliases: Default::default(),
        numbered_metadata: Default::default(),
        pending_metadata: Default::default(),
    };
    parser.advance();
    while parser.token != Token::End {
        parser.top_level_item()?;
    }
    parser.finish_types()?;
    parser.finish_globals()?;
    parser.finish_attribute_groups();
    parser.require_defined(&parser.pending_metadata, "metadata node")?;
    Ok(parser.module)
}

impl Parser<'_> {
    fn top_level_item(&mut self) -> Result<()> {
        match (self.token, self.word()) {
            (Token::Local, _) => self.type_definition(),
            (Token::Global, _) => self.global_definition(),
            (Token::Comdat, _) => self.comdat_definition(),
            (Token::MetadataName, _) => self.named_metadata(),
            (Token::MetadataNumber, _) => self.metadata_definition(),
            (_, "define" | "declare") => self.function(),
            (_, "attributes") => self.attribute_group(),
            (_, "target") => self.target(),
            (_, "source_filename") => {
                self.advance();
                self.expect(Token::Equals)?;
                self.module.source_filename = Some(self.string()?);
                Ok(())
            }
            (_, "module") => {
                self.advance();
                self.expect_word("asm")?;
                let line = self.string()?;
                self.module.asm.push(line);
                Ok(())
            }
            _ => Err(self.expected("a function, a global, a type or metadata")),
        }
    }

    fn target(&mut self) -> Result<()> {
        let start = self.advance();
        let is_triple = self.eat_word("triple");
        if !is_triple {
            self.expect_word("datalayout")?;
        }
        self.expect(Token::Equals)?;
        let value = Some(self.string()?);
        self.module.target_span = start.to(self.previous);
        *(if is_triple { &mut self.module.triple } else { &mut self.module.data_layout }) = value;
        self.module.types.data_layout = match self.module.data_layout {
            None => DataLayout::implied_by(self.module.triple()),
            Some(text) => DataLayout::parse(&self.module.symbols[text]).map_err(|part| {
                Diagnostic::error("data-layout", self.previous, format!("`{part}` has no meaning in a data layout"))
            })?,
        };
        Ok(())
    }

    fn require_defined<K>(&self, pending: &Pending<K>, what: &str) -> Result<()> {
        match pending.values().min_by_key(|span| span.start) {
            Some(&span) => Err(self.undefined(what, span)),
            None => Ok(()),
        }
    }

    fn undefined(&self, what: &str, span: Span) -> Box<Diagnostic> {
        Diagnostic::error("undefined-name", span, format!("{what} `{}` is not defined", self.quote(span)))
    }

    fn redefined(&self, span: Span, first: Span) -> Box<Diagnostic> {
        let name = self.quote(span);
        Diagnostic::error("redefined-name", span, format!("`{}` is defined twice", name.trim_end_matches(':')))
            .with_label(first, "first defined here")
    }

    fn describe(&self, ty: Type) -> String {
        super::describe_type(&self.module, ty)
    }

    fn wrong_type(&self, span: Span, found: Type, wanted: Type) -> Box<Diagnostic> {
        let (name, found, wanted) = (self.quote(span), self.describe(found), self.describe(wanted));
        Diagnostic::error("type-mismatch", span, format!("`{name}` has type `{found}`, but is used as `{wanted}`"))
    }
}
