//! The text of an inline assembly, as statements on numbered registers. `None` is for whatever we do not understand.

/// Each label has a phi for each register, so both are limited.
const MOST_REGISTERS: usize = 512;
const MOST_LABELS: usize = 32;

/// No register of the text's own can have this name.
const CARRY: &str = "the carry flag";

pub(super) enum Operand<'t> {
    Register(usize),
    /// A predicate with `!` before it.
    Negated(usize),
    Integer(u64),
    /// As `0f…`, or else as the bits of a double.
    Float {
        bits: u64,
        is_single: bool,
    },
    /// A special register, a label, or `_`.
    Name(&'t str),
    /// `{a, b}`
    List(Vec<Operand<'t>>),
    /// `a|b`
    Pair(Vec<Operand<'t>>),
    /// `[base + offset]`, as its terms.
    Address(Vec<Operand<'t>>),
}

pub(super) struct Instruction<'t> {
    pub guard: Option<Operand<'t>>,
    pub opcode: &'t str,
    pub operands: Vec<Operand<'t>>,
}

pub(super) enum Statement<'t> {
    Label(usize),
    Instruction(Instruction<'t>),
}

#[derive(Clone, Copy)]
pub(super) struct Register {
    /// Zero for an immediate operand of the call, which takes any width.
    pub bits: u32,
    /// Its place among the [`Lasting`] ones.
    pub home: Option<usize>,
}

/// The names and widths of the registers that outlive an assembly: those declared outside braces, and the carry flag.
pub(super) type Lasting = Vec<(String, u32)>;

#[derive(Default)]
pub(super) struct Program<'t> {
    /// The call's operands come first.
    pub registers: Vec<Register>,
    pub statements: Vec<Statement<'t>>,
    pub labels: Vec<&'t str>,
    pub carry: Option<usize>,
    /// Whether another assembly could depend on this one's text.
    pub is_entangled: bool,
}

struct Parser<'t, 'l> {
    rest: &'t str,
    program: Program<'t>,
    operand_count: usize,
    names: Vec<(String, usize)>,
    /// How many names there were at each open brace.
    scopes: Vec<usize>,
    lasting: &'l mut Lasting,
}

/// `widths` are those of the call's operands.
pub(super) fn parse<'t>(text: &'t str, widths: &[u32], lasting: &mut Lasting) -> Option<Program<'t>> {
    let registers = widths.iter().map(|&bits| Register { bits, home: None }).collect();
    let program = Program { registers, ..Program::default() };
    let mut parser =
        Parser { rest: text, program, operand_count: widths.len(), names: Vec::new(), scopes: Vec::new(), lasting };
    while !parser.upcoming().is_empty() {
        parser.statement()?;
    }
    (parser.scopes.is_empty() && widths.len() <= MOST_REGISTERS).then_some(parser.program)
}

