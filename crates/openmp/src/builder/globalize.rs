//! A GPU thread cannot reach another's stack, so variables that a team may share come from `__kmpc_alloc_shared`.

use super::emit::*;
use super::*;
use warpglass_analysis::reached_globals;

/// In all that OpenMP's kernels reach, but for the functions whose variables are `unshared`.
pub(super) fn globalize(module: &mut Module, unshared: &FxHashSet<GlobalId>) {
    let kernels: Vec<_> =
        module.definitions().into_iter().filter(|&id| module.function_attribute(id, "kernel").is_some()).collect();
    for id in reached_globals(module, kernels) {
        if module[id].body().is_some() && !unshared.contains(&id) && !module.name(id).contains(".omp_wrapper") {
            module.edit_body(id, in_function);
        }
    }
}

/// The allocas whose address is stored, or given to a function that is not the runtime's or LLVM's.
fn escaping(module: &Module, body: &Body) -> FxHashSet<Value> {
    let mut escaping = FxHashSet::default();
    for inst in body.all_insts() {
        let data = &body[inst];
        let is_harmless = |id| module.name(id).starts_with("__kmpc_") || module.name(id).starts_with("llvm.");
        let leaked = match data.op {
            Op::Store(_) => &data.operands[..1],
            Op::Phi | Op::Select | Op::Cast(_) => &data.operands,
            Op::Call(_) if !module.callee(data).is_some_and(is_harmless) => module.arguments(data),
            _ => &[],
        };
        for &value in leaked {
            let base = |&it: &Value| {
                body.definition(it).filter(|it| matches!(it.op, Op::Gep { .. })).map(|gep| gep.operands[0])
            };
            escaping.extend(std::iter::successors(Some(value), base).last());
        }
    }
    escaping
}

fn in_function(module: &mut Module, body: &mut Body) {
    let (escaping, mut made) = (escaping(module, body), Vec::new());
    let is_slot = |inst: &Inst| matches!(body[*inst].op, Op::Alloca { .. }) && body[*inst].operands.is_empty();
    let slots: Vec<_> = body.insts(body.entry()).take_while(is_slot).collect();
    // A kernel may allocate only after `__kmpc_target_init`.
    let is_call_of =
        |body: &Body, inst: Inst, name: &str| module.callee(&body[inst]).is_some_and(|id| module.name(id) == name);
    let init = body.insts(body.entry()).find(|&inst| is_call_of(body, inst, "__kmpc_target_init"));
    let start = match init.and(body.successors(body.entry()).next()) {
        Some(user_code) => body.first_inst(user_code),
        None => body.insts(body.entry()).nth(slots.len()),
    };
    let is_end = |&inst: &Inst| {
        if init.is_some() { is_call_of(body, inst, "__kmpc_target_deinit") } else { body[inst].op == Op::Ret }
    };
    let ends: Vec<_> = body.all_insts().filter(is_end).collect();
    for slot in slots.into_iter().filter(|&slot| escaping.contains(&slot.into())) {
        let (Op::Alloca { allocated, .. }, Some(start)) = (body[slot].op, start) else { continue };
        let size = module.number(Type::I64, module.types.size_of(allocated));
        let mut builder = Builder { span: body[slot].span, module, body, position: Position::Before(start) };
        let address = runtime(&mut builder, "alloc_shared", Type::PTR, &[size]);
        builder.replace(slot, address);
        made.push([address, size]);
    }
    for end in ends {
        made.iter().rev().for_each(|arguments| {
            _ = runtime(&mut Builder::before(module, body, end), "free_shared", Type::VOID, arguments)
        });
    }
}
