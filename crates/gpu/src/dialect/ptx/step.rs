//! One instruction that is being read: its modifiers, its sources and its results.

use super::syntax::{Instruction, Operand, Program};
use crate::dialect::call::Place;
use crate::dialect::rounding::Rounding;
use crate::dialect::terms::pack;
use crate::formula::{Code, Term};
use warpglass_ir::GridQuery::*;
use warpglass_ir::*;

/// A type as PTX has them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Kind {
    /// The type of the value, or of each half if it is packed.
    pub ty: Type,
    pub bits: u32,
    pub is_signed: bool,
    pub is_float: bool,
    pub is_packed: bool,
}

impl Kind {
    pub const PREDICATE: Kind = Kind { ty: Type::I1, bits: 1, ..Kind::WORD };
    pub const WORD: Kind = Kind { ty: Type::I32, bits: 32, is_signed: false, is_float: false, is_packed: false };

    pub fn integer(bits: u32) -> Option<Kind> {
        let position = [8, 16, 32, 64].iter().position(|&it| it == bits)?;
        Some(Kind { ty: [Type::I8, Type::I16, Type::I32, Type::I64][position], bits, ..Kind::WORD })
    }
}

pub(super) struct Step<'a, 's> {
    pub code: &'a Code<'a>,
    pub place: Place,
    pub name: &'s str,
    pub operands: &'s [Operand<'s>],
    /// Those that have not been taken yet. One that is left over makes the instruction unknown.
    pub modifiers: Vec<&'s str>,
    pub program: &'s Program<'s>,
    pub values: &'s [Term<'a>],
    pub writes: Vec<(usize, Term<'a>)>,
}

