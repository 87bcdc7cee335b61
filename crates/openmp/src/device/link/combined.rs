//! Kernels that clang made SPMD from a combined construct. All threads run their few sequential lines.

use crate::device::calls::{Entry, body_of, calls_to};
use crate::device::copies::{ALL_OPERANDS, references};
use crate::device::edit::{add_shared, generic_address};
use rustc_hash::FxHashMap;
use warpglass_analysis::Uses;
use warpglass_ir::*;

/// For each of a kernel's own functions, those that name it, once for each mention.
pub struct Referrers(FxHashMap<GlobalId, Vec<GlobalId>>);

impl Referrers {
    pub fn of(module: &Module, functions: &[GlobalId]) -> Referrers {
        let mut all: FxHashMap<_, _> = functions.iter().map(|&id| (id, Vec::new())).collect();
        for &id in functions {
            references(module, id, ALL_OPERANDS)
                .into_iter()
                .for_each(|it| _ = all.entry(it).and_modify(|all| all.push(id)));
        }
        Referrers(all)
    }

    pub fn is_only_in(&self, id: GlobalId, user: GlobalId) -> bool {
        self.0.get(&id).is_some_and(|all| all == &[user])
    }

    /// The kernel, and the functions that hold its `teams` region.
    pub fn outermost(&self, module: &Module, kernel: GlobalId) -> Vec<GlobalId> {
        let body = body_of(module, kernel);
        let called = body.all_insts().filter_map(|inst| module.callee(&body[inst]));
        called.filter(|&id| self.is_only_in(id, kernel)).chain([kernel]).collect()
    }
}

/// A `lastprivate` variable is globalised so that the whole team sees one copy, though every thread asks for it.
pub fn share_team_variables(module: &mut Module, id: GlobalId) {
    module.edit_body(id, |module, body| {
        let (uses, has_fork) = (Uses::of(body), !calls_to(module, body, Entry::Fork).is_empty());
        for call in calls_to(module, body, Entry::Alloc) {
            let size = module.as_int(body[call].operands[1]);
            let Some(len) = size.filter(|_| has_fork && is_stored(body, &uses, call)) else { continue };
            let ty = module.types.intern(TypeData::Array { len, element: Type::I8 });
            let name = format!("{}_shared", body[call].name.map_or("local", |name| &module.symbols[name]));
            let variable = add_shared(module, &name, ty, body[call].span);
            module[variable].align = Some(Align::dividing(16));
            for &user in uses.users(call) {
                if Entry::of(module, &body[user]) == Some(Entry::Free) {
                    body.remove(user);
                }
            }
            body.replace(call, generic_address(module, variable));
        }
    });
}

/// Whether a pointer is put in memory, as it is for a region. Typed pointers are cast on the way.
fn is_stored(body: &Body, uses: &Uses, pointer: Inst) -> bool {
    let mut work = vec![pointer];
    while let Some(inst) = work.pop() {
        let users = uses.users(inst).iter().copied();
        if users.clone().any(|user| matches!(body[user].op, Op::Store(_)) && body[user].operands[0] == inst.into()) {
            return true;
        }
        work.extend(users.filter(|&user| body[user].op == Op::Cast(CastOp::Bitcast)));
    }
    false
}
