//! A table that gives equal values equal ids.

use cranelift_entity::EntityRef;
use indexmap::{Equivalent, IndexSet};
use rustc_hash::FxBuildHasher;
use std::{hash::Hash, marker::PhantomData, ops::Index};

#[derive(Clone)]
pub struct Interner<K, V> {
    values: IndexSet<V, FxBuildHasher>,
    key: PhantomData<K>,
}

impl<K, V> Default for Interner<K, V> {
    fn default() -> Self {
        Interner { values: IndexSet::default(), key: PhantomData }
    }
}

impl<K: EntityRef, V: Hash + Eq> Interner<K, V> {
    pub fn intern(&mut self, value: V) -> K {
        K::new(self.values.insert_full(value).0)
    }

    pub fn find<Q: Hash + Equivalent<V> + ?Sized>(&self, value: &Q) -> Option<K> {
        self.values.get_index_of(value).map(K::new)
    }

    pub fn count(&self) -> usize {
        self.values.len()
    }

    pub fn keys(&self) -> impl Iterator<Item = K> + use<K, V> {
        (0..self.values.len()).map(K::new)
    }
}

impl<K: EntityRef, V> Index<K> for Interner<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        &self.values[key.index()]
    }
}

/// Declares a typed `u32` index.
#[macro_export]
macro_rules! id {
    ($(#[$doc:meta])* $visibility:vis struct $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(u32);

        impl $crate::EntityRef for $name {
            #[inline]
            fn new(index: usize) -> Self {
                $name(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
