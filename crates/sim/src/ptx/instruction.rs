//! Hands an instruction to its family, and gives the family its modifiers and operands.

use super::link::Linker;
use super::syntax::{Operand, StateSpace, Statement, Symbol, Variable};
use super::types::{Type, low_bits};
use super::{collective, compare, control, convert, floating, integer, invalid, transfer};
use crate::Space;
use crate::simt::*;
use warpglass_ir::{Diagnostic, Result, Span};

pub struct Instruction<'a, 'l> {
    pub linker: &'l mut Linker<'a>,
    /// The opcode without its modifiers.
    pub name: &'a str,
    pub span: Span,
    statement: &'a Statement,
    /// Those that nobody has taken yet.
    modifiers: Vec<&'a str>,
}

type Family = fn(&mut Instruction<'_, '_>) -> Result<Action>;

fn family(name: &str, is_float: bool) -> Option<Family> {
    Some(match name {
        "add" | "sub" | "mul" | "mad" | "div" | "abs" | "neg" | "min" | "max" if is_float => floating::arithmetic,
        "fma" | "rcp" | "sqrt" | "copysign" => floating::arithmetic,
        "rsqrt" | "sin" | "cos" | "lg2" | "ex2" | "tanh" => floating::approximation,
        "add" | "sub" | "addc" | "subc" => integer::add,
        "mul" | "mad" | "madc" | "mul24" | "mad24" => integer::multiply,
        "div" | "rem" | "abs" | "neg" | "min" | "max" | "sad" => integer::arithmetic,
        "dp4a" | "dp2a" => integer::dot_product,
        "and" | "or" | "xor" | "not" | "cnot" | "lop3" => integer::logic,
        "shl" | "shr" | "shf" => integer::shift,
        "popc" | "clz" | "brev" | "bfind" | "bfe" | "bfi" | "bmsk" | "szext" => integer::bit_field,
        "prmt" => integer::permute,
        "setp" | "set" => compare::compare,
        "selp" | "slct" => compare::select,
        "testp" => compare::classify,
        "cvt" => convert::convert,
        "mov" => transfer::copy,
        "cvta" | "isspacep" => transfer::address_space,
        "ld" | "ldu" => transfer::load,
        "st" => transfer::store,
        "atom" | "red" => transfer::atomic,
        "fence" | "membar" => transfer::fence,
        "prefetch" | "prefetchu" | "nanosleep" => transfer::hint,
        "shfl" => collective::shuffle,
        "vote" => collective::vote,
        "match" => collective::matching,
        "redux" => collective::reduce,
        "activemask" => collective::active_mask,
        "bar" | "barrier" => control::barrier,
        "bra" | "brx" => control::branch,
        "call" => control::call,
        "ret" | "exit" | "trap" => control::leave,
        _ => return None,
    })
}

pub fn decode<'a>(linker: &mut Linker<'a>, statement: &'a Statement) -> Result<Step> {
    let mut parts = statement.opcode.split('.');
    let (name, span) = (parts.next().unwrap_or_default(), statement.span);
    let mut instruction = Instruction { linker, name, span, statement, modifiers: parts.collect() };
    let is_float = instruction.modifiers.iter().any(|it| Type::named(it).and_then(Type::format).is_some());
    let action = family(name, is_float).ok_or_else(|| instruction.unknown())?(&mut instruction)?;
    if let Some(modifier) = instruction.modifiers.first() {
        return Err(Diagnostic::unsupported(span, format!("`.{modifier}` in `{}`", statement.opcode)));
    }
    let guard = statement.guard.as_ref().map(|guard| instruction.condition(guard)).transpose()?;
    Ok(Step { action, guard, counts: true, rank: 0, span })
}

