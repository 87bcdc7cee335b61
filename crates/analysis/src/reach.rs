//! Which globals lead to which.

use std::rc::Rc;
use warpglass_ir::*;

/// What a body names outside itself. The passes over a whole module ask this in turn, and few bodies change between.
pub struct Mentions {
    /// The operands that are or may hold a global's address, in order. Those of debug records do not count.
    pub constants: Vec<Const>,
    /// Every kind of call, in order.
    pub calls: Vec<Inst>,
}

impl Mentions {
    pub fn of(module: &Module, body: &Body) -> Rc<Mentions> {
        body.cached(|| {
            let (mut constants, mut calls) = (Vec::new(), Vec::new());
            for inst in body.all_insts().filter(|&inst| !body[inst].op.is_debug()) {
                for constant in body[inst].operands.iter().filter_map(|operand| operand.as_const()) {
                    if !matches!(module.constants[constant].kind, ConstKind::Int(_) | ConstKind::Float(_)) {
                        constants.push(constant);
                    }
                }
                if body[inst].op.call().is_some() {
                    calls.push(inst);
                }
            }
            Mentions { constants, calls }
        })
    }
}

/// `roots` and every global that their bodies and initialisers refer to, however indirectly, in order of discovery.
pub fn reached_globals(module: &Module, roots: impl IntoIterator<Item = GlobalId>) -> Vec<GlobalId> {
    let mut search = Search::default();
    roots.into_iter().for_each(|root| search.global(root));
    let mut next = 0;
    while let Some(&id) = search.found.get(next) {
        next += 1;
        module[id].operands().into_iter().for_each(|constant| search.constant(module, constant));
        let Some(body) = module[id].body() else { continue };
        Mentions::of(module, body).constants.iter().for_each(|&constant| search.constant(module, constant));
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
                Mentions::of(module, body).calls.iter().filter_map(|&inst| Some((module.callee(&body[inst])?, false))),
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
