//! Symbols, and the assembler's integer expressions.
//!
//! LLVM describes a kernel that makes calls with formulas over symbols that are set further down, so expressions are
//! kept as text and evaluated on demand.

use super::Text;
use rustc_hash::FxHashMap;
use std::cell::Cell;
use warpglass_ir::{Diagnostic, Result, Span};

const MAX_DEPTH: u32 = 200;
/// How much text of formulas may be evaluated for one file, since a symbol's is read again at every use.
const MAX_FORMULA_BYTES: usize = 16 << 20;

#[derive(Clone, Debug)]
pub struct Expression {
    text: String,
    pub span: Span,
}

impl From<Text<'_>> for Expression {
    fn from(text: Text<'_>) -> Self {
        Expression { text: text.text.to_owned(), span: text.span() }
    }
}

pub enum Symbol {
    /// A label in the code, with the position of the instruction after it.
    Instruction(usize),
    Variable(usize),
    Formula(Expression),
}

/// Where labels lie once the program is in memory.
pub struct Addresses<'a> {
    pub instructions: &'a [u64],
    pub variables: &'a [u64],
    /// The address of the table entry that holds a symbol's address.
    pub table_entries: &'a FxHashMap<String, u64>,
    /// The address of the value being computed.
    pub here: u64,
}

#[derive(Default)]
pub struct Symbols {
    by_name: FxHashMap<String, Symbol>,
    formula_bytes: Cell<usize>,
}

impl Symbols {
    pub fn define(&mut self, name: Text<'_>, symbol: Symbol) -> Result<()> {
        let earlier = self.by_name.insert(name.text.to_owned(), symbol);
        earlier.map_or(Ok(()), |_| Err(name.error(format!("`{}` is defined twice", name.text))))
    }

    pub fn instruction(&self, label: Text<'_>) -> Result<usize> {
        match self.by_name.get(label.unquoted().text) {
            Some(&Symbol::Instruction(position)) => Ok(position),
            _ => Err(label.error(format!("there is no label `{}` in the code", label.text))),
        }
    }

    /// The value of an expression that needs no address.
    pub fn constant(&self, text: Text<'_>) -> Result<i64> {
        Evaluator { symbols: self, addresses: None, rest: text.text, span: text.span() }.whole(0)
    }

    /// A constant from 0 to `most`.
    pub fn bounded(&self, text: Text<'_>, most: u32) -> Result<u32> {
        let value = u32::try_from(self.constant(text)?).ok().filter(|&value| value <= most);
        value.ok_or_else(|| text.expected(&format!("a number from 0 to {most}")))
    }

    pub fn evaluate(&self, expression: &Expression, addresses: &Addresses<'_>) -> Result<i64> {
        Evaluator { symbols: self, addresses: Some(addresses), rest: &expression.text, span: expression.span }.whole(0)
    }
}

impl Expression {
    /// The symbol whose entry in the global offset table this refers to, if any.
    pub fn table_entry(&self) -> Option<Expression> {
        self.text.split_once("@gotpcrel").map(|(name, _)| Expression { text: name.to_owned(), span: self.span })
    }

    pub fn name(&self) -> &str {
        self.text.trim_matches('"')
    }
}

pub fn integer(text: &str) -> Option<i64> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
        [b'0', b'b' | b'B', ..] => (2, &digits[2..]),
        [b'0', ..] => (8, digits),
        _ => (10, digits),
    };
    let magnitude = u64::from_str_radix(digits, radix).ok()? as i64;
    Some(if text.starts_with('-') { magnitude.wrapping_neg() } else { magnitude })
}

type Operator = (&'static str, u8, fn(i64, i64) -> Option<i64>);

/// With the GNU assembler's precedences, and -1 for a true comparison. Longer spellings come first.
const OPERATORS: [Operator; 18] = [
    ("||", 1, |a, b| Some((a != 0 || b != 0).into())),
    ("&&", 2, |a, b| Some((a != 0 && b != 0).into())),
    ("<<", 6, |a, b| a.checked_shl(b.try_into().ok()?)),
    (">>", 6, |a, b| Some((a as u64).checked_shr(b.try_into().ok()?)? as i64)),
    ("==", 3, |a, b| Some(-i64::from(a == b))),
    ("!=", 3, |a, b| Some(-i64::from(a != b))),
    ("<=", 3, |a, b| Some(-i64::from(a <= b))),
    (">=", 3, |a, b| Some(-i64::from(a >= b))),
    ("<", 3, |a, b| Some(-i64::from(a < b))),
    (">", 3, |a, b| Some(-i64::from(a > b))),
    ("+", 4, |a, b| Some(a.wrapping_add(b))),
    ("-", 4, |a, b| Some(a.wrapping_sub(b))),
    ("|", 5, |a, b| Some(a | b)),
    ("&", 5, |a, b| Some(a & b)),
    ("^", 5, |a, b| Some(a ^ b)),
    ("*", 6, |a, b| Some(a.wrapping_mul(b))),
    ("/", 6, i64::checked_div),
    ("%", 6, i64::checked_rem),
];

fn call(function: &str, arguments: &[i64]) -> Option<i64> {
    let align = |value: i64, to: i64| Some((value as u64).checked_next_multiple_of(to as u64)? as i64);
    match (function, arguments) {
        ("max", _) => arguments.iter().copied().max(),
        ("or", _) => arguments.iter().copied().reduce(|a, b| a | b),
        ("alignto", &[value, to]) => align(value, to),
        ("totalnumvgprs", &[0, vgprs]) => Some(vgprs),
        ("totalnumvgprs", &[agprs, vgprs]) => align(vgprs, 4)?.checked_add(agprs),
        ("extrasgprs", &[0, 0, 0]) => Some(0),
        ("extrasgprs", &[_vcc, 0, 0]) => Some(2),
        ("extrasgprs", &[_, 0, _xnack]) => Some(4),
        ("extrasgprs", &[_, _flat_scratch, _]) => Some(6),
        _ => None,
    }
}

struct Evaluator<'a> {
    symbols: &'a Symbols,
    addresses: Option<&'a Addresses<'a>>,
    rest: &'a str,
    span: Span,
}

