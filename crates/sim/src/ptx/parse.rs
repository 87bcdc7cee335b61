//! Reads a module's text. Nothing here recurses on the input's nesting.

use super::invalid;
use super::lex::{Class, Token, tokens};
use super::syntax::*;
use super::types::Type;
use warpglass_ir::{Diagnostic, Result, Span};

const DEEPEST_BLOCK: usize = 64;

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    at: usize,
    module: Module,
    scope: ScopeId,
}

pub fn module(text: &str) -> Result<Module> {
    let module = Module { scopes: vec![Scope::default()], ..Module::default() };
    let mut parser = Parser { tokens: tokens(text)?, at: 0, module, scope: MODULE_SCOPE };
    while parser.peek().class != Class::End {
        parser.top_level()?;
    }
    Ok(parser.module)
}

fn literal(text: &str) -> Option<Literal> {
    let integer = |digits: &str, radix| {
        u64::from_str_radix(digits.strip_suffix('U').unwrap_or(digits), radix).ok().map(Literal::Integer)
    };
    match text.as_bytes() {
        [b'0', b'f' | b'F', ..] if text.len() == 10 => u32::from_str_radix(&text[2..], 16).ok().map(Literal::Single),
        [b'0', b'd' | b'D', ..] if text.len() == 18 => u64::from_str_radix(&text[2..], 16).ok().map(Literal::Double),
        [b'0', b'x' | b'X', ..] => integer(&text[2..], 16),
        [b'0', b'b' | b'B', ..] => integer(&text[2..], 2),
        _ if text.contains(['.', 'e', 'E']) => text.parse().ok().map(|value: f64| Literal::Double(value.to_bits())),
        [b'0', ..] => integer(text, 8),
        _ => integer(text, 10),
    }
}

impl<'a> Parser<'a> {
    fn ahead(&self, distance: usize) -> Token<'a> {
        self.tokens[(self.at + distance).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    fn next(&mut self) -> Token<'a> {
        let token = self.peek();
        self.at += 1;
        token
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.at += usize::from(found);
        found
    }

    fn expected(&self, what: &str) -> Box<Diagnostic> {
        let found = self.peek();
        match found.class {
            Class::End => invalid(found.span, format!("expected {what}, but the text ends")),
            Class::Directive => Diagnostic::unsupported(found.span, format!("`{}` in this place", found.text)),
            _ => invalid(found.span, format!("expected {what}, found `{}`", found.text)),
        }
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    fn word(&mut self) -> Result<Token<'a>> {
        if self.peek().class == Class::Word { Ok(self.next()) } else { Err(self.expected("a name")) }
    }

    fn name(&mut self) -> Result<String> {
        Ok(self.word()?.text.to_owned())
    }

    fn literal(&mut self) -> Result<Literal> {
        let is_negative = self.eat("-");
        let value = Some(self.peek()).filter(|token| token.class == Class::Number).and_then(|it| literal(it.text));
        let value = value.ok_or_else(|| self.expected("a number"))?;
        self.next();
        Ok(match value {
            _ if !is_negative => value,
            Literal::Integer(bits) => Literal::Integer(bits.wrapping_neg()),
            Literal::Single(bits) => Literal::Single(bits ^ 1 << 31),
            Literal::Double(bits) => Literal::Double(bits ^ 1 << 63),
        })
    }

    fn integer(&mut self) -> Result<u64> {
        let span = self.peek().span;
        match self.literal()? {
            Literal::Integer(value) => Ok(value),
            _ => Err(invalid(span, "expected an integer")),
        }
    }

    /// One or more items with commas between them.
    fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn list<T>(&mut self, close: &str, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let items = if self.peek().text == close { Vec::new() } else { self.separated(item)? };
        self.expect(close)?;
        Ok(items)
    }

    fn skip_past(&mut self, text: &str) -> Result<()> {
        while self.peek().class != Class::End && self.peek().text != text {
            self.next();
        }
        self.expect(text)
    }

