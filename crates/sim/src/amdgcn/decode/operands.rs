//! Reading an instruction's operands and modifiers. Whatever the decoder does not ask for is an error.

use crate::Space;
use crate::amdgcn::instruction::*;
use crate::amdgcn::number::{Kind, Type};
use crate::amdgcn::text::{Descriptor, Expression, Symbols, Text, integer};
use smallvec::SmallVec;
use std::ops::RangeInclusive;
use warpglass_ir::{Diagnostic, Result};

/// The floats that need no literal. The last is the hardware's 1/2π.
const INLINE_FLOATS: [f64; 9] = [0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0, f64::from_bits(0x3fc4_5f30_6dc9_c882)];

/// Which registers an operand may name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bank {
    Scalar,
    Vector,
    Either,
}

pub struct Line<'a> {
    pub mnemonic: Text<'a>,
    pub symbols: &'a Symbols,
    pub is_rdna: bool,
    /// How many registers a mask of lanes takes.
    pub mask_words: u16,
    /// The operands and modifiers not yet taken.
    words: Vec<Text<'a>>,
    relocations: &'a mut Vec<(Expression, u64)>,
    address: u64,
    pub reads: SmallVec<[Register; 8]>,
    pub writes: SmallVec<[Register; 8]>,
    pub has_literal: bool,
}

impl<'a> Line<'a> {
    pub fn new(
        text: Text<'a>,
        symbols: &'a Symbols,
        descriptor: &Descriptor,
        relocations: &'a mut Vec<(Expression, u64)>,
        address: u64,
    ) -> Self {
        let (mnemonic, rest) = text.first_word();
        let words = rest.split(|character| character == ',' || character.is_whitespace());
        let (reads, writes) = Default::default();
        let (is_rdna, mask_words) = (descriptor.is_rdna, descriptor.lanes as u16 / 32);
        Line { mnemonic, symbols, is_rdna, mask_words, words, relocations, address, reads, writes, has_literal: false }
    }

    pub fn unknown(&self) -> Box<Diagnostic> {
        self.mnemonic.unsupported("the instruction")
    }

    pub fn finish(&self) -> Result<()> {
        self.words.first().map_or(Ok(()), |word| Err(word.unsupported("here, the operand or modifier")))
    }

