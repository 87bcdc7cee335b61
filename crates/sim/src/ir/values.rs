//! Slots for values. A vector or an aggregate has a slot for each of its scalars.

use super::decode::Decoder;
use super::step::{Slot, Target};
use crate::Space;
use smallvec::SmallVec;
use warpglass_ir::arith::{self, Scalar};
use warpglass_ir::text::{describe_global, describe_type};
use warpglass_ir::*;

pub type Slots = SmallVec<[Slot; 2]>;

/// The most scalars in one value, and in one program.
const SCALARS: usize = 1024;
const SLOTS: usize = 1 << 19;
/// The distance between objects in shared and private memory.
pub const GAP: u64 = 256;

pub fn target(space: Option<AddressSpace>) -> Target {
    match space? {
        AddressSpace::GENERIC => None,
        AddressSpace::SHARED => Some(Space::Shared),
        AddressSpace::PRIVATE => Some(Space::Private),
        _ => Some(Space::Global),
    }
}

/// Null stays null.
pub fn convert_pointer(address: u64, from: Target, to: Target) -> u64 {
    let window = |target: Target| target.map_or(0, Space::window);
    if address == 0 { 0 } else { address.wrapping_add(window(from)).wrapping_sub(window(to)) }
}

/// The size of the numbers that an array is made of, for naming elements in findings.
pub fn element_size(types: &Types, mut ty: Type) -> u64 {
    while let TypeData::Array { element, .. } = types[ty] {
        ty = element;
    }
    types.size_of(ty)
}

