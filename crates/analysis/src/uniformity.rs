//! Which values may differ between the threads that compute them together, in structured control flow.
//!
//! A value varies if it is a source of divergence, if an operand varies, or if it is a phi after a selection or a loop
//! whose condition varies. The last rule covers values that are uniform inside a loop which threads leave at
//! different times, since those values leave it through phis.

use crate::{Construct, Structure};
use warpglass_ir::*;

pub struct Uniformity {
    varies: Vec<bool>,
}

impl Uniformity {
    /// Thread ids, atomics and private memory always vary. `also_varies` names what else does on the target.
    pub fn new(module: &Module, body: &Body, structure: &Structure, also_varies: impl Fn(Inst) -> bool) -> Uniformity {
        let (mut dependents, mut work) = (Vec::new(), Vec::new());
        for inst in body.all_insts() {
            let data = &body[inst];
            let condition = match structure.joined_at(body.block_of(inst)).filter(|_| data.op == Op::Phi) {
                Some(Construct::Merge { condition } | Construct::Exit { condition }) => Some(condition),
                _ => None,
            };
            let inputs = data.operands.iter().chain(&condition);
            dependents.extend(inputs.filter_map(|input| Some((input.as_inst()?, inst))));
            if is_source(module, body, data) || also_varies(inst) {
                work.push(inst);
            }
        }
        let dependents = Lists::new(body.inst_capacity(), &dependents);
        let mut varies = vec![false; body.inst_capacity()];
        while let Some(inst) = work.pop() {
            if !std::mem::replace(&mut varies[inst.index()], true) {
                work.extend(&dependents[inst]);
            }
        }
        Uniformity { varies }
    }

    pub fn is_uniform(&self, value: Value) -> bool {
        value.as_inst().is_none_or(|inst| !self.varies[inst.index()])
    }
}

fn is_source(module: &Module, body: &Body, data: &InstData) -> bool {
    match data.op {
        Op::AtomicRmw(..) | Op::CmpXchg { .. } => true,
        Op::Load(_) => {
            matches!(module.space_of(body, data.operands[0]), Some(AddressSpace::PRIVATE | AddressSpace::GENERIC))
        }
        Op::Call(_) => matches!(module.intrinsic(data), None | Some(Intrinsic::Grid(GridQuery::ThreadId, _))),
        _ => false,
    }
}
