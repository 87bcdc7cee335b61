//! A parallel region that writes nothing and is sure to end need not run.

use crate::device::calls::{Entry, fork, function_behind, runtime_name};
use warpglass_analysis::Aliasing;
use warpglass_analysis::effects::Behaviour;
use warpglass_ir::*;
use warpglass_opt::Remarks;

pub fn remove(module: &Module, body: &mut Body, remarks: &mut Remarks) -> bool {
    let is_idle = |&inst: &Inst| {
        let data = &body[inst];
        let outlined = match runtime_name(module, data) {
            Some("__kmpc_fork_call") => data.operands.get(3),
            _ if Entry::of(module, data) == Some(Entry::Fork) => data.operands.get(fork::OUTLINED),
            _ => None,
        };
        data.ty == Type::VOID
            && outlined.and_then(|&it| function_behind(module, it)).is_some_and(|it| does_nothing(module, it))
    };
    let forks: Vec<_> = body.all_insts().filter(is_idle).collect();
    // On the host, a clause that has been pushed would be left for the next region.
    let pushes = |inst: Inst| runtime_name(module, &body[inst]).is_some_and(|name| name.starts_with("__kmpc_push_"));
    if forks.is_empty() || body.all_insts().any(pushes) {
        return false;
    }
    for fork in forks {
        remarks
            .applied("OMP160", body[fork].span, || "this parallel region has no effect, and is gone [OMP160]".into());
        body.remove(fork);
    }
    true
}

fn does_nothing(module: &Module, id: GlobalId) -> bool {
    // A function that forks itself has lent out its body.
    let Some(body) = module[id].body().filter(|body| body.inst_count() > 0) else { return false };
    let (flow, aliasing) = (body.flow(), Aliasing::of(id, body));
    let has_cycle = flow.has_cycle();
    let is_harmless = |data: &InstData| match (data.op, Behaviour::of(module, data)) {
        (Op::Store(access), _) if access.is_plain() => {
            let object = aliasing.object(aliasing.address(module, body, data.operands[1]).family);
            object.kind == warpglass_analysis::ObjectKind::Slot
        }
        _ if module.intrinsic(data).is_some_and(Intrinsic::is_hint) => true,
        (_, may) => !may.changes_memory() && !may.may_stop(),
    };
    let ends = !has_cycle || module.function_attribute(id, "willreturn").is_some();
    let mut insts = body.snapshot(flow.cfg.order().iter().copied()).into_iter();
    !module[id].linkage.is_interposable() && ends && insts.all(|inst| is_harmless(&body[inst]))
}
