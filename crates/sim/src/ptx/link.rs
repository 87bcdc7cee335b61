//! Gives variables their places, and decodes the functions that a kernel reaches.

use super::syntax::{Initial, Module, Operand, ScopeId, StateSpace, Symbol, Variable, VariableId};
use super::types::Kind;
use super::{WIDTH, instruction, invalid, special};
use crate::memory::Usage;
use crate::simt::*;
use crate::{Linked, Memory, Segment, Shape, Space};
use rustc_hash::{FxHashMap, FxHashSet};
use warpglass_ir::{Diagnostic, Result, Span};

/// The carry flag of extended-precision arithmetic.
pub const CARRY: Slot = SINK + 1;
const MOST_GLOBAL_BYTES: u64 = 1 << 28;
/// Left before each shared and local variable, so that running off one does not land in another.
const GAP: u64 = 64;

pub struct Linker<'a> {
    pub module: &'a Module,
    /// The function at hand, and its first step.
    pub function: usize,
    pub first_step: usize,
    pub calls: Vec<CallEdge>,
    pub program: Program,
    shared: Segment,
    dynamic_shared: u64,
    places: FxHashMap<VariableId, (Space, u64)>,
    registers: FxHashMap<(VariableId, u64), Slot>,
    /// The slots that hold private addresses of the function at hand.
    private_addresses: FxHashMap<u64, Slot>,
    specials: FxHashMap<&'a str, Slot>,
    reached: FxHashSet<usize>,
    undecoded: Vec<usize>,
}

pub fn kernel(
    module: &Module,
    kernel: usize,
    shape: Shape,
    arguments: &[Vec<u8>],
    memory: &mut Memory,
) -> Result<Linked> {
    let mut linker = Linker::new(module, kernel, shape)?;
    for (&id, bytes) in module.functions[kernel].parameters.iter().zip(arguments) {
        let variable = &module.variables[id];
        if variable.space == StateSpace::Register {
            return Err(invalid(variable.span, "a kernel's parameters are in `.param`"));
        }
        linker.places.insert(id, (Space::Global, memory.allocate(&variable.name, 1, bytes.clone(), Usage::Constant)));
    }
    linker.allocate_globals(memory)?;
    linker.decode(kernel)?;
    while let Some(function) = linker.undecoded.pop() {
        linker.decode(function)?;
    }
    Ok(crate::simt::link(linker.program, linker.shared, kernel, &linker.calls))
}

impl<'a> Linker<'a> {
    fn new(module: &'a Module, kernel: usize, shape: Shape) -> Result<Self> {
        let is_dynamic = |variable: &&Variable| variable.is_extern && variable.space == StateSpace::Shared;
        let align = module.variables.iter().filter(is_dynamic).map(|variable| variable.align).fold(GAP, u64::max);
        let (mut shared, size) = (Segment::default(), shape.dynamic_shared_bytes.into());
        shared.skip(GAP);
        let name = module.variables.iter().find(is_dynamic).map_or("dynamic shared memory", |variable| &variable.name);
        let dynamic_shared = shared.add(name, size, 1, align, module.functions[kernel].span)?;
        let mut program = Program::new(WIDTH, true);
        program.new_slot(0);
        program.functions.resize_with(module.functions.len(), || None);
        Ok(Linker {
            module,
            function: kernel,
            first_step: 0,
            calls: Vec::new(),
            program,
            shared,
            dynamic_shared,
            places: FxHashMap::default(),
            registers: FxHashMap::default(),
            private_addresses: FxHashMap::default(),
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
            let usage = if variable.space == StateSpace::Const { Usage::Constant } else { Usage::Data };
            let address = memory.allocate(&variable.name, variable.ty.bytes(), vec![0; variable.size as usize], usage);
            self.places.insert(id, (Space::Global, address));
        }
        for (id, variable) in globals {
            let contents = memory.contents_from(self.places[&id].1);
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
        let (first_slot, frame_start) = (self.program.initial.len(), self.program.private.size());
        let mut locate = |ids: &[VariableId]| match function.is_kernel {
            true => Ok(Vec::new()),
            false => ids.iter().map(|&id| self.locations(id, 0)).collect::<Result<Vec<_>>>().map(|all| all.concat()),
        };
        let (parameters, results) = (locate(&function.parameters)?, locate(&function.results)?);
        for statement in &function.body {
            let step = instruction::decode(self, statement)?;
            self.program.steps.push(step);
            self.program.check_size(statement.span)?;
        }
        self.program.functions[position] = Some(Function {
            is_kernel: function.is_kernel,
            steps: self.first_step..self.program.steps.len(),
            slots: first_slot..self.program.initial.len(),
            frame: frame_start..self.program.private.size(),
            addresses: self.private_addresses.drain().map(|entry| entry.1).collect(),
            parameters,
            results,
        });
        Ok(())
    }

    /// A slot that holds an address in its own space.
    pub fn address_slot(&mut self, space: Space, address: u64) -> Slot {
        match space {
            Space::Private => *self.private_addresses.entry(address).or_insert_with(|| self.program.new_slot(address)),
            _ => self.program.constant(address),
        }
    }

    /// `name` is how the text spells it.
    pub fn register(&mut self, id: VariableId, number: u64, name: &str) -> Slot {
        *self.registers.entry((id, number)).or_insert_with(|| {
            let ty = self.module.variables[id].ty;
            let is_float = (ty.kind != Kind::Bits).then_some(matches!(ty.kind, Kind::Float(_)));
            let slot = self.program.undefined_slot(ty.bits);
            self.program.name((slot, self.program.steps.len()), name.to_owned(), ty.bits, is_float);
            slot
        })
    }

    pub fn special(&mut self, name: &'a str) -> Option<Slot> {
        if let Some(&slot) = self.specials.get(name) {
            return Some(slot);
        }
        let slot = self.program.special(special::named(name)?);
        self.specials.insert(name, slot);
        Some(slot)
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

    /// Where a variable that a call passes lies, in pieces.
    pub fn locations(&mut self, id: VariableId, number: u64) -> Result<Vec<Location>> {
        let &Variable { space, size, span, ref name, .. } = &self.module.variables[id];
        if space == StateSpace::Register {
            return Ok(vec![Location { home: Home::Slot(self.register(id, number, name)), size }]);
        }
        let (Space::Private, address, StateSpace::Param) = self.place(id).map(|it| (it.0, it.1, space))? else {
            return Err(invalid(span, "a call cannot pass this variable"));
        };
        let base = self.address_slot(Space::Private, address);
        Ok((0..size)
            .step_by(8)
            .map(|offset| Location { home: Home::Private(base, offset), size: (size - offset).min(8) })
            .collect())
    }

    /// The address of a variable in its own space, or of a function.
    pub fn address_of(&mut self, scope: ScopeId, name: &str, span: Span) -> Result<(Space, u64)> {
        match self.module.find(scope, name) {
            Some(Symbol::Variable(id, _)) if self.module.variables[id].space != StateSpace::Register => self.place(id),
            Some(Symbol::Function(position)) if !self.module.functions[position].is_kernel => {
                if self.reached.insert(position) {
                    self.undecoded.push(position);
                }
                Ok((Space::Global, function_address(position)))
            }
            Some(Symbol::External) if crate::NEVER_CALLED.contains(&name) => Ok((Space::Global, 0)),
            Some(Symbol::External) => {
                Err(Diagnostic::unsupported(span, format!("`{name}`, which this module does not define,")))
            }
            Some(_) => Err(invalid(span, format!("`{name}` has no address"))),
            None => Err(invalid(span, format!("`{name}` is not declared"))),
        }
    }
}
