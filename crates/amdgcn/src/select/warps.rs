//! Warp operations. A module of 32-lane warps has two of them in each wave of gfx90a.
//!
//! A wave's lanes run in lockstep, and structured control flow brings them together as early as it can. So the lanes
//! that meet are the active ones, and synchronising them takes no instruction.

use super::emit::are_scalar;
use super::float::as_pair;
use super::{Pair, Selector};
use crate::isa::*;
use crate::mir::{Bank, EXEC, ONES, Operand, ZERO};
use warpglass_ir::BinaryOp::{And, Shl};
use warpglass_ir::{Intrinsic, Value, WarpOp};

impl Selector<'_> {
    fn has_two_warps(&self) -> bool {
        self.convention.warp_width < self.arch.lanes()
    }

    fn lane_in_wave(&mut self) -> Operand {
        let below = self.valu(V_MBCNT_LO, [ONES, ZERO]);
        if self.arch.is_rdna() { below } else { self.valu(V_MBCNT_HI, [ONES, below]) }
    }

    /// 0 in the first warp of a wave, and 32 in the second.
    fn first_lane_of_warp(&mut self) -> Operand {
        let lane = self.lane_in_wave();
        self.with_constant(And, lane, 32)
    }

    /// The bits of a wave's mask that belong to each lane's warp.
    fn own_part(&mut self, mask: Operand) -> Pair {
        if !self.has_two_warps() {
            return as_pair(mask);
        }
        let first = self.first_lane_of_warp();
        [self.valu(V_LSHRREV_64, [first, mask]).part(0, 1), ZERO]
    }

    pub(super) fn warp_operation(&mut self, intrinsic: Intrinsic, arguments: &[Value]) -> Option<Pair> {
        Some(match (intrinsic, arguments) {
            (Intrinsic::LaneId, _) => {
                let lane = self.lane_in_wave();
                [if self.has_two_warps() { self.with_constant(And, lane, 31) } else { lane }, ZERO]
            }
            (Intrinsic::ActiveLanes, _) => {
                let active = self.salu(MASK_MOV, [EXEC]);
                self.own_part(active)
            }
            (Intrinsic::Warp(WarpOp::Sync), _) => [ZERO; 2],
            (Intrinsic::Warp(WarpOp::Ballot), &[members, vote]) => {
                let vote = self.word(vote);
                let active = self.salu(MASK_AND, [vote, EXEC]);
                let votes = self.own_part(active);
                let is_all = self.foldable_call(members) == Some(Intrinsic::ActiveLanes);
                let members = if is_all { [ONES; 2] } else { self.pair(members) };
                [self.word_binary(And, votes[0], members[0])?, self.word_binary(And, votes[1], members[1])?]
            }
            (Intrinsic::Warp(WarpOp::Shuffle), &[_, value, lane]) => [self.shuffle(value, lane), ZERO],
            _ => return None,
        })
    }

    /// The intrinsic that made a value in this block, and so under the same `exec`.
    fn foldable_call(&self, value: Value) -> Option<Intrinsic> {
        self.module.intrinsic(&self.body[value.as_inst().filter(|&inst| self.body.parent(inst) == Some(self.block))?])
    }

    fn shuffle(&mut self, value: Value, lane: Value) -> Operand {
        let (value, mut lane) = (self.word(value), self.word(lane));
        if !value.is_vector() {
            return value;
        } else if self.has_two_warps() {
            let own = self.lane_in_wave();
            lane = self.valu(V_BFI, [Operand::Imm(31), lane, own]);
        } else if are_scalar(&[lane]) {
            let lane = if let Operand::Imm(number) = lane { Operand::Imm(number & 63) } else { lane };
            let result = self.code.new_register(Bank::Scalar, 1);
            self.emit(V_READLANE, &[result], &[value, lane]);
            return result;
        }
        let (address, result) = (self.with_constant(Shl, lane, 2), self.code.new_register(Bank::Vector, 1));
        self.emit(DS_BPERMUTE, &[result], &[address, value]).is_pure = true;
        result
    }
}
