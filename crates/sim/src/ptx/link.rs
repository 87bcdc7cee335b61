//! Gives variables their places, and decodes the functions that a kernel reaches.
//!
//! Without recursion a function is active at most once in a thread, so its registers and locals have fixed places.

use super::program::*;
use super::syntax::{Initial, Module, Operand, ScopeId, StateSpace, Symbol, Variable, VariableId};
use super::{instruction, invalid, order, special};
use crate::{Memory, Segment, Shape, Space};
use rustc_hash::{FxHashMap, FxHashSet};
use warpglass_ir::{Diagnostic, Result, Span};

const MOST_SLOTS: usize = 1 << 16;
const MOST_GLOBAL_BYTES: u64 = 1 << 28;
/// Left before each shared and local variable, so that running off one does not land in another.
const GAP: u64 = 64;

pub struct Linker<'a> {
    pub module: &'a Module,
    pub shape: Shape,
    /// The function at hand, and its first step.
    pub function: usize,
    pub first_step: usize,
    pub calls: Vec<order::CallEdge>,
    program: Program,
    shared: Segment,
    dynamic_shared: u64,
    places: FxHashMap<VariableId, (Space, u64)>,
    registers: FxHashMap<(VariableId, u64), Slot>,
    constants: FxHashMap<u64, Slot>,
    specials: FxHashMap<&'a str, Slot>,
    reached: FxHashSet<usize>,
    undecoded: Vec<usize>,
}

pub fn program(
    module: &Module,
    kernel: usize,
    shape: Shape,
    arguments: &[Vec<u8>],
    memory: &mut Memory,
) -> Result<(Program, Segment)> {
    let mut linker = Linker::new(module, kernel, shape)?;
    for (&id, bytes) in module.functions[kernel].parameters.iter().zip(arguments) {
        let variable = &module.variables[id];
        if variable.space == StateSpace::Register {
            return Err(invalid(variable.span, "a kernel's parameters are in `.param`"));
        }
        linker.places.insert(id, (Space::Global, memory.allocate(&variable.name, 1, bytes.clone())));
    }
    linker.allocate_globals(memory)?;
    linker.decode(kernel)?;
    while let Some(function) = linker.undecoded.pop() {
        linker.decode(function)?;
    }
    order::rank(&mut linker.program, kernel, &linker.calls)?;
    Ok((linker.program, linker.shared))
}

impl<'a> Linker<'a> {
    fn new(module: &'a Module, kernel: usize, shape: Shape) -> Result<Self> {
        let is_dynamic = |variable: &&Variable| variable.is_extern && variable.space == StateSpace::Shared;
        let align = module.variables.iter().filter(is_dynamic).map(|variable| variable.align).fold(GAP, u64::max);
        let (mut shared, size) = (Segment::default(), shape.dynamic_shared_bytes.into());
        shared.skip(GAP);
        let dynamic_shared = shared.add("dynamic shared memory", size, 1, align, module.functions[kernel].span)?;
        let functions = module.functions.iter().map(|_| None).collect();
        Ok(Linker {
            module,
            shape,
            function: kernel,
            first_step: 0,
            calls: Vec::new(),
            program: Program { initial: vec![0; CARRY + 1], functions, ..Program::default() },
            shared,
            dynamic_shared,
            places: FxHashMap::default(),
            registers: FxHashMap::default(),
            constants: FxHashMap::default(),
            specials: FxHashMap::default(),
            reached: FxHashSet::default(),
            undecoded: Vec::new(),
        })
    }

    fn allocate_globals(&mut self, memory: &mut Memory) -> Result<()> {
        let globals = (self.module.variables.iter().enumerate())
            .filter(|(_, it)| matches!(it.space, StateSpace::Global | StateSpace::Const) && !it.is_extern);
        let mut room = MOST_GLOBAL_BYTES;
        for (id, variable) in globals.clone() {
            room = room.checked_sub(variable.size).ok_or_else(|| {
                Diagnostic::too_large(variable.span, "the simulator has 256 MiB for a module's variables")
            })?;
            let address = memory.allocate(&variable.name, variable.ty.bytes(), vec![0; variable.size as usize]);
            self.places.insert(id, (Space::Global, address));
        }
        for (id, variable) in globals {
            let contents = memory.global(self.places[&id].1, variable.size, 1);
            let contents = contents.map_err(|fault| Diagnostic::bug(variable.span, fault.target))?;
            for (bytes, initial) in contents.chunks_mut(variable.ty.bytes() as usize).zip(&variable.initial) {
                bytes.copy_from_slice(&self.evaluate(variable, initial)?.to_le_bytes()[..bytes.len()]);
            }
        }
        Ok(())
    }

