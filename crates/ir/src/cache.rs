//! The analyses of a body, kept with it from pass to pass. No pass has to say what it preserves: the body notices its
//! own edits, and what depends on control flow alone outlives those that leave the edges as they were.

use crate::{Body, Flow};
use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct Cache {
    is_stale: Cell<bool>,
    flow_needs_check: Cell<bool>,
    flow: RefCell<Option<Rc<Flow>>>,
    results: RefCell<Vec<(TypeId, Rc<dyn Any>)>>,
}

/// Some results go on being filled in, so two bodies must not share them.
impl Clone for Cache {
    fn clone(&self) -> Self {
        Cache::default()
    }
}

impl Cache {
    #[inline]
    pub fn note_edit(&mut self) {
        self.is_stale.set(true);
    }

    pub fn drop_stale(&self) {
        if self.is_stale.take() {
            self.flow_needs_check.set(true);
            self.results.borrow_mut().clear();
        }
    }
}

impl Body {
    /// The control flow as it is now. Every block needs its terminator.
    pub fn flow(&self) -> Rc<Flow> {
        self.cache.drop_stale();
        let mut flow = self.cache.flow.borrow_mut();
        if self.cache.flow_needs_check.take() {
            flow.take_if(|flow| !flow.cfg.describes(self));
        }
        flow.get_or_insert_with(|| Flow::of(self)).clone()
    }

    /// Frees what is kept with the body, for when nothing will ask again soon.
    pub fn forget_analyses(&self) {
        self.cache.flow.take();
        self.cache.results.take();
    }

    pub fn has_cached<T: Any>(&self) -> bool {
        self.cache.drop_stale();
        self.cache.results.borrow().iter().any(|it| it.0 == TypeId::of::<T>())
    }

    pub fn forget<T: Any>(&self) {
        self.cache.results.borrow_mut().retain(|it| it.0 != TypeId::of::<T>());
    }

    /// The body's analysis of type `T`, which is computed only if the body was edited since the last time.
    pub fn cached<T: Any>(&self, compute: impl FnOnce() -> T) -> Rc<T> {
        self.cache.drop_stale();
        let wanted = TypeId::of::<T>();
        let known =
            self.cache.results.borrow().iter().find(|it| it.0 == wanted).and_then(|it| it.1.clone().downcast().ok());
        known.unwrap_or_else(|| {
            let result = Rc::new(compute());
            self.cache.results.borrow_mut().push((wanted, result.clone()));
            result
        })
    }
}
