//! Questions to the runtime whose answer is known, or has been given already.

use super::scope::Scope;
use crate::device::calls::{Entry, runtime_name};
use crate::device::kernel::Mode;
use rustc_hash::FxHashMap;
use warpglass_gpu::block_bounds;
use warpglass_ir::*;
use warpglass_opt::Remarks;

pub fn fold(module: &mut Module, scope: &Scope, mode: Mode, remarks: &mut Remarks) {
    let threads = block_bounds(module, scope.kernel).required.map(|shape| shape[0].into());
    for &id in &scope.functions {
        module.edit_body(id, |module, body| {
            // Regions may have been inlined into a state machine.
            let has_workers =
                body.all_insts().any(|it| runtime_name(module, &body[it]) == Some("__kmpc_kernel_parallel"));
            let is_sequential = (id == scope.kernel || scope.sequential.contains(&id)) && !has_workers;
            for inst in body.snapshot(body.blocks()) {
                let is_query = Entry::of(module, &body[inst]) == Some(Entry::Query);
                let name = runtime_name(module, &body[inst]).filter(|_| is_query).unwrap_or_default();
                let answer = match name {
                    "__kmpc_is_spmd_exec_mode" => Some((mode != Mode::Generic).into()),
                    "__kmpc_get_hardware_num_threads_in_block" => threads,
                    _ if !is_sequential => None,
                    "__kmpc_parallel_level" | "omp_get_level" | "omp_get_active_level" | "omp_in_parallel" => Some(0),
                    "omp_get_thread_num" => Some(0),
                    "omp_get_num_threads" => Some(1),
                    _ => None,
                };
                if let Some(answer) = answer.filter(|_| module.types.int_bits(body[inst].ty).is_some()) {
                    remarks
                        .applied("OMP180", body[inst].span, || format!("here `{name}` always gives {answer} [OMP180]"));
                    body.replace(inst, module.number(body[inst].ty, answer));
                }
            }
        });
    }
}

/// Whether the function gives one answer throughout a call of its caller, on the host as on a device.
fn is_steady(name: &str) -> bool {
    let asked = name.strip_prefix("omp_get_").unwrap_or_default();
    matches!(name, "__kmpc_global_thread_num" | "omp_in_parallel" | "omp_in_final")
        || matches!(asked, "num_threads" | "level" | "active_level" | "supported_active_levels" | "ancestor_thread_num")
        || matches!(asked, "team_size" | "cancellation" | "proc_bind" | "num_procs" | "num_places" | "place_num")
        || matches!(asked, "partition_num_places" | "team_num" | "num_teams")
}

/// Leaves one call for each question, where it comes before all the others.
pub fn deduplicate(module: &Module, body: &mut Body, remarks: &mut Remarks) -> bool {
    let (flow, mut groups, mut known) = (body.flow(), Vec::<Vec<Inst>>::new(), FxHashMap::default());
    let calls = body.snapshot(flow.cfg.order().iter().copied());
    let names = calls.iter().filter_map(|&inst| Some((inst, runtime_name(module, &body[inst])?)));
    // These change the answers in the middle of a function.
    let changes_place = |name: &str| matches!(name, "__kmpc_serialized_parallel" | "__kmpc_kernel_parallel");
    if !body.has_plain_control_flow() || names.clone().any(|(_, name)| changes_place(name)) {
        return false;
    }
    for (inst, name) in names.filter(|(inst, name)| is_steady(name) && body[*inst].ty != Type::VOID) {
        let arguments = module.arguments(&body[inst]);
        if arguments.iter().all(|it| it.as_inst().is_none()) {
            // The one argument of the runtime's own function only names the place of the call.
            let question = (name, if name.starts_with("omp_") { arguments.to_vec() } else { Vec::new() });
            let group = *known.entry(question).or_insert(groups.len());
            groups.resize_with(groups.len().max(group + 1), Vec::new);
            groups[group].push(inst);
        }
    }
    groups.retain(|group| group.len() > 1);
    for group in &groups {
        let (first, mut home) = (group[0], body.block_of(group[0]));
        for &other in &group[1..] {
            while !flow.dominates(home, body.block_of(other)) {
                home = flow.dominators().parent(home).unwrap_or(body.entry());
            }
            remarks.applied("OMP170", body[other].span, || {
                format!("`{}` has been asked already [OMP170]", runtime_name(module, &body[other]).unwrap_or_default())
            });
            body.replace(other, first.into());
        }
        if home != body.block_of(first) {
            body.place_before(first, body.terminator(home));
        }
    }
    !groups.is_empty()
}
