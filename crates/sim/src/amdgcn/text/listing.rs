//! Sorting a file's lines into instructions, variables, kernel descriptors and metadata.

use super::{Expression, Symbol, Symbols, Text};
use warpglass_ir::{Diagnostic, Result};

/// The most bytes that a file's variables can have together.
const MAX_DATA_BYTES: usize = 256 << 20;

/// The data from one label to the next.
pub struct Variable {
    pub name: String,
    pub bytes: Vec<u8>,
    pub is_constant: bool,
    /// The parts that depend on addresses: offset, size and value.
    pub relocations: Vec<(usize, usize, Expression)>,
}

pub struct KernelBlock<'a> {
    pub name: Text<'a>,
    /// Each directive with its value.
    pub fields: Vec<(Text<'a>, Text<'a>)>,
}

#[derive(Default)]
pub struct Listing<'a> {
    /// Whether it is for gfx1100, and not gfx90a.
    pub is_rdna: bool,
    pub instructions: Vec<Text<'a>>,
    pub symbols: Symbols,
    pub variables: Vec<Variable>,
    pub kernels: Vec<KernelBlock<'a>>,
    pub metadata: Vec<Text<'a>>,
}

impl<'a> Listing<'a> {
    pub fn read(text: &'a str) -> Result<Self> {
        let mut reader = Reader::default();
        let mut start = 0;
        for line in text.split('\n') {
            reader.line(Text { text: line, start })?;
            start += line.len() + 1;
        }
        match reader.open_block {
            Some(directive) => Err(directive.error(format!("this `{}` has no end", directive.text))),
            None => Ok(reader.listing),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Code,
    Data,
    /// Notes and debugging information, which are not loaded.
    Unloaded,
}

#[derive(Default)]
struct Reader<'a> {
    listing: Listing<'a>,
    section: Section,
    is_read_only: bool,
    /// The directive that began the descriptor or the metadata being read.
    open_block: Option<Text<'a>>,
    /// Whether data goes to the last variable.
    is_in_variable: bool,
    /// Applied only if more data follows, so that padding never counts as part of a variable.
    pending_alignment: usize,
    data_bytes: usize,
    /// Data among the instructions, which is harmless only as padding after the last.
    data_in_code: Option<Text<'a>>,
}

fn without_comment(line: Text<'_>) -> Text<'_> {
    let starts_comment = |&(at, character): &(usize, char)| character == ';' || line.text[at..].starts_with("//");
    line.unquoted_characters().find(starts_comment).map_or(line, |(at, _)| line.before(at)).trim()
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: Text<'a>) -> Result<()> {
        let mut statement = without_comment(line);
        match (self.open_block.map(|directive| directive.text), statement.text) {
            (_, "") => {}
            (Some(".amdgpu_metadata"), ".end_amdgpu_metadata") | (Some(".amdhsa_kernel"), ".end_amdhsa_kernel") => {
                self.open_block = None;
            }
            (Some(".amdgpu_metadata"), _) => self.listing.metadata.push(line),
            (Some(_), _) => {
                if let Some(kernel) = self.listing.kernels.last_mut() {
                    kernel.fields.push(statement.first_word());
                }
            }
            (None, text) if text.starts_with('#') => {}
            (None, _) => {
                while let Some((label, rest)) = split_label(statement) {
                    self.label(label)?;
                    statement = rest;
                }
                if !statement.text.is_empty() {
                    self.statement(statement)?;
                }
            }
        }
        Ok(())
    }

    fn label(&mut self, name: Text<'a>) -> Result<()> {
        let symbol = match self.section {
            Section::Code => Symbol::Instruction(self.listing.instructions.len()),
            Section::Data => {
                let variable = Variable {
                    name: name.text.to_owned(),
                    bytes: Vec::new(),
                    is_constant: self.is_read_only,
                    relocations: Vec::new(),
                };
                self.listing.variables.push(variable);
                (self.is_in_variable, self.pending_alignment) = (true, 1);
                Symbol::Variable(self.listing.variables.len() - 1)
            }
            Section::Unloaded => return Ok(()),
        };
        self.listing.symbols.define(name, symbol)
    }

    fn enter(&mut self, name: &str, flags: &str) {
        let is_data = [".data", ".rodata", ".bss"].iter().any(|prefix| name.starts_with(prefix)) || flags.contains('a');
        (self.is_in_variable, self.is_read_only) = (false, name.starts_with(".rodata"));
        self.section = match is_data {
            _ if name.starts_with(".text") || flags.contains('x') => Section::Code,
            true => Section::Data,
            false => Section::Unloaded,
        };
    }

    fn statement(&mut self, statement: Text<'a>) -> Result<()> {
        let (word, rest) = statement.first_word();
        if let Some(value) = rest.between("=", "") {
            return self.listing.symbols.define(word, Symbol::Formula(value.into()));
        } else if word.text.starts_with('.') {
            return self.directive(word, rest);
        } else if let Some(data) = self.data_in_code {
            return Err(data.unsupported("among instructions,"));
        } else if self.section != Section::Code {
            return Err(statement.error("this instruction is not in `.text`"));
        }
        self.listing.instructions.push(statement);
        Ok(())
    }

    fn directive(&mut self, directive: Text<'a>, rest: Text<'a>) -> Result<()> {
        match (directive.text, rest.list().as_slice()) {
            (".amdgcn_target", &[target]) => {
                self.listing.is_rdna = match target.unquoted().text.split(':').next() {
                    Some("amdgcn-amd-amdhsa--gfx90a") => false,
                    Some("amdgcn-amd-amdhsa--gfx1100") => true,
                    _ => {
                        return Err(target
                            .unquoted()
                            .unsupported("running code for")
                            .with_help("the simulator has gfx90a and gfx1100"));
                    }
                };
            }
            (".text" | ".data" | ".rodata" | ".bss", []) => self.enter(directive.text, ""),
            (".section", [name, rest @ ..]) => {
                self.enter(name.unquoted().text, rest.first().map_or("", |flags| flags.text));
            }
            (".amdhsa_kernel", &[name]) => {
                self.listing.kernels.push(KernelBlock { name: name.unquoted(), fields: Vec::new() });
                self.open_block = Some(directive);
            }
            (".amdgpu_metadata", []) => self.open_block = Some(directive),
            (".set" | ".equ", &[name, value]) => {
                self.listing.symbols.define(name.unquoted(), Symbol::Formula(value.into()))?;
            }
            (".comm" | ".lcomm", &[name, size, ..]) => {
                let section = (self.section, self.is_read_only);
                (self.section, self.is_read_only) = (Section::Data, false);
                self.label(name.unquoted())?;
                self.repeat(size, &[0])?;
                ((self.section, self.is_read_only), self.is_in_variable) = (section, false);
            }
            (".p2align" | ".p2alignl", &[power, ..]) => {
                self.pending_alignment = 1 << self.listing.symbols.bounded(power, 16)?;
            }
            (".align" | ".balign", &[bytes, ..]) => {
                self.pending_alignment = self.listing.symbols.bounded(bytes, 1 << 16)? as usize;
            }
            (".globl" | ".global" | ".local" | ".weak" | ".hidden" | ".protected" | ".internal" | ".type", _)
            | (".size" | ".ident" | ".file" | ".loc" | ".addrsig" | ".addrsig_sym", _)
            | (".amdhsa_code_object_version", _) => {}
            (name, _) if name.starts_with(".cfi_") || self.section == Section::Unloaded => {}
            (".fill" | ".long", _) if self.section == Section::Code => self.data_in_code = Some(directive),
            (_, arguments) if self.is_in_variable => self.data(directive, arguments)?,
            _ => return Err(directive.unsupported("here, the directive")),
        }
        Ok(())
    }

    fn data(&mut self, directive: Text<'a>, arguments: &[Text<'a>]) -> Result<()> {
        let symbols = &self.listing.symbols;
        match (directive.text, arguments) {
            (".byte", _) => self.numbers(arguments, 1),
            (".short" | ".2byte", _) => self.numbers(arguments, 2),
            (".long" | ".int" | ".4byte", _) => self.numbers(arguments, 4),
            (".quad" | ".8byte", _) => self.numbers(arguments, 8),
            (".zero" | ".space" | ".skip", &[count]) => self.repeat(count, &[0]),
            (".zero" | ".space" | ".skip", &[count, value]) => self.repeat(count, &[symbols.constant(value)? as u8]),
            (".fill", &[count, size, value]) => {
                let value = u64::from(symbols.constant(value)? as u32).to_le_bytes();
                self.repeat(count, &value[..symbols.bounded(size, 8)? as usize])
            }
            (".ascii" | ".asciz" | ".string", &[string]) => {
                let mut bytes = unescape(string).ok_or_else(|| string.expected("a string"))?;
                bytes.extend((directive.text != ".ascii").then_some(0));
                self.append(&bytes, 1, string)
            }
            _ => Err(directive.unsupported("the directive")),
        }
    }

