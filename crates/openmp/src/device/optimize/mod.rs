//! `openmp-opt`. It takes one kernel at a time, on functions that are that kernel's own, so that every caller is known.

mod deglobalize;
mod guards;
mod idle_regions;
mod pointers;
mod queries;
mod regions;
mod scope;
mod spmd;
mod state_machine;

use super::calls::{Entry, body_of, calls_to, fork, function_behind};
use super::copies::Copies;
use super::edit::without_effects;
use super::kernel::{Configuration, Mode, init_call, kernels};
use super::machine::OBSTACLE;
use super::switches::Switch;
use pointers::Pointers;
use regions::{Regions, describe_call};
use scope::Scope;
use spmd::{Obstacle, Role, Survey};
use warpglass_ir::*;
use warpglass_opt::{Pass, RemarkKind, Remarks, Run};

pub static OPENMP_OPT: Pass = Pass {
    name: "openmp-opt",
    summary: "Makes generic OpenMP kernels SPMD or gives them a state machine, and saves calls to the runtime",
    run: Run::Module(run),
};

fn run(module: &mut Module, remarks: &mut Remarks) -> Result<bool> {
    let is_runtime = |&id: &GlobalId| ["__kmpc_", "omp_"].iter().any(|prefix| module.name(id).starts_with(prefix));
    if !module.globals().iter().any(is_runtime) {
        return Ok(false);
    }
    let mut changed = false;
    if Switch::Deletion.is_on(module) {
        for id in module.definitions() {
            changed |= module.edit_body(id, |module, body| idle_regions::remove(module, body, remarks));
        }
    }
    let kernels = kernels(module);
    scope::prepare(module, &kernels)?;
    let mut copies = Copies::new(module);
    kernels.iter().try_for_each(|&kernel| optimize(module, kernel, &mut copies, remarks))?;
    if !kernels.is_empty() {
        copies.finish(module);
    }
    if Switch::Deduplication.is_on(module) {
        for id in module.definitions() {
            changed |= module.edit_body(id, |module, body| queries::deduplicate(module, body, remarks));
        }
    }
    Ok(changed || !kernels.is_empty())
}

fn optimize(module: &mut Module, kernel: GlobalId, copies: &mut Copies, remarks: &mut Remarks) -> Result<()> {
    let mut configuration = Configuration::of(module, kernel)?;
    let gives_nothing = module.types.signature(module[kernel].value_type).is_some_and(|it| it.result == Type::VOID);
    if !gives_nothing || !body_of(module, kernel).has_plain_control_flow() {
        return Ok(());
    }
    // A kernel that has its own state machine already is left generic.
    let is_generic = configuration.mode == Mode::Generic && configuration.needs_worker_loop;
    let scope = Scope::claim(module, kernel, is_generic, copies);
    let mut pointers = Pointers::of(module, &scope.functions);
    if Switch::Deglobalization.is_on(module)
        && pointers.as_ref().is_some_and(|it| deglobalize::run(module, &scope, it, remarks))
    {
        pointers = if is_generic { Pointers::of(module, &scope.functions) } else { None };
    }
    if is_generic {
        let regions = Regions::of(module, kernel);
        if Switch::Spmdization.is_on(module) && try_spmd(module, &scope, pointers.as_ref(), &regions, copies, remarks)?
        {
            configuration = Configuration { mode: Mode::Guarded, needs_worker_loop: false };
        } else if Switch::StateMachine.is_on(module) {
            add_state_machine(module, &scope, &regions, remarks)?;
            configuration.needs_worker_loop = false;
        }
        configuration.store(module, kernel)?;
    }
    if Switch::Folding.is_on(module) {
        queries::fold(module, &scope, configuration.mode, remarks);
    }
    Ok(())
}

