//! Spelling names, and making those within a function unique.

use crate::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// Writes a name after its sigil, in quotes if it needs them.
pub(in crate::text) fn write_name(out: &mut Listing, name: &str, suffix: u32) {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-$._".contains(&byte))
        && name.starts_with(|first: char| !first.is_ascii_digit());
    let quote = if is_plain { "" } else { "\"" };
    out.push(quote);
    out.push(name);
    if suffix > 0 {
        write!(out, ".{suffix}");
    }
    out.push(quote);
}

#[derive(Clone, Copy, Default)]
struct Spelling {
    name: Option<Symbol>,
    /// What tells a repeated name from the first; without a name, the value's number.
    number: u32,
}

pub(super) struct LocalNames {
    params: Vec<Spelling>,
    blocks: SecondaryMap<Block, Spelling>,
    insts: SecondaryMap<Inst, Spelling>,
}

struct Speller<'a> {
    symbols: &'a Symbols,
    /// Every name that the function uses as it stands.
    written: FxHashSet<Symbol>,
    last_suffixes: FxHashMap<Symbol, u32>,
    next_number: u32,
}

impl Speller<'_> {
    fn spell(&mut self, name: Option<Symbol>) -> Spelling {
        let Some(symbol) = name.filter(|&symbol| !self.symbols[symbol].is_empty()) else {
            self.next_number += 1;
            return Spelling { name: None, number: self.next_number - 1 };
        };
        let is_taken = |suffix: u32| {
            let spelled = self.symbols.find(&format!("{}.{suffix}", &self.symbols[symbol]));
            spelled.is_some_and(|spelled| self.written.contains(&spelled))
        };
        let advance = |last: &mut u32| *last = (*last + 1..).find(|&suffix| !is_taken(suffix)).unwrap_or(0);
        Spelling { name, number: *self.last_suffixes.entry(symbol).and_modify(advance).or_insert(0) }
    }
}

impl LocalNames {
    pub fn new(module: &Module, body: &Body) -> LocalNames {
        let written = (body.params.iter().map(|param| param.name))
            .chain(body.blocks().map(|block| body[block].name))
            .chain(body.all_insts().map(|inst| body[inst].name));
        let (written, last_suffixes) = (written.flatten().collect(), FxHashMap::default());
        let mut speller = Speller { symbols: &module.symbols, written, last_suffixes, next_number: 0 };
        let params = body.params.iter().map(|param| speller.spell(param.name)).collect();
        let mut names = LocalNames { params, blocks: SecondaryMap::new(), insts: SecondaryMap::new() };
        for block in body.blocks() {
            names.blocks[block] = speller.spell(body[block].name);
            for inst in body.insts(block).filter(|&inst| body[inst].ty != Type::VOID) {
                names.insts[inst] = speller.spell(body[inst].name);
            }
        }
        names
    }

    /// Writes a local's name without its sigil.
    pub fn write(&self, out: &mut Listing, symbols: &Symbols, value: Value) {
        let spelling = match value.kind() {
            ValueKind::Param(index) => self.params.get(index).copied().unwrap_or_default(),
            ValueKind::Block(block) => self.blocks[block],
            ValueKind::Inst(inst) => self.insts[inst],
            ValueKind::Const(_) => Spelling::default(),
        };
        match spelling.name {
            Some(name) => write_name(out, &symbols[name], spelling.number),
            None => write!(out, "{}", spelling.number),
        }
    }
}
