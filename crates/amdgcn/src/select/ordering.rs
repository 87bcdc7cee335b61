//! The waits and cache control that barriers, fences and atomics take.
//!
//! On gfx90a a block's waves share their first cache, and it keeps their accesses in order. On gfx1100 they may be on
//! two compute units with a cache each.

use super::Selector;
use crate::isa::*;
use crate::mir::{Counter, Operand};
use warpglass_gpu::Scope;
use warpglass_ir::{Access, Ordering};

const ALL_COUNTERS: [Counter; 3] = [Counter::VectorMemory, Counter::LdsAndScalar, Counter::Stores];

impl Selector<'_> {
    pub(super) fn drain(&mut self, counters: &[Counter]) {
        let counts: Vec<_> = counters.iter().map(|&counter| Operand::Count(counter, 0)).collect();
        self.emit(DRAIN, &[], &counts);
    }

    /// Waits until the scope can see what has been issued.
    pub(super) fn complete(&mut self, scope: Scope) {
        self.drain(if scope == Scope::Block && !self.arch.is_rdna() {
            &[Counter::LdsAndScalar]
        } else {
            &ALL_COUNTERS
        });
    }

    /// Keeps later reads from seeing what the caches held before.
    fn invalidate(&mut self, scope: Scope) {
        let outermost_first = self.arch.pick(
            [(Scope::System, INVALIDATE_L2), (Scope::Device, INVALIDATE_L1)],
            [(Scope::Device, INVALIDATE_L1), (Scope::Block, INVALIDATE_L0)],
        );
        outermost_first.into_iter().filter(|cache| scope >= cache.0).for_each(|cache| _ = self.emit(cache.1, &[], &[]));
    }

    pub(super) fn barrier(&mut self) {
        self.complete(Scope::Block);
        self.emit(S_BARRIER, &[], &[]);
        self.invalidate(Scope::Block);
    }

    pub(super) fn release(&mut self, access: Access, ordering: Option<Ordering>) {
        let scope = Scope::of(self.module, access);
        if ordering.is_some_and(Ordering::releases) {
            if scope == Scope::System && !self.arch.is_rdna() {
                self.emit(WRITE_BACK_L2, &[], &[]);
            }
            self.complete(scope);
        }
    }

    pub(super) fn acquire(&mut self, access: Access, ordering: Option<Ordering>) {
        let scope = Scope::of(self.module, access);
        if ordering.is_some_and(Ordering::acquires) {
            self.complete(scope);
            self.invalidate(scope);
        }
    }
}