impl<'a> Instruction<'a, '_> {
    pub fn unknown(&self) -> Box<Diagnostic> {
        Diagnostic::unsupported(self.span, format!("the instruction `{}`", self.statement.opcode))
    }

    pub fn bad_operands(&self) -> Box<Diagnostic> {
        invalid(self.span, format!("`{}` does not take these operands", self.statement.opcode))
    }

    /// Takes the first modifier that `read` understands.
    pub fn take<T>(&mut self, read: impl Fn(&'a str) -> Option<T>) -> Option<T> {
        let (position, value) = self.modifiers.iter().enumerate().find_map(|(at, name)| Some((at, read(name)?)))?;
        self.modifiers.remove(position);
        Some(value)
    }

    pub fn flag(&mut self, name: &str) -> bool {
        self.one_of(&[name]).is_some()
    }

    pub fn one_of(&mut self, names: &[&str]) -> Option<&'a str> {
        self.take(|name| names.contains(&name).then_some(name))
    }

    pub fn require(&mut self, names: &[&str]) -> Result<&'a str> {
        self.one_of(names).ok_or_else(|| self.unknown())
    }

    pub fn choice<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        self.take(|name| table.iter().find(|entry| entry.0 == name).map(|entry| entry.1))
    }

    /// Takes the next type, which must be an allowed one.
    pub fn ty(&mut self, is_allowed: impl Fn(Type) -> bool) -> Result<Type> {
        self.take(Type::named).filter(|&ty| is_allowed(ty)).ok_or_else(|| self.unknown())
    }

    pub fn opcode(&self) -> &'a str {
        &self.statement.opcode
    }

    pub fn all_operands(&self) -> &'a [Operand] {
        &self.statement.operands
    }

    pub fn operands<const COUNT: usize>(&self) -> Result<&'a [Operand; COUNT]> {
        self.all_operands().try_into().map_err(|_| self.bad_operands())
    }

    pub fn find(&self, name: &str) -> Option<Symbol> {
        self.linker.module.find(self.statement.scope, name)
    }

    pub fn variable(&self, name: &str) -> Option<&'a Variable> {
        match self.find(name)? {
            Symbol::Variable(id, _) => Some(&self.linker.module.variables[id]),
            _ => None,
        }
    }

    pub fn address_of(&mut self, name: &str) -> Result<(Space, u64)> {
        self.linker.address_of(self.statement.scope, name, self.span)
    }

    /// The slot and the width of a register, if `name` is one.
    pub fn register(&mut self, name: &str) -> Result<Option<(Slot, u32)>> {
        let Some(Symbol::Variable(id, number)) = self.find(name) else { return Ok(None) };
        match self.linker.module.variables[id] {
            Variable { space: StateSpace::Register, ty, .. } => {
                Ok(Some((self.linker.register(id, number, name), ty.bits)))
            }
            _ => Ok(None),
        }
    }

    fn fitting_register(&mut self, name: &str, ty: Type, may_be_wider: bool) -> Result<Option<Output>> {
        let Some((slot, bits)) = self.register(name)? else { return Ok(None) };
        if bits == ty.bits || (may_be_wider && bits > ty.bits) {
            return Ok(Some(Output { slot, mask: low_bits(bits) }));
        }
        Err(invalid(self.span, format!("`{name}` is a {bits}-bit register, but a {}-bit one is needed", ty.bits)))
    }

    pub fn source(&mut self, operand: &'a Operand, ty: Type) -> Result<Slot> {
        self.source_from(operand, ty, false)
    }

    /// `ld`, `st` and `cvt` allow a register that is wider than their type.
    pub fn source_from(&mut self, operand: &'a Operand, ty: Type, may_be_wider: bool) -> Result<Slot> {
        match operand {
            Operand::Literal(literal) => {
                let bits = ty.encode(*literal).ok_or_else(|| self.bad_operands())?;
                Ok(self.linker.program.constant(bits))
            }
            Operand::Name(name) => {
                if let Some(register) = self.fitting_register(name, ty, may_be_wider)? {
                    return Ok(register.slot);
                }
                if let Some(slot) = self.linker.special(name) {
                    return Ok(slot);
                }
                self.address_value(name, 0, ty)
            }
            Operand::Offset(name, offset) => self.address_value(name, *offset, ty),
            _ => Err(self.bad_operands()),
        }
    }

    fn address_value(&mut self, name: &str, offset: u64, ty: Type) -> Result<Slot> {
        let (space, address) = self.address_of(name)?;
        if address > ty.mask() {
            return Err(Diagnostic::unsupported(self.span, format!("a {}-bit address of `{name}`", ty.bits)));
        }
        Ok(self.linker.address_slot(space, address.wrapping_add(offset) & ty.mask()))
    }

    pub fn condition(&mut self, operand: &'a Operand) -> Result<Condition> {
        let Operand::Not(name) = operand else {
            return Ok(Condition { slot: self.source(operand, Type::PRED)?, is_negated: false });
        };
        let register = self.fitting_register(name, Type::PRED, false)?.ok_or_else(|| self.bad_operands())?;
        Ok(Condition { slot: register.slot, is_negated: true })
    }

    pub fn output(&mut self, operand: &Operand, ty: Type) -> Result<Output> {
        self.output_to(operand, ty, false)
    }

    pub fn output_to(&mut self, operand: &Operand, ty: Type, may_be_wider: bool) -> Result<Output> {
        match operand {
            Operand::Name(name) if name == "_" => Ok(Output::NONE),
            Operand::Name(name) => (self.fitting_register(name, ty, may_be_wider)?)
                .ok_or_else(|| invalid(self.span, format!("`{name}` is not a declared register"))),
            _ => Err(self.bad_operands()),
        }
    }

    /// `d`, or `d|p`.
    pub fn output_pair(&mut self, operand: &Operand, ty: Type) -> Result<[Output; 2]> {
        match operand {
            Operand::Pair(pair) => Ok([self.output(&pair[0], ty)?, self.output(&pair[1], Type::PRED)?]),
            _ => Ok([self.output(operand, ty)?, Output::NONE]),
        }
    }

    /// The first operand as a destination, and the others as sources of the given types.
    pub fn signature(&mut self, result: Type, sources: &[Type]) -> Result<(Output, [Slot; 4])> {
        let (first, rest) = (self.all_operands().split_first())
            .filter(|(_, rest)| rest.len() == sources.len())
            .ok_or_else(|| self.bad_operands())?;
        let mut inputs = [ZERO; 4];
        for ((input, operand), &ty) in inputs.iter_mut().zip(rest).zip(sources) {
            *input = self.source(operand, ty)?;
        }
        Ok((self.output(first, result)?, inputs))
    }

    /// The usual form of instruction. Bits of the result beyond its type are dropped.
    pub fn compute(
        &mut self,
        result: Type,
        sources: &[Type],
        compute: impl Fn([u64; 4]) -> u64 + 'static,
    ) -> Result<Action> {
        let (output, inputs) = self.signature(result, sources)?;
        Ok(Action::compute(inputs, vec![(output, lanewise(compute))]))
    }
}
