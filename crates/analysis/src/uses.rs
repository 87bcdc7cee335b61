//! The users of each instruction.

use std::sync::Arc;
use warpglass_ir::*;

/// Debug records do not count as users.
pub struct Uses(Lists<Inst, Inst>);

impl Uses {
    pub fn of(body: &Body) -> Arc<Uses> {
        body.cached(|| Uses::new(body))
    }

    fn new(body: &Body) -> Uses {
        // Each operand is written, and then counted only if it is an instruction, which takes no branch.
        let (mut pairs, mut count) = (Vec::new(), 0);
        for block in body.blocks() {
            for user in body.insts(block).filter(|&user| !body[user].op.is_debug()) {
                let operands = &body[user].operands;
                if pairs.len() < count + operands.len() + 1 {
                    pairs.resize(2 * (count + operands.len()).max(body.inst_count()) + 1, (user, user));
                }
                operands.for_each_padded(|operand| {
                    pairs[count] = (Inst::new(operand.inst_index()), user);
                    count += usize::from(operand.as_inst().is_some());
                });
            }
        }
        Uses(Lists::new(body.inst_capacity(), &pairs[..count]))
    }

    /// Once for each use, in the order of the body.
    #[inline]
    pub fn users(&self, inst: Inst) -> &[Inst] {
        &self.0[inst]
    }
}

/// The user of each instruction that is used exactly once, which takes much less work to find than all users.
pub struct SoleUsers(Vec<u32>);

impl SoleUsers {
    const NONE: u32 = u32::MAX;
    const SEVERAL: u32 = u32::MAX - 1;

    pub fn of(body: &Body) -> Arc<SoleUsers> {
        body.cached(|| {
            // The last entry is for all operands that are not instructions.
            let (others, mut users) = (body.inst_capacity(), vec![Self::NONE; body.inst_capacity() + 1]);
            for (user, data) in body.unordered().filter(|(_, data)| !data.op.is_debug()) {
                data.operands.for_each_padded(|operand| {
                    let known = &mut users[operand.inst_index().min(others)];
                    *known = std::hint::select_unpredictable(*known == Self::NONE, user.index() as u32, Self::SEVERAL);
                });
            }
            users.pop();
            SoleUsers(users)
        })
    }

    #[inline]
    pub fn user(&self, inst: Inst) -> Option<Inst> {
        self.0.get(inst.index()).filter(|&&user| user < Self::SEVERAL).map(|&user| Inst::new(user as usize))
    }
}
