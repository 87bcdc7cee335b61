//! Decodes the instructions that compute and rearrange values.

use super::arithmetic;
use super::decode::Decoder;
use super::values::{Leaves, Slots, step};
use crate::simt::{Action, Operation, Slot, ZERO, lanewise};
use warpglass_ir::*;

impl Decoder<'_> {
    /// Emits a step for each scalar of a result. A scalar beside vectors, such as a select's condition, serves every lane.
    pub fn each_lane(&mut self, operation: &dyn Fn() -> Operation, width: u32, outputs: &[Slot], inputs: &[Slots]) {
        for (lane, &output) in outputs.iter().enumerate() {
            let inputs: Slots = inputs.iter().map(|slots| slots[lane.min(slots.len() - 1)]).collect();
            self.compute_into(output, operation(), width, &inputs);
        }
    }

    pub fn instruction(&mut self, inst: Inst) -> Result<()> {
        let (module, data) = (self.module, &self.body[inst]);
        let outputs = self.slots(inst.into())?;
        if let Op::Call(_) = data.op {
            return match module.intrinsic(data) {
                Some(intrinsic) => self.intrinsic(intrinsic, data, &outputs),
                None => self.call(data, &outputs),
            };
        }
        let inputs = data.operands.iter().map(|&operand| self.slots(operand)).collect::<Result<Vec<_>>>()?;
        let source = data.operands.first().map_or(Type::VOID, |&first| self.type_of(first));
        let is_wide = self.is_wide(source) || self.is_wide(data.ty);
        match data.op {
            Op::Cast(CastOp::Bitcast) if is_wide || inputs[0].len() != outputs.len() => {
                self.regroup((&inputs[0], &self.leaves(source)?), (&outputs, &self.leaves(data.ty)?))
            }
            Op::Binary(_) | Op::ICmp(_) | Op::Cast(_) if is_wide => self.wide(data, &outputs, &inputs)?,
            Op::Binary(op) if op.is_int_division() => {
                let scalar = self.scalar(inst.into())?;
                for (lane, &output) in outputs.iter().enumerate() {
                    let division =
                        step(output, arithmetic::binary(op, scalar), 64, &[inputs[0][lane], inputs[1][lane]]);
                    self.emit(Action::Divide(inputs[1][lane], Box::new(division)));
                }
            }
            Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_) | Op::FNeg | Op::Cast(_) => {
                let (from, to) = (self.scalar(data.operands[0])?, self.scalar(inst.into())?);
                let spaces = (self.space_of(source), self.space_of(data.ty));
                let operation = || match data.op {
                    Op::Binary(op) => arithmetic::binary(op, from),
                    Op::ICmp(predicate) => arithmetic::compare_integers(predicate, from.bits()),
                    Op::FCmp(predicate) => arithmetic::compare_floats(predicate, from),
                    Op::Cast(CastOp::AddrSpaceCast) => arithmetic::pointer_conversion(spaces.0, spaces.1),
                    Op::Cast(op) => arithmetic::cast(op, from, to),
                    _ => lanewise(move |[value, ..]| value ^ from.sign_bit()),
                };
                self.each_lane(&operation, to.bits(), &outputs, &inputs);
            }
            Op::Select => self.each_lane(&arithmetic::select, 64, &outputs, &inputs),
            Op::Freeze => {
                self.copy_all(&outputs, &inputs[0]);
                self.emit(Action::Define(outputs.to_vec()));
            }
            Op::Gep { source } => self.gep(inst, source, &outputs)?,
            Op::Alloca { allocated, align, .. } => {
                let count = data.operands.first().map_or(Some(1), |&count| module.as_int(count));
                let count = count.filter(|_| self.body.block_of(inst) == self.body.entry());
                let count = count.ok_or_else(|| {
                    self.unsupported("an `alloca` that is outside the entry block or has no fixed size")
                })?;
                let address = self.allocate(data.name, allocated, count, align, data.ty)?;
                self.copy_all(&outputs, &[address]);
            }
            Op::Fence(access) => self.emit(self.atomic(access).map_or(Action::Nothing, Action::Fence)),
            op if op.memory_access().is_some() => self.access(data, &outputs, &inputs)?,
            _ => self.rearrange(data, &outputs, &inputs)?,
        }
        Ok(())
    }

    /// The same bits in scalars of other widths.
    pub fn regroup(&mut self, (inputs, from): (&[Slot], &Leaves), (outputs, to): (&[Slot], &Leaves)) {
        let (mut input, mut taken) = (0, 0);
        for (&output, width) in outputs.iter().zip(to.iter().map(|leaf| leaf.0.bits())) {
            let (mut so_far, mut filled) = (ZERO, 0);
            while filled < width {
                let count = (from[input].0.bits() - taken).min(width - filled);
                let insert =
                    lanewise(move |[rest, source, ..]| rest | arith::truncate(source >> taken, count) << filled);
                self.compute_into(output, insert, width, &[so_far, inputs[input]]);
                (so_far, filled, taken) = (output, filled + count, taken + count);
                if taken == from[input].0.bits() {
                    (input, taken) = (input + 1, 0);
                }
            }
        }
    }

    fn gep(&mut self, inst: Inst, source: Type, outputs: &[Slot]) -> Result<()> {
        let (operands, width) = (&self.body[inst].operands, self.scalar(inst.into())?.bits());
        let (terms, mut base) = (self.module.gep_terms(source, &operands[1..]), self.slots(operands[0])?);
        let mut constant = terms.constant as u64;
        for &(index, scale) in &terms.scaled {
            let (index_width, index, added) =
                (self.scalar(index)?.bits(), self.slots(index)?, std::mem::take(&mut constant));
            let inputs = [std::mem::replace(&mut base, outputs.into()), index];
            self.each_lane(&|| arithmetic::index(index_width, scale, added), width, outputs, &inputs);
        }
        if terms.scaled.is_empty() {
            self.each_lane(&|| arithmetic::index(64, 0, constant), width, outputs, &[base]);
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

    /// Sets `output` to `chosen` in the threads whose index is `lane`, and to `otherwise` in the others.
    fn choose(&mut self, output: Slot, (index, lane): (Slot, usize), chosen: Slot, otherwise: Slot) {
        let choice =
            lanewise(move |[chosen, otherwise, index, _]| if index == lane as u64 { chosen } else { otherwise });
        self.compute_into(output, choice, 64, &[chosen, otherwise, index]);
    }

    fn rearrange(&mut self, data: &InstData, outputs: &[Slot], inputs: &[Slots]) -> Result<()> {
        let lane = data.operands.last().and_then(|&index| self.module.as_int(index));
        let lane = lane.and_then(|lane| usize::try_from(lane).ok()).filter(|&lane| lane < inputs[0].len());
        let mut result = inputs.first().map(|first| first.to_vec()).unwrap_or_default();
        match (data.op, lane) {
            (Op::ExtractValue(path), _) => _ = result.drain(..self.first_leaf(self.type_of(data.operands[0]), path)?),
            (Op::InsertValue(path), _) => {
                result[self.first_leaf(data.ty, path)?..][..inputs[1].len()].copy_from_slice(&inputs[1])
            }
            (Op::ExtractElement, Some(lane)) => result[0] = result[lane],
            (Op::InsertElement, Some(lane)) => result[lane] = inputs[1][0],
            (Op::ExtractElement, None) => {
                self.copy_all(outputs, &[ZERO]);
                result
                    .iter()
                    .enumerate()
                    .for_each(|(lane, &it)| self.choose(outputs[0], (inputs[1][0], lane), it, outputs[0]));
                return Ok(());
            }
            (Op::InsertElement, None) => {
                result
                    .iter()
                    .enumerate()
                    .for_each(|(lane, &old)| self.choose(outputs[lane], (inputs[2][0], lane), inputs[1][0], old));
                return Ok(());
            }
            (Op::ShuffleVector, _) => {
                let (both, width) = ([&inputs[0][..], &inputs[1]].concat(), self.scalar(data.operands[0])?.bits());
                let undefined = self.constant_slot(None, width);
                let pick =
                    |&index: &Slot| both.get(self.program.initial[index].0 as usize).copied().unwrap_or(undefined);
                result = inputs[2].iter().map(pick).collect();
            }
            (op, _) => return Err(self.unsupported(format!("`{}`", op.mnemonic()))),
        }
        self.copy_all(outputs, &result);
        Ok(())
    }
}