impl Decoder<'_> {
    /// Each scalar of a type, with its offset in memory.
    pub(super) fn leaves(&self, ty: Type) -> Result<SmallVec<[(Scalar, u64); 2]>> {
        fn collect(
            types: &Types,
            ty: Type,
            at: u64,
            leaves: &mut SmallVec<[(Scalar, u64); 2]>,
            budget: &mut usize,
        ) -> Option<()> {
            *budget = budget.checked_sub(1)?;
            let Some(count) = types.member_count(ty) else {
                return Scalar::of(types, ty).map(|it| leaves.push((it, at)));
            };
            (0..count).try_for_each(|index| {
                collect(types, types.member(ty, index)?, at + types.member_offset(ty, index), leaves, budget)
            })
        }
        let mut leaves = SmallVec::new();
        if ty == Type::VOID || collect(&self.module.types, ty, 0, &mut leaves, &mut (2 * SCALARS)).is_some() {
            return Ok(leaves);
        }
        Err(self.unsupported(format!("a value of type `{}`", describe_type(self.module, ty))))
    }

    pub(super) fn unsupported(&self, what: impl std::fmt::Display) -> Box<Diagnostic> {
        Diagnostic::unsupported(self.span, format!("in the simulator, {what}"))
    }

    pub(super) fn new_slot(&mut self, initial: u64) -> Slot {
        self.program.initial.push(initial);
        self.program.initial.len() as Slot - 1
    }

    pub(super) fn new_slots(&mut self, ty: Type) -> Result<Slots> {
        if self.program.initial.len() > SLOTS {
            return Err(Diagnostic::too_large(self.span, format!("the simulator holds {SLOTS} values for a thread")));
        }
        Ok((0..self.leaves(ty)?.len()).map(|_| self.new_slot(0)).collect())
    }

    pub(super) fn number(&mut self, bits: u64) -> Slot {
        self.numbers.get(&bits).copied().unwrap_or_else(|| {
            let slot = self.new_slot(bits);
            self.numbers.insert(bits, slot);
            slot
        })
    }

    pub(super) fn slots(&mut self, value: Value) -> Result<Slots> {
        if let Some(constant) = value.as_const() {
            let mut scalars = Vec::new();
            self.evaluate(constant, &mut scalars)?;
            return Ok(scalars.into_iter().map(|bits| self.number(bits)).collect());
        }
        if let Some(slots) = self.locals.get(&value) {
            return Ok(slots.clone());
        }
        let slots = self.new_slots(self.type_of(value))?;
        self.locals.insert(value, slots.clone());
        Ok(slots)
    }

    /// The slot of a scalar.
    pub(super) fn slot(&mut self, value: Value) -> Result<Slot> {
        Ok(self.slots(value)?[0])
    }

    /// Undefined values are zero.
    fn evaluate(&mut self, constant: Const, scalars: &mut Vec<u64>) -> Result<()> {
        let module = self.module;
        let ConstData { ty, kind } = &module.constants[constant];
        let count = self.leaves(*ty)?.len();
        match kind {
            ConstKind::Int(bits) | ConstKind::Float(bits) => scalars.push(*bits),
            ConstKind::Zero | ConstKind::Undef | ConstKind::Poison => scalars.extend(std::iter::repeat_n(0, count)),
            ConstKind::Bytes(bytes) => scalars.extend(bytes.iter().map(|&byte| u64::from(byte))),
            ConstKind::Aggregate(members) => members.iter().try_for_each(|&member| self.evaluate(member, scalars))?,
            ConstKind::Splat(lane) => (0..count).try_for_each(|_| self.evaluate(*lane, scalars))?,
            ConstKind::Global(id) => scalars.push(self.address_of(*id)?),
            ConstKind::Expr(expr) => {
                let mut inputs = Vec::new();
                expr.operands.iter().try_for_each(|&operand| self.evaluate(operand, &mut inputs))?;
                let result = self.expression(expr, *ty, &inputs).filter(|_| inputs.len() == expr.operands.len());
                scalars.push(result.ok_or_else(|| self.unsupported("this constant expression"))?);
            }
            _ => return Err(self.unsupported("this constant")),
        }
        Ok(())
    }

    fn expression(&self, expr: &ConstExpr, ty: Type, inputs: &[u64]) -> Option<u64> {
        let (types, from) = (&self.module.types, self.module.constants[expr.operands[0]].ty);
        let to = Scalar::of(types, ty)?;
        Some(match expr.op {
            Op::Cast(CastOp::AddrSpaceCast) => {
                convert_pointer(inputs[0], target(types.address_space(from)), target(types.address_space(ty)))
            }
            Op::Cast(op) => arith::cast(op, Scalar::of(types, from)?, to, inputs[0]),
            Op::Binary(op) => arith::binary(op, to, inputs[0], inputs[1])?,
            Op::Gep { source } => {
                let indices: Vec<_> = expr.operands[1..].iter().map(|&index| index.into()).collect();
                let terms = Some(self.module.gep_terms(source, &indices)).filter(|terms| terms.scaled.is_empty())?;
                arith::truncate(inputs[0].wrapping_add(terms.constant as u64), to.bits())
            }
            _ => return None,
        })
    }

    /// Gives a variable its memory at its first mention.
    fn address_of(&mut self, id: GlobalId) -> Result<u64> {
        if let Some(&address) = self.addresses.get(&id) {
            return Ok(address);
        }
        let (module, global) = (self.module, &self.module[id]);
        let (size, element) = (module.types.size_of(global.value_type), element_size(&module.types, global.value_type));
        let align = global.align.map_or(module.types.align_of(global.value_type), Align::bytes);
        let address = match (global.variable(), global.space, global.is_declaration()) {
            (Some(_), AddressSpace::SHARED, true) => self.dynamic_shared,
            (Some(_), AddressSpace::SHARED, false) => {
                self.shared.skip(GAP);
                self.shared.add(module.name(id), size, element, align, global.span)?
            }
            (Some(_), _, false) => self.memory.allocate(module.name(id), element, module.initial_bytes(id)?),
            _ => return Err(self.unsupported(format!("the address of `{}`", describe_global(module, id)))),
        };
        self.addresses.insert(id, address);
        Ok(address)
    }
}
