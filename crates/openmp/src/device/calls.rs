//! The runtime's entry points, as far as the compiler has to tell them apart.

use warpglass_ir::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Init,
    Deinit,
    Fork,
    Alloc,
    Free,
    StaticInit,
    TeamReduce,
    GridReduce,
    TaskAlloc,
    Task,
    /// It waits for the team.
    Barrier,
    /// It starts a loop that the runtime hands out, which may take barriers.
    Dispatch,
    /// It changes nothing, and outside parallel regions it tells all threads the same.
    Query,
    /// On a device there is nothing for it to do, and any result is 0.
    Nothing,
    Other,
}

/// Where a fork has these among its operands, of which the callee is the first.
pub mod fork {
    pub const IF: usize = 3;
    pub const THREADS: usize = 4;
    pub const OUTLINED: usize = 6;
    pub const WRAPPER: usize = 7;
    pub const SLOTS: usize = 8;
    pub const COUNT: usize = 9;
}

/// The same for the start of a static loop.
pub mod start {
    use warpglass_ir::*;

    pub const LOWER: usize = 5;
    pub const UPPER: usize = 6;
    pub const CHUNK: usize = 9;
    /// The flag, the bounds and the stride, which it writes.
    pub const RESULTS: std::ops::Range<usize> = 4..8;

    pub fn schedule(module: &Module, call: &InstData) -> Option<u64> {
        module.as_int(call.operands[3]).map(|schedule| schedule & 0x1fff_ffff)
    }

    /// Whether threads take single iterations in turn.
    pub fn is_cyclic(module: &Module, call: &InstData) -> bool {
        schedule(module, call) == Some(33) && module.as_int(call.operands[CHUNK]) == Some(1)
    }
}

impl Entry {
    pub fn named(name: &str) -> Option<Entry> {
        if let Some(routine) = name.strip_prefix("omp_") {
            return Some(match routine {
                "is_initial_device"
                | "get_device_num"
                | "get_dynamic"
                | "set_dynamic"
                | "get_nested"
                | "set_nested"
                | "get_cancellation"
                | "in_final"
                | "get_proc_bind"
                | "set_num_threads"
                | "set_max_active_levels"
                | "destroy_lock" => Entry::Nothing,
                "init_lock" | "set_lock" | "unset_lock" | "test_lock" => Entry::Other,
                "get_level"
                | "get_active_level"
                | "get_max_active_levels"
                | "in_parallel"
                | "get_thread_num"
                | "get_num_threads"
                | "get_max_threads"
                | "get_thread_limit"
                | "get_ancestor_thread_num"
                | "get_team_size"
                | "get_team_num"
                | "get_num_teams"
                | "get_num_procs" => Entry::Query,
                _ => return None,
            });
        }
        let Some(name) = name.strip_prefix("__kmpc_") else {
            return (name == "__llvm_omp_vprintf").then_some(Entry::Other);
        };
        Some(match ["_4", "_4u", "_8", "_8u"].iter().find_map(|width| name.strip_suffix(width)).unwrap_or(name) {
            "target_init" => Entry::Init,
            "target_deinit" => Entry::Deinit,
            "parallel_51" | "parallel_60" => Entry::Fork,
            "alloc_shared" => Entry::Alloc,
            "free_shared" => Entry::Free,
            "for_static_init" | "distribute_static_init" => Entry::StaticInit,
            "nvptx_parallel_reduce_nowait_v2" => Entry::TeamReduce,
            "nvptx_teams_reduce_nowait_v2" => Entry::GridReduce,
            "omp_task_alloc" => Entry::TaskAlloc,
            "omp_task" | "omp_task_with_deps" => Entry::Task,
            "barrier" | "cancel_barrier" => Entry::Barrier,
            "dispatch_init" => Entry::Dispatch,
            "global_thread_num"
            | "parallel_level"
            | "is_spmd_exec_mode"
            | "get_warp_size"
            | "single"
            | "master"
            | "masked"
            | "get_hardware_num_blocks"
            | "get_hardware_num_threads_in_block"
            | "reduction_get_fixed_buffer"
            | "flush" => Entry::Query,
            "for_static_fini"
            | "distribute_static_fini"
            | "dispatch_fini"
            | "dispatch_deinit"
            | "end_single"
            | "end_master"
            | "end_masked"
            | "ordered"
            | "end_ordered"
            | "nvptx_end_reduce_nowait"
            | "omp_taskwait"
            | "omp_taskwait_deps_51"
            | "omp_wait_deps"
            | "omp_taskyield"
            | "omp_task_begin_if0"
            | "taskgroup"
            | "end_taskgroup"
            | "push_proc_bind"
            | "cancel"
            | "cancellationpoint" => Entry::Nothing,
            _ => Entry::Other,
        })
    }

    /// The entry point that an instruction calls. One that the module defines is not ours.
    pub fn of(module: &Module, data: &InstData) -> Option<Entry> {
        let entry = Entry::named(runtime_name(module, data)?)?;
        let least = match entry {
            Entry::Fork | Entry::StaticInit => 9,
            Entry::TaskAlloc => 6,
            Entry::Free => 2,
            Entry::Alloc => 1,
            _ => 0,
        };
        let params = module.types.signature(module.calls[data.op.call()?].signature).map_or(&[][..], |it| &it.params);
        let has_pointers = match entry {
            Entry::Alloc => data.ty == Type::PTR,
            Entry::Fork => params.get(fork::OUTLINED - 1..fork::SLOTS) == Some(&[Type::PTR; 3]),
            _ => true,
        };
        Some(if params.len() >= least && has_pointers { entry } else { Entry::Other })
    }
}

/// The name of the declared function that an instruction calls.
pub fn runtime_name<'a>(module: &'a Module, data: &InstData) -> Option<&'a str> {
    let callee = module.callee(data).filter(|&id| matches!(data.op, Op::Call(_)) && module[id].is_declaration())?;
    Some(module.name(callee))
}

/// The calls to an entry point, in order.
pub fn calls_to(module: &Module, body: &Body, entry: Entry) -> Vec<Inst> {
    body.all_insts().filter(|&inst| Entry::of(module, &body[inst]) == Some(entry)).collect()
}

/// The global that a constant is the address of, through any casts.
pub fn global_behind(module: &Module, mut value: Value) -> Option<GlobalId> {
    loop {
        match module.const_kind(value)? {
            ConstKind::Global(id) => return Some(*id),
            ConstKind::Expr(expr) if matches!(expr.op, Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast)) => {
                value = expr.operands[0].into();
            }
            _ => return None,
        }
    }
}

pub fn function_behind(module: &Module, value: Value) -> Option<GlobalId> {
    global_behind(module, value).filter(|&id| module[id].body().is_some())
}

/// Whether the call, or its callee, carries this promise of an `assumes` directive.
pub fn assumes(module: &Module, data: &InstData, promise: &str) -> bool {
    let on_call = data.op.call().map(|call| module.calls[call].attributes.function);
    let on_callee = module.callee(data).and_then(|id| module[id].function()).map(|it| it.attributes.function);
    on_call.into_iter().chain(on_callee).any(|set| match module.attribute(set, "llvm.assume") {
        Some(AttrValue::String(Some(list))) => module.symbols[list].split(',').any(|it| it == promise),
        _ => false,
    })
}

/// The body of a function that is known to have one.
pub fn body_of(module: &Module, id: GlobalId) -> &Body {
    module[id].body().expect("the function is defined")
}
