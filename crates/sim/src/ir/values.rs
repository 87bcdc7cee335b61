//! Slots for values.

use super::decode::Decoder;
use crate::Space;
use crate::engine::ones;
use crate::simt::{Action, Operation, Output, Slot, ZERO};
use smallvec::SmallVec;
use warpglass_ir::arith::Scalar;
use warpglass_ir::text::describe_type;
use warpglass_ir::*;

pub type Slots = SmallVec<[Slot; 2]>;
/// Each scalar of a type, with its offset in memory.
pub type Leaves = SmallVec<[(Scalar, u64); 2]>;

/// The most members of one value, at all depths together.
const MEMBERS: usize = 2048;
/// The distance between objects in shared memory.
pub const GAP: u64 = 256;

/// The size of the numbers that an array is made of, for naming elements in findings.
pub fn element_size(types: &Types, mut ty: Type) -> u64 {
    while let TypeData::Array { element, .. } = types[ty] {
        ty = element;
    }
    types.size_of(ty)
}

fn collect(types: &Types, ty: Type, at: u64, leaves: &mut Leaves, budget: &mut usize) -> Option<()> {
    *budget = budget.checked_sub(1)?;
    match (types.member_count(ty), types.int_bits(ty)) {
        (Some(_), _) if types.shape(ty).is_some() && types.scalar_bits(types.scalar(ty))? > 64 => return None,
        (Some(count), _) => (0..count).try_for_each(|index| {
            collect(types, types.member(ty, index)?, at + types.member_offset(ty, index), leaves, budget)
        })?,
        (_, Some(bits @ 65..=128)) => leaves.extend([(Scalar::Int(64), at), (Scalar::Int(bits - 64), at + 8)]),
        _ => leaves.push((Scalar::of(types, ty)?, at)),
    }
    Some(())
}

impl Decoder<'_> {
    pub fn unsupported(&self, what: impl std::fmt::Display) -> Box<Diagnostic> {
        Diagnostic::unsupported(self.span, format!("in the simulator, {what}"))
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.body, value)
    }

    /// Where a pointer, or each of a vector's, points; `None` for the generic space.
    pub fn space_of(&self, ty: Type) -> Option<Space> {
        match self.module.types.address_space(self.module.types.scalar(ty))? {
            AddressSpace::GENERIC => None,
            AddressSpace(4) if self.is_spir => None,
            AddressSpace::SHARED => Some(Space::Shared),
            AddressSpace::PRIVATE => Some(Space::Private),
            _ => Some(Space::Global),
        }
    }

    pub fn leaves(&self, ty: Type) -> Result<Leaves> {
        let mut leaves = Leaves::new();
        if ty == Type::VOID || collect(&self.module.types, ty, 0, &mut leaves, &mut { MEMBERS }).is_some() {
            return Ok(leaves);
        }
        Err(self.unsupported(format!("a value of type `{}`", describe_type(self.module, ty))))
    }

    /// The type of a value of up to 64 bits, or of each of its lanes.
    pub fn scalar(&self, value: Value) -> Result<Scalar> {
        let (types, ty) = (&self.module.types, self.type_of(value));
        let refusal = || self.unsupported(format!("this operation on `{}`", describe_type(self.module, ty)));
        Scalar::of(types, types.scalar(ty)).ok_or_else(refusal)
    }

    pub fn new_slots(&mut self, ty: Type) -> Result<Slots> {
        self.program.check_size(self.span)?;
        Ok(self.leaves(ty)?.into_iter().map(|leaf| self.program.undefined_slot(leaf.0.bits())).collect())
    }

    pub fn slots(&mut self, value: Value) -> Result<Slots> {
        if let Some(constant) = value.as_const() {
            let mut scalars = Vec::new();
            self.evaluate(constant, &mut scalars)?;
            let leaves = self.leaves(self.type_of(value))?;
            return Ok(scalars
                .into_iter()
                .zip(leaves)
                .map(|(bits, leaf)| self.constant_slot(bits, leaf.0.bits()))
                .collect());
        }
        if let Some(slots) = self.locals.get(&value) {
            return Ok(slots.clone());
        }
        let slots = self.new_slots(self.type_of(value))?;
        self.locals.insert(value, slots.clone());
        Ok(slots)
    }

    pub fn constant_slot(&mut self, bits: Option<u64>, width: u32) -> Slot {
        match bits {
            Some(bits) => self.program.constant(bits),
            None => *self.undefined.entry(width).or_insert_with(|| self.program.undefined_slot(width)),
        }
    }

    /// The slot of a scalar of up to 64 bits.
    pub fn slot(&mut self, value: Value) -> Result<Slot> {
        self.scalar(value)?;
        Ok(self.slots(value)?[0])
    }

    pub fn copy_all(&mut self, to: &[Slot], from: &[Slot]) {
        self.emit(Action::Copy(to.iter().copied().zip(from.iter().copied()).collect()));
    }

    /// Emits a step whose result has `width` bits.
    pub fn compute_into(&mut self, slot: Slot, operation: Operation, width: u32, inputs: &[Slot]) {
        self.emit(step(slot, operation, width, inputs));
    }

    /// The same into a new slot.
    pub fn compute(&mut self, operation: Operation, width: u32, inputs: &[Slot]) -> Slot {
        let slot = self.program.new_slot(0);
        self.compute_into(slot, operation, width, inputs);
        slot
    }
}

pub fn step(slot: Slot, operation: Operation, width: u32, inputs: &[Slot]) -> Action {
    let inputs = std::array::from_fn(|index| inputs.get(index).copied().unwrap_or(ZERO));
    Action::compute(inputs, vec![(Output { slot, mask: ones(width) }, operation)])
}
