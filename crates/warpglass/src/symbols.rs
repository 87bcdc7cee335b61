//! What the name at a place in the source is: its type, where it is defined, and where it is used.

use crate::report::Locator;
use crate::{Input, Language, Location, Request};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use warpglass_c::{Dialect, Options, Step};
use warpglass_ir::text::{self, Strictness};
use warpglass_ir::{LineIndex, Span};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Symbol {
    /// `None` in IR that cannot be read.
    pub ty: Option<String>,
    pub definition: Option<Location>,
    pub uses: Vec<Location>,
}

struct Found {
    ty: Option<String>,
    definition: Option<Span>,
    uses: Vec<Span>,
}

pub fn symbol_at(request: &Request, line: u32, column: u32) -> Option<Symbol> {
    let offset = LineIndex::new(&request.source).offset(line, column);
    let Found { ty, definition, uses } = match request.language {
        Language::Ll => in_ir(&request.source, offset)?,
        Language::C => in_c(&request.source, Dialect::C, offset)?,
        Language::Cuda => in_c(&request.source, Dialect::Cuda, offset)?,
        Language::Ptx | Language::Amdgcn => return None,
    };
    let locator = Locator::new(Input::Source, &request.source);
    Some(Symbol {
        ty,
        definition: definition.map(|span| locator.location(span)),
        uses: uses.into_iter().map(|span| locator.location(span)).collect(),
    })
}

fn in_c(source: &str, dialect: Dialect, offset: usize) -> Option<Found> {
    let mentions = warpglass_c::mentions(source, &Options { dialect, instance: None, last_step: Step::None });
    let touching =
        mentions.iter().filter(|mention| (mention.span.start as usize..=mention.span.end as usize).contains(&offset));
    let here = touching.min_by_key(|mention| mention.span.range().len())?;
    let mut uses: Vec<_> = mentions
        .iter()
        .filter(|it| it.definition == here.definition && it.span != it.definition)
        .map(|it| it.span)
        .collect();
    uses.sort_unstable_by_key(|span| span.start);
    uses.dedup();
    Some(Found { ty: Some(here.ty.clone()), definition: Some(here.definition), uses })
}

/// The names with a sigil, and the labels, outside comments and strings.
fn names(source: &str) -> Vec<Range<usize>> {
    let (bytes, mut at, mut found) = (source.as_bytes(), 0, Vec::new());
    let until = |from: usize, ends: &dyn Fn(u8) -> bool| {
        bytes[from..].iter().position(|&byte| ends(byte)).map_or(bytes.len(), |length| from + length)
    };
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"$._-".contains(&byte) || !byte.is_ascii();
    let word_end = |from: usize| match bytes.get(from) {
        Some(b'"') => (until(from + 1, &|byte| byte == b'"') + 1).min(bytes.len()),
        _ => until(from, &|byte| !is_plain(byte)),
    };
    while let Some(&byte) = bytes.get(at) {
        let end = match byte {
            b';' => until(at, &|byte| matches!(byte, b'\n' | b'\r')),
            b'%' | b'@' => word_end(at + 1),
            _ => word_end(at).max(at + 1),
        };
        found.extend((matches!(byte, b'%' | b'@') || byte != b';' && bytes.get(end) == Some(&b':')).then_some(at..end));
        at = end;
    }
    found
}

/// This goes by the text, so that it works while the IR has errors.
fn in_ir(source: &str, offset: usize) -> Option<Found> {
    let all = names(source);
    let here = all.iter().find(|name| (name.start..=name.end).contains(&offset))?.clone();
    let spell = |name: &Range<usize>| {
        Some(&source[name.clone()])
            .map(|text| if text.starts_with(['%', '@']) { text.to_owned() } else { format!("%{text}") })
    };
    let (name, line_of) =
        (spell(&here)?, |at: usize| source[..at].rsplit(['\n', '\r']).next().unwrap_or_default().trim_start());
    let same: Vec<_> = all.iter().filter(|it| spell(it).as_ref() == Some(&name)).collect();
    let is_assigned = |it: &Range<usize>| source[it.end..].trim_start_matches([' ', '\t']).starts_with(['=', ':']);
    let is_type = same.iter().any(|it| source[it.end..].trim_start_matches([' ', '=']).starts_with("type "));
    let head = source[..here.start].rfind("define ").filter(|_| name.starts_with('%') && !is_type);
    let scope = head
        .map_or(0..source.len(), |head| head..source[head..].find("\n}").map_or(source.len(), |length| head + length));
    let same: Vec<_> = same.into_iter().filter(|it| scope.contains(&it.start)).collect();
    let is_declared = |it: &Range<usize>| {
        !is_type
            && ["define ", "declare "].iter().any(|word| line_of(it.start).starts_with(word))
            && line_of(it.start).contains('@') == name.starts_with('%')
    };
    let definition = same.iter().copied().find(|it| is_assigned(it) || is_declared(it));
    let uses = same.iter().filter(|&&it| Some(it) != definition).map(|&it| Span::new(it.clone())).collect();
    let ty = if is_type {
        Some("type".to_owned())
    } else {
        definition.and_then(|it| type_defined_at(source, &name, it.start))
    };
    Some(Found { ty, definition: definition.cloned().map(Span::new), uses })
}

fn type_defined_at(source: &str, name: &str, offset: usize) -> Option<String> {
    let module = text::parse(source, Strictness::Lenient).ok()?.module;
    if name.starts_with('@') {
        let id = module.globals().iter().find(|&&id| text::describe_global(&module, id) == name)?;
        return Some(text::describe_type(&module, module[*id].value_type));
    }
    let earlier = module.definitions().into_iter().filter(|&id| module[id].span.start as usize <= offset);
    let body = module[earlier.max_by_key(|&id| module[id].span.start)?].body()?;
    let (value, _) = text::describe_locals(&module, body)
        .into_iter()
        .chain(text::describe_blocks(&module, body))
        .find(|local| local.1 == name)?;
    Some(text::describe_type(&module, module.type_of(body, value)))
}
