//! A copy of a module's tables, in which another thread works on some of its bodies.
//!
//! Passes intern types, constants and names as they go, so a module and its forks give the same id to different things.
//! Joining the forks in order interns those things again, in the order that one thread would have made them, and
//! renumbers the bodies. So the module ends up as if it had never been forked.
//!
//! Besides its bodies and the interned tables, a fork may only add metadata nodes, and globals that are known by their
//! names: those of [`Module::declare`] and [`Module::own_variable`].

use super::renumbering::{Renumbering, TableSizes};
use crate::*;

pub struct Fork {
    /// The functions that it was not lent have empty bodies.
    pub module: Module,
    lent: Vec<GlobalId>,
    shared: TableSizes,
    unrolled_before: u64,
}

impl Fork {
    /// About what one costs, in visits to an instruction.
    pub fn cost(module: &Module) -> usize {
        TableSizes::of(module).total()
    }
}

impl Module {
    /// Lends out these functions' bodies until [`join`](Module::join).
    pub fn fork(&mut self, lent: Vec<GlobalId>) -> Fork {
        // Most functions have been inlined and dropped by now, and are not worth copying.
        let dropped = || Global::new(None, Type::VOID, GlobalKind::Variable(Variable::default()));
        let mut globals: PrimaryMap<_, _> = std::iter::repeat_with(dropped).take(self.globals.len()).collect();
        self.order.iter().for_each(|&id| globals[id] = self[id].with_empty_body());
        let mut module = Module {
            globals,
            use_orders: Vec::new(),
            asm: self.asm.clone(),
            summary: self.summary.clone(),
            comdats: self.comdats.clone(),
            symbols: self.symbols.clone(),
            types: self.types.clone(),
            constants: self.constants.clone(),
            attributes: self.attributes.clone(),
            metadata: self.metadata.clone(),
            calls: self.calls.clone(),
            paths: self.paths.clone(),
            block_addresses: self.block_addresses.clone(),
            intrinsics: self.intrinsics.clone(),
            order: self.order.clone(),
            by_name: self.by_name.clone(),
            ..*self
        };
        lent.iter().for_each(|&id| module.return_body(id, self.take_body(id)));
        Fork { module, lent, shared: TableSizes::of(self), unrolled_before: self.unrolled_insts }
    }

    pub fn join(&mut self, mut fork: Fork) {
        self.unrolled_insts += fork.module.unrolled_insts - fork.unrolled_before;
        let renumbering = Renumbering::adopt(self, &fork.module, fork.shared);
        for &id in &fork.lent {
            let mut body = fork.module.take_body(id);
            renumbering.body(&mut body);
            self.return_body(id, body);
        }
    }
}
