//! Which globals lead to which.

use crate::Census;
use warpglass_ir::*;

/// `roots` and every global that their bodies and initialisers refer to, however indirectly, in order of discovery.
pub fn reached_globals(module: &Module, roots: impl IntoIterator<Item = GlobalId>) -> Vec<GlobalId> {
    let mut search = Search::default();
    roots.into_iter().for_each(|root| search.global(root));
    let mut next = 0;
    while let Some(&id) = search.found.get(next) {
        next += 1;
        module[id].operands().into_iter().for_each(|constant| search.constant(module, constant));
        let Some(body) = module[id].body() else { continue };
        Census::of(module, body).constants.iter().for_each(|&constant| search.constant(module, constant));
    }
    search.found
}

/// The functions that have a body, each after those that it calls, except round a cycle.
pub fn callees_first(module: &Module) -> Vec<GlobalId> {
    let (mut order, mut entered) = (Vec::new(), SecondaryMap::<GlobalId, bool>::new());
    let mut stack: Vec<_> = module.definitions().into_iter().rev().map(|id| (id, false)).collect();
    while let Some((id, is_finished)) = stack.pop() {
        if is_finished {
            order.push(id);
        } else if let (false, Some(body)) = (std::mem::replace(&mut entered[id], true), module[id].body()) {
            stack.push((id, true));
            stack.extend(
                Census::of(module, body).calls.iter().filter_map(|&inst| Some((module.callee(&body[inst])?, false))),
            );
        }
    }
    order
}

#[derive(Default)]
struct Search {
    found: Vec<GlobalId>,
    seen: SecondaryMap<GlobalId, bool>,
}

impl Search {
    fn global(&mut self, id: GlobalId) {
        if !std::mem::replace(&mut self.seen[id], true) {
            self.found.push(id);
        }
    }

    fn constant(&mut self, module: &Module, constant: Const) {
        match &module.constants[constant].kind {
            ConstKind::Global(id) => self.global(*id),
            ConstKind::BlockAddress(index) => self.global(module.block_addresses[*index as usize].0),
            other => other.operands().iter().for_each(|&operand| self.constant(module, operand)),
        }
    }
}
