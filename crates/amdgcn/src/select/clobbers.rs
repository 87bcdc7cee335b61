//! What a kernel may have written so far. The scalar cache does not see those writes, so only the rest can come from it.

use std::sync::Arc;
use warpglass_analysis::{Aliasing, Location, Overlap};
use warpglass_ir::*;

/// With writes to more objects than this, anything counts as written.
const OBJECTS: usize = 16;

pub(super) struct Clobbers {
    pub function: GlobalId,
    aliasing: Arc<Aliasing>,
    /// One place in each object that is written. `None` stands for everything.
    written: Option<Vec<Location>>,
    is_noted: SecondaryMap<Block, bool>,
}

impl Clobbers {
    pub fn new(function: GlobalId, body: &Body, is_kernel: bool) -> Clobbers {
        Clobbers {
            function,
            aliasing: Aliasing::of(function, body),
            written: is_kernel.then(Vec::new),
            is_noted: SecondaryMap::new(),
        }
    }

    fn place(&self, module: &Module, body: &Body, pointer: Value) -> Location {
        Location { address: self.aliasing.address(module, body, pointer), size: None }
    }

    pub fn note(&mut self, module: &Module, body: &Body, data: &InstData) {
        let acquires = |access: Access| access.ordering.is_some_and(Ordering::acquires);
        match (data.op, data.op.memory_access()) {
            _ if self.written.is_none() => {}
            // What other blocks write can be seen from here on. This block's own writes come before its barriers.
            (Op::Fence(access), _) | (_, Some((_, access))) if acquires(access) => self.written = None,
            (Op::CmpXchg { failure, .. }, _) if failure.acquires() => self.written = None,
            (Op::Call(_), _) if module.callee(data).is_some_and(|id| module[id].body().is_some()) => {
                self.written = None
            }
            (Op::Load(_), _) | (_, None) => {}
            (_, Some((index, _))) if warpglass_gpu::is_narrow(module, module.type_of(body, data.operands[index])) => {}
            (_, Some((index, _))) => {
                let place = self.place(module, body, data.operands[index]);
                let root = |place: &Location| self.aliasing.object(place.address.family).root;
                let Some(written) = self.written.as_mut().filter(|all| !all.iter().any(|it| root(it) == root(&place)))
                else {
                    return;
                };
                written.push(place);
                self.written.take_if(|written| written.len() > OBJECTS);
            }
        }
    }

    /// A write anywhere in a loop comes before all of its next iteration.
    pub fn note_loop(&mut self, module: &Module, body: &Body, header: Block) {
        if !self.is_noted[header] {
            for &block in body.flow().loops().blocks(header) {
                self.is_noted[block] = true;
                body.insts(block).for_each(|inst| self.note(module, body, &body[inst]));
            }
        }
    }

    pub fn spare(&self, module: &Module, body: &Body, pointer: Value) -> bool {
        let place = self.place(module, body, pointer);
        let is_apart = |&other: &Location| matches!(self.aliasing.overlap(module, body, place, other), Overlap::No(_));
        self.aliasing.object(place.address.family).is_read_only
            || self.written.as_ref().is_some_and(|all| all.iter().all(is_apart))
    }
}
