//! The analyses of a body, kept with it from pass to pass. No pass has to say what it preserves: the body notices its
//! own edits, and what depends on control flow alone outlives those that leave the edges as they were.

use crate::{Body, Flow};
use std::any::{Any, TypeId};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Answers that go on being filled in while they are shared. All threads may read one module, hence the lock.
#[derive(Default)]
pub struct Memo<T>(Mutex<T>);

impl<T> Memo<T> {
    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub(crate) struct Cache {
    /// It is outside the lock so that an edit costs one store.
    is_stale: AtomicBool,
    kept: Memo<Kept>,
}

#[derive(Default)]
struct Kept {
    flow_needs_check: bool,
    flow: Option<Arc<Flow>>,
    results: Vec<(TypeId, Arc<dyn Any + Send + Sync>)>,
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
        *self.is_stale.get_mut() = true;
    }

    #[inline]
    pub fn drop_stale(&mut self) {
        if *self.is_stale.get_mut() {
            drop(self.current());
        }
    }

    fn current(&self) -> MutexGuard<'_, Kept> {
        let mut kept = self.kept.lock();
        if self.is_stale.load(Relaxed) {
            self.is_stale.store(false, Relaxed);
            kept.flow_needs_check = true;
            kept.results.clear();
        }
        kept
    }

    fn find(&self, wanted: TypeId) -> Option<Arc<dyn Any + Send + Sync>> {
        self.current().results.iter().find(|it| it.0 == wanted).map(|it| it.1.clone())
    }
}

impl Body {
    /// The control flow as it is now. Every block needs its terminator.
    pub fn flow(&self) -> Arc<Flow> {
        let mut kept = self.cache.current();
        if std::mem::take(&mut kept.flow_needs_check) {
            kept.flow.take_if(|flow| !flow.cfg.describes(self));
        }
        kept.flow.get_or_insert_with(|| Flow::of(self)).clone()
    }

    /// Frees what is kept with the body, for when nothing will ask again soon.
    pub fn forget_analyses(&self) {
        *self.cache.current() = Kept::default();
    }

    pub fn has_cached<T: Any>(&self) -> bool {
        self.cache.current().results.iter().any(|it| it.0 == TypeId::of::<T>())
    }

    pub fn forget<T: Any>(&self) {
        self.cache.current().results.retain(|it| it.0 != TypeId::of::<T>());
    }

    /// The body's analysis of type `T`, which is computed only if the body was edited since the last time.
    pub fn cached<T: Any + Send + Sync>(&self, compute: impl FnOnce() -> T) -> Arc<T> {
        self.cache.find(TypeId::of::<T>()).and_then(|known| known.downcast().ok()).unwrap_or_else(|| {
            let result = Arc::new(compute());
            self.cache.current().results.push((TypeId::of::<T>(), result.clone()));
            result
        })
    }
}