    /// Skips a directive that has no bearing on a run, if one is next.
    fn skip_annotation(&mut self) -> Result<bool> {
        match self.peek().text {
            ".pragma" => self.skip_past(";")?,
            ".section" => self.skip_past("}")?,
            ".file" | ".loc" => {
                self.next();
                while !self.peek().starts_line {
                    self.next();
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn open_scope(&mut self) {
        self.module.scopes.push(Scope { parent: Some(self.scope), ..Scope::default() });
        self.scope = self.module.scopes.len() - 1;
    }

    fn define(&mut self, name: Token<'_>, symbol: Symbol) -> Result<()> {
        match self.module.scopes[self.scope].names.insert(name.text.to_owned(), symbol) {
            None | Some(Symbol::External) => Ok(()),
            Some(_) => Err(invalid(name.span, format!("`{}` is defined twice", name.text))),
        }
    }

    fn declare(&mut self, name: Token<'_>) {
        self.module.scopes[self.scope].names.entry(name.text.to_owned()).or_insert(Symbol::External);
    }

    fn top_level(&mut self) -> Result<()> {
        let span = self.peek().span;
        if self.eat(".version") {
            self.literal()?;
        } else if self.eat(".target") {
            if self.separated(Self::name)?.iter().any(|option| option == "map_f64_to_f32") {
                return Err(Diagnostic::unsupported(span, "`map_f64_to_f32`"));
            }
        } else if self.eat(".address_size") {
            if self.integer()? != 64 {
                return Err(Diagnostic::unsupported(span, "an address size other than 64"));
            }
        } else if !self.skip_annotation()? {
            let is_extern = self.eat(".extern");
            while self.eat(".visible") || self.eat(".weak") || self.eat(".common") {}
            match self.peek().text {
                ".entry" | ".func" => self.function()?,
                _ => self.variables(is_extern)?,
            }
        }
        Ok(())
    }

    fn function(&mut self) -> Result<()> {
        let mut function = Function { is_kernel: self.next().text == ".entry", ..Function::default() };
        self.open_scope();
        function.results = self.parameters()?;
        let name = self.word()?;
        (function.name, function.span, function.parameters) = (name.text.to_owned(), name.span, self.parameters()?);
        self.attributes(&mut function)?;
        let has_body = !self.eat(";");
        if has_body {
            function.body = self.body()?;
        }
        self.scope = MODULE_SCOPE;
        if has_body {
            self.define(name, Symbol::Function(self.module.functions.len()))?;
            self.module.functions.push(function);
        } else {
            self.declare(name);
        }
        Ok(())
    }

    fn parameters(&mut self) -> Result<Vec<VariableId>> {
        if !self.eat("(") {
            return Ok(Vec::new());
        }
        self.list(")", |parser| {
            if !matches!(parser.peek().text, ".param" | ".reg") {
                return Err(parser.expected("a parameter"));
            }
            let storage = parser.storage()?;
            parser.variable(storage, false)
        })
    }

    fn attributes(&mut self, function: &mut Function) -> Result<()> {
        loop {
            let Token { text, span, .. } = self.peek();
            match text {
                ".maxntid" | ".reqntid" | ".minnctapersm" | ".maxnctapersm" | ".maxnreg" => {
                    self.next();
                    let values = self.separated(Self::integer)?;
                    let block = Some(([0, 1, 2].map(|axis| values.get(axis).copied().unwrap_or(1)), span));
                    match text {
                        ".maxntid" => function.largest_block = block,
                        ".reqntid" => function.required_block = block,
                        _ => {}
                    }
                }
                _ if self.eat(".noreturn") || self.skip_annotation()? => {}
                _ => return Ok(()),
            }
        }
    }

    /// What comes before the names in a declaration.
    fn storage(&mut self) -> Result<Storage> {
        let space = self.peek().text.strip_prefix('.').and_then(StateSpace::named);
        let space = space.ok_or_else(|| self.expected("a declaration"))?;
        self.next();
        let (mut ty, mut align, mut length, mut is_pointer) = (None, None, 1, false);
        while self.peek().class == Class::Directive {
            let Token { text, span, .. } = self.next();
            match &text[1..] {
                "align" => {
                    let value = Some(self.integer()?).filter(|value| value.is_power_of_two() && *value <= 1 << 20);
                    let value = value.ok_or_else(|| invalid(span, "an alignment is a power of two, up to 1 MiB"))?;
                    align = if is_pointer { align } else { Some(value) };
                }
                "ptr" => is_pointer = true,
                name if is_pointer && StateSpace::named(name).is_some() => {}
                "v2" if space != StateSpace::Register => length = 2,
                "v4" if space != StateSpace::Register => length = 4,
                name => {
                    let named = Type::named(name).filter(|_| ty.is_none());
                    ty = Some(named.ok_or_else(|| Diagnostic::unsupported(span, format!("`{text}` in this place")))?);
                }
            }
        }
        let ty = ty.ok_or_else(|| self.expected("a type"))?;
        let size = ty.bytes() * length;
        Ok(Storage { space, ty, size, align: align.unwrap_or(size) })
    }

    fn variables(&mut self, is_extern: bool) -> Result<()> {
        let storage = self.storage()?;
        self.separated(|parser| parser.variable(storage, is_extern))?;
        self.expect(";")
    }

    fn variable(&mut self, storage: Storage, is_extern: bool) -> Result<VariableId> {
        let (Storage { space, ty, mut size, align }, name, id) = (storage, self.word()?, self.module.variables.len());
        if space == StateSpace::Register && self.eat("<") {
            let count = self.integer()?;
            self.expect(">")?;
            self.module.scopes[self.scope].numbered.insert(name.text.to_owned(), (id, count));
        } else if is_extern && space != StateSpace::Shared {
            self.declare(name);
        } else {
            self.define(name, Symbol::Variable(id, 0))?;
        }
        let mut is_unsized = false;
        while space != StateSpace::Register && self.eat("[") {
            if self.eat("]") {
                is_unsized = true;
            } else {
                size = size.saturating_mul(self.integer()?);
                self.expect("]")?;
            }
        }
        let can_be_initialised = matches!(space, StateSpace::Global | StateSpace::Const);
        let initial = if can_be_initialised && self.eat("=") { self.initialiser()? } else { Vec::new() };
        let filled = initial.len() as u64 * ty.bytes();
        if is_unsized {
            size = filled.next_multiple_of(size.max(1));
        } else if filled > size {
            return Err(invalid(name.span, "this variable is smaller than its initialiser"));
        }
        let (name, span, scope) = (name.text.to_owned(), name.span, self.scope);
        self.module.variables.push(Variable { name, span, space, ty, size, align, is_extern, scope, initial });
        Ok(id)
    }

    fn initialiser(&mut self) -> Result<Vec<Initial>> {
        if !self.eat("{") {
            return Ok(vec![self.initial()?]);
        }
        if self.peek().text == "{" {
            return Err(Diagnostic::unsupported(self.peek().span, "a nested initialiser"));
        }
        self.list("}", Self::initial)
    }

    fn initial(&mut self) -> Result<Initial> {
        let mut byte_mask = None;
        if self.peek().class == Class::Number && self.ahead(1).text == "(" {
            byte_mask = Some(self.integer()?);
            self.next();
        }
        let is_generic = self.ahead(1).text == "(" && self.eat("generic") && self.eat("(");
        let value = if is_generic {
            let name = self.name()?;
            self.expect(")")?;
            Operand::Offset(name, self.offset()?)
        } else {
            self.simple_operand()?
        };
        if byte_mask.is_some() {
            self.expect(")")?;
        }
        Ok(Initial { value, is_generic, byte_mask })
    }

    fn body(&mut self) -> Result<Vec<Statement>> {
        self.expect("{")?;
        let (mut body, mut outer_scopes) = (Vec::new(), Vec::new());
        loop {
            let token = self.peek();
            if self.eat("{") {
                if outer_scopes.len() == DEEPEST_BLOCK {
                    return Err(Diagnostic::too_large(token.span, format!("blocks nest at most {DEEPEST_BLOCK} deep")));
                }
                outer_scopes.push(self.scope);
                self.open_scope();
            } else if self.eat("}") {
                let Some(outer) = outer_scopes.pop() else {
                    // Running off the end returns.
                    let (opcode, scope) = ("ret".to_owned(), self.scope);
                    body.push(Statement { guard: None, opcode, operands: Vec::new(), scope, span: token.span });
                    return Ok(body);
                };
                self.scope = outer;
            } else if self.eat(";") || self.skip_annotation()? {
            } else if token.class == Class::Directive {
                let is_extern = self.eat(".extern");
                self.variables(is_extern)?;
            } else if self.ahead(1).text == ":" {
                self.label(body.len())?;
            } else {
                body.push(self.statement()?);
            }
        }
    }

    fn label(&mut self, position: usize) -> Result<()> {
        let name = self.word()?;
        self.next();
        let symbol = if self.eat(".branchtargets") {
            Symbol::BranchTargets(self.list(";", Self::name)?)
        } else if self.eat(".callprototype") || self.eat(".calltargets") {
            self.skip_past(";")?;
            Symbol::Prototype
        } else {
            Symbol::Label(position)
        };
        self.define(name, symbol)
    }

    fn statement(&mut self) -> Result<Statement> {
        let start = self.peek().span;
        let guard = if self.eat("@") { Some(self.simple_operand()?) } else { None };
        let mut opcode = self.word().map_err(|_| self.expected("an instruction"))?.text.to_owned();
        while self.peek().class == Class::Directive {
            opcode += self.next().text;
        }
        let operands = self.list(";", Self::operand)?;
        let span: Span = start.to(self.tokens[self.at - 1].span);
        Ok(Statement { guard, opcode, operands, scope: self.scope, span })
    }

    fn operand(&mut self) -> Result<Operand> {
        if self.eat("{") {
            return self.list("}", Self::simple_operand).map(Operand::Vector);
        }
        if self.eat("(") {
            return self.list(")", Self::simple_operand).map(Operand::List);
        }
        if self.eat("[") {
            let address = match self.peek().class {
                Class::Word => Operand::Address(Some(self.name()?), self.offset()?),
                _ => Operand::Address(None, self.integer()?),
            };
            return self.expect("]").map(|()| address);
        }
        let first = self.simple_operand()?;
        Ok(if self.eat("|") { Operand::Pair(Box::new([first, self.simple_operand()?])) } else { first })
    }

    fn simple_operand(&mut self) -> Result<Operand> {
        if self.eat("!") {
            return self.name().map(Operand::Not);
        }
        if self.peek().class != Class::Word {
            return self.literal().map(Operand::Literal);
        }
        Ok(match (self.name()?, self.offset()?) {
            (name, 0) => Operand::Name(name),
            (name, offset) => Operand::Offset(name, offset),
        })
    }

    fn offset(&mut self) -> Result<u64> {
        if self.eat("+") || self.peek().text == "-" { self.integer() } else { Ok(0) }
    }
}

#[derive(Clone, Copy)]
struct Storage {
    space: StateSpace,
    ty: Type,
    /// Of one element.
    size: u64,
    align: u64,
}