impl<'a, 's> Step<'a, 's> {
    pub fn new(
        place: Place,
        code: &'a Code<'a>,
        program: &'s Program<'s>,
        values: &'s [Term<'a>],
        instruction: &'s Instruction<'s>,
    ) -> Self {
        let mut modifiers: Vec<_> = instruction.opcode.split('.').collect();
        let (name, operands) = (modifiers.remove(0), &instruction.operands[..]);
        Step { code, place, name, operands, modifiers, program, values, writes: Vec::new() }
    }

    /// Takes the first modifier that is one of some words.
    pub fn choice(&mut self, words: &str) -> Option<&'s str> {
        let position = self.modifiers.iter().position(|&it| words.split(' ').any(|word| word == it))?;
        Some(self.modifiers.remove(position))
    }

    pub fn flag(&mut self, word: &str) -> bool {
        self.choice(word).is_some()
    }

    pub fn rounding(&mut self) -> Option<Rounding> {
        Rounding::named(self.choice("rn rz rm rp")?)
    }

    /// Takes the next type.
    pub fn kind(&mut self) -> Option<Kind> {
        let name =
            self.choice("pred b8 b16 b32 b64 u8 u16 u32 u64 s8 s16 s32 s64 u16x2 s16x2 f16 f16x2 bf16 bf16x2 f32 f64")?;
        let (lane, is_packed) = name.strip_suffix("x2").map_or((name, false), |lane| (lane, true));
        let float = |ty, bits| Kind { ty, bits, is_float: true, ..Kind::WORD };
        let kind = match lane {
            "pred" => Kind::PREDICATE,
            "f16" => float(Type::F16, 16),
            "bf16" => float(self.code.with(|it| it.module.types.intern(TypeData::Float(FloatKind::BFloat))), 16),
            "f32" => float(Type::F32, 32),
            "f64" => float(Type::F64, 64),
            _ => Kind { is_signed: lane.starts_with('s'), ..Kind::integer(lane[1..].parse().ok()?)? },
        };
        Some(Kind { is_packed, bits: kind.bits << u32::from(is_packed), ..kind })
    }

    /// Takes the next type, which must be a plain integer.
    pub fn integer_kind(&mut self) -> Option<Kind> {
        self.kind().filter(|kind| !kind.is_float && !kind.is_packed && kind.bits >= 16)
    }

    pub fn word(&self, value: u32) -> Term<'a> {
        self.code.constant(Type::I32, value)
    }

    /// An operand's bits, in whichever type they happen to be. Loads, stores and conversions take wider registers.
    pub fn held(&self, operand: &Operand<'_>, kind: Kind) -> Option<Term<'a>> {
        let ty = self.code.integer_type(kind.bits);
        let immediate = |bits: u64| {
            let bits = if kind.bits == 1 { (bits != 0).into() } else { bits };
            (!kind.is_float || bits == 0).then(|| self.code.constant(ty, bits))
        };
        match *operand {
            Operand::Register(index) if self.program.registers[index].bits == 0 => {
                let value = self.values[index];
                match value.as_constant() {
                    Some(_) => immediate(value.extend(Type::I64, value.width() > 1).as_constant()?),
                    None => (value.ty() == kind.ty && kind.is_float).then_some(value),
                }
            }
            Operand::Register(index) => self.fits(index, kind).then(|| self.values[index]),
            Operand::Negated(index) if kind.bits == 1 => Some(!self.read(&Operand::Register(index), kind)?),
            Operand::Integer(bits) => immediate(bits),
            Operand::Float { bits, is_single } if kind.bits == if is_single { 32 } else { 64 } && !kind.is_packed => {
                Some(self.code.constant(ty, bits))
            }
            Operand::Float { bits, is_single } if kind.is_float && kind.bits >= 32 && !kind.is_packed => {
                let number = if is_single { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) };
                Some(self.code.constant(kind.ty, number))
            }
            Operand::Name(name) if !kind.is_float && kind.bits >= 16 => special_register(self.code, name),
            Operand::List(ref only) if only.len() == 1 => self.held(&only[0], kind),
            _ => None,
        }
    }

    fn fits(&self, register: usize, kind: Kind) -> bool {
        let bits = self.program.registers[register].bits;
        bits == kind.bits || bits > kind.bits && kind.bits > 1 && matches!(self.name, "ld" | "ldu" | "st" | "cvt")
    }

    /// A packed value comes as one word.
    pub fn read(&self, operand: &Operand<'_>, kind: Kind) -> Option<Term<'a>> {
        Some(self.held(operand, kind)?.recast(if kind.is_packed { Type::I32 } else { kind.ty }))
    }

    /// All the operands from one position on.
    pub fn read_from<const COUNT: usize>(&self, first: usize, kinds: [Kind; COUNT]) -> Option<[Term<'a>; COUNT]> {
        self.read_all(first, &kinds)?.try_into().ok()
    }

    pub fn read_all(&self, first: usize, kinds: &[Kind]) -> Option<Vec<Term<'a>>> {
        let operands = self.operands.get(first..).filter(|operands| operands.len() == kinds.len())?;
        operands.iter().zip(kinds).map(|(operand, &kind)| self.read(operand, kind)).collect()
    }

    /// All the operands after the destination.
    pub fn sources<const COUNT: usize>(&self, kinds: [Kind; COUNT]) -> Option<[Term<'a>; COUNT]> {
        self.read_from(1, kinds)
    }

    pub fn write(&mut self, operand: &Operand<'_>, value: Term<'a>, kind: Kind) -> Option<()> {
        match *operand {
            Operand::Name("_") => {}
            Operand::Register(index) if self.fits(index, kind) => {
                let bits = self.program.registers[index].bits;
                let is_extended = bits > kind.bits && kind.is_signed;
                self.writes
                    .push((index, if is_extended { value.extend(self.code.integer_type(bits), true) } else { value }));
            }
            Operand::List(ref only) if only.len() == 1 => self.write(&only[0], value, kind)?,
            _ => return None,
        }
        Some(())
    }

    /// Writes the first operand.
    pub fn give(&mut self, value: Term<'a>) -> Option<()> {
        self.write(self.operands.first()?, value, Kind { bits: value.width(), ..Kind::WORD })
    }

    /// The same where the destination may be `d|p`.
    pub fn give_pair(&mut self, value: Term<'a>, flag: Term<'a>) -> Option<()> {
        let Operand::Pair(pair) = self.operands.first()? else { return self.give(value) };
        self.write(&pair[0], value, Kind { bits: value.width(), ..Kind::WORD })?;
        self.write(&pair[1], flag, Kind::PREDICATE)
    }

    /// For an instruction whose operands are all of one kind. Each half of a packed kind is computed apart.
    pub fn each(&mut self, kind: Kind, compute: &dyn Fn(&[Term<'a>]) -> Option<Term<'a>>) -> Option<()> {
        let inputs = self.read_all(1, &vec![kind; self.operands.len().checked_sub(1)?])?;
        let half = |index| compute(&inputs.iter().map(|input| input.part(kind.ty, index)).collect::<Vec<_>>());
        self.give(if kind.is_packed { pack(&[half(0)?, half(1)?]) } else { half(0)? })
    }
}

pub(in crate::dialect) fn special_register<'a>(code: &'a Code<'a>, name: &str) -> Option<Term<'a>> {
    let (stem, part) = name.split_once(['.', '_']).unwrap_or((name, ""));
    let query = match (stem, part) {
        ("%laneid", "") => return Some(code.lane_id()),
        ("%warpid", "") => return Some(code.thread_in_block() >> 5),
        ("WARP", "SZ") => return Some(code.constant(Type::I32, 32)),
        ("%lanemask", relation) => return code.lane_mask(relation, Type::I32),
        ("%tid", _) => ThreadId,
        ("%ctaid", _) => BlockId,
        ("%ntid", _) => BlockDim,
        ("%nctaid", _) => GridDim,
        _ => return None,
    };
    Some(code.grid(query, Axis::ALL.into_iter().find(|axis| axis.letter() == part)?))
}
