//! Which globals lead to which.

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
        for inst in body.all_insts().filter(|&inst| !body[inst].op.is_debug()) {
            body[inst].operands.iter().filter_map(|it| it.as_const()).for_each(|it| search.constant(module, it));
        }
    }
    search.found
}

#[derive(Default)]
struct Search {
    found: Vec<GlobalId>,
    seen: rustc_hash::FxHashSet<GlobalId>,
}

impl Search {
    fn global(&mut self, id: GlobalId) {
        if self.seen.insert(id) {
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