impl<'a> Evaluator<'a> {
    fn error(&self, message: impl Into<String>) -> Box<Diagnostic> {
        Diagnostic::error("syntax", self.span, message)
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn close(&mut self) -> Result<()> {
        if self.eat(")") { Ok(()) } else { Err(self.error("expected `)`")) }
    }

    fn whole(mut self, depth: u32) -> Result<i64> {
        let value = self.binary(0, depth)?;
        match self.rest.trim() {
            "" => Ok(value),
            rest => Err(self.error(format!("expected an operator, found `{rest}`"))),
        }
    }

    fn binary(&mut self, above: u8, depth: u32) -> Result<i64> {
        let mut value = self.term(depth + 1)?;
        loop {
            let next = OPERATORS.iter().find(|operator| self.rest.trim_start().starts_with(operator.0));
            let Some(&(spelling, precedence, apply)) = next.filter(|operator| operator.1 > above) else {
                return Ok(value);
            };
            self.eat(spelling);
            let right = self.binary(precedence, depth + 1)?;
            value =
                apply(value, right).ok_or_else(|| self.error(format!("{value} {spelling} {right} has no value")))?;
        }
    }

    fn term(&mut self, depth: u32) -> Result<i64> {
        if depth > MAX_DEPTH || self.symbols.formula_bytes.get() > MAX_FORMULA_BYTES {
            return Err(Diagnostic::too_large(self.span, "this expression is too complex, or depends on itself"));
        }
        if self.eat("(") {
            let value = self.binary(0, depth)?;
            return self.close().map(|()| value);
        } else if self.eat("-") {
            return Ok(self.term(depth + 1)?.wrapping_neg());
        } else if self.eat("~") {
            return Ok(!self.term(depth + 1)?);
        } else if self.eat("!") {
            return Ok((self.term(depth + 1)? == 0).into());
        }
        let word = self.word()?;
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            integer(word).ok_or_else(|| self.error(format!("`{word}` is not an integer")))
        } else if self.eat("(") {
            let mut arguments = vec![self.binary(0, depth)?];
            while self.eat(",") {
                arguments.push(self.binary(0, depth)?);
            }
            self.close()?;
            call(word, &arguments).ok_or_else(|| Diagnostic::unsupported(self.span, format!("this use of `{word}`")))
        } else if self.eat("@") {
            self.relocation(word, depth)
        } else {
            self.symbol(word, depth)
        }
    }

    fn word(&mut self) -> Result<&'a str> {
        let rest = self.rest.trim_start();
        let end = rest.find(|character: char| !character.is_alphanumeric() && !"_.$".contains(character));
        let quoted = rest.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let word;
        (word, self.rest) = quoted.unwrap_or(rest.split_at(end.unwrap_or(rest.len())));
        if word.is_empty() { Err(self.error("expected a number or a name")) } else { Ok(word) }
    }

    fn addresses(&self, name: &str) -> Result<&'a Addresses<'a>> {
        self.addresses.ok_or_else(|| self.error(format!("the address of `{name}` cannot be used here")))
    }

    fn symbol(&self, name: &str, depth: u32) -> Result<i64> {
        match self.symbols.by_name.get(name) {
            Some(Symbol::Formula(formula)) => {
                self.symbols.formula_bytes.update(|bytes| bytes + formula.text.len());
                Evaluator { rest: &formula.text, ..*self }.whole(depth + 1)
            }
            Some(&Symbol::Instruction(position)) => Ok(self.addresses(name)?.instructions[position] as i64),
            Some(&Symbol::Variable(position)) => Ok(self.addresses(name)?.variables[position] as i64),
            None if crate::NEVER_CALLED.contains(&name) => Ok(0),
            None => Err(self.error(format!("`{name}` is not defined in this file"))),
        }
    }

    /// `name@kind@half+addend`. The addend counts before the half is taken.
    fn relocation(&mut self, name: &str, depth: u32) -> Result<i64> {
        let kind = self.word()?;
        let half = if self.eat("@") { self.word()? } else { "" };
        let addend = if self.eat("+") || self.rest.starts_with('-') { self.binary(0, depth)? } else { 0 };
        let (addresses, target) = (self.addresses(name)?, self.symbol(name, depth)?);
        let value = match (kind, addresses.table_entries.get(name)) {
            ("abs32" | "abs64", _) => target,
            ("rel32" | "rel64", _) => target.wrapping_sub(addresses.here as i64),
            ("gotpcrel32", Some(entry)) => entry.wrapping_sub(addresses.here) as i64,
            _ => return Err(Diagnostic::unsupported(self.span, format!("the relocation `@{kind}`"))),
        };
        match half {
            "" | "lo" => Ok(value.wrapping_add(addend)),
            "hi" => Ok(value.wrapping_add(addend) >> 32),
            _ => Err(self.error("expected `@lo` or `@hi`")),
        }
    }
}