    pub fn word(&mut self) -> Result<Text<'a>> {
        if self.words.is_empty() {
            return Err(self.mnemonic.error(format!("`{}` needs more operands", self.mnemonic.text)));
        }
        Ok(self.words.remove(0))
    }

    pub fn remaining_words(&mut self) -> Vec<Text<'a>> {
        std::mem::take(&mut self.words)
    }

    /// Takes the next operand if it is `off`.
    pub fn is_off(&mut self) -> bool {
        self.words.first().is_some_and(|word| word.text == "off") && self.word().is_ok()
    }

    /// Whether the operand so far ahead is `off`.
    pub fn has_off_at(&self, position: usize) -> bool {
        self.words.get(position).is_some_and(|word| word.text == "off")
    }

    pub fn flag(&mut self, name: &str) -> bool {
        let position = self.words.iter().position(|word| word.text == name);
        position.map(|position| self.words.remove(position)).is_some()
    }

    /// The value of a modifier written `name:value`.
    pub fn modifier(&mut self, name: &str) -> Option<Text<'a>> {
        let has_name = |word: &Text<'_>| word.split_once(':').is_some_and(|(key, _)| key.text == name);
        let position = self.words.iter().position(has_name)?;
        self.words.remove(position).split_once(':').map(|(_, value)| value)
    }

    pub fn in_range(&self, text: Text<'_>, range: RangeInclusive<i64>) -> Result<i64> {
        let value = Some(self.symbols.constant(text)?).filter(|value| range.contains(value));
        value.ok_or_else(|| text.expected(&format!("a number from {} to {}", range.start(), range.end())))
    }

    pub fn number(&mut self, range: RangeInclusive<i64>) -> Result<i64> {
        let word = self.word()?;
        self.in_range(word, range)
    }

    /// A modifier's number, which is 0 when it is left out.
    pub fn offset(&mut self, name: &str, range: RangeInclusive<i64>) -> Result<i64> {
        self.modifier(name).map_or(Ok(0), |value| self.in_range(value, range))
    }

    /// A modifier such as `op_sel:[0,1]`.
    pub fn switches(&mut self, name: &str, default: bool) -> Result<[bool; 4]> {
        let mut switches = [default; 4];
        if let Some(value) = self.modifier(name) {
            let items = value.between("[", "]").map(Text::list).filter(|items| items.len() <= 4);
            for (switch, item) in switches.iter_mut().zip(items.ok_or_else(|| value.expected("a list of bits"))?) {
                *switch = self.in_range(item, 0..=1)? == 1;
            }
        }
        Ok(switches)
    }

    pub fn target(&mut self, bank: Bank, words: u16) -> Result<Register> {
        let word = self.word()?;
        let first = self.expect_registers(word, bank, words)?;
        self.writes.extend((first..first + words).filter(|_| first != NULL));
        Ok(first)
    }

    /// Takes the `.l` or `.h` off the next operand, and says whether it named the high half.
    pub fn half(&mut self) -> Option<bool> {
        let next = self.words.first_mut().filter(|_| self.is_rdna)?;
        let is_high;
        (*next, is_high) = split_half(*next);
        is_high
    }

    pub fn mask_type(&self) -> Type {
        if self.mask_words == 1 { Type::U32 } else { Type::U64 }
    }

    /// A source that has to be in registers.
    pub fn registers(&mut self, bank: Bank, words: u16) -> Result<Register> {
        let word = self.word()?;
        let first = self.expect_registers(word, bank, words)?;
        self.implicit(first, words);
        Ok(first)
    }

    pub fn register_operand(&mut self, bank: Bank, words: u16) -> Result<Operand> {
        Ok(Operand::Registers(self.registers(bank, words)?, words))
    }

    /// A source that the text does not name.
    pub fn implicit(&mut self, first: Register, words: u16) -> Operand {
        self.reads.extend(first..first + words);
        Operand::Registers(first, words)
    }

    pub fn source(&mut self, bank: Bank, ty: Type) -> Result<Operand> {
        let word = self.word()?;
        self.operand(word, bank, ty, ty.words())
    }

    /// Registers, or a constant of type `ty`.
    pub fn operand(&mut self, word: Text<'_>, bank: Bank, ty: Type, words: u16) -> Result<Operand> {
        if self.is_rdna && word.text == "null" {
            return Ok(Operand::ZERO);
        } else if registers(word.text).is_some() {
            return Ok(self.implicit(self.expect_registers(word, bank, words)?, words));
        }
        let aperture = match word.text.strip_prefix("src_").unwrap_or(word.text) {
            "shared_base" => Space::Shared.window(),
            "private_base" => Space::Private.window(),
            "shared_limit" => Space::Shared.window() | 0xffff_ffff,
            "private_limit" => Space::Private.window() | 0xffff_ffff,
            _ => return self.constant(word, ty),
        };
        // Read as 32 bits, an aperture gives its useless low half.
        Ok(Operand::Constant(aperture & ty.mask()))
    }

    fn expect_registers(&self, word: Text<'_>, bank: Bank, words: u16) -> Result<Register> {
        if self.is_rdna && word.text == "null" && bank == Bank::Scalar && words <= 2 {
            return Ok(NULL);
        }
        let is_in_bank = |first| bank == Bank::Either || (bank == Bank::Vector) == (first >= FIRST_VGPR);
        let Some((first, _)) = registers(word.text).filter(|&(first, count)| count == words && is_in_bank(first))
        else {
            let kind = match bank {
                Bank::Scalar => "scalar ",
                Bank::Vector => "vector ",
                Bank::Either => "",
            };
            return Err(word.expected(&format!("{words} {kind}register{}", if words == 1 { "" } else { "s" })));
        };
        let alignment = words.min(if first < FIRST_VGPR { 4 } else { 2 - u16::from(self.is_rdna) });
        if first % alignment != 0 {
            return Err(word.error(format!("these registers must start at a multiple of {alignment}")));
        }
        Ok(first)
    }

    fn constant(&mut self, word: Text<'_>, ty: Type) -> Result<Operand> {
        let float_type = match (ty.kind, ty.bits) {
            (Kind::Float, _) => ty,
            (_, 64) => Type::F64,
            _ => Type::F32,
        };
        let is_inline_float = |bits| INLINE_FLOATS.iter().any(|float| float_type.narrow(float.to_bits()) == bits);
        let is_number = word.text.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
        if let (true, None, Ok(float)) = (is_number, integer(word.text), word.text.parse::<f64>()) {
            let bits = float_type.narrow(float.to_bits());
            self.has_literal |= bits != 0 && !is_inline_float(bits);
            let is_cut = ty.bits == 64 && !is_inline_float(bits);
            return Ok(Operand::Constant(if is_cut { bits & !0xffff_ffff } else { bits }));
        }
        let Ok(value) = self.symbols.constant(word) else {
            self.has_literal = true;
            self.relocations.push((word.into(), self.address + 4));
            return Ok(Operand::Relocated(self.relocations.len() - 1));
        };
        let fits = (i64::from(i32::MIN)..=u32::MAX.into()).contains(&value);
        let value = if fits && ty.bits < 64 { i64::from(value as i32) } else { value };
        let bits = if ty.bits == 64 { value as u64 } else { u64::from(value as u32) };
        if (-16..=64).contains(&value) || ((fits || ty.bits == 64) && is_inline_float(bits)) {
            return Ok(Operand::Constant(bits));
        }
        // A literal has 32 bits. They are the high half of a double, and extended for a 64-bit integer.
        self.has_literal = true;
        Ok(Operand::Constant(match (ty.kind, ty.bits) {
            (Kind::Float, 64) if fits => bits << 32,
            (Kind::Float, 64) if bits as u32 == 0 => bits,
            _ if !fits => return Err(word.expected("a literal of 32 bits")),
            (Kind::Signed, 64) => Type::I32.widen(bits),
            _ => Type::U32.widen(bits),
        }))
    }
}

