//! The reader: recursive descent over one token of look-ahead, with bounded depth.
//!
//! A name that is used before its definition gets its id at first use, so nothing needs patching afterwards. The
//! reader checks only what it needs to build the module; the rest is the verifier's.

mod attribute_arguments;
mod attributes;
mod calls;
mod constants;
mod cursor;
mod debug_nodes;
mod dwarf;
mod filtered;
mod globals;
mod instructions;
mod locals;
mod metadata;
mod recent;
mod recovery;
mod repeats;
mod salvage;
mod scope;
mod types;
mod undeclared;
mod use_order;

pub use recovery::nearest;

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

impl Name {
    fn text(self) -> Option<Symbol> {
        if let Name::Text(symbol) = self { Some(symbol) } else { None }
    }
}

/// Things that have been used and not yet defined, each with its first use, in order of appearance.
type Pending<K> = IndexMap<K, Span, FxBuildHasher>;

fn in_order<K: Copy>(pending: &Pending<K>) -> std::vec::IntoIter<(K, Span)> {
    let mut entries: Vec<_> = pending.iter().map(|(&key, &span)| (key, span)).collect();
    entries.sort_by_key(|entry| entry.1.start);
    entries.into_iter()
}

struct Parser<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    token: Token,
    span: Span,
    previous: Span,
    depth: usize,
    is_lenient: bool,
    recovery: recovery::Recovery,
    module: Module,
    recent: recent::Recent,
    repeats: repeats::Repeats,
    locals: locals::Locals,
    globals: globals::Globals,
    groups: attributes::Groups,
    pending_types: Pending<Type>,
    type_spans: FxHashMap<Type, Span>,
    type_aliases: FxHashMap<Type, Type>,
    numbered_metadata: FxHashMap<u32, Md>,
    pending_metadata: Pending<Md>,
    schema: debug_nodes::Schema,
    use_orders: Vec<use_order::Directive>,
    /// The text of each global that was read without fault.
    whole_items: FxHashMap<GlobalId, Span>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    LikeLlvm,
    /// Goes on, with a warning, without the metadata, comdats and declarations that a viewer may have filtered out.
    Lenient,
}

/// A module that has not been verified.
pub struct Parsed {
    pub module: Module,
    pub warnings: Vec<Diagnostic>,
}

/// Fails with one or more errors, in the order of the text. The verifier's are among them, for what could be read.
pub fn parse(text: &str, strictness: Strictness) -> std::result::Result<Parsed, Vec<Diagnostic>> {
    if text.len() > limits::SOURCE_BYTES {
        let message = format!("the source has {} bytes; the limit is {} MiB", text.len(), limits::SOURCE_BYTES >> 20);
        return Err(vec![*Diagnostic::too_large(Span::NONE, message)]);
    }
    let (range, note) = super::frame::find_module(text);
    let text = &text[..range.end];
    let mut parser = Parser {
        text,
        lexer: Lexer::at(text, 0),
        is_lenient: strictness == Strictness::Lenient,
        recovery: recovery::Recovery { warnings: note.into_iter().collect(), ..Default::default() },
        token: Token::End,
        span: Span::NONE,
        previous: Span::NONE,
        depth: 0,
        module: Module::default(),
        recent: recent::Recent::new(text),
        repeats: Default::default(),
        locals: Default::default(),
        globals: Default::default(),
        groups: Default::default(),
        pending_types: Default::default(),
        type_spans: Default::default(),
        type_aliases: Default::default(),
        numbered_metadata: Default::default(),
        pending_metadata: Default::default(),
        schema: Default::default(),
        use_orders: Vec::new(),
        whole_items: Default::default(),
    };
    parser.restart(Lexer::at(text, range.start));
    while parser.token != Token::End {
        let (start, faults, globals) = (parser.span, parser.recovery.faults, parser.module.order.len());
        if let Err(error) = parser.top_level_item() {
            parser.recover(error, start, recovery::Level::Module);
        }
        if let Some(&id) = parser.module.order.get(globals).filter(|_| parser.recovery.faults == faults) {
            parser.whole_items.insert(id, start.to(parser.previous));
        }
    }
    parser.finish_types();
    parser.finish_globals();
    parser.finish_comdats();
    parser.finish_attribute_groups();
    parser.finish_metadata();
    if parser.recovery.errors.is_empty() {
        parser.finish_use_orders();
    }
    if !parser.recovery.errors.is_empty() {
        parser.verify_what_is_whole();
    }
    let recovery::Recovery { mut errors, warnings, .. } = parser.recovery;
    errors.sort_by_key(|error| error.span.start);
    errors.truncate(limits::ERRORS);
    if errors.is_empty() { Ok(Parsed { module: parser.module, warnings }) } else { Err(errors) }
}

