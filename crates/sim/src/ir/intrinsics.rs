//! Decodes calls to the intrinsics of the neutral form.

use super::arithmetic;
use super::decode::Decoder;
use super::values::Slots;
use crate::engine::lanes_where;
use crate::lanes;
use crate::race::Atomic;
use crate::simt::{self, Action, Barrier, Collective, Condition, Exchange, Output, Slot, Special, ZERO};
use warpglass_ir::arith::Scalar;
use warpglass_ir::*;

fn special(intrinsic: Intrinsic) -> Special {
    let Intrinsic::Grid(query, axis) = intrinsic else { return Box::new(|_, lane| lane as u32) };
    Box::new(move |place, lane| match query {
        GridQuery::ThreadId => place.thread_id(lane)[axis as usize],
        GridQuery::BlockId => place.block_id[axis as usize],
        GridQuery::BlockDim => place.shape.block[axis as usize],
        GridQuery::GridDim => place.shape.grid[axis as usize],
    })
}

fn exchange(op: WarpOp) -> Option<Exchange> {
    let results = move |values: &[u64], members: u64, lane: usize, [source, _]: [u64; 2]| match op {
        WarpOp::Shuffle => (source < 64 && members >> source & 1 == 1).then(|| values[source as usize]),
        WarpOp::Ballot => Some(lanes_where(members, |other| values[other] != 0)),
        WarpOp::Match => Some(lanes_where(members, |other| values[other] == values[lane])),
        WarpOp::Reduce(op) => {
            lanes(members).map(|other| values[other]).reduce(|a, b| arith::atomic_rmw(op, Scalar::Int(32), a, b))
        }
        WarpOp::Sync => None,
    };
    let exchange: Exchange =
        Box::new(move |values, members, lane, controls| Some([results(values, members, lane, controls)?, 0]));
    (op != WarpOp::Sync).then_some(exchange)
}

impl Decoder<'_> {
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, data: &InstData, outputs: &[Slot]) -> Result<()> {
        let arguments = if intrinsic.is_hint() { return Ok(()) } else { self.module.arguments(data) };
        let inputs = arguments.iter().map(|&argument| self.slots(argument)).collect::<Result<Vec<_>>>()?;
        let input = |at: usize| inputs.get(at).map_or(ZERO, |slots| slots[0]);
        let output = outputs.first().map_or(Output::NONE, |&slot| Output {
            slot,
            mask: arith::truncate(u64::MAX, self.module.types.scalar_bits(data.ty).unwrap_or(64)),
        });
        let for_block = |reduction: Option<simt::Reduction>| {
            let reduction = reduction.map(|it| (it, Condition { slot: input(0), is_negated: false }, output));
            Action::Barrier(Box::new(Barrier { id: ZERO, count: ZERO, waits: true, is_aligned: true, reduction }))
        };
        let action = match intrinsic {
            Intrinsic::Grid(..) | Intrinsic::LaneId => {
                let slot = *self.specials.entry(intrinsic).or_insert_with(|| self.program.special(special(intrinsic)));
                Action::Copy(vec![(output.slot, slot)])
            }
            Intrinsic::Trap => Action::Trap("traps"),
            Intrinsic::Barrier => for_block(None),
            Intrinsic::BarrierAny => for_block(Some(simt::Reduction::Any)),
            Intrinsic::BarrierCount => for_block(Some(simt::Reduction::Count)),
            Intrinsic::NamedBarrier { waits } => Action::Barrier(Box::new(Barrier {
                id: input(0),
                count: input(1),
                waits,
                is_aligned: false,
                reduction: None,
            })),
            Intrinsic::ActiveLanes => Action::ActiveMask(output),
            Intrinsic::Warp(op) => Action::Collective(Box::new(Collective {
                kind: intrinsic.base_name().to_owned(),
                members: input(0),
                value: input(1),
                controls: [input(2), ZERO],
                outputs: [output, Output::NONE],
                exchange: exchange(op),
            })),
            Intrinsic::HappensBefore => Action::Synchronise(input(0), Atomic { releases: true, ..Atomic::RELAXED }),
            Intrinsic::HappensAfter => Action::Synchronise(input(0), Atomic { acquires: true, ..Atomic::RELAXED }),
            Intrinsic::MemCpy | Intrinsic::MemMove | Intrinsic::MemSet => {
                let from = if intrinsic == Intrinsic::MemSet { Err(input(1)) } else { Ok(self.address(arguments[1])?) };
                Action::Bulk { to: self.address(arguments[0])?, from, length: self.slot(arguments[2])? }
            }
            _ => return self.pure_intrinsic(intrinsic, data, outputs, &inputs),
        };
        self.emit(action);
        Ok(())
    }

    fn pure_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        data: &InstData,
        outputs: &[Slot],
        inputs: &[Slots],
    ) -> Result<()> {
        use Intrinsic::{Abs, SMax, SMin, UMax, UMin};
        if matches!(intrinsic, UMin | UMax | SMin | SMax | Abs) && self.is_wide(data.ty) {
            return self.wide(data, outputs, inputs);
        }
        let arguments = self.module.arguments(data);
        let types = [self.scalar(arguments[0])?, self.scalar(arguments[arguments.len().min(2) - 1])?];
        let (scalar, to) = (types[0], self.leaves(data.ty)?[0].0);
        match intrinsic {
            _ if self.is_wide(data.ty) => return Err(self.unsupported("this operation on over 64 bits")),
            Intrinsic::WithOverflow { op, signed } => {
                let (results, flags) = outputs.split_at(outputs.len() / 2);
                self.each_lane(&|| arithmetic::binary(op, scalar), scalar.bits(), results, inputs);
                self.each_lane(&|| arithmetic::overflows(op, signed, scalar.bits()), 1, flags, inputs);
            }
            Intrinsic::Reduce(reduction) => {
                let lanes = inputs.concat();
                self.copy_all(outputs, &lanes);
                for &lane in &lanes[1..] {
                    let operation = match reduction {
                        Reduction::Binary(op) => arithmetic::binary(op, scalar),
                        Reduction::Extremum(&intrinsic) => arithmetic::intrinsic(intrinsic, types, scalar),
                    };
                    self.compute_into(outputs[0], operation, scalar.bits(), &[outputs[0], lane]);
                }
            }
            _ => self.each_lane(&|| arithmetic::intrinsic(intrinsic, types, to), to.bits(), outputs, inputs),
        }
        Ok(())
    }
}
