//! The workers' loop, written into the kernel with a direct call for each region that is known.

use super::regions::Regions;
use super::scope::Scope;
use crate::device::calls::{body_of, fork, function_behind};
use crate::device::edit::{add_slot, add_variable, generic_address, runtime_call};
use crate::device::kernel::init_call;
use warpglass_ir::*;

/// Gives the number of regions that it calls directly.
pub fn build(module: &mut Module, scope: &Scope, regions: &Regions) -> Result<usize> {
    let known = tag_regions(module, scope, regions);
    let (init, has_fallback) = (init_call(module, scope.kernel)?, !regions.hiding.is_empty());
    if !known.is_empty() || has_fallback {
        module.edit_body(scope.kernel, |module, body| {
            write(Builder::before(module, body, init), init, &known, has_fallback)
        })?;
    }
    Ok(known.len())
}

/// Each wrapper, with what the workers get for it. A tag in its place leaves the function's address untaken.
fn tag_regions(module: &mut Module, scope: &Scope, regions: &Regions) -> Vec<(Value, GlobalId)> {
    let (mut known, mut tags) = (Vec::new(), rustc_hash::FxHashMap::default());
    for &(id, call) in &regions.forks {
        let Some(wrapper) = function_behind(module, body_of(module, id)[call].operands[fork::WRAPPER]) else {
            continue;
        };
        let mut tag = generic_address(module, wrapper);
        if scope.sequential.contains(&id) {
            tag = *tags.entry(wrapper).or_insert_with(|| {
                let (name, byte) =
                    (format!("{}.ID", module.name(wrapper)), module.constant(Type::I8, ConstKind::Int(0)));
                let variable = add_variable(module, &name, byte, AddressSpace::GLOBAL, module[wrapper].span);
                generic_address(module, variable)
            });
            module.edit_body(id, |_, body| body[call].operands[fork::WRAPPER] = tag);
        }
        if !known.contains(&(tag, wrapper)) {
            known.push((tag, wrapper));
        }
    }
    known
}

/// Cuts the kernel after its start, and gives the block with the rest and one that returns.
pub fn fork_after_init(builder: &mut Builder<'_>, init: Inst) -> [Block; 2] {
    let (head, name) = (builder.body.block_of(init), builder.module.symbols.intern("user.code"));
    let next = builder.body.next_inst(init).expect("a call is no terminator");
    let rest = builder.body.split_block(next, Some(name));
    let slots = builder.body.insts(rest).filter(|&inst| {
        matches!(builder.body[inst].op, Op::Alloca { .. })
            && builder.body[inst].operands.iter().all(|it| it.as_const().is_some())
    });
    slots.collect::<Vec<_>>().into_iter().for_each(|slot| builder.body.place_before(slot, init));
    builder.position = Position::End(head);
    let leave = builder.new_block("worker.leave");
    builder.position = Position::End(leave);
    builder.inst(Op::Ret, Type::VOID, &[]);
    builder.position = Position::End(head);
    [rest, leave]
}

fn write(mut builder: Builder<'_>, init: Inst, known: &[(Value, GlobalId)], has_fallback: bool) -> Result<()> {
    let (tid, null, zero) = (init.into(), builder.module.zero(Type::PTR), builder.module.number(Type::I16, 0));
    let name = builder.module.symbols.intern("worker.region.addr");
    let slot = add_slot(&mut builder, Type::PTR, None, Some(name));
    let [user, leave] = fork_after_init(&mut builder, init);
    let [join, finish, choose, check, wait, start] =
        ["join", "finish", "choose", "check", "wait", "start"].map(|name| builder.new_block(&format!("worker.{name}")));
    let meet =
        |builder: &mut Builder<'_>| runtime_call(builder, "__kmpc_barrier_simple_generic", Type::VOID, &[null, tid]);

    let is_main = builder.icmp_imm(IntPredicate::Eq, tid, u64::MAX);
    builder.cond_br(is_main, user, start);

    builder.position = Position::End(start);
    let threads = runtime_call(&mut builder, "__kmpc_get_hardware_num_threads_in_block", Type::I32, &[])?;
    let warp = runtime_call(&mut builder, "__kmpc_get_warp_size", Type::I32, &[])?;
    let workers = builder.sub(threads, warp);
    let is_worker = builder.icmp(IntPredicate::Slt, tid, workers);
    builder.cond_br(is_worker, wait, leave);

    builder.position = Position::End(wait);
    meet(&mut builder)?;
    let is_active = runtime_call(&mut builder, "__kmpc_kernel_parallel", Type::I1, &[slot])?;
    let region = builder.load(Type::PTR, slot, Access::default());
    let is_over = builder.icmp(IntPredicate::Eq, region, null);
    builder.cond_br(is_over, leave, check);

    builder.position = Position::End(check);
    builder.cond_br(is_active, choose, join);

    builder.position = Position::End(choose);
    for (index, &(tag, wrapper)) in known.iter().enumerate() {
        let mut next = None;
        if has_fallback || index + 1 < known.len() {
            let [other, this] = ["worker.choose", "worker.run"].map(|name| builder.new_block(name));
            let is_it = builder.icmp(IntPredicate::Eq, region, tag);
            builder.cond_br(is_it, this, other);
            (builder.position, next) = (Position::End(this), Some(other));
        }
        builder.call(wrapper, &[zero, tid]);
        builder.br(finish);
        builder.position = next.map_or(builder.position, Position::End);
    }
    if has_fallback {
        let (signature, attributes) =
            (builder.module.types.function(Type::VOID, &[Type::I16, Type::I32]), AttrList::default());
        let (convention, tail, space, bundles) = Default::default();
        let call = CallInfo { signature, argument_count: 2, convention, tail, space, attributes, bundles };
        let call = builder.module.calls.intern(call);
        builder.inst(Op::Call(call), Type::VOID, &[region, zero, tid]);
        builder.br(finish);
    }

    builder.position = Position::End(finish);
    runtime_call(&mut builder, "__kmpc_kernel_end_parallel", Type::VOID, &[])?;
    builder.br(join);

    builder.position = Position::End(join);
    meet(&mut builder)?;
    builder.br(wait);
    Ok(())
}
