//! Decodes loads, stores and atomics.

use super::arithmetic;
use super::decode::Decoder;
use super::values::{Leaves, Slots};
use crate::engine::ones;
use crate::race::{Atomic, Scope};
use crate::simt::{Action, Address, Output, Piece, Slot, Target, Transfer};
use warpglass_ir::arith::Scalar;
use warpglass_ir::*;

/// No GPU needs more alignment than this, or more than an access has bytes.
const WIDEST_ACCESS: u64 = 16;

impl Decoder<'_> {
    pub fn address(&mut self, pointer: Value) -> Result<Address> {
        let target = self.space_of(self.type_of(pointer)).map_or(Target::Generic, Target::Space);
        Ok(Address { target, base: self.slot(pointer)?, offset: 0, mask: u64::MAX })
    }

    /// A volatile access counts as a relaxed atomic one, as it does in PTX.
    pub fn atomic(&self, access: Access) -> Option<Atomic> {
        let ordering = access.ordering.or(access.volatile.then_some(Ordering::Monotonic))?;
        let is_local = warpglass_gpu::Scope::of(self.module, access) == warpglass_gpu::Scope::Block;
        let scope = if is_local { Scope::Block } else { Scope::Device };
        Some(Atomic { scope, acquires: ordering.acquires(), releases: ordering.releases(), ..Atomic::RELAXED })
    }

    pub fn access(&mut self, data: &InstData, outputs: &[Slot], inputs: &[Slots]) -> Result<()> {
        let Some((position, access)) = data.op.memory_access() else { return Ok(()) };
        let is_load = matches!(data.op, Op::Load(_));
        let ty = if is_load { data.ty } else { self.type_of(data.operands[1 - position]) };
        let (size, leaves) = (self.module.types.store_size_of(ty), self.leaves(ty)?);
        let is_packed = self.module.types.shape(ty).is_some() && leaves.iter().any(|leaf| leaf.0.bits() % 8 != 0);
        let align = self.module.align_of_access(access, ty).bytes().min(size.next_power_of_two()).min(WIDEST_ACCESS);
        let (address, atomic) = (self.address(data.operands[position])?, self.atomic(access));
        let piece = |slot: Slot, &(scalar, offset): &(Scalar, u64)| Piece {
            value: Output { slot, mask: ones(scalar.bits()) },
            offset,
            size: scalar.bits().div_ceil(8).into(),
            is_signed: false,
        };
        match data.op {
            Op::Load(_) | Op::Store(_) if leaves.is_empty() => {}
            Op::Load(_) | Op::Store(_) => {
                let value = (if is_load { outputs } else { &inputs[0] }, &leaves);
                let words = is_packed.then(|| self.words_for(&leaves));
                let stored = words.as_ref().map_or(value, |(slots, leaves)| (slots, leaves));
                if is_packed && !is_load {
                    self.regroup(value, stored);
                }
                let pieces = stored.0.iter().zip(stored.1).map(|(&slot, leaf)| piece(slot, leaf)).collect();
                let transfer = Box::new(Transfer { address, size, align, atomic, pieces });
                self.emit(if is_load { Action::Load(transfer) } else { Action::Store(transfer) });
                if is_packed && is_load {
                    self.regroup(stored, value);
                }
            }
            _ if self.is_wide(ty) => return Err(self.unsupported("an atomic update of over 64 bits")),
            // A vector is updated lane by lane.
            _ => {
                for (at, &(scalar, offset)) in leaves.iter().enumerate() {
                    let (pieces, compares) =
                        (vec![piece(outputs[at], &(scalar, 0))], matches!(data.op, Op::CmpXchg { .. }));
                    let (size, atomic) = (pieces[0].size, atomic.map(|atomic| Atomic { compares, ..atomic }));
                    let transfer = Box::new(Transfer {
                        address: Address { offset, ..address },
                        size,
                        align: size,
                        atomic,
                        pieces,
                    });
                    self.update(data.op, transfer, scalar, [inputs[1][at], inputs[inputs.len() - 1][at]]);
                }
                if let Op::CmpXchg { .. } = data.op {
                    let is_equal = arithmetic::compare_integers(IntPredicate::Eq, 64);
                    self.compute_into(outputs[1], is_equal, 1, &[outputs[0], inputs[1][0]]);
                }
            }
        }
        Ok(())
    }

    /// Lanes that are not whole bytes lie in memory without gaps, and so travel in words.
    fn words_for(&mut self, lanes: &Leaves) -> (Slots, Leaves) {
        let bits: u32 = lanes.iter().map(|lane| lane.0.bits()).sum();
        let word = |start: u32| (self.program.new_slot(0), (Scalar::Int((bits - start).min(64)), u64::from(start / 8)));
        (0..bits).step_by(64).map(word).unzip()
    }

    fn update(&mut self, op: Op, transfer: Box<Transfer>, scalar: Scalar, operands: [Slot; 2]) {
        self.emit(match op {
            Op::AtomicRmw(op, _) => Action::Update(
                transfer,
                operands,
                Box::new(move |[old, operand, _], _| arith::atomic_rmw(op, scalar, old, operand)),
            ),
            _ => Action::Update(
                transfer,
                operands,
                Box::new(|[old, expected, new], _| if old == expected { new } else { old }),
            ),
        });
    }
}