/// The first register and how many there are.
pub fn registers(text: &str) -> Option<(Register, u16)> {
    for (name, first) in NAMED_PAIRS {
        match text.strip_prefix(name) {
            Some("") => return Some((first, 2)),
            Some("_lo") => return Some((first, 1)),
            Some("_hi") => return Some((first + 1, 1)),
            _ => {}
        }
    }
    let (base, count, numbers) = match text.split_at_checked(1)? {
        ("m", "0") => return Some((M0, 1)),
        ("s", numbers) => (0, VCC, numbers),
        ("t", rest) => (FIRST_TTMP, NULL - FIRST_TTMP, rest.strip_prefix("tmp")?),
        ("v", numbers) => (FIRST_VGPR, 256, numbers),
        ("a", numbers) => (FIRST_AGPR, 256, numbers),
        _ => return None,
    };
    let range = numbers.strip_prefix('[').and_then(|range| range.strip_suffix(']'));
    let (first, last) = range.map_or((numbers, numbers), |range| range.split_once(':').unwrap_or((range, range)));
    let (first, last): (u16, u16) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
    (first <= last && last < count).then(|| (base + first, last - first + 1))
}

/// A register without its `.l` or `.h`, and whether that named the high half.
pub fn split_half(word: Text<'_>) -> (Text<'_>, Option<bool>) {
    let found = [(".l", false), (".h", true)]
        .into_iter()
        .find_map(|(suffix, is_high)| Some((word.between("", suffix)?, is_high)));
    found
        .filter(|it| matches!(registers(it.0.text), Some((FIRST_VGPR.., 1))))
        .map_or((word, None), |it| (it.0, Some(it.1)))
}