    fn numbers(&mut self, values: &[Text<'a>], size: usize) -> Result<()> {
        for &value in values {
            let constant = self.listing.symbols.constant(value).ok();
            self.append(&constant.unwrap_or(0).to_le_bytes()[..size], 1, value)?;
            if let (None, Some(variable)) = (constant, self.listing.variables.last_mut()) {
                variable.relocations.push((variable.bytes.len() - size, size, value.into()));
            }
        }
        Ok(())
    }

    fn repeat(&mut self, count: Text<'a>, bytes: &[u8]) -> Result<()> {
        self.append(bytes, self.listing.symbols.bounded(count, u32::MAX)? as usize, count)
    }

    fn append(&mut self, bytes: &[u8], times: usize, source: Text<'a>) -> Result<()> {
        let alignment = std::mem::take(&mut self.pending_alignment).max(1);
        self.data_bytes =
            self.data_bytes.saturating_add(bytes.len().saturating_mul(times)).saturating_add(alignment - 1);
        if self.data_bytes > MAX_DATA_BYTES {
            return Err(Diagnostic::too_large(source.span(), "the simulator has 256 MiB for a file's variables"));
        }
        if let Some(variable) = self.listing.variables.last_mut() {
            variable.bytes.resize(variable.bytes.len().next_multiple_of(alignment), 0);
            variable.bytes.extend(bytes.repeat(times));
        }
        Ok(())
    }
}

fn split_label(statement: Text<'_>) -> Option<(Text<'_>, Text<'_>)> {
    let ends_name = |character: char| character == ':' || character.is_whitespace();
    let (at, end) = statement.unquoted_characters().find(|&(_, character)| ends_name(character))?;
    (end == ':').then(|| (statement.before(at).unquoted(), statement.after(at + 1).trim()))
}

fn unescape(string: Text<'_>) -> Option<Vec<u8>> {
    let mut characters = string.between("\"", "\"")?.text.bytes().peekable();
    let mut bytes = Vec::new();
    while let Some(character) = characters.next() {
        if character != b'\\' {
            bytes.push(character);
            continue;
        }
        bytes.push(match characters.next()? {
            first @ b'0'..=b'7' => {
                let more = std::iter::from_fn(|| characters.next_if(|digit| matches!(digit, b'0'..=b'7')));
                more.take(2).fold(first - b'0', |value, digit| value << 3 | (digit - b'0'))
            }
            b'b' => 8,
            b'f' => 12,
            b'n' => b'\n',
            b'r' => b'\r',
            b't' => b'\t',
            itself @ (b'\\' | b'"') => itself,
            _ => return None,
        });
    }
    Some(bytes)
}
