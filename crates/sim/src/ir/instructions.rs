//! Decodes the instructions that are not control flow.

use super::decode::Decoder;
use super::step::{Action, Address, Slot};
use super::values::{Slots, target};
use warpglass_ir::arith::Scalar;
use warpglass_ir::*;

/// A scalar beside vectors, such as a select's condition, serves every lane.
fn lane_inputs(inputs: &[Slots], lane: usize) -> Vec<Slot> {
    inputs.iter().map(|slots| slots[lane.min(slots.len() - 1)]).collect()
}

impl Decoder<'_> {
    fn scalar(&self, value: Value) -> Result<Scalar> {
        Ok(self.leaves(self.module.types.scalar(self.type_of(value)))?[0].0)
    }

    fn copy_all(&mut self, to: &[Slot], from: &[Slot]) {
        to.iter().zip(from).for_each(|(&to, &from)| self.emit(Action::Copy, to, &[from]));
    }

    fn each_lane(&mut self, action: &Action, outputs: &[Slot], inputs: &[Slots]) {
        outputs
            .iter()
            .enumerate()
            .for_each(|(lane, &output)| self.emit(action.clone(), output, &lane_inputs(inputs, lane)));
    }

    pub(super) fn instruction(&mut self, inst: Inst) -> Result<()> {
        let (module, data) = (self.module, &self.body[inst]);
        let outputs = self.slots(inst.into())?;
        if let Op::Call(_) = data.op {
            return match module.intrinsic(data) {
                Some(intrinsic) => self.intrinsic(intrinsic, data, &outputs),
                None => self.call(data, &outputs),
            };
        }
        let mut inputs = data.operands.iter().map(|&operand| self.slots(operand)).collect::<Result<Vec<_>>>()?;
        let space = |ty: Type| target(module.types.address_space(module.types.scalar(ty)));
        let action = match (data.op, &data.operands[..]) {
            (Op::Binary(op), &[left, _]) => Action::Binary(op, self.scalar(left)?),
            (Op::ICmp(predicate), &[left, _]) => Action::ICmp(predicate, self.scalar(left)?.bits()),
            (Op::FCmp(predicate), &[left, _]) => Action::FCmp(predicate, self.scalar(left)?),
            (Op::FNeg, &[value]) => {
                let scalar = self.scalar(value)?;
                inputs.push(Slots::from_slice(&[self.number(scalar.sign_bit())]));
                Action::Binary(BinaryOp::Xor, scalar)
            }
            (Op::Select, _) => Action::Select,
            (Op::Freeze, _) => Action::Copy,
            (Op::Cast(CastOp::AddrSpaceCast), &[value]) => {
                Action::ConvertPointer(space(self.type_of(value)), space(data.ty))
            }
            (Op::Cast(op), &[value]) if inputs[0].len() == outputs.len() => {
                Action::Cast(op, self.scalar(value)?, self.scalar(inst.into())?)
            }
            (Op::Cast(_), &[value]) => {
                self.regroup(&inputs[0], self.scalar(value)?.bits(), &outputs, self.scalar(inst.into())?.bits());
                return Ok(());
            }
            (Op::Gep { source }, _) => return self.gep(inst, source, &outputs),
            (Op::Alloca { allocated, align, .. }, count) => {
                let count = count.first().map_or(Some(1), |&count| module.as_int(count));
                let count = count.filter(|_| self.body.block_of(inst) == self.body.entry());
                let count = count.ok_or_else(|| {
                    self.unsupported("an `alloca` that is outside the entry block or has no fixed size")
                })?;
                inputs = vec![Slots::from_slice(&[self.allocate(data.name, allocated, count, align, data.ty)?])];
                Action::Copy
            }
            // Warps take turns, so every access is already seen by all in order.
            (Op::Fence(_), _) => return Ok(()),
            (op, _) if op.memory_access().is_some() => return self.access(data, &outputs, &inputs),
            _ => return self.rearrange(data, &outputs, &inputs),
        };
        self.each_lane(&action, &outputs, &inputs);
        Ok(())
    }

    fn regroup(&mut self, inputs: &[Slot], from_bits: u32, outputs: &[Slot], to_bits: u32) {
        for (&output, start) in outputs.iter().zip((0..).step_by(to_bits as usize)) {
            let (mut so_far, mut to) = (self.number(0), 0);
            while to < to_bits {
                let (input, from) = (inputs[((start + to) / from_bits) as usize], (start + to) % from_bits);
                let count = (from_bits - from).min(to_bits - to);
                self.emit(Action::InsertBits { from, to, count }, output, &[so_far, input]);
                (so_far, to) = (output, to + count);
            }
        }
    }

    fn gep(&mut self, inst: Inst, source: Type, outputs: &[Slot]) -> Result<()> {
        let (operands, width) = (&self.body[inst].operands, self.scalar(inst.into())?.bits());
        let (terms, mut base) = (self.module.gep_terms(source, &operands[1..]), self.slots(operands[0])?);
        for &(index, scale) in &terms.scaled {
            let (action, index) =
                (Action::Index { scale, index_width: self.scalar(index)?.bits(), width }, self.slots(index)?);
            self.each_lane(&action, outputs, &[std::mem::replace(&mut base, outputs.into()), index]);
        }
        if terms.constant != 0 || terms.scaled.is_empty() {
            let constant = Slots::from_slice(&[self.number(terms.constant as u64)]);
            self.each_lane(&Action::Binary(BinaryOp::Add, Scalar::Int(width)), outputs, &[base, constant]);
        }
        Ok(())
    }

    /// Where the member at `path` starts among a value's scalars.
    fn first_leaf(&self, mut ty: Type, path: PathId) -> Result<usize> {
        let (types, mut first) = (&self.module.types, 0);
        for index in self.module.paths[path].iter().map(|&index| u64::from(index)) {
            for before in (0..index).filter_map(|before| types.member(ty, before)) {
                first += self.leaves(before)?.len();
            }
            ty = types.member(ty, index).unwrap_or(ty);
        }
        Ok(first)
    }

    fn is_lane(&mut self, index: Slot, lane: usize) -> Slot {
        let lane = self.number(lane as u64);
        self.compute(Action::ICmp(IntPredicate::Eq, 64), &[index, lane])
    }

    fn rearrange(&mut self, data: &InstData, outputs: &[Slot], inputs: &[Slots]) -> Result<()> {
        match data.op {
            Op::ExtractValue(path) => {
                self.copy_all(outputs, &inputs[0][self.first_leaf(self.type_of(data.operands[0]), path)?..])
            }
            Op::InsertValue(path) => {
                self.copy_all(outputs, &inputs[0]);
                self.copy_all(&outputs[self.first_leaf(data.ty, path)?..], &inputs[1]);
            }
            Op::ExtractElement => {
                for (lane, &element) in inputs[0].iter().enumerate() {
                    let is_chosen = self.is_lane(inputs[1][0], lane);
                    self.emit(Action::Select, outputs[0], &[is_chosen, element, outputs[0]]);
                }
            }
            Op::InsertElement => {
                for (lane, (&output, &old)) in outputs.iter().zip(&inputs[0]).enumerate() {
                    let is_chosen = self.is_lane(inputs[2][0], lane);
                    self.emit(Action::Select, output, &[is_chosen, inputs[1][0], old]);
                }
            }
            Op::ShuffleVector => {
                let both = [&inputs[0][..], &inputs[1]].concat();
                let chosen: Vec<_> =
                    inputs[2].iter().map(|&lane| both[self.program.initial[lane as usize] as usize]).collect();
                self.copy_all(outputs, &chosen);
            }
            op => return Err(self.unsupported(format!("`{}`", op.mnemonic()))),
        }
        Ok(())
    }

    fn address(&mut self, pointer: Value, align: u64) -> Result<Address> {
        Ok(Address {
            slot: self.slot(pointer)?,
            offset: 0,
            target: target(self.module.space_of(self.body, pointer)),
            align,
        })
    }

    fn access(&mut self, data: &InstData, outputs: &[Slot], inputs: &[Slots]) -> Result<()> {
        let Some((position, access)) = data.op.memory_access() else { return Ok(()) };
        let ty = if let Op::Load(_) = data.op { data.ty } else { self.type_of(data.operands[1 - position]) };
        let (align, leaves) = (self.module.align_of_access(access, ty), self.leaves(ty)?);
        if leaves.windows(2).any(|pair| pair[0].0.bits() % 8 != 0 && self.module.types.shape(ty).is_some()) {
            return Err(self.unsupported("a vector in memory whose lanes are not whole bytes"));
        }
        for (leaf, (scalar, offset)) in leaves.into_iter().enumerate() {
            // Hardware minds only the alignment that the access itself needs.
            let needed = align.at_offset(offset).bytes().min(u64::from(scalar.bits().div_ceil(8)).next_power_of_two());
            let address = Address { offset, ..self.address(data.operands[position], needed)? };
            match data.op {
                Op::Load(_) => self.emit(Action::Load(address, scalar), outputs[leaf], &[]),
                Op::Store(_) => self.emit(Action::Store(address, scalar), 0, &[inputs[0][leaf]]),
                Op::AtomicRmw(op, _) if arith::atomic_rmw(op, scalar, 0, 0).is_none() => {
                    return Err(self.unsupported(format!("`atomicrmw {}`", op.keyword())));
                }
                Op::AtomicRmw(op, _) => self.emit(Action::Rmw(address, scalar, op), outputs[leaf], &[inputs[1][leaf]]),
                _ => {
                    self.emit(Action::Exchange(address, scalar), outputs[0], &[inputs[1][0], inputs[2][0]]);
                    self.emit(Action::ICmp(IntPredicate::Eq, 64), outputs[1], &[outputs[0], inputs[1][0]]);
                }
            }
        }
        Ok(())
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, data: &InstData, outputs: &[Slot]) -> Result<()> {
        let arguments = if intrinsic.is_hint() { return Ok(()) } else { self.module.arguments(data) };
        let inputs = arguments.iter().map(|&argument| self.slots(argument)).collect::<Result<Vec<_>>>()?;
        match intrinsic {
            Intrinsic::Grid(query, axis) => self.emit(Action::Grid(query, axis), outputs[0], &[]),
            Intrinsic::Trap => self.emit(Action::Trap("traps"), 0, &[]),
            Intrinsic::Barrier | Intrinsic::BarrierAny => {
                let vote = inputs.first().map_or(self.number(0), |vote| vote[0]);
                self.emit(Action::Barrier, 0, &[vote]);
                outputs.iter().for_each(|&output| self.emit(Action::Vote, output, &[]));
            }
            Intrinsic::MemCpy | Intrinsic::MemMove | Intrinsic::MemSet => {
                let from = (intrinsic != Intrinsic::MemSet).then(|| self.address(arguments[1], 1)).transpose()?;
                let to = self.address(arguments[0], 1)?;
                self.emit(Action::Bulk { to, from }, 0, &[inputs[1][0], inputs[2][0]]);
            }
            Intrinsic::WithOverflow { op, signed } => {
                let (scalar, (results, flags)) = (self.scalar(arguments[0])?, outputs.split_at(outputs.len() / 2));
                self.each_lane(&Action::Binary(op, scalar), results, &inputs);
                self.each_lane(&Action::Overflows { op, signed, width: scalar.bits() }, flags, &inputs);
            }
            Intrinsic::Reduce(reduction) => {
                let (scalar, lanes) = (self.scalar(arguments[0])?, inputs.concat());
                let action = match reduction {
                    Reduction::Binary(op) => Action::Binary(op, scalar),
                    Reduction::Extremum(&intrinsic) => Action::Intrinsic(intrinsic, scalar, scalar.bits()),
                };
                self.copy_all(outputs, &lanes);
                lanes[1..].iter().for_each(|&lane| self.emit(action.clone(), outputs[0], &[outputs[0], lane]));
            }
            _ => {
                let width = self.module.types.scalar_bits(self.module.types.scalar(data.ty)).unwrap_or(64);
                self.each_lane(&Action::Intrinsic(intrinsic, self.scalar(arguments[0])?, width), outputs, &inputs);
            }
        }
        Ok(())
    }
}
