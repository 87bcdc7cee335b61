//! Clang asks the runtime for each variable that another thread might see. Most are seen by none and can go to the stack,
//! and those of a team's main thread can have a fixed place in shared memory.

use super::pointers::{Pointers, Site, Targets, written};
use super::scope::Scope;
use crate::device::calls::{Entry, body_of, calls_to};
use crate::device::edit::{add_shared, add_slot, generic_address};
use rustc_hash::FxHashSet;
use warpglass_analysis::Uses;
use warpglass_ir::text::describe_global;
use warpglass_ir::*;
use warpglass_opt::Remarks;

/// The largest variable on the stack, and what a kernel's variables may take of shared memory together.
const STACK_LIMIT: u64 = 64 << 10;
const SHARED_LIMIT: u64 = 32 << 10;

struct Variable {
    site: Site,
    /// Known, if it is the same each time and the variable is freed before it is made again.
    size: std::result::Result<u64, &'static str>,
    frees: Vec<Inst>,
}

pub fn run(module: &mut Module, scope: &Scope, pointers: &Pointers, remarks: &mut Remarks) -> bool {
    let variables: Vec<_> = scope.functions.iter().flat_map(|&id| variables_of(module, id)).collect();
    let is_private =
        |it: &&Variable| it.size.is_ok_and(|size| size <= STACK_LIMIT) && !pointers.escapes.contains_key(&it.site);
    let mut private: FxHashSet<_> = variables.iter().filter(is_private).map(|it| it.site).collect();
    keep_writes_clear(module, scope, pointers, &mut private);
    let (single, mut room, mut changed) = (scope.without_recursion(module), SHARED_LIMIT, false);
    for Variable { site: site @ (id, call), size, frees } in variables {
        let data = &body_of(module, id)[call];
        let (span, name) = (data.span, data.name.map(|name| module.symbols[name].to_owned()));
        let subject = name.as_ref().map_or("this variable".to_owned(), |name| format!("`{name}`"));
        explain_capture(module, pointers.escapes.get(&site), &subject, remarks);
        let place = match size {
            Err(why) => Err(why),
            Ok(size) if private.contains(&site) => Ok((size, AddressSpace::PRIVATE)),
            Ok(_) if !scope.sequential.contains(&id) => Err("each thread has its own, and another thread may see it"),
            Ok(_) if !single.contains(&id) => Err("its function may be recursive"),
            Ok(size) if size > room => Err("shared memory has no room for it"),
            Ok(size) => Ok((size, AddressSpace::SHARED)),
        };
        let (size, space) = match place {
            Ok(place) => place,
            Err(why) => {
                remarks.missed("OMP112", span, || {
                    format!("{subject} stays globalised, on the runtime's stack, since {why} [OMP112]")
                });
                continue;
            }
        };
        let (ty, align) =
            (module.types.intern(TypeData::Array { len: size, element: Type::I8 }), Some(Align::dividing(16)));
        module.edit_body(id, |module, body| {
            let address = if space == AddressSpace::PRIVATE {
                remarks.applied("OMP110", span, || {
                    format!("no other thread sees {subject}, so it is on the stack [OMP110]")
                });
                let name = body[call].name;
                add_slot(&mut Builder::before(module, body, call), ty, align, name)
            } else {
                remarks.applied("OMP111", span, || {
                    format!("{subject} is one for the team, so it takes {size} bytes of shared memory [OMP111]")
                });
                let variable = add_shared(module, &format!("{}_shared", name.as_deref().unwrap_or("local")), ty, span);
                (module[variable].align, room) = (align, room.saturating_sub(size.next_multiple_of(16)));
                generic_address(module, variable)
            };
            body.replace(call, address);
            frees.into_iter().for_each(|free| body.remove(free));
        });
        changed = true;
    }
    changed
}

fn variables_of(module: &Module, id: GlobalId) -> Vec<Variable> {
    let body = body_of(module, id);
    let describe = |call: Inst| {
        let (uses, flow) = (Uses::of(body), body.flow());
        let is_free = |&user: &Inst| Entry::of(module, &body[user]) == Some(Entry::Free);
        let frees: Vec<_> = uses.users(call).iter().copied().filter(is_free).collect();
        let around = flow.loops().innermost(body.block_of(call));
        let is_in_time = |&free: &Inst| around.is_none_or(|it| flow.loops().contains(it, body.block_of(free)));
        let size = match module.as_int(body[call].operands[1]) {
            None => Err("its size is not constant"),
            Some(_) if !frees.iter().any(is_in_time) => Err("it is not clear where it is freed"),
            Some(size) => Ok(size),
        };
        Variable { site: (id, call), size, frees }
    };
    calls_to(module, body, Entry::Alloc).into_iter().map(describe).collect()
}

/// In SPMD mode all threads write to their stacks, and one writes to anything else. So a variable does not go to the
/// stack if sequential code writes to it and to other memory by one instruction, or puts its address in other memory.
fn keep_writes_clear(module: &Module, scope: &Scope, pointers: &Pointers, private: &mut FxHashSet<Site>) {
    let mut places: Vec<Targets> = Vec::new();
    for &id in &scope.sequential {
        let body = body_of(module, id);
        let writes = body.all_insts().filter_map(|inst| written(module, &body[inst]));
        places
            .extend(writes.map(|(place, _)| pointers.targets(module, id, place)).filter(|it| !it.variables.is_empty()));
    }
    let is_slot = |&(id, inst): &Site| matches!(body_of(module, id)[inst].op, Op::Alloca { .. });
    loop {
        let before = private.len();
        for place in &places {
            if place.is_outside || place.variables.iter().any(|it| !is_slot(it) && !private.contains(it)) {
                place.variables.iter().chain(&pointers.contents(place).variables).for_each(|it| _ = private.remove(it));
            }
        }
        if private.len() == before {
            return;
        }
    }
}

fn explain_capture(module: &Module, escape: Option<&Site>, subject: &str, remarks: &mut Remarks) {
    let Some(call) = escape.map(|&(id, inst)| &body_of(module, id)[inst]) else { return };
    if call.op.call().is_some() && Entry::of(module, call).is_none() && module.intrinsic(call).is_none() {
        remarks.missed("OMP113", call.span, || {
            let callee =
                module.callee(call).map_or("this call".into(), |id| format!("`{}`", describe_global(module, id)));
            format!(
                "{callee} may keep the address of {subject}, which therefore cannot go to the stack; if it does not, \
                 mark the parameter `__attribute__((noescape))` [OMP113]"
            )
        });
    }
}