fn try_spmd(
    module: &mut Module,
    scope: &Scope,
    pointers: Option<&Pointers>,
    regions: &Regions,
    copies: &mut Copies,
    remarks: &mut Remarks,
) -> Result<bool> {
    let init = init_call(module, scope.kernel)?;
    let span = body_of(module, scope.kernel)[init].span;
    let tangled =
        || vec![Obstacle { span, what: "pointers that are too hard to follow".into(), advice: "simplify them" }];
    let roles =
        match pointers.ok_or_else(tangled).and_then(|pointers| Survey { module, pointers, regions }.roles(scope)) {
            Ok(roles) => roles,
            Err(obstacles) => {
                for Obstacle { span, what, advice } in &obstacles {
                    remarks.missed("OMP121", *span, || {
                        format!("the kernel stays generic because of {what}; {advice} [OMP121]")
                    });
                }
                let first = AttrValue::String(Some(module.symbols.intern_bytes(obstacles[0].what.as_bytes())));
                module.edit_function_attributes(scope.kernel, |module, set| {
                    module.edit_attributes(set, &[], &[(OBSTACLE, first)])
                });
                return Ok(false);
            }
        };
    let message = if regions.is_empty() {
        module.edit_body(scope.kernel, |module, body| {
            let mut builder = Builder::before(module, body, init);
            let [rest, leave] = state_machine::fork_after_init(&mut builder, init);
            guards::is_thread_zero(&mut builder).map(|is_first| builder.cond_br(is_first, rest, leave))
        })?;
        "it has no parallel region, so thread 0 runs it and the others leave".to_owned()
    } else {
        match guard_all(module, scope, &roles, copies)? {
            0 => "every thread runs its sequential code, which needs no guard".to_owned(),
            1 => "every thread runs its sequential code, with one guard around what writes".to_owned(),
            guards => format!("every thread runs its sequential code, with {guards} guards around what writes"),
        }
    };
    remarks.applied("OMP120", span, || format!("the kernel is now SPMD: {message} [OMP120]"));
    Ok(true)
}

fn guard_all(
    module: &mut Module,
    scope: &Scope,
    roles: &[SecondaryMap<Inst, Role>],
    copies: &mut Copies,
) -> Result<usize> {
    let mut count = 0;
    for (&id, roles) in scope.sequential.iter().zip(roles) {
        count += module.edit_body(id, |module, body| {
            // No worker is left to call a wrapper.
            for call in calls_to(module, body, Entry::Fork) {
                let wrapper = std::mem::replace(&mut body[call].operands[fork::WRAPPER], module.zero(Type::PTR));
                function_behind(module, wrapper).into_iter().for_each(|wrapper| copies.may_be_unused(wrapper));
            }
            guards::insert(module, body, roles, id == scope.kernel)
        })?;
    }
    for &id in scope.sequential.iter().filter(|_| count > 0) {
        module.edit_function_attributes(id, without_effects);
    }
    Ok(count)
}

fn add_state_machine(module: &mut Module, scope: &Scope, regions: &Regions, remarks: &mut Remarks) -> Result<()> {
    let span = body_of(module, scope.kernel)[init_call(module, scope.kernel)?].span;
    let known = state_machine::build(module, scope, regions)?;
    let calls = format!("{known} known region{}", if known == 1 { "" } else { "s" });
    if !regions.hiding.is_empty() {
        remarks.add(RemarkKind::Analysis, "OMP132", span, || {
            format!("the workers get a state machine that calls {calls} directly, and any other by a pointer [OMP132]")
        });
    } else if known > 0 {
        remarks.applied("OMP131", span, || {
            format!("the workers get a state machine that calls {calls} directly [OMP131]")
        });
    } else {
        remarks
            .applied("OMP130", span, || "no parallel region is reached, so the workers leave at once [OMP130]".into());
    }
    for data in regions.hiding.iter().map(|&(id, inst)| &body_of(module, id)[inst]) {
        remarks.add(RemarkKind::Analysis, "OMP133", data.span, || {
            format!(
                "the state machine needs its fallback for {}; if that starts no parallel region, declare the function \
                 under `begin assumes no_parallelism` [OMP133]",
                describe_call(module, data)
            )
        });
    }
    Ok(())
}