    fn evaluate(&mut self, variable: &Variable, initial: &Initial) -> Result<u64> {
        let misfit = || invalid(variable.span, "this variable's initialiser does not fit its type");
        let (name, offset) = match &initial.value {
            Operand::Literal(literal) if initial.byte_mask.is_none() => {
                return variable.ty.encode(*literal).ok_or_else(misfit);
            }
            Operand::Name(name) => (name, 0),
            Operand::Offset(name, offset) => (name, *offset),
            _ => return Err(misfit()),
        };
        let (space, address) = self.address_of(variable.scope, name, variable.span)?;
        let address = address.wrapping_add(offset).wrapping_add(if initial.is_generic { space.window() } else { 0 });
        match initial.byte_mask {
            Some(mask) => Ok((address & mask) >> (mask.trailing_zeros() % 64)),
            None if variable.ty.bits == 64 => Ok(address),
            None => Err(misfit()),
        }
    }

    fn decode(&mut self, position: usize) -> Result<()> {
        let function = &self.module.functions[position];
        (self.function, self.first_step) = (position, self.program.steps.len());
        let mut locate = |ids: &[VariableId]| match function.is_kernel {
            true => Ok(Vec::new()),
            false => ids.iter().map(|&id| self.location(id, 0)).collect::<Result<_>>(),
        };
        let (parameters, results) = (locate(&function.parameters)?, locate(&function.results)?);
        for statement in &function.body {
            let step = instruction::decode(self, statement)?;
            self.program.steps.push(step);
        }
        let steps = self.first_step..self.program.steps.len();
        self.program.functions[position] = Some(Callee { steps, parameters, results });
        Ok(())
    }

    fn new_slot(&mut self, initial: u64, span: Span) -> Result<Slot> {
        if self.program.initial.len() == MOST_SLOTS {
            return Err(Diagnostic::too_large(span, format!("the simulator has {MOST_SLOTS} registers and constants")));
        }
        self.program.initial.push(initial);
        Ok(self.program.initial.len() - 1)
    }

    pub fn constant(&mut self, bits: u64, span: Span) -> Result<Slot> {
        if let Some(&slot) = self.constants.get(&bits) {
            return Ok(slot);
        }
        let slot = self.new_slot(bits, span)?;
        self.constants.insert(bits, slot);
        Ok(slot)
    }

    pub fn register(&mut self, id: VariableId, number: u64) -> Result<Slot> {
        if let Some(&slot) = self.registers.get(&(id, number)) {
            return Ok(slot);
        }
        let variable = &self.module.variables[id];
        let slot = self.new_slot(JUNK & variable.ty.mask(), variable.span)?;
        self.registers.insert((id, number), slot);
        Ok(slot)
    }

    pub fn special(&mut self, name: &'a str, span: Span) -> Result<Option<Slot>> {
        if let Some(&slot) = self.specials.get(name) {
            return Ok(Some(slot));
        }
        let Some(special) = special::named(name) else { return Ok(None) };
        let slot = self.new_slot(0, span)?;
        self.program.specials.push((slot, special));
        self.specials.insert(name, slot);
        Ok(Some(slot))
    }

    /// Shared and private variables get their places when they are first used.
    fn place(&mut self, id: VariableId) -> Result<(Space, u64)> {
        if let Some(&place) = self.places.get(&id) {
            return Ok(place);
        }
        let variable = &self.module.variables[id];
        let (space, segment) = match variable.space {
            StateSpace::Shared if variable.is_extern => return Ok((Space::Shared, self.dynamic_shared)),
            StateSpace::Shared => (Space::Shared, &mut self.shared),
            _ => (Space::Private, &mut self.program.private),
        };
        segment.skip(if variable.space == StateSpace::Param { 0 } else { GAP });
        let address = segment.add(&variable.name, variable.size, variable.ty.bytes(), variable.align, variable.span)?;
        self.places.insert(id, (space, address));
        Ok((space, address))
    }

    pub fn location(&mut self, id: VariableId, number: u64) -> Result<Location> {
        let variable = &self.module.variables[id];
        let home = match variable.space {
            StateSpace::Register => Home::Slot(self.register(id, number)?),
            space => match self.place(id)? {
                (Space::Private, address) if space == StateSpace::Param => Home::Private(address as usize),
                _ => return Err(invalid(variable.span, "a call cannot pass this variable")),
            },
        };
        Ok(Location { home, size: variable.size as usize })
    }

    /// The address of a variable in its own space, or of a function.
    pub fn address_of(&mut self, scope: ScopeId, name: &str, span: Span) -> Result<(Space, u64)> {
        match self.module.find(scope, name) {
            Some(Symbol::Variable(id, _)) if self.module.variables[id].space != StateSpace::Register => self.place(id),
            Some(Symbol::Function(position)) if !self.module.functions[position].is_kernel => {
                if self.reached.insert(position) {
                    self.undecoded.push(position);
                }
                Ok((Space::Global, FIRST_FUNCTION + position as u64))
            }
            Some(Symbol::External) => {
                Err(Diagnostic::unsupported(span, format!("`{name}`, which this module does not define,")))
            }
            Some(_) => Err(invalid(span, format!("`{name}` has no address"))),
            None => Err(invalid(span, format!("`{name}` is not declared"))),
        }
    }
}