impl Parser<'_> {
    fn top_level_item(&mut self) -> Result<()> {
        match (self.token, self.word()) {
            (Token::Local, _) => {
                self.repeats.forget();
                self.type_definition()
            }
            (Token::Global, _) => self.global_definition(),
            (Token::Comdat, _) => self.comdat_definition(),
            (Token::MetadataName, _) => self.named_metadata(),
            (Token::MetadataNumber, _) => self.metadata_definition(),
            (_, "define" | "declare") => self.function(),
            (_, "attributes") => self.attribute_group(),
            (Token::Summary, _) => self.summary_entry(),
            (_, "uselistorder") => self.use_order(None),
            (_, "uselistorder_bb") => self.block_use_order(),
            (_, "target") => self.target(),
            (_, "source_filename") => {
                self.header_keyword();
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
            (_, word) => {
                let error = self.expected("a function, a global, a type or metadata");
                Err(recovery::suggest(error, word, ["define", "declare", "attributes", "target"]))
            }
        }
    }

    /// Takes the first word of a line that LLVM wants ahead of all others. A lenient reader takes it anywhere.
    fn header_keyword(&mut self) -> Span {
        let module = &self.module;
        let is_late = !module.order.is_empty() || !module.types.named.is_empty() || !self.numbered_metadata.is_empty();
        if is_late && !self.is_lenient {
            let message = format!("a `{}` line comes before all definitions", self.word());
            self.report(Diagnostic::error("syntax", self.span, message));
        }
        self.advance()
    }

    fn target(&mut self) -> Result<()> {
        self.repeats.forget();
        let start = self.header_keyword();
        let is_triple = self.eat_word("triple");
        if !is_triple {
            self.expect_word("datalayout")?;
        }
        self.expect(Token::Equals)?;
        let value = self.string()?;
        self.module.target_span = start.to(self.previous);
        if is_triple {
            self.module.triple = Some(value);
        } else {
            self.module.types.data_layout = DataLayout::parse(&self.module.symbols[value]).map_err(|part| {
                Diagnostic::error("data-layout", self.previous, format!("`{part}` has no meaning in a data layout"))
            })?;
            self.module.data_layout = Some(value);
        }
        if self.module.data_layout.is_none() {
            self.module.types.data_layout = DataLayout::implied_by(self.module.triple());
        }
        Ok(())
    }

    /// `^0 = kind: (…)` means nothing to us, and is kept as text.
    fn summary_entry(&mut self) -> Result<()> {
        let number = self.take_symbol();
        self.expect(Token::Equals)?;
        let kind = self.slice();
        if !self.eat(Token::Label) {
            return Err(self.expected("a kind of summary entry"));
        }
        let rest = match self.token {
            Token::Number => self.unsigned::<u64>("a number")?.to_string(),
            _ => format!("({})", self.bracketed_text()?),
        };
        let entry =
            self.module.symbols.intern(&format!("{} = {} {rest}", &self.module.symbols[number], kind.escape_debug()));
        self.module.summary.push(entry);
        Ok(())
    }

    /// Where a global's text ends.
    fn item_end(&self, id: GlobalId) -> u32 {
        self.whole_items.get(&id).map_or(0, |span| span.end)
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