impl<'t> Parser<'t, '_> {
    fn upcoming(&mut self) -> &'t str {
        loop {
            self.rest = self.rest.trim_start();
            self.rest = match self.rest.split_at_checked(2) {
                Some(("//", comment)) => comment.split_once('\n').unwrap_or_default().1,
                Some(("/*", comment)) => comment.split_once("*/").unwrap_or_default().1,
                _ => return self.rest,
            };
        }
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.upcoming().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, mark: &str) -> Option<()> {
        self.eat(mark).then_some(())
    }

    /// `${…}` and `::` are parts of a word, and so is the sign of a decimal exponent.
    fn word(&mut self) -> Option<&'t str> {
        let (text, mut end) = (self.upcoming(), 0);
        let is_decimal =
            text.starts_with(|it: char| it.is_ascii_digit()) && !text[1..].starts_with(char::is_alphabetic);
        loop {
            end += match text.as_bytes()[end..] {
                [b'$', b'$', ..] | [b':', b':', ..] => 2,
                [b'$', b'{', ..] => text[end..].find('}')? + 1,
                [b'e' | b'E', b'+' | b'-', ..] if is_decimal || end == 1 && text.as_bytes()[0].is_ascii_digit() => 2,
                [next, ..] if next.is_ascii_alphanumeric() || b"_.%$".contains(&next) => 1,
                _ => break,
            };
        }
        self.rest = &text[end..];
        (end > 0).then(|| &text[..end])
    }

    fn statement(&mut self) -> Option<()> {
        if self.eat("{") {
            self.scopes.push(self.names.len());
        } else if self.eat("}") {
            self.names.truncate(self.scopes.pop()?);
        } else if self.eat(".reg") {
            self.declaration()?;
        } else if !self.eat(";") {
            let guard = if self.eat("@") { Some(self.atom()?) } else { None };
            let opcode = self.word()?;
            let is_label = guard.is_none() && self.eat(":");
            let statement = if is_label { self.label(opcode)? } else { self.instruction(guard, opcode)? };
            self.program.statements.push(statement);
        }
        Some(())
    }

    fn label(&mut self, name: &'t str) -> Option<Statement<'t>> {
        let count = self.program.labels.len();
        (count < MOST_LABELS && !self.program.labels.contains(&name)).then_some(())?;
        self.program.labels.push(name);
        self.program.is_entangled |= self.scopes.is_empty();
        Some(Statement::Label(count))
    }

    fn instruction(&mut self, guard: Option<Operand<'t>>, opcode: &'t str) -> Option<Statement<'t>> {
        let operands = if self.eat(";") { Vec::new() } else { self.list(Self::operand, ",", ";")? };
        if opcode.split('.').any(|part| matches!(part, "cc" | "addc" | "subc" | "madc")) {
            self.program.carry = Some(self.register(CARRY).or_else(|| self.declare(CARRY.into(), 1, true))?);
        }
        self.program.is_entangled |= opcode.starts_with("cp.async");
        Some(Statement::Instruction(Instruction { guard, opcode, operands }))
    }

    fn declaration(&mut self) -> Option<()> {
        let bits = match self.word()?.strip_prefix('.')? {
            "pred" => 1,
            "f16x2" | "bf16x2" => 32,
            name => name
                .trim_start_matches(['b', 'u', 's', 'f'])
                .parse()
                .ok()
                .filter(|it| matches!(it, 8 | 16 | 32 | 64))?,
        };
        loop {
            let (name, lasts) = (self.word()?, self.scopes.is_empty());
            if self.eat("<") {
                for number in 0..self.word()?.parse::<u32>().ok()? {
                    self.declare(format!("{name}{number}"), bits, lasts)?;
                }
                self.expect(">")?;
            } else {
                self.declare(name.into(), bits, lasts)?;
            }
            if !self.eat(",") {
                return self.expect(";");
            }
        }
    }

    fn declare(&mut self, name: String, bits: u32, lasts: bool) -> Option<usize> {
        if !lasts {
            self.names.push((name, self.program.registers.len()));
            return self.add(Register { bits, home: None });
        }
        if !self.lasting.iter().any(|it| it.0 == name) && self.lasting.len() < MOST_REGISTERS {
            self.lasting.push((name.clone(), bits));
        }
        self.register(&name).filter(|&register| self.program.registers[register].bits == bits)
    }

    fn add(&mut self, register: Register) -> Option<usize> {
        self.program.is_entangled |= register.home.is_some();
        self.program.registers.push(register);
        Some(self.program.registers.len() - 1).filter(|&index| index < MOST_REGISTERS)
    }

    fn register(&mut self, name: &str) -> Option<usize> {
        if let Some(Ok(number)) = name.strip_prefix('$').map(|rest| rest.trim_matches(['{', '}']).parse()) {
            return (number < self.operand_count).then_some(number);
        } else if let Some(local) = self.names.iter().rfind(|it| it.0 == name) {
            return Some(local.1);
        }
        let home = self.lasting.iter().position(|it| it.0 == name)?;
        let known = self.program.registers.iter().position(|register| register.home == Some(home));
        known.or_else(|| self.add(Register { bits: self.lasting[home].1, home: Some(home) }))
    }

    fn list(
        &mut self,
        item: fn(&mut Self) -> Option<Operand<'t>>,
        between: &str,
        end: &str,
    ) -> Option<Vec<Operand<'t>>> {
        let mut items = vec![item(self)?];
        while !self.eat(end) {
            // A minus belongs to the number after it.
            (self.eat(between) || between == "+" && self.rest.starts_with('-')).then_some(())?;
            items.push(item(self)?);
        }
        Some(items)
    }

    fn operand(&mut self) -> Option<Operand<'t>> {
        if self.eat("{") {
            return self.list(Self::atom, ",", "}").map(Operand::List);
        } else if self.eat("[") {
            return self.list(Self::atom, "+", "]").map(Operand::Address);
        }
        let first = self.atom()?;
        Some(if self.eat("|") { Operand::Pair(vec![first, self.atom()?]) } else { first })
    }

    fn atom(&mut self) -> Option<Operand<'t>> {
        if self.eat("!") {
            return self.word().and_then(|name| self.register(name)).map(Operand::Negated);
        }
        let (is_negative, word) = (self.eat("-"), self.word()?);
        if is_negative || word.starts_with(|it: char| it.is_ascii_digit()) {
            return number(&word.to_ascii_lowercase(), is_negative);
        }
        Some(self.register(word).map_or(Operand::Name(word), Operand::Register))
    }
}

fn number(text: &str, is_negative: bool) -> Option<Operand<'static>> {
    let digits = |digits: &str, radix| u64::from_str_radix(digits.trim_end_matches('u'), radix).ok();
    let float = |bits: u64, is_single| Operand::Float {
        bits: bits ^ u64::from(is_negative) << if is_single { 31 } else { 63 },
        is_single,
    };
    let magnitude = match text.split_at_checked(2).unwrap_or_default() {
        ("0f", rest) => return Some(float(digits(rest, 16)?, true)),
        ("0d", rest) => return Some(float(digits(rest, 16)?, false)),
        ("0x", rest) => digits(rest, 16),
        ("0b", rest) => digits(rest, 2),
        _ if text.contains(['.', 'e']) => return Some(float(text.parse::<f64>().ok()?.to_bits(), false)),
        _ => digits(text, if text.starts_with('0') { 8 } else { 10 }),
    }?;
    Some(Operand::Integer(if is_negative { magnitude.wrapping_neg() } else { magnitude }))
}
