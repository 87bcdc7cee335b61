//! `distribute parallel for` in an SPMD kernel gives each team chunks of one iteration for each thread, and forks once for
//! each chunk. One fork, in which every thread steps over the whole grid, gives the same iterations to the same threads.

use super::combined::Referrers;
use crate::device::calls::start::{CHUNK, LOWER, is_cyclic, schedule};
use crate::device::calls::{Entry, body_of, calls_to, fork, function_behind, runtime_name};
use rustc_hash::FxHashMap;
use warpglass_analysis::Uses;
use warpglass_ir::*;
use warpglass_opt::{Remarks, remove_unreachable_blocks};

/// Takes away the loops over chunks, and gives the calls that now need other functions of the runtime.
pub fn fuse(
    module: &mut Module,
    outermost: &[GlobalId],
    referrers: &Referrers,
    remarks: &mut Remarks,
) -> FxHashMap<(GlobalId, Inst), String> {
    let mut stand_ins = FxHashMap::default();
    for &id in outermost {
        for call in calls_to(module, body_of(module, id), Entry::Fork) {
            let Some(nest) =
                Nest::around(module, body_of(module, id), call).filter(|it| referrers.is_only_in(it.region, id))
            else {
                continue;
            };
            for (function, start, role) in [(id, nest.distribute, "team"), (nest.region, nest.share, "thread")] {
                let name = runtime_name(module, &body_of(module, function)[start]).unwrap_or_default();
                let width = name.rsplit('_').next().unwrap_or_default();
                stand_ins.insert((function, start), format!("grid_stride.{role}_{width}"));
            }
            module.edit_body(id, |module, body| {
                remarks.applied("grid-stride", body[nest.distribute].span, || {
                    "the loops over teams and over threads become one grid-stride loop, with a single fork".into()
                });
                let end = body.terminator(nest.latch);
                body[end].replace_operand(nest.header, nest.exit);
                body.edit_phis(nest.header, |phi| phi.retain_incoming(|from| from != nest.latch));
                remove_unreachable_blocks(module, body);
            });
        }
    }
    stand_ins
}

struct Nest {
    distribute: Inst,
    header: Block,
    latch: Block,
    exit: Block,
    region: GlobalId,
    /// The start of the loop in the region.
    share: Inst,
}

impl Nest {
    fn around(module: &Module, body: &Body, call: Inst) -> Option<Nest> {
        let (flow, operands) = (body.flow(), &body[call].operands);
        let has_clauses =
            module.as_int(operands[fork::IF]) != Some(1) || module.as_signed(operands[fork::THREADS]) != Some(-1);
        let header = flow.loops().innermost(body.block_of(call)).filter(|_| !has_clauses)?;
        let is_inside = |block: Block| flow.loops().contains(header, block);
        let latch = only(flow.cfg.predecessors(header).iter().copied().filter(|&it| is_inside(it)))?;
        let blocks = flow.loops().blocks(header);
        let exit = only(blocks.iter().flat_map(|&block| body.successors(block)).filter(|&it| !is_inside(it)))?;
        let is_plain = body.successors(header).any(|it| it == exit)
            && body.phis(exit).next().is_none()
            && body[body.terminator(latch)].op == Op::Br
            && flow.dominates(body.block_of(call), latch);
        let (uses, mut inside) = (Uses::of(body), blocks.iter().flat_map(|&block| body.insts(block)));
        // The loop must do nothing but fork and count.
        let only_forks = inside.all(|inst| {
            let is_call = body[inst].op.call().is_some() && module.intrinsic(&body[inst]).is_none();
            (inst == call || !is_call) && uses.users(inst).iter().all(|&user| is_inside(body.block_of(user)))
        });
        let starts = calls_to(module, body, Entry::StaticInit).into_iter();
        let distribute = starts
            .filter(|&start| !is_inside(body.block_of(start)) && flow.dominates(body.block_of(start), header))
            .max_by_key(|&start| flow.cfg.rank(body.block_of(start)))?;
        let chunk = body.definition(without_casts(body, body[distribute].operands[CHUNK]))?;
        let is_by_block = schedule(module, &body[distribute]) == Some(91)
            && runtime_name(module, chunk) == Some("__kmpc_get_hardware_num_threads_in_block");
        let region =
            function_behind(module, operands[fork::OUTLINED]).filter(|_| is_plain && only_forks && is_by_block)?;
        Some(Nest { distribute, header, latch, exit, region, share: cyclic_share(module, body_of(module, region))? })
    }
}

/// The region's one loop, if that deals single iterations from the bound in the first slot.
fn cyclic_share(module: &Module, body: &Body) -> Option<Inst> {
    let start = only(calls_to(module, body, Entry::StaticInit).into_iter())?;
    let stored_before = |place: Inst, pointer: Value| {
        let mut earlier = std::iter::successors(Some(place), |&inst| body.previous_inst(inst)).map(|inst| &body[inst]);
        earlier.find(|data| matches!(data.op, Op::Store(_)) && data.operands[1] == pointer).map(|it| it.operands[0])
    };
    let mut lower = without_casts(body, stored_before(start, body[start].operands[LOWER])?);
    // Before any pass, a parameter is read from the slot that it was stored to on entry.
    if let Some(load) = body.definition(lower).filter(|data| matches!(data.op, Op::Load(_))) {
        lower = stored_before(body.terminator(body.entry()), load.operands[0])?;
    }
    (is_cyclic(module, &body[start]) && lower == Value::param(2)).then_some(start)
}

fn without_casts(body: &Body, value: Value) -> Value {
    let is_resize = |data: &&InstData| matches!(data.op, Op::Cast(CastOp::Trunc | CastOp::SExt | CastOp::ZExt));
    body.definition(value).filter(is_resize).map_or(value, |cast| cast.operands[0])
}

fn only<T>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|_| all.next().is_none())
}
