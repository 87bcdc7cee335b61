//! The users of each instruction.

use std::rc::Rc;
use warpglass_ir::*;

pub struct Uses(Lists<Inst, Inst>);

impl Uses {
    /// Debug records do not count as users.
    pub fn of(body: &Body) -> Rc<Uses> {
        body.cached(|| Uses::new(body))
    }

    fn new(body: &Body) -> Uses {
        let mut pairs = Vec::with_capacity(2 * body.inst_count());
        for user in body.all_insts().filter(|&user| !body[user].op.is_debug()) {
            body[user]
                .operands
                .iter()
                .filter_map(|operand| operand.as_inst())
                .for_each(|used| pairs.push((used, user)));
        }
        Uses(Lists::new(body.inst_capacity(), &pairs))
    }

    /// Once for each use, in the order of the body.
    #[inline]
    pub fn users(&self, inst: Inst) -> &[Inst] {
        &self.0[inst]
    }
}
