//! A barrier of an SPMD kernel can go if nothing between it and the barriers before it conflicts with anything between it
//! and those after it. The start and the end of the kernel count as barriers.

use super::link::MODE;
use super::switches::Switch;
use warpglass_analysis::effects::Behaviour;
use warpglass_analysis::{Aliasing, Memory, Object, ObjectKind};
use warpglass_ir::*;
use warpglass_opt::{Pass, Remarks, Run};

pub static OPENMP_BARRIERS: Pass = Pass {
    name: "openmp-barriers",
    summary: "Removes the barriers of SPMD kernels that order nothing",
    run: Run::Function(|module, id, body, remarks| {
        let applies = module.string_attribute(id, MODE) == Some("spmd") && Switch::BarrierElimination.is_on(module);
        Ok(applies && run(module, id, body, remarks))
    }),
};

/// How many steps the searches may take for each instruction.
const EFFORT: usize = 64;

/// A bit for global memory, one for shared memory that we cannot name, and one for each of some shared variables.
#[derive(Clone, Copy, Default)]
struct Accesses {
    reads: u64,
    writes: u64,
}

const GLOBAL: u64 = 1;

impl Accesses {
    fn conflict(self, other: Accesses) -> bool {
        self.writes & (other.reads | other.writes) | self.reads & other.writes != 0
    }
}

fn run(module: &Module, id: GlobalId, body: &mut Body, remarks: &mut Remarks) -> bool {
    let (flow, mut is_barrier) = (body.flow(), SecondaryMap::<Inst, bool>::new());
    let insts = body.snapshot(flow.cfg.order().iter().copied());
    // Threads that stand by count the barriers of the others.
    if insts.iter().any(|&inst| matches!(module.intrinsic(&body[inst]), Some(Intrinsic::NamedBarrier { .. }))) {
        return false;
    }
    let accesses = accesses(module, id, body, &insts);
    let barriers: Vec<_> =
        insts.into_iter().filter(|&it| module.intrinsic(&body[it]) == Some(Intrinsic::Barrier)).collect();
    barriers.iter().for_each(|&barrier| is_barrier[barrier] = true);
    let (mut budget, mut removed) = (EFFORT * body.inst_count(), Vec::new());
    for barrier in barriers {
        let mut search = |is_forwards: bool| {
            let (mut all, mut seen, mut work) = (Accesses::default(), rustc_hash::FxHashSet::default(), vec![barrier]);
            while let Some(from) = work.pop() {
                budget = budget.checked_sub(1)?;
                let block = body.block_of(from);
                let next: Vec<_> = match if is_forwards { body.next_inst(from) } else { body.previous_inst(from) } {
                    Some(neighbour) => vec![neighbour],
                    None if is_forwards => body.successors(block).filter_map(|it| body.first_inst(it)).collect(),
                    None => flow.cfg.predecessors(block).iter().map(|&it| body.terminator(it)).collect(),
                };
                // Once this barrier is gone, a way round a loop goes on through it.
                for inst in next.into_iter().filter(|&it| (it == barrier || !is_barrier[it]) && seen.insert(it)) {
                    all = Accesses {
                        reads: all.reads | accesses[inst].reads,
                        writes: all.writes | accesses[inst].writes,
                    };
                    work.push(inst);
                }
            }
            Some(all)
        };
        if search(false).zip(search(true)).is_some_and(|(before, after)| !before.conflict(after)) {
            is_barrier[barrier] = false;
            removed.push(barrier);
        }
    }
    for &barrier in &removed {
        remarks.applied("OMP190", body[barrier].span, || "a barrier here orders nothing, and is gone [OMP190]".into());
        body.remove(barrier);
    }
    !removed.is_empty()
}

fn accesses(module: &Module, id: GlobalId, body: &Body, insts: &[Inst]) -> SecondaryMap<Inst, Accesses> {
    let (aliasing, mut all, mut variables) = (Aliasing::of(id, body), SecondaryMap::new(), Vec::new());
    let mut bits = |object: Object| match (object.memory, object.kind) {
        (Some(Memory::Private | Memory::Constant), _) => 0,
        (Some(Memory::Global), _) => GLOBAL,
        (Some(Memory::Shared), ObjectKind::Variable) => {
            let position = variables.iter().position(|&it| it == object.root).unwrap_or(variables.len());
            if position == variables.len() && position < 62 {
                variables.push(object.root);
            }
            2 << position
        }
        (Some(Memory::Shared), _) => !GLOBAL,
        (None, _) => u64::MAX,
    };
    for &inst in insts {
        let (data, may) = (&body[inst], Behaviour::of(module, &body[inst]));
        let touched = match data.op.memory_access() {
            // A release or an acquire passes on what the whole block has done.
            Some((_, access)) if access.ordering > Some(Ordering::Monotonic) => u64::MAX,
            Some((position, _)) => {
                bits(aliasing.object(aliasing.address(module, body, data.operands[position]).family))
            }
            None if module.intrinsic(data).is_some_and(|it| it.is_hint() || it == Intrinsic::Barrier) => 0,
            None => u64::MAX,
        };
        all[inst] =
            Accesses { reads: if may.reads { touched } else { 0 }, writes: if may.writes { touched } else { 0 } };
    }
    all
}
